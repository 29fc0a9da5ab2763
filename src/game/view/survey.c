// From square tiles to a landscape: the tiles are smoothed by a spline, bent by noise, and lit.
#include "game/view/survey.h"

#include "game/view/tint.h"

// Enough for the tiles under a chunk, those that hills lift into it, and SURVEY_REACH round them.
enum { PATCH_SIDE = 2 * CHUNK_TILES + MAX_LIFT / TILE_HEIGHT + 2 * SURVEY_REACH + 3 };

enum { SOIL_LITTER, SOIL_DIRT, SOIL_SAND, SOIL_ROCK };
enum { HILL_HEIGHT, HILL_STEEPNESS, HILL_TILLED };
enum { LIE_WATER, LIE_DEPTH, LIE_SUN, LIE_DRYNESS };

struct patch_tile {
    lanes soil; // each one's share; the rest is grass
    lanes lie;
    lanes hill;
};

// The map round a chunk, with its edge tiles continued beyond it.
struct patch {
    struct tile origin;
    struct patch_tile tiles[PATCH_SIDE][PATCH_SIDE];
};

enum { BLUR_HEIGHT, BLUR_DEEP, BLUR_CANOPY, BLUR_SURROUNDINGS };

static void blur(lanes field[PATCH_SIDE][PATCH_SIDE], lanes side_share)
{
    lanes middle_share = 1 - 2 * side_share;
    lanes across[PATCH_SIDE][PATCH_SIDE];
    for (int32_t y = 0; y < PATCH_SIDE; y++)
        for (int32_t x = 1; x < PATCH_SIDE - 1; x++)
            across[y][x] = field[y][x] * middle_share + (field[y][x - 1] + field[y][x + 1]) * side_share;
    for (int32_t y = 1; y < PATCH_SIDE - 1; y++)
        for (int32_t x = 1; x < PATCH_SIDE - 1; x++)
            field[y][x] = across[y][x] * middle_share + (across[y - 1][x] + across[y + 1][x]) * side_share;
}

static void light_patch(struct patch *patch, lanes blurred[PATCH_SIDE][PATCH_SIDE])
{
    for (int32_t y = 1; y < PATCH_SIDE - 1; y++)
        for (int32_t x = 1; x < PATCH_SIDE - 1; x++) {
            struct patch_tile *tile = &patch->tiles[y][x];
            lanes here = blurred[y][x];
            float slope_x = (blurred[y][x + 1] - blurred[y][x - 1])[BLUR_HEIGHT] / 2;
            float slope_y = (blurred[y + 1][x] - blurred[y - 1][x])[BLUR_HEIGHT] / 2;
            // The sun is toward -x, and a little toward +y. Brows catch the light and hollows lose it, which gives a
            // slope its shape whichever way it faces.
            float brow = here[BLUR_HEIGHT] - here[BLUR_SURROUNDINGS];
            float sun =
                clamp(0.46F * slope_x - 0.09F * slope_y, -0.38F, 0.25F) + 0.24F * brow + 0.018F * here[BLUR_HEIGHT];
            tile->lie += (lanes){0, 0.7F * here[BLUR_DEEP], sun - (0.12F + 0.4F * sun) * here[BLUR_CANOPY],
                                 0.1F * here[BLUR_HEIGHT] + brow - here[BLUR_CANOPY]};
            tile->hill += (lanes){here[BLUR_HEIGHT], slope_x * slope_x + slope_y * slope_y};
        }
}

