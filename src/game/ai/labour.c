// Who gathers what: the workers are shared out by what the strategy means to spend.
#include "game/ai/thought.h"
#include "game/sim/sources.h"

enum {
    SMOOTHING = 20,      // thoughts over which the shares follow a change
    THOUGHTS_A_MOVE = 4, // between taking workers off one resource for another
    WORKERS_A_MOVE = 40, // one more is moved at a time for each so many
    SLACK = 3,           // too many or too few on a resource, before any is made to walk to another
    HANDS_A_CARCASS = 7,
    PEN = 5 * FIXED_ONE,
    LONGEST_WALK = 60, // tiles, for a worker with nothing near a depot
    MOST_WALKS = 4,    // such searches in a thought
};

// Shares --------------------------------------------------------------------------------------------------------------

static bool is_to_be_had(const struct thought *thought, enum resource resource)
{
    enum harvest harvest = HARVEST_WOOD + (resource - WOOD);
    return resource <= WOOD || thought->room[harvest] || !thought->steward->retry_ticks[harvest] ||
           thought_may_search(thought, harvest);
}

void labour_share_out(struct thought *thought)
{
    int64_t total = 0;
    for (uint32_t resource = 0; resource < RESOURCE_COUNT; resource++)
        total += is_to_be_had(thought, resource) ? thought->steward->shares[resource] : 0;
    int32_t left = thought->gatherers;
    int64_t food = thought->steward->shares[FOOD], others = total - food;
    // A farm has been paid for, so it is left only when food piles up.
    int64_t farmed = total * min_i32(thought->room[HARVEST_FARM], left * 3 / 5) / max_i32(left, 1);
    if (farmed > food && thought->player->stock[FOOD] < 500 + 6 * left)
        food = (food + 3 * farmed) / 4;
    for (uint32_t resource = WOOD; resource < RESOURCE_COUNT; resource++) {
        int64_t share = is_to_be_had(thought, resource) && others
                            ? thought->steward->shares[resource] * (total - food) / others
                            : 0;
        thought->wanted[resource] = total ? (int32_t)((share * thought->gatherers + total / 3) / total) : 0;
        left -= thought->wanted[resource];
    }
    thought->wanted[FOOD] = max_i32(left, 0);
}

// Half goes by what the wishes lack, and half by the strategy's leaning, less for whatever is piling up.
void labour_review(struct thought *thought)
{
    const struct purse *purse = &thought->purse;
    int64_t leanings[RESOURCE_COUNT], leaning_sum = 1, weights[RESOURCE_COUNT], sum = 0;
    int64_t glut = 200 + 6LL * thought->gatherers;
    for (uint32_t resource = 0; resource < RESOURCE_COUNT; resource++) {
        int64_t piled = purse->left[resource] < 16 * glut ? purse->left[resource] : 16 * glut;
        leanings[resource] = 4096LL * thought->leaning[resource] * glut * glut / (glut * glut + 4 * piled * piled);
        leaning_sum += leanings[resource];
    }
    for (uint32_t resource = 0; resource < RESOURCE_COUNT; resource++) {
        weights[resource] = purse_need(purse, resource) + purse->income * 2 / 3 * leanings[resource] / leaning_sum;
        sum += weights[resource];
    }
    struct steward *steward = thought->steward;
    int32_t smoothing = steward->thoughts ? max_i32(2, SMOOTHING * THINKING_PERIOD / (int32_t)thought->period) : 1;
    for (uint32_t resource = 0; resource < RESOURCE_COUNT && sum; resource++)
        steward->shares[resource] +=
            ((int32_t)(weights[resource] * SHARE_ONE / sum) - steward->shares[resource]) / smoothing;
    labour_share_out(thought);
}

static int32_t shortage(const struct thought *thought, enum resource resource)
{
    return thought->wanted[resource] - thought_at_work(thought, resource);
}

// Drafting ------------------------------------------------------------------------------------------------------------

static void release(struct thought *thought, struct servant *worker)
{
    if (worker->job < HARVEST_COUNT) {
        thought->at_work[worker->job]--;
        if (worker->depot != NO_DEPOT && !worker->is_far)
            thought->depots[worker->depot].busy[worker->job]--;
    }
    worker->is_told = true;
}

