// The three ways to fill a set-up. Each finds the rules and the seed there already, and reports to `reader`.
#ifndef FYRD_GAME_SIM_SCENARIO_H
#define FYRD_GAME_SIM_SCENARIO_H

#include "engine/script/mods.h"
#include "game/sim/setup.h"

// From a scenario file.
void scenario_read(struct setup *setup, struct data_reader *reader, const struct data_sources *sources,
                   const struct setup_def *def);

// Two or more armies on a generated map.
void battle_arrange(struct setup *setup, struct data_reader *reader, const struct data_sources *sources,
                    const struct setup_def *def);

// The stress battle.
void stress_arrange(struct setup *setup, struct data_reader *reader, const struct data_sources *sources,
                    const struct setup_def *def);

// Compiles the game's script, once the seats and groups are known, with that of `scenario` unless it is NULL.
void story_read(struct setup *setup, struct data_reader *reader, const struct data_sources *sources,
                const struct data_node *scenario, const struct setup_def *def);

// Whether the key is one of those at the top of a scenario file.
bool scenario_has_key(const char *key);

// Reads two corners, in any order; without `to`, the box is one tile.
bool scenario_read_box(struct data_reader *reader, const struct map *map, const struct data_node *from,
                       const struct data_node *to, struct tile_box *box);

// Reports the `player` of `entry`, which is `id`, if the scenario has no such player.
void scenario_check_seat(const struct setup *setup, struct data_reader *reader, const struct data_node *entry,
                         uint32_t id);

// Passes on the failure of a step that is not about a file's text, such as making the map. `node` may be NULL.
void setup_report(struct data_reader *reader, const struct data_node *node, const fyrd_error *error);

static inline void setup_take_contest(struct setup *setup, enum contest contest)
{
    setup->wonder_wins = contest == CONTEST_ALL || contest == CONTEST_WONDER;
    setup->relics_win = contest == CONTEST_ALL || contest == CONTEST_RELICS;
}

// The whole game, on a generated map.
void settle_arrange(struct setup *setup, struct data_reader *reader, const struct setup_def *def);

// Fills the first `players` seats from the terms. Only those that name a people get one.
void setup_seat_players(struct setup *setup, struct data_reader *reader, const struct setup_def *def, uint32_t players);

#endif
