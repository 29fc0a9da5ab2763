// The GPU back end: the draw list through SDL_RenderGeometryRaw, one batch for each run of a texture.
#ifndef FYRD_PLATFORM_GPU_H
#define FYRD_PLATFORM_GPU_H

#include "engine/gfx/draw_list.h"
#include "engine/gfx/render_report.h"

enum { GPU_MAX_SHEETS = 8 };

struct SDL_Window;
union SDL_Event;
struct gpu;

struct gpu_def {
    fyrd_arena *arena;
    struct SDL_Window *window;    // has no renderer and no surface yet, and must outlive the back end
    const struct draw_list *list; // the list that it draws
    bool vsync;
    bool only_hardware; // fail on a driver that emulates a GPU, such as llvmpipe
    int32_t page_rows;  // 0: the usual pages. Otherwise each is one column this tall, and no figure may be taller
};

// Makes the renderer and the texture pages. Returns NULL, with the reason in `error`, and leaves the window free.
struct gpu *gpu_create(const struct gpu_def *def, fyrd_error *error);
void gpu_destroy(struct gpu *gpu); // NULL is allowed

// Makes a sheet's texture now, where the first frame that shows the sheet would otherwise allocate it.
bool gpu_add_sheet(struct gpu *gpu, const struct sheet *sheet, fyrd_error *error);

// Call it before a sheet's memory is released.
void gpu_remove_sheet(struct gpu *gpu, const struct sheet *sheet);

// Pass it every event: after a lost device, the next frame makes the textures again.
void gpu_handle_event(struct gpu *gpu, const union SDL_Event *event);

// The size to give the camera, in pixels.
void gpu_output_size(const struct gpu *gpu, int32_t *width, int32_t *height);

// Draws the ended list. Allocates only for a larger window or after a lost device.
bool gpu_draw(struct gpu *gpu, struct render_report *report, fyrd_error *error);

// Reads back what gpu_draw drew, before it is presented. SDL allocates.
bool gpu_read(struct gpu *gpu, struct picture target, fyrd_error *error);

void gpu_present(struct gpu *gpu);

#endif
