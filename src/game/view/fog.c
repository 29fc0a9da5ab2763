// The fog of war.
#include "game/view/fog.h"

enum {
    FADE_PER_TICK = 12,
    MARGIN = 4 * TILE_WIDTH * DRAW_UNIT, // holds the samples beyond the view, and the tiles that they read
    MOST_COLUMNS = DRAW_MAX_SIDE / 4,
};

bool fog_init(struct fog *fog, fyrd_arena *arena, const struct world *world)
{
    *fog = (struct fog){.world = world, .team = MAX_SEATS};
    size_t tiles = map_tile_count(&world->map);
    fog->light = FYRD_PUSH(arena, uint8_t, tiles);
    fog->softened = FYRD_PUSH(arena, uint8_t, tiles);
    return fog->light && fog->softened;
}

static void fade_row(struct fog *fog, int32_t y, int32_t from, int32_t to, int32_t change)
{
    const struct vision *vision = &fog->world->vision;
    uint32_t row = map_index(&fog->world->map, 0, y);
    const uint32_t *restrict watchers = vision->watchers[fog->team] + row;
    const uint8_t *restrict explored = vision->explored + row;
    uint8_t *restrict light = fog->light + row;
    uint32_t bit = 1U << fog->team;
    for (int32_t x = from; x <= to; x++) {
        int32_t unwatched = explored[x] & bit ? FOG_REMEMBERED : FOG_UNEXPLORED;
        light[x] = (uint8_t)clamp_i32(watchers[x] ? FOG_VISIBLE : unwatched, light[x] - change, light[x] + change);
    }
}

// Blurs the corners off the tiles. The dimmest light is then cut back, so that little shows of what is unexplored.
static void soften_row(struct fog *fog, int32_t y, int32_t from, int32_t to)
{
    const struct map *map = &fog->world->map;
    const uint8_t *above = &fog->light[map_index(map, 0, max_i32(y - 1, 0))];
    const uint8_t *row = &fog->light[map_index(map, 0, y)];
    const uint8_t *below = &fog->light[map_index(map, 0, min_i32(y + 1, map->height - 1))];
    uint8_t *softened = &fog->softened[map_index(map, 0, y)];
    int32_t before = max_i32(from - 1, 0);
    int32_t left = above[before] + 2 * row[before] + below[before];
    int32_t middle = above[from] + 2 * row[from] + below[from];
    for (int32_t x = from, last = map->width - 1; x <= to; x++) {
        int32_t next = min_i32(x + 1, last);
        int32_t right = above[next] + 2 * row[next] + below[next];
        int32_t light = (left + 2 * middle + right) / 16;
        softened[x] = (uint8_t)clamp_i32(light * 3 / 2 - FOG_REMEMBERED / 2, 0, light);
        left = middle;
        middle = right;
    }
}

void fog_update(struct fog *fog, uint32_t team, struct rect area)
{
    const struct world *world = fog->world;
    struct tile_sweep before = fog->swept;
    bool continues = team == fog->team;
    int32_t change = (int32_t)min_u32(world->tick - fog->tick, FOG_VISIBLE) * FADE_PER_TICK;
    fog->team = team;
    fog->tick = world->tick;
    fog->swept = tile_sweep_of(&world->map, (struct rect){area.x - MARGIN, area.y - MARGIN, area.width + 2 * MARGIN,
                                                          area.height + 2 * MARGIN + MAX_LIFT * DRAW_UNIT});
    for (int32_t y = fog->swept.first_row; y <= fog->swept.last_row; y++) {
        int32_t from = tile_sweep_from(&fog->swept, y);
        int32_t to = tile_sweep_to(&fog->swept, y);
        // Tiles that have just come into view take their light at once.
        bool known = continues && y >= before.first_row && y <= before.last_row;
        int32_t known_from = known ? tile_sweep_from(&before, y) : to + 1;
        int32_t known_to = known ? tile_sweep_to(&before, y) : to;
        fade_row(fog, y, from, min_i32(to, known_from - 1), FOG_VISIBLE);
        fade_row(fog, y, max_i32(from, known_from), min_i32(to, known_to), change);
        fade_row(fog, y, max_i32(from, known_to + 1), to, FOG_VISIBLE);
    }
    for (int32_t y = fog->swept.first_row; y <= fog->swept.last_row; y++)
        if (tile_sweep_from(&fog->swept, y) <= tile_sweep_to(&fog->swept, y))
            soften_row(fog, y, tile_sweep_from(&fog->swept, y), tile_sweep_to(&fog->swept, y));
}

uint8_t fog_light_at(const struct fog *fog, struct vec position)
{
    return (uint8_t)(between_tiles(&fog->world->map, fog->softened, position) >> FIXED_BITS);
}

int32_t fog_spacing(int32_t level)
{
    static const int32_t spacings[PACK_LEVELS] = {32, 16, 16, 8, 8};
    return spacings[level];
}

void fog_fill(const struct fog *fog, struct draw_fog grid)
{
    const struct map *map = &fog->world->map;
    // Each sample takes its lift from where the one above it landed, which follows the hills closely enough.
    int16_t lifts[MOST_COLUMNS] = {0};
    int32_t columns = min_i32(grid.columns, MOST_COLUMNS);
    for (int32_t row = 0; row < grid.rows; row++) {
        uint8_t *light = &grid.light[row * grid.columns];
        for (int32_t column = 0; column < columns; column++) {
            struct point point = {grid.origin.x + column * grid.step, grid.origin.y + row * grid.step};
            for (int32_t tries = row ? 1 : 4; tries > 0; tries--)
                lifts[column] =
                    (int16_t)projection_lift(map, unproject_flat((struct point){point.x, point.y + lifts[column]}));
            light[column] = fog_light_at(fog, unproject_flat((struct point){point.x, point.y + lifts[column]}));
        }
    }
}
