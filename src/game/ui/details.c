// The panel of one selected thing: its likeness, its numbers, and what it is doing or has left.
#include <string.h>

#include "game/sim/chores.h"
#include "game/sim/holds.h"
#include "game/sim/sources.h"
#include "game/ui/panels.h"

enum { PORTRAIT_SIDE = 96, BODY_TOP = PANEL_PAD + HEADING_HEIGHT, BODY_HEIGHT = 120, ROW_HEIGHT = 19, ROWS = 5 };
enum { NUMBERS_LEFT = PANEL_PAD + PORTRAIT_SIDE + 8, COLUMN_WIDTH = 132, WIDE_COLUMN = 164 };

static const uint8_t shown_numbers[] = {
    NUMBER_DAMAGE, NUMBER_MELEE_ARMOUR, NUMBER_PIERCE_ARMOUR, NUMBER_RANGE, NUMBER_SPEED,  NUMBER_BONUS, NUMBER_HEALING,
    NUMBER_CARRY,  NUMBER_FEE,          NUMBER_YIELD,         NUMBER_SIGHT, NUMBER_RELOAD, NUMBER_ROOM};

bool details_tells(const struct unit_type *type, const int32_t *numbers, enum number number)
{
    if (number == NUMBER_RANGE)
        return (type->fights || type->has_faith) && numbers[number] >= FIXED_ONE;
    if (number == NUMBER_DAMAGE || number == NUMBER_RELOAD || number == NUMBER_ACCURACY)
        return type->fights && (number != NUMBER_ACCURACY || type->projectile);
    if (number == NUMBER_FAITH_TIME || number == NUMBER_CHANT_TIME)
        return type->has_faith;
    if (number == NUMBER_SPEED)
        return !type->footprint;
    if (number == NUMBER_CARRY)
        return type->gathers;
    if (number == NUMBER_MELEE_ARMOUR || number == NUMBER_PIERCE_ARMOUR)
        return type->unit_class != CLASS_ANIMAL;
    return number != NUMBER_PRICE && number != NUMBER_TIME && numbers[number] > 0;
}

struct phrase details_number_name(const struct ui *ui, const struct unit_type *type, enum number number)
{
    if (number == NUMBER_BONUS && type->bonus_against < CLASS_COUNT)
        return say_with(ui, WORD_AGAINST, say(ui, WORD_CLASS_FIRST + type->bonus_against), NULL);
    return words_plain(number == NUMBER_RELOAD ? say(ui, WORD_RELOAD) : tip_stat_name(ui, number));
}

struct phrase details_number_value(const struct ui *ui, enum number number, int32_t value)
{
    struct phrase phrase = tip_stat_value(ui, number, value);
    if (number == NUMBER_FEE || number == NUMBER_HIT_POINTS)
        return phrase;
    phrase.text[strcspn(phrase.text, " ")] = '\0';
    return phrase;
}

// The harvest that a worker is at, or HARVEST_COUNT.
static enum harvest harvest_of(const struct ui *ui, fyrd_entity entity, const struct unit *unit)
{
    const struct chore *chore = chooser_is_trusted(&ui->chooser, unit) ? chore_of(ui->world, entity) : NULL;
    return chore && chore->kind == CHORE_GATHER && chore->harvest < HARVEST_COUNT ? chore->harvest : HARVEST_COUNT;
}

static void place_numbers(struct ui *ui, fyrd_entity entity, const struct unit *unit)
{
    const struct unit_type *type = world_type_of(ui->world, unit);
    enum harvest harvest = harvest_of(ui, entity, unit);
    int32_t width = type->footprint ? COLUMN_WIDTH : WIDE_COLUMN, most = type->footprint ? ROWS + 1 : 2 * ROWS;
    int32_t rows = type->footprint ? most : ROWS, count = 0;
    for (size_t i = 0; i <= COUNT_OF(shown_numbers) && count < most; i++) {
        enum number number = i < COUNT_OF(shown_numbers) ? shown_numbers[i] : (enum number)(NUMBER_GATHERING + harvest);
        if (number == NUMBER_COUNT || !details_tells(type, numbers_of(ui->world, unit), number))
            continue;
        const struct rect row = {NUMBERS_LEFT + count / rows * (width + 6), BODY_TOP + count % rows * ROW_HEIGHT, width,
                                 ROW_HEIGHT};
        layout_add(ui, (struct ui_button){.rect = part_of_rect(ui, ui->layout.selection, row),
                                          .action = {ACTION_NUMBER, number, entity}});
        count++;
    }
}

