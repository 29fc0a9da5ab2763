// Placing figures on a texture page.
#include "engine/gfx/pages.h"

#include <assert.h>

void page_clear(struct page *page)
{
    page->end = (page->end / page_length(page) + 2) * page_length(page);
}

static int32_t shelf_height(uint32_t index)
{
    return (index % 2 ? 6 : 4) << index / 2;
}

struct spot page_place(struct page *page, int32_t width, int32_t height)
{
    assert(width <= page->column_width && height <= page->height && height <= PACK_MAX_SIDE);
    uint32_t index = 0;
    while (shelf_height(index) < height)
        index++;
    struct spot *shelf = &page->shelves[index];
    // A shelf in the older half would soon take the figure away with it.
    if (shelf->row + page_length(page) / 2 < page->end || (int32_t)shelf->x + width > page->column_width) {
        uint64_t rows = (uint64_t)min_i32(shelf_height(index), page->height);
        uint64_t left = (uint64_t)page->height - page->end % (uint64_t)page->height;
        page->end += left < rows ? left : 0;
        *shelf = (struct spot){.row = page->end & 0xFFFFFFFFFFFF};
        page->end += rows;
    }
    struct spot spot = *shelf;
    shelf->x = (uint16_t)((int32_t)spot.x + width);
    return spot;
}
