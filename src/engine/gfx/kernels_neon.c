// The kernels in NEON, which every 64-bit ARM has. Its operations take the names that kernels_vector.h knows them by.
#include "engine/gfx/kernels.h"

#ifdef __aarch64__
#include <arm_neon.h>
#include <string.h>

typedef uint8x16_t vector;
typedef int16x8_t shift_count;
enum { LANES = 4 };
#define OP(name) neon_##name
#define WHOLE(name) neon_##name
#define KERNEL static
#define INLINE static inline __attribute__((always_inline))

#define HALVES vreinterpretq_u16_u8
#define WORDS vreinterpretq_u32_u8
#define OF_HALVES vreinterpretq_u8_u16
#define OF_WORDS vreinterpretq_u8_u32

#define neon_loadu(from) vld1q_u8((const uint8_t *)(from))
#define neon_storeu(to, value) vst1q_u8((uint8_t *)(to), value)
#define neon_setzero() vdupq_n_u8(0)
#define neon_set1_epi8(value) vdupq_n_u8((uint8_t)(value))
#define neon_set1_epi16(value) OF_HALVES(vdupq_n_u16((uint16_t)(value)))
#define neon_set1_epi32(value) OF_WORDS(vdupq_n_u32((uint32_t)(value)))
#define neon_and vandq_u8
#define neon_or vorrq_u8
#define neon_xor veorq_u8
#define neon_andnot(a, b) vbicq_u8(b, a)
#define neon_adds_epu8 vqaddq_u8
#define neon_avg_epu8 vrhaddq_u8
#define neon_cmpeq_epi8 vceqq_u8
#define neon_add_epi16(a, b) OF_HALVES(vaddq_u16(HALVES(a), HALVES(b)))
#define neon_sub_epi16(a, b) OF_HALVES(vsubq_u16(HALVES(a), HALVES(b)))
#define neon_mullo_epi16(a, b) OF_HALVES(vmulq_u16(HALVES(a), HALVES(b)))
#define neon_srli_epi16(a, bits) OF_HALVES(vshrq_n_u16(HALVES(a), bits))
#define neon_sll_epi16(a, count) OF_HALVES(vshlq_u16(HALVES(a), count))
#define neon_srl_epi16(a, count) OF_HALVES(vshlq_u16(HALVES(a), vnegq_s16(count)))

INLINE shift_count shift_by(int32_t bits)
{
    return vdupq_n_s16((int16_t)bits);
}

// Each byte is 0 or 0xFF.
INLINE uint32_t neon_movemask_epi8(vector bytes)
{
    vector bits = vandq_u8(bytes, vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201)));
    return vaddv_u8(vget_low_u8(bits)) | (uint32_t)vaddv_u8(vget_high_u8(bits)) << 8;
}

INLINE void raise_span(uint8_t *out, const uint8_t *in)
{
    vst1q_u8(out, vmaxq_u8(vld1q_u8(out), vld1q_u8(in)));
}

// A byte for each pixel, in both 16-bit lanes of the pixel.
INLINE vector spread_bytes(const uint8_t *bytes)
{
    uint32_t four;
    memcpy(&four, bytes, sizeof four);
    uint16x8_t lanes = vmovl_u8(vreinterpret_u8_u32(vdup_n_u32(four)));
    return OF_HALVES(vzip1q_u16(lanes, lanes));
}

INLINE vector spread_alpha(vector pixels)
{
    uint16x8_t odd = vshrq_n_u16(HALVES(pixels), 8);
    return OF_HALVES(vtrn2q_u16(odd, odd));
}

INLINE vector mix_pixels(vector a, vector b, vector weights)
{
    vector of_b = OF_WORDS(vmulq_n_u32(WORDS(weights), 0x01010101));
    vector of_a = vsubq_u8(vdupq_n_u8(MIX_WHOLE), of_b);
    uint16x8_t low = vmlal_u8(vmull_u8(vget_low_u8(a), vget_low_u8(of_a)), vget_low_u8(b), vget_low_u8(of_b));
    uint16x8_t high = vmlal_high_u8(vmull_high_u8(a, of_a), b, of_b);
    return vrshrn_high_n_u16(vrshrn_n_u16(low, MIX_BITS), high, MIX_BITS);
}

INLINE vector even_pixels(uint32x4_t left, uint32x4_t right)
{
    return OF_WORDS(vuzp1q_u32(left, right));
}

INLINE vector odd_pixels(uint32x4_t left, uint32x4_t right)
{
    return OF_WORDS(vuzp2q_u32(left, right));
}

INLINE vector pair_means(vector left, vector right)
{
    return vrhaddq_u8(even_pixels(WORDS(left), WORDS(right)), odd_pixels(WORDS(left), WORDS(right)));
}

INLINE uint32x4_t load_pairs(const uint32_t *in, fixed first, fixed second)
{
    return vcombine_u32(vld1_u32(in + fixed_floor(first)), vld1_u32(in + fixed_floor(second)));
}

KERNEL void stretch(uint32_t *out, const uint32_t *in, fixed start, fixed step, int32_t count)
{
    const fixed first[LANES] = {start, start + step, start + 2 * step, start + 3 * step};
    uint32x4_t positions = vreinterpretq_u32_s32(vld1q_s32(first));
    for (int32_t x = 0; x < count; x += LANES, start += LANES * step) {
        uint32x4_t left = load_pairs(in, start, start + step);
        uint32x4_t right = load_pairs(in, start + 2 * step, start + 3 * step);
        vector weights = OF_WORDS(vshrq_n_u32(vshlq_n_u32(positions, 16), 32 - MIX_BITS));
        neon_storeu(out + x, mix_pixels(even_pixels(left, right), odd_pixels(left, right), weights));
        positions = vaddq_u32(positions, vdupq_n_u32((uint32_t)(LANES * step)));
    }
}

#include "engine/gfx/kernels_vector.h"

const struct kernels kernels_neon = {find_runs, blend_runs, add_shadow, darken, fill, blend, mix, stretch, halve};
#endif
