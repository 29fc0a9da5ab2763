// The recorder. The main thread gathers a batch, and hands it over whole.
#include "game/store/recorder.h"

#include <stdio.h>
#include <string.h>

#include "engine/core/errand.h"
#include "engine/core/error.h"
#include "game/store/local.h"
#include "game/store/save.h"
#include "game/store/shelf.h"

enum {
    BATCH_TICKS = 256, // a crash loses no more: four seconds
    MOST_LINES = 32,   // of chat in a batch
    ROOM_AHEAD = 1 << 20,
    // A keyframe's period is this, and the root of the world's size times the next.
    LEAST_PERIOD = 3072,
    PERIOD_A_ROOT = 64,
    TILES_AN_ENTITY = 64,
};

struct batch {
    uint32_t end; // the tick that the journal reaches
    struct bytes journal, chat;
    bool has_keyframe, is_first, is_last;
};

struct recorder {
    struct store *store;
    struct errands *errands;
    uint32_t keyframe_period;
    bool waits, has_stopped, is_failure_taken;

    // Since the last batch.
    uint32_t first_tick, tick, keyframe_tick, next_keyframe;
    struct table_writer ticks, commands; // the values of the journal's two columns
    struct chat_line lines[MOST_LINES];
    uint32_t line_count;

    // The thread's, while it is busy.
    struct batch batch;
    struct table_writer journal, chat;
    struct snapshot snapshot;
    struct press press;
    char path[FILE_PATH_SIZE];
    struct file_writer file;
    uint64_t size, allowance, shelf_limit;
    bool has_failed;
    fyrd_error error;
};

// The thread ---------------------------------------------------------------------------------------------------------

static bool make_room(struct recorder *recorder, size_t size)
{
    recorder->size += size;
    if (!recorder->shelf_limit || recorder->size <= recorder->allowance)
        return true;
    recorder->allowance = recorder->size + (recorder->shelf_limit > 64ULL * ROOM_AHEAD ? ROOM_AHEAD : 0);
    return shelf_make_room(recorder->path, recorder->allowance, recorder->shelf_limit) ||
           error_set(&recorder->error, FYRD_ERROR_LIMIT, "cannot write '%s': the folder of replays is full",
                     recorder->path);
}

static bool append(struct recorder *recorder, struct table_writer *writer)
{
    struct bytes packed = {writer->bytes, writer->size};
    writer->size = 0;
    return make_room(recorder, packed.size) && file_append(&recorder->file, packed.at, packed.size, &recorder->error);
}

static bool begin_file(struct recorder *recorder)
{
    return (!recorder->shelf_limit || folders_make_for(recorder->path, &recorder->error)) &&
           file_begin(&recorder->file, recorder->path, &recorder->error);
}

static void write_batch(void *context)
{
    struct recorder *recorder = context;
    const struct batch *batch = &recorder->batch;
    struct packer *packer = recorder->press.packer;
    struct table_writer writer = {.bytes = recorder->press.room, .capacity = recorder->press.capacity};
    snapshot_finish(recorder->store, &recorder->snapshot);
    if (batch->is_first)
        write_signature(&writer, FILE_REPLAY);
    if (batch->journal.size)
        write_part(&writer, packer, PART_JOURNAL, batch->end, batch->journal);
    if (batch->chat.size)
        write_part(&writer, packer, PART_CHAT, batch->end, batch->chat);
    if (batch->has_keyframe)
        write_keyframe(&writer, packer, recorder->store, &recorder->snapshot, batch->is_first);
    if (batch->is_last)
        write_part(&writer, packer, PART_END, batch->has_keyframe ? recorder->snapshot.tick : batch->end,
                   (struct bytes){0});
    recorder->has_failed = (batch->is_first && !begin_file(recorder)) || !append(recorder, &writer) ||
                           ((batch->is_first || batch->is_last) && !file_commit(&recorder->file, &recorder->error));
}

// The main thread ----------------------------------------------------------------------------------------------------

