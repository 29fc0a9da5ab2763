// Recording, playing back and seeking.
#include <string.h>

#include "engine/core/random.h"
#include "game/store/local.h"
#include "suites.h"

enum { LENGTH = 1500, PERIOD = 400 };

static struct sitting *watch(const struct desk *desk, struct bytes file)
{
    fyrd_error error;
    struct sitting *sitting = sitting_watch(desk->heap, file, &error);
    if (!sitting)
        fail_msg("%s", error.message);
    require(sitting);
    return sitting;
}

// Of the recorded match, at each tick.
static const uint64_t *true_hashes(const struct desk *desk)
{
    uint64_t *hashes = FYRD_PUSH(desk->arena, uint64_t, LENGTH + 1);
    struct sitting *sitting = busy_match(desk, 0);
    for (uint32_t tick = 0; tick <= LENGTH; tick++, sitting_run(sitting, 1))
        hashes[tick] = world_hash(sitting->world);
    sitting_end(sitting);
    return hashes;
}

static struct bytes recording(const struct desk *desk, uint32_t simulation)
{
    struct sitting *sitting = busy_match(desk, 0);
    sitting->match.store->simulation += simulation;
    struct bytes file = record(desk, sitting, LENGTH, PERIOD);
    sitting_end(sitting);
    return file;
}

static void a_replay_has_the_recorded_hash_straight_through_and_after_any_seek(void **state)
{
    const uint64_t *hashes = true_hashes(*state);
    struct sitting *sitting = watch(*state, recording(*state, 0));
    struct replay *replay = sitting->replay;
    assert_true(replay->last_tick == LENGTH && replay->keyframe_count == 5 && !replay->is_cut_short);
    assert_true(sitting_run(sitting, UINT32_MAX));
    assert_int_equal(world_hash(sitting->world), hashes[LENGTH]);
    assert_int_equal(replay->jumps, 0); // so the hash came of playing, and not of a keyframe
    for (uint64_t i = 0; i < 24; i++) {
        uint32_t tick = i < 5 ? (uint32_t[]){0, PERIOD, PERIOD - 1, LENGTH, 1}[i] : (uint32_t)(random_mix(i) % LENGTH);
        assert_true(replay_seek(replay, tick, NULL));
        assert_in_range(tick - sitting->world->tick, 0, PERIOD - 1);
        assert_true(sitting_run(sitting, tick - sitting->world->tick));
        assert_int_equal(world_hash(sitting->world), hashes[tick]);
        assert_true(replay_is_exact(replay));
    }
    sitting_end(sitting);
}

static void chat_is_kept_as_text_at_its_tick(void **state)
{
    struct sitting *sitting = watch(*state, recording(*state, 0));
    const struct chat_line *line = sitting->replay->chat;
    assert_true(sitting->replay->chat_count == 1 && line->tick == LENGTH / 2 && line->seat == 1);
    assert_string_equal(line->speaker, "Æthel [2J");
    assert_string_equal(line->text, "100%s \"ready\" now");
    sitting_end(sitting);
}

// As if this build's simulation did something else with the same commands.
static void stray(struct sitting *sitting)
{
    sitting->world->players[0].stock[STONE]++;
}

static void another_simulation_shows_keyframes_and_the_end_exactly_and_says_the_rest_is_not(void **state)
{
    struct sitting *sitting = watch(*state, recording(*state, 1)), *truth = busy_match(*state, 0);
    const struct replay *replay = sitting->replay;
    assert_true(replay->is_foreign && replay->chat_count == 1);
    while (!replay_has_ended(replay)) {
        stray(sitting);
        assert_true(sitting_run(sitting, 100));
        sitting_run(truth, 100);
        bool is_keyframe = sitting->world->tick % PERIOD == 0 || sitting->world->tick == LENGTH;
        assert_int_equal(replay_is_exact(replay), is_keyframe);
        assert_int_equal(sitting->world->players[0].stock[STONE] == truth->world->players[0].stock[STONE], is_keyframe);
    }
    // Only the handles of routes differ, since those are of the resume part.
    sitting_snapshot(truth);
    truth->match.snapshot.resume = (struct bytes){0};
    assert_true(snapshot_restore(truth->match.store, &truth->match.snapshot, NULL));
    assert_int_equal(world_hash(sitting->world), world_hash(truth->world));
    sitting_end(sitting);
    sitting_end(truth);
}

static void a_replay_that_strays_is_put_right_at_the_next_keyframe_and_says_so(void **state)
{
    const uint64_t *hashes = true_hashes(*state);
    struct sitting *sitting = watch(*state, recording(*state, 0));
    assert_true(sitting_run(sitting, PERIOD + 5));
    stray(sitting);
    assert_true(sitting_run(sitting, PERIOD));
    assert_int_equal(sitting->replay->strayed_tick, 2 * PERIOD);
    assert_false(replay_is_exact(sitting->replay));
    assert_int_equal(world_hash(sitting->world), hashes[2 * PERIOD + 5]);
    sitting_end(sitting);
}

