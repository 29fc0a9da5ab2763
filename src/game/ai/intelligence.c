// What a commander reports to the steward.
#include "game/ai/intelligence.h"

#include <string.h>

enum {
    FORGETTING = 180, // thoughts in which a count that is not confirmed falls by about two thirds
    TOWN_RADIUS = 22 * FIXED_ONE,
    MUSTER_DISTANCE = 12 * FIXED_ONE,
    SOLDIERS_AN_ENGINE = 8,
};

static void count_enemies(struct commander *commander, const struct world *world, const struct aims *aims)
{
    struct report *report = &commander->report;
    uint32_t team = world->players[commander->seat].team;
    uint32_t counts[MAX_UNIT_TYPES];
    memset(counts, 0, world->rules->type_count * sizeof counts[0]);
    report->intruders = 0;
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)world->ecs, UNIT, POSITION);
    while (fyrd_view_next(&view)) {
        const struct unit *unit = fyrd_view_read(&view, 0);
        const struct vec *position = fyrd_view_read(&view, 1);
        for (uint32_t i = 0; i < view.count; i++) {
            if (unit[i].team == team || !world_team_sees(world, team, position[i]))
                continue;
            counts[unit[i].type] += SEEN_ONE;
            report->intruders += vec_within(position[i], aims->home, TOWN_RADIUS) &&
                                 role_of(world_type_of(world, &unit[i])) >= ROLE_SOLDIER;
        }
    }
    for (uint32_t type = 0; type < world->rules->type_count; type++)
        report->seen[type] =
            max_u32(counts[type], report->seen[type] - (report->seen[type] + FORGETTING - 1) / FORGETTING);
}

void intelligence_update(struct commander *commander, const struct world *world, const struct aims *aims)
{
    struct report *report = &commander->report;
    count_enemies(commander, world, aims);
    const struct sighting *town = scouting_nearest(&commander->scouting, world, QUARRY_BUILDING, aims->home, NULL);
    report->front = town ? town->position : (struct vec){world->map.width * FIXED_HALF, world->map.height * FIXED_HALF};
    struct vec ahead = vec_exact_direction(vec_sub(report->front, aims->home));
    report->muster = map_clamp(&world->map, vec_add(aims->home, vec_scale(ahead, MUSTER_DISTANCE)));
    report->requests[ROLE_ENGINE] = (uint16_t)(aims->attack_size ? 1 + aims->attack_size / SOLDIERS_AN_ENGINE : 0);
}
