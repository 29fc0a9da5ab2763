// Crashes, full disks and forbidden folders; names; and what is kept and what is rotated away.
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/core/random.h"
#include "game/store/saver.h"
#include "game/store/shelf.h"
#include "suites.h"

static bool save_to(struct sitting *sitting, const char *path, fyrd_error *error)
{
    struct saver *saver = saver_create(sitting->arena, sitting->match.store, NULL);
    require(saver);
    saver_begin(saver, path, true);
    bool is_saved = saver_poll(saver, true, error) == SAVER_SAVED;
    assert_int_equal(saver_poll(saver, false, NULL), SAVER_IDLE);
    saver_destroy(saver);
    return is_saved;
}

static bool holds(const struct desk *desk, const char *path, struct bytes bytes)
{
    struct bytes found = bytes_of_file(desk->arena, path);
    require(bytes.at);
    return found.size == bytes.size && memcmp(found.at, bytes.at, bytes.size) == 0;
}

static void count_file(void *count, const char *name, const struct file_facts *facts)
{
    (void)name, (void)facts;
    ++*(uint32_t *)count;
}

static uint32_t count_files(const char *folder)
{
    uint32_t count = 0;
    folder_visit(folder, count_file, &count);
    return count;
}

// The child does nothing but write, so that nearly every kill falls inside a write.
static void a_kill_at_any_moment_of_saving_leaves_a_whole_save(void **state)
{
    const struct desk *desk = *state;
    struct sitting *sitting = busy_match(desk, 0);
    const char *path = desk_path(desk, "save");
    struct bytes saves[2] = {bytes_copy(desk->arena, sitting_save(sitting))};
    sitting_run(sitting, 500);
    saves[1] = sitting_save(sitting);
    assert_true(file_replace(path, saves[0].at, saves[0].size, NULL));
    for (uint64_t round = 0; round < 100; round++) {
        int ends[2];
        char ready = 0;
        require(pipe(ends) == 0);
        pid_t child = fork();
        require(child >= 0);
        if (child == 0 && write(ends[1], &ready, 1) == 1)
            for (uint64_t turn = round; file_replace(path, saves[turn % 2].at, saves[turn % 2].size, NULL);)
                turn++;
        if (child == 0)
            _exit(1);
        int status = 0;
        assert_int_equal(read(ends[0], &ready, 1), 1);
        usleep((useconds_t)(random_mix(round + 1) % 3000));
        assert_true(kill(child, SIGKILL) == 0 && waitpid(child, &status, 0) == child && WIFSIGNALED(status));
        close(ends[0]);
        close(ends[1]);
        assert_true(holds(desk, path, saves[0]) || holds(desk, path, saves[1]));
    }
    assert_true(save_to(sitting, path, NULL));
    assert_int_equal(count_files(desk->folder), 1); // what the crashes left has been used again
    sitting_end(sitting);
}

static void limit_files(rlim_t size)
{
    struct rlimit limit;
    require(getrlimit(RLIMIT_FSIZE, &limit) == 0);
    limit.rlim_cur = size ? size : limit.rlim_max;
    require(setrlimit(RLIMIT_FSIZE, &limit) == 0);
}

static void a_disk_that_fills_is_reported_and_the_earlier_save_is_intact(void **state)
{
    const struct desk *desk = *state;
    struct sitting *sitting = busy_match(desk, 0);
    const char *path = desk_path(desk, "save");
    assert_true(save_to(sitting, path, NULL));
    struct bytes earlier = bytes_of_file(desk->arena, path);
    sitting_run(sitting, 10);
    fyrd_error error;
    limit_files(earlier.size / 2);
    bool is_saved = save_to(sitting, path, &error);
    limit_files(0);
    assert_false(is_saved);
    assert_contains(error.message, "/save': File too large");
    assert_true(holds(desk, path, earlier));
    assert_int_equal(count_files(desk->folder), 1);
    sitting_end(sitting);
}

