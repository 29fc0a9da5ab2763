// The hash of all the state of a match.
#include <xxhash.h>

#include "engine/core/random.h"
#include "engine/ecs/hash.h"
#include "game/sim/state.h"
#include "game/sim/story.h"
#include "game/sim/world.h"

static uint64_t hash_number(uint64_t hash, uint64_t number)
{
    return random_mix(hash ^ number) + 1;
}

static uint64_t hash_player(uint64_t hash, const struct player *player)
{
    hash = described_hash(&player_def, player, hash);
    for (uint32_t i = 0; i < SELECTIONS_PER_SEAT; i++) {
        hash = hash_number(hash, player->selections[i].count);
        for (uint32_t unit = 0; unit < player->selections[i].count; unit++)
            hash = hash_number(hash, player->selections[i].units[unit]);
    }
    return hash;
}

static uint64_t hash_besides_entities(const struct world *world, uint64_t hash)
{
    const uint8_t *const layers[] = {world->map.ground, world->map.elevation, world->map.scenery,
                                     world->vision.explored};
    for (size_t i = 0; i < COUNT_OF(layers); i++)
        hash = XXH3_64bits_withSeed(layers[i], map_tile_count(&world->map), hash);
    hash = XXH3_64bits_withSeed(world->map.taken, map_tile_count(&world->map) * sizeof *world->map.taken, hash);
    hash = described_hash(&commons_def, &world->commons, hash);
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        hash = hash_player(hash, &world->players[seat]);
    const uint64_t numbers[] = {world->seed,
                                world->tick,
                                world->decided,
                                (uint32_t)world->winner,
                                fyrd_stats_hash(world->numbers),
                                auras_hash(&world->auras),
                                story_hash(world->story)};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        hash = hash_number(hash, numbers[i]);
    return hash;
}

uint64_t world_hash(const struct world *world)
{
    return hash_besides_entities(world, fyrd_ecs_hash(world->ecs));
}

uint64_t world_hash_part(const struct world *world, uint32_t part)
{
    const uint32_t last = WORLD_HASH_PARTS - 1;
    return part == last ? hash_besides_entities(world, 0) : ecs_hash_part(world->ecs, part, last);
}
