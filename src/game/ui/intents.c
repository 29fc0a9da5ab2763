// What a right click does: the obvious thing, for what is selected and what is under the pointer.
#include "game/sim/holds.h"
#include "game/sim/memories.h"
#include "game/sim/sources.h"
#include "game/ui/panels.h"

static const struct intent nothing = {COMMAND_SELECT, WORD_COUNT, 0}, moving = {COMMAND_MOVE, WORD_COUNT, 0};

// One unit of a selected kind, or NULL if it has died since the summary was made.
static const struct unit *model_of(const struct ui *ui, uint32_t kind)
{
    return fyrd_ecs_read(ui->world->ecs, ui->picked.summary.kinds[kind].first, UNIT);
}

bool intent_can_garrison(const struct ui *ui, fyrd_entity host)
{
    for (uint32_t kind = 0; kind < ui->picked.summary.kind_count; kind++)
        if (model_of(ui, kind) && hold_admits(ui->world, host, model_of(ui, kind)))
            return true;
    return false;
}

static bool can_trade(const struct ui *ui, fyrd_entity building)
{
    for (uint32_t kind = 0; kind < ui->picked.summary.kind_count; kind++) {
        const struct unit *model = model_of(ui, kind);
        if (model && type_has(world_type_of(ui->world, model), TRAIT_TRADER) &&
            source_is_partner(ui->world, model, building))
            return true;
    }
    return false;
}

// `resources` has a bit for each.
static bool can_deliver(const struct ui *ui, fyrd_entity building, uint32_t resources)
{
    for (uint32_t kind = 0; kind < ui->picked.summary.kind_count; kind++) {
        const struct unit *model = model_of(ui, kind);
        for (enum resource resource = 0; model && resource < RESOURCE_COUNT; resource++)
            if (resources >> resource & 1 && world_type_of(ui->world, model)->gathers &&
                source_is_depot(ui->world, model, building, resource))
                return true;
    }
    return false;
}

static bool is_explored(const struct ui *ui, struct tile tile)
{
    const struct world *world = ui->world;
    return vision_at(&world->vision, chooser_team(&ui->chooser), map_index(&world->map, tile.x, tile.y)) != UNEXPLORED;
}

enum harvest intent_source(const struct ui *ui, const struct aim *aim)
{
    if (!has_economy(ui) || (!aim->target && (aim->on_minimap || !is_explored(ui, aim->tile))))
        return HARVEST_COUNT;
    return source_harvest(ui->world, ui->chooser.seat, aim->target, tile_centre(aim->tile));
}

static enum word gathering_word(const struct ui *ui, const struct aim *aim, enum harvest harvest)
{
    const struct wild *wild = fyrd_ecs_read(ui->world->ecs, aim->target, WILD);
    bool is_game = wild && wild->state == WILD_ALIVE && !type_has(&ui->world->rules->types[wild->type], TRAIT_TAME);
    return harvest == HARVEST_MEAT && !is_game ? WORD_BUTCHER : (enum word)(WORD_GATHER_FIRST + harvest);
}

static struct intent toward_enemy(const struct ui *ui)
{
    const struct selection_summary *summary = &ui->picked.summary;
    if (summary->monks == ui->picked.now.count)
        return (struct intent){COMMAND_ATTACK, WORD_CONVERT, PICTURE_CONVERT};
    return summary->fighters || summary->monks ? verbs_intent(VERB_ATTACK) : moving;
}

