// Sheep go to whoever finds them, deer run, boar charge, and carcasses rot. They are few, and take no room in a crowd.
#include "game/sim/wild.h"

#include "game/sim/plots.h"
#include "game/sim/system.h"
#include "game/sim/units.h"

enum {
    WILD_PERIOD = SEARCH_PERIOD,
    TAMING_RANGE = 3,        // tiles
    FLIGHT = 3 * FIXED_ONE,  // how far a hurt animal runs
    PURSUIT = 8 * FIXED_ONE, // how far off a fierce one still charges its foe
    GRAZING_TURNS = 60,      // between its few steps, on average
    GRAZING_PACE = FIXED_ONE / 3,
};

static const struct nav_mover ON_FOOT = {.layer = LAYER_SMALL};

uint32_t wild_count_on(const struct map *map)
{
    uint32_t count = 0;
    for (int32_t index = 0; index < map->width * map->height; index++)
        count += map->scenery[index] >= SCENERY_FIRST_WILD;
    return count;
}

fyrd_entity wild_spawn(struct world *world, uint32_t type, struct vec position)
{
    fyrd_entity entity = fyrd_ecs_spawn(world->ecs, world->work->wild_set);
    if (!entity)
        return 0;
    const struct unit_type *kind = &world->rules->types[type];
    *(struct vec *)fyrd_ecs_get(world->ecs, entity, POSITION) = position;
    ((struct health *)fyrd_ecs_get(world->ecs, entity, HEALTH))->points = kind->base[NUMBER_HIT_POINTS];
    ((struct pose *)fyrd_ecs_get(world->ecs, entity, POSE))->facing =
        (uint8_t)(world_draw(world, entity, PURPOSE_WILD) % 8);
    *(struct wild *)fyrd_ecs_add(world->ecs, entity, WILD) =
        (struct wild){.goal = position, .food = kind->food, .type = (uint16_t)type};
    return entity;
}

void wild_deploy(struct world *world)
{
    struct map *map = &world->map;
    for (uint32_t scenery = SCENERY_FIRST_WILD; scenery < SCENERY_COUNT; scenery++) {
        int32_t type = rules_find_type(world->rules, scenery_names[scenery]);
        for (int32_t index = 0; index < map->width * map->height; index++) {
            if (map->scenery[index] != scenery)
                continue;
            map->scenery[index] = SCENERY_NONE;
            struct nav_tile tile = {index % map->width, index / map->width};
            if (type != NONE && type < (int32_t)world->rules->kept_types && !world->rules->types[type].footprint)
                wild_spawn(world, (uint32_t)type, nav_centre(nav_nearest_reachable(world->nav, ON_FOOT, tile, tile)));
        }
    }
}

static void lay_out(struct world *world, fyrd_entity animal, struct wild *wild)
{
    wild->state = WILD_CARCASS;
    wild->step = (struct vec){0, 0};
    wild->foe = 0;
    wild->due = world->tick + ticks_from_seconds(world->rules->economy.rot_time);
    ((struct health *)fyrd_ecs_get(world->ecs, animal, HEALTH))->points = 0;
    struct pose *pose = fyrd_ecs_get(world->ecs, animal, POSE);
    *pose = (struct pose){.since = world->tick, .facing = pose->facing};
    wild_carve(world, animal, 0);
}

void wild_butcher(struct world *world, fyrd_entity animal, uint32_t type)
{
    struct wild *wild = fyrd_ecs_add(world->ecs, animal, WILD);
    *wild = (struct wild){.food = world->rules->types[type].food, .type = (uint16_t)type};
    fyrd_ecs_respawn(world->ecs, animal, world->work->wild_set);
    lay_out(world, animal, wild);
}

void wild_hurt(struct world *world, fyrd_entity animal, fyrd_entity hunter, int32_t damage)
{
    struct wild *wild = fyrd_ecs_get(world->ecs, animal, WILD);
    struct health *health = fyrd_ecs_get(world->ecs, animal, HEALTH);
    health->points -= damage;
    health->hurt_tick = world->tick;
    if (!wild->foe)
        wild->foe = hunter;
    if (health->points <= 0)
        lay_out(world, animal, wild);
}

