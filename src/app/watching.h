// Watching a replay: following it, seeking, its bar, and taking over.
#ifndef FYRD_APP_WATCHING_H
#define FYRD_APP_WATCHING_H

#include "app/service.h"
#include "game/menu/replay_bar.h"

// It comes after every service that reads what a tick was given, since it moves on to the next tick's commands.
extern const struct service watching_service;

// NULL unless it is on the screen.
const struct replay_bar *watching_bar(const struct app *app);

#endif
