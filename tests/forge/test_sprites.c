// Mods' sprites: from PNG sheets and SLP files to the frames of a graphic.
#include "support/fixture.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "engine/core/files.h"
#include "engine/gfx/png_file.h"
#include "forge/sprites/sprites.h"
#include "samples.h"

static const char *const files[] = {"sheet.png", "mask.png", "a.slp", "a.pal", "a.drs"};

struct mod {
    char folder[32];
    struct data_reader reader;
    struct source_graphic graphic;
    fyrd_error error;
};

static const char *path_in(const struct mod *mod, const char *name, char path[static 64])
{
    snprintf(path, 64, "%s/sprites/%s", mod->folder, name);
    return path;
}

static void put(const struct mod *mod, const char *name, const struct sample *sample)
{
    require(file_replace(path_in(mod, name, (char[64]){0}), sample->bytes, sample->size, NULL));
}

// The sheet has 5 rows of 2 cells of 4x2 pixels. Each pixel's red is its x, its green its y, and its blue 200. The
// mask covers the last column.
static void write_files(struct mod *mod)
{
    uint32_t art[10][8], mask[10][8];
    for (uint32_t y = 0; y < 10; y++)
        for (uint32_t x = 0; x < 8; x++) {
            art[y][x] = 0xFF0000C8 | x << 16 | y << 8;
            mask[y][x] = x == 7 ? 0xFFFFFFFF : 0xFF000000;
        }
    char path[64];
    require(folders_make(path_in(mod, "", path), NULL));
    require(picture_write_png((struct picture){art[0], 8, 10, 8}, PICTURE_WITH_ALPHA, path_in(mod, "sheet.png", path),
                              NULL));
    require(
        picture_write_png((struct picture){mask[0], 8, 10, 8}, PICTURE_OPAQUE, path_in(mod, "mask.png", path), NULL));
    // An outline, colour 5, the player's shade 2, a shadow, and nothing.
    struct sample slp = sample_slp(10, 5, &(struct slp_row){0, 1, "4E 04 05 16 02 1B 0F"}, 1);
    struct sample palette = sample_palette(64, "\r\n");
    struct sample archive = sample_drs(&slp, &palette, 40);
    put(mod, "a.slp", &slp);
    put(mod, "a.pal", &palette);
    put(mod, "a.drs", &archive);
}

static bool read_entry(void **state, struct mod *mod, const char *text)
{
    struct fixture *fixture = *state;
    *mod = (struct mod){.folder = "/tmp/fyrd-sprites-XXXXXX", .reader = {.arena = fixture->arena}};
    require(mkdtemp(mod->folder));
    write_files(mod);
    const struct data_node *file = data_parse(&mod->reader, "sprites.txt", text, strlen(text));
    sprites_read(&mod->reader, &(struct data_sources){.base = mod->folder}, file->first, fixture->arena, &mod->graphic);
    char path[64];
    for (size_t i = 0; i < COUNT_OF(files); i++)
        unlink(path_in(mod, files[i], path));
    rmdir(path_in(mod, "", path));
    rmdir(mod->folder);
    return data_finish(&mod->reader, &mod->error);
}

static void a_sheet_gives_each_direction_its_row_or_the_mirror_of_one(void **state)
{
    struct mod mod;
    require(read_entry(state, &mod,
                       "a = { sheet = sheet.png mask = mask.png tile = 128 hotspot = { 1 2 } directions = 8 "
                       "mirrored = yes walk = { frames = 2 } }"));
    assert_string_equal(mod.graphic.animations[0].name, "walk");
    // The pack's first direction is toward the lower right.
    static const uint32_t rows[] = {1, 0, 1, 2, 3, 4, 3, 2};
    for (uint32_t direction = 0; direction < 8; direction++) {
        const struct source_frame *frame = &mod.graphic.frames[2 * direction + 1];
        bool is_mirrored = direction == 0 || direction > 5;
        assert_int_equal(frame->anchor_x, is_mirrored ? 3 : 1);
        assert_int_equal(frame->art[is_mirrored ? 3 : 0], 0xFF0400C8 | 2 * rows[direction] << 8);
        assert_int_equal(frame->art[is_mirrored ? 0 : 3], 0xFF000000);
        assert_int_equal(frame->mask[is_mirrored ? 0 : 3], 200);
        assert_int_equal(frame->mask[1], 0);
    }
}

