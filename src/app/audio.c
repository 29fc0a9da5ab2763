// Joins the bank, the mixer, the speaker and each match's soundscape.
#include "app/audio.h"

#include <stdlib.h>

#include "app/app.h"
#include "engine/core/error.h"
#include "engine/core/paths.h"
#include "game/sound/soundscape.h"
#include "platform/speaker.h"

struct audio {
    fyrd_arena *arena;
    struct bank bank;
    struct mixer *mixer;
    struct speaker speaker;
    uint16_t cues[CUE_COUNT];
    struct soundscape *scape; // NULL in the menus
    size_t answered;          // bytes of the player's orders
    uint64_t listened;        // by the clock
};

// The last mod's that has one, or else the game's own. Without sounds the game goes on, and can still play a movie's.
static void open_bank(struct audio *audio, const struct app *app)
{
    const struct options *options = app->def.options;
    char path[LOCATION_SIZE];
    const char *chosen = app->def.locations->sounds;
    for (uint32_t i = options->mod_count; i > 0 && chosen != path; i--)
        if (snprintf(path, sizeof path, "%s/fyrd.sounds", options->mods[i - 1]) < LOCATION_SIZE && path_can_read(path))
            chosen = path;
    fyrd_error error;
    if (!bank_open(&audio->bank, chosen, &error))
        fprintf(stderr, "fyrd: warning: no sound: %s\n", error.message);
    for (uint32_t i = 0; i < CUE_COUNT; i++)
        audio->cues[i] = bank_find(&audio->bank, cue_names[i]);
}

static void audio_close(struct app *app)
{
    struct audio *audio = app->audio;
    if (!audio)
        return;
    speaker_close(&audio->speaker);
    bank_close(&audio->bank);
    fyrd_arena_destroy(audio->arena);
    app->audio = NULL;
}

// A run for a picture or a measurement is silent, unless it names a driver.
static bool is_wanted(const struct options *options)
{
    bool is_played = options->frames == NOT_GIVEN && options->ticks_per_frame == NOT_GIVEN;
    return !options->mute && !options->headless &&
           (options->capture || (!options->unseen && (is_played || getenv("SDL_AUDIODRIVER"))));
}

static bool audio_open(struct app *app, fyrd_error *error)
{
    if (!is_wanted(app->def.options) || !app->def.locations->sounds[0])
        return true;
    fyrd_arena *arena = fyrd_arena_create(&(fyrd_arena_def){.heap = app->def.heap}, error);
    if (!arena)
        return false;
    struct audio *audio = app->audio = FYRD_PUSH(arena, struct audio, 1);
    audio->arena = arena;
    audio->mixer = mixer_create(arena, &audio->bank);
    // A capture draws the samples itself, frame by frame.
    if (!app->def.options->capture && !speaker_open(&audio->speaker, audio->mixer)) {
        audio_close(app);
        return true;
    }
    // The speaker's thread reads the bank only for a sound that it has been asked for.
    open_bank(audio, app);
    return true;
}

static void play(void *mixer, struct mixer_note note)
{
    mixer_play(mixer, note);
}

static bool audio_match_begun(struct app *app, fyrd_error *error)
{
    struct audio *audio = app->audio;
    if (!audio)
        return true;
    audio->answered = 0;
    audio->scape = soundscape_create(
        &(struct soundscape_def){app->match->arena, app->match->world, &audio->bank, play, audio->mixer});
    return audio->scape || error_set(error, FYRD_ERROR_MEMORY, "not enough memory for the match's sound");
}

static void audio_match_ending(struct app *app)
{
    if (!app->audio || !app->audio->scape)
        return;
    soundscape_end(app->audio->scape);
    app->audio->scape = NULL;
}

static bool audio_before_frame(struct app *app, fyrd_error *error)
{
    (void)error;
    struct audio *audio = app->audio;
    if (!audio || !audio->scape)
        return true;
    const struct journal *orders = &app->match->orders;
    struct view_frame frame = ui_view_frame(app->screen.ui);
    size_t old = audio->answered <= orders->size ? audio->answered : 0;
    soundscape_answer(audio->scape, &frame, orders->bytes + old, orders->size - old);
    return true;
}

static bool audio_after_frame(struct app *app, fyrd_error *error)
{
    (void)error;
    struct audio *audio = app->audio;
    if (!audio)
        return true;
    for (enum volume volume = 0; volume < VOLUME_COUNT; volume++)
        mixer_set_volume(audio->mixer, volume, (uint32_t)app->settings.volumes[volume]);
    for (uint32_t i = 0; i < CUE_COUNT; i++)
        if (app->wishes.cues >> i & 1)
            mixer_play(audio->mixer, (struct mixer_note){.sound = audio->cues[i], .gain = 1});
    uint64_t now = clock_now(app->def.clock), passed = (now - audio->listened) / 1000;
    audio->listened = now;
    if (app->def.options->capture)
        passed = (uint64_t)app->def.options->capture_ticks * TICK_MICROSECONDS;
    if (audio->scape) {
        struct view_frame frame = ui_view_frame(app->screen.ui);
        soundscape_listen(audio->scape, &frame, passed < UINT32_MAX ? (uint32_t)passed : UINT32_MAX);
        audio->answered = app->match->orders.size;
    }
    return true;
}

struct mixer *audio_mixer(const struct app *app)
{
    return app->audio ? app->audio->mixer : NULL;
}

const struct service audio_service = {.open = audio_open,
                                      .close = audio_close,
                                      .match_begun = audio_match_begun,
                                      .match_ending = audio_match_ending,
                                      .before_frame = audio_before_frame,
                                      .after_frame = audio_after_frame};
