// The vector kernels, written once for every instruction set. The file that includes this defines:
//   vector, LANES      the register type, and the pixels in it
//   OP(add_epi16)      an operation, by its x86 name, and WHOLE(and) one whose name there ends in _si128 or _si256
//   KERNEL, INLINE     a function's attributes
//   spread_bytes, spread_alpha, mix_pixels, pair_means, stretch
//   and, unless it is for x86: shift_count, shift_by, raise_span
// The arithmetic is that of picture.h: a channel times (factor + 1), over 256.

enum { VECTOR_BYTES = LANES * 4, PREFETCH_AHEAD = 4 };

// 32 bytes read from RAMP + 32 - n are 0xFF from the nth on.
static const uint64_t RAMP[8] = {0, 0, 0, 0, UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};

#ifdef __x86_64__
typedef __m128i shift_count;

INLINE shift_count shift_by(int32_t bits)
{
    return _mm_cvtsi32_si128(bits);
}

INLINE void raise_span(uint8_t *out, const uint8_t *in)
{
    __m128i span = _mm_loadu_si128((const __m128i *)in);
    _mm_storeu_si128((__m128i *)out, _mm_max_epu8(_mm_loadu_si128((const __m128i *)out), span));
}
#endif

INLINE vector load(const void *from)
{
    return WHOLE(loadu)((const vector *)from);
}

INLINE void store(void *to, vector value)
{
    WHOLE(storeu)((vector *)to, value);
}

INLINE vector even_bytes(vector value)
{
    return WHOLE(and)(value, OP(set1_epi16)(0x00FF));
}

INLINE vector odd_bytes(vector value)
{
    return OP(srli_epi16)(value, 8);
}

// Multiplies 16-bit lanes, and interleaves the high bytes of the products.
INLINE vector products(vector even, vector even_weights, vector odd, vector odd_weights)
{
    return WHOLE(or)(odd_bytes(OP(mullo_epi16)(even, even_weights)),
                     WHOLE(andnot)(OP(set1_epi16)(0x00FF), OP(mullo_epi16)(odd, odd_weights)));
}

INLINE vector scale(vector bytes, vector weights)
{
    return products(even_bytes(bytes), weights, odd_bytes(bytes), weights);
}

INLINE vector plus_one(vector lanes)
{
    return OP(add_epi16)(lanes, OP(set1_epi16)(1));
}

INLINE vector toned(vector pixels, vector tone)
{
    return products(even_bytes(pixels), plus_one(even_bytes(tone)), odd_bytes(pixels), plus_one(odd_bytes(tone)));
}

INLINE vector over(vector top, vector bottom)
{
    return OP(adds_epu8)(top, scale(bottom, OP(sub_epi16)(OP(set1_epi16)(256), spread_alpha(top))));
}

INLINE uint32_t zero_bytes(vector bytes)
{
    return (uint32_t)OP(movemask_epi8)(OP(cmpeq_epi8)(bytes, WHOLE(setzero)()));
}

INLINE struct run *find_runs_as(const struct band *band, const struct placed *sprite, bool hides, struct run *runs)
{
    struct strip_range range = strips_on_band(band, sprite, SPAN);
    int32_t x = BAND_MARGIN + sprite->left + range.first * SPAN;
    int32_t shift = x & (SPAN - 1);
    // Each byte is split between the two columns that a strip lies across.
    shift_count up = shift_by(shift);
    shift_count down = shift_by(SPAN - shift);
    vector in_left = OP(set1_epi8)((char)(0xFF << shift));
    uint8_t *column = band->cover + (x >> 3) * BAND_ROWS;
    const uint8_t *ramp = (const uint8_t *)RAMP + BAND_ROWS;
    int32_t anchor = sprite->anchor_y - band->top;
    int32_t band_rows = band->rows;
    const struct strip *end = sprite->strips + range.end;
    for (const struct strip *strip = sprite->strips + range.first; strip < end; strip++, x += SPAN) {
        // Clamped, a strip that misses the band needs no branch: it has no rows, and reads stay in the blob.
        int32_t length = strip->rows;
        int32_t top = clamp_i32(anchor + strip->top, -length, band_rows);
        const uint8_t *from_first = ramp - max_i32(top, 0);
        const uint8_t *from_end = ramp - min_i32(top + length, band_rows);
        const uint8_t *shown_bits = strip_bits(strip, BITS_SHOWN) - top;
        uint32_t hidden = 0;
        for (int32_t y = 0; y < BAND_ROWS; y += VECTOR_BYTES) {
            vector inside = WHOLE(andnot)(load(from_end + y), load(from_first + y));
            vector left = load(column + y);
            vector right = load(column + BAND_ROWS + y);
            vector shown = WHOLE(and)(load(shown_bits + y), inside);
            vector shown_left = WHOLE(and)(in_left, OP(sll_epi16)(shown, up));
            vector shown_right = WHOLE(andnot)(in_left, OP(srl_epi16)(shown, down));
            hidden |= zero_bytes(WHOLE(or)(WHOLE(andnot)(left, shown_left), WHOLE(andnot)(right, shown_right))) << y;
            if (!hides)
                continue;
            vector solid = WHOLE(and)(load(shown_bits + length + y), inside);
            store(column + y, WHOLE(or)(left, WHOLE(and)(in_left, OP(sll_epi16)(solid, up))));
            store(column + BAND_ROWS + y, WHOLE(or)(right, WHOLE(andnot)(in_left, OP(srl_epi16)(solid, down))));
        }
        *runs = (struct run){strip, sprite, ~hidden, x};
        runs += hidden != UINT32_MAX;
        column += BAND_ROWS;
    }
    return runs;
}

