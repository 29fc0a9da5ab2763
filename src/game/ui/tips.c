// Making and drawing tips.
#include "game/ui/tips.h"

#include <stdio.h>
#include <string.h>

#include "game/ui/widgets.h"

enum { TIP_WIDTH = 290, TITLE_HEIGHT = 22, LINE_HEIGHT = 17, PRICE_HEIGHT = 24, INDENT = 15, MOST_INDENTS = 6 };

static struct tip_line *add_line(struct tip *tip, enum tip_line_kind kind, const char *label, const char *figure)
{
    struct tip_line *line = &tip->lines[tip->count];
    tip->count = min_i32(tip->count + 1, TIP_LINES);
    *line = (struct tip_line){.kind = kind, .label = words_plain(label), .colour = COLOUR_INK};
    snprintf(line->figure, sizeof line->figure, "%.*s", (int)sizeof line->figure - 1, figure);
    return line;
}

void tip_title(const struct ui *ui, struct tip *tip, const char *text, const struct binding *binding)
{
    add_line(tip, TIP_TITLE, text, binding ? binding_label(*binding, ui->caps, &ui->words).text : "");
}

void tip_text(struct tip *tip, const char *text, uint32_t colour)
{
    if (text && *text)
        add_line(tip, TIP_TEXT, text, "")->colour = colour;
}

struct tip_line *tip_figure(struct tip *tip, const char *label, const char *figure, uint32_t colour)
{
    struct tip_line *line = add_line(tip, TIP_FIGURE, label, figure);
    line->colour = colour;
    return line;
}

void tip_part(struct tip *tip, const char *label, const char *figure)
{
    tip_figure(tip, label, figure, COLOUR_FAINT)->indent = INDENT;
}

void tip_condition(const struct ui *ui, struct tip *tip, const char *text, bool holds, uint32_t depth)
{
    struct tip_line *line = add_line(tip, TIP_TEXT, text, "");
    line->colour = holds ? COLOUR_GOOD : COLOUR_ALARM;
    line->indent = INDENT * (int32_t)min_u32(depth + 1, MOST_INDENTS);
    line->mark = say(ui, holds ? WORD_MARK_YES : WORD_MARK_NO);
}

void tip_price(struct tip *tip, struct price price, const char *figure)
{
    tip->price = price;
    add_line(tip, TIP_PRICE, "", figure);
}

// A stat that a mod adds goes by its key.
const char *tip_stat_name(const struct ui *ui, fyrd_stat stat)
{
    _Static_assert(WORD_NUMBER_LAST - WORD_NUMBER_FIRST + 1 == NUMBER_COUNT, "a word for each number");
    return stat < NUMBER_COUNT ? say(ui, WORD_NUMBER_FIRST + stat)
                               : fyrd_stat_rules_describe(ui->world->rules->effects.stats)->stats[stat].name;
}

struct phrase tip_stat_value(const struct ui *ui, fyrd_stat stat, int64_t value)
{
    if (stat == NUMBER_HIT_POINTS)
        return say_count(ui, value);
    struct phrase phrase;
    fyrd_stat_format(ui->world->rules->effects.stats, stat, value, phrase.text, sizeof phrase.text);
    return phrase;
}

static bool is_change(const struct rules *rules, const fyrd_stat_line *line)
{
    return line->kind == FYRD_LINE_DERIVED || (line->kind == FYRD_LINE_SOURCE && line->origin >= rules->type_count);
}

static void add_source(const struct ui *ui, struct tip *tip, const fyrd_stat_line *line, bool names_stat)
{
    const struct rules *rules = ui->world->rules;
    const char *label = line->kind == FYRD_LINE_SOURCE ? rules->effects.by_source[line->origin].name
                        : line->kind == FYRD_LINE_DERIVED
                            ? tip_stat_name(ui, line->origin)
                            : say(ui, line->kind == FYRD_LINE_BASE ? WORD_BASE : WORD_BOUND);
    struct phrase named =
        words_fill(names_stat ? say(ui, WORD_SOURCE_OF) : "$1", label, tip_stat_name(ui, line->modifier.stat));
    struct tip_line *shown = tip_figure(tip, named.text, "", line->suppressed ? COLOUR_DISABLED : COLOUR_FAINT);
    shown->struck = line->suppressed;
    shown->indent = names_stat ? 0 : INDENT;
    if (is_change(rules, line))
        fyrd_modifier_format(rules->effects.stats, line->modifier, shown->figure, sizeof shown->figure);
    else
        fyrd_stat_format(rules->effects.stats, line->modifier.stat, line->modifier.amount, shown->figure,
                         sizeof shown->figure);
}

void tip_breakdown(const struct ui *ui, struct tip *tip, fyrd_owner owner, fyrd_stat stat)
{
    tip_figure(tip, tip_stat_name(ui, stat),
               tip_stat_value(ui, stat, fyrd_stats_get(ui->world->numbers, owner, stat)).text, COLOUR_GOLD);
    fyrd_stat_line lines[TIP_LINES];
    uint32_t count = fyrd_stats_breakdown(ui->world->numbers, owner, stat, lines, TIP_LINES);
    for (const fyrd_stat_line *line = lines; line < lines + min_u32(count, TIP_LINES); line++)
        if (line->kind != FYRD_LINE_BASE || line->modifier.amount)
            add_source(ui, tip, line, false);
}