void wild_carve(struct world *world, fyrd_entity carcass, int32_t amount)
{
    struct wild *wild = fyrd_ecs_get(world->ecs, carcass, WILD);
    wild->food -= amount;
    if (wild->food > 0)
        return;
    world->commons.exhausted[FOOD] += world->rules->types[wild->type].food;
    fyrd_ecs_destroy(world->ecs, carcass);
}

void wild_clear(struct world *world, struct tile_box plot)
{
    fyrd_view view = fyrd_view_of(world->ecs, WILD);
    while (fyrd_view_next(&view)) {
        struct wild *wild = fyrd_view_write(&view, 0);
        for (uint32_t i = 0; i < view.count; i++) {
            struct vec *position = fyrd_ecs_get(world->ecs, view.entities[i], POSITION);
            struct tile tile = tile_of(*position);
            if (tile_box_has(plot, tile) && !is_open_at(world, ON_FOOT, *position) &&
                plot_outside(world, ON_FOOT, plot, *position, 0, &tile))
                wild[i].goal = *position = tile_centre(tile);
        }
    }
}

// An animal's turn ---------------------------------------------------------------------------------------------------

struct beast {
    fyrd_entity entity;
    struct vec position;
    const struct unit_type *type;
    struct wild *wild;
    struct pose *pose;
};

// The seat of the nearest walker, or MAX_SEATS.
static uint32_t finder_of(const struct world *world, struct vec position)
{
    struct tile_box box = map_box_round(&world->map, position, fixed_from_int(TAMING_RANGE));
    int64_t least = (int64_t)TAMING_RANGE * TAMING_RANGE * FIXED_ONE * FIXED_ONE;
    uint32_t seat = MAX_SEATS;
    for (int32_t y = box.from.y; y <= box.to.y; y++) {
        struct body_range bodies = grid_row(&world->grid, box.from.x, y, box.to.x - box.from.x + 1);
        for (const struct body *body = bodies.begin; body < bodies.end; body++) {
            int64_t distance = vec_distance_squared(body->position, position);
            if ((body->motion.flags & MOTION_AFLOAT) || world->players[body->motion.seat].defeated ||
                distance > least || (distance == least && body->motion.seat > seat))
                continue;
            least = distance;
            seat = body->motion.seat;
        }
    }
    return seat;
}

// Sets the step for the coming turn. It stops short of a wall, since it knows no way round.
static void head_for_goal(const struct world *world, const struct beast *beast, fixed speed)
{
    struct wild *wild = beast->wild;
    struct vec line = vec_sub(wild->goal, beast->position);
    fixed distance = vec_length(line);
    struct vec step = vec_scale(vec_direction(line, distance), min_i32(speed, distance / WILD_PERIOD));
    struct vec end = {beast->position.x + step.x * WILD_PERIOD, beast->position.y + step.y * WILD_PERIOD};
    if (distance < FIXED_ONE / 16 || !nav_line_clear(world->nav, ON_FOOT, beast->position, end)) {
        wild->goal = beast->position;
        if (world->tick >= wild->due)
            pose_begin(beast->pose, ACTIVITY_IDLE, world->tick);
        return;
    }
    wild->step = step;
    pose_begin(beast->pose, ACTIVITY_WALK, world->tick);
    beast->pose->facing = facing_of(line);
}

