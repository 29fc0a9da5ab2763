// The units that the player has picked, their control groups, and a summary whose size does not grow with them.
#ifndef FYRD_GAME_UI_SELECTION_H
#define FYRD_GAME_UI_SELECTION_H

#include "game/sim/world.h"

enum { CONTROL_GROUPS = 10, SUMMARY_KINDS = 24 };

// The selected units of one type.
struct selected_kind {
    fyrd_entity first;
    uint64_t health, full_health;
    uint32_t count;
    uint16_t type;
    uint8_t seat; // of the first
};

// Counts are of those who are, or can do, what the name says.
struct selection_summary {
    struct selected_kind kinds[SUMMARY_KINDS]; // the first in the order of the rules
    uint32_t kind_count, kinds_left_out;
    uint32_t stances;  // a bit for each that one of them has
    uint32_t harvests; // a bit for each that one of them gathers
    uint32_t movers, soldiers, builders, monks, fighters, bombards, ships, hosts, busy;
    uint32_t loads; // a bit for each resource that one of them carries
    uint32_t guests, relics, sites, locked, packed, standing;
    struct vec centre;
};

// Who is choosing. A seat's own units can be picked together; of the rest, one at a time, for as long as it is seen.
struct chooser {
    const struct world *world;
    uint32_t seat;
    bool watches; // plays no seat, and may pick anything that it is shown
    bool revealed;
};

// Something that is nobody's, picked to be looked at while no unit is.
struct sample {
    fyrd_entity wild; // or 0
    struct tile tile;
    bool has_tile;
};

struct picked {
    struct selection now;
    struct sample sample;
    struct selection groups[CONTROL_GROUPS];
    uint16_t group_types[CONTROL_GROUPS]; // the commonest in each, when it was made
    bool *members;                        // by entity index
    struct selected_kind *by_type;        // room to add up
    struct selection_summary summary;
    uint32_t edits; // by the player
    bool is_own;    // it is not empty, and the chooser commands it
    bool is_sent;   // the world has it, so an order need only name it
};

bool picked_init(struct picked *picked, fyrd_arena *arena, const struct world *world);

// Drops the dead, the converted, the garrisoned and the unseen, and sums up the rest. Each call below ends with it.
void picked_refresh(struct picked *picked, const struct chooser *chooser);

// `units` may hold stale ids and repeats.
void picked_set(struct picked *picked, const struct chooser *chooser, const fyrd_entity *units, uint32_t count);
void picked_add(struct picked *picked, const struct chooser *chooser, const fyrd_entity *units, uint32_t count);
void picked_toggle(struct picked *picked, const struct chooser *chooser, fyrd_entity unit);
void picked_sample(struct picked *picked, const struct chooser *chooser, struct sample sample);

// Keeps only the units of `type`, or only the others.
void picked_filter(struct picked *picked, const struct chooser *chooser, uint32_t type, bool keeps_type);

void picked_store_group(struct picked *picked, uint32_t group);

// Drops what the chooser no longer has from a group, and returns it.
const struct selection *picked_group(struct picked *picked, const struct chooser *chooser, uint32_t group);

static inline uint32_t chooser_team(const struct chooser *chooser)
{
    return chooser->world->players[chooser->seat].team;
}

// Whether the chooser may know what a unit carries, holds and makes.
static inline bool chooser_is_trusted(const struct chooser *chooser, const struct unit *unit)
{
    return unit->team == chooser_team(chooser) || (chooser->watches && chooser->revealed);
}

static inline bool type_is_worker(const struct unit_type *type)
{
    return type->gathers || type->base[NUMBER_BUILDING] > 0 || type_has(type, TRAIT_TRADER);
}

static inline bool type_is_soldier(const struct unit_type *type)
{
    return !type->footprint && !type_is_worker(type) && type->unit_class != CLASS_ANIMAL &&
           (type->fights || type->has_faith);
}

#endif
