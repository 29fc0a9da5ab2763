// The inner loops of the software back end. kernels_scalar.c defines what each does; the others give the same bits.
#ifndef FYRD_ENGINE_GFX_KERNELS_H
#define FYRD_ENGINE_GFX_KERNELS_H

#include "engine/gfx/draw_passes.h"
#include "engine/gfx/simd.h"

enum {
    BAND_ROWS = 32,   // so that a set of rows is a word, and a column of `cover` is a vector or two
    BAND_MARGIN = 32, // pixels that may be scribbled on, left and right, so that no span is ever clipped
    ROW_STEP = 32,    // the kernels that say so round a count up to this
};

// Rows of the canvas, small enough to stay in a core's own cache through every pass. Coordinates are the canvas's,
// and all three planes begin at x = -BAND_MARGIN.
struct band {
    uint32_t *pixels;
    uint8_t *shadow;
    uint8_t *cover; // a bit for each pixel that a solid one hides: BAND_ROWS bytes for each SPAN columns
    int32_t pitch;  // of `pixels` and `shadow`
    int32_t top, rows, width;
};

// The spans of one strip that can be seen in a band.
struct run {
    const struct strip *strip;
    const struct placed *sprite;
    uint32_t rows; // a bit for each of the band's
    int32_t x;     // from the margin's start
};

struct kernels {
    // Appends the sprite's runs that `cover` leaves visible, and returns the new end. There is room for a run for each
    // strip. With `hides`, it then adds the sprite to `cover`.
    struct run *(*find_runs)(const struct band *band, const struct placed *sprite, bool hides, struct run *runs);
    // Blends from the last run to the first.
    void (*blend_runs)(const struct band *band, const struct run *runs, const struct run *end);
    // Raises the shadow plane to the sprite's shadow. It may skip what is covered.
    void (*add_shadow)(const struct band *band, const struct placed *sprite);
    // Applies and clears a row of shadow, and applies a row of light. Rounds up.
    void (*darken)(uint32_t *pixels, uint8_t *shadow, const uint8_t *light, int32_t count);

    void (*fill)(struct picture target, uint32_t pixel);
    void (*blend)(struct picture target, struct picture source, uint32_t tone);
    // out[i] is pixel_mix(a[i], b[i], weight).
    void (*mix)(uint32_t *out, const uint32_t *a, const uint32_t *b, uint32_t weight, int32_t count);
    // out[i] is `in` at start + i * step, where step is at most 1.5. Rounds up, and may read ROW_STEP pixels further.
    void (*stretch)(uint32_t *out, const uint32_t *in, fixed start, fixed step, int32_t count);
    // out[i] is the mean of pixels 2i and 2i + 1 of both rows.
    void (*halve)(uint32_t *out, const uint32_t *upper, const uint32_t *lower, int32_t count);
};

extern const struct kernels kernels_scalar;
#ifdef __x86_64__
extern const struct kernels kernels_sse2, kernels_avx2;
#elif defined(__aarch64__)
extern const struct kernels kernels_neon;
#endif

// The best that is available, for SIMD_AUTO.
enum simd simd_resolve(enum simd simd);

// NULL if they are not available.
const struct kernels *kernels_for(enum simd simd);

static inline struct picture band_picture(const struct band *band)
{
    return (struct picture){band->pixels + BAND_MARGIN, band->width, band->rows, band->pitch};
}

// The strips of a sprite that reach the canvas are first to end - 1.
struct strip_range {
    int32_t first, end;
};

static inline struct strip_range strips_on_band(const struct band *band, const struct placed *sprite, uint32_t span)
{
    return (struct strip_range){
        (int32_t)((uint32_t)max_i32(-sprite->left, 0) / span),
        min_i32(sprite->strip_count, (int32_t)(((uint32_t)(band->width - sprite->left) + span - 1) / span)),
    };
}

// The band's row that a strip begins on, which may be outside it.
static inline int32_t strip_top(const struct band *band, const struct placed *sprite, const struct strip *strip)
{
    return sprite->anchor_y + strip->top - band->top;
}

static inline uint32_t pixel_mean(uint32_t a, uint32_t b)
{
    return (a | b) - ((a ^ b) >> 1 & 0x7F7F7F7F);
}

#endif
