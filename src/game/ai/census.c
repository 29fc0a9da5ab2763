// A steward counts what it has.
#include "engine/core/radix.h"
#include "game/ai/thought.h"
#include "game/sim/chores.h"
#include "game/sim/sources.h"

enum { REGION_SAMPLES = 7 };

struct holding *census_holding(const struct thought *thought, fyrd_entity entity)
{
    uint32_t low = 0;
    for (uint32_t high = thought->holding_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (fyrd_entity_index(thought->holdings[middle].entity) < fyrd_entity_index(entity))
            low = middle + 1;
        else
            high = middle;
    }
    return low < thought->holding_count && thought->holdings[low].entity == entity ? &thought->holdings[low] : NULL;
}

static void count_queue(struct thought *thought, struct holding *holding, const struct works *works)
{
    holding->queued = works->count;
    holding->is_free = works->count == 0 || (works->count == 1 && !works->stall &&
                                             works->progress + thought->period >=
                                                 offer_ticks(thought->world, thought->seat, works->products[0]));
    for (uint32_t i = 0; i < works->count; i++) {
        if (product_technology(thought->rules, works->products[i]))
            continue;
        const struct unit_type *type = thought_type(thought, works->products[i]);
        thought->have[offer_upgraded(thought->world, thought->seat, works->products[i])]++;
        thought->in_role[role_of(type)]++;
        thought->population += type->population;
    }
}

static void add_holding(struct thought *thought, fyrd_entity entity, uint16_t type)
{
    const fyrd_ecs *ecs = thought->world->ecs;
    struct holding *holding = &thought->holdings[thought->holding_count++];
    *holding = (struct holding){.entity = entity,
                                .position = *(const struct vec *)fyrd_ecs_read(ecs, entity, POSITION),
                                .type = type,
                                .is_site = fyrd_ecs_read(ecs, entity, SITE) != NULL};
    const struct works *works = fyrd_ecs_read(ecs, entity, WORKS);
    if (holding->is_site) {
        thought->have[type]++;
        // A castle is too long in the building to be waited for.
        thought->housing += thought_type(thought, type)->produces ? 0 : thought_type(thought, type)->housing;
    } else if (works) {
        count_queue(thought, holding, works);
    }
}

static enum job job_of(const struct thought *thought, const struct servant *servant, const struct chore *chore)
{
    const fyrd_ecs *ecs = thought->world->ecs;
    if (!chore) {
        const struct order *order = fyrd_ecs_read(ecs, servant->entity, ORDER);
        const struct plan *plan = order ? fyrd_ecs_read(ecs, order->plan, PLAN) : NULL;
        if (plan && plan->kind == PLAN_ATTACK)
            return JOB_FIGHTING;
        // What a human left it doing for ever does not count.
        return plan && (plan->kind == PLAN_MOVE || plan->kind == PLAN_CHORE) ? JOB_OTHER : JOB_IDLE;
    }
    if (chore->kind == CHORE_BUILD)
        return JOB_BUILDING;
    if (chore->kind != CHORE_GATHER)
        return JOB_OTHER;
    uint32_t harvest = source_harvest(thought->world, thought->seat, chore->target, chore->spot);
    harvest = harvest < HARVEST_COUNT ? harvest : chore->harvest;
    return harvest < HARVEST_COUNT ? (enum job)harvest : JOB_OTHER;
}

static void add_servant(struct thought *thought, struct servants *servants, fyrd_entity entity, uint16_t type)
{
    const fyrd_ecs *ecs = thought->world->ecs;
    const struct chore *chore = chore_of(thought->world, entity);
    const struct load *load = fyrd_ecs_read(ecs, entity, LOAD);
    struct servant *servant = &servants->all[servants->count++];
    *servant = (struct servant){.entity = entity,
                                .position = *(const struct vec *)fyrd_ecs_read(ecs, entity, POSITION),
                                .type = type,
                                .depot = NO_DEPOT,
                                .is_laden = load && load->amount > 2};
    servant->target = chore ? chore->target : 0;
    servant->spot = chore ? chore->spot : servant->position;
    servant->job = (uint8_t)job_of(thought, servant, chore);
}

