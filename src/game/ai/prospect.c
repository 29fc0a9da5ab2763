// What a steward knows that it can gather: near its depots, and where it might put another.
#include "game/ai/thought.h"
#include "game/sim/plots.h"

enum {
    DEPOT_REACH = 4,          // tiles from a depot's edge within which work is near
    FAR_WORK = 9 * FIXED_ONE, // from its middle
    HUNTING_REACH = 11 * FIXED_ONE,
    HERDING_REACH = 30 * FIXED_ONE,
    HERD_RADIUS = 6 * FIXED_ONE,
    FARTHEST_HERD = 26 * FIXED_ONE,
    LEAST_HERD = 400, // food
    FARTHEST_CAMP = 110,
    FARTHEST_BERRIES = 26,
    LEAST_VENTURE = 12, // tiles
    CAMP_TRIES = 10,
    LEAST_WOOD = 9, // trees within three tiles, for a camp
};

static enum harvest harvest_at(const struct thought *thought, int32_t x, int32_t y)
{
    const struct map *map = &thought->world->map;
    const struct yield *yield = &thought->rules->economy.yields[map->scenery[map_index(map, x, y)]];
    return yield->amount && thought_knows(thought, x, y) ? yield->harvest : HARVEST_COUNT;
}

static bool is_reachable(const struct thought *thought, struct nav_mover mover, uint32_t region, struct tile tile)
{
    for (int32_t side = 0; side < 4; side++) {
        struct tile next = ring_tile(tile, 1, 4 + side);
        if (nav_is_open(thought->world->nav, mover, next.x, next.y) &&
            nav_region(thought->world->nav, mover, (struct nav_tile){next.x, next.y}) == region)
            return true;
    }
    return false;
}

static bool is_workable(const struct thought *thought, struct tile tile)
{
    return is_reachable(thought, thought->walker, thought->region, tile);
}

// Depots --------------------------------------------------------------------------------------------------------------

static void survey_depot(struct thought *thought, struct depot *depot)
{
    static const int16_t most[HARVEST_COUNT] = {
        [HARVEST_BERRIES] = 6, [HARVEST_WOOD] = 11, [HARVEST_GOLD] = 12, [HARVEST_STONE] = 8};
    int32_t faces[HARVEST_COUNT] = {0};
    struct tile_box box = map_box_grown(&thought->world->map, depot->box, DEPOT_REACH);
    for (int32_t y = box.from.y; y <= box.to.y; y++)
        for (int32_t x = box.from.x; x <= box.to.x; x++) {
            enum harvest harvest = harvest_at(thought, x, y);
            if (harvest < HARVEST_COUNT && depot->accepts >> resource_of(harvest) & 1 && faces[harvest] < most[harvest])
                faces[harvest] += is_workable(thought, (struct tile){x, y});
        }
    for (uint32_t harvest = 0; harvest < HARVEST_COUNT; harvest++) {
        int32_t room = harvest == HARVEST_WOOD ? faces[harvest] * 3 / 2 : faces[harvest] * 2;
        depot->room[harvest] = (int16_t)min_i32(room, most[harvest]);
        thought->room[harvest] += depot->room[harvest];
    }
}

static void list_depots(struct thought *thought)
{
    for (uint32_t i = 0; i < thought->holding_count; i++) {
        const struct holding *holding = &thought->holdings[i];
        const struct unit_type *type = thought_type(thought, holding->type);
        thought->room[HARVEST_FARM] += type_has(type, TRAIT_FARM);
        if (!type->accepts || type_has(type, TRAIT_SHORE) || thought->depot_count == MOST_DEPOTS)
            continue;
        struct depot *depot = &thought->depots[thought->depot_count++];
        *depot = (struct depot){.position = holding->position,
                                .box = plot_of(holding->position, type->footprint),
                                .accepts = type->accepts,
                                .is_centre = type_has(type, TRAIT_CENTRE),
                                .is_feared = thought_fears(thought, holding->position)};
        if (!depot->is_feared)
            survey_depot(thought, depot);
    }
}

