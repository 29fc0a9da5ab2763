// Vision: each unit adds a disc to its team's counts, and when it changes tile only the disc's rim changes.
#include "game/sim/vision.h"

#include <string.h>

#include "game/sim/numbers.h"
#include "game/sim/system.h"

// A change in how far a unit can see takes effect within this many ticks.
enum { SIGHT_CHECK_PERIOD = 128 };

bool vision_init(struct vision *vision, fyrd_arena *arena, const struct map *map, uint32_t teams, bool explored,
                 uint32_t unit_capacity)
{
    size_t tiles = map_tile_count(map);
    for (uint32_t team = 0; team < MAX_SEATS; team++) {
        if (!(teams >> team & 1))
            continue;
        vision->watchers[team] = FYRD_PUSH(arena, uint32_t, tiles);
        vision->seen[team] = fyrd_arena_push(arena, tiles / 64 + 2, sizeof(uint64_t), CACHE_LINE);
        if (!vision->watchers[team] || !vision->seen[team])
            return false;
    }
    // Half a tile more than the radius, which makes a rounder disc.
    for (uint32_t radius = 0; radius <= MAX_SIGHT; radius++)
        for (uint32_t row = 0; row <= radius; row++)
            vision->half_width[radius][row] = (uint8_t)sqrt_u64(radius * radius + radius - row * row);
    vision->explored = FYRD_PUSH(arena, uint8_t, tiles);
    if (vision->explored && explored)
        memset(vision->explored, (int)teams, tiles);
    vision->shifts = FYRD_RESERVE(arena, struct shift, unit_capacity);
    return vision->explored && vision->shifts;
}

void vision_forget(struct vision *vision, const struct map *map)
{
    for (uint32_t team = 0; team < MAX_SEATS; team++) {
        if (!vision->watchers[team])
            continue;
        memset(vision->watchers[team], 0, map_tile_count(map) * sizeof *vision->watchers[team]);
        memset(vision->seen[team], 0, (map_tile_count(map) / 64 + 1) * sizeof *vision->seen[team]);
    }
}

// Tiles of one row: `from` up to but not including `to`.
struct span {
    int32_t from, to;
};

static struct span disc_row(const struct vision *vision, const struct map *map, struct sight disc, int32_t y)
{
    int32_t row = abs_i32(y - disc.y);
    if (!disc.radius || row > disc.radius)
        return (struct span){0, 0};
    int32_t half = vision->half_width[disc.radius][row];
    return (struct span){max_i32(disc.x - half, 0), min_i32(disc.x + half + 1, map->width)};
}

// Teams share a tile's byte of `explored`, and may be on different threads.
static inline void watch(struct vision *vision, uint32_t team, size_t tile)
{
    if (__builtin_expect(vision->watchers[team][tile]++ == 0, false)) {
        vision->seen[team][tile / 64] |= 1ULL << tile % 64;
        if (!(__atomic_load_n(&vision->explored[tile], __ATOMIC_RELAXED) >> team & 1))
            __atomic_fetch_or(&vision->explored[tile], (uint8_t)(1U << team), __ATOMIC_RELAXED);
    }
}

static inline void look_away(struct vision *vision, uint32_t team, size_t tile)
{
    if (__builtin_expect(--vision->watchers[team][tile] == 0, false))
        vision->seen[team][tile / 64] &= ~(1ULL << tile % 64);
}

// Fetches the counts at both ends of each row of the disc.
static void fetch_rim(const struct vision *vision, const struct map *map, struct sight disc)
{
    const uint32_t *middle = vision->watchers[disc.team] + map_index(map, disc.x, disc.y);
    for (int32_t row = -disc.radius; row <= disc.radius; row++) {
        ptrdiff_t half = vision->half_width[disc.radius][abs_i32(row)], down = (ptrdiff_t)row * map->width;
        prefetch_beside(middle, (down - half) * (ptrdiff_t)sizeof *middle);
        prefetch_beside(middle, (down + half) * (ptrdiff_t)sizeof *middle);
    }
}

// Watches, or ceases to watch, the tiles that are in `disc` and not in `other`.
static void add_difference(struct vision *vision, const struct map *map, struct sight disc, struct sight other,
                           bool watches)
{
    if (!disc.radius)
        return;
    fetch_rim(vision, map, disc);
    int32_t last = min_i32(disc.y + disc.radius, map->height - 1);
    for (int32_t y = max_i32(disc.y - disc.radius, 0); y <= last; y++) {
        struct span span = disc_row(vision, map, disc, y);
        struct span skipped = disc_row(vision, map, other, y);
        const struct span parts[] = {{span.from, min_i32(span.to, skipped.from)},
                                     {max_i32(span.from, skipped.to), span.to}};
        for (size_t part = 0; part < COUNT_OF(parts); part++) {
            for (int32_t x = parts[part].from; watches && x < parts[part].to; x++)
                watch(vision, disc.team, map_index(map, x, y));
            for (int32_t x = parts[part].from; !watches && x < parts[part].to; x++)
                look_away(vision, disc.team, map_index(map, x, y));
        }
    }
}

