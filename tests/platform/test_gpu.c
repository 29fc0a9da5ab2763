// The GPU back end beside the software one. It needs a display with OpenGL: Meson runs it under Xvfb, on Mesa.
#include <SDL.h>

#include "engine/gfx/stage.h"
#include "platform/gpu.h"
#include "platform/sdl_memory.h"

// A channel may differ by the rounding of each blend. A few pixels, on the edges of quads, may differ by more.
enum { WIDTH = 320, HEIGHT = 200, CLOSE = 12, FAR_IN_10000 = 20, MEAN_IN_HUNDREDTHS = 200 };

struct rig {
    struct stage *stage;
    SDL_Window *window;
    struct gpu *gpu;
};

static int rig_setup(void **state)
{
    fyrd_error error;
    require(stage_setup(state) == 0 && sdl_memory_attach(NULL));
    struct stage *stage = *state;
    struct rig *rig = FYRD_PUSH(stage->arena, struct rig, 1);
    require(rig && SDL_Init(SDL_INIT_VIDEO) == 0);
    rig->stage = stage;
    rig->window = SDL_CreateWindow("Fyrd", 0, 0, WIDTH, HEIGHT, SDL_WINDOW_RESIZABLE);
    require(rig->window);
    rig->gpu = gpu_create(&(struct gpu_def){.arena = stage->arena, .window = rig->window, .list = stage->list}, &error);
    if (!rig->gpu)
        fail_msg("%s", error.message);
    require(gpu_add_sheet(rig->gpu, stage->ground, NULL) && gpu_add_sheet(rig->gpu, stage->glass, NULL));
    *state = rig;
    return 0;
}

static int rig_teardown(void **state)
{
    struct rig *rig = *state;
    gpu_destroy(rig->gpu);
    SDL_DestroyWindow(rig->window);
    SDL_Quit();
    *state = rig->stage;
    return stage_teardown(state);
}

static uint32_t draw(const struct rig *rig)
{
    struct render_report report;
    fyrd_error error;
    if (!gpu_draw(rig->gpu, &report, &error))
        fail_msg("%s", error.message);
    return report.batches;
}

static void assert_like_software(const struct rig *rig, fixed zoom)
{
    struct stage *stage = rig->stage;
    struct draw_camera camera = {.centre = {12345, -6789}, .zoom = zoom};
    gpu_output_size(rig->gpu, &camera.width, &camera.height);
    stage_random_scene(stage, &camera, 150);
    struct picture expected = stage_picture(stage, camera.width, camera.height);
    struct picture actual = stage_picture(stage, camera.width, camera.height);
    software_draw(stage->software, expected);
    draw(rig);
    require(gpu_read(rig->gpu, actual, NULL));
    gpu_present(rig->gpu);

    int64_t count = camera.width * camera.height;
    int64_t far = 0;
    int64_t sum = 0;
    for (int32_t i = 0; i < count; i++) {
        int32_t most = 0;
        for (int shift = 0; shift < 24; shift += 8)
            most = max_i32(most, abs_i32((int32_t)(expected.pixels[i] >> shift & 255) -
                                         (int32_t)(actual.pixels[i] >> shift & 255)));
        far += most > CLOSE;
        sum += most;
    }
    assert_in_range(far * 10000 / count, 0, FAR_IN_10000);
    assert_in_range(sum * 100 / count, 0, MEAN_IN_HUNDREDTHS);
}

static void the_picture_is_close_to_the_software_one_at_every_zoom(void **state)
{
    static const int32_t thousandths[] = {1000, 2000, 1500, 1400, 700, 500, 250, 190, 125};
    for (size_t i = 0; i < COUNT_OF(thousandths); i++)
        assert_like_software(*state, thousandths[i] * FIXED_ONE / 1000);
}

static void an_edited_sheet_is_sent_again(void **state)
{
    const struct rig *rig = *state;
    assert_like_software(rig, FIXED_ONE);
    struct picture part = sheet_edit(rig->stage->ground, (struct rect){20, 10, 200, 100});
    for (int32_t i = 0; i < part.width * part.height; i++)
        picture_row(part, i / part.width)[i % part.width] ^= 0x0080FF80;
    assert_like_software(rig, FIXED_ONE);
    gpu_remove_sheet(rig->gpu, rig->stage->ground);
    assert_like_software(rig, FIXED_ONE);
}

