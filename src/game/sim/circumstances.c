// Effects come and go: the timed ones end, and each unit in its turn takes those of where it stands.
#include "game/sim/numbers.h"
#include "game/sim/system.h"
#include "game/sim/units.h"

// A circumstance is a bit: each aura, then high ground.
enum { HIGH_GROUND = MAX_AURAS, CIRCUMSTANCE_COUNT };

// Rows are sorted by steering turn, so one such turn's units are looked at together.
enum { LOOKING_PERIOD = REVIEW_PERIOD / STEERING_PERIOD };

// 0 if the rules have none.
static fyrd_source effect_of(const struct effects *effects, uint32_t circumstance)
{
    return circumstance == HIGH_GROUND ? effects->high_ground : effects->auras[circumstance];
}

static uint32_t circumstances_of_class(const struct effects *effects, uint32_t unit_class)
{
    uint32_t bits = 0;
    for (uint32_t i = 0; i < CIRCUMSTANCE_COUNT; i++)
        bits |= (uint32_t)(effect_of(effects, i) && effect_suits(effects, effect_of(effects, i), unit_class)) << i;
    return bits;
}

static uint32_t tile_index(const struct world *world, struct vec position)
{
    return map_index(&world->map, fixed_floor(position.x), fixed_floor(position.y));
}

static uint32_t circumstances_at(const struct world *world, struct vec position, uint32_t team, fyrd_entity target)
{
    uint32_t tile = tile_index(world, position), bits = auras_at(&world->auras, team, tile);
    const uint8_t *elevation = world->map.elevation;
    const struct vec *other = target && elevation[tile] ? fyrd_ecs_read(world->ecs, target, POSITION) : NULL;
    return bits | (uint32_t)(other && elevation[tile] > elevation[tile_index(world, *other)]) << HIGH_GROUND;
}

static void look_part(struct world *world, struct part part)
{
    uint32_t taken[CLASS_COUNT];
    for (uint32_t unit_class = 0; unit_class < CLASS_COUNT; unit_class++)
        taken[unit_class] = circumstances_of_class(&world->rules->effects, unit_class);
    uint32_t turn = world->tick / LOOKING_PERIOD % STEERING_PERIOD;
    fyrd_view view = part_split(part, fyrd_view_of(world->ecs, STANDING, POSITION, UNIT, FYRD_OPTIONAL(TARGET)));
    while (fyrd_view_next(&view)) {
        const struct standing *standing = fyrd_view_read(&view, 0);
        const struct vec *position = fyrd_view_read(&view, 1);
        const struct unit *unit = fyrd_view_read(&view, 2);
        const struct target *target = fyrd_view_read(&view, 3);
        for (uint32_t i = 0, count = view.count; i < count; i++) {
            if (fyrd_entity_index(view.entities[i]) % STEERING_PERIOD != turn)
                continue;
            uint32_t now = circumstances_at(world, position[i], unit[i].team, target ? target[i].entity : 0) &
                           taken[world_type_of(world, &unit[i])->unit_class];
            if (now != standing[i].circumstances ||
                numbers_of(world, &unit[i])[NUMBER_HIT_POINTS] != standing[i].full_health)
                gather(world, view.entities[i], now);
        }
    }
}

// A unit whose most hit points have changed keeps its share of them.
static void keep_share_of_health(struct world *world, fyrd_entity entity, struct standing *standing, int32_t full)
{
    struct health *health = fyrd_ecs_get(world->ecs, entity, HEALTH);
    int64_t points = ((int64_t)health->points * full + standing->full_health / 2) / standing->full_health;
    health->points = points < 1 ? 1 : points > full ? full : (int32_t)points;
    standing->full_health = full;
    unit_heal(world, entity, 0); // says whether it is still wounded
}

static void adjust(struct world *world, fyrd_entity entity, uint32_t now)
{
    struct standing *standing = fyrd_ecs_get(world->ecs, entity, STANDING);
    const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
    const struct effects *effects = &world->rules->effects;
    for (uint32_t lost = standing->circumstances & ~now; lost; lost &= lost - 1)
        numbers_lift(world, unit, effect_of(effects, (uint32_t)__builtin_ctz(lost)));
    for (uint32_t gained = now & ~(uint32_t)standing->circumstances; gained; gained &= gained - 1)
        if (!numbers_affect(world, unit, effect_of(effects, (uint32_t)__builtin_ctz(gained)), false))
            now ^= gained & -gained;
    standing->circumstances = (uint16_t)now;
    int32_t full = numbers_of(world, unit)[NUMBER_HIT_POINTS];
    if (full != standing->full_health)
        keep_share_of_health(world, entity, standing, full);
}

void circumstances_tick(struct world *world)
{
    fyrd_stats_advance(world->numbers, world->tick * (TICK_MICROSECONDS / 1000));
    if (world->tick % REVIEW_PERIOD == 0)
        auras_stamp(world);
    if (world->tick % LOOKING_PERIOD == 0) {
        system_run(world, look_part);
        gather_resolve(world, adjust, 1U << STANDING | 1U << UNIT);
    }
}