// In tiles of walking, what it costs to take it from its work.
static int32_t reluctance(const struct thought *thought, const struct servant *worker, bool for_food)
{
    if (worker->job == JOB_IDLE)
        return 0;
    int32_t cost = 8 + 3 * worker->is_laden + clamp_i32(2 * shortage(thought, resource_of(worker->job)), -6, 6);
    if (resource_of(worker->job) == FOOD && for_food && !worker->is_far)
        return cost + 200;
    return cost + (worker->job == HARVEST_FARM ? 10 : 0) - 6 * worker->is_far;
}

// Puts in `chosen` the workers that can best be spared for a task at `place`, and returns how many.
uint32_t labour_draft(struct thought *thought, bool for_farm, struct vec place, uint32_t count)
{
    for (uint32_t taken = 0; taken < count; taken++) {
        struct servant *best = NULL;
        int32_t least = INT32_MAX;
        for (uint32_t i = 0; i < thought->workers.count; i++) {
            struct servant *worker = &thought->workers.all[i];
            if (worker->is_told || worker->job > JOB_IDLE || !type_builds(thought_type(thought, worker->type)))
                continue;
            int32_t cost =
                fixed_floor(distance_between(worker->position, place)) + reluctance(thought, worker, for_farm);
            if (cost < least &&
                nav_region(thought->world->nav, thought->walker, nav_tile_at(worker->position)) == thought->region) {
                least = cost;
                best = worker;
            }
        }
        if (!best)
            return taken;
        release(thought, best);
        thought->chosen[taken] = best->entity;
    }
    return count;
}

// Finding work --------------------------------------------------------------------------------------------------------

static bool send(struct thought *thought, struct servant *worker, enum harvest harvest, fyrd_entity target,
                 struct vec spot)
{
    release(thought, worker);
    thought->at_work[harvest]++;
    thought_order(thought, (struct command){.kind = COMMAND_GATHER, .target = target, .point = spot}, &worker->entity,
                  1);
    return true;
}

// `crowding` is how many more than there is room for may work at a depot.
static bool try_scenery(struct thought *thought, struct servant *worker, enum harvest harvest, int32_t crowding)
{
    struct depot *best = NULL;
    int32_t least = INT32_MAX;
    for (struct depot *depot = thought->depots; depot < thought->depots + thought->depot_count; depot++) {
        if (!depot->room[harvest] || depot->busy[harvest] >= depot->room[harvest] + crowding)
            continue;
        int32_t cost = fixed_floor(distance_between(depot->position, worker->position)) + depot->busy[harvest] -
                       depot->room[harvest];
        best = cost < least ? depot : best;
        least = min_i32(least, cost);
    }
    struct vec spot;
    if (!best || !type_gathers(thought_type(thought, worker->type), harvest) ||
        !prospect_tile(thought, best, harvest, fyrd_entity_index(worker->entity) + thought->world->tick, &spot))
        return false;
    best->busy[harvest]++;
    return send(thought, worker, harvest, 0, spot);
}

// What is dead is eaten before anything else is killed, since it rots.
static bool try_game(struct thought *thought, struct servant *worker)
{
    if (thought->at_work[HARVEST_MEAT] - (worker->job == HARVEST_MEAT) >= thought->room[HARVEST_MEAT] ||
        !type_gathers(thought_type(thought, worker->type), HARVEST_MEAT))
        return false;
    struct game *best = NULL;
    int32_t least = INT32_MAX;
    for (struct game *game = thought->game; game < thought->game + thought->game_count; game++) {
        if (game->hands >= min_i32(HANDS_A_CARCASS + game->food / 150, 1 + game->food / 10))
            continue;
        int32_t cost = fixed_floor(2 * game->distance + distance_between(game->position, worker->position) / 2) +
                       (game->is_dead || game->hands ? 0 : 14 + 6 * game->is_fierce);
        best = cost < least ? game : best;
        least = min_i32(least, cost);
    }
    if (!best)
        return false;
    send(thought, worker, HARVEST_MEAT, best->entity, best->position);
    // Nobody faces a boar alone.
    uint32_t helpers = best->is_fierce && !best->is_dead && !best->hands
                           ? labour_draft(thought, false, worker->position, BOAR_PARTY - 1)
                           : 0;
    if (helpers)
        thought_order(thought, (struct command){.kind = COMMAND_GATHER, .target = best->entity}, thought->chosen,
                      helpers);
    thought->at_work[HARVEST_MEAT] += (int32_t)helpers;
    best->hands = (uint16_t)(best->hands + 1 + helpers);
    return true;
}

