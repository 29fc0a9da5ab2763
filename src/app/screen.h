// All that shows a match: the pack, the window, the view, the interface and the menus.
#ifndef FYRD_APP_SCREEN_H
#define FYRD_APP_SCREEN_H

#include "app/locations.h"
#include "app/meter.h"

// The window and the menus stay from one match to the next; the view and the interface do not.
struct screen {
    fyrd_heap *heap;
    struct jobs *jobs;
    const struct options *options;
    const struct locations *locations;
    struct settings *settings;

    fyrd_arena *arena;
    struct pack *pack;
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
};

// Set the first five members, and leave the rest zero. The first match opens the window.
bool screen_show_match(struct screen *screen, struct match *match, fixed speed, fyrd_error *error);
void screen_drop_match(struct screen *screen);
void screen_close(struct screen *screen);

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

// Writes the frame that was drawn last.
bool screen_write_png(struct screen *screen, const char *path, fyrd_error *error);

#endif
