// Packing a save, and making a match from one.
#include "game/store/save.h"

#include "engine/core/error.h"
#include "game/store/local.h"

enum { MOST_PARTS = 64 }; // in a save

bool press_reserve(struct press *press, const struct store *store, fyrd_arena *arena, fyrd_error *error)
{
    press->capacity = save_bound(store);
    press->room = FYRD_RESERVE(arena, uint8_t, press->capacity);
    press->packer = packer_create(arena);
    return (press->room && press->packer) || error_set(error, FYRD_ERROR_MEMORY, "not enough memory to save the match");
}

void write_keyframe(struct table_writer *writer, struct packer *packer, const struct store *store,
                    const struct snapshot *snapshot, bool with_base)
{
    write_part(writer, packer, PART_ABOUT, snapshot->tick, snapshot->about);
    if (with_base)
        write_bytes(writer, store->base.at, store->base.size);
    write_part(writer, packer, PART_DURABLE, snapshot->tick, snapshot->durable);
    if (snapshot->resume.size)
        write_part(writer, packer, PART_RESUME, snapshot->tick, snapshot->resume);
}

struct bytes save_pack(const struct store *store, const struct snapshot *snapshot, struct press *press)
{
    struct table_writer writer = {.bytes = press->room, .capacity = press->capacity};
    write_signature(&writer, FILE_SAVE);
    write_keyframe(&writer, press->packer, store, snapshot, true);
    write_part(&writer, press->packer, PART_END, snapshot->tick, (struct bytes){0});
    return (struct bytes){writer.bytes, writer.size};
}

static bool find_parts(struct bytes file, struct stored_part *base, struct keyframe *keyframe, fyrd_error *error)
{
    if (!signature_read(&file, FILE_SAVE, error))
        return false;
    struct stored_part part = {0};
    for (uint32_t count = 0; !part_is(&part, PART_END); count++) {
        enum part_status status = part_next(&file, &part);
        if (status != PART_WHOLE || count == MOST_PARTS)
            return error_set(error, FYRD_ERROR_INVALID,
                             status == PART_CUT_SHORT ? "it is cut short" : "it is damaged: a checksum is wrong");
        struct stored_part *kept = part_is(&part, PART_BASE)      ? base
                                   : part_is(&part, PART_ABOUT)   ? &keyframe->about
                                   : part_is(&part, PART_DURABLE) ? &keyframe->durable
                                   : part_is(&part, PART_RESUME)  ? &keyframe->resume
                                                                  : NULL;
        if (kept)
            *kept = part;
    }
    if (file.size || !base->size || !keyframe->durable.size)
        return error_set(error, FYRD_ERROR_INVALID, "it is damaged: %s",
                         file.size ? "there are bytes after its end" : "a part is missing");
    return true;
}

bool keyframe_unpack(struct store *store, const struct keyframe *keyframe, struct snapshot *snapshot, fyrd_error *error)
{
    const struct stored_part *const parts[] = {&keyframe->about, &keyframe->durable, &keyframe->resume};
    struct bytes *const unpacked[] = {&snapshot->about, &snapshot->durable, &snapshot->resume};
    snapshot->about = snapshot->durable = snapshot->resume = (struct bytes){0};
    snapshot->tick = keyframe->durable.tick;
    for (size_t i = 0, used = 0; i < COUNT_OF(parts); used += parts[i++]->size) {
        if (!part_unpack(store->unpacker, parts[i], snapshot->room + used, snapshot->capacity - used, error))
            return false;
        *unpacked[i] = (struct bytes){snapshot->room + used, parts[i]->size};
    }
    return true;
}

bool save_unpack(struct store *store, struct bytes file, struct snapshot *snapshot, fyrd_error *error)
{
    struct stored_part base = {0};
    struct keyframe keyframe = {0};
    return find_parts(file, &base, &keyframe, error) && keyframe_unpack(store, &keyframe, snapshot, error);
}

static struct setup *load_setup(const struct load_def *def, const struct stored_part *base,
                                const struct keyframe *keyframe, struct about *about, fyrd_error *error)
{
    size_t size = min_u32(base->size, MOST_BASE_BYTES);
    struct unpacker *unpacker = unpacker_create(def->arena);
    uint8_t *bytes = FYRD_RESERVE(def->arena, uint8_t, size);
    if (!unpacker || !bytes) {
        error_write(error, FYRD_ERROR_MEMORY, "not enough memory to read it");
        return NULL;
    }
    if (!about_read(unpacker, &keyframe->about, about, error) || !part_unpack(unpacker, base, bytes, size, error))
        return NULL;
    const struct setup_def setup_def = {
        .data_folder = def->data_folder, .script_mode = def->script_mode, .profiler = def->script_profiler};
    struct setup *setup = base_load(def->arena, (struct bytes){bytes, size}, &setup_def, error);
    if (setup)
        setup->look = map_clamp(&setup->map, about->look);
    return setup;
}

bool keyframe_load(const struct load_def *def, const struct stored_part *base, const struct keyframe *keyframe,
                   struct loaded *loaded, fyrd_error *error)
{
    struct about about;
    const struct world_def world_def = {.arena = def->arena,
                                        .setup = load_setup(def, base, keyframe, &about, error),
                                        .jobs = def->jobs,
                                        .profiler = def->profiler,
                                        .pooled = def->pooled,
                                        .is_empty = true};
    loaded->world = world_def.setup ? world_create(&world_def, error) : NULL;
    loaded->ai = loaded->world ? ai_create(def->arena, loaded->world, error) : NULL;
    loaded->store = loaded->ai ? store_create(def->arena, loaded->world, loaded->ai, about.title, error) : NULL;
    if (loaded->store)
        store_set_seat(loaded->store, about.seat);
    return loaded->store && snapshot_reserve(&loaded->snapshot, loaded->store, def->arena, error) &&
           keyframe_unpack(loaded->store, keyframe, &loaded->snapshot, error) &&
           snapshot_restore(loaded->store, &loaded->snapshot, error);
}

bool save_load(const struct load_def *def, struct bytes file, struct loaded *loaded, fyrd_error *error)
{
    struct stored_part base = {0};
    struct keyframe keyframe = {0};
    return find_parts(file, &base, &keyframe, error) && keyframe_load(def, &base, &keyframe, loaded, error);
}
