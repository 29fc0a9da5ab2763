// A seat with nothing left is defeated, and the last team wins, unless a wonder or the relics have won before.
#include "game/sim/victory.h"

#include "game/sim/holds.h"
#include "game/sim/memories.h"
#include "game/sim/orders.h"
#include "game/sim/sources.h"
#include "game/sim/system.h"

uint32_t victory_countdowns(const struct world *world, struct countdown countdowns[MOST_COUNTDOWNS])
{
    uint32_t count = 0;
    for (uint8_t seat = 0; seat < (uint8_t)MAX_SEATS; seat++) {
        const struct player *player = &world->players[seat];
        if (player->wonder)
            countdowns[count++] = (struct countdown){player->wonder, player->wonder_due, COUNTDOWN_WONDER, seat};
    }
    if (world->commons.relic_due)
        countdowns[count++] =
            (struct countdown){0, world->commons.relic_due, COUNTDOWN_RELICS, world->commons.relic_seat};
    return count;
}

bool victory_counts(const struct rules *rules, uint32_t number)
{
    const struct unit_type *type = &rules->types[number];
    if (!type->footprint)
        return type->unit_class != CLASS_ANIMAL && (type->fights || type->has_faith || type_builds(type));
    for (const struct unit_type *made = rules->types; type->produces && made < rules->types + rules->type_count; made++)
        if (made->offer.at == (int32_t)number && (made->fights || made->has_faith || type_builds(made)))
            return true;
    return type_has(type, TRAIT_WONDER);
}

static bool has_strength(const struct world *world, const struct player *player)
{
    if (world->setup->victory == VICTORY_ON_LAND)
        return player->units > player->ships;
    if (world->setup->victory == VICTORY_AT_SEA)
        return player->ships > 0;
    if (!world->setup->population)
        return player->units + player->buildings > 0;
    for (uint32_t type = 0; type < world->rules->type_count; type++)
        if (player->owned[type] && victory_counts(world->rules, type))
            return true;
    return false;
}

static void tell_of_countdown(struct world *world, enum tiding_kind kind, struct countdown countdown)
{
    tidings_add(world, (struct tiding){.kind = (uint8_t)kind,
                                       .entity = countdown.wonder,
                                       .amount = kind == TIDING_COUNTDOWN ? (int32_t)(countdown.due - world->tick) : 0,
                                       .what = countdown.kind,
                                       .seat = countdown.seat});
}

// In order of id, since it frees routes and plans, and lets guests and relics out.
static void lay_down_arms(struct world *world, uint32_t seat)
{
    for (uint32_t index = 1, last = (uint32_t)fyrd_ecs_usage(world->ecs).high_water; index <= last; index++) {
        fyrd_entity entity = fyrd_ecs_entity_at(world->ecs, index);
        const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
        if (!unit || unit->seat != seat)
            continue;
        ((struct unit *)fyrd_ecs_get(world->ecs, entity, UNIT))->stance = STANCE_HOLD_FIRE;
        orders_stop(world, entity);
        struct motion *motion = grid_edit_motion(world, entity);
        if (motion)
            motion->flags |= MOTION_IGNORED;
        else if (hold_of(world, entity).units)
            hold_let_out(world, entity, 0);
        hold_drop_relics(world, entity);
    }
}

void victory_defeat(struct world *world, uint32_t seat)
{
    struct player *player = &world->players[seat];
    if (player->defeated)
        return;
    player->defeated = true;
    story_report_player(world, FACT_DEFEAT, seat);
    tidings_add(world, (struct tiding){.kind = TIDING_DEFEATED,
                                       .what = !world->decided && has_strength(world, player),
                                       .seat = (uint8_t)seat});
    lay_down_arms(world, seat);
}

void victory_judge(struct world *world)
{
    uint32_t teams = 0;
    uint32_t standing = 0;
    for (const struct player *player = world->players; player < world->players + MAX_SEATS; player++) {
        if (player->control == CONTROL_EMPTY)
            continue;
        teams |= 1U << player->team;
        standing |= (uint32_t)!player->defeated << player->team;
    }
    // A team with no rival has nobody to beat.
    if (__builtin_popcount(standing) > 1 || standing == teams)
        return;
    world->decided = true;
    world->winner = standing ? __builtin_ctz(standing) : NO_WINNER;
}

void victory_award(struct world *world, uint32_t team)
{
    if (world->decided)
        return;
    world->decided = true;
    world->winner = (int32_t)team;
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        if (world->players[seat].control != CONTROL_EMPTY && world->players[seat].team != team)
            victory_defeat(world, seat);
}

