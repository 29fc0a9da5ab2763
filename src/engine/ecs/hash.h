// The world hash in parts, for a caller that cannot wait for the whole.
#ifndef FYRD_ENGINE_ECS_HASH_H
#define FYRD_ENGINE_ECS_HASH_H

#include <fyrd/ecs.h>

// As fyrd_ecs_hash, of the components whose numbers leave `part` when divided by `parts`. Part 0 also says who is alive
// and who is disabled.
uint64_t ecs_hash_part(const fyrd_ecs *ecs, uint32_t part, uint32_t parts);

#endif
