// The forge on tiny models: what it draws, its cache, and what it says about bad descriptions.
#include "support/fixture.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>
#include <xxhash.h>

#include "engine/script/mods.h"
#include "forge/assemble.h"
#include "forge/bake.h"
#include "forge/cache.h"
#include "forge/gallery.h"
#include "forge/pose.h"
#include "forge/render.h"

#define MATERIALS "grey = material { colour = { 128 128 128 } }\nteam = material { colour = player }\n"

#define TWO_GRAPHICS(head_size)                                                                                        \
    MATERIALS "head = part { ball = { size = " head_size " } }\n"                                                      \
              "nod = animation { neck = { 0 = { 0 0 0 } 50 = { 9 0 0 } } }\n"                                          \
              "imp = graphic { directions = 2 material = team\n"                                                       \
              "    use = { part = head joint = neck at = { 0 0 20 } } walk = { frames = 2 play = nod } }\n"            \
              "shrub = graphic { material = grey leaves = { size = 20 } idle = { frames = 2 seeded = yes } }\n"

struct folder {
    char path[32], pack[64];
};

static struct library read_text(const struct fixture *fixture, const char *text, fyrd_error *error)
{
    struct data_reader reader = {.arena = fixture->arena};
    struct library library = library_read(&reader, data_parse(&reader, "m.txt", text, strlen(text)));
    return data_finish(&reader, error) ? library : (struct library){0};
}

static struct library read_good(const struct fixture *fixture, const char *text)
{
    fyrd_error error = {0};
    struct library library = read_text(fixture, text, &error);
    assert_string_equal(error.message, "");
    require(library.count > 0);
    return library;
}

static bool try_render(const struct fixture *fixture, const struct model *model, uint32_t clip, uint32_t step,
                       uint32_t direction, struct source_frame *frame, fyrd_error *error)
{
    fyrd_arena *scratch = fyrd_arena_create(&(fyrd_arena_def){fixture->heap, .grows = true}, NULL);
    require(scratch);
    struct stage stage;
    bool done = render_prepare(&stage, model, &model->clips[clip], step, scratch, error) &&
                render_frame(&stage, direction, RENDER_MASTER_ZOOM, fixture->arena, frame, error);
    fyrd_arena_destroy(scratch);
    return done;
}

static struct source_frame render(const struct fixture *fixture, const char *text, uint32_t clip, uint32_t step,
                                  uint32_t direction)
{
    struct source_frame frame;
    require(try_render(fixture, read_good(fixture, text).models, clip, step, direction, &frame, NULL));
    return frame;
}

static int32_t pixel_index(struct source_frame frame, int32_t x, int32_t y)
{
    x += frame.anchor_x;
    y += frame.anchor_y;
    require(x >= 0 && y >= 0 && x < frame.width && y < frame.height);
    return y * frame.width + x;
}

// From the anchor.
static struct rect art_bounds(struct source_frame frame)
{
    int32_t left = INT32_MAX, top = INT32_MAX, right = 0, bottom = 0;
    for (int32_t i = 0; i < frame.width * frame.height; i++) {
        if (frame.art[i]) {
            left = min_i32(left, i % frame.width);
            top = min_i32(top, i / frame.width);
            right = max_i32(right, i % frame.width + 1);
            bottom = i / frame.width + 1;
        }
    }
    return right ? (struct rect){left - frame.anchor_x, top - frame.anchor_y, right - left, bottom - top}
                 : (struct rect){0};
}

static void make_folder(struct folder *folder)
{
    snprintf(folder->path, sizeof folder->path, "forge test XXXXXX");
    require(mkdtemp(folder->path));
    snprintf(folder->pack, sizeof folder->pack, "%s/out.pack", folder->path);
}

// Calls `action` on each file whose name holds `part`, and counts them.
static int each_file(const struct folder *folder, const char *part, int (*action)(const char *path))
{
    DIR *listing = opendir(folder->path);
    require(listing);
    int count = 0;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", folder->path, entry->d_name);
        if (entry->d_name[0] != '.' && strstr(entry->d_name, part)) {
            assert_int_equal(action(path), 0);
            count++;
        }
    }
    closedir(listing);
    return count;
}

// Returns how many files it held.
static int remove_folder(const struct folder *folder)
{
    int count = each_file(folder, "", unlink);
    assert_int_equal(rmdir(folder->path), 0);
    return count;
}