static void the_result_is_the_recorded_one_even_if_playing_decides_otherwise(void **state)
{
    const struct desk *desk = *state;
    struct sitting *played =
        sitting_start(desk->heap, (struct setup_def){.side = 32, .units = 12, .seed = 1, .ai_only = true});
    played->match.store->simulation++;
    struct sitting *sitting = watch(desk, record(desk, played, 40000, 0));
    assert_true(played->world->decided && sitting->replay->about.decided);
    assert_int_equal(sitting->replay->about.winner, played->world->winner);
    assert_true(sitting_run(sitting, 10));
    sitting->world->decided = true;
    sitting->world->winner = 7;
    assert_true(replay_advance(sitting->replay, NULL) && sitting_run(sitting, UINT32_MAX));
    assert_true(sitting->world->decided);
    assert_int_equal(sitting->world->winner, played->world->winner);
    assert_int_equal(sitting->world->tick, played->world->tick);
    sitting_end(played);
    sitting_end(sitting);
}

// Each part is cut in its header and in its middle; and as after a power cut, has zeros from there on.
static void a_recording_that_is_cut_short_plays_up_to_its_last_whole_part(void **state)
{
    const struct desk *desk = *state;
    const uint64_t *hashes = true_hashes(desk);
    struct bytes file = recording(desk, 0), rest = {file.at + SIGNATURE_BYTES, file.size - SIGNATURE_BYTES};
    struct stored_part part;
    uint32_t reached = 0;
    bool has_begun = false;
    for (uint32_t count = 0; part_next(&rest, &part) == PART_WHOLE; count++) {
        size_t cut = (size_t)(part.packed.at - file.at) + (count % 2 && part.size ? part.packed.size / 2 : (size_t)-20);
        struct bytes copy = bytes_copy(desk->arena, file);
        memset((uint8_t *)copy.at + cut, 0, file.size - cut);
        copy.size = count % 3 ? cut : file.size;
        fyrd_error error;
        struct sitting *sitting = sitting_watch(desk->heap, copy, &error);
        assert_int_equal(sitting != NULL, has_begun);
        if (sitting) {
            assert_true(sitting->replay->is_cut_short && replay_seek(sitting->replay, UINT32_MAX, NULL) &&
                        sitting_run(sitting, UINT32_MAX));
            assert_int_equal(sitting->world->tick, reached);
            assert_int_equal(world_hash(sitting->world), hashes[reached]);
        } else {
            assert_contains(error.message, "cut short");
        }
        sitting_end(sitting);
        has_begun |= part_is(&part, PART_RESUME);
        reached = part_is(&part, PART_JOURNAL) ? part.tick : reached;
    }
    assert_int_equal(reached, LENGTH);
}

static void a_recording_follows_a_world_that_is_replaced(void **state)
{
    const struct desk *desk = *state;
    struct sitting *played = busy_match(desk, 100), *other = busy_match(desk, 50);
    const char *path = desk_path(desk, "jumps");
    played->recorder =
        recorder_create(&(struct recorder_def){played->arena, played->match.store, path, .waits = true}, NULL);
    require(played->recorder);
    for (uint32_t jump = 0; jump < 2; jump++) { // back, and then ahead
        sitting_run(played, 100);
        stray(other);
        assert_true(snapshot_restore(played->match.store, sitting_snapshot(other), NULL));
        recorder_keyframe(played->recorder);
        sitting_run(played, 200);
        sitting_run(other, 600);
    }
    assert_true(recorder_finish(played->recorder, true, NULL));
    struct sitting *sitting = watch(desk, bytes_of_file(desk->arena, path));
    assert_true(sitting->replay->first_tick == 100 && sitting_run(sitting, UINT32_MAX));
    assert_same_state(sitting, played);
    sitting_end(played);
    sitting_end(other);
    sitting_end(sitting);
}

int replay_tests(void)
{
    const struct CMUnitTest tests[] = {
        DESK_TEST(a_replay_has_the_recorded_hash_straight_through_and_after_any_seek),
        DESK_TEST(chat_is_kept_as_text_at_its_tick),
        DESK_TEST(another_simulation_shows_keyframes_and_the_end_exactly_and_says_the_rest_is_not),
        DESK_TEST(a_replay_that_strays_is_put_right_at_the_next_keyframe_and_says_so),
        DESK_TEST(the_result_is_the_recorded_one_even_if_playing_decides_otherwise),
        DESK_TEST(a_recording_that_is_cut_short_plays_up_to_its_last_whole_part),
        DESK_TEST(a_recording_follows_a_world_that_is_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