KERNEL struct run *find_runs(const struct band *band, const struct placed *sprite, bool hides, struct run *runs)
{
    return hides ? find_runs_as(band, sprite, true, runs) : find_runs_as(band, sprite, false, runs);
}

INLINE void blend_run(const struct band *band, const struct run *run, bool masked, bool shaded)
{
    vector colour = OP(set1_epi32)((int)run->sprite->colour);
    vector tone = OP(set1_epi32)((int)run->sprite->tone);
    const uint32_t *art = strip_pixels(run->strip);
    const uint8_t *mask = strip_mask(run->strip);
    uint32_t *column = band->pixels + run->x;
    ptrdiff_t top = strip_top(band, run->sprite, run->strip);
    ptrdiff_t pitch = band->pitch;
    uint32_t rows = run->rows;
    do {
        ptrdiff_t y = __builtin_ctz(rows);
        for (ptrdiff_t x = 0; x < SPAN; x += LANES) {
            ptrdiff_t at = (y - top) * SPAN + x;
            vector pixels = load(art + at);
            if (masked)
                pixels = OP(adds_epu8)(pixels, scale(colour, plus_one(spread_bytes(mask + at))));
            if (shaded)
                pixels = toned(pixels, tone);
            uint32_t *out = column + y * pitch + x;
            store(out, over(pixels, load(out)));
        }
        rows &= rows - 1;
    } while (rows);
}

INLINE void prefetch_run(const struct band *band, const struct run *run)
{
    int32_t row = __builtin_ctz(run->rows) - strip_top(band, run->sprite, run->strip);
    const char *art = (const char *)(strip_pixels(run->strip) + row * SPAN);
    __builtin_prefetch(art);
    __builtin_prefetch(art + 64);
    __builtin_prefetch(strip_mask(run->strip) + row * SPAN);
}

KERNEL void blend_runs(const struct band *band, const struct run *runs, const struct run *end)
{
    while (end != runs) {
        const struct run *run = --end;
        if (run - runs >= PREFETCH_AHEAD)
            prefetch_run(band, run - PREFETCH_AHEAD);
        bool shaded = run->sprite->tone != COLOUR_WHITE;
        if (run->strip->mask && shaded)
            blend_run(band, run, true, true);
        else if (run->strip->mask)
            blend_run(band, run, true, false);
        else if (shaded)
            blend_run(band, run, false, true);
        else
            blend_run(band, run, false, false);
    }
}

// The rows in which any of the three columns under a span of shadow is not wholly covered.
INLINE uint32_t open_rows(const uint8_t *column)
{
    uint32_t covered = 0;
    for (int32_t y = 0; y < BAND_ROWS; y += VECTOR_BYTES) {
        vector all = WHOLE(and)(load(column + y), load(column + BAND_ROWS + y));
        covered |= zero_bytes(WHOLE(andnot)(WHOLE(and)(all, load(column + 2 * BAND_ROWS + y)), OP(set1_epi8)(-1))) << y;
    }
    return ~covered;
}

