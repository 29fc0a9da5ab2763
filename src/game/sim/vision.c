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

// Adds `change` to the tiles that are in `disc` and not in `other`.
static void add_difference(struct vision *vision, const struct map *map, struct sight disc, struct sight other,
                           uint32_t change)
{
    if (!disc.radius)
        return;
    uint8_t team_bit = (uint8_t)(1U << disc.team);
    int32_t last = min_i32(disc.y + disc.radius, map->height - 1);
    for (int32_t y = max_i32(disc.y - disc.radius, 0); y <= last; y++) {
        uint32_t *watchers = vision->watchers[disc.team] + map_index(map, 0, y);
        uint8_t *explored = vision->explored + map_index(map, 0, y);
        struct span span = disc_row(vision, map, disc, y);
        struct span skipped = disc_row(vision, map, other, y);
        const struct span parts[] = {{span.from, min_i32(span.to, skipped.from)},
                                     {max_i32(span.from, skipped.to), span.to}};
        for (size_t part = 0; part < COUNT_OF(parts); part++) {
            for (int32_t x = parts[part].from; x < parts[part].to; x++) {
                watchers[x] += change;
                explored[x] |= team_bit;
            }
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
        watchers[line * across + half * along]++;
        explored[line * across + half * along] |= (uint8_t)(1U << now.team);
    }
    return true;
}

void vision_move(struct vision *vision, const struct map *map, struct sight *sight, struct sight now)
{
    if (!shift_disc(vision, map, *sight, now)) {
        const struct sight none = {0};
        bool same_team = sight->team == now.team;
        add_difference(vision, map, *sight, same_team ? now : none, UINT32_MAX);
        add_difference(vision, map, now, same_team ? *sight : none, 1);
    }
    *sight = now;
}

void vision_tick(struct world *world)
{
    fyrd_view view = fyrd_view_of(world->ecs, POSITION, SIGHT, UNIT, FYRD_WITHOUT(SITE));
    while (fyrd_view_next(&view)) {
        const struct vec *position = fyrd_view_read(&view, 0);
        struct sight *sight = fyrd_view_write(&view, 1);
        const struct unit *unit = fyrd_view_read(&view, 2);
        for (uint32_t i = 0, count = view.count; i < count; i++) {
            bool moved = (fixed_floor(position[i].x) ^ sight[i].x) | (fixed_floor(position[i].y) ^ sight[i].y);
            if (!moved && ((fyrd_entity_index(view.entities[i]) + world->tick) % SIGHT_CHECK_PERIOD) != 0)
                continue;
            struct sight now = vision_disc(position[i], numbers_of(world, &unit[i])[NUMBER_SIGHT], unit[i].team);
            if (moved || now.radius != sight[i].radius)
                vision_move(&world->vision, &world->map, &sight[i], now);
        }
    }
}
