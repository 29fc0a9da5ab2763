// The interface's state, and what its files ask of each other.
//
// After every input and in every frame, layout_update lists the buttons afresh from the world and this state. The
// pointer, the keys, the drawing and the tips all work from that one list.
#ifndef FYRD_GAME_UI_UI_LOCAL_H
#define FYRD_GAME_UI_UI_LOCAL_H

#include "game/net/lobby.h"
#include "game/sim/offers.h"
#include "game/sim/plots.h"
#include "game/sim/victory.h"
#include "game/sound/cue.h"
#include "game/ui/action.h"
#include "game/ui/pictures.h"
#include "game/ui/selection.h"
#include "game/ui/ui.h"
#include "game/ui/words.h"
#include "game/view/minimap.h"

enum {
    MOST_BUTTONS = 192,
    MOST_MARKERS = 8,
    MOST_NOTICES = 5,
    MOST_ALARMS = 4,
    MOST_UNDERWAY = 12,
    MOST_RALLIES = QUEUE_LENGTH + 1,
    SIDE_UPGRADES = HOTKEY_UPGRADE_6 - HOTKEY_UPGRADE_1 + 1,
    SIDE_DECISIONS = HOTKEY_DECISION_6 - HOTKEY_DECISION_1 + 1,
    WITH_SHIFT = 5, // how many are trained, bought, sold or sent
};

// Lengths are designed for a window of DESIGN_WIDTH by DESIGN_HEIGHT, and pass through `scaled`.
enum { PANEL_PAD = 9, BAR_HEIGHT = 42, CONSOLE_HEIGHT = 162, HEADING_HEIGHT = 24, DIALOG_PAD = 22, DIALOG_TITLE = 62 };

enum dialog { DIALOG_NONE, DIALOG_CONTROLS, DIALOG_TREE, DIALOG_DIPLOMACY };
enum grid_page { GRID_MAIN, GRID_ECONOMY, GRID_MILITARY };
enum drag { DRAG_NONE, DRAG_BOX, DRAG_WALL, DRAG_MINIMAP, DRAG_BUTTON };

// What a newcomer is shown next.
enum lesson { LESSON_SELECT, LESSON_ORDER, LESSON_LOOK, LESSON_DONE };

// Where everything is, in window pixels. A panel that is not shown is empty.
struct layout {
    struct rect bar, commands, selection, map_panel, minimap, dialog;
    struct rect works;  // the part of a selected building's panel that shows what it is doing
    int32_t left_top;   // where the objectives begin
    int32_t middle_top; // and the notices
    int32_t side_top;   // and the next button at the right
    struct ui_button buttons[MOST_BUTTONS];
    uint32_t button_count;
    int32_t middle_taken; // see ui_leave_room
};

struct pointer {
    struct point at;
    bool inside; // the window
    bool pans;   // the middle button is down
    enum drag drag;
    struct point anchor; // of a box, in world units, so that it stays put while the camera scrolls
    struct tile wall_start;
    struct action pressed;
    bool is_double;
};

// What the pointer is on, in the world or on the minimap.
struct aim {
    struct vec point;
    fyrd_entity target; // or 0
    struct tile tile;   // of the scenery that is drawn there, or else of `point`
    bool on_minimap;
};

struct notice {
    struct phrase phrase;
    uint64_t until;
    bool urgent;
};

struct alarm {
    struct vec place;
    uint64_t until; // it pulses on the minimap
    bool urgent;
};

// The messages on the screen, and what they have already told.
struct notices {
    struct notice lines[MOST_NOTICES]; // oldest first
    uint32_t count;
    struct alarm alarms[MOST_ALARMS]; // alarm number n is at n % MOST_ALARMS
    uint32_t alarm_count, alarms_visited;
    uint64_t quiet_until, stalled_until;

    uint64_t tidings;
    uint32_t messages;
    uint8_t objectives[MAX_OBJECTIVES]; // enum objective_state
};

// A decision that the player is shown, with the target that its button would take.
struct proposal {
    fyrd_decision decision;
    fyrd_decision_pair pair;
    bool is_available;
    bool needs_player; // several could be meant, so the button opens the page of players
};

// What is counted a few times a second.
struct census {
    uint32_t gatherers[RESOURCE_COUNT], workers, idle;
    uint32_t scores[MAX_SEATS];
    struct underway {
        fyrd_entity building; // the one that is furthest on with it
        uint32_t product, count, progress;
    } underway[MOST_UNDERWAY];
    uint32_t underway_count;
    fyrd_entity ageing; // the building at which the next age is queued
    uint32_t tick;
    uint64_t due;
};

// Where data/grid.txt puts a building among a builder's commands.
struct grid_place {
    uint8_t page; // enum grid_page; GRID_MAIN: it does not say
    uint8_t cell;
};

