// Keeping a match: --save and --record, quick saves, autosaves, and the recording of every match.
#ifndef FYRD_APP_KEEPING_H
#define FYRD_APP_KEEPING_H

#include "app/service.h"
#include "game/store/save.h"

extern const struct service keeping_service;

// Of a match that the services have yet to hear of.
bool keeping_will_record(const struct app *app);

// For the menus, which they answer. The first saves the match in the player's folder, and waits until it is on the
// disk. The second ends the match's recording, and asks to watch it.
void keeping_save_as(struct app *app, const char *name);
void keeping_review(struct app *app);

// The present match as the bytes of a save, which last until `press` is used again; or none, with the reason in
// `error`.
struct bytes keeping_pack(struct app *app, struct snapshot *snapshot, struct press *press, fyrd_error *error);

// These two do nothing if the match is not being recorded. The second is for after its state has been replaced.
void keeping_record_chat(struct app *app, uint32_t seat, const char *speaker, const char *text);
void keeping_record_jump(struct app *app);

#endif