static uint16_t nearest_depot(const struct thought *thought, enum resource resource, struct vec place, fixed *distance)
{
    uint16_t nearest = NO_DEPOT;
    int64_t least = INT64_MAX;
    for (uint32_t i = 0; i < thought->depot_count; i++) {
        int64_t squared = vec_distance_squared(thought->depots[i].position, place);
        if (squared < least && thought->depots[i].accepts >> resource & 1) {
            least = squared;
            nearest = (uint16_t)i;
        }
    }
    *distance = nearest == NO_DEPOT ? INT32_MAX : distance_between(thought->depots[nearest].position, place);
    return nearest;
}

// Game ----------------------------------------------------------------------------------------------------------------

// Keeps the list in the order of the ids, and the lowest if it is full, so that the order of rows plays no part.
static void add_game(struct thought *thought, struct game game)
{
    if (thought->game_count == MOST_GAME && game.entity > thought->game[MOST_GAME - 1].entity)
        return;
    thought->game_count += thought->game_count < MOST_GAME;
    uint32_t place = thought->game_count - 1;
    for (; place > 0 && thought->game[place - 1].entity > game.entity; place--)
        thought->game[place] = thought->game[place - 1];
    thought->game[place] = game;
}

static void list_game(struct thought *thought)
{
    const struct world *world = thought->world;
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)world->ecs, WILD, POSITION);
    while (fyrd_view_next(&view)) {
        const struct wild *wild = fyrd_view_read(&view, 0);
        const struct vec *position = fyrd_view_read(&view, 1);
        for (uint32_t i = 0; i < view.count; i++) {
            const struct unit_type *type = thought_type(thought, wild[i].type);
            if (type->food && world_team_sees(world, thought->walker.team, position[i]) &&
                is_workable(thought, tile_of(position[i])))
                add_game(thought, (struct game){.entity = view.entities[i],
                                                .position = position[i],
                                                .food = wild[i].state == WILD_CARCASS ? wild[i].food : type->food,
                                                .is_dead = wild[i].state == WILD_CARCASS,
                                                .is_fierce = type_has(type, TRAIT_FIERCE),
                                                .is_tame = type_has(type, TRAIT_TAME)});
        }
    }
    for (uint32_t i = 0; i < thought->livestock.count; i++) {
        const struct servant *animal = &thought->livestock.all[i];
        add_game(thought, (struct game){.entity = animal->entity,
                                        .position = animal->position,
                                        .food = thought_type(thought, animal->type)->food,
                                        .is_tame = true});
    }
    for (struct game *game = thought->game; game < thought->game + thought->game_count; game++)
        nearest_depot(thought, FOOD, game->position, &game->distance);
}

static void note_herd(struct thought *thought)
{
    struct steward *steward = thought->steward;
    fixed nearest = FARTHEST_HERD;
    if (steward->herd.x)
        nearest_depot(thought, FOOD, steward->herd, &nearest);
    if (nearest <= HUNTING_REACH)
        steward->herd = (struct vec){0, 0};
    for (const struct game *game = thought->game; game < thought->game + thought->game_count; game++) {
        if (game->is_tame || game->distance <= HUNTING_REACH || game->distance >= nearest)
            continue;
        int32_t food = 0;
        for (const struct game *other = thought->game; other < thought->game + thought->game_count; other++)
            food += !other->is_tame && vec_within(game->position, other->position, HERD_RADIUS) ? other->food : 0;
        if (food >= LEAST_HERD && vec_within(game->position, steward->aims.home, FARTHEST_HERD)) {
            nearest = game->distance;
            steward->herd = game->position;
        }
    }
}

