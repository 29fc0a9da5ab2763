// The toy match.
#include "toy.h"

#include <stdio.h>
#include <string.h>

#include "engine/core/random.h"

static uint64_t hash(struct stake *stake)
{
    return ((struct toy *)stake)->now.digest;
}

static struct bytes pack(struct stake *stake)
{
    struct toy *toy = (struct toy *)stake;
    toy->packed = toy->now;
    return (struct bytes){(const uint8_t *)&toy->packed, sizeof toy->packed};
}

static bool mend(struct stake *stake, struct bytes packed, char report[REPORT_SIZE])
{
    struct toy *toy = (struct toy *)stake;
    uint64_t before = toy->now.digest;
    bool is_loaded = toy_load(toy, packed);
    snprintf(report, REPORT_SIZE, "%s", before == toy->now.digest ? "nothing" : "the digest");
    return is_loaded;
}

void toy_init(struct toy *toy, uint32_t humans)
{
    *toy = (struct toy){.stake = {hash, pack, mend}, .now.humans = humans};
}

bool toy_load(struct toy *toy, struct bytes packed)
{
    return packed.size <= sizeof toy->now && memcpy(&toy->now, packed.at, packed.size);
}

void toy_tick(struct toy *toy, const struct journal *commands)
{
    struct toy_state *now = &toy->now;
    now->digest = random_mix(now->digest + now->tick + 1);
    for (size_t at = 0; at < commands->size; at++)
        now->digest = now->digest * 31 + commands->bytes[at];
    struct command command;
    for (size_t at = 0, length; (length = command_read(commands->bytes + at, commands->size - at, &command));
         at += length) {
        uint32_t seat = command.seat % MAX_SEATS;
        now->misdated += command.tick != now->tick;
        if (command.kind == COMMAND_CONTROL) {
            now->humans = (now->humans & ~(1U << seat)) | (uint32_t)(command.option == CONTROL_HUMAN) << seat;
        } else {
            now->orders[seat]++;
            now->delay[seat] = now->tick - (uint32_t)command.target;
        }
    }
    now->tick++;
}
