// The frame loop's pace on a driven clock, the histogram of times, and the flags.
#include "support/fixture.h"

#include <string.h>

#include "app/clashes.h"
#include "app/pace.h"
#include "app/timings.h"
#include "engine/core/random.h"

struct machine {
    struct clock clock;
    struct pace pace;
    uint64_t now;                  // microseconds, as the rest
    uint64_t tick_cost, draw_cost; // what a tick and a picture take
    uint64_t oversleep;
    uint32_t ticks;
};

static uint64_t machine_now(void *user)
{
    return ((struct machine *)user)->now * 1000;
}

static void machine_sleep(void *user, uint64_t nanoseconds)
{
    struct machine *machine = user;
    machine->now += nanoseconds / 1000 + machine->oversleep;
}

static bool machine_tick(void *user)
{
    struct machine *machine = user;
    machine->now += machine->tick_cost;
    machine->ticks++;
    return true;
}

static void start(struct machine *machine)
{
    machine->clock = (struct clock){machine_now, machine_sleep, machine};
    machine->pace.clock = &machine->clock;
}

// Returns how many ticks it ran.
static uint32_t run_frame(struct machine *machine, fixed speed)
{
    uint32_t before = machine->ticks;
    pace_run(&machine->pace, pace_begin(&machine->pace), speed, machine_tick, machine);
    machine->now += machine->draw_cost;
    pace_wait(&machine->pace);
    return machine->ticks - before;
}

static void ticks_follow_the_clock_at_every_speed_and_frame_rate(void **state)
{
    (void)state;
    for (fixed speed = FIXED_ONE; speed <= 2 * FIXED_ONE; speed += FIXED_HALF)
        for (uint64_t draw_cost = 0; draw_cost < 100000; draw_cost += 7001) {
            struct machine machine = {.now = 5, .tick_cost = 100, .draw_cost = draw_cost};
            start(&machine);
            uint64_t last_start = 0;
            while (machine.now < 16000000) {
                last_start = machine.now;
                run_frame(&machine, speed);
            }
            uint64_t due = (last_start - 5) * (uint64_t)speed / FIXED_ONE / TICK_MICROSECONDS;
            assert_in_range(machine.ticks, due - 1, due);
        }
}

static void fast_machine_shows_120_frames_a_second_though_it_wakes_late(void **state)
{
    (void)state;
    struct machine machine = {.draw_cost = 500, .oversleep = 300};
    start(&machine);
    uint32_t frames = 0;
    for (; machine.now < 10000000; frames++)
        run_frame(&machine, FIXED_ONE);
    assert_int_equal(frames, 1200);
}

static void stall_adds_a_quarter_of_a_second_and_earns_no_burst_of_frames(void **state)
{
    (void)state;
    struct machine machine = {0};
    start(&machine);
    run_frame(&machine, FIXED_ONE);
    machine.now += 60000000;
    uint64_t resumed = machine.now;
    assert_int_equal(run_frame(&machine, FIXED_ONE), 250 / 16);
    assert_int_equal(machine.now - resumed, PACE_SHORTEST_FRAME);
    assert_in_range(run_frame(&machine, FIXED_ONE), 0, 1);
}

static void slow_machine_plays_slower_within_the_budget_and_keeps_no_debt(void **state)
{
    (void)state;
    struct machine machine = {.tick_cost = 10000, .draw_cost = 50000};
    start(&machine);
    run_frame(&machine, FIXED_ONE);
    for (int frame = 0; frame < 50; frame++)
        assert_int_equal(run_frame(&machine, FIXED_ONE), 2);
    machine.tick_cost = 90000;
    assert_int_equal(run_frame(&machine, FIXED_ONE), 1);
    machine.tick_cost = machine.draw_cost = 0;
    run_frame(&machine, FIXED_ONE);
    assert_in_range(run_frame(&machine, FIXED_ONE), 0, 1);
}

static void picture_moves_evenly_between_ticks_and_stands_still_in_a_pause(void **state)
{
    (void)state;
    struct machine machine = {.draw_cost = 12000};
    start(&machine);
    for (int64_t frame = 0; frame < 20; frame++) {
        run_frame(&machine, FIXED_ONE);
        int64_t shown = (int64_t)machine.ticks * FIXED_ONE - pace_lag(&machine.pace);
        assert_int_equal(shown, frame * FIXED_ONE * 3 / 4 - FIXED_ONE);
    }
    fixed lag = pace_lag(&machine.pace);
    assert_int_equal(run_frame(&machine, 0) + run_frame(&machine, 0), 0);
    assert_int_equal(pace_lag(&machine.pace), lag);
}

