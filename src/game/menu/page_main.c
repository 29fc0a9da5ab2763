// The short pages: the main menu, the pause, and those that only ask or tell.
#include "game/menu/menu_local.h"

#include <stdio.h>

enum { BANNER_WIDTH = 380, BANNER_HEIGHT = 672, ENTRY_HEIGHT = 39, ENTRY_STEP = 45 };
enum { DIALOG_WIDTH = 560, PAUSE_WIDTH = 360 };

// Bands of the same letters, from pale gold down to bronze.
static void draw_name(const struct menu *menu, struct rect rect)
{
    enum { BANDS = 16 };
    const struct pen *pen = &menu->form.pen;
    struct text_style style = {
        .size = 66, .colour = COLOUR_GOLD, .face = TEXT_TITLE, .align = TEXT_CENTRE, .shadow = true};
    pen_text(pen, rect, style, caption(menu, CAPTION_TITLE));
    style.shadow = false;
    for (int32_t band = 0; band < BANDS; band++) {
        int32_t top = rect.height * band / BANDS, bottom = rect.height * (band + 1) / BANDS;
        style.colour = pixel_mix(0xFFFFF8D0, 0xFFC88820, (uint32_t)(band * MIX_WHOLE / BANDS));
        draw_clip(pen->list, (struct rect){rect.x, rect.y + top, rect.width, bottom - top});
        pen_text(pen, rect, style, caption(menu, CAPTION_TITLE));
    }
    draw_clip(pen->list, menu->form.window);
}

static void start_tutorial(struct menu *menu)
{
    struct match_plan plan = {.kind = MATCH_SCENARIO, .seed = 1};
    snprintf(plan.path, sizeof plan.path, "%s/scenarios/tutorial.txt", menu->def.sources.base);
    menu_start(menu, &plan);
}

static bool entry(struct menu *menu, int32_t *y, enum caption label)
{
    *y += ENTRY_STEP;
    return form_button(&menu->form, place(menu, 62, *y - ENTRY_STEP, BANNER_WIDTH - 124, ENTRY_HEIGHT),
                       caption(menu, label), FORM_LARGE);
}

void page_main(struct menu *menu)
{
    menu->panel = (struct rect){menu->window.x / 16, 0, 0, 0};
    if (is_drawing(menu)) {
        artwork_banner(menu, place(menu, 0, 0, BANNER_WIDTH, BANNER_HEIGHT));
        draw_name(menu, place(menu, 44, 36, BANNER_WIDTH - 88, 88));
        pen_text(&menu->form.pen, place(menu, 48, 124, BANNER_WIDTH - 96, 22),
                 (struct text_style){.size = 13, .colour = COLOUR_INK, .align = TEXT_CENTRE, .shadow = true},
                 caption(menu, CAPTION_MOTTO));
    }
    int32_t y = 162;
    if (entry(menu, &y, CAPTION_NEW_MATCH))
        menu_open(menu, PAGE_SETUP);
    if (entry(menu, &y, CAPTION_TUTORIAL))
        start_tutorial(menu);
    if (entry(menu, &y, CAPTION_SCENARIOS))
        menu_open(menu, PAGE_SCENARIOS);
    if (entry(menu, &y, CAPTION_GREAT_BATTLE))
        menu_open(menu, PAGE_BATTLE);
    if (entry(menu, &y, CAPTION_MULTIPLAYER))
        menu_open(menu, PAGE_NETWORK);
    if (entry(menu, &y, CAPTION_LOAD_MATCH))
        menu_open(menu, PAGE_LOAD);
    if (entry(menu, &y, CAPTION_REPLAYS))
        menu_open(menu, PAGE_REPLAYS);
    if (entry(menu, &y, CAPTION_SETTINGS))
        menu_open(menu, PAGE_SETTINGS);
    menu->wishes.quit |= entry(menu, &y, CAPTION_QUIT);
}

static bool is_over(const struct menu *menu)
{
    return menu->has_shown_end || menu->has_shown_defeat;
}

static void do_deed(struct menu *menu, enum deed deed)
{
    if (deed == DEED_RESTART) {
        menu_start(menu, menu->match.plan);
    } else if (deed == DEED_RESIGN) {
        menu->wishes.resign = true;
        menu->depth = 0;
    } else if (deed == DEED_LEAVE) {
        menu->wishes.leave = true;
        menu_open(menu, PAGE_LOADING);
    } else {
        menu->wishes.quit = true;
    }
}

void menu_propose(struct menu *menu, enum deed deed)
{
    menu->deed = deed;
    if (menu_has_match_to_lose(menu))
        menu_open(menu, PAGE_CONFIRM);
    else
        do_deed(menu, deed);
}

static bool pause_entry(struct menu *menu, int32_t *y, enum caption label, uint32_t flags)
{
    *y += 44;
    return form_button(&menu->form, place(menu, 44, *y - 44, PAUSE_WIDTH - 88, 36), caption(menu, label), flags);
}

