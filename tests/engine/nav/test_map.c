// Open tiles, regions, nearest tiles and lines, beside their naive twins.
#include <string.h>

#include "twin.h"

static struct twin any_twin(fyrd_arena *arena, uint64_t seed)
{
    struct random_stream sizes = {seed};
    int32_t width = 1 + (int32_t)random_next_below(&sizes, 140), height = 1 + (int32_t)random_next_below(&sizes, 70);
    return twin_create(arena, (struct twin_def){width, height, (enum terrain)(seed % TERRAIN_COUNT), seed, 8});
}

static struct nav_mover any_mover(struct twin *twin)
{
    uint8_t layer = (uint8_t)twin_below(twin, LAYER_COUNT);
    return (struct nav_mover){layer, (uint8_t)twin_below(twin, NAV_MAX_TEAMS)};
}

// The two number regions differently, so each of the twin's must pair off with one of the nav's.
static void check_regions(const struct twin *twin, struct nav_mover mover, uint32_t *owners, size_t owner_count)
{
    memset(owners, 0, owner_count * sizeof *owners);
    for (int32_t y = -1; y <= twin->height; y++) {
        for (int32_t x = -1; x <= twin->width; x++) {
            uint32_t region = nav_region(twin->nav, mover, (struct nav_tile){x, y});
            bool open = twin_is_open(twin, x, y);
            require(nav_is_open(twin->nav, mover, x, y) == open && (region != 0) == open && region < owner_count);
            bool is_clear = true;
            for (int32_t i = 0; i < 9; i++)
                is_clear &= twin_is_open(twin, x + i % 3 - 1, y + i / 3 - 1);
            bool straddles_words = (x + 1) % 64 < 2;
            require(nav_is_open_round(twin->nav, mover, x, y) == (is_clear && !straddles_words));
            if (!open)
                continue;
            uint32_t expected = twin->regions[y * twin->width + x];
            bool is_first = expected == (uint32_t)(y * twin->width + x) + 1;
            require(owners[region] == (is_first ? 0 : expected));
            owners[region] = expected;
        }
    }
}

static void regions_match_a_flood_fill_through_edits_and_gates(void **state)
{
    fyrd_arena *arena = ((struct fixture *)*state)->arena;
    enum { OWNERS = 160 * 96 + 1 };
    for (uint64_t seed = 0; seed < 25; seed++) {
        fyrd_arena_reset(arena);
        uint32_t *owners = FYRD_PUSH(arena, uint32_t, OWNERS);
        struct twin twin = any_twin(arena, seed);
        for (int32_t edit = 0; edit < 60; edit++) {
            struct nav_mover mover = any_mover(&twin);
            twin_survey(&twin, mover);
            check_regions(&twin, mover, owners, OWNERS);
            twin_edit_at_random(&twin, edit > 25);
        }
    }
}

static int64_t distance_squared(struct nav_tile a, struct nav_tile b)
{
    return (int64_t)(a.x - b.x) * (a.x - b.x) + (int64_t)(a.y - b.y) * (a.y - b.y);
}

// Region 0 stands for any.
static int64_t least_distance(const struct twin *twin, uint32_t region, struct nav_tile goal)
{
    int64_t least = INT64_MAX;
    for (int32_t i = 0; i < twin->width * twin->height; i++) {
        int64_t distance = distance_squared((struct nav_tile){i % twin->width, i / twin->width}, goal);
        if (twin->open[i] && (region == 0 || twin->regions[i] == region) && distance < least)
            least = distance;
    }
    return least;
}

static void nearest_reachable_tile_is_the_nearest_of_its_region(void **state)
{
    fyrd_arena *arena = ((struct fixture *)*state)->arena;
    for (uint64_t seed = 0; seed < 30; seed++) {
        fyrd_arena_reset(arena);
        struct twin twin = any_twin(arena, seed);
        for (int32_t edit = 0; edit < 30; edit++)
            twin_edit_at_random(&twin, true);
        struct nav_mover mover = any_mover(&twin);
        twin_survey(&twin, mover);
        for (int32_t query = 0; query < 30; query++) {
            struct nav_tile from = twin_any_tile(&twin), goal = twin_any_tile(&twin);
            goal = (struct nav_tile){goal.x * 2 - twin.width / 2, goal.y * 2 - twin.height / 2};
            struct nav_tile start = nav_nearest_reachable(twin.nav, mover, from, from);
            struct nav_tile end = nav_nearest_reachable(twin.nav, mover, from, goal);
            if (least_distance(&twin, 0, from) == INT64_MAX) {
                require(end.x == from.x && end.y == from.y);
                continue;
            }
            require(twin_is_open(&twin, start.x, start.y) && twin_is_open(&twin, end.x, end.y));
            assert_int_equal(distance_squared(start, from), least_distance(&twin, 0, from));
            uint32_t region = twin.regions[twin_index(&twin, start)];
            assert_int_equal(twin.regions[twin_index(&twin, end)], region);
            assert_int_equal(distance_squared(end, goal), least_distance(&twin, region, goal));
        }
    }
}

