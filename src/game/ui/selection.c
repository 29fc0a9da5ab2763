// The selection and the control groups.
#include "game/ui/selection.h"

#include <string.h>

#include "game/sim/holds.h"
#include "game/sim/memories.h"
#include "game/sim/sources.h"

bool picked_init(struct picked *picked, fyrd_arena *arena, const struct world *world)
{
    *picked = (struct picked){.now.units = FYRD_RESERVE(arena, fyrd_entity, world->unit_capacity),
                              .members = FYRD_PUSH(arena, bool, fyrd_ecs_usage(world->ecs).capacity + 1),
                              .by_type = FYRD_PUSH(arena, struct selected_kind, world->rules->type_count)};
    for (int group = 0; group < CONTROL_GROUPS; group++) {
        picked->groups[group].units = FYRD_RESERVE(arena, fyrd_entity, world->unit_capacity);
        if (!picked->groups[group].units)
            return false;
    }
    return picked->now.units && picked->members && picked->by_type;
}

// Returns the unit if it is alive and may stand in a selection with others.
static const struct unit *own_unit(const struct chooser *chooser, fyrd_entity entity)
{
    const struct unit *unit = fyrd_ecs_read(chooser->world->ecs, entity, UNIT);
    return unit && (unit->seat == chooser->seat || (chooser->watches && chooser->revealed)) ? unit : NULL;
}

static bool is_seen(const struct chooser *chooser, fyrd_entity entity, int32_t footprint)
{
    const struct vec *position = fyrd_ecs_read(chooser->world->ecs, entity, POSITION);
    return position &&
           (chooser->revealed || team_sees_plot(chooser->world, chooser_team(chooser), *position, footprint));
}

static const struct unit *seen_unit(const struct chooser *chooser, fyrd_entity entity)
{
    const struct unit *unit = fyrd_ecs_read(chooser->world->ecs, entity, UNIT);
    if (!unit || unit->team == chooser_team(chooser))
        return unit;
    return is_seen(chooser, entity, world_type_of(chooser->world, unit)->footprint) ? unit : NULL;
}

// What differs between units of one type. Most soldiers have none of it.
static void add_state(struct selection_summary *summary, const struct world *world, fyrd_entity entity,
                      const struct unit_type *type)
{
    if (type->footprint) {
        summary->sites += fyrd_ecs_read(world->ecs, entity, SITE) != NULL;
        summary->locked += fyrd_ecs_read(world->ecs, entity, LOCKED) != NULL;
    }
    if (type->base[NUMBER_ROOM] || type->has_faith) {
        struct hold hold = hold_of(world, entity);
        summary->guests += hold.units;
        summary->relics += hold.relics;
    }
    const struct load *load = type->gathers ? fyrd_ecs_read(world->ecs, entity, LOAD) : NULL;
    if (load && load->amount)
        summary->loads |= 1U << load->resource;
    const struct rig *rig = type->set_up_time ? fyrd_ecs_read(world->ecs, entity, RIG) : NULL;
    summary->standing += rig && rig->stands;
    summary->packed += rig && !rig->stands;
}

static void add_unit(struct picked *picked, const struct world *world, fyrd_entity entity, const struct unit *unit)
{
    const struct health *health = fyrd_ecs_read(world->ecs, entity, HEALTH);
    const struct pose *pose = fyrd_ecs_read(world->ecs, entity, POSE);
    struct selected_kind *kind = &picked->by_type[unit->type];
    if (!kind->count++)
        *kind = (struct selected_kind){.first = entity, .count = 1, .type = unit->type, .seat = unit->seat};
    kind->health += (uint32_t)max_i32(health->points, 0);
    kind->full_health += (uint32_t)numbers_of(world, unit)[NUMBER_HIT_POINTS];
    picked->summary.stances |= 1U << unit->stance;
    picked->summary.busy += pose->activity != ACTIVITY_IDLE;
    add_state(&picked->summary, world, entity, world_type_of(world, unit));
}

static void add_kind(struct selection_summary *summary, const struct unit_type *type, const struct selected_kind *kind)
{
    if (summary->kind_count < SUMMARY_KINDS)
        summary->kinds[summary->kind_count++] = *kind;
    else
        summary->kinds_left_out++;
    uint32_t movers = type->footprint ? 0 : kind->count;
    summary->movers += movers;
    summary->soldiers += type_is_soldier(type) ? movers : 0;
    summary->builders += type_builds(type) ? movers : 0;
    summary->monks += type->has_faith ? movers : 0;
    summary->bombards += type->base[NUMBER_SPLASH] ? movers : 0;
    summary->ships += type->layer == LAYER_SHIP ? movers : 0;
    summary->fighters += type->fights ? kind->count : 0;
    summary->hosts += type->base[NUMBER_ROOM] ? kind->count : 0;
    for (enum harvest harvest = 0; harvest < HARVEST_COUNT; harvest++)
        summary->harvests |= (uint32_t)type_gathers(type, harvest) << harvest;
}

