// Asking for a lookup's memory before the lookup. Any id may be passed, and nothing is changed.
#ifndef FYRD_ENGINE_ECS_FETCH_H
#define FYRD_ENGINE_ECS_FETCH_H

#include <fyrd/ecs.h>

// What leads from an entity's index to its row.
void ecs_fetch_index(const fyrd_ecs *ecs, uint32_t index);

// A packed component's value, up to 128 bytes of it. It reads the index, so fetch that some time before.
void ecs_fetch_value(const fyrd_ecs *ecs, uint32_t index, fyrd_component component);

#endif
