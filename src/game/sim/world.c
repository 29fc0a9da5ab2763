// Making a world from its set-up.
#include "game/sim/world.h"

#include <string.h>

#include "engine/core/error.h"
#include "engine/core/large_pages.h"
#include "game/sim/ledger.h"
#include "game/sim/memories.h"
#include "game/sim/numbers.h"
#include "game/sim/routes.h"
#include "game/sim/system.h"
#include "game/sim/units.h"
#include "game/sim/wild.h"

// The dearest use of the tick's scratch is an order to every unit at once.
enum { SCRATCH_BYTES_A_UNIT = 160, SCRATCH_BYTES_BESIDES = 1 << 20, SPARE_PLANS = 1024, OTHER_SETS = 8 };

// For each unit there is room for a projectile and a plan.
// For fewer, large pages would add much to the memory and little to the speed.
enum { LEAST_UNITS_FOR_LARGE_PAGES = 40000 };

uint32_t world_entity_capacity(uint32_t unit_capacity)
{
    return 3 * unit_capacity + SPARE_PLANS + MOST_FALLEN_MEMORIES;
}

static void choose_capacities(struct world *world)
{
    struct workspace *work = world->work;
    world->unit_capacity = setup_unit_capacity(world->setup);
    world->entity_capacity = world_entity_capacity(world->unit_capacity);
    work->projectile_capacity = world->unit_capacity;
    work->plan_capacity =
        world->entity_capacity - world->unit_capacity - work->projectile_capacity - MOST_FALLEN_MEMORIES;
}

static bool seat_players(struct world *world, fyrd_arena *arena)
{
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        struct player *player = &world->players[seat];
        player->control = world->setup->seats[seat].control;
        player->team = world->setup->seats[seat].team;
        player->people = world->setup->seats[seat].people;
        player->difficulty = world->setup->seats[seat].difficulty;
        player->age = 1;
        if (player->control == CONTROL_EMPTY)
            continue;
        for (uint32_t i = 0; i < SELECTIONS_PER_SEAT; i++) {
            player->selections[i].units = FYRD_RESERVE(arena, fyrd_entity, world->unit_capacity);
            if (!player->selections[i].units)
                return false;
        }
    }
    return true;
}

static bool reserve_workspace(struct world *world, fyrd_arena *arena)
{
    struct workspace *work = world->work;
    size_t scratch_bytes = (size_t)world->unit_capacity * SCRATCH_BYTES_A_UNIT + SCRATCH_BYTES_BESIDES;
    work->scratch = fyrd_arena_create_inside(arena, scratch_bytes);
    work->unit_sets = FYRD_PUSH(arena, fyrd_set, world->rules->type_count);
    work->gathered = FYRD_RESERVE(arena, struct radix_item64, world->entity_capacity);
    work->gathered_scratch = FYRD_RESERVE(arena, struct radix_item64, world->entity_capacity);
    work->chosen = FYRD_PUSH(arena, uint64_t, world->entity_capacity / 64 + 1);
    world->death_log = FYRD_RESERVE(arena, struct death, DEATH_LOG_LENGTH);
    return work->scratch && work->unit_sets && work->chosen && work->gathered && work->gathered_scratch &&
           world->death_log && fyrd_list_init(&work->casualties, arena, sizeof(struct casualty), world->unit_capacity);
}

static bool create_ecs(struct world *world, const struct world_def *def, fyrd_error *error)
{
    fyrd_component_def components[COMPONENT_COUNT];
    memcpy(components, component_defs, sizeof components);
    for (uint32_t i = 0; i < COMPONENT_COUNT && def->pooled; i++)
        components[i].storage = FYRD_POOLED;
    world->ecs = fyrd_ecs_create(&(fyrd_ecs_def){.arena = def->arena,
                                                 .max_entities = world->entity_capacity,
                                                 .components = components,
                                                 .component_count = COMPONENT_COUNT,
                                                 .max_sets = min_u32(world->rules->type_count, 120) + OTHER_SETS},
                                 error);
    if (!world->ecs)
        return false;
    for (uint32_t type = 0; type < world->rules->type_count; type++)
        world->work->unit_sets[type] = unit_set_of(world->ecs, &world->rules->types[type]);
    world->work->projectile_set = fyrd_ecs_set(world->ecs, (fyrd_component[]){PROJECTILE}, 1);
    world->work->plan_set = fyrd_ecs_set(world->ecs, (fyrd_component[]){PLAN}, 1);
    world->work->memory_set = fyrd_ecs_set(world->ecs, (fyrd_component[]){MEMORY}, 1);
    world->work->wild_set = fyrd_ecs_set(world->ecs, (fyrd_component[]){POSITION, HEALTH, POSE}, 3);
    const fyrd_component foundation[] = {POSITION, UNIT, HEALTH, POSE, SIGHT, STANDING, BUILDING, SITE};
    world->work->foundation_set = fyrd_ecs_set(world->ecs, foundation, COUNT_OF(foundation));
    return true;
}