static bool is_own_wonder(const struct world *world, uint32_t seat, fyrd_entity entity)
{
    const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
    return unit && unit->seat == seat && !world->players[seat].defeated &&
           type_has(world_type_of(world, unit), TRAIT_WONDER) && !fyrd_ecs_read(world->ecs, entity, SITE);
}

static fyrd_entity find_wonder(const struct world *world, uint32_t seat)
{
    bool owns_one = false;
    for (uint32_t type = 0; type < world->rules->type_count; type++)
        owns_one |= type_has(&world->rules->types[type], TRAIT_WONDER) && world->players[seat].owned[type];
    uint32_t last = owns_one && !world->players[seat].defeated ? (uint32_t)fyrd_ecs_usage(world->ecs).high_water : 0;
    for (uint32_t index = 1; index <= last; index++)
        if (is_own_wonder(world, seat, fyrd_ecs_entity_at(world->ecs, index)))
            return fyrd_ecs_entity_at(world->ecs, index);
    return 0;
}

// If a seat loses one wonder and has another, the count begins again.
static void review_wonder(struct world *world, uint8_t seat)
{
    struct player *player = &world->players[seat];
    if (player->wonder && !is_own_wonder(world, seat, player->wonder)) {
        tell_of_countdown(world, TIDING_REPRIEVE, (struct countdown){.kind = COUNTDOWN_WONDER, .seat = seat});
        player->wonder = player->wonder_due = 0;
    }
    if (player->wonder)
        return;
    player->wonder = find_wonder(world, seat);
    if (!player->wonder)
        return;
    player->wonder_due = world->tick + ticks_from_seconds(world->rules->economy.wonder_time);
    memory_reveal(world, player->wonder);
    tell_of_countdown(world, TIDING_COUNTDOWN,
                      (struct countdown){player->wonder, player->wonder_due, COUNTDOWN_WONDER, seat});
}

// The first seat that keeps any, if its team keeps them all; or NONE.
static int32_t keeper_of_all_relics(const struct world *world)
{
    uint32_t kept[MAX_SEATS], missing = relics_count(world, kept);
    int32_t keeper = NONE;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        keeper = keeper == NONE && kept[seat] ? seat : keeper;
        if (keeper != NONE && world->players[seat].team == world->players[keeper].team)
            missing -= kept[seat];
    }
    return missing ? NONE : keeper;
}

static void review_relics(struct world *world)
{
    struct commons *commons = &world->commons;
    int32_t keeper = keeper_of_all_relics(world);
    if (commons->relic_due &&
        (keeper == NONE || world->players[keeper].team != world->players[commons->relic_seat].team)) {
        tell_of_countdown(world, TIDING_REPRIEVE,
                          (struct countdown){.kind = COUNTDOWN_RELICS, .seat = commons->relic_seat});
        commons->relic_due = commons->relic_seat = 0;
    }
    if (keeper == NONE || commons->relic_due)
        return;
    commons->relic_seat = (uint8_t)keeper;
    commons->relic_due = world->tick + ticks_from_seconds(world->rules->economy.relic_time);
    tell_of_countdown(world, TIDING_COUNTDOWN,
                      (struct countdown){0, commons->relic_due, COUNTDOWN_RELICS, commons->relic_seat});
}

static void review_countdowns(struct world *world)
{
    for (uint8_t seat = 0; seat < (uint8_t)MAX_SEATS && world->setup->wonder_wins; seat++)
        if (world->players[seat].control != CONTROL_EMPTY)
            review_wonder(world, seat);
    if (world->setup->relics_win)
        review_relics(world);
    struct countdown countdowns[MOST_COUNTDOWNS];
    const struct countdown *first = NULL;
    for (uint32_t i = 0, count = victory_countdowns(world, countdowns); i < count; i++)
        first = !first || countdowns[i].due < first->due ? &countdowns[i] : first;
    if (first && first->due <= world->tick)
        victory_award(world, world->players[first->seat].team);
}

void victory_tick(struct world *world)
{
    if (world->setup->victory == VICTORY_NONE || world->decided)
        return;
    bool is_review = world->tick % SEARCH_PERIOD == 0;
    for (uint32_t seat = 0; seat < MAX_SEATS && (is_review || !world->setup->population); seat++) {
        const struct player *player = &world->players[seat];
        if (player->control != CONTROL_EMPTY && !player->defeated && !has_strength(world, player))
            victory_defeat(world, seat);
    }
    victory_judge(world);
    if (is_review && !world->decided)
        review_countdowns(world);
}
