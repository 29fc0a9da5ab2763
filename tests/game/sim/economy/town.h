// A small match with an economy, and short ways to command it and ask about it.
#ifndef FYRD_TESTS_GAME_SIM_ECONOMY_TOWN_H
#define FYRD_TESTS_GAME_SIM_ECONOMY_TOWN_H

#include "trial.h"

#include "game/sim/ledger.h"

#define RICH "stock = { food = 5000 wood = 5000 gold = 5000 stone = 5000 }"
#define CENTRE "group = { name = centre player = 1 type = town_centre from = { 9 9 } } " // covers 8 8 to 11 11
#define HAND "group = { name = hand player = 1 type = villager from = { 13 10 } } "

// `player` is more keys for player 1. Player 2 is an enemy with nothing, unless `text` gives it something.
struct trial *town_start(void **state, const char *player, const char *text);

// Fails the test if any resource is unaccounted for.
void town_end(struct trial *trial);

void town_wait(struct trial *trial, double seconds);

// Gives the command to a named group, runs a tick, and returns its refusal.
enum refusal town_order(struct trial *trial, const char *name, struct command command);
enum refusal town_build(struct trial *trial, const char *name, const char *type, int32_t x, int32_t y);
enum refusal town_produce(struct trial *trial, const char *name, const char *product, uint8_t count);
enum refusal town_gather(struct trial *trial, const char *name, int32_t x, int32_t y);

uint16_t town_product(const struct trial *trial, const char *key); // a type, unless the key begins with '+'
uint32_t town_owned(const struct trial *trial, const char *type);
fyrd_entity town_newest(const struct trial *trial, const char *type); // the one with the highest index; wild ones too
bool town_is_idle(const struct trial *trial, fyrd_entity unit);

static inline int32_t town_stock(const struct trial *trial, enum resource resource)
{
    return trial->world->players[0].stock[resource];
}

static inline struct vec at(int32_t x, int32_t y)
{
    return tile_centre((struct tile){x, y});
}

int gathering_tests(void);
int building_tests(void);
int production_tests(void);
int whole_game_tests(void);

#endif
