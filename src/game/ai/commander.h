// The half of a computer player that leads its soldiers, monks and warships.
#ifndef FYRD_GAME_AI_COMMANDER_H
#define FYRD_GAME_AI_COMMANDER_H

#include "game/ai/chart.h"
#include "game/ai/council.h"
#include "game/ai/skirmish.h"

enum duty {
    DUTY_GUARD, // waits at the muster, and defends the town. A new unit has this
    DUTY_HOST,  // attacks
    DUTY_SCOUT,
    DUTY_RAIDER,
    DUTY_COUNT,
};

struct posting {
    fyrd_entity unit;
    uint8_t duty; // enum duty
};

// An enemy unit, as it was last seen.
struct contact {
    fyrd_entity entity;
    struct vec position;
    uint32_t tick;
    uint16_t strength;
    uint16_t type;
    uint8_t armour[2]; // melee and pierce
    uint8_t seat;
    bool has_left; // its place has been seen since, without it
};

enum voyage { VOYAGE_NONE, VOYAGE_BOARDING, VOYAGE_SAILING, VOYAGE_COUNT };

// The transports, which make one voyage at a time.
struct convoy {
    struct vec port, berth; // where soldiers board, on land and on the water
    struct vec goal, beach; // where they are bound, and where they land
    struct vec barred;      // on land that has no beach, until `barred_until`
    uint32_t barred_until;
    uint32_t since; // when the present stage began, or the first passenger boarded
    uint32_t tries; // shores that have failed it, so that it chooses others
    uint8_t voyage; // enum voyage
    bool has_passengers;
};

// All that it remembers. The rest it counts afresh at each thought.
struct commander {
    struct skirmish skirmish; // in a match with no economy, this alone is used
    struct report report;
    struct chart chart;
    struct convoy convoy;
    struct posting *postings; // these two lists are in the order of the entities' indexes
    struct contact *contacts;
    uint32_t posting_count, posting_capacity, contact_count;
    struct vec objective;   // of the strongest band
    uint32_t sortie_tick;   // when it last had a host in the field
    uint32_t resting_until; // after a retreat
    uint32_t holding_until; // a host that has landed waits for more, before forts that are too strong for it
    uint32_t repulse;       // the strength that last drove its host back, fading
    uint32_t thoughts;
    uint8_t seat;
    bool knows_its_land; // nothing that it can walk to is unexplored
    bool has_neighbour;  // it has known of an enemy building that it can walk to
    bool wants_passage;  // some of its host can get at no enemy by land
};

bool commander_init(struct commander *commander, fyrd_arena *arena, const struct world *world, uint8_t seat);

// Orders that do not fit in `commands` are thought of again next time.
void commander_think(struct commander *commander, const struct world *world, const struct aims *aims,
                     struct journal *commands, fyrd_arena *scratch);

// The most that a thought takes from `scratch`.
size_t commander_scratch_bytes(const struct world *world);

// Whether workers should keep away from a place, for what has been seen there.
bool commander_fears(const struct commander *commander, const struct world *world, struct vec place);

// As ai_each_block, ai_forget and ai_check.
void commander_each_block(struct commander *commander, struct block_visitor *visitor);
void commander_forget(struct commander *commander);
bool commander_check(const struct commander *commander);

#endif
