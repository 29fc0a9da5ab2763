// Hears the units in view: their work, blows, missiles and deaths. However many there are, it looks at a few.
#include <math.h>

#include "game/sound/soundscape_local.h"

// In one frame.
enum { MOST_LOOKS = 96, MOST_SOUNDS = 4, MOST_MISSILES = 512 };

#define WIDEST_PAN 0.8F

// Returns whether it is within earshot, and out of the fog.
static bool play_at(const struct hearing *hearing, uint16_t sound, struct vec position)
{
    position = map_clamp(hearing->scene.map, position);
    struct point point = project_flat(position);
    if (sound == NO_SOUND || !rect_holds(hearing->earshot, point) || !scene_sees(&hearing->scene, position))
        return false;
    float across = hearing_across(hearing, point);
    float down = 2 * (float)(point.y - hearing->earshot.y) / (float)hearing->earshot.height - 1;
    float out = fmaxf(across * across, down * down);
    soundscape_play(hearing->scape, sound, hearing->nearness * (1 - 0.9F * out), WIDEST_PAN * across);
    return true;
}

static enum named forage_sound(const struct world *world, fyrd_entity entity)
{
    const struct chore *chore = fyrd_ecs_read(world->ecs, entity, CHORE);
    if (!chore || !chore->target)
        return chore && chore->harvest == HARVEST_FISH ? NAMED_FISH : NAMED_FORAGE;
    return NAMED_BUTCHER;
}

static uint16_t sound_of(const struct hearing *hearing, fyrd_entity entity, const struct pose *pose)
{
    static const uint8_t works[ACTIVITY_COUNT] = {
        [ACTIVITY_HEAL] = NAMED_HEAL,    [ACTIVITY_CONVERT] = NAMED_CHANT, [ACTIVITY_CHOP] = NAMED_CHOP,
        [ACTIVITY_MINE] = NAMED_MINE,    [ACTIVITY_FORAGE] = NAMED_FORAGE, [ACTIVITY_FARM] = NAMED_FARM,
        [ACTIVITY_BUILD] = NAMED_HAMMER, [ACTIVITY_HUNT] = NAMED_HUNT};
    const struct world *world = hearing->scene.world;
    uint32_t age = world->tick - pose->since;
    if (pose->activity == ACTIVITY_ATTACK) {
        const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
        bool lands = age - ticks_from_seconds(world_type_of(world, unit)->wind_up) < hearing->ticks;
        return lands ? hearing->scape->types[unit->type].blow : NO_SOUND;
    }
    if (!works[pose->activity] || (age + WORK_TICKS / 2) % WORK_TICKS >= hearing->ticks)
        return NO_SOUND;
    return hearing->scape
        ->named[pose->activity == ACTIVITY_FORAGE ? forage_sound(world, entity) : works[pose->activity]];
}

static void hear_units(const struct hearing *hearing)
{
    struct soundscape *scape = hearing->scape;
    const struct world *world = hearing->scene.world;
    struct tile_sweep sweep = tile_sweep_of(&world->map, hearing->earshot);
    uint32_t count = 0;
    for (int32_t y = sweep.first_row; y <= sweep.last_row; y++) {
        struct body_range row = bodies_in_row(&world->grid, &sweep, y);
        count += (uint32_t)(row.end - row.begin);
    }
    // Every so many, from a different one each time.
    uint32_t stride = count / MOST_LOOKS + 1, next = random_next_below(&scape->random, stride);
    uint32_t fighters = 0, due = 0;
    float across = 0;
    struct {
        struct vec position;
        uint16_t sound;
    } chosen[MOST_SOUNDS] = {0};
    for (int32_t y = sweep.first_row; y <= sweep.last_row; y++) {
        struct body_range row = bodies_in_row(&world->grid, &sweep, y);
        for (; next < row.end - row.begin; next += stride) {
            const struct body *body = row.begin + next;
            fyrd_entity entity = fyrd_ecs_entity_at(world->ecs, body->index);
            const struct pose *pose = fyrd_ecs_read(world->ecs, entity, POSE);
            if (!pose || !scene_sees(&hearing->scene, body->position))
                continue;
            if (pose->activity == ACTIVITY_ATTACK) {
                fighters++;
                across += hearing_across(hearing, project_flat(body->position));
            }
            uint16_t sound = sound_of(hearing, entity, pose);
            if (sound == NO_SOUND)
                continue;
            // Each has the same chance of being among those chosen, wherever it is.
            uint32_t place = due++ < MOST_SOUNDS ? due - 1 : random_next_below(&scape->random, due);
            if (place < MOST_SOUNDS) {
                chosen[place].position = body->position;
                chosen[place].sound = sound;
            }
        }
        next -= (uint32_t)(row.end - row.begin);
    }
    for (uint32_t i = 0; i < min_u32(due, MOST_SOUNDS); i++)
        play_at(hearing, chosen[i].sound, chosen[i].position);
    float share = fminf((float)hearing->ticks / 32, 1);
    scape->fighters += share * ((float)(fighters * stride) - scape->fighters);
    if (fighters)
        scape->fight_pan += share * (WIDEST_PAN * across / (float)fighters - scape->fight_pan);
}

// One that has landed is gone, so it is heard a frame before.
static void hear_missiles(const struct hearing *hearing)
{
    const struct world *world = hearing->scene.world;
    uint32_t count = 0;
    for (fyrd_view all = fyrd_view_of(world->ecs, PROJECTILE); fyrd_view_next(&all);)
        count += all.count;
    uint32_t stride = count / MOST_MISSILES + 1;
    uint32_t next = random_next_below(&hearing->scape->random, stride), played = 0;
    fyrd_view view = fyrd_view_of(world->ecs, PROJECTILE);
    while (fyrd_view_next(&view)) {
        const struct projectile *missiles = fyrd_view_read(&view, 0);
        for (; next < view.count; next += stride) {
            const struct projectile *missile = &missiles[next];
            if (world->tick - missile->launch_tick < hearing->ticks)
                played += play_at(hearing, hearing->scape->types[missile->type].launch, missile->from);
            else if (missile->land_tick - world->tick <= hearing->ticks)
                played += play_at(hearing, hearing->scape->types[missile->type].land, missile->to);
            if (played == MOST_SOUNDS)
                return;
        }
        next -= view.count;
    }
}

static void hear_deaths(const struct hearing *hearing)
{
    const struct world *world = hearing->scene.world;
    uint64_t count = world->tally.deaths - hearing->scape->deaths;
    for (uint32_t back = 0, units = 0, buildings = 0; back < count && back < DEATH_LOG_LENGTH; back++) {
        const struct death *death = &world->death_log[(world->tally.deaths - 1 - back) % DEATH_LOG_LENGTH];
        uint32_t *played = world->rules->types[death->type].footprint ? &buildings : &units;
        if (*played < MOST_SOUNDS / 2)
            *played += play_at(hearing, hearing->scape->types[death->type].death, death->position);
    }
}

void hear_field(const struct hearing *hearing)
{
    hear_deaths(hearing);
    hear_units(hearing);
    hear_missiles(hearing);
}
