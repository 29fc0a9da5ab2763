// Kept frames, their tables, clips and trace files, each against the profile that they came from; and fields as text.
#include "support/fixture.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "app/trace_file.h"
#include "engine/core/json.h"
#include "engine/core/profile_clip.h"
#include "engine/core/random.h"
#include "game/probe/ranking.h"
#include "game/probe/values.h"

enum { POINTS = 2048, ROWS = 4 * POINTS, SYSTEMS = 2 };

static const char *const names[] = {"move", "fight", "a.txt:1", "a.txt:2", "b.txt:7", "draw", "sort"};

struct rig {
    fyrd_profile *profile;
    fyrd_profiler *profiler;
    fyrd_point points[COUNT_OF(names)];
    uint64_t now, frames;
    struct random_stream stream;
    struct history history;
    struct ranking ranking;
};

static uint64_t rig_now(void *rig)
{
    return ((struct rig *)rig)->now;
}

static struct rig *rig_create(void **state, uint32_t trace_events)
{
    fyrd_arena *arena = ((struct fixture *)*state)->arena;
    struct rig *rig = FYRD_PUSH(arena, struct rig, 1);
    rig->profile = fyrd_profile_create(&(fyrd_profile_def){arena, 2, POINTS, trace_events, rig_now, rig}, NULL);
    rig->profiler = fyrd_profile_profiler(rig->profile);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        rig->points[i] = fyrd_profiler_point(rig->profiler, names[i]);
    require(history_init(&rig->history,
                         &(struct history_def){arena, rig->profile, ROWS, rig->points, rig->points, SYSTEMS}) &&
            ranking_init(&rig->ranking, arena, &rig->history));
    return rig;
}

static void run_random_zones(struct rig *rig, fyrd_profiler *profiler, uint32_t depth)
{
    for (uint32_t left = random_next_below(&rig->stream, 4 - depth); left > 0; left--) {
        fyrd_point point = rig->points[random_next_below(&rig->stream, COUNT_OF(names))];
        fyrd_count(profiler, point, random_next_below(&rig->stream, 3));
        fyrd_zone_begin(profiler, point);
        rig->now += 1 + random_next_below(&rig->stream, 5000);
        run_random_zones(rig, profiler, depth + 1);
        fyrd_zone_end(profiler);
    }
}

static void end_frame(struct rig *rig, uint64_t time)
{
    fyrd_profile_end_frame(rig->profile);
    history_record(&rig->history, (struct frame_facts){.number = ++rig->frames, .ended = rig->now, .time = time});
}

static void run_random_frames(struct rig *rig, uint32_t count)
{
    for (uint32_t frame = 0; frame < count; frame++) {
        for (uint32_t thread = 0; thread < 2; thread++)
            run_random_zones(rig, fyrd_profiler_thread(rig->profiler, thread), 0);
        end_frame(rig, 1);
    }
}

static void assert_sum_is(const struct ranking *ranking, uint32_t line, fyrd_profile_row row)
{
    const struct reading *sum = &ranking->sums[ranking->lines[line]];
    assert_string_equal(ranking->history->places[sum->place].name, row.name);
    assert_int_equal(sum->calls, row.calls);
    assert_int_equal(sum->count, row.count);
    assert_int_equal(sum->total, row.total_ns);
    assert_int_equal(sum->self, row.self_ns);
    assert_int_equal(sum->worst, row.worst_call_ns);
}

static void unfolded_tree_is_the_profiles_own_however_it_grew(void **state)
{
    for (uint64_t seed = 1; seed <= 10; seed++) {
        struct rig *rig = rig_create(state, 0);
        struct ranking *ranking = &rig->ranking;
        rig->stream = (struct random_stream){seed};
        run_random_frames(rig, 20 * (uint32_t)seed);
        for (uint32_t place = 1; place < rig->history.place_count; place++)
            ranking->is_toggled[place] = ranking_is_folded(ranking, place);
        ranking->by = RANK_BY_NAME;
        ranking_update(ranking, NULL);

        fyrd_profile_row *rows = FYRD_PUSH(rig->history.def.arena, fyrd_profile_row, ROWS);
        uint32_t count = fyrd_profile_tree(rig->profile, FYRD_PROFILE_ALL, rows, ROWS), taken[2] = {0};
        assert_true(count > 20);
        assert_int_equal(ranking->line_count, count);
        while (rows[taken[1]].thread == 0)
            taken[1]++;
        for (uint32_t line = 0; line < count; line++) {
            const struct place *place = &rig->history.places[ranking->lines[line]];
            assert_int_equal(place->depth, rows[taken[place->thread]].depth);
            assert_sum_is(ranking, line, rows[taken[place->thread]++]);
        }
    }
}

