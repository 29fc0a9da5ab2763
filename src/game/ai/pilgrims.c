// Monks fetch the relics that they can walk to. The others march with the army, and heal and convert by themselves.
#include "game/ai/briefing.h"
#include "game/sim/holds.h"

enum { MOST_RELICS = 32, MOST_PILGRIMS = 2, FETCH_PERIOD = 4 };

struct relics {
    fyrd_entity all[MOST_RELICS]; // those with the lowest ids, in order
    uint32_t count;
};

static void add_relic(struct relics *relics, fyrd_entity relic)
{
    uint32_t place = relics->count;
    relics->count = min_u32(relics->count + 1, MOST_RELICS);
    for (; place > 0 && relics->all[place - 1] > relic; place--)
        if (place < MOST_RELICS)
            relics->all[place] = relics->all[place - 1];
    if (place < MOST_RELICS)
        relics->all[place] = relic;
}

// As for a human, one that lies on explored ground is known.
static struct relics find_relics(const struct briefing *briefing)
{
    const struct world *world = briefing->world;
    struct relics relics = {.count = 0};
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)world->ecs, WILD, POSITION);
    while (briefing->aims->seeks_relics && fyrd_view_next(&view)) {
        const struct wild *wild = fyrd_view_read(&view, 0);
        const struct vec *position = fyrd_view_read(&view, 1);
        for (uint32_t i = 0; i < view.count; i++) {
            struct tile tile = tile_of(position[i]);
            if (briefing_type(briefing, wild[i].type)->unit_class == CLASS_RELIC &&
                vision_at(&world->vision, briefing->team, map_index(&world->map, tile.x, tile.y)) != UNEXPLORED &&
                !(chart_marks(briefing->chart, position[i]) & (MARK_FORT | MARK_OVERRUN)) &&
                region_at(briefing, LAND, position[i]) == briefing->home_region)
                add_relic(&relics, view.entities[i]);
        }
    }
    return relics;
}

uint32_t pilgrims_wanted(const struct briefing *briefing)
{
    return min_u32(find_relics(briefing).count, MOST_PILGRIMS);
}

static fyrd_entity find_shrine(const struct briefing *briefing)
{
    for (uint32_t i = 0; i < briefing->building_count; i++)
        if (type_has(briefing_type(briefing, briefing->buildings[i].type), TRAIT_SHRINE) &&
            relic_is_welcome(briefing->world, briefing->seat, briefing->buildings[i].entity))
            return briefing->buildings[i].entity;
    return 0;
}

static void strike_off(struct relics *relics, fyrd_entity relic)
{
    for (uint32_t i = 0; i < relics->count; i++)
        relics->all[i] = relics->all[i] == relic ? 0 : relics->all[i];
}

static fyrd_entity nearest_relic(const struct briefing *briefing, const struct relics *relics, struct vec from)
{
    fyrd_entity best = 0;
    fixed least = INT32_MAX;
    for (uint32_t i = 0; i < relics->count; i++) {
        const struct vec *position = fyrd_ecs_read(briefing->world->ecs, relics->all[i], POSITION);
        if (position && span(*position, from) < least) {
            least = span(*position, from);
            best = relics->all[i];
        }
    }
    return best;
}

void pilgrims_lead(struct briefing *briefing)
{
    if (!briefing->in_role[ROLE_MONK])
        return;
    fyrd_entity shrine = is_every(briefing, FETCH_PERIOD) ? find_shrine(briefing) : 0;
    struct relics relics = shrine ? find_relics(briefing) : (struct relics){.count = 0};
    struct troop *end = briefing->troops + briefing->troop_count;
    for (struct troop *monk = briefing->troops; monk < end; monk++)
        if (monk->chore == CHORE_RELIC) {
            monk->is_told = true;
            strike_off(&relics, monk->aim);
        }
    for (struct troop *monk = briefing->troops; monk < end && shrine; monk++) {
        if (monk->role != ROLE_MONK || !troop_is_free(monk) || monk->region != briefing->home_region)
            continue;
        fyrd_entity target = hold_of(briefing->world, monk->entity).relics ? shrine
                             : monk->duty == DUTY_GUARD ? nearest_relic(briefing, &relics, monk->position)
                                                        : 0;
        if (!target)
            continue;
        strike_off(&relics, target);
        monk->is_told = true;
        order_choose(briefing, monk->entity);
        order_at(briefing, COMMAND_RELIC, target);
    }
}