struct ui { // NOLINT(clang-analyzer-optin.performance.Padding): there is one, and its members go by subject
    struct chooser chooser;
    const struct world *world;
    const struct view *view;
    const struct preferences *preferences;
    const struct key_caps *caps;
    struct preferences defaults;
    struct journal *orders;
    struct words words;
    struct grid_place *grid_places; // by type
    struct pictures *pictures;
    struct minimap *minimap;
    int32_t minimap_width;
    uint64_t minimap_due;

    uint64_t now; // microseconds on the screen, pauses included
    struct camera camera;
    struct point scroll_owed; // millionths of a pixel
    struct pen pen;           // its list is that of the frame that is being drawn
    struct layout layout;
    struct pointer pointer;
    struct aim aim;
    bool has_aim;
    uint32_t modifiers;
    bool held[KEY_COUNT];

    struct picked picked;
    fyrd_entity *found; // room for every unit
    fyrd_entity hovered;
    uint32_t refreshed_tick, seen_edits;
    uint32_t last_group;
    uint64_t last_group_until; // pressing its key again before this looks at it
    struct census census;

    enum grid_page grid_page;
    uint32_t grid_leaf;  // which fifteen of the page's commands
    struct action armed; // the verb or the building that the next click is for
    bool armed_again;    // Shift has kept it for another click
    fyrd_entity doomed;  // a building whose deletion waits for a second press
    uint64_t doomed_until;
    enum formation formation;
    struct command march; // the selection's one order, if that is to go somewhere; else COMMAND_SELECT
    struct view_marker markers[MOST_MARKERS];
    uint32_t next_marker;
    struct view_ghost ghosts[LONGEST_WALL];
    uint32_t ghost_count;
    struct vec rallies[MOST_RALLIES]; // of the selected buildings, or the places in a queue of orders
    uint32_t rally_count;

    struct proposal offers[SIDE_DECISIONS];
    uint32_t offer_count;
    uint64_t offers_due;

    enum dialog dialog;
    uint32_t branch; // of the tree
    bool is_over;    // for this player
    enum lesson lesson;
    uint64_t lesson_until;
    struct notices notices;
    struct ui_wishes wishes;   // its speed is the one to go back to after a pause
    const struct lobby *lobby; // or NULL
    bool paused, all_bars, shows_frame_rate, nav_overlay;
};

static inline int32_t scaled(const struct ui *ui, int32_t length)
{
    return pen_scaled(&ui->pen, length);
}

static inline struct rect window_rect(const struct ui *ui)
{
    return (struct rect){0, 0, ui->camera.now.width, ui->camera.now.height};
}

// A part of `whole`, in designed lengths from its top left corner.
static inline struct rect part_of_rect(const struct ui *ui, struct rect whole, struct rect part)
{
    int32_t x = scaled(ui, part.x), y = scaled(ui, part.y);
    return (struct rect){whole.x + x, whole.y + y, scaled(ui, part.x + part.width) - x,
                         scaled(ui, part.y + part.height) - y};
}

static inline const char *say(const struct ui *ui, uint32_t word)
{
    return ui->words.text[word];
}

static inline struct phrase say_with(const struct ui *ui, uint32_t word, const char *first, const char *second)
{
    return words_fill(say(ui, word), first, second);
}

static inline struct phrase say_count(const struct ui *ui, int64_t count)
{
    return words_count(&ui->words, count < 0 ? 0 : count > UINT32_MAX ? UINT32_MAX : (uint32_t)count);
}

static inline const struct binding *binding_of(const struct ui *ui, uint32_t hotkey)
{
    return &ui->preferences->bindings[hotkey];
}

static inline struct binding_name key_name(const struct ui *ui, uint32_t hotkey)
{
    return binding_label(*binding_of(ui, hotkey), ui->caps, &ui->words);
}

// Its player's name, or else its colour's.
static inline const char *seat_name(const struct ui *ui, uint32_t seat)
{
    const char *name = lobby_name(ui->lobby, seat);
    return name ? name : words_colour(&ui->words, seat, ui->preferences->colour_blind);
}

static inline const char *product_name(const struct ui *ui, uint32_t product)
{
    return product_words(ui->world->rules, product)->name;
}

static inline const char *age_name(const struct ui *ui, uint32_t age)
{
    return ui->world->rules->economy.age_names[clamp_i32((int32_t)age, 1, AGE_COUNT) - 1];
}

// The seat that is played, or watched.
static inline const struct player *own_player(const struct ui *ui)
{
    return &ui->world->players[ui->chooser.seat];
}

static inline bool has_economy(const struct ui *ui)
{
    return ui->world->setup->population > 0;
}

static inline bool is_playing(const struct ui *ui)
{
    return !ui->chooser.watches && !ui->is_over;
}

