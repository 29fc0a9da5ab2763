// The chore of scouting: it goes to the nearest unexplored place that it can reach, in ever wider rings round `spot`.
#include "game/sim/chores.h"
#include "game/sim/memories.h"
#include "game/sim/numbers.h"

enum {
    LATTICE = 4, // tiles between the places that it considers
    BERTH = 2,   // tiles that it keeps beyond an enemy building's range
    MOST_DANGERS = 64,
    MOST_FAILURES = 8,
};

struct survey {
    const struct hand *hand;
    uint32_t region;
    uint32_t danger_count;
    struct vec dangers[MOST_DANGERS]; // of the buildings that shoot, those with the lowest ids
    fixed ranges[MOST_DANGERS];
    fyrd_entity ids[MOST_DANGERS];
    int64_t least;
    struct vec best;
};

static void note_danger(struct survey *survey, fyrd_entity entity, struct vec position, fixed range)
{
    uint32_t place = survey->danger_count;
    if (place == MOST_DANGERS) {
        place = 0;
        for (uint32_t i = 1; i < MOST_DANGERS; i++)
            place = survey->ids[i] > survey->ids[place] ? i : place;
        if (survey->ids[place] < entity)
            return;
    } else {
        survey->danger_count++;
    }
    survey->ids[place] = entity;
    survey->dangers[place] = position;
    survey->ranges[place] = range;
}

static void find_dangers(struct survey *survey)
{
    const struct world *world = survey->hand->world;
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)world->ecs, MEMORY);
    while (fyrd_view_next(&view)) {
        const struct memory *memory = fyrd_view_read(&view, 0);
        for (uint32_t i = 0; i < view.count; i++) {
            const struct unit_type *type = &world->rules->types[memory[i].type];
            if ((memory[i].teams >> survey->hand->unit->team & 1) && type->fights)
                note_danger(survey, view.entities[i], memory[i].position,
                            type->base[NUMBER_RANGE] + type->radius + BERTH * FIXED_ONE);
        }
    }
}

// Its distance from the scout counts for twice as much as its distance from where the scout began.
static void consider(struct survey *survey, int32_t x, int32_t y)
{
    const struct hand *hand = survey->hand;
    const struct world *world = hand->world;
    if (!map_contains(&world->map, x, y) ||
        world->vision.explored[map_index(&world->map, x, y)] >> hand->unit->team & 1)
        return;
    struct vec place = tile_centre((struct tile){x, y});
    int64_t cost = 2 * (int64_t)vec_length(vec_sub(place, hand->position)) +
                   3 * (int64_t)vec_length(vec_sub(place, hand->chore->spot)) / 2;
    if (cost >= survey->least ||
        nav_region(world->nav, mover_of(hand->unit), (struct nav_tile){x, y}) != survey->region ||
        (hand->chore->failures && vec_within(place, hand->chore->centre, hand->chore->failures * LATTICE * FIXED_ONE)))
        return;
    for (uint32_t i = 0; i < survey->danger_count; i++)
        if (vec_within(place, survey->dangers[i], survey->ranges[i]))
            return;
    survey->least = cost;
    survey->best = place;
}

static bool choose_place(const struct hand *hand, struct vec *place)
{
    const struct world *world = hand->world;
    struct nav_mover mover = mover_of(hand->unit);
    struct nav_tile here = nav_tile_at(hand->position);
    struct survey survey = {.hand = hand,
                            .region =
                                nav_region(world->nav, mover, nav_nearest_reachable(world->nav, mover, here, here)),
                            .least = INT64_MAX};
    find_dangers(&survey);
    struct tile middle = {here.x / LATTICE * LATTICE + LATTICE / 2, here.y / LATTICE * LATTICE + LATTICE / 2};
    int32_t farthest = max_i32(world->map.width, world->map.height);
    for (int32_t ring = 0; ring < farthest && 2 * (int64_t)fixed_from_int(ring - LATTICE) < survey.least;
         ring += LATTICE)
        for (int32_t y = -ring; y <= ring; y += LATTICE)
            for (int32_t x = -ring; x <= ring; x += abs_i32(y) == ring ? LATTICE : 2 * ring)
                consider(&survey, middle.x + x, middle.y + y);
    *place = survey.best;
    return survey.least != INT64_MAX;
}

// `centre` is the place that it is making for, from the first step on.
bool exploring_step(const struct hand *hand)
{
    struct chore *chore = hand->chore;
    struct vec place = chore->centre;
    fixed near = fixed_from_int(numbers_of(hand->world, hand->unit)[NUMBER_SIGHT]) / 2;
    enum approach approach = chore->step ? hand_approach(hand, place, 0, 0) : APPROACH_THERE;
    if (approach == APPROACH_GOING && !vec_within(place, hand->position, near))
        return true;
    if (!chore->step)
        chore->spot = hand->position;
    chore->step = 1;
    uint8_t failures = approach == APPROACH_STUCK ? chore->failures + 1 : 0;
    chore->failures = failures;
    if (failures > MOST_FAILURES || !choose_place(hand, &place))
        return false;
    hand_approach(hand, place, 0, 0);
    chore->failures = failures;
    return true;
}
