// The half of a computer player that leads its soldiers, monks and warships.
#include "game/ai/briefing.h"
#include "game/sim/memories.h"

// For each unit or building: its place in a list, in two sorts, in an order and in a band.
enum { SCRATCH_BYTES_A_UNIT = 256 };

bool commander_init(struct commander *commander, fyrd_arena *arena, const struct world *world, uint8_t seat)
{
    commander->seat = seat;
    if (!world->setup->population)
        return skirmish_init(&commander->skirmish, arena, world, seat);
    commander->posting_capacity = world->unit_capacity;
    commander->postings = FYRD_RESERVE(arena, struct posting, commander->posting_capacity);
    commander->contacts = FYRD_RESERVE(arena, struct contact, MOST_CONTACTS);
    return commander->postings && commander->contacts && chart_init(&commander->chart, arena, &world->map);
}

static bool has_town(const struct commander *commander)
{
    return commander->postings != NULL;
}

static int32_t sectors_along(int32_t tiles)
{
    return ((tiles - 1) >> SECTOR_BITS) + 1;
}

size_t commander_scratch_bytes(const struct world *world)
{
    size_t sectors = (size_t)sectors_along(world->map.width) * (size_t)sectors_along(world->map.height);
    size_t things = (size_t)world->unit_capacity + MOST_CONTACTS + MOST_FALLEN_MEMORIES;
    return world->setup->population ? things * SCRATCH_BYTES_A_UNIT + sectors * sizeof(struct sector) : 0;
}

void commander_think(struct commander *commander, const struct world *world, const struct aims *aims,
                     struct journal *commands, fyrd_arena *scratch)
{
    if (!has_town(commander)) {
        skirmish_think(&commander->skirmish, world, commands, scratch);
        return;
    }
    const struct player *player = &world->players[commander->seat];
    struct briefing briefing = {.world = world,
                                .rules = world->rules,
                                .player = player,
                                .aims = aims,
                                .commander = commander,
                                .report = &commander->report,
                                .chart = &commander->chart,
                                .commands = commands,
                                .scratch = scratch,
                                .movers = {{LAYER_SMALL, player->team}, {LAYER_SHIP, player->team}},
                                .seat = commander->seat,
                                .team = player->team,
                                .sectors_wide = sectors_along(world->map.width),
                                .sectors_high = sectors_along(world->map.height),
                                .is_wary = player->difficulty != DIFFICULTY_EASY};
    briefing.sectors = FYRD_PUSH(scratch, struct sector, (size_t)briefing.sectors_wide * (size_t)briefing.sectors_high);
    commander->thoughts++;
    chart_update(&commander->chart, world, player->team, commander->thoughts);
    roll_call(&briefing);
    intelligence_gather(&briefing);
    intelligence_chart(&briefing);
    requests_survey(&briefing);

    static void (*const tasks[])(struct briefing *) = {scouts_lead,  bell_tend,     pilgrims_lead,
                                                       defence_lead, campaign_lead, convoy_lead,
                                                       fleet_lead,   raids_lead,    guard_muster};
    for (size_t i = 0; i < COUNT_OF(tasks); i++) {
        fyrd_mark mark = fyrd_arena_mark(scratch);
        tasks[i](&briefing);
        fyrd_arena_rewind(scratch, mark);
    }
    requests_make(&briefing);
    roll_keep(&briefing);
}

bool commander_fears(const struct commander *commander, const struct world *world, struct vec place)
{
    struct tile tile = tile_of(map_clamp(&world->map, place));
    bool is_water = world->map.ground[map_index(&world->map, tile.x, tile.y)] == GROUND_WATER;
    uint8_t marks = chart_marks(&commander->chart, place);
    // An enemy's house does not drive it out of its own town.
    return marks & (MARK_FORT | MARK_OVERRUN | (is_water ? MARK_BLOCKADE : 0) | (marks & MARK_OWN ? 0 : MARK_FOREIGN));
}

