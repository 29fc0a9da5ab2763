// The readers of other programs' formats, and the writer of movies.
#include "support/fixture.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "engine/core/integer.h"
#include "engine/core/random.h"
#include "engine/media/avi.h"
#include "engine/media/avi_write.h"
#include "engine/media/drs.h"
#include "engine/media/palette.h"
#include "engine/media/slp.h"
#include "samples.h"

// A letter for each pixel's ink, and its index after it if it has one.
static void assert_row(uint32_t width, struct slp_row row, bool mirrored, const char *expected)
{
    struct sample sample = sample_slp(1, width, &row, 1);
    struct source source = sample_source(&sample);
    struct slp_pixel pixels[400];
    uint32_t count;
    fyrd_error error;
    require(slp_check(&source, &count, NULL));
    if (!slp_decode(&source, 0, mirrored, pixels, &error)) {
        assert_contains(error.message, expected);
        return;
    }
    char text[2048] = "";
    for (size_t x = 0, length = 0; x < width; x++) {
        text[length++] = ".cpsoe"[pixels[x].ink];
        if (pixels[x].ink == SLP_COLOUR || pixels[x].ink == SLP_PLAYER)
            length += (size_t)snprintf(text + length, 4, "%x", pixels[x].index);
    }
    assert_string_equal(text + (width > 256 ? 256 : 0), expected);
}

