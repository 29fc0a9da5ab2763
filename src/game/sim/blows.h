// What one blow or missile does. One thread at a time.
#ifndef FYRD_GAME_SIM_BLOWS_H
#define FYRD_GAME_SIM_BLOWS_H

#include "game/sim/units.h"

// What a type with these numbers adds to its damage against another.
static inline int32_t blow_bonus(const struct unit_type *type, const int32_t *numbers, const struct unit_type *victim)
{
    int32_t bonus = victim->counts_as >> type->bonus_against & 1 ? numbers[NUMBER_BONUS] : 0;
    for (uint32_t classes = victim->counts_as; classes; classes &= classes - 1)
        bonus += type->bonuses[__builtin_ctz(classes)];
    return bonus;
}

// Which armour a type's blows meet.
static inline enum number blow_armour(const struct unit_type *type)
{
    return type->projectile && !type_has(type, TRAIT_CRUSHER) ? NUMBER_PIERCE_ARMOUR : NUMBER_MELEE_ARMOUR;
}

// Whether it is set up, or has no need to be.
static inline bool rig_is_ready(const struct world *world, fyrd_entity entity)
{
    const struct rig *rig = fyrd_ecs_read(world->ecs, entity, RIG);
    return !rig || rig->state == RIG_STANDING;
}

// Hurts all who are within `radius` of `centre`, friends too, and the building that is there. The blow has no bonus
// yet.
void blow_splash(struct world *world, struct blow blow, struct vec centre, fixed radius, struct vec from);

// A soldier who is shot at from `from`, and has nothing else to do, goes there.
void blow_answer(struct world *world, fyrd_entity victim, struct blow blow, struct vec from);

// Tells the victim's owner, unless it has lately been told of a fight near there.
void blow_raise_alarm(struct world *world, fyrd_entity victim, const struct unit *unit, struct blow blow);

#endif
