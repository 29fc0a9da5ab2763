// What a unit or a fort counts for in a fight. By the square law, it is the root of its hit points times its harm.
#include "game/ai/briefing.h"

enum {
    MOST_ARMOUR = 12, // that counts, so that a ram does not hide what is beside it
    STRONGEST = 4095,
    STRONGEST_FORT = 65535,
    A_MONK = 3 * A_SOLDIER / 2,
    USUAL_FORT_ARMOUR = 2, // melee; and
    USUAL_FORT_PIERCE_ARMOUR = 7,
    PARTS = 16,
};

void armour_of(const int32_t *numbers, uint8_t armour[2])
{
    armour[0] = (uint8_t)clamp_i32(numbers[NUMBER_MELEE_ARMOUR], 0, MOST_ARMOUR);
    armour[1] = (uint8_t)clamp_i32(numbers[NUMBER_PIERCE_ARMOUR], 0, MOST_ARMOUR);
}

void mix_add(struct mix *mix, const struct unit_type *type, const uint8_t armour[2])
{
    mix->count++;
    mix->armour[0] += armour[0];
    mix->armour[1] += armour[1];
    for (uint32_t classes = type->counts_as; classes; classes &= classes - 1)
        mix->classes[__builtin_ctz(classes)]++;
}

static int32_t bonus_of(const struct unit_type *type, const int32_t *numbers, uint32_t unit_class)
{
    return type->bonuses[unit_class] + (unit_class == type->bonus_against ? numbers[NUMBER_BONUS] : 0);
}

static bool pierces(const struct unit_type *type)
{
    return type->projectile && !type_has(type, TRAIT_CRUSHER);
}

// In PARTS of a hit point, of one blow, and from here on of a second's.
static int64_t blow_at(const struct unit_type *type, const int32_t *numbers, const struct mix *foes)
{
    if (type->layer == LAYER_SHIP)
        return (int64_t)PARTS * max_i32(1, numbers[NUMBER_DAMAGE] + bonus_of(type, numbers, CLASS_SHIP) - 3);
    int64_t more = -foes->armour[pierces(type)];
    for (uint32_t unit_class = 0; unit_class < CLASS_COUNT; unit_class++)
        more += foes->classes[unit_class] * bonus_of(type, numbers, unit_class);
    int64_t blow = (int64_t)PARTS * numbers[NUMBER_DAMAGE] + (foes->count ? PARTS * more / foes->count : 0);
    return blow > PARTS ? blow : PARTS;
}

static int64_t a_second(int64_t blow, const int32_t *numbers)
{
    return blow * FIXED_ONE / max_i32(numbers[NUMBER_RELOAD], FIXED_ONE / 20);
}

static int32_t root_of(int64_t harm, int64_t hit_points, int32_t most)
{
    uint32_t root =
        sqrt_u64((uint64_t)(harm < INT32_MAX ? harm : INT32_MAX) * (uint64_t)(hit_points > 1 ? hit_points : 1) * PARTS);
    return (int32_t)min_u32(root, (uint32_t)most);
}

uint16_t strength_of(const struct unit_type *type, const int32_t *numbers, int32_t hit_points, const struct mix *foes)
{
    enum role role = role_of(type);
    if (role == ROLE_MONK)
        return A_MONK;
    if (role != ROLE_SOLDIER && role != ROLE_WARSHIP)
        return role == ROLE_ENGINE ? A_SOLDIER / 2 : 0;
    int64_t harm = a_second(blow_at(type, numbers, foes), numbers);
    // With reach, more strike at once, and first.
    harm = harm * (8 * FIXED_ONE + numbers[NUMBER_RANGE] + 6LL * numbers[NUMBER_SPLASH]) / (8LL * FIXED_ONE);
    return (uint16_t)root_of(harm, hit_points, STRONGEST);
}

int32_t strength_of_fort(const struct unit_type *type, int32_t hit_points, uint32_t arrows, const struct mix *foes,
                         int32_t siege_ratio)
{
    int64_t harm = a_second(blow_at(type, type->base, foes), type->base) * arrows;
    return root_of(harm, (int64_t)hit_points * siege_ratio / PARTS, STRONGEST_FORT);
}

int32_t strength_siege_ratio(const struct briefing *briefing)
{
    int64_t at_units = 1, at_buildings = 1;
    for (uint32_t number = 0; number < briefing->rules->type_count; number++) {
        const struct unit_type *type = briefing_type(briefing, number);
        uint32_t count = briefing->player->owned[number];
        if (!count || (role_of(type) != ROLE_SOLDIER && role_of(type) != ROLE_ENGINE))
            continue;
        const int32_t *numbers = numbers_of_type(briefing->world, briefing->seat, number);
        int32_t blow = numbers[NUMBER_DAMAGE] + bonus_of(type, numbers, CLASS_BUILDING) -
                       (pierces(type) ? USUAL_FORT_PIERCE_ARMOUR : USUAL_FORT_ARMOUR);
        at_units += count * a_second(blow_at(type, numbers, &briefing->foe_mix), numbers);
        at_buildings += count * a_second((int64_t)PARTS * max_i32(blow, 1), numbers);
    }
    int64_t ratio = PARTS * at_units / at_buildings;
    return ratio < 6 * PARTS ? max_i32((int32_t)ratio, PARTS / 3) : 6 * PARTS;
}
