// The make-up of an army, and drawing it up in ranks.
#include "game/sim/roster.h"

#include "engine/script/schema.h"

enum { MOST_OF_A_TYPE = 10000, MOST_BUILDINGS_OF_A_TYPE = 8, ELBOW_ROOM = FIXED_ONE / 4 };

enum arm { ARM_ARMY, ARM_FLEET, ARM_BUILDINGS };
static const char *const arm_names[] = {"army", "fleet", "buildings"};

static enum arm arm_of(const struct unit_type *type)
{
    if (type->footprint)
        return ARM_BUILDINGS;
    return type->layer == LAYER_SHIP ? ARM_FLEET : ARM_ARMY;
}

static void read_roster(struct roster *roster, enum arm arm, const struct rules *rules, struct data_reader *reader,
                        const struct data_node *block)
{
    DATA_EACH(line, block) {
        int32_t type = data_read_key(reader, line, rules_type_names(rules));
        int32_t count = 0;
        if (type < 0 ||
            !data_read_int(reader, line, 0, arm == ARM_BUILDINGS ? MOST_BUILDINGS_OF_A_TYPE : MOST_OF_A_TYPE, &count))
            continue;
        if (arm_of(&rules->types[type]) != arm) {
            data_error(reader, line, "'%s' belongs under '%s'", line->key, arm_names[arm_of(&rules->types[type])]);
        } else if (roster->length == ROSTER_LENGTH) {
            data_error(reader, line, "'%s' can have at most %d types", arm_names[arm], ROSTER_LENGTH);
        } else if (count > 0 && type < (int32_t)rules->kept_types) {
            // In order of rank, so that a mod's new unit falls in where it belongs.
            uint32_t place = roster->length++;
            for (; place > 0 && rules->types[roster->lines[place - 1].type].rank > rules->types[type].rank; place--)
                roster->lines[place] = roster->lines[place - 1];
            roster->lines[place].type = (uint16_t)type;
            roster->lines[place].count = (uint32_t)count;
            roster->total += (uint32_t)count;
        }
    }
}

bool forces_read(struct forces *forces, const struct rules *rules, struct data_reader *reader,
                 const struct data_sources *sources, const char *key)
{
    *forces = (struct forces){0};
    struct roster *const rosters[] = {&forces->army, &forces->fleet, &forces->buildings};
    const struct data_node *file = data_load(reader, sources, "armies.txt");
    const struct data_node *entry = reader->error_count ? NULL : data_require(reader, file, key);
    data_describe(reader, "forces", key);
    DATA_EACH(block, data_read_block(reader, entry) ? entry : NULL) {
        int32_t arm = data_read_key(reader, block, (struct data_names)DATA_NAMES(arm_names));
        if (arm >= 0 && data_read_block(reader, block))
            read_roster(rosters[arm], (enum arm)arm, rules, reader, block);
    }
    if (!reader->error_count && !forces->army.total)
        data_error(reader, entry, "'%s' needs an army with at least one unit", key);
    data_describe(reader, NULL, NULL);
    return reader->error_count == 0;
}

// The tile `back` tiles behind the station's front and `side` to one side of it, on the map.
static struct tile station_tile(const struct map *map, struct station station, int32_t back, int32_t side)
{
    static const struct tile ahead[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    struct tile forward = ahead[station.facing / 2];
    return (struct tile){clamp_i32(station.front.x - forward.x * back + abs_i32(forward.y) * side, 0, map->width - 1),
                         clamp_i32(station.front.y - forward.y * back + abs_i32(forward.x) * side, 0, map->height - 1)};
}

static struct tile_box band_of(const struct map *map, struct station station, int32_t back, int32_t depth)
{
    struct tile a = station_tile(map, station, back, -station.width / 2);
    struct tile b = station_tile(map, station, back + depth - 1, (station.width - 1) / 2);
    return tile_box_between(a, b);
}

int32_t roster_draw_up(struct setup *setup, const struct roster *roster, uint32_t count, struct station station)
{
    int32_t back = 0;
    uint64_t shares = 0;
    for (uint32_t i = 0, placed = 0; i < roster->length; i++) {
        shares += roster->lines[i].count;
        uint32_t of_type = (uint32_t)((shares * count + roster->total / 2) / roster->total) - placed;
        if (of_type == 0)
            continue;
        fixed spacing = 2 * setup->rules.types[roster->lines[i].type].radius + ELBOW_ROOM;
        int64_t area = (int64_t)fixed_mul(spacing, spacing) * of_type;
        int32_t depth = max_i32(1, (int32_t)((area / station.width + FIXED_HALF) >> FIXED_BITS));
        setup->groups[setup->group_count++] =
            (struct setup_group){.box = band_of(&setup->map, station, back, depth),
                                 .muster = band_of(&setup->map, station, station.muster_depth, 2),
                                 .count = of_type,
                                 .type = roster->lines[i].type,
                                 .seat = station.seat,
                                 .facing = station.facing};
        placed += of_type;
        back += depth;
    }
    return back;
}

void roster_raise(struct setup *setup, const struct roster *roster, struct station station, int32_t back)
{
    for (uint32_t i = 0; i < roster->length; i++) {
        setup->groups[setup->group_count++] = (struct setup_group){.box = band_of(&setup->map, station, back, 1),
                                                                   .count = roster->lines[i].count,
                                                                   .type = roster->lines[i].type,
                                                                   .seat = station.seat};
        back += setup->rules.types[roster->lines[i].type].footprint + 1;
    }
}
