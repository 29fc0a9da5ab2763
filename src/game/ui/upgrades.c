// The buttons for research that needs no building: the next of each line, and the progress of the one under way.
#include "game/ui/panels.h"

enum { HALF_A_SECOND = 500000 / TICK_MICROSECONDS }; // in ticks: the clock rounds down

static uint32_t first_of_line(const struct effects *effects, uint32_t technology)
{
    while (effects->technologies[technology].offer.after != NONE)
        technology = (uint32_t)effects->technologies[technology].offer.after;
    return technology;
}

// A line keeps its place, and so its key, until a line before it is finished.
void upgrades_place(struct ui *ui)
{
    const struct effects *effects = &ui->world->rules->effects;
    uint16_t next[MAX_TECHNOLOGIES] = {0}; // plus one, by the first of the line
    for (uint32_t technology = effects->technology_count; technology-- > 0 && is_playing(ui);) {
        enum refusal refusal = research_is_at_large(ui->world, technology)
                                   ? research_refusal(ui->world, ui->chooser.seat, technology)
                                   : REFUSAL_NOT_OFFERED;
        if (refusal == REFUSAL_NONE || refusal == REFUSAL_RESEARCHING ||
            (refusal >= REFUSAL_NO_FOOD && refusal <= REFUSAL_NO_STONE))
            next[first_of_line(effects, technology)] = (uint16_t)(technology + 1);
    }
    for (uint32_t first = 0, place = 0; first < effects->technology_count && place < SIDE_UPGRADES; first++)
        if (next[first])
            layout_add_at_side(ui, (struct ui_button){.action = {.kind = ACTION_UPGRADE, .item = next[first] - 1U},
                                                      .binding = binding_of(ui, HOTKEY_UPGRADE_1 + place++),
                                                      .disabled = own_player(ui)->research.done_tick});
}

static bool is_under_way(const struct ui *ui, uint32_t technology)
{
    return own_player(ui)->research.done_tick && own_player(ui)->research.technology == technology;
}

static void draw(const struct ui *ui, const struct ui_button *button)
{
    uint32_t technology = button->action.item, product = product_of_technology(ui->world->rules, technology);
    uint32_t ticks = ui->world->rules->effects.technologies[technology].ticks, left = ticks;
    uint32_t colour = widget_face(ui, button);
    struct rect row = rect_inset(button->rect, 2 * hairline(ui));
    if (is_under_way(ui, technology)) {
        left = min_u32(own_player(ui)->research.done_tick - ui->world->tick, ticks);
        widget_progress(ui, row, ticks - left, ticks, 0xFF8A6626);
        colour = COLOUR_INK;
    }
    widget_side_key(ui, button, &row);
    cut_right(ui, &row, 5);
    pen_text(&ui->pen, cut_right(ui, &row, 30), plain(11, COLOUR_FAINT, TEXT_RIGHT),
             words_clock(left + HALF_A_SECOND).text);
    pen_text(&ui->pen, row, plain(12, colour, TEXT_LEFT), product_name(ui, product));
}

static void explain(const struct ui *ui, const struct ui_button *button, struct tip *tip)
{
    const struct rules *rules = ui->world->rules;
    uint32_t technology = button->action.item, product = product_of_technology(rules, technology);
    if (has_economy(ui)) {
        products_explain(ui, tip, product, button->binding);
    } else {
        tip_title(ui, tip, product_name(ui, product), button->binding);
        tip_effect(ui, tip, rules->effects.technologies[technology].source);
    }
    if (button->disabled && !is_under_way(ui, technology))
        tip_condition(ui, tip, say(ui, WORD_RESEARCHING), false, 0);
}

static void perform(struct ui *ui, struct action action)
{
    if (own_player(ui)->research.done_tick)
        notices_say(ui, WORD_RESEARCHING);
    else
        orders_give_one(ui, (struct command){.kind = COMMAND_RESEARCH, .target = action.item}, 0);
}

const struct behaviour upgrade_behaviour = {.draw = draw, .explain = explain, .perform = perform};
