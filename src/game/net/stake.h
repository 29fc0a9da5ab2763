// A real match as a session's stake: hashed, packed as a save, and mended from one.
#ifndef FYRD_GAME_NET_STAKE_H
#define FYRD_GAME_NET_STAKE_H

#include "game/net/session.h"
#include "game/store/save.h"

// It allocates nothing afterwards. Returns NULL, with the reason in `error`.
struct stake *stake_create(fyrd_arena *arena, const struct world *world, struct store *store, fyrd_error *error);

// A bit for each seat that a human plays.
uint32_t stake_humans(const struct world *world);

// What a guest must have in common with its host: the code that simulates, and the text of the rules with the mods.
uint64_t stake_build(void);
bool stake_rules(const struct data_sources *sources, fyrd_arena *scratch, uint64_t *rules, fyrd_error *error);

#endif
