// Reads a scenario file.
#include "game/sim/scenario.h"
#include "engine/core/paths.h"
#include "game/sim/assets.h"

#include <string.h>

#include "engine/core/radix.h"
#include "engine/core/random.h"
#include "engine/script/names.h"
#include "engine/script/schema.h"
#include "game/sim/components.h"
#include "game/sim/land.h"
#include "game/sim/reading.h"
#include "game/sim/wild.h"

enum { DEFAULT_SIDE = 64, DEFAULT_SPARE_UNITS = 256, MAX_ORDERS = 65535, MAX_PAINTED_TILES = 1 << 28 };

static const char *const victory_names[] = {[VICTORY_NONE] = "none", [VICTORY_CONQUEST] = "conquest"};
static const char *const control_names[] = {
    [CONTROL_HUMAN] = "human", [CONTROL_COMPUTER] = "computer", [CONTROL_NONE] = "none"};

struct header {
    int32_t size;
    uint32_t spare_units, population;
    uint8_t contest;
    const char *map, *movie;
    const char *title, *briefing; // for the menu, which reads them itself
    uint8_t victory;
    bool reveal, explored;
    const struct data_node *look;
};

static const struct data_field header_fields[] = {
    {DATA_MEMBER(struct header, size), DATA_INT, .min = MAP_MIN_SIDE, .max = MAP_MAX_SIDE},
    {DATA_MEMBER(struct header, map), DATA_STRING},
    {DATA_MEMBER(struct header, movie), DATA_STRING},
    {DATA_MEMBER(struct header, victory), DATA_ENUM, .names = DATA_NAMES(victory_names)},
    {DATA_MEMBER(struct header, reveal), DATA_BOOL},
    {DATA_MEMBER(struct header, explored), DATA_BOOL},
    {DATA_MEMBER(struct header, spare_units), DATA_INT, .max = MAX_UNITS},
    {DATA_MEMBER(struct header, population), DATA_INT, .min = LEAST_POPULATION, .max = MOST_POPULATION},
    {DATA_MEMBER(struct header, contest), DATA_ENUM, .names = DATA_NAMES(contest_names)},
    {DATA_MEMBER(struct header, look), DATA_NODE},
    {DATA_MEMBER(struct header, title), DATA_STRING},
    {DATA_MEMBER(struct header, briefing), DATA_STRING},
    {.key = "ground", .type = DATA_SKIP},
    {.key = "scenery", .type = DATA_SKIP},
    {.key = "player", .type = DATA_SKIP},
    {.key = "group", .type = DATA_SKIP},
    {.key = "order", .type = DATA_SKIP},
    {.key = "area", .type = DATA_SKIP},
    {.key = "objective", .type = DATA_SKIP},
    {.key = "event", .type = DATA_SKIP},
    {.key = "script", .type = DATA_SKIP},
};

struct loader {
    struct setup *setup;
    const struct match_terms *terms;
    struct data_reader *reader;
    struct name_table names; // a group's name to the first group that has it
    uint64_t painted_tiles;
    uint32_t unit_count;
};

static bool read_tile(struct data_reader *reader, const struct map *map, const struct data_node *node,
                      struct tile *tile)
{
    int32_t numbers[2];
    if (!data_read_ints(reader, node, 0, max_i32(map->width, map->height) - 1, numbers, 2))
        return false;
    if (!map_contains(map, numbers[0], numbers[1]))
        return data_value_error(reader, node, "this tile is off the map, whose tiles run from { 0 0 } to { %d %d }",
                                map->width - 1, map->height - 1);
    *tile = (struct tile){numbers[0], numbers[1]};
    return true;
}

bool scenario_read_box(struct data_reader *reader, const struct map *map, const struct data_node *from,
                       const struct data_node *to, struct tile_box *box)
{
    struct tile a = {0}, b = {0};
    if (!read_tile(reader, map, from, &a) || !read_tile(reader, map, to ? to : from, &b))
        return false;
    *box = tile_box_between(a, b);
    return true;
}