static inline bool can_command(const struct ui *ui)
{
    return ui->picked.is_own && !ui->is_over;
}

static inline bool holds_shift(const struct ui *ui)
{
    return ui->modifiers & MODIFIER_SHIFT;
}

// The one selected unit or building, or 0.
static inline fyrd_entity sole_selected(const struct ui *ui)
{
    return ui->picked.now.count == 1 ? ui->picked.now.units[0] : 0;
}

// layout.c
void layout_update(struct ui *ui);
void layout_add(struct ui *ui, struct ui_button button);
void layout_add_at_side(struct ui *ui, struct ui_button button);
void layout_add_dialog(struct ui *ui, int32_t width, int32_t height); // designed lengths
uint32_t layout_seat_count(const struct ui *ui);
const struct ui_button *layout_button_at(const struct ui *ui, struct point point); // or NULL
const struct ui_button *layout_pointed_at(const struct ui *ui);                    // likewise

// keys.c
void keys_press(struct ui *ui, enum key key);
void keys_ask(struct ui *ui, enum hotkey hotkey);
void keys_scroll(struct ui *ui, uint32_t microseconds); // by the arrows and the window's edges

// pointer.c
void pointer_move(struct ui *ui, struct point to);
void pointer_press(struct ui *ui, const struct input *input);
void pointer_release(struct ui *ui, enum button button);
bool pointer_is_on_world(const struct ui *ui);
bool pointer_aim(const struct ui *ui, struct aim *aim); // false if it is on neither the world nor the minimap
struct rect pointer_box(const struct ui *ui);           // empty until the pointer has been dragged far enough

// finding.c
enum sought {
    SEEK_IDLE_WORKER,
    SEEK_IDLE_SOLDIER,
    SEEK_TOWN_CENTRE,
    SEEK_BARRACKS,
    SEEK_DOCK,
    SEEK_MARKET,
    SEEK_GATHERER, // and the next, by enum resource
};
void finding_next(struct ui *ui, enum sought sought); // with Shift, all of them
void finding_army(struct ui *ui);
void finding_show(struct ui *ui, fyrd_entity entity);    // selects it and looks at it
void finding_store_group(struct ui *ui, uint32_t group); // with Shift, it keeps those that it has
void finding_recall_group(struct ui *ui, uint32_t group);

// census.c
void census_advance(struct ui *ui);
enum resource census_work_of(const struct world *world, fyrd_entity worker); // or RESOURCE_COUNT
bool census_is_idle(const struct world *world, fyrd_entity entity, const struct order *order);

// orders.c. Each returns false, having said why, if the order was not written.
bool orders_give(struct ui *ui, struct command order); // to the selection
bool orders_give_one(struct ui *ui, struct command order,
                     fyrd_entity unit); // to one of the player's, or with 0 to none
bool orders_give_aimed(struct ui *ui, enum command_kind kind, const struct aim *aim);
void orders_form(struct ui *ui, enum formation formation);

// intents.c: what a right click does
struct intent {
    enum command_kind command; // COMMAND_SELECT: nothing
    enum word label;           // WORD_COUNT: it needs none
    uint32_t picture;
};
struct intent intent_at(const struct ui *ui, const struct aim *aim);
void intent_carry_out(struct ui *ui, const struct aim *aim);
bool intent_can_garrison(const struct ui *ui, fyrd_entity host);
enum harvest intent_source(const struct ui *ui, const struct aim *aim); // as far as the player knows

// placing.c: the building that waits for a click
void placing_advance(struct ui *ui);
enum refusal placing_refusal(const struct ui *ui, struct price *price);
bool placing_finish(struct ui *ui);

// reaches.c
void reaches_advance(struct ui *ui); // finds the flags
void reaches_draw(const struct ui *ui);

// grid.c
void grid_place(struct ui *ui);
void grid_draw(const struct ui *ui);
struct rect grid_cell_rect(const struct ui *ui, uint32_t cell);

// notices.c
void notices_add(struct ui *ui, struct phrase phrase, bool urgent);
void notices_say(struct ui *ui, uint32_t word);
void notices_refuse(struct ui *ui, enum refusal refusal);
void notices_sound_alarm(struct ui *ui, struct vec place, bool urgent);
void notices_visit_alarm(struct ui *ui);
void notices_advance(struct ui *ui);
const char *notices_reason(const struct ui *ui, enum refusal refusal);

// alerts.c
void alerts_skip(struct ui *ui); // what has happened so far is not news
void alerts_tell(struct ui *ui);

// objectives.c
void objectives_tell(struct ui *ui); // of those that have changed, and the scenario's messages

// decisions.c
void decisions_advance(struct ui *ui);
fyrd_entity decisions_hovered(const struct ui *ui); // the unit or building that the button under the pointer is for

#endif
