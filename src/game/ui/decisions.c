// The buttons that take decisions. Each is aimed at the selected target, or else at the one nearest the middle of the
// screen. One that could be aimed at several players opens the page of players.
#include <stdio.h>

#include "game/sim/vocabulary.h"
#include "game/ui/panels.h"

enum { MOST_TARGETS = 256, REFRESH_MICROSECONDS = 100000 };

static int64_t distance_from_middle(const struct ui *ui, uint32_t scope, fyrd_entity target)
{
    if (scope == SCOPE_PLAYER)
        return 0;
    const struct vec *position = scope == SCOPE_AREA ? NULL : fyrd_ecs_read(ui->world->ecs, target, POSITION);
    struct vec place = position ? *position : tile_box_centre(ui->world->story->areas[target - 1].box);
    struct point pixel = camera_pixel_of(&ui->camera, place);
    int64_t x = pixel.x - ui->camera.now.width / 2, y = pixel.y - ui->camera.now.height / 2;
    return x * x + y * y;
}

// The one selected unit or building; for a decision about a player, its owner.
static fyrd_entity selected_target(const struct ui *ui, uint32_t scope)
{
    fyrd_entity selected = sole_selected(ui);
    const struct unit *unit = fyrd_ecs_read(ui->world->ecs, selected, UNIT);
    if (!unit || scope == SCOPE_AREA)
        return 0;
    return scope == SCOPE_PLAYER ? story_player(unit->seat) : selected;
}

// Returns false if the decision is not shown. An available target is better than a nearer one that is not.
static bool aim(const struct ui *ui, struct proposal *offer)
{
    fyrd_script *script = ui->world->story->script;
    fyrd_decision_info info = fyrd_decision_describe(script, offer->decision);
    fyrd_entity root = story_player(ui->chooser.seat);
    offer->pair = (fyrd_decision_pair){root, info.has_target ? selected_target(ui, info.target_scope) : 0};
    if ((offer->pair.target || !info.has_target) &&
        fyrd_decision_is(script, offer->decision, FYRD_DECISION_SHOWN, offer->pair)) {
        offer->is_available = fyrd_decision_is(script, offer->decision, FYRD_DECISION_AVAILABLE, offer->pair);
        return true;
    }
    fyrd_decision_pair pairs[MOST_TARGETS];
    size_t count =
        fyrd_decision_survey(script, offer->decision, FYRD_DECISION_AVAILABLE, &root, 1, pairs, MOST_TARGETS);
    offer->is_available = count > 0;
    if (!count)
        count = fyrd_decision_survey(script, offer->decision, FYRD_DECISION_SHOWN, &root, 1, pairs, MOST_TARGETS);
    offer->needs_player = count > 1 && info.target_scope == SCOPE_PLAYER;
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < count && i < MOST_TARGETS; i++) {
        int64_t distance = info.has_target ? distance_from_middle(ui, info.target_scope, pairs[i].target) : 0;
        if (distance < least) {
            least = distance;
            offer->pair = pairs[i];
        }
    }
    return count > 0;
}

static void refresh(struct ui *ui)
{
    uint32_t count = is_playing(ui) ? fyrd_script_decision_count(ui->world->story->script) : 0;
    ui->offers_due = ui->now + REFRESH_MICROSECONDS;
    ui->offer_count = 0;
    for (uint32_t id = 1; id <= count && ui->offer_count < SIDE_DECISIONS; id++) {
        ui->offers[ui->offer_count] = (struct proposal){.decision.id = id};
        ui->offer_count += aim(ui, &ui->offers[ui->offer_count]);
    }
}

void decisions_advance(struct ui *ui)
{
    if (ui->now >= ui->offers_due)
        refresh(ui);
}

void decisions_place(struct ui *ui)
{
    for (const struct proposal *offer = ui->offers; offer < ui->offers + ui->offer_count; offer++)
        layout_add_at_side(
            ui, (struct ui_button){
                    .action = {ACTION_DECISION, offer->decision.id, offer->needs_player ? 0 : offer->pair.target},
                    .binding = binding_of(ui, HOTKEY_DECISION_1 + (uint32_t)(offer - ui->offers)),
                    .disabled = !offer->is_available});
}

static fyrd_decision_info info_of(const struct ui *ui, struct action action)
{
    return fyrd_decision_describe(ui->world->story->script, (fyrd_decision){action.item});
}

static const char *title_of(const struct ui *ui, struct action action)
{
    fyrd_decision_info info = info_of(ui, action);
    return *info.title ? info.title : info.name;
}

static fyrd_decision_pair pair_of(const struct ui *ui, struct action action)
{
    return (fyrd_decision_pair){story_player(ui->chooser.seat), action.target};
}

fyrd_entity decisions_hovered(const struct ui *ui)
{
    const struct ui_button *button = layout_pointed_at(ui);
    if (!button || button->action.kind != ACTION_DECISION)
        return 0;
    uint32_t scope = info_of(ui, button->action).target_scope;
    return scope == SCOPE_UNIT || scope == SCOPE_BUILDING ? button->action.target : 0;
}

static void draw(const struct ui *ui, const struct ui_button *button)
{
    uint32_t colour = widget_face(ui, button);
    struct rect row = rect_inset(button->rect, 2 * hairline(ui));
    widget_side_key(ui, button, &row);
    cut_right(ui, &row, 4);
    pen_text(&ui->pen, row, bold(12, colour, button->binding ? TEXT_LEFT : TEXT_CENTRE),
             words_plain(title_of(ui, button->action)).text);
}

