// Mods: patching by key, conflicts, and staying inside one's folder.
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/core/integer.h"
#include "engine/script/mods.h"
#include "trees.h"

enum { MOST_PATHS = 16 };

// A temporary folder that holds data/, one/ and two/, and is the current one while a test runs.
struct sandbox {
    struct fixture fixture; // first, since new_reader takes the state for one
    void *inner;
    char folder[64], previous[4096];
    const char *made[MOST_PATHS];
    size_t made_count;
};

static const char *const mod_folders[] = {"one", "two"};
static const struct data_sources sources = {.base = "data", .mods = mod_folders, .mod_count = 2};

static void remember(void **state, const char *path)
{
    struct sandbox *sandbox = *state;
    require(sandbox->made_count < MOST_PATHS);
    sandbox->made[sandbox->made_count++] = path;
}

static void make_folder(void **state, const char *path)
{
    require(mkdir(path, 0700) == 0);
    remember(state, path);
}

static void make_file(void **state, const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    require(file && fputs(text, file) >= 0 && fclose(file) == 0);
    remember(state, path);
}

static void make_link(void **state, const char *path, const char *target)
{
    require(symlink(target, path) == 0);
    remember(state, path);
}

static int enter_sandbox(void **state)
{
    struct sandbox *sandbox = calloc(1, sizeof *sandbox);
    require(sandbox && fixture_setup(&sandbox->inner) == 0);
    sandbox->fixture = *(struct fixture *)sandbox->inner;
    snprintf(sandbox->folder, sizeof sandbox->folder, "%s/fyrd-mods-XXXXXX", P_tmpdir);
    require(getcwd(sandbox->previous, sizeof sandbox->previous) && mkdtemp(sandbox->folder) && !chdir(sandbox->folder));
    *state = sandbox;
    make_folder(state, "data");
    make_folder(state, "one");
    make_folder(state, "two");
    return 0;
}

static int leave_sandbox(void **state)
{
    struct sandbox *sandbox = *state;
    while (sandbox->made_count > 0)
        remove(sandbox->made[--sandbox->made_count]);
    bool failed = chdir(sandbox->previous) || rmdir(sandbox->folder) || fixture_teardown(&sandbox->inner);
    free(sandbox);
    return failed;
}

#define SANDBOX_TEST(function) cmocka_unit_test_setup_teardown(function, enter_sandbox, leave_sandbox)

static void two_mods_add_patch_replace_and_remove_in_one_file(void **state)
{
    make_file(state, "data/units.txt",
              "spear = { hp = 45 cost = { food = 35 wood = 25 } size = { 1 1 } bonus = a bonus = b speed = 1 }\n"
              "archer = { hp = 30 range = 4 } monk = { } galley = { }");
    make_file(state, "one/units.txt",
              "SPEAR = { cost = { food = 30 } size = { 2 2 } } pike = { hp = 55 } remove = monk");
    make_file(state, "two/units.txt",
              "spear = { cost = { gold = 1 } bonus = c bonus = d remove = { speed } }\n"
              "replace = { archer = { hp = 1 } } pike = { speed = 2 }");
    struct data_reader *reader = new_reader(state);
    assert_string_equal(
        render(reader, data_load(reader, &sources, "units.txt")),
        "spear={hp=45 cost={food=30 wood=25 gold=1} size={2 2} bonus=c bonus=d} archer={hp=1} galley={} "
        "pike={hp=55 speed=2}");
    assert_string_equal(diagnostics(reader), "");
}

static void a_block_that_repeats_a_key_keeps_the_mods_order(void **state)
{
    make_file(state, "data/script.txt", "plan = { if = { a = 1 } else = { b = 1 } set = 1 if = { c = 1 } own = 1 }");
    make_file(state, "one/script.txt", "plan = { if = { a = 2 } else = { b = 2 } set = 2 if = { c = 2 } }");
    make_file(state, "two/script.txt", "plan = { last = 3 }");
    struct data_reader *reader = new_reader(state);
    assert_string_equal(render(reader, data_load(reader, &sources, "script.txt")),
                        "plan={if={a=2} else={b=2} set=2 if={c=2} own=1 last=3}");
}

