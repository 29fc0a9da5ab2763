// The seats that no human plays.
#include "game/ai/ai.h"

#include "engine/core/error.h"
#include "game/ai/commander.h"
#include "game/ai/counsel.h"
#include "game/ai/director.h"
#include "game/ai/steward.h"
#include "game/ai/strategies.h"
#include "game/ai/study.h"

enum { SCRATCH_BYTES_A_UNIT = 128, SCRATCH_BYTES_BESIDES = 1 << 18 };

// A seat has a few ticks of each period to itself, and its halves think on different ones.
enum { TICKS_A_SEAT = THINKING_PERIOD / MAX_SEATS, COMMANDER_TURN = 0, STEWARD_TURN = TICKS_A_SEAT / 2 };

// Every seat in the match has one, since the computer may take it over.
struct mind {
    struct commander commander;
    struct steward steward;
};

struct ai {
    struct mind minds[MAX_SEATS];
    struct director director;
    struct strategies *strategies; // NULL in a match with no economy
    fyrd_arena *scratch;
    uint32_t seats; // a bit for each that has a mind
};

static bool reserve(struct ai *ai, fyrd_arena *arena, const struct world *world)
{
    for (uint8_t seat = 0; seat < (uint8_t)MAX_SEATS; seat++) {
        if (world->players[seat].control == CONTROL_EMPTY)
            continue;
        ai->seats |= 1U << seat;
        ai->minds[seat].steward.seat = seat;
        if (!commander_init(&ai->minds[seat].commander, arena, world, seat))
            return false;
    }
    size_t steward_bytes = (size_t)world->unit_capacity * SCRATCH_BYTES_A_UNIT + SCRATCH_BYTES_BESIDES;
    ai->scratch = fyrd_arena_create_inside(arena, steward_bytes + commander_scratch_bytes(world));
    return ai->scratch != NULL;
}

struct ai *ai_create(fyrd_arena *arena, const struct world *world, fyrd_error *error)
{
    struct ai *ai = FYRD_PUSH(arena, struct ai, 1);
    if (!ai || !reserve(ai, arena, world)) {
        error_write(error, FYRD_ERROR_MEMORY, "not enough memory for the computer players");
        return NULL;
    }
    struct data_reader reader = {.arena = arena};
    if (world->setup->population)
        ai->strategies = strategies_read(&reader, &world->setup->sources, world->rules);
    return data_finish(&reader, error) ? ai : NULL;
}

void ai_think(struct ai *ai, const struct world *world, struct journal *commands)
{
    director_think(&ai->director, world, commands, ai->scratch);
    uint8_t seat = world->tick % THINKING_PERIOD / TICKS_A_SEAT;
    if (!(ai->seats >> seat & 1) || world->players[seat].control != CONTROL_COMPUTER || world->players[seat].defeated)
        return;
    struct mind *mind = &ai->minds[seat];
    if (world->tick % TICKS_A_SEAT == COMMANDER_TURN) {
        if (!world->setup->population)
            study_think(world, seat, commands);
        counsel_think(world, seat, commands);
        commander_think(&mind->commander, world, &mind->steward.aims, commands, ai->scratch);
    } else if (world->tick % TICKS_A_SEAT == STEWARD_TURN && ai->strategies) {
        steward_think(&mind->steward, &mind->commander, ai->strategies, world, commands, ai->scratch);
    }
    fyrd_arena_reset(ai->scratch);
}

void ai_each_block(struct ai *ai, struct block_visitor *visitor)
{
    static const fyrd_field fields[] = {FYRD_FIELD(struct director, next_order, FYRD_U32, NULL),
                                        FYRD_FIELD(struct director, next_seat, FYRD_U8, IN_SEAT)};
    visitor->visit(visitor, &(struct block){.name = "director", BLOCK_ROWS_OF(&ai->director, 1, fields)});
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        if (ai->seats >> seat & 1) {
            commander_each_block(&ai->minds[seat].commander, visitor);
            steward_each_block(&ai->minds[seat].steward, visitor);
        }
}

void ai_forget(struct ai *ai, const struct world *world)
{
    ai->director = (struct director){0};
    while (ai->director.next_order < world->setup->order_count &&
           world->setup->orders[ai->director.next_order].tick < world->tick)
        ai->director.next_order++;
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        if (ai->seats >> seat & 1) {
            commander_forget(&ai->minds[seat].commander);
            ai->minds[seat].steward = (struct steward){.seat = (uint8_t)seat};
        }
}

bool ai_check(const struct ai *ai, const struct world *world)
{
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        if (ai->seats >> seat & 1 && !commander_check(&ai->minds[seat].commander))
            return false;
    return ai->director.next_order <= world->setup->order_count;
}

fyrd_usage ai_scratch_usage(const struct ai *ai)
{
    return fyrd_arena_usage(ai->scratch);
}
