// The rules as a whole: that everything in them can be had, and that no command can break the books.
#include "town.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "engine/core/random.h"
#include "game/sim/research.h"

static void game_begins_with_a_town_centre_villagers_and_a_scout_and_no_people_twice(void **state)
{
    struct trial *trial = trial_start(
        state, (struct trial_def){.setup = {.players = 4, .seed = 5, .terms = {.age = 3, .wealth = WEALTH_HIGH}}});
    uint32_t peoples = 0;
    for (const struct player *player = trial->world->players; player < trial->world->players + 4; player++) {
        assert_true(player->owned[town_product(trial, "town_centre")] == 1 &&
                    player->owned[town_product(trial, "scout")] == 1);
        assert_true(player->population == 5 && player->age == 3 && player->stock[FOOD] == 1000);
        peoples |= 1U << player->people;
    }
    assert_int_equal(peoples, 0x1E);
    town_end(trial);
}

// Grants each technology and pretends to each building as soon as it is offered, until no more is.
static void take_all_that_is_offered(struct world *world, bool *was_offered)
{
    const struct rules *rules = world->rules;
    struct player *player = &world->players[0];
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (uint32_t product = 0; product < product_count(rules) && !has_grown; product++) {
            int32_t maker = product_offer(rules, product)->at;
            if ((was_offered[product] && (product >= rules->type_count || player->owned[product])) ||
                offer_barrier(world, 0, product) || !player->owned[maker])
                continue;
            has_grown = was_offered[product] = true;
            if (product < rules->type_count)
                player->owned[product] = 1;
            else
                research_grant(world, 0, product - rules->type_count);
        }
    }
}

static void every_type_and_technology_can_be_had_by_some_people(void **state)
{
    bool ever[MAX_UNIT_TYPES + MAX_TECHNOLOGIES] = {0};
    const char *const peoples[] = {"people = fjordmen", "people = marchers", "people = plainsfolk",
                                   "people = stonewrights"};
    const struct rules *rules = NULL;
    for (size_t i = 0; i < COUNT_OF(peoples); i++) {
        bool offered[COUNT_OF(ever)] = {0};
        struct trial *trial = town_start(state, peoples[i], CENTRE HAND);
        rules = trial->world->rules;
        take_all_that_is_offered(trial->world, offered);
        for (uint32_t product = 0; product < product_count(rules); product++)
            ever[product] |=
                offered[product] || (product < rules->type_count && trial->world->players[0].owned[product]);
        town_end(trial);
    }
    uint32_t moving = 0;
    for (uint32_t product = 0; product < product_count(rules); product++) {
        bool is_wild = product < rules->type_count && rules->types[product].unit_class >= CLASS_ANIMAL;
        if (!ever[product] && !is_wild)
            fail_msg("nobody can have '%s'", product_words(rules, product)->key);
        moving += product < rules->type_count && !is_wild && !rules->types[product].footprint;
    }
    assert_true(moving >= 30 && rules->effects.technology_count >= 60 && rules->effects.people_count == 4);
}

