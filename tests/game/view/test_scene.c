// What the view puts in the draw list for a world, and what it picks.
#include "game/view/studio.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "engine/core/random.h"
#include "game/view/fog.h"
#include "game/view/minimap.h"
#include "game/view/seat_colour.h"

enum { WIDTH = 640, HEIGHT = 400, TICKS_A_SECOND = 63 };

// The groups of the scenario. They are far enough apart not to meet.
enum { WALKER, HIDDEN, CAMP, ENEMY_TOWER, ARCHER, QUARRY, MONK, CONVERT };

static const char scenario[] =
    "size = 96 victory = none\n"
    "player = { id = 1 team = 1 control = human } player = { id = 2 team = 2 control = none }\n"
    "ground = { type = rock from = { 10 80 } to = { 11 86 } }\n"
    "group = { player = 1 type = spearman count = 1 from = { 10 10 } to = { 10 10 } }\n"
    "group = { player = 2 type = spearman count = 1 from = { 18 10 } to = { 18 10 } stance = hold_fire }\n"
    "group = { player = 1 type = spearman count = 150 from = { 50 4 } to = { 90 30 } }\n"
    "group = { player = 2 type = tower count = 1 from = { 10 40 } to = { 10 40 } }\n"
    "group = { player = 1 type = archer count = 1 from = { 40 60 } to = { 40 60 } stance = hold_fire }\n"
    "group = { player = 2 type = villager count = 1 from = { 45 60 } to = { 45 60 } stance = hold_fire }\n"
    "group = { player = 1 type = monk count = 1 from = { 70 80 } to = { 70 80 } stance = hold_fire }\n"
    "group = { player = 2 type = villager count = 1 from = { 73 80 } to = { 73 80 } stance = hold_fire }\n";

// The tests run in order on one match, because making its view is the slow part.
struct match {
    struct studio *studio;
    const struct draw_list *list;
    struct world *world;
    struct view *view;
    struct camera camera;
    struct view_frame frame;
    struct journal journal;
};

static struct setup *make_setup(fyrd_arena *arena)
{
    char path[] = "/tmp/fyrd-view-XXXXXX";
    int file = mkstemp(path);
    require(write(file, scenario, strlen(scenario)) == (ssize_t)strlen(scenario) && close(file) == 0);
    fyrd_error error = {0};
    struct setup *setup =
        setup_create(arena, &(struct setup_def){.data_folder = SOURCE_DIR "/data", .scenario = path}, &error);
    require(unlink(path) == 0);
    assert_string_equal(error.message, "");
    require(setup);
    for (uint32_t i = 0; i < setup->rules.type_count; i++) {
        struct unit_type *type = &setup->rules.types[i];
        type->graphic = type->footprint ? "tower" : "soldier";
        type->projectile = type->projectile ? "arrow" : NULL;
    }
    // A hill under the camp, a tree in front of the walker and one that it cannot see, and a wood by the camp.
    struct map *map = &setup->map;
    for (int32_t y = 0; y < 40; y++)
        for (int32_t x = 50; x < 96; x++)
            map->elevation[map_index(map, x, y)] =
                (uint8_t)clamp_i32(14 - max_i32(abs_i32(x - 70), abs_i32(y - 17)), 0, MAP_MAX_ELEVATION);
    map->scenery[map_index(map, 11, 11)] = map->scenery[map_index(map, 10, 18)] = SCENERY_OAK;
    for (int32_t x = 50; x < 90; x += 2)
        map->scenery[map_index(map, x, 17)] = SCENERY_OAK;
    return setup;
}

static int match_setup(void **state)
{
    require(studio_setup(state) == 0);
    struct studio *studio = *state;
    struct match *match = *state = FYRD_PUSH(studio->arena, struct match, 1);
    require(match && journal_init(&match->journal, studio->arena, 4096));
    match->studio = studio;
    match->list = studio->list;
    match->world = world_create(
        &(struct world_def){.arena = studio->arena, .setup = make_setup(studio->arena), .jobs = studio->jobs[0]}, NULL);
    require(match->world);
    match->view = view_create(&(struct view_def){.heap = studio->fixture->heap,
                                                 .world = match->world,
                                                 .pack = studio->pack,
                                                 .jobs = studio->jobs[1],
                                                 .width = WIDTH,
                                                 .height = HEIGHT},
                              NULL);
    require(match->view);
    return 0;
}

static int match_teardown(void **state)
{
    struct match *match = *state;
    view_destroy(match->view);
    *state = match->studio;
    return studio_teardown(state);
}

