// The stress battle: eight computer players of the last age on many fronts, by land and sea, with the fallen replaced.
#include "game/sim/generate.h"
#include "game/sim/roster.h"

enum {
    DEFAULT_UNITS = 1000,
    LEAST_SIDE = 240,
    UNITS_AT_LEAST_SIDE = 20000, // past this the map grows, and keeps the same density
    SHORE_ROWS = 6,

    // A front is two bodies facing each other along y, in a plot of its own.
    PLOT_WIDTH = 20,
    PLOT_DEPTH = 24,
    HALF_GAP = 3,
    MUSTER_DEPTH = 6,
    TOWER_DEPTH = 5,
    UNITS_A_LAND_FRONT = 200,
    SHIPS_A_SEA_FRONT = 40,
    SEATS_A_SIDE = MAX_SEATS / 2,
};

// Fronts are packed round the middle of some rows of the map.
struct theatre {
    const struct roster *roster, *buildings;
    uint32_t units;
    uint32_t fronts, columns;
    struct tile corner;
};

static struct theatre plan_theatre(const struct roster *roster, uint32_t units, uint32_t units_a_front, int32_t side,
                                   int32_t first_row, int32_t rows)
{
    uint32_t most_columns = (uint32_t)(side / PLOT_WIDTH);
    uint32_t most_rows = (uint32_t)max_i32(1, rows / PLOT_DEPTH);
    // Enough fronts for every seat, if there are the units for them.
    uint32_t fronts = max_u32(units / units_a_front, min_u32(SEATS_A_SIDE, (units + 1) / 2));
    fronts = min_u32(fronts, most_columns * most_rows);
    uint32_t columns = max_u32(max_u32(sqrt_u64(fronts), SEATS_A_SIDE), (fronts + most_rows - 1) / most_rows);
    columns = min_u32(columns, most_columns);
    int32_t used_rows = (int32_t)((fronts + columns - 1) / columns);
    return (struct theatre){
        .roster = roster,
        .units = units,
        .fronts = fronts,
        .columns = columns,
        .corner = {(side - (int32_t)columns * PLOT_WIDTH) / 2, first_row + (rows - used_rows * PLOT_DEPTH) / 2}};
}

static struct tile middle_of_front(const struct theatre *theatre, uint32_t front)
{
    return (struct tile){theatre->corner.x + (int32_t)(front % theatre->columns) * PLOT_WIDTH + PLOT_WIDTH / 2,
                         theatre->corner.y + (int32_t)(front / theatre->columns) * PLOT_DEPTH + PLOT_DEPTH / 2};
}

// Bodies that stand back to back have one owner, and so do several side by side, which makes long lines.
static void fill_theatre(struct setup *setup, const struct theatre *theatre)
{
    uint32_t bodies = 2 * theatre->fronts;
    for (uint32_t body = 0; body < bodies; body++) {
        uint32_t front = body / 2;
        bool is_south = body % 2;
        uint32_t band = front / theatre->columns + is_south;
        uint32_t block = front % theatre->columns * SEATS_A_SIDE / theatre->columns;
        uint32_t count = theatre->units / bodies + (body < theatre->units % bodies);
        struct station station = {.front = middle_of_front(theatre, front),
                                  .width = clamp_i32((int32_t)count, 1, PLOT_WIDTH - 2),
                                  .muster_depth = MUSTER_DEPTH,
                                  .facing = is_south ? 6 : 2,
                                  .seat = (uint8_t)((block + band / 2) % SEATS_A_SIDE * 2 + band % 2)};
        station.front.y += is_south ? HALF_GAP - 1 : -HALF_GAP;
        roster_draw_up(setup, theatre->roster, count, station);
        if (theatre->buildings)
            roster_raise(setup, theatre->buildings, station, TOWER_DEPTH);
    }
}

void stress_arrange(struct setup *setup, struct data_reader *reader, const struct data_sources *sources,
                    const struct setup_def *def)
{
    struct forces forces;
    if (!forces_read(&forces, &setup->rules, reader, sources, "stress"))
        return;
    uint32_t units = def->units ? def->units : DEFAULT_UNITS;
    int32_t side =
        max_i32(LEAST_SIDE, (int32_t)sqrt_u64((uint64_t)units * LEAST_SIDE * LEAST_SIDE / UNITS_AT_LEAST_SIDE));
    fyrd_error error;
    if (!generate_battlefield(&setup->map, reader->arena, side, def->seed, &error)) {
        setup_report(reader, NULL, &error);
        return;
    }
    uint32_t ships = (uint32_t)((uint64_t)units * forces.fleet.total / (forces.army.total + forces.fleet.total)) & ~1U;
    int32_t sea = generate_battlefield_sea(side);
    struct theatre land = plan_theatre(&forces.army, units - ships, UNITS_A_LAND_FRONT, side, 0, sea - SHORE_ROWS);
    struct theatre water = plan_theatre(&forces.fleet, ships, SHIPS_A_SEA_FRONT, side, sea + 1, side - sea - 2);
    land.buildings = &forces.buildings;
    size_t groups = 2 * ((size_t)land.fronts * (forces.army.length + forces.buildings.length) +
                         (size_t)water.fronts * forces.fleet.length);
    if (groups > MAX_GROUPS) {
        data_error(reader, NULL, "armies.txt: 'stress' has too many types for %u units", units);
        return;
    }
    setup->groups = FYRD_PUSH(reader->arena, struct setup_group, groups);
    if (!setup->groups) {
        data_out_of_memory(reader);
        return;
    }
    fill_theatre(setup, &land);
    fill_theatre(setup, &water);
    for (uint8_t seat = 0; seat < (uint8_t)MAX_SEATS; seat++)
        setup->seats[seat] = (struct setup_seat){.control = CONTROL_COMPUTER, .team = seat, .age = AGE_COUNT};
    setup->reinforces = true;
    setup->learned = true;
    setup->revealed = true;
    // All fronts are alike, so the middle one has the most fighting round it.
    uint32_t middle = land.fronts / land.columns / 2 * land.columns + land.columns / 2;
    setup->look = tile_centre(middle_of_front(&land, min_u32(middle, land.fronts - 1)));
}
