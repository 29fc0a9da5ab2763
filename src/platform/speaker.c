// SDL's audio device.
#include "platform/speaker.h"

#include <SDL.h>
#include <fcntl.h>
#include <unistd.h>

#include "platform/sdl_memory.h"

enum { RATE = 48000, BUFFER_FRAMES = 1024, FRAME_BYTES = 4, MOST_WAIT_MILLISECONDS = 200 };

static void fill(void *context, Uint8 *bytes, int size)
{
    struct speaker *speaker = context;
    mixer_render(speaker->mixer, speaker->rate, (int16_t *)bytes, (uint32_t)size / FRAME_BYTES);
    speaker->started = true;
}

static void open_device(struct speaker *speaker)
{
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0)
        return;
    SDL_AudioSpec got, wanted = {.freq = RATE,
                                 .format = AUDIO_S16SYS,
                                 .channels = 2,
                                 .samples = BUFFER_FRAMES,
                                 .callback = fill,
                                 .userdata = speaker};
    speaker->device =
        SDL_OpenAudioDevice(NULL, 0, &wanted, &got, SDL_AUDIO_ALLOW_FREQUENCY_CHANGE | SDL_AUDIO_ALLOW_SAMPLES_CHANGE);
    if (speaker->device)
        speaker->rate = (uint32_t)got.freq;
    else
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

// ALSA and its kin write a screenful to standard error about each device that is not there.
static void open_quietly(struct speaker *speaker)
{
    int kept = dup(STDERR_FILENO), nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    bool hushed = kept >= 0 && nowhere >= 0 && dup2(nowhere, STDERR_FILENO) >= 0;
    open_device(speaker);
    if (hushed)
        dup2(kept, STDERR_FILENO);
    if (kept >= 0)
        close(kept);
    if (nowhere >= 0)
        close(nowhere);
}

bool speaker_open(struct speaker *speaker, struct mixer *mixer)
{
    *speaker = (struct speaker){.mixer = mixer};
    if (!sdl_memory_attach(NULL))
        return false;
    open_quietly(speaker);
    if (!speaker->device)
        return false;
    SDL_PauseAudioDevice(speaker->device, 0);
    // The thread allocates as it starts, which must not fall inside a match.
    for (uint32_t waited = 0; !speaker->started && waited < MOST_WAIT_MILLISECONDS; waited++)
        SDL_Delay(1);
    return true;
}

void speaker_close(struct speaker *speaker)
{
    if (!speaker->device)
        return;
    SDL_CloseAudioDevice(speaker->device);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    speaker->device = 0;
}