void scenario_check_seat(const struct setup *setup, struct data_reader *reader, const struct data_node *entry,
                         uint32_t id)
{
    if (setup->seats[id - 1].control == CONTROL_EMPTY)
        data_value_error(reader, data_find(entry, "player"), "there is no player %u; add 'player = { id = %u }'", id,
                         id);
}

// Returns false if it reported an error.
static bool count_painted(struct loader *loader, const struct data_node *node, struct tile_box box)
{
    loader->painted_tiles += (uint64_t)(box.to.x - box.from.x + 1) * (uint64_t)(box.to.y - box.from.y + 1);
    return loader->painted_tiles <= MAX_PAINTED_TILES ||
           data_error(loader->reader, node, "a scenario can paint at most %d tiles in all", MAX_PAINTED_TILES);
}

static void read_ground(struct loader *loader, const struct data_node *node)
{
    struct paint {
        uint8_t type;
        const struct data_node *from, *to;
    } paint = {0};
    static const struct data_field fields[] = {
        {DATA_MEMBER(struct paint, type), DATA_ENUM, .names = DATA_NAMES(ground_names), .required = true},
        {DATA_MEMBER(struct paint, from), DATA_NODE, .required = true},
        {DATA_MEMBER(struct paint, to), DATA_NODE},
    };
    struct tile_box box;
    if (!data_read_struct(loader->reader, node, fields, COUNT_OF(fields), &paint) ||
        !scenario_read_box(loader->reader, &loader->setup->map, paint.from, paint.to, &box))
        return;
    if (count_painted(loader, node, box))
        map_paint(&loader->setup->map, box, paint.type);
}

// It does not depend on the seed, so that a scenario's woods leave the same ways open in every match.
static void read_scenery(struct loader *loader, const struct data_node *node)
{
    struct planting {
        uint8_t type;
        fixed density;
        const struct data_node *from, *to;
    } planting = {.density = FIXED_ONE};
    static const struct data_field fields[] = {
        {DATA_MEMBER(struct planting, type), DATA_ENUM, .names = DATA_NAMES(scenery_names), .required = true},
        {DATA_MEMBER(struct planting, density), DATA_PERCENT, .max = FIXED_ONE},
        {DATA_MEMBER(struct planting, from), DATA_NODE, .required = true},
        {DATA_MEMBER(struct planting, to), DATA_NODE},
    };
    struct map *map = &loader->setup->map;
    struct tile_box box;
    if (!data_read_struct(loader->reader, node, fields, COUNT_OF(fields), &planting) ||
        !scenario_read_box(loader->reader, map, planting.from, planting.to, &box) || !count_painted(loader, node, box))
        return;
    for (int32_t y = box.from.y; y <= box.to.y; y++) {
        for (int32_t x = box.from.x; x <= box.to.x; x++) {
            uint32_t index = map_index(map, x, y);
            if ((planting.type == SCENERY_FISH ? map->ground[index] == GROUND_WATER
                                               : map->ground[index] < GROUND_SHALLOWS) &&
                random_below(random_draw(0, 0, index, planting.type), FIXED_ONE) < (uint32_t)planting.density)
                map->scenery[index] = planting.type;
        }
    }
}

static void read_player(struct loader *loader, const struct data_node *node)
{
    struct seat {
        uint8_t id, team, control, difficulty, age;
        const struct data_node *people, *stock;
    } seat = {.control = CONTROL_NONE};
    static const struct data_field fields[] = {
        {DATA_MEMBER(struct seat, id), DATA_INT, .min = 1, .max = MAX_SEATS, .required = true},
        {DATA_MEMBER(struct seat, team), DATA_INT, .min = 1, .max = MAX_SEATS},
        {DATA_MEMBER(struct seat, control), DATA_ENUM, .names = DATA_NAMES(control_names)},
        {DATA_MEMBER(struct seat, difficulty), DATA_ENUM, .names = DATA_NAMES(difficulty_names)},
        {DATA_MEMBER(struct seat, age), DATA_INT, .min = 1, .max = AGE_COUNT},
        {DATA_MEMBER(struct seat, people), DATA_NODE},
        {DATA_MEMBER(struct seat, stock), DATA_NODE},
    };
    if (!data_read_struct(loader->reader, node, fields, COUNT_OF(fields), &seat))
        return;
    struct setup_seat *slot = &loader->setup->seats[seat.id - 1];
    if (slot->control != CONTROL_EMPTY)
        data_error(loader->reader, node, "player %d is declared twice", seat.id);
    *slot = (struct setup_seat){
        .control = seat.control,
        .team = (uint8_t)((seat.team ? seat.team : seat.id) - 1),
        .difficulty = data_find(node, "difficulty") ? seat.difficulty : loader->terms->seats[seat.id - 1].difficulty,
        .age = seat.age};
    const struct effects *effects = &loader->setup->rules.effects;
    int32_t people = NONE;
    data_read_enum(loader->reader, seat.people, "people",
                   (struct data_names)DATA_NAMES_IN(effects->peoples, effects->people_count, key), &people);
    slot->people = (uint8_t)(people + 1);
    read_amounts(loader->reader, seat.stock, (struct data_names)DATA_NAMES(resource_names), MOST_STOCK, slot->stock);
}

