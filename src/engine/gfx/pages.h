// Texture pages: where a GPU keeps the figures that it has lately shown. This is the layout alone.
//
// There is one page for art and its masks, one for shadows and one for outlines, each of a fixed size, however large
// the pack is. A page is a ribbon, folded into columns. Shelves are opened along it, and when it is used up the newest
// shelf takes the place of the oldest.
#ifndef FYRD_ENGINE_GFX_PAGES_H
#define FYRD_ENGINE_GFX_PAGES_H

#include "engine/gfx/figure.h"

enum page_kind { PAGE_ART, PAGE_SHADOW, PAGE_OUTLINE, PAGE_KINDS };
enum { SHELF_HEIGHTS = 20 }; // 4, 6, 8, 12, 16 and so on, to PACK_MAX_SIDE

// A place on a page. Rows are counted along the ribbon and never start again. Zero is nowhere.
struct spot {
    uint64_t row : 48, x : 16;
};

struct page {
    int32_t columns, column_width, height; // nothing placed is wider than a column, or taller than the page
    uint64_t end;                          // the row after the newest shelf
    struct spot shelves[SHELF_HEIGHTS];    // the free part of the newest shelf of each height
};

static inline enum page_kind layer_page(enum figure_layer layer)
{
    return layer == LAYER_SHADOW ? PAGE_SHADOW : layer == LAYER_OUTLINE ? PAGE_OUTLINE : PAGE_ART;
}

static inline uint64_t page_length(const struct page *page)
{
    return (uint64_t)page->columns * (uint64_t)page->height;
}

// Makes it empty. Call it before the first use too.
void page_clear(struct page *page);

// Always finds room, at the cost of what has been there longest.
struct spot page_place(struct page *page, int32_t width, int32_t height);

// Whether what was placed there still is.
static inline bool page_holds(const struct page *page, struct spot spot)
{
    return spot.row + page_length(page) >= page->end;
}

static inline struct rect page_rect(const struct page *page, struct spot spot, int32_t width, int32_t height)
{
    int32_t along = (int32_t)(spot.row % page_length(page));
    return (struct rect){along / page->height * page->column_width + (int32_t)spot.x, along % page->height, width,
                         height};
}

#endif