static bool try_farm(struct thought *thought, struct servant *worker)
{
    struct holding *best = NULL;
    int64_t least = INT64_MAX;
    for (struct holding *farm = thought->holdings; farm < thought->holdings + thought->holding_count; farm++) {
        if (farm->hands || farm->is_site || !type_has(thought_type(thought, farm->type), TRAIT_FARM) ||
            vec_distance_squared(farm->position, worker->position) >= least)
            continue;
        if ((source_left(thought->world, farm->entity, farm->position) > 0 ||
             !offer_refusal(thought->world, thought->seat, farm->type)) &&
            !thought_fears(thought, farm->position)) {
            best = farm;
            least = vec_distance_squared(farm->position, worker->position);
        }
    }
    if (!best || !type_gathers(thought_type(thought, worker->type), HARVEST_FARM))
        return false;
    best->hands++;
    return send(thought, worker, HARVEST_FARM, best->entity, best->position);
}

static bool try_resource(struct thought *thought, struct servant *worker, enum resource resource, int32_t crowding)
{
    if (resource != FOOD)
        return try_scenery(thought, worker, HARVEST_WOOD + (resource - WOOD), crowding);
    // Whoever has built a mill is beside its berries.
    for (const struct depot *depot = thought->depots; depot < thought->depots + thought->depot_count; depot++)
        if (depot->busy[HARVEST_BERRIES] < depot->room[HARVEST_BERRIES] &&
            vec_within(depot->position, worker->position, 4 * FIXED_ONE))
            return try_scenery(thought, worker, HARVEST_BERRIES, 0);
    return try_game(thought, worker) || try_scenery(thought, worker, HARVEST_BERRIES, crowding / 2) ||
           try_farm(thought, worker);
}

// The resources from the one that is shortest of hands. What a camp beside the worker takes counts for more.
static void rank_resources(const struct thought *thought, const struct servant *worker, uint8_t order[RESOURCE_COUNT])
{
    int32_t urgency[RESOURCE_COUNT];
    for (uint32_t resource = 0; resource < RESOURCE_COUNT; resource++)
        urgency[resource] = 2 * shortage(thought, resource) - (thought->wanted[resource] ? 0 : 4);
    for (const struct depot *depot = thought->depots; depot < thought->depots + thought->depot_count; depot++)
        if (!depot->is_centre && vec_within(depot->position, worker->position, 7 * FIXED_ONE))
            for (uint32_t resource = 0; resource < RESOURCE_COUNT; resource++)
                urgency[resource] += 3 * (depot->accepts >> resource & 1);
    for (uint8_t resource = 0; resource < (uint8_t)RESOURCE_COUNT; resource++) {
        uint32_t place = resource;
        for (; place > 0 && urgency[order[place - 1]] < urgency[resource]; place--)
            order[place] = order[place - 1];
        order[place] = resource;
    }
}

static bool find_work(struct thought *thought, struct servant *worker)
{
    if (nav_region(thought->world->nav, thought->walker, nav_tile_at(worker->position)) != thought->region)
        return false;
    uint8_t order[RESOURCE_COUNT];
    rank_resources(thought, worker, order);
    for (int32_t crowding = 0; crowding <= 8; crowding += 4)
        for (uint32_t i = 0; i < RESOURCE_COUNT; i++)
            if ((crowding == 8 || thought->wanted[order[i]] || order[i] <= WOOD) &&
                try_resource(thought, worker, order[i], crowding))
                return true;
    return false;
}

static void find_work_afar(struct thought *thought, struct servant *worker)
{
    static const enum harvest harvests[] = {HARVEST_WOOD, HARVEST_GOLD, HARVEST_BERRIES, HARVEST_STONE};
    for (uint32_t i = 0; i < COUNT_OF(harvests) && !worker->is_told; i++) {
        struct vec spot;
        if (type_gathers(thought_type(thought, worker->type), harvests[i]) &&
            prospect_anywhere(thought, worker->position, thought->walker, harvests[i], LONGEST_WALK, &spot))
            send(thought, worker, harvests[i], 0, spot);
    }
}

