// A seat with nothing left is defeated, and the last team wins.
#include "game/sim/victory.h"

#include "game/sim/system.h"

uint32_t victory_countdowns(const struct world *world, struct countdown countdowns[MOST_COUNTDOWNS])
{
    uint32_t count = 0;
    for (uint8_t seat = 0; seat < (uint8_t)MAX_SEATS; seat++) {
        const struct player *player = &world->players[seat];
        if (player->wonder)
            countdowns[count++] = (struct countdown){player->wonder, player->wonder_due, COUNTDOWN_WONDER, seat};
    }
    if (world->commons.relic_due)
        countdowns[count++] =
            (struct countdown){0, world->commons.relic_due, COUNTDOWN_RELICS, world->commons.relic_seat};
    return count;
}

static uint32_t strength_of(const struct player *player, enum victory victory)
{
    if (victory == VICTORY_ON_LAND)
        return player->units - player->ships;
    return victory == VICTORY_AT_SEA ? player->ships : player->units + player->buildings;
}

void victory_defeat(struct world *world, uint32_t seat)
{
    world->players[seat].defeated = true;
    story_report_player(world, FACT_DEFEAT, seat);
}

void victory_judge(struct world *world)
{
    uint32_t teams = 0;
    uint32_t standing = 0;
    for (const struct player *player = world->players; player < world->players + MAX_SEATS; player++) {
        if (player->control == CONTROL_EMPTY)
            continue;
        teams |= 1U << player->team;
        standing |= (uint32_t)!player->defeated << player->team;
    }
    // A team with no rival has nobody to beat.
    if (__builtin_popcount(standing) > 1 || standing == teams)
        return;
    world->decided = true;
    world->winner = standing ? __builtin_ctz(standing) : NO_WINNER;
}

void victory_award(struct world *world, uint32_t team)
{
    if (world->decided)
        return;
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        if (world->players[seat].control != CONTROL_EMPTY && world->players[seat].team != team)
            victory_defeat(world, seat);
    world->decided = true;
    world->winner = (int32_t)team;
}

void victory_tick(struct world *world)
{
    if (world->setup->victory == VICTORY_NONE || world->decided)
        return;
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        const struct player *player = &world->players[seat];
        if (player->control != CONTROL_EMPTY && !player->defeated && strength_of(player, world->setup->victory) == 0)
            victory_defeat(world, seat);
    }
    victory_judge(world);
}