static void keep_group(struct loader *loader, const struct setup_group *group)
{
    struct setup *setup = loader->setup;
    struct setup_group *kept = &setup->groups[setup->group_count++];
    *kept = *group;
    const char *name = group->name ? group->name : "";
    struct name_entry *entry = name_table_add(&loader->names, loader->reader->arena, name, strlen(name));
    if (!entry) {
        data_out_of_memory(loader->reader);
        return;
    }
    if (!entry->value)
        entry->value = kept;
    kept->first_of_name = (uint16_t)((struct setup_group *)entry->value - setup->groups);
}

static void read_group(struct loader *loader, const struct data_node *node)
{
    struct setup *setup = loader->setup;
    struct entry {
        struct setup_group group;
        const struct data_node *type, *from, *to;
    } entry = {.group.count = 1};
    static const struct data_field fields[] = {
        {DATA_KEYED("name", struct entry, group.name), DATA_STRING},
        {DATA_KEYED("player", struct entry, group.seat), DATA_INT, .min = 1, .max = MAX_SEATS, .required = true},
        {DATA_KEYED("count", struct entry, group.count), DATA_INT, .min = 1, .max = MAX_UNITS},
        {DATA_KEYED("stance", struct entry, group.stance), DATA_ENUM, .names = DATA_NAMES(stance_names)},
        {DATA_KEYED("facing", struct entry, group.facing), DATA_INT, .max = 7},
        {DATA_KEYED("reserve", struct entry, group.reserve), DATA_BOOL},
        {DATA_MEMBER(struct entry, type), DATA_NODE, .required = true},
        {DATA_MEMBER(struct entry, from), DATA_NODE, .required = true},
        {DATA_MEMBER(struct entry, to), DATA_NODE},
    };
    struct setup_group *group = &entry.group;
    int32_t type = 0;
    bool is_sound = data_read_struct(loader->reader, node, fields, COUNT_OF(fields), &entry);
    is_sound &=
        data_read_enum(loader->reader, entry.type, "unit type",
                       (struct data_names)DATA_NAMES_IN(setup->rules.types, setup->rules.kept_types, key), &type);
    is_sound &= scenario_read_box(loader->reader, &setup->map, entry.from, entry.to, &group->box);
    if (is_sound)
        scenario_check_seat(setup, loader->reader, node, group->seat--);
    if (is_sound && group->reserve && (!group->name || setup->rules.types[type].footprint))
        data_error(loader->reader, data_find(node, "reserve"), "a reserve needs a 'name', and a type that can move");
    if (loader->unit_count <= MAX_UNITS && (loader->unit_count += group->count) > MAX_UNITS)
        data_error(loader->reader, node, "with this group the scenario has more than %d units", MAX_UNITS);
    // A faulty group is kept too, so that the orders that name it are not blamed as well.
    group->type = (uint16_t)type;
    if (setup->population && !data_find(node, "stance"))
        group->stance = setup->rules.types[type].stance;
    group->muster = group->box;
    keep_group(loader, group);
}

