// Workers in danger take shelter, and come out when it has passed.
#include "game/ai/briefing.h"
#include "game/sim/chores.h"
#include "game/sim/holds.h"

enum {
    MOST_SHELTERS = 64,
    RUNNING_DISTANCE = 14 * FIXED_ONE, // those who are further from a shelter are the steward's to move
    ALL_CLEAR = 11 * FIXED_ONE,
    A_PANIC = 12, // workers in danger, for whom it rings the bell
    HURT_TICKS = 2 * THINKING_PERIOD,
    STRAY_PERIOD = 16, // thoughts
};

struct shelters {
    struct dependant *all[MOST_SHELTERS];
    uint32_t count;
};

static bool is_menaced(const struct briefing *briefing, struct vec place, fixed reach)
{
    const struct contact *foe = contact_near(briefing, LAND, 0, place, reach);
    return foe && foe->strength;
}

static bool is_in_danger(const struct briefing *briefing, const struct dependant *worker)
{
    const struct world *world = briefing->world;
    if (chart_marks(briefing->chart, worker->position) & MARK_OVERRUN)
        return true;
    const struct health *health = fyrd_ecs_read(world->ecs, worker->entity, HEALTH);
    return health->hurt_tick && ticks_since(briefing, health->hurt_tick) < HURT_TICKS &&
           is_menaced(briefing, worker->position, ALL_CLEAR);
}

static fyrd_entity running_to(const struct briefing *briefing, const struct dependant *worker)
{
    const struct chore *chore = chore_of(briefing->world, worker->entity);
    return chore && chore->kind == CHORE_ENTER ? chore->target : 0;
}

// Those with enemies near. The others let out whoever is inside. Returns whether any is still needed.
static bool review_shelters(struct briefing *briefing, struct shelters *shelters)
{
    bool is_needed = false;
    for (struct dependant *building = briefing->buildings; building < briefing->buildings + briefing->building_count;
         building++) {
        if (!briefing_type(briefing, building->type)->base[NUMBER_ROOM])
            continue;
        bool is_occupied = hold_of(briefing->world, building->entity).units > 0;
        if (is_menaced(briefing, building->position, ALL_CLEAR + RUNNING_DISTANCE) && shelters->count < MOST_SHELTERS)
            shelters->all[shelters->count++] = building;
        struct odds odds = is_occupied ? odds_at(briefing, LAND, building->position, ALL_CLEAR) : (struct odds){0};
        if (is_occupied && odds.foes * 2 > odds.own && is_menaced(briefing, building->position, ALL_CLEAR))
            is_needed = true;
        else if (is_occupied && is_every(briefing, 4))
            order_choose(briefing, building->entity);
    }
    order_at(briefing, COMMAND_UNGARRISON, 0);
    return is_needed;
}

static struct dependant *nearest_shelter(const struct briefing *briefing, const struct shelters *shelters,
                                         const struct dependant *worker)
{
    const struct unit *unit = fyrd_ecs_read(briefing->world->ecs, worker->entity, UNIT);
    struct dependant *best = NULL;
    fixed least = RUNNING_DISTANCE;
    for (uint32_t i = 0; i < shelters->count; i++) {
        struct dependant *shelter = shelters->all[i];
        if (shelter->places > 0 && vec_within(shelter->position, worker->position, least) &&
            hold_admits(briefing->world, shelter->entity, unit)) {
            best = shelter;
            least = span(shelter->position, worker->position);
        }
    }
    return best;
}

static void ring(struct briefing *briefing, const struct shelters *shelters)
{
    for (uint32_t i = 0; i < shelters->count; i++)
        if (type_has(briefing_type(briefing, shelters->all[i]->type), TRAIT_CENTRE) && shelters->all[i]->places > 0 &&
            is_menaced(briefing, shelters->all[i]->position, ALL_CLEAR))
            order_choose(briefing, shelters->all[i]->entity);
    order_give(briefing, (struct command){.kind = COMMAND_BELL, .option = 1});
}

void refuge_tend(struct briefing *briefing)
{
    const struct world *world = briefing->world;
    struct shelters shelters = {.count = 0};
    bool is_needed = review_shelters(briefing, &shelters), has_strays = false;
    const struct dependant *end = briefing->workers + briefing->worker_count;
    for (const struct dependant *worker = briefing->workers; worker < end; worker++) {
        fyrd_entity host = running_to(briefing, worker);
        for (uint32_t i = 0; host && i < shelters.count; i++)
            shelters.all[i]->places = (int16_t)(shelters.all[i]->places - (shelters.all[i]->entity == host));
        has_strays |= !host && fyrd_ecs_read(world->ecs, worker->entity, RECALL);
        is_needed |= host && is_in_danger(briefing, worker);
    }
    // One that found no place keeps its note, and is nobody's to command, until it is called back to work.
    if (is_needed ? has_strays && is_every(briefing, STRAY_PERIOD) : has_strays || briefing->player->bell_is_rung) {
        journal_write(briefing->commands,
                      &(struct command){.tick = world->tick, .kind = COMMAND_BELL, .seat = briefing->seat});
        return;
    }
    uint32_t endangered = 0;
    for (const struct dependant *worker = briefing->workers; worker < end && shelters.count; worker++) {
        if (running_to(briefing, worker) || !is_in_danger(briefing, worker))
            continue;
        endangered++;
        struct dependant *shelter = briefing->is_wary ? nearest_shelter(briefing, &shelters, worker) : NULL;
        if (shelter) {
            shelter->places--;
            order_choose(briefing, worker->entity);
            order_at(briefing, COMMAND_GARRISON, shelter->entity);
        }
    }
    if (endangered >= (briefing->is_wary ? A_PANIC : A_PANIC / 4) && !briefing->player->bell_is_rung)
        ring(briefing, &shelters);
}
