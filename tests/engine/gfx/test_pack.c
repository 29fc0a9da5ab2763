// The pack, its texture pages, and PNG files.
#include <png.h>
#include <stdio.h>
#include <string.h>

#include "engine/gfx/figure_codec.h"
#include "engine/gfx/figure_cut.h"
#include "engine/gfx/groups.h"
#include "engine/gfx/pages.h"
#include "engine/gfx/png_file.h"
#include "engine/gfx/stage.h"

struct scratch_file {
    char path[96];
};

static struct scratch_file scratch_file(const struct stage *stage)
{
    struct scratch_file file;
    snprintf(file.path, sizeof file.path, "%s é.other", stage->path);
    return file;
}

static void halving_averages_squares_that_are_aligned_on_the_anchor(void **state)
{
    struct stage *stage = *state;
    static const uint32_t art[] = {0xFF804020, 0xFFFFFFFF, 0xFF0000FF, 0, 0xFFFF0001, 0xFF000000};
    static const uint8_t shadow[] = {200, 10, 20, 0, 30, 40};
    const struct source_frame frame = {3, 2, 1, 2, art, NULL, shadow};
    struct source_frame half;
    require(planes_halve(&frame, (struct rect){-1, -2, 3, 2}, stage->arena, &half));
    assert_int_equal(planes_at(&half, PLANE_ART, -1, -1), 0x40201008);
    assert_int_equal(planes_at(&half, PLANE_ART, 0, -1), 0xFF804080);
    assert_int_equal(planes_at(&half, PLANE_SHADOW, -1, -1), 50);
    assert_int_equal(planes_at(&half, PLANE_SHADOW, 0, -1), 25);
}

static void graphics_and_animations_are_found_by_name(void **state)
{
    struct stage *stage = *state;
    uint16_t graphic = 0;
    assert_int_equal(pack_graphic_count(stage->pack), GRAPHICS);
    assert_true(pack_find_graphic(stage->pack, "veil", &graphic, NULL));
    assert_int_equal(graphic, VEIL);
    struct pack_animation animation;
    assert_true(pack_find_animation(stage->pack, VILLAGER, "walk", &animation));
    assert_int_equal(pack_frame(animation, 1, 2), VILLAGER_DIRECTIONS + VILLAGER_WALK_STEPS + 2);
    assert_false(pack_find_animation(stage->pack, VILLAGER, "die", &animation));
    assert_true(animation.first == 0 && animation.steps == 1 && animation.directions == VILLAGER_DIRECTIONS);
    fyrd_error error;
    assert_false(pack_find_graphic(stage->pack, "dragon", &graphic, &error));
    assert_contains(error.message, "'dragon'");
    assert_contains(error.message, "scripts/build");
}

static void picking_follows_the_pixels_that_are_at_least_half_opaque(void **state)
{
    struct stage *stage = *state;
    for (int32_t y = -60; y < 20; y++) {
        for (int32_t x = -30; x < 30; x++) {
            bool body = planes_at(&stage->frames[VILLAGER][1][3], PLANE_ART, x, y) >> 31;
            require(pack_frame_covers(stage->pack, VILLAGER, 3, x, y) == body);
        }
    }
}

static void a_portrait_is_centred_and_fits(void **state)
{
    struct stage *stage = *state;
    for (int32_t side = 20; side < 400; side *= 3) {
        struct picture picture = stage_picture(stage, side, side);
        pack_paint_portrait(stage->pack, VILLAGER, 0, COLOUR_WHITE, picture);
        struct rect shown = planes_bounds(&(struct source_frame){side, side, .art = picture.pixels}, PLANE_ART);
        assert_true(shown.height >= side - 1 && shown.width < side * 4 / 5);
        assert_true(abs_i32(2 * shown.x + shown.width - side) <= 2);
    }
}

