// Walking and sailing distances over a map that is being furnished.
#include <string.h>

#include "game/sim/furnish_local.h"

static const struct tile steps[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};

// Leaves open only the middles of 3x3 open tiles.
static void narrow(struct estate *estate)
{
    int32_t width = estate->map->width;
    uint8_t *across = estate->owner;
    memset(across, 0, (size_t)estate->tiles);
    for (int32_t row = 0; row < estate->tiles; row += width)
        for (int32_t i = row + 1; i < row + width - 1; i++)
            across[i] = estate->open[i - 1] & estate->open[i] & estate->open[i + 1];
    memset(estate->open, 0, (size_t)estate->tiles);
    for (int32_t i = width; i < estate->tiles - width; i++)
        estate->open[i] = across[i - width] & across[i] & across[i + width];
}

void survey_begin(struct estate *estate, enum passage passage)
{
    const struct map *map = estate->map;
    bool walks = passage == PASSAGE_WALK || passage == PASSAGE_WALK_WIDE;
    for (int32_t i = 0; i < estate->tiles; i++) {
        estate->open[i] = passage == PASSAGE_SAIL_WIDE ? map->ground[i] == GROUND_WATER
                          : walks                      ? map_is_walkable(map, (uint32_t)i)
                                                       : ground_is_passable(map->ground[i]);
        estate->distance[i] = UNREACHED;
    }
    if (passage != PASSAGE_WALK && passage != PASSAGE_GROUND)
        narrow(estate);
    estate->reached = 0;
    for (size_t i = 0; i < COUNT_OF(estate->queues); i++)
        estate->queues[i].first = estate->queues[i].end = 0;
}

// A queue's first offer for a tile is its best, so no tile is in one twice.
static void offer(struct estate *estate, struct survey_queue *queue, int32_t index, int32_t distance, uint8_t owner)
{
    estate->distance[index] = distance;
    estate->owner[index] = owner;
    queue->tiles[queue->end] = index;
    queue->distances[queue->end++] = distance;
}

void survey_from(struct estate *estate, int32_t index, uint8_t owner)
{
    offer(estate, &estate->queues[0], index, 0, owner);
}

// No step cuts a corner.
static bool can_step(const struct estate *estate, struct tile from, struct tile step)
{
    int32_t index = estate_index(estate, from);
    int32_t down = step.y * estate->map->width;
    return map_contains(estate->map, from.x + step.x, from.y + step.y) && estate->open[index + down + step.x] &&
           estate->open[index + down] && estate->open[index + step.x];
}

void survey_run(struct estate *estate, int32_t goal)
{
    struct survey_queue *straight = &estate->queues[0];
    struct survey_queue *diagonal = &estate->queues[1];
    while (straight->first < straight->end || diagonal->first < diagonal->end) {
        bool takes_straight = diagonal->first == diagonal->end ||
                              (straight->first < straight->end &&
                               straight->distances[straight->first] <= diagonal->distances[diagonal->first]);
        struct survey_queue *queue = takes_straight ? straight : diagonal;
        int32_t index = queue->tiles[queue->first];
        int32_t distance = queue->distances[queue->first++];
        if (distance != estate->distance[index])
            continue;
        estate->order[estate->reached++] = index;
        if (index == goal)
            return;
        struct tile tile = estate_tile(estate, index);
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            int32_t next = index + steps[i].y * estate->map->width + steps[i].x;
            int32_t further = distance + (i < 4 ? STEP_STRAIGHT : STEP_DIAGONAL);
            if (next >= 0 && next < estate->tiles && further < estate->distance[next] &&
                can_step(estate, tile, steps[i]))
                offer(estate, i < 4 ? straight : diagonal, next, further, estate->owner[index]);
        }
    }
}

void survey_from_starts(struct estate *estate, enum passage passage)
{
    survey_begin(estate, passage);
    for (int32_t seat = 0; seat < estate->players; seat++)
        survey_from(estate, estate_index(estate, estate->map->starts[seat]), (uint8_t)seat);
    survey_run(estate, -1);
}

int32_t survey_first_at(const struct estate *estate, int32_t distance)
{
    int32_t low = 0;
    for (int32_t high = estate->reached; low < high;) {
        int32_t middle = (low + high) / 2;
        if (estate->distance[estate->order[middle]] < distance)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int32_t survey_step_back(const struct estate *estate, int32_t index)
{
    // Of the steps that are as good, the one that the place picks, so that a way does not run straight and then turn.
    struct tile tile = estate_tile(estate, index);
    uint32_t first = random_draw(0, 0, (uint32_t)index, 0);
    for (uint32_t turn = 0; turn < COUNT_OF(steps); turn++) {
        size_t i = (first + turn) % COUNT_OF(steps);
        int32_t next = index + steps[i].y * estate->map->width + steps[i].x;
        if (can_step(estate, tile, steps[i]) &&
            estate->distance[next] == estate->distance[index] - (i < 4 ? STEP_STRAIGHT : STEP_DIAGONAL))
            return next;
    }
    return -1;
}

void survey_sea(struct estate *estate)
{
    survey_begin(estate, PASSAGE_SAIL_WIDE);
    int32_t largest = 0;
    estate->sea_size = 0;
    for (int32_t i = 0; i < estate->tiles; i++) {
        if (!estate->open[i] || estate->distance[i] != UNREACHED)
            continue;
        int32_t first = estate->reached;
        survey_from(estate, i, NOBODY);
        survey_run(estate, -1);
        if (estate->reached - first > estate->sea_size) {
            estate->sea_size = estate->reached - first;
            largest = first;
        }
    }
    for (int32_t i = largest; i < largest + estate->sea_size; i++)
        estate->sea[estate->order[i]] = 1;
}

int32_t survey_berth(const struct estate *estate, int32_t index)
{
    if (!ground_is_dry(estate->map->ground[index]))
        return -1;
    struct tile tile = estate_tile(estate, index);
    for (size_t i = 0; i < 4; i++) {
        struct tile middle = {tile.x + 2 * steps[i].x, tile.y + 2 * steps[i].y};
        if (map_contains(estate->map, middle.x, middle.y) && estate->sea[estate_index(estate, middle)])
            return estate_index(estate, middle);
    }
    return -1;
}
