// The menus' sheet, and the pictures that are painted into it from arithmetic: the banner and the cursor.
#include "game/menu/menu_local.h"

#include <math.h>
#include <string.h>

#include "engine/core/error.h"
#include "game/view/icon.h"

enum { GLYPHS_SIDE = 1024, CURSOR = 24, EMBLEM_MOST = 384 };

// The glyphs are at the top left, the small pictures are beneath them, and the easel is to their right.
bool artwork_init(struct menu *menu, fyrd_error *error)
{
    struct artwork *artwork = &menu->artwork;
    artwork->sheet = sheet_create(menu->arena, GLYPHS_SIDE + EASEL_WIDTH, EASEL_HEIGHT, error);
    menu->text =
        artwork->sheet ? text_create(&(struct text_def){.arena = menu->arena, .sheet = artwork->sheet}, error) : NULL;
    artwork->grain = (struct rect){0, GLYPHS_SIDE, GRAIN_WIDTH, GRAIN_HEIGHT};
    for (int32_t i = 0; i < 4; i++)
        artwork->corners[i] = (struct rect){i * CORNER * MOST_SCALE, GLYPHS_SIDE + GRAIN_HEIGHT, 0, 0};
    artwork->cursor = (struct rect){4 * CORNER * MOST_SCALE, GLYPHS_SIDE + GRAIN_HEIGHT, 0, 0};
    artwork->emblem = (struct rect){0, EASEL_HEIGHT - EMBLEM_MOST, 0, 0};
    artwork->easel = (struct rect){GLYPHS_SIDE, 0, 0, 0};
    return menu->text != NULL;
}

static struct picture clear(struct artwork *artwork, struct rect *part, int32_t width, int32_t height)
{
    part->width = max_i32(width, 1);
    part->height = max_i32(height, 1);
    struct picture picture = sheet_edit(artwork->sheet, *part);
    for (int32_t y = 0; y < picture.height; y++)
        memset(picture_row(picture, y), 0, (size_t)picture.width * sizeof(uint32_t));
    return picture;
}

static void paint_cursor(struct picture picture)
{
    float scale = (float)picture.width / CURSOR;
    for (int pass = 0; pass < 2; pass++)
        for (int step = 0; step <= 12; step++) {
            float share = (float)step / 12, notch = 4 * fabsf(share - 0.5F);
            struct spot end = {(3 + 11 * share + notch * 1.2F) * scale, (16 - 5 * share + notch * 1.2F) * scale};
            paint_stroke(picture, (struct spot){3 * scale, 3 * scale}, end, (pass ? 1.6F : 4) * scale,
                         pass ? COLOUR_GOLD : COLOUR_SHADE);
        }
}

static void follow_scale(struct menu *menu)
{
    struct artwork *artwork = &menu->artwork;
    const struct pen *pen = &menu->form.pen;
    if (artwork->scale == pen->scale)
        return;
    if (!artwork->scale)
        paint_grain(sheet_edit(artwork->sheet, artwork->grain));
    artwork->scale = pen->scale;
    for (int32_t i = 0; i < 4; i++)
        paint_corner(clear(artwork, &artwork->corners[i], pen_scaled(pen, CORNER), pen_scaled(pen, CORNER)), i);
    paint_cursor(clear(artwork, &artwork->cursor, pen_scaled(pen, CURSOR), pen_scaled(pen, CURSOR)));
}

void artwork_panel(struct menu *menu, struct rect rect)
{
    const struct artwork *artwork = &menu->artwork;
    const struct pen *pen = &menu->form.pen;
    follow_scale(menu);
    for (int32_t ring = 1, width = 3 * pen_hairline(pen); ring <= 5; ring++)
        pen_outline(pen, rect_inset(rect, -ring * width), width, with_alpha(COLOUR_SHADE, 110U >> (ring - 1)));
    pen_panel(pen, rect);
    struct rect inside = rect_inset(rect, 4 * pen_hairline(pen));
    draw_clip(pen->list, inside);
    for (int32_t y = 0; y < inside.height; y += GRAIN_HEIGHT)
        for (int32_t x = 0; x < inside.width; x += GRAIN_WIDTH)
            draw_image(pen->list, artwork->sheet, artwork->grain, (struct point){inside.x + x, inside.y + y},
                       COLOUR_WHITE);
    draw_clip(pen->list, menu->form.window);
    for (int32_t i = 0, side = artwork->corners[0].width; i < 4; i++)
        draw_image(pen->list, artwork->sheet, artwork->corners[i],
                   (struct point){rect.x + (i & 1) * (rect.width - side), rect.y + i / 2 * (rect.height - side)},
                   COLOUR_WHITE);
}

