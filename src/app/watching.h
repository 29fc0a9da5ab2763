// Watching a replay: following it, seeking, its bar, and taking over.
#ifndef FYRD_APP_WATCHING_H
#define FYRD_APP_WATCHING_H

#include "app/service.h"

// It comes after every service that reads what a tick was given, since it moves on to the next tick's commands.
extern const struct service watching_service;

#endif
