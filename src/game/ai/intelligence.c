// What a commander knows of the enemy: the units that its team sees or has seen, and the buildings that it remembers.
#include <string.h>

#include "engine/core/radix.h"
#include "game/ai/briefing.h"
#include "game/sim/holds.h"
#include "game/sim/memories.h"
#include "game/sim/targeting.h"
#include "game/sim/victory.h"

enum {
    REMEMBERED_TICKS = 5 * TICKS_A_MINUTE, // a unit that has not been seen for longer is forgotten
    PLACED_TICKS = 45 * TICKS_A_SECOND,    // one is taken to be where it was, unless that is seen to be wrong
    FRESH_TICKS = 6 * TICKS_A_SECOND,      // and for so long even then: it cannot be far
    LAST_CHANCE_TICKS = 6 * TICKS_A_MINUTE,
    OVERWHELMING = 5, // times the enemy's strength
    OWN_RADIUS = 10 * FIXED_ONE,
    FOREIGN_RADIUS = 8 * FIXED_ONE,
    FORT_MARGIN = 2 * FIXED_ONE,
    OVERRUN_RADIUS = 7 * FIXED_ONE,
    LEAST_MENACE = 3 * A_SOLDIER / 2, // so a passing scout frightens nobody
};

static bool is_enemy(const struct briefing *briefing, uint32_t seat)
{
    const struct player *player = &briefing->world->players[seat];
    return player->team != briefing->team && !player->defeated;
}

// Units -------------------------------------------------------------------------------------------------------------

static uint32_t list_visible(const struct briefing *briefing, struct radix_item32 **sorted)
{
    const struct grid *grid = &briefing->world->grid;
    struct radix_item32 *items = FYRD_RESERVE(briefing->scratch, struct radix_item32, 2 * (size_t)grid->body_count);
    uint32_t count = 0;
    for (const struct body *body = grid->bodies; body < grid->bodies + grid->body_count; body++)
        if (is_enemy(briefing, body->motion.seat) && world_team_sees(briefing->world, briefing->team, body->position))
            items[count++] = (struct radix_item32){body->index, 0};
    *sorted = radix_sort32(items, items + count, count);
    return count;
}

static void see(struct briefing *briefing, fyrd_entity entity)
{
    const struct world *world = briefing->world;
    const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
    if (!unit || role_of(world_type_of(world, unit)) == ROLE_LIVESTOCK)
        return;
    const int32_t *numbers = numbers_of(world, unit);
    const struct health *health = fyrd_ecs_read(world->ecs, entity, HEALTH);
    struct contact *contact = &briefing->contacts[briefing->contact_count++];
    *contact = (struct contact){
        .entity = entity,
        .position = *(const struct vec *)fyrd_ecs_read(world->ecs, entity, POSITION),
        .tick = world->tick,
        .strength = strength_of(world_type_of(world, unit), numbers, health->points, &briefing->own_mix),
        .type = unit->type,
        .seat = unit->seat};
    armour_of(numbers, contact->armour);
}

// Only of one that was in sight a thought ago can it tell that it has died, or changed sides.
static void remember(struct briefing *briefing, struct contact contact)
{
    const struct world *world = briefing->world;
    uint32_t age = ticks_since(briefing, contact.tick);
    const struct unit *unit = age <= THINKING_PERIOD ? fyrd_ecs_read(world->ecs, contact.entity, UNIT) : NULL;
    if (age > REMEMBERED_TICKS || !is_enemy(briefing, contact.seat) ||
        (age <= THINKING_PERIOD && (!unit || unit->seat != contact.seat)))
        return;
    contact.has_left |= world_team_sees(world, briefing->team, contact.position);
    briefing->contacts[briefing->contact_count++] = contact;
}