void details_place(struct ui *ui)
{
    struct rect *panel = &ui->layout.selection;
    fyrd_entity entity = sole_selected(ui);
    const struct unit *unit = fyrd_ecs_read(ui->world->ecs, entity, UNIT);
    if (!unit)
        return;
    const struct unit_type *type = world_type_of(ui->world, unit);
    layout_add(ui, (struct ui_button){.rect = part_of_rect(
                                          ui, *panel, (struct rect){PANEL_PAD, BODY_TOP, PORTRAIT_SIDE, PORTRAIT_SIDE}),
                                      .action = {ACTION_PORTRAIT, unit->type, entity}});
    layout_add(ui, (struct ui_button){
                       .rect = part_of_rect(ui, *panel,
                                            (struct rect){PANEL_PAD, BODY_TOP + PORTRAIT_SIDE + 2, PORTRAIT_SIDE, 22}),
                       .action = {ACTION_NUMBER, NUMBER_HIT_POINTS, entity}});
    place_numbers(ui, entity, unit);
    // A building has a column for its work, and a unit a line.
    struct rect works =
        type->footprint ? (struct rect){NUMBERS_LEFT + COLUMN_WIDTH + 10, BODY_TOP, 0, BODY_HEIGHT}
                        : (struct rect){NUMBERS_LEFT, BODY_TOP + ROWS * ROW_HEIGHT, 0, BODY_HEIGHT - ROWS * ROW_HEIGHT};
    works = part_of_rect(ui, *panel, works);
    works.width = panel->x + panel->width - scaled(ui, PANEL_PAD) - works.x;
    ui->layout.works = works;
    if (chooser_is_trusted(&ui->chooser, unit))
        queues_place(ui, entity);
}

static enum word task_of(const struct ui *ui, fyrd_entity entity, const struct unit *unit)
{
    static const enum word chores[CHORE_KIND_COUNT] = {
        [CHORE_BUILD] = WORD_TASK_BUILD, [CHORE_DELIVER] = WORD_TASK_DELIVER, [CHORE_TRADE] = WORD_TASK_TRADE,
        [CHORE_ENTER] = WORD_TASK_ENTER, [CHORE_RELIC] = WORD_TASK_RELIC,     [CHORE_SCOUT] = WORD_TASK_SCOUT};
    const struct chore *chore = chore_of(ui->world, entity);
    const struct order *order = fyrd_ecs_read(ui->world->ecs, entity, ORDER);
    if (harvest_of(ui, entity, unit) != HARVEST_COUNT)
        return (enum word)(WORD_NUMBER_FIRST + NUMBER_GATHERING + harvest_of(ui, entity, unit));
    if (chore && chores[chore->kind])
        return chores[chore->kind];
    bool is_idle = order && type_is_worker(world_type_of(ui->world, unit)) && census_is_idle(ui->world, entity, order);
    return is_idle ? WORD_TASK_IDLE : WORD_COUNT;
}

static void draw_faith(const struct ui *ui, struct rect *row, const struct faith *faith, const struct unit *unit)
{
    uint32_t whole = ticks_from_seconds(numbers_of(ui->world, unit)[NUMBER_FAITH_TIME]);
    uint32_t left = faith->full_at > ui->world->tick ? min_u32(faith->full_at - ui->world->tick, whole) : 0;
    struct phrase share = say_with(ui, WORD_FAITH, say_count(ui, (int64_t)(whole - left) * 100 / whole).text, NULL);
    pen_text(&ui->pen, cut_left(ui, row, 110), bold(12, left ? COLOUR_FAINT : COLOUR_GOOD, TEXT_LEFT), share.text);
}