static struct trial *try_mod(void **state, const char *file, const char *text, fyrd_error *error)
{
    char folder[] = "/tmp/fyrd-mod-XXXXXX", path[64];
    require(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/%s", folder, file);
    FILE *stream = fopen(path, "w");
    require(stream && fputs(text, stream) >= 0 && fclose(stream) == 0);
    const char *const mods[] = {folder};
    struct trial *trial = trial_try(state,
                                    (struct trial_def){.setup = {.mods = mods, .mod_count = 1},
                                                       .text = "population = 9 player = { id = 1 age = 4 }"},
                                    error);
    unlink(path);
    rmdir(folder);
    return trial;
}

static void mod_may_remove_what_the_games_own_entries_depend_on(void **state)
{
    fyrd_error error = {0};
    struct trial *trial = try_mod(state, "units.txt", "remove = { galley castle villager sheep }", &error);
    require(trial);
    assert_int_equal(offer_barrier(trial->world, 0, town_product(trial, "trebuchet")), REFUSAL_NOT_OFFERED);
    assert_int_equal(offer_barrier(trial->world, 0, town_product(trial, "+dromon")), REFUSAL_NOT_OFFERED);
    assert_int_equal(offer_barrier(trial->world, 0, town_product(trial, "knight")), REFUSAL_NONE);
    town_end(trial);
    trial = try_mod(state, "technologies.txt", "remove = { whetstones lancer age_4 }", &error);
    require(trial);
    assert_int_equal(offer_barrier(trial->world, 0, town_product(trial, "+pattern_welding")), REFUSAL_NOT_OFFERED);
    town_end(trial);
    trial = try_mod(state, "effects.txt", "remove = { hamstrung banner }", &error);
    require(trial);
    town_end(trial);
}

static void mistake_in_a_mods_economy_is_named(void **state)
{
    const char *const cases[][3] = {
        {"units.txt", "knight = { at = stabel }", "did you mean 'stable'"},
        {"units.txt", "knight = { at = monk }", "must name a building"},
        {"units.txt", "knight = { cost = { glod = 5 } }", "did you mean 'gold'"},
        {"units.txt", "knight = { traits = farm }", "for buildings"},
        {"technologies.txt", "back = { time = 1 from = lancer to = knight }", "upgraded to itself"},
        {"technologies.txt", "swim = { time = 1 from = monk to = galley }", "way of moving"},
        {"technologies.txt", "half = { time = 1 from = monk }", "both 'from' and 'to'"},
        {"peoples.txt", "marchers = { bonuses = { x = { types = { yoeman } } } }", "did you mean 'yeoman'"},
        {"economy.txt", "scenery = { oak = { amount = 70000 } }", "65535"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fyrd_error error = {0};
        assert_null(try_mod(state, cases[i][0], cases[i][1], &error));
        if (!strstr(error.message, cases[i][2]))
            fail_msg("'%s' gave: %s", cases[i][1], error.message);
    }
}

static fyrd_entity any_entity(const struct world *world, struct random_stream *random)
{
    return fyrd_ecs_entity_at(world->ecs,
                              random_next_below(random, (uint32_t)fyrd_ecs_usage(world->ecs).high_water + 1));
}

static void give_random_command(struct trial *trial, struct random_stream *random)
{
    static const uint8_t usual[] = {COMMAND_GATHER,  COMMAND_GATHER,  COMMAND_BUILD,
                                    COMMAND_PRODUCE, COMMAND_PRODUCE, COMMAND_REPAIR};
    const struct world *world = trial->world;
    uint8_t seat = (uint8_t)random_next_below(random, 2);
    struct tile start = world->map.starts[seat];
    struct command command = {.tick = world->tick, .seat = seat, .queued = random_next_below(random, 4)};
    command.kind = random_next_below(random, 4) ? usual[random_next_below(random, COUNT_OF(usual))]
                                                : (uint8_t)random_next_below(random, COMMAND_KIND_COUNT);
    command.option = (uint8_t)random_next_below(random, 3);
    command.item = (uint16_t)random_next_below(random, random_next_below(random, 8) ? product_count(world->rules) + 1
                                                                                    : RESOURCE_COUNT);
    command.point.x = fixed_from_int(start.x - 14) + (fixed)random_next_below(random, 28 * FIXED_ONE);
    command.point.y = fixed_from_int(start.y - 14) + (fixed)random_next_below(random, 28 * FIXED_ONE);
    command.target = random_next_below(random, 2) ? any_entity(world, random) : 0;
    fyrd_entity units[12];
    uint32_t count = command.kind == COMMAND_DELETE ? 1 : COUNT_OF(units);
    for (uint32_t i = 0; i < count; i++)
        units[i] = any_entity(world, random);
    // Most orders wait their turn, or nothing would ever be finished.
    bool is_drastic = command.kind == COMMAND_DELETE || command.kind == COMMAND_CANCEL || !command.queued;
    bool is_wandering = command.kind >= COMMAND_MOVE && command.kind <= COMMAND_STANCE;
    if ((is_drastic || is_wandering) && random_next_below(random, 30))
        return;
    const struct unit *unit = fyrd_ecs_read(world->ecs, units[0], UNIT);
    bool makes = command.kind == COMMAND_BUILD || command.kind == COMMAND_PRODUCE;
    for (uint32_t tries = 0;
         makes && unit && tries < 20 &&
         (command.item == product_count(world->rules) || !offer_is_made_by(world, command.item, unit));
         tries++)
        command.item = (uint16_t)random_next_below(random, product_count(world->rules));
    if (command.kind != COMMAND_RESIGN && command.kind != COMMAND_CONTROL)
        require(journal_write_order(&trial->commands, &command, units, count));
}

static void check_counts(const struct world *world)
{
    int32_t population[MAX_SEATS] = {0}, housing[MAX_SEATS] = {0};
    for (uint32_t index = 1; index <= fyrd_ecs_usage(world->ecs).high_water; index++) {
        fyrd_entity entity = fyrd_ecs_entity_at(world->ecs, index);
        const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
        if (unit && !building_is_foundation(world, entity)) {
            population[unit->seat] += world_type_of(world, unit)->population;
            housing[unit->seat] += world_type_of(world, unit)->housing;
        }
    }
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        assert_true(world->players[seat].population == population[seat] &&
                    world->players[seat].housing == housing[seat]);
}

static uint64_t play_at_random(void **state, uint64_t seed, bool is_rearranged)
{
    struct trial_def def = {.setup = {.map = "coastal",
                                      .side = 48,
                                      .seed = seed,
                                      .terms = {.age = 4,
                                                .wealth = WEALTH_VAST,
                                                .seats = {{.control = CONTROL_NONE}, {.control = CONTROL_NONE}}}},
                            .pooled = is_rearranged,
                            .shuffles = is_rearranged};
    struct trial *trial = trial_start(state, def);
    struct random_stream random = {seed};
    while (trial->world->tick < 9000 && !trial->world->decided) {
        give_random_command(trial, &random);
        trial_run_to(trial, trial->world->tick + 1);
    }
    check_counts(trial->world);
    assert_at_least(trial->world->players[0].buildings + trial->world->players[1].buildings, 8);
    assert_at_least((double)trial->world->tally.peak_units, 20);
    uint64_t hash = world_hash(trial->world);
    town_end(trial);
    return hash;
}

static void random_commands_keep_the_books_and_one_hash_in_any_order_of_rows(void **state)
{
    for (uint64_t seed = 1; seed <= 2; seed++)
        assert_int_equal(play_at_random(state, seed, false), play_at_random(state, seed, true));
}

int whole_game_tests(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(game_begins_with_a_town_centre_villagers_and_a_scout_and_no_people_twice),
        FIXTURE_TEST(every_type_and_technology_can_be_had_by_some_people),
        FIXTURE_TEST(mod_may_remove_what_the_games_own_entries_depend_on),
        FIXTURE_TEST(mistake_in_a_mods_economy_is_named),
        FIXTURE_TEST(random_commands_keep_the_books_and_one_hash_in_any_order_of_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
