// The half of a computer player that runs its town.
#include "game/ai/strategies.h"
#include "game/ai/thought.h"

enum { RETRY_TICKS = TICKS_A_MINUTE / 3, EASY_PERIODS = 3 };

void thought_order(struct thought *thought, struct command command, const fyrd_entity *units, uint32_t count)
{
    command.tick = thought->world->tick;
    command.seat = thought->seat;
    command.selection = STEWARD_SELECTION;
    if (count)
        journal_write_order(thought->commands, &command, units, count);
    else
        journal_write(thought->commands, &command);
}

bool thought_may_search(const struct thought *thought, uint32_t search)
{
    return thought->world->tick >= thought->steward->retry_ticks[search];
}

bool thought_searched(struct thought *thought, uint32_t search, bool has_found)
{
    // At first the land is being explored quickly.
    uint32_t tick = thought->world->tick;
    thought->steward->retry_ticks[search] = has_found ? 0 : tick + min_u32(1 + tick / 16, RETRY_TICKS);
    return has_found;
}

// It stays while a centre stands there. Otherwise it is the first centre, or where it was, or with the first worker.
static void find_home(struct thought *thought)
{
    struct steward *steward = thought->steward;
    const struct holding *first = NULL;
    for (const struct holding *holding = thought->holdings; holding < thought->holdings + thought->holding_count;
         holding++) {
        if (!type_has(thought_type(thought, holding->type), TRAIT_CENTRE))
            continue;
        if (steward->has_home && vec_within(holding->position, steward->aims.home, FIXED_ONE))
            return;
        first = first ? first : holding;
    }
    if (!first && (steward->has_home || (!thought->workers.count && !thought->holding_count)))
        return;
    steward->aims.home = first                    ? first->position
                         : thought->workers.count ? thought->workers.all[0].position
                                                  : thought->holdings[0].position;
    steward->has_home = true;
}

void steward_think(struct steward *steward, const struct commander *commander, struct strategies *strategies,
                   const struct world *world, struct journal *commands, fyrd_arena *scratch)
{
    const struct player *player = &world->players[steward->seat];
    uint32_t periods = player->difficulty == DIFFICULTY_EASY ? EASY_PERIODS : 1;
    if (world->tick / THINKING_PERIOD % periods)
        return;
    struct thought *thought = FYRD_PUSH(scratch, struct thought, 1);
    thought->world = world;
    thought->rules = world->rules;
    thought->player = player;
    thought->commander = commander;
    thought->report = &commander->report;
    thought->steward = steward;
    thought->commands = commands;
    thought->seat = steward->seat;
    thought->period = periods * THINKING_PERIOD;
    thought->walker.team = player->team;
    for (uint32_t type = 0; type < world->rules->type_count; type++)
        thought->favour[type] = FAVOUR_ONE;

    census_take(thought, scratch);
    find_home(thought);
    prospect_survey(thought);
    labour_share_out(thought);
    thought->purse = purse_open(player, (uint32_t)thought->gatherers + thought->fishers.count);
    if (player->spares_seed)
        thought_order(thought, (struct command){.kind = COMMAND_RESEED, .option = 1}, NULL, 0);
    safety_keep(thought);
    upkeep_sites(thought);
    strategies_follow(strategies, thought);
    labour_review(thought);
    labour_assign(thought);
    commerce_fish(thought);
    commerce_trade(thought);
    recruiting_rally(thought);
    steward->thoughts++;
}

void steward_each_block(struct steward *steward, struct block_visitor *visitor)
{
    static const fyrd_field fields[] = {
        FYRD_FIELD(struct steward, aims.home, FYRD_I32, IN_PLACE),
        FYRD_FIELD(struct steward, aims.attack_size, FYRD_U32, NULL),
        FYRD_FIELD(struct steward, aims.raids, FYRD_BOOL, NULL),
        FYRD_FIELD(struct steward, aims.seeks_relics, FYRD_BOOL, NULL),
        FYRD_FIELD(struct steward, recent_plots, FYRD_I32, IN_PLACE),
        FYRD_FIELD(struct steward, herd, FYRD_I32, IN_PLACE),
        FYRD_FIELD(struct steward, retry_ticks, FYRD_U32, IN_TICK),
        FYRD_FIELD(struct steward, shares, FYRD_I32, IN_FRACTION),
        FYRD_FIELD(struct steward, plots_tried, FYRD_U32, NULL),
        FYRD_FIELD(struct steward, thoughts, FYRD_U32, NULL),
        FYRD_FIELD(struct steward, strategy, FYRD_U32, NULL),
        FYRD_FIELD(struct steward, has_home, FYRD_BOOL, NULL),
    };
    static const struct bound bounds[] = {{"shares", 0, SHARE_ONE}, {"aims.attack_size", 0, MOST_POPULATION}, {0}};
    visitor->visit(visitor,
                   &(struct block){"steward", steward->seat, BLOCK_ROWS_OF(steward, 1, fields), .bounds = bounds});
}
