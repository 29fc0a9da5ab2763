// For a host that reads its own files: compiling script out of data trees, with the host's other diagnostics.
//
//     fyrd_script *script = script_create_with_reader(&def, &reader, error);
//     script_add_definitions(script, data_load(&reader, &sources, "script"));
//     objective->goal = script_add_trigger(script, data_find(block, "trigger"), "objective 'hold'", "player", NULL);
//     if (!fyrd_script_compile(script, error)) ...
//
// The reader, and its trees, must last until fyrd_script_compile returns. The script keeps nothing of them.
#ifndef FYRD_ENGINE_SCRIPT_EMBED_H
#define FYRD_ENGINE_SCRIPT_EMBED_H

#include <fyrd/script.h>

#include "engine/script/data.h"

// As fyrd_script_create. Compiling fails if the reader has any error, the host's own included.
fyrd_script *script_create_with_reader(const fyrd_script_def *def, struct data_reader *reader, fyrd_error *error);

// Adds a block of entries: decisions, scripted triggers and scripted effects.
void script_add_definitions(fyrd_script *script, const struct data_node *entries);

// As fyrd_script_use_trigger and fyrd_script_use_effect, for a block that has no name. `title` is copied, and says in
// messages what it is. A NULL block gives 0.
fyrd_trigger script_add_trigger(fyrd_script *script, const struct data_node *block, const char *title, const char *root,
                                const char *from);
fyrd_effect script_add_effect(fyrd_script *script, const struct data_node *block, const char *title, const char *root,
                              const char *from);

// Drops every value and every kept result, for a host that has replaced its whole world.
void script_forget(fyrd_script *script);

#endif