static uint64_t hash_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    require(file);
    uint64_t hash = 0;
    char bytes[1 << 16];
    for (size_t count; (count = fread(bytes, 1, sizeof bytes, file)) > 0;)
        hash = XXH3_64bits_withSeed(bytes, count, hash);
    fclose(file);
    return hash;
}

static uint32_t bake_text(const struct fixture *fixture, const char *text, const char *pack, const char *cache,
                          uint32_t threads)
{
    uint32_t rendered = 0;
    fyrd_error error = {0};
    bake(&(struct bake_def){fixture->heap, read_good(fixture, text), pack, cache, threads, NULL, NULL}, &rendered,
         &error);
    assert_string_equal(error.message, "");
    return rendered;
}

static void a_tile_is_a_diamond_round_the_anchor(void **state)
{
    struct source_frame frame =
        render(*state, MATERIALS "g = graphic { box = { material = grey size = { 100 100 0.1 } } }", 0, 0, 0);
    struct rect bounds = art_bounds(frame);
    assert_memory_equal(&bounds, (&(struct rect){-64, -32, 128, 64}), sizeof bounds);
    for (int32_t y = -30; y < 30; y++)
        for (int32_t reach = 58 - 2 * abs_i32(y), x = -reach; x < reach; x++)
            assert_int_equal(frame.art[pixel_index(frame, x, y)] >> 24, 255);
}

static void the_sun_lights_the_left_wall_and_casts_to_the_right(void **state)
{
    struct source_frame frame =
        render(*state, MATERIALS "g = graphic { box = { material = grey size = { 40 40 100 } } }", 0, 0, 0);
    uint32_t left = frame.art[pixel_index(frame, -12, -30)], right = frame.art[pixel_index(frame, 12, -30)];
    assert_true((left >> 16 & 255) > (right >> 16 & 255) * 3 / 2);
    assert_true((left >> 16 & 255) > (left & 255));
    assert_true((right >> 16 & 255) < (right & 255));
    assert_true(frame.shadow[pixel_index(frame, 45, 6)] > 200);
    assert_true(frame.anchor_x < 45 || frame.shadow[pixel_index(frame, -45, 6)] == 0);
}

static void directions_turn_from_down_right_through_the_viewer(void **state)
{
    static const char text[] =
        MATERIALS "g = graphic { directions = 8 airborne = yes ball = { material = grey at = { 50 0 0 } size = 8 } }";
    static const int32_t centres[][3] = {{0, 32, 16}, {1, 0, 23}, {2, -32, 16}, {5, 0, -23}, {7, 45, 0}};
    for (size_t i = 0; i < COUNT_OF(centres); i++) {
        struct rect bounds = art_bounds(render(*state, text, 0, 0, (uint32_t)centres[i][0]));
        assert_true(abs_i32(bounds.x + bounds.width / 2 - centres[i][1]) <= 1);
        assert_true(abs_i32(bounds.y + bounds.height / 2 - centres[i][2]) <= 1);
    }
}

static void player_colour_is_in_the_mask_and_follows_a_swap(void **state)
{
    struct source_frame frame = render(*state,
                                       MATERIALS "block = part { box = { material = grey size = 30 } }\n"
                                                 "g = graphic { use = { part = block at = { 0 50 0 } swap = { grey = "
                                                 "team } } use = { part = block at = { 50 0 0 } } }",
                                       0, 0, 0);
    int32_t swapped = pixel_index(frame, -32, -7), kept = pixel_index(frame, 32, -7);
    assert_true(frame.mask[swapped] > 200);
    assert_true((frame.art[swapped] >> 8 & 255) < 50);
    assert_int_equal(frame.mask[kept], 0);
    assert_true((frame.art[kept] >> 8 & 255) > 100);
}

