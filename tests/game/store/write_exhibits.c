// Writes the files of exhibits.h into the source tree: `write-exhibits witnesses`, or once for each new format,
// `write-exhibits format`.
#include <stdio.h>
#include <string.h>

#include "engine/core/files.h"
#include "exhibits.h"
#include "game/store/local.h"

static void begin_recording(struct sitting *sitting, const char *path, uint32_t keyframe_period)
{
    require(folders_make_for(path, NULL));
    sitting->recorder = recorder_create(
        &(struct recorder_def){sitting->arena, sitting->match.store, path, 0, keyframe_period, true}, NULL);
    require(sitting->recorder);
}

static void write_witness(fyrd_heap *heap, const struct witness *witness)
{
    struct sitting *sitting = sitting_start(heap, witness->def);
    sitting->has_monkey = witness->def.scenario != NULL;
    begin_recording(sitting, witness->path, witness->ticks);
    sitting_run(sitting, witness->ticks);
    require(recorder_finish(sitting->recorder, true, NULL));
    sitting_end(sitting);
}

static const char *path_of(struct sitting *sitting, const char *name)
{
    char *path = FYRD_RESERVE(sitting->arena, char, FILE_PATH_SIZE);
    require(path);
    snprintf(path, FILE_PATH_SIZE, EXHIBITS "format-%d/%s", STORE_FORMAT, name);
    return path;
}

static void write_facts(struct sitting *sitting, const char *name)
{
    const char *facts = exhibit_facts(sitting->arena, sitting->world);
    require(file_replace(path_of(sitting, name), facts, strlen(facts), NULL));
}

// They claim simulation 0, which no build has, so that they are read as a later release reads them from the first day.
static void write_format(fyrd_heap *heap)
{
    struct sitting *sitting = sitting_start(heap, (struct setup_def){.scenario = BUSY, .seed = 8});
    sitting->match.store->simulation = 0;
    sitting->has_monkey = true;
    sitting_run(sitting, 3000);
    struct bytes save = sitting_save(sitting);
    const char *path = path_of(sitting, "busy.fyrdsave");
    require(folders_make_for(path, NULL) && file_replace(path, save.at, save.size, NULL));
    write_facts(sitting, "busy.txt");
    sitting_end(sitting);

    sitting = sitting_start(heap, (struct setup_def){.map = "coastal", .side = 48, .seed = 1, .ai_only = true});
    sitting->match.store->simulation = 0;
    begin_recording(sitting, path_of(sitting, "game.fyrdreplay"), 2000);
    sitting_run(sitting, 1000);
    recorder_chat(sitting->recorder, 1, "Æthelflæd", "Good luck");
    sitting_run(sitting, 2000);
    journal_clear(&sitting->commands);
    require(journal_write(&sitting->commands, &(struct command){.tick = 3000, .kind = COMMAND_RESIGN, .seat = 0}));
    world_tick(sitting->world, sitting->commands.bytes, sitting->commands.size);
    recorder_tick(sitting->recorder, sitting->commands.bytes, sitting->commands.size);
    sitting_run(sitting, 1000);
    require(sitting->world->decided && recorder_finish(sitting->recorder, true, NULL));
    write_facts(sitting, "game.txt");
    sitting_end(sitting);
}

int main(int count, char **arguments)
{
    bool is_format = count == 2 && strcmp(arguments[1], "format") == 0;
    if (!is_format && (count != 2 || strcmp(arguments[1], "witnesses") != 0)) {
        fprintf(stderr, "usage: write-exhibits witnesses|format\n");
        return 2;
    }
    fyrd_heap *heap = fyrd_heap_create(&(fyrd_heap_def){0}, NULL);
    require(heap);
    if (is_format)
        write_format(heap);
    for (uint32_t i = 0; !is_format && i < WITNESS_COUNT; i++)
        write_witness(heap, &witnesses[i]);
    fyrd_heap_destroy(heap);
    return 0;
}
