// Voices, volumes and the limiter, behind two single-producer rings: one of requests and one of streamed frames.
#include "engine/audio/mixer.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

#include "engine/core/integer.h"
#include "engine/core/random.h"

enum {
    REQUESTS = 256,
    SLOTS = MIXER_VOICES + 8, // the rest are for voices that were taken, while they fade
    BLOCK = 128,              // frames. Gains move in a straight line over each
};

#define CEILING 30000.0F
#define SAMPLE_ONE 4294967296.0F // positions are 32.32
#define GLIDE_SECONDS 0.4F
#define RECOVERY_SECONDS 0.25F

static const struct {
    uint8_t voices;
    uint8_t volume;
    bool interrupts; // the newest is always heard, because it answers the player
} kinds[SOUND_KINDS] = {
    [SOUND_INTERFACE] = {3, VOLUME_EFFECTS, true}, [SOUND_ORDER] = {2, VOLUME_EFFECTS, true},
    [SOUND_ALERT] = {3, VOLUME_ALERTS, false},     [SOUND_WORK] = {6, VOLUME_EFFECTS, false},
    [SOUND_COMBAT] = {12, VOLUME_EFFECTS, false},  [SOUND_AMBIENCE] = {6, VOLUME_AMBIENCE, false},
};

struct voice {
    const struct bank_sound *sound; // NULL: the slot is free
    const int16_t *samples;
    uint64_t position;
    float pitch;
    float gain, pan;
    float now[2]; // the gain of each side, with the volumes, at the end of the last block
    bool fresh, leaving;
};

struct mixer {
    const struct bank *bank;
    _Atomic uint32_t percents[VOLUME_COUNT];
    _Atomic uint32_t requests_written, requests_read;
    _Atomic uint32_t stream_written, stream_read;
    _Atomic uint64_t stream_start; // its rate, above the count of frames that had been written when it began
    struct mixer_note requests[REQUESTS];
    int16_t stream[MIXER_STREAM_FRAMES][2];

    // The playing thread's own.
    struct voice voices[SLOTS];
    struct random_stream random;
    uint64_t microseconds;
    uint64_t may_start[BANK_MAX_SOUNDS];
    uint8_t last_take[BANK_MAX_SOUNDS];
    float stream_phase, stream_last[2];
    float limit;
    float held[BLOCK][2], held_peak; // the limiter looks a block ahead
    int16_t ready[BLOCK][2];
    uint32_t ready_count;
};

struct mixer *mixer_create(fyrd_arena *arena, const struct bank *bank)
{
    struct mixer *mixer = FYRD_PUSH(arena, struct mixer, 1);
    if (!mixer)
        return NULL;
    mixer->bank = bank;
    mixer->limit = 1;
    for (uint32_t volume = 0; volume < VOLUME_COUNT; volume++)
        mixer_set_volume(mixer, volume, 100);
    return mixer;
}

bool mixer_play(struct mixer *mixer, struct mixer_note note)
{
    if (note.sound >= mixer->bank->sound_count)
        return true;
    uint32_t written = mixer->requests_written;
    if (written - mixer->requests_read == REQUESTS)
        return false;
    mixer->requests[written % REQUESTS] =
        (struct mixer_note){note.sound, fminf(fmaxf(note.gain, 0), 1), fminf(fmaxf(note.pan, -1), 1)};
    mixer->requests_written = written + 1;
    return true;
}

void mixer_set_volume(struct mixer *mixer, enum volume volume, uint32_t percent)
{
    atomic_store_explicit(&mixer->percents[volume], min_u32(percent, 100), memory_order_relaxed);
}

void mixer_stream_begin(struct mixer *mixer, uint32_t rate)
{
    mixer->stream_start = (uint64_t)rate << 32 | mixer->stream_written;
}

uint32_t mixer_stream_write(struct mixer *mixer, const int16_t *frames, uint32_t count)
{
    uint32_t written = mixer->stream_written;
    count = min_u32(count, MIXER_STREAM_FRAMES - (written - mixer->stream_read));
    for (uint32_t i = 0; i < count; i++)
        memcpy(mixer->stream[(written + i) % MIXER_STREAM_FRAMES], &frames[2 * i], sizeof mixer->stream[0]);
    mixer->stream_written = written + count;
    return count;
}

uint32_t mixer_stream_waiting(const struct mixer *mixer)
{
    uint32_t written = mixer->stream_written;
    return min_u32(written - mixer->stream_read, written - (uint32_t)mixer->stream_start);
}

uint32_t mixer_voices(const struct mixer *mixer, enum sound_kind kind)
{
    uint32_t count = 0;
    for (const struct voice *voice = mixer->voices; voice != mixer->voices + SLOTS; voice++)
        count += voice->sound && !voice->leaving && voice->sound->kind == kind;
    return count;
}

