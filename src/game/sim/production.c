// Training and research.
#include "game/sim/production.h"

#include <string.h>

#include "game/sim/dispatch.h"
#include "game/sim/finding.h"
#include "game/sim/ledger.h"
#include "game/sim/plots.h"
#include "game/sim/sources.h"
#include "game/sim/units.h"

// Units that come out one after another are set this far apart, so that they do not stand exactly on each other.
enum { SCATTER = FIXED_ONE / 4 };

static enum entry entry_of(const struct world *world, uint32_t product)
{
    return product < world->rules->type_count ? ENTRY_UNITS : ENTRY_RESEARCH;
}

static void mark_queued(struct world *world, uint32_t seat, uint32_t product, bool is_queued)
{
    if (product < world->rules->type_count)
        return;
    uint32_t technology = product - world->rules->type_count;
    uint64_t *word = &world->players[seat].research.queued[technology / 64];
    *word = (*word & ~(1ULL << technology % 64)) | (uint64_t)is_queued << technology % 64;
}

static struct works *own_works(struct world *world, uint32_t seat, fyrd_entity building)
{
    const struct unit *unit = fyrd_ecs_read(world->ecs, building, UNIT);
    return unit && unit->seat == seat ? fyrd_ecs_get(world->ecs, building, WORKS) : NULL;
}

static struct works *least_busy(struct world *world, const struct command *command)
{
    const struct selection *selection = &world->players[command->seat].selections[command->selection];
    struct works *best = NULL;
    for (uint32_t i = 0; i < selection->count; i++) {
        struct works *works = own_works(world, command->seat, selection->units[i]);
        if (works && (!best || works->count < best->count) &&
            offer_is_made_by(world, command->item, fyrd_ecs_read(world->ecs, selection->units[i], UNIT)))
            best = works;
    }
    return best;
}

static enum refusal enqueue(struct world *world, const struct command *command)
{
    struct works *works = least_busy(world, command);
    if (!works)
        return REFUSAL_NO_UNITS;
    struct price price = offer_price(world, command->seat, command->item);
    enum refusal refusal = offer_barrier(world, command->seat, command->item);
    if (!refusal)
        refusal = works->count == WORKS_QUEUE_LENGTH
                      ? REFUSAL_QUEUE_FULL
                      : ledger_pay(world, command->seat, entry_of(world, command->item), &price);
    if (refusal)
        return refusal;
    memcpy(works->paid[works->count], price.of, sizeof price.of);
    works->products[works->count++] = command->item;
    mark_queued(world, command->seat, command->item, true);
    return REFUSAL_NONE;
}

enum refusal production_order(struct world *world, const struct command *command)
{
    const struct rules *rules = world->rules;
    bool is_type = command->item < rules->type_count;
    if (command->item >= product_count(rules) || (is_type && rules->types[command->item].footprint))
        return REFUSAL_MALFORMED;
    enum refusal refusal = REFUSAL_NONE;
    for (uint32_t i = 0; i < (is_type ? max_u32(command->option, 1) : 1) && !refusal; i++)
        refusal = enqueue(world, command);
    return refusal;
}

static void dequeue(struct world *world, uint32_t seat, struct works *works, uint32_t place)
{
    mark_queued(world, seat, works->products[place], false);
    size_t behind = --works->count - place;
    memmove(works->products + place, works->products + place + 1, behind * sizeof works->products[0]);
    memmove(works->paid + place, works->paid + place + 1, behind * sizeof works->paid[0]);
    works->products[works->count] = 0;
    memset(works->paid[works->count], 0, sizeof works->paid[0]);
    if (place == 0) {
        works->progress = 0;
        works->stall = REFUSAL_NONE;
    }
}

static void refund(struct world *world, uint32_t seat, struct works *works, uint32_t place)
{
    ledger_refund(world, seat, entry_of(world, works->products[place]), works->paid[place]);
    dequeue(world, seat, works, place);
}

enum refusal production_cancel(struct world *world, const struct command *command)
{
    struct works *works = own_works(world, command->seat, command->target);
    if (!works || command->option >= works->count)
        return REFUSAL_NO_TARGET;
    refund(world, command->seat, works, command->option);
    return REFUSAL_NONE;
}

void production_close(struct world *world, fyrd_entity building)
{
    struct works *works = fyrd_ecs_get(world->ecs, building, WORKS);
    while (works && works->count)
        refund(world, ((const struct unit *)fyrd_ecs_read(world->ecs, building, UNIT))->seat, works, works->count - 1U);
}

enum refusal production_rally(struct world *world, const struct command *command)
{
    const struct selection *selection = &world->players[command->seat].selections[command->selection];
    if (command->target && !world_knows_of(world, world->players[command->seat].team, command->target))
        return REFUSAL_NO_TARGET;
    const struct vec *position = fyrd_ecs_read(world->ecs, command->target, POSITION);
    enum refusal refusal = REFUSAL_NO_UNITS;
    for (uint32_t i = 0; i < selection->count; i++) {
        struct works *works = own_works(world, command->seat, selection->units[i]);
        if (!works)
            continue;
        works->has_rally = command->target != selection->units[i];
        works->rally_target = works->has_rally ? command->target : 0;
        works->rally = position ? *position : map_clamp(&world->map, command->point);
        works->rally_harvest =
            (uint8_t)((source_harvest(world, command->seat, command->target, works->rally) + 1) % (HARVEST_COUNT + 1));
        refusal = REFUSAL_NONE;
    }
    return refusal;
}

// Coming out ---------------------------------------------------------------------------------------------------------

