// Loading the entities.
#include <stdio.h>
#include <string.h>

#include "engine/ecs/revive.h"
#include "game/sim/state.h"
#include "game/store/entities.h"

struct stored {
    char name[LONGEST_NAME + 1]; // of its table, today
    struct stored_table table;
    const uint8_t *has; // by index, from 1 on; or NULL if nothing has it
};

struct census {
    struct loader *loader;
    struct world *world;
    struct slot *slots;
    struct outline *outlines;
    void **values;
    uint32_t last;
};

static bool find_stored(const struct census *census, const char *name, struct stored *stored)
{
    struct loader *loader = census->loader;
    snprintf(stored->name, sizeof stored->name, "%s", name);
    stored->has = NULL;
    if (!loader_find(loader, name, 0, &stored->table) || !stored->table.rows)
        return true;
    struct stored_table holders;
    struct stored_column has;
    if (!table_find(loader->tables, "has.", stored->table.name + strlen("entity."), 0, &holders) ||
        !column_find(&holders, "it", &has) || has.type != FYRD_BOOL || has.values.size != census->last)
        return loader_refuse(loader, "it does not say who has %s", name);
    uint32_t count = 0;
    for (uint32_t row = 0; row < census->last; row++) {
        if (has.values.at[row] > census->slots[row].alive)
            return loader_refuse(loader, "%s belongs to an entity that does not exist", name);
        count += has.values.at[row];
    }
    stored->has = has.values.at;
    return count == stored->table.rows || loader_refuse(loader, "%s has too many rows or too few", name);
}

static bool find_component(const struct census *census, fyrd_component component, struct stored *stored)
{
    char name[LONGEST_NAME + 1];
    snprintf(name, sizeof name, "entity.%s", component_defs[component].name);
    return find_stored(census, name, stored);
}

// What each entity is must be known before it can be made.
static bool outline_entities(const struct census *census)
{
    static const fyrd_field type_field = FYRD_FIELD(struct outline, type, FYRD_U16, IN_TYPE);
    for (fyrd_component component = 0; component < COMPONENT_COUNT; component++) {
        struct stored stored;
        if (!find_component(census, component, &stored))
            return false;
        struct row_places rows = {.each = census->values};
        for (uint32_t row = 0; stored.has && row < census->last; row++) {
            census->outlines[row].components |= (uint64_t)stored.has[row] << component;
            if (stored.has[row])
                census->values[rows.count++] = &census->outlines[row];
        }
        if (component == UNIT && !load_field(census->loader, stored.name, &stored.table, &type_field, NULL, &rows))
            return false;
    }
    return true;
}

static bool make_entities(const struct census *census)
{
    fyrd_ecs *ecs = census->world->ecs;
    ecs_empty(ecs);
    for (uint32_t row = 0; row < census->last; row++) {
        const struct slot *slot = &census->slots[row];
        fyrd_set set = slot->alive ? state_set_of(census->world, census->outlines[row]) : 0;
        if (slot->alive && !set)
            return loader_refuse(census->loader, "entity %u is of no known kind", row + 1);
        fyrd_entity entity = ecs_revive(ecs, slot->generation, set, slot->disabled);
        for (uint64_t left = census->outlines[row].components; left; left &= left - 1)
            if (component_defs[__builtin_ctzll(left)].storage == FYRD_POOLED)
                fyrd_ecs_add(ecs, entity, (fyrd_component)__builtin_ctzll(left));
    }
    fyrd_ecs_flush(ecs);
    return true;
}

// Where the component is, of each entity that has the stored one; or with `others`, of each that has not. NULL for an
// entity that lacks it today.
static struct row_places rows_of(const struct census *census, fyrd_component component, const struct stored *stored,
                                 bool others)
{
    fyrd_ecs *ecs = census->world->ecs;
    struct row_places rows = {.each = census->values};
    for (uint32_t row = 0; row < census->last; row++) {
        if ((stored->has && stored->has[row]) == others)
            continue;
        census->values[rows.count] = fyrd_ecs_get(ecs, fyrd_ecs_entity_at(ecs, row + 1), component);
        rows.count += !others || census->values[rows.count];
    }
    return rows;
}

static bool load_moved_fields(const struct census *census, fyrd_component component, const struct stored *own)
{
    const fyrd_component_def *def = &component_defs[component];
    for (const struct migration *row = census->loader->migrations; row->kind != MIGRATION_END; row++) {
        struct stored old;
        struct stored_column column;
        if (row->kind != MIGRATION_FIELD || !row->old_table || strcmp(row->table, own->name) != 0 ||
            column_find(&own->table, row->name, &column) || !find_stored(census, row->old_table, &old))
            continue;
        struct row_places rows = rows_of(census, component, &old, false);
        for (uint32_t i = 0; i < def->field_count; i++)
            if (strcmp(def->fields[i].name, row->name) == 0)
                load_field(census->loader, own->name, &old.table, &def->fields[i], component_bounds[component], &rows);
    }
    return !census->loader->has_failed;
}

// A component that an entity has gained since the file was written takes its defaults.
static bool load_component(const struct census *census, fyrd_component component)
{
    const fyrd_component_def *def = &component_defs[component];
    struct stored stored;
    if (!find_component(census, component, &stored))
        return false;
    for (uint32_t others = 0; others <= 1; others++) {
        struct row_places rows = rows_of(census, component, &stored, others);
        for (uint32_t i = 0; i < def->field_count && rows.count; i++)
            load_field(census->loader, stored.name, others ? &(struct stored_table){0} : &stored.table, &def->fields[i],
                       component_bounds[component], &rows);
    }
    return load_moved_fields(census, component, &stored);
}

bool entities_load(struct store *store, struct loader *loader)
{
    struct block slots = slots_block(NULL, store->world->entity_capacity);
    if (!load_list(loader, &slots, store->scratch))
        return false;
    const struct census census = {.loader = loader,
                                  .world = store->world,
                                  .slots = slots.rows,
                                  .outlines = FYRD_PUSH(store->scratch, struct outline, slots.count),
                                  .values = FYRD_RESERVE(store->scratch, void *, slots.count),
                                  .last = slots.count};
    if (!outline_entities(&census) || !make_entities(&census))
        return false;
    for (fyrd_component component = 0; component < COMPONENT_COUNT; component++)
        if (!load_component(&census, component))
            return false;
    const char *fault = state_rebuild(store->world);
    return !fault || loader_refuse(loader, "%s", fault);
}
