// Effects come and go: the timed ones end, and each unit in its turn takes those of where it stands.
#include "game/sim/numbers.h"
#include "game/sim/system.h"
#include "game/sim/units.h"

// A circumstance is a bit: each aura, then high ground.
enum { HIGH_GROUND = MAX_AURAS, CIRCUMSTANCE_COUNT };

// Rows are sorted by steering turn, so one such turn's units are looked at together.
enum { LOOKING_PERIOD = REVIEW_PERIOD / STEERING_PERIOD };

// The teams stamp their auras in turn, on other ticks than those.
enum { STAMPING_PERIOD = REVIEW_PERIOD / MAX_SEATS };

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

static uint32_t circumstances_at(const struct world *world, struct vec position, uint32_t team,
                                 const struct target *target)
{
    uint32_t tile = tile_index(world, position), bits = auras_at(&world->auras, team, tile);
    const uint8_t *elevation = world->map.elevation;
    const struct vec *other = target && elevation[tile] ? fyrd_ecs_read(world->ecs, target->entity, POSITION) : NULL;
    return bits | (uint32_t)(other && elevation[tile] > elevation[tile_index(world, *other)]) << HIGH_GROUND;
}

struct lookers {
    struct world *world;
    uint32_t taken[CLASS_COUNT]; // the circumstances that affect each class
    const fyrd_entity *entities;
    const struct standing *standing;
    const struct vec *position;
    const struct unit *unit;
    const struct target *target; // or NULL
};

static void fetch_row(const void *span, uint32_t i)
{
    const struct lookers *all = span;
    prefetch(&all->position[i]);
    prefetch(&all->unit[i]);
}

static void fetch_indexes(const void *span, uint32_t i)
{
    const struct lookers *all = span;
    numbers_fetch(all->world, &all->unit[i]);
}

static void fetch_values(const void *span, uint32_t i)
{
    const struct lookers *all = span;
    uint32_t tile = tile_index(all->world, all->position[i]);
    prefetch(&all->world->auras.tiles[all->unit[i].team][tile]);
    prefetch(&all->world->map.elevation[tile]);
}

static void look(const void *span, uint32_t i)
{
    const struct lookers *all = span;
    const struct unit *unit = &all->unit[i];
    uint32_t now = circumstances_at(all->world, all->position[i], unit->team, all->target ? &all->target[i] : NULL) &
                   all->taken[world_type_of(all->world, unit)->unit_class];
    if (now != all->standing[i].circumstances ||
        numbers_of(all->world, unit)[NUMBER_HIT_POINTS] != all->standing[i].full_health)
        gather(all->world, all->entities[i], now);
}

static void look_part(struct world *world, struct part part)
{
    struct lookers all = {.world = world};
    for (uint32_t unit_class = 0; unit_class < CLASS_COUNT; unit_class++)
        all.taken[unit_class] = circumstances_of_class(&world->rules->effects, unit_class);
    fyrd_view view = part_split(part, fyrd_view_of(world->ecs, STANDING, POSITION, UNIT, FYRD_OPTIONAL(TARGET)));
    while (fyrd_view_next(&view)) {
        all.entities = view.entities;
        all.standing = fyrd_view_read(&view, 0);
        all.position = fyrd_view_read(&view, 1);
        all.unit = fyrd_view_read(&view, 2);
        all.target = fyrd_view_read(&view, 3);
        struct picks picks;
        for (picks_begin(&picks);
             picks_next_turns(&picks, world, &view, world->tick / LOOKING_PERIOD, STEERING_PERIOD);)
            picks_work(&picks, &all, fetch_row, fetch_indexes, fetch_values, look);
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
    if (world->tick % STAMPING_PERIOD == STAMPING_PERIOD / 2)
        auras_stamp(world, world->tick / STAMPING_PERIOD % MAX_SEATS);
    if (world->tick % LOOKING_PERIOD == 0) {
        system_run(world, look_part);
        gather_resolve(world, adjust, 1U << STANDING | 1U << UNIT | READS_NUMBERS | READS_EFFECTS);
    }
}
