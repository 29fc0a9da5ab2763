// The ECS applies the tick's spawns and deaths, and keeps its rows in the order that suits the cache.
#include "game/sim/system.h"

// A slice of the rows is sorted at a time, so that no tick pays for all of them. A few units fit the cache in any
// order. Many are sorted in thinner slices on every tick, which end about when the grid's merge does.
enum { TICKS_A_SWEEP = 64, LEAST_UNITS_FOR_SORTING = 1000, LEAST_UNITS_FOR_THIN_SLICES = 16000 };

// By steering turn, so that a tick's work is in adjacent rows; then by place, so that neighbours are too. Blocks of 8
// by 16 tiles are each sorted by squares of 4.
static uint32_t turn_and_place(void *context, fyrd_entity entity, const void *value)
{
    struct tile tile = tile_of(*(const struct vec *)value);
    uint32_t x = (uint32_t)tile.x / 4, y = (uint32_t)tile.y / 4;
    uint32_t block = y / 4 * (MAP_MAX_SIDE / 8) + x / 2, square = y % 4 * 2 + x % 2;
    return (phase_of(context, entity) % STEERING_PERIOD) << 16 | block << 3 | square;
}

static uint32_t random_key(void *context, fyrd_entity entity, const void *value)
{
    (void)value;
    return world_draw(context, entity, PURPOSE_SHUFFLE);
}

// No result depends on the order of rows, so a sort that lacks room is no failure.
static void sort(struct world *world, fyrd_sort_def def)
{
    def.context = world;
    def.scratch = world->work->scratch;
    fyrd_ecs_sort(world->ecs, &def, NULL);
}

void rows_sort_whole(struct world *world)
{
    sort(world, (fyrd_sort_def){.key = turn_and_place, .component = POSITION});
}

// The sorted slice goes up the rows and down again, and carries with it whatever belongs further on.
static uint32_t part_at(uint32_t turn, uint32_t parts)
{
    uint32_t step = turn % (2 * parts - 2);
    return min_u32(step, 2 * parts - 2 - step);
}

void rows_tick(struct world *world)
{
    fyrd_ecs_flush(world->ecs);
}

void sorting_tick(struct world *world)
{
    uint32_t period = world->unit_count >= LEAST_UNITS_FOR_THIN_SLICES ? 1 : 4, parts = TICKS_A_SWEEP / period;
    if (world->work->shuffles)
        sort(world, (fyrd_sort_def){.key = random_key, .by_entity = true});
    else if (world->tick % period == 0 && world->unit_count >= LEAST_UNITS_FOR_SORTING)
        sort(world, (fyrd_sort_def){.key = turn_and_place,
                                    .component = POSITION,
                                    .part = part_at(world->tick / period, parts),
                                    .parts = parts});
}
