// Drawing the selection rings.
#include "engine/gfx/ring.h"

#include <math.h>

#include "engine/core/error.h"

// Half widths go 4, 5 ... 16, then in eight steps to each doubling.
enum { SMALLEST = 4, LARGEST = 128, STEPS = 8 };

static int32_t half_width_of(int32_t frame)
{
    int32_t rank = frame + SMALLEST;
    return rank < 2 * STEPS ? rank : (STEPS + rank % STEPS) << (rank / STEPS - 1);
}

uint16_t ring_frame(int32_t half_width)
{
    half_width = clamp_i32(half_width, SMALLEST, LARGEST);
    int32_t shift = max_i32(0, 28 - __builtin_clz((uint32_t)half_width));
    return (uint16_t)(((half_width + (1 << shift >> 1)) >> shift) + shift * STEPS - SMALLEST);
}

static uint8_t coverage(float distance, float half_thickness)
{
    return (uint8_t)(255 * fminf(fmaxf(half_thickness + 0.5F - distance, 0), 1));
}

// A line in player colour, with a faint dark rim that sets it off from pale ground.
static bool draw_frame(int32_t radius, fyrd_arena *arena, struct source_frame *frame)
{
    int32_t anchor_x = radius + 4;
    int32_t anchor_y = radius / 2 + 4;
    size_t area = (size_t)anchor_x * (size_t)anchor_y * 4;
    uint32_t *art = FYRD_RESERVE(arena, uint32_t, area);
    uint8_t *mask = FYRD_RESERVE(arena, uint8_t, area);
    if (!art || !mask)
        return false;
    *frame = (struct source_frame){2 * anchor_x, 2 * anchor_y, anchor_x, anchor_y, art, mask, NULL};
    for (int32_t row = -anchor_y; row < anchor_y; row++) {
        for (int32_t column = -anchor_x; column < anchor_x; column++) {
            float x = (float)column + 0.5F;
            float y = 2 * ((float)row + 0.5F);
            float length = sqrtf(x * x + y * y);
            float distance = fabsf(length - (float)radius) * length / sqrtf(x * x + 4 * y * y);
            *mask = coverage(distance, 1.2F);
            *art++ = max_u32(*mask++, coverage(distance, 2.4F) / 4U) << 24;
        }
    }
    return true;
}

bool ring_encode(fyrd_arena *arena, struct pack_blob *blob, fyrd_error *error)
{
    struct source_frame frames[RING_FRAMES];
    for (int32_t i = 0; i < RING_FRAMES; i++) {
        if (!draw_frame(2 * half_width_of(i), arena, &frames[i]))
            return error_set(error, FYRD_ERROR_MEMORY, "not enough memory to draw the selection rings");
    }
    const struct source_animation sizes = {"sizes", .steps = RING_FRAMES};
    const struct source_graphic ring = {.name = "(ring)", .animations = &sizes, .animation_count = 1, .frames = frames};
    return pack_encode(&ring, arena, blob, error);
}