// The far side of a closed shape is skipped. Drawing it too must change nothing, mirrored or not.
static void skipping_the_backs_of_solids_changes_no_depth(void **state)
{
    const struct fixture *fixture = *state;
    const struct model *model =
        read_good(fixture, MATERIALS "g = graphic { material = grey airborne = yes mirror = y\n"
                                     "box = { at = { 0 30 0 } size = 20 taper = 0.5 } ball = { at = { 30 30 0 } size = "
                                     "20 } rock = { at = { 60 30 0 } size = 20 }\n"
                                     "capsule = { from = { 0 60 0 } to = { 20 60 9 } radius = 5 } plate = { at = { 50 "
                                     "60 0 } thickness = 5 outline = { 0 0  0 20  20 0 } } }")
            .models;
    struct mesh mesh;
    require(assemble(model, model->clips, 0, fixture->arena, &mesh, NULL));
    struct raster rasters[2];
    for (int pass = 0; pass < 2; pass++) {
        struct raster_mesh corners;
        struct raster_def def = {raster_view_along(vec3_unit(vec3(3, 2, -1)), 1), .block = 1, .margin = 1};
        require(raster_prepare(&corners, &mesh, fixture->arena));
        require(raster_draw(&rasters[pass], &corners, def, fixture->arena));
        for (uint32_t i = 0; i < mesh.count; i++) {
            assert_true(pass == 1 || mesh.triangles[i].solid != 0);
            mesh.triangles[i].solid = 0;
        }
    }
    for (int i = 0; i < rasters[0].width * rasters[0].height; i++)
        assert_true(fabsf(rasters[0].nearness[i] - rasters[1].nearness[i]) < 0.1F);
}

static void a_collapse_leaves_nothing_standing(void **state)
{
    static const char text[] =
        MATERIALS "g = graphic { box = { material = grey size = { 30 30 120 } } die = { frames = 3 collapses = yes } }";
    assert_true(art_bounds(render(*state, text, 3, 0, 0)).y < -95);
    assert_true(rect_is_empty(art_bounds(render(*state, text, 3, 2, 0))));
}

static void an_item_shows_only_in_the_animations_and_ages_that_it_names(void **state)
{
    static const char text[] =
        MATERIALS "paint = material { colour = { 128 128 128 } later = { grey team team } }\n"
                  "g = graphic { material = paint box = { size = 20 }\n"
                  "box = { size = { 4 4 60 } only = wave } box = { size = { 4 4 100 } ages = 4 except = wave }\n"
                  "idle = { ages = { 1 4 } } extra = { name = wave ages = { 2 3 } } }";
    static const struct {
        const char *name;
        int32_t top;
        bool coloured;
    } expected[] = {{"idle_4", -80, true}, {"wave", -48, false}, {"wave_3", -48, true}};
    const struct model *model = read_good(*state, text).models;
    assert_int_equal(model->clip_count, MODEL_CLIPS + COUNT_OF(expected));
    assert_true(art_bounds(render(*state, text, 0, 0, 0)).y > -25);
    for (uint32_t i = 0; i < COUNT_OF(expected); i++) {
        struct source_frame frame = render(*state, text, MODEL_CLIPS + i, 0, 0);
        assert_string_equal(model->clips[MODEL_CLIPS + i].name, expected[i].name);
        assert_true(abs_i32(art_bounds(frame).y - expected[i].top) <= 2);
        assert_int_equal(frame.mask[pixel_index(frame, -6, -4)] > 0, expected[i].coloured);
    }
}

static void a_site_rises_to_its_height_and_a_close_up_is_a_square(void **state)
{
    static const char text[] =
        MATERIALS "g = graphic { box = { material = grey size = { 90 90 300 } }\n"
                  "extra = { name = site frames = 3 rises = 200 } extra = { name = face close_up = { 0 0 150 40 } } }";
    static const int32_t tops[] = {-36, -111, -186};
    for (uint32_t step = 0; step < COUNT_OF(tops); step++)
        assert_true(abs_i32(art_bounds(render(*state, text, MODEL_CLIPS, step, 0)).y - tops[step]) <= 2);
    struct rect square = art_bounds(render(*state, text, MODEL_CLIPS + 1, 0, 0));
    assert_true(square.width == square.height && abs_i32(square.width - 128) <= 2);
}

static void an_icon_faces_the_viewer_and_casts_no_shadow(void **state)
{
    struct source_frame frame =
        render(*state, MATERIALS "i = icon { box = { material = grey size = { 30 100 100 } } }", 0, 0, 0);
    struct rect bounds = art_bounds(frame);
    assert_true(abs_i32(bounds.width - bounds.height) <= 1 && abs_i32(bounds.width - 127) <= 2);
    for (int32_t i = 0; i < frame.width * frame.height; i++)
        require(frame.shadow[i] == 0);
}