static void lines_match_exact_geometry(void **state)
{
    fyrd_arena *arena = ((struct fixture *)*state)->arena;
    struct twin twin = twin_create(arena, (struct twin_def){.width = 200, .height = 60, .seed = 1});
    for (int32_t i = 0; i < 250; i++) {
        struct nav_tile tile = twin_any_tile(&twin);
        twin_edit(&twin, (struct nav_box){tile, tile}, 0, 0);
    }
    twin_survey(&twin, (struct nav_mover){0});
    uint32_t clear = 0, lines = 60000;
    for (uint32_t i = 0; i < lines; i++) {
        // Coarse grains put many ends on edges and many lines through corners.
        int32_t per_tile = (int32_t[]){1, 2, 4, 256}[i % 4], grain = FIXED_ONE / per_tile, reach = i % 7 ? 12 : 150;
        struct vec from, to;
        from.x = (twin_below(&twin, 202 * per_tile) - per_tile) * grain;
        from.y = (twin_below(&twin, 62 * per_tile) - per_tile) * grain;
        to.x = from.x + (twin_below(&twin, 2 * reach * per_tile) - reach * per_tile) * grain;
        to.y = from.y + (twin_below(&twin, 24 * per_tile) - 12 * per_tile) * grain;
        bool expected = twin_line_clear(&twin, from, to);
        require(nav_line_clear(twin.nav, (struct nav_mover){0}, from, to) == expected);
        clear += expected;
    }
    assert_in_range(clear, lines / 4, lines * 3 / 4);
}

static void walls_that_touch_at_a_corner_let_nothing_through(void **state)
{
    struct twin twin = twin_create(((struct fixture *)*state)->arena, (struct twin_def){.width = 64, .height = 64});
    twin_edit(&twin, box_of(31, 0, 31, 31), 0, 0);
    twin_edit(&twin, box_of(32, 32, 32, 63), 0, 0);
    struct nav_tile west = {31, 32}, east = {32, 31};
    assert_false(nav_connected(twin.nav, (struct nav_mover){0}, west, east));
    assert_false(nav_line_clear(twin.nav, (struct nav_mover){0}, nav_centre(west), nav_centre(east)));
}

static void impossible_definitions_are_refused_with_the_cause(void **state)
{
    struct fixture *fixture = *state;
    fyrd_arena *small = fyrd_arena_create(&(fyrd_arena_def){.heap = fixture->heap, .capacity = 1 << 16}, NULL);
    const struct {
        struct nav_def def;
        const char *cause;
    } cases[] = {
        {{.arena = small, .width = 0, .height = 5, .layer_count = 1}, "0 by 5"},
        {{.arena = small, .width = 5, .height = NAV_MAX_SIDE + 1, .layer_count = 1}, "1 to 2048"},
        {{.arena = small, .width = 5, .height = 5}, "layers"},
        {{.arena = small, .width = 5, .height = 5, .layers = {{1, 4}}, .layer_count = 1}, "clearance"},
        {{.arena = small, .width = 5, .height = 5, .layer_count = 1, .max_guides = 70000}, "guides"},
        {{.arena = small, .width = 500, .height = 500, .layer_count = 1}, "memory"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fyrd_error error;
        assert_null(nav_create(&cases[i].def, &error));
        assert_contains(error.message, cases[i].cause);
    }
    assert_int_equal(fyrd_arena_usage(small).used, 0);
    fyrd_arena_destroy(small);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(regions_match_a_flood_fill_through_edits_and_gates),
        FIXTURE_TEST(nearest_reachable_tile_is_the_nearest_of_its_region),
        FIXTURE_TEST(lines_match_exact_geometry),
        FIXTURE_TEST(walls_that_touch_at_a_corner_let_nothing_through),
        FIXTURE_TEST(impossible_definitions_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