// Begins a test: the first seat looks at a tile, at zoom 1.
static struct match *look_at(void **state, int32_t x, int32_t y)
{
    struct match *match = *state;
    match->camera = camera_make(&match->world->map, WIDTH, HEIGHT, tile_centre((struct tile){x, y}), 0);
    match->frame = (struct view_frame){.camera = &match->camera, .unhurried = true};
    return match;
}

static struct draw_counts draw(struct match *match)
{
    struct draw_list *list = match->studio->list;
    view_draw(match->view, list, draw_begin(list, &match->camera.now), &match->frame);
    draw_end(list);
    assert_int_equal(draw_counts(list).refused, 0);
    return draw_counts(list);
}

static void run(struct match *match, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        world_tick(match->world, match->journal.bytes, match->journal.size);
        journal_clear(&match->journal);
    }
}

static fyrd_entity member_of(const struct match *match, int group)
{
    fyrd_view view = fyrd_view_of(match->world->ecs, UNIT);
    while (fyrd_view_next(&view))
        for (uint32_t i = 0; i < view.count; i++)
            if (((const struct unit *)fyrd_view_read(&view, 0))[i].group == group + 1)
                return view.entities[i];
    return 0;
}

static void order(struct match *match, int group, struct command command)
{
    fyrd_entity unit = member_of(match, group);
    command.tick = match->world->tick;
    require(journal_write_order(&match->journal, &command, &unit, 1));
}

static struct point feet_of(const struct match *match, fyrd_entity entity)
{
    return camera_pixel_of(&match->camera, *(const struct vec *)fyrd_ecs_read(match->world->ecs, entity, POSITION));
}

static uint32_t count_in(const struct sprite_pass *pass, uint16_t graphic)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < pass->count; i++)
        count += pass->sprites[i].graphic == graphic;
    return count;
}

// A seat of MAX_SEATS is any.
static const struct placed *find_in(const struct sprite_pass *pass, uint16_t graphic, uint32_t seat)
{
    for (uint32_t i = 0; i < pass->count; i++)
        if (pass->sprites[i].graphic == graphic &&
            (seat == MAX_SEATS || (pass->sprites[i].colour | COLOUR_BLACK) == seat_colour(seat)))
            return &pass->sprites[i];
    return NULL;
}

static bool is_frame_of(const struct match *match, const struct placed *sprite, const char *name, uint32_t facing)
{
    struct pack_animation animation;
    require(pack_find_animation(match->studio->pack, sprite->graphic, name, &animation));
    return sprite->frame >= pack_frame(animation, facing, 0) && sprite->frame < pack_frame(animation, facing + 1, 0);
}

static uint32_t minimap_pixels_of(struct match *match, uint32_t colour)
{
    enum { ACROSS = 192 };
    uint32_t pixels[ACROSS * ACROSS / 2];
    struct minimap *minimap = minimap_create(match->studio->arena, match->world, NULL);
    require(minimap);
    minimap_paint(minimap, &match->frame, (struct picture){pixels, ACROSS, ACROSS / 2, ACROSS});
    assert_int_equal(pixels[0], 0);
    uint32_t count = 0;
    for (size_t i = 0; i < COUNT_OF(pixels); i++)
        count += pixels[i] == colour;
    return count;
}

static void what_the_player_cannot_see_is_not_drawn_picked_or_mapped(void **state)
{
    struct match *match = look_at(state, 14, 14);
    fyrd_entity hidden = member_of(match, HIDDEN);
    struct point chest = {feet_of(match, hidden).x, feet_of(match, hidden).y - 20};
    fyrd_entity boxed[4];
    match->frame.selection = &hidden;
    match->frame.selection_count = 1;
    match->frame.markers = &(struct view_marker){.target = hidden, .age = 100000};
    match->frame.marker_count = 1;
    for (uint32_t revealed = 0; revealed < 2; revealed++) {
        match->frame.revealed = revealed;
        struct draw_counts counts = draw(match);
        assert_int_equal(count_in(&match->list->standing, BLOCK_SOLDIER), 1 + revealed);
        assert_int_equal(count_in(&match->list->standing, BLOCK_OAK), 1 + revealed);
        assert_int_equal(counts.shadows, 2 + 2 * revealed);
        assert_int_equal(match->list->rings.count, 2 * revealed);
        assert_int_equal(counts.quads, 2 * revealed);
        assert_int_equal(view_pick(match->view, &match->frame, chest), revealed ? hidden : 0);
        assert_int_equal(view_pick_box(match->view, &match->frame, (struct rect){0, 0, WIDTH, HEIGHT}, 1, boxed, 4),
                         revealed);
        assert_int_equal(minimap_pixels_of(match, COLOUR_WHITE) > 0, revealed);
        assert_int_equal(minimap_pixels_of(match, COLOUR_BLACK) > 3000, !revealed);
    }
    // With every unit in view, they are read from their tables, not the grid. The quarry and the convert are seen.
    look_at(state, 48, 48);
    match->camera.now = (struct draw_camera){800, 400, match->camera.now.centre, DRAW_MIN_ZOOM};
    draw(match);
    assert_int_equal(count_in(&match->list->standing, BLOCK_SOLDIER), match->world->unit_count - 1);
    look_at(state, 10, 40);
    assert_int_equal(draw(match).sprites, 0);
    match->frame.seat = 1;
    assert_int_equal(draw(match).sprites, 1);
}