static void poses_meet_their_keys_add_up_and_never_overshoot(void **state)
{
    const struct model *model =
        read_good(*state, MATERIALS
                  "a = animation { j = { 0 = { 0 0 0 } 25 = { 8 0 0 } 75 = { 8 0 0 } } }\n"
                  "b = animation { j = { 1 0 0 } }\n g = graphic { joint = j idle = { frames = 4 play = { a b } } }")
            .models;
    const struct clip *clip = model->clips;
    uint64_t joint = model->root->joint;
    assert_float_equal(pose_joint(clip, pose_time(clip, 0), joint).at.x, 1, 1e-4);
    assert_float_equal(pose_joint(clip, pose_time(clip, 2), joint).at.x, 9, 1e-4);
    assert_float_equal(pose_joint(clip, 0.875F, joint).at.x, 5, 1e-4);
}

static void a_limb_keeps_the_lengths_of_its_bones(void **state)
{
    (void)state;
    struct vec3 hip = {0, 0, 8}, foot = {0}, knee = pose_middle(hip, foot, vec3(1, 0, 0), 5, 5);
    assert_float_equal(knee.x, 3, 1e-4);
    assert_float_equal(knee.z, 4, 1e-4);
}

static void the_pack_is_the_same_for_any_threads_cached_or_not(void **state)
{
    struct folder folder;
    make_folder(&folder);
    bake_text(*state, TWO_GRAPHICS("12"), folder.pack, NULL, 1);
    uint64_t expected = hash_file(folder.pack);
    for (uint32_t run = 0; run < 2; run++) {
        assert_int_equal(unlink(folder.pack), 0);
        assert_int_equal(bake_text(*state, TWO_GRAPHICS("12"), folder.pack, folder.path, 3), run ? 0 : 2);
        assert_int_equal(hash_file(folder.pack), expected);
    }
    assert_int_equal(remove_folder(&folder), 3);
}

static void only_graphics_that_use_a_changed_entry_are_rendered_again(void **state)
{
    struct folder folder;
    make_folder(&folder);
    bake_text(*state, TWO_GRAPHICS("12"), folder.pack, folder.path, 1);
    uint64_t before = hash_file(folder.pack);
    assert_int_equal(bake_text(*state, "# note\nunused = part { }\n" TWO_GRAPHICS("  12"), folder.pack, folder.path, 1),
                     0);
    assert_int_equal(bake_text(*state, TWO_GRAPHICS("15"), folder.pack, folder.path, 1), 1);
    assert_int_not_equal(hash_file(folder.pack), before);
    remove_folder(&folder);
}

static int cut_short(const char *path)
{
    return truncate(path, 300);
}

static void a_damaged_cache_file_is_rendered_again(void **state)
{
    struct folder folder;
    make_folder(&folder);
    bake_text(*state, TWO_GRAPHICS("12"), folder.pack, folder.path, 1);
    uint64_t before = hash_file(folder.pack);
    assert_int_equal(each_file(&folder, "shrub", cut_short), 1);
    assert_int_equal(bake_text(*state, TWO_GRAPHICS("12"), folder.pack, folder.path, 1), 1);
    assert_int_equal(hash_file(folder.pack), before);
    remove_folder(&folder);
}

static int make_old(const char *path)
{
    const struct timeval then = {.tv_sec = time(NULL) - CACHE_KEEPS_SECONDS - 100};
    return utimes(path, (struct timeval[]){then, then});
}

static void the_cache_drops_what_no_bake_has_used_for_long_and_nothing_else(void **state)
{
    struct folder folder;
    make_folder(&folder);
    char other[96];
    snprintf(other, sizeof other, "%s/my-notes.graphic", folder.path);
    FILE *file = fopen(other, "w");
    require(file && fclose(file) == 0);
    bake_text(*state, TWO_GRAPHICS("12"), folder.pack, folder.path, 1);
    bake_text(*state, TWO_GRAPHICS("15"), folder.pack, folder.path, 1);
    assert_int_equal(each_file(&folder, ".graphic", make_old), 4);
    assert_int_equal(bake_text(*state, TWO_GRAPHICS("15"), folder.pack, folder.path, 1), 0);
    assert_int_equal(bake_text(*state, TWO_GRAPHICS("15"), folder.pack, folder.path, 1), 0);
    assert_int_equal(bake_text(*state, TWO_GRAPHICS("12"), folder.pack, folder.path, 1), 1);
    assert_int_equal(access(other, F_OK), 0);
    remove_folder(&folder);
}

