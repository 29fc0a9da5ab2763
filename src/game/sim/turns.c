// Finding the rows whose turn it is.
#include "game/sim/turns.h"

// A bit for each of the rows that is due. The first loop is written for the compiler to vectorise.
static uint64_t due_bits(const fyrd_entity *entities, uint32_t count, uint32_t multiplier, uint32_t now, uint32_t mask)
{
    uint8_t due[PICK_GROUP] = {0};
    for (uint32_t i = 0; i < count; i++)
        due[i] = ((fyrd_entity_index(entities[i]) * multiplier + now) & mask) == 0;
    uint64_t bits = 0;
    for (uint32_t first = 0; first < PICK_GROUP; first += 8) {
        uint64_t bytes = 0;
        for (uint32_t i = 0; i < 8; i++)
            bytes |= (uint64_t)due[first + i] << 8 * i;
        bits |= bytes * 0x0102040810204080 >> 56 << first; // gathers the low bit of each byte
    }
    return bits;
}

bool picks_next_turns(struct picks *picks, const struct world *world, const fyrd_view *view, uint32_t tick,
                      uint32_t period)
{
    const uint32_t now = tick << PHASE_SHIFT, mask = (period - 1) << PHASE_SHIFT;
    uint32_t count = 0, first = picks->scanned;
    for (; first < view->count && count + PICK_GROUP <= MOST_PICKS; first += PICK_GROUP) {
        uint32_t rows = min_u32(view->count - first, PICK_GROUP);
        prefetch_stream(view->entities + first, PICK_GROUP * sizeof(fyrd_entity));
        for (uint64_t bits = due_bits(view->entities + first, rows, world->phase_multiplier, now, mask); bits;
             bits &= bits - 1)
            picks->rows[count++] = first + (uint32_t)__builtin_ctzll(bits);
    }
    picks->scanned = first;
    picks->count = count;
    return count > 0;
}