KERNEL void add_shadow(const struct band *band, const struct placed *sprite)
{
    if (sprite->tone != COLOUR_WHITE) {
        kernels_scalar.add_shadow(band, sprite);
        return;
    }
    struct strip_range range = strips_on_band(band, sprite, SHADOW_SPAN);
    ptrdiff_t pitch = band->pitch;
    for (int32_t i = range.first; i < range.end; i++) {
        const struct strip *strip = &sprite->strips[i];
        int32_t x = BAND_MARGIN + sprite->left + i * SHADOW_SPAN;
        int32_t top = strip_top(band, sprite, strip);
        uint64_t inside =
            (1ULL << clamp_i32(top + strip->rows, 0, band->rows)) - (1ULL << clamp_i32(top, 0, band->rows));
        const uint8_t *in = strip_shadow(strip);
        uint8_t *column = band->shadow + x;
        for (uint32_t rows = (uint32_t)inside & open_rows(band->cover + (x >> 3) * BAND_ROWS); rows; rows &= rows - 1) {
            ptrdiff_t y = __builtin_ctz(rows);
            raise_span(column + y * pitch, in + (y - top) * SHADOW_SPAN);
        }
    }
}

KERNEL void darken(uint32_t *pixels, uint8_t *shadow, const uint8_t *light, int32_t count)
{
    vector ones = OP(set1_epi8)(-1);
    vector opaque = OP(set1_epi32)((int)COLOUR_BLACK);
    for (int32_t x = 0; x < count; x += VECTOR_BYTES) {
        vector shade = load(shadow + x);
        vector lit = load(light + x);
        if (zero_bytes(WHOLE(or)(shade, WHOLE(xor)(lit, ones))) == UINT32_MAX >> (32 - VECTOR_BYTES))
            continue;
        store(shadow + x, WHOLE(setzero)());
        vector factors = toned(lit, WHOLE(xor)(scale(shade, OP(set1_epi16)(SHADOW_DARKNESS + 1)), ones));
        uint8_t bytes[VECTOR_BYTES];
        store(bytes, factors);
        for (int32_t i = 0; i < VECTOR_BYTES; i += LANES)
            store(pixels + x + i, WHOLE(or)(scale(load(pixels + x + i), plus_one(spread_bytes(bytes + i))), opaque));
    }
}

KERNEL void fill(struct picture target, uint32_t pixel)
{
    vector top = OP(set1_epi32)((int)pixel);
    if (target.width < LANES) {
        kernels_scalar.fill(target, pixel);
        return;
    }
    // The last vector overlaps the one before, so it is worked out first and stored last.
    int32_t last = target.width - LANES;
    for (int32_t y = 0; y < target.height; y++) {
        uint32_t *out = picture_row(target, y);
        if (pixel >= COLOUR_BLACK) {
            for (int32_t x = 0; x < last; x += LANES)
                store(out + x, top);
            store(out + last, top);
            continue;
        }
        vector tail = over(top, load(out + last));
        for (int32_t x = 0; x < last; x += LANES)
            store(out + x, over(top, load(out + x)));
        store(out + last, tail);
    }
}

KERNEL void blend(struct picture target, struct picture source, uint32_t tone)
{
    vector tones = OP(set1_epi32)((int)tone);
    if (target.width < LANES) {
        kernels_scalar.blend(target, source, tone);
        return;
    }
    int32_t last = target.width - LANES;
    for (int32_t y = 0; y < target.height; y++) {
        uint32_t *out = picture_row(target, y);
        const uint32_t *in = picture_row(source, y);
        vector tail = over(toned(load(in + last), tones), load(out + last));
        for (int32_t x = 0; x < last; x += LANES)
            store(out + x, over(toned(load(in + x), tones), load(out + x)));
        store(out + last, tail);
    }
}

KERNEL void mix(uint32_t *out, const uint32_t *a, const uint32_t *b, uint32_t weight, int32_t count)
{
    vector weights = OP(set1_epi32)((int)weight);
    int32_t x = 0;
    for (; x + LANES <= count; x += LANES)
        store(out + x, mix_pixels(load(a + x), load(b + x), weights));
    kernels_scalar.mix(out + x, a + x, b + x, weight, count - x);
}

KERNEL void halve(uint32_t *out, const uint32_t *upper, const uint32_t *lower, int32_t count)
{
    int32_t x = 0;
    for (; x + LANES <= count; x += LANES) {
        vector left = OP(avg_epu8)(load(upper + 2 * x), load(lower + 2 * x));
        vector right = OP(avg_epu8)(load(upper + 2 * x + LANES), load(lower + 2 * x + LANES));
        store(out + x, pair_means(left, right));
    }
    kernels_scalar.halve(out + x, upper + 2 * x, lower + 2 * x, count - x);
}
