// Indexing a recording, and following it.
#include "game/store/replay.h"

#include <string.h>

#include "engine/core/error.h"
#include "game/store/local.h"

static bool damaged(fyrd_error *error, const char *how)
{
    return error_set(error, FYRD_ERROR_INVALID, "it is damaged: %s", how);
}

// Opening ------------------------------------------------------------------------------------------------------------

// Checks every part, counts the keyframes, and cuts `file` back to what is whole.
static bool survey(struct replay *replay, struct bytes *file, fyrd_error *error)
{
    struct stored_part part = {0};
    struct bytes rest = *file;
    const uint8_t *end = file->at;
    for (uint32_t tick = 0; !part_is(&part, PART_END) && !replay->is_cut_short;) {
        enum part_status status = part_next(&rest, &part);
        if (status == PART_DAMAGED)
            return damaged(error, "a checksum is wrong");
        replay->is_cut_short = status == PART_CUT_SHORT;
        if (replay->is_cut_short || part_is(&part, PART_BASE))
            continue;
        if (part.tick < tick || (part_is(&part, PART_JOURNAL) && part.tick - tick > MOST_JOURNAL_TICKS))
            return damaged(error, "its parts are out of order");
        tick = part.tick;
        replay->keyframe_count += part_is(&part, PART_DURABLE);
        // A keyframe that the cut fell in is left out.
        end = part_is(&part, PART_ABOUT) || part_is(&part, PART_DURABLE) ? end : rest.at;
    }
    file->size = (size_t)(end - file->at);
    return replay->is_cut_short || !rest.size || damaged(error, "there are bytes after its end");
}

static bool read_chat(struct replay *replay, const struct stored_part *part, struct unpacker *unpacker,
                      fyrd_error *error)
{
    uint8_t bytes[MOST_CHAT_BYTES];
    struct stored_table table;
    struct stored_column ticks, seats;
    struct bytes speakers, texts;
    if (!part_unpack(unpacker, part, bytes, sizeof bytes, error))
        return false;
    table_find((struct bytes){bytes, part->size}, "", "chat", 0, &table);
    if (!table.rows || !column_find(&table, "tick", &ticks) || !column_find(&table, "seat", &seats) ||
        ticks.type != FYRD_U32 || seats.type != FYRD_U8 || !table_texts(&table, "speaker", &speakers) ||
        !table_texts(&table, "text", &texts))
        return damaged(error, "its chat cannot be read");
    for (uint32_t row = 0; row < table.rows && replay->chat_count < MOST_CHAT_LINES; row++) {
        struct chat_line *line = &replay->chat[replay->chat_count++];
        line->tick = min_u32((uint32_t)column_value(&ticks, row), part->tick);
        line->seat = (uint8_t)(column_value(&seats, row) % MAX_SEATS);
        text_keep(line->speaker, sizeof line->speaker, (const char *)text_next(&speakers).at);
        text_keep(line->text, sizeof line->text, (const char *)text_next(&texts).at);
    }
    return true;
}

static bool index_parts(struct replay *replay, struct bytes file, struct unpacker *unpacker, struct stored_part *base,
                        fyrd_error *error)
{
    struct stored_part part, about = {0};
    struct replay_keyframe *last = NULL;
    replay->keyframe_count = 0;
    while (part_next(&file, &part) == PART_WHOLE) {
        if (part_is(&part, PART_BASE)) {
            *base = part;
        } else if (part_is(&part, PART_ABOUT)) {
            about = part;
        } else if (part_is(&part, PART_DURABLE)) {
            last = &replay->keyframes[replay->keyframe_count++];
            *last = (struct replay_keyframe){{.about = about, .durable = part}, file};
        } else if (part_is(&part, PART_RESUME) && last && last->rest.at + PART_HEADER_BYTES == part.packed.at) {
            last->parts.resume = part;
            last->rest = file;
        } else if (part_is(&part, PART_CHAT) && replay->chat_count < MOST_CHAT_LINES &&
                   !read_chat(replay, &part, unpacker, error)) {
            return false;
        }
        replay->last_tick =
            part_is(&part, PART_DURABLE) || part_is(&part, PART_JOURNAL) ? part.tick : replay->last_tick;
    }
    if (!last || !base->size)
        return replay->is_cut_short ? error_set(error, FYRD_ERROR_INVALID, "it is cut short, before the match begins")
                                    : damaged(error, "a part is missing");
    replay->first_tick = replay->keyframes[0].parts.durable.tick;
    return about_read(unpacker, &last->parts.about, &replay->about, error);
}

// Following ----------------------------------------------------------------------------------------------------------

// Opens the next journal, unless a keyframe or the end comes first.
static bool open_journal(struct replay *replay, fyrd_error *error)
{
    struct stored_part part = {0};
    struct bytes rest = replay->rest;
    while (!part_is(&part, PART_JOURNAL) || part.tick <= replay->match.world->tick)
        if (part_next(&rest, &part) != PART_WHOLE || part_is(&part, PART_DURABLE))
            return true;
    struct stored_table table;
    if (!part_unpack(replay->match.store->unpacker, &part, replay->room, journal_bound(replay->match.store), error))
        return false;
    table_find((struct bytes){replay->room, part.size}, "", "commands", 0, &table);
    if (!column_find(&table, "tick", &replay->ticks) || replay->ticks.type != FYRD_U32 ||
        !table_texts(&table, "bytes", &replay->commands))
        return damaged(error, "its commands cannot be read");
    replay->rest = rest;
    replay->journal_end = part.tick;
    replay->row = 0;
    replay->rows = table.rows;
    return true;
}