static void read_order(struct loader *loader, const struct data_node *node)
{
    struct setup *setup = loader->setup;
    struct entry {
        struct setup_order order;
        const struct data_node *group;
        const struct data_node *points[COMMAND_PATROL + 1];
    } entry = {0};
    static const struct data_field fields[] = {
        {DATA_KEYED("tick", struct entry, order.tick), DATA_INT, .max = INT32_MAX},
        {DATA_KEYED("formation", struct entry, order.formation), DATA_ENUM, .names = DATA_NAMES(formation_names)},
        {DATA_KEYED("queued", struct entry, order.queued), DATA_BOOL},
        {DATA_MEMBER(struct entry, group), DATA_NODE, .required = true},
        {DATA_KEYED("move", struct entry, points[COMMAND_MOVE]), DATA_NODE},
        {DATA_KEYED("attack_move", struct entry, points[COMMAND_ATTACK_MOVE]), DATA_NODE},
        {DATA_KEYED("patrol", struct entry, points[COMMAND_PATROL]), DATA_NODE},
    };
    if (!data_read_struct(loader->reader, node, fields, COUNT_OF(fields), &entry))
        return;
    uint32_t kinds = 0;
    for (uint32_t kind = COMMAND_MOVE; kind <= COMMAND_PATROL; kind++) {
        if (entry.points[kind]) {
            entry.order.kind = (uint8_t)kind;
            kinds++;
        }
    }
    if (kinds != 1) {
        data_error(loader->reader, node, "an order needs exactly one of 'move', 'attack_move' and 'patrol'");
        return;
    }
    const struct setup_group *named = name_table_find(&loader->names, entry.group->text, strlen(entry.group->text));
    int32_t group = named && named->name ? (int32_t)(named - setup->groups) : -1;
    if (group < 0)
        data_read_enum(loader->reader, entry.group, "group",
                       (struct data_names)DATA_NAMES_IN(setup->groups, setup->group_count, name), &group);
    int32_t point[2];
    if (group < 0 || !data_read_ints(loader->reader, entry.points[entry.order.kind], INT32_MIN, INT32_MAX, point, 2))
        return;
    entry.order.first_group = (uint16_t)group;
    entry.order.point = tile_centre(
        (struct tile){clamp_i32(point[0], 0, setup->map.width - 1), clamp_i32(point[1], 0, setup->map.height - 1)});
    setup->orders[setup->order_count++] = entry.order;
}

static void read_each(struct loader *loader, const struct data_node *file, const char *key,
                      void (*read)(struct loader *, const struct data_node *))
{
    DATA_EACH(node, file) {
        if (loader->reader->error_count < DATA_MAX_DIAGNOSTICS && data_key_is(node, key)) {
            data_describe(loader->reader, key, NULL);
            read(loader, node);
        }
    }
    data_describe(loader->reader, NULL, NULL);
}

static bool sort_orders(struct setup *setup, fyrd_arena *arena)
{
    uint32_t count = setup->order_count;
    struct setup_order *sorted = FYRD_PUSH(arena, struct setup_order, count);
    struct radix_item32 *items = FYRD_PUSH(arena, struct radix_item32, 2 * (size_t)count);
    if (!sorted || !items)
        return false;
    for (uint32_t i = 0; i < count; i++)
        items[i] = (struct radix_item32){setup->orders[i].tick, i};
    items = radix_sort32(items, items + count, count);
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = setup->orders[items[i].payload];
    setup->orders = sorted;
    return true;
}

static bool make_map(struct setup *setup, struct data_reader *reader, const struct data_node *file,
                     const struct header *header, const char *path)
{
    struct land_def def = {.name = header->map,
                           .beside = path,
                           .side = data_find(file, "size") ? header->size : 0,
                           .usual_side = header->size,
                           .players = (uint32_t)clamp_i32((int32_t)data_count(file, "player"), 2, MAX_SEATS),
                           .needs = header->population ? FURNISH_ALL : FURNISH_TREES};
    if (header->map)
        return land_make(setup, reader, data_find(file, "map"), &def) > 0;
    fyrd_error error;
    if (map_init(&setup->map, reader->arena, header->size, header->size, &error))
        return true;
    setup_report(reader, data_find(file, "map"), &error);
    return false;
}

