// The inside of the GPU back end.
#ifndef FYRD_PLATFORM_GPU_LOCAL_H
#define FYRD_PLATFORM_GPU_LOCAL_H

#include <SDL.h>

#include "engine/gfx/draw_passes.h"
#include "engine/gfx/pages.h"
#include "platform/gpu.h"

// A longer run is split, so that SDL's own vertex buffer can be grown to its full size at load.
enum { BATCH_QUADS = 32768 };

struct texture {
    SDL_Texture *handle;
    int32_t width, height;
};

// A sheet's texture has a white texel below the sheet where it can, so that plain shapes do not end a batch of glyphs.
struct mirror {
    const struct sheet *sheet;
    struct texture texture;
    uint64_t version;
};

struct batch {
    SDL_Vertex *vertices;
    int32_t *indices;
    int32_t quads;
    const struct texture *texture; // or NULL
    struct spot oldest;            // of the figures that it shows, if its texture is a page
    uint32_t sent;                 // this frame
};

struct gpu {
    const struct draw_list *list;
    SDL_Renderer *renderer;
    bool lost;   // the device was reset, and every texture must be made again
    bool failed; // in this frame; `failure` says why
    fyrd_error failure;
    SDL_BlendMode over;

    struct page layouts[PAGE_KINDS];
    struct texture pages[PAGE_KINDS];
    struct spot *spots; // by figure, then layer
    struct mirror mirrors[GPU_MAX_SHEETS];
    struct texture canvas, shade, fog;
    int32_t width, height; // of the largest window that those three serve
    uint32_t *staging;
    struct batch batch;
};

// Keeps SDL's reason for the frame's first failure, and returns false.
bool gpu_fail(struct gpu *gpu, const char *what);

bool textures_reserve(struct gpu *gpu, fyrd_arena *arena, int32_t page_rows);

// Makes whatever is missing for a window of this size.
bool textures_make(struct gpu *gpu, int32_t width, int32_t height);

// Returns the page that holds a layer of a sprite, and where. Its pixels are sent unless they are there.
// NULL if it has no such layer.
const struct texture *textures_figure(struct gpu *gpu, const struct placed *sprite, enum figure_layer layer,
                                      struct rect *rect);

// Returns the sheet's texture, up to date, or NULL on failure.
const struct texture *textures_sheet(struct gpu *gpu, const struct sheet *sheet);
void textures_forget_sheet(struct gpu *gpu, const struct sheet *sheet);

void textures_send_fog(struct gpu *gpu);

// In pixels, of a target or of a texture.
struct area {
    float left, top, right, bottom;
};

bool batch_reserve(struct batch *batch, fyrd_arena *arena);
void batch_warm_up(struct gpu *gpu);
void batch_send(struct gpu *gpu);

// Each returns the four vertices that it adds to a batch for `texture`. An image's go clockwise from the top left.
SDL_Vertex *batch_quad(struct gpu *gpu, const struct texture *texture);
SDL_Vertex *batch_image(struct gpu *gpu, const struct texture *texture, struct area target, struct area source,
                        uint32_t tone);

static inline SDL_Color gpu_colour(uint32_t pixel)
{
    return (SDL_Color){(Uint8)(pixel >> 16), (Uint8)(pixel >> 8), (Uint8)pixel, (Uint8)(pixel >> 24)};
}

void passes_draw(struct gpu *gpu, struct render_report *report);

#endif
