// The life of a unit: spawning, being hurt and healed, and changing sides. One thread at a time.
#ifndef FYRD_GAME_SIM_UNITS_H
#define FYRD_GAME_SIM_UNITS_H

#include "game/sim/world.h"

struct spawn {
    struct vec position; // if the unit cannot stand there, it takes the nearest tile on which it can
    uint16_t type;
    uint16_t group;
    uint8_t seat;
    uint8_t stance;
    uint8_t facing;
};

// The components that a type's units have.
fyrd_set unit_set_of(fyrd_ecs *ecs, const struct unit_type *type);

// Returns 0 if the world is full, or the map has no tile for it.
fyrd_entity unit_spawn(struct world *world, const struct spawn *spawn);

// Whether the world has room for one more unit or building.
bool unit_has_room(const struct world *world);

// Lays a foundation exactly there. The caller has checked the plot and unit_has_room.
fyrd_entity unit_found(struct world *world, const struct spawn *spawn, const struct site *site);

// Its foundation's work is done. It has its type's components from the flush on.
void unit_finish_building(struct world *world, fyrd_entity building);

// A wild animal becomes the seat's unit, with the same id. It flushes the ECS. False if the world is full.
bool unit_tame(struct world *world, fyrd_entity animal, uint8_t seat);

// Makes it another type of the same footprint and layer.
void unit_upgrade(struct world *world, fyrd_entity entity, uint16_t type);

// Counts a unit into its owner's totals, or with -1 out of them.
void unit_tally(struct world *world, fyrd_entity entity, int32_t change);

// It dies with this tick's deaths, at nobody's hand.
void unit_kill(struct world *world, fyrd_entity entity);

// Takes a unit out of the world: it is gone after the next flush, or if it was livestock is a carcass.
void unit_remove(struct world *world, fyrd_entity entity);

// Spawns the groups of the set-up, but for the reserves.
bool units_deploy(struct world *world, fyrd_error *error);

// Spawns a group, or the first `most` of it, and returns how many found a place. Their ids go to `spawned`, if given.
uint32_t group_deploy(struct world *world, uint32_t group, uint32_t most, fyrd_entity *spawned);

// The point of `box` that a random draw picks.
struct vec box_point(struct tile_box box, uint32_t draw);

// Spawns one more unit of a group of the set-up, somewhere in `box`.
fyrd_entity unit_muster(struct world *world, uint32_t group, struct tile_box box, uint32_t draw);

struct blow {
    int32_t damage; // before armour
    uint16_t type;  // of the unit that dealt it
    uint8_t seat;
};

// The blow that `attacker` would deal to `victim` now.
struct blow unit_blow(const struct world *world, const struct unit *attacker, const struct unit *victim);

// Every blow takes at least one hit point. A unit that loses its last acts until the deaths of this tick.
void unit_hurt(struct world *world, fyrd_entity victim, struct blow blow);
void unit_heal(struct world *world, fyrd_entity patient, int32_t points);

void unit_change_seat(struct world *world, fyrd_entity entity, uint8_t seat);

#endif
