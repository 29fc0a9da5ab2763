// What a script is made of, shared by the engine's own files.
#ifndef FYRD_ENGINE_SCRIPT_SCRIPT_LOCAL_H
#define FYRD_ENGINE_SCRIPT_SCRIPT_LOCAL_H

#include "engine/script/data.h"
#include "engine/script/entity_set.h"
#include "engine/script/node.h"
#include "engine/script/values.h"

enum { VALUE_KINDS = FYRD_SCRIPT_ALLOWED + 1, DECISION_STAGES = FYRD_DECISION_AVAILABLE + 1 };

// A block as it was written, which tooltips show, and as it is run. Both are NULL if it was left out.
struct code {
    struct node *written, *run;
};

// A trigger or an effect that the host calls.
struct program {
    struct code code;
    const struct origin *origin; // its text is the program's title
    uint8_t root_scope, from_scope;
};

// One stage of a decision, by how often its parts are evaluated. Each may be NULL.
struct stage {
    struct node *once, *per_root, *per_pair;
};

enum { MOST_PRICES = 16 };

struct decision {
    struct stage stages[DECISION_STAGES];
    const struct node *targets; // a loop with no children; NULL if it has none
    struct code allowed, effect, weight;
    struct node *root_trigger, *shown, *available; // as written
    int64_t cooldown;
    struct decision_price {
        int64_t amount;
        uint32_t currency; // its primitive's detail
    } prices[MOST_PRICES];
    uint32_t price_count; // their checks are the last conditions of `available`
    const struct origin *origin, *cooldown_origin;
    const struct symbol *allowance, *cooldown_end;
    fyrd_decision_info info;
};

// What evaluation writes to even when the script is const. None of it outlives a call but the clock.
struct workspace {
    uint64_t clock; // counts every binding of a slot, and every epoch
    uint64_t epoch; // the clock when the world may last have changed
    struct entity_set sorting, targets;
    fyrd_entity *gathered; // the top of a stack of the entities of loops that are under way
};

struct fyrd_script {
    fyrd_script_def def;
    struct host host;
    struct loading *loading; // NULL once compiled
    struct workspace *workspace;
    struct audit *audit; // in the checking mode

    struct program *triggers, *effects;
    struct decision *decisions;
    uint32_t trigger_count, effect_count, decision_count;

    struct name_table symbols[VALUE_KINDS];
    struct values values;
    fyrd_usage cache;
    size_t hoisting_bytes;
};

static inline struct source *script_symbol_source(const fyrd_script *script, const struct symbol *symbol, uint8_t scope)
{
    return &symbol->sources[scope == NO_SCOPE ? script->def.scope_count : scope];
}

static inline const char *script_scope_name(const fyrd_script *script, uint8_t scope)
{
    return scope < script->def.scope_count ? script->def.scopes[scope].name : NULL;
}

// Whether `entity` is one of the scope's, and exists.
static inline bool script_exists(const fyrd_script *script, uint8_t scope, fyrd_entity entity)
{
    const fyrd_script_scope_def *def = &script->def.scopes[scope];
    return fyrd_entity_index(entity) - 1 < def->capacity && (!def->exists || def->exists(script->def.user, entity));
}

// NULL for an unknown id.
static inline const struct program *script_trigger(const fyrd_script *script, fyrd_trigger trigger)
{
    return trigger.id - 1 < script->trigger_count ? &script->triggers[trigger.id - 1] : NULL;
}

static inline const struct decision *script_decision(const fyrd_script *script, fyrd_decision decision)
{
    return decision.id - 1 < script->decision_count ? &script->decisions[decision.id - 1] : NULL;
}

static inline uint8_t decision_target_scope(const struct decision *decision)
{
    return decision->targets ? decision->targets->slot_scope : NO_SCOPE;
}

static inline bool script_runs_as_written(const fyrd_script *script)
{
    return script->def.mode == FYRD_SCRIPT_NAIVE || script->def.mode == FYRD_SCRIPT_CHECKING;
}

// Wakes whatever read `entity`'s part of the source; with 0, any part.
void script_report(fyrd_script *script, struct source *source, fyrd_entity entity);

// Checks the `allowed` of each of the scope's decisions for a new entity.
void decisions_admit(fyrd_script *script, uint8_t scope, fyrd_entity entity);

// How long until the decision can be taken again; 0 if it can.
int64_t decision_cooldown_left(const fyrd_script *script, const struct decision *decision, fyrd_decision_pair pair);

bool decision_is_allowed(const fyrd_script *script, const struct decision *decision, fyrd_entity root);

#endif
