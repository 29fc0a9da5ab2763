// The service behind --capture: it writes every frame of the run, and its sound, as a movie.
#ifndef FYRD_APP_CAPTURE_H
#define FYRD_APP_CAPTURE_H

#include "app/service.h"

extern const struct service capture_service;

#endif