static void a_unit_behind_a_tree_has_an_outline(void **state)
{
    struct match *match = look_at(state, 14, 10);
    match->frame.revealed = true;
    assert_int_equal(draw(match).outlines, 1);
    assert_non_null(find_in(&match->list->outlines, BLOCK_SOLDIER, 0));
}

static void every_tile_of_a_wall_of_bare_rock_has_a_boulder(void **state)
{
    struct match *match = look_at(state, 10, 83);
    match->frame.revealed = true;
    assert_int_equal(draw(match).sprites, 2 * 7);
}

// The slow twin of culling through the grid: offers every unit to the draw list.
static uint32_t soldiers_on_screen(struct match *match)
{
    struct draw_list *list = match->studio->list;
    draw_begin(list, &match->camera.now);
    fyrd_view view = fyrd_view_of(match->world->ecs, POSITION, MOTION);
    while (fyrd_view_next(&view))
        for (uint32_t i = 0; i < view.count; i++)
            draw_standing(list, &(struct sprite){.graphic = BLOCK_SOLDIER,
                                                 .at = project(&match->world->map,
                                                               ((const struct vec *)fyrd_view_read(&view, 0))[i])});
    return draw_counts(list).sprites;
}

static void culling_loses_nothing_and_allocates_nothing_wherever_the_camera_goes(void **state)
{
    struct match *match = look_at(state, 0, 0);
    match->frame.revealed = true;
    match->frame.unhurried = false;
    uint64_t allocations = fyrd_heap_allocations(match->studio->fixture->heap);
    struct random_stream random = {1};
    uint32_t total = 0;
    for (int i = 0; i < 48; i++) {
        struct vec look = {(fixed)random_next_below(&random, 50 * FIXED_ONE) + 45 * FIXED_ONE,
                           (fixed)random_next_below(&random, 36 * FIXED_ONE)};
        match->camera = camera_make(&match->world->map, WIDTH, HEIGHT, look,
                                    (FIXED_ONE + (fixed)random_next_below(&random, FIXED_ONE)) >> i % 4);
        uint32_t expected = soldiers_on_screen(match);
        draw(match);
        assert_int_equal(count_in(&match->list->standing, BLOCK_SOLDIER), expected);
        total += expected;
    }
    assert_true(total > 1500);
    match->frame.unhurried = true;
    // A window this small holds so few that they are found through the grid.
    total = 0;
    for (int i = 0; i < 300; i++) {
        struct vec look = {(fixed)random_next_below(&random, 40 * FIXED_ONE) + 50 * FIXED_ONE,
                           (fixed)random_next_below(&random, 30 * FIXED_ONE)};
        match->camera = camera_make(&match->world->map, 48, 32, look, 0);
        uint32_t expected = soldiers_on_screen(match);
        draw(match);
        assert_int_equal(count_in(&match->list->standing, BLOCK_SOLDIER), expected);
        total += expected;
    }
    assert_true(total > 50);
    assert_int_equal(fyrd_heap_allocations(match->studio->fixture->heap), allocations);
}

static void a_click_picks_the_unit_drawn_there_and_a_box_those_of_one_seat(void **state)
{
    struct match *match = look_at(state, 70, 17);
    fyrd_entity units[150];
    uint32_t count = view_pick_box(match->view, &match->frame, (struct rect){0, 0, WIDTH, HEIGHT}, 0, units, 150);
    assert_in_range(count, 10, 149);
    for (uint32_t i = 0; i < count; i++) {
        struct point feet = feet_of(match, units[i]);
        assert_int_equal(view_pick(match->view, &match->frame, (struct point){feet.x, feet.y - 20}), units[i]);
        assert_int_equal(view_pick(match->view, &match->frame, (struct point){feet.x + 11, feet.y - 9}), units[i]);
        assert_int_not_equal(view_pick(match->view, &match->frame, (struct point){feet.x + 24, feet.y}), units[i]);
    }
    assert_int_equal(
        view_pick_box(match->view, &match->frame, (struct rect){WIDTH, HEIGHT, -WIDTH, -HEIGHT}, 0, units, 150), count);
    assert_int_equal(view_pick_box(match->view, &match->frame, (struct rect){0, 0, WIDTH, HEIGHT}, 0, units, 3), 3);
    assert_int_equal(view_pick_box(match->view, &match->frame, (struct rect){0, 0, WIDTH, HEIGHT}, 1, units, 150), 0);

    match->frame.selection = units;
    match->frame.selection_count = 3;
    units[2] += 1ULL << 32; // stale
    assert_int_equal(draw(match).quads, 2 * 2);
    assert_int_equal(match->list->rings.count, 2);
    match->camera.now.zoom = DRAW_MIN_ZOOM;
    assert_int_equal(draw(match).quads, 0);
}

