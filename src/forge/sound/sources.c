// Physical models, a function each.
#include "forge/sound/sources.h"

#include <math.h>
#include <string.h>

#define FULL_TURN 6.2831853F
#define TOP (0.42F * BANK_RATE) // nothing is made above this, so that nothing aliases
#define SIXTY_DECIBELS 6.9078F  // as a natural logarithm

enum { MODES = 9, MOST_HARMONICS = 40, CONTROL = 32 };

// The frequencies of each body's modes, as multiples of its pitch, and how much sooner a higher one dies.
static const struct {
    float ratios[MODES];
    float damping;
} bodies[] = {
    [SOURCE_BAR] = {{1, 1.41F, 2.756F, 3.87F, 5.404F, 7.3F, 8.933F, 13.34F}, 0.45F},
    [SOURCE_PLATE] = {{1, 1.47F, 1.73F, 2.33F, 2.59F, 3.41F, 3.91F, 4.71F, 6.27F}, 0.5F},
    [SOURCE_BELL] = {{1, 0.5F, 1.2F, 1.5F, 2, 2.51F, 3.01F, 4.17F, 5.43F}, 0.9F},
    [SOURCE_WOOD] = {{1, 1.58F, 2.31F, 2.76F, 3.9F, 5.4F, 6.9F}, 0.8F},
    [SOURCE_DRUM] = {{1, 1.594F, 2.136F, 2.296F, 2.653F, 2.918F, 3.156F, 3.501F}, 1.1F},
};

// The first three resonances of a man's throat, in hertz.
static const float formants[VOWEL_COUNT][3] = {
    {700, 1150, 2550}, {520, 1750, 2500}, {300, 2200, 2950}, {460, 820, 2550}, {330, 700, 2400}};

// Smooth noise from -1 to 1, which turns about `rate` times a second.
struct wander {
    float from, to, phase;
};

static float wander_next(struct wander *wander, float rate, struct random_stream *random)
{
    wander->phase -= rate / BANK_RATE;
    if (wander->phase <= 0)
        *wander = (struct wander){wander->to, random_signed(random), 1};
    float share = wander->phase * wander->phase * (3 - 2 * wander->phase);
    return wander->to + (wander->from - wander->to) * share;
}

// A state-variable band-pass, which stays stable while it is swept.
struct band {
    float tuning, damping, low, middle;
};

static void band_tune(struct band *band, float pitch, float damping)
{
    band->tuning = tanf(FULL_TURN / 2 * fminf(pitch, TOP) / BANK_RATE);
    band->damping = damping;
}

static float band_pass(struct band *band, float input)
{
    float g = band->tuning;
    float middle = (band->middle + g * (input - band->low)) / (1 + g * (g + band->damping));
    band->low += 2 * g * middle;
    band->middle = 2 * middle - band->middle;
    return middle * band->damping;
}

static float pitch_at(const struct stroke *stroke, uint32_t i)
{
    const struct layer *layer = stroke->layer;
    float glide = powf((float)layer->to / (float)layer->pitch, (float)i / (float)stroke->count);
    float vibrato = real(layer->vibrato[1]) * sinf(FULL_TURN * real(layer->vibrato[0]) * (float)i / BANK_RATE);
    return real(layer->pitch) * stroke->transpose * glide * exp2f(vibrato / 12);
}

static float ease(float share)
{
    return share >= 1 ? 1 : share * share * (3 - 2 * share);
}

static float envelope_at(const struct stroke *stroke, uint32_t i)
{
    return ease((float)i / BANK_RATE / real(stroke->layer->attack)) *
           ease((float)(stroke->count - 1 - i) / BANK_RATE / real(stroke->layer->release));
}

// Each mode is a phasor that shrinks as it turns. Where the body is hit, and so each mode's share, is left to chance.
static void strike(const struct stroke *stroke)
{
    const struct layer *layer = stroke->layer;
    for (uint32_t mode = 0; mode < MODES && bodies[layer->source].ratios[mode] > 0; mode++) {
        float ratio = bodies[layer->source].ratios[mode];
        float stray = mode == 0 ? 0 : layer->source == SOURCE_BELL ? 0.002F : 0.03F;
        ratio *= 1 + stray * random_signed(stroke->random);
        float decay = real(layer->decay) / powf(fmaxf(ratio, 1), bodies[layer->source].damping);
        float shrink = expf(-SIXTY_DECIBELS / (decay * BANK_RATE));
        float x = powf(fmaxf(ratio, 1 / ratio), 2.5F * (real(layer->brightness) - 1)), y = 0;
        x *= mode ? 0.7F + 0.3F * random_signed(stroke->random) : 1;
        float along = 0, across = 0;
        for (uint32_t i = 0; i < stroke->count && fabsf(x) + fabsf(y) > 1e-6F; i++) {
            if (i % CONTROL == 0) {
                float pitch = pitch_at(stroke, i) * ratio;
                if (pitch > TOP)
                    break;
                along = shrink * cosf(FULL_TURN * pitch / BANK_RATE);
                across = shrink * sinf(FULL_TURN * pitch / BANK_RATE);
            }
            stroke->samples[i] += y;
            float turned = x * along - y * across;
            y = x * across + y * along;
            x = turned;
        }
    }
}

static void hiss(const struct stroke *stroke)
{
    float damping = 2 * sinhf(0.34657F * real(stroke->layer->width));
    struct band first = {0}, second = {0};
    for (uint32_t i = 0; i < stroke->count; i++) {
        if (i % CONTROL == 0) {
            band_tune(&first, pitch_at(stroke, i), damping);
            second.tuning = first.tuning;
            second.damping = damping;
        }
        stroke->samples[i] = band_pass(&second, band_pass(&first, random_signed(stroke->random)));
    }
}

