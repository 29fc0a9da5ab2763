// The grid, contacts, vision and the search for enemies, each against its slow and obvious twin, in a battle.
#include "trial.h"

#include <string.h>

#include "game/sim/contacts.h"
#include "game/sim/search.h"

static void at_times_in_a_battle(void **state, void (*check)(const struct world *world, fyrd_arena *arena))
{
    struct fixture *fixture = *state;
    struct setup_def setup = {.ai_only = true, .side = 70, .players = 4, .units = 360, .seed = 9};
    struct trial *trial = trial_start(state, (struct trial_def){.setup = setup});
    for (uint32_t tick = 0; tick <= 2560; tick += 320) {
        trial_run_to(trial, tick);
        fyrd_mark mark = fyrd_arena_mark(fixture->arena);
        check(trial->world, fixture->arena);
        fyrd_arena_rewind(fixture->arena, mark);
    }
    assert_true(trial->world->tally.deaths > 10);
    trial_end(trial);
}

static void check_grid(const struct world *world, fyrd_arena *arena)
{
    const struct map *map = &world->map;
    uint32_t *counts = FYRD_PUSH(arena, uint32_t, (size_t)(map->width * map->height));
    uint32_t *teams = FYRD_PUSH(arena, uint32_t, (size_t)(map->width * map->height));
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)world->ecs, POSITION, UNIT, MOTION);
    while (fyrd_view_next(&view)) {
        for (uint32_t i = 0; i < view.count; i++) {
            struct tile tile = tile_of(((const struct vec *)fyrd_view_read(&view, 0))[i]);
            counts[map_index(map, tile.x, tile.y)]++;
            teams[map_index(map, tile.x, tile.y)] |= 1U << ((const struct unit *)fyrd_view_read(&view, 1))[i].team;
        }
    }
    for (int32_t y = 0; y < map->height; y++) {
        for (int32_t x = 0; x < map->width; x++) {
            struct body_range range = grid_row(&world->grid, x, y, 1);
            require(range.end - range.begin == counts[map_index(map, x, y)]);
            bool stirs = false;
            for (const struct body *body = range.begin; body < range.end; body++) {
                const struct vec *position =
                    fyrd_ecs_read(world->ecs, fyrd_ecs_entity_at(world->ecs, body->index), POSITION);
                require(memcmp(position, &body->position, sizeof *position) == 0);
                require(fixed_floor(position->x) == x && fixed_floor(position->y) == y);
                require(body == range.begin || body[-1].index < body->index);
                require(world->grid.dots[body - world->grid.bodies] == dot_of(*position, body->motion.radius));
                stirs |= motion_stirs(&body->motion);
            }
            uint32_t here = teams[map_index(map, x, y)];
            require(grid_window(&world->grid, PLANE_OCCUPIED, x, y, 1) == (here != 0));
            require(grid_window(&world->grid, PLANE_STIRRING, x, y, 1) == stirs);
            for (uint32_t team = 0; team < MAX_SEATS; team++) {
                require(grid_window(&world->grid, PLANE_TEAM + team, x, y, 1) == (here >> team & 1));
                require(grid_window(&world->grid, PLANE_HOSTILE + team, x, y, 1) == ((here & ~(1U << team)) != 0));
            }
        }
    }
}

static bool is_contact(const struct body *body, const struct body *other)
{
    return other != body && !((body->motion.flags ^ other->motion.flags) & MOTION_AFLOAT) &&
           vec_within(body->position, other->position, body->motion.radius + other->motion.radius + ANTICIPATION);
}

static void check_survey(struct survey *survey, const struct grid *grid, const struct body *first)
{
    survey_finish(survey, grid);
    for (uint32_t i = 0; i < survey->count; i++) {
        const struct surroundings *near = &survey->near[i];
        require(grid->bodies + survey->own[i] - 1 == first + i);
        uint32_t count = 0;
        for (const struct body *other = grid->bodies; other < grid->bodies + grid->body_count; other++) {
            uint32_t found = 0;
            for (uint32_t contact = 0; contact < near->count; contact++)
                found += near->contacts[contact].other == &other->motion;
            require(found == is_contact(first + i, other));
            count += found;
        }
        require(count == near->count);
    }
    survey_begin(survey);
}

// No tile of these battles is crowded, so nothing is sampled.
static void check_contacts(const struct world *world, fyrd_arena *arena)
{
    const struct grid *grid = &world->grid;
    struct survey *survey = FYRD_PUSH(arena, struct survey, 1);
    for (const struct body *body = grid->bodies, *end = body + grid->body_count; body < end; body++) {
        fyrd_entity entity = fyrd_ecs_entity_at(world->ecs, body->index);
        struct motion motion = body->motion;
        survey_add(survey, &(struct walker){.world = world,
                                            .entity = entity,
                                            .position = body->position,
                                            .motion = &motion,
                                            .mover = mover_of(fyrd_ecs_read(world->ecs, entity, UNIT))});
        if (survey_is_full(survey) || body + 1 == end)
            check_survey(survey, grid, body + 1 - survey->count);
    }
}