static void a_recording_on_a_disk_that_fills_is_reported_once_and_plays_as_far_as_it_got(void **state)
{
    const struct desk *desk = *state;
    struct sitting *played = busy_match(desk, 0);
    const char *path = desk_path(desk, "replay");
    limit_files(sitting_save(played).size + 4000);
    played->recorder =
        recorder_create(&(struct recorder_def){played->arena, played->match.store, path, .waits = true}, NULL);
    sitting_run(played, 3000);
    fyrd_error error;
    bool is_finished = recorder_finish(played->recorder, true, NULL);
    limit_files(0);
    assert_true(!is_finished && recorder_take_failure(played->recorder, &error) &&
                !recorder_take_failure(played->recorder, &error));
    assert_contains(error.message, "File too large");
    struct sitting *sitting = sitting_watch(desk->heap, bytes_of_file(desk->arena, path), NULL);
    require(sitting);
    assert_true(sitting->replay->is_cut_short && sitting_run(sitting, UINT32_MAX));
    assert_in_range(sitting->world->tick, 256, 2999);
    sitting_end(played);
    sitting_end(sitting);
}

// Root may write anywhere, so it becomes nobody for the while.
static void a_folder_that_is_read_only_is_reported_and_the_earlier_save_is_intact(void **state)
{
    const struct desk *desk = *state;
    struct sitting *sitting = busy_match(desk, 0);
    const char *path = desk_path(desk, "save");
    assert_true(save_to(sitting, path, NULL));
    struct bytes earlier = bytes_of_file(desk->arena, path);
    sitting_run(sitting, 10);
    fyrd_error error;
    bool is_root = geteuid() == 0;
    require(chmod(desk->folder, 0555) == 0 && (!is_root || seteuid(65534) == 0));
    bool is_saved = save_to(sitting, path, &error);
    require((!is_root || seteuid(0) == 0) && chmod(desk->folder, 0700) == 0);
    assert_false(is_saved);
    assert_contains(error.message, "/save': Permission denied");
    assert_true(holds(desk, path, earlier));
    sitting_end(sitting);
}

static void saving_through_a_link_keeps_the_link_and_the_mode(void **state)
{
    const struct desk *desk = *state;
    const char *file = desk_path(desk, "file"), *link = desk_path(desk, "link");
    require(file_replace(file, "a", 1, NULL) && chmod(file, 0600) == 0 && symlink("file", link) == 0);
    assert_true(file_replace(link, "bc", 2, NULL));
    struct stat status;
    assert_true(lstat(link, &status) == 0 && S_ISLNK(status.st_mode));
    assert_true(stat(file, &status) == 0 && status.st_size == 2 && (status.st_mode & 0777) == 0600);
    fyrd_error error;
    assert_false(file_replace(desk->folder, "a", 1, &error));
    assert_contains(error.message, "Is a directory");
}

static void no_name_leads_out_of_the_folder(void **state)
{
    (void)state;
    char path[FILE_PATH_SIZE], long_name[SHELF_NAME_SIZE + 1] = {0};
    memset(long_name, 'a', SHELF_NAME_SIZE);
    const char *const bad[] = {"",     " ",       "..",   "../x",     "/etc/x",   "a/b",
                               "a\\b", ".hidden", "a\nb", "a\x1B[2J", "\xC0\xAF", long_name};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(shelf_path(path, "/home", FILE_SAVE, bad[i], NULL));
    assert_false(shelf_path(path, "", FILE_SAVE, "a", NULL));
    assert_true(shelf_path(path, "/home", FILE_SAVE, "Þingvǫllr: 100%s a..b $(x)", NULL));
    assert_string_equal(path, "/home/saves/Þingvǫllr: 100%s a..b $(x).fyrdsave");
}

static void set_time(const char *path, time_t seconds)
{
    require(utimensat(AT_FDCWD, path, (struct timespec[]){{seconds, 0}, {seconds, 0}}, 0) == 0);
}

