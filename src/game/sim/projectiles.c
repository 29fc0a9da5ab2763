// Missiles fly to a point, and hit their target if it is there when they land.
#include "game/sim/projectiles.h"

#include "game/sim/blows.h"
#include "game/sim/numbers.h"
#include "game/sim/system.h"

enum {
    HIT_MARGIN = FIXED_ONE * 3 / 10, // beyond the target's radius
    LEAST_MISS = FIXED_HALF,         // likewise
    LONGEST_LEAD = 256,              // ticks
};

// A point of the square of half-side one, from some bits of a draw.
static struct vec scatter(uint32_t draw)
{
    return (struct vec){((int32_t)(draw & 255) * 2 - 255) * 256, ((int32_t)(draw >> 8 & 255) * 2 - 255) * 256};
}

static uint32_t draw_for(const struct world *world, struct shot shot)
{
    return (uint32_t)random_mix((uint64_t)shot.arrow << 32 | world_draw(world, shot.shooter, PURPOSE_AIM));
}

// A shot that is not true falls up to a tile wide. Nobody misses a building or the ground.
static struct vec aim(const struct world *world, struct shot shot, const struct motion *motion, int32_t accuracy)
{
    uint32_t draw = accuracy < 100 ? draw_for(world, shot) : 0;
    if (accuracy >= 100 || (int32_t)random_below(draw, 100) < accuracy)
        return (struct vec){0, 0};
    struct vec wide = scatter(draw);
    fixed length = vec_length(wide);
    return vec_scale(vec_direction(wide, length), motion->radius + LEAST_MISS + length / 3);
}

bool projectile_launch(struct world *world, struct shot shot)
{
    struct workspace *work = world->work;
    fyrd_entity entity =
        work->projectile_count < work->projectile_capacity ? fyrd_ecs_spawn(world->ecs, work->projectile_set) : 0;
    if (!entity)
        return false;
    work->projectile_count++;
    const struct unit *unit = fyrd_ecs_read(world->ecs, shot.shooter, UNIT);
    const struct unit_type *type = world_type_of(world, unit);
    const int32_t *numbers = numbers_of(world, unit);
    struct vec from = *(const struct vec *)fyrd_ecs_read(world->ecs, shot.shooter, POSITION);
    if (shot.arrow)
        from = vec_add(from, vec_scale(scatter(draw_for(world, shot)), type->footprint * FIXED_ONE / 3));
    struct vec to = shot.target ? *(const struct vec *)fyrd_ecs_read(world->ecs, shot.target, POSITION) : shot.ground;
    int32_t ticks = 1 + vec_length(vec_sub(to, from)) / per_tick(type->projectile_speed);
    const struct motion *motion = fyrd_ecs_read(world->ecs, shot.target, MOTION);
    if (motion) {
        int32_t lead = type_has(type, TRAIT_CRUSHER) ? 0 : min_i32(ticks, LONGEST_LEAD);
        to = vec_add(to, (struct vec){motion->step_x * lead, motion->step_y * lead});
        to = map_clamp(&world->map, vec_add(to, aim(world, shot, motion, numbers[NUMBER_ACCURACY])));
    }
    int32_t damage = numbers[NUMBER_DAMAGE];
    if (shot.target && !numbers[NUMBER_SPLASH])
        damage += blow_bonus(type, numbers, world_type_of(world, fyrd_ecs_read(world->ecs, shot.target, UNIT)));
    *(struct projectile *)fyrd_ecs_get(world->ecs, entity, PROJECTILE) =
        (struct projectile){.target = shot.target,
                            .from = from,
                            .to = to,
                            .launch_tick = world->tick,
                            .land_tick = world->tick + (uint32_t)ticks,
                            .damage = damage,
                            .splash = numbers[NUMBER_SPLASH],
                            .type = unit->type,
                            .seat = unit->seat};
    return true;
}

static bool finds_target(const struct world *world, const struct projectile *projectile)
{
    const struct unit *victim = fyrd_ecs_read(world->ecs, projectile->target, UNIT);
    return victim && victim->team != world->players[projectile->seat].team &&
           fyrd_ecs_enabled(world->ecs, projectile->target) &&
           vec_within(*(const struct vec *)fyrd_ecs_read(world->ecs, projectile->target, POSITION), projectile->to,
                      world_type_of(world, victim)->radius + HIT_MARGIN);
}

static void land(struct world *world, fyrd_entity entity, uint32_t what)
{
    (void)what;
    const struct projectile *projectile = fyrd_ecs_read(world->ecs, entity, PROJECTILE);
    struct blow blow = {.damage = projectile->damage, .type = projectile->type, .seat = projectile->seat};
    if (projectile->splash) {
        blow_splash(world, blow, projectile->to, projectile->splash, projectile->from);
    } else if (finds_target(world, projectile)) {
        unit_hurt(world, projectile->target, blow);
        blow_answer(world, projectile->target, blow, projectile->from);
    }
    fyrd_ecs_destroy(world->ecs, entity);
    world->work->projectile_count--;
}

static void find_landings(struct world *world, struct part part)
{
    fyrd_view view = part_split(part, fyrd_view_of(world->ecs, PROJECTILE));
    while (fyrd_view_next(&view)) {
        const struct projectile *projectile = fyrd_view_read(&view, 0);
        for (uint32_t i = 0; i < view.count; i++) {
            prefetch_stream(&projectile[i], sizeof *projectile);
            if (projectile[i].land_tick == world->tick)
                gather(world, view.entities[i], fyrd_entity_index(projectile[i].target));
        }
    }
}

void projectiles_tick(struct world *world)
{
    system_run(world, find_landings);
    gather_resolve_pairs(world, land, 1U << PROJECTILE, READS_OF_A_VICTIM | 1U << TARGET);
}
