// The part of the rules that changes numbers: the stats, effects and technologies of data/.
#ifndef FYRD_GAME_SIM_EFFECTS_H
#define FYRD_GAME_SIM_EFFECTS_H

#include <fyrd/stats.h>

#include "game/sim/resources.h"

struct data_node;
struct data_reader;
struct data_sources;
struct rules;

enum { MAX_EFFECTS = 4096, MAX_TECHNOLOGIES = 256, MAX_AURAS = 8, MAX_AURA_RADIUS = 16 };
enum { MAX_PEOPLES = 32, MAX_BONUSES = 16, MAX_EFFECT_TYPES = 16, NONE = -1 };

// Anything that shows in a breakdown: a type's own numbers, an effect or a technology.
struct effect {
    const char *key;
    const char *name;  // for people
    const char *about; // a sentence for them, or ""
    const char *icon;  // its key unless given
    uint16_t classes;  // a bit for each enum unit_class that it acts on
    uint16_t type_count;
    uint16_t types[MAX_EFFECT_TYPES]; // that it acts on besides
};

// On what terms a player can have a type or a technology.
struct offer {
    int32_t cost[RESOURCE_COUNT];
    int32_t at;     // the type that trains, builds or researches it, or NONE
    int32_t after;  // the technology that must come first, or NONE
    int32_t needs;  // a type of building that the player must have, or NONE
    int32_t people; // the only one that has it, or NONE
    uint8_t age;    // the first in which it is offered, from 1
    bool withdrawn; // a mod has removed something that it depends on
};

struct technology {
    struct offer offer;
    fyrd_source source;
    uint32_t ticks;
    int32_t from, to;  // every unit of one type becomes the other; or NONE
    uint8_t opens_age; // or 0
    bool in_battle;    // a match with no economy offers it too, free
    uint8_t buildings; // so many kinds from the age of its offer must stand first
};

struct people {
    const char *key, *name, *about;
    fyrd_source first_bonus; // the others follow it
    uint32_t bonus_count;
};

// Source n is the numbers of type n; effects, technologies and peoples' bonuses follow. So 0, a type, can stand for no
// effect.
struct effects {
    const fyrd_stat_rules *stats; // the first are those of enum number
    struct effect *by_source;
    struct technology *technologies;
    uint32_t technology_count, kept_technologies;
    struct people peoples[MAX_PEOPLES];
    uint32_t people_count;
    fyrd_source auras[MAX_AURAS];
    uint32_t aura_count;
    fyrd_source high_ground;
};

// Reads stats.txt, effects.txt, technologies.txt and peoples.txt, and what `units`, the entries of the types, name.
void effects_read(struct rules *rules, struct data_reader *reader, const struct data_sources *sources,
                  const struct data_node *units);

static inline bool effect_suits(const struct effects *effects, fyrd_source source, uint32_t unit_class)
{
    return effects->by_source[source].classes >> unit_class & 1;
}

// By its class, or by name.
bool effect_suits_type(const struct rules *rules, fyrd_source source, uint32_t type);

#endif
