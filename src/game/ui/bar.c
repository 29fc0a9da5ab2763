// The bar along the top: resources, population, idle workers, the age, the clock, and the buttons that open pages.
#include "game/sim/ledger.h"
#include "game/ui/panels.h"

enum { STOCK_WIDTH = 100, POPULATION_WIDTH = 112, IDLE_WIDTH = 46, AGE_WIDTH = 236, LINK_WIDTH = 74, PULSE = 900000 };

static void add_link(struct ui *ui, struct rect *row, struct action action, enum hotkey hotkey)
{
    layout_add(ui, (struct ui_button){.rect = cut_right(ui, row, LINK_WIDTH),
                                      .action = action,
                                      .binding = binding_of(ui, hotkey),
                                      .lit = action_is(action, ACTION_DIALOG, ui->dialog)});
    cut_right(ui, row, 3);
}

void bar_place(struct ui *ui)
{
    struct rect bar = {0, 0, window_rect(ui).width, scaled(ui, BAR_HEIGHT)}, links = rect_inset(bar, scaled(ui, 8));
    add_link(ui, &links, (struct action){.kind = ACTION_MENU}, HOTKEY_MENU);
    add_link(ui, &links, (struct action){.kind = ACTION_DIALOG, .item = DIALOG_CONTROLS}, HOTKEY_CONTROLS);
    if (!has_economy(ui)) {
        armies_place(ui);
        return;
    }
    add_link(ui, &links, (struct action){.kind = ACTION_DIALOG, .item = DIALOG_DIPLOMACY}, HOTKEY_DIPLOMACY);
    add_link(ui, &links, (struct action){.kind = ACTION_DIALOG, .item = DIALOG_TREE}, HOTKEY_TECHNOLOGY_TREE);
    ui->layout.bar = bar;
    struct rect row = rect_inset(bar, scaled(ui, 5));
    row.width = links.x + links.width - row.x;
    for (size_t i = 0; i < RESOURCE_COUNT; i++)
        layout_add(ui, (struct ui_button){.rect = cut_left(ui, &row, STOCK_WIDTH),
                                          .action = {.kind = ACTION_STOCK, .item = shown_resources[i]}});
    layout_add(ui,
               (struct ui_button){.rect = cut_left(ui, &row, POPULATION_WIDTH), .action = {.kind = ACTION_POPULATION}});
    layout_add(ui, (struct ui_button){.rect = cut_left(ui, &row, IDLE_WIDTH),
                                      .action = {.kind = ACTION_IDLE},
                                      .binding = binding_of(ui, HOTKEY_IDLE_VILLAGER),
                                      .count = ui->census.idle,
                                      .lit = ui->census.idle});
    row = (struct rect){row.x + scaled(ui, 4), row.y, row.width - scaled(ui, 6), row.height};
    int32_t width = min_i32(row.width, scaled(ui, AGE_WIDTH));
    row.x = clamp_i32((bar.width - width) / 2, row.x, row.x + row.width - width);
    row.width = width;
    layout_add(ui, (struct ui_button){.rect = row, .action = {.kind = ACTION_AGE}});
}

void bar_draw(const struct ui *ui)
{
    if (has_economy(ui))
        widget_panel(ui, ui->layout.bar, NO_CORNERS);
    else
        armies_draw(ui);
}

// A picture, with how many work at it in its corner, and then a figure.
static void draw_gauge(const struct ui *ui, struct rect rect, uint32_t picture, uint32_t workers, struct phrase figure,
                       uint32_t colour)
{
    cut_right(ui, &rect, 3);
    pen_well(&ui->pen, rect);
    struct rect icon = rect_inset(cut_left(ui, &rect, 34), hairline(ui));
    widget_picture(ui, picture, icon, false);
    if (workers)
        widget_tab(ui, icon, false, COLOUR_GOOD, say_count(ui, workers).text);
    cut_left(ui, &rect, 3);
    cut_right(ui, &rect, 3);
    pen_text(&ui->pen, rect, bold(14, colour, TEXT_LEFT), figure.text);
}

static void draw_stock(const struct ui *ui, const struct ui_button *button)
{
    uint32_t resource = button->action.item;
    draw_gauge(ui, button->rect, PICTURE_RESOURCE + resource, ui->census.gatherers[resource],
               say_count(ui, own_player(ui)->stock[resource]), COLOUR_INK);
}

static void explain_stock(const struct ui *ui, const struct ui_button *button, struct tip *tip)
{
    uint32_t resource = button->action.item;
    tip_title(ui, tip, say(ui, WORD_FOOD + 2 * resource), NULL);
    tip_text(tip, say(ui, WORD_FOOD + 2 * resource + 1), COLOUR_INK);
    tip_figure(tip, say(ui, WORD_GATHERERS), say_count(ui, ui->census.gatherers[resource]).text, COLOUR_GOOD);
    tip_figure(tip, say(ui, WORD_GATHERED), say_count(ui, own_player(ui)->ledger[ENTRY_GATHERED][resource]).text,
               COLOUR_FAINT);
    tip_text(tip, say(ui, WORD_GATHERERS_TIP), COLOUR_HINT);
}

static void find_gatherer(struct ui *ui, struct action action)
{
    dialogs_open(ui, DIALOG_NONE);
    finding_next(ui, (enum sought)(SEEK_GATHERER + action.item));
}

const struct behaviour stock_behaviour = {.draw = draw_stock, .explain = explain_stock, .perform = find_gatherer};

static bool is_housed(const struct ui *ui)
{
    const struct player *player = own_player(ui);
    return player->population >= player->housing && player->housing < (int32_t)ui->world->setup->population;
}

