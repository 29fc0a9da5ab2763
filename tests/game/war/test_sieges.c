// Bonuses, misses, splash, engines, walls, gates and remembered buildings.
#include "field.h"

#include "game/sim/memories.h"
#include "game/sim/system.h"

static int32_t wounds(const struct trial *trial, const char *group)
{
    fyrd_entity unit = trial_unit(trial, group);
    const struct standing *standing = fyrd_ecs_read(trial->world->ecs, unit, STANDING);
    return standing ? standing->full_health - trial_hit_points(trial, unit) : INT32_MAX;
}

static int32_t first_wound(void **state, const char *attacker, const char *victim)
{
    struct trial *trial =
        field(state,
              TWO_PLAYERS "group = { player = 1 type = %s from = { 10 10 } }"
                          "group = { name = victim player = 2 type = %s from = { 14 10 } stance = hold_fire }",
              attacker, victim);
    while (trial->world->tick < 1000 && !wounds(trial, "victim"))
        trial_run_to(trial, trial->world->tick + 1);
    trial_end(trial);
    return wounds(trial, "victim");
}

static int32_t number_of(const struct trial *trial, const char *type, enum number number)
{
    return trial->world->rules->types[rules_find_type(trial->world->rules, type)].base[number];
}

static void a_bonus_hits_every_class_that_the_victim_counts_as(void **state)
{
    assert_int_equal(first_wound(state, "spearman", "horse_archer"), 6 + 12);
    assert_int_equal(first_wound(state, "slinger", "horse_archer"), first_wound(state, "slinger", "archer"));
    assert_int_equal(first_wound(state, "scout", "monk"), 4 + 8);
    assert_int_equal(first_wound(state, "ram", "house"), 3 + 130 - 1);
}

static void a_stone_meets_melee_armour_and_an_arrow_pierce_armour(void **state)
{
    assert_int_equal(first_wound(state, "archer", "ram"), 1);
    assert_int_equal(first_wound(state, "stone_thrower", "ram"), 38);
}

static void a_poor_shot_misses_most_men_and_no_building(void **state)
{
    struct trial *trial =
        field(state, TWO_PLAYERS
              "group = { name = engines player = 1 type = trebuchet count = 8 from = { 10 6 } to = { 10 21 } }"
              "group = { name = mark player = 2 type = iron_ram from = { 20 14 } stance = hold_fire }"
              "group = { name = keep player = 2 type = wonder from = { 20 24 } }");
    tell(trial, "engines", (struct command){.kind = COMMAND_ATTACK, .target = trial_unit(trial, "mark")});
    run_for(trial, 22);
    assert_int_equal(trial->world->tally.attacks, 16);
    assert_in_range(wounds(trial, "mark"), 1, 8 * number_of(trial, "trebuchet", NUMBER_DAMAGE));
    assert_int_equal(wounds(trial, "keep"), 0);
    trial_end(trial);
    trial = field(state, TWO_PLAYERS "group = { player = 1 type = trebuchet count = 8 from = { 10 10 } to = { 10 17 } }"
                                     "group = { name = keep player = 2 type = wonder from = { 20 14 } }");
    run_for(trial, 12);
    assert_int_equal(wounds(trial, "keep"), 8 * (30 + 400 - 3));
    trial_end(trial);
}

static void a_stone_thrown_at_the_ground_hurts_friend_and_foe_alike(void **state)
{
    struct trial *trial =
        field(state,
              TWO_PLAYERS "group = { name = engine player = 1 type = stone_thrower from = { 4 10 } stance = hold_fire }"
                          "group = { name = friend player = 1 type = knight from = { 16 10 } stance = hold_fire }"
                          "group = { name = foe player = 2 type = knight from = { 17 10 } stance = hold_fire }"
                          "group = { name = far player = 2 type = knight from = { 19 10 } stance = hold_fire }");
    struct command command = {.kind = COMMAND_ATTACK_GROUND, .point = {17 * FIXED_ONE, at(0, 10).y}};
    assert_int_equal(tell(trial, "friend", command), REFUSAL_NO_UNITS);
    assert_int_equal(tell(trial, "engine", command), REFUSAL_NONE);
    run_for(trial, 60);
    assert_int_equal(trial_unit(trial, "friend") + trial_unit(trial, "foe"), 0);
    assert_int_equal(wounds(trial, "far"), 0);
    assert_int_equal(trial->world->players[0].kills, 1);
    trial_end(trial);
}