static void read_patch(struct patch *patch, const struct map *map, struct rect area)
{
    // Under water is sand.
    static const lanes soils[GROUND_COUNT] = {
        [GROUND_FOREST] = {1, 0, 0, 0}, [GROUND_DIRT] = {0, 1, 0, 0},     [GROUND_SAND] = {0, 0, 1, 0},
        [GROUND_ROCK] = {0, 0, 0, 1},   [GROUND_SHALLOWS] = {0, 0, 1, 0}, [GROUND_WATER] = {0, 0, 1, 0},
        [GROUND_FARM] = {0, 1, 0, 0},
    };
    static const float canopies[SCENERY_COUNT] = {
        [SCENERY_OAK] = 1, [SCENERY_PINE] = 1, [SCENERY_BIRCH] = 0.8F, [SCENERY_ROCK] = 0.3F, [SCENERY_BUSH] = 0.4F};
    patch->origin.x = fixed_floor(unproject_flat((struct point){area.x, area.y}).x) - SURVEY_REACH;
    patch->origin.y = fixed_floor(unproject_flat((struct point){area.x + area.width, area.y}).y) - SURVEY_REACH;
    lanes blurred[PATCH_SIDE][PATCH_SIDE];
    for (int32_t y = 0; y < PATCH_SIDE; y++)
        for (int32_t x = 0; x < PATCH_SIDE; x++) {
            uint32_t index = map_index(map, clamp_i32(patch->origin.x + x, 0, map->width - 1),
                                       clamp_i32(patch->origin.y + y, 0, map->height - 1));
            uint8_t ground = map->ground[index];
            patch->tiles[y][x].soil = soils[ground];
            patch->tiles[y][x].hill = (lanes){0, 0, ground == GROUND_FARM};
            patch->tiles[y][x].lie = (lanes){ground == GROUND_WATER || ground == GROUND_SHALLOWS};
            blurred[y][x] = (lanes){map->elevation[index], ground == GROUND_WATER, canopies[map->scenery[index]],
                                    map->elevation[index]};
        }
    blur(blurred, (lanes){0.12F, 0.33F, 0.2F, 0.33F});
    for (int32_t y = 1; y < PATCH_SIDE - 1; y++)
        for (int32_t x = 1; x < PATCH_SIDE - 1; x++) {
            // A lone tile or a narrow channel counts for more, or the spline would dry it up.
            float deep = blurred[y][x][BLUR_DEEP];
            patch->tiles[y][x].lie *= deep > 0 && deep < 0.4F ? 1.7F - 1.75F * deep : 1;
            patch->tiles[y][x].lie[LIE_DEPTH] = 0.3F * deep;
        }
    blur(blurred, (lanes){0, 0.4F, 0, 0.4F});
    light_patch(patch, blurred);
}

// Four independent value noises, each within ±1. The lattice is turned by the angle of (along, across), and its
// cells are the inverse of that vector's length.
static inline lanes noise(const lanes *lattice, float x, float y, float along, float across)
{
    float u = x * along + y * across + 2048;
    float v = y * along - x * across + 2048;
    int32_t column = (int32_t)u;
    int32_t row = (int32_t)v;
    float right = ease(u - (float)column);
    float down = ease(v - (float)row);
    const lanes *above = &lattice[(row & (NOISE_SIDE - 1)) * NOISE_SIDE];
    const lanes *below = &lattice[((row + 1) & (NOISE_SIDE - 1)) * NOISE_SIDE];
    int32_t first = column & (NOISE_SIDE - 1);
    int32_t second = (column + 1) & (NOISE_SIDE - 1);
    lanes upper = above[first] + (above[second] - above[first]) * right;
    lanes lower = below[first] + (below[second] - below[first]) * right;
    return upper + (lower - upper) * down;
}

// The weights of three tiles in a row, for a place that is `share` of the way through the middle one.
static inline lanes spline(float share)
{
    return (lanes){0.5F, 0.5F, 0} + share * ((lanes){-1, 1, 0} + share * (lanes){0.5F, -1, 0.5F});
}

// The quadratic B-spline through the nine tiles round a place, which turns a staircase of tiles into a curve.
static inline struct patch_tile smoothed(const struct patch *patch, struct vec place)
{
    struct tile middle = tile_of(place);
    lanes across = spline((float)(place.x & (FIXED_ONE - 1)) / FIXED_ONE);
    lanes along = spline((float)(place.y & (FIXED_ONE - 1)) / FIXED_ONE);
    struct patch_tile sum = {0};
    for (int32_t j = 0; j < 3; j++) {
        const struct patch_tile *row =
            &patch->tiles[middle.y - patch->origin.y + j - 1][middle.x - patch->origin.x - 1];
        sum.soil += (row[0].soil * across[0] + row[1].soil * across[1] + row[2].soil * across[2]) * along[j];
        sum.hill += (row[0].hill * across[0] + row[1].hill * across[1] + row[2].hill * across[2]) * along[j];
        sum.lie += (row[0].lie * across[0] + row[1].lie * across[1] + row[2].lie * across[2]) * along[j];
    }
    return sum;
}

// The noises at a place: features of about one, three and eleven tiles.
struct noises {
    lanes fine, middling, broad;
};

static inline int16_t scaled(float share)
{
    return (int16_t)(share * SURVEY_ONE);
}

static inline void set_cover(struct survey_point *point, int layer, float cover)
{
    int16_t field = point->fields[layer] = scaled(cover);
    point->marks |= (uint16_t)(((field > 0) | (field == SURVEY_ONE) << SURVEY_FULL_SHIFT) << layer);
}