static void systems_and_script_lines_are_the_totals_of_the_latest_frames_dearest_first(void **state)
{
    struct rig *rig = rig_create(state, 0);
    struct ranking *ranking = &rig->ranking;
    run_random_frames(rig, 100);
    fyrd_profile_begin_period(rig->profile);
    run_random_frames(rig, HISTORY_FRAMES);
    for (ranking->kind = PLACE_SYSTEM; ranking->kind <= PLACE_SCRIPT; ranking->kind++) {
        ranking_update(ranking, NULL);
        assert_int_equal(ranking->line_count, ranking->kind == PLACE_SYSTEM ? SYSTEMS : 3);
        for (uint32_t line = 0; line < ranking->line_count; line++) {
            uint32_t place = ranking->lines[line];
            fyrd_point point = rig->history.places[place].point;
            assert_sum_is(ranking, line, fyrd_profile_total(rig->profile, FYRD_PROFILE_PERIOD, point));
            assert_true(!line || ranking->sums[ranking->lines[line - 1]].total >= ranking->sums[place].total);
            assert_int_equal(ranking_time_in(ranking, place, history_frame(&rig->history, 0)),
                             fyrd_profile_total(rig->profile, FYRD_PROFILE_LAST_FRAME, point).total_ns);
        }
    }
}

static void run_timed_frame(struct rig *rig, uint64_t time)
{
    fyrd_zone_begin_named(rig->profiler, "draw");
    rig->now += time;
    fyrd_zone_end(rig->profiler);
    end_frame(rig, time);
}

static void worst_frame_outlives_the_ring_and_is_watched_for_during_a_freeze(void **state)
{
    struct rig *rig = rig_create(state, 0);
    for (uint64_t frame = 1; frame <= 2 * HISTORY_FRAMES; frame++)
        run_timed_frame(rig, frame == 9 ? 90000000 : frame % 100 ? 10000000 : frame * 100000);
    ranking_update(&rig->ranking, &rig->history.worst);
    assert_int_equal(rig->history.worst.facts.number, 9);
    assert_int_equal(rig->ranking.sums[rig->ranking.lines[0]].total, 90000000);
    struct history_summary summary = history_summarise(&rig->history);
    assert_int_equal(summary.worst, 50000000);
    assert_int_equal(summary.p99, 30000000);
    assert_int_equal(summary.mean, (253 * 10000000ULL + 120000000) / 256);
    assert_int_equal(llround(summary.frames_a_second), 97);

    rig->history.is_stopped = true;
    run_timed_frame(rig, 95000000);
    assert_int_equal(history_frame(&rig->history, 0)->facts.number, 2 * HISTORY_FRAMES);
    assert_int_equal(rig->history.worst.readings[0].total, 95000000);
    history_reset(&rig->history);
    assert_int_equal(history_summarise(&rig->history).worst + rig->history.worst.facts.time, 0);
}

static void frame_with_too_many_readings_loses_only_script_lines_and_counts_them(void **state)
{
    struct rig *rig = rig_create(state, 0);
    for (uint32_t line = 0; line < 1500; line++)
        fyrd_count(rig->profiler,
                   fyrd_profiler_point(rig->profiler, words_fill("x:$1", labels_whole(line).text, 0).text), 1);
    run_timed_frame(rig, 5);
    const struct kept_frame *frame = history_frame(&rig->history, 0);
    assert_int_equal(frame->reading_count + rig->history.left_out, 1501);
    assert_true(rig->history.left_out > 0);
    assert_string_equal(rig->history.places[frame->readings[frame->reading_count - 1].place].name, "draw");
}

