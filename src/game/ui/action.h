// What a key or a button can ask for.
#ifndef FYRD_GAME_UI_ACTION_H
#define FYRD_GAME_UI_ACTION_H

#include "engine/gfx/picture.h"
#include "game/sim/command.h"
#include "game/sim/components.h"
#include "game/ui/preferences.h"

// What the selection can be told, apart from making and trading things. words.def has them in this order.
enum verb {
    VERB_STANCE, // and the next, by enum stance
    VERB_ATTACK = VERB_STANCE + STANCE_COUNT,
    VERB_STOP,
    VERB_PATROL,
    VERB_FOLLOW,
    VERB_GUARD,
    VERB_FORMATION, // and the next, by enum formation
    VERB_BUILD_ECONOMY = VERB_FORMATION + FORMATION_COUNT,
    VERB_BUILD_MILITARY,
    VERB_BACK,
    VERB_MORE,
    VERB_REPAIR,
    VERB_GARRISON,
    VERB_UNGARRISON,
    VERB_UNLOAD,
    VERB_DROP_RELIC,
    VERB_BELL,
    VERB_BACK_TO_WORK,
    VERB_LOCK,
    VERB_UNLOCK,
    VERB_PACK,
    VERB_SET_UP,
    VERB_ATTACK_GROUND,
    VERB_SCOUT,
    VERB_RALLY,
    VERB_RESEED,
    VERB_TRIBUTE,
    VERB_DELETE,
    VERB_COUNT,
};

// actions.c has a row for each: how it is drawn, explained and performed. The comments say what `item` is.
enum action_kind {
    ACTION_NONE,
    ACTION_VERB,     // an enum verb
    ACTION_PRODUCT,  // to be built, trained or researched
    ACTION_BUY,      // a resource
    ACTION_SELL,     // likewise
    ACTION_CARD,     // a type in the selection; with a `target`, that one unit
    ACTION_PORTRAIT, // a type
    ACTION_NUMBER,   // an enum number of `target`
    ACTION_QUEUED,   // a place in the queue of `target`
    ACTION_GUEST,    // the type of `target`, who is inside the selection
    ACTION_UNDERWAY, // a place in the census of queues
    ACTION_STOCK,    // a resource
    ACTION_POPULATION,
    ACTION_IDLE,
    ACTION_AGE,
    ACTION_DIALOG, // an enum dialog
    ACTION_MENU,
    ACTION_SEAT,      // a seat
    ACTION_GROUP,     // a control group
    ACTION_COUNTDOWN, // a place among those that are running
    ACTION_UPGRADE,   // a technology that needs no building
    ACTION_DECISION,  // its id. It is aimed at `target`
    ACTION_BRANCH,    // the type whose part of the tree it shows
    ACTION_LEAF,      // a product in the tree. `target` is the one above it plus one, or 0
    ACTION_TRIBUTE,   // a resource, for the seat `target`
    ACTION_KINDS,
};

struct action {
    enum action_kind kind;
    uint32_t item;
    uint64_t target;
};

// Whatever can be pressed or pointed at.
struct ui_button {
    struct rect rect;
    struct action action;
    const struct binding *binding; // among the preferences; or NULL
    uint32_t count;                // of the things that it stands for
    bool lit, disabled;            // a disabled button can still be pressed, and then says why it does nothing
};

static inline bool action_is(struct action action, enum action_kind kind, uint32_t item)
{
    return action.kind == kind && action.item == item;
}

#endif
