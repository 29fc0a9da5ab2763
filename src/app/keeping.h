// Keeping a match: --save and --record, quick saves, autosaves, and the recording of every match.
#ifndef FYRD_APP_KEEPING_H
#define FYRD_APP_KEEPING_H

#include "app/service.h"

extern const struct service keeping_service;

// Saves the present match in the player's folder, and waits until it is on the disk. It allocates nothing.
bool keeping_save_as(struct app *app, const char *name, fyrd_error *error);

// These two do nothing if the match is not being recorded. The second is for after its state has been replaced.
void keeping_record_chat(struct app *app, uint32_t seat, const char *speaker, const char *text);
void keeping_record_jump(struct app *app);

#endif
