// Antialiased UTF-8 text. FreeType rasterises a glyph when it is first used, in memory that was set aside at load.
#ifndef FYRD_ENGINE_GFX_TEXT_H
#define FYRD_ENGINE_GFX_TEXT_H

#include "engine/gfx/draw_list.h"

enum { TEXT_MIN_SIZE = 6, TEXT_MAX_SIZE = 200 };

enum text_face { TEXT_REGULAR, TEXT_BOLD, TEXT_TITLE, TEXT_FACES };
enum text_align { TEXT_LEFT, TEXT_CENTRE, TEXT_RIGHT };

struct text;

struct text_def {
    fyrd_arena *arena;
    struct sheet *sheet; // the interface's: glyphs claim 1024 x 1024 of it, and start afresh when that is full
    const char *paths[TEXT_FACES]; // font files; NULL: DejaVu, or the like, from where systems keep it
};

struct text_style {
    int32_t size; // pixels to the em; 0: 16
    uint32_t colour;
    enum text_face face;
    enum text_align align; // which part of the line is at x
    bool shadow;           // a dark copy beneath, for text over the world
};

// Returns NULL if there is no font, with a message that names the package to install.
struct text *text_create(const struct text_def *def, fyrd_error *error);
void text_destroy(struct text *text); // NULL is allowed

// Draws one line whose top is at `at.y`, and returns its width. Bytes that are not UTF-8 show as U+FFFD.
int32_t text_draw(struct text *text, struct draw_list *list, const struct text_style *style, struct point at,
                  const char *string);

// Whoever cuts a text short to fit it says so here, so that a layout or a translation can be checked.
void text_note_cut(struct text *text);
uint32_t text_cuts(const struct text *text);

int32_t text_width(struct text *text, const struct text_style *style, const char *string);
int32_t text_line_height(const struct text *text, const struct text_style *style);

#endif