static void find_movie(struct setup *setup, struct data_reader *reader, const struct data_node *name,
                       const char *beside)
{
    struct asset asset = asset_find(reader, &setup->sources, name->text, beside, "movies");
    fyrd_error error;
    setup->movie = asset.path;
    if (asset.path && !path_exists(asset.path))
        data_value_error(reader, name, "there is no file '%s'", asset.path);
    else if (asset.path && !asset_may_read(&setup->sources, asset, asset.path, &error))
        setup_report(reader, name, &error);
}

static bool reserve_lists(struct loader *loader, const struct data_node *file)
{
    uint32_t groups = data_count(file, "group");
    uint32_t orders = data_count(file, "order");
    if (groups > MAX_GROUPS)
        return data_error(loader->reader, data_find(file, "group"), "a scenario can have at most %d groups",
                          MAX_GROUPS);
    if (orders > MAX_ORDERS)
        return data_error(loader->reader, data_find(file, "order"), "a scenario can have at most %d orders",
                          MAX_ORDERS);
    loader->setup->groups = FYRD_PUSH(loader->reader->arena, struct setup_group, groups);
    loader->setup->orders = FYRD_PUSH(loader->reader->arena, struct setup_order, orders);
    return (loader->setup->groups && loader->setup->orders) || data_out_of_memory(loader->reader);
}

// On the human's first group, or else on the middle of the map.
static struct vec default_look(const struct setup *setup)
{
    struct tile_box box = {{0, 0}, {setup->map.width - 1, setup->map.height - 1}};
    for (uint32_t i = setup->group_count; i-- > 0;)
        if (setup->seats[setup->groups[i].seat].control == CONTROL_HUMAN)
            box = setup->groups[i].box;
    return tile_box_centre(box);
}

bool scenario_has_key(const char *key)
{
    return data_names_find((struct data_names)DATA_NAMES_IN(header_fields, COUNT_OF(header_fields), key), key) >= 0;
}

void scenario_read(struct setup *setup, struct data_reader *reader, const struct data_sources *sources,
                   const struct setup_def *def)
{
    const struct data_node *file = data_load_whole(reader, sources, "scenario", def->scenario);
    if (reader->error_count)
        return;
    struct header header = {.size = DEFAULT_SIDE,
                            .spare_units = DEFAULT_SPARE_UNITS,
                            .contest = CONTEST_CONQUEST,
                            .victory = VICTORY_CONQUEST};
    struct loader loader = {.setup = setup, .terms = &def->terms, .reader = reader};
    data_read_struct(reader, file, header_fields, COUNT_OF(header_fields), &header);
    if (!make_map(setup, reader, file, &header, def->scenario) || !reserve_lists(&loader, file))
        return;
    setup->population = header.population;
    if (header.movie)
        find_movie(setup, reader, data_find(file, "movie"), def->scenario);
    read_each(&loader, file, "ground", read_ground);
    read_each(&loader, file, "scenery", read_scenery);
    read_each(&loader, file, "player", read_player);
    read_each(&loader, file, "group", read_group);
    read_each(&loader, file, "order", read_order);
    if (!data_find(file, "player"))
        data_error(reader, file, "a scenario needs a player, such as 'player = { id = 1 control = human }'");
    if (!sort_orders(setup, reader->arena))
        data_out_of_memory(reader);
    struct tile look = {0};
    bool has_look = read_tile(reader, &setup->map, header.look, &look);
    setup->spare_units = header.spare_units + wild_count_on(&setup->map);
    setup_take_contest(setup, header.contest);
    if (loader.unit_count <= MAX_UNITS && !reader->out_of_memory)
        story_read(setup, reader, sources, file, def);
    if (reader->error_count)
        return;
    setup->look = has_look ? tile_centre(look) : default_look(setup);
    setup->explored = header.explored;
    setup->victory = header.victory;
    setup->revealed = header.reveal;
    for (uint32_t seat = 0; seat < MAX_SEATS && def->ai_only; seat++)
        if (setup->seats[seat].control == CONTROL_HUMAN)
            setup->seats[seat].control = CONTROL_COMPUTER;
}
