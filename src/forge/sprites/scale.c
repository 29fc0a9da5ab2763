// Resizes frames by area, which keeps the pixels of a doubled one sharp.
#include "forge/sprites/sprites_local.h"

enum { MOST_PIXELS = 128 << 20, CHANNELS = 6 };

// One axis. Places are counted from the anchor, in parts of which a new pixel has `tile` and an old one
// SPRITES_MASTER_TILE.
struct axis {
    int32_t old_anchor;
    int32_t size, anchor;
};

static int32_t divided_up(int32_t value, int32_t divisor)
{
    return value > 0 ? (value + divisor - 1) / divisor : value / divisor;
}

static struct axis axis_of(int32_t size, int32_t anchor, int32_t tile)
{
    int32_t before = divided_up(anchor * SPRITES_MASTER_TILE, tile);
    return (struct axis){anchor, before + divided_up((size - anchor) * SPRITES_MASTER_TILE, tile), before};
}

// Where a new pixel begins, from the old frame's edge.
static int32_t start_of(struct axis axis, int32_t pixel, int32_t tile)
{
    return (pixel - axis.anchor) * tile + axis.old_anchor * SPRITES_MASTER_TILE;
}

static uint32_t overlap(int32_t start, int32_t tile, int32_t old)
{
    return (uint32_t)(min_i32(start + tile, (old + 1) * SPRITES_MASTER_TILE) -
                      max_i32(start, old * SPRITES_MASTER_TILE));
}

static void gather(const struct source_frame *old, int32_t left, int32_t top, int32_t tile, uint32_t *means)
{
    uint32_t sums[CHANNELS] = {0};
    for (int32_t y = max_i32(top, 0) / SPRITES_MASTER_TILE; y < old->height && y * SPRITES_MASTER_TILE < top + tile;
         y++)
        for (int32_t x = max_i32(left, 0) / SPRITES_MASTER_TILE;
             x < old->width && x * SPRITES_MASTER_TILE < left + tile; x++) {
            uint32_t weight = overlap(left, tile, x) * overlap(top, tile, y);
            int32_t at = y * old->width + x;
            for (uint32_t channel = 0; channel < 4; channel++)
                sums[channel] += (old->art[at] >> 8 * channel & 255) * weight;
            sums[4] += old->mask[at] * weight;
            sums[5] += old->shadow[at] * weight;
        }
    uint32_t area = (uint32_t)(tile * tile);
    for (size_t channel = 0; channel < CHANNELS; channel++)
        means[channel] = sums[channel] ? (sums[channel] + area / 2) / area : 0;
}

bool scale_frame(struct cutter *cutter, const struct data_node *node, int32_t tile, struct source_frame *frame)
{
    const struct source_frame old = *frame;
    struct axis across = axis_of(old.width, old.anchor_x, tile);
    struct axis down = axis_of(old.height, old.anchor_y, tile);
    if (max_i32(max_i32(across.size, down.size), max_i32(abs_i32(across.anchor), abs_i32(down.anchor))) > PACK_MAX_SIDE)
        return data_error(cutter->reader, node,
                          "with a 'tile' of %d, a frame and its hotspot can reach at most %d pixels", tile,
                          PACK_MAX_SIDE * tile / SPRITES_MASTER_TILE);
    cutter->pixels += (uint64_t)max_i32(across.size * down.size, old.width * old.height);
    if (cutter->pixels > MOST_PIXELS)
        return data_error(cutter->reader, node, "the frames of a graphic can have at most %d million pixels at zoom 2",
                          MOST_PIXELS / 1000000);
    if (tile == SPRITES_MASTER_TILE)
        return true;
    *frame = (struct source_frame){
        .width = across.size, .height = down.size, .anchor_x = across.anchor, .anchor_y = down.anchor};
    struct planes planes;
    if (!cutter_make_planes(cutter, frame, &planes))
        return false;
    for (int32_t y = 0, i = 0; y < down.size; y++)
        for (int32_t x = 0; x < across.size; x++, i++) {
            uint32_t means[CHANNELS];
            gather(&old, start_of(across, x, tile), start_of(down, y, tile), tile, means);
            planes.art[i] = means[0] | means[1] << 8 | means[2] << 16 | means[3] << 24;
            planes.mask[i] = (uint8_t)means[4];
            planes.shadow[i] = (uint8_t)means[5];
        }
    return true;
}
