// Commands: the only way to change the world. They travel as bytes, and are checked inside the tick.
//
// A command is little-endian: version, kind, seat, selection, flags and option (a byte each), the item (2), the
// tick (4), the point (4 + 4), the target (8), a count (4), and that many ids (8 each).
#ifndef FYRD_GAME_SIM_COMMAND_H
#define FYRD_GAME_SIM_COMMAND_H

#include <fyrd/ecs.h>

#include "engine/core/fixed.h"

enum { COMMAND_VERSION = 1, COMMAND_HEADER_BYTES = 32, SELECTIONS_PER_SEAT = 4 };

// These numbers are stored: add at the end.
enum command_kind {
    COMMAND_SELECT,      // `units` become the seat's selection number `selection`, which the other kinds act on
    COMMAND_MOVE,        // to `point`; `option` is an enum formation
    COMMAND_ATTACK_MOVE, // likewise, fighting on the way
    COMMAND_PATROL,      // likewise, there and back for ever
    COMMAND_ATTACK,      // `target`. Monks convert it, or heal it if it is a friend
    COMMAND_FOLLOW,      // `target`
    COMMAND_GUARD,       // `target`, a friend: follow it, and fight what comes near
    COMMAND_STOP,
    COMMAND_STANCE, // `option` is an enum stance
    COMMAND_RESIGN,
    COMMAND_RESEARCH, // `target` is the number of a technology that needs no building
    COMMAND_DECIDE,   // `option` is the decision's number, from 0, and `target` its target, or 0
    COMMAND_GATHER,   // from `target`, an animal or a farm; or if that is 0, from the scenery at `point`
    COMMAND_BUILD,    // a building of type `item`, as near centred on `point` as tiles allow
    COMMAND_WALL,     // a line of them, from `point` to the tile that command_pack_tile put in `target`
    COMMAND_REPAIR,   // `target`, a friend's foundation, or damaged building, engine or ship
    COMMAND_DELIVER,  // their loads to `target`
    COMMAND_TRADE,    // with `target`, another market or dock
    COMMAND_PRODUCE,  // `option` of the product `item`, each at the least busy of the selection that offers it
    COMMAND_CANCEL,   // the product in place `option` of the queue of `target`, with a refund
    COMMAND_RALLY,    // what the selected buildings train goes to `target`, or if that is 0 to `point`
    COMMAND_DELETE,
    COMMAND_BUY,           // `option` lots of the resource `item`, for gold
    COMMAND_SELL,          // likewise
    COMMAND_TRIBUTE,       // `target` of the resource `item`, to the seat `option`
    COMMAND_RESEED,        // farmers sow a bare farm again by themselves if `option` is 1, as they do at first
    COMMAND_CONTROL,       // the seat passes to the computer, or back: `option` is an enum control
    COMMAND_GARRISON,      // in `target`, a friend's building, ram or transport
    COMMAND_UNGARRISON,    // all who are in the selection come out, or only `target`. A monk puts down his relic
    COMMAND_UNLOAD,        // transports land their passengers at the shore nearest `point`
    COMMAND_BELL,          // `option` 1: workers near the selected town centres take shelter. 0: they go back to work
    COMMAND_RELIC,         // a monk fetches `target`, a relic, or takes his to `target`, a shrine
    COMMAND_LOCK,          // the selected gates, if `option` is 1; 0 unlocks them
    COMMAND_PACK,          // the selected engines, if `option` is 1; 0 sets them up
    COMMAND_ATTACK_GROUND, // at `point`, for those whose missiles splash
    COMMAND_SCOUT,         // explore until there is nothing left that they can reach
    COMMAND_KIND_COUNT,
};

enum formation { FORMATION_LINE, FORMATION_BOX, FORMATION_SPREAD, FORMATION_COLUMN, FORMATION_COUNT };

extern const char *const formation_names[FORMATION_COUNT]; // as data files spell them