uint32_t mixer_voice_limit(enum sound_kind kind)
{
    return kinds[kind].voices;
}

// Squared, so that a slider feels even.
static float volume_of(const struct mixer *mixer, enum volume volume)
{
    float share = (float)atomic_load_explicit(&mixer->percents[volume], memory_order_relaxed) / 100;
    return share * share;
}

// How much would be lost by ending it now.
static float weight_of(const struct voice *voice)
{
    if (voice->sound->loops)
        return INFINITY;
    float left = 1 - (float)(voice->position >> 32) / (float)voice->sound->length;
    return voice->gain * (float)voice->sound->loudness * left;
}

static struct voice *claim_voice(struct mixer *mixer, const struct bank_sound *sound, float gain)
{
    uint32_t alike = 0;
    for (const struct voice *voice = mixer->voices; voice != mixer->voices + SLOTS; voice++)
        alike += voice->sound == sound && !voice->leaving;
    struct voice *spare = NULL, *faintest = NULL;
    for (struct voice *voice = mixer->voices; voice != mixer->voices + SLOTS; voice++) {
        if (!voice->sound)
            spare = voice;
        else if (!voice->leaving &&
                 (alike >= sound->voices ? voice->sound == sound : voice->sound->kind == sound->kind))
            faintest = !faintest || weight_of(voice) < weight_of(faintest) ? voice : faintest;
    }
    if (!spare || !faintest || (alike < sound->voices && mixer_voices(mixer, sound->kind) < kinds[sound->kind].voices))
        return spare;
    if (!kinds[sound->kind].interrupts && 3 * weight_of(faintest) > gain * (float)sound->loudness)
        return NULL;
    faintest->leaving = true;
    return spare;
}

static bool steer_loop(struct mixer *mixer, const struct bank_sound *sound, struct mixer_note note)
{
    for (struct voice *voice = mixer->voices; voice != mixer->voices + SLOTS; voice++)
        if (voice->sound == sound && !voice->leaving) {
            voice->gain = note.gain;
            voice->pan = note.pan;
            return true;
        }
    return false;
}

static void start(struct mixer *mixer, struct mixer_note note)
{
    const struct bank_sound *sound = &mixer->bank->sounds[note.sound];
    if ((sound->loops && steer_loop(mixer, sound, note)) || note.gain == 0 ||
        mixer->microseconds < mixer->may_start[note.sound])
        return;
    struct voice *voice = claim_voice(mixer, sound, note.gain);
    if (!voice)
        return;
    // A gap that never varied would beat like a machine in a battle.
    uint32_t gap = sound->gap * 1000U;
    mixer->may_start[note.sound] = mixer->microseconds + gap + random_next_below(&mixer->random, min_u32(gap, 200000));
    // Never the same take twice running.
    uint8_t *take = &mixer->last_take[note.sound];
    *take = (uint8_t)((*take + 1 + random_next_below(&mixer->random, sound->takes - 1U)) % sound->takes);
    float cents = (float)random_next_below(&mixer->random, 2U * sound->vary + 1) - (float)sound->vary;
    *voice = (struct voice){.sound = sound,
                            .samples = mixer->bank->samples + sound->first + *take * sound->length,
                            .pitch = exp2f(cents / 1200),
                            .gain = note.gain,
                            .pan = note.pan,
                            .fresh = true};
}

static float sample_at(const struct voice *voice, int64_t index)
{
    int64_t length = voice->sound->length;
    if (index >= 0 && index < length)
        return voice->samples[index];
    return voice->sound->loops ? (float)voice->samples[(index + length) % length] : 0;
}

