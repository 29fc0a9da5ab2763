// Finding how the zones of a trace nest, and so each one's own time.
#include "app/trace_times.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "engine/core/error.h"

enum { SLOTS = 2 * MOST_TRACE_NAMES, FIRST_ZONES = 1 << 12 };

static bool out_of_memory(fyrd_error *error)
{
    return error_set(error, FYRD_ERROR_MEMORY, "not enough memory for the trace");
}

bool trace_times_open(struct trace_times *times, fyrd_heap *heap, fyrd_error *error)
{
    *times = (struct trace_times){.heap = heap,
                                  .arena = fyrd_arena_create(&(fyrd_arena_def){.heap = heap, .grows = true}, error)};
    if (!times->arena)
        return false;
    times->points = FYRD_RESERVE(times->arena, struct trace_point, MOST_TRACE_NAMES);
    times->slots = FYRD_PUSH(times->arena, uint32_t, SLOTS);
    return (times->points && times->slots) || out_of_memory(error);
}

void trace_times_close(struct trace_times *times)
{
    fyrd_heap_release(times->heap, times->zones, times->zone_capacity * sizeof *times->zones);
    fyrd_arena_destroy(times->arena);
}

static uint32_t *slot_of(const struct trace_times *times, const char *name)
{
    uint32_t slot = (uint32_t)XXH3_64bits(name, strlen(name)) % SLOTS;
    while (times->slots[slot] && strcmp(times->points[times->slots[slot] - 1].name, name) != 0)
        slot = (slot + 1) % SLOTS;
    return &times->slots[slot];
}

const struct trace_point *trace_times_find(const struct trace_times *times, const char *name)
{
    uint32_t found = *slot_of(times, name);
    return found ? &times->points[found - 1] : NULL;
}

static bool add_point(struct trace_times *times, const char *name, uint32_t *slot, fyrd_error *error)
{
    if (times->point_count == MOST_TRACE_NAMES)
        return error_set(error, FYRD_ERROR_LIMIT, "the traces have more than %d names", MOST_TRACE_NAMES);
    size_t size = strlen(name) + 1;
    char *copy = FYRD_RESERVE(times->arena, char, size);
    if (!copy)
        return out_of_memory(error);
    times->points[times->point_count++] = (struct trace_point){.name = memcpy(copy, name, size)};
    *slot = times->point_count;
    return true;
}

static bool grow(struct trace_times *times, fyrd_error *error)
{
    if (times->zone_capacity == MOST_TRACE_ZONES)
        return error_set(error, FYRD_ERROR_LIMIT, "the trace has more than %d zones", MOST_TRACE_ZONES);
    uint32_t capacity = times->zone_capacity ? 2 * times->zone_capacity : FIRST_ZONES;
    struct trace_zone *zones = fyrd_heap_allocate(times->heap, capacity * sizeof *zones, alignof(struct trace_zone));
    if (!zones)
        return out_of_memory(error);
    if (times->zones)
        memcpy(zones, times->zones, times->zone_count * sizeof *zones);
    fyrd_heap_release(times->heap, times->zones, times->zone_capacity * sizeof *zones);
    times->zones = zones;
    times->zone_capacity = capacity;
    return true;
}

bool trace_times_add(struct trace_times *times, const char *name, struct trace_zone zone, fyrd_error *error)
{
    uint32_t *slot = slot_of(times, name);
    if ((!*slot && !add_point(times, name, slot, error)) ||
        (times->zone_count == times->zone_capacity && !grow(times, error)))
        return false;
    zone.point = (*slot - 1) % MOST_TRACE_NAMES;
    zone.order = times->zone_count;
    times->has_halves |= zone.phase != TRACE_WHOLE;
    times->zones[times->zone_count++] = zone;
    return true;
}

#define COMPARED(a, b) (((a) > (b)) - ((a) < (b)))

static int as_they_happened(const void *first, const void *second)
{
    const struct trace_zone *a = first, *b = second;
    return a->thread != b->thread ? COMPARED(a->thread, b->thread)
           : a->start != b->start ? COMPARED(a->start, b->start)
                                  : COMPARED(a->order, b->order);
}

// Of two that start and end together, the one that was recorded last holds the other.
static int outermost_first(const void *first, const void *second)
{
    const struct trace_zone *a = first, *b = second;
    return a->thread != b->thread || a->start != b->start ? as_they_happened(a, b)
           : a->end != b->end                             ? COMPARED(b->end, a->end)
                                                          : COMPARED(b->order, a->order);
}

// Makes a whole zone of each beginning and its end. Both passes below keep their stack of open zones as a chain
// through `order`, which a sorted zone no longer needs: the index, plus one, of the zone that holds it.
static void join_halves(struct trace_times *times, uint32_t side)
{
    struct trace_zone *zones = times->zones;
    qsort(zones, times->zone_count, sizeof *zones, as_they_happened);
    uint32_t joined = 0, whole = 0;
    for (uint32_t i = 0, top = 0; i < times->zone_count; i++) {
        top = i && zones[i].thread == zones[i - 1].thread ? top : 0;
        if (zones[i].phase == TRACE_BEGIN) {
            zones[i].order = top;
            top = i + 1;
        } else if (zones[i].phase == TRACE_END && top) {
            struct trace_zone *begun = &zones[top - 1];
            top = begun->order;
            *begun = (struct trace_zone){begun->start, zones[i].end, begun->thread, zones[i].order, begun->point, 0};
            joined++;
        }
    }
    for (uint32_t i = 0; i < times->zone_count; i++)
        if (zones[i].phase == TRACE_WHOLE)
            zones[whole++] = zones[i];
    times->unfinished[side] += times->zone_count - whole - joined;
    times->zone_count = whole;
}

// A zone that sticks out of the one in which it starts takes from that one only what they share.
static void add_up(struct trace_times *times, uint32_t side)
{
    struct trace_zone *zones = times->zones;
    qsort(zones, times->zone_count, sizeof *zones, outermost_first);
    for (uint32_t i = 0, top = 0; i <= times->zone_count; i++) {
        struct trace_zone *zone = i < times->zone_count ? &zones[i] : NULL;
        for (; top && (!zone || zones[top - 1].thread != zone->thread || zones[top - 1].end <= zone->start);
             top = zones[top - 1].order)
            times->points[zones[top - 1].point].open--;
        if (!zone)
            break;
        struct trace_point *point = &times->points[zone->point];
        double length = (double)(zone->end - zone->start);
        point->sums[side].calls++;
        point->sums[side].self += length;
        point->sums[side].total += point->open++ ? 0 : length;
        if (top) {
            const struct trace_zone *holder = &zones[top - 1];
            zone->end = zone->end < holder->end ? zone->end : holder->end;
            times->points[holder->point].sums[side].self -= (double)(zone->end - zone->start);
        }
        zone->order = top;
        top = i + 1;
    }
}

uint32_t trace_times_settle(struct trace_times *times, uint32_t side)
{
    if (times->has_halves)
        join_halves(times, side);
    uint32_t count = times->zone_count;
    if (count)
        add_up(times, side);
    times->zone_count = 0;
    times->has_halves = false;
    return count;
}
