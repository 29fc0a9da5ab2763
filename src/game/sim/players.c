// The description of the players' fields, which drives the world hash and saves.
#include "game/sim/players.h"

#include <xxhash.h>

#include "game/sim/blocks.h"

#define FIELD(owner, member, type, unit) FYRD_FIELD(struct owner, member, FYRD_##type, unit)

// clang-format off
#define LEDGER(name, entry) \
    {"ledger." name, FYRD_I64, offsetof(struct player, ledger[entry]), RESOURCE_COUNT, BY("net goods", "resource")}
// clang-format on

_Static_assert(ENTRY_COUNT == 11, "each entry of the ledger is described by its name");

static const fyrd_field player_fields[] = {
    FIELD(player, control, U8, "control"),
    FIELD(player, team, U8, IN_TEAM),
    FIELD(player, people, U8, OR_NONE("people")),
    FIELD(player, difficulty, U8, "difficulty"),
    FIELD(player, age, U8, "age"),
    FIELD(player, defeated, BOOL, NULL),
    FIELD(player, spares_seed, BOOL, NULL),
    FIELD(player, refusal, U8, "refusal"),
    FIELD(player, refusals, U32, NULL),
    FIELD(player, kills, U32, NULL),
    FIELD(player, losses, U32, NULL),
    FIELD(player, conversions, U32, NULL),
    FIELD(player, age_ticks, U32, "tick"),
    FIELD(player, stock, I32, BY(IN_GOODS, "resource")),
    LEDGER("start", ENTRY_START),
    LEDGER("gathered", ENTRY_GATHERED),
    LEDGER("trade", ENTRY_TRADE),
    LEDGER("relics", ENTRY_RELICS),
    LEDGER("market", ENTRY_MARKET),
    LEDGER("tribute", ENTRY_TRIBUTE),
    LEDGER("script", ENTRY_SCRIPT),
    LEDGER("units", ENTRY_UNITS),
    LEDGER("buildings", ENTRY_BUILDINGS),
    LEDGER("research", ENTRY_RESEARCH),
    LEDGER("upkeep", ENTRY_UPKEEP),
    FIELD(player, worker_ticks, U64, "tick"),
    FIELD(player, idle_worker_ticks, U64, "tick"),
    FIELD(player, research.known, U64, SET_OF(IN_TECHNOLOGY)),
    FIELD(player, research.queued, U64, SET_OF(IN_TECHNOLOGY)),
    FIELD(player, research.technology, U32, IN_TECHNOLOGY),
    FIELD(player, wonder, ENTITY, NULL),
    FIELD(player, wonder_due, U32, "tick"),
    FIELD(player, bell_is_rung, BOOL, NULL),
    FIELD(player, research.done_tick, U32, "tick"),
};

static const fyrd_field commons_fields[] = {
    FIELD(commons, prices, I32, BY(IN_GOODS, "resource")),
    FIELD(commons, exhausted, I64, BY("net goods", "resource")),
    FIELD(commons, spilt, I64, BY("net goods", "resource")),
    FIELD(commons, relic_due, U32, "tick"),
    FIELD(commons, fallen_memories, U32, NULL),
    FIELD(commons, relic_seat, U8, "seat"),
};

const fyrd_component_def player_def = {.name = "player", FYRD_LAYOUT(struct player, player_fields)};
const fyrd_component_def commons_def = {.name = "commons", FYRD_LAYOUT(struct commons, commons_fields)};

uint64_t described_hash(const fyrd_component_def *def, const void *value, uint64_t hash)
{
    for (const fyrd_field *field = def->fields; field < def->fields + def->field_count; field++)
        hash = XXH3_64bits_withSeed((const char *)value + field->offset,
                                    (size_t)field->count * FYRD_FIELD_SIZE(field->type), hash);
    return hash;
}