static void draw_task(const struct ui *ui, fyrd_entity entity, const struct unit *unit)
{
    const struct world *world = ui->world;
    struct rect row = ui->layout.works;
    const struct faith *faith = fyrd_ecs_read(world->ecs, entity, FAITH);
    const struct load *load = fyrd_ecs_read(world->ecs, entity, LOAD);
    enum word task = task_of(ui, entity, unit);
    cut_left(ui, &row, 4);
    if (hold_of(world, entity).units)
        return;
    if (faith)
        draw_faith(ui, &row, faith, unit);
    if (task != WORD_COUNT)
        pen_text(&ui->pen, cut_left(ui, &row, WIDE_COLUMN + 2),
                 bold(12, task == WORD_TASK_IDLE ? COLOUR_GOLD : COLOUR_GOOD, TEXT_LEFT), say(ui, task));
    if (hold_of(world, entity).relics)
        widget_picture(ui, PICTURE_RELIC, cut_left(ui, &row, 24), false);
    if (load && load->amount)
        widget_amount(ui, row, load->resource, say_with(ui, WORD_CARRIES, say_count(ui, load->amount).text, NULL).text);
    if (world_type_of(world, unit)->food)
        widget_amount(ui, row, FOOD, say_count(ui, world_type_of(world, unit)->food).text);
}

static void draw_heading(const struct ui *ui, const char *name, const struct unit *unit)
{
    struct rect inner = rect_inset(ui->layout.selection, scaled(ui, PANEL_PAD)), heading = cut_top(ui, &inner, 20);
    cut_right(ui, &heading, can_command(ui) ? 32 : 2);
    if (unit) {
        uint32_t people = ui->world->players[unit->seat].people;
        struct phrase owner = words_fill(people ? say(ui, WORD_BOTH) : "$1", widget_seat_name(ui, unit->seat),
                                         people ? ui->world->rules->effects.peoples[people - 1].name : NULL);
        pen_text(&ui->pen, cut_right(ui, &heading, 170), plain(11, COLOUR_FAINT, TEXT_RIGHT), owner.text);
        heading = widget_swatch(ui, heading, unit->seat);
    }
    pen_text(&ui->pen, heading, titled(14, COLOUR_GOLD, TEXT_LEFT), name);
}

// An animal, a relic or a piece of scenery. What is left of one in the fog is not known.
static void draw_sample(const struct ui *ui)
{
    const struct world *world = ui->world;
    const struct sample *sample = &ui->picked.sample;
    const struct wild *wild = fyrd_ecs_read(world->ecs, sample->wild, WILD);
    struct vec place = tile_centre(sample->tile);
    enum harvest harvest = source_harvest(world, ui->chooser.seat, sample->wild, place);
    if (!wild && harvest == HARVEST_COUNT)
        return;
    draw_heading(ui, wild ? world->rules->types[wild->type].name : say(ui, WORD_SOURCE_FIRST + harvest), NULL);
    struct rect body = rect_inset(ui->layout.selection, scaled(ui, PANEL_PAD));
    cut_top(ui, &body, HEADING_HEIGHT);
    struct rect column = cut_left(ui, &body, PORTRAIT_SIDE), portrait = cut_top(ui, &column, PORTRAIT_SIDE);
    pen_face(&ui->pen, portrait, 0);
    widget_likeness(ui, wild ? PICTURE_PRODUCT + (uint32_t)wild->type : PICTURE_HARVEST + harvest,
                    rect_inset(portrait, 2 * hairline(ui)), MAX_SEATS, false);
    cut_left(ui, &body, 12);
    if (harvest != HARVEST_COUNT &&
        (wild || ui->chooser.revealed || world_team_sees(world, chooser_team(&ui->chooser), place)))
        widget_amount(ui, cut_top(ui, &body, 30), resource_of(harvest),
                      say_with(ui, WORD_LEFT, say_count(ui, source_left(world, sample->wild, place)).text, NULL).text);
    const char *about =
        wild ? world->rules->types[wild->type].about : say(ui, WORD_FOOD + 2 * resource_of(harvest) + 1);
    pen_paragraph(&ui->pen, body, plain(12, COLOUR_FAINT, TEXT_LEFT), about ? about : "");
}