static inline void survey_soil(struct survey_point *point, const struct patch_tile *ground, const struct noises *noises)
{
    lanes soil = ground->soil;
    // Grass dries on hilltops and beside bare ground, and is lush near trees. Where it is driest, it wears thin.
    float dryness = 0.42F * noises->broad[0] + 0.4F * noises->middling[0] + 0.3F * noises->fine[3] +
                    ground->lie[LIE_DRYNESS] + 1.6F * (soil[SOIL_DIRT] + soil[SOIL_SAND]);
    float meadow = ramp(dryness, -0.1F, 0.85F);
    float worn = ramp(noises->middling[3] + 0.6F * noises->fine[2], 0.55F, 1.3F) * 0.6F * meadow;
    set_cover(point, SWATCH_MEADOW, meadow);

    // A surface's share is of itself and those beneath it, so that grass does not show between two others.
    float under_rock = 1.001F - soil[SOIL_ROCK];
    float under_sand = under_rock - soil[SOIL_SAND];
    lanes shares = soil / (lanes){under_sand - soil[SOIL_DIRT], under_sand, under_rock, 1};
    shares += (lanes){0.12F, 0.13F, 0.1F, 0.05F} * noises->fine[2];
    float dirt = ramp(shares[SOIL_DIRT] + 0.9F * soil[SOIL_ROCK], 0.13F, 1) * (0.9F + 0.2F * noises->middling[0]);
    set_cover(point, SWATCH_LITTER, ramp(shares[SOIL_LITTER], 0.12F, 1));
    set_cover(point, SWATCH_DIRT, clamp(dirt, worn, 1));
    set_cover(point, SWATCH_SAND, ramp(shares[SOIL_SAND] + 0.7F * ground->lie[LIE_WATER], 0.1F, 0.9F));
    set_cover(point, SWATCH_ROCK, ramp(shares[SOIL_ROCK], 0.2F, 0.66F));
}

static inline void survey_water(struct survey_point *point, const struct patch_tile *ground,
                                const struct noises *noises)
{
    const lanes shoal = {86, 160, 152};
    const lanes shelf = {44, 116, 140};
    const lanes deep = {26, 72, 114};
    int16_t *fields = point->fields;
    float shore = clamp(ground->lie[LIE_WATER], 0, 1) - 0.5F;
    float depth = ground->lie[LIE_DEPTH];
    fields[SURVEY_SHORE] = (int16_t)(2 * SURVEY_OFFSHORE * shore);
    fields[SURVEY_MURK] = scaled(clamp(0.16F + 0.75F * shore + (0.62F + 0.08F * noises->fine[3]) * depth, 0, 1));
    fields[SURVEY_CHOP] = scaled(1.45F - 0.55F * depth + 0.3F * noises->middling[2] + 0.22F * noises->broad[3]);
    lanes colour =
        shoal + (shelf - shoal) * ramp(depth, 0.25F, 0.8F) +
        (deep - shelf) * ramp(depth, 0.7F, 1) * (0.78F + 0.16F * noises->broad[1] + 0.06F * noises->middling[1]);
    for (int i = 0; i < 3; i++)
        fields[SURVEY_WATER_RED + i] = (int16_t)colour[i];
    point->marks |= fields[SURVEY_SHORE] > SURVEY_WET_SHORE ? 1 << SWATCH_WAVES : 0;
    point->marks |= shore > 0.4F && fields[SURVEY_MURK] == SURVEY_ONE ? 1 << (SWATCH_WAVES + SURVEY_FULL_SHIFT) : 0;
}

// Sunlight is warm and shade is cool.
static inline void survey_light(struct survey_point *point, const struct patch_tile *ground,
                                const struct noises *noises)
{
    float sun =
        ground->lie[LIE_SUN] * (1 + 0.2F * noises->fine[0]) + 0.02F * noises->middling[1] + 0.035F * noises->fine[1];
    float warmth = 0.025F * noises->broad[2] + 0.015F * noises->middling[2];
    lanes light = 1 + (lanes){1.06F, 0.95F, 0.74F} * sun + (lanes){1, 0, -1} * warmth;
    // Turned earth is darker and redder.
    light *= 1 - (lanes){0.22F, 0.36F, 0.4F} * ramp(ground->hill[HILL_TILLED], 0.3F, 0.75F);
    for (int i = 0; i < 3; i++)
        point->fields[SURVEY_LIGHT_RED + i] = scaled(light[i]);
    float steepness = ramp(ground->hill[HILL_STEEPNESS] * (1 + 0.5F * noises->fine[3]), 0.08F, 0.5F);
    point->fields[SURVEY_HEIGHT] = (int16_t)(SURVEY_STEP * (ground->hill[HILL_HEIGHT] + 0.1F * noises->fine[1]));
    point->fields[SURVEY_STEEPNESS] = scaled(steepness);
    point->marks |= steepness > 0 ? SURVEY_STEEP : 0;
}

