// The script of a match: its objectives, events, messages and decisions. docs/scenarios.md has the format.
#ifndef FYRD_GAME_SIM_STORY_H
#define FYRD_GAME_SIM_STORY_H

#include <fyrd/script.h>

#include "game/sim/command.h"
#include "game/sim/map.h"

struct unit;
struct world;

enum {
    MAX_AREAS = 4096,
    MAX_EVENTS = 4096,
    MAX_OBJECTIVES = 64,
    MAX_DECISIONS = 256, // a command names one in a byte
    MESSAGE_LOG_LENGTH = 64,
};

enum scope { SCOPE_PLAYER, SCOPE_UNIT, SCOPE_BUILDING, SCOPE_AREA, SCOPE_COUNT };

// What script can see, and so what the rules must report when they write it.
enum fact {
    FACT_FORCES, // of a player: how many units and buildings, and which
    FACT_SCORE,  // of a player: kills and losses
    FACT_DEFEAT,
    FACT_TECHNOLOGY,
    FACT_STOCK,
    FACT_UNIT_OWNER, // each fact of a unit is followed by the same of a building
    FACT_BUILDING_OWNER,
    FACT_UNIT_HEALTH,
    FACT_BUILDING_HEALTH,
    FACT_ROOM,
    FACT_OBJECTIVES,
    FACT_MOVEMENT, // never reported: see vocabulary.c
    FACT_CLOCK,    // likewise
    FACT_WORK,     // likewise: chores, holds and what has been explored
    FACT_COUNT,
};

enum objective_state { OBJECTIVE_HIDDEN, OBJECTIVE_ACTIVE, OBJECTIVE_COMPLETED, OBJECTIVE_FAILED };

struct objective {
    const char *name, *title;
    const char *hint; // how to go about it, or NULL
    fyrd_trigger visible, trigger, fail_trigger;
    fyrd_effect effect, fail_effect;
    uint8_t seat;
    uint8_t state; // enum objective_state
};

struct event {
    fyrd_trigger trigger;
    fyrd_effect effect;
    uint32_t period; // ticks from one firing to the earliest next; 0: it fires once
    uint32_t due;    // the first tick at which it can fire
    uint8_t seat;
};

struct area {
    const char *name;
    struct tile_box box;
};

struct message {
    const char *text; // from a file: never a format
    uint32_t tick;
    uint32_t area; // that it is about, plus one; or 0
    uint8_t seat;
    bool urgent;
};

struct story {
    fyrd_script *script;
    struct world *world; // from story_begin on
    struct area *areas;
    struct objective *objectives;
    struct event *events;
    uint32_t area_count, objective_count, event_count;

    struct message messages[MESSAGE_LOG_LENGTH]; // message number n is at n % MESSAGE_LOG_LENGTH
    uint32_t message_count;
    uint32_t decisions_taken[MAX_SEATS];
    uint32_t turned_away; // units that an effect asked for, and for which the world had no room
    uint32_t draws;       // of random numbers
    uint32_t awaited;     // the units of the reserve groups that have yet to come for the first time
    bool *has_come;       // by group
    bool has_moved_units; // since the grid was built
};

// Gives a story that has been compiled its world, once the groups stand.
void story_begin(struct world *world);

uint64_t story_hash(const struct story *story);

// Reporting writes. One thread at a time.
void story_report_player(struct world *world, enum fact fact, uint32_t seat);
void story_report_health(struct world *world, fyrd_entity entity, const struct unit *unit);
void story_report_owner(struct world *world, fyrd_entity entity, const struct unit *unit);
void story_report_birth(struct world *world, fyrd_entity entity, const struct unit *unit);
void story_report_death(struct world *world, fyrd_entity entity, const struct unit *unit);

// Carries out COMMAND_DECIDE.
enum refusal story_decide(struct world *world, const struct command *command);

// The number of the oldest message that the log still holds.
static inline uint32_t story_oldest_message(const struct story *story)
{
    return story->message_count - min_u32(story->message_count, MESSAGE_LOG_LENGTH);
}

static inline fyrd_entity story_player(uint32_t seat)
{
    return seat + 1;
}

// The command that takes `decision`, with the target of `pair`, for the player who is its root.
static inline struct command story_command(fyrd_decision decision, fyrd_decision_pair pair, uint32_t tick)
{
    return (struct command){.tick = tick,
                            .kind = COMMAND_DECIDE,
                            .seat = (uint8_t)(pair.root - 1),
                            .option = (uint8_t)(decision.id - 1),
                            .target = pair.target};
}

#endif
