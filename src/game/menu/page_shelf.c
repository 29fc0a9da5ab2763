// The player's saves and replays: saving, loading, watching, renaming and deleting.
#include "game/menu/menu_local.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum {
    BODY_WIDTH = PAGE_WIDTH - 2 * MARGIN,
    HEADING = 26,
    ROW = 32,
    HINT = PAGE_HEIGHT - 104, // the top of the line under the list
    LABEL_WIDTH = 70,
    ASK_WIDTH = 620,
};

enum { COLUMN_NAME, COLUMN_MAP, COLUMN_PLAYERS, COLUMN_TIME, COLUMN_DATE, COLUMN_COUNT };

static const struct {
    enum caption heading;
    int32_t x, width;
    enum text_align align;
} columns[COLUMN_COUNT] = {{CAPTION_SHELF_NAME, 14, 370, TEXT_LEFT},
                           {CAPTION_MAP, 396, 200, TEXT_LEFT},
                           {CAPTION_PLAYERS, 600, 76, TEXT_RIGHT},
                           {CAPTION_SHELF_TIME, 684, 90, TEXT_RIGHT},
                           {CAPTION_SHELF_DATE, 790, 170, TEXT_RIGHT}};

bool shelf_pages_init(struct menu *menu)
{
    tzset(); // or the first date would allocate, and perhaps over a match
    menu->stored.shelf = shelf_create(menu->arena);
    return menu->stored.shelf != NULL;
}

static const struct shelf_entry *chosen_entry(const struct menu *menu)
{
    const struct shelf *shelf = menu->stored.shelf;
    return menu->list.chosen < shelf->count ? &shelf->entries[menu->list.chosen] : NULL;
}

static void open_shelf(struct menu *menu, enum file_kind kind, enum caption title)
{
    if (!menu->has_listed) {
        shelf_list(menu->stored.shelf, menu->def.own_folder, kind);
        menu->stored.kind = kind;
        menu->stored.typed[0] = '\0';
        menu->has_listed = true;
    }
    frame_open(menu, PAGE_WIDTH, PAGE_HEIGHT, caption(menu, title), COLOUR_GOLD);
}

// The list ------------------------------------------------------------------------------------------------------------

// A scenario or a painted map goes by the name of its file.
static struct phrase map_name(const struct menu *menu, const char *title)
{
    for (uint32_t i = 0; i < menu->captions.map_count; i++)
        if (strcmp(menu->captions.maps[i].key, title) == 0)
            return words_plain(menu->captions.maps[i].name);
    struct phrase name = words_plain(title);
    if (*title >= 'a' && *title <= 'z')
        name.text[0] = (char)(*title - 'a' + 'A');
    return name;
}

static struct phrase date_of(const struct shelf_entry *entry)
{
    const time_t seconds = entry->written / 1000000000;
    struct tm local = {0};
    struct phrase date;
    localtime_r(&seconds, &local);
    snprintf(date.text, sizeof date.text, "%d-%02d-%02d  %02d:%02d", local.tm_year + 1900, local.tm_mon + 1,
             local.tm_mday, local.tm_hour, local.tm_min);
    return date;
}

// An automatic recording's name is only its date, which has a column.
static const char *shown_name(const struct menu *menu, const struct shelf_entry *entry)
{
    return entry->is_automatic ? caption(menu, CAPTION_AUTOMATIC_RECORDING) : entry->name;
}

static void draw_cell(const struct menu *menu, struct rect row, uint32_t column, uint32_t colour, const char *text)
{
    struct rect cell = place(menu, MARGIN + columns[column].x, 0, columns[column].width, 0);
    form_label(&menu->form, (struct rect){cell.x, row.y, cell.width, row.height},
               aligned(plain(14, colour), columns[column].align), text);
}

static void draw_entry(const struct menu *menu, struct rect row, const struct shelf_entry *entry)
{
    draw_cell(menu, row, COLUMN_NAME, COLOUR_INK, shown_name(menu, entry));
    draw_cell(menu, row, COLUMN_DATE, COLOUR_INK, date_of(entry).text);
    if (!entry->is_readable) {
        draw_cell(menu, row, COLUMN_MAP, COLOUR_ALARM, caption(menu, CAPTION_UNREADABLE));
        return;
    }
    draw_cell(menu, row, COLUMN_MAP, COLOUR_INK, map_name(menu, entry->about.title).text);
    draw_cell(menu, row, COLUMN_PLAYERS, COLOUR_INK, number(menu, entry->about.players).text);
    draw_cell(menu, row, COLUMN_TIME, COLOUR_INK, words_clock(entry->about.tick).text);
}

