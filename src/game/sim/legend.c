// The colours of painted maps, and how a picture's are matched to them. Maps that people have painted rest on these.
#include "game/sim/legend.h"

enum {
    MOST_ENTRIES = 24,
    NEAR_COLOUR = 56, // further from every entry than this, a colour is a stray
    NEAR_BLEND = 24,  // unless it is this near to a blend of two
    NEAR_GREY = 20,
};

// By Rec. 709, the grounds are 30 apart in brightness, and the objects 11.
static const struct legend_entry grounds[] = {
    {0x60C538, GROUND_GRASS}, {0xB88040, GROUND_DIRT},     {0xF8E298, GROUND_SAND},  {0x186018, GROUND_FOREST},
    {0x696969, GROUND_ROCK},  {0x70D6F8, GROUND_SHALLOWS}, {0x102C94, GROUND_WATER},
};
static const struct legend_entry heights[MAP_MAX_ELEVATION + 1] = {
    {0x000000, 0}, {0x242424, 1}, {0x494949, 2}, {0x6D6D6D, 3},
    {0x929292, 4}, {0xB6B6B6, 5}, {0xDBDBDB, 6}, {0xFFFFFF, 7},
};
static const struct legend_entry objects[MOST_ENTRIES] = {
    {0x000000, SCENERY_NONE},     {0xFFFFFF, SCENERY_NONE},     {0x017C01, SCENERY_OAK},
    {0x0A472B, SCENERY_PINE},     {0x86D846, SCENERY_BIRCH},    {0x646464, SCENERY_ROCK},
    {0x627E01, SCENERY_BUSH},     {0xAB0450, SCENERY_BERRIES},  {0xFFE902, SCENERY_GOLD},
    {0xAFB1B7, SCENERY_STONE},    {0x47AAFE, SCENERY_FISH},     {0x4F1801, SCENERY_STUMP},
    {0xFDE6BE, SCENERY_SHEEP},    {0xC78651, SCENERY_DEER},     {0x8A411E, SCENERY_BOAR},
    {0xFFC0FF, SCENERY_RELIC},    {0x000293, LEGEND_START},     {0xED1702, LEGEND_START + 1},
    {0x00E801, LEGEND_START + 2}, {0xFFFF58, LEGEND_START + 3}, {0x03FDF1, LEGEND_START + 4},
    {0x2800C9, LEGEND_START + 5}, {0x9568DD, LEGEND_START + 6}, {0xFC6F01, LEGEND_START + 7},
};

const struct legend legends[MAP_LAYERS] = {
    {"ground", grounds, COUNT_OF(grounds)},
    {"height", heights, COUNT_OF(heights)},
    {"objects", objects, COUNT_OF(objects)},
};

uint32_t legend_colour(enum map_layer layer, uint8_t value)
{
    const struct legend *legend = &legends[layer];
    for (uint32_t i = 0; i < legend->count; i++)
        if (legend->entries[i].value == value)
            return legend->entries[i].colour;
    return legend->entries[0].colour;
}

struct shade {
    int32_t red, green, blue;
};

// A colour as it is, and the ways in which editors turn one to grey.
enum sight { IN_COLOUR, BY_REC_709, BY_REC_601, BY_LUMINANCE, SIGHTS };

// A grey has its level in `red` alone.
static struct shade seen(uint32_t colour, enum sight sight)
{
    struct shade shade = {(int32_t)(colour >> 16 & 255), (int32_t)(colour >> 8 & 255), (int32_t)(colour & 255)};
    switch (sight) {
    case BY_REC_709:
        return (struct shade){.red = (2126 * shade.red + 7152 * shade.green + 722 * shade.blue + 5000) / 10000};
    case BY_REC_601:
        return (struct shade){.red = (299 * shade.red + 587 * shade.green + 114 * shade.blue + 500) / 1000};
    case BY_LUMINANCE: {
        int32_t light = 2126 * shade.red * shade.red + 7152 * shade.green * shade.green + 722 * shade.blue * shade.blue;
        return (struct shade){.red = ((int32_t)sqrt_u64((uint64_t)light) + 50) / 100};
    }
    default:
        return shade;
    }
}

static struct shade difference(struct shade a, struct shade b)
{
    return (struct shade){a.red - b.red, a.green - b.green, a.blue - b.blue};
}

static int32_t dot(struct shade a, struct shade b)
{
    return a.red * b.red + a.green * b.green + a.blue * b.blue;
}