static void every_slp_command_draws_what_the_format_says(void **state)
{
    (void)state;
    static const char *const rows[][2] = {
        {"08 01 02 0F", "c1c2.."},
        {"09 04 07 0F", "..c7."},
        {"01 03 04 07 0F", "...c7"},
        {"02 02 05 06 0F", "c5c6.."},
        {"03 02 04 07 0F", "..c7."},
        {"26 00 07 0F", "p0p7.."},
        {"06 02 01 02 0F", "p1p2.."},
        {"37 09 0F", "c9c9c9."},
        {"07 02 09 0F", "c9c9.."},
        {"2A 03 0F", "p3p3.."},
        {"0A 03 04 0F", "p4p4p4."},
        {"2B 0F", "ss.."},
        {"0B 04 0F", "ssss"},
        {"4E 6E 0F", "oe.."},
        {"5E 02 7E 02 0F", "ooee"},
        {"2E 3E 8E 9E AE 1B 0F", "s..."},
        {"0E 04 01 1E 04 02 1B 0F", "c1s.."},
        {"00 0F", "...."},
        {"5B 0F", "runs past the edge"},
        {"BE 0F", "unknown command"},
        {"1F", "unknown command"},
        {"0C 01", "cut short"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_row(4, (struct slp_row){0, 0, rows[i][0]}, false, rows[i][1]);
    assert_row(260, (struct slp_row){0, 0, "13 02 04 07 0F"}, false, "..c7.");
    assert_row(4, (struct slp_row){1, 2, "1B 0F"}, false, ".s..");
    assert_row(4, (struct slp_row){0x8000, 0, "FF"}, false, "....");
    assert_row(4, (struct slp_row){0, 0x8000, "FF"}, false, "....");
    assert_row(4, (struct slp_row){3, 2, "0F"}, false, "margins");
}

static void a_mirrored_slp_frame_turns_about_its_hotspot_and_takes_its_own_commands(void **state)
{
    (void)state;
    assert_row(4, (struct slp_row){1, 0, "0E 04 01 1E 04 02 1B 0F"}, true, ".sc2.");
    struct sample sample = sample_slp(2, 9, &(struct slp_row){0, 0, "0F"}, 1);
    struct source source = sample_source(&sample);
    assert_int_equal(slp_frame(&source, 1, false).hotspot_x, 4);
    assert_int_equal(slp_frame(&source, 1, true).hotspot_x, 5);
    sample.bytes[0] = '4';
    fyrd_error error;
    assert_false(slp_check(&source, &(uint32_t){0}, &error));
    assert_contains(error.message, "version 4.0");
}

static void a_palette_reads_the_same_however_it_was_saved(void **state)
{
    (void)state;
    static const char *const line_ends[] = {"\r\n", "\n", "\r", " \t\r\n\r\n"};
    for (size_t i = 0; i < 2 * COUNT_OF(line_ends); i++) {
        struct sample plain = sample_palette(256, line_ends[i / 2]), sample = {0};
        sample_add(&sample, "\xEF\xBB\xBF", i & 1 ? 3 : 0);
        sample_add(&sample, plain.bytes, plain.size);
        struct source source = sample_source(&sample);
        struct palette palette;
        require(palette_read(&source, &palette, NULL));
        assert_int_equal(palette.count, 256);
        assert_int_equal(palette.colours[100], 0xFF64C82C);
    }
    static const char wrong[] = "JASC-PAL\r\n0100\r\n2\r\n1 2 3 255\r\n1 256 3\r\n";
    fyrd_error error;
    assert_false(
        palette_read(&(struct source){.name = "a.pal", .bytes = (const uint8_t *)wrong, .size = sizeof wrong - 1},
                     &(struct palette){0}, &error));
    assert_contains(error.message, "a.pal:5:");
}

static void a_drs_archive_gives_a_file_by_type_and_number(void **state)
{
    (void)state;
    struct sample slp = {"sprite", 6}, palette = {"colours", 7};
    for (size_t notice = 40; notice <= 60; notice += 20) {
        struct sample drs = sample_drs(&slp, &palette, notice);
        struct source source = sample_source(&drs);
        struct drs_member member;
        require(drs_find(&source, "slp", 7, &member, NULL) && member.size == 6);
        assert_memory_equal(drs.bytes + member.offset, "sprite", 6);
        require(drs_find(&source, "bin", 50500, &member, NULL) && member.size == 7);
        assert_memory_equal(drs.bytes + member.offset, "colours", 7);
        fyrd_error error;
        assert_false(drs_find(&source, "slp", 50500, &member, &error));
        assert_contains(error.message, "no file 50500.slp");
    }
}

static void a_movie_gives_its_frames_and_its_sound_on_time_and_allocates_nothing(void **state)
{
    struct fixture *fixture = *state;
    struct sample sample = sample_avi();
    struct source source = sample_source(&sample);
    struct avi *avi = avi_open(&source, fixture->arena, NULL);
    require(avi);
    size_t used = fyrd_arena_usage(fixture->arena).used;
    assert_int_equal(avi_facts(avi).frames, 3);
    assert_int_equal(avi_facts(avi).microseconds, 300000);
    static const uint32_t shown[][2] = {{0, 10}, {199999, 10}, {200000, 30}, {9000000, 30}};
    for (size_t i = 0; i < COUNT_OF(shown); i++) {
        const uint32_t *pixels = avi_picture(avi, avi_frame_at(avi, shown[i][0]), NULL);
        require(pixels);
        assert_int_equal(pixels[0], 0xFFFF0000);
        assert_int_equal(pixels[5], 0xFF000000 | shown[i][1] * 0x010101);
    }
    // At twice the rate, every other sample lies half way.
    int16_t samples[2 * 700];
    require(avi_sound(avi, samples, 101, 2000, NULL) && avi_sound(avi, samples + 202, 599, 2000, NULL));
    for (size_t i = 0; i < 510; i++)
        require(samples[2 * i] == ((int32_t)i - 256) * 128 && samples[2 * i + 1] == samples[2 * i]);
    assert_int_equal(samples[1196], ((299 & 255) - 128) * 256);
    assert_int_equal(samples[1200], 0);
    assert_int_equal(fyrd_arena_usage(fixture->arena).used, used);
}

static void a_file_cut_anywhere_is_refused_by_name(void **state)
{
    struct fixture *fixture = *state;
    for (size_t i = 0; i < PARSERS; i++) {
        struct sample sample = parsers[i].sample();
        struct source source = sample_source(&sample);
        assert_true(parsers[i].read(&source, fixture->arena, NULL));
        while (source.size-- > 0) {
            fyrd_error error = {0};
            if (parsers[i].read(&source, fixture->arena, &error))
                fail_msg("%s was read from %u of its %u bytes", parsers[i].name, (uint32_t)source.size, sample.size);
            assert_contains(error.message, "sample");
        }
    }
}

static void a_damaged_file_is_read_or_refused_by_name(void **state)
{
    struct fixture *fixture = *state;
    fyrd_arena *arena = fyrd_arena_create_inside(fixture->arena, 20 << 20);
    struct random_stream random = {1};
    uint32_t refused = 0;
    for (size_t round = 0; round < 3000; round++) {
        const struct parser *parser = &parsers[round % PARSERS];
        struct sample sample = parser->sample();
        for (size_t i = 0; i < 1 + round % 3; i++)
            sample.bytes[random_next_below(&random, sample.size)] = (uint8_t)random_next(&random);
        struct source source = sample_source(&sample);
        fyrd_error error = {0};
        fyrd_arena_reset(arena);
        if (!parser->read(&source, arena, &error)) {
            assert_contains(error.message, "sample");
            refused++;
        }
    }
    assert_in_range(refused, 1000, 2900);
}

static void a_written_movie_stops_whole_at_its_limit_and_plays_back(void **state)
{
    enum { WIDTH = 33, HEIGHT = 17, LIMIT = 40000, PAIRS = 80 };
    struct fixture *fixture = *state;
    char path[] = "/tmp/fyrd-movie-XXXXXX";
    close(mkstemp(path));
    struct avi_writer *writer =
        avi_writer_create(&(struct avi_writer_def){fixture->arena, path, WIDTH, HEIGHT, 100, 1, 8000, LIMIT}, NULL);
    require(writer);
    uint32_t pixels[WIDTH * HEIGHT];
    int16_t samples[2 * PAIRS];
    for (uint32_t frame = 0; frame < 60; frame++) {
        for (size_t i = 0; i < COUNT_OF(pixels); i++)
            pixels[i] = 0xFFC00020 | 4 * frame << 8;
        for (size_t i = 0; i < COUNT_OF(samples); i++)
            samples[i] = (int16_t)(frame + (i & 1));
        require(avi_writer_add(writer, pixels, samples, PAIRS, NULL));
    }
    struct avi_progress progress = avi_writer_progress(writer);
    require(progress.is_full && avi_writer_finish(writer, NULL));
    avi_writer_close(writer);

    struct source source;
    require(source_open(&source, path, NULL));
    unlink(path);
    assert_int_equal(source.size, progress.bytes);
    assert_in_range(source.size, LIMIT - 1100, LIMIT);
    struct avi *avi = avi_open(&source, fixture->arena, NULL);
    require(avi && avi_facts(avi).frames == progress.frames);
    for (uint32_t frame = 0; frame < progress.frames; frame++) {
        const uint32_t *shown = avi_picture(avi, frame, NULL);
        require(shown && avi_sound(avi, samples, PAIRS, 8000, NULL));
        uint32_t last = shown[WIDTH * HEIGHT - 1];
        require(abs_i32((int32_t)(last >> 16 & 255) - 0xC0) <= 2 &&
                abs_i32((int32_t)((last >> 8 & 255) - 4 * frame)) <= 2);
        require(samples[0] == (int16_t)frame && samples[2 * PAIRS - 1] == (int16_t)(frame + 1));
    }
    source_close(&source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_slp_command_draws_what_the_format_says),
        cmocka_unit_test(a_mirrored_slp_frame_turns_about_its_hotspot_and_takes_its_own_commands),
        cmocka_unit_test(a_palette_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_drs_archive_gives_a_file_by_type_and_number),
        FIXTURE_TEST(a_movie_gives_its_frames_and_its_sound_on_time_and_allocates_nothing),
        FIXTURE_TEST(a_file_cut_anywhere_is_refused_by_name),
        FIXTURE_TEST(a_damaged_file_is_read_or_refused_by_name),
        FIXTURE_TEST(a_written_movie_stops_whole_at_its_limit_and_plays_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