static struct bytes gather_journal(struct recorder *recorder)
{
    struct table_writer *writer = &recorder->journal;
    writer->size = 0;
    if (recorder->tick != recorder->first_tick) {
        write_table(writer, "", "commands", 0, (uint32_t)(recorder->ticks.size / sizeof(uint32_t)));
        write_column(writer, "tick", IN_TICK, FYRD_U32, 1);
        write_bytes(writer, recorder->ticks.bytes, recorder->ticks.size);
        write_column(writer, "bytes", NULL, TYPE_TEXT, 1);
        write_bytes(writer, recorder->commands.bytes, recorder->commands.size);
    }
    recorder->ticks.size = recorder->commands.size = 0;
    recorder->first_tick = recorder->tick;
    return (struct bytes){writer->bytes, writer->size};
}

static struct bytes gather_chat(struct recorder *recorder)
{
    static const fyrd_field fields[] = {FYRD_FIELD(struct chat_line, tick, FYRD_U32, IN_TICK),
                                        FYRD_FIELD(struct chat_line, seat, FYRD_U8, IN_SEAT)};
    struct table_writer *writer = &recorder->chat;
    writer->size = 0;
    if (recorder->line_count) {
        write_block(writer,
                    &(struct block){.name = "chat", BLOCK_ROWS_OF(recorder->lines, recorder->line_count, fields)});
        write_column(writer, "speaker", NULL, TYPE_TEXT, 1);
        for (uint32_t i = 0; i < recorder->line_count; i++)
            write_string(writer, recorder->lines[i].speaker);
        write_column(writer, "text", NULL, TYPE_TEXT, 1);
        for (uint32_t i = 0; i < recorder->line_count; i++)
            write_string(writer, recorder->lines[i].text);
    }
    recorder->line_count = 0;
    return (struct bytes){writer->bytes, writer->size};
}

// A keyframe's size grows with the world, and so does the time that seeking takes for each tick from it. Spacing them
// by the root shares the growth between the two.
static uint32_t period_of(const struct recorder *recorder)
{
    const struct world *world = recorder->store->world;
    uint32_t size = fyrd_ecs_count(world->ecs) + (uint32_t)map_tile_count(&world->map) / TILES_AN_ENTITY;
    return recorder->keyframe_period ? recorder->keyframe_period
                                     : LEAST_PERIOD + PERIOD_A_ROOT * (uint32_t)sqrt_u64(size);
}

static void send(struct recorder *recorder, struct batch batch)
{
    errands_wait(recorder->errands);
    batch.end = recorder->tick;
    batch.journal = gather_journal(recorder);
    batch.chat = gather_chat(recorder);
    if (batch.has_keyframe && !recorder->has_failed) {
        recorder->has_failed = !snapshot_begin(recorder->store, &recorder->snapshot, &recorder->error);
        recorder->first_tick = recorder->tick = recorder->keyframe_tick = recorder->snapshot.tick;
        recorder->next_keyframe = recorder->tick + period_of(recorder);
    }
    recorder->has_stopped = recorder->has_failed;
    recorder->batch = batch;
    if (!recorder->has_stopped)
        errands_send(recorder->errands, write_batch, recorder);
}

static bool reserve_writer(struct table_writer *writer, fyrd_arena *arena, size_t capacity)
{
    *writer = (struct table_writer){.bytes = FYRD_RESERVE(arena, uint8_t, capacity), .capacity = capacity};
    return writer->bytes != NULL;
}

static bool reserve(struct recorder *recorder, const struct recorder_def *def)
{
    size_t most = journal_bound(def->store);
    struct press *press = &recorder->press;
    press->capacity = save_bound(def->store) + part_bound(most) + part_bound(MOST_CHAT_BYTES);
    press->room = FYRD_RESERVE(def->arena, uint8_t, press->capacity);
    press->packer = packer_create(def->arena);
    return press->room && press->packer &&
           reserve_writer(&recorder->ticks, def->arena, MOST_JOURNAL_TICKS * sizeof(uint32_t)) &&
           reserve_writer(&recorder->commands, def->arena,
                          most - recorder->ticks.capacity - fields_bound(NULL, 0, 0)) &&
           reserve_writer(&recorder->journal, def->arena, most) &&
           reserve_writer(&recorder->chat, def->arena, MOST_CHAT_BYTES) &&
           snapshot_reserve(&recorder->snapshot, def->store, def->arena, NULL);
}