void artwork_cursor(struct menu *menu, struct point at)
{
    int32_t tip = pen_scaled(&menu->form.pen, 2);
    follow_scale(menu);
    draw_image(menu->form.pen.list, menu->artwork.sheet, menu->artwork.cursor, (struct point){at.x - tip, at.y - tip},
               COLOUR_WHITE);
}

void artwork_emblem(struct menu *menu, struct rect rect, const char *icon_name, uint32_t colour)
{
    struct artwork *artwork = &menu->artwork;
    int32_t side = clamp_i32(rect.width, 1, EMBLEM_MOST);
    if (artwork->emblem_name != icon_name || artwork->emblem.width != side) {
        struct icon icon;
        icon_find(menu->def.pack, icon_name, &icon);
        icon_blend(menu->def.pack, icon, colour, clear(artwork, &artwork->emblem, side, side));
        artwork->emblem_name = icon_name;
    }
    draw_image(menu->form.pen.list, artwork->sheet, artwork->emblem, (struct point){rect.x, rect.y}, COLOUR_WHITE);
}

bool easel_begin(struct menu *menu, enum painting painting, uint64_t subject, struct rect rect, struct picture *picture)
{
    struct artwork *artwork = &menu->artwork;
    int32_t width = clamp_i32(rect.width, 1, EASEL_WIDTH), height = clamp_i32(rect.height, 1, EASEL_HEIGHT);
    if (artwork->painting == painting && artwork->subject == subject && artwork->easel.width == width &&
        artwork->easel.height == height)
        return false;
    artwork->painting = painting;
    artwork->subject = subject;
    *picture = clear(artwork, &artwork->easel, width, height);
    return true;
}

void easel_show(const struct menu *menu, struct rect rect)
{
    draw_image(menu->form.pen.list, menu->artwork.sheet, menu->artwork.easel, (struct point){rect.x, rect.y},
               COLOUR_WHITE);
}

// How far a place is inside a swallow-tailed cloth whose top has no hem.
static float depth_in_banner(float x, float y, float width, float height)
{
    float from_middle = fabsf(x - width / 2), tail = width / 7;
    return fminf(width / 2 - from_middle, (height - tail + from_middle * 2 / 7 - y) * 0.96F);
}

static uint32_t banner_pixel(float x, float y, float width, float height, float scale)
{
    float margin = 14 * scale;
    x -= margin;
    width -= 2 * margin;
    height -= 1.5F * margin;
    float depth = depth_in_banner(x, y, width, height);
    float blur = clamp_share(depth_in_banner(x - 3 * scale, y - 6 * scale, width, height) / (1.4F * margin) + 0.55F);
    uint32_t shadow = covered(COLOUR_SHADE, 0.7F * blur * blur);
    if (depth < -0.5F)
        return shadow;
    float u = x / width, v = y / height, hem = depth / scale;
    float fold = sinf(u * TURN * 2.6F + 1.3F * sinf(v * 3 + u * 4)) * (0.05F + 0.11F * v);
    float weave = smooth_noise(x / scale / 1.5F + 1, y / scale / 5, 4096, 4096) +
                  smooth_noise(x / scale / 5 + 1, y / scale / 1.5F, 4096, 2048);
    float light = clamp_share(0.74F + fold + 0.07F * weave - 0.2F * v);
    float along = (depth < width / 2 - fabsf(x - width / 2) ? x : y) / scale;
    float zigzag = fabsf(hem - 12.5F - fabsf(fmodf(along + 12, 12) - 6) * 0.8F);
    float thread = fmaxf(fmaxf(1.6F - fabsf(hem - 6.5F), 0.6F - fabsf(hem - 21.5F)), 0.6F - zigzag) * scale + 0.5F;
    uint32_t cloth = pixel_over(covered(COLOUR_GOLD, thread), 0xFF86181CU);
    return pixel_over(covered(pixel_scale(cloth, (uint32_t)(light * 255)) | COLOUR_BLACK, depth + 0.5F), shadow);
}

void artwork_banner(struct menu *menu, struct rect rect)
{
    struct picture picture;
    float scale = (float)menu->form.pen.scale / FIXED_ONE;
    if (easel_begin(menu, PAINTING_BANNER, 0, rect, &picture))
        for (int32_t y = 0; y < picture.height; y++)
            for (int32_t x = 0; x < picture.width; x++)
                picture_row(picture, y)[x] =
                    banner_pixel((float)x + 0.5F, (float)y + 0.5F, (float)picture.width, (float)picture.height, scale);
    easel_show(menu, rect);
}
