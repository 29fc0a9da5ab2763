// The interface: it turns input into commands, and draws what the player needs to know over the world.
//
// It reads a const world, and after ui_create it allocates nothing.
#ifndef FYRD_GAME_UI_UI_H
#define FYRD_GAME_UI_UI_H

#include "engine/core/input.h"
#include "engine/script/mods.h"
#include "game/ui/preferences.h"
#include "game/view/view.h"

enum { UI_COMMANDS = 15 };

struct lobby;
struct ui;

struct ui_def {
    fyrd_arena *arena; // should grow. It, and all that is pointed to below, must outlive the interface
    const struct world *world;
    const struct view *view;
    const struct pack *pack;
    struct journal *orders;      // where the player's commands go, for the coming tick
    struct data_sources sources; // of text.txt
    struct camera camera;
    const struct preferences *preferences; // read afresh in every frame; NULL: the defaults
    const struct key_caps *caps;           // likewise; NULL: a US keyboard's
    fixed speed;
    uint32_t seat; // plus one; 0: the first human's, or with none the player watches
    bool watches;  // even if there is a human's seat
    bool revealed;
    bool shows_frame_rate, nav_overlay, selects_army;
};

// What the player asks of the program, rather than of the world.
struct ui_wishes {
    fixed speed;   // 0 while paused
    uint32_t cues; // sounds: see game/sound/cue.h
    bool quit, menu, quick_save, quick_load, toggle_fullscreen;
    bool pause; // or its end, in a shared match
};

// A button of the command grid.
struct ui_command {
    struct rect rect;
    const char *label;
    enum hotkey hotkey;
    bool enabled;
};

// Returns NULL, with the reason in `error`.
struct ui *ui_create(const struct ui_def *def, fyrd_error *error);
void ui_destroy(struct ui *ui); // NULL is allowed

// Holds its glyphs, portraits and minimap.
const struct sheet *ui_sheet(const struct ui *ui);

// A frame is: ui_input for each event, ui_take_wishes, the ticks, ui_advance, the view, then ui_draw.
void ui_input(struct ui *ui, const struct input *input);
struct ui_wishes ui_take_wishes(struct ui *ui);
void ui_advance(struct ui *ui, struct point window_size, uint32_t microseconds);

// What the view should show. It points into the interface, and is good until the next call that changes it.
struct view_frame ui_view_frame(const struct ui *ui);

// `frame_rate` is in tenths of a frame a second, and `frame_time` in microseconds.
void ui_draw(struct ui *ui, struct draw_list *list, uint32_t frame_rate, uint32_t frame_time);

// For other hands than a mouse and keys. `command` is a place among those that ui_commands last gave.
uint32_t ui_commands(const struct ui *ui, struct ui_command commands[UI_COMMANDS]);
void ui_draw_command(struct ui *ui, struct draw_list *list, uint32_t command, struct rect rect);
void ui_press_command(struct ui *ui, uint32_t command);
void ui_press_hotkey(struct ui *ui, enum hotkey hotkey);

// Shows a line among the notices. Nothing in `text` has a meaning.
void ui_tell(struct ui *ui, const char *text);

// Shows a watcher what `seat` has, and unless `revealed` only what it sees. A player's view stays their own.
// What has happened since the last frame goes untold, so call it after seeking too.
void ui_watch(struct ui *ui, uint32_t seat, bool revealed);

// Keeps the notices below a panel of someone else's, which ends at this height; and says when that must stand aside.
void ui_leave_room(struct ui *ui, int32_t pixels);
bool ui_shows_dialog(const struct ui *ui);

// A network match has its players' names, and a pause and speed that are not this player's alone. `lobby` is read
// afresh in every frame, and is NULL once the match is no longer shared.
void ui_share(struct ui *ui, const struct lobby *lobby);
void ui_lose_orders(struct ui *ui); // the last were too many to send

#endif
