// The great battle: armies and no economy, as many as the player dares.
#include "game/menu/menu_local.h"

enum { LEFT_WIDTH = 420, RIGHT = MARGIN + LEFT_WIDTH + 32, RIGHT_WIDTH = PAGE_WIDTH - MARGIN - RIGHT, HEIGHT = 470 };

static void choose_units(struct menu *menu, uint32_t *units)
{
    static const uint32_t steps[] = {200, 500, 1000, 2000, 5000, 10000, 20000, 50000, 100000, MAX_UNITS};
    int32_t step = 0;
    while (steps[step] < *units && step + 1 < (int32_t)COUNT_OF(steps))
        step++;
    form_label(
        &menu->form, place(menu, MARGIN, TOP, LEFT_WIDTH, 44),
        (struct text_style){.size = 28, .colour = COLOUR_INK, .face = TEXT_TITLE, .align = TEXT_CENTRE, .shadow = true},
        words_fill(caption(menu, CAPTION_UNITS), number(menu, *units).text, NULL).text);
    if (form_slider(&menu->form, place(menu, MARGIN, TOP + 48, LEFT_WIDTH, WIDGET), 0, COUNT_OF(steps) - 1, 1, &step))
        *units = steps[step];
}

static struct match_plan plan_of(const struct menu *menu)
{
    if (menu->battle.kind == MATCH_BATTLE)
        return menu->battle;
    return (struct match_plan){.kind = MATCH_STRESS, .units = menu->battle.units, .seed = menu->battle.seed};
}

static struct rect line(const struct menu *menu, int32_t row, enum caption label)
{
    return frame_line(menu, MARGIN, TOP + 98 + row * LINE, LEFT_WIDTH, label);
}

void page_battle(struct menu *menu)
{
    static const uint32_t armies[] = {2, 3, 4, 5, 6, 7, 8};
    struct match_plan *battle = &menu->battle;
    uint32_t watches = battle->kind == MATCH_STRESS;
    frame_open(menu, PAGE_WIDTH, HEIGHT, caption(menu, CAPTION_GREAT_BATTLE), COLOUR_GOLD);
    const struct match_plan plan = plan_of(menu);
    if (frame_foot(menu, -1, watches ? CAPTION_WATCH : CAPTION_START, FORM_LIT))
        menu_start(menu, &plan);
    frame_back(menu);
    choose_units(menu, &battle->units);
    if (form_choice(&menu->form, line(menu, 0, CAPTION_YOUR_PART), menu->captions.text + CAPTION_LEAD_ARMY, 2, &watches,
                    0))
        battle->kind = watches ? MATCH_STRESS : MATCH_BATTLE;
    setup_seed_line(menu, line(menu, 1, CAPTION_SEED));
    if (!watches) {
        setup_map_choice(menu, line(menu, 2, CAPTION_MAP), battle, 0);
        frame_numbers(menu, line(menu, 3, CAPTION_ARMIES), armies, COUNT_OF(armies), &battle->players, 0);
    }
    form_paragraph(&menu->form, place(menu, MARGIN, TOP + 104 + 4 * LINE, LEFT_WIDTH, 62), plain(13, COLOUR_FAINT),
                   caption(menu, watches ? CAPTION_WATCH_ARMIES_ABOUT : CAPTION_LEAD_ARMY_ABOUT));
    preview_show(menu, place(menu, RIGHT, TOP, RIGHT_WIDTH, HEIGHT - TOP - 84), &plan);
}