static void assert_refused(struct stage *stage, const void *bytes, size_t size, const char *reason)
{
    struct scratch_file scratch = scratch_file(stage);
    FILE *file = fopen(scratch.path, "wb");
    require(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    fyrd_error error;
    struct pack *pack = pack_open(scratch.path, stage->arena, &error);
    remove(scratch.path);
    assert_null(pack);
    assert_contains(error.message, scratch.path);
    assert_contains(error.message, reason);
    assert_contains(error.message, "scripts/build");
}

static void a_damaged_or_out_of_date_pack_is_refused_with_how_to_rebuild_it(void **state)
{
    struct stage *stage = *state;
    size_t size = stage->pack->mapping.size;
    uint8_t *bytes = fyrd_arena_push(stage->arena, size + 1, 1, 8);
    require(bytes);
    memcpy(bytes, stage->pack->mapping.bytes, size);
    assert_refused(stage, bytes, 0, "damaged");
    assert_refused(stage, bytes, size / 2, "cut short");
    assert_refused(stage, bytes, size + 1, "too long");
    const size_t places[] = {0, 12, 16, 24, 63, 64, 72, 76, 80, 1000, size / 2, size - 1};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        bytes[places[i]] ^= 1;
        assert_refused(stage, bytes, size, "damaged");
        bytes[places[i]] ^= 1;
    }
    ((struct pack_header *)bytes)->version++;
    assert_refused(stage, bytes, size, "out of date");

    fyrd_error error;
    assert_null(pack_open(scratch_file(stage).path, stage->arena, &error));
    assert_contains(error.message, "No such file");
    assert_null(pack_open("/tmp", stage->arena, &error));
    assert_contains(error.message, "directory");
}

// Whatever passes the check is then unpacked and read in full, so that AddressSanitizer sees what should not have.
static void a_blob_with_a_right_checksum_and_wrong_offsets_is_refused(void **state)
{
    struct stage *stage = *state;
    struct pack_blob blob = stage->blobs[VEIL];
    struct blob_header *copy = fyrd_heap_allocate(stage->fixture->heap, blob.size, BLOB_ALIGNMENT);
    struct picture picture = stage_picture(stage, PACK_MAX_SIDE, 300);
    struct figure_unpacker *unpacker = figure_unpacker_create(stage->arena);
    uint8_t *scratch = FYRD_RESERVE(stage->arena, uint8_t, FIGURE_MAX_SIZE);
    require(copy && unpacker && scratch);
    uint32_t refused = 0, unsound = 0;
    for (size_t at = offsetof(struct blob_header, name); at < 600; at++) {
        memcpy(copy, blob.bytes, blob.size);
        ((uint8_t *)copy)[at] ^= 0x80;
        copy->checksum = blob_checksum(copy);
        bool valid = pack_blob_is_valid((struct pack_blob){copy, blob.size});
        refused += !valid;
        for (int level = 0; valid && level < PACK_LEVELS; level++) {
            const struct stored_figure *stored = &blob_figures(copy)[level];
            size_t size = sizeof(struct figure) + stored->size;
            struct figure *figure = fyrd_heap_allocate(stage->fixture->heap, size, BLOB_ALIGNMENT);
            require(figure);
            bool sound = figure_unpack(unpacker, stored, scratch, figure);
            unsound += !sound;
            for (enum figure_layer layer = 0; sound && layer < LAYERS; layer++)
                figure_paint(figure, layer, picture);
            fyrd_heap_release(stage->fixture->heap, figure, size);
        }
    }
    fyrd_heap_release(stage->fixture->heap, copy, blob.size);
    assert_true(refused > 100 && unsound > 30);
}

static void a_strip_that_points_past_its_figure_is_unsound(void **state)
{
    struct stage *stage = *state;
    struct stored_figure stored;
    const struct figure *figure = figure_cut(&stage->frames[VILLAGER][0][0], true, stage->arena, &stored);
    require(figure && figure_is_valid(figure, stored.size));
    assert_false(figure_is_valid(figure, stored.size - 1));
    struct strip *art = (struct strip *)figure_art(figure), *shadow = (struct strip *)figure_shadow(figure);
    uint32_t *offsets[] = {&art->pixels, &art->mask, &art->bits, &shadow->pixels};
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        *offsets[i] += stored.size;
        assert_false(figure_is_valid(figure, stored.size));
        *offsets[i] -= stored.size;
    }
}

