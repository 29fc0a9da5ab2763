// The buttons that take decisions. Each is aimed at the selected target, or else at the one nearest the middle of the
// screen.
#include "game/ui/tips.h"
#include "game/ui/widgets.h"

enum { MOST_TARGETS = 256, REFRESH_MICROSECONDS = 100000 };

static int64_t distance_from_middle(const struct ui *ui, uint32_t scope, fyrd_entity target)
{
    if (scope == SCOPE_PLAYER)
        return 0;
    struct vec place = scope == SCOPE_AREA ? tile_box_centre(ui->world->story->areas[target - 1].box)
                                           : *(const struct vec *)fyrd_ecs_read(ui->world->ecs, target, POSITION);
    struct point pixel = camera_pixel_of(&ui->camera, place);
    int64_t x = pixel.x - ui->camera.now.width / 2, y = pixel.y - ui->camera.now.height / 2;
    return x * x + y * y;
}

// The one selected unit or building; for a decision about a player, its owner.
static fyrd_entity selected_target(const struct ui *ui, uint32_t scope)
{
    fyrd_entity selected = ui->picked.now.count == 1 ? ui->picked.now.units[0] : 0;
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
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < count && i < MOST_TARGETS; i++) {
        int64_t distance = distance_from_middle(ui, info.target_scope, pairs[i].target);
        if (distance < least) {
            least = distance;
            offer->pair = pairs[i];
        }
    }
    return count > 0;
}

static void refresh(struct ui *ui)
{
    uint32_t count = ui->chooser.watches || ui->is_over ? 0 : fyrd_script_decision_count(ui->world->story->script);
    ui->offers_due = ui->now + REFRESH_MICROSECONDS;
    ui->offer_count = 0;
    for (uint32_t id = 1; id <= count && ui->offer_count < DECISION_ACTIONS; id++) {
        ui->offers[ui->offer_count].decision.id = id;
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
    for (uint32_t place = 0; place < ui->offer_count; place++)
        ui->layout.buttons[ui->layout.button_count++] =
            (struct ui_button){layout_side_row(ui, (int32_t)place), (enum action)(ACTION_DECISION + place),
                               .disabled = !ui->offers[place].is_available};
}

void decisions_take(struct ui *ui, uint32_t place)
{
    refresh(ui);
    if (place >= ui->offer_count)
        return;
    const struct command order = story_command(ui->offers[place].decision, ui->offers[place].pair, ui->world->tick);
    if (!ui->offers[place].is_available)
        notices_say(ui, WORD_UNAVAILABLE);
    else if (!journal_write(ui->orders, &order))
        notices_say(ui, WORD_TOO_MANY_ORDERS);
}

fyrd_entity decisions_hovered(const struct ui *ui)
{
    const struct ui_button *button = ui->pointer.inside ? layout_button_at(ui, ui->pointer.at) : NULL;
    if (!button || button->action < ACTION_DECISION)
        return 0;
    const struct proposal *offer = &ui->offers[button->action - ACTION_DECISION];
    uint32_t scope = fyrd_decision_describe(ui->world->story->script, offer->decision).target_scope;
    return scope == SCOPE_UNIT || scope == SCOPE_BUILDING ? offer->pair.target : 0;
}

void decisions_draw(const struct ui *ui, struct draw_list *list, const struct ui_button *button)
{
    uint32_t place = button->action - ACTION_DECISION;
    const struct proposal *offer = &ui->offers[place];
    fyrd_decision_info info = fyrd_decision_describe(ui->world->story->script, offer->decision);
    uint32_t colour = widget_face(ui, list, button);
    struct rect words = rect_inset(button->rect, 2 * hairline(ui));
    words.x += scaled(ui, 6);
    widget_text(ui, list, words,
                (struct text_style){.size = 11, .colour = button->disabled ? colour : COLOUR_GOLD, .face = TEXT_BOLD},
                key_name(ui, DECISION_KEYS[place]).text);
    widget_text(ui, list, (struct rect){words.x + scaled(ui, 15), words.y, words.width - scaled(ui, 27), words.height},
                (struct text_style){.size = 12, .colour = colour, .face = TEXT_BOLD},
                words_plain(*info.title ? info.title : info.name).text);
    if (ui->pointer.inside && rect_holds(button->rect, ui->pointer.at))
        tips_weigh(ui, list, button->rect, offer);
}
