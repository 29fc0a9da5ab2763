// Making the menus, the stack of open pages, and their passes.
#include "game/menu/menu_local.h"

#include <stdio.h>

#include "engine/core/error.h"

static const struct {
    void (*run)(struct menu *menu);
    bool needs_match;
} pages[PAGE_COUNT] = {
#define PAGE(name, word, over_match) [PAGE_##name] = {page_##word, over_match},
#include "game/menu/pages.def"
#undef PAGE
};

bool page_needs_match(enum page page)
{
    return pages[page].needs_match;
}

void menu_check_text(struct data_reader *reader, const struct data_sources *sources)
{
    captions_read(&(struct captions){0}, &(struct words){0}, reader, sources);
}

static bool load(struct menu *menu, fyrd_error *error)
{
    struct data_reader reader = {.arena = menu->arena};
    words_read(&menu->words, &reader, &menu->def.sources);
    captions_read(&menu->captions, &menu->words, &reader, &menu->def.sources);
    if (!reader.error_count)
        rules_read(&menu->rules, &reader, &menu->def.sources);
    if (!shelf_pages_init(menu))
        data_out_of_memory(&reader);
    return data_finish(&reader, error);
}

struct menu *menu_create(const struct menu_def *def, fyrd_error *error)
{
    fyrd_arena *arena = fyrd_arena_create(&(fyrd_arena_def){.heap = def->heap, .grows = true}, error);
    struct menu *menu = arena ? FYRD_PUSH(arena, struct menu, 1) : NULL;
    if (!menu) {
        fyrd_arena_destroy(arena);
        error_write(error, FYRD_ERROR_MEMORY, "not enough memory for the menus");
        return NULL;
    }
    menu->def = *def;
    menu->arena = arena;
    menu->window = def->window;
    menu->kept = *def->settings;
    menu->form.pointer = (struct point){-1, -1};
    if (!load(menu, error) || !artwork_init(menu, error)) {
        menu_destroy(menu);
        return NULL;
    }
    setup_init(menu);
    snprintf(menu->company.listen, sizeof menu->company.listen, "%d", DEFAULT_PORT);
    return menu;
}

void menu_destroy(struct menu *menu)
{
    if (!menu)
        return;
    preview_drop(menu);
    text_destroy(menu->text);
    fyrd_arena_destroy(menu->listing);
    fyrd_arena_destroy(menu->arena);
}

struct pen menu_pen(const struct menu *menu, struct draw_list *list, struct point window)
{
    return (struct pen){list, menu->text, theme_scale(window, 100)};
}

struct text *menu_letters(const struct menu *menu)
{
    return menu->text;
}

const char *menu_caption(const struct menu *menu, enum caption caption)
{
    return menu->captions.text[caption];
}

const struct sheet *menu_sheet(const struct menu *menu)
{
    return menu->artwork.sheet;
}

enum page menu_page(const struct menu *menu)
{
    return menu->depth ? menu->open[menu->depth - 1].page : PAGE_NONE;
}

bool menu_is_typing(const struct menu *menu)
{
    return menu->depth && menu->form.typing;
}

void menu_open(struct menu *menu, enum page page)
{
    if (menu->depth)
        menu->open[menu->depth - 1].focus = menu->form.focus;
    menu->depth = min_u32(menu->depth + 1, MOST_OPEN_PAGES);
    menu->open[menu->depth - 1].page = page;
    form_reset(&menu->form);
    if (page == PAGE_LOADING || page == PAGE_NOTICE || page == PAGE_ASK)
        return;
    menu->list = (struct form_list){0};
    menu->has_listed = menu->awaits_key = false;
    menu->key_news.text[0] = '\0';
}

void menu_turn_to(struct menu *menu, enum page page)
{
    menu->open[menu->depth - 1].page = page;
}

void menu_back(struct menu *menu)
{
    form_reset(&menu->form);
    if (--menu->depth)
        menu->form.focus = menu->open[menu->depth - 1].focus;
}

void menu_close(struct menu *menu)
{
    menu->depth = 0;
}

bool menu_has_match_to_lose(const struct menu *menu)
{
    return menu->match.world &&
           ((!menu->match.watches && !menu->has_shown_end && !menu->has_shown_defeat) || company_is_needed(menu));
}

void menu_start(struct menu *menu, const struct match_plan *plan)
{
    menu->chosen = *plan;
    menu->wishes.plan = &menu->chosen;
    menu_open(menu, PAGE_LOADING);
}

void menu_show_match(struct menu *menu, const struct menu_match *match)
{
    menu->match = *match;
    menu->has_shown_defeat = menu->has_shown_end = false;
    menu->artwork.painting = PAINTING_NONE;
    menu->depth = 0;
    preview_drop(menu);
    if (!match->world)
        menu_open(menu, PAGE_MAIN);
}

void menu_report(struct menu *menu, const char *message)
{
    while (menu_page(menu) == PAGE_LOADING || menu_page(menu) == PAGE_NOTICE)
        menu_back(menu);
    menu->company.may_rejoin = false;
    snprintf(menu->notice, sizeof menu->notice, "%s", message);
    menu_open(menu, PAGE_NOTICE);
}

void menu_report_broken_settings(struct menu *menu, const char *message)
{
    menu->settings_are_broken = true;
    if (!menu->match.world)
        menu_report(menu, message);
}

static void pass(struct menu *menu, struct draw_list *list, const struct input *input)
{
    // The interface scale is left out, or the slider that sets it would run from under the pointer.
    form_begin(&menu->form, (struct pen){list, menu->text, theme_scale(menu->window, 115)}, menu->window, input);
    enum page page = menu_page(menu);
    if (page == PAGE_NONE)
        return;
    pages[page].run(menu);
    if (menu_page(menu) == page)
        form_end(&menu->form);
}

void menu_input(struct menu *menu, const struct input *input)
{
    pass(menu, NULL, input);
    menu->wishes.clicked |= menu->form.clicked;
}

struct menu_wishes menu_take_wishes(struct menu *menu)
{
    struct menu_wishes wishes = menu->wishes;
    menu->wishes = (struct menu_wishes){0};
    // Not at every step of a slider, since a write waits for the disk.
    if (!(menu->depth && menu->form.pressed) && !menu->settings_are_broken &&
        !settings_equal(&menu->kept, menu->def.settings)) {
        menu->kept = *menu->def.settings;
        wishes.keep_settings = true;
    }
    return wishes;
}

// The result comes up when the player is out, and again if the others then settle it.
static void watch_for_end(struct menu *menu)
{
    const struct world *world = menu->match.world;
    bool is_out = !menu->match.watches && world->players[menu->match.seat].defeated;
    if (menu_page(menu) != PAGE_LOADING &&
        ((world->decided && !menu->has_shown_end) || (is_out && !menu->has_shown_defeat))) {
        menu->depth = 0;
        menu_open(menu, PAGE_RESULT);
    }
    menu->has_shown_end = world->decided;
    menu->has_shown_defeat = is_out;
}

void menu_draw(struct menu *menu, struct draw_list *list, struct point window, uint32_t microseconds)
{
    menu->now += microseconds;
    menu->window = window;
    if (menu->match.world)
        watch_for_end(menu);
    pass(menu, list, NULL);
}