static void keep_near_game(struct thought *thought)
{
    uint32_t kept = 0;
    int32_t food = 0;
    for (uint32_t i = 0; i < thought->game_count; i++) {
        struct game game = thought->game[i];
        if (game.is_fierce && !game.is_dead && thought->workers.count < 3 * BOAR_PARTY)
            continue;
        food += game.distance <= (game.is_tame && !game.is_dead ? HERDING_REACH : HUNTING_REACH) ? game.food : 0;
        if (game.distance > HUNTING_REACH || thought_fears(thought, game.position))
            continue;
        for (uint32_t j = 0; j < thought->workers.count; j++)
            if (thought->workers.all[j].target == game.entity)
                game.hands++;
        thought->game[kept++] = game;
    }
    thought->game_count = kept;
    thought->room[HARVEST_MEAT] = kept ? min_i32(2 + food / 50, 14) : 0;
}

void prospect_survey(struct thought *thought)
{
    list_depots(thought);
    list_game(thought);
    note_herd(thought);
    keep_near_game(thought);
    for (struct servant *worker = thought->workers.all; worker < thought->workers.all + thought->workers.count;
         worker++) {
        if (worker->job >= HARVEST_COUNT || worker->job == HARVEST_FARM)
            continue;
        fixed distance;
        worker->depot = nearest_depot(thought, resource_of(worker->job), worker->spot, &distance);
        worker->is_far = distance > (worker->job == HARVEST_MEAT ? 2 * FAR_WORK : FAR_WORK);
        if (worker->depot != NO_DEPOT && !worker->is_far)
            thought->depots[worker->depot].busy[worker->job]++;
    }
}

// Searches ------------------------------------------------------------------------------------------------------------

bool prospect_tile(const struct thought *thought, const struct depot *depot, enum harvest harvest, uint32_t salt,
                   struct vec *spot)
{
    fixed least = INT32_MAX;
    struct tile_box box = map_box_grown(&thought->world->map, depot->box, DEPOT_REACH);
    for (int32_t y = box.from.y; y <= box.to.y; y++)
        for (int32_t x = box.from.x; x <= box.to.x; x++) {
            if (harvest_at(thought, x, y) != harvest)
                continue;
            struct tile tile = {x, y};
            // A little chance spreads them along the face.
            fixed cost = distance_between(tile_centre(tile), depot->position) +
                         (fixed)random_below(random_draw(salt, (uint32_t)x, (uint32_t)y, 0), 2 * FIXED_ONE);
            if (cost < least && is_workable(thought, tile)) {
                least = cost;
                *spot = tile_centre(tile);
            }
        }
    return least != INT32_MAX;
}

bool prospect_anywhere(const struct thought *thought, struct vec from, struct nav_mover mover, enum harvest harvest,
                       int32_t radius, struct vec *spot)
{
    uint32_t region = nav_region(thought->world->nav, mover, nav_tile_at(from));
    for (int32_t ring = 0; ring <= radius; ring++)
        for (int32_t i = 0; i < ring_length(ring); i++) {
            struct tile tile = ring_tile(tile_of(from), ring, i);
            if (map_contains(&thought->world->map, tile.x, tile.y) && harvest_at(thought, tile.x, tile.y) == harvest &&
                is_reachable(thought, mover, region, tile) && !thought_fears(thought, tile_centre(tile))) {
                *spot = tile_centre(tile);
                return true;
            }
        }
    return false;
}

bool prospect_unexplored(const struct thought *thought, struct vec from, int32_t radius, uint32_t salt,
                         struct vec *spot)
{
    for (int32_t ring = LEAST_VENTURE; ring <= radius; ring += 2)
        for (int32_t i = 0; i < ring_length(ring); i++) {
            struct tile tile =
                ring_tile(tile_of(from), ring, (int32_t)((salt + (uint32_t)i) % (uint32_t)ring_length(ring)));
            if (map_contains(&thought->world->map, tile.x, tile.y) && !thought_knows(thought, tile.x, tile.y) &&
                is_workable(thought, tile) && !thought_fears(thought, tile_centre(tile))) {
                *spot = tile_centre(tile);
                return true;
            }
        }
    return false;
}

