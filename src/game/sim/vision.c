// Vision: each unit adds a disc to its team's counts, and when it changes tile only the disc's rim changes.
#include "game/sim/vision.h"

#include <string.h>

#include "game/sim/numbers.h"
#include "game/sim/system.h"

// A change in how far a unit that stands still can see takes effect within this many ticks.
enum { SIGHT_CHECK_PERIOD = 128 };

bool vision_init(struct vision *vision, fyrd_arena *arena, const struct map *map, uint32_t teams, bool explored)
{
    size_t tiles = (size_t)map->width * (size_t)map->height;
    for (uint32_t team = 0; team < MAX_SEATS; team++) {
        if (!(teams >> team & 1))
            continue;
        vision->watchers[team] = FYRD_PUSH(arena, uint32_t, tiles);
        if (!vision->watchers[team])
            return false;
    }
    // Half a tile more than the radius, which makes a rounder disc.
    for (uint32_t radius = 0; radius <= MAX_SIGHT; radius++)
        for (uint32_t row = 0; row <= radius; row++)
            vision->half_width[radius][row] = (uint8_t)sqrt_u64(radius * radius + radius - row * row);
    vision->explored = FYRD_PUSH(arena, uint8_t, tiles);
    if (vision->explored && explored)
        memset(vision->explored, (int)teams, tiles);
    return vision->explored != NULL;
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

// A tile that is watched is explored already. Teams share its byte, and may be on different threads.
static inline void watch(uint32_t *watchers, uint8_t *explored, int32_t count, uint32_t team)
{
    uint32_t is_new = 0;
    for (int32_t i = 0; i < count; i++)
        is_new |= watchers[i]++ == 0;
    for (int32_t i = 0; is_new && i < count; i++)
        if (watchers[i] == 1)
            __atomic_fetch_or(&explored[i], (uint8_t)(1U << team), __ATOMIC_RELAXED);
}

// Watches, or ceases to watch, the tiles that are in `disc` and not in `other`.
static void add_difference(struct vision *vision, const struct map *map, struct sight disc, struct sight other,
                           bool watches)
{
    if (!disc.radius)
        return;
    int32_t last = min_i32(disc.y + disc.radius, map->height - 1);
    for (int32_t y = max_i32(disc.y - disc.radius, 0); y <= last; y++) {
        uint32_t *watchers = vision->watchers[disc.team] + map_index(map, 0, y);
        uint8_t *explored = vision->explored + map_index(map, 0, y);
        struct span span = disc_row(vision, map, disc, y);
        struct span skipped = disc_row(vision, map, other, y);
        const struct span parts[] = {{span.from, min_i32(span.to, skipped.from)},
                                     {max_i32(span.from, skipped.to), span.to}};
        for (size_t part = 0; part < COUNT_OF(parts); part++) {
            struct span run = parts[part];
            if (watches)
                watch(watchers + run.from, explored + run.from, run.to - run.from, disc.team);
            for (int32_t x = run.from; !watches && x < run.to; x++)
                watchers[x]--;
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
    uint32_t *watchers = vision->watchers[now.team] + map_index(map, now.x, now.y);
    uint8_t *explored = vision->explored + map_index(map, now.x, now.y);
    for (int32_t line = -radius; line <= radius; line++) {
        ptrdiff_t half = vision->half_width[radius][abs_i32(line)];
        watchers[line * across - (half + 1) * along]--;
        watch(&watchers[line * across + half * along], &explored[line * across + half * along], 1, now.team);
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

struct shift {
    struct sight was, now;
};

struct lookers {
    const struct world *world;
    const fyrd_entity *entities;
    const struct vec *position;
    struct sight *sight;
    const struct unit *unit;
};

static bool has_moved(const struct lookers *all, uint32_t i)
{
    return (fixed_floor(all->position[i].x) ^ all->sight[i].x) | (fixed_floor(all->position[i].y) ^ all->sight[i].y);
}

static bool is_due(const void *span, uint32_t i)
{
    const struct lookers *all = span;
    bool checks = (fyrd_entity_index(all->entities[i]) + all->world->tick) % SIGHT_CHECK_PERIOD == 0;
    return has_moved(all, i) | checks;
}

static void note_shifts(struct workspace *work, const struct lookers *all, const struct picks *picks)
{
    struct shift shifts[MOST_PICKS];
    uint32_t count = 0;
    for (uint32_t pick = 0; pick < picks->count; pick++)
        numbers_fetch(all->world, &all->unit[picks->rows[pick]]);
    for (uint32_t pick = 0; pick < picks->count; pick++) {
        uint32_t i = picks->rows[pick];
        struct sight now =
            vision_disc(all->position[i], numbers_of(all->world, &all->unit[i])[NUMBER_SIGHT], all->unit[i].team);
        if (has_moved(all, i) || now.radius != all->sight[i].radius) {
            shifts[count++] = (struct shift){all->sight[i], now};
            all->sight[i] = now;
        }
    }
    memcpy(work->shifts + atomic_fetch_add(&work->shift_count, count), shifts, count * sizeof *shifts);
}

static void look_part(struct world *world, struct part part)
{
    fyrd_view view = part_split(part, fyrd_view_of(world->ecs, POSITION, SIGHT, UNIT, FYRD_WITHOUT(SITE)));
    while (fyrd_view_next(&view)) {
        const struct lookers all = {world, view.entities, fyrd_view_read(&view, 0), fyrd_view_write(&view, 1),
                                    fyrd_view_read(&view, 2)};
        struct picks picks;
        for (picks_begin(&picks); picks_next_where(&picks, &all, view.count, is_due);)
            note_shifts(world->work, &all, &picks);
    }
}

// A team's counts are one part's alone. Sums need no order.
static void shift_part(struct world *world, struct part part)
{
    const struct shift *shifts = world->work->shifts;
    bool owns[MAX_SEATS];
    for (uint32_t team = 0; team < MAX_SEATS; team++)
        owns[team] = team % part.count == part.index;
    for (uint32_t i = 0, count = atomic_load(&world->work->shift_count); i < count; i++) {
        const struct sight none = {0};
        struct sight was = owns[shifts[i].was.team] ? shifts[i].was : none;
        if (was.radius || owns[shifts[i].now.team])
            vision_move(&world->vision, &world->map, &was, owns[shifts[i].now.team] ? shifts[i].now : none);
    }
}

void vision_tick(struct world *world)
{
    struct workspace *work = world->work;
    work->shifts = FYRD_RESERVE(work->scratch, struct shift, world->unit_capacity);
    atomic_store(&work->shift_count, 0);
    system_run(world, look_part);
    system_run_parts(world, shift_part, min_u32(system_threads(world), MAX_SEATS));
}
