// The forge's sounds, and the bank that holds them.
#include "groups.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

#include "forge/sound/synthesis.h"

static struct bank_image image_of(void **state, const char *text, fyrd_error *error)
{
    struct data_reader reader = {.arena = ((struct fixture *)*state)->arena};
    struct recipes recipes = recipes_read(&reader, data_parse(&reader, "test.txt", text, strlen(text)));
    return data_finish(&reader, error) ? synthesise(recipes, reader.arena) : (struct bank_image){0};
}

bool bank_from_text(void **state, const char *text, struct bank *bank, fyrd_error *error)
{
    struct bank_image image = image_of(state, text, error);
    return image.bytes && bank_read(bank, "test", image.bytes, image.size, error);
}

static double strength_at(const struct bank *bank, double pitch)
{
    double along = 0, across = 0;
    for (uint32_t i = 0; i < bank->sounds[0].length; i++) {
        along += bank->samples[i] * cos(2 * M_PI * pitch * i / BANK_RATE);
        across += bank->samples[i] * sin(2 * M_PI * pitch * i / BANK_RATE);
    }
    return hypot(along, across);
}

static void every_pitched_source_is_in_tune_and_at_its_level(void **state)
{
    static const char *const sources[] = {"bar", "plate", "bell", "wood", "drum", "string", "horn", "voice", "whistle"};
    for (uint32_t i = 0; i < COUNT_OF(sources); i++) {
        char text[200];
        snprintf(text, sizeof text,
                 "a = { kind = work length = 0.4 level = -20 layers = { b = { source = %s pitch = 440 decay = 2 } } }",
                 sources[i]);
        struct bank bank;
        require(bank_from_text(state, text, &bank, NULL));
        assert_true(strength_at(&bank, 440) > 2 * fmax(strength_at(&bank, 404), strength_at(&bank, 466)));
        assert_in_range(bank.sounds[0].loudness, 3270, 3280);
    }
}

static void no_shipped_sound_clicks_clips_or_is_silent(void **state)
{
    (void)state;
    const struct bank *bank = shipped_bank();
    assert_true(bank->sound_count > 50);
    for (const struct bank_sound *sound = bank->sounds; sound != bank->sounds + bank->sound_count; sound++)
        for (uint32_t take = 0; take < sound->takes; take++) {
            const int16_t *samples = bank->samples + sound->first + take * sound->length;
            int32_t peak = 0, steepest = 0;
            int64_t sum = 0;
            for (uint32_t i = 1; i < sound->length; i++) {
                peak = max_i32(peak, abs_i32(samples[i]));
                steepest = max_i32(steepest, abs_i32(samples[i] - samples[i - 1]));
                sum += samples[i];
            }
            int32_t first = samples[0], last = samples[sound->length - 1];
            bool is_smooth = sound->loops ? abs_i32(first - last) < steepest / 2 : !first && !last;
            if (!is_smooth || peak < 500 || peak > 29000 || llabs(sum / sound->length) > 8)
                fail_msg("%s: ends %d and %d, peak %d, offset %d", sound->name, first, last, peak,
                         (int)(sum / sound->length));
        }
}

static void a_sound_of_its_own_wins_over_another_name(void **state)
{
    struct bank bank;
    require(
        bank_from_text(state,
                       "a = { kind = work length = 0.1 also = { b c } layers = { x = { source = noise pitch = 99 } } }"
                       "b = { kind = work length = 0.1 layers = { x = { source = noise pitch = 99 } } }",
                       &bank, NULL));
    assert_int_equal(bank_find(&bank, "b"), 1);
    assert_int_equal(bank_find(&bank, "c"), 0);
    assert_int_equal(bank_find(&bank, "d"), NO_SOUND);
}

static void mistakes_in_a_description_are_named(void **state)
{
    static const char *const cases[][2] = {
        {"layers = { x = { source = hron pitch = 99 } }", "did you mean 'horn'"},
        {"layers = { x = { source = bell pitch = 99 } }", "needs a 'decay'"},
        {"layers = { x = { source = horn pitch = 99 notes = { { 0 1 } } } }", "test.txt:1:"},
        {"layers = { x = { source = horn pitch = 99 flutter = { 2 2 } } }", "from 0 to 1"},
        {"layers = { x = { source = horn pitch = 99 length = 30 times = 1000 } }", "more than 2000 seconds"},
        {"layers = { }", "1 to 12 layers"},
        {"", "layers"},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        char text[200];
        snprintf(text, sizeof text, "a = { kind = work length = 1 %s }", cases[i][0]);
        fyrd_error error = {0};
        assert_null(image_of(state, text, &error).bytes);
        assert_contains(error.message, cases[i][1]);
    }
}

static void a_damaged_bank_is_refused_even_with_a_right_checksum(void **state)
{
    struct bank_image image =
        image_of(state, "a = { kind = work length = 0.02 layers = { x = { source = noise pitch = 99 } } }", NULL);
    require(image.bytes);
    struct bank bank;
    uint8_t *bytes = image.bytes;
    for (size_t at = 0; at < image.size; at++) {
        assert_false(bank_read(&bank, "x", bytes, at, NULL));
        bytes[at] ^= 4;
        assert_false(bank_read(&bank, "x", bytes, image.size, NULL));
        bytes[at] ^= 4;
    }
    assert_true(bank_read(&bank, "x", bytes, image.size, NULL));
    struct bank_header *header = image.bytes;
    ((struct bank_sound *)(header + 1))->takes = 2;
    header->checksum = XXH3_64bits(header + 1, image.size - sizeof *header);
    fyrd_error error;
    assert_false(bank_read(&bank, "x", bytes, image.size, &error));
    assert_contains(error.message, "x is damaged");
}

int test_synthesis(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_pitched_source_is_in_tune_and_at_its_level),
        FIXTURE_TEST(no_shipped_sound_clicks_clips_or_is_silent),
        FIXTURE_TEST(a_sound_of_its_own_wins_over_another_name),
        FIXTURE_TEST(mistakes_in_a_description_are_named),
        FIXTURE_TEST(a_damaged_bank_is_refused_even_with_a_right_checksum),
    };
    return cmocka_run_group_tests_name("synthesis", tests, NULL, NULL);
}
