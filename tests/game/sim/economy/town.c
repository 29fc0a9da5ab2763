// A small match with an economy, and the program that runs its tests.
#include "town.h"

#include <stdio.h>
#include <string.h>

struct trial *town_start(void **state, const char *player, const char *text)
{
    char whole[4096];
    snprintf(whole, sizeof whole,
             "size = 64 population = 30 victory = none explored = yes player = { id = 1 %s } player = { id = 2 } %s",
             player, text);
    return trial_start(state, (struct trial_def){.text = whole});
}

void town_end(struct trial *trial)
{
    assert_int_equal(ledger_audit(trial->world), 0);
    trial_end(trial);
}

void town_wait(struct trial *trial, double seconds)
{
    trial_run_to(trial, trial->world->tick + (uint32_t)(seconds * 1000000 / TICK_MICROSECONDS));
}

enum refusal town_order(struct trial *trial, const char *name, struct command command)
{
    const struct player *player = &trial->world->players[command.seat];
    uint32_t before = player->refusals;
    trial_order(trial, name, command);
    trial_run_to(trial, trial->world->tick + 1);
    return player->refusals == before ? REFUSAL_NONE : player->refusal;
}

uint16_t town_product(const struct trial *trial, const char *key)
{
    const struct rules *rules = trial->world->rules;
    uint32_t product = *key == '+' ? rules->type_count : 0;
    while (product < product_count(rules) && strcmp(product_words(rules, product)->key, key + (*key == '+')) != 0)
        product++;
    require(product < product_count(rules));
    return (uint16_t)product;
}

enum refusal town_build(struct trial *trial, const char *name, const char *type, int32_t x, int32_t y)
{
    return town_order(trial, name,
                      (struct command){.kind = COMMAND_BUILD, .item = town_product(trial, type), .point = at(x, y)});
}

enum refusal town_produce(struct trial *trial, const char *name, const char *product, uint8_t count)
{
    return town_order(trial, name,
                      (struct command){.kind = COMMAND_PRODUCE, .item = town_product(trial, product), .option = count});
}

enum refusal town_gather(struct trial *trial, const char *name, int32_t x, int32_t y)
{
    return town_order(trial, name, (struct command){.kind = COMMAND_GATHER, .point = at(x, y)});
}

uint32_t town_owned(const struct trial *trial, const char *type)
{
    return trial->world->players[0].owned[town_product(trial, type)];
}

fyrd_entity town_newest(const struct trial *trial, const char *type)
{
    const fyrd_ecs *ecs = trial->world->ecs;
    for (uint32_t index = (uint32_t)fyrd_ecs_usage(ecs).high_water; index > 0; index--) {
        fyrd_entity entity = fyrd_ecs_entity_at(ecs, index);
        const struct unit *unit = fyrd_ecs_read(ecs, entity, UNIT);
        const struct wild *wild = fyrd_ecs_read(ecs, entity, WILD);
        if ((unit && unit->type == town_product(trial, type)) || (wild && wild->type == town_product(trial, type)))
            return entity;
    }
    return 0;
}

bool town_is_idle(const struct trial *trial, fyrd_entity unit)
{
    const struct order *order = fyrd_ecs_read(trial->world->ecs, unit, ORDER);
    require(order);
    return !order->plan;
}

int main(void)
{
    return gathering_tests() | building_tests() | production_tests() | whole_game_tests();
}
