// A unit's numbers as they stand now. Every system reads them here.
//
// Each seat, each seat's type of unit, and each unit is an owner in the stats library, and inherits from the one
// before.
#ifndef FYRD_GAME_SIM_NUMBERS_H
#define FYRD_GAME_SIM_NUMBERS_H

#include "engine/stats/fetch.h"
#include "game/sim/world.h"

fyrd_stats *numbers_create(fyrd_arena *arena, const struct world *world, fyrd_error *error);

// Sets `unit->numbers` for its type and seat: at spawn, and after numbers_detach when it changes sides.
void numbers_attach(struct world *world, fyrd_entity entity, struct unit *unit);

// At death, and before a unit changes sides. It loses its effects.
void numbers_detach(struct world *world, const struct unit *unit);

// Gives a technology to all the seat's units of its classes, present and future.
void numbers_upgrade(struct world *world, uint32_t seat, fyrd_source source);

// Gives the seat its people's bonuses.
void numbers_favour(struct world *world, uint32_t seat);

// After a load: drops every unit's owner, and gives each seat what its people and its technologies do.
void numbers_rebuild(struct world *world);

// Gives a unit an effect, if its class takes it: for the effect's duration if `timed`, or else until numbers_lift.
// Returns false if not, or if the unit has FYRD_MAX_SHARED others.
bool numbers_affect(struct world *world, const struct unit *unit, fyrd_source source, bool timed);
void numbers_lift(struct world *world, const struct unit *unit, fyrd_source source);

// The owner from which a seat's units of one type inherit. Units come after the last of these.
static inline fyrd_owner numbers_kind(const struct rules *rules, uint32_t seat, uint32_t type)
{
    return 1 + MAX_SEATS + seat * rules->type_count + type;
}

// That of the unit with this entity index.
static inline fyrd_owner numbers_owner(const struct rules *rules, uint32_t index)
{
    return numbers_kind(rules, MAX_SEATS, 0) - 1 + index;
}

// Indexed by enum number, and good until any unit's effects change. Safe on any thread.
static inline const int32_t *numbers_of(const struct world *world, const struct unit *unit)
{
    return fyrd_stats_row(world->numbers, unit->numbers);
}

static inline void numbers_fetch(const struct world *world, const struct unit *unit)
{
    stats_fetch_row(world->numbers, unit->numbers);
}

// Of a type as a seat has it, with all its technologies.
static inline const int32_t *numbers_of_type(const struct world *world, uint32_t seat, uint32_t type)
{
    return fyrd_stats_row(world->numbers, numbers_kind(world->rules, seat, type));
}

// A unit's, without its effects: a march's pace must not keep a slow that ends on the way.
static inline const int32_t *numbers_lasting(const struct world *world, const struct unit *unit)
{
    return numbers_of_type(world, unit->seat, unit->type);
}

#endif
