// The GPU's textures: pages, copies of sheets, and the targets. Each can be made again from what the CPU holds.
#include <string.h>

#include "platform/gpu_local.h"

_Static_assert((int)FOG_MAX_SIDE >= (int)PACK_MAX_SIDE, "the staging picture holds any figure too");

bool textures_reserve(struct gpu *gpu, fyrd_arena *arena, int32_t page_rows)
{
    // 160 MiB in all: several times what a window of 1920 by 1080 shows at once.
    static const int32_t columns[PAGE_KINDS] = {3, 2, 1}, heights[PAGE_KINDS] = {4096, 3072, PACK_MAX_SIDE};
    for (enum page_kind kind = 0; kind < PAGE_KINDS; kind++)
        gpu->layouts[kind] = page_rows ? (struct page){1, PACK_MAX_SIDE, page_rows, .end = 0}
                                       : (struct page){columns[kind], PACK_MAX_SIDE, heights[kind], .end = 0};
    gpu->spots = FYRD_PUSH(arena, struct spot, (size_t)gpu->list->def.pack->figure_count * LAYERS);
    gpu->staging = FYRD_RESERVE(arena, uint32_t, (size_t)FOG_MAX_SIDE * FOG_MAX_SIDE);
    return gpu->spots && gpu->staging;
}

static void drop(struct texture *texture)
{
    if (texture->handle)
        SDL_DestroyTexture(texture->handle);
    *texture = (struct texture){0};
}

static bool make(struct gpu *gpu, struct texture *texture, int access, SDL_ScaleMode scaling, int32_t width,
                 int32_t height)
{
    drop(texture);
    SDL_Texture *handle = SDL_CreateTexture(gpu->renderer, SDL_PIXELFORMAT_ARGB8888, access, width, height);
    if (!handle)
        return gpu_fail(gpu, "make a texture");
    SDL_SetTextureBlendMode(handle, gpu->over);
    SDL_SetTextureScaleMode(handle, scaling);
    *texture = (struct texture){handle, width, height};
    return true;
}

static void upload(struct gpu *gpu, const struct texture *texture, int32_t x, int32_t y, struct picture picture)
{
    if (SDL_UpdateTexture(texture->handle, &(SDL_Rect){x, y, picture.width, picture.height}, picture.pixels,
                          picture.pitch * 4) != 0)
        gpu_fail(gpu, "fill a texture");
}

static bool make_pages(struct gpu *gpu)
{
    // Shadows that overlap are no darker than the darkest. A driver that cannot do that blends them, which is close.
    SDL_BlendMode greatest =
        SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_MAXIMUM,
                                   SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_MAXIMUM);
    for (enum page_kind kind = 0; kind < PAGE_KINDS; kind++) {
        struct page *layout = &gpu->layouts[kind];
        if (gpu->pages[kind].handle)
            continue;
        if (!make(gpu, &gpu->pages[kind], SDL_TEXTUREACCESS_STATIC, SDL_ScaleModeNearest,
                  layout->columns * layout->column_width, layout->height))
            return false;
        page_clear(layout);
        if (kind == PAGE_SHADOW)
            SDL_SetTextureBlendMode(gpu->pages[kind].handle, greatest);
    }
    return true;
}

static bool make_targets(struct gpu *gpu, int32_t width, int32_t height)
{
    if (width <= gpu->width && height <= gpu->height)
        return true;
    gpu->width = gpu->height = 0;
    int32_t across = canvas_most(width);
    int32_t down = canvas_most(height);
    if (!make(gpu, &gpu->canvas, SDL_TEXTUREACCESS_TARGET, SDL_ScaleModeLinear, across, down) ||
        !make(gpu, &gpu->shade, SDL_TEXTUREACCESS_TARGET, SDL_ScaleModeNearest, across, down) ||
        !make(gpu, &gpu->fog, SDL_TEXTUREACCESS_STATIC, SDL_ScaleModeLinear, fog_most(across), fog_most(down)))
        return false;
    SDL_SetTextureBlendMode(gpu->canvas.handle, SDL_BLENDMODE_NONE);
    gpu->width = width;
    gpu->height = height;
    return true;
}

static bool make_mirror(struct gpu *gpu, struct mirror *mirror)
{
    struct picture picture = mirror->sheet->picture;
    bool has_white = picture.height < SHEET_MAX_SIDE;
    if (!make(gpu, &mirror->texture, SDL_TEXTUREACCESS_STATIC, SDL_ScaleModeLinear, picture.width,
              picture.height + has_white))
        return false;
    mirror->version = 0;
    if (has_white)
        upload(gpu, &mirror->texture, 0, picture.height, (struct picture){&(uint32_t){COLOUR_WHITE}, 1, 1, 1});
    return true;
}