static void sources_past_the_limits_are_refused_by_name(void **state)
{
    struct stage *stage = *state;
    struct pack_blob blob;
    fyrd_error error;
    struct source_graphic source = stage->sources[TREE];
    source.animations = &(struct source_animation){"idle", .steps = UINT32_MAX};
    assert_false(pack_encode(&source, stage->arena, &blob, &error));
    assert_contains(error.message, "'tree' has more than 4096 frames");
    source = stage->sources[TREE];
    source.frames = &(struct source_frame){.width = PACK_MAX_SIDE + 1};
    assert_false(pack_encode(&source, stage->arena, &blob, &error));
    assert_contains(error.message, "frame 1");
    const struct pack_blob twins[] = {stage->blobs[TREE], stage->blobs[TREE]};
    assert_false(pack_write(scratch_file(stage).path, twins, 2, stage->arena, &error));
    assert_contains(error.message, "two graphics are named 'tree'");
}

static void the_same_source_gives_the_same_blob(void **state)
{
    struct stage *stage = *state;
    struct pack_blob again;
    require(pack_encode(&stage->sources[VILLAGER], stage->arena, &again, NULL));
    assert_int_equal(again.size, stage->blobs[VILLAGER].size);
    assert_memory_equal(again.bytes, stage->blobs[VILLAGER].bytes, again.size);
}

static void assert_villager_equals_its_source(struct stage *stage)
{
    for (uint32_t frame = 0; frame < MOST_FRAMES; frame++) {
        const struct source_frame *source = &stage->frames[VILLAGER][0][frame];
        const struct figure *figure = pack_figure(stage->pack, VILLAGER, frame, 0);
        for (int32_t i = 0; i < source->width * source->height; i++) {
            int32_t x = i % source->width - source->anchor_x, y = i / source->width - source->anchor_y;
            require(figure_pixel(figure, LAYER_ART, x, y) == source->art[i]);
            require((figure_pixel(figure, LAYER_MASK, x, y) & 255) == source->mask[i]);
            require((figure_pixel(figure, LAYER_SHADOW, x, y) & 255) == source->shadow[i]);
        }
    }
}

static void an_unpacked_figure_equals_its_source_before_and_after_the_store_is_emptied(void **state)
{
    struct stage *stage = *state;
    struct figure_store *store = stage->pack->store;
    assert_villager_equals_its_source(stage);
    size_t used = store->used;
    pack_trim(stage->pack);
    assert_villager_equals_its_source(stage);
    assert_int_equal(store->used, used);
    store->keeps = used - 1;
    pack_trim(stage->pack);
    store->keeps = STORE_KEEPS;
    assert_int_equal(store->used, FIGURE_SLACK);
    assert_true(pack_figure(stage->pack, TREE, 0, 0)->art.width > 0);
    assert_villager_equals_its_source(stage);
}

static void a_sprite_that_finds_the_store_full_is_counted_and_shows_in_the_next_frame(void **state)
{
    struct stage *stage = *state;
    struct figure_store *store = stage->pack->store, was = *store;
    const struct sprite tree = {.at = {800, 800}, .graphic = TREE};
    store->keeps = 0;
    stage_begin(stage, 100, 100);
    store->used = store->room;
    assert_false(draw_standing(stage->list, &tree));
    assert_int_equal(draw_counts(stage->list).refused, 1);
    stage_begin(stage, 100, 100);
    assert_true(draw_standing(stage->list, &tree));
    store->keeps = was.keeps;
}