// Returns true for Enter, or a second click.
static bool list_entries(struct menu *menu, int32_t top, int32_t rows)
{
    const struct shelf *shelf = menu->stored.shelf;
    struct form_list *list = &menu->list;
    int32_t row_height = pen_scaled(&menu->form.pen, ROW);
    struct rect rect = place(menu, MARGIN, top + HEADING, BODY_WIDTH, 0);
    rect.height = rows * row_height + 4 * pen_hairline(&menu->form.pen);
    bool is_taken = form_list(&menu->form, rect, list, shelf->count, row_height);
    if (!is_drawing(menu))
        return is_taken;
    for (uint32_t column = 0; column < COLUMN_COUNT; column++)
        draw_cell(menu, place(menu, 0, top, 0, HEADING), column, COLOUR_GOLD, caption(menu, columns[column].heading));
    for (uint32_t row = list->first; row < list->first + list->shown; row++)
        draw_entry(menu, form_list_row(list, row), &shelf->entries[row]);
    if (!shelf->count)
        form_label(&menu->form, rect, aligned(plain(15, COLOUR_FAINT), TEXT_CENTRE),
                   caption(menu, menu->stored.kind == FILE_SAVE ? CAPTION_NO_SAVES : CAPTION_NO_REPLAYS));
    return is_taken;
}

static void hint(const struct menu *menu, uint32_t colour, const char *text)
{
    form_label(&menu->form, place(menu, MARGIN, HINT, BODY_WIDTH, WIDGET), aligned(plain(13, colour), TEXT_CENTRE),
               text);
}

// While nothing is typed, it shows `ghost`. Returns true for Enter.
static bool name_field(struct menu *menu, int32_t y, int32_t width, const char *ghost)
{
    char *typed = menu->stored.typed;
    struct rect rect = place(menu, MARGIN + LABEL_WIDTH, y, width - LABEL_WIDTH, WIDGET);
    form_label(&menu->form, place(menu, MARGIN, y, LABEL_WIDTH, WIDGET), plain(14, COLOUR_INK),
               caption(menu, CAPTION_SHELF_NAME));
    bool is_entered = form_field(&menu->form, rect, typed, sizeof menu->stored.typed, false);
    if (!*typed)
        form_label(&menu->form, place(menu, MARGIN + LABEL_WIDTH + 14, y, width - LABEL_WIDTH - 28, WIDGET),
                   plain(14, COLOUR_FAINT), ghost);
    return is_entered;
}

// Deeds ---------------------------------------------------------------------------------------------------------------

static void begin_match(struct menu *menu)
{
    const struct stored_pages *stored = &menu->stored;
    struct match_plan plan = {.kind = stored->kind == FILE_SAVE ? MATCH_SAVE : MATCH_REPLAY, .is_alone = true};
    fyrd_error error;
    if (shelf_path(plan.path, menu->def.own_folder, stored->kind, stored->subject, &error))
        menu_start(menu, &plan);
    else
        menu_report(menu, error.message);
}

static void answer_yes(struct menu *menu)
{
    struct stored_pages *stored = &menu->stored;
    fyrd_error error;
    if (stored->question == QUESTION_REPLACE)
        menu->wishes.save_name = stored->subject;
    else if (stored->question == QUESTION_LOAD)
        begin_match(menu);
    else if (shelf_remove(menu->def.own_folder, stored->kind, stored->subject, &error))
        menu->has_listed = false;
    else
        menu_report(menu, error.message);
}

// Does it at once unless it `would_lose` something.
static void propose(struct menu *menu, enum question question, const char *name, bool would_lose)
{
    menu->stored.question = question;
    snprintf(menu->stored.subject, sizeof menu->stored.subject, "%s", name);
    if (would_lose)
        menu_open(menu, PAGE_ASK);
    else
        answer_yes(menu);
}

void page_ask(struct menu *menu)
{
    static const enum caption deeds[] = {CAPTION_REPLACE, CAPTION_LOAD, CAPTION_DELETE};
    static const enum caption questions[] = {CAPTION_ASK_REPLACE, CAPTION_ASK_LOAD, CAPTION_ASK_DELETE};
    enum question question = menu->stored.question;
    frame_open(menu, ASK_WIDTH, 250, caption(menu, deeds[question]), COLOUR_GOLD);
    form_label(&menu->form, place(menu, MARGIN, TOP + 4, ASK_WIDTH - 2 * MARGIN, WIDGET),
               aligned(plain(16, COLOUR_GOLD), TEXT_CENTRE), menu->stored.subject);
    form_paragraph(&menu->form, place(menu, MARGIN, TOP + 42, ASK_WIDTH - 2 * MARGIN, 48),
                   aligned(plain(15, COLOUR_INK), TEXT_CENTRE), caption(menu, questions[question]));
    if (frame_foot(menu, -1, deeds[question], FORM_LIT)) {
        menu_back(menu);
        answer_yes(menu);
    } else {
        frame_back(menu);
    }
}

