// The commands of the grid that make nothing: orders, stances, formations and turning its pages.
#include "game/sim/holds.h"
#include "game/sim/sources.h"
#include "game/ui/panels.h"

enum { CONFIRM_MICROSECONDS = 4000000 };

// The verbs before VERB_BUILD_ECONOMY have the glyph of the same number.
static const struct {
    uint16_t picture;
    uint8_t command; // enum command_kind; COMMAND_SELECT: `perform` has a case for it
    uint8_t option;
    bool is_aimed; // it waits for a click
} verbs[VERB_COUNT] = {
    [VERB_ATTACK] = {.command = COMMAND_ATTACK, .is_aimed = true},
    [VERB_STOP] = {.command = COMMAND_STOP},
    [VERB_PATROL] = {.command = COMMAND_PATROL, .is_aimed = true},
    [VERB_FOLLOW] = {.command = COMMAND_FOLLOW, .is_aimed = true},
    [VERB_GUARD] = {.command = COMMAND_GUARD, .is_aimed = true},
    [VERB_BUILD_ECONOMY] = {.picture = PICTURE_BUILD_ECONOMY},
    [VERB_BUILD_MILITARY] = {.picture = PICTURE_BUILD_MILITARY},
    [VERB_BACK] = {.picture = PICTURE_BACK},
    [VERB_MORE] = {.picture = GLYPH_MORE},
    [VERB_REPAIR] = {.picture = PICTURE_REPAIR, .command = COMMAND_REPAIR, .is_aimed = true},
    [VERB_GARRISON] = {.picture = PICTURE_GARRISON, .command = COMMAND_GARRISON, .is_aimed = true},
    [VERB_UNGARRISON] = {.picture = PICTURE_UNLOAD, .command = COMMAND_UNGARRISON},
    [VERB_UNLOAD] = {.picture = PICTURE_UNLOAD, .command = COMMAND_UNLOAD, .is_aimed = true},
    [VERB_DROP_RELIC] = {.picture = PICTURE_RELIC, .command = COMMAND_UNGARRISON},
    [VERB_BELL] = {.picture = PICTURE_BELL, .command = COMMAND_BELL, .option = 1},
    [VERB_BACK_TO_WORK] = {.picture = PICTURE_BELL, .command = COMMAND_BELL, .option = 0},
    [VERB_LOCK] = {.picture = PICTURE_LOCK, .command = COMMAND_LOCK, .option = 1},
    [VERB_UNLOCK] = {.picture = PICTURE_UNLOCK, .command = COMMAND_LOCK, .option = 0},
    [VERB_PACK] = {.picture = PICTURE_PACK, .command = COMMAND_PACK, .option = 1},
    [VERB_SET_UP] = {.picture = PICTURE_PACK, .command = COMMAND_PACK, .option = 0},
    [VERB_ATTACK_GROUND] = {.picture = GLYPH_TARGET, .command = COMMAND_ATTACK_GROUND, .is_aimed = true},
    [VERB_SCOUT] = {.picture = PICTURE_SCOUT, .command = COMMAND_SCOUT},
    [VERB_RALLY] = {.picture = PICTURE_RALLY, .command = COMMAND_RALLY, .is_aimed = true},
    [VERB_RESEED] = {.picture = PICTURE_HARVEST + HARVEST_FARM},
    [VERB_TRIBUTE] = {.picture = PICTURE_TRIBUTE},
    [VERB_DELETE] = {.picture = PICTURE_DELETE},
};

struct intent verbs_intent(enum verb verb)
{
    _Static_assert((int)VERB_BUILD_ECONOMY == (int)GLYPH_MORE, "the first verbs are their own glyphs");
    _Static_assert(WORD_DELETE == WORD_AGGRESSIVE + 2 * VERB_DELETE, "a label and a tip for each verb");
    return (struct intent){verbs[verb].command, (enum word)(WORD_AGGRESSIVE + 2 * verb),
                           verb < VERB_BUILD_ECONOMY ? verb : verbs[verb].picture};
}

static enum refusal refusal_of(const struct ui *ui, uint32_t verb)
{
    const struct selection_summary *summary = &ui->picked.summary;
    bool lets_out = verb == VERB_UNGARRISON || verb == VERB_UNLOAD;
    return lets_out && !summary->guests && !summary->relics ? REFUSAL_EMPTY : REFUSAL_NONE;
}

struct ui_button verbs_button(const struct ui *ui, enum verb verb)
{
    bool is_lit = action_is(ui->armed, ACTION_VERB, verb) || verb == VERB_FORMATION + ui->formation ||
                  (verb < VERB_ATTACK && ui->picked.summary.stances == 1U << (verb - VERB_STANCE)) ||
                  (verb == VERB_RESEED && !own_player(ui)->spares_seed) || verb == VERB_BACK_TO_WORK;
    return (struct ui_button){
        .action = {.kind = ACTION_VERB, .item = verb}, .lit = is_lit, .disabled = refusal_of(ui, verb)};
}