static void a_stone_thrower_holds_its_stone_while_friends_are_round_the_enemy(void **state)
{
    struct trial *trial = field(
        state, TWO_PLAYERS "group = { player = 1 type = stone_thrower from = { 10 10 } }"
                           "group = { name = friends player = 1 type = levy count = 4 from = { 15 9 } to = { 15 11 } }"
                           "group = { name = foe player = 2 type = iron_ram from = { 16 10 } stance = hold_fire }");
    run_for(trial, 4);
    uint64_t first = trial->world->tally.attacks;
    for (uint32_t second = 0; second < 12; second++) {
        run_for(trial, 1);
        fyrd_view view = fyrd_view_of((const fyrd_ecs *)trial->world->ecs, PROJECTILE);
        assert_false(fyrd_view_next(&view));
    }
    assert_true(trial->world->tally.attacks > first && trial_unit(trial, "foe"));
    trial_end(trial);
}

static void an_engine_backs_away_from_what_is_too_near_and_then_shoots(void **state)
{
    struct trial *trial =
        field(state, TWO_PLAYERS "group = { name = engine player = 1 type = stone_thrower from = { 10 10 } }"
                                 "group = { name = foe player = 2 type = knight from = { 11 10 } stance = hold_fire }");
    while (trial->world->tick < 1000 && !trial->world->tally.attacks)
        trial_run_to(trial, trial->world->tick + 1);
    assert_int_equal(trial->world->tally.attacks, 1);
    assert_at_least(trial_farthest(trial, "engine", 11, 10), 2.5 + 0.45 + 0.3);
    trial_end(trial);
}

static void a_ram_passes_soldiers_and_goes_for_a_building(void **state)
{
    struct trial *trial =
        field(state, TWO_PLAYERS "group = { player = 1 type = ram from = { 10 10 } }"
                                 "group = { name = man player = 2 type = levy from = { 11 11 } stance = hold_fire }"
                                 "group = { name = house player = 2 type = house from = { 14 10 } }");
    run_for(trial, 20);
    assert_int_equal(trial_unit(trial, "house"), 0);
    assert_int_equal(wounds(trial, "man"), 0);
    trial_end(trial);
}

static void a_trebuchet_sets_up_to_shoot_and_packs_to_move(void **state)
{
    struct trial *trial =
        field(state, TWO_PLAYERS "group = { name = engine player = 1 type = trebuchet from = { 10 10 } }"
                                 "group = { player = 2 type = wonder from = { 24 10 } }");
    run_for(trial, 6);
    assert_int_equal(trial->world->tally.attacks, 0);
    run_for(trial, 3);
    assert_int_equal(trial->world->tally.attacks, 1);
    tell(trial, "engine", (struct command){.kind = COMMAND_MOVE, .point = at(3, 10)});
    run_for(trial, 5);
    assert_at_most(trial_farthest(trial, "engine", 10, 10), 0.01);
    run_for(trial, 14);
    assert_at_most(trial_farthest(trial, "engine", 3, 10), 0.3);
    assert_int_equal(tell(trial, "engine", (struct command){.kind = COMMAND_PACK, .option = 0}), REFUSAL_NONE);
    run_for(trial, 7);
    const struct rig *rig = fyrd_ecs_read(trial->world->ecs, trial_unit(trial, "engine"), RIG);
    assert_int_equal(rig->state, RIG_STANDING);
    trial_end(trial);
}

static void a_building_of_any_size_can_be_struck_from_every_side_and_corner(void **state)
{
    static const char *const types[] = {"palisade", "house", "barracks", "town_centre", "wonder"};
    for (uint32_t i = 0; i < COUNT_OF(types) * 9; i++) {
        int32_t x = (int32_t)(i % 3) - 1, y = (int32_t)(i / 3 % 3) - 1;
        if (!x && !y)
            continue;
        struct trial *trial =
            field(state,
                  "size = 32 " TWO_PLAYERS "group = { name = mark player = 2 type = %s from = { 16 16 } }"
                  "group = { name = man player = 1 type = villager from = { %d %d } }",
                  types[i / 9], 16 + 4 * x, 16 + 4 * y);
        struct vec start = trial_position(trial, trial_unit(trial, "man"));
        tell(trial, "man",
             (struct command){.kind = COMMAND_MOVE, .point = trial_position(trial, trial_unit(trial, "mark"))});
        while (tell(trial, "man", (struct command){.kind = COMMAND_ATTACK, .target = trial_unit(trial, "mark")}))
            tell(trial, "man", (struct command){.kind = COMMAND_MOVE, .point = at(16, 16)});
        run_for(trial, 8);
        assert_true(wounds(trial, "mark") > 0);
        assert_true(vec_within(start, trial_position(trial, trial_unit(trial, "man")), FIXED_ONE * 11 / 2));
        trial_end(trial);
    }
}