// Each figure writes its number over its place. While the page says that it holds one, nobody else may have.
static void what_a_page_holds_is_never_written_over_and_the_newest_are_held(void **state)
{
    struct stage *stage = *state;
    enum { FIGURES = 1500, NEWEST = 12 };
    struct page page = {3, 64, 100, .end = 0};
    struct picture picture = stage_picture(stage, 3 * 64, 100);
    struct spot spots[FIGURES];
    struct rect rects[FIGURES];
    page_clear(&page);
    assert_false(page_holds(&page, (struct spot){0}));
    for (uint32_t i = 0; i < FIGURES; i++) {
        int32_t width = 1 + (int32_t)random_next_below(&stage->random, 30);
        int32_t height = 1 + (int32_t)random_next_below(&stage->random, i % 40 ? 12 : 30);
        spots[i] = page_place(&page, width, height);
        rects[i] = page_rect(&page, spots[i], width, height);
        require(picture_holds(picture, rects[i]));
        for (int32_t at = 0; at < width * height; at++)
            picture_row(picture, rects[i].y + at / width)[rects[i].x + at % width] = i;
        for (uint32_t old = 0; old <= i; old++) {
            bool held = page_holds(&page, spots[old]);
            require(held || old + NEWEST < i);
            for (int32_t at = 0; held && i % 10 == 0 && at < rects[old].width * rects[old].height; at++)
                require(picture_row(picture,
                                    rects[old].y + at / rects[old].width)[rects[old].x + at % rects[old].width] == old);
        }
    }
    assert_false(page_holds(&page, spots[0]));
    page_clear(&page);
    assert_false(page_holds(&page, spots[FIGURES - 1]));
}

static void a_png_reads_back_as_the_picture(void **state)
{
    struct stage *stage = *state;
    struct scratch_file scratch = scratch_file(stage);
    uint32_t pixels[] = {0xFF102030, 0x80400080, 7, 0, 0xFFFFFFFF, 7};
    static const uint32_t expected[2][4] = {{0xFF102030, 0xFF400080, COLOUR_BLACK, COLOUR_WHITE},
                                            {0xFF102030, 0x808000FF, 0, COLOUR_WHITE}};
    for (enum picture_alpha alpha = PICTURE_OPAQUE; alpha <= PICTURE_WITH_ALPHA; alpha++) {
        require(picture_write_png((struct picture){pixels, 2, 2, 3}, alpha, scratch.path, NULL));
        png_image image = {.version = PNG_IMAGE_VERSION};
        require(png_image_begin_read_from_file(&image, scratch.path) && image.width == 2 && image.height == 2);
        image.format = PNG_FORMAT_BGRA;
        uint32_t read[4];
        require(png_image_finish_read(&image, NULL, read, 0, NULL));
        remove(scratch.path);
        assert_memory_equal(read, expected[alpha], sizeof read);
    }
    fyrd_error error;
    assert_false(picture_write_png(stage->ground->picture, PICTURE_OPAQUE, "/dev/full", &error));
    assert_contains(error.message, "No space left");
}

int run_pack_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(halving_averages_squares_that_are_aligned_on_the_anchor),
        cmocka_unit_test(graphics_and_animations_are_found_by_name),
        cmocka_unit_test(picking_follows_the_pixels_that_are_at_least_half_opaque),
        cmocka_unit_test(a_portrait_is_centred_and_fits),
        cmocka_unit_test(a_damaged_or_out_of_date_pack_is_refused_with_how_to_rebuild_it),
        cmocka_unit_test(a_blob_with_a_right_checksum_and_wrong_offsets_is_refused),
        cmocka_unit_test(sources_past_the_limits_are_refused_by_name),
        cmocka_unit_test(the_same_source_gives_the_same_blob),
        cmocka_unit_test(a_strip_that_points_past_its_figure_is_unsound),
        cmocka_unit_test(an_unpacked_figure_equals_its_source_before_and_after_the_store_is_emptied),
        cmocka_unit_test(a_sprite_that_finds_the_store_full_is_counted_and_shows_in_the_next_frame),
        cmocka_unit_test(what_a_page_holds_is_never_written_over_and_the_newest_are_held),
        cmocka_unit_test(a_png_reads_back_as_the_picture),
    };
    return cmocka_run_group_tests_name("pack", tests, stage_setup, stage_teardown);
}
