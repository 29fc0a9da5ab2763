// Lays frames out like words on a page, and writes the page as a PNG.
#include "forge/gallery.h"

#include "engine/core/error.h"
#include "engine/gfx/png_file.h"
#include "engine/script/schema.h"
#include "forge/render.h"

enum { PAGE_WIDTH = 1600, GAP = 6, SHADOW_DARKNESS = 115, MOST_SHOWN = 4 };

#define GRASS 0xFF5E8A3AU

struct exhibit {
    struct source_frame frame; // with no art, only its size: the picture is in the pack
    uint16_t graphic, number;
    uint32_t colour;
    int32_t x, y;
};

struct page {
    struct exhibit *exhibits;
    uint32_t count;
    const struct pack *pack;
};

static uint32_t colour_for(uint32_t index)
{
    static const uint32_t colours[] = {0xFF2F62F0, 0xFFE02A22, 0xFFF2D42C};
    return colours[index % COUNT_OF(colours)];
}

// The frames of a row stand on one line. Returns the page's size.
static struct rect lay_out(const struct page *page)
{
    struct rect size = {.width = GAP, .height = GAP};
    for (uint32_t first = 0, end = 0; first < page->count; first = end) {
        int32_t x = GAP, above = 0, below = 0;
        for (; end < page->count && (end == first || x + page->exhibits[end].frame.width <= PAGE_WIDTH); end++) {
            struct exhibit *exhibit = &page->exhibits[end];
            exhibit->x = x;
            x += exhibit->frame.width + GAP;
            above = max_i32(above, exhibit->frame.anchor_y);
            below = max_i32(below, exhibit->frame.height - exhibit->frame.anchor_y);
        }
        for (uint32_t i = first; i < end; i++)
            page->exhibits[i].y = size.height + above - page->exhibits[i].frame.anchor_y;
        size.width = max_i32(size.width, x);
        size.height += above + below + GAP;
    }
    return size;
}

static void paint_frame(const struct source_frame *frame, uint32_t colour, struct picture target)
{
    for (int32_t y = 0; y < frame->height; y++) {
        uint32_t *row = picture_row(target, y);
        for (int32_t x = 0, i = y * frame->width; x < frame->width; x++, i++) {
            uint32_t ground = pixel_over(pixel_scale((uint32_t)SHADOW_DARKNESS << 24, frame->shadow[i]), row[x]);
            row[x] = pixel_over(pixel_add(frame->art[i], pixel_scale(colour & ~COLOUR_BLACK, frame->mask[i])), ground);
        }
    }
}

static bool write_page(const struct page *page, const char *path, fyrd_arena *arena, fyrd_error *error)
{
    struct rect size = lay_out(page);
    size_t count = (size_t)size.width * (size_t)size.height;
    struct picture picture = {FYRD_RESERVE(arena, uint32_t, count), size.width, size.height, size.width};
    if (!picture.pixels)
        return error_set(error, FYRD_ERROR_MEMORY, "%s: no memory for %dx%d pixels", path, size.width, size.height);
    for (size_t i = 0; i < count; i++)
        picture.pixels[i] = GRASS;
    for (uint32_t i = 0; i < page->count; i++) {
        const struct exhibit *exhibit = &page->exhibits[i];
        const struct source_frame *frame = &exhibit->frame;
        struct picture part = picture_part(picture, (struct rect){exhibit->x, exhibit->y, frame->width, frame->height});
        if (frame->art)
            paint_frame(frame, exhibit->colour, part);
        else
            pack_paint_portrait(page->pack, exhibit->graphic, exhibit->number, exhibit->colour, part);
    }
    return picture_write_png(picture, PICTURE_OPAQUE, path, error);
}

static void show_packed(struct page *page, uint16_t graphic, uint16_t number)
{
    struct rect bounds = pack_frame_bounds(page->pack, graphic, number);
    struct source_frame size = {bounds.width, bounds.height, -bounds.x, .anchor_y = -bounds.y};
    if (!rect_is_empty(bounds))
        page->exhibits[page->count++] = (struct exhibit){size, graphic, number, .colour = colour_for(graphic)};
}

static void show_graphic(struct page *page, uint16_t graphic)
{
    struct pack_animation animation;
    pack_find_animation(page->pack, graphic, "idle", &animation);
    bool turns = animation.directions > 1;
    uint32_t choices = turns ? animation.directions : animation.steps, shown = min_u32(choices, MOST_SHOWN);
    for (uint32_t i = 0; i < shown; i++)
        show_packed(page, graphic, pack_frame(animation, turns ? i * choices / shown : 0, turns ? 0 : i));
    for (uint32_t i = 1; i < pack_animation_count(page->pack, graphic); i++) {
        pack_find_animation(page->pack, graphic, pack_animation_name(page->pack, graphic, i), &animation);
        show_packed(page, graphic, pack_frame(animation, 0, animation.steps / 2U));
    }
}

bool gallery_write_contact_sheet(const char *pack_path, const char *path, fyrd_arena *arena, fyrd_error *error)
{
    struct pack *pack = pack_open(pack_path, arena, error);
    if (!pack)
        return false;
    uint32_t graphics = pack_graphic_count(pack);
    struct page page = {FYRD_PUSH(arena, struct exhibit, graphics * (MOST_SHOWN + MODEL_MAX_CLIPS) + 1), 0, pack};
    for (uint32_t graphic = 0; page.exhibits && graphic < graphics; graphic++)
        show_graphic(&page, (uint16_t)graphic);
    bool done = page.exhibits ? write_page(&page, path, arena, error)
                              : error_set(error, FYRD_ERROR_MEMORY, "%s: no memory for the contact sheet", path);
    pack_close(pack);
    return done;
}

static bool show_model(struct page *page, const struct preview_def *def, uint32_t index, fyrd_arena *scratch,
                       fyrd_arena *arena, fyrd_error *error)
{
    const struct model *model = def->models[index];
    const struct clip *clip = model->clips, *end = clip + model->clip_count;
    while (def->clip && clip < end && !data_same(clip->name, def->clip))
        clip++;
    if (clip == end || clip->frames == 0)
        return error_set(error, FYRD_ERROR_INVALID, "%s: '%s' has no animation '%s'", model->where, model->name,
                         def->clip);
    bool turns = !def->clip && clip->directions > 1;
    struct stage stage;
    for (uint32_t i = 0; i < (turns ? clip->directions : clip->frames); i++) {
        struct exhibit *exhibit = &page->exhibits[page->count++];
        exhibit->colour = colour_for(index);
        if ((i == 0 || !turns) && !render_prepare(&stage, model, clip, i, scratch, error))
            return false;
        if (!render_frame(&stage, turns ? i : def->direction % clip->directions, def->zoom, arena, &exhibit->frame,
                          error))
            return false;
    }
    return true;
}

bool gallery_write_preview(const struct preview_def *def, const char *path, fyrd_arena *arena, fyrd_error *error)
{
    size_t most = (size_t)def->model_count * (MODEL_MAX_DIRECTIONS + MODEL_MAX_FRAMES);
    struct page page = {.exhibits = FYRD_PUSH(arena, struct exhibit, most)};
    if (!page.exhibits)
        return error_set(error, FYRD_ERROR_MEMORY, "%s: no memory for the preview", path);
    fyrd_arena *scratch = fyrd_arena_create(&(fyrd_arena_def){def->heap, .grows = true}, error);
    bool done = scratch != NULL;
    for (uint32_t i = 0; done && i < def->model_count; i++)
        done = show_model(&page, def, i, scratch, arena, error);
    fyrd_arena_destroy(scratch);
    return done && write_page(&page, path, arena, error);
}
