// How a match begins. A scenario file, the whole game and the two battles all come to this one description.
#ifndef FYRD_GAME_SIM_SETUP_H
#define FYRD_GAME_SIM_SETUP_H

#include "engine/script/mods.h"
#include "game/sim/command.h"
#include "game/sim/map.h"
#include "game/sim/rules.h"
#include "game/sim/story.h"
#include "game/sim/terms.h"

enum { MAX_UNITS = 250000, MAX_GROUPS = 65535 };

// What a team must keep to stay in the match. The last team that stays wins.
enum victory {
    VICTORY_NONE,     // the match never ends
    VICTORY_CONQUEST, // any unit or building
    VICTORY_ON_LAND,  // a unit on land: towers and ships cannot hold a field
    VICTORY_AT_SEA,   // a ship, where the armies cannot meet
    VICTORY_COUNT,
};

struct setup_seat {
    uint8_t control;    // enum control
    uint8_t team;       // 0 to 7
    uint8_t people;     // its number plus one; 0: none
    uint8_t difficulty; // enum difficulty
    uint8_t age;        // 0 counts as 1. It begins with the technologies that lead there
    int32_t stock[RESOURCE_COUNT];
};

// Units of one type, spread evenly over a box.
struct setup_group {
    const char *name; // or NULL
    struct tile_box box;
    struct tile_box muster; // where its dead return, in a match with reinforcements
    uint32_t count;
    uint16_t first_of_name; // the first group that has its name
    uint16_t type;
    uint8_t seat;
    uint8_t stance; // enum stance
    uint8_t facing;
    bool reserve; // it waits off the map until script calls for it
};

// An order from a scenario file, to every group of that name. They are sorted by tick.
struct setup_order {
    uint32_t tick;
    uint16_t first_group; // the first of the name
    uint8_t kind;         // enum command_kind
    uint8_t formation;
    bool queued;
    struct vec point;
};

struct setup {
    struct rules rules;
    struct data_sources sources; // what is loaded through these is kept in their archive, and so in saves
    struct map map;              // the world takes it over
    struct story *story;         // likewise
    const char *movie;           // the file to play before the match, or NULL
    const char *painted_map;     // the file of its ground, or NULL
    uint64_t seed;
    struct setup_seat seats[MAX_SEATS];
    struct setup_group *groups;
    uint32_t group_count;
    struct setup_order *orders;
    uint32_t order_count;
    uint32_t spare_units; // room for units that the groups do not count
    uint32_t population;  // the cap for each seat. 0: no economy, so nothing is built or trained
    bool wonder_wins, relics_win;
    uint8_t victory; // enum victory
    bool reinforces; // every unit that dies is replaced at its group's muster
    bool learned;    // every seat begins with all the technologies of its age, and its groups are upgraded
    bool revealed;   // the picture has no fog
    bool explored;   // every player knows the land from the start
    bool has_starts; // the players know map.starts
    struct vec look; // where the camera starts
    const struct data_diagnostic *diagnostics; // warnings about the files that were read
};

// Zero is the default throughout, but for `data_folder` and `seed`.
struct setup_def {
    const char *data_folder;
    const char *const *mods;
    uint32_t mod_count;
    const char *scenario; // a file
    bool stress;
    bool battle; // armies and no economy. Giving `units` means that too
    struct match_terms terms;
    const char *map;
    int32_t side;
    uint32_t players;
    uint32_t units; // in all armies together
    uint64_t seed;
    bool ai_only;
    fyrd_script_mode script_mode;
    fyrd_profiler *profiler; // or NULL. Lines of script are its points
};

// Reads the rules and makes the map, in `arena`. Returns NULL, with the reason in `error`, for a missing or wrong
// file, an unknown map, or lack of memory.
struct setup *setup_create(fyrd_arena *arena, const struct setup_def *def, fyrd_error *error);

// Reads the rules, the script and any scenario only to report their mistakes: all of them, as far as one does not hide
// another. Returns their script, or NULL if there was an error. It has no world, and can only be explained.
const fyrd_script *setup_check(struct data_reader *reader, const struct data_sources *sources, const char *scenario);

// How many buildings a seat may have, in a match with an economy.
static inline uint32_t setup_building_limit(const struct setup *setup)
{
    return setup->population ? 1000 + setup->population / 2 : 0;
}

// Room for all the groups, the spare units, and all that an economy can make.
uint32_t setup_unit_capacity(const struct setup *setup);

#endif
