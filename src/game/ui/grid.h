// Reading grid.txt, which says where each building is among a builder's commands.
#ifndef FYRD_GAME_UI_GRID_H
#define FYRD_GAME_UI_GRID_H

#include "engine/script/mods.h"

struct grid_place;
struct rules;

// Fills `places`, by type. Mistakes go to `reader`; to find only those, pass no rules.
void grid_read(struct grid_place *places, const struct rules *rules, struct data_reader *reader,
               const struct data_sources *sources);

#endif