static enum chore_kind chore_at_rally(const struct world *world, const struct unit *unit, fyrd_entity target,
                                      struct vec spot)
{
    const struct unit_type *type = world_type_of(world, unit);
    if (type_builds(type) && source_needs_work(world, unit->seat, target))
        return CHORE_BUILD;
    if (type_gathers(type, source_harvest(world, unit->seat, target, spot)))
        return CHORE_GATHER;
    return source_is_partner(world, unit, target) ? CHORE_TRADE : CHORE_NONE;
}

// A rally point on a source that has run out still means its kind of work, if there is more of it near.
static void send_to_rally(struct world *world, struct works *works, fyrd_entity entity)
{
    const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
    if (world_knows_of(world, unit->team, works->rally_target))
        works->rally = *(const struct vec *)fyrd_ecs_read(world->ecs, works->rally_target, POSITION);
    enum chore_kind kind = chore_at_rally(world, unit, works->rally_target, works->rally);
    if (!kind && works->rally_harvest && type_gathers(world_type_of(world, unit), works->rally_harvest - 1U)) {
        struct chore nothing = {0};
        const struct hand hand = {world, entity, *(const struct vec *)fyrd_ecs_read(world->ecs, entity, POSITION), unit,
                                  &nothing};
        struct source found;
        if (find_source(&hand, works->rally_harvest - 1U, (struct source){works->rally_target, works->rally}, &found)) {
            works->rally_target = found.entity;
            works->rally = found.spot;
            kind = CHORE_GATHER;
        }
    }
    if (kind) {
        chores_assign(world, (struct chore_order){.kind = kind, .target = works->rally_target, .spot = works->rally},
                      &entity, 1);
        return;
    }
    struct member member = dispatch_member_of(world, entity, unit, false);
    fyrd_mark mark = fyrd_arena_mark(world->work->scratch);
    dispatch_members(world, &(struct dispatch){.kind = PLAN_MOVE, .point = works->rally, .team = unit->team}, &member,
                     1);
    fyrd_arena_rewind(world->work->scratch, mark);
}

static enum refusal turn_out(struct world *world, fyrd_entity building, struct works *works)
{
    const struct unit maker = *(const struct unit *)fyrd_ecs_read(world->ecs, building, UNIT);
    uint32_t type_index = offer_upgraded(world, maker.seat, works->products[0]);
    const struct unit_type *type = &world->rules->types[type_index];
    int32_t population = world->players[maker.seat].population + type->population;
    if (type->population && population > offer_population_room(world, maker.seat))
        return population > (int32_t)world->setup->population ? REFUSAL_POPULATION : REFUSAL_NO_HOUSING;
    struct vec centre = *(const struct vec *)fyrd_ecs_read(world->ecs, building, POSITION), position;
    struct vec front = map_clamp(&world->map, vec_add(centre, (struct vec){FIXED_ONE, 4 * FIXED_ONE}));
    if (!plot_exit(world, building, (struct nav_mover){type->layer, maker.team},
                   works->has_rally ? works->rally : front, &position))
        return REFUSAL_NO_EXIT;
    uint32_t draw = world_draw(world, building, PURPOSE_MUSTER);
    position = vec_add(
        position, (struct vec){(fixed)(draw % SCATTER) - SCATTER / 2, (fixed)((draw >> 16) % SCATTER) - SCATTER / 2});
    fyrd_entity entity = unit_spawn(world, &(struct spawn){.position = position,
                                                           .type = (uint16_t)type_index,
                                                           .seat = maker.seat,
                                                           .stance = type->stance,
                                                           .facing = facing_of(vec_sub(position, centre))});
    if (!entity)
        return REFUSAL_POPULATION;
    tidings_add(world, (struct tiding){
                           .kind = TIDING_TRAINED, .seat = maker.seat, .what = (uint16_t)type_index, .entity = entity});
    if (works->has_rally)
        send_to_rally(world, works, entity);
    return REFUSAL_NONE;
}

static void finish(struct world *world, fyrd_entity building, uint32_t what)
{
    (void)what;
    struct works *works = fyrd_ecs_get(world->ecs, building, WORKS);
    uint8_t seat = ((const struct unit *)fyrd_ecs_read(world->ecs, building, UNIT))->seat;
    uint32_t product = works->products[0];
    enum refusal stall = product < world->rules->type_count ? turn_out(world, building, works) : REFUSAL_NONE;
    if (stall && stall != works->stall)
        tidings_add(world,
                    (struct tiding){.kind = TIDING_STALLED, .seat = seat, .what = (uint16_t)stall, .entity = building});
    works->stall = (uint8_t)stall;
    if (stall)
        return;
    dequeue(world, seat, works, 0);
    if (product >= world->rules->type_count)
        research_grant(world, seat, product - world->rules->type_count);
}

// A queue moves on the building's steering turn, which is exact enough for a bar, and a quarter of the work.
void production_tick(struct world *world)
{
    fyrd_view view = fyrd_view_of(world->ecs, WORKS, UNIT);
    while (fyrd_view_next(&view)) {
        struct works *works = fyrd_view_write(&view, 0);
        const struct unit *unit = fyrd_view_read(&view, 1);
        for (uint32_t i = 0; i < view.count; i++) {
            if (!is_turn(world, view.entities[i], STEERING_PERIOD) || !works[i].count ||
                world->players[unit[i].seat].defeated)
                continue;
            uint32_t ticks = offer_ticks(world, unit[i].seat, works[i].products[0]);
            works[i].progress = min_u32(works[i].progress + STEERING_PERIOD, ticks);
            if (works[i].progress == ticks && (!works[i].stall || is_turn(world, view.entities[i], REVIEW_PERIOD)))
                gather(world, view.entities[i], 0);
        }
    }
    gather_resolve(world, finish, 1U << WORKS);
}