void commander_each_block(struct commander *commander, struct block_visitor *visitor)
{
    if (!has_town(commander)) {
        skirmish_each_block(&commander->skirmish, visitor);
        return;
    }
    static const fyrd_field fields[] = {
        FYRD_FIELD(struct commander, report.seen, FYRD_U32, BY("1/256 unit", IN_TYPE)),
        FYRD_FIELD(struct commander, report.requests, FYRD_U16, NULL),
        FYRD_FIELD(struct commander, report.front, FYRD_I32, IN_PLACE),
        FYRD_FIELD(struct commander, report.muster, FYRD_I32, IN_PLACE),
        FYRD_FIELD(struct commander, report.intruders, FYRD_U32, NULL),
        FYRD_FIELD(struct commander, report.needs_ships, FYRD_BOOL, NULL),
        FYRD_FIELD(struct commander, convoy.port, FYRD_I32, IN_PLACE),
        FYRD_FIELD(struct commander, convoy.berth, FYRD_I32, IN_PLACE),
        FYRD_FIELD(struct commander, convoy.goal, FYRD_I32, IN_PLACE),
        FYRD_FIELD(struct commander, convoy.beach, FYRD_I32, IN_PLACE),
        FYRD_FIELD(struct commander, convoy.barred, FYRD_I32, IN_PLACE),
        FYRD_FIELD(struct commander, convoy.barred_until, FYRD_U32, IN_TICK),
        FYRD_FIELD(struct commander, convoy.since, FYRD_U32, IN_TICK),
        FYRD_FIELD(struct commander, convoy.tries, FYRD_U32, NULL),
        FYRD_FIELD(struct commander, convoy.voyage, FYRD_U8, NULL),
        FYRD_FIELD(struct commander, convoy.has_passengers, FYRD_BOOL, NULL),
        FYRD_FIELD(struct commander, objective, FYRD_I32, IN_PLACE),
        FYRD_FIELD(struct commander, sortie_tick, FYRD_U32, IN_TICK),
        FYRD_FIELD(struct commander, resting_until, FYRD_U32, IN_TICK),
        FYRD_FIELD(struct commander, holding_until, FYRD_U32, IN_TICK),
        FYRD_FIELD(struct commander, repulse, FYRD_U32, NULL),
        FYRD_FIELD(struct commander, thoughts, FYRD_U32, NULL),
        FYRD_FIELD(struct commander, knows_its_land, FYRD_BOOL, NULL),
        FYRD_FIELD(struct commander, has_neighbour, FYRD_BOOL, NULL),
        FYRD_FIELD(struct commander, wants_passage, FYRD_BOOL, NULL),
    };
    static const fyrd_field posting_fields[] = {
        FYRD_FIELD(struct posting, unit, FYRD_ENTITY, NULL),
        FYRD_FIELD(struct posting, duty, FYRD_U8, NULL),
    };
    static const fyrd_field contact_fields[] = {
        FYRD_FIELD(struct contact, entity, FYRD_ENTITY, NULL), FYRD_FIELD(struct contact, position, FYRD_I32, IN_PLACE),
        FYRD_FIELD(struct contact, tick, FYRD_U32, IN_TICK),   FYRD_FIELD(struct contact, strength, FYRD_U16, NULL),
        FYRD_FIELD(struct contact, type, FYRD_U16, IN_TYPE),   FYRD_FIELD(struct contact, armour, FYRD_U8, NULL),
        FYRD_FIELD(struct contact, seat, FYRD_U8, IN_SEAT),    FYRD_FIELD(struct contact, has_left, FYRD_BOOL, NULL),
    };
    static const struct bound bounds[] = {{"convoy.voyage", 0, VOYAGE_COUNT - 1}, {0}};
    static const struct bound posting_bounds[] = {{"duty", 0, DUTY_COUNT - 1}, {0}};
    uint32_t seat = commander->seat;
    visitor->visit(visitor, &(struct block){"commander", seat, BLOCK_ROWS_OF(commander, 1, fields), .bounds = bounds});
    visitor->visit(visitor,
                   &(struct block){"postings", seat,
                                   BLOCK_ROWS_OF(commander->postings, commander->posting_capacity, posting_fields),
                                   .bounds = posting_bounds, .used = &commander->posting_count});
    visitor->visit(visitor,
                   &(struct block){"contacts", seat, BLOCK_ROWS_OF(commander->contacts, MOST_CONTACTS, contact_fields),
                                   .used = &commander->contact_count});
    chart_each_block(&commander->chart, seat, visitor);
}

void commander_forget(struct commander *commander)
{
    if (!has_town(commander)) {
        skirmish_forget(&commander->skirmish);
        return;
    }
    *commander = (struct commander){.chart = commander->chart,
                                    .postings = commander->postings,
                                    .contacts = commander->contacts,
                                    .posting_capacity = commander->posting_capacity,
                                    .seat = commander->seat};
    chart_forget(&commander->chart);
}

bool commander_check(const struct commander *commander)
{
    return has_town(commander) || sightings_check(&commander->skirmish.sightings);
}
