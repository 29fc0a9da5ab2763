// All that shows a match: the pack, the window, the view, the interface and the menus.
#ifndef FYRD_APP_SCREEN_H
#define FYRD_APP_SCREEN_H

#include "app/locations.h"
#include "app/meter.h"

struct screen_art {
    fyrd_arena *arena; // holds the pack, and the mods' graphics
    struct pack *pack;
    bool is_modded;
};

// The window and the menus stay from one match to the next; the view and the interface do not.
struct screen {
    fyrd_heap *heap;
    struct jobs *jobs;
    const struct options *options;
    const struct locations *locations;
    struct settings *settings;

    fyrd_arena *arena;
    struct screen_art art;
    struct screen_art next_art; // for the next match, or none
    struct draw_list *list;
    struct draw_list_def room; // that the list has
    struct window *window;
    struct point size;
    bool fills; // the whole display
    struct key_caps caps;
    struct menu *menu;
    uint32_t matches_shown;

    struct match *match;
    struct view *view;
    struct ui *ui;        // NULL over the backdrop
    struct camera camera; // the backdrop's
    bool keeps_camera;    // the next match begins where `camera` is
};

// Set the first five members, and leave the rest zero. The first match opens the window.
bool screen_show_match(struct screen *screen, struct match *match, fixed speed, fyrd_error *error);
void screen_drop_match(struct screen *screen);
void screen_close(struct screen *screen);

// Whether the art and the text are there for a match, to find out while the last one can still go on.
bool screen_can_show(const struct screen *screen, const struct match *match, fyrd_error *error);

// Reads the mods' graphics again, for the next match, and shows its progress in the open window.
bool screen_prepare_art(struct screen *screen, fyrd_error *error);

struct data_sources screen_sources(const struct screen *screen);

// With mods that would change nothing, it succeeds and opens no pack.
bool screen_art_open(struct screen *screen, struct screen_art *art, bool with_mods, fyrd_error *error);
void screen_art_close(struct screen_art *art);

void screen_set_fullscreen(struct screen *screen, bool fills);

struct screen_frame {
    const struct meter *meter;
    uint32_t microseconds; // since the last frame
    fixed lag;             // as for the view
    bool unhurried;
    void (*draw_over)(void *context, struct draw_list *list, uint32_t microseconds);
    void *context;
};

// Draws and shows one frame, and counts its sprites and batches into `sample`.
bool screen_draw(struct screen *screen, const struct screen_frame *frame, struct frame_sample *sample,
                 fyrd_error *error);

// For a frame with no match in it: the first settles `size`, and the second shows what `draw` adds to black.
bool screen_follow_window(struct screen *screen, fyrd_error *error);
bool screen_draw_alone(struct screen *screen, void (*draw)(void *context, struct draw_list *list), void *context,
                       fyrd_error *error);

// Writes the frame that was drawn last.
bool screen_write_png(struct screen *screen, const char *path, fyrd_error *error);

#endif
