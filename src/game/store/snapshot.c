// Taking and restoring snapshots: the order in which the pieces go.
#include <string.h>

#include "engine/core/error.h"
#include "game/sim/state.h"
#include "game/store/entities.h"

// Loading the entities rebuilds the world's indexes, which the rest need.
static const struct keeper *const durable_keepers[] = {&entities_keeper, &effects_keeper, &deaths_keeper,
                                                       &values_keeper, &messages_keeper};

enum { SPARE_BYTES = 1 << 20 };

struct measurer {
    struct block_visitor visitor;
    size_t bytes;
};

static void measure_block(struct block_visitor *visitor, const struct block *block)
{
    ((struct measurer *)visitor)->bytes += fields_bound(block->fields, block->field_count, block->count);
}

static bool reserve_room(struct store *store, fyrd_arena *arena)
{
    struct measurer measurer = {{measure_block},
                                SPARE_BYTES + names_bound(&store->domains) + routes_keeper.bound(store)};
    state_each_block(store->world, &measurer.visitor);
    ai_each_block(store->ai, &measurer.visitor);
    size_t scratch_bytes = 0;
    for (size_t i = 0; i < COUNT_OF(durable_keepers); i++) {
        size_t bytes = durable_keepers[i]->bound(store);
        measurer.bytes += bytes;
        scratch_bytes = bytes > scratch_bytes ? bytes : scratch_bytes;
    }
    store->snapshot_bound = measurer.bytes;
    store->routes = nav_state_limits(store->world->nav);
    store->scratch = fyrd_arena_create_inside(arena, scratch_bytes + SPARE_BYTES);
    store->loose_arena = fyrd_arena_create_inside(arena, loose_rows_bound(store) + SPARE_BYTES);
    store->unpacker = unpacker_create(arena);
    store->messages = fyrd_arena_reserve(arena, MESSAGE_LOG_LENGTH, MESSAGE_SIZE, 1);
    return store->scratch && store->loose_arena && store->unpacker && store->messages &&
           nav_state_reserve(&store->routes, arena);
}

// The set-up never changes, so it is packed once.
static bool pack_base(struct store *store, fyrd_arena *arena)
{
    const struct setup *setup = store->world->setup;
    size_t bound = base_bound(setup, &store->domains);
    struct table_writer packed = {.bytes = FYRD_RESERVE(arena, uint8_t, part_bound(bound)),
                                  .capacity = part_bound(bound)};
    fyrd_mark mark = fyrd_arena_mark(arena);
    struct table_writer plain = {.bytes = FYRD_RESERVE(arena, uint8_t, bound), .capacity = bound};
    struct packer *packer = packer_create(arena);
    if (!packed.bytes || !plain.bytes || !packer)
        return false;
    base_write(&plain, setup, &store->domains);
    write_part(&packed, packer, PART_BASE, 0, (struct bytes){plain.bytes, plain.size});
    store->base = (struct bytes){packed.bytes, plain.size <= MOST_BASE_BYTES ? packed.size : 0};
    fyrd_arena_rewind(arena, mark);
    return !plain.is_full && !packed.is_full;
}

struct store *store_create(fyrd_arena *arena, struct world *world, struct ai *ai, const char *title, fyrd_error *error)
{
    struct store *store = FYRD_PUSH(arena, struct store, 1);
    if (store) {
        *store = (struct store){.world = world, .ai = ai, .migrations = migrations, .simulation = SIMULATION_VERSION};
        store->look = world->setup->look;
        text_keep(store->title, sizeof store->title, title);
    }
    if (store && domains_init(&store->domains, arena, world->setup) && reserve_room(store, arena) &&
        pack_base(store, arena))
        return store;
    error_write(error, FYRD_ERROR_MEMORY, "not enough memory to save the match");
    return NULL;
}

void store_set_look(struct store *store, struct vec look)
{
    store->look = look;
}

void store_set_seat(struct store *store, uint32_t seat)
{
    bool is_seated = seat - 1 < MAX_SEATS && store->world->setup->seats[seat - 1].control != CONTROL_EMPTY;
    store->seat = is_seated ? seat : 0;
}

uint32_t store_seat(const struct store *store)
{
    return store->seat;
}

bool snapshot_reserve(struct snapshot *snapshot, const struct store *store, fyrd_arena *arena, fyrd_error *error)
{
    *snapshot = (struct snapshot){.room = FYRD_RESERVE(arena, uint8_t, store->snapshot_bound),
                                  .capacity = store->snapshot_bound};
    return snapshot->room || error_set(error, FYRD_ERROR_MEMORY, "not enough memory to save the match");
}