// A Catmull-Rom spline through four samples.
static float interpolate(const struct voice *voice)
{
    int64_t index = (int64_t)(voice->position >> 32);
    float t = (float)(uint32_t)voice->position / SAMPLE_ONE;
    float a = sample_at(voice, index - 1), b = sample_at(voice, index);
    float c = sample_at(voice, index + 1), d = sample_at(voice, index + 2);
    return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

static void mix_voice(const struct mixer *mixer, struct voice *voice, uint32_t rate, float block[BLOCK][2])
{
    const struct bank_sound *sound = voice->sound;
    float gain = voice->leaving ? 0 : voice->gain;
    gain *= volume_of(mixer, VOLUME_MASTER) * volume_of(mixer, kinds[sound->kind].volume);
    // Equal power, wherever it is.
    const float goal[2] = {gain * sqrtf((1 - voice->pan) / 2), gain * sqrtf((1 + voice->pan) / 2)};
    float share = sound->loops && !voice->leaving ? BLOCK / (GLIDE_SECONDS * (float)rate) : 1;
    if (voice->fresh && !sound->loops)
        memcpy(voice->now, goal, sizeof goal);
    voice->fresh = false;
    const float slope[2] = {(goal[0] - voice->now[0]) * share / BLOCK, (goal[1] - voice->now[1]) * share / BLOCK};
    uint64_t step = (uint64_t)(voice->pitch * BANK_RATE / (float)rate * SAMPLE_ONE);
    uint64_t end = (uint64_t)sound->length << 32;
    for (uint32_t i = 0; i < BLOCK && voice->position < end; i++) {
        float sample = interpolate(voice);
        for (uint32_t side = 0; side < 2; side++)
            block[i][side] += sample * (voice->now[side] += slope[side]);
        voice->position += step;
        if (sound->loops && voice->position >= end)
            voice->position %= end;
    }
    if (voice->leaving || voice->position >= end || (voice->gain == 0 && voice->now[0] + voice->now[1] < 0.001F))
        voice->sound = NULL;
}

static void mix_stream(struct mixer *mixer, uint32_t rate, float block[BLOCK][2])
{
    uint64_t start = mixer->stream_start;
    uint32_t written = mixer->stream_written;
    uint32_t read = mixer->stream_read;
    if (written - (uint32_t)start < written - read)
        read = (uint32_t)start;
    float step = (float)(start >> 32) / (float)rate;
    float gain = volume_of(mixer, VOLUME_MASTER);
    float *last = mixer->stream_last;
    for (uint32_t i = 0; i < BLOCK; i++) {
        for (; mixer->stream_phase >= 1 && read != written; mixer->stream_phase--, read++)
            for (uint32_t side = 0; side < 2; side++)
                last[side] = mixer->stream[read % MIXER_STREAM_FRAMES][side];
        bool dry = read == written || step == 0;
        for (uint32_t side = 0; side < 2; side++) {
            // When it runs dry it sinks to nothing, instead of clicking.
            last[side] = !dry ? last[side] : fabsf(last[side]) < 1 ? 0 : last[side] * 0.98F;
            float next = dry ? last[side] : (float)mixer->stream[read % MIXER_STREAM_FRAMES][side];
            block[i][side] += gain * (last[side] + (next - last[side]) * mixer->stream_phase);
        }
        mixer->stream_phase = dry ? 0 : mixer->stream_phase + step;
    }
    mixer->stream_read = read;
}

// Lets out the block before this one, under a gain that is low enough for this one by the time that it begins.
static void limit(struct mixer *mixer, uint32_t rate, float block[BLOCK][2])
{
    float peak = 0;
    for (uint32_t i = 0; i < BLOCK; i++)
        peak = fmaxf(peak, fmaxf(fabsf(block[i][0]), fabsf(block[i][1])));
    float recovered = mixer->limit + (1 - mixer->limit) * BLOCK / (RECOVERY_SECONDS * (float)rate);
    float goal = fminf(recovered, CEILING / fmaxf(CEILING, fmaxf(peak, mixer->held_peak)));
    for (uint32_t i = 0; i < BLOCK; i++) {
        float gain = mixer->limit + (goal - mixer->limit) * (float)i / BLOCK;
        for (uint32_t side = 0; side < 2; side++)
            mixer->ready[i][side] = (int16_t)(mixer->held[i][side] * gain);
    }
    mixer->limit = goal;
    mixer->held_peak = peak;
    memcpy(mixer->held, block, sizeof mixer->held);
}

static void mix_block(struct mixer *mixer, uint32_t rate)
{
    uint32_t read = mixer->requests_read;
    for (uint32_t written = mixer->requests_written; read != written; read++)
        start(mixer, mixer->requests[read % REQUESTS]);
    mixer->requests_read = read;
    float block[BLOCK][2] = {0};
    for (struct voice *voice = mixer->voices; voice != mixer->voices + SLOTS; voice++)
        if (voice->sound)
            mix_voice(mixer, voice, rate, block);
    mix_stream(mixer, rate, block);
    limit(mixer, rate, block);
    mixer->microseconds += BLOCK * 1000000 / rate;
    mixer->ready_count = BLOCK;
}

void mixer_render(struct mixer *mixer, uint32_t rate, int16_t *frames, uint32_t count)
{
    while (count) {
        if (!mixer->ready_count)
            mix_block(mixer, rate);
        uint32_t part = min_u32(count, mixer->ready_count);
        memcpy(frames, mixer->ready[BLOCK - mixer->ready_count], part * sizeof mixer->ready[0]);
        mixer->ready_count -= part;
        frames += 2 * part;
        count -= part;
    }
}
