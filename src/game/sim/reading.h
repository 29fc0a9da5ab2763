// What the readers of the rules share.
#ifndef FYRD_GAME_SIM_READING_H
#define FYRD_GAME_SIM_READING_H

#include "engine/script/mods.h"
#include "engine/script/schema.h"
#include "game/sim/rules.h"

// The keys that offers_read takes from a type or a technology.
// clang-format off
#define OFFER_FIELDS {.key = "cost"}, {.key = "at"}, {.key = "after"}, {.key = "needs"}, {.key = "people"}, {.key = "age"}
// clang-format on

// As data_load, but the game's own entries that a mod has removed follow the others, which number `kept`. They stay
// known by name and are never offered, so a mod need not hunt down all that mentions them.
const struct data_node *load_with_removed(struct data_reader *reader, const struct data_sources *sources,
                                          const char *path, uint32_t *kept);

// Reads `{ name = amount ... }` into `amounts`, by the names' places. `block` may be NULL.
void read_amounts(struct data_reader *reader, const struct data_node *block, struct data_names names, int32_t most,
                  int32_t *amounts);

// Reads the name of another entry into `index`, if there is a `node`. Returns false if there is no such entry. That is
// an error, unless the game's own file names what a mod has removed.
bool read_reference(struct data_reader *reader, const struct data_sources *sources, const struct data_node *node,
                    const char *what, struct data_names names, int32_t *index);

// Reads the offers and the upgrades, once all types, technologies and peoples are known.
void offers_read(struct rules *rules, struct data_reader *reader, const struct data_sources *sources,
                 const struct data_node *units, const struct data_node *technologies);

void economy_read(struct rules *rules, struct data_reader *reader, const struct data_sources *sources);

#endif
