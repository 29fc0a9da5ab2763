// Tips that explain numbers and decisions.
#include "game/ui/tips.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "game/sim/numbers.h"
#include "game/ui/widgets.h"

enum { TIP_LINES = 24, TIP_WIDTH = 230, TIP_LINE_HEIGHT = 18, TIP_INDENT = 15, MOST_INDENTS = 6 };

struct tip_line {
    const char *label;
    char figure[48];
    uint32_t colour;
    int32_t indent;
    const char *mark; // before the label, or NULL
    bool struck;      // through: it does not count
};

struct tip {
    struct tip_line lines[TIP_LINES + 1]; // the last takes those that do not fit
    int32_t count;
};

static struct tip_line *add_line(struct tip *tip, const char *label, uint32_t colour)
{
    struct tip_line *line = &tip->lines[tip->count];
    tip->count = min_i32(tip->count + 1, TIP_LINES);
    *line = (struct tip_line){.label = label, .colour = colour};
    return line;
}

static void draw_tip(const struct ui *ui, struct draw_list *list, struct rect beside, const struct tip *tip)
{
    int32_t pad = scaled(ui, PANEL_PAD), height = scaled(ui, TIP_LINE_HEIGHT);
    struct rect window = window_rect(ui);
    struct rect panel = {beside.x + beside.width + 2 * pad, beside.y, scaled(ui, TIP_WIDTH),
                         tip->count * height + 2 * pad};
    if (panel.x + panel.width > window.width)
        panel.x = beside.x - pad - panel.width;
    panel.y = min_i32(panel.y, window.height - panel.height);
    widget_panel(ui, list, panel);
    struct rect row = {panel.x + pad, panel.y + pad, panel.width - 2 * pad, height};
    for (const struct tip_line *line = tip->lines; line < tip->lines + tip->count; line++, row.y += height) {
        struct text_style style = {.size = 12, .colour = line->colour};
        style.face = line->colour == COLOUR_GOLD ? TEXT_BOLD : TEXT_REGULAR;
        int32_t left = scaled(ui, line->indent), width = (line->figure[0] ? row.width * 3 / 5 : row.width) - left;
        widget_text(ui, list, (struct rect){row.x + left, row.y, width, height}, style, line->label);
        if (line->mark)
            widget_text(ui, list, (struct rect){row.x + left - scaled(ui, TIP_INDENT), row.y, left, height}, style,
                        line->mark);
        style.align = TEXT_RIGHT;
        widget_text(ui, list, row, style, line->figure);
        if (line->struck)
            draw_rect(list, (struct rect){row.x, row.y + height / 2, row.width, hairline(ui)}, COLOUR_DISABLED);
    }
}

// A stat that a mod adds goes by its key.
static const char *stat_name(const struct ui *ui, fyrd_stat stat)
{
    _Static_assert(WORD_NUMBER_LAST - WORD_NUMBER_FIRST + 1 == NUMBER_COUNT, "a word for each number");
    return stat < NUMBER_COUNT ? say(ui, (enum word)(WORD_NUMBER_FIRST + stat))
                               : fyrd_stat_rules_describe(ui->world->rules->effects.stats)->stats[stat].name;
}

static void explain_line(const struct ui *ui, struct tip *tip, const fyrd_stat_line *line)
{
    const struct rules *rules = ui->world->rules;
    if (line->kind == FYRD_LINE_BASE && line->modifier.amount == 0)
        return;
    const char *label = line->kind == FYRD_LINE_SOURCE ? rules->effects.by_source[line->origin].name
                        : line->kind == FYRD_LINE_DERIVED
                            ? stat_name(ui, line->origin)
                            : say(ui, line->kind == FYRD_LINE_BASE ? WORD_BASE : WORD_BOUND);
    struct tip_line *shown = add_line(tip, label, line->suppressed ? COLOUR_DISABLED : COLOUR_INK);
    shown->struck = line->suppressed;
    if (line->kind == FYRD_LINE_DERIVED || (line->kind == FYRD_LINE_SOURCE && line->origin >= rules->type_count))
        fyrd_modifier_format(rules->effects.stats, line->modifier, shown->figure, sizeof shown->figure);
    else
        fyrd_stat_format(rules->effects.stats, line->modifier.stat, line->modifier.amount, shown->figure,
                         sizeof shown->figure);
}

void tips_explain(const struct ui *ui, struct draw_list *list, struct rect beside, const struct unit *unit,
                  enum number first, enum number last)
{
    struct tip tip = {0};
    for (fyrd_stat stat = first; stat <= last; stat++) {
        struct tip_line *heading = add_line(&tip, stat_name(ui, stat), COLOUR_GOLD);
        fyrd_stat_format(ui->world->rules->effects.stats, stat, numbers_of(ui->world, unit)[stat], heading->figure,
                         sizeof heading->figure);
        fyrd_stat_line lines[TIP_LINES];
        uint32_t count = fyrd_stats_breakdown(ui->world->numbers, unit->numbers, stat, lines, TIP_LINES);
        for (uint32_t i = 0; i < min_u32(count, TIP_LINES); i++)
            explain_line(ui, &tip, &lines[i]);
    }
    draw_tip(ui, list, beside, &tip);
}