static void refresh_sample(struct sample *sample, const struct chooser *chooser)
{
    const struct world *world = chooser->world;
    if (!fyrd_ecs_read(world->ecs, sample->wild, WILD) || hold_host(world, sample->wild) ||
        !is_seen(chooser, sample->wild, 0))
        sample->wild = 0;
    sample->has_tile &= source_harvest(world, chooser->seat, 0, tile_centre(sample->tile)) != HARVEST_COUNT;
}

void picked_refresh(struct picked *picked, const struct chooser *chooser)
{
    const struct world *world = chooser->world;
    struct selection *now = &picked->now;
    picked->summary = (struct selection_summary){0};
    int64_t x = 0, y = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < now->count; i++) {
        fyrd_entity entity = now->units[i];
        const struct unit *unit = now->count == 1 ? seen_unit(chooser, entity) : own_unit(chooser, entity);
        if (!unit || !fyrd_ecs_enabled(world->ecs, entity)) {
            picked->members[fyrd_entity_index(entity)] = false;
            // The world's copy may keep the dead, but not one who could be won back or come out again.
            picked->is_sent &= !fyrd_ecs_alive(world->ecs, entity);
            continue;
        }
        const struct vec *position = fyrd_ecs_read(world->ecs, entity, POSITION);
        x += position->x;
        y += position->y;
        add_unit(picked, world, entity, unit);
        now->units[kept++] = entity;
    }
    now->count = kept;
    for (uint32_t type = 0; type < world->rules->type_count; type++)
        if (picked->by_type[type].count) {
            add_kind(&picked->summary, &world->rules->types[type], &picked->by_type[type]);
            picked->by_type[type].count = 0;
        }
    if (kept)
        picked->summary.centre = (struct vec){(fixed)(x / kept), (fixed)(y / kept)};
    picked->is_own = kept && !chooser->watches && own_unit(chooser, now->units[0]);
    refresh_sample(&picked->sample, chooser);
}

static void append(struct picked *picked, const struct chooser *chooser, const fyrd_entity *units, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!fyrd_ecs_read(chooser->world->ecs, units[i], UNIT) || picked->members[fyrd_entity_index(units[i])])
            continue;
        picked->members[fyrd_entity_index(units[i])] = true;
        picked->now.units[picked->now.count++] = units[i];
    }
    picked->sample = (struct sample){0};
    picked->is_sent = false;
    picked->edits++;
    picked_refresh(picked, chooser);
}

void picked_set(struct picked *picked, const struct chooser *chooser, const fyrd_entity *units, uint32_t count)
{
    for (uint32_t i = 0; i < picked->now.count; i++)
        picked->members[fyrd_entity_index(picked->now.units[i])] = false;
    picked->now.count = 0;
    append(picked, chooser, units, count);
}

// The dead go first, since a new unit may have the index of one.
void picked_add(struct picked *picked, const struct chooser *chooser, const fyrd_entity *units, uint32_t count)
{
    picked_refresh(picked, chooser);
    append(picked, chooser, units, count);
}

static void drop(struct picked *picked, uint32_t position)
{
    picked->members[fyrd_entity_index(picked->now.units[position])] = false;
    picked->now.units[position] = picked->now.units[--picked->now.count];
    picked->is_sent = false;
    picked->edits++;
}

void picked_toggle(struct picked *picked, const struct chooser *chooser, fyrd_entity unit)
{
    for (uint32_t i = 0; i < picked->now.count; i++)
        if (picked->now.units[i] == unit) {
            drop(picked, i);
            picked_refresh(picked, chooser);
            return;
        }
    picked_add(picked, chooser, &unit, 1);
}

void picked_sample(struct picked *picked, const struct chooser *chooser, struct sample sample)
{
    picked_set(picked, chooser, NULL, 0);
    picked->sample = sample;
    refresh_sample(&picked->sample, chooser);
}

void picked_filter(struct picked *picked, const struct chooser *chooser, uint32_t type, bool keeps_type)
{
    for (uint32_t i = picked->now.count; i-- > 0;) {
        const struct unit *unit = fyrd_ecs_read(chooser->world->ecs, picked->now.units[i], UNIT);
        if (!unit || (unit->type == type) != keeps_type)
            drop(picked, i);
    }
    picked_refresh(picked, chooser);
}

void picked_store_group(struct picked *picked, uint32_t group)
{
    memcpy(picked->groups[group].units, picked->now.units, picked->now.count * sizeof(fyrd_entity));
    picked->groups[group].count = picked->now.count;
    for (uint32_t kind = 0, most = 0; kind < picked->summary.kind_count; kind++)
        if (picked->summary.kinds[kind].count > most) {
            most = picked->summary.kinds[kind].count;
            picked->group_types[group] = picked->summary.kinds[kind].type;
        }
}

const struct selection *picked_group(struct picked *picked, const struct chooser *chooser, uint32_t group)
{
    struct selection *stored = &picked->groups[group];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < stored->count; i++)
        if (own_unit(chooser, stored->units[i]))
            stored->units[kept++] = stored->units[i];
    stored->count = kept;
    return stored;
}