// What a tick reads at random.
static bool reserve_tables(struct world *world, const struct world_def *def, fyrd_error *error)
{
    uint32_t teams = 0;
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        teams |= (uint32_t)(world->players[seat].control != CONTROL_EMPTY) << world->players[seat].team;
    arena_prefer_large_pages(def->arena, world->unit_capacity >= LEAST_UNITS_FOR_LARGE_PAGES);
    bool fits =
        create_ecs(world, def, error) &&
        grid_init(&world->grid, def->arena, &world->map, world->unit_capacity, world->entity_capacity) &&
        vision_init(&world->vision, def->arena, &world->map, teams, world->setup->explored, world->unit_capacity) &&
        auras_init(&world->auras, def->arena, &world->map, world->unit_capacity) &&
        buildings_init(&world->buildings, def->arena, &world->map, world->entity_capacity);
    world->numbers = fits ? numbers_create(def->arena, world, error) : NULL;
    arena_prefer_large_pages(def->arena, false);
    return world->numbers;
}

static bool reserve_storage(struct world *world, const struct world_def *def, fyrd_error *error)
{
    choose_capacities(world);
    fyrd_error cause = {.code = FYRD_ERROR_MEMORY};
    if (seat_players(world, def->arena) && reserve_workspace(world, def->arena) && reserve_tables(world, def, &cause))
        world->nav = routes_create(def->arena, &world->map, world->unit_capacity, &cause);
    if (world->nav)
        return true;
    if (cause.code != FYRD_ERROR_MEMORY)
        return error_set(error, cause.code, "%s", cause.message);
    return error_set(error, FYRD_ERROR_MEMORY, "not enough memory for %u units on a map of %d by %d tiles; try fewer",
                     world->unit_capacity, world->map.width, world->map.height);
}

// A fraction of 2^32 with no large term in its continued fraction, so that any run of ids is spread evenly over the
// phases.
static uint32_t phase_multiplier_for(uint64_t seed)
{
    uint64_t terms = random_mix(seed + 1);
    uint64_t fraction = 1ULL << 31;
    for (int i = 0; i < 32; i++, terms >>= 2)
        fraction = UINT64_MAX / (((1 + terms % 4) << 32) + fraction);
    return (uint32_t)fraction;
}

// What a seat begins with besides its units: stocks, its people's bonuses, and its age.
static void endow(struct world *world, uint32_t seat)
{
    const struct setup_seat *terms = &world->setup->seats[seat];
    const struct effects *effects = &world->rules->effects;
    for (uint32_t resource = 0; resource < RESOURCE_COUNT; resource++)
        ledger_add(world, seat, ENTRY_START, resource, terms->stock[resource]);
    numbers_favour(world, seat);
    for (uint32_t technology = 0; technology < effects->technology_count; technology++) {
        const struct technology *entry = &effects->technologies[technology];
        bool is_learned = world->setup->learned && entry->offer.age <= terms->age && entry->offer.people == NONE &&
                          !entry->offer.withdrawn;
        if (entry->opens_age ? entry->opens_age <= terms->age : is_learned)
            research_grant(world, seat, technology);
    }
}

struct world *world_create(const struct world_def *def, fyrd_error *error)
{
    struct world *world = FYRD_PUSH(def->arena, struct world, 1);
    struct workspace *work = FYRD_PUSH(def->arena, struct workspace, 1);
    if (!world || !work) {
        error_write(error, FYRD_ERROR_MEMORY, "not enough memory for a world");
        return NULL;
    }
    *work = (struct workspace){.jobs = def->jobs, .profiler = def->profiler, .shuffles = def->shuffles};
    *world = (struct world){.setup = def->setup,
                            .rules = &def->setup->rules,
                            .seed = def->setup->seed,
                            .phase_multiplier = phase_multiplier_for(def->setup->seed),
                            .winner = NO_WINNER,
                            .map = def->setup->map,
                            .story = def->setup->story,
                            .work = work};
    if (!reserve_storage(world, def, error))
        return NULL;
    if (def->is_empty)
        return world;
    memcpy(world->commons.prices, world->rules->economy.prices, sizeof world->commons.prices);
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        if (world->players[seat].control != CONTROL_EMPTY)
            endow(world, seat);
    if (!units_deploy(world, error))
        return NULL;
    wild_deploy(world);
    fyrd_ecs_flush(world->ecs);
    rows_sort_whole(world);
    grid_settle(world);
    story_begin(world);
    return world;
}

bool world_knows_of(const struct world *world, uint32_t team, fyrd_entity entity)
{
    const struct vec *position = fyrd_ecs_read(world->ecs, entity, POSITION);
    const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
    if (!position || !fyrd_ecs_enabled(world->ecs, entity))
        return position && unit && unit->team == team && building_is_foundation(world, entity);
    return (unit && unit->team == team) ||
           (team_sees_plot(world, team, *position, unit ? world_type_of(world, unit)->footprint : 0) &&
            !building_is_only_planned(world, entity));
}