static void survey_place(struct survey_point *point, const struct patch *patch, const lanes *lattice, struct vec place)
{
    float x = (float)place.x / FIXED_ONE;
    float y = (float)place.y / FIXED_ONE;
    struct noises noises = {noise(lattice, x, y, 0.93F, 0.4F), noise(lattice, x, y, 0.17F, -0.29F),
                            noise(lattice, x, y, 0.08F, 0.04F)};
    lanes bend = (0.2F * noises.fine + 0.16F * noises.middling) * FIXED_ONE;
    struct patch_tile ground = smoothed(patch, vec_add(place, (struct vec){(fixed)bend[0], (fixed)bend[1]}));
    survey_soil(point, &ground, &noises);
    survey_water(point, &ground, &noises);
    survey_light(point, &ground, &noises);
}

// The two near edges show the side of the land, cut through and fading downward.
static float flank_light(const struct map *map, struct vec place)
{
    struct vec beyond = {place.x - fixed_from_int(map->width), place.y - fixed_from_int(map->height)};
    fixed depth = max_i32(beyond.x, beyond.y);
    if (depth < -min_i32(place.x, place.y))
        return 0;
    fixed from_corner = min_i32(place.x - beyond.y, place.y - beyond.x);
    float fade = ramp((float)depth, SURVEY_FLANK * FIXED_ONE, 0) * ramp((float)from_corner, 0, FIXED_ONE);
    return fade * (beyond.y > beyond.x ? 0.9F : 0.55F);
}

static void survey_edge(struct survey_point *point, const struct map *map, int32_t level, struct vec place)
{
    enum { TILE_ACROSS = 56 * SURVEY_PIXEL }; // from one side of a tile to the other, at LEVEL_DOUBLE
    fixed inside = min_i32(min_i32(place.x, fixed_from_int(map->width) - place.x),
                           min_i32(place.y, fixed_from_int(map->height) - place.y));
    int32_t distance = ((inside >> 8) * TILE_ACROSS >> (8 + level)) + SURVEY_PIXEL / 2;
    int16_t flank = point->fields[SURVEY_FLANK_LIGHT] = scaled(flank_light(map, place));
    point->fields[SURVEY_INSIDE] = (int16_t)clamp_i32(distance, -255, 255);
    point->marks = (distance < SURVEY_PIXEL ? SURVEY_AT_EDGE : 0) | (distance <= 0 && !flank ? SURVEY_OUTSIDE : 0);
}

static int32_t lifted(const struct map *map, int32_t x, int32_t y)
{
    return y - projection_lift(map, unproject_flat((struct point){x, y}));
}

void survey_chunk(struct survey *survey, const struct map *map, const struct swatches *swatches, struct chunk chunk)
{
    struct rect area = chunk_area(chunk);
    struct patch patch;
    read_patch(&patch, map, area);
    survey->chunk = chunk;
    int32_t reduction = chunk_reduction(chunk.level);
    survey->cells = (CHUNK_WIDTH >> reduction) / cell_shape_of(reduction).width;
    int32_t step = area.height / survey->cells;
    for (int32_t column = 0; column <= survey->cells; column++) {
        // Walks forward over the ground, to the place that each point shows.
        int32_t x = area.x + 2 * step * column;
        int32_t flat = area.y;
        int32_t behind = lifted(map, x, flat);
        int32_t ahead = lifted(map, x, flat + step);
        for (int32_t row = 0; row <= survey->cells; row++) {
            int32_t y = area.y + step * row;
            while (ahead <= y) {
                flat += step;
                behind = ahead;
                ahead = lifted(map, x, flat + step);
            }
            struct vec place = unproject_flat((struct point){x, flat + step * (y - behind) / (ahead - behind)});
            survey_edge(&survey->points[row][column], map, chunk.level, place);
            survey_place(&survey->points[row][column], &patch, swatches->noise, place);
        }
    }
}