static void autosaves_replace_the_oldest_and_are_listed_newest_first(void **state)
{
    const struct desk *desk = *state;
    struct sitting *sitting = busy_match(desk, 0);
    char path[FILE_PATH_SIZE];
    for (uint32_t turn = 1; turn <= AUTOSAVES + 2; turn++) {
        sitting_run(sitting, 1);
        assert_true(shelf_autosave_path(path, desk->folder, NULL) && save_to(sitting, path, NULL));
        set_time(path, 1000 + turn);
    }
    require(file_replace(desk_path(desk, "saves/notes.txt"), "a", 1, NULL) &&
            file_replace(desk_path(desk, "saves/torn.fyrdsave"), "a", 1, NULL));
    struct shelf *shelf = shelf_create(desk->arena);
    shelf_list(shelf, desk->folder, FILE_SAVE);
    assert_int_equal(shelf->count, AUTOSAVES + 1);
    assert_true(strcmp(shelf->entries[0].name, "torn") == 0 && !shelf->entries[0].is_readable);
    assert_string_equal(shelf->entries[1].name, "autosave 2");
    assert_string_equal(shelf->entries[1].about.title, "a test");
    for (uint32_t i = 1; i <= AUTOSAVES; i++)
        assert_int_equal(shelf->entries[i].about.tick, AUTOSAVES + 3 - i);
    sitting_end(sitting);
}

// They are sparse, so they take no room.
static const char *plant(const struct desk *desk, const char *name, off_t mebibytes, time_t written)
{
    const char *path = desk_path(desk, name);
    require(folders_make_for(path, NULL) && file_replace(path, "", 0, NULL) && truncate(path, mebibytes << 20) == 0);
    set_time(path, written);
    return path;
}

static void recordings_rotate_within_a_gibibyte_and_only_automatic_ones_go(void **state)
{
    const struct desk *desk = *state;
    const char *kept = plant(desk, "replays/match of my life.fyrdreplay", 2000, 1);
    const char *oldest = plant(desk, "replays/match 2020-01-01 10.00.00.000001.fyrdreplay", 500, 2);
    const char *newer = plant(desk, "replays/match 2020-01-02 10.00.00.000001.fyrdreplay", 500, 3);
    const char *headless = plant(desk, "replays/headless 2020-01-03 10.00.00.000001.fyrdreplay", 24, 4);
    char path[FILE_PATH_SIZE];
    struct sitting *sitting = busy_match(desk, 0);
    assert_true(shelf_recording_path(path, desk->folder, false, NULL));
    sitting->recorder = recorder_create(
        &(struct recorder_def){sitting->arena, sitting->match.store, path, MOST_RECORDED_BYTES, 0, true}, NULL);
    sitting_run(sitting, 300);
    assert_true(recorder_finish(sitting->recorder, true, NULL));
    assert_true(access(headless, F_OK) != 0 && access(oldest, F_OK) == 0);
    assert_true(shelf_make_room(path, 25 << 20, MOST_RECORDED_BYTES));
    assert_true(access(oldest, F_OK) != 0 && access(newer, F_OK) == 0 && access(kept, F_OK) == 0);
    assert_false(shelf_make_room(path, MOST_RECORDED_BYTES + 1, MOST_RECORDED_BYTES));
    struct shelf *shelf = shelf_create(desk->arena);
    shelf_list(shelf, desk->folder, FILE_REPLAY);
    assert_true(shelf->count == 3 && shelf->entries[0].about.tick == 300);
    sitting_end(sitting);
}

int disk_tests(void)
{
    const struct CMUnitTest tests[] = {
        DESK_TEST(a_kill_at_any_moment_of_saving_leaves_a_whole_save),
        DESK_TEST(a_disk_that_fills_is_reported_and_the_earlier_save_is_intact),
        DESK_TEST(a_recording_on_a_disk_that_fills_is_reported_once_and_plays_as_far_as_it_got),
        DESK_TEST(a_folder_that_is_read_only_is_reported_and_the_earlier_save_is_intact),
        DESK_TEST(saving_through_a_link_keeps_the_link_and_the_mode),
        DESK_TEST(no_name_leads_out_of_the_folder),
        DESK_TEST(autosaves_replace_the_oldest_and_are_listed_newest_first),
        DESK_TEST(recordings_rotate_within_a_gibibyte_and_only_automatic_ones_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
