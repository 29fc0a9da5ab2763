// The player's orders, as commands.
#include "game/ui/panels.h"

// Of the seat's numbered selections, those that the interface uses.
enum { PLAYER_SELECTION, SINGLE_SELECTION };

static bool goes_to_point(uint8_t kind)
{
    return kind == COMMAND_MOVE || kind == COMMAND_ATTACK_MOVE || kind == COMMAND_PATROL;
}

static bool write_order(struct ui *ui, struct command *order, const fyrd_entity *units, uint32_t count)
{
    if (!is_playing(ui))
        return false;
    order->tick = ui->world->tick;
    order->seat = (uint8_t)ui->chooser.seat;
    if (count ? journal_write_order(ui->orders, order, units, count) : journal_write(ui->orders, order))
        return true;
    notices_refuse(ui, REFUSAL_TOO_MANY_ORDERS);
    return false;
}

bool orders_give(struct ui *ui, struct command order)
{
    struct picked *picked = &ui->picked;
    order.selection = PLAYER_SELECTION;
    if (goes_to_point(order.kind))
        order.option = (uint8_t)ui->formation;
    if (!can_command(ui) || !write_order(ui, &order, picked->now.units, picked->is_sent ? 0 : picked->now.count))
        return false;
    if (order.kind != COMMAND_STANCE || !picked->is_sent)
        ui->march = goes_to_point(order.kind) && !order.queued ? order : (struct command){0};
    picked->is_sent = true;
    return true;
}

bool orders_give_one(struct ui *ui, struct command order, fyrd_entity unit)
{
    order.selection = SINGLE_SELECTION;
    return write_order(ui, &order, &unit, unit != 0);
}

static void mark(struct ui *ui, const struct command *order)
{
    bool hostile =
        order->kind == COMMAND_ATTACK_MOVE || order->kind == COMMAND_PATROL || order->kind == COMMAND_ATTACK_GROUND;
    const struct unit *target = fyrd_ecs_read(ui->world->ecs, order->target, UNIT);
    if (order->kind == COMMAND_ATTACK)
        hostile = !target || target->team != chooser_team(&ui->chooser);
    ui->markers[ui->next_marker++ % MOST_MARKERS] =
        (struct view_marker){.position = order->point, .target = order->target, .hostile = hostile};
}

bool orders_give_aimed(struct ui *ui, enum command_kind kind, const struct aim *aim)
{
    bool is_place = goes_to_point((uint8_t)kind) || kind == COMMAND_UNLOAD || kind == COMMAND_ATTACK_GROUND;
    bool is_source =
        !aim->target && (kind == COMMAND_GATHER || (kind == COMMAND_RALLY && intent_source(ui, aim) != HARVEST_COUNT));
    const struct command order = {.kind = (uint8_t)kind,
                                  .queued = holds_shift(ui),
                                  .point = is_source ? tile_centre(aim->tile) : aim->point,
                                  .target = is_place ? 0 : aim->target};
    if (!orders_give(ui, order))
        return false;
    mark(ui, &order);
    ui->lesson = ui->lesson < LESSON_LOOK ? LESSON_LOOK : ui->lesson;
    return true;
}

// A tile ahead of where the selection stands, so that it keeps the way that it faces.
static struct vec step_ahead(const struct ui *ui)
{
    static const int8_t steps[8][2] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    const struct pose *pose = fyrd_ecs_read(ui->world->ecs, ui->picked.now.units[0], POSE);
    struct vec step = {fixed_from_int(steps[pose->facing % 8][0]), fixed_from_int(steps[pose->facing % 8][1])};
    return map_clamp(&ui->world->map, vec_add(ui->picked.summary.centre, step));
}

// Those at rest form up where they are, and those on a march carry on in the new shape. A fight is not broken off.
void orders_form(struct ui *ui, enum formation formation)
{
    ui->formation = formation;
    enum word name = verbs_intent((enum verb)(VERB_FORMATION + formation)).label;
    notices_add(ui, say_with(ui, WORD_FORMATION_SET, say(ui, name), NULL), false);
    picked_refresh(&ui->picked, &ui->chooser);
    if (ui->picked.summary.movers < 2)
        return;
    bool has_march = ui->picked.is_sent && ui->march.kind != COMMAND_SELECT;
    if (has_march && (ui->picked.summary.busy || ui->orders->size))
        orders_give(ui, ui->march);
    else if (!ui->picked.summary.busy && !ui->orders->size)
        orders_give(ui, (struct command){.kind = COMMAND_MOVE, .point = step_ahead(ui)});
}