// Taking -------------------------------------------------------------------------------------------------------------

struct scribe {
    struct block_visitor visitor;
    struct table_writer writer;
};

static void scribe_block(struct block_visitor *visitor, const struct block *block)
{
    write_block(&((struct scribe *)visitor)->writer, block);
}

// Returns what has been written, and goes on after it.
static struct bytes end_part(struct table_writer *writer)
{
    struct bytes part = {writer->bytes, writer->size};
    *writer = (struct table_writer){
        .bytes = writer->bytes + part.size, .capacity = writer->capacity - part.size, .is_full = writer->is_full};
    return part;
}

bool snapshot_take(struct store *store, struct snapshot *snapshot, fyrd_error *error)
{
    struct scribe scribe = {{scribe_block}, {.bytes = snapshot->room, .capacity = snapshot->capacity}};
    struct table_writer *writer = &scribe.writer;
    snapshot->tick = store->world->tick;
    about_write(store, writer);
    snapshot->about = end_part(writer);

    write_names(writer, &store->domains);
    state_each_block(store->world, &scribe.visitor);
    for (size_t i = 0; i < COUNT_OF(durable_keepers); i++) {
        durable_keepers[i]->write(store, writer);
        fyrd_arena_reset(store->scratch);
    }
    snapshot->durable = end_part(writer);

    write_table(writer, "", "resume", 0, 1);
    write_column(writer, "simulation", NULL, FYRD_U32, 1);
    write_number(writer, store->simulation, FYRD_U32);
    routes_keeper.write(store, writer);
    ai_each_block(store->ai, &scribe.visitor);
    snapshot->resume = end_part(writer);
    return (!writer->is_full && store->base.size) ||
           error_set(error, FYRD_ERROR_LIMIT, "the match is too large to save");
}

// While another snapshot is unfinished, it takes the whole of this one.
bool snapshot_begin(struct store *store, struct snapshot *snapshot, fyrd_error *error)
{
    store->leaves_loose = atomic_exchange(&store->is_loose_arena_taken, true) ? NULL : &snapshot->loose;
    bool is_taken = snapshot_take(store, snapshot, error);
    store->leaves_loose = NULL;
    if (!is_taken)
        snapshot_finish(store, snapshot);
    return is_taken;
}

void snapshot_finish(struct store *store, struct snapshot *snapshot)
{
    if (!snapshot->loose)
        return;
    loose_rows_write(snapshot->loose);
    snapshot->loose = NULL;
    fyrd_arena_reset(store->loose_arena);
    atomic_store(&store->is_loose_arena_taken, false);
}

// Restoring ----------------------------------------------------------------------------------------------------------

static bool restore_durable(struct store *store, struct loader *loader)
{
    state_each_block(store->world, &loader->visitor);
    fyrd_mark mark = fyrd_arena_mark(store->scratch);
    for (size_t i = 0; i < COUNT_OF(durable_keepers) && !loader->has_failed; i++) {
        durable_keepers[i]->load(store, loader);
        fyrd_arena_rewind(store->scratch, mark);
    }
    return !loader->has_failed;
}

static bool restore_resume(struct store *store, struct loader *loader, struct bytes resume)
{
    struct stored_table version;
    loader->tables = resume;
    if (!tables_are_sound(resume))
        return loader_refuse(loader, "its tables do not add up");
    ai_forget(store->ai, store->world);
    if (!table_find(resume, "", "resume", 0, &version) ||
        table_number(&version, "simulation", 0) != store->simulation) {
        state_forget_routes(store->world);
        return true;
    }
    ai_each_block(store->ai, &loader->visitor);
    if (loader->has_failed || !routes_keeper.load(store, loader))
        return false;
    return ai_check(store->ai, store->world) ||
           loader_refuse(loader, "a computer player's mind does not hold together");
}

bool snapshot_restore(struct store *store, const struct snapshot *snapshot, fyrd_error *error)
{
    struct loader loader = {.tables = snapshot->durable,
                            .domains = &store->domains,
                            .migrations = store->migrations,
                            .scratch = store->scratch,
                            .error = error};
    bool restored =
        loader_open(&loader) && restore_durable(store, &loader) && restore_resume(store, &loader, snapshot->resume);
    fyrd_arena_reset(store->scratch);
    return restored;
}
