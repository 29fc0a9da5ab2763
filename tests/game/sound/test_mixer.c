// The mixer, and the speaker that plays it.
#include "groups.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "engine/core/clock.h"
#include "engine/core/integer.h"
#include "engine/core/random.h"
#include "platform/sdl_memory.h"
#include "platform/speaker.h"

enum { RATE = 48000, TENTH = RATE / 10 };
enum { HUM, BELLOW, HORN, BREEZE };

#define SINE "layers = { x = { source = whistle pitch = 100 brightness = 0 attack = 0.02 } } }"

static struct mixer *start(void **state)
{
    fyrd_arena *arena = ((struct fixture *)*state)->arena;
    struct bank *bank = FYRD_PUSH(arena, struct bank, 1);
    require(bank_from_text(state,
                           "hum = { kind = combat length = 1 level = -20 gap = 0 voices = 2 " SINE
                           "bellow = { kind = combat length = 1 level = -6 gap = 0 voices = 12 " SINE
                           "horn = { kind = alert length = 0.1 level = -20 gap = 0.5 " SINE
                           "breeze = { kind = ambience length = 0.2 level = -20 loops = yes " SINE,
                           bank, NULL));
    return mixer_create(arena, bank);
}

struct heard {
    int32_t peak[2];
    int32_t steepest;
    uint32_t rises; // through zero, on the left
};

static struct heard listen_for(struct mixer *mixer, uint32_t count)
{
    struct heard heard = {0};
    int16_t frame[2], last = 0;
    for (uint32_t i = 0; i < count; i++, last = frame[0]) {
        mixer_render(mixer, RATE, frame, 1);
        for (uint32_t side = 0; side < 2; side++)
            heard.peak[side] = max_i32(heard.peak[side], abs_i32(frame[side]));
        heard.steepest = max_i32(heard.steepest, i ? abs_i32(frame[0] - last) : 0);
        heard.rises += i && last < 0 && frame[0] >= 0;
    }
    return heard;
}

static void a_sound_keeps_its_pitch_and_power_wherever_it_is_placed(void **state)
{
    struct mixer *mixer = start(state);
    mixer_play(mixer, (struct mixer_note){HUM, 1, -1});
    struct heard left = listen_for(mixer, 11 * TENTH);
    mixer_play(mixer, (struct mixer_note){HUM, 1, 0});
    struct heard middle = listen_for(mixer, 11 * TENTH);
    assert_in_range(left.rises, 98, 103);
    assert_int_equal(left.peak[1], 0);
    assert_in_range(left.peak[0], 4550, 4750);
    assert_int_equal(middle.peak[0], middle.peak[1]);
    assert_in_range(middle.peak[0], 3200, 3370);
}

static void each_volume_governs_its_own_sounds(void **state)
{
    static const uint16_t sounds[] = {[VOLUME_EFFECTS] = HUM, [VOLUME_ALERTS] = HORN, [VOLUME_AMBIENCE] = BREEZE};
    for (uint32_t muted = 0; muted < VOLUME_COUNT; muted++)
        for (uint32_t played = VOLUME_EFFECTS; played < VOLUME_COUNT; played++) {
            struct mixer *mixer = start(state);
            mixer_set_volume(mixer, muted, 0);
            mixer_play(mixer, (struct mixer_note){sounds[played], 1, 0});
            assert_int_equal(listen_for(mixer, TENTH).peak[0] == 0, muted == VOLUME_MASTER || muted == played);
        }
}

static void a_flood_keeps_to_its_voices_and_neither_clips_nor_drowns_an_alert(void **state)
{
    struct mixer *mixer = start(state);
    for (uint32_t i = 0; i < 100; i++)
        mixer_play(mixer, (struct mixer_note){HUM, 1, 0});
    listen_for(mixer, 256);
    assert_int_equal(mixer_voices(mixer, SOUND_COMBAT), 2);
    for (uint32_t i = 0; i < 100; i++)
        mixer_play(mixer, (struct mixer_note){BELLOW, 1, 0});
    mixer_play(mixer, (struct mixer_note){HORN, 1, 0});
    struct heard heard = listen_for(mixer, TENTH / 2);
    assert_int_equal(mixer_voices(mixer, SOUND_COMBAT), mixer_voice_limit(SOUND_COMBAT));
    assert_int_equal(mixer_voices(mixer, SOUND_ALERT), 1);
    // A sine of 100 Hz at the ceiling moves by 393 a frame.
    assert_in_range(heard.peak[0], 25000, 30001);
    assert_in_range(heard.steepest, 1, 900);

    uint32_t all = 0;
    for (uint32_t kind = 0; kind < SOUND_KINDS; kind++)
        all += mixer_voice_limit(kind);
    assert_int_equal(all, MIXER_VOICES);
}

static void a_sound_waits_out_its_gap(void **state)
{
    struct mixer *mixer = start(state);
    uint32_t heard = 0;
    for (uint32_t i = 0; i < 5; i++) {
        mixer_play(mixer, (struct mixer_note){HORN, 1, 0});
        heard |= (uint32_t)(listen_for(mixer, i == 2 ? 4 * TENTH : 2 * TENTH).peak[0] > 0) << i;
    }
    assert_int_equal(heard, 1 | 1 << 3);
}

