// The buttons that begin research, and the progress of the one under way.
#include "game/ui/tips.h"
#include "game/ui/widgets.h"

enum { NO_TECHNOLOGY = -1 };
enum { TICKS_A_HALF_SECOND = 500000 / TICK_MICROSECONDS }; // the clock rounds down

static const struct research *own_research(const struct ui *ui)
{
    return &ui->world->players[ui->chooser.seat].research;
}

static int32_t first_of_line(const struct effects *effects, int32_t technology)
{
    while (effects->technologies[technology].offer.after >= 0)
        technology = effects->technologies[technology].offer.after;
    return technology;
}

static int32_t next_of_line(const struct ui *ui, int32_t first)
{
    const struct effects *effects = &ui->world->rules->effects;
    for (uint32_t technology = 0; technology < effects->technology_count; technology++) {
        enum refusal refusal = research_refusal(ui->world, ui->chooser.seat, technology);
        if ((refusal == REFUSAL_NONE || refusal == REFUSAL_RESEARCHING) &&
            first_of_line(effects, (int32_t)technology) == first)
            return (int32_t)technology;
    }
    return NO_TECHNOLOGY;
}

// Each line of technologies keeps its key for the whole match, unless there are more lines than keys.
static int32_t technology_at(const struct ui *ui, uint32_t place)
{
    const struct effects *effects = &ui->world->rules->effects;
    uint32_t lines = 0;
    for (uint32_t technology = 0; technology < effects->technology_count; technology++)
        lines += effects->technologies[technology].offer.after < 0;
    for (int32_t first = 0; first < (int32_t)effects->technology_count && !ui->chooser.watches && !ui->is_over;
         first++) {
        if (effects->technologies[first].offer.after >= 0)
            continue;
        int32_t next = next_of_line(ui, first);
        if ((next != NO_TECHNOLOGY || lines <= UPGRADE_ACTIONS) && place-- == 0)
            return next;
    }
    return NO_TECHNOLOGY;
}

// Below the decisions.
static struct rect row_rect(const struct ui *ui, int32_t row)
{
    return layout_side_row(ui, (int32_t)ui->offer_count + row);
}

void upgrades_place(struct ui *ui)
{
    struct layout *layout = &ui->layout;
    if (ui->chooser.watches || ui->is_over)
        return;
    if (own_research(ui)->done_tick) {
        layout->buttons[layout->button_count++] = (struct ui_button){row_rect(ui, 0), ACTION_UPGRADE, .disabled = true};
        return;
    }
    for (int32_t place = 0, row = 0; place < UPGRADE_ACTIONS; place++)
        if (technology_at(ui, (uint32_t)place) != NO_TECHNOLOGY)
            layout->buttons[layout->button_count++] =
                (struct ui_button){.rect = row_rect(ui, row++), .action = (enum action)(ACTION_UPGRADE + place)};
}

void upgrades_order(struct ui *ui, uint32_t place)
{
    int32_t technology = technology_at(ui, place);
    const struct command order = {.tick = ui->world->tick,
                                  .kind = COMMAND_RESEARCH,
                                  .seat = (uint8_t)ui->chooser.seat,
                                  .target = (uint64_t)technology};
    if (technology != NO_TECHNOLOGY && !journal_write(ui->orders, &order))
        notices_say(ui, WORD_TOO_MANY_ORDERS);
}

static const char *name_of(const struct ui *ui, uint32_t technology)
{
    const struct effects *effects = &ui->world->rules->effects;
    return effects->by_source[effects->technologies[technology].source].name;
}

void upgrades_tell(struct ui *ui)
{
    for (uint32_t word = 0; word < COUNT_OF(ui->notices.known); word++) {
        for (uint64_t news = own_research(ui)->known[word] & ~ui->notices.known[word]; news; news &= news - 1) {
            const char *name = name_of(ui, word * 64 + (uint32_t)__builtin_ctzll(news));
            notices_add(ui, words_fill(say(ui, WORD_RESEARCHED), name, NULL), false);
        }
        ui->notices.known[word] = own_research(ui)->known[word];
    }
}

void upgrades_draw(const struct ui *ui, struct draw_list *list, const struct ui_button *button)
{
    const struct research *research = own_research(ui);
    uint32_t place = button->action - ACTION_UPGRADE;
    int32_t technology = research->done_tick ? (int32_t)research->technology : technology_at(ui, place);
    if (technology == NO_TECHNOLOGY)
        return;
    uint32_t ticks = ui->world->rules->effects.technologies[technology].ticks, left = ticks;
    widget_face(ui, list, button);
    struct rect inner = rect_inset(button->rect, 2 * hairline(ui));
    struct rect words = {inner.x + scaled(ui, 6), inner.y, inner.width - scaled(ui, 12), inner.height};
    if (research->done_tick) {
        left = research->done_tick - ui->world->tick;
        inner.width = (int32_t)((int64_t)inner.width * (ticks - left) / ticks);
        draw_rect(list, inner, with_alpha(COLOUR_BRASS, 130));
    } else {
        widget_text(ui, list, words, (struct text_style){.size = 11, .colour = COLOUR_GOLD, .face = TEXT_BOLD},
                    key_name(ui, UPGRADE_KEYS[place]).text);
    }
    widget_text(ui, list, words, (struct text_style){.size = 11, .colour = COLOUR_FAINT, .align = TEXT_RIGHT},
                words_clock(left + TICKS_A_HALF_SECOND).text);
    widget_text(ui, list, (struct rect){words.x + scaled(ui, 15), words.y, words.width - scaled(ui, 45), words.height},
                (struct text_style){.size = 12, .colour = COLOUR_INK}, name_of(ui, (uint32_t)technology));
    if (ui->pointer.inside && rect_holds(button->rect, ui->pointer.at))
        tips_describe(ui, list, button->rect, (uint32_t)technology);
}
