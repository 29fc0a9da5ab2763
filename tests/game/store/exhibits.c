// The witnesses, and the facts of a world.
#include "exhibits.h"

#include <inttypes.h>
#include <stdio.h>

enum { FACTS_SIZE = 64 << 10 };

const struct witness witnesses[WITNESS_COUNT] = {
    {EXHIBITS "witnesses/orders.fyrdreplay", {.scenario = BUSY, .seed = 8}, 6000},
    {EXHIBITS "witnesses/battle.fyrdreplay", {.stress = true, .units = 400, .side = 80, .seed = 1}, 1000},
    {EXHIBITS "witnesses/game.fyrdreplay",
     {.map = "coastal", .side = 64, .seed = 1, .ai_only = true, .terms = {.age = 3, .wealth = WEALTH_VAST}},
     20000},
};

static void print_map(FILE *out, const struct map *map)
{
    uint32_t water = 0, oaks = 0, levels = 0, taken = 0;
    for (int32_t tile = 0; tile < map->width * map->height; tile++) {
        water += map->ground[tile] == GROUND_WATER;
        oaks += map->scenery[tile] == SCENERY_OAK;
        levels += map->elevation[tile];
        taken += map->taken[tile];
    }
    fprintf(out, "map %d by %d: water %u, oaks %u, levels %u, taken %u\n", map->width, map->height, water, oaks, levels,
            taken);
}

static void print_player(FILE *out, const struct world *world, uint32_t seat)
{
    const struct player *player = &world->players[seat];
    fprintf(out, "seat %u: team %u, age %u, food %d, wood %d, gold %d, stone %d, kills %u, knows", seat, player->team,
            player->age, player->stock[FOOD], player->stock[WOOD], player->stock[GOLD], player->stock[STONE],
            player->kills);
    for (uint32_t i = 0; i < world->rules->effects.technology_count; i++)
        if (research_knows(&player->research, i))
            fprintf(out, " %s", product_words(world->rules, product_of_technology(world->rules, i))->key);
    fputc('\n', out);
}

static void print_unit(FILE *out, const struct world *world, fyrd_entity entity, const struct unit *unit)
{
    const struct vec *position = fyrd_ecs_read(world->ecs, entity, POSITION);
    const struct health *health = fyrd_ecs_read(world->ecs, entity, HEALTH);
    const struct order *order = fyrd_ecs_read(world->ecs, entity, ORDER);
    fprintf(out, "%" PRIx64 " %s of seat %u on %d %d, %d points%s%s%s\n", entity, world_type_of(world, unit)->key,
            unit->seat, fixed_floor(position->x), fixed_floor(position->y), health->points,
            order && order->plan ? ", under orders" : "", fyrd_ecs_read(world->ecs, entity, SITE) ? ", unfinished" : "",
            fyrd_ecs_enabled(world->ecs, entity) ? "" : ", inside");
}

const char *exhibit_facts(fyrd_arena *arena, const struct world *world)
{
    char *facts = FYRD_PUSH(arena, char, FACTS_SIZE);
    FILE *out = facts ? fmemopen(facts, FACTS_SIZE - 1, "w") : NULL;
    require(out);
    fprintf(out, "tick %u, seed %" PRIu64 ", winner %d, messages %u, script values %zu\n", world->tick, world->seed,
            world->decided ? world->winner : NO_WINNER, world->story->message_count,
            (size_t)fyrd_script_value_usage(world->story->script).used);
    print_map(out, &world->map);
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        if (world->players[seat].control != CONTROL_EMPTY)
            print_player(out, world, seat);
    for (uint32_t index = 1; index <= fyrd_ecs_usage(world->ecs).high_water; index++) {
        fyrd_entity entity = fyrd_ecs_entity_at(world->ecs, index);
        const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
        if (unit)
            print_unit(out, world, entity, unit);
    }
    require(fclose(out) == 0);
    return facts;
}