static void check_vision(const struct world *world, fyrd_arena *arena)
{
    const struct map *map = &world->map;
    uint8_t *seen = FYRD_PUSH(arena, uint8_t, (size_t)(map->width * map->height));
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)world->ecs, POSITION, UNIT, SIGHT);
    while (fyrd_view_next(&view)) {
        for (uint32_t i = 0; i < view.count; i++) {
            struct tile tile = tile_of(((const struct vec *)fyrd_view_read(&view, 0))[i]);
            uint8_t team = ((const struct unit *)fyrd_view_read(&view, 1))[i].team;
            int32_t radius = ((const struct sight *)fyrd_view_read(&view, 2))[i].radius;
            for (int32_t y = -radius; y <= radius; y++)
                for (int32_t x = -radius; x <= radius; x++)
                    if (x * x + y * y <= radius * radius + radius && map_contains(map, tile.x + x, tile.y + y))
                        seen[map_index(map, tile.x + x, tile.y + y)] |= (uint8_t)(1U << team);
        }
    }
    for (uint32_t tile = 0; tile < (uint32_t)(map->width * map->height); tile++)
        for (uint32_t team = 0; team < 4; team++)
            require(vision_sees(&world->vision, team, tile) == (seen[tile] >> team & 1));
    for (uint32_t first = 0; first < map_tile_count(map); first++) {
        uint32_t teams = 0;
        for (uint32_t tile = first; tile < first + 64 && tile < map_tile_count(map); tile++)
            teams |= seen[tile];
        require(vision_sees_any_of_64(&world->vision, 1, first) == (teams >> 1 & 1));
    }
}

static void check_search(const struct world *world, fyrd_arena *arena)
{
    (void)arena;
    const struct grid *grid = &world->grid;
    for (const struct body *body = grid->bodies; body < grid->bodies + grid->body_count; body++) {
        fyrd_entity entity = fyrd_ecs_entity_at(world->ecs, body->index);
        struct search search = {.seeker = entity,
                                .unit = fyrd_ecs_read(world->ecs, entity, UNIT),
                                .position = body->position,
                                .reach = 7 * FIXED_ONE,
                                .finds_ships = true};
        int64_t nearest = INT64_MAX;
        for (const struct body *other = grid->bodies; other < grid->bodies + grid->body_count; other++) {
            int64_t distance = vec_distance_squared(other->position, body->position);
            if (other->motion.team != body->motion.team && distance < nearest &&
                vec_within(other->position, body->position, search.reach + other->motion.radius) &&
                world_team_sees(world, body->motion.team, other->position))
                nearest = distance;
        }
        const struct vec *found = fyrd_ecs_read(world->ecs, search_enemy_unit(world, &search), POSITION);
        struct scan scan;
        search_fetch_planes(world, &search, &scan);
        search_scan(world, &search, &scan);
        require(search_scanned(world, &search, &scan) == search_enemy_unit(world, &search));
        require((found != NULL) == (nearest != INT64_MAX));
        // Ties are broken by a handicap of up to 1/256 of a square tile.
        require(!found || vec_distance_squared(*found, body->position) - nearest < 1 << 24);
    }
}

static void grid_holds_every_unit_on_its_tile(void **state)
{
    at_times_in_a_battle(state, check_grid);
}

static void a_survey_finds_every_contact_once(void **state)
{
    at_times_in_a_battle(state, check_contacts);
}

// Enough units for threads, and ships, whose boxes are wider.
static void grid_and_contacts_hold_when_threads_share_the_work(void **state)
{
    struct fixture *fixture = *state;
    struct trial *trial =
        trial_start(state, (struct trial_def){.setup = {.stress = true, .units = 1500}, .threads = 3});
    trial_run_to(trial, 500);
    check_grid(trial->world, fixture->arena);
    check_contacts(trial->world, fixture->arena);
    trial_end(trial);
}

static void vision_is_the_union_of_the_units_discs(void **state)
{
    at_times_in_a_battle(state, check_vision);
}

static void search_finds_the_nearest_visible_enemy(void **state)
{
    at_times_in_a_battle(state, check_search);
}

static void land_that_a_unit_has_left_is_remembered_by_its_team_alone(void **state)
{
    struct trial *trial = trial_start(
        state,
        (struct trial_def){.text = "victory = none player = { id = 1 } player = { id = 2 team = 1 } player = { id = 3 }"
                                   "group = { name = scout player = 2 type = knight from = { 10 10 } } order = { group "
                                   "= scout move = { 30 10 } }"});
    trial_run_to(trial, 1000);
    const struct world *world = trial->world;
    assert_int_equal(vision_at(&world->vision, 0, map_index(&world->map, 10, 10)), REMEMBERED);
    assert_int_equal(vision_at(&world->vision, 0, map_index(&world->map, 37, 10)), VISIBLE);
    assert_int_equal(vision_at(&world->vision, 0, map_index(&world->map, 38, 10)), UNEXPLORED);
    assert_int_equal(vision_at(&world->vision, 2, map_index(&world->map, 30, 10)), UNEXPLORED);
    trial_end(trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(grid_holds_every_unit_on_its_tile),
        FIXTURE_TEST(a_survey_finds_every_contact_once),
        FIXTURE_TEST(grid_and_contacts_hold_when_threads_share_the_work),
        FIXTURE_TEST(vision_is_the_union_of_the_units_discs),
        FIXTURE_TEST(search_finds_the_nearest_visible_enemy),
        FIXTURE_TEST(land_that_a_unit_has_left_is_remembered_by_its_team_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
