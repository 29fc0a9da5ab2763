// Reads economy.txt.
#include "game/sim/reading.h"

enum { MOST_ON_A_TILE = UINT16_MAX, MOST_STARTERS_OF_A_TYPE = 200, HIGHEST_PRICE = 100000 };

const char *const resource_names[RESOURCE_COUNT] = {"food", "wood", "gold", "stone"};
const char *const harvest_names[HARVEST_COUNT] = {"berries", "meat", "farm", "fish", "wood", "gold", "stone"};
const char *const wealth_names[WEALTH_COUNT] = {"standard", "high", "vast"};

static const struct data_field yield_fields[] = {
    {DATA_MEMBER(struct yield, harvest), DATA_ENUM, .names = DATA_NAMES(harvest_names), .required = true},
    {DATA_MEMBER(struct yield, amount), DATA_INT, .max = MOST_ON_A_TILE, .required = true},
    {DATA_MEMBER(struct yield, leaves), DATA_ENUM, .names = {scenery_names, SCENERY_FIRST_WILD, 0}},
};

static const struct data_field market_fields[] = {
    {DATA_MEMBER(struct economy, lot), DATA_INT, .min = 1, .max = 10000, .required = true},
    {DATA_KEYED("step", struct economy, price_step), DATA_INT, .max = 1000},
    {DATA_KEYED("least", struct economy, least_price), DATA_INT, .min = 1, .max = HIGHEST_PRICE, .required = true},
    {DATA_KEYED("most", struct economy, most_price), DATA_INT, .min = 1, .max = HIGHEST_PRICE, .required = true},
    {.key = "prices"},
};

static const struct data_field repair_fields[] = {
    {DATA_KEYED("cost", struct economy, repair_cost), DATA_PERCENT, .max = 10 * FIXED_ONE},
    {DATA_KEYED("time", struct economy, repair_time), DATA_PERCENT, .min = FIXED_ONE / 100, .max = 10 * FIXED_ONE,
     .required = true},
};

static const struct data_field economy_fields[] = {
    {DATA_KEYED("ages", struct economy, age_names), DATA_STRING, .count = AGE_COUNT, .required = true},
    {DATA_MEMBER(struct economy, rot_time), DATA_FIXED, .min = FIXED_ONE / 2, .max = LONGEST_WORK, .required = true},
    {DATA_MEMBER(struct economy, relic_gold), DATA_FIXED, .max = HIGHEST_RATE},
    {DATA_MEMBER(struct economy, wonder_time), DATA_FIXED, .min = FIXED_ONE, .max = LONGEST_WORK, .required = true},
    {DATA_MEMBER(struct economy, relic_time), DATA_FIXED, .min = FIXED_ONE, .max = LONGEST_WORK, .required = true},
    {.key = "scenery"},
    {.key = "start"},
    {.key = "stocks"},
    {.key = "market"},
    {.key = "repair"},
};

static const struct data_node *block_of(struct data_reader *reader, const struct data_node *file, const char *key)
{
    const struct data_node *block = data_require(reader, file, key);
    data_describe(reader, "block", key);
    return data_read_block(reader, block) ? block : NULL;
}

static void read_starters(struct rules *rules, struct data_reader *reader, const struct data_sources *sources,
                          const struct data_node *block)
{
    struct economy *economy = &rules->economy;
    DATA_EACH(line, block) {
        int32_t type = NONE, count = 0;
        struct data_node name = *line;
        name.text = line->key;
        if (!read_reference(reader, sources, &name, "unit type", rules_type_names(rules), &type) ||
            !data_read_int(reader, line, 0, MOST_STARTERS_OF_A_TYPE, &count) || count == 0 ||
            type >= (int32_t)rules->kept_types)
            continue;
        if (economy->starter_count == MAX_STARTERS)
            data_error(reader, line, "a player can start with at most %d types", MAX_STARTERS);
        else
            economy->starters[economy->starter_count++] = (struct starter){(uint16_t)type, (uint16_t)count};
    }
}

void economy_read(struct rules *rules, struct data_reader *reader, const struct data_sources *sources)
{
    const struct data_names resources = DATA_NAMES(resource_names);
    struct economy *economy = &rules->economy;
    const struct data_node *file = data_load(reader, sources, "economy.txt");
    if (reader->error_count || !data_read_struct(reader, file, economy_fields, COUNT_OF(economy_fields), economy))
        return;
    DATA_EACH(line, block_of(reader, file, "scenery")) {
        int32_t scenery = data_read_key(reader, line, (struct data_names){scenery_names, SCENERY_FIRST_WILD, 0});
        if (scenery >= 0 &&
            data_read_struct(reader, line, yield_fields, COUNT_OF(yield_fields), &economy->yields[scenery]) &&
            scenery_closes(economy->yields[scenery].leaves) && !scenery_closes((uint32_t)scenery))
            data_error(reader, line, "open scenery cannot leave any that closes its tile");
    }
    DATA_EACH(line, block_of(reader, file, "stocks")) {
        int32_t wealth = data_read_key(reader, line, (struct data_names)DATA_NAMES(wealth_names));
        if (wealth >= 0)
            read_amounts(reader, line, resources, MOST_STOCK, economy->stocks[wealth]);
    }
    read_starters(rules, reader, sources, block_of(reader, file, "start"));
    const struct data_node *market = block_of(reader, file, "market");
    if (market && data_read_struct(reader, market, market_fields, COUNT_OF(market_fields), economy))
        read_amounts(reader, data_find(market, "prices"), resources, HIGHEST_PRICE, economy->prices);
    economy->most_price = max_i32(economy->most_price, economy->least_price);
    for (uint32_t resource = 0; resource < RESOURCE_COUNT; resource++)
        economy->prices[resource] = clamp_i32(economy->prices[resource], economy->least_price, economy->most_price);
    const struct data_node *repair = block_of(reader, file, "repair");
    if (repair)
        data_read_struct(reader, repair, repair_fields, COUNT_OF(repair_fields), economy);
    data_describe(reader, NULL, NULL);
}