static void charge(struct world *world, const struct beast *beast, struct vec foe)
{
    struct wild *wild = beast->wild;
    bool is_in_reach =
        vec_within(foe, beast->position, beast->type->radius + beast->type->base[NUMBER_RANGE] + FIXED_ONE / 4);
    wild->goal = is_in_reach ? beast->position : foe;
    if (!is_in_reach || world->tick < wild->due)
        return;
    wild->due = world->tick + ticks_from_seconds(beast->type->base[NUMBER_RELOAD]);
    *beast->pose = (struct pose){
        .since = world->tick, .activity = ACTIVITY_ATTACK, .facing = facing_of(vec_sub(foe, beast->position))};
    unit_hurt(world, wild->foe,
              (struct blow){.damage = beast->type->base[NUMBER_DAMAGE], .type = wild->type, .seat = NO_KILLER});
}

static void behave(struct world *world, const struct beast *beast)
{
    struct wild *wild = beast->wild;
    fixed speed = per_tick(beast->type->base[NUMBER_SPEED]);
    bool has_foe = fyrd_ecs_enabled(world->ecs, wild->foe) && fyrd_ecs_read(world->ecs, wild->foe, UNIT);
    const struct vec *foe = has_foe ? fyrd_ecs_read(world->ecs, wild->foe, POSITION) : NULL;
    uint32_t draw = world_draw(world, beast->entity, PURPOSE_WILD);
    bool is_hurt = ((const struct health *)fyrd_ecs_read(world->ecs, beast->entity, HEALTH))->hurt_tick != 0;
    if (foe && type_has(beast->type, TRAIT_FIERCE) && vec_within(*foe, beast->position, PURSUIT)) {
        charge(world, beast, *foe);
    } else if (wild->foe) {
        if (foe && !type_has(beast->type, TRAIT_FIERCE))
            wild->goal =
                vec_add(beast->position, vec_scale(vec_exact_direction(vec_sub(beast->position, *foe)), FLIGHT));
        wild->goal = map_clamp(&world->map, wild->goal);
        wild->foe = 0;
    } else if (draw % GRAZING_TURNS == 0) {
        // It stays on its tile, so that a fair start stays fair.
        struct tile tile = tile_of(beast->position);
        wild->goal = box_point((struct tile_box){tile, tile}, (uint32_t)random_mix(draw));
    }
    head_for_goal(world, beast, is_hurt ? speed : fixed_mul(speed, GRAZING_PACE));
}

static void take_turn(struct world *world, fyrd_entity entity, uint32_t what)
{
    (void)what;
    struct wild *wild = fyrd_ecs_get(world->ecs, entity, WILD);
    if (!wild)
        return;
    const struct beast beast = {entity, *(const struct vec *)fyrd_ecs_read(world->ecs, entity, POSITION),
                                &world->rules->types[wild->type], wild, fyrd_ecs_get(world->ecs, entity, POSE)};
    wild->step = (struct vec){0, 0};
    if (wild->state == WILD_CARCASS) {
        wild->due = world->tick + ticks_from_seconds(world->rules->economy.rot_time);
        if (wild->food > 0) {
            world->commons.spilt[FOOD]++;
            wild_carve(world, entity, 1);
        }
        return;
    }
    uint32_t finder = type_has(beast.type, TRAIT_TAME) ? finder_of(world, beast.position) : MAX_SEATS;
    if (finder == MAX_SEATS || !unit_tame(world, entity, (uint8_t)finder))
        behave(world, &beast);
}

void wild_tick(struct world *world)
{
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)world->ecs, WILD);
    while (fyrd_view_next(&view)) {
        const struct wild *wild = fyrd_view_read(&view, 0);
        for (uint32_t i = 0; i < view.count; i++) {
            if (wild[i].step.x | wild[i].step.y) {
                struct vec *position = fyrd_ecs_get(world->ecs, view.entities[i], POSITION);
                *position = map_clamp(&world->map, vec_add(*position, wild[i].step));
            }
            if (is_turn(world, view.entities[i], WILD_PERIOD) &&
                (wild[i].state == WILD_CARCASS ? world->tick >= wild[i].due
                                               : world->rules->types[wild[i].type].unit_class != CLASS_RELIC))
                gather(world, view.entities[i], 0);
        }
    }
    gather_resolve(world, take_turn, 1U << POSITION);
}