static void draw_population(const struct ui *ui, const struct ui_button *button)
{
    int32_t room = offer_population_room(ui->world, ui->chooser.seat), population = own_player(ui)->population;
    uint32_t colour = is_housed(ui) && ui->now % PULSE < PULSE * 2 / 3 ? COLOUR_ALARM
                      : population + 1 >= room                         ? COLOUR_GOLD
                                                                       : COLOUR_INK;
    draw_gauge(ui, button->rect, PICTURE_POPULATION, ui->census.workers,
               say_with(ui, WORD_OUT_OF, say_count(ui, population).text, say_count(ui, room).text), colour);
}

static void explain_population(const struct ui *ui, const struct ui_button *button, struct tip *tip)
{
    (void)button;
    tip_title(ui, tip, say(ui, WORD_POPULATION), NULL);
    tip_figure(tip, say(ui, WORD_WORKERS), say_count(ui, ui->census.workers).text, COLOUR_GOOD);
    tip_figure(tip, say(ui, WORD_HOUSING), say_count(ui, own_player(ui)->housing).text, COLOUR_INK);
    for (uint32_t i = 0; i < ui->world->rules->type_count; i++) {
        const struct unit_type *type = &ui->world->rules->types[i];
        uint32_t owned = own_player(ui)->owned[i];
        if (owned && type->housing)
            tip_part(tip, say_with(ui, WORD_TIMES, type->name, say_count(ui, owned).text).text,
                     say_count(ui, (int64_t)owned * type->housing).text);
    }
    tip_figure(tip, say(ui, WORD_BOUND), say_count(ui, ui->world->setup->population).text, COLOUR_FAINT);
    if (is_housed(ui))
        tip_condition(ui, tip, notices_reason(ui, REFUSAL_NO_HOUSING), false, 0);
}

const struct behaviour population_behaviour = {.draw = draw_population, .explain = explain_population};

static void draw_idle(const struct ui *ui, const struct ui_button *button)
{
    struct rect inner = rect_inset(button->rect, 2 * hairline(ui));
    widget_face(ui, button);
    widget_picture(ui, PICTURE_IDLE, inner, !button->count);
    if (button->count)
        widget_tab(ui, inner, false, COLOUR_GOLD, say_count(ui, button->count).text);
}

static void explain_idle(const struct ui *ui, const struct ui_button *button, struct tip *tip)
{
    tip_title(ui, tip, say(ui, WORD_IDLE_WORKERS), button->binding);
    tip_text(tip, say(ui, WORD_IDLE_WORKERS_TIP), COLOUR_INK);
}

static void find_idle(struct ui *ui, struct action action)
{
    (void)action;
    dialogs_open(ui, DIALOG_NONE);
    finding_next(ui, SEEK_IDLE_WORKER);
}

const struct behaviour idle_behaviour = {.draw = draw_idle, .explain = explain_idle, .perform = find_idle};

static void draw_age(const struct ui *ui, const struct ui_button *button)
{
    struct rect rect = button->rect;
    uint32_t age = (uint32_t)clamp_i32(own_player(ui)->age, 1, AGE_COUNT);
    pen_well(&ui->pen, rect);
    const struct works *works = fyrd_ecs_read(ui->world->ecs, ui->census.ageing, WORKS);
    const struct technology *next =
        works && works->count ? product_technology(ui->world->rules, works->products[0]) : NULL;
    if (next && next->opens_age) {
        struct rect inner = rect_inset(rect, hairline(ui));
        widget_progress(ui, inner, works->progress, offer_ticks(ui->world, ui->chooser.seat, works->products[0]),
                        0xFF4E6C30);
    }
    widget_picture(ui, PICTURE_AGE + age - 1, rect_inset(cut_left(ui, &rect, 34), hairline(ui)), false);
    cut_right(ui, &rect, 7);
    pen_text(&ui->pen, cut_right(ui, &rect, 48), plain(13, COLOUR_INK, TEXT_RIGHT), words_clock(ui->world->tick).text);
    cut_left(ui, &rect, 3);
    pen_text(&ui->pen, rect, titled(14, COLOUR_GOLD, TEXT_LEFT), age_name(ui, age));
}

void bar_describe_people(const struct ui *ui, struct tip *tip, uint32_t seat)
{
    const struct effects *effects = &ui->world->rules->effects;
    if (!ui->world->players[seat].people)
        return;
    const struct people *people = &effects->peoples[ui->world->players[seat].people - 1];
    tip_figure(tip, people->name, "", COLOUR_GOLD);
    tip_text(tip, people->about, COLOUR_INK);
    for (uint32_t bonus = 0; bonus < people->bonus_count; bonus++) {
        tip_figure(tip, effects->by_source[people->first_bonus + bonus].name, "", COLOUR_GOLD);
        tip_effect(ui, tip, people->first_bonus + bonus);
    }
}

static void explain_age(const struct ui *ui, const struct ui_button *button, struct tip *tip)
{
    (void)button;
    tip_title(ui, tip, age_name(ui, own_player(ui)->age), NULL);
    bar_describe_people(ui, tip, ui->chooser.seat);
}

const struct behaviour age_behaviour = {.draw = draw_age, .explain = explain_age};

static void draw_menu(const struct ui *ui, const struct ui_button *button)
{
    widget_button(ui, button, say(ui, WORD_MENU));
}

static void ask_for_menu(struct ui *ui, struct action action)
{
    (void)action;
    ui->wishes.menu = true;
}

const struct behaviour menu_behaviour = {.draw = draw_menu, .perform = ask_for_menu};
