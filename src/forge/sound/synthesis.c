// Lays a sound's notes together, gives it its room and its level, and writes the bank.
#include "forge/sound/synthesis.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

#include "engine/core/error.h"
#include "forge/sound/sources.h"

enum {
    LONGEST_TAKE = (2 * RECIPE_MAX_SECONDS + 1) * BANK_RATE, // a note may have the longest attack and decay
    WINDOW = BANK_RATE / 10,
    PEAK = 29000,
};

struct bench {
    float *take, *note, *echo;
    uint32_t count; // of the take, with a loop's overlap
    struct random_stream random;
};

static uint32_t samples_in(float seconds)
{
    return (uint32_t)(seconds * BANK_RATE);
}

static float from_decibels(float decibels)
{
    return powf(10, decibels / 20);
}

static float peak_of(const float *samples, uint32_t count)
{
    float peak = 1e-9F;
    for (uint32_t i = 0; i < count; i++)
        peak = fmaxf(peak, fabsf(samples[i]));
    return peak;
}

static float loudness_of(const float *samples, uint32_t count)
{
    double sum = 0, most = 1e-18;
    for (uint32_t i = 0; i < count; i++) {
        sum += (double)samples[i] * samples[i];
        if (i >= WINDOW)
            sum -= (double)samples[i - WINDOW] * samples[i - WINDOW];
        most = fmax(most, sum);
    }
    return (float)sqrt(most / WINDOW);
}

static void add_note(struct bench *bench, const struct layer *layer, struct note note, uint32_t time)
{
    float late = real(layer->jitter) * (1 + random_signed(&bench->random)) / 2;
    uint32_t start = samples_in(real(layer->at) + real(note.at) + (float)time * real(layer->every) + late);
    float semitones = real(note.semitones) + real(layer->scatter) * random_signed(&bench->random);
    struct stroke stroke = {layer, &bench->random, exp2f(semitones / 12), bench->note, samples_in(real(note.length))};
    if (start >= bench->count)
        return;
    source_play(&stroke);
    float decibels = real(layer->gain) - real(layer->fade) * (float)time / (float)max_u32(layer->times - 1, 1);
    if (layer->jitter)
        decibels += 3 * (random_signed(&bench->random) - 1);
    float gain = from_decibels(decibels) / peak_of(stroke.samples, stroke.count);
    for (uint32_t i = 0, count = min_u32(stroke.count, bench->count - start); i < count; i++)
        bench->take[start + i] += gain * stroke.samples[i];
}

// Schroeder's reverberator: damped combs side by side, then all-passes in a row. A longer sound rings for longer.
static void add_room(struct bench *bench, float share, float seconds)
{
    static const uint32_t combs[] = {947, 1117, 1277, 1429, 1601, 1777}, passes[] = {347, 113, 37};
    float *line = bench->note, *echo = bench->echo;
    memset(echo, 0, bench->count * sizeof *echo);
    for (uint32_t each = 0; each < COUNT_OF(combs); each++) {
        uint32_t delay = combs[each];
        float keep = from_decibels(-60 * (float)delay / (seconds * BANK_RATE)), dulled = 0;
        for (uint32_t i = 0; i < bench->count; i++) {
            dulled += 0.55F * ((i >= delay ? line[i - delay] : 0) - dulled);
            line[i] = bench->take[i] + keep * dulled;
            echo[i] += dulled / 4;
        }
    }
    for (uint32_t each = 0; each < COUNT_OF(passes); each++)
        for (uint32_t i = 0; i < bench->count; i++) {
            float delayed = i >= passes[each] ? line[i - passes[each]] : 0;
            line[i] = echo[i] + 0.6F * delayed;
            echo[i] = delayed - 0.6F * line[i];
        }
    for (uint32_t i = 0; i < bench->count; i++)
        bench->take[i] += share * echo[i];
}

// What lies below about 30 Hz is not heard, and would only use up headroom.
static void remove_rumble(struct bench *bench)
{
    float low = 0;
    for (uint32_t i = 0; i < bench->count; i++) {
        bench->take[i] -= low;
        low += 0.006F * bench->take[i];
    }
}

// A loop's overlap is laid over its start at equal power. Anything else fades out, whatever its notes were doing.
static void finish_ends(struct bench *bench, uint32_t length)
{
    uint32_t overlap = bench->count - length;
    for (uint32_t i = 0; i < overlap; i++) {
        float angle = 1.5707963F * (float)i / (float)overlap;
        bench->take[i] = bench->take[i] * sinf(angle) + bench->take[length + i] * cosf(angle);
    }
    uint32_t tail = overlap ? 0 : length / 8;
    for (uint32_t i = 0; i < tail; i++)
        bench->take[length - 1 - i] *= (1 - cosf(3.1415927F * (float)i / (float)tail)) / 2;
}

// Returns its loudness.
static uint16_t make_take(struct bench *bench, const struct recipe *recipe, int16_t *samples, uint32_t length)
{
    bench->count = length + (recipe->loops ? min_u32(length / 2, BANK_RATE / 2) : 0);
    memset(bench->take, 0, bench->count * sizeof(float));
    for (const struct layer *layer = recipe->layers; layer != recipe->layers + recipe->layer_count; layer++)
        for (uint32_t time = 0; time < layer->times; time++)
            for (uint32_t note = 0; note < layer->note_count; note++)
                add_note(bench, layer, layer->notes[note], time);
    if (recipe->room)
        add_room(bench, real(recipe->room), fminf(0.7F * real(recipe->length), 2));
    remove_rumble(bench);
    finish_ends(bench, length);
    float loudness = loudness_of(bench->take, length);
    float gain = fminf(32768 * from_decibels(real(recipe->level)) / loudness, PEAK / peak_of(bench->take, length));
    for (uint32_t i = 0; i < length; i++)
        samples[i] = (int16_t)lrintf(gain * bench->take[i]);
    return (uint16_t)(gain * loudness);
}