static void mods_that_change_the_same_thing_conflict_and_the_later_wins(void **state)
{
    make_file(state, "data/units.txt", "spear = { hp = 45 speed = 1 } monk = { hp = 1 } ram = { hp = 1 }");
    make_file(state, "one/units.txt", "spear = { hp = 50 speed = 2 }\nremove = monk\nram = { hp = 2 }");
    make_file(state, "two/units.txt", "spear = { hp = 60 speed = 2 }\nmonk = { hp = 2 }\nremove = { ram spaer }");
    struct data_reader *reader = new_reader(state);
    assert_string_equal(render(reader, data_load(reader, &sources, "units.txt")), "spear={hp=60 speed=2}");
    assert_string_equal(diagnostics(reader),
                        "1:11: warning: mods conflict: 'hp' is also set at one/units.txt:1:11; this one counts, since "
                        "its mod comes later\n"
                        "2:1: warning: mods conflict: 'monk' is also removed at one/units.txt:2:1; it stays removed, "
                        "unless this mod uses 'replace'\n"
                        "3:12: warning: mods conflict: 'ram' is also set at one/units.txt:3:1; it is removed, since "
                        "this mod comes later\n"
                        "3:16: there is no 'spaer' to remove; did you mean 'spear'?\n");
}

static void a_folder_is_read_in_name_order_and_errors_name_the_mods_file(void **state)
{
    make_folder(state, "data/models");
    make_file(state, "data/models/b.txt", "b = { x = 1 }");
    make_file(state, "data/models/a.TXT", "a = { }");
    make_file(state, "data/models/notes.md", "}");
    make_folder(state, "two/models");
    make_file(state, "two/models/mine.txt", "\nb = { x = 2 }");
    struct data_reader *reader = new_reader(state);
    const struct data_node *root = data_load(reader, &sources, "models");
    assert_string_equal(render(reader, root), "a={} b={x=2}");
    data_error(reader, data_find(data_find(root, "b"), "x"), "wrong");
    fyrd_error error;
    assert_false(data_finish(reader, &error));
    assert_string_equal(error.message, "two/models/mine.txt:2:7: wrong");
}

static void a_mod_reads_nothing_outside_its_folder_and_the_data(void **state)
{
    make_file(state, "one.txt", "secret = 1");
    make_file(state, "data/units.txt", "spear = { }");
    make_link(state, "one/units.txt", "../one.txt");
    make_link(state, "two/up", "..");
    make_link(state, "two/shared.txt", "../data/units.txt");
    struct data_reader *reader = new_reader(state);
    assert_string_equal(render(reader, data_load(reader, &sources, "units.txt")), "spear={}");
    assert_null(data_resolve(reader, &sources, "../one.txt", NULL));
    assert_null(data_resolve(reader, &sources, "up/one.txt", NULL));
    assert_int_equal(reader->error_count, 3);
    assert_contains(diagnostics(reader), "cannot read 'one/units.txt': it leads outside its own folder");
    assert_contains(data_resolve(reader, &sources, "shared.txt", NULL), "/data/units.txt");
}

static void what_is_missing_or_no_file_is_named(void **state)
{
    require(mkfifo("one/units.txt", 0600) == 0);
    remember(state, "one/units.txt");
    struct data_reader *reader = new_reader(state);
    data_load(reader, &(struct data_sources){.base = "data", .mods = (const char *[]){"one", "three"}, .mod_count = 2},
              "units.txt");
    assert_string_equal(diagnostics(reader), "0:0: cannot read 'data/units.txt': No such file or directory\n"
                                             "0:0: cannot read 'one/units.txt': it is not a file\n"
                                             "0:0: cannot read the mod 'three': No such file or directory\n");
}

int mods_tests(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(two_mods_add_patch_replace_and_remove_in_one_file),
        SANDBOX_TEST(a_block_that_repeats_a_key_keeps_the_mods_order),
        SANDBOX_TEST(mods_that_change_the_same_thing_conflict_and_the_later_wins),
        SANDBOX_TEST(a_folder_is_read_in_name_order_and_errors_name_the_mods_file),
        SANDBOX_TEST(a_mod_reads_nothing_outside_its_folder_and_the_data),
        SANDBOX_TEST(what_is_missing_or_no_file_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