// In a crowd the pointer is nearly always on a friend, so that means "go there" unless there is something to do.
static struct intent toward_friend(const struct ui *ui, fyrd_entity target, const struct unit *unit)
{
    const struct world *world = ui->world;
    const struct selection_summary *summary = &ui->picked.summary;
    bool can_garrison = intent_can_garrison(ui, target);
    if (can_garrison && ui->modifiers & MODIFIER_ALT)
        return verbs_intent(VERB_GARRISON);
    if (summary->relics && summary->monks && relic_is_welcome(world, ui->chooser.seat, target))
        return (struct intent){COMMAND_RELIC, WORD_ENSHRINE, PICTURE_RELIC};
    if (can_deliver(ui, target, summary->loads))
        return (struct intent){COMMAND_DELIVER, WORD_DELIVER,
                               PICTURE_RESOURCE + (uint32_t)__builtin_ctz(summary->loads)};
    if (summary->builders && has_economy(ui) && source_needs_work(world, ui->chooser.seat, target))
        return (struct intent){COMMAND_REPAIR, fyrd_ecs_read(world->ecs, target, SITE) ? WORD_BUILD : WORD_REPAIR,
                               PICTURE_REPAIR};
    // A worker with empty hands who is sent to the town centre is being called home, and not into hiding.
    if (can_garrison && !can_deliver(ui, target, (1U << RESOURCE_COUNT) - 1))
        return verbs_intent(VERB_GARRISON);
    const struct health *health = fyrd_ecs_read(world->ecs, target, HEALTH);
    if (summary->monks == ui->picked.now.count && !world_type_of(world, unit)->footprint &&
        health->points < numbers_of(world, unit)[NUMBER_HIT_POINTS])
        return (struct intent){COMMAND_ATTACK, WORD_HEAL, PICTURE_HEAL};
    return moving;
}

static struct intent of_buildings(const struct ui *ui, bool is_enemy)
{
    const struct selection_summary *summary = &ui->picked.summary;
    if (is_enemy && summary->fighters)
        return verbs_intent(VERB_ATTACK);
    bool trains = has_economy(ui) && ui->world->rules->types[summary->kinds[0].type].produces;
    return trains && summary->sites < ui->picked.now.count ? verbs_intent(VERB_RALLY) : nothing;
}

struct intent intent_at(const struct ui *ui, const struct aim *aim)
{
    const struct world *world = ui->world;
    const struct selection_summary *summary = &ui->picked.summary;
    const struct unit *unit = fyrd_ecs_read(world->ecs, aim->target, UNIT);
    uint32_t team = chooser_team(&ui->chooser);
    bool is_enemy = unit ? unit->team != team : memory_of(world, team, aim->target) != NULL;
    if (!can_command(ui))
        return nothing;
    if (!summary->movers)
        return of_buildings(ui, is_enemy);
    if (unit && can_trade(ui, aim->target))
        return (struct intent){COMMAND_TRADE, WORD_TRADE, PICTURE_TRADE};
    enum harvest harvest = intent_source(ui, aim);
    if (harvest != HARVEST_COUNT && summary->harvests >> harvest & 1)
        return (struct intent){COMMAND_GATHER, gathering_word(ui, aim, harvest),
                               PICTURE_RESOURCE + resource_of(harvest)};
    if (is_enemy)
        return toward_enemy(ui);
    if (unit)
        return toward_friend(ui, aim->target, unit);
    if (summary->monks && relic_is_free(world, aim->target))
        return (struct intent){COMMAND_RELIC, WORD_TAKE_RELIC, PICTURE_RELIC};
    struct tile tile = tile_of(aim->point);
    bool is_ashore = is_explored(ui, tile) && world->map.ground[map_index(&world->map, tile.x, tile.y)] != GROUND_WATER;
    return summary->guests && summary->ships == summary->movers && is_ashore ? verbs_intent(VERB_UNLOAD) : moving;
}

void intent_carry_out(struct ui *ui, const struct aim *aim)
{
    enum command_kind kind = intent_at(ui, aim).command;
    // Soldiers among workers go along with them.
    if ((kind == COMMAND_GATHER || kind == COMMAND_REPAIR) && ui->picked.summary.soldiers && !holds_shift(ui))
        orders_give(ui, (struct command){.kind = COMMAND_MOVE, .point = aim->point});
    if (kind != COMMAND_SELECT)
        orders_give_aimed(ui, kind, aim);
}
