// What reaches the speaker from the real frame loop. The argument is the bank of sounds.
#include "support/player.h"

#include "app/audio.h"

enum { RATE = 48000, FRAMES_A_TICK = RATE / 1000 * TICK_MICROSECONDS / 1000, MOST_DEVICES = 16 };

struct heard {
    uint32_t kinds; // a bit for each enum sound_kind
    int32_t peak;
};

static const char *bank_path; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables): cmocka passes no argument

static struct game *start_with_driver(void **state, const char *driver)
{
    require(setenv("SDL_AUDIODRIVER", driver, 1) == 0);
    struct game *game = game_start(*state, "--size 48 --resolution 640x360 --ticks-per-frame 1");
    snprintf(game->locations.sounds, LOCATION_SIZE, "%s", bank_path);
    require(audio_service.open(game->app, NULL) && audio_service.match_begun(game->app, NULL));
    // The test takes the speaker's place.
    for (SDL_AudioDeviceID device = 1; device <= MOST_DEVICES; device++)
        SDL_PauseAudioDevice(device, 1);
    return game;
}

static struct heard listen(struct game *game, uint32_t ticks)
{
    struct mixer *mixer = audio_mixer(game->app);
    struct heard heard = {0};
    for (uint32_t tick = 0; tick < ticks; tick++) {
        game->now += TICK_MICROSECONDS * 1000ULL;
        game_run(game, 1);
        int16_t samples[2 * FRAMES_A_TICK];
        mixer_render(mixer, RATE, samples, FRAMES_A_TICK);
        for (size_t i = 0; i < COUNT_OF(samples); i++)
            heard.peak = max_i32(heard.peak, abs(samples[i]));
        for (enum sound_kind kind = 0; kind < SOUND_KINDS; kind++)
            heard.kinds |= (uint32_t)(mixer_voices(mixer, kind) > 0) << kind;
    }
    return heard;
}

static void the_player_is_answered_and_the_settings_set_the_volumes(void **state)
{
    struct game *game = start_with_driver(state, "dummy");
    int32_t *volumes = game->app->settings.volumes;
    listen(game, 120); // the first sheep are found, and say so
    struct heard heard = listen(game, 30);
    assert_int_equal(heard.kinds, 1 << SOUND_AMBIENCE);
    assert_in_range(heard.peak, 20, INT16_MAX);
    volumes[VOLUME_AMBIENCE] = 0;
    listen(game, 250); // loops glide
    assert_int_equal(listen(game, 10).peak, 0);

    player_press(game, SDL_SCANCODE_PERIOD);
    assert_true(listen(game, 60).kinds >> SOUND_ORDER & 1);
    assert_false(listen(game, 10).kinds >> SOUND_ORDER & 1);
    send_click(SDL_BUTTON_RIGHT, (struct point){260, 180});
    heard = listen(game, 60);
    assert_true(heard.kinds >> SOUND_ORDER & 1 && heard.peak > 200);

    volumes[VOLUME_MASTER] = 0;
    listen(game, 4);
    send_click(SDL_BUTTON_RIGHT, (struct point){380, 180});
    assert_int_equal(listen(game, 30).peak, 0);
    game_stop(game);
}

static void the_game_plays_without_a_device(void **state)
{
    struct game *game = start_with_driver(state, "no_such_driver");
    assert_null(audio_mixer(game->app));
    game_run(game, 3);
    assert_int_equal(game_world(game)->tick, 3);
    game_stop(game);
}

int main(int count, char **arguments)
{
    bank_path = count > 1 ? arguments[1] : "";
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(the_player_is_answered_and_the_settings_set_the_volumes),
        FIXTURE_TEST(the_game_plays_without_a_device),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
