// Workers under attack fall on a lone raider together. From anything worse they take shelter or run, until it has gone.
#include "game/ai/thought.h"
#include "game/sim/holds.h"

enum {
    LOOKOUT = 8,             // tiles
    WARNING = 4 * FIXED_ONE, // beyond a foe's range
    BAND = 3,                // so many soldiers are a danger before they strike
    MIGHT_ONE = 16,          // a worker's
    MOBBED_MIGHT = 6 * MIGHT_ONE,
    MOB_RADIUS = 5 * FIXED_ONE,
    NEAR_SHELTER = 10 * FIXED_ONE, // it is worth running past the foe for
    FARTHEST_SHELTER = 30 * FIXED_ONE,
    FLIGHT = 10 * FIXED_ONE,
};

// The enemies in sight round a place.
struct peril {
    fyrd_entity nearest;
    struct vec position; // of the nearest
    fixed gap;           // from the edge of its range
    int32_t might;       // how many workers would match them, in MIGHT_ONEs
    int32_t count;
    bool strikes; // one of them is after something of the team's
};

static int32_t might_of(const struct thought *thought, const struct unit_type *foe)
{
    if (!thought->workers.count || foe->projectile)
        return MOBBED_MIGHT + 1;
    const int32_t *own = thought_numbers(thought, thought->workers.all[0].type), *theirs = foe->base;
    int64_t taken = (int64_t)max_i32(1, theirs[NUMBER_DAMAGE] - own[NUMBER_MELEE_ARMOUR]) * theirs[NUMBER_HIT_POINTS];
    int64_t dealt = (int64_t)max_i32(1, own[NUMBER_DAMAGE] - theirs[NUMBER_MELEE_ARMOUR]) * own[NUMBER_HIT_POINTS];
    int64_t might = MIGHT_ONE * taken / (dealt > 0 ? dealt : 1);
    return might > MOBBED_MIGHT ? MOBBED_MIGHT + 1 : (int32_t)might;
}

static void note_foe(const struct thought *thought, struct peril *peril, struct vec place, const struct body *body)
{
    const struct world *world = thought->world;
    fyrd_entity entity = fyrd_ecs_entity_at(world->ecs, body->index);
    const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
    if (!unit || unit->team == thought->walker.team || world->players[unit->seat].defeated ||
        !world_team_sees(world, thought->walker.team, body->position))
        return;
    const struct unit_type *type = world_type_of(world, unit);
    const struct target *target = fyrd_ecs_read(world->ecs, entity, TARGET);
    const struct unit *victim = target ? fyrd_ecs_read(world->ecs, target->entity, UNIT) : NULL;
    bool strikes = victim && victim->team == thought->walker.team;
    if (!type->fights || (!strikes && role_of(type) != ROLE_SOLDIER))
        return;
    fixed gap = distance_between(place, body->position) - type->base[NUMBER_RANGE];
    if (!peril->count || gap < peril->gap || (gap == peril->gap && entity < peril->nearest)) {
        peril->nearest = entity;
        peril->position = body->position;
        peril->gap = gap;
    }
    peril->might += might_of(thought, type);
    peril->count++;
    peril->strikes |= strikes;
}

static struct peril peril_at(const struct thought *thought, struct vec place)
{
    const struct grid *grid = &thought->world->grid;
    struct tile_box box = map_box_round(&thought->world->map, place, LOOKOUT * FIXED_ONE);
    struct peril peril = {0};
    for (int32_t y = box.from.y; y <= box.to.y; y++) {
        uint64_t tiles =
            grid_window(grid, PLANE_HOSTILE + thought->walker.team, box.from.x, y, box.to.x - box.from.x + 1);
        for (; tiles; tiles &= tiles - 1) {
            struct body_range bodies = grid_sample(grid, box.from.x + __builtin_ctzll(tiles), y, 0);
            for (const struct body *body = bodies.begin; body < bodies.end; body++)
                note_foe(thought, &peril, place, body);
        }
    }
    return peril;
}

static bool is_alarming(const struct peril *peril)
{
    return peril->strikes || peril->count >= BAND;
}

