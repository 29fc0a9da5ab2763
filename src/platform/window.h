// The window: it shows a draw list through one of the back ends, and reports input.
#ifndef FYRD_PLATFORM_WINDOW_H
#define FYRD_PLATFORM_WINDOW_H

#include "engine/core/input.h"
#include "engine/gfx/software.h"

enum renderer { RENDERER_AUTO, RENDERER_SOFTWARE, RENDERER_GPU };

enum { WINDOW_MIN_WIDTH = 320, WINDOW_MIN_HEIGHT = 180 };

struct window;

struct window_def {
    fyrd_arena *arena; // it, the jobs and the list must outlive the window
    struct jobs *jobs;
    const struct draw_list *list;
    enum renderer renderer; // RENDERER_AUTO takes a GPU only if it is a real one
    enum simd simd;
    int32_t width, height; // 0: a size that suits the display, or 1920 by 1080 where there is none
    bool fullscreen;
    bool vsync;
    bool unseen;        // draw into memory, even where there is a display
    bool may_be_unseen; // with no display, draw into memory instead of failing
};

// One window at a time. Returns NULL, with the reason in `error`.
struct window *window_open(const struct window_def *def, fyrd_error *error);
void window_close(struct window *window); // NULL is allowed

// Makes the back end again, for another list. No sheet may be added at the time.
bool window_change_list(struct window *window, const struct draw_list *list, fyrd_error *error);

// "gpu", or the name of the software kernels.
const char *window_back_end(const struct window *window);

// False if it draws into memory, for want of a display.
bool window_is_seen(const struct window *window);

// Returns false when no input waits.
bool window_poll(struct window *window, struct input *input);

// Settles the size of the coming frame, in pixels. Call it after polling; it allocates only when the size changed.
bool window_begin(struct window *window, struct point *size, fyrd_error *error);

// Draws the ended list, and then shows it.
bool window_draw(struct window *window, struct render_report *report, fyrd_error *error);
void window_present(struct window *window);

// Draws the list again, into `target`, which has the frame's size. It may allocate.
bool window_capture(struct window *window, struct picture target, fyrd_error *error);

// A GPU keeps a copy of each sheet: add one at load, and remove it before it is released.
bool window_add_sheet(struct window *window, const struct sheet *sheet, fyrd_error *error);
void window_remove_sheet(struct window *window, const struct sheet *sheet);

void window_set_fullscreen(struct window *window, bool fills);

// While it is on, keys also give INPUT_TEXT, and a device with no keyboard shows one.
void window_set_typing(struct window *window, bool typing);

#endif
