// What the parts of the soundscape share.
#ifndef FYRD_GAME_SOUND_SOUNDSCAPE_LOCAL_H
#define FYRD_GAME_SOUND_SOUNDSCAPE_LOCAL_H

#include "engine/core/random.h"
#include "game/sound/soundscape.h"
#include "game/view/scene.h"

// Each is the sound's name in capitals. The loops come first.
enum named {
    NAMED_WIND,
    NAMED_LEAVES,
    NAMED_WATER,
    NAMED_DIN,
    NAMED_BIRD,
    NAMED_OTHER_BIRD,
    NAMED_GULL,
    NAMED_CHOP,
    NAMED_MINE,
    NAMED_FORAGE,
    NAMED_BUTCHER,
    NAMED_FISH,
    NAMED_FARM,
    NAMED_HAMMER,
    NAMED_HUNT,
    NAMED_HEAL,
    NAMED_CHANT,
    NAMED_ORDER_ATTACK,
    NAMED_ORDER_BUILD,
    NAMED_COINS,
    NAMED_REFUSED,
    NAMED_NOTICE,
    NAMED_BUILT,
    NAMED_RESEARCHED,
    NAMED_AGE,
    NAMED_HOUSED,
    NAMED_UNDER_ATTACK,
    NAMED_CONVERTED,
    NAMED_ALARM_BELL,
    NAMED_TOLLING,
    NAMED_VICTORY,
    NAMED_DEFEAT,
    NAMED_COUNT,
    NAMED_LOOPS = NAMED_BIRD,
};

// The sounds of one type of unit.
struct voice_box {
    uint16_t select, order, trained, blow, launch, land, death;
};

struct soundscape {
    struct soundscape_def def;
    uint16_t named[NAMED_COUNT];
    struct voice_box *types;
    struct random_stream random;

    // How far it has listened.
    uint32_t tick;
    uint64_t deaths, tidings;
    uint64_t selection; // a digest
    bool has_ended;

    uint32_t since_survey; // microseconds
    float fighters;        // in view, smoothed
    float fight_pan;
};

// One frame's listening.
struct hearing {
    struct soundscape *scape;
    struct scene scene;
    struct rect earshot; // in world units: the picture, and a margin
    float nearness;      // a gain, which is less from a far zoom
    uint32_t ticks;      // that are new
};

void soundscape_play(const struct soundscape *scape, uint16_t sound, float gain, float pan);

// From -1 to 1 across the earshot.
static inline float hearing_across(const struct hearing *hearing, struct point point)
{
    return 2 * (float)(point.x - hearing->earshot.x) / (float)hearing->earshot.width - 1;
}

void hear_field(const struct hearing *hearing); // units, missiles and deaths
void hear_land(const struct hearing *hearing, uint32_t microseconds);
void hear_tidings(const struct hearing *hearing);

#endif
