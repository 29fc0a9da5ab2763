// The interface's state, and what its files ask of each other.
#ifndef FYRD_GAME_UI_UI_LOCAL_H
#define FYRD_GAME_UI_UI_LOCAL_H

#include "engine/gfx/text.h"
#include "game/ui/icons.h"
#include "game/ui/theme.h"
#include "game/ui/ui.h"
#include "game/ui/words.h"
#include "game/view/minimap.h"

enum { MOST_BUTTONS = 32 + UPGRADE_ACTIONS + DECISION_ACTIONS, MOST_MARKERS = 8, MOST_NOTICES = 4 };

// Lengths are designed for a window 720 pixels high, and pass through `scaled`.
enum {
    ICON_SIZE = 22,
    PORTRAIT_SIZE = 58,
    MINIMAP_WIDTH = 272,
    PANEL_PAD = 9,
    HEADING_HEIGHT = 22,
    CARD_HEIGHT = 84,
    CLOCK_WIDTH = 84,
    DIALOG_PAD = 26,
    TITLE_HEIGHT = 84,
    ROW_HEIGHT = 26,
    BUTTON_HEIGHT = 36,
};

enum { RESULT_HEADING_ROWS = 2 };

enum dialog { DIALOG_NONE, DIALOG_MENU, DIALOG_CONTROLS, DIALOG_RESULT };
enum drag { DRAG_NONE, DRAG_BOX, DRAG_MINIMAP, DRAG_BUTTON };

// What a newcomer is shown next.
enum lesson { LESSON_SELECT, LESSON_ORDER, LESSON_LOOK, LESSON_DONE };

struct ui_button {
    struct rect rect;
    enum action action;
    enum word label; // of one outside the grid and the selection
    bool lit, disabled;
};

// Where everything is, in window pixels. A panel that is not shown is empty.
struct layout {
    fixed scale;
    struct rect score, commands, selection, map_panel, minimap, dialog;
    struct ui_button buttons[MOST_BUTTONS];
    uint32_t button_count;
};

struct pointer {
    struct point at;
    bool inside; // the window
    bool pans;   // the middle button is down
    enum drag drag;
    struct point anchor; // of a box, in world units, so that it stays put while the camera scrolls
    enum action pressed;
    bool is_double;
};

struct notice {
    struct phrase phrase;
    uint64_t until;
    bool urgent;
};

// The messages on the screen, and what they have already told.
struct notices {
    struct notice lines[MOST_NOTICES]; // oldest first
    uint32_t count;
    uint32_t refusals, defeated_seats;
    uint64_t deaths;
    uint64_t known[MAX_TECHNOLOGIES / 64];
    uint32_t messages;
    uint8_t objectives[MAX_OBJECTIVES]; // enum objective_state
    struct vec alarm;                   // where the player last lost a unit out of sight, or a message pointed
    uint64_t alarm_until, quiet_until;
};

// A decision that the player is shown, with the target that its button would take.
struct proposal {
    fyrd_decision decision;
    fyrd_decision_pair pair;
    bool is_available;
};

// The parts of the sheet, and what each was last painted with.
struct pictures {
    struct sheet *sheet;
    struct rect icons[ICON_COUNT];
    int32_t icon_size;
    struct portrait {
        struct rect part;
        int32_t size;
        uint32_t type, seat;
    } portraits[SUMMARY_KINDS];
    uint16_t *portrait_frames; // by type
    struct rect minimap;
    uint64_t minimap_due;
};

struct ui {
    struct chooser chooser;
    const struct world *world;
    const struct view *view;
    const struct pack *pack;
    struct journal *orders;
    struct words words;
    char letters[LETTER_KEYS];
    struct text *text;
    struct minimap *minimap;
    struct pictures pictures;
    uint32_t first_units; // in the world when the match began
    bool can_grow, has_menu;

    uint64_t now; // microseconds on the screen, pauses included
    struct camera camera;
    struct point scroll_owed; // millionths of a pixel
    struct layout layout;
    struct pointer pointer;
    uint32_t modifiers;
    bool held[KEY_COUNT];

    struct picked picked;
    fyrd_entity *found; // room for every unit
    fyrd_entity hovered;
    uint32_t refreshed_tick;
    uint32_t last_group;
    uint64_t last_group_until; // pressing its key again before this looks at it

    enum action armed; // the order that the next click gives, or ACTION_NONE
    enum formation formation;
    struct command march; // the selection's one order, if that is to go somewhere; else COMMAND_SELECT
    struct view_marker markers[MOST_MARKERS];
    uint32_t next_marker;

    struct proposal offers[DECISION_ACTIONS];
    uint32_t offer_count;
    uint64_t offers_due;

