// Views: finding the longest runs of matching entities whose rows are consecutive in every term's column.
//
// A view walks either the tables that suit its packed terms, or the smallest pool that it requires. With packed terms
// alone a run is whole blocks, and no entity is looked at.
#include "engine/ecs/world.h"

enum kind {
    REQUIRED,
    WITHOUT = FYRD_WITHOUT(0) >> 16,
    OPTIONAL = FYRD_OPTIONAL(0) >> 16,
    CHANGED = FYRD_CHANGED(0) >> 16
};

#define DRIVEN_BY_TABLES UINT32_MAX

typedef struct fyrd_view_state view_state;

static enum kind kind_of(const view_state *state, uint32_t term)
{
    return (enum kind)(state->terms[term] >> 16);
}

static const struct column *column_of(const view_state *state, uint32_t term)
{
    return &state->ecs->columns[state->terms[term] & 0xFFFF];
}

// A group of terms is a bit for each.
static uint32_t first_term(uint32_t terms)
{
    return (uint32_t)__builtin_ctz(terms);
}

static uint32_t packed_terms(const view_state *state)
{
    return ((1U << state->term_count) - 1) & ~state->pooled_terms;
}

static bool accepts(enum kind kind, bool present)
{
    return kind == OPTIONAL || present == (kind != WITHOUT);
}

static bool filters_changes(const view_state *state)
{
    return state->since && state->changed_terms;
}

// Fills it field by field: clearing all of it would cost more than walking a small view does.
static inline void open_view(fyrd_view *view, const fyrd_ecs *ecs, const fyrd_term *terms, uint32_t count,
                             bool writable)
{
    view_state *state = &view->state;
    bool is_valid = count <= FYRD_MAX_TERMS;
    uint32_t pooled = 0;
    uint32_t changed = 0;
    for (uint32_t term = 0; is_valid && term < count; term++) {
        is_valid = (terms[term] & 0xFFFF) < ecs->component_count && terms[term] >> 16 <= CHANGED;
        state->terms[term] = terms[term];
        pooled |= (uint32_t)(is_valid && ecs->columns[terms[term] & 0xFFFF].pool) << term;
        changed |= (uint32_t)(terms[term] >> 16 == CHANGED) << term;
    }
    view->count = 0;
    view->entities = NULL;
    memset(state->spans, 0, sizeof state->spans);
    state->ecs = ecs;
    state->since = 0;
    state->term_count = is_valid ? count : 0;
    state->pooled_terms = pooled;
    state->changed_terms = changed;
    state->part = state->position = state->remaining = 0;
    state->parts = 1;
    state->writable = writable;
    state->with_disabled = false;
    state->started = !is_valid;
}

fyrd_view fyrd_view_open_const(const fyrd_ecs *ecs, const fyrd_term *terms, uint32_t count)
{
    fyrd_view view;
    open_view(&view, ecs, terms, count, false);
    return view;
}

fyrd_view fyrd_view_open(fyrd_ecs *ecs, const fyrd_term *terms, uint32_t count)
{
    fyrd_view view;
    open_view(&view, ecs, terms, count, true);
    return view;
}

void fyrd_view_split(fyrd_view *view, uint32_t part, uint32_t parts)
{
    view->state.part = part;
    view->state.parts = parts;
}

void fyrd_view_include_disabled(fyrd_view *view)
{
    view->state.with_disabled = true;
}

void fyrd_view_since(fyrd_view *view, uint64_t version)
{
    view->state.since = version;
}

// Where to start -----------------------------------------------------------------------------------------------------

// How many rows of the table at `place` among those shown suit the packed terms: all or none.
static uint32_t rows_to_visit(const view_state *state, uint32_t place)
{
    uint32_t id = state->ecs->shown_tables[place];
    const struct table *table = &state->ecs->tables[id];
    if (table_is_disabled(id) && !state->with_disabled)
        return 0;
    for (uint32_t rest = packed_terms(state); rest; rest &= rest - 1) {
        uint32_t term = first_term(rest);
        if (!accepts(kind_of(state, term), column_of(state, term)->in_block[table->blocks[0]]))
            return 0;
    }
    return table->visible;
}