// Moving workers ------------------------------------------------------------------------------------------------------

static bool is_misplaced(const struct thought *thought, const struct servant *worker)
{
    if (worker->is_far || worker->depot == NO_DEPOT)
        return worker->is_far;
    const struct depot *depot = &thought->depots[worker->depot];
    return depot->is_feared || (worker->job != HARVEST_MEAT && depot->busy[worker->job] > depot->room[worker->job] + 4);
}

static bool move_one(struct thought *thought)
{
    enum resource from = FOOD, to = FOOD;
    for (uint32_t resource = WOOD; resource < RESOURCE_COUNT; resource++)
        from = shortage(thought, resource) < shortage(thought, from) ? resource : from;
    int32_t slack = SLACK + thought->gatherers / 30;
    struct servant *best = NULL;
    int32_t least = INT32_MAX;
    for (struct servant *worker = thought->workers.all; worker < thought->workers.all + thought->workers.count;
         worker++) {
        if (worker->is_told || worker->job >= HARVEST_COUNT || resource_of(worker->job) != from)
            continue;
        int32_t cost = reluctance(thought, worker, false) + 20 * worker->is_laden;
        best = cost < least ? worker : best;
        least = min_i32(least, cost);
    }
    if (!best || -shortage(thought, from) <= (thought->wanted[from] ? slack : 0) + 2 * (best->job == HARVEST_FARM))
        return false;
    for (; to < RESOURCE_COUNT; to++)
        if (shortage(thought, to) > (thought_at_work(thought, to) ? slack : 0) && try_resource(thought, best, to, 1))
            return true;
    return false;
}

static void herd_livestock(struct thought *thought)
{
    struct vec home = thought->steward->aims.home;
    struct vec pen = map_clamp(&thought->world->map, vec_add(home, (struct vec){3 * FIXED_ONE, FIXED_HALF}));
    for (const struct servant *animal = thought->livestock.all;
         animal < thought->livestock.all + thought->livestock.count; animal++)
        if (animal->job == JOB_IDLE && !vec_within(animal->position, home, PEN + FIXED_ONE) &&
            nav_region(thought->world->nav, thought->walker, nav_tile_at(animal->position)) == thought->region)
            thought_order(thought, (struct command){.kind = COMMAND_MOVE, .point = pen}, &animal->entity, 1);
}

static void dismiss(struct thought *thought, fyrd_entity worker)
{
    thought_order(thought, (struct command){.kind = COMMAND_DELETE}, &worker, 1);
    thought->surplus--;
}

static void employ(struct thought *thought, struct servant *worker, uint32_t *walks)
{
    if (find_work(thought, worker) || (*walks)++ >= MOST_WALKS)
        return;
    find_work_afar(thought, worker);
    if (worker->is_told)
        return;
    struct command venture = {.kind = COMMAND_MOVE};
    uint32_t salt = random_draw(thought->world->seed, thought->world->tick, fyrd_entity_index(worker->entity), 0);
    if (prospect_unexplored(thought, thought->steward->aims.home, LONGEST_WALK, salt, &venture.point))
        thought_order(thought, venture, &worker->entity, 1);
    else if (thought->surplus > 0)
        dismiss(thought, worker->entity);
}

void labour_assign(struct thought *thought)
{
    herd_livestock(thought);
    uint32_t walks = 0, count = thought->workers.count;
    for (uint32_t i = 0; i < count; i++) {
        // It starts with another each time, so that a few with no work to be found do not keep the rest waiting.
        struct servant *worker = &thought->workers.all[(i + thought->steward->thoughts) % count];
        if (worker->is_told)
            continue;
        if (worker->job == JOB_IDLE)
            employ(thought, worker, &walks);
        else if (worker->job < HARVEST_COUNT && !worker->is_laden && is_misplaced(thought, worker))
            try_resource(thought, worker, resource_of(worker->job), 0);
    }
    if (thought->surplus > 0 && thought->population >= (int32_t)thought->world->setup->population &&
        labour_draft(thought, false, thought->steward->aims.home, 1))
        dismiss(thought, thought->chosen[0]);
    if (thought->steward->thoughts % THOUGHTS_A_MOVE == 0)
        for (int32_t moves = 0; moves <= thought->gatherers / WORKERS_A_MOVE && move_one(thought);)
            moves++;
}