static void soldiers_leave_sheep_farms_and_walls_be_unless_told(void **state)
{
    struct trial *trial =
        field(state, TWO_PLAYERS "group = { name = men player = 1 type = archer from = { 10 10 } }"
                                 "group = { player = 2 type = sheep from = { 12 12 } }"
                                 "group = { player = 2 type = villager from = { 60 60 } }"
                                 "group = { player = 2 type = farm from = { 13 8 } }"
                                 "group = { name = wall player = 2 type = palisade from = { 8 10 } }");
    run_for(trial, 5);
    assert_int_equal(trial->world->tally.attacks, 0);
    tell(trial, "men", (struct command){.kind = COMMAND_ATTACK, .target = trial_unit(trial, "wall")});
    run_for(trial, 3);
    assert_true(wounds(trial, "wall") > 0);
    trial_end(trial);
}

#define WALLED                                                                                                         \
    "size = 40 " TWO_PLAYERS "ground = { type = rock from = { 20 0 } to = { 20 25 } }"                                 \
    "group = { name = wall player = 2 type = palisade count = 14 from = { 20 26 } to = { 20 39 } }"                    \
    "group = { name = army player = 1 type = housecarl count = 12 from = { 8 20 } to = { 10 23 } }"

static void an_army_that_is_walled_out_breaks_through_and_a_march_does_not(void **state)
{
    struct trial *trial = field(state, WALLED);
    tell(trial, "army", (struct command){.kind = COMMAND_MOVE, .point = at(32, 24)});
    run_for(trial, 25);
    assert_int_equal(trial->world->tally.attacks, 0);
    tell(trial, "army", (struct command){.kind = COMMAND_ATTACK_MOVE, .point = at(32, 10)});
    run_for(trial, 90);
    assert_at_most(trial_farthest(trial, "army", 32, 10), 4);
    assert_in_range(trial_group(trial, "wall").count, 9, 13);
    trial_end(trial);
}

static void an_attack_on_what_is_behind_a_wall_breaks_through(void **state)
{
    struct trial *trial =
        field(state, WALLED "group = { name = house player = 2 type = house from = { 24 30 } }"
                            "group = { player = 1 type = outrider from = { 17 30 } stance = hold_fire }");
    run_for(trial, 1);
    assert_int_equal(
        tell(trial, "army", (struct command){.kind = COMMAND_ATTACK, .target = trial_unit(trial, "house")}),
        REFUSAL_NONE);
    run_for(trial, 90);
    assert_int_equal(trial_unit(trial, "house"), 0);
    trial_end(trial);
}

static void a_gate_lets_its_team_through_until_it_is_locked(void **state)
{
    struct trial *trial =
        field(state, "size = 32 " TWO_PLAYERS "player = { id = 3 team = 1 }"
                     "ground = { type = rock from = { 16 0 } to = { 17 14 } }"
                     "ground = { type = rock from = { 16 17 } to = { 17 31 } }"
                     "group = { name = gate player = 1 type = gate from = { 16 15 } }"
                     "group = { name = ally player = 3 type = knight from = { 10 10 } stance = hold_fire }"
                     "group = { name = foe player = 2 type = knight from = { 10 20 } stance = hold_fire }");
    tell(trial, "ally", (struct command){.kind = COMMAND_MOVE, .point = at(24, 10)});
    tell(trial, "foe", (struct command){.kind = COMMAND_MOVE, .point = at(24, 20)});
    run_for(trial, 15);
    assert_at_most(trial_farthest(trial, "ally", 24, 10), 0.5);
    assert_at_least(trial_farthest(trial, "foe", 24, 20), 8);
    for (uint8_t locks = 1; locks < 2; locks--) {
        assert_int_equal(tell(trial, "gate", (struct command){.kind = COMMAND_LOCK, .option = locks}), REFUSAL_NONE);
        tell(trial, "ally", (struct command){.kind = COMMAND_MOVE, .point = at(10, 10)});
        run_for(trial, 15);
        assert_int_equal(trial_farthest(trial, "ally", 10, 10) > 1, locks);
    }
    trial_end(trial);
}

static void an_idle_soldier_goes_after_one_who_shoots_from_beyond_its_sight(void **state)
{
    struct trial *trial =
        field(state, TWO_PLAYERS
              "group = { name = man player = 1 type = thane from = { 10 10 } }"
              "group = { name = bow player = 2 type = elite_yeoman from = { 17 10 } stance = stand_ground }");
    run_for(trial, 20);
    assert_int_equal(trial_unit(trial, "bow"), 0);
    assert_int_equal(tidings_of(trial, 0, TIDING_ATTACKED), 1);
    trial_end(trial);
}