struct command {
    uint32_t tick; // the world's tick when it is given to world_tick
    uint8_t kind;  // enum command_kind
    uint8_t seat;
    uint8_t selection;
    uint8_t option;
    uint16_t item;
    bool queued; // after the orders that the units already have
    struct vec point;
    fyrd_entity target;
    const fyrd_entity *units; // for writing. A command that was read has them in `unit_bytes`
    const uint8_t *unit_bytes;
    uint32_t unit_count;
};

static inline uint64_t command_pack_tile(int32_t x, int32_t y)
{
    return (uint64_t)(uint32_t)y << 32 | (uint32_t)x;
}

// Why a command, or part of one, had no effect.
enum refusal {
    REFUSAL_NONE,
    REFUSAL_MALFORMED,
    REFUSAL_WRONG_TICK,
    REFUSAL_NOT_PLAYING, // the seat is empty or defeated
    REFUSAL_NO_UNITS,    // none of the selection is alive, the seat's own, and able to do it
    REFUSAL_NO_TARGET,   // dead, out of sight, or on the wrong side
    REFUSAL_QUEUE_FULL,
    REFUSAL_TOO_MANY_ORDERS,
    REFUSAL_KNOWN,       // the technology has been researched
    REFUSAL_TOO_EARLY,   // it comes after one that has not
    REFUSAL_RESEARCHING, // another is under way
    REFUSAL_UNAVAILABLE, // a condition of the decision does not hold
    REFUSAL_NO_FOOD,     // and the next three, in the order of enum resource
    REFUSAL_NO_WOOD,
    REFUSAL_NO_GOLD,
    REFUSAL_NO_STONE,
    REFUSAL_NOT_OFFERED,    // not to this people, not in this match, or not since an upgrade replaced it
    REFUSAL_AGE,            // it belongs to a later age
    REFUSAL_NEEDS_BUILDING, // the offer's `needs`, or for an age enough kinds from the present one
    REFUSAL_NO_HOUSING,
    REFUSAL_POPULATION, // at the match's cap
    REFUSAL_TOO_MANY_BUILDINGS,
    REFUSAL_UNEXPLORED,
    REFUSAL_BAD_GROUND,
    REFUSAL_NEEDS_SHORE,
    REFUSAL_OCCUPIED, // by a building, scenery or an enemy
    REFUSAL_NO_EXIT,
    REFUSAL_NO_MARKET,
    REFUSAL_NO_ROOM,    // the host is full
    REFUSAL_EMPTY,      // nobody is inside
    REFUSAL_NO_LANDING, // no shore is near enough
    REFUSAL_COUNT,
};

// Commands, one after another: a tick's worth, or a whole match's.
struct journal {
    uint8_t *bytes;
    size_t size, capacity;
};

bool journal_init(struct journal *journal, fyrd_arena *arena, size_t capacity);

// Enough for one tick in a world of `unit_capacity` units: every unit selected several times, in small groups.
size_t journal_tick_capacity(uint32_t unit_capacity);

// Appends a command. Returns false, and writes nothing, if the journal is full.
bool journal_write(struct journal *journal, const struct command *command);

// Appends a selection of `units`, then `order` for it; or, if both do not fit, neither.
bool journal_write_order(struct journal *journal, const struct command *order, const fyrd_entity *units,
                         uint32_t unit_count);

static inline void journal_clear(struct journal *journal)
{
    journal->size = 0;
}

// Reads the command at the start of `bytes`, and returns its length: 0 if it is cut short or of another version.
size_t command_read(const uint8_t *bytes, size_t size, struct command *command);

// The whole length of the command whose header this is, or 0 if it is of another version.
uint64_t command_length(const uint8_t header[COMMAND_HEADER_BYTES]);

void command_stamp(uint8_t header[COMMAND_HEADER_BYTES], uint32_t tick); // gives it another tick

// The id at `position` in a command that was read.
fyrd_entity command_unit(const struct command *command, uint32_t position);

#endif
