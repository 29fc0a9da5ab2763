// What one computer player knows of the enemy.
#include "game/ai/scouting.h"

#include <string.h>

#include "engine/core/random.h"

// A sighting that nobody can get near enough to disprove is forgotten in a minute.
enum { MEMORY_TICKS = 60 * 1000000 / TICK_MICROSECONDS };

bool scouting_init(struct scouting *scouting, fyrd_arena *arena, const struct map *map, uint8_t team)
{
    *scouting = (struct scouting){.wide = ((map->width - 1) >> SECTOR_BITS) + 1, .team = team};
    size_t count = (size_t)scouting->wide * (size_t)(((map->height - 1) >> SECTOR_BITS) + 1);
    scouting->sector_count = (uint32_t)count;
    for (uint32_t quarry = 0; quarry < QUARRY_COUNT; quarry++) {
        scouting->sectors[quarry] = FYRD_PUSH(arena, struct sighting, count);
        scouting->known[quarry] = FYRD_RESERVE(arena, uint32_t, count);
        if (!scouting->sectors[quarry] || !scouting->known[quarry])
            return false;
    }
    return true;
}

void scouting_each_block(struct scouting *scouting, uint32_t seat, struct block_visitor *visitor)
{
    static const fyrd_field sighting_fields[] = {
        FYRD_FIELD(struct sighting, position, FYRD_I32, IN_PLACE),
        FYRD_FIELD(struct sighting, index, FYRD_U32, NULL),
        FYRD_FIELD(struct sighting, tick, FYRD_U32, IN_TICK),
    };
    static const fyrd_field known_fields[] = {{"sector", FYRD_U32, 0, 1, NULL}};
    const struct bound bounds[] = {{"sector", 0, scouting->sector_count - 1}, {0}};
    for (uint32_t quarry = 0; quarry < QUARRY_COUNT; quarry++) {
        uint32_t number = seat * QUARRY_COUNT + quarry;
        visitor->visit(visitor, &(struct block){
                                    "sightings", number,
                                    BLOCK_ROWS_OF(scouting->sectors[quarry], scouting->sector_count, sighting_fields)});
        visitor->visit(visitor,
                       &(struct block){"sighted_sectors", number,
                                       BLOCK_ROWS_OF(scouting->known[quarry], scouting->sector_count, known_fields),
                                       .bounds = bounds, .used = &scouting->known_count[quarry]});
    }
}

void scouting_forget(struct scouting *scouting)
{
    for (uint32_t quarry = 0; quarry < QUARRY_COUNT; quarry++) {
        memset(scouting->sectors[quarry], 0, scouting->sector_count * sizeof(struct sighting));
        scouting->known_count[quarry] = 0;
    }
}

// The list has room for every sector only if it holds just those that have a sighting, once each.
bool scouting_check(const struct scouting *scouting)
{
    for (uint32_t quarry = 0; quarry < QUARRY_COUNT; quarry++) {
        uint32_t sighted = 0;
        uint64_t balance = 0;
        for (uint32_t sector = 0; sector < scouting->sector_count; sector++) {
            sighted += scouting->sectors[quarry][sector].index != 0;
            balance += scouting->sectors[quarry][sector].index ? random_mix(sector + 1) : 0;
        }
        for (uint32_t i = 0; i < scouting->known_count[quarry]; i++)
            balance -= random_mix(scouting->known[quarry][i] + 1);
        if (balance || sighted != scouting->known_count[quarry])
            return false;
    }
    return true;
}

// The lowest id stands for the sector, so the order in which enemies are met does not matter.
static void note(struct scouting *scouting, const struct world *world, enum quarry quarry, uint32_t index,
                 struct vec position)
{
    if (!world_team_sees(world, scouting->team, position))
        return;
    struct tile tile = tile_of(position);
    struct sighting *sighting =
        &scouting->sectors[quarry][(tile.y >> SECTOR_BITS) * scouting->wide + (tile.x >> SECTOR_BITS)];
    if (!sighting->index)
        scouting->known[quarry][scouting->known_count[quarry]++] = (uint32_t)(sighting - scouting->sectors[quarry]);
    if (!sighting->index || sighting->tick != world->tick || index < sighting->index)
        *sighting = (struct sighting){position, index, world->tick};
}

static void forget_the_gone(struct scouting *scouting, const struct world *world, enum quarry quarry)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < scouting->known_count[quarry]; i++) {
        struct sighting *sighting = &scouting->sectors[quarry][scouting->known[quarry][i]];
        if (sighting->tick != world->tick &&
            (world_team_sees(world, scouting->team, sighting->position) || world->tick - sighting->tick > MEMORY_TICKS))
            sighting->index = 0;
        else
            scouting->known[quarry][kept++] = scouting->known[quarry][i];
    }
    scouting->known_count[quarry] = kept;
}

void scouting_update(struct scouting *scouting, const struct world *world)
{
    for (uint32_t i = 0; i < world->grid.body_count; i++) {
        const struct body *body = &world->grid.bodies[i];
        if (body->motion.team != scouting->team && !world->players[body->motion.seat].defeated)
            note(scouting, world, body->motion.flags & MOTION_AFLOAT ? QUARRY_SHIP : QUARRY_LAND, body->index,
                 body->position);
    }
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)world->ecs, POSITION, UNIT, BUILDING);
    while (fyrd_view_next(&view)) {
        const struct vec *position = fyrd_view_read(&view, 0);
        const struct unit *unit = fyrd_view_read(&view, 1);
        for (uint32_t i = 0; i < view.count; i++)
            if (unit[i].team != scouting->team && !world->players[unit[i].seat].defeated)
                note(scouting, world, QUARRY_BUILDING, fyrd_entity_index(view.entities[i]), position[i]);
    }
    for (uint32_t quarry = 0; quarry < QUARRY_COUNT; quarry++)
        forget_the_gone(scouting, world, quarry);
}

const struct sighting *scouting_nearest(const struct scouting *scouting, const struct world *world, enum quarry quarry,
                                        struct vec from, const struct nav_mover *mover)
{
    const struct sighting *best = NULL;
    int64_t least = INT64_MAX;
    for (uint32_t i = 0; i < scouting->known_count[quarry]; i++) {
        const struct sighting *sighting = &scouting->sectors[quarry][scouting->known[quarry][i]];
        int64_t distance = vec_distance_squared(sighting->position, from);
        // Of two that are equally near, the earlier sector wins.
        if ((distance < least || (distance == least && sighting < best)) &&
            (!mover || nav_connected(world->nav, *mover, nav_tile_at(from), nav_tile_at(sighting->position)))) {
            best = sighting;
            least = distance;
        }
    }
    return best;
}