bool safety_is_beset(const struct thought *thought, struct vec place)
{
    struct peril peril = peril_at(thought, place);
    return is_alarming(&peril) && peril.might > MOBBED_MIGHT;
}

static bool can_mob(const struct thought *thought, const struct peril *peril)
{
    if (peril->might > MOBBED_MIGHT)
        return false;
    int32_t near = 0;
    for (uint32_t i = 0; i < thought->workers.count; i++)
        near += thought->workers.all[i].job != JOB_OTHER &&
                vec_within(thought->workers.all[i].position, peril->position, MOB_RADIUS);
    return near * near * MIGHT_ONE > 2 * peril->might * peril->count;
}

static struct holding *find_shelter(const struct thought *thought, const struct servant *worker,
                                    const struct peril *peril)
{
    const struct world *world = thought->world;
    const struct unit *unit = fyrd_ecs_read(world->ecs, worker->entity, UNIT);
    struct holding *best = NULL;
    fixed least = FARTHEST_SHELTER;
    for (struct holding *holding = thought->holdings; holding < thought->holdings + thought->holding_count; holding++) {
        if (!thought_type(thought, holding->type)->base[NUMBER_ROOM])
            continue;
        fixed distance = distance_between(holding->position, worker->position);
        if (distance < least &&
            (distance < NEAR_SHELTER || distance < distance_between(holding->position, peril->position) + WARNING) &&
            hold_admits(world, holding->entity, unit) &&
            hold_of(world, holding->entity).units + holding->hands < hold_room(world, holding->entity)) {
            least = distance;
            best = holding;
        }
    }
    return best;
}

static void escape(struct thought *thought, struct servant *worker, const struct peril *peril)
{
    struct holding *shelter = find_shelter(thought, worker, peril);
    struct vec away = vec_scale(vec_exact_direction(vec_sub(worker->position, peril->position)), FLIGHT);
    struct command command = {.kind = COMMAND_MOVE,
                              .point = map_clamp(&thought->world->map, vec_add(worker->position, away))};
    if (shelter) {
        shelter->hands++;
        command = (struct command){.kind = COMMAND_GARRISON, .target = shelter->entity};
    }
    thought_order(thought, command, &worker->entity, 1);
    worker->is_told = true;
}

static void guard_worker(struct thought *thought, struct servant *worker)
{
    struct peril peril = peril_at(thought, worker->position);
    bool is_threatened = is_alarming(&peril) && peril.gap <= WARNING;
    if (is_threatened && !can_mob(thought, &peril)) {
        escape(thought, worker, &peril);
    } else if (is_threatened) {
        if (worker->job != JOB_FIGHTING)
            thought_order(thought, (struct command){.kind = COMMAND_ATTACK, .target = peril.nearest}, &worker->entity,
                          1);
        worker->is_told = true;
    } else if (worker->job == JOB_FIGHTING) {
        worker->job = JOB_IDLE;
    }
}

static void end_sheltering(struct thought *thought, const struct holding *shelter)
{
    const struct world *world = thought->world;
    fyrd_entity guest = hold_of(world, shelter->entity).first;
    if (!guest)
        return;
    struct peril peril = peril_at(thought, shelter->position);
    // One that is only after the building is no reason to stay, if those inside can deal with it.
    if (is_alarming(&peril) && (peril.might > MOBBED_MIGHT || hold_of(world, shelter->entity).units < BAND))
        return;
    for (; guest; guest = hold_next(world, guest)) {
        const struct unit *unit = fyrd_ecs_read(world->ecs, guest, UNIT);
        if (unit && unit->seat == thought->seat && role_of(world_type_of(world, unit)) == ROLE_WORKER)
            thought_order(thought, (struct command){.kind = COMMAND_UNGARRISON, .target = guest}, NULL, 0);
    }
}

void safety_keep(struct thought *thought)
{
    for (struct servant *worker = thought->workers.all; worker < thought->workers.all + thought->workers.count;
         worker++)
        if (worker->job != JOB_OTHER)
            guard_worker(thought, worker);
    for (uint32_t i = 0; i < thought->holding_count; i++)
        if (thought_type(thought, thought->holdings[i].type)->base[NUMBER_ROOM])
            end_sheltering(thought, &thought->holdings[i]);
}