static fyrd_entity only_memory(const struct trial *trial, uint32_t team)
{
    fyrd_entity found = 0;
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)trial->world->ecs, MEMORY);
    while (fyrd_view_next(&view)) {
        for (uint32_t i = 0; i < view.count; i++) {
            require(!found || !memory_of(trial->world, team, view.entities[i]));
            found = memory_of(trial->world, team, view.entities[i]) ? view.entities[i] : found;
        }
    }
    return found;
}

static void a_building_is_remembered_as_it_was_until_its_place_is_seen_again(void **state)
{
    for (int falls = 0; falls < 2; falls++) {
        struct trial *trial = field(
            state, TWO_PLAYERS "player = { id = 3 }"
                               "group = { name = spy player = 1 type = lancer from = { 26 10 } stance = hold_fire }"
                               "group = { name = third player = 3 type = knight from = { 34 10 } stance = hold_fire }"
                               "group = { name = house player = 2 type = house from = { 30 10 } }"
                               "group = { name = unseen player = 2 type = house from = { 50 50 } }");
        fyrd_entity house = trial_unit(trial, "house");
        tell(trial, "spy", (struct command){.kind = COMMAND_MOVE, .point = at(8, 10)});
        run_for(trial, 14);
        tell(trial, "third", (struct command){.kind = COMMAND_ATTACK, .target = house});
        run_for(trial, 6);
        tell(trial, falls ? "house" : "third", (struct command){.kind = falls ? COMMAND_DELETE : COMMAND_STOP});
        run_for(trial, 1);
        const struct memory *memory = memory_of(trial->world, 0, only_memory(trial, 0));
        require(memory && memory_shows(trial->world, 0, memory) && memory->health[0] == MEMORY_WHOLE);
        assert_int_equal(only_memory(trial, 2), falls ? 0 : house);
        assert_int_equal(
            tell(trial, "spy", (struct command){.kind = COMMAND_ATTACK, .target = trial_unit(trial, "unseen")}),
            REFUSAL_NO_TARGET);
        assert_int_equal(tell(trial, "spy", (struct command){.kind = COMMAND_ATTACK, .target = only_memory(trial, 0)}),
                         REFUSAL_NONE);
        run_for(trial, 65);
        assert_int_equal(trial_unit(trial, "house") + only_memory(trial, 0) + trial->world->commons.fallen_memories, 0);
        trial_end(trial);
    }
}

static void a_scout_explores_all_that_it_can_reach_and_then_stops(void **state)
{
    struct trial *trial =
        field(state, "size = 48 " TWO_PLAYERS "ground = { type = water from = { 36 0 } to = { 47 47 } }"
                     "group = { name = scout player = 1 type = scout from = { 10 10 } }");
    tell(trial, "scout", (struct command){.kind = COMMAND_SCOUT});
    run_for(trial, 200);
    uint32_t unexplored = 0;
    for (int32_t y = 0; y < 48; y++)
        for (int32_t x = 0; x < 36; x++)
            unexplored += vision_at(&trial->world->vision, 0, map_index(&trial->world->map, x, y)) == UNEXPLORED;
    assert_at_most(unexplored, 48 * 36 / 25.0);
    assert_null(fyrd_ecs_read(trial->world->ecs, trial_unit(trial, "scout"), CHORE));
    trial_end(trial);
}

int run_siege_tests(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_bonus_hits_every_class_that_the_victim_counts_as),
        FIXTURE_TEST(a_stone_meets_melee_armour_and_an_arrow_pierce_armour),
        FIXTURE_TEST(a_poor_shot_misses_most_men_and_no_building),
        FIXTURE_TEST(a_stone_thrown_at_the_ground_hurts_friend_and_foe_alike),
        FIXTURE_TEST(a_stone_thrower_holds_its_stone_while_friends_are_round_the_enemy),
        FIXTURE_TEST(an_engine_backs_away_from_what_is_too_near_and_then_shoots),
        FIXTURE_TEST(a_ram_passes_soldiers_and_goes_for_a_building),
        FIXTURE_TEST(a_trebuchet_sets_up_to_shoot_and_packs_to_move),
        FIXTURE_TEST(a_building_of_any_size_can_be_struck_from_every_side_and_corner),
        FIXTURE_TEST(soldiers_leave_sheep_farms_and_walls_be_unless_told),
        FIXTURE_TEST(an_army_that_is_walled_out_breaks_through_and_a_march_does_not),
        FIXTURE_TEST(an_attack_on_what_is_behind_a_wall_breaks_through),
        FIXTURE_TEST(a_gate_lets_its_team_through_until_it_is_locked),
        FIXTURE_TEST(an_idle_soldier_goes_after_one_who_shoots_from_beyond_its_sight),
        FIXTURE_TEST(a_building_is_remembered_as_it_was_until_its_place_is_seen_again),
        FIXTURE_TEST(a_scout_explores_all_that_it_can_reach_and_then_stops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