static struct bank_sound describe(const struct recipe *recipe, uint32_t number, uint32_t first)
{
    struct bank_sound sound = {.first = first,
                               .length = samples_in(real(recipe->length)),
                               .same = (uint16_t)number,
                               .gap = (uint16_t)lrintf(real(recipe->gap) * 1000),
                               .vary = (uint16_t)lrintf(real(recipe->vary) * 100),
                               .kind = recipe->kind,
                               .takes = recipe->takes,
                               .voices = recipe->voices,
                               .loops = recipe->loops};
    memcpy(sound.name, recipe->name, sizeof sound.name);
    return sound;
}

struct bank_image synthesise(struct recipes recipes, fyrd_arena *arena)
{
    uint32_t sample_count = 0;
    for (uint32_t i = 0; i < recipes.count; i++)
        sample_count += samples_in(real(recipes.items[i].length)) * recipes.items[i].takes;
    size_t size = sizeof(struct bank_header) + recipes.name_count * sizeof(struct bank_sound) + sample_count * 2UL;
    struct bank_header *header = fyrd_arena_push(arena, 1, size, alignof(struct bank_header));
    struct bench bench = {.take = FYRD_RESERVE(arena, float, LONGEST_TAKE),
                          .note = FYRD_RESERVE(arena, float, LONGEST_TAKE),
                          .echo = FYRD_RESERVE(arena, float, LONGEST_TAKE)};
    if (!header || !bench.take || !bench.note || !bench.echo)
        return (struct bank_image){0};

    // Other names come after every sound's own, so that a mod's new sound wins over one that stood in for it.
    struct bank_sound *sounds = (struct bank_sound *)(header + 1), *other = sounds + recipes.count;
    int16_t *samples = (int16_t *)(sounds + recipes.name_count);
    for (uint32_t i = 0, first = 0; i < recipes.count; i++) {
        const struct recipe *recipe = &recipes.items[i];
        sounds[i] = describe(recipe, i, first);
        bench.random.state = XXH3_64bits(recipe->name, strlen(recipe->name));
        for (uint32_t take = 0; take < recipe->takes; take++, first += sounds[i].length)
            sounds[i].loudness = make_take(&bench, recipe, samples + first, sounds[i].length);
        DATA_EACH(name, recipe->also) {
            *other = sounds[i];
            strncpy(other++->name, name->text, BANK_NAME_SIZE - 1);
        }
    }
    *header = (struct bank_header){BANK_MAGIC, BANK_VERSION, recipes.name_count, sample_count,
                                   XXH3_64bits(sounds, size - sizeof *header)};
    return (struct bank_image){header, size};
}

static void put_little(FILE *file, uint32_t value, uint32_t bytes)
{
    for (uint32_t i = 0; i < bytes; i++)
        fputc((int)(value >> 8 * i & 255), file);
}

static void put_wave(FILE *file, const struct bank *bank, const char *const *names, uint32_t name_count)
{
    uint32_t bytes = 0;
    for (uint32_t i = 0; i < name_count; i++) {
        const struct bank_sound *sound = &bank->sounds[bank_find(bank, names[i])];
        bytes += 2 * sound->length * sound->takes;
    }
    fputs("RIFF", file);
    put_little(file, 36 + bytes, 4);
    fputs("WAVEfmt ", file);
    // The size of this part; plain samples, one channel; samples and bytes a second; bytes and bits a sample.
    static const uint32_t format[] = {16, 1 | 1 << 16, BANK_RATE, 2 * BANK_RATE, 2 | 16 << 16};
    for (uint32_t i = 0; i < COUNT_OF(format); i++)
        put_little(file, format[i], 4);
    fputs("data", file);
    put_little(file, bytes, 4);
    for (uint32_t i = 0; i < name_count; i++) {
        const struct bank_sound *sound = &bank->sounds[bank_find(bank, names[i])];
        for (uint32_t at = 0; at < sound->length * sound->takes; at++)
            put_little(file, (uint16_t)bank->samples[sound->first + at], 2);
    }
}

bool synthesis_write(struct recipes recipes, const char *const *names, uint32_t name_count, const char *path,
                     fyrd_arena *arena, fyrd_error *error)
{
    struct bank_image image = synthesise(recipes, arena);
    size_t size = strlen(path) + sizeof ".part";
    char *beside = FYRD_RESERVE(arena, char, size);
    if (!image.bytes || !beside)
        return error_set(error, FYRD_ERROR_MEMORY, "not enough memory to write %s", path);
    struct bank bank;
    if (!bank_read(&bank, path, image.bytes, image.size, error))
        return false;
    for (uint32_t i = 0; i < name_count; i++)
        if (bank_find(&bank, names[i]) == NO_SOUND)
            return error_set(error, FYRD_ERROR_INVALID, "--preview: there is no sound '%s'", names[i]);

    // A running game has the old one mapped, so it is replaced, never rewritten.
    snprintf(beside, size, "%s.part", path);
    FILE *file = fopen(beside, "wb");
    if (!file)
        return error_set(error, FYRD_ERROR_SYSTEM, "cannot write %s: %s", path, strerror(errno));
    if (name_count)
        put_wave(file, &bank, names, name_count);
    else
        fwrite(image.bytes, image.size, 1, file);
    bool written = !ferror(file);
    if (fclose(file) == 0 && written && rename(beside, path) == 0)
        return true;
    error_write(error, FYRD_ERROR_SYSTEM, "cannot write %s: %s", path, strerror(errno));
    remove(beside);
    return false;
}
