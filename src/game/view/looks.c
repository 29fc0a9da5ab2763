// Resolves the rules' names against the pack.
#include "game/view/looks.h"

#include <stdio.h>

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

static struct pack_animation optional(const struct pack *pack, uint16_t graphic, const char *name)
{
    struct pack_animation animation;
    return pack_find_animation(pack, graphic, name, &animation) ? animation : (struct pack_animation){0};
}

// NAME_4 serves the fourth age; failing that NAME_3, and so on down to NAME.
static struct pack_animation aged(const struct pack *pack, uint16_t graphic, const char *name, uint32_t age)
{
    for (; age > 1; age--) {
        char own[PACK_NAME_SIZE];
        snprintf(own, sizeof own, "%s_%u", name, age);
        struct pack_animation animation = optional(pack, graphic, own);
        if (animation.steps)
            return animation;
    }
    return optional(pack, graphic, name);
}

// `down` sixteenths of the way from the top of its walls to its anchor, at `x` pixels. A flagpole is too thin to count.
static struct point roof_spot(const struct pack *pack, uint16_t graphic, uint16_t frame, int32_t x, int32_t down)
{
    int32_t y = pack_frame_bounds(pack, graphic, frame).y;
    while (y < 0 &&
           !(pack_frame_covers(pack, graphic, frame, x - 4, y + 12) &&
             pack_frame_covers(pack, graphic, frame, x + 4, y + 12) && pack_frame_covers(pack, graphic, frame, x, y)))
        y++;
    return (struct point){x * DRAW_UNIT, y * (16 - down) * DRAW_UNIT / 16};
}

static void find_dress(struct dress *dress, const struct look *look, const struct pack *pack, uint32_t age)
{
    static const struct point spots[ROOF_SPOTS] = {{4, 2}, {-3, 6}, {7, 8}, {-9, 9}}; // in sixteenths
    uint16_t graphic = look->graphic;
    *dress = (struct dress){.idle = aged(pack, graphic, "idle", age),
                            .site = aged(pack, graphic, "site", age),
                            .die = aged(pack, graphic, "die", age),
                            .open = aged(pack, graphic, "open", age),
                            .crop = aged(pack, graphic, "crop", age),
                            .arms = {aged(pack, graphic, "arm", age), aged(pack, graphic, "slant_arm", age)},
                            .runs = {aged(pack, graphic, "run", age), aged(pack, graphic, "slant_run", age)}};
    if (!dress->idle.steps)
        dress->idle = look->idle;
    dress->height = -pack_frame_bounds(pack, graphic, dress->idle.first).y * DRAW_UNIT;
    for (uint32_t i = 0; i < ROOF_SPOTS; i++)
        dress->roof[i] =
            roof_spot(pack, graphic, dress->idle.first, look->half_width / DRAW_UNIT * spots[i].x / 16, spots[i].y);
}

static void find_tasks(struct look *look, const struct pack *pack)
{
    static const char *const works[ACTIVITY_COUNT] = {
        [ACTIVITY_CHOP] = "chop", [ACTIVITY_MINE] = "mine",   [ACTIVITY_FORAGE] = "forage",
        [ACTIVITY_FARM] = "farm", [ACTIVITY_BUILD] = "build", [ACTIVITY_HUNT] = "hunt"};
    static const char *const loads[RESOURCE_COUNT] = {
        [FOOD] = "carry_food", [WOOD] = "carry_wood", [GOLD] = "carry_gold", [STONE] = "carry_stone"};
    struct tasks *tasks = look->tasks;
    for (uint32_t i = 0; i < ACTIVITY_COUNT; i++)
        if (works[i] && !pack_find_animation(pack, look->graphic, works[i], &tasks->work[i]))
            tasks->work[i] = look->attack;
    for (uint32_t i = 0; i < RESOURCE_COUNT; i++) {
        tasks->carrying[i] = optional(pack, look->graphic, loads[i]);
        look->is_laden |= tasks->carrying[i].steps > 0;
    }
    if (!look->missile.steps && optional(pack, look->graphic, "hunt").steps &&
        pack_find_graphic(pack, "javelin", &look->missile_graphic, NULL))
        pack_find_animation(pack, look->missile_graphic, "idle", &look->missile);
    tasks->carrying_relic = optional(pack, look->graphic, "carry_relic");
    tasks->packed = optional(pack, look->graphic, "rest");
    tasks->carcass = optional(pack, look->graphic, "carcass");
    look->is_laden |= tasks->carrying_relic.steps || tasks->packed.steps;
}