static void list_contacts(struct briefing *briefing)
{
    struct commander *commander = briefing->commander;
    struct radix_item32 *visible;
    uint32_t count = list_visible(briefing, &visible);
    briefing->contacts = FYRD_RESERVE(briefing->scratch, struct contact, (size_t)count + commander->contact_count);
    const struct contact *old = commander->contacts, *end = old + commander->contact_count;
    for (uint32_t i = 0; i <= count; i++) {
        fyrd_entity entity = i < count ? fyrd_ecs_entity_at(briefing->world->ecs, visible[i].key) : 0;
        for (; old < end && (i == count || fyrd_entity_index(old->entity) <= visible[i].key); old++)
            if (old->entity != entity)
                remember(briefing, *old);
        if (entity)
            see(briefing, entity);
    }
    commander->contact_count = min_u32(briefing->contact_count, MOST_CONTACTS);
    memcpy(commander->contacts, briefing->contacts, commander->contact_count * sizeof(struct contact));
}

bool contact_is_fresh(const struct briefing *briefing, const struct contact *contact)
{
    return ticks_since(briefing, contact->tick) <= FRESH_TICKS;
}

// Of those in a sector, one that can be attacked now stands for the rest before one that has slipped out of sight.
static uint32_t notability(const struct briefing *briefing, const struct contact *contact)
{
    return 2U * (contact->strength > 0) + (contact->tick == briefing->world->tick);
}

static void count_contact(struct briefing *briefing, const struct contact *contact)
{
    const struct unit_type *type = briefing_type(briefing, contact->type);
    enum element element = element_of(type);
    briefing->report->seen[contact->type] += SEEN_ONE;
    briefing->foe_strength[briefing->world->players[contact->seat].team][element] += contact->strength;
    if (role_of(type) == ROLE_SOLDIER)
        mix_add(&briefing->foe_mix, type, contact->armour);
    bool is_fresh = contact_is_fresh(briefing, contact);
    if (!is_fresh && (contact->has_left || ticks_since(briefing, contact->tick) > PLACED_TICKS))
        return;
    struct sector *sector = sector_at(briefing, contact->position);
    sector->foes[element] += contact->strength;
    uint32_t *notable = &sector->contact[element];
    if (is_fresh &&
        (!*notable || notability(briefing, contact) > notability(briefing, &briefing->contacts[*notable - 1])))
        *notable = (uint32_t)(contact - briefing->contacts) + 1;
}

// Buildings ---------------------------------------------------------------------------------------------------------

// A garrison shows only while it shoots. Otherwise a centre is taken to be half full, and another fort less.
static int32_t fort_strength(const struct briefing *briefing, fyrd_entity entity, const struct memory *memory)
{
    const struct world *world = briefing->world;
    const struct unit_type *type = briefing_type(briefing, memory->type);
    if (!type->fights || memory->built[briefing->team] < MEMORY_WHOLE)
        return 0;
    uint32_t arrows = (uint32_t)(type->arrows + type->base[NUMBER_ROOM] / (type_has(type, TRAIT_CENTRE) ? 2 : 5));
    const struct target *target = fyrd_ecs_read(world->ecs, entity, TARGET);
    if (!memory_shows(world, briefing->team, memory) && target && target->entity)
        arrows = max_u32(arrows, targeting_arrows(world, entity));
    int32_t hit_points =
        (int32_t)((int64_t)type->base[NUMBER_HIT_POINTS] * memory->health[briefing->team] / MEMORY_WHOLE);
    return strength_of_fort(type, hit_points, arrows, &briefing->own_mix, briefing->siege_ratio);
}

static void list_landmarks(struct briefing *briefing)
{
    const struct world *world = briefing->world;
    size_t most = (size_t)world->unit_capacity + MOST_FALLEN_MEMORIES;
    struct radix_item32 *items = FYRD_RESERVE(briefing->scratch, struct radix_item32, 2 * most);
    uint32_t count = 0;
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)world->ecs, MEMORY);
    while (fyrd_view_next(&view)) {
        const struct memory *memory = fyrd_view_read(&view, 0);
        for (uint32_t i = 0; i < view.count && count < most; i++)
            if (memory[i].teams >> briefing->team & 1 && is_enemy(briefing, memory[i].seat))
                items[count++] = (struct radix_item32){fyrd_entity_index(view.entities[i]), 0};
    }
    items = radix_sort32(items, items + count, count);
    briefing->landmarks = FYRD_RESERVE(briefing->scratch, struct landmark, count);
    for (uint32_t i = 0; i < count; i++) {
        fyrd_entity entity = fyrd_ecs_entity_at(world->ecs, items[i].key);
        const struct memory *memory = fyrd_ecs_read(world->ecs, entity, MEMORY);
        briefing->report->seen[memory->type] += SEEN_ONE;
        if (!type_has(briefing_type(briefing, memory->type), TRAIT_FARM))
            briefing->landmarks[briefing->landmark_count++] =
                (struct landmark){.entity = entity,
                                  .position = memory->position,
                                  .strength = fort_strength(briefing, entity, memory),
                                  .type = memory->type,
                                  .seat = memory->seat};
    }
}