    enum dialog dialog;
    uint32_t focus; // the button of the dialog that Enter presses
    bool is_over;   // for this player
    uint32_t end_tick;
    enum lesson lesson;
    uint64_t lesson_until;
    struct notices notices;
    struct ui_wishes wishes; // its speed is the one to go back to after a pause
    bool paused, all_bars, shows_frame_rate, nav_overlay;
};

static inline int32_t scaled(const struct ui *ui, int32_t length)
{
    return (length * ui->layout.scale + FIXED_HALF) >> FIXED_BITS;
}

static inline struct rect window_rect(const struct ui *ui)
{
    return (struct rect){0, 0, ui->camera.now.width, ui->camera.now.height};
}

static inline const char *say(const struct ui *ui, enum word word)
{
    return ui->words.text[word];
}

// What is printed on the key that is `capital` on a US keyboard.
static inline struct phrase key_name(const struct ui *ui, char capital)
{
    return (struct phrase){{ui->letters[capital - 'A']}};
}

static inline enum word action_label(enum action action)
{
    return (enum word)(WORD_AGGRESSIVE + 2 * action);
}

// The units that keep a seat in the match, so that its count ends at 0.
static inline uint32_t army_size(const struct ui *ui, uint32_t seat)
{
    const struct player *player = &ui->world->players[seat];
    uint8_t victory = ui->world->setup->victory;
    return victory == VICTORY_AT_SEA ? player->ships : player->units - (victory == VICTORY_ON_LAND ? player->ships : 0);
}

static inline bool can_command(const struct ui *ui)
{
    return ui->picked.is_own && !ui->is_over;
}

// actions.c
void action_perform(struct ui *ui, enum action action);
void action_open(struct ui *ui, enum dialog dialog);

// keys.c
void keys_press(struct ui *ui, enum key key);
void keys_scroll(struct ui *ui, uint32_t microseconds); // by the arrows and the window's edges

// pointer.c
void pointer_move(struct ui *ui, struct point to);
void pointer_press(struct ui *ui, const struct input *input);
void pointer_release(struct ui *ui, enum button button);
bool pointer_is_on_world(const struct ui *ui);
struct rect pointer_box(const struct ui *ui); // empty until the pointer has been dragged far enough

// orders.c
enum intent { INTENT_MOVE, INTENT_ATTACK, INTENT_CONVERT, INTENT_HEAL };
enum intent orders_intent(const struct ui *ui, fyrd_entity target); // of a right click; `target` may be 0
void orders_obvious(struct ui *ui, struct vec point, fyrd_entity target);
bool orders_armed(struct ui *ui, struct vec point, fyrd_entity target); // false if it needs another target
void orders_give(struct ui *ui, struct command order);                  // to the selection
void orders_form(struct ui *ui, enum formation formation);

// upgrades.c
void upgrades_place(struct ui *ui);
void upgrades_order(struct ui *ui, uint32_t place);
void upgrades_tell(struct ui *ui); // of those that have just been finished
void upgrades_draw(const struct ui *ui, struct draw_list *list, const struct ui_button *button);

// decisions.c
void decisions_advance(struct ui *ui);
void decisions_place(struct ui *ui);
void decisions_take(struct ui *ui, uint32_t place);
fyrd_entity
decisions_hovered(const struct ui *ui); // the unit or building that the button under the pointer is aimed at
void decisions_draw(const struct ui *ui, struct draw_list *list, const struct ui_button *button);

// objectives.c
void objectives_tell(struct ui *ui); // of those that have changed, and the scenario's messages
void objectives_draw(const struct ui *ui, struct draw_list *list);

// notices.c
void notices_sound_alarm(struct ui *ui, struct vec place);
void notices_add(struct ui *ui, struct phrase phrase, bool urgent);
void notices_say(struct ui *ui, enum word word);
void notices_advance(struct ui *ui);

// layout.c
void layout_update(struct ui *ui);
uint32_t layout_seat_count(const struct ui *ui);
struct rect layout_side_row(const struct ui *ui, int32_t row);                     // of the buttons at the top right
const struct ui_button *layout_button_at(const struct ui *ui, struct point point); // or NULL

// pictures.c
bool pictures_init(struct ui *ui, fyrd_arena *arena, fyrd_error *error);
void pictures_update(struct ui *ui);

// Drawing: hud.c, panels.c and dialogs.c
void hud_draw(struct ui *ui, struct draw_list *list, uint32_t frame_rate, uint32_t frame_time);
void panels_draw(struct ui *ui, struct draw_list *list);
void dialogs_draw(struct ui *ui, struct draw_list *list);

#endif