static void pass_keyframe(struct replay *replay, uint32_t keyframe)
{
    replay->keyframe = keyframe;
    replay->rest = replay->keyframes[keyframe].rest;
    replay->journal_end = replay->keyframes[keyframe].parts.durable.tick;
    replay->row = replay->rows = 0;
}

static bool check_tick(const struct replay *replay, fyrd_error *error)
{
    return replay->match.world->tick == replay->match.snapshot.tick || damaged(error, "a keyframe is out of place");
}

static bool restore_unpacked(struct replay *replay, fyrd_error *error)
{
    replay->jumps++;
    return snapshot_restore(replay->match.store, &replay->match.snapshot, error) && check_tick(replay, error);
}

// The bytes are the same unless this build describes its state differently, and then the hashes tell.
static bool arrive(struct replay *replay, uint32_t keyframe, fyrd_error *error)
{
    struct loaded *match = &replay->match;
    const struct bytes *recorded = &match->snapshot.durable, *played = &replay->played.durable;
    pass_keyframe(replay, keyframe);
    if (!keyframe_unpack(match->store, &replay->keyframes[keyframe].parts, &match->snapshot, error))
        return false;
    if (!replay->is_foreign && match->world->tick == match->snapshot.tick &&
        snapshot_take(match->store, &replay->played, NULL) && played->size == recorded->size &&
        memcmp(played->at, recorded->at, played->size) == 0)
        return true;
    uint64_t hash = world_hash(match->world);
    if (!restore_unpacked(replay, error))
        return false;
    if (!replay->strayed_tick && hash != world_hash(match->world))
        replay->strayed_tick = match->world->tick;
    return true;
}

bool replay_advance(struct replay *replay, fyrd_error *error)
{
    const struct world *world = replay->match.world;
    replay->coming = (struct bytes){0};
    for (;;) {
        if (world->tick >= replay->journal_end && !open_journal(replay, error))
            return false;
        // A match that strayed may be decided too soon, and then there is nothing to play until the next keyframe.
        if ((world->tick < replay->journal_end && !world->decided) || replay->keyframe + 1 == replay->keyframe_count)
            break;
        if (!arrive(replay, replay->keyframe + 1, error))
            return false;
    }
    for (; replay->row < replay->rows && column_value(&replay->ticks, replay->row) <= world->tick; replay->row++)
        replay->coming = text_next(&replay->commands);
    return true;
}

bool replay_seek(struct replay *replay, uint32_t tick, fyrd_error *error)
{
    uint32_t keyframe = replay->keyframe_count - 1;
    while (keyframe > 0 && replay->keyframes[keyframe].parts.durable.tick > tick)
        keyframe--;
    if (keyframe == replay->keyframe && replay->match.world->tick <= max_u32(tick, replay->first_tick))
        return true;
    pass_keyframe(replay, keyframe);
    return keyframe_unpack(replay->match.store, &replay->keyframes[keyframe].parts, &replay->match.snapshot, error) &&
           restore_unpacked(replay, error) && replay_advance(replay, error);
}

struct bytes replay_commands(const struct replay *replay)
{
    return replay->coming;
}

bool replay_has_ended(const struct replay *replay)
{
    return replay->match.world->tick >= replay->journal_end || replay->match.world->decided;
}

bool replay_is_exact(const struct replay *replay)
{
    return (!replay->is_foreign && !replay->strayed_tick) ||
           replay->match.world->tick == replay->keyframes[replay->keyframe].parts.durable.tick;
}

static bool out_of_memory(fyrd_error *error)
{
    return error_set(error, FYRD_ERROR_MEMORY, "not enough memory to read it");
}

static bool open_file(struct replay *replay, const struct load_def *def, struct bytes file, fyrd_error *error)
{
    if (!signature_read(&file, FILE_REPLAY, error) || !survey(replay, &file, error))
        return false;
    struct stored_part base = {0};
    struct unpacker *unpacker = unpacker_create(def->arena);
    replay->keyframes = FYRD_RESERVE(def->arena, struct replay_keyframe, replay->keyframe_count);
    replay->chat = FYRD_RESERVE(def->arena, struct chat_line, MOST_CHAT_LINES);
    if (!unpacker || !replay->keyframes || !replay->chat)
        return out_of_memory(error);
    if (!index_parts(replay, file, unpacker, &base, error) ||
        !keyframe_load(def, &base, &replay->keyframes[0].parts, &replay->match, error) || !check_tick(replay, error))
        return false;
    replay->is_foreign = replay->about.simulation != replay->match.store->simulation;
    replay->room = FYRD_RESERVE(def->arena, uint8_t, journal_bound(replay->match.store));
    if (!replay->room || !snapshot_reserve(&replay->played, replay->match.store, def->arena, NULL))
        return out_of_memory(error);
    pass_keyframe(replay, 0);
    return replay_advance(replay, error);
}

struct replay *replay_open(const struct load_def *def, struct bytes file, fyrd_error *error)
{
    struct replay *replay = FYRD_PUSH(def->arena, struct replay, 1);
    return (replay ? open_file(replay, def, file, error) : out_of_memory(error)) ? replay : NULL;
}