void tips_describe(const struct ui *ui, struct draw_list *list, struct rect beside, uint32_t technology)
{
    const struct rules *rules = ui->world->rules;
    fyrd_source source = rules->effects.technologies[technology].source;
    const fyrd_source_def *def = &fyrd_stat_rules_describe(rules->effects.stats)->sources[source];
    struct tip tip = {0};
    add_line(&tip, rules->effects.by_source[source].name, COLOUR_GOLD);
    for (uint32_t i = 0; i < def->modifier_count; i++) {
        struct tip_line *line = add_line(&tip, stat_name(ui, def->modifiers[i].stat), COLOUR_INK);
        fyrd_modifier_format(rules->effects.stats, def->modifiers[i], line->figure, sizeof line->figure);
    }
    bool for_all = rules->effects.by_source[source].classes == ALL_CLASSES;
    add_line(&tip, say(ui, for_all ? WORD_FOR_ALL : WORD_FOR_THESE), COLOUR_GOLD);
    for (uint32_t type = 0; type < rules->type_count && !for_all; type++)
        if (effect_suits(&rules->effects, source, rules->types[type].unit_class))
            add_line(&tip, rules->types[type].name, COLOUR_FAINT);
    draw_tip(ui, list, beside, &tip);
}

// A tip whose lines are made for it.
struct long_tip {
    struct tip tip;
    struct phrase labels[TIP_LINES + 1];
};

static void add_paragraph(const struct ui *ui, struct long_tip *tip, const char *text, struct tip_line model)
{
    struct phrase whole = words_plain(text);
    const struct text_style style = {.size = 12, .face = model.colour == COLOUR_GOLD ? TEXT_BOLD : TEXT_REGULAR};
    for (const char *rest = whole.text; *rest; model.mark = NULL) {
        struct phrase *label = &tip->labels[tip->tip.count];
        *label = widget_wrap(ui, style, &rest, scaled(ui, TIP_WIDTH - 2 * PANEL_PAD - model.indent));
        model.label = label->text;
        *add_line(&tip->tip, NULL, 0) = model;
    }
}

static struct phrase name_target(const struct ui *ui, uint32_t scope, fyrd_entity target)
{
    if (scope == SCOPE_PLAYER || scope == SCOPE_AREA)
        return words_fill(say(ui, WORD_DECISION_TARGET),
                          scope == SCOPE_AREA ? ui->world->story->areas[target - 1].name
                                              : say(ui, (enum word)(WORD_SEAT_1 + target - 1)),
                          NULL);
    const struct unit *unit = fyrd_ecs_read(ui->world->ecs, target, UNIT);
    bool is_selected = ui->picked.now.count == 1 && ui->picked.now.units[0] == target;
    return unit ? words_fill(say(ui, is_selected ? WORD_DECISION_AT_SELECTED : WORD_DECISION_AT_NEAREST),
                             world_type_of(ui->world, unit)->name, NULL)
                : (struct phrase){""};
}

// A condition as it was written, with what it found; the cooldown in the interface's own words.
static struct phrase name_condition(const struct ui *ui, const fyrd_script_condition *condition)
{
    if (!condition->has_amount)
        return words_plain(condition->text);
    if (strncasecmp(condition->text, "cooldown", strlen("cooldown")) == 0 && condition->depth == 0) {
        uint32_t ticks = (uint32_t)((condition->amount + FYRD_SCRIPT_ONE - 1) / TICK_MICROSECONDS);
        return words_fill(say(ui, condition->holds ? WORD_DECISION_READY : WORD_DECISION_WAITS),
                          words_clock(ticks).text, NULL);
    }
    char amount[32];
    snprintf(amount, sizeof amount, "%.7g", (double)condition->amount / FYRD_SCRIPT_ONE);
    return words_fill("$1 ($2)", condition->text, amount);
}

void tips_weigh(const struct ui *ui, struct draw_list *list, struct rect beside, const struct proposal *offer)
{
    const fyrd_script *script = ui->world->story->script;
    fyrd_decision_info info = fyrd_decision_describe(script, offer->decision);
    struct long_tip tip = {0};
    add_paragraph(ui, &tip, *info.title ? info.title : info.name, (struct tip_line){.colour = COLOUR_GOLD});
    add_paragraph(ui, &tip, info.description, (struct tip_line){.colour = COLOUR_INK});
    if (info.has_target)
        add_paragraph(ui, &tip, name_target(ui, info.target_scope, offer->pair.target).text,
                      (struct tip_line){.colour = COLOUR_FAINT});
    fyrd_script_condition conditions[TIP_LINES];
    uint32_t count =
        fyrd_decision_tooltip(script, offer->decision, FYRD_DECISION_AVAILABLE, offer->pair, conditions, TIP_LINES);
    for (const fyrd_script_condition *row = conditions; row < conditions + min_u32(count, TIP_LINES); row++)
        add_paragraph(ui, &tip, name_condition(ui, row).text,
                      (struct tip_line){.colour = row->holds ? COLOUR_GOOD : COLOUR_ALARM,
                                        .indent = TIP_INDENT * (int32_t)min_u32(row->depth + 1, MOST_INDENTS),
                                        .mark = say(ui, row->holds ? WORD_MARK_YES : WORD_MARK_NO)});
    draw_tip(ui, list, beside, &tip.tip);
}
