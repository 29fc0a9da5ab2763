// Refilling a world with the very ids that it once had, for a loader that keeps entities in a form of its own.
#ifndef FYRD_ENGINE_ECS_REVIVE_H
#define FYRD_ENGINE_ECS_REVIVE_H

#include <fyrd/ecs.h>

// Indices from 1 up to this one have been used.
uint32_t ecs_last_index(const fyrd_ecs *ecs);

// Of the entity that has a used index, or of the next that will.
uint32_t ecs_generation(const fyrd_ecs *ecs, uint32_t index);

// Drops every entity and forgets every generation. Sets stay valid.
void ecs_empty(fyrd_ecs *ecs);

// Uses the next index, which must be within `max_entities`: for an entity with zeroed components, or if `set` is 0 for
// none. Flush after the last.
fyrd_entity ecs_revive(fyrd_ecs *ecs, uint32_t generation, fyrd_set set, bool disabled);

#endif