static void a_failed_bake_keeps_the_old_pack(void **state)
{
    const struct fixture *fixture = *state;
    struct folder folder;
    make_folder(&folder);
    bake_text(fixture, TWO_GRAPHICS("12"), folder.pack, NULL, 1);
    uint64_t before = hash_file(folder.pack);
    struct bake_def def = {
        .heap = fixture->heap, .library = read_good(fixture, TWO_GRAPHICS("4000")), .pack = folder.pack, .threads = 2};
    uint32_t rendered;
    fyrd_error error;
    assert_false(bake(&def, &rendered, &error));
    assert_contains(error.message, "m.txt:3:15: this shape reaches more than 1500");
    def.cache = folder.pack;
    def.library = read_good(fixture, TWO_GRAPHICS("15"));
    assert_false(bake(&def, &rendered, &error));
    assert_contains(error.message, "cannot write to the cache");
    assert_int_equal(hash_file(folder.pack), before);
    remove_folder(&folder);
}

static void the_contact_sheet_and_previews_show_the_models(void **state)
{
    const struct fixture *fixture = *state;
    const char *const texts[] = {TWO_GRAPHICS("12"), TWO_GRAPHICS("15")};
    uint64_t sheets[2], previews[2];
    struct folder folder;
    make_folder(&folder);
    for (int i = 0; i < 2; i++) {
        char picture[PATH_MAX];
        snprintf(picture, sizeof picture, "%s/out.png", folder.path);
        bake_text(fixture, texts[i], folder.pack, NULL, 1);
        assert_true(gallery_write_contact_sheet(folder.pack, picture, fixture->arena, NULL));
        sheets[i] = hash_file(picture);
        const struct model *imp = read_good(fixture, texts[i]).models;
        struct preview_def def = {fixture->heap, &imp, 1, .clip = "walk", .zoom = 1};
        assert_true(gallery_write_preview(&def, picture, fixture->arena, NULL));
        previews[i] = hash_file(picture);
    }
    assert_int_not_equal(sheets[0], sheets[1]);
    assert_int_not_equal(previews[0], previews[1]);
    remove_folder(&folder);
}

