// A match that is saved and loaded goes on exactly as one that is not. These fail when some state is left out.
#include <string.h>

#include "engine/core/random.h"
#include "engine/nav/state.h"
#include "sitting.h"

static struct sitting *reload(fyrd_heap *heap, struct sitting *sitting, struct load_def def)
{
    fyrd_error error;
    struct sitting *loaded = sitting_load(heap, sitting_save(sitting), def, &error);
    if (!loaded)
        fail_msg("at tick %u: %s", sitting->world->tick, error.message);
    require(loaded);
    loaded->has_monkey = sitting->has_monkey;
    sitting_end(sitting);
    return loaded;
}

static void restore(struct sitting *sitting, const struct snapshot *snapshot)
{
    fyrd_error error;
    if (!snapshot_restore(sitting->match.store, snapshot, &error))
        fail_msg("at tick %u: %s", snapshot->tick, error.message);
}

// One match is never saved. The other is at random moments, and by turns is made afresh from the file, in either
// layout, or is run on and put back. Returns a bit for each component that was ever saved.
static uint64_t compare_with_an_unbroken_run(void **state, struct setup_def def, uint32_t ticks, uint32_t breaks)
{
    fyrd_heap *heap = ((struct fixture *)*state)->heap;
    struct sitting *unbroken = sitting_start(heap, def), *broken = sitting_start(heap, def);
    unbroken->has_monkey = broken->has_monkey = def.scenario && strcmp(def.scenario, BUSY) == 0;
    uint64_t components = 0;
    for (uint32_t i = 0; i < breaks; i++) {
        for (fyrd_component component = 0; component < COMPONENT_COUNT; component++) {
            struct stored_table table;
            bool is_saved =
                table_find(broken->match.snapshot.durable, "entity.", component_defs[component].name, 0, &table);
            components |= (uint64_t)(is_saved && table.rows) << component;
        }
        if (i % 2) {
            const struct snapshot *snapshot = sitting_snapshot(broken);
            sitting_run(broken, 20);
            restore(broken, snapshot);
        } else {
            broken = reload(heap, broken, (struct load_def){.pooled = i % 8 == 2});
        }
        assert_same_state(unbroken, broken);
        uint32_t more = 1 + (uint32_t)(random_mix(def.seed * 1000 + i) % (2 * ticks / breaks));
        sitting_run(unbroken, more);
        sitting_run(broken, more);
        assert_same_state(unbroken, broken);
    }
    sitting_end(unbroken);
    sitting_end(broken);
    return components;
}

static void the_stress_battle_resumes_exactly(void **state)
{
    compare_with_an_unbroken_run(state, (struct setup_def){.stress = true, .units = 600, .seed = 1}, 1200, 12);
}

static void battles_on_broken_ground_resume_exactly(void **state)
{
    const char *const maps[] = {"forest", "rivers", "islands"};
    for (uint32_t i = 0; i < COUNT_OF(maps); i++)
        compare_with_an_unbroken_run(
            state, (struct setup_def){.map = maps[i], .side = 80, .units = 150, .seed = 2 + i, .ai_only = true}, 3000,
            8);
}

static void a_scripted_scenario_resumes_exactly(void **state)
{
    compare_with_an_unbroken_run(state, (struct setup_def){.scenario = SCRIPTED, .seed = 5}, 1400, 20);
}

static void a_whole_game_of_computer_players_resumes_exactly(void **state)
{
    const struct setup_def def = {.map = "coastal",
                                  .side = 96,
                                  .players = 3,
                                  .seed = 6,
                                  .ai_only = true,
                                  .terms = {.age = 3, .wealth = WEALTH_VAST}};
    compare_with_an_unbroken_run(state, def, 16000, 20);
}

static void every_kind_of_order_and_component_resumes_exactly(void **state)
{
    uint64_t components = 0;
    for (uint64_t seed = 8; seed < 10; seed++)
        components |= compare_with_an_unbroken_run(state, (struct setup_def){.scenario = BUSY, .seed = seed}, 6000, 40);
    for (fyrd_component component = 0; component < COMPONENT_COUNT; component++)
        if (!(components >> component & 1))
            fail_msg("busy.txt and the monkey never give anything the component '%s'", component_defs[component].name);
}

// Or peers would be told of a difference where there is none.
static void the_stored_state_does_not_depend_on_the_order_of_rows(void **state)
{
    fyrd_heap *heap = ((struct fixture *)*state)->heap;
    const struct setup_def def = {.stress = true, .units = 1500, .seed = 1};
    struct sitting *packed = sitting_start(heap, def);
    struct sitting *pooled = reload(heap, sitting_start(heap, def), (struct load_def){.pooled = true});
    sitting_run(packed, 40);
    sitting_run(pooled, 40);
    assert_true(packed->world->auras.stamps.count > 2);
    assert_same_state(packed, pooled);
    sitting_end(packed);
    sitting_end(pooled);
}

// A maze, in which one search takes several ticks: a field for the army, and a route for the scout.
static void a_search_that_is_under_way_resumes_exactly(void **state)
{
    fyrd_heap *heap = ((struct fixture *)*state)->heap;
    const struct setup_def def = {.scenario = SOURCE_DIR "/tests/game/store/thicket.txt", .seed = 7};
    struct sitting *unbroken = sitting_start(heap, def), *broken = sitting_start(heap, def);
    uint32_t under_way[LANE_COUNT] = {0};
    for (uint32_t tick = 0; tick < 40; tick++) {
        sitting_run(unbroken, 1);
        sitting_run(broken, 1);
        const struct snapshot *snapshot = sitting_snapshot(broken);
        struct stored_table lanes;
        struct stored_column steps;
        require(table_find(snapshot->resume, "", "nav.lanes", 0, &lanes) && column_find(&lanes, "steps", &steps));
        for (uint32_t lane = 0; lane < LANE_COUNT; lane++)
            under_way[lane] += column_value(&steps, lane) > 0;
        if (column_value(&steps, LANE_ROUTES) > 0 || (column_value(&steps, LANE_FIELDS) > 0 && tick % 4 == 0))
            broken = reload(heap, broken, (struct load_def){0});
        assert_same_state(unbroken, broken);
    }
    assert_true(under_way[LANE_ROUTES] > 0 && under_way[LANE_FIELDS] > 4);
    sitting_end(unbroken);
    sitting_end(broken);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(the_stress_battle_resumes_exactly),
        FIXTURE_TEST(battles_on_broken_ground_resume_exactly),
        FIXTURE_TEST(a_scripted_scenario_resumes_exactly),
        FIXTURE_TEST(a_whole_game_of_computer_players_resumes_exactly),
        FIXTURE_TEST(every_kind_of_order_and_component_resumes_exactly),
        FIXTURE_TEST(the_stored_state_does_not_depend_on_the_order_of_rows),
        FIXTURE_TEST(a_search_that_is_under_way_resumes_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