// Moves to the position `skipped` rows into the suitable tables from `place` on. There must be one.
static void seek_table(view_state *state, uint32_t place, uint32_t skipped)
{
    for (uint32_t rows; skipped >= (rows = rows_to_visit(state, place)); place++)
        skipped -= rows;
    state->table = state->ecs->shown_tables[place];
    state->place = place;
    state->position = skipped;
}

static void start(view_state *state)
{
    state->started = true;
    if (state->part >= state->parts)
        return;
    uint32_t total = UINT32_MAX;
    state->driver = DRIVEN_BY_TABLES;
    for (uint32_t rest = state->pooled_terms; rest; rest &= rest - 1) {
        uint32_t term = first_term(rest);
        uint32_t rows = column_of(state, term)->pool->visible;
        if (!accepts(kind_of(state, term), false) && rows <= total) {
            total = rows;
            state->driver = term;
        }
    }
    // The tables are counted only as far as it takes to know that a pool is no larger.
    uint32_t in_tables = 0;
    for (uint32_t place = 0; place < state->ecs->shown_count && in_tables < total; place++)
        in_tables += rows_to_visit(state, place);
    if (in_tables < total) {
        total = in_tables;
        state->driver = DRIVEN_BY_TABLES;
    }
    state->position = (uint32_t)((uint64_t)total * state->part / state->parts);
    state->remaining = (uint32_t)((uint64_t)total * (state->part + 1) / state->parts) - state->position;
    if (state->remaining && state->driver == DRIVEN_BY_TABLES)
        seek_table(state, 0, state->position);
}

// The first entity of a run ------------------------------------------------------------------------------------------

static bool place_term(view_state *state, uint32_t term, uint32_t row, bool present)
{
    state->rows[term] = row;
    state->spans[term] = present ? column_at(column_of(state, term), row) : NULL;
    return accepts(kind_of(state, term), present);
}

static bool place_packed_terms(view_state *state, uint32_t row)
{
    for (uint32_t rest = packed_terms(state); rest; rest &= rest - 1) {
        uint32_t term = first_term(rest);
        if (!place_term(state, term, row, column_of(state, term)->in_block[row / BLOCK_ROWS]))
            return false;
    }
    return true;
}

static bool place_pooled_terms(view_state *state, fyrd_entity entity)
{
    for (uint32_t rest = state->pooled_terms; rest; rest &= rest - 1) {
        uint32_t term = first_term(rest);
        const struct pool *pool = column_of(state, term)->pool;
        uint32_t row = pool_row(pool, fyrd_entity_index(entity));
        if (!place_term(state, term, row, row < pool->visible))
            return false;
    }
    return true;
}

// How far a run goes -------------------------------------------------------------------------------------------------
// Each of these knows that the run holds `entities[0 .. count)`, and returns how many it holds, up to `limit`.

static uint32_t follow_pool(const view_state *state, uint32_t term, const fyrd_entity *entities, uint32_t count,
                            uint32_t limit)
{
    const struct pool *pool = column_of(state, term)->pool;
    if (state->spans[term]) {
        const fyrd_entity *pooled = pool->entities + state->rows[term];
        limit = min_u32(limit, pool->visible - state->rows[term]);
        if (pooled == entities ||
            (limit - count >= 16 && memcmp(pooled + count, entities + count, (limit - count) * sizeof *pooled) == 0))
            return limit;
        while (count < limit && pooled[count] == entities[count])
            count++;
        return count;
    }
    if (!pool->visible)
        return limit;
    while (count < limit && pool_row(pool, fyrd_entity_index(entities[count])) >= pool->visible)
        count++;
    return count;
}

// Whether a view that a pool drives has to look at each entity's table.
static bool needs_tables(const view_state *state)
{
    return packed_terms(state) || (state->ecs->disabled_count && !state->with_disabled);
}

static uint32_t follow_tables(const view_state *state, const fyrd_entity *entities, uint32_t count, uint32_t limit)
{
    const fyrd_ecs *ecs = state->ecs;
    if (!packed_terms(state)) {
        while (count < limit && !table_is_disabled(world_table(ecs, fyrd_entity_index(entities[count]))))
            count++;
        return count;
    }
    uint32_t row = ecs->slots[fyrd_entity_index(entities[0])].row;
    limit = rest_of_block(row, row + limit);
    while (count < limit && ecs->slots[fyrd_entity_index(entities[count])].row == row + count)
        count++;
    return count;
}

