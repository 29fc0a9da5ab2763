// The plain battle: an army at each start of a generated map, with towers behind it and a fleet off the shore.
#include "engine/nav/nav.h"
#include "game/sim/land.h"
#include "game/sim/roster.h"
#include "game/sim/routes.h"

enum {
    DEFAULT_SIDE = 80,
    SPARE_UNITS_A_SEAT = 32, // for levies
    TILES_A_UNIT = 12,       // the default map grows with the armies
    ISLAND_FLEETS = 4,       // times the usual size, where the fleets decide
    HARBOUR_SAMPLES = 32     // along each side of the map, when looking for its main water
};

struct waters {
    bool is_land_joined;
    bool has_harbours;
    struct tile harbours[MAX_SEATS];
};

// A tile of the body of water that most sample tiles fall in; false if there is none of any size.
static bool find_main_water(const struct nav *nav, const struct map *map, struct nav_tile *main_water)
{
    struct nav_tile tiles[HARBOUR_SAMPLES * HARBOUR_SAMPLES];
    uint32_t regions[COUNT_OF(tiles)];
    for (int32_t i = 0; i < (int32_t)COUNT_OF(tiles); i++) {
        tiles[i] = (struct nav_tile){i % HARBOUR_SAMPLES * map->width / HARBOUR_SAMPLES,
                                     i / HARBOUR_SAMPLES * map->height / HARBOUR_SAMPLES};
        regions[i] = nav_region(nav, (struct nav_mover){.layer = LAYER_SHIP}, tiles[i]);
    }
    uint32_t most = 0;
    for (size_t i = 0; i < COUNT_OF(tiles); i++) {
        uint32_t count = 0;
        for (size_t j = i; regions[i] && j < COUNT_OF(tiles); j++)
            count += regions[j] == regions[i];
        if (count > most) {
            most = count;
            *main_water = tiles[i];
        }
    }
    return most >= COUNT_OF(tiles) / 16;
}

static bool survey(struct waters *waters, const struct map *map, uint32_t players, fyrd_arena *arena, fyrd_error *error)
{
    fyrd_mark mark = fyrd_arena_mark(arena);
    struct nav *nav = routes_create(arena, map, 0, error);
    if (!nav)
        return false;
    struct nav_tile main_water = {0, 0};
    *waters = (struct waters){.is_land_joined = true, .has_harbours = find_main_water(nav, map, &main_water)};
    for (uint32_t seat = 0; seat < players; seat++) {
        struct nav_tile start = {map->starts[seat].x, map->starts[seat].y};
        waters->is_land_joined &= nav_connected(nav, (struct nav_mover){.layer = LAYER_SMALL}, start,
                                                (struct nav_tile){map->starts[0].x, map->starts[0].y});
        struct nav_tile harbour =
            nav_nearest_reachable(nav, (struct nav_mover){.layer = LAYER_SHIP}, main_water, start);
        waters->harbours[seat] = (struct tile){harbour.x, harbour.y};
    }
    fyrd_arena_rewind(arena, mark);
    return true;
}

// Along whichever axis leads more nearly from one tile to the other.
static uint8_t facing_toward(struct tile from, struct tile to)
{
    if (abs_i32(to.x - from.x) >= abs_i32(to.y - from.y))
        return to.x >= from.x ? 0 : 4;
    return to.y >= from.y ? 2 : 6;
}

static void draw_up_seat(struct setup *setup, const struct forces *forces, const struct waters *waters, uint8_t seat,
                         uint32_t units)
{
    const struct map *map = &setup->map;
    uint32_t fleet_share =
        waters->has_harbours ? forces->fleet.total * (waters->is_land_joined ? 1 : ISLAND_FLEETS) : 0;
    if (!units)
        units = forces->army.total + fleet_share;
    uint32_t ships = (uint32_t)((uint64_t)units * fleet_share / (forces->army.total + fleet_share));
    if (!waters->is_land_joined && fleet_share)
        ships = max_u32(ships, 1);

    struct station station = {.front = map->starts[seat],
                              .width = (int32_t)sqrt_u64(units - ships + 3),
                              .facing =
                                  facing_toward(map->starts[seat], (struct tile){map->width / 2, map->height / 2}),
                              .seat = seat};
    int32_t depth = roster_draw_up(setup, &forces->army, units - ships, station);
    station.width += 4;
    roster_raise(setup, &forces->buildings, station, depth + 1);
    if (ships) {
        station.front = waters->harbours[seat];
        station.facing = facing_toward(station.front, map->starts[seat]);
        station.width = 2 * (int32_t)sqrt_u64(2 * (uint64_t)ships) + 1;
        roster_draw_up(setup, &forces->fleet, ships, station);
    }
}

void battle_arrange(struct setup *setup, struct data_reader *reader, const struct data_sources *sources,
                    const struct setup_def *def)
{
    struct forces forces;
    if (!forces_read(&forces, &setup->rules, reader, sources, "battle"))
        return;
    int32_t roomy_side = (int32_t)sqrt_u64((uint64_t)def->units * TILES_A_UNIT);
    int32_t least_side = DEFAULT_SIDE + 8 * max_i32((int32_t)def->players - 2, 0);
    uint32_t players = land_make(setup, reader, NULL,
                                 &(struct land_def){.name = def->map ? def->map : "coastal",
                                                    .side = def->side,
                                                    .usual_side = clamp_i32(roomy_side, least_side, MAP_MAX_SIDE),
                                                    .players = def->players,
                                                    .needs = FURNISH_STARTS});
    if (!players)
        return;
    fyrd_error error;
    struct waters waters;
    if (!survey(&waters, &setup->map, players, reader->arena, &error)) {
        setup_report(reader, NULL, &error);
        return;
    }
    setup->groups = FYRD_PUSH(reader->arena, struct setup_group, (size_t)players * 3 * ROSTER_LENGTH);
    if (!setup->groups) {
        data_out_of_memory(reader);
        return;
    }
    setup_seat_players(setup, reader, def, players);
    for (uint8_t seat = 0; seat < (uint8_t)players; seat++)
        draw_up_seat(setup, &forces, &waters, seat, def->units ? max_u32(1, def->units / players) : 0);
    setup->victory =
        !waters.is_land_joined && waters.has_harbours && forces.fleet.total ? VICTORY_AT_SEA : VICTORY_ON_LAND;
    setup->spare_units = players * SPARE_UNITS_A_SEAT;
    setup->explored = true;
    setup->has_starts = true;
    setup->look = tile_centre(setup->map.starts[0]);
}