static void clip_that_is_written_and_read_back_adds_up_as_its_frames_did(void **state)
{
    struct fixture *fixture = *state;
    struct rig *rig = rig_create(state, 5000);
    struct profile_clip *clip = profile_clip_create(fixture->arena, 5000);
    run_random_frames(rig, 400);
    fyrd_profile_begin_period(rig->profile);
    struct profile_bookmark from = profile_bookmark_now(rig->profile);
    run_random_frames(rig, 300);
    assert_true(from.event / 5000 < profile_bookmark_now(rig->profile).event / 5000); // round the end of the ring
    profile_clip_take(clip, rig->profile, from, from, "spike");
    fyrd_profile_row rows[COUNT_OF(names)];
    for (size_t i = 0; i < COUNT_OF(names); i++)
        rows[i] = fyrd_profile_total(rig->profile, FYRD_PROFILE_PERIOD, rig->points[i]);
    run_random_frames(rig, 1000);

    char path[] = "/tmp/fyrd-clip-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    require(file && profile_clip_write(clip, json_write_to_file, file) && fclose(file) == 0);
    struct trace_times times;
    bool is_read = trace_times_open(&times, fixture->heap, NULL) && trace_file_read(&times, 1, path, NULL);
    unlink(path);
    require(is_read);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const struct trace_sum *sum = &trace_times_find(&times, names[i])->sums[1];
        assert_int_equal(sum->calls, rows[i].calls);
        assert_int_equal((uint64_t)sum->total, rows[i].total_ns);
        assert_int_equal((uint64_t)sum->self, rows[i].self_ns);
    }
    trace_times_close(&times);
}

struct specimen {
    int32_t place[2], paid[3];
    int8_t side;
    uint8_t resource, wrong, maybe[2], flags[2];
    bool is_there;
    float share;
    uint64_t large;
    fyrd_entity others[4];
};

static void fields_are_written_by_their_types_and_units(void **state)
{
    (void)state;
    static const char *const resources[] = {"food", "wood", "gold"};
    const struct domains domains = {{{"resource", .names = resources, .count = 3}}, 1};
    const struct labels labels = {{[LABEL_YES] = "yes", [LABEL_NONE] = "none"}};
    const struct specimen specimen = {{98304, -16384}, {0, 25, 0},         -1, 2, 77, {0, 1}, {5, 1}, true, 0.25F,
                                      UINT64_MAX,      {0, 3ULL << 32 | 9}};
#define CASE(member, type, unit, text)                                                                                 \
    {                                                                                                                  \
        FYRD_FIELD(struct specimen, member, FYRD_##type, unit), text                                                   \
    }
    static const struct {
        fyrd_field field;
        const char *text;
    } cases[] = {CASE(place, I32, IN_PLACE, "place = 1.500, -0.250 (tile); "),
                 CASE(paid, I32, BY(IN_GOODS, "resource"), "paid[food] = 0 (goods); paid[wood] = 25 (goods); "),
                 CASE(side, I8, NULL, "side = -1 (); "),
                 CASE(resource, U8, "resource", "resource = gold (); "),
                 CASE(wrong, U8, "resource", "wrong = 77 (); "),
                 CASE(maybe, U8, OR_NONE("resource"), "maybe[0] = none (); maybe[1] = food (); "),
                 CASE(flags, U8, SET_OF("resource"), "flags = food, gold, 8 (); "),
                 CASE(is_there, BOOL, NULL, "is_there = yes (); "),
                 CASE(share, F32, NULL, "share = 0.25 (); "),
                 CASE(large, U64, IN_TICK, "large = 18446744073709551615 (tick); "),
                 CASE(others, ENTITY, NULL, "others[0] = none (); others[1] = 9 (); ")};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct field_look look = field_look_of(&cases[i].field, &domains);
        char text[1024] = "";
        for (uint32_t line = 0; line < field_line_count(&look, &specimen); line++)
            snprintf(text + strlen(text), sizeof text - strlen(text), "%s = %s (%s); ",
                     field_line_name(&look, line).text, field_line_text(&look, &labels, &specimen, line).text,
                     look.unit);
        assert_string_equal(text, cases[i].text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(unfolded_tree_is_the_profiles_own_however_it_grew),
        FIXTURE_TEST(systems_and_script_lines_are_the_totals_of_the_latest_frames_dearest_first),
        FIXTURE_TEST(worst_frame_outlives_the_ring_and_is_watched_for_during_a_freeze),
        FIXTURE_TEST(frame_with_too_many_readings_loses_only_script_lines_and_counts_them),
        FIXTURE_TEST(clip_that_is_written_and_read_back_adds_up_as_its_frames_did),
        cmocka_unit_test(fields_are_written_by_their_types_and_units),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