static void a_loop_glides_in_goes_round_and_dies_away(void **state)
{
    struct mixer *mixer = start(state);
    mixer_play(mixer, (struct mixer_note){BREEZE, 1, 0});
    assert_in_range(listen_for(mixer, TENTH / 4).peak[0], 1, 400);
    mixer_play(mixer, (struct mixer_note){BREEZE, 1, 0});
    struct heard held = listen_for(mixer, 2 * RATE);
    assert_int_equal(mixer_voices(mixer, SOUND_AMBIENCE), 1);
    assert_in_range(held.peak[0], 3000, 4700); // where its ends overlap, a steady tone can add up
    assert_in_range(held.steepest, 1, 60);
    mixer_play(mixer, (struct mixer_note){BREEZE, 0, 0});
    assert_in_range(listen_for(mixer, 4 * RATE).steepest, 1, 60);
    assert_int_equal(mixer_voices(mixer, SOUND_AMBIENCE), 0);
}

static void a_stream_plays_at_its_own_rate_and_can_be_dropped(void **state)
{
    enum { SLOW = 22050 };
    struct mixer *mixer = start(state);
    int16_t *frames = FYRD_PUSH(((struct fixture *)*state)->arena, int16_t, 2 * MIXER_STREAM_FRAMES);
    for (uint32_t i = 0; i < MIXER_STREAM_FRAMES; i++)
        frames[2 * i] = (int16_t)(10000 * sin(2 * M_PI * 200 * i / SLOW));
    mixer_stream_begin(mixer, SLOW);
    assert_int_equal(mixer_stream_write(mixer, frames, SLOW), SLOW);
    assert_int_equal(mixer_stream_write(mixer, frames, MIXER_STREAM_FRAMES), MIXER_STREAM_FRAMES - SLOW);
    struct heard heard = listen_for(mixer, RATE / 2);
    assert_in_range(heard.rises, 98, 100);
    assert_in_range(heard.peak[0], 9900, 10000);
    assert_int_equal(heard.peak[1], 0);
    assert_in_range(MIXER_STREAM_FRAMES - mixer_stream_waiting(mixer), SLOW / 2 - 2, SLOW / 2 + 60);
    mixer_stream_begin(mixer, 0);
    assert_int_equal(mixer_stream_waiting(mixer), 0);
    assert_in_range(listen_for(mixer, TENTH).steepest, 1, 270);
    assert_int_equal(listen_for(mixer, TENTH).peak[0], 0);
}

static void the_speaker_takes_from_another_thread_and_allocates_nothing(void **state)
{
    const struct bank *bank = shipped_bank();
    struct mixer *mixer = mixer_create(((struct fixture *)*state)->arena, bank);
    struct speaker speaker;
    require(setenv("SDL_AUDIODRIVER", "dummy", 1) == 0 && speaker_open(&speaker, mixer));
    while (!speaker.started)
        clock_sleep(1000000);
    uint64_t before = sdl_memory_allocations();
    struct random_stream random = {1};
    const int16_t frames[2 * 512] = {0};
    for (uint32_t round = 0; round < 10; round++) {
        mixer_stream_begin(mixer, 44100);
        mixer_stream_write(mixer, frames, 512);
        do {
            mixer_set_volume(mixer, VOLUME_EFFECTS, random_next_below(&random, 101));
            mixer_play(mixer, (struct mixer_note){(uint16_t)random_next_below(&random, bank->sound_count), 1, 0});
            clock_sleep(200000);
        } while (mixer_stream_waiting(mixer));
    }
    assert_int_equal(sdl_memory_allocations(), before);
    speaker_close(&speaker);
}

static void a_missing_device_is_not_complained_of(void **state)
{
    FILE *complaints = tmpfile();
    int kept = dup(STDERR_FILENO);
    require(complaints && kept >= 0 && dup2(fileno(complaints), STDERR_FILENO) >= 0);
    setenv("SDL_AUDIODRIVER", "alsa", 1);
    setenv("AUDIODEV", "no_such_device", 1);
    struct speaker speaker;
    bool opened = speaker_open(&speaker, start(state));
    speaker_close(&speaker);
    bool is_back = write(STDERR_FILENO, "x", 1) == 1;
    dup2(kept, STDERR_FILENO);
    close(kept);
    assert_false(opened);
    assert_true(is_back);
    assert_int_equal(lseek(fileno(complaints), 0, SEEK_END), 1);
    fclose(complaints);
}

int test_mixer(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_sound_keeps_its_pitch_and_power_wherever_it_is_placed),
        FIXTURE_TEST(each_volume_governs_its_own_sounds),
        FIXTURE_TEST(a_flood_keeps_to_its_voices_and_neither_clips_nor_drowns_an_alert),
        FIXTURE_TEST(a_sound_waits_out_its_gap),
        FIXTURE_TEST(a_loop_glides_in_goes_round_and_dies_away),
        FIXTURE_TEST(a_stream_plays_at_its_own_rate_and_can_be_dropped),
        FIXTURE_TEST(the_speaker_takes_from_another_thread_and_allocates_nothing),
        FIXTURE_TEST(a_missing_device_is_not_complained_of),
    };
    return cmocka_run_group_tests_name("mixer", tests, NULL, NULL);
}
