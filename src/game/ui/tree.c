// The technology tree: a branch for each maker, in which lines of products run down through the ages.
#include <string.h>

#include "game/ui/lineage.h"
#include "game/ui/panels.h"

enum { DIALOG_WIDTH = 1076, DIALOG_HEIGHT = 650, BODY_HEIGHT = DIALOG_HEIGHT - DIALOG_TITLE - DIALOG_PAD };
enum {
    BRANCH_WIDTH = 170,
    TALLEST_BRANCH = 38,
    BAND_LEFT = DIALOG_PAD + BRANCH_WIDTH + 12,
    BAND_HEIGHT = BODY_HEIGHT / AGE_COUNT
};
enum {
    BAND_WIDTH = DIALOG_WIDTH - DIALOG_PAD - BAND_LEFT,
    AGE_WIDTH = 84,
    WIDEST_LEAF = 104,
    LEAF_HEIGHT = 100,
    MOST_COLUMNS = 32
};

static bool is_maker(const struct ui *ui, uint32_t type)
{
    for (uint32_t product = 0; product < product_count(ui->world->rules); product++)
        if (lineage_is_at(ui->world, ui->chooser.seat, product, type))
            return true;
    return false;
}

static void place_branches(struct ui *ui)
{
    const struct rules *rules = ui->world->rules;
    uint32_t makers[MOST_COLUMNS];
    int32_t count = 0;
    // Builders come first, then the town centre, since everything else comes of them.
    for (uint32_t i = 0; i < 2 * rules->type_count && count < MOST_COLUMNS; i++) {
        uint32_t type = i % rules->type_count;
        bool is_early = !rules->types[type].footprint || type_has(&rules->types[type], TRAIT_CENTRE);
        if (is_early == (i == type) && is_maker(ui, type))
            makers[count++] = type;
    }
    if (count && (ui->branch >= rules->type_count || !is_maker(ui, ui->branch)))
        ui->branch = makers[0];
    for (int32_t i = 0; i < count; i++) {
        int32_t step = min_i32(BODY_HEIGHT / count, TALLEST_BRANCH);
        layout_add(ui, (struct ui_button){.rect = part_of_rect(ui, ui->layout.dialog,
                                                               (struct rect){DIALOG_PAD, DIALOG_TITLE + i * step,
                                                                             BRANCH_WIDTH, step - 2}),
                                          .action = {.kind = ACTION_BRANCH, .item = makers[i]},
                                          .lit = makers[i] == ui->branch});
    }
}

static uint32_t band_of(const struct rules *rules, int32_t product)
{
    return (uint32_t)clamp_i32(product_offer(rules, (uint32_t)product)->age, 1, AGE_COUNT) - 1;
}

static bool is_had(const struct ui *ui, uint32_t product)
{
    uint32_t types = ui->world->rules->type_count;
    return product >= types && research_knows(&own_player(ui)->research, product - types);
}

// Adds as much of a line as goes down through the ages in one column, and returns the rest. Until tree_place has
// counted the columns, a leaf's rectangle holds its column and its band.
static int32_t add_line(struct ui *ui, int32_t product, uint8_t bands[MOST_COLUMNS])
{
    const struct rules *rules = ui->world->rules;
    int32_t last = product, rest = lineage_child(rules, (uint32_t)last);
    for (; rest != NONE && band_of(rules, rest) > band_of(rules, last); rest = lineage_child(rules, (uint32_t)last))
        last = rest;
    uint32_t span = (2U << band_of(rules, last)) - (1U << band_of(rules, product));
    int32_t column = 0;
    while (column < MOST_COLUMNS - 1 && bands[column] & span)
        column++;
    bands[column] |= (uint8_t)span;
    for (int32_t above = NONE; product != rest; above = product, product = lineage_child(rules, (uint32_t)product)) {
        enum refusal barrier = offer_barrier(ui->world, ui->chooser.seat, (uint32_t)product);
        layout_add(
            ui, (struct ui_button){.rect = {.x = column, .y = (int32_t)band_of(rules, product)},
                                   .action = {ACTION_LEAF, (uint32_t)product, (uint64_t)(above + 1)},
                                   .lit = is_had(ui, (uint32_t)product),
                                   .disabled = barrier && barrier != REFUSAL_KNOWN && barrier != REFUSAL_RESEARCHING});
    }
    return rest;
}

