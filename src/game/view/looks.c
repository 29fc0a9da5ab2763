// Resolves the rules' names against the pack.
#include "game/view/looks.h"

#include "engine/core/error.h"

// Widens `bounds` to hold a graphic, in whatever part of its tile it stands.
static void take_in(struct rect *bounds, const struct pack *pack, uint16_t graphic)
{
    enum { SLACK = TILE_WIDTH * 3 / 4 };
    struct rect own = pack_graphic_bounds(pack, graphic);
    int32_t left = min_i32(bounds->x, (own.x - SLACK) * DRAW_UNIT);
    int32_t top = min_i32(bounds->y, (own.y - SLACK) * DRAW_UNIT);
    int32_t right = max_i32(bounds->x + bounds->width, (own.x + own.width + SLACK) * DRAW_UNIT);
    int32_t bottom = max_i32(bounds->y + bounds->height, (own.y + own.height + SLACK) * DRAW_UNIT);
    *bounds = (struct rect){left, top, right - left, bottom - top};
}

// The mean over its directions, so that a raised spear does not lift the bar far off the head.
static int32_t height_of(const struct pack *pack, const struct look *look)
{
    int32_t sum = 0;
    for (uint32_t direction = 0; direction < look->idle.directions; direction++)
        sum -= pack_frame_bounds(pack, look->graphic, pack_frame(look->idle, direction, 0)).y;
    return sum * DRAW_UNIT / max_i32(look->idle.directions, 1);
}

static bool find_look(struct look *look, const struct unit_type *type, const struct pack *pack, fyrd_error *error)
{
    if (!pack_find_graphic(pack, type->graphic, &look->graphic, error))
        return false;
    pack_find_animation(pack, look->graphic, "idle", &look->idle);
    pack_find_animation(pack, look->graphic, "walk", &look->walk);
    pack_find_animation(pack, look->graphic, "attack", &look->attack);
    look->dies = pack_find_animation(pack, look->graphic, "die", &look->die);
    if (type->projectile) {
        if (!pack_find_graphic(pack, type->projectile, &look->missile_graphic, error))
            return false;
        pack_find_animation(pack, look->missile_graphic, "idle", &look->missile);
    }
    // Two paces are about four and a half times the radius.
    look->walk_ticks =
        (uint32_t)clamp_i32(type->radius * 9 / 2 / max_i32(per_tick(type->base[NUMBER_SPEED]), 1), 24, 120);
    look->attack_ticks = 2 * ticks_from_seconds(type->wind_up);
    look->height = height_of(pack, look);
    // A circle of one tile's radius is 45 pixels to each side. A unit's ring is a little outside its body.
    look->half_width = type->footprint
                           ? type->footprint * TILE_WIDTH / 2 * DRAW_UNIT
                           : (int32_t)((int64_t)type->radius * 45 * DRAW_UNIT >> FIXED_BITS) + 3 * DRAW_UNIT;
    return true;
}

bool looks_init(struct looks *looks, fyrd_arena *arena, const struct rules *rules, const struct pack *pack,
                fyrd_error *error)
{
    *looks = (struct looks){.types = FYRD_PUSH(arena, struct look, rules->type_count)};
    if (!looks->types)
        return error_set(error, FYRD_ERROR_MEMORY, "not enough memory for the looks of the units");
    for (uint32_t i = 0; i < rules->type_count; i++) {
        if (!find_look(&looks->types[i], &rules->types[i], pack, error))
            return false;
        take_in(rules->types[i].footprint ? &looks->building_bounds : &looks->unit_bounds, pack,
                looks->types[i].graphic);
    }
    for (uint32_t i = SCENERY_NONE + 1; i < SCENERY_FIRST_WILD; i++) {
        struct scenery_look *look = &looks->scenery[i];
        if (!pack_find_graphic(pack, scenery_graphic(i), &look->graphic, error))
            return false;
        pack_find_animation(pack, look->graphic, "idle", &look->variants);
        take_in(&looks->scenery_bounds, pack, look->graphic);
    }
    return true;
}