void details_draw(const struct ui *ui)
{
    fyrd_entity entity = sole_selected(ui);
    const struct unit *unit = fyrd_ecs_read(ui->world->ecs, entity, UNIT);
    if (!unit) {
        draw_sample(ui);
        return;
    }
    draw_heading(ui, world_type_of(ui->world, unit)->name, unit);
    if (world_type_of(ui->world, unit)->footprint)
        queues_draw(ui, entity);
    else if (chooser_is_trusted(&ui->chooser, unit))
        draw_task(ui, entity, unit);
}

static void draw_portrait(const struct ui *ui, const struct ui_button *button)
{
    widget_token(ui, button, button->action.item, ui->picked.summary.kinds[0].seat);
}

// Every number that it has, each with what has changed it.
static void explain_portrait(const struct ui *ui, const struct ui_button *button, struct tip *tip)
{
    const struct unit *unit = fyrd_ecs_read(ui->world->ecs, button->action.target, UNIT);
    const struct unit_type *type = world_type_of(ui->world, unit);
    const int32_t *numbers = numbers_of(ui->world, unit);
    tip_title(ui, tip, type->name, NULL);
    tip_text(tip, type->about, COLOUR_INK);
    for (enum number number = 0; number < NUMBER_COUNT; number++) {
        if (!details_tells(type, numbers, number))
            continue;
        tip_figure(tip, details_number_name(ui, type, number).text, tip_stat_value(ui, number, numbers[number]).text,
                   COLOUR_INK);
        tip_changes(ui, tip, unit->numbers, number, false);
    }
    for (uint32_t foe = 0; foe < CLASS_COUNT; foe++)
        if (type->bonuses[foe] > 0)
            tip_figure(tip, say_with(ui, WORD_AGAINST, say(ui, WORD_CLASS_FIRST + foe), NULL).text,
                       say_count(ui, type->bonuses[foe]).text, COLOUR_INK);
}

static void look_at_portrait(struct ui *ui, struct action action)
{
    finding_show(ui, action.target);
}

const struct behaviour portrait_behaviour = {
    .draw = draw_portrait, .explain = explain_portrait, .perform = look_at_portrait};

// A number that something has changed from the type's own is in colour.
static void draw_number(const struct ui *ui, const struct ui_button *button)
{
    const struct unit *unit = fyrd_ecs_read(ui->world->ecs, button->action.target, UNIT);
    const struct unit_type *type = world_type_of(ui->world, unit);
    enum number number = (enum number)button->action.item;
    int32_t value = numbers_of(ui->world, unit)[number];
    struct rect row = button->rect;
    if (number == NUMBER_HIT_POINTS) {
        const struct health *health = fyrd_ecs_read(ui->world->ecs, button->action.target, HEALTH);
        widget_health(ui, cut_top(ui, &row, 6), (uint32_t)max_i32(health->points, 0), (uint32_t)value);
        pen_text(&ui->pen, row, bold(11, COLOUR_INK, TEXT_CENTRE),
                 say_with(ui, WORD_OUT_OF, say_count(ui, health->points).text, say_count(ui, value).text).text);
        return;
    }
    if (button == layout_pointed_at(ui))
        draw_rect(ui->pen.list, row, with_alpha(COLOUR_GOLD, 26));
    cut_left(ui, &row, 4);
    cut_right(ui, &row, 4);
    bool is_better = (value > type->base[number]) != (number == NUMBER_RELOAD || number == NUMBER_FEE);
    uint32_t colour = value == type->base[number] ? COLOUR_INK : is_better ? COLOUR_GOOD : COLOUR_ALARM;
    row.width -= pen_text(&ui->pen, row, bold(12, colour, TEXT_RIGHT), details_number_value(ui, number, value).text);
    cut_right(ui, &row, 4);
    pen_text(&ui->pen, row, plain(12, COLOUR_FAINT, TEXT_LEFT), details_number_name(ui, type, number).text);
}

static void explain_number(const struct ui *ui, const struct ui_button *button, struct tip *tip)
{
    const struct unit *unit = fyrd_ecs_read(ui->world->ecs, button->action.target, UNIT);
    tip_breakdown(ui, tip, unit->numbers, button->action.item);
}

const struct behaviour number_behaviour = {.draw = draw_number, .explain = explain_number};
