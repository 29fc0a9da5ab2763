// Stocks, and their audit.
#include "game/sim/ledger.h"

#include "game/sim/system.h"

int32_t ledger_add(struct world *world, uint32_t seat, enum entry entry, enum resource resource, int32_t amount)
{
    struct player *player = &world->players[seat];
    amount = clamp_i32(amount, -player->stock[resource], MOST_STOCK - player->stock[resource]);
    player->stock[resource] += amount;
    player->ledger[entry][resource] += amount;
    story_report_player(world, FACT_STOCK, seat);
    return amount;
}

enum refusal ledger_lack(const struct world *world, uint32_t seat, const struct price *price)
{
    for (uint32_t resource = 0; resource < RESOURCE_COUNT; resource++)
        if (world->players[seat].stock[resource] < price->of[resource])
            return (enum refusal)(REFUSAL_NO_FOOD + resource);
    return REFUSAL_NONE;
}

enum refusal ledger_pay(struct world *world, uint32_t seat, enum entry entry, const struct price *price)
{
    enum refusal lack = ledger_lack(world, seat, price);
    for (uint32_t resource = 0; resource < RESOURCE_COUNT && !lack; resource++)
        ledger_add(world, seat, entry, resource, -price->of[resource]);
    return lack;
}

void ledger_refund(struct world *world, uint32_t seat, enum entry entry, const int32_t paid[RESOURCE_COUNT])
{
    for (uint32_t resource = 0; resource < RESOURCE_COUNT; resource++)
        ledger_add(world, seat, entry, resource, paid[resource]);
}

// A trader's gold did not come out of the land.
static bool is_from_land(const struct world *world, const struct unit *carrier)
{
    return !type_has(world_type_of(world, carrier), TRAIT_TRADER);
}

void ledger_spill(struct world *world, fyrd_entity unit)
{
    struct load *load = fyrd_ecs_get(world->ecs, unit, LOAD);
    if (!load)
        return;
    if (is_from_land(world, fyrd_ecs_read(world->ecs, unit, UNIT)))
        world->commons.spilt[load->resource] += load->amount;
    *load = (struct load){0};
}

void ledger_unload(struct world *world, fyrd_entity unit)
{
    struct load *load = fyrd_ecs_get(world->ecs, unit, LOAD);
    const struct unit *carrier = fyrd_ecs_read(world->ecs, unit, UNIT);
    load->amount -= ledger_add(world, carrier->seat, is_from_land(world, carrier) ? ENTRY_GATHERED : ENTRY_TRADE,
                               load->resource, load->amount);
    ledger_spill(world, unit);
}

int64_t ledger_gathered(const struct player *player)
{
    int64_t total = 0;
    for (uint32_t resource = 0; resource < RESOURCE_COUNT; resource++)
        total += player->ledger[ENTRY_GATHERED][resource];
    return total;
}

// The audit ----------------------------------------------------------------------------------------------------------

static int64_t magnitude(int64_t value)
{
    return value < 0 ? -value : value;
}

// Adds what has left the entity, and takes off what it carries.
static void audit_entity(const struct world *world, fyrd_entity entity, int64_t missing[RESOURCE_COUNT])
{
    const struct crop *crop = fyrd_ecs_read(world->ecs, entity, CROP);
    const struct wild *wild = fyrd_ecs_read(world->ecs, entity, WILD);
    const struct load *load = fyrd_ecs_read(world->ecs, entity, LOAD);
    if (crop)
        missing[FOOD] += crop->taken;
    if (wild)
        missing[FOOD] += world->rules->types[wild->type].food - wild->food;
    if (load && is_from_land(world, fyrd_ecs_read(world->ecs, entity, UNIT)))
        missing[load->resource] -= load->amount;
}

int64_t ledger_audit(const struct world *world)
{
    const struct map *map = &world->map;
    int64_t missing[RESOURCE_COUNT] = {0}, differences = 0;
    for (int32_t tile = 0; tile < map->width * map->height; tile++)
        missing[resource_of(world->rules->economy.yields[map->scenery[tile]].harvest)] += map->taken[tile];
    for (uint32_t index = 1, last = (uint32_t)fyrd_ecs_usage(world->ecs).high_water; index <= last; index++)
        audit_entity(world, fyrd_ecs_entity_at(world->ecs, index), missing);
    for (uint32_t resource = 0; resource < RESOURCE_COUNT; resource++) {
        missing[resource] += world->commons.exhausted[resource] - world->commons.spilt[resource];
        for (const struct player *player = world->players; player < world->players + MAX_SEATS; player++) {
            int64_t balance = -player->stock[resource];
            for (uint32_t entry = 0; entry < ENTRY_COUNT; entry++)
                balance += player->ledger[entry][resource];
            differences += magnitude(balance);
            missing[resource] -= player->ledger[ENTRY_GATHERED][resource];
        }
        differences += magnitude(missing[resource]);
    }
    return differences;
}
