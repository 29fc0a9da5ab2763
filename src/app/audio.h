// The service that gives a run its sound.
#ifndef FYRD_APP_AUDIO_H
#define FYRD_APP_AUDIO_H

#include "app/service.h"
#include "engine/audio/mixer.h"

extern const struct service audio_service;

// NULL if the run is silent: it is muted or headless, or there is no device.
struct mixer *audio_mixer(const struct app *app);

#endif
