// Writing the entities.
#include <string.h>

#include "engine/ecs/revive.h"
#include "game/sim/state.h"
#include "game/store/entities.h"

static const fyrd_field slot_fields[] = {
    FYRD_FIELD(struct slot, generation, FYRD_U32, NULL),
    FYRD_FIELD(struct slot, alive, FYRD_BOOL, NULL),
    FYRD_FIELD(struct slot, disabled, FYRD_BOOL, NULL),
};

struct block slots_block(struct slot *slots, uint32_t count)
{
    return (struct block){.name = "entities", BLOCK_ROWS_OF(slots, count, slot_fields)};
}

// Per index, beside the tables: its slot, what it has, and two pointers.
enum { SCRATCH_BYTES_AN_INDEX = sizeof(struct slot) + sizeof(struct outline) + 2 * sizeof(void *) };

static size_t bound(const struct store *store)
{
    const struct world *world = store->world;
    size_t indices = world->entity_capacity, bytes = indices * SCRATCH_BYTES_AN_INDEX;
    for (const fyrd_component_def *def = component_defs; def < component_defs + COMPONENT_COUNT; def++)
        bytes +=
            indices + 3 * fields_bound(NULL, 0, 0) + fields_bound(def->fields, def->field_count, world->unit_capacity);
    return bytes + (indices - world->unit_capacity) * sizeof(struct plan);
}

// Rows of one component, in the ECS or copied from it.
struct row_span {
    struct row_span *next;
    const fyrd_entity *entities;
    const char *values;
    uint32_t count;
};

// The components, to be written where `writer` stands.
struct loose_rows {
    struct table_writer writer;
    struct row_span *spans[COMPONENT_COUNT];
    void **places; // room for one for each index
    uint32_t last;
};

size_t loose_rows_bound(const struct store *store)
{
    // At the worst each row is a span, and a thing that is not a unit has four components.
    size_t rows = (size_t)store->world->unit_capacity * COMPONENT_COUNT + (size_t)store->world->entity_capacity * 4;
    return sizeof(struct loose_rows) + bound(store) + rows * (sizeof(struct row_span) + 3 * sizeof(fyrd_entity));
}

static struct row_span *list_spans(const fyrd_ecs *ecs, fyrd_component component, fyrd_arena *arena)
{
    struct row_span *first = NULL;
    fyrd_view view = fyrd_view_of(ecs, component);
    fyrd_view_include_disabled(&view);
    while (fyrd_view_next(&view)) {
        struct row_span *span = FYRD_RESERVE(arena, struct row_span, 1);
        *span = (struct row_span){first, view.entities, fyrd_view_read(&view, 0), view.count};
        first = span;
    }
    return first;
}

static const void *copy_of(const void *items, size_t count, size_t size, fyrd_arena *arena)
{
    return size ? memcpy(fyrd_arena_reserve(arena, count, size, sizeof(fyrd_entity)), items, count * size) : items;
}

// Most spans have the very ids of one of POSITION's, which are copied first. Both lists are in the ECS's order.
static void copy_spans(struct row_span *spans, size_t size, const struct row_span *positions,
                       const struct row_span *copies, fyrd_arena *arena)
{
    for (struct row_span *span = spans; span; span = span->next) {
        const struct row_span *same = positions, *copy = copies;
        for (; same && (same->entities != span->entities || same->count != span->count); same = same->next)
            copy = copy->next;
        span->entities = same ? copy->entities : copy_of(span->entities, span->count, sizeof(fyrd_entity), arena);
        span->values = copy_of(span->values, span->count, size, arena);
    }
}

// With no `places` it only takes the room.
static void write_component(struct table_writer *writer, const fyrd_component_def *def, const struct row_span *spans,
                            void **places, uint32_t last)
{
    struct row_places rows = {.each = places};
    for (const struct row_span *span = spans; span; span = span->next)
        rows.count += span->count;
    uint8_t *has = NULL;
    if (spans) {
        write_table(writer, "has.", def->name, 0, last);
        write_column(writer, "it", NULL, FYRD_BOOL, 1);
        has = writer_take(writer, last);
    }
    if (has && places) {
        memset(has, 0, last);
        for (const struct row_span *span = spans; span; span = span->next) {
            for (uint32_t i = 0, count = span->count; i < count; i++) {
                has[fyrd_entity_index(span->entities[i]) - 1] = 1;
                places[fyrd_entity_index(span->entities[i]) - 1] = (char *)span->values + (size_t)i * def->size;
            }
        }
        for (uint32_t row = 0, kept = 0; row < last; kept += has[row++])
            places[kept] = places[row];
    }
    write_table(writer, "entity.", def->name, 0, rows.count);
    write_fields(writer, def->fields, def->field_count, &rows);
}

static struct loose_rows *copy_components(const fyrd_ecs *ecs, struct table_writer *writer, fyrd_arena *arena)
{
    struct loose_rows *loose = FYRD_RESERVE(arena, struct loose_rows, 1);
    *loose = (struct loose_rows){.writer = *writer, .last = ecs_last_index(ecs)};
    loose->places = FYRD_RESERVE(arena, void *, loose->last);
    const struct row_span *positions = list_spans(ecs, POSITION, arena);
    for (fyrd_component component = 0; component < COMPONENT_COUNT; component++) {
        struct row_span *spans = loose->spans[component] = list_spans(ecs, component, arena);
        copy_spans(spans, component_defs[component].size, component > POSITION ? positions : NULL,
                   loose->spans[POSITION], arena);
        write_component(writer, &component_defs[component], spans, NULL, loose->last);
    }
    return loose;
}

void loose_rows_write(struct loose_rows *loose)
{
    memset(loose->places, 0, loose->last * sizeof *loose->places);
    for (fyrd_component component = 0; component < COMPONENT_COUNT; component++)
        write_component(&loose->writer, &component_defs[component], loose->spans[component], loose->places,
                        loose->last);
}

static void write(struct store *store, struct table_writer *writer)
{
    const fyrd_ecs *ecs = store->world->ecs;
    uint32_t last = ecs_last_index(ecs);
    struct slot *slots = FYRD_RESERVE(store->scratch, struct slot, last);
    for (uint32_t index = 1; index <= last; index++) {
        fyrd_entity entity = fyrd_ecs_entity_at(ecs, index);
        slots[index - 1] =
            (struct slot){ecs_generation(ecs, index), entity != 0, entity && !fyrd_ecs_enabled(ecs, entity)};
    }
    const struct block block = slots_block(slots, last);
    write_block(writer, &block);
    if (store->leaves_loose) {
        *store->leaves_loose = copy_components(ecs, writer, store->loose_arena);
        return;
    }
    void **places = FYRD_PUSH(store->scratch, void *, last);
    for (fyrd_component component = 0; component < COMPONENT_COUNT; component++) {
        fyrd_mark mark = fyrd_arena_mark(store->scratch);
        write_component(writer, &component_defs[component], list_spans(ecs, component, store->scratch), places, last);
        fyrd_arena_rewind(store->scratch, mark);
    }
}

const struct keeper entities_keeper = {bound, write, entities_load};
