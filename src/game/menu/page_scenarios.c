// The scenarios of the game, of its mods and of the player.
#include "game/menu/menu_local.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/core/files.h"

enum {
    LIST_WIDTH = 380,
    RIGHT = MARGIN + LIST_WIDTH + 28,
    RIGHT_WIDTH = PAGE_WIDTH - MARGIN - RIGHT,
    BOTTOM = PAGE_HEIGHT - 82
};

static const char *text_of(const struct data_node *file, const char *key, const char *otherwise)
{
    const struct data_node *item = data_find(file, key);
    return item && item->kind != DATA_BLOCK ? item->text : otherwise;
}

struct visit {
    struct menu *menu;
    char folder[PLAN_PATH_SIZE];
};

// A file with a mistake is listed all the same, and its preview says what is wrong.
static void add_scenario(void *context, const char *name, const struct file_facts *facts)
{
    (void)facts;
    struct menu *menu = ((struct visit *)context)->menu;
    const char *folder = ((struct visit *)context)->folder;
    size_t length = strlen(name), size = strlen(folder) + length + 2;
    if (name[0] == '.' || !path_ends_with(name, ".txt") || menu->scenario_count == MOST_SCENARIOS ||
        size > PLAN_PATH_SIZE)
        return;
    char *path = FYRD_PUSH(menu->listing, char, size);
    if (!path || snprintf(path, size, "%s/%s", folder, name) < 0)
        return;
    const struct data_node *file = data_parse_file(&(struct data_reader){.arena = menu->listing}, path);
    menu->scenarios[menu->scenario_count++] =
        (struct scenario_entry){path, text_of(file, "title", path + size - 1 - length), text_of(file, "briefing", "")};
}

static int compare_titles(const void *a, const void *b)
{
    const struct scenario_entry *first = a, *second = b;
    int order = strcmp(first->title, second->title);
    return order ? order : strcmp(first->path, second->path);
}

static void list_scenarios(struct menu *menu)
{
    const struct data_sources *sources = &menu->def.sources;
    fyrd_arena_destroy(menu->listing);
    menu->listing = fyrd_arena_create(&(fyrd_arena_def){.heap = menu->def.heap, .grows = true}, NULL);
    menu->scenario_count = 0;
    menu->has_listed = true;
    for (uint32_t i = 0; menu->listing && i < sources->mod_count + 2; i++) {
        const char *source = i == 0 ? sources->base : i == 1 ? menu->def.own_folder : sources->mods[i - 2];
        struct visit visit = {.menu = menu};
        if (source[0] && snprintf(visit.folder, sizeof visit.folder, "%s/scenarios", source) < (int)sizeof visit.folder)
            folder_visit(visit.folder, add_scenario, &visit);
    }
    qsort(menu->scenarios, menu->scenario_count, sizeof menu->scenarios[0], compare_titles);
}

static struct match_plan plan_of(const struct menu *menu)
{
    struct match_plan plan = {.kind = MATCH_SCENARIO, .seed = 1};
    snprintf(plan.path, sizeof plan.path, "%s", menu->scenarios[menu->list.chosen].path);
    return plan;
}

void page_scenarios(struct menu *menu)
{
    struct form *form = &menu->form;
    struct form_list *list = &menu->list;
    if (!menu->has_listed)
        list_scenarios(menu);
    frame_open(menu, PAGE_WIDTH, PAGE_HEIGHT, caption(menu, CAPTION_SCENARIOS), COLOUR_GOLD);
    bool starts = form_list(form, place(menu, MARGIN, TOP, LIST_WIDTH, BOTTOM - TOP), list, menu->scenario_count,
                            pen_scaled(&form->pen, LINE));
    for (uint32_t row = list->first; row < list->first + list->shown; row++)
        form_label(form, rect_inset(form_list_row(list, row), pen_scaled(&form->pen, 10)), plain(15, COLOUR_INK),
                   menu->scenarios[row].title);
    starts |= frame_foot(menu, -1, CAPTION_START, menu->scenario_count ? FORM_LIT : FORM_DISABLED);
    if (frame_back(menu) || !menu->scenario_count)
        return;
    const struct scenario_entry *entry = &menu->scenarios[list->chosen];
    const struct match_plan plan = plan_of(menu);
    preview_show(menu, place(menu, RIGHT, TOP, RIGHT_WIDTH, 290), &plan);
    frame_heading(menu, RIGHT, TOP + 302, RIGHT_WIDTH, entry->title);
    form_paragraph(form, place(menu, RIGHT, TOP + 338, RIGHT_WIDTH, BOTTOM - TOP - 338), plain(14, COLOUR_INK),
                   entry->briefing);
    if (starts)
        menu_start(menu, &plan);
}
