// Plays a movie in the window: the one of --movie, or a scenario's before its match.
#ifndef FYRD_APP_THEATRE_H
#define FYRD_APP_THEATRE_H

#include "app/service.h"

extern const struct service theatre_service;

// While it is, its frames take the place of the match's, which waits.
bool theatre_is_playing(const struct app *app);

// Takes the input, and draws and shows one frame. It allocates only if the window has grown.
bool theatre_step(struct app *app, uint32_t microseconds, fyrd_error *error);

#endif
