// What is inside something else: garrisons, passengers and relics. It is disabled, so views and the grid skip it, and
// its own position means nothing.
#ifndef FYRD_GAME_SIM_HOLDS_H
#define FYRD_GAME_SIM_HOLDS_H

#include "game/sim/numbers.h"

// From a ship's centre to that of a passenger who boards it, or to the tile where they land. Ships keep a tile off.
enum { LANDING_REACH = FIXED_ONE * 7 / 2 };

// All zero if nothing is inside.
static inline struct hold hold_of(const struct world *world, fyrd_entity host)
{
    const struct hold *hold = fyrd_ecs_read(world->ecs, host, HOLD);
    return hold ? *hold : (struct hold){0};
}

// What it is inside, or 0.
static inline fyrd_entity hold_host(const struct world *world, fyrd_entity entity)
{
    const struct inside *inside = fyrd_ecs_read(world->ecs, entity, INSIDE);
    return inside ? inside->host : 0;
}

// Where it stands, or the outermost thing that it is inside.
static inline struct vec hold_place(const struct world *world, fyrd_entity entity)
{
    while (hold_host(world, entity))
        entity = hold_host(world, entity);
    return *(const struct vec *)fyrd_ecs_read(world->ecs, entity, POSITION);
}

// `for (fyrd_entity e = hold_of(world, host).first; e; e = hold_next(world, e))`. A relic has no UNIT.
static inline fyrd_entity hold_next(const struct world *world, fyrd_entity entity)
{
    const struct inside *inside = fyrd_ecs_read(world->ecs, entity, INSIDE);
    return inside ? inside->next : 0;
}

// How many units it takes when it is empty. A foundation takes none.
static inline int32_t hold_room(const struct world *world, fyrd_entity host)
{
    const struct unit *unit = fyrd_ecs_read(world->ecs, host, UNIT);
    return unit && !fyrd_ecs_read(world->ecs, host, SITE) ? numbers_of(world, unit)[NUMBER_ROOM] : 0;
}

// Whether `unit` may garrison `host` when that has a place free. Only buildings take in an ally's units, and nothing
// takes in what has a hold for units itself, but for a ship.
static inline bool hold_admits(const struct world *world, fyrd_entity host, const struct unit *unit)
{
    const struct unit *owner = fyrd_ecs_read(world->ecs, host, UNIT);
    if (!owner || owner == unit || hold_room(world, host) <= 0 || hold_host(world, host))
        return false;
    const struct unit_type *type = world_type_of(world, owner), *guest = world_type_of(world, unit);
    return (type->footprint ? owner->team == unit->team : owner->seat == unit->seat) &&
           (type->shelters >> guest->unit_class & 1) && !guest->footprint && guest->layer != LAYER_SHIP &&
           (type->layer == LAYER_SHIP || !guest->base[NUMBER_ROOM]);
}

// Whether it is a relic that lies on the ground.
static inline bool relic_is_free(const struct world *world, fyrd_entity entity)
{
    const struct wild *wild = fyrd_ecs_read(world->ecs, entity, WILD);
    return wild && world->rules->types[wild->type].unit_class == CLASS_RELIC && !hold_host(world, entity);
}

// Whether it is a finished shrine of the seat's.
static inline bool relic_is_welcome(const struct world *world, uint32_t seat, fyrd_entity entity)
{
    const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
    return unit && unit->seat == seat && type_has(world_type_of(world, unit), TRAIT_SHRINE) &&
           !fyrd_ecs_read(world->ecs, entity, SITE);
}

// Returns how many relics there are, and counts those that each seat keeps in its shrines.
uint32_t relics_count(const struct world *world, uint32_t kept[MAX_SEATS]);

// What follows changes the world: one thread at a time.

// Takes a unit or a relic off the map and puts it in `host`, which the caller has found fit.
void hold_put(struct world *world, fyrd_entity host, fyrd_entity entity);

// Puts it back on the map, at rest.
void hold_take(struct world *world, fyrd_entity entity, struct vec position);

// Lets out the units, or if `only` is not 0 that one, on open ground near the host. Returns how many came out.
uint32_t hold_let_out(struct world *world, fyrd_entity host, fyrd_entity only);

// Likewise, round an open tile.
uint32_t hold_let_out_at(struct world *world, fyrd_entity host, fyrd_entity only, struct tile base);

// Puts its relics on the nearest open land.
void hold_drop_relics(struct world *world, fyrd_entity host);

// For one that has just been removed, before the flush: it leaves its host, and what it holds comes out, or if
// it is a ship drowns.
void holds_at_death(struct world *world, fyrd_entity entity, uint8_t killer);

// For one that has changed sides: a ship's passengers change with it, and other guests come out.
void holds_at_change_of_seat(struct world *world, fyrd_entity entity);

// Whether every list is whole, and all that is inside something is in its list. For what was read from a file.
bool holds_are_sound(const struct world *world);

#endif