static const char *stand_in_for(const struct unit_type *type)
{
    static const char *const movers[CLASS_COUNT] = {
        [CLASS_ARCHER] = "archer",   [CLASS_CAVALRY] = "knight", [CLASS_MONK] = "monk",   [CLASS_SHIP] = "galley",
        [CLASS_WORKER] = "villager", [CLASS_SIEGE] = "ram",      [CLASS_ANIMAL] = "deer", [CLASS_RELIC] = "relic"};
    static const char *const buildings[] = {"tower", "house", "barracks", "castle", "wonder"};
    if (type->footprint)
        return buildings[min_u32((uint32_t)type->footprint, COUNT_OF(buildings)) - 1];
    return movers[type->unit_class] ? movers[type->unit_class] : "spearman";
}

// A stored match may name the art of a mod that is gone, and must open all the same.
static bool find_look(struct look *look, const struct unit_type *type, const struct pack *pack, bool is_stored,
                      fyrd_error *error)
{
    if (!pack_find_graphic(pack, type->graphic, &look->graphic, is_stored ? NULL : error) &&
        !(is_stored && (pack_find_graphic(pack, type->key, &look->graphic, NULL) ||
                        pack_find_graphic(pack, stand_in_for(type), &look->graphic, error))))
        return false;
    pack_find_animation(pack, look->graphic, "idle", &look->idle);
    pack_find_animation(pack, look->graphic, "walk", &look->walk);
    pack_find_animation(pack, look->graphic, "attack", &look->attack);
    look->dies = pack_find_animation(pack, look->graphic, "die", &look->die);
    if (type->projectile) {
        if (!pack_find_graphic(pack, type->projectile, &look->missile_graphic, is_stored ? NULL : error) &&
            !(is_stored && pack_find_graphic(pack, "arrow", &look->missile_graphic, error)))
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
    for (uint32_t age = 1; look->dresses && age <= AGE_COUNT; age++)
        find_dress(&look->dresses[age - 1], look, pack, age);
    if (look->tasks)
        find_tasks(look, pack);
    return true;
}

static struct prop find_prop(const struct pack *pack, const char *name)
{
    struct prop prop = {0};
    if (pack_find_graphic(pack, name, &prop.graphic, NULL))
        pack_find_animation(pack, prop.graphic, "idle", &prop.animation);
    return prop;
}

static bool find_scenery(struct scenery_look *look, uint32_t kind, const struct pack *pack, fyrd_error *error)
{
    static const char *const stages[WEAR_STAGES] = {"swim", "worked", "spent"};
    uint16_t graphic = 0;
    if (!pack_find_graphic(pack, scenery_graphic(kind), &graphic, error))
        return false;
    look->is_tall = kind == SCENERY_OAK || kind == SCENERY_PINE || kind == SCENERY_BIRCH;
    look->moves = optional(pack, graphic, stages[0]).steps > 0;
    struct prop prop = find_prop(pack, scenery_graphic(kind)), felled = find_prop(pack, "felled_tree");
    for (uint32_t i = 0; i < WEAR_STAGES; i++) {
        struct pack_animation own = optional(pack, graphic, stages[i]);
        if (own.steps)
            prop = (struct prop){graphic, own};
        else if (i == 1 && look->is_tall && felled.animation.steps)
            prop = felled;
        look->stages[i] = prop;
    }
    return true;
}

bool looks_init(struct looks *looks, fyrd_arena *arena, const struct setup *setup, const struct pack *pack,
                fyrd_error *error)
{
    const struct rules *rules = &setup->rules;
    *looks = (struct looks){.types = FYRD_PUSH(arena, struct look, rules->type_count)};
    if (!looks->types)
        return error_set(error, FYRD_ERROR_MEMORY, "not enough memory for the looks of the units");
    for (uint32_t i = 0; i < rules->type_count; i++) {
        struct look *look = &looks->types[i];
        look->dresses = rules->types[i].footprint ? FYRD_PUSH(arena, struct dress, AGE_COUNT) : NULL;
        look->tasks = rules->types[i].footprint ? NULL : FYRD_PUSH(arena, struct tasks, 1);
        if (!look->dresses && !look->tasks)
            return error_set(error, FYRD_ERROR_MEMORY, "not enough memory for the looks of the units");
        if (!find_look(look, &rules->types[i], pack, setup->sources.is_stored, error))
            return false;
        take_in(rules->types[i].footprint ? &looks->building_bounds : &looks->unit_bounds, pack,
                looks->types[i].graphic);
    }
    for (uint32_t i = SCENERY_NONE + 1; i < SCENERY_FIRST_WILD; i++) {
        if (!find_scenery(&looks->scenery[i], i, pack, error))
            return false;
        for (uint32_t stage = 0; stage < WEAR_STAGES; stage++)
            take_in(&looks->scenery_bounds, pack, looks->scenery[i].stages[stage].graphic);
    }
    looks->burning = find_prop(pack, "burning");
    looks->garrison_flag = find_prop(pack, "garrison_flag");
    looks->rally_flag = find_prop(pack, "rally_flag");
    return true;
}