// The payload is the type. Those that the steward does not command are left out.
static uint32_t gather_own(const struct thought *thought, struct radix_item32 *items, uint32_t counts[ROLE_COUNT])
{
    uint32_t count = 0;
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)thought->world->ecs, UNIT);
    while (fyrd_view_next(&view)) {
        const struct unit *unit = fyrd_view_read(&view, 0);
        for (uint32_t i = 0; i < view.count; i++) {
            if (unit[i].seat != thought->seat)
                continue;
            const struct unit_type *type = thought_type(thought, unit[i].type);
            enum role role = role_of(type);
            if (role >= ROLE_SOLDIER || (role == ROLE_NONE && !type->footprint))
                continue;
            counts[role]++;
            items[count++] = (struct radix_item32){fyrd_entity_index(view.entities[i]), unit[i].type};
        }
    }
    return count;
}

static void count_hands(struct thought *thought)
{
    for (uint32_t i = 0; i < thought->workers.count; i++) {
        struct servant *worker = &thought->workers.all[i];
        struct holding *holding = worker->target ? census_holding(thought, worker->target) : NULL;
        if (holding)
            holding->hands++;
        // Whoever lays out a farm stays to work it.
        if (holding && worker->job == JOB_BUILDING && type_has(thought_type(thought, holding->type), TRAIT_FARM))
            worker->job = HARVEST_FARM;
        if (worker->job < HARVEST_COUNT)
            thought->at_work[worker->job]++;
        thought->gatherers += worker->job <= JOB_IDLE;
        thought->idlers += worker->job == JOB_IDLE;
    }
}

// By a majority vote, since some may be shut in.
static void find_region(struct thought *thought)
{
    int32_t lead = 0;
    uint32_t samples = min_u32(thought->workers.count, REGION_SAMPLES);
    for (uint32_t i = 0; i < samples; i++) {
        const struct servant *worker = &thought->workers.all[i * thought->workers.count / samples];
        thought->walker.layer = thought_type(thought, worker->type)->layer;
        uint32_t region = nav_region(thought->world->nav, thought->walker, nav_tile_at(worker->position));
        if (region && lead == 0)
            thought->region = region;
        if (region)
            lead += region == thought->region ? 1 : -1;
    }
}

void census_take(struct thought *thought, fyrd_arena *scratch)
{
    const struct player *player = thought->player;
    size_t most = (size_t)player->units + player->buildings;
    struct radix_item32 *items = FYRD_RESERVE(scratch, struct radix_item32, 2 * (size_t)thought->world->unit_capacity);
    uint32_t counts[ROLE_COUNT] = {0};
    uint32_t count = gather_own(thought, items, counts);
    items = radix_sort32(items, items + count, count);
    struct servants *lists[] = {[ROLE_WORKER] = &thought->workers,
                                [ROLE_FISHER] = &thought->fishers,
                                [ROLE_TRADER] = &thought->traders,
                                [ROLE_LIVESTOCK] = &thought->livestock};
    for (uint32_t role = ROLE_WORKER; role <= ROLE_LIVESTOCK; role++)
        lists[role]->all = FYRD_RESERVE(scratch, struct servant, counts[role]);
    thought->holdings = FYRD_RESERVE(scratch, struct holding, counts[ROLE_NONE]);
    thought->chosen = FYRD_RESERVE(scratch, fyrd_entity, most > count ? most : count);
    thought->population = player->population;
    thought->housing = player->housing;
    for (uint32_t type = 0; type < thought->rules->type_count; type++) {
        thought->have[type] = (int32_t)player->owned[type];
        thought->in_role[role_of(thought_type(thought, type))] += (int32_t)player->owned[type];
    }
    for (uint32_t i = 0; i < count; i++) {
        fyrd_entity entity = fyrd_ecs_entity_at(thought->world->ecs, items[i].key);
        uint16_t type = (uint16_t)items[i].payload;
        if (thought_type(thought, type)->footprint)
            add_holding(thought, entity, type);
        else
            add_servant(thought, lists[role_of(thought_type(thought, type))], entity, type);
    }
    count_hands(thought);
    find_region(thought);
}
