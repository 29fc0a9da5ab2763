// Saves and replays: their format, their damage, and the disk.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for nftw
#include <ftw.h>
#include <stdio.h>
#include <string.h>

#include "suites.h"

int desk_setup(void **state)
{
    fixture_setup(state);
    struct fixture *fixture = *state;
    struct desk *desk = FYRD_PUSH(fixture->arena, struct desk, 1);
    require(desk);
    *desk = (struct desk){fixture->heap, fixture->arena, fixture, "/tmp/fyrd-store-XXXXXX"};
    *state = desk;
    return !mkdtemp(desk->folder);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

int desk_teardown(void **state)
{
    struct desk *desk = *state;
    assert_int_equal(nftw(desk->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
    *state = desk->fixture;
    return fixture_teardown(state);
}

const char *desk_path(const struct desk *desk, const char *name)
{
    char *path = FYRD_RESERVE(desk->arena, char, FILE_PATH_SIZE);
    require(path);
    snprintf(path, FILE_PATH_SIZE, "%s/%s", desk->folder, name);
    return path;
}

struct sitting *busy_match(const struct desk *desk, uint32_t ticks)
{
    struct sitting *sitting = sitting_start(desk->heap, (struct setup_def){.scenario = BUSY, .seed = 8});
    sitting->has_monkey = true;
    sitting_run(sitting, ticks);
    return sitting;
}

struct bytes record(const struct desk *desk, struct sitting *sitting, uint32_t ticks, uint32_t keyframe_period)
{
    const struct recorder_def def = {sitting->arena, sitting->match.store, desk_path(desk, "recording"),
                                     .keyframe_period = keyframe_period, .waits = true};
    sitting->recorder = recorder_create(&def, NULL);
    require(sitting->recorder);
    sitting_run(sitting, ticks / 2);
    recorder_chat(sitting->recorder, 1, "Æthel\x1B[2J", "100%s \"ready\"\nnow");
    sitting_run(sitting, ticks - ticks / 2);
    assert_true(recorder_finish(sitting->recorder, true, NULL));
    sitting->recorder = NULL;
    return bytes_of_file(desk->arena, def.path);
}

int main(void)
{
    return format_tests() + damage_tests() + replay_tests() + disk_tests() != 0;
}
