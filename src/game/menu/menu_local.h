// The menus' state, and what their files ask of each other.
#ifndef FYRD_GAME_MENU_MENU_LOCAL_H
#define FYRD_GAME_MENU_MENU_LOCAL_H

#include "game/menu/captions.h"
#include "game/menu/company_local.h"
#include "game/menu/menu.h"
#include "game/store/shelf.h"
#include "game/ui/ornaments.h"
#include "game/ui/words.h"

enum { MOST_OPEN_PAGES = 8, MOST_SCENARIOS = 256 };

// In the lengths of the design: a full page, its margin, and the height of a widget and of a line of them.
enum { PAGE_WIDTH = 1040, PAGE_HEIGHT = 660, MARGIN = 28, TOP = 84, WIDGET = 30, LINE = 36, FOOT_WIDTH = 176 };

// One large picture at a time is kept in the sheet, and painted again when another is wanted.
enum { EASEL_WIDTH = 2560, EASEL_HEIGHT = 2048 };
enum painting { PAINTING_NONE, PAINTING_BANNER, PAINTING_MAP, PAINTING_GRAPH };

// The parts of the sheet.
struct artwork {
    struct sheet *sheet;
    fixed scale; // that the next three were painted for
    struct rect grain, corners[4], cursor;
    struct rect emblem;
    const char *emblem_name;
    struct rect easel;
    enum painting painting;
    uint64_t subject;
};

// The map of the plan that a page is showing, made as the match would make it.
struct preview {
    fyrd_arena *arena;
    struct match_plan plan;
    const struct setup *setup; // NULL: there is none yet, or `error` says why not
    fyrd_error error;
    uint64_t made, due; // how many have been; when to make the next, or 0
};

struct scenario_entry {
    const char *path, *title, *briefing;
};

enum deed { DEED_RESTART, DEED_RESIGN, DEED_LEAVE, DEED_QUIT };

// Of the pages of saves and replays.
struct stored_pages {
    struct shelf *shelf;
    enum file_kind kind; // that it lists
    char typed[SHELF_NAME_SIZE];
    enum question { QUESTION_REPLACE, QUESTION_LOAD, QUESTION_DELETE } question;
    char subject[SHELF_NAME_SIZE]; // of the question
};

struct menu {
    struct menu_def def;
    fyrd_arena *arena;
    struct captions captions;
    struct words words;
    struct rules rules;
    struct text *text;
    struct artwork artwork;
    struct preview preview;

    uint64_t now; // microseconds
    struct point window;
    struct form form;
    struct rect panel; // of the page, which place() measures from
    struct open_page {
        enum page page;
        uint32_t focus; // when another opened over it
    } open[MOST_OPEN_PAGES];
    uint32_t depth;
    struct menu_wishes wishes;

    struct menu_match match;
    bool has_shown_defeat, has_shown_end;
    enum deed deed; // that awaits a yes
    uint32_t measure;

    struct match_plan game, battle, chosen;
    char seed[21];
    uint32_t described_seat;

    fyrd_arena *listing; // holds the entries
    struct scenario_entry scenarios[MOST_SCENARIOS];
    uint32_t scenario_count;
    bool has_listed;
    struct form_list list;
    struct stored_pages stored;

    struct company company;

    struct settings kept; // as they were when last written
    bool settings_are_broken;
    bool awaits_key;
    struct phrase key_news;
    char notice[sizeof(fyrd_error){0}.message];
};

static inline const char *caption(const struct menu *menu, enum caption which)
{
    return menu->captions.text[which];
}

static inline struct phrase number(const struct menu *menu, uint32_t count)
{
    return words_count(&menu->words, count);
}

static inline bool is_drawing(const struct menu *menu)
{
    return menu->form.pen.list != NULL;
}

static inline struct text_style plain(int32_t size, uint32_t colour)
{
    return (struct text_style){.size = size, .colour = colour};
}

static inline struct text_style aligned(struct text_style style, enum text_align align)
{
    style.align = align;
    return style;
}

// The pages: each names its widgets, and acts on them.
#define PAGE(name, word, needs_match) void page_##word(struct menu *menu);
#include "game/menu/pages.def"
#undef PAGE

// menu.c
void menu_back(struct menu *menu);
void menu_turn_to(struct menu *menu, enum page page); // in place of the present one
void menu_start(struct menu *menu, const struct match_plan *plan);
bool menu_has_match_to_lose(const struct menu *menu); // not one that is over, or only watched

// frame.c. Lengths are those of the design.
void frame_open(struct menu *menu, int32_t width, int32_t height, const char *title, uint32_t colour);
struct rect place(const struct menu *menu, int32_t x, int32_t y, int32_t width, int32_t height);
void frame_heading(const struct menu *menu, int32_t x, int32_t y, int32_t width, const char *text);
struct rect frame_line(const struct menu *menu, int32_t x, int32_t y, int32_t width,
                       enum caption label); // the rest of it
// A button at the foot: 0, 1... from the left, and -1, -2... from the right.
bool frame_foot(struct menu *menu, int32_t slot, enum caption label, uint32_t flags);
bool frame_back(struct menu *menu); // the first of them, or Esc
bool frame_numbers(struct menu *menu, struct rect rect, const uint32_t *values, uint32_t count, uint32_t *value,
                   uint32_t flags);
void frame_swatch(const struct menu *menu, struct rect rect, uint32_t seat, const char *name, uint32_t colour);
uint32_t menu_seat_colour(const struct menu *menu, uint32_t seat);
const char *menu_seat_name(const struct menu *menu, uint32_t seat);

// artwork.c
bool artwork_init(struct menu *menu, fyrd_error *error);
void artwork_panel(struct menu *menu, struct rect rect);
void artwork_banner(struct menu *menu, struct rect rect);
void artwork_emblem(struct menu *menu, struct rect rect, const char *icon_name, uint32_t colour);
void artwork_cursor(struct menu *menu, struct point at);
// Returns true, with `picture` cleared, if the easel does not already hold this.
bool easel_begin(struct menu *menu, enum painting painting, uint64_t subject, struct rect rect,
                 struct picture *picture);
void easel_show(const struct menu *menu, struct rect rect);

// preview.c
void preview_show(struct menu *menu, struct rect rect, const struct match_plan *plan);
void preview_drop(struct menu *menu);

// page_main.c
void menu_propose(struct menu *menu, enum deed deed); // it asks first, if there is anything to lose

// page_setup.c
void setup_init(struct menu *menu);
const struct map_caption *setup_map_choice(struct menu *menu, struct rect rect, struct match_plan *plan,
                                           uint32_t flags);
void setup_seed_line(struct menu *menu, struct rect rect);
void setup_draw_seed(struct menu *menu);

// page_shelf.c
bool shelf_pages_init(struct menu *menu); // false if it does not fit

// graph.c
void graph_draw(struct menu *menu, struct rect rect, enum measure measure);

#endif
