// Hears the land in view: wind, leaves, water and birds; and the din of a battle, which silences the birds.
#include <math.h>

#include "game/sound/soundscape_local.h"

enum { SURVEY_MICROSECONDS = 250000, SAMPLES_A_SIDE = 10, SAMPLES = SAMPLES_A_SIDE * SAMPLES_A_SIDE };

// How much of the picture is of one kind, and where.
struct patch {
    uint32_t count;
    float across; // summed
};

struct landscape {
    struct patch land, woods, water;
};

// Land that has been explored is in the picture, so its sound gives nothing away. Trees may have been felled since.
static struct landscape survey(const struct hearing *hearing)
{
    const struct scene *scene = &hearing->scene;
    const struct rect *area = &hearing->earshot;
    struct landscape found = {0};
    for (int32_t i = 0; i < SAMPLES; i++) {
        struct point point = {area->x + area->width / (2 * SAMPLES_A_SIDE) * (2 * (i % SAMPLES_A_SIDE) + 1),
                              area->y + area->height / (2 * SAMPLES_A_SIDE) * (2 * (i / SAMPLES_A_SIDE) + 1)};
        struct tile tile = tile_of(unproject_flat(point));
        if (!map_contains(scene->map, tile.x, tile.y))
            continue;
        uint32_t index = map_index(scene->map, tile.x, tile.y);
        if (scene->fogged && vision_at(&scene->world->vision, scene->team, index) == UNEXPLORED)
            continue;
        uint8_t ground = scene->map->ground[index];
        struct patch *patch = ground == GROUND_WATER || ground == GROUND_SHALLOWS ? &found.water
                              : ground == GROUND_FOREST                           ? &found.woods
                                                                                  : &found.land;
        patch->count++;
        patch->across += hearing_across(hearing, point);
    }
    return found;
}

static float share_of(struct patch patch)
{
    return (float)patch.count / SAMPLES;
}

static float pan_of(struct patch patch)
{
    return patch.count ? 0.7F * patch.across / (float)patch.count : 0;
}

static void maybe_sing(const struct hearing *hearing, enum named bird, float a_minute, struct patch where)
{
    struct soundscape *scape = hearing->scape;
    if ((float)random_next_below(&scape->random, 60000000) >= a_minute * SURVEY_MICROSECONDS)
        return;
    float gain = 0.4F + (float)random_next_below(&scape->random, 60) / 100;
    float aside = (float)random_next_below(&scape->random, 100) / 100 - 0.5F;
    soundscape_play(scape, scape->named[bird], gain * hearing->nearness, pan_of(where) + aside);
}

void hear_land(const struct hearing *hearing, uint32_t microseconds)
{
    struct soundscape *scape = hearing->scape;
    scape->since_survey += min_u32(microseconds, SURVEY_MICROSECONDS);
    if (scape->since_survey < SURVEY_MICROSECONDS)
        return;
    scape->since_survey = 0;
    struct landscape found = survey(hearing);
    // It starts at 8 who are fighting, and is full at 256.
    float din = fminf(log2f(fmaxf(scape->fighters, 8) / 8) / 5, 1);
    soundscape_play(scape, scape->named[NAMED_DIN], din, scape->fight_pan);
    soundscape_play(scape, scape->named[NAMED_WIND], 1 - 0.5F * hearing->nearness, 0);
    soundscape_play(scape, scape->named[NAMED_LEAVES], hearing->nearness * sqrtf(share_of(found.woods)),
                    pan_of(found.woods));
    soundscape_play(scape, scape->named[NAMED_WATER], hearing->nearness * sqrtf(share_of(found.water)),
                    pan_of(found.water));
    if (scape->fighters >= 1)
        return;
    maybe_sing(hearing, NAMED_BIRD, 10 * sqrtf(share_of(found.woods)), found.woods);
    maybe_sing(hearing, NAMED_OTHER_BIRD, 3 * share_of(found.land) + 4 * share_of(found.woods), found.land);
    maybe_sing(hearing, NAMED_GULL, 5 * share_of(found.water), found.water);
}