// As the soft edge of a brush leaves.
static bool is_blend(struct shade shade, struct shade from, struct shade to)
{
    struct shade line = difference(to, from);
    struct shade off = difference(shade, from);
    int64_t length = dot(line, line);
    int64_t along = dot(off, line);
    return along > 0 && along < length && dot(off, off) * length - along * along <= length * NEAR_BLEND * NEAR_BLEND;
}

struct match {
    uint32_t distance;
    uint8_t value;
    bool is_stray;
};

static struct match match_colour(enum map_layer layer, const struct shade *entries, enum sight sight, uint32_t colour)
{
    const struct legend *legend = &legends[layer];
    // Ground has no holes, and an object is there or not.
    if (colour >> 24 < (layer == MAP_OBJECTS ? 128U : 1U))
        return (struct match){0, legend->entries[0].value, layer == MAP_GROUND};
    struct shade shade = seen(colour, sight == IN_COLOUR ? IN_COLOUR : BY_REC_709);
    struct match match = {0};
    int32_t least = INT32_MAX;
    for (uint32_t i = 0; i < legend->count; i++) {
        struct shade off = difference(shade, entries[i]);
        if (dot(off, off) < least) {
            least = dot(off, off);
            match.value = legend->entries[i].value;
        }
    }
    match.distance = sqrt_u64((uint64_t)least);
    match.is_stray = match.distance > (sight == IN_COLOUR ? NEAR_COLOUR : NEAR_GREY);
    // Objects are painted over black or white, and so many blend into any colour.
    for (uint32_t i = 0; i < (layer == MAP_OBJECTS ? 2 : legend->count); i++)
        for (uint32_t j = i + 1; j < legend->count && match.is_stray; j++)
            match.is_stray = !is_blend(shade, entries[i], entries[j]);
    return match;
}

// The legend's levels are rounded down to multiples of `step`.
static struct legend_fit match_by(enum map_layer layer, enum sight sight, int32_t step, const uint32_t *colours,
                                  uint32_t count, uint8_t *values)
{
    struct shade entries[MOST_ENTRIES] = {0};
    for (uint32_t i = 0; i < legends[layer].count; i++) {
        struct shade shade = seen(legends[layer].entries[i].colour, sight);
        entries[i] = (struct shade){shade.red / step * step, shade.green / step * step, shade.blue / step * step};
    }
    struct legend_fit fit = {0};
    struct match match = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (i == 0 || colours[i] != colours[i - 1])
            match = match_colour(layer, entries, sight, colours[i]);
        values[i] = match.value;
        fit.misfit += match.distance;
        if (match.is_stray && fit.strays++ == 0)
            fit.first_stray = i;
    }
    return fit;
}

static bool is_grey(const uint32_t *colours, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (colours[i] >> 24 && (colours[i] & 0xFFFFFF) != (colours[i] & 255) * 0x010101)
            return false;
    return true;
}

static bool has_step(const uint32_t *colours, uint32_t count, int32_t step)
{
    for (uint32_t i = 0; i < count; i++) {
        struct shade shade = seen(colours[i], IN_COLOUR);
        if (shade.red % step || shade.green % step || shade.blue % step)
            return false;
    }
    return true;
}

struct legend_fit legend_match(enum map_layer layer, const uint32_t *colours, uint32_t count, uint8_t *values)
{
    if (layer == MAP_HEIGHT)
        return match_by(layer, BY_REC_709, 1, colours, count, values);
    enum sight best = is_grey(colours, count) ? BY_REC_709 : IN_COLOUR;
    // Cutting each channel to 4 bits or to 2 can leave a colour nearer to another's entry.
    for (int32_t step = 17; step <= (best == IN_COLOUR ? 85 : 17) && has_step(colours, count, step); step *= 5) {
        struct legend_fit fit = match_by(layer, best, step, colours, count, values);
        if (!fit.misfit)
            return fit;
    }
    struct legend_fit usual = match_by(layer, best, 1, colours, count, values);
    if (best == IN_COLOUR)
        return usual;
    // Only a much better fit speaks against the usual way.
    uint64_t least = usual.misfit / 2;
    for (enum sight sight = BY_REC_601; sight < SIGHTS && least > count / 2; sight++) {
        uint64_t misfit = match_by(layer, sight, 1, colours, count, values).misfit;
        if (misfit < least) {
            least = misfit;
            best = sight;
        }
    }
    return match_by(layer, best, 1, colours, count, values);
}