uint32_t tip_changes(const struct ui *ui, struct tip *tip, fyrd_owner owner, fyrd_stat stat, bool names_stat)
{
    fyrd_stat_line lines[TIP_LINES];
    uint32_t count = fyrd_stats_breakdown(ui->world->numbers, owner, stat, lines, TIP_LINES), changes = 0;
    for (const fyrd_stat_line *line = lines; line < lines + min_u32(count, TIP_LINES); line++)
        if (is_change(ui->world->rules, line)) {
            add_source(ui, tip, line, names_stat);
            changes++;
        }
    return changes;
}

static struct phrase listed(const struct ui *ui, struct phrase list, const char *name)
{
    return *list.text ? say_with(ui, WORD_LIST, list.text, name) : words_plain(name);
}

void tip_effect(const struct ui *ui, struct tip *tip, fyrd_source source)
{
    _Static_assert(WORD_CLASS_LAST - WORD_CLASS_FIRST + 1 == CLASS_COUNT, "a word for each class");
    const struct rules *rules = ui->world->rules;
    const fyrd_source_def *def = &fyrd_stat_rules_describe(rules->effects.stats)->sources[source];
    const struct effect *effect = &rules->effects.by_source[source];
    if (!def->modifier_count)
        return;
    for (const fyrd_modifier *modifier = def->modifiers; modifier < def->modifiers + def->modifier_count; modifier++) {
        struct tip_line *line = tip_figure(tip, tip_stat_name(ui, modifier->stat), "", COLOUR_GOOD);
        fyrd_modifier_format(rules->effects.stats, *modifier, line->figure, sizeof line->figure);
    }
    struct phrase whom = {""};
    for (uint32_t unit_class = 0; unit_class < CLASS_COUNT; unit_class++)
        if (effect->classes >> unit_class & 1)
            whom = listed(ui, whom, say(ui, WORD_CLASS_FIRST + unit_class));
    for (uint32_t i = 0; i < effect->type_count; i++)
        whom = listed(ui, whom, rules->types[effect->types[i]].name);
    tip_text(tip, effect->classes == ALL_CLASSES ? say(ui, WORD_FOR_ALL) : say_with(ui, WORD_FOR, whom.text, NULL).text,
             COLOUR_FAINT);
}

// With no list in the pen, it only measures. Returns the height.
static int32_t draw_line_of(const struct ui *ui, const struct pen *pen, const struct tip *tip,
                            const struct tip_line *line, struct rect row)
{
    struct text_style style = plain(12, line->colour, TEXT_LEFT);
    struct rect mark = cut_left(ui, &row, line->indent);
    if (line->kind == TIP_TEXT) {
        mark = (struct rect){row.x - scaled(ui, INDENT), mark.y, scaled(ui, INDENT), scaled(ui, LINE_HEIGHT)};
        if (line->mark && pen->list)
            pen_text(pen, mark, style, line->mark);
        return pen_paragraph(pen, row, style, line->label.text);
    }
    row.height = scaled(ui, line->kind == TIP_TITLE   ? TITLE_HEIGHT
                            : line->kind == TIP_PRICE ? PRICE_HEIGHT
                                                      : LINE_HEIGHT);
    if (!pen->list)
        return row.height;
    if (line->struck)
        draw_rect(pen->list, (struct rect){row.x, row.y + row.height / 2, row.width, hairline(ui)}, COLOUR_DISABLED);
    style.face = line->colour == COLOUR_GOLD ? TEXT_BOLD : TEXT_REGULAR;
    struct text_style right = line->kind == TIP_FIGURE ? style : plain(12, COLOUR_FAINT, TEXT_RIGHT);
    right.align = TEXT_RIGHT;
    row.width -= pen_text(pen, row, right, line->figure) + scaled(ui, 6);
    if (line->kind == TIP_PRICE)
        widget_price(ui, row, &tip->price);
    else
        pen_text(pen, row, line->kind == TIP_TITLE ? titled(14, COLOUR_GOLD, TEXT_LEFT) : style, line->label.text);
    return row.height;
}

static int32_t draw_lines(const struct ui *ui, const struct pen *pen, const struct tip *tip, struct rect room)
{
    int32_t height = 0;
    for (const struct tip_line *line = tip->lines; line < tip->lines + tip->count; line++)
        height += draw_line_of(ui, pen, tip, line, (struct rect){room.x, room.y + height, room.width, room.height});
    return height;
}

void tip_draw(const struct ui *ui, const struct tip *tip, struct rect beside)
{
    if (!tip->count)
        return;
    struct rect window = window_rect(ui);
    int32_t pad = scaled(ui, PANEL_PAD), gap = scaled(ui, 5);
    struct rect panel = {.width = scaled(ui, TIP_WIDTH), .height = window.height};
    const struct pen ruler = pen_ruler(&ui->pen);
    panel.height = draw_lines(ui, &ruler, tip, rect_inset(panel, pad)) + 2 * pad;
    bool is_above = 2 * beside.y + beside.height > window.height;
    panel.x = beside.x;
    panel.y = is_above ? beside.y - gap - panel.height : beside.y + beside.height + gap;
    if (panel.y < 0 || panel.y + panel.height > window.height) {
        panel.y = max_i32(min_i32(panel.y, window.height - panel.height), 0);
        panel.x = 2 * beside.x > window.width ? beside.x - gap - panel.width : beside.x + beside.width + gap;
    }
    panel.x = max_i32(min_i32(panel.x, window.width - gap - panel.width), 0);
    widget_panel(ui, panel, NO_CORNERS);
    draw_lines(ui, &ui->pen, tip, (struct rect){panel.x + pad, panel.y + pad, panel.width - 2 * pad, window.height});
}