static void every_texture_is_made_again_after_a_lost_device(void **state)
{
    const struct rig *rig = *state;
    assert_like_software(rig, FIXED_ONE);
    // Changed behind the back end's back: only a texture that is filled afresh shows it.
    for (int32_t i = 0; i < GROUND_SIDE * GROUND_SIDE; i++)
        rig->stage->ground->picture.pixels[i] ^= 0x00FF0000;
    gpu_handle_event(rig->gpu, &(SDL_Event){.type = SDL_RENDER_DEVICE_RESET});
    assert_like_software(rig, FIXED_ONE);
    gpu_handle_event(rig->gpu, &(SDL_Event){.type = SDL_RENDER_TARGETS_RESET});
    assert_like_software(rig, FIXED_ONE / 2);
}

static void a_resized_window_is_drawn_whole(void **state)
{
    const struct rig *rig = *state;
    static const struct point sizes[] = {{601, 333}, {250, 420}, {WIDTH, HEIGHT}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        SDL_SetWindowSize(rig->window, sizes[i].x, sizes[i].y);
        for (SDL_Event event; SDL_PollEvent(&event);)
            gpu_handle_event(rig->gpu, &event);
        // The driver resizes its own buffers when it next presents.
        gpu_present(rig->gpu);
        struct point size;
        gpu_output_size(rig->gpu, &size.x, &size.y);
        assert_memory_equal(&size, &sizes[i], sizeof size);
        assert_like_software(rig, FIXED_ONE * 3 / 4);
    }
}

static void twenty_thousand_sprites_take_few_batches_and_no_allocation(void **state)
{
    const struct rig *rig = *state;
    uint64_t allocations = sdl_memory_allocations();
    struct draw_list *list = rig->stage->list;
    struct draw_view view = draw_begin(list, &(struct draw_camera){WIDTH, HEIGHT, {0, 0}, DRAW_MIN_ZOOM});
    while (draw_counts(list).sprites < 20000) {
        struct sprite sprite = stage_random_sprite(rig->stage, view.world);
        draw_standing(list, &sprite);
    }
    for (int32_t i = 0; i < 100; i++) {
        draw_rect(list, (struct rect){i, i, 9, 9}, COLOUR_WHITE);
        draw_image(list, rig->stage->glass, (struct rect){0, 0, 5, 5}, (struct point){i, i}, COLOUR_WHITE);
    }
    draw_end(list);
    assert_in_range(draw(rig), 1, 8);
    gpu_present(rig->gpu);
    assert_int_equal(sdl_memory_allocations(), allocations);
}

static void the_picture_is_the_same_when_a_frame_shows_more_than_the_pages_hold(void **state)
{
    const struct rig *usual = *state;
    struct rig rig = {usual->stage, SDL_CreateWindow("Fyrd", 0, 0, WIDTH, HEIGHT, 0), NULL};
    require(rig.window);
    rig.gpu = gpu_create(&(struct gpu_def){rig.stage->arena, rig.window, rig.stage->list, .page_rows = 288}, NULL);
    require(rig.gpu);
    assert_like_software(&rig, 2 * FIXED_ONE);
    assert_true(draw(&rig) > 8);
    assert_like_software(&rig, FIXED_ONE);
    gpu_destroy(rig.gpu);
    SDL_DestroyWindow(rig.window);
}

static void an_emulated_gpu_is_refused_when_only_hardware_will_do(void **state)
{
    const struct rig *rig = *state;
    SDL_Window *window = SDL_CreateWindow("Fyrd", 0, 0, WIDTH, HEIGHT, 0);
    require(window);
    fyrd_error error;
    assert_null(
        gpu_create(&(struct gpu_def){rig->stage->arena, window, rig->stage->list, .only_hardware = true}, &error));
    assert_contains(error.message, "emulated");
    SDL_DestroyWindow(window);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(twenty_thousand_sprites_take_few_batches_and_no_allocation),
        cmocka_unit_test(the_picture_is_close_to_the_software_one_at_every_zoom),
        cmocka_unit_test(an_edited_sheet_is_sent_again),
        cmocka_unit_test(every_texture_is_made_again_after_a_lost_device),
        cmocka_unit_test(a_resized_window_is_drawn_whole),
        cmocka_unit_test(the_picture_is_the_same_when_a_frame_shows_more_than_the_pages_hold),
        cmocka_unit_test(an_emulated_gpu_is_refused_when_only_hardware_will_do),
    };
    return cmocka_run_group_tests(tests, rig_setup, rig_teardown);
}
