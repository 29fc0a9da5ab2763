// Whole matches of the computer's.
#include "game/sim/ledger.h"
#include "game/sim/plots.h"
#include "play.h"

static int64_t spent(const struct player *player)
{
    int64_t sum = 0;
    for (uint32_t resource = 0; resource < RESOURCE_COUNT; resource++)
        for (uint32_t entry = ENTRY_UNITS; entry <= ENTRY_UPKEEP; entry++)
            sum -= player->ledger[entry][resource];
    return sum;
}

static int32_t stocked(const struct player *player)
{
    return player->stock[FOOD] + player->stock[WOOD] + player->stock[GOLD] + player->stock[STONE];
}

// Every building that trains can send a walker, and an engine, to the other player's start.
static void assert_town_is_open(const struct world *world)
{
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)world->ecs, UNIT, POSITION, WORKS);
    while (fyrd_view_next(&view)) {
        const struct unit *unit = fyrd_view_read(&view, 0);
        const struct vec *position = fyrd_view_read(&view, 1);
        for (uint32_t i = 0; i < view.count; i++) {
            const struct unit_type *type = world_type_of(world, &unit[i]);
            struct nav_mover mover = {type->accepts ? LAYER_SMALL : LAYER_LARGE, unit[i].team};
            struct tile start = world->map.starts[1], door;
            uint32_t outside = nav_region(world->nav, mover, (struct nav_tile){start.x + 3, start.y});
            if (unit[i].seat == 0 && !type_has(type, TRAIT_SHORE))
                assert_true(outside && plot_beside(world, mover, plot_of(position[i], type->footprint), position[i],
                                                   outside, &door));
        }
    }
}

static void hard_player_never_stops_spending_and_never_walls_itself_in(void **state)
{
    struct setup_def setup = {.map = "forest", .seed = 7};
    setup.terms.seats[0] = (struct seat_terms){.control = CONTROL_COMPUTER, .difficulty = DIFFICULTY_HARD};
    setup.terms.seats[1] = (struct seat_terms){.control = CONTROL_HUMAN};
    struct trial *trial = trial_start(state, (struct trial_def){.setup = setup});
    const struct player *player = &trial->world->players[0];
    uint32_t minute = 0;
    while (minute < 24 && !trial->world->decided) {
        int64_t before = spent(player);
        minute += 2;
        play_to(trial, minute * TICKS_A_MINUTE);
        assert_true(trial->world->decided || spent(player) >= before + 200);
        assert_at_most(stocked(player), 1000 + 100 * minute);
        assert_town_is_open(trial->world);
    }
    assert_at_least(minute, 14);
    assert_true(player->age >= 2 && player->age_ticks[1] <= 12 * TICKS_A_MINUTE);
    assert_true(player->idle_worker_ticks * 20 <= player->worker_ticks);
    assert_int_equal(ledger_audit(trial->world), 0);
    trial_end(trial);
}

static void it_finds_the_last_building_behind_a_wood(void **state)
{
    struct trial *trial = trial_start(
        state,
        (struct trial_def){.text = "size = 96 population = 30\n"
                                   "player = { id = 1 control = computer difficulty = hard age = 2 }\n"
                                   "player = { id = 2 }\n"
                                   "group = { player = 1 type = town_centre from = { 20 20 } }\n"
                                   "group = { player = 1 type = knight count = 12 from = { 26 16 } to = { 29 22 } }\n"
                                   "group = { player = 2 type = barracks from = { 92 92 } }\n"
                                   "scenery = { type = pine from = { 70 80 } to = { 95 83 } }\n"});
    play_to(trial, 20 * TICKS_A_MINUTE);
    assert_int_equal(trial->world->winner, 0);
    trial_end(trial);
}

static void rich_start_in_the_last_age_fills_the_cap(void **state)
{
    struct setup_def setup = {
        .map = "highlands", .seed = 9, .ai_only = true, .terms = {.population = 75, .age = 4, .wealth = WEALTH_VAST}};
    setup.terms.seats[0].difficulty = setup.terms.seats[1].difficulty = DIFFICULTY_HARD;
    struct trial *trial = trial_start(state, (struct trial_def){.setup = setup});
    int32_t most = 0;
    for (uint32_t tick = 0; tick <= 10 * TICKS_A_MINUTE && most < 70; tick += THINKING_PERIOD) {
        play_to(trial, tick);
        most = max_i32(trial->world->players[0].population, trial->world->players[1].population);
    }
    assert_at_least(most, 70);
    trial_end(trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(hard_player_never_stops_spending_and_never_walls_itself_in),
        FIXTURE_TEST(it_finds_the_last_building_behind_a_wood),
        FIXTURE_TEST(rich_start_in_the_last_age_fills_the_cap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
