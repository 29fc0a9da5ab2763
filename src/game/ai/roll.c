// A commander counts its own, and forms them into bands.
#include "engine/core/radix.h"
#include "game/ai/briefing.h"
#include "game/sim/chores.h"
#include "game/sim/holds.h"

enum { REGION_SAMPLES = 7, HURT_TICKS = 2 * THINKING_PERIOD };

static void read_order(const struct briefing *briefing, struct troop *troop)
{
    const fyrd_ecs *ecs = briefing->world->ecs;
    const struct order *order = fyrd_ecs_read(ecs, troop->entity, ORDER);
    const struct plan *plan = fyrd_ecs_read(ecs, order->plan, PLAN);
    const struct chore *chore = chore_of(briefing->world, troop->entity);
    troop->plan = plan ? plan->kind : NO_PLAN;
    troop->goal = plan ? plan->wish : troop->position;
    troop->aim = chore ? chore->target : plan ? plan->target : 0;
    troop->chore = chore ? chore->kind : CHORE_NONE;
    const struct target *target = fyrd_ecs_read(ecs, troop->entity, TARGET);
    troop->is_fighting = target && target->entity && !target->footprint;
    troop->is_besieging = target && target->entity && target->footprint;
}

static void add_troop(struct briefing *briefing, fyrd_entity entity, const struct unit *unit)
{
    const struct world *world = briefing->world;
    const struct unit_type *type = world_type_of(world, unit);
    const struct health *health = fyrd_ecs_read(world->ecs, entity, HEALTH);
    struct troop *troop = &briefing->troops[briefing->troop_count++];
    *troop = (struct troop){.entity = entity,
                            .position = hold_place(world, entity),
                            .type = unit->type,
                            .role = (uint8_t)role_of(type),
                            .element = (uint8_t)element_of(type),
                            .is_inside = hold_host(world, entity) != 0,
                            .is_hurt = health->hurt_tick && ticks_since(briefing, health->hurt_tick) < HURT_TICKS};
    troop->region = region_at(briefing, troop->element, troop->position);
    if (!troop->region && !troop->is_inside)
        troop->region =
            region_at(briefing, troop->element, reachable(briefing, troop->element, troop->position, troop->position));
    read_order(briefing, troop);
    briefing->in_role[troop->role]++;
    uint8_t armour[2];
    armour_of(numbers_of(world, unit), armour);
    if (troop->role == ROLE_SOLDIER)
        mix_add(&briefing->own_mix, type, armour);
}

static void add(struct briefing *briefing, fyrd_entity entity)
{
    const struct world *world = briefing->world;
    const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
    const struct unit_type *type = world_type_of(world, unit);
    if (role_of(type) >= ROLE_SOLDIER) {
        add_troop(briefing, entity, unit);
        return;
    }
    struct dependant dependant = {entity, hold_place(world, entity), unit->type};
    if (type->footprint)
        briefing->buildings[briefing->building_count++] = dependant;
    else if (role_of(type) == ROLE_WORKER && !hold_host(world, entity))
        briefing->workers[briefing->worker_count++] = dependant;
}

static void recall_duties(struct briefing *briefing)
{
    const struct posting *posting = briefing->commander->postings;
    const struct posting *end = posting + briefing->commander->posting_count;
    for (struct troop *troop = briefing->troops; troop < briefing->troops + briefing->troop_count; troop++) {
        while (posting < end && fyrd_entity_index(posting->unit) < fyrd_entity_index(troop->entity))
            posting++;
        troop->duty = posting < end && posting->unit == troop->entity ? posting->duty : DUTY_GUARD;
    }
}

// Its region is where most of its workers are, since some may be shut in.
static void find_home(struct briefing *briefing)
{
    briefing->home = briefing->aims->home;
    // The steward has no town, or has not had its first thought.
    if (!briefing->home.x && !briefing->home.y)
        briefing->home = briefing->building_count ? briefing->buildings[0].position
                         : briefing->troop_count  ? briefing->troops[0].position
                                                  : briefing->home;
    int32_t lead = 0;
    uint32_t samples = min_u32(briefing->worker_count, REGION_SAMPLES);
    for (uint32_t i = 0; i < samples; i++) {
        uint32_t region = region_at(briefing, LAND, briefing->workers[i * briefing->worker_count / samples].position);
        if (region && lead == 0)
            briefing->home_region = region;
        if (region)
            lead += region == briefing->home_region ? 1 : -1;
    }
    if (!briefing->home_region)
        briefing->home_region = region_at(briefing, LAND, reachable(briefing, LAND, briefing->home, briefing->home));
}