static struct phrase name_target(const struct ui *ui, uint32_t scope, fyrd_entity target)
{
    if (scope == SCOPE_PLAYER || scope == SCOPE_AREA)
        return say_with(ui, WORD_DECISION_TARGET,
                        scope == SCOPE_AREA ? ui->world->story->areas[target - 1].name
                                            : seat_name(ui, seat_of_player(target)),
                        NULL);
    const struct unit *unit = fyrd_ecs_read(ui->world->ecs, target, UNIT);
    return unit ? say_with(ui, sole_selected(ui) == target ? WORD_DECISION_AT_SELECTED : WORD_DECISION_AT_NEAREST,
                           world_type_of(ui->world, unit)->name, NULL)
                : (struct phrase){""};
}

static bool is_in_resources(const fyrd_script_condition *condition)
{
    return condition->is_price && condition->currency < RESOURCE_COUNT;
}

// A condition as it was written, with what it found; a price and the cooldown in the interface's own words.
static struct phrase name_condition(const struct ui *ui, const fyrd_script_condition *condition)
{
    if (!condition->has_amount)
        return words_plain(condition->text);
    if (is_in_resources(condition))
        return say_with(ui, WORD_NEEDS_FOOD + condition->currency,
                        say_count(ui, (condition->price - condition->amount) / FYRD_SCRIPT_ONE).text, NULL);
    if (condition->is_cooldown) {
        uint32_t ticks = (uint32_t)((condition->amount + FYRD_SCRIPT_ONE - 1) / TICK_MICROSECONDS);
        return say_with(ui, WORD_DECISION_WAITS, words_clock(ticks).text, NULL);
    }
    char amount[32];
    snprintf(amount, sizeof amount, "%.7g", (double)condition->amount / FYRD_SCRIPT_ONE);
    return say_with(ui, WORD_FOUND, condition->text, amount);
}

static uint32_t list_conditions(const struct ui *ui, struct action action, fyrd_script_condition rows[TIP_LINES])
{
    return min_u32(fyrd_decision_tooltip(ui->world->story->script, (fyrd_decision){action.item},
                                         FYRD_DECISION_AVAILABLE, pair_of(ui, action), rows, TIP_LINES),
                   TIP_LINES);
}

// One that could be aimed at several players shows its conditions for the first of them.
static struct action aimed(const struct ui *ui, struct action action)
{
    for (const struct proposal *offer = ui->offers; offer < ui->offers + ui->offer_count; offer++)
        if (offer->decision.id == action.item && !action.target)
            action.target = offer->pair.target;
    return action;
}

static void explain(const struct ui *ui, const struct ui_button *button, struct tip *tip)
{
    struct action action = button->action;
    fyrd_decision_info info = info_of(ui, action);
    fyrd_script_condition rows[TIP_LINES];
    uint32_t count = list_conditions(ui, aimed(ui, action), rows);
    tip_title(ui, tip, title_of(ui, action), button->binding);
    struct price price = {0};
    bool is_free = true;
    for (const fyrd_script_condition *row = rows; row < rows + count; row++)
        if (is_in_resources(row)) {
            price.of[row->currency] = (int32_t)(row->price / FYRD_SCRIPT_ONE);
            is_free = false;
        }
    if (!is_free)
        tip_price(tip, price, "");
    tip_text(tip, info.description, COLOUR_INK);
    if (info.has_target)
        tip_text(tip,
                 action.target ? name_target(ui, info.target_scope, action.target).text : say(ui, WORD_DECISION_CHOOSE),
                 COLOUR_FAINT);
    for (const fyrd_script_condition *row = rows; row < rows + count; row++)
        if (!row->holds || !(row->is_cooldown || is_in_resources(row)))
            tip_condition(ui, tip, name_condition(ui, row).text, row->holds, row->depth);
}

static void refuse(struct ui *ui, struct action action)
{
    fyrd_script_condition rows[TIP_LINES];
    uint32_t count = list_conditions(ui, action, rows), first = 0;
    while (first < count && (rows[first].holds || rows[first].depth))
        first++;
    if (first == count) {
        notices_refuse(ui, REFUSAL_UNAVAILABLE);
        return;
    }
    bool is_written = !rows[first].is_cooldown && !is_in_resources(&rows[first]);
    ui->wishes.cues |= CUE_REFUSED;
    notices_add(ui,
                say_with(ui, is_written ? WORD_ONLY_WHEN : WORD_CANNOT_HAVE, words_plain(title_of(ui, action)).text,
                         name_condition(ui, &rows[first]).text),
                true);
}

static void perform(struct ui *ui, struct action action)
{
    const fyrd_decision decision = {action.item};
    if (info_of(ui, action).has_target && !action.target)
        dialogs_open(ui, DIALOG_DIPLOMACY);
    else if (!fyrd_decision_is(ui->world->story->script, decision, FYRD_DECISION_AVAILABLE, pair_of(ui, action)))
        refuse(ui, action);
    else if (orders_give_one(ui, story_command(decision, pair_of(ui, action), ui->world->tick), 0))
        notices_add(ui, say_with(ui, WORD_DECIDED, words_plain(title_of(ui, action)).text, NULL), false);
}

const struct behaviour decision_behaviour = {.draw = draw, .explain = explain, .perform = perform};