// The buttons that every list has. Returns true for the first, which is `deed`.
static bool foot(struct menu *menu, enum caption deed, bool needs_entry)
{
    const struct shelf_entry *entry = chosen_entry(menu);
    bool is_pressed = frame_foot(menu, -1, deed, entry || !needs_entry ? FORM_LIT : FORM_DISABLED);
    if (frame_foot(menu, 1, CAPTION_DELETE, entry ? 0 : FORM_DISABLED) && entry)
        propose(menu, QUESTION_DELETE, entry->name, true);
    else
        frame_back(menu);
    return is_pressed;
}

// The pages -----------------------------------------------------------------------------------------------------------

static bool is_listed(const struct shelf *shelf, const char *name)
{
    for (uint32_t i = 0; i < shelf->count; i++)
        if (strcmp(shelf->entries[i].name, name) == 0)
            return true;
    return false;
}

static struct phrase fresh_name(const struct menu *menu)
{
    struct phrase name;
    uint32_t count = 0;
    do
        name = words_fill(caption(menu, CAPTION_FRESH_SAVE), number(menu, ++count).text, NULL);
    while (count <= SHELF_LENGTH && is_listed(menu->stored.shelf, name.text));
    return name;
}

// The disk is asked, not the list: it may not tell capitals apart.
static void save_as(struct menu *menu, const char *name)
{
    char path[FILE_PATH_SIZE];
    fyrd_error error;
    if (shelf_path(path, menu->def.own_folder, FILE_SAVE, name, &error))
        propose(menu, QUESTION_REPLACE, name, file_examine(path, &(struct file_facts){0}));
    else
        menu_report(menu, error.message);
}

void page_save(struct menu *menu)
{
    open_shelf(menu, FILE_SAVE, CAPTION_SAVE_MATCH);
    char *typed = menu->stored.typed;
    const struct phrase fresh = fresh_name(menu);
    uint32_t before = menu->list.chosen;
    bool saves = name_field(menu, TOP, BODY_WIDTH, fresh.text);
    bool is_taken = list_entries(menu, TOP + LINE + 6, 12);
    const struct shelf_entry *entry = chosen_entry(menu);
    if (entry && (is_taken || before != menu->list.chosen)) {
        saves |= is_taken && strcmp(typed, entry->name) == 0;
        memcpy(typed, entry->name, sizeof entry->name);
    }
    hint(menu, COLOUR_FAINT, caption(menu, CAPTION_SAVE_HINT));
    if (foot(menu, CAPTION_SAVE, false) || saves)
        save_as(menu, *typed ? typed : fresh.text);
}

void page_load(struct menu *menu)
{
    open_shelf(menu, FILE_SAVE, CAPTION_LOAD_MATCH);
    bool loads = list_entries(menu, TOP - 6, 14);
    loads |= foot(menu, CAPTION_LOAD, true);
    const struct shelf_entry *entry = chosen_entry(menu);
    if (loads && entry)
        propose(menu, QUESTION_LOAD, entry->name, menu_has_match_to_lose(menu));
}

static void rename_chosen(struct menu *menu, const struct shelf_entry *entry)
{
    fyrd_error error;
    if (shelf_rename(menu->def.own_folder, FILE_REPLAY, entry->name, menu->stored.typed, &error)) {
        menu->has_listed = false;
        menu->form.focus = 1;
    } else {
        menu_report(menu, error.message);
    }
}

void page_replays(struct menu *menu)
{
    enum { NAME_LINE = HINT - LINE - 2 };
    open_shelf(menu, FILE_REPLAY, CAPTION_REPLAYS);
    bool watches = list_entries(menu, TOP - 6, 12);
    const struct shelf_entry *entry = chosen_entry(menu);
    if (entry) {
        bool renames = name_field(menu, NAME_LINE, BODY_WIDTH - FOOT_WIDTH - 10, caption(menu, CAPTION_NAME_TO_KEEP));
        renames |=
            form_button(&menu->form, place(menu, PAGE_WIDTH - MARGIN - FOOT_WIDTH, NAME_LINE, FOOT_WIDTH, WIDGET),
                        caption(menu, CAPTION_RENAME), *menu->stored.typed ? 0 : FORM_DISABLED);
        if (renames && *menu->stored.typed)
            rename_chosen(menu, entry);
    }
    if (entry && entry->is_foreign)
        hint(menu, COLOUR_GOLD, words_fill(caption(menu, CAPTION_FOREIGN_HINT), entry->about.release, NULL).text);
    else
        hint(menu, COLOUR_FAINT, caption(menu, CAPTION_REPLAYS_HINT));
    watches |= foot(menu, CAPTION_WATCH, true);
    if (watches && entry)
        propose(menu, QUESTION_LOAD, entry->name, false);
}