static int compare_times(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

static void percentile_is_within_a_hundredth_above_that_of_a_sort(void **state)
{
    enum { COUNT = 1000 };
    struct timings *timings = FYRD_PUSH(((struct fixture *)*state)->arena, struct timings, 1);
    assert_int_equal(timings_p99(timings), 0);
    struct random_stream stream = {3};
    for (int bits = 1; bits < 64; bits += 4) {
        uint64_t times[COUNT];
        *timings = (struct timings){0};
        for (int i = 0; i < COUNT; i++) {
            times[i] = random_mix(random_next(&stream)) >> (64 - bits) >> random_next_below(&stream, 8);
            timings_add(timings, times[i]);
        }
        qsort(times, COUNT, sizeof times[0], compare_times);
        assert_in_range(timings_p99(timings), times[989], times[989] + times[989] / 100);
        assert_int_equal(timings->worst, times[COUNT - 1]);
    }
}

// The options point into `line`.
static bool parse(char *line, struct options *options, fyrd_error *error)
{
    char *arguments[40] = {"fyrd"};
    int count = 1;
    for (char *word = strtok(line, " "); word; word = strtok(NULL, " "))
        arguments[count++] = word;
    return options_parse(options, count, arguments, error);
}

static void flags_take_their_values_in_either_form(void **state)
{
    (void)state;
    struct options options;
    assert_true(
        parse((char[]){"--look 3 4.5 --zoom=.125 --resolution 800x600 --speed 1.5 --mod a --mod=b --simd scalar "
                       "--seed 18446744073709551615 --ecs-layout pools --renderer gpu --ticks 0"},
              &options, NULL));
    assert_int_equal(options.look[0], 3 * FIXED_ONE);
    assert_int_equal(options.look[1], 9 * FIXED_HALF);
    assert_int_equal(options.zoom, FIXED_ONE / 8);
    assert_int_equal(options.resolution[1], 600);
    assert_int_equal(options.speed, 3 * FIXED_HALF);
    assert_int_equal(options.mod_count, 2);
    assert_int_equal(options.simd, SIMD_SCALAR);
    assert_int_equal(options.renderer, RENDERER_GPU);
    assert_int_equal(options.pooled, 1);
    assert_int_equal(options.seed, UINT64_MAX);
    assert_int_equal(options.ticks, 0);
    assert_int_equal(options.frames, NOT_GIVEN);

    assert_true(parse((char[]){"--screenshot a.png"}, &options, NULL));
    assert_int_equal(options.frames, 1);
}

static void bad_flag_is_named_with_what_would_be_right(void **state)
{
    (void)state;
    static const struct {
        char line[48];
        const char *message;
    } cases[] = {
        {"--hedless", "unknown flag '--hedless'; did you mean '--headless'?"},
        {"--head", "unknown flag '--head'"},
        {"--s", "unknown flag '--s'"},
        {"--json -stress", "unknown flag '-stress'; did you mean '--stress'?"},
        {"--json=yes", "--json takes no value"},
        {"--json stray", "unexpected argument 'stray'"},
        {"--units", "--units needs a whole number from 1 to 250000"},
        {"--units 250001", "--units takes a whole number from 1 to 250000, not '250001'"},
        {"--units 1e3", "not '1e3'"},
        {"--units=", "not ''"},
        {"--ticks -5", "--ticks takes a whole number from 0"},
        {"--size 31", "from 32 to 1024"},
        {"--seed 18446744073709551616", "--seed takes a whole number"},
        {"--zoom nan", "--zoom takes a number from 0.125 to 2"},
        {"--zoom 0.12", "--zoom takes"},
        {"--zoom 1.0.0", "--zoom takes"},
        {"--speed 1.25", "--speed takes 1|1.5|2"},
        {"--look 5", "--look takes the X and Y"},
        {"--look 5 --json", "not '5 --json'"},
        {"--resolution 1920", "--resolution takes a size from 320x180 to 8192x8192"},
        {"--resolution 1920x", "--resolution takes"},
        {"--resolution 0x0", "--resolution takes"},
        {"--renderer soft", "--renderer takes auto|software|gpu"},
        {"--dump --json", "--dump takes a FILE.json, not '--json'"},
        {"--map \x1b[2J --size \x1b[2J", "not ' [2J'"},
        {"--screen nowhere", "|graphs"},
        {"--stress --scenario a", "--stress cannot go with --scenario"},
        {"--scenario a --size 64", "--size cannot go with --scenario: set that in the scenario's file"},
        {"--victory relics --scenario a", "--victory cannot go with --scenario"},
        {"--load a --difficulty hard", "--difficulty cannot go with --load"},
        {"--replay a --load b", "--replay cannot go with --load"},
        {"--movie a --save b", "--save cannot go with --movie"},
        {"--seek 5", "--seek needs --replay"},
        {"--real-time", "--real-time needs --host or --join"},
        {"--teams 1,2,1", "lists more seats"},
        {"--players 3 --teams 2,2", "--teams leaves nobody to fight"},
        {"--dump absent --trace absent", "--dump would write over the file of --trace"},
        {"--load absent --record absent", "--record would write over the file of --load"},
        {"--headless --frames 5", "stop it with --ticks"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char line[sizeof cases[i].line];
        struct options options;
        fyrd_error error;
        assert_false(parse(memcpy(line, cases[i].line, sizeof line), &options, &error));
        assert_contains(error.message, cases[i].message);
    }
}

static void flag_that_does_nothing_is_warned_of_once(void **state)
{
    (void)state;
    char line[] = "--age 2 --stress --units 9 --seed 3 --age 3 --dump /dev/null --trace /dev/null", printed[256] = "";
    struct options options;
    FILE *file = fmemopen(printed, sizeof printed, "w");
    require(file && parse(line, &options, NULL));
    clashes_print_ignored(&options, file);
    require(parse((char[]){"--load a --save a --ai-only"}, &options, NULL));
    clashes_print_ignored(&options, file);
    fclose(file);
    assert_string_equal(printed, "fyrd: warning: --age does nothing with --stress: it has its own map and armies\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ticks_follow_the_clock_at_every_speed_and_frame_rate),
        cmocka_unit_test(fast_machine_shows_120_frames_a_second_though_it_wakes_late),
        cmocka_unit_test(stall_adds_a_quarter_of_a_second_and_earns_no_burst_of_frames),
        cmocka_unit_test(slow_machine_plays_slower_within_the_budget_and_keeps_no_debt),
        cmocka_unit_test(picture_moves_evenly_between_ticks_and_stands_still_in_a_pause),
        FIXTURE_TEST(percentile_is_within_a_hundredth_above_that_of_a_sort),
        cmocka_unit_test(flags_take_their_values_in_either_form),
        cmocka_unit_test(bad_flag_is_named_with_what_would_be_right),
        cmocka_unit_test(flag_that_does_nothing_is_warned_of_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