void page_pause(struct menu *menu)
{
    enum { ENTRIES = 8 };
    frame_open(menu, PAUSE_WIDTH, TOP + 44 * ENTRIES + MARGIN,
               caption(menu, menu->company.lobby ? CAPTION_NET_GOES_ON : CAPTION_PAUSED), COLOUR_GOLD);
    enum key menu_key = menu->def.settings->preferences.bindings[HOTKEY_MENU].key;
    int32_t y = TOP;
    if (pause_entry(menu, &y, CAPTION_RESUME, FORM_LIT) || form_takes_key(&menu->form, KEY_ESCAPE) ||
        (menu_key && form_takes_key(&menu->form, menu_key)))
        menu_back(menu);
    if (pause_entry(menu, &y, CAPTION_SAVE, 0))
        menu_open(menu, PAGE_SAVE);
    if (pause_entry(menu, &y, CAPTION_LOAD, 0))
        menu_open(menu, PAGE_LOAD);
    if (pause_entry(menu, &y, CAPTION_SETTINGS, 0))
        menu_open(menu, PAGE_SETTINGS);
    if (menu->company.lobby && pause_entry(menu, &y, CAPTION_NET_PLAYERS, 0))
        menu_open(menu, PAGE_LOBBY);
    if (!menu->company.lobby &&
        pause_entry(menu, &y, CAPTION_RESTART, menu->match.plan->shared_seat ? FORM_DISABLED : 0))
        menu_propose(menu, DEED_RESTART);
    bool has_result = is_over(menu) || menu->match.watches;
    if (pause_entry(menu, &y, has_result ? CAPTION_SCORES : CAPTION_RESIGN, 0)) {
        if (has_result)
            menu_open(menu, PAGE_RESULT);
        else
            menu_propose(menu, DEED_RESIGN);
    }
    if (pause_entry(menu, &y, CAPTION_MAIN_MENU, 0))
        menu_propose(menu, DEED_LEAVE);
    if (pause_entry(menu, &y, CAPTION_QUIT, 0))
        menu_propose(menu, DEED_QUIT);
}

void page_confirm(struct menu *menu)
{
    static const enum caption titles[] = {CAPTION_RESTART, CAPTION_RESIGN, CAPTION_MAIN_MENU, CAPTION_QUIT};
    frame_open(menu, DIALOG_WIDTH, 220, caption(menu, titles[menu->deed]), COLOUR_GOLD);
    form_paragraph(&menu->form, place(menu, MARGIN, TOP + 8, DIALOG_WIDTH - 2 * MARGIN, 56),
                   aligned(plain(15, COLOUR_INK), TEXT_CENTRE),
                   caption(menu, menu->deed == DEED_RESIGN ? CAPTION_ASK_RESIGN
                                 : company_is_needed(menu) ? CAPTION_NET_ASK_END
                                                           : CAPTION_ASK_LEAVE));
    if (frame_foot(menu, -1, titles[menu->deed], FORM_LIT))
        do_deed(menu, menu->deed);
    else
        frame_back(menu);
}

void page_notice(struct menu *menu)
{
    enum { WIDTH = 720, TEXT_WIDTH = WIDTH - 2 * MARGIN };
    struct pen ruler = menu->form.pen;
    ruler.list = NULL;
    int32_t pixels = pen_paragraph(&ruler, place(menu, 0, 0, TEXT_WIDTH, 400), plain(15, 0), menu->notice);
    int32_t height = (int32_t)((int64_t)pixels * FIXED_ONE / max_i32(ruler.scale, 1)) + 8;
    frame_open(menu, WIDTH, TOP + height + 84, caption(menu, CAPTION_TROUBLE), COLOUR_ALARM);
    form_paragraph(&menu->form, place(menu, MARGIN, TOP, TEXT_WIDTH, height), plain(15, COLOUR_INK), menu->notice);
    if (menu->company.may_rejoin && frame_foot(menu, -2, CAPTION_NET_REJOIN, FORM_LIT)) {
        menu->company.rejoins = true;
        do_deed(menu, DEED_LEAVE);
    } else if (frame_foot(menu, -1, CAPTION_CLOSE, menu->company.may_rejoin ? 0 : FORM_LIT) ||
               form_takes_key(&menu->form, KEY_ESCAPE)) {
        menu_back(menu);
    }
}

void page_loading(struct menu *menu)
{
    frame_open(menu, DIALOG_WIDTH, 140, caption(menu, CAPTION_LOADING), COLOUR_GOLD);
    form_label(&menu->form, place(menu, MARGIN, TOP, DIALOG_WIDTH - 2 * MARGIN, WIDGET),
               aligned(plain(15, COLOUR_INK), TEXT_CENTRE), caption(menu, CAPTION_LOADING_LINE));
}