static void drop_all(struct gpu *gpu)
{
    for (enum page_kind kind = 0; kind < PAGE_KINDS; kind++)
        drop(&gpu->pages[kind]);
    for (int32_t i = 0; i < GPU_MAX_SHEETS; i++)
        drop(&gpu->mirrors[i].texture);
    gpu->width = gpu->height = 0;
    gpu->lost = false;
}

bool textures_make(struct gpu *gpu, int32_t width, int32_t height)
{
    if (gpu->lost)
        drop_all(gpu);
    if (!make_pages(gpu))
        return false;
    for (struct mirror *mirror = gpu->mirrors; mirror < gpu->mirrors + GPU_MAX_SHEETS; mirror++) {
        if (mirror->sheet && !mirror->texture.handle && !make_mirror(gpu, mirror))
            return false;
    }
    return make_targets(gpu, width, height);
}

const struct texture *textures_figure(struct gpu *gpu, const struct placed *sprite, enum figure_layer layer,
                                      struct rect *rect)
{
    const struct pack *pack = gpu->list->def.pack;
    int32_t level = gpu->list->canvas.level;
    const struct figure *figure = pack_figure(pack, sprite->graphic, sprite->frame, level);
    struct box box = figure_box(figure, layer);
    if (box.width == 0)
        return NULL;
    struct page *layout = &gpu->layouts[layer_page(layer)];
    const struct texture *page = &gpu->pages[layer_page(layer)];
    struct batch *batch = &gpu->batch;
    struct spot *spot =
        &gpu->spots[(size_t)pack_figure_number(pack, sprite->graphic, sprite->frame, level) * LAYERS + layer];
    bool there = page_holds(layout, *spot);
    if (!there)
        *spot = page_place(layout, box.width, box.height);
    // The quads that wait must be drawn before what they show is written over.
    if (batch->texture != page || batch->quads == BATCH_QUADS || !page_holds(layout, batch->oldest))
        batch_send(gpu);
    if (batch->quads == 0 || spot->row < batch->oldest.row)
        batch->oldest = *spot;
    *rect = page_rect(layout, *spot, box.width, box.height);
    if (!there) {
        struct picture picture = {gpu->staging, box.width, box.height, box.width};
        figure_paint(figure, layer, picture);
        upload(gpu, page, rect->x, rect->y, picture);
    }
    return page;
}

// Sends each run of changed cells in a row as one rectangle.
static void update_mirror(struct gpu *gpu, struct mirror *mirror)
{
    const struct sheet *sheet = mirror->sheet;
    const struct rect whole = {0, 0, sheet->picture.width, sheet->picture.height};
    for (int32_t row = 0; row < sheet->rows; row++) {
        const uint64_t *versions = sheet->cell_versions + row * sheet->columns;
        for (int32_t column = 0; column < sheet->columns; column++) {
            int32_t first = column;
            while (column < sheet->columns && versions[column] > mirror->version)
                column++;
            struct rect part = {first * SHEET_CELL, row * SHEET_CELL, (column - first) * SHEET_CELL, SHEET_CELL};
            if (column > first)
                upload(gpu, &mirror->texture, part.x, part.y,
                       picture_part(sheet->picture, rect_intersect(part, whole)));
        }
    }
    mirror->version = sheet->version;
}

static struct mirror *find_mirror(struct gpu *gpu, const struct sheet *sheet)
{
    for (int32_t i = 0; i < GPU_MAX_SHEETS; i++) {
        if (gpu->mirrors[i].sheet == sheet)
            return &gpu->mirrors[i];
    }
    return NULL;
}

const struct texture *textures_sheet(struct gpu *gpu, const struct sheet *sheet)
{
    struct mirror *mirror = find_mirror(gpu, sheet);
    if (!mirror) {
        mirror = find_mirror(gpu, NULL);
        if (!mirror) {
            SDL_SetError("it keeps at most %d", GPU_MAX_SHEETS);
            gpu_fail(gpu, "take another sheet");
            return NULL;
        }
        mirror->sheet = sheet;
    }
    if (!mirror->texture.handle && !make_mirror(gpu, mirror)) {
        mirror->sheet = NULL;
        return NULL;
    }
    if (mirror->version != sheet->version)
        update_mirror(gpu, mirror);
    return &mirror->texture;
}

void textures_forget_sheet(struct gpu *gpu, const struct sheet *sheet)
{
    struct mirror *mirror = find_mirror(gpu, sheet);
    if (mirror) {
        drop(&mirror->texture);
        mirror->sheet = NULL;
    }
}

void textures_send_fog(struct gpu *gpu)
{
    const struct fog_grid *fog = &gpu->list->fog;
    for (int32_t i = 0; i < fog->columns * fog->rows; i++)
        gpu->staging[i] = (255U - fog->light[i]) << 24;
    upload(gpu, &gpu->fog, 0, 0, (struct picture){gpu->staging, fog->columns, fog->rows, fog->columns});
}