void tree_place(struct ui *ui)
{
    const struct rules *rules = ui->world->rules;
    struct layout *layout = &ui->layout;
    layout_add_dialog(ui, DIALOG_WIDTH, DIALOG_HEIGHT);
    place_branches(ui);
    uint8_t bands[MOST_COLUMNS] = {0}; // a bit for each that is taken
    uint32_t first = layout->button_count;
    for (uint32_t product = 0; product < product_count(rules); product++)
        if (lineage_is_at(ui->world, ui->chooser.seat, product, ui->branch) && lineage_is_first(rules, product))
            for (int32_t rest = (int32_t)product; rest != NONE;)
                rest = add_line(ui, rest, bands);
    int32_t columns = 1;
    while (columns < MOST_COLUMNS && bands[columns])
        columns++;
    int32_t step = min_i32((BAND_WIDTH - AGE_WIDTH - 4) / columns, WIDEST_LEAF + 8);
    for (struct ui_button *leaf = layout->buttons + first; leaf < layout->buttons + layout->button_count; leaf++)
        leaf->rect =
            part_of_rect(ui, layout->dialog,
                         (struct rect){BAND_LEFT + AGE_WIDTH + leaf->rect.x * step,
                                       DIALOG_TITLE + leaf->rect.y * BAND_HEIGHT + (BAND_HEIGHT - LEAF_HEIGHT) / 2,
                                       step - 8, LEAF_HEIGHT});
}

static void draw_band(const struct ui *ui, int32_t band)
{
    struct rect rect =
        part_of_rect(ui, ui->layout.dialog,
                     (struct rect){BAND_LEFT, DIALOG_TITLE + band * BAND_HEIGHT, BAND_WIDTH, BAND_HEIGHT - 3});
    bool is_reached = band < own_player(ui)->age;
    pen_well(&ui->pen, rect);
    if (band + 1 == own_player(ui)->age)
        draw_rect(ui->pen.list, rect, with_alpha(COLOUR_GOLD, 22));
    struct rect label = rect_inset(cut_left(ui, &rect, AGE_WIDTH), scaled(ui, 6));
    cut_top(ui, &label, 16);
    widget_picture(ui, PICTURE_AGE + (uint32_t)band, cut_top(ui, &label, 48), !is_reached);
    cut_top(ui, &label, 4);
    pen_paragraph(&ui->pen, label, titled(12, is_reached ? COLOUR_GOLD : COLOUR_FAINT, TEXT_CENTRE),
                  age_name(ui, (uint32_t)band + 1));
}

void tree_draw(const struct ui *ui)
{
    const struct layout *layout = &ui->layout;
    for (int32_t band = 0; band < AGE_COUNT; band++)
        draw_band(ui, band);
    for (const struct ui_button *leaf = layout->buttons; leaf < layout->buttons + layout->button_count; leaf++) {
        if (leaf->action.kind != ACTION_LEAF || !leaf->action.target)
            continue;
        int32_t top = leaf[-1].rect.y + leaf[-1].rect.height;
        draw_rect(ui->pen.list,
                  (struct rect){leaf->rect.x + leaf->rect.width / 2 - hairline(ui), top, 3 * hairline(ui),
                                leaf->rect.y - top},
                  leaf->disabled ? COLOUR_DISABLED : COLOUR_BRASS);
    }
}

static void draw_branch(const struct ui *ui, const struct ui_button *button)
{
    struct rect row = rect_inset(button->rect, 2 * hairline(ui));
    widget_face(ui, button);
    widget_picture(ui, PICTURE_PRODUCT + button->action.item, cut_left(ui, &row, 38), false);
    cut_left(ui, &row, 4);
    pen_text(&ui->pen, row, plain(13, COLOUR_INK, TEXT_LEFT), product_name(ui, button->action.item));
}

static void choose_branch(struct ui *ui, struct action action)
{
    ui->branch = action.item;
}

const struct behaviour branch_behaviour = {.draw = draw_branch, .perform = choose_branch};

static void draw_leaf(const struct ui *ui, const struct ui_button *button)
{
    struct rect inner = rect_inset(button->rect, 2 * hairline(ui));
    widget_face(ui, button);
    struct rect picture = cut_top(ui, &inner, 62);
    widget_likeness(ui, PICTURE_PRODUCT + button->action.item, picture, ui->chooser.seat, button->disabled);
    if (button->lit)
        widget_tab(ui, picture, false, COLOUR_GOOD, say(ui, WORD_MARK_YES));
    const char *name = product_name(ui, button->action.item);
    struct text_style style = plain(11, button->disabled ? COLOUR_FAINT : COLOUR_INK, TEXT_CENTRE);
    const struct pen ruler = pen_ruler(&ui->pen);
    inner = (struct rect){inner.x + hairline(ui), inner.y, inner.width - 2 * hairline(ui), inner.height};
    int32_t height = pen_paragraph(&ruler, inner, style, name);
    // One long word is made smaller, rather than broken.
    if (!strchr(name, ' '))
        pen_text(&ui->pen, inner, style, name);
    else
        pen_paragraph(&ui->pen, (struct rect){inner.x, inner.y + (inner.height - height) / 2, inner.width, height},
                      style, name);
}

static void explain_leaf(const struct ui *ui, const struct ui_button *button, struct tip *tip)
{
    products_explain(ui, tip, button->action.item, NULL);
}

const struct behaviour leaf_behaviour = {.draw = draw_leaf, .explain = explain_leaf};