static void read_countdowns(struct briefing *briefing, int64_t strength)
{
    const struct player *players = briefing->world->players;
    struct countdown countdowns[MOST_COUNTDOWNS];
    uint32_t count = victory_countdowns(briefing->world, countdowns), own_due = UINT32_MAX;
    for (const struct countdown *countdown = countdowns; countdown < countdowns + count; countdown++)
        if (players[countdown->seat].team == briefing->team)
            own_due = min_u32(own_due, countdown->due);
    uint32_t enemies = 0;
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (players[seat].control == CONTROL_EMPTY || !is_enemy(briefing, seat))
            continue;
        enemies++;
        for (const struct countdown *countdown = countdowns; countdown < countdowns + count; countdown++)
            if (countdown->due < own_due && players[seat].team == players[countdown->seat].team) {
                briefing->leaders |= (uint8_t)(1U << seat);
                briefing->is_desperate |= countdown->due < briefing->world->tick + LAST_CHANCE_TICKS;
            }
    }
    // It does not sit out a countdown against a last enemy that has next to nothing.
    bool has_won = enemies == 1 && strength > OVERWHELMING * (strongest_foe(briefing, LAND) + 4 * A_SOLDIER);
    briefing->is_ahead = own_due != UINT32_MAX && !briefing->leaders && !has_won;
}

void intelligence_gather(struct briefing *briefing)
{
    const struct world *world = briefing->world;
    memset(briefing->report->seen, 0, briefing->rules->type_count * sizeof briefing->report->seen[0]);
    list_contacts(briefing);
    for (uint32_t i = 0; i < briefing->contact_count; i++)
        count_contact(briefing, &briefing->contacts[i]);
    briefing->siege_ratio = strength_siege_ratio(briefing);
    list_landmarks(briefing);
    int64_t strength = 0;
    for (struct troop *troop = briefing->troops; troop < briefing->troops + briefing->troop_count; troop++) {
        const struct unit *unit = fyrd_ecs_read(world->ecs, troop->entity, UNIT);
        const struct health *health = fyrd_ecs_read(world->ecs, troop->entity, HEALTH);
        troop->strength =
            strength_of(world_type_of(world, unit), numbers_of(world, unit), health->points, &briefing->foe_mix);
        if (!troop->is_inside)
            sector_at(briefing, troop->position)->own[troop->element] += troop->strength;
        strength += troop->element == LAND ? troop->strength : 0;
    }
    read_countdowns(briefing, strength);
}

// The chart ---------------------------------------------------------------------------------------------------------

static void chart_own_buildings(struct briefing *briefing)
{
    const struct world *world = briefing->world;
    for (uint32_t i = 0; i < briefing->building_count; i++) {
        const struct dependant *building = &briefing->buildings[i];
        const struct unit_type *type = briefing_type(briefing, building->type);
        if (building_is_only_planned(world, building->entity) || type_has(type, TRAIT_FARM))
            continue;
        chart_mark(briefing->chart, building->position, OWN_RADIUS, MARK_OWN);
        if (!type->fights || building_is_foundation(world, building->entity))
            continue;
        const struct health *health = fyrd_ecs_read(world->ecs, building->entity, HEALTH);
        sector_at(briefing, building->position)->own_forts +=
            strength_of_fort(type, health->points, targeting_arrows(world, building->entity), &briefing->foe_mix, 8);
    }
}

