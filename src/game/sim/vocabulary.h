// All that script can say about the game. docs/script-reference.md is generated from it.
#ifndef FYRD_GAME_SIM_VOCABULARY_H
#define FYRD_GAME_SIM_VOCABULARY_H

#include "game/sim/world.h"

enum { MAX_SCRIPT_RADIUS = 12 };

// The words that a parameter takes, where they come from the rules or the scenario.
enum lexicon {
    LEXICON_TYPE,
    LEXICON_MOVING_TYPE,
    LEXICON_GROUP,
    LEXICON_RESERVE,
    LEXICON_OBJECTIVE,
    LEXICON_TECHNOLOGY,
    LEXICON_TIMED_EFFECT,
    LEXICON_COUNT
};

// A word parameter with no `words` has an enum lexicon for its `word_count`, until vocabulary_register fills both in.
#define LEXICON_PARAMETER(key, lexicon)                                                                                \
    {                                                                                                                  \
        FYRD_SCRIPT_WORD, (key), .word_count = (lexicon)                                                               \
    }
#define FIXED_WORDS(array) .words = (array), .word_count = COUNT_OF(array)
#define RADIUS_RANGE .scale = FIXED_ONE, .max = MAX_SCRIPT_RADIUS * FIXED_ONE

// The cost of a primitive that may give an order to every unit, until vocabulary_register knows how many there are.
#define COST_OF_AN_ARMY UINT32_MAX

// A primitive of either of these scopes is registered for each one that it names.
#define UNIT_OR_BUILDING "unit building"
#define ANY_PLACE "unit building area"

struct primitives {
    const fyrd_script_primitive_def *defs;
    uint32_t count;
};

extern const struct primitives story_conditions, story_effects, story_economy;

// The scopes, data, links and lists, with no sizes, and no primitives.
extern const fyrd_script_def story_vocabulary;

// Completes the vocabulary for one match, in `arena`. Returns false if it does not fit.
bool vocabulary_register(fyrd_script_def *def, fyrd_arena *arena, const struct setup *setup);

// For the callbacks ---------------------------------------------------------------------------------------------------

static inline struct world *world_of(const fyrd_script_call *call)
{
    return ((struct story *)call->user)->world;
}

static inline const struct unit *unit_of(const fyrd_script_call *call)
{
    return fyrd_ecs_read(world_of(call)->ecs, call->subject, UNIT);
}

static inline uint8_t seat_of_player(fyrd_entity player)
{
    return (uint8_t)(player - 1);
}

// The subject's own, or its owner's. Not for an area.
static inline uint8_t seat_of(const fyrd_script_call *call)
{
    return call->scope == SCOPE_PLAYER ? seat_of_player(call->subject) : unit_of(call)->seat;
}

static inline struct tile_box box_of_area(const struct world *world, fyrd_entity area)
{
    return world->story->areas[area - 1].box;
}

static inline bool box_holds(struct tile_box box, struct vec position)
{
    struct tile tile = tile_of(position);
    return tile.x >= box.from.x && tile.x <= box.to.x && tile.y >= box.from.y && tile.y <= box.to.y;
}

// Where a unit or a building stands, or the middle of an area.
struct vec place_of(const fyrd_script_call *call);

// Calls `visit` for the units within `radius` of `centre` until it returns false. Of a crowded tile it sees a sample.
void each_unit_near(const struct world *world, struct vec centre, fixed radius,
                    bool (*visit)(void *context, fyrd_entity entity, const struct unit *unit), void *context);

// How many more units effects can raise, without taking the room of the reserves that have yet to come.
uint32_t room_for_units(const struct world *world);

#endif