// The usual case, with no clipping: a disc well inside the map has moved one tile along an axis. It is symmetrical, so
// each of its rows, or columns, loses a tile at one end and gains one at the other.
static bool shift_disc(struct vision *vision, const struct map *map, struct sight was, struct sight now)
{
    int32_t radius = now.radius;
    if (was.radius != radius || was.team != now.team || abs_i32(now.x - was.x) + abs_i32(now.y - was.y) != 1 ||
        !map_contains(map, now.x - radius - 1, now.y - radius - 1) ||
        !map_contains(map, now.x + radius + 1, now.y + radius + 1))
        return false;
    ptrdiff_t along = (now.x - was.x) + (ptrdiff_t)(now.y - was.y) * map->width;
    ptrdiff_t across = now.y == was.y ? map->width : 1;
    ptrdiff_t middle = map_index(map, now.x, now.y);
    for (int32_t line = -radius; line <= radius; line++) {
        ptrdiff_t half = vision->half_width[radius][abs_i32(line)];
        look_away(vision, now.team, (size_t)(middle + line * across - (half + 1) * along));
        watch(vision, now.team, (size_t)(middle + line * across + half * along));
    }
    return true;
}

void vision_move(struct vision *vision, const struct map *map, struct sight *sight, struct sight now)
{
    if (!shift_disc(vision, map, *sight, now)) {
        const struct sight none = {0};
        bool same_team = sight->team == now.team;
        add_difference(vision, map, *sight, same_team ? now : none, false);
        add_difference(vision, map, now, same_team ? *sight : none, true);
    }
    *sight = now;
}

void vision_follow(struct world *world, struct sight *sight, struct vec position)
{
    if (!sight->radius)
        return; // it has been told to leave the map at the end of this tick
    struct sight now = vision_disc(position, sight->radius, sight->team);
    uint32_t place = shared_count_add(&world->vision.shift_count, 1);
    world->vision.shifts[place] = (struct shift){*sight, now};
    *sight = now;
}

// The place of the part's next shift from `first` on, or `count`. A team's counts are one part's alone, and a shift
// keeps its team.
static uint32_t next_shift(const struct shift *shifts, uint32_t first, uint32_t count, uint32_t teams)
{
    while (first < count && !(teams >> shifts[first].now.team & 1))
        first++;
    return first;
}

// Sums need no order.
static void shift_part(struct world *world, struct part part)
{
    const struct shift *shifts = world->vision.shifts;
    const uint32_t count = shared_count_read(&world->vision.shift_count),
                   teams = part.count > 1 ? 1U << part.index : ~0U;
    for (uint32_t i = next_shift(shifts, 0, count, teams); i < count;) {
        struct shift shift = shifts[i];
        i = next_shift(shifts, i + 1, count, teams);
        if (i < count)
            fetch_rim(&world->vision, &world->map, shifts[i].now);
        vision_move(&world->vision, &world->map, &shift.was, shift.now);
    }
}

// The disc that the entity ought to have, if it has one and that is another size; or else one of radius 0.
static struct sight changed_sight(const struct world *world, fyrd_entity entity)
{
    const struct sight *sight = fyrd_ecs_read(world->ecs, entity, SIGHT);
    if (!sight || !sight->radius)
        return (struct sight){0};
    const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
    const struct vec *position = fyrd_ecs_read(world->ecs, entity, POSITION);
    struct sight now = vision_disc(*position, numbers_of(world, unit)[NUMBER_SIGHT], unit->team);
    return now.radius != sight->radius ? now : (struct sight){0};
}

// A run of indices a tick, since those are neighbours in the stats and in the ECS's index.
static void check_sights(struct world *world)
{
    enum { RUN = 16 };
    uint32_t end = (uint32_t)fyrd_ecs_usage(world->ecs).high_water + 1;
    for (uint32_t first = world->tick % SIGHT_CHECK_PERIOD * RUN; first < end; first += SIGHT_CHECK_PERIOD * RUN) {
        ecs_fetch_index(world->ecs, first + SIGHT_CHECK_PERIOD * RUN);
        for (uint32_t index = first; index < first + RUN; index++)
            system_fetch_values(world, index, 1U << UNIT | 1U << POSITION | 1U << SIGHT | READS_NUMBERS);
        for (uint32_t index = first; index < first + RUN; index++) {
            fyrd_entity entity = fyrd_ecs_entity_at(world->ecs, index);
            if (changed_sight(world, entity).radius)
                gather(world, entity, 0);
        }
    }
}

static void resize_sight(struct world *world, fyrd_entity entity, uint32_t what)
{
    (void)what;
    vision_move(&world->vision, &world->map, fyrd_ecs_get(world->ecs, entity, SIGHT), changed_sight(world, entity));
}

void vision_tick(struct world *world)
{
    uint32_t threads = system_threads(world);
    system_start(world, shift_part, threads > 1 ? MAX_SEATS : 1);
    check_sights(world);
    system_finish(world);
    shared_count_clear(&world->vision.shift_count);
    gather_resolve(world, resize_sight, 0);
}