void roll_call(struct briefing *briefing)
{
    const struct world *world = briefing->world;
    struct radix_item32 *items = FYRD_RESERVE(briefing->scratch, struct radix_item32, 2 * (size_t)world->unit_capacity);
    uint32_t count = 0, buildings = 0;
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)world->ecs, UNIT);
    fyrd_view_include_disabled(&view);
    while (fyrd_view_next(&view)) {
        const struct unit *unit = fyrd_view_read(&view, 0);
        for (uint32_t i = 0; i < view.count; i++)
            if (unit[i].seat == briefing->seat) {
                items[count++] = (struct radix_item32){fyrd_entity_index(view.entities[i]), 0};
                buildings += world_type_of(world, &unit[i])->footprint != 0;
            }
    }
    items = radix_sort32(items, items + count, count);
    briefing->troops = FYRD_RESERVE(briefing->scratch, struct troop, count - buildings);
    briefing->workers = FYRD_RESERVE(briefing->scratch, struct dependant, count - buildings);
    briefing->buildings = FYRD_RESERVE(briefing->scratch, struct dependant, buildings);
    briefing->chosen = FYRD_RESERVE(briefing->scratch, fyrd_entity, count);
    for (uint32_t i = 0; i < count; i++)
        add(briefing, fyrd_ecs_entity_at(world->ecs, items[i].key));
    recall_duties(briefing);
    find_home(briefing);
}

void roll_keep(struct briefing *briefing)
{
    struct commander *commander = briefing->commander;
    commander->posting_count = 0;
    for (const struct troop *troop = briefing->troops; troop < briefing->troops + briefing->troop_count; troop++)
        if (troop->duty != DUTY_GUARD)
            commander->postings[commander->posting_count++] = (struct posting){troop->entity, troop->duty};
}

void band_measure(struct band *band)
{
    int64_t x = 0, y = 0, least = INT64_MAX;
    band->strength = 0;
    band->fighters = 0;
    for (uint32_t i = 0; i < band->count; i++) {
        x += band->troops[i]->position.x;
        y += band->troops[i]->position.y;
        band->strength += band->troops[i]->strength;
        band->fighters += band->troops[i]->is_fighting;
    }
    for (uint32_t i = 0; i < band->count; i++) {
        struct vec middle = {(fixed)(x / band->count), (fixed)(y / band->count)};
        int64_t distance = vec_distance_squared(band->troops[i]->position, middle);
        if (distance < least) {
            least = distance;
            band->position = band->troops[i]->position;
            band->region = band->troops[i]->region;
        }
    }
}

// The strongest sector takes in its neighbours; then the strongest that is left. So no band is strung out.
static void claim_sectors(struct briefing *briefing, enum element element, struct radix_item64 *items, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        struct sector *sector = sector_at(briefing, briefing->troops[items[i].payload].position);
        sector->band = 0;
        items[i].key = (uint32_t)(INT32_MAX - sector->own[element]);
    }
    const struct radix_item64 *sorted = radix_sort64(items, items + count, count);
    for (uint32_t i = 0, bands = 0; i < count; i++) {
        struct vec position = briefing->troops[sorted[i].payload].position;
        if (sector_at(briefing, position)->band)
            continue;
        bands++;
        struct tile_box box = sectors_round(briefing, position, FIXED_ONE << SECTOR_BITS);
        for (int32_t y = box.from.y; y <= box.to.y; y++)
            for (int32_t x = box.from.x; x <= box.to.x; x++) {
                struct sector *sector = &briefing->sectors[y * briefing->sectors_wide + x];
                sector->band = sector->band ? sector->band : bands;
            }
    }
}

static uint32_t list_free(const struct briefing *briefing, enum element element, enum duty duty,
                          struct radix_item64 *items)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < briefing->troop_count; i++) {
        const struct troop *troop = &briefing->troops[i];
        if (troop_is_free(troop) && troop->element == element && troop->duty == duty && troop->role != ROLE_TRANSPORT)
            items[count++] =
                (struct radix_item64){(uint64_t)sector_at(briefing, troop->position)->band << 32 | troop->region, i};
    }
    return count;
}

uint32_t roll_bands(struct briefing *briefing, enum element element, enum duty duty, struct band **bands)
{
    struct radix_item64 *items =
        FYRD_RESERVE(briefing->scratch, struct radix_item64, 2 * (size_t)briefing->troop_count);
    claim_sectors(briefing, element, items, list_free(briefing, element, duty, items));
    uint32_t count = list_free(briefing, element, duty, items), band_count = 0;
    items = radix_sort64(items, items + count, count);
    struct troop **troops = FYRD_RESERVE(briefing->scratch, struct troop *, count);
    *bands = FYRD_RESERVE(briefing->scratch, struct band, count);
    for (uint32_t i = 0; i < count; i++) {
        troops[i] = &briefing->troops[items[i].payload];
        if (i == 0 || items[i].key != items[i - 1].key)
            (*bands)[band_count++] = (struct band){.troops = troops + i};
        (*bands)[band_count - 1].count++;
    }
    for (uint32_t i = 0; i < band_count; i++)
        band_measure(&(*bands)[i]);
    return band_count;
}
