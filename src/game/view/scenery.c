// Trees, rocks, mines and the like. Each one's variant and its place within its tile are a hash of the tile.
#include "engine/core/random.h"
#include "game/view/scene.h"

// In 256ths of a tile: enough to hide the grid, and too little to leave the tile that the thing closes.
enum { SCATTER = 200, SWIM_TICKS = 160 };

// Each tree has a shade of its own, so that a wood is not one mass; and those on the dark side of a hill are darker.
static uint32_t light_of(const struct scene *scene, struct tile tile, struct vec position, uint32_t draw)
{
    const uint8_t *row = &scene->map->elevation[map_index(scene->map, 0, tile.y)];
    int32_t rise = row[min_i32(tile.x + 2, scene->map->width - 1)] - row[max_i32(tile.x - 2, 0)];
    uint32_t light = (uint32_t)min_i32(255 + 18 * rise - (int32_t)(draw * draw / 900), 255);
    return scene->fogged ? byte_scale(light, fog_light_at(&scene->view->fog, position)) : light;
}

static bool is_amid_rock(const struct map *map, struct tile tile)
{
    struct tile_box box = map_box_grown(map, (struct tile_box){tile, tile}, 1);
    const uint8_t *row = &map->ground[map_index(map, 0, tile.y)];
    return row[box.from.x] == GROUND_ROCK && row[box.to.x] == GROUND_ROCK &&
           map->ground[map_index(map, tile.x, box.from.y)] == GROUND_ROCK &&
           map->ground[map_index(map, tile.x, box.to.y)] == GROUND_ROCK;
}

static uint32_t wear_of(const struct scene *scene, const struct map *known, uint32_t index)
{
    int32_t amount = scene->world->rules->economy.yields[known->scenery[index]].amount;
    return known->taken[index]
               ? min_u32(known->taken[index] * WEAR_STAGES / (uint32_t)max_i32(amount, 1), WEAR_STAGES - 1)
               : 0;
}

// Fills in all but its shade, and gives where it stands and the hash of its tile.
static inline bool pose_scenery(const struct scene *scene, struct tile tile, struct sprite *sprite,
                                struct vec *position, uint64_t *hash)
{
    const struct map *known = &scene->view->land.map;
    uint32_t index = map_index(known, tile.x, tile.y), kind = known->scenery[index];
    if (kind >= SCENERY_FIRST_WILD ||
        (scene->fogged && vision_at(&scene->world->vision, scene->team, index) == UNEXPLORED))
        return false;
    *hash = random_mix((uint64_t)tile.y << 32 | (uint32_t)tile.x);
    // Boulders show that bare rock cannot be crossed: all round its edge, and here and there within.
    if (kind == SCENERY_NONE && (known->ground[index] != GROUND_ROCK || (*hash >> 62 && is_amid_rock(known, tile))))
        return false;
    const struct scenery_look *look = &scene->view->looks.scenery[kind == SCENERY_NONE ? SCENERY_ROCK : kind];
    // What is gathered from beside keeps nearer the middle of its tile.
    int32_t scatter = kind >= SCENERY_BERRIES && kind <= SCENERY_FISH ? SCATTER / 3 : SCATTER;
    struct vec offset = {((int32_t)(*hash & 255) - 128) * scatter, ((int32_t)(*hash >> 8 & 255) - 128) * scatter};
    *position = vec_add(tile_centre(tile), offset);
    uint32_t wear = wear_of(scene, known, index);
    struct prop prop = look->stages[wear];
    uint32_t step = look->moves ? looped_step(scene_age(scene, 0), SWIM_TICKS, index, prop.animation.steps)
                                : random_below((uint32_t)(*hash >> 24), prop.animation.steps);
    *sprite = (struct sprite){.at = project(scene->map, *position),
                              .depth = position->x + position->y,
                              .id = index,
                              .graphic = prop.graphic,
                              .frame = pack_frame(prop.animation, 0, step),
                              .flags = look->moves ? 0 : SPRITE_SHADOW | (look->is_tall && !wear ? SPRITE_HIDES : 0)};
    return true;
}

bool scenery_sprite(const struct scene *scene, struct tile tile, struct sprite *sprite)
{
    struct vec position;
    uint64_t hash;
    return pose_scenery(scene, tile, sprite, &position, &hash);
}

static void draw_one(const struct scene *scene, struct tile tile, uint32_t kind)
{
    struct sprite sprite;
    struct vec position;
    uint64_t hash;
    if (!pose_scenery(scene, tile, &sprite, &position, &hash))
        return;
    if (kind == SCENERY_FISH || kind == SCENERY_STUMP) {
        draw_lying(scene->list, &sprite);
        return;
    }
    sprite.shade = (uint8_t)(255 - light_of(scene, tile, position, kind < SCENERY_BERRIES ? hash >> 16 & 255 : 0));
    draw_standing(scene->list, &sprite);
}

void draw_scenery(const struct scene *scene, struct map *known)
{
    struct tile_sweep sweep = tile_sweep_of(known, anchors_for(scene->sees.world, scene->view->looks.scenery_bounds));
    for (int32_t y = sweep.first_row; y <= sweep.last_row; y++) {
        uint32_t row = map_index(known, 0, y);
        const uint8_t *scenery = &known->scenery[row];
        const uint8_t *ground = &known->ground[row];
        const uint16_t *taken = &scene->map->taken[row];
        int32_t last = tile_sweep_to(&sweep, y);
        for (int32_t x = tile_sweep_from(&sweep, y); x <= last; x++) {
            if (scenery[x] == SCENERY_NONE && ground[x] != GROUND_ROCK)
                continue;
            struct tile tile = {x, y};
            if (taken[x] != known->taken[row + (uint32_t)x] && scene_sees(scene, tile_centre(tile)))
                known->taken[row + (uint32_t)x] = taken[x];
            draw_one(scene, tile, scenery[x]);
        }
    }
}
