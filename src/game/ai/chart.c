// A commander's notes on the map.
#include "game/ai/chart.h"

#include <string.h>

enum {
    EPOCH_BITS = 9, // about 8 seconds
    ROW_TURNS = 4,
    FRESH = 8,          // epochs in which a cell is not worth another look
    STALEST = 160,      // epochs: what has never been seen counts as this old
    TILES_AN_EPOCH = 2, // that a search would walk for a cell that has gone unseen that much longer
};

static uint32_t cell_count(const struct chart *chart)
{
    return (uint32_t)(chart->wide * chart->high);
}

bool chart_init(struct chart *chart, fyrd_arena *arena, const struct map *map)
{
    chart->wide = (map->width + CELL_SIDE - 1) >> CELL_BITS;
    chart->high = (map->height + CELL_SIDE - 1) >> CELL_BITS;
    chart->seen = FYRD_PUSH(arena, uint16_t, cell_count(chart));
    chart->marks = FYRD_PUSH(arena, uint8_t, cell_count(chart));
    return chart->seen && chart->marks;
}

void chart_each_block(struct chart *chart, uint32_t seat, struct block_visitor *visitor)
{
    static const fyrd_field seen_fields[] = {{"epoch", FYRD_U16, 0, 1, NULL}};
    static const fyrd_field mark_fields[] = {{"marks", FYRD_U8, 0, 1, NULL}};
    visitor->visit(visitor,
                   &(struct block){"chart_seen", seat, BLOCK_ROWS_OF(chart->seen, cell_count(chart), seen_fields)});
    visitor->visit(visitor,
                   &(struct block){"chart_marks", seat, BLOCK_ROWS_OF(chart->marks, cell_count(chart), mark_fields)});
}

void chart_forget(struct chart *chart)
{
    memset(chart->seen, 0, cell_count(chart) * sizeof *chart->seen);
    memset(chart->marks, 0, cell_count(chart));
}

static uint16_t epoch_of(const struct world *world)
{
    return (uint16_t)((world->tick >> EPOCH_BITS) % UINT16_MAX + 1);
}

static struct tile middle_of(const struct map *map, int32_t x, int32_t y)
{
    return (struct tile){min_i32(x * CELL_SIDE + CELL_SIDE / 2, map->width - 1),
                         min_i32(y * CELL_SIDE + CELL_SIDE / 2, map->height - 1)};
}

void chart_update(struct chart *chart, const struct world *world, uint8_t team, uint32_t thoughts)
{
    memset(chart->marks, 0, cell_count(chart));
    uint16_t epoch = epoch_of(world);
    for (int32_t y = (int32_t)(thoughts % ROW_TURNS); y < chart->high; y += ROW_TURNS)
        for (int32_t x = 0; x < chart->wide; x++) {
            struct tile tile = middle_of(&world->map, x, y);
            uint32_t index = map_index(&world->map, tile.x, tile.y);
            if (world->vision.explored[index] >> team & 1 && vision_sees(&world->vision, team, index))
                chart->seen[y * chart->wide + x] = epoch;
        }
}

static struct tile_box cells_round(const struct chart *chart, struct vec centre, fixed radius)
{
    return (struct tile_box){{max_i32(0, fixed_floor(centre.x - radius) >> CELL_BITS),
                              max_i32(0, fixed_floor(centre.y - radius) >> CELL_BITS)},
                             {min_i32(chart->wide - 1, fixed_floor(centre.x + radius) >> CELL_BITS),
                              min_i32(chart->high - 1, fixed_floor(centre.y + radius) >> CELL_BITS)}};
}

void chart_mark(struct chart *chart, struct vec centre, fixed radius, enum mark mark)
{
    struct tile_box box = cells_round(chart, centre, radius);
    for (int32_t y = box.from.y; y <= box.to.y; y++)
        for (int32_t x = box.from.x; x <= box.to.x; x++) {
            struct vec middle = {(2 * x + 1) * CELL_SIDE * FIXED_HALF, (2 * y + 1) * CELL_SIDE * FIXED_HALF};
            if (vec_within(middle, centre, radius + FIXED_ONE))
                chart->marks[y * chart->wide + x] |= (uint8_t)mark;
        }
}

void chart_claim(struct chart *chart, const struct world *world, struct vec centre, fixed radius)
{
    struct tile_box box = cells_round(chart, centre, radius);
    for (int32_t y = box.from.y; y <= box.to.y; y++)
        for (int32_t x = box.from.x; x <= box.to.x; x++)
            chart->seen[y * chart->wide + x] = epoch_of(world);
}

static bool is_explored(const struct world *world, uint8_t team, struct tile tile)
{
    return map_contains(&world->map, tile.x, tile.y) &&
           world->vision.explored[map_index(&world->map, tile.x, tile.y)] >> team & 1;
}

// A tile to stand on, from which the middle of a cell is seen. One abroad must be known to be there.
static bool find_footing(const struct world *world, const struct quest *quest, struct tile middle, struct tile *tile)
{
    static const struct tile offsets[] = {{0, 0}, {-2, 0}, {2, 0}, {0, -2}, {0, 2}, {-4, 0}, {4, 0}, {0, -4}, {0, 4}};
    for (size_t i = 0; i < (quest->looks_abroad ? COUNT_OF(offsets) : 5); i++) {
        *tile = (struct tile){middle.x + offsets[i].x, middle.y + offsets[i].y};
        uint32_t region = nav_region(world->nav, quest->mover, (struct nav_tile){tile->x, tile->y});
        if (region == quest->region ? i < 5
                                    : region && quest->looks_abroad && is_explored(world, quest->mover.team, *tile))
            return true;
    }
    return false;
}

bool chart_search(const struct chart *chart, const struct world *world, const struct quest *quest, struct vec *goal)
{
    int32_t epoch = epoch_of(world);
    int64_t least = INT64_MAX;
    for (int32_t y = 0; y < chart->high; y++)
        for (int32_t x = 0; x < chart->wide; x++) {
            int32_t seen = chart->seen[y * chart->wide + x];
            if ((seen && (quest->wants_new || (uint16_t)(epoch - seen) < FRESH)) ||
                chart->marks[y * chart->wide + x] & quest->shuns)
                continue;
            struct tile middle = middle_of(&world->map, x, y), tile;
            if (!seen && is_explored(world, quest->mover.team, middle)) {
                if (quest->wants_new)
                    continue;
                seen = 1;
            }
            int32_t age = seen ? min_i32((uint16_t)(epoch - seen), STALEST / 2) : STALEST;
            struct vec place = tile_centre(middle);
            int64_t cost = vec_length(vec_sub(place, quest->from)) +
                           (int64_t)quest->pull * vec_length(vec_sub(place, quest->anchor)) / 2 -
                           (int64_t)age * TILES_AN_EPOCH * FIXED_ONE;
            if (cost < least && find_footing(world, quest, middle, &tile)) {
                least = cost;
                *goal = tile_centre(tile);
            }
        }
    return least != INT64_MAX;
}