// It answers for the heart of an ally's town too.
static void chart_allies(struct briefing *briefing)
{
    const struct world *world = briefing->world;
    bool has_allies = false;
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        has_allies |= seat != briefing->seat && world->players[seat].control != CONTROL_EMPTY &&
                      world->players[seat].team == briefing->team;
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)world->ecs, UNIT, POSITION, BUILDING);
    while (has_allies && fyrd_view_next(&view)) {
        const struct unit *unit = fyrd_view_read(&view, 0);
        const struct vec *position = fyrd_view_read(&view, 1);
        for (uint32_t i = 0; i < view.count; i++) {
            const struct unit_type *type = world_type_of(world, &unit[i]);
            if (unit[i].team == briefing->team && !world->players[unit[i].seat].defeated &&
                (type_has(type, TRAIT_CENTRE) || type_has(type, TRAIT_WONDER)))
                chart_mark(briefing->chart, position[i], OWN_RADIUS, MARK_OWN);
        }
    }
}

static void chart_foes(struct briefing *briefing, enum element element)
{
    for (uint32_t i = 0; i < briefing->contact_count; i++) {
        const struct contact *contact = &briefing->contacts[i];
        if (!contact->strength || sector_at(briefing, contact->position)->contact[element] != i + 1)
            continue;
        struct odds odds = odds_at(briefing, element, contact->position, OVERRUN_RADIUS);
        if (odds.foes >= LEAST_MENACE && odds.foes > odds.own)
            chart_mark(briefing->chart, contact->position, OVERRUN_RADIUS,
                       element == SEA ? MARK_BLOCKADE : MARK_OVERRUN);
    }
}

void intelligence_chart(struct briefing *briefing)
{
    chart_own_buildings(briefing);
    chart_allies(briefing);
    for (uint32_t i = 0; i < briefing->landmark_count; i++) {
        const struct landmark *landmark = &briefing->landmarks[i];
        const struct unit_type *type = briefing_type(briefing, landmark->type);
        if (!type_is_barrier(type)) {
            briefing->knows_a_town = true;
            chart_mark(briefing->chart, landmark->position, FOREIGN_RADIUS, MARK_FOREIGN);
        }
        if (landmark->strength)
            chart_mark(briefing->chart, landmark->position, type->base[NUMBER_RANGE] + type->radius + FORT_MARGIN,
                       MARK_FORT);
        sector_at(briefing, landmark->position)->forts += landmark->strength;
    }
    chart_foes(briefing, LAND);
    chart_foes(briefing, SEA);
}

// Questions ---------------------------------------------------------------------------------------------------------

// Forts do not come to a fight, so only the nearer ones count.
struct odds odds_at(const struct briefing *briefing, enum element element, struct vec place, fixed reach)
{
    struct odds odds = {0};
    struct tile_box box = sectors_round(briefing, place, reach), near = sectors_round(briefing, place, reach / 2);
    for (int32_t y = box.from.y; y <= box.to.y; y++)
        for (int32_t x = box.from.x; x <= box.to.x; x++) {
            const struct sector *sector = &briefing->sectors[y * briefing->sectors_wide + x];
            odds.own += sector->own[element];
            odds.foes += sector->foes[element];
            if (tile_box_has(near, (struct tile){x, y})) {
                odds.forts += sector->forts;
                odds.own_forts += sector->own_forts;
            }
        }
    return odds;
}

const struct contact *contact_near(const struct briefing *briefing, enum element element, uint32_t region,
                                   struct vec place, fixed reach)
{
    const struct contact *best = NULL;
    fixed least = INT32_MAX;
    struct tile_box box = sectors_round(briefing, place, reach);
    for (int32_t y = box.from.y; y <= box.to.y; y++)
        for (int32_t x = box.from.x; x <= box.to.x; x++) {
            uint32_t number = briefing->sectors[y * briefing->sectors_wide + x].contact[element];
            const struct contact *contact = number ? &briefing->contacts[number - 1] : NULL;
            if (!contact || !vec_within(contact->position, place, reach) ||
                (region && region_at(briefing, element, contact->position) != region))
                continue;
            fixed cost = span(contact->position, place) + (contact->strength ? 0 : reach);
            if (cost < least) {
                least = cost;
                best = contact;
            }
        }
    return best;
}

int64_t strongest_foe(const struct briefing *briefing, enum element element)
{
    int64_t most = 0;
    for (uint32_t team = 0; team < MAX_SEATS; team++)
        most = briefing->foe_strength[team][element] > most ? briefing->foe_strength[team][element] : most;
    return most;
}