// Karplus and Strong's string: a burst of noise goes round a delay line, and is a little duller each time.
static void pluck(const struct stroke *stroke)
{
    float pitch = fminf(fmaxf(pitch_at(stroke, 0), 20), TOP / 4);
    float period = BANK_RATE / pitch - 0.5F; // the average below delays by half a sample
    uint32_t whole = (uint32_t)period;
    float part = period - (float)whole;
    float keep = expf(-SIXTY_DECIBELS / (real(stroke->layer->decay) * pitch));
    float *out = stroke->samples;
    float burst = 0, softer = 0, mean = 0, follow = 0.04F + 0.6F * real(stroke->layer->brightness);
    uint32_t first = min_u32(whole + 2, stroke->count);
    for (uint32_t i = 0; i < first; i++) {
        burst += follow * (random_signed(stroke->random) - burst);
        softer += follow * (burst - softer);
        out[i] = softer * sinf(FULL_TURN / 2 * (float)i / (float)first);
        mean += out[i] / (float)first;
    }
    for (uint32_t i = 0; i < first; i++)
        out[i] -= mean;
    for (uint32_t i = first; i < stroke->count; i++) {
        const float *back = &out[i - whole];
        out[i] = keep / 2 * ((1 - part) * back[0] + back[-1] + part * back[-2]);
    }
}

// Harmonics, each `slope` times the last. Their sines come from one, by Chebyshev's recurrence.
static float buzz(float phase, float pitch, float slope)
{
    float twice_cosine = 2 * cosf(FULL_TURN * phase), sine = sinf(FULL_TURN * phase), before = 0;
    float sum = 0, weight = 1;
    for (uint32_t harmonic = 1; harmonic <= MOST_HARMONICS && weight > 1e-4F; harmonic++) {
        float room = (TOP - (float)harmonic * pitch) / 2000;
        if (room <= 0)
            break;
        sum += sine * weight * fminf(room, 1);
        weight *= slope;
        float next = twice_cosine * sine - before;
        before = sine;
        sine = next;
    }
    return sum;
}

// Brass grows brighter as it grows louder, and the lips find the note from below.
static void blow(const struct stroke *stroke)
{
    struct wander lips = {0};
    struct band breath = {0};
    band_tune(&breath, 1400, 1);
    float phase = 0;
    for (uint32_t i = 0; i < stroke->count; i++) {
        float force = envelope_at(stroke, i);
        float cents = 7 * wander_next(&lips, 14, stroke->random) - 90 * expf(-(float)i / (0.035F * BANK_RATE));
        float pitch = pitch_at(stroke, i) * exp2f(cents / 1200);
        phase = fmodf(phase + pitch / BANK_RATE, 1);
        float slope = (0.45F + 0.45F * real(stroke->layer->brightness)) * (0.35F + 0.65F * force);
        stroke->samples[i] = buzz(phase, pitch, slope) + 0.05F * band_pass(&breath, random_signed(stroke->random));
    }
}

// An unsteady buzz and some breath, through the resonances of a vowel. A brighter voice is a rougher one.
static void sing(const struct stroke *stroke)
{
    static const float shares[3] = {1, 0.7F, 0.35F};
    float roughness = real(stroke->layer->brightness);
    float size = 1 + 0.06F * random_signed(stroke->random);
    struct band throat[3] = {0};
    for (uint32_t i = 0; i < 3; i++)
        band_tune(&throat[i], formants[stroke->layer->vowel][i] * size, 0.16F - 0.04F * (float)i);
    struct wander slow = {0}, quick = {0};
    float phase = 0;
    for (uint32_t i = 0; i < stroke->count; i++) {
        float cents = 18 * wander_next(&slow, 7, stroke->random);
        cents += 70 * roughness * wander_next(&quick, 90, stroke->random);
        float pitch = pitch_at(stroke, i) * exp2f(cents / 1200);
        phase = fmodf(phase + pitch / BANK_RATE, 1);
        float cords = buzz(phase, pitch, 0.8F + 0.12F * roughness);
        cords += (0.2F + 1.6F * roughness) * (1 - phase) * random_signed(stroke->random);
        for (uint32_t each = 0; each < 3; each++)
            stroke->samples[i] += shares[each] * band_pass(&throat[each], cords);
    }
}

static void whistle(const struct stroke *stroke)
{
    float phase = 0;
    for (uint32_t i = 0; i < stroke->count; i++) {
        float pitch = pitch_at(stroke, i);
        phase = fmodf(phase + pitch / BANK_RATE, 1);
        stroke->samples[i] = buzz(phase, pitch, 0.3F * real(stroke->layer->brightness));
    }
}

void source_play(const struct stroke *stroke)
{
    static void (*const players[SOURCE_COUNT])(const struct stroke *) = {strike, strike, strike, strike, strike,
                                                                         hiss,   pluck,  blow,   sing,   whistle};
    const struct layer *layer = stroke->layer;
    memset(stroke->samples, 0, stroke->count * sizeof(float));
    players[layer->source](stroke);

    bool dies_by_itself = layer->source <= SOURCE_DRUM || layer->source == SOURCE_STRING;
    float shrink = dies_by_itself || !layer->decay ? 1 : expf(-SIXTY_DECIBELS / (real(layer->decay) * BANK_RATE));
    uint32_t peak = (uint32_t)(real(layer->attack) * BANK_RATE);
    struct wander swell = {0};
    float level = 1;
    for (uint32_t i = 0; i < stroke->count; i++) {
        float flutter = real(layer->flutter[1]) * (1 + wander_next(&swell, real(layer->flutter[0]), stroke->random));
        stroke->samples[i] *= level * envelope_at(stroke, i) * (1 - flutter / 2);
        level = i < peak ? 1 : fmaxf(level * shrink, 1e-9F);
    }
}
