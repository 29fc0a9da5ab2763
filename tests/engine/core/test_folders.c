// Paths and listings, in a folder of the test's own.
#include "support/fixture.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/core/integer.h"
#include "engine/core/paths.h"

static const char *const files[] = {"b.txt", "é.txt", "B.TXT", ".hidden", "a.txt", "inner-not"};

static void enter_folder(char *folder)
{
    require(mkdtemp(folder) && chdir(folder) == 0 && mkdir("inner", 0700) == 0);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        FILE *file = fopen(files[i], "w");
        require(file && fclose(file) == 0);
    }
    require(symlink("../a.txt", "inner/out") == 0 && symlink("nothing", "inner/broken") == 0);
}

static void leave_folder(const char *folder)
{
    for (size_t i = 0; i < COUNT_OF(files); i++)
        require(remove(files[i]) == 0);
    require(remove("inner/out") == 0 && remove("inner/broken") == 0 && remove("inner") == 0);
    require(chdir("/") == 0 && remove(folder) == 0);
}

static void a_listing_is_in_the_order_of_bytes_and_leaves_out_what_is_hidden(void **state)
{
    const struct fixture *fixture = *state;
    char folder[] = "/tmp/fyrd-paths-XXXXXX";
    enter_folder(folder);
    static const char *const expected[] = {"B.TXT", "a.txt", "b.txt", "inner", "inner-not", "é.txt"};
    struct listing listing;
    assert_true(folder_list(&listing, fixture->arena, "."));
    assert_int_equal(listing.count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_string_equal(listing.names[i], expected[i]);

    assert_false(folder_list(&listing, fyrd_arena_create_inside(fixture->arena, 64), "."));
    assert_int_equal(errno, ENOMEM);
    assert_int_equal(listing.count, 0);
    assert_false(folder_list(&listing, fixture->arena, "a.txt"));
    assert_int_equal(errno, ENOTDIR);
    leave_folder(folder);
}

static void inside_means_where_a_path_leads_and_not_how_it_is_spelled(void **state)
{
    (void)state;
    char folder[] = "/tmp/fyrd-paths-XXXXXX";
    enter_folder(folder);
    assert_true(path_is_inside("inner/.", "inner/"));
    assert_true(path_is_inside("inner/out", "."));
    assert_true(path_is_inside("a.txt", "/"));
    assert_false(path_is_inside("inner/out", "inner"));
    assert_false(path_is_inside("inner/../a.txt", "inner"));
    assert_false(path_is_inside("inner-not", "inner"));
    assert_false(path_is_inside("inner/broken", "inner"));

    assert_true(path_exists("inner/broken"));
    assert_int_equal(path_kind("inner/broken"), PATH_UNKNOWN);
    assert_int_equal(path_kind("inner/out"), PATH_FILE);
    assert_int_equal(path_kind("/dev/null"), PATH_OTHER);
    leave_folder(folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_listing_is_in_the_order_of_bytes_and_leaves_out_what_is_hidden),
        cmocka_unit_test(inside_means_where_a_path_leads_and_not_how_it_is_spelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