// How much there is to gather round a place, the nearest counting most.
static int32_t richness(const struct thought *thought, enum harvest harvest, struct vec place, int32_t radius,
                        bool by_distance)
{
    int32_t sum = 0;
    struct tile_box box = map_box_round(&thought->world->map, place, fixed_from_int(radius));
    for (int32_t y = box.from.y; y <= box.to.y; y++)
        for (int32_t x = box.from.x; x <= box.to.x; x++)
            if (harvest_at(thought, x, y) == harvest)
                sum += by_distance
                           ? 1024 * FIXED_ONE /
                                 max_i32(distance_between(tile_centre((struct tile){x, y}), place), 5 * FIXED_HALF)
                           : 1;
    return sum;
}

// A camp that touches a mine would take the miners' standing room.
static bool find_plot_near(const struct thought *thought, enum harvest harvest, uint32_t type, struct tile tile,
                           struct vec *centre)
{
    const struct unit_type *camp = thought_type(thought, type);
    int64_t best = INT64_MIN;
    for (int32_t y = tile.y - DEPOT_REACH; y <= tile.y + DEPOT_REACH; y++)
        for (int32_t x = tile.x - DEPOT_REACH; x <= tile.x + DEPOT_REACH; x++) {
            struct vec place = plot_centre(camp, tile_centre((struct tile){x, y}));
            if (!layout_allows(thought, type, place))
                continue;
            int64_t score = -distance_between(place, thought->steward->aims.home) / (FIXED_ONE / 16);
            if (harvest == HARVEST_MEAT)
                score -= distance_between(place, tile_centre(tile)) / (FIXED_ONE / 64);
            else
                score += richness(thought, harvest, place, 4, true) -
                         (harvest == HARVEST_WOOD ? 100 : 400) *
                             richness(thought, harvest, vec_sub(place, (struct vec){1, 1}), 1, false);
            if (score > best) {
                best = score;
                *centre = place;
            }
        }
    return best != INT64_MIN;
}

static bool deserves_camp(const struct thought *thought, enum harvest harvest, struct tile tile)
{
    if (!map_contains(&thought->world->map, tile.x, tile.y) || harvest_at(thought, tile.x, tile.y) != harvest ||
        !is_workable(thought, tile))
        return false;
    fixed distance;
    nearest_depot(thought, resource_of(harvest), tile_centre(tile), &distance);
    int32_t least = harvest == HARVEST_WOOD ? LEAST_WOOD : harvest == HARVEST_BERRIES ? 3 : 1;
    return distance > (DEPOT_REACH + 3) * FIXED_ONE &&
           richness(thought, harvest, tile_centre(tile), 3, false) >= least &&
           !thought_fears(thought, tile_centre(tile));
}

bool prospect_camp(struct thought *thought, enum harvest harvest, uint32_t type, struct vec *centre)
{
    struct steward *steward = thought->steward;
    if (!thought_may_search(thought, harvest))
        return false;
    if (harvest == HARVEST_MEAT)
        return steward->herd.x &&
               thought_searched(thought, harvest,
                                !thought_fears(thought, steward->herd) &&
                                    find_plot_near(thought, harvest, type, tile_of(steward->herd), centre));
    struct vec failures[CAMP_TRIES];
    uint32_t tries = 0;
    int32_t farthest = harvest == HARVEST_BERRIES ? FARTHEST_BERRIES : FARTHEST_CAMP;
    for (int32_t ring = 1; ring <= farthest && tries < CAMP_TRIES; ring++)
        for (int32_t i = 0; i < ring_length(ring) && tries < CAMP_TRIES; i++) {
            struct tile tile = ring_tile(tile_of(steward->aims.home), ring, i);
            bool is_new = deserves_camp(thought, harvest, tile);
            for (uint32_t j = 0; j < tries && is_new; j++)
                is_new = !vec_within(failures[j], tile_centre(tile), DEPOT_REACH * FIXED_ONE);
            if (is_new && find_plot_near(thought, harvest, type, tile, centre))
                return thought_searched(thought, harvest, true);
            if (is_new)
                failures[tries++] = tile_centre(tile);
        }
    return thought_searched(thought, harvest, false);
}
