// The blocks of a world.
#include "game/sim/state.h"

#include "game/sim/system.h"

#define FIELD(owner, member, type, unit) FYRD_FIELD(struct owner, member, FYRD_##type, unit)

enum { MOST_TICKS = 1 << 28 }; // 49 days, whose milliseconds fit in the stats' clock

static const fyrd_field world_fields[] = {
    FIELD(world, tick, U32, IN_TICK),
    FIELD(world, decided, BOOL, NULL),
    FIELD(world, winner, I32, IN_TEAM),
    FIELD(world, tally.attacks, U64, NULL),
    FIELD(world, tally.deaths, U64, NULL),
    FIELD(world, tally.unit_ticks, U64, NULL),
    FIELD(world, tally.peak_units, U64, NULL),
    FIELD(world, tally.sampled_units, U64, NULL),
    FIELD(world, tally.active_units, U64, NULL),
    FIELD(world, tally.routes, U64, NULL),
    FIELD(world, tally.route_nodes, U64, NULL),
    FIELD(world, chronicle.period, U32, IN_TICK),
};

static const struct bound world_bounds[] = {
    {"tick", 0, MOST_TICKS - 1}, {"winner", NO_WINNER, MAX_SEATS - 1}, {"chronicle.period", 0, MOST_TICKS}, {0}};

static const fyrd_field casualty_fields[] = {
    FIELD(casualty, entity, ENTITY, NULL),
    FIELD(casualty, group, U16, OR_NONE("group")),
    FIELD(casualty, killer, U8, IN_SEAT),
};

static const struct bound casualty_bounds[] = {{"killer", 0, NO_KILLER}, {0}};

static const fyrd_field stamp_fields[] = {
    FIELD(stamp, tile, I32, IN_TILE),
    FIELD(stamp, radius, U8, "tile"),
    FIELD(stamp, bit, U8, NULL),
};

static const struct bound stamp_bounds[] = {{"radius", 0, MAX_AURA_RADIUS}, {"bit", 0, 63}, {0}};

static const fyrd_field story_fields[] = {
    FIELD(story, message_count, U32, NULL), FIELD(story, decisions_taken, U32, BY("decision", IN_SEAT)),
    FIELD(story, turned_away, U32, NULL),   FIELD(story, draws, U32, NULL),
    FIELD(story, awaited, U32, NULL),
};

static const fyrd_field objective_fields[] = {FIELD(objective, seat, U8, IN_SEAT),
                                              FIELD(objective, state, U8, "objective state")};
static const fyrd_field event_fields[] = {FIELD(event, seat, U8, IN_SEAT), FIELD(event, due, U32, IN_TICK)};

// Each row is one value.
static void visit_values(struct block_visitor *visitor, struct block block, fyrd_field field)
{
    block.fields = &field;
    block.field_count = 1;
    block.stride = max_u32(field.count, 1) * FYRD_FIELD_SIZE(field.type);
    visitor->visit(visitor, &block);
}

static void visit_layer(struct world *world, struct block_visitor *visitor, const char *name, void *tiles,
                        fyrd_field_type type, const char *unit)
{
    uint32_t count = (uint32_t)map_tile_count(&world->map);
    visit_values(visitor, (struct block){.name = name, .rows = tiles, .count = count},
                 (fyrd_field){.name = "tile", .type = type, .unit = unit});
}

static void visit_described(struct block_visitor *visitor, const fyrd_component_def *def, void *rows, uint32_t count)
{
    visitor->visit(visitor, &(struct block){.name = def->name,
                                            .fields = def->fields,
                                            .field_count = def->field_count,
                                            .rows = rows,
                                            .stride = def->size,
                                            .count = count});
}

static void visit_selections(struct world *world, struct block_visitor *visitor)
{
    for (uint32_t number = 0; number < MAX_SEATS * SELECTIONS_PER_SEAT; number++) {
        uint32_t seat = number % MAX_SEATS;
        struct selection *selection = &world->players[seat].selections[number / MAX_SEATS];
        const struct block block = {.name = "selection",
                                    .number = number,
                                    .rows = selection->units,
                                    .count = world->unit_capacity,
                                    .used = &selection->count};
        if (selection->units)
            visit_values(visitor, block, (fyrd_field){.name = "unit", .type = FYRD_ENTITY});
    }
}

static void visit_story(struct world *world, struct block_visitor *visitor)
{
    struct story *story = world->story;
    visitor->visit(visitor, &(struct block){.name = "story", BLOCK_ROWS_OF(story, 1, story_fields)});
    visitor->visit(visitor,
                   &(struct block){.name = "objectives",
                                   BLOCK_ROWS_OF(story->objectives, story->objective_count, objective_fields)});
    visitor->visit(visitor,
                   &(struct block){.name = "events", BLOCK_ROWS_OF(story->events, story->event_count, event_fields)});
    visit_values(visitor,
                 (struct block){.name = "reserves", .rows = story->has_come, .count = world->setup->group_count},
                 (fyrd_field){.name = "has_come", .type = FYRD_BOOL});
}

void state_each_block(struct world *world, struct block_visitor *visitor)
{
    visitor->visit(visitor,
                   &(struct block){.name = "world", BLOCK_ROWS_OF(world, 1, world_fields), .bounds = world_bounds});
    visit_described(visitor, &player_def, world->players, MAX_SEATS);
    visit_described(visitor, &commons_def, &world->commons, 1);
    visit_selections(world, visitor);
    visit_layer(world, visitor, "map.ground", world->map.ground, FYRD_U8, "ground");
    visit_layer(world, visitor, "map.elevation", world->map.elevation, FYRD_U8, "level");
    visit_layer(world, visitor, "map.scenery", world->map.scenery, FYRD_U8, "scenery");
    visit_layer(world, visitor, "map.taken", world->map.taken, FYRD_U16, IN_GOODS);
    visit_layer(world, visitor, "map.explored", world->vision.explored, FYRD_U8, SET_OF(IN_TEAM));
    auras_sort(world);
    fyrd_list *stamps = &world->auras.stamps;
    visitor->visit(visitor,
                   &(struct block){.name = "auras",
                                   BLOCK_ROWS_OF((struct stamp *)stamps->items, stamps->capacity, stamp_fields),
                                   .bounds = stamp_bounds,
                                   .used = &stamps->count});
    fyrd_list *casualties = &world->work->casualties;
    visitor->visit(visitor, &(struct block){.name = "casualties",
                                            BLOCK_ROWS_OF((struct casualty *)casualties->items, casualties->capacity,
                                                          casualty_fields),
                                            .bounds = casualty_bounds,
                                            .used = &casualties->count});
    visit_story(world, visitor);
    struct chronicle *chronicle = &world->chronicle;
    visit_values(
        visitor,
        (struct block){
            .name = "chronicle", .rows = chronicle->samples, .count = CHRONICLE_LENGTH, .used = &chronicle->count},
        (fyrd_field){
            .name = "seats", .type = FYRD_U32, .count = MAX_SEATS * MEASURE_COUNT, .unit = BY("count", "measure")});
}