// One at a time, unless Shift is held. A building that would be missed takes a second press.
static void delete_selected(struct ui *ui)
{
    picked_refresh(&ui->picked, &ui->chooser);
    if (!can_command(ui))
        return;
    fyrd_entity last = ui->picked.now.units[ui->picked.now.count - 1];
    const struct unit_type *type = world_type_of(ui->world, fyrd_ecs_read(ui->world->ecs, last, UNIT));
    bool is_dear = type->footprint && (type->produces || type_has(type, TRAIT_WONDER)) &&
                   !fyrd_ecs_read(ui->world->ecs, last, SITE);
    if (holds_shift(ui)) {
        orders_give(ui, (struct command){.kind = COMMAND_DELETE});
    } else if (is_dear && (ui->doomed != last || ui->now > ui->doomed_until)) {
        ui->doomed = last;
        ui->doomed_until = ui->now + CONFIRM_MICROSECONDS;
        notices_add(ui, say_with(ui, WORD_CONFIRM_DELETE, type->name, key_name(ui, HOTKEY_DELETE).text), true);
    } else if (orders_give_one(ui, (struct command){.kind = COMMAND_DELETE}, last)) {
        picked_toggle(&ui->picked, &ui->chooser, last);
    }
}

static void perform_other(struct ui *ui, uint32_t verb)
{
    if (verb < VERB_ATTACK) {
        orders_give(ui, (struct command){.kind = COMMAND_STANCE, .option = (uint8_t)(verb - VERB_STANCE)});
    } else if (verb < VERB_BUILD_ECONOMY) {
        orders_form(ui, (enum formation)(verb - VERB_FORMATION));
    } else if (verb <= VERB_BACK) {
        ui->grid_page = verb == VERB_BACK ? GRID_MAIN : verb == VERB_BUILD_ECONOMY ? GRID_ECONOMY : GRID_MILITARY;
        ui->grid_leaf = 0;
    } else if (verb == VERB_MORE) {
        ui->grid_leaf++;
    } else if (verb == VERB_RESEED) {
        bool sows = own_player(ui)->spares_seed;
        if (orders_give_one(ui, (struct command){.kind = COMMAND_RESEED, .option = sows}, 0))
            notices_say(ui, sows ? WORD_RESEEDING : WORD_NOT_RESEEDING);
    } else if (verb == VERB_TRIBUTE) {
        dialogs_open(ui, DIALOG_DIPLOMACY);
    } else {
        delete_selected(ui);
    }
}

static void perform(struct ui *ui, struct action action)
{
    uint32_t verb = action.item;
    ui->armed = (struct action){0};
    ui->armed_again = false;
    if (refusal_of(ui, verb))
        notices_refuse(ui, refusal_of(ui, verb));
    else if (verbs[verb].is_aimed)
        ui->armed = action;
    else if (verbs[verb].command != COMMAND_SELECT)
        orders_give(ui, (struct command){.kind = verbs[verb].command,
                                         .option = verbs[verb].option,
                                         .queued = verb == VERB_SCOUT && holds_shift(ui)});
    else
        perform_other(ui, verb);
}

// What the player must click instead, or WORD_COUNT if the target will do.
static enum word complaint(const struct ui *ui, uint32_t verb, fyrd_entity target)
{
    const struct unit *unit = fyrd_ecs_read(ui->world->ecs, target, UNIT);
    if (verb == VERB_FOLLOW && !unit)
        return WORD_NEED_UNIT;
    if (verb == VERB_GUARD && (!unit || unit->team != chooser_team(&ui->chooser)))
        return WORD_NEED_FRIEND;
    if (verb == VERB_REPAIR && !source_needs_work(ui->world, ui->chooser.seat, target))
        return WORD_NEED_DAMAGE;
    return verb == VERB_GARRISON && !intent_can_garrison(ui, target) ? WORD_NEED_SHELTER : WORD_COUNT;
}

bool verbs_aim(struct ui *ui, const struct aim *aim)
{
    uint32_t verb = ui->armed.item;
    enum command_kind kind = verbs[verb].command;
    if (complaint(ui, verb, aim->target) != WORD_COUNT) {
        notices_say(ui, complaint(ui, verb, aim->target));
        return false;
    }
    if (verb == VERB_ATTACK && intent_at(ui, aim).command != COMMAND_ATTACK)
        kind = COMMAND_ATTACK_MOVE;
    return orders_give_aimed(ui, kind, aim);
}

static void draw(const struct ui *ui, const struct ui_button *button)
{
    struct intent intent = verbs_intent((enum verb)button->action.item);
    if (button->action.item == VERB_DELETE) {
        widget_face(ui, button);
        widget_picture(ui, intent.picture, rect_inset(button->rect, scaled(ui, 3)), false);
        return;
    }
    struct rect strip = widget_cell(ui, button, intent.picture, false);
    strip.y -= hairline(ui);
    pen_text(&ui->pen, strip, plain(10, button->disabled ? COLOUR_DISABLED : COLOUR_INK, TEXT_CENTRE),
             say(ui, intent.label));
}

static void explain(const struct ui *ui, const struct ui_button *button, struct tip *tip)
{
    enum word label = verbs_intent((enum verb)button->action.item).label;
    tip_title(ui, tip, say(ui, label), button->binding);
    tip_text(tip, say(ui, label + 1), COLOUR_INK);
    if (button->disabled)
        tip_condition(ui, tip, notices_reason(ui, refusal_of(ui, button->action.item)), false, 0);
}

const struct behaviour verb_behaviour = {.draw = draw, .explain = explain, .perform = perform};