static void a_walker_is_drawn_between_its_last_two_ticks(void **state)
{
    struct match *match = look_at(state, 10, 10);
    match->camera.now.zoom = DRAW_MAX_ZOOM;
    draw(match);
    assert_true(
        is_frame_of(match, find_in(&match->list->standing, BLOCK_SOLDIER, 0), "idle",
                    ((const struct pose *)fyrd_ecs_read(match->world->ecs, member_of(match, WALKER), POSE))->facing));
    order(match, WALKER, (struct command){.kind = COMMAND_MOVE, .point = tile_centre((struct tile){1, 10})});
    run(match, 30);
    uint32_t steps_seen = 0;
    for (int tick = 0; tick < TICKS_A_SECOND; tick++) {
        match->frame.lag = 0;
        draw(match);
        struct placed before = *find_in(&match->list->standing, BLOCK_SOLDIER, 0);
        assert_true(is_frame_of(match, &before, "walk", 4));
        steps_seen |= 1U << before.frame % BLOCK_STEPS;
        run(match, 1);
        match->frame.lag = FIXED_ONE;
        draw(match);
        const struct placed *lagging = find_in(&match->list->standing, BLOCK_SOLDIER, 0);
        require(lagging->left == before.left && lagging->top == before.top && lagging->frame == before.frame);
    }
    assert_int_equal(steps_seen, (1U << BLOCK_STEPS) - 1);
}

static void fog_is_black_then_dim_then_clear_with_soft_edges(void **state)
{
    struct match *match = look_at(state, 11, 10);
    run(match, 10 * TICKS_A_SECOND); // the walker is at the map's edge, having left its tree behind
    draw(match);
    const struct fog_grid *fog = &match->list->fog;
    static const struct {
        struct tile tile;
        uint8_t light;
    } places[] = {{{4, 10}, FOG_VISIBLE}, {{12, 10}, FOG_REMEMBERED}, {{19, 10}, FOG_UNEXPLORED}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        struct point pixel = camera_pixel_of(&match->camera, tile_centre(places[i].tile));
        assert_int_equal(
            fog->light[((pixel.y - fog->y) >> fog->shift) * fog->columns + ((pixel.x - fog->x) >> fog->shift)],
            places[i].light);
    }
    for (int32_t i = fog->columns; i < fog->columns * (fog->rows - 1); i++)
        require(abs_i32(fog->light[i] - fog->light[i - fog->columns]) < 128);
    assert_in_range(find_in(&match->list->standing, BLOCK_OAK, MAX_SEATS)->tone & 255, FOG_REMEMBERED / 2,
                    FOG_REMEMBERED);
}

static void an_arrow_climbs_and_falls_and_its_hit_raises_a_bar(void **state)
{
    struct match *match = look_at(state, 43, 60);
    assert_int_equal(draw(match).quads, 0);
    order(match, ARCHER, (struct command){.kind = COMMAND_ATTACK, .target = member_of(match, QUARRY)});
    for (int tick = 0; !count_in(&match->list->standing, BLOCK_ARROW); tick++) {
        require(tick < 3 * TICKS_A_SECOND);
        run(match, 1);
        draw(match);
    }
    assert_true(is_frame_of(match, find_in(&match->list->standing, BLOCK_SOLDIER, 0), "attack", 0));
    int32_t heights[TICKS_A_SECOND] = {0};
    uint16_t frames[TICKS_A_SECOND] = {0};
    int count = 0;
    for (const struct placed *arrow; (arrow = find_in(&match->list->standing, BLOCK_ARROW, 0)); count++) {
        const struct placed *shadow = find_in(&match->list->shadows, BLOCK_ARROW, 0);
        require(count < TICKS_A_SECOND && shadow);
        heights[count] = shadow->anchor_y - arrow->anchor_y;
        frames[count] = arrow->frame;
        run(match, 1);
        draw(match);
    }
    require(count > 10);
    assert_true(heights[count / 2] > heights[0] + 15 && heights[count / 2] > heights[count - 1] + 15);
    assert_true(frames[0] < BLOCK_STEPS / 2 && frames[count - 1] > BLOCK_STEPS / 2 && frames[count - 1] < BLOCK_STEPS);
    assert_int_equal(draw(match).quads, 2);
    match->camera.now.zoom = FIXED_HALF;
    assert_int_equal(draw(match).quads, 0);
}

