// The glyph cache, and laying out a line.
#include "engine/gfx/text.h"

#include <string.h>

#include "engine/core/error.h"
#include "engine/core/random.h"
#include "engine/core/utf8.h"
#include "engine/gfx/draw_passes.h"
#include "engine/gfx/fonts.h"

enum { ATLAS_SIDE = 1024, SLOTS = 8192, MOST_GLYPHS = SLOTS * 3 / 4, DEFAULT_SIZE = 16, SHADOW_ALPHA = 200 };

struct glyph {
    uint32_t key; // 0: an empty slot
    uint32_t index;
    struct rect source;
    int16_t left, top, advance;
};

struct text {
    struct fonts fonts;
    int32_t sizes[TEXT_FACES]; // that FreeType is set to
    struct sheet *sheet;
    struct rect atlas;
    struct shelves shelves;
    struct glyph glyphs[SLOTS];
    uint32_t glyph_count, cuts;
    bool full;
    uint64_t serial; // of the list, when it was last drawn on
};

struct text *text_create(const struct text_def *def, fyrd_error *error)
{
    struct text *text = FYRD_PUSH(def->arena, struct text, 1);
    if (!text) {
        error_write(error, FYRD_ERROR_MEMORY, "not enough memory for text");
        return NULL;
    }
    text->sheet = def->sheet;
    if (!sheet_claim(def->sheet, ATLAS_SIDE, ATLAS_SIDE, &text->atlas)) {
        error_write(error, FYRD_ERROR_LIMIT, "the sheet has no room for %dx%d pixels of glyphs", ATLAS_SIDE,
                    ATLAS_SIDE);
        return NULL;
    }
    return fonts_open(&text->fonts, def, error) ? text : NULL;
}

void text_destroy(struct text *text)
{
    if (text)
        fonts_close(&text->fonts);
}

static int32_t size_of(const struct text_style *style)
{
    return style->size ? clamp_i32(style->size, TEXT_MIN_SIZE, TEXT_MAX_SIZE) : DEFAULT_SIZE;
}

// Font units to the nearest pixel.
static int32_t to_pixels(FT_Face face, const struct text_style *style, long units)
{
    return (int32_t)FT_MulDiv(units, size_of(style), face->units_per_EM);
}

static bool keep_bitmap(struct text *text, const FT_Bitmap *bitmap, struct rect *source)
{
    struct rect placed;
    if (text->glyph_count == MOST_GLYPHS ||
        !shelves_place(&text->shelves, ATLAS_SIDE, ATLAS_SIDE, (int32_t)bitmap->width, (int32_t)bitmap->rows, &placed))
        return false;
    *source = (struct rect){text->atlas.x + placed.x, text->atlas.y + placed.y, placed.width, placed.height};
    struct picture picture = sheet_edit(text->sheet, *source);
    for (int32_t y = 0; bitmap->buffer && y < picture.height; y++) {
        for (int32_t x = 0; x < picture.width; x++)
            picture_row(picture, y)[x] = bitmap->buffer[y * bitmap->pitch + x] * 0x01010101U;
    }
    return true;
}

// Returns false if there is no room to keep it. It then has its advance, but nothing to show.
static bool rasterise(struct text *text, const struct text_style *style, uint32_t character, struct glyph *glyph)
{
    FT_Face face = text->fonts.faces[style->face];
    if (text->sizes[style->face] != size_of(style)) {
        text->sizes[style->face] = size_of(style);
        FT_Set_Pixel_Sizes(face, 0, (FT_UInt)size_of(style));
    }
    glyph->index = FT_Get_Char_Index(face, character);
    if (FT_Load_Glyph(face, glyph->index, FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_NO_AUTOHINT) != 0)
        return keep_bitmap(text, &(FT_Bitmap){0}, &glyph->source);
    glyph->left = (int16_t)face->glyph->bitmap_left;
    glyph->top = (int16_t)face->glyph->bitmap_top;
    glyph->advance = (int16_t)((face->glyph->advance.x + 32) >> 6);
    return keep_bitmap(text, &face->glyph->bitmap, &glyph->source);
}

static struct glyph find_glyph(struct text *text, const struct text_style *style, uint32_t character)
{
    uint32_t key = character << 10 | (uint32_t)size_of(style) << 2 | style->face;
    uint32_t slot = (uint32_t)random_mix(key) % SLOTS;
    for (; text->glyphs[slot].key; slot = (slot + 1) % SLOTS) {
        if (text->glyphs[slot].key == key)
            return text->glyphs[slot];
    }
    struct glyph glyph = {.key = key};
    if (rasterise(text, style, character, &glyph)) {
        text->glyphs[slot] = glyph;
        text->glyph_count++;
    } else {
        text->full = true;
    }
    return glyph;
}

// Returns the width. With no list, it only measures.
static int32_t lay_out(struct text *text, struct draw_list *list, const struct text_style *style, struct point at,
                       uint32_t colour, const char *string)
{
    FT_Face face = text->fonts.faces[style->face];
    int32_t baseline = at.y + to_pixels(face, style, face->ascender);
    int32_t x = 0;
    uint32_t previous = 0;
    while (*string) {
        struct glyph glyph = find_glyph(text, style, max_u32(utf8_next(&string), ' '));
        FT_Vector kerning;
        if (previous && FT_Get_Kerning(face, previous, glyph.index, FT_KERNING_UNSCALED, &kerning) == 0)
            x += to_pixels(face, style, kerning.x);
        if (list)
            draw_image(list, text->sheet, glyph.source, (struct point){at.x + x + glyph.left, baseline - glyph.top},
                       colour);
        x += glyph.advance;
        previous = glyph.index;
    }
    return x;
}

int32_t text_width(struct text *text, const struct text_style *style, const char *string)
{
    return lay_out(text, NULL, style, (struct point){0, 0}, 0, string);
}

// A full atlas is emptied only between frames, when no list points into it.
static void start_frame(struct text *text, const struct draw_list *list)
{
    if (text->full && text->serial != list->serial) {
        memset(text->glyphs, 0, sizeof text->glyphs);
        text->shelves = (struct shelves){0};
        text->glyph_count = 0;
        text->full = false;
    }
    text->serial = list->serial;
}

int32_t text_draw(struct text *text, struct draw_list *list, const struct text_style *style, struct point at,
                  const char *string)
{
    start_frame(text, list);
    if (style->align != TEXT_LEFT)
        at.x -= text_width(text, style, string) / (style->align == TEXT_CENTRE ? 2 : 1);
    if (style->shadow) {
        int32_t offset = 1 + size_of(style) / 32;
        uint32_t dark = byte_scale(style->colour >> 24, SHADOW_ALPHA) << 24;
        lay_out(text, list, style, (struct point){at.x + offset, at.y + offset}, dark, string);
    }
    return lay_out(text, list, style, at, style->colour, string);
}

void text_note_cut(struct text *text)
{
    text->cuts++;
}

uint32_t text_cuts(const struct text *text)
{
    return text->cuts;
}

int32_t text_line_height(const struct text *text, const struct text_style *style)
{
    FT_Face face = text->fonts.faces[style->face];
    return to_pixels(face, style, face->ascender) + to_pixels(face, style, -face->descender);
}