struct recorder *recorder_create(const struct recorder_def *def, fyrd_error *error)
{
    struct recorder *recorder = FYRD_PUSH(def->arena, struct recorder, 1);
    if (!recorder || !reserve(recorder, def)) {
        error_write(error, FYRD_ERROR_MEMORY, "not enough memory to record the match");
        return NULL;
    }
    snprintf(recorder->path, sizeof recorder->path, "%s", def->path);
    recorder->store = def->store;
    recorder->keyframe_period = def->keyframe_period;
    recorder->shelf_limit = def->shelf_limit;
    recorder->waits = def->waits;
    recorder->errands = errands_start(def->arena, error);
    if (!recorder->errands)
        return NULL;
    send(recorder, (struct batch){.has_keyframe = true, .is_first = true});
    return recorder;
}

static bool has_room_for(const struct recorder *recorder, size_t size)
{
    return recorder->tick - recorder->first_tick < MOST_JOURNAL_TICKS &&
           size + 8 <= recorder->commands.capacity - recorder->commands.size;
}

// A world that has been put back is not recorded again until it has caught up: a recording's time never runs backward.
void recorder_keyframe(struct recorder *recorder)
{
    if (recorder->store->world->tick >= recorder->tick)
        send(recorder, (struct batch){.has_keyframe = true});
}

void recorder_tick(struct recorder *recorder, const uint8_t *commands, size_t size)
{
    uint32_t tick = recorder->store->world->tick;
    if (recorder->has_stopped)
        return;
    if (!has_room_for(recorder, size))
        send(recorder, (struct batch){0});
    if (tick != recorder->tick + 1 || !has_room_for(recorder, size)) {
        recorder_keyframe(recorder);
        return;
    }
    if (size) {
        write_number(&recorder->ticks, recorder->tick, FYRD_U32);
        write_text(&recorder->commands, commands, size);
    }
    recorder->tick = tick;
    bool has_keyframe = tick >= recorder->next_keyframe;
    if ((has_keyframe || tick - recorder->first_tick >= BATCH_TICKS) &&
        (recorder->waits || !errands_are_busy(recorder->errands)))
        send(recorder, (struct batch){.has_keyframe = has_keyframe});
}

void recorder_chat(struct recorder *recorder, uint32_t seat, const char *speaker, const char *text)
{
    if (recorder->line_count == MOST_LINES)
        send(recorder, (struct batch){0});
    struct chat_line *line = &recorder->lines[recorder->line_count++];
    line->tick = recorder->tick;
    line->seat = (uint8_t)seat;
    text_keep(line->speaker, sizeof line->speaker, speaker);
    text_keep(line->text, sizeof line->text, text);
}

bool recorder_take_failure(struct recorder *recorder, fyrd_error *error)
{
    if (recorder->is_failure_taken || (recorder->errands && errands_are_busy(recorder->errands)) ||
        !recorder->has_failed)
        return false;
    *error = recorder->error;
    return recorder->is_failure_taken = true;
}

bool recorder_finish(struct recorder *recorder, bool is_sound, fyrd_error *error)
{
    uint32_t tick = recorder->store->world->tick;
    send(recorder, (struct batch){.has_keyframe = is_sound && tick >= recorder->tick && tick != recorder->keyframe_tick,
                                  .is_last = true});
    errands_stop(recorder->errands);
    recorder->errands = NULL;
    file_close(&recorder->file);
    if (recorder->has_failed && error)
        *error = recorder->error;
    return !recorder->has_failed;
}