static void the_dead_fall_lie_fade_and_go(void **state)
{
    struct match *match = look_at(state, 43, 60);
    for (int tick = 0; member_of(match, QUARRY); tick++) {
        require(tick < 60 * TICKS_A_SECOND);
        run(match, 1);
    }
    draw(match);
    const struct placed *falling = find_in(&match->list->standing, BLOCK_SOLDIER, 1);
    require(falling);
    assert_true(is_frame_of(match, falling, "die", match->world->death_log[0].facing));
    match->frame.seat = 1; // it was the only one of its team to see the place, so its fall is all that shows
    assert_int_equal(draw(match).sprites, 1);
    assert_non_null(find_in(&match->list->standing, BLOCK_SOLDIER, 1));
    match->frame.seat = 0;

    uint32_t solidity = 255;
    int faded_seconds = 0;
    for (int second = 1; second < 20; second++) {
        run(match, TICKS_A_SECOND);
        draw(match);
        const struct placed *corpse = find_in(&match->list->lying, BLOCK_SOLDIER, 1);
        uint32_t now = corpse ? corpse->tone >> 24 : 0;
        assert_true(now <= solidity && (second > 5 || now == 255));
        faded_seconds += now > 0 && now < 255;
        solidity = now;
    }
    assert_true(solidity == 0 && faded_seconds >= 3);
}

static void a_conversion_and_an_order_leave_signs(void **state)
{
    struct match *match = look_at(state, 71, 80);
    struct view_marker marker = {.position = tile_centre((struct tile){71, 80}), .age = VIEW_MARKER_MICROSECONDS};
    match->frame.markers = &marker;
    match->frame.marker_count = 1;
    assert_int_equal(draw(match).quads, 0);
    marker.age = 0;
    assert_true(draw(match).quads > 0);

    match->frame.marker_count = 0;
    order(match, MONK, (struct command){.kind = COMMAND_ATTACK, .target = member_of(match, CONVERT)});
    run(match, TICKS_A_SECOND / 2);
    assert_true(draw(match).quads > 8);
    assert_int_equal(match->list->rings.count, 1);
}

static void a_view_that_cannot_be_made_says_why(void **state)
{
    struct match *match = *state;
    fyrd_error error;
    struct view_def def = {.world = match->world, .pack = match->studio->pack, .jobs = match->studio->jobs[0]};
    for (size_t limit = 1 << 19; limit <= 32 << 20; limit *= 4) {
        def.heap = fyrd_heap_create(&(fyrd_heap_def){.limit = limit}, NULL);
        assert_null(view_create(&def, &error));
        assert_int_equal(error.code, FYRD_ERROR_MEMORY);
        assert_int_equal(fyrd_heap_usage(def.heap).used, 0);
        fyrd_heap_destroy(def.heap);
    }
    def.heap = match->studio->fixture->heap;
    match->world->rules->types[0].graphic = "dragon";
    assert_null(view_create(&def, &error));
    assert_contains(error.message, "dragon");
}

int run_scene_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_the_player_cannot_see_is_not_drawn_picked_or_mapped),
        cmocka_unit_test(a_unit_behind_a_tree_has_an_outline),
        cmocka_unit_test(every_tile_of_a_wall_of_bare_rock_has_a_boulder),
        cmocka_unit_test(culling_loses_nothing_and_allocates_nothing_wherever_the_camera_goes),
        cmocka_unit_test(a_click_picks_the_unit_drawn_there_and_a_box_those_of_one_seat),
        cmocka_unit_test(a_walker_is_drawn_between_its_last_two_ticks),
        cmocka_unit_test(fog_is_black_then_dim_then_clear_with_soft_edges),
        cmocka_unit_test(an_arrow_climbs_and_falls_and_its_hit_raises_a_bar),
        cmocka_unit_test(the_dead_fall_lie_fade_and_go),
        cmocka_unit_test(a_conversion_and_an_order_leave_signs),
        cmocka_unit_test(a_view_that_cannot_be_made_says_why),
    };
    return cmocka_run_group_tests_name("scene", tests, match_setup, match_teardown);
}
