// What a scenario tells the player: its list of objectives, and its messages.
#include "game/ui/panels.h"

enum { PANEL_WIDTH = 250, LINE_HEIGHT = 17, MARK_WIDTH = 18, HINT_GAP = 6, TALLEST = 300 };

static bool is_listed(const struct ui *ui, const struct objective *objective)
{
    return objective->seat == ui->chooser.seat && objective->state != OBJECTIVE_HIDDEN;
}

void objectives_tell(struct ui *ui)
{
    const struct story *story = ui->world->story;
    struct notices *notices = &ui->notices;
    for (uint32_t i = 0; i < story->objective_count; i++) {
        const struct objective *objective = &story->objectives[i];
        bool is_news = objective->state != OBJECTIVE_ACTIVE || objective->visible.id;
        if (is_listed(ui, objective) && notices->objectives[i] != objective->state && is_news)
            notices_add(ui,
                        words_fill(say(ui, (enum word)(WORD_OBJECTIVE_NEW + objective->state - OBJECTIVE_ACTIVE)),
                                   words_plain(objective->title).text, NULL),
                        objective->state == OBJECTIVE_FAILED);
        notices->objectives[i] = objective->state;
    }
    for (uint32_t i = max_u32(notices->messages, story_oldest_message(story)); i < story->message_count; i++) {
        const struct message *message = &story->messages[i % MESSAGE_LOG_LENGTH];
        if (message->seat != ui->chooser.seat)
            continue;
        notices_add(ui, words_plain(message->text), message->urgent);
        if (message->area)
            notices_sound_alarm(ui, tile_box_centre(story->areas[message->area - 1].box), message->urgent);
    }
    notices->messages = story->message_count;
}

// Those still to be done come first, so that it is the others that are left out of a long list. With no list in the
// pen, it only measures. Returns the height.
static int32_t draw_list_of(const struct ui *ui, const struct pen *pen, struct rect area)
{
    static const uint32_t colours[] = {0, COLOUR_INK, COLOUR_GOOD, COLOUR_ALARM};
    const struct story *story = ui->world->story;
    struct rect marks = cut_left(ui, &area, MARK_WIDTH);
    int32_t used = 0;
    for (uint32_t i = 0, total = story->objective_count; i < 2 * total; i++) {
        const struct objective *objective = &story->objectives[i < total ? i : i - total];
        if (!is_listed(ui, objective) || (objective->state == OBJECTIVE_ACTIVE) != (i < total))
            continue;
        int32_t height = pen_paragraph(pen, (struct rect){area.x, area.y + used, area.width, area.height - used},
                                       plain(12, i < total ? COLOUR_INK : COLOUR_FAINT, TEXT_LEFT),
                                       words_plain(objective->title).text);
        if (height && pen->list)
            pen_text(pen, (struct rect){marks.x, area.y + used, marks.width, scaled(ui, LINE_HEIGHT)},
                     plain(12, colours[objective->state], TEXT_LEFT),
                     say(ui, WORD_MARK_OPEN + objective->state - OBJECTIVE_ACTIVE));
        used += height;
        if (objective->hint && i < total)
            used += pen_paragraph(pen, (struct rect){area.x, area.y + used, area.width, area.height - used},
                                  plain(13, COLOUR_GOLD, TEXT_LEFT),
                                  words_with_keys(&ui->words, objective->hint, ui->preferences, ui->caps).text) +
                    scaled(ui, HINT_GAP);
    }
    return used;
}

void objectives_draw(const struct ui *ui)
{
    int32_t pad = scaled(ui, PANEL_PAD);
    struct rect panel = {scaled(ui, 8), ui->layout.left_top, scaled(ui, PANEL_WIDTH), scaled(ui, TALLEST)};
    struct rect area = rect_inset(panel, pad), heading = cut_top(ui, &area, LINE_HEIGHT + 2);
    const struct pen ruler = pen_ruler(&ui->pen);
    int32_t height = draw_list_of(ui, &ruler, area);
    if (!height)
        return;
    panel.height = heading.height + height + 2 * pad;
    widget_panel(ui, panel, NO_CORNERS);
    pen_text(&ui->pen, heading, titled(13, COLOUR_GOLD, TEXT_LEFT), say(ui, WORD_OBJECTIVES));
    draw_list_of(ui, &ui->pen, area);
}