// Looks ahead in growing strides. Following one term to its end first would be quadratic where another breaks often.
static uint32_t run_length(const view_state *state, const fyrd_entity *entities, uint32_t limit)
{
    bool with_tables = state->driver != DRIVEN_BY_TABLES && needs_tables(state);
    uint32_t count = 1;
    while (count < limit) {
        uint32_t aim = min_u32(limit, count * 4);
        uint32_t reached = aim;
        for (uint32_t rest = state->pooled_terms; rest; rest &= rest - 1) {
            uint32_t term = first_term(rest);
            reached = follow_pool(state, term, entities, count, reached);
            if (reached == count)
                return count;
        }
        if (with_tables)
            reached = follow_tables(state, entities, count, reached);
        if (reached < aim)
            return reached;
        count = reached;
    }
    return count;
}

// Shortens `*limit` to the rows that share the first entity's versions, and says whether one of those is new enough.
static bool has_changed(const view_state *state, uint32_t *limit)
{
    bool changed = false;
    for (uint32_t rest = state->changed_terms; rest; rest &= rest - 1) {
        uint32_t term = first_term(rest);
        uint32_t row = state->rows[term];
        *limit = rest_of_block(row, row + *limit);
        changed |= column_version(column_of(state, term), row) >= state->since;
    }
    return changed;
}

// Steps --------------------------------------------------------------------------------------------------------------
// Each sets the view's span, and returns whether to show it or pass over it.

static bool finish_run(fyrd_view *view, uint32_t limit)
{
    view_state *state = &view->state;
    if (!place_pooled_terms(state, view->entities[0]))
        return false;
    bool shown = !filters_changes(state) || has_changed(state, &limit);
    view->count = state->pooled_terms ? run_length(state, view->entities, limit) : limit;
    return shown;
}

static bool step_through_tables(fyrd_view *view)
{
    view_state *state = &view->state;
    if (state->position == state->ecs->tables[state->table].visible)
        seek_table(state, state->place + 1, 0);
    const struct table *table = &state->ecs->tables[state->table];
    uint32_t end = min_u32(table->visible, state->position + state->remaining);
    uint32_t row = table_row(table, state->position);
    uint32_t limit = rest_of_block(state->position, end);
    // Blocks that happen to be neighbours make one span. A run that may break soon is not worth the search.
    if (!state->pooled_terms && !filters_changes(state))
        while (state->position + limit < end && table_row(table, state->position + limit) == row + limit)
            limit += rest_of_block(state->position + limit, end);
    view->entities = state->ecs->entities + row;
    return place_packed_terms(state, row) && finish_run(view, limit);
}

static bool step_through_pool(fyrd_view *view)
{
    view_state *state = &view->state;
    view->entities = column_of(state, state->driver)->pool->entities + state->position;
    if (needs_tables(state)) {
        uint32_t index = fyrd_entity_index(view->entities[0]);
        if ((!state->with_disabled && table_is_disabled(world_table(state->ecs, index))) ||
            !place_packed_terms(state, state->ecs->slots[index].row))
            return false;
    }
    return finish_run(view, state->remaining);
}

bool fyrd_view_next(fyrd_view *view)
{
    view_state *state = &view->state;
    if (!state->started)
        start(state);
    while (state->remaining) {
        view->count = 1;
        bool shown = state->driver == DRIVEN_BY_TABLES ? step_through_tables(view) : step_through_pool(view);
        state->position += view->count;
        state->remaining -= view->count;
        if (shown)
            return true;
    }
    view->count = 0;
    return false;
}

void *fyrd_view_write(fyrd_view *view, uint32_t term)
{
    view_state *state = &view->state;
    if (!state->writable || !view->count || !state->spans[term])
        return NULL;
    column_mark_rows(column_of(state, term), state->rows[term], view->count, state->ecs->version);
    return state->spans[term];
}