static void a_still_picture_needs_only_a_hotspot_and_is_drawn_for_zoom_1(void **state)
{
    struct mod mod;
    require(read_entry(state, &mod, "a = { sheet = sheet.png hotspot = { 4 9 } }"));
    const struct source_frame *frame = mod.graphic.frames;
    assert_string_equal(mod.graphic.animations[0].name, "idle");
    assert_true(frame->width == 16 && frame->height == 20 && frame->anchor_x == 8 && frame->anchor_y == 18);
    assert_int_equal(frame->art[7 * 16 + 5], 0xFF0203C8);
}

static void an_slp_is_the_same_loose_or_in_an_archive(void **state)
{
    static const char *const entries[] = {"a = { slp = a.slp palette = a.pal directions = 8 tile = 128 }",
                                          "a = { slp = 7 archive = a.drs directions = 8 tile = 128 }"};
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        struct mod mod;
        require(read_entry(state, &mod, entries[i]));
        assert_true(mod.graphic.outlined);
        assert_int_equal(mod.graphic.animations[0].steps, 2);
        // The file's frame 2, whose hotspot is 5, faces the lower left, and its mirror the lower right.
        const struct source_frame *left = &mod.graphic.frames[4], *right = &mod.graphic.frames[0];
        assert_true(left->anchor_x == 5 && right->anchor_x == 0);
        assert_memory_equal(left->art, ((uint32_t[]){0, 0xFF050A0F, 0xFF121212, 0, 0}), 5 * sizeof(uint32_t));
        assert_memory_equal(left->mask, ((uint8_t[]){0, 0, 36, 0, 0}), 5);
        assert_memory_equal(left->shadow, ((uint8_t[]){0, 0, 0, 255, 0}), 5);
        assert_memory_equal(right->shadow, ((uint8_t[]){0, 255, 0, 0, 0}), 5);
    }
}

static void a_mistake_says_what_would_be_right(void **state)
{
    static const char *const cases[][2] = {
        {"a = { sheet = sheet.png }", "needs a 'hotspot'"},
        {"a = { sheet = sheet.png hotspot = { 0 0 } frames = 3 }", "not 3 frames"},
        {"a = { sheet = sheet.png hotspot = { 0 0 } cell = { 4 2 } directions = 8 }", "needs 8 rows"},
        {"a = { sheet = a.slp hotspot = { 0 0 } }", "not a PNG image"},
        {"a = { sheet = absent.png }", "absent.png"},
        {"a = { sheet = \"../..\" }", "leads outside"},
        {"a = { slp = a.slp }", "needs a 'palette'"},
        {"a = { slp = a.slp palette = a.pal directions = 3 }", "do not make 3 directions"},
        {"a = { slp = 8 archive = a.drs }", "holds no file 8.slp"},
        {"a = { slp = 7 archive = a.pal }", "not a DRS archive"},
        {"a = { sheat = sheet.png }", "did you mean 'sheet'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct mod mod;
        assert_false(read_entry(state, &mod, cases[i][0]));
        assert_contains(mod.error.message, "sprites.txt:1:");
        assert_contains(mod.error.message, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_sheet_gives_each_direction_its_row_or_the_mirror_of_one),
        FIXTURE_TEST(a_still_picture_needs_only_a_hotspot_and_is_drawn_for_zoom_1),
        FIXTURE_TEST(an_slp_is_the_same_loose_or_in_an_archive),
        FIXTURE_TEST(a_mistake_says_what_would_be_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