static void mistakes_are_named_with_their_place(void **state)
{
    static const char *const cases[][2] = {
        {"g = { }", "m.txt:3:1: expected NAME = KIND"},
        {"Grey = part { }", "m.txt:3:1: there is already an entry named 'Grey'"},
        {"g = graphic { box = { sise = 1 } }", "m.txt:3:23: unknown key 'sise' in graphic 'g'; did you mean 'size'?"},
        {"g = graphic { box = { } }", "'size'"},
        {"g = graphic { box = { size = { 1 2 } } }", "m.txt:3:30: expected 3 numbers, not 2"},
        {"g = graphic { box = { size = -1 } }", "m.txt:3:30:"},
        {"g = graphic { material = gray }", "unknown material 'gray' in graphic 'g'; did you mean 'grey'?"},
        {"g = graphic { use = grey }", "the kind part belongs here"},
        {"a = part { use = b } b = part { use = a }", "part 'a' uses itself"},
        {"g = graphic { lathe = { profile = { 1 2 3 4 5 } } }", "each point is 2 numbers"},
        {"g = graphic { tube = { path = { 1 2 3 4 } } }", "expected 4 to 5 numbers"},
        {"g = graphic { sheet = { rows = { { 0 0 0 1 0 0 } { 0 1 0 1 1 0 2 1 0 } } } }", "this row has 3 points"},
        {"p = part { joint = neck } a = animation { nekc = { 0 0 0 } }",
         "unknown joint 'nekc' in animation 'a'; did you mean 'neck'?"},
        {"a = animation { j = { 50 = { 0 0 0 } 20 = { 0 0 0 } } }", "time 20 is not later"},
        {"a = animation { j = { 0 0 0 1 } }", "a pose is 3 numbers"},
        {"a = animation { j = { like = k } }", "no joint above this one"},
        {"\"../g\" = graphic { }", "letters, digits and underscores"},
        {"g = graphic { idle = { frames = 33 } }", "32"},
        {"g = graphic { group = { only = wlak } }", "unknown animation 'wlak'; did you mean 'walk'?"},
        {"g = graphic { group = { only = walk except = die } }", "not both"},
        {"g = graphic { group = { ages = 5 } }", "m.txt:3:32:"},
        {"g = graphic { extra = { frames = 2 } }", "'name'"},
        {"g = graphic { extra = { name = walk } }", "already an animation named 'walk'"},
        {"g = graphic { idle = { close_up = { 0 0 0 0 } } }", "a side of at least 20"},
        {"m = material { colour = player later = { grey } }", "expected 3 materials"},
        {"m = material { colour = player later = { m m m } }", "material 'm' uses itself"},
        {"g = graphic { box = { size = 1 } }", "m.txt:3:15: this shape has no material"},
        {"g = graphic { group = { on = hand } }", "m.txt:3:15: no item before this one has the joint"},
        {"g = graphic { group = { joint = j repeat = { count = 300 } } }", "at most 256 joints"},
        {"g = graphic { repeat = { count = 1000 } group = { repeat = { count = 1000 } } }", "past 200000 items"},
        {"g = graphic { material = grey repeat = { count = 999 } box = { size = 900 } }", "tiles of surface"},
        {"g = graphic { material = grey repeat = { count = 999 } leaves = { size = 300 leaf = 1 } }",
         "400000 triangles"},
        {"g = graphic { material = grey box = { size = { 2000 2000 1 } } }", "more than 2048 pixels"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[512];
        snprintf(text, sizeof text, MATERIALS "%s", cases[i][0]);
        fyrd_error error = {0};
        struct library library = read_text(*state, text, &error);
        struct source_frame frame;
        if (library.count)
            assert_false(try_render(*state, library.models, 0, 0, 0, &frame, &error));
        assert_contains(error.message, cases[i][1]);
    }
}

static void parts_that_nest_too_deep_are_refused_in_either_order(void **state)
{
    enum { PARTS = 40 };
    for (int backwards = 0; backwards < 2; backwards++) {
        char text[2048];
        int length = snprintf(text, sizeof text, "p%d = part { }\n", PARTS);
        for (int i = 0; i < PARTS; i++) {
            int part = backwards ? PARTS - 1 - i : i;
            length +=
                snprintf(text + length, sizeof text - (size_t)length, "p%d = part { use = p%d }\n", part, part + 1);
        }
        fyrd_error error = {0};
        read_text(*state, text, &error);
        assert_contains(error.message, "nest more than 32 deep");
    }
}

static void the_games_models_read_without_a_warning(void **state)
{
    const struct fixture *fixture = *state;
    struct data_reader reader = {.arena = fixture->arena};
    struct library library =
        library_read(&reader, data_load(&reader, &(struct data_sources){.base = SOURCE_DIR "/data"}, "models"));
    assert_null(reader.diagnostics);
    assert_true(library.count > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_tile_is_a_diamond_round_the_anchor),
        FIXTURE_TEST(the_sun_lights_the_left_wall_and_casts_to_the_right),
        FIXTURE_TEST(directions_turn_from_down_right_through_the_viewer),
        FIXTURE_TEST(player_colour_is_in_the_mask_and_follows_a_swap),
        FIXTURE_TEST(skipping_the_backs_of_solids_changes_no_depth),
        FIXTURE_TEST(a_collapse_leaves_nothing_standing),
        FIXTURE_TEST(an_item_shows_only_in_the_animations_and_ages_that_it_names),
        FIXTURE_TEST(a_site_rises_to_its_height_and_a_close_up_is_a_square),
        FIXTURE_TEST(an_icon_faces_the_viewer_and_casts_no_shadow),
        FIXTURE_TEST(the_cache_drops_what_no_bake_has_used_for_long_and_nothing_else),
        FIXTURE_TEST(poses_meet_their_keys_add_up_and_never_overshoot),
        FIXTURE_TEST(a_limb_keeps_the_lengths_of_its_bones),
        FIXTURE_TEST(the_pack_is_the_same_for_any_threads_cached_or_not),
        FIXTURE_TEST(only_graphics_that_use_a_changed_entry_are_rendered_again),
        FIXTURE_TEST(a_damaged_cache_file_is_rendered_again),
        FIXTURE_TEST(a_failed_bake_keeps_the_old_pack),
        FIXTURE_TEST(the_contact_sheet_and_previews_show_the_models),
        FIXTURE_TEST(mistakes_are_named_with_their_place),
        FIXTURE_TEST(parts_that_nest_too_deep_are_refused_in_either_order),
        FIXTURE_TEST(the_games_models_read_without_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
