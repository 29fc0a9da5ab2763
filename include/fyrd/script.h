// Triggers, effects and decisions, for any game.
//
// A host registers its scopes, links, lists and primitives, each with the data that it reads; loads script; and
// compiles it once. From then on nothing allocates and no string is compared. Conditions are evaluated at the outermost
// level that they allow, cheapest first, and again only after the host reports a write to something that they read.
//
// One thread at a time may use a script. A callback may call back in only where its comment says so.
#ifndef FYRD_SCRIPT_H
#define FYRD_SCRIPT_H

#include <fyrd/ecs.h>
#include <fyrd/profile.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    FYRD_SCRIPT_ONE = 1000000, ///< Script's own numbers are millionths. They stop at their limits, and never wrap.
    FYRD_SCRIPT_MAX_PARAMETERS = 8,
};

typedef struct fyrd_script fyrd_script;

// Registering --------------------------------------------------------------------------------------------------------
//
// Registrations name each other, whatever the letter case. Calls name a scope or a kind of data by its position in the
// definition. A `description` is for the host's own documentation. Costs are rough: reading a field is 1, and 0
// means 1.

/// A kind of entity. Its entities need no ECS: any `fyrd_entity` will do whose index is from 1 to `capacity`.
typedef struct fyrd_script_scope_def {
    const char *name;
    const char *description;
    uint32_t capacity;
    bool (*exists)(void *user, fyrd_entity entity); ///< NULL if its entities are never destroyed.
} fyrd_script_scope_def;

/// Something that script can see, and whose changes the host reports with `fyrd_script_changed`.
typedef struct fyrd_script_data_def {
    const char *name;
    const char *scope; ///< Whose it is. NULL: the world's.
    bool unreported;   ///< It changes too often to report, so no result that reads it is kept from call to call.
} fyrd_script_data_def;

/// All that a callback's answer depends on, as names of data with spaces between. What never changes needs no name.
typedef struct fyrd_script_reads {
    const char *subject;  ///< The subject's data, and the world's.
    const char *argument; ///< The data of an entity that is an argument.
    const char *any;      ///< Data of other entities. A write to anyone's counts.
} fyrd_script_reads;

typedef union fyrd_script_argument {
    int64_t number;     ///< Also yes (1) or no (0), and a word's position.
    fyrd_entity entity; ///< One that exists, or 0 for an optional parameter that was left out.
    const char *text;   ///< UTF-8 from the script: show it as text, never as a format. It lives as long as the script.
} fyrd_script_argument;

/// What a callback is asked.
typedef struct fyrd_script_call {
    void *user;
    fyrd_entity subject; ///< One that exists, or 0 if the registration has no scope.
    uint32_t scope;      ///< The subject's.
    uint32_t detail;     ///< The registration's own, so that several can share one callback.
    const fyrd_script_argument *arguments;
} fyrd_script_call;

typedef enum fyrd_script_type {
    FYRD_SCRIPT_NONE = 0, ///< No parameter: it ends the list.
    FYRD_SCRIPT_NUMBER,   ///< A constant, or a variable or a quantity, which is clamped to the range.
    FYRD_SCRIPT_BOOL,
    FYRD_SCRIPT_WORD,
    FYRD_SCRIPT_ENTITY,
    FYRD_SCRIPT_TEXT,
} fyrd_script_type;

typedef struct fyrd_script_parameter {
    fyrd_script_type type;
    const char *name;         ///< A primitive's only parameter needs none: it is written `primitive = value`.
    bool optional;            ///< If it is left out, the argument is `fallback`, no entity, or "".
    int64_t fallback;         ///< For a number, a bool or a word.
    int64_t scale;            ///< For a number: what 1 in script is to the host, up to 2^32. 0: 1, whole numbers.
    int64_t min, max;         ///< For a number, in the host's units. Both 0: no limits.
    const char *const *words; ///< For a word: those that it may be.
    uint32_t word_count;
    const char *scope; ///< For an entity.
} fyrd_script_parameter;

/// A condition, a quantity or an effect, by which one of `test`, `measure` and `apply` it has. Primitives of different
/// scopes may share a name.
typedef struct fyrd_script_primitive_def {
    const char *name;
    const char *description;
    const char *scope; ///< Of its subject. NULL: it has none, and may be used in any scope.
    fyrd_script_parameter parameters[FYRD_SCRIPT_MAX_PARAMETERS];
    fyrd_script_reads reads;
    uint32_t cost;
    uint32_t detail;

    /// `is_major = yes`, `has_focus = navy`.
    bool (*test)(const fyrd_script_call *call);

    /// `gold > 50`; with parameters, `trust = { target = FROM value > 50 }`. `scale` is as a parameter's.
    int64_t (*measure)(const fyrd_script_call *call);
    int64_t scale;

    /// With `measure` and no parameters: lets a decision's `cost` be paid in it. The amount is its one argument.
    void (*spend)(const fyrd_script_call *call);

    /// Changes the world. It and `spend` report their writes, and may call `fyrd_script_changed`, `fyrd_script_created`
    /// and `fyrd_script_destroyed`.
    void (*apply)(const fyrd_script_call *call);

    /// With `measure`: a script that sets a variable of this name means the variable by it, everywhere but in a `cost`.
    /// So a host can add a quantity without breaking the scripts that were written before.
    bool yields;
} fyrd_script_primitive_def;

/// A way from one entity to another: `owner = { ... }`, `is_ally = FROM.owner`.
typedef struct fyrd_script_link_def {
    const char *name;
    const char *description;
    const char *scope; ///< Where it leads from. NULL: from anywhere.
    const char *to;
    fyrd_script_reads reads;
    uint32_t cost;
    uint32_t detail;
    fyrd_entity (*follow)(const fyrd_script_call *call); ///< It may give 0, or an entity that no longer exists.
} fyrd_script_link_def;

typedef struct fyrd_script_visitor fyrd_script_visitor;

/// Hands a list's next entity to the engine. When it returns false, stop and return.
bool fyrd_script_visit(fyrd_script_visitor *visitor, fyrd_entity entity);

/// Entities to loop over. The list `unit` gives `any_unit`, `all_unit`, `every_unit` and `random_unit`.
typedef struct fyrd_script_list_def {
    const char *name;
    const char *description;
    const char *scope; ///< Whose list it is. NULL: the world's, which is known to change when `of` gains or loses one.
    const char *of;
    bool others;   ///< The engine leaves out the current scope's own entity.
    uint32_t size; ///< The most that it holds, which bounds a script's cost. 0: the capacity of `of`.
    fyrd_script_reads reads;

    /// Visits each entity once, in any order: no result depends on it. They must all exist. Loops nest, so it may be
    /// entered again from within `fyrd_script_visit`.
    void (*each)(const fyrd_script_call *call, fyrd_script_visitor *visitor);

    /// For a list too long to loop over inside another such: allows `radius = N`, and there demands it. The subject is
    /// the centre, and the one argument is the radius. Only a list with no `scope` may have it.
    void (*each_near)(const fyrd_script_call *call, fyrd_script_visitor *visitor);
    fyrd_script_parameter radius; ///< Its `scale`, `min` and `max`.
    const char *centres;          ///< The scopes that can be a centre, with spaces between.
    const char *reads_near;       ///< What `each_near` reads besides, of any entity.
    uint32_t size_near;           ///< As `size`, within the greatest radius.

    uint32_t detail;
} fyrd_script_list_def;

// Loading ------------------------------------------------------------------------------------------------------------

/// All modes give the same results.
typedef enum fyrd_script_mode {
    FYRD_SCRIPT_INCREMENTAL = 0, ///< As hoisted, and results stand until something that they read has changed.
    FYRD_SCRIPT_HOISTED,         ///< Hoisted and ordered. Nothing is kept between calls, so writes need no report.
    FYRD_SCRIPT_NAIVE,           ///< As written.
    FYRD_SCRIPT_CHECKING,        ///< As written, and slowly, watching the host: see `fyrd_script_check`.
} fyrd_script_mode;

typedef struct fyrd_script_diagnostic {
    const char *file;
    uint32_t line, column; ///< From 1; 0 for what concerns a whole file.
    const char *message;
    bool is_error;
} fyrd_script_diagnostic;

/// The definition is copied, but the arrays and strings that it points to must outlive the script.
typedef struct fyrd_script_def {
    fyrd_arena *arena; ///< Holds the script, and must outlive it. Nothing is taken from it after compiling.
    void *user;        ///< Passed to every callback.
    fyrd_script_mode mode;

    const fyrd_script_scope_def *scopes; ///< The first is a decision's scope unless it names another.
    const fyrd_script_data_def *data;
    const fyrd_script_link_def *links;
    const fyrd_script_list_def *lists;
    const fyrd_script_primitive_def *primitives;
    uint32_t scope_count, data_count, link_count, list_count, primitive_count;

    uint32_t (*random)(void *user); ///< 32 random bits, drawn only by effects. NULL: script may not use chance.
    int64_t (*now)(void *user);     ///< The game's time. NULL: decisions may have no cooldown.
    int64_t time_scale;             ///< What `cooldown = 1` is to `now`, up to 2^32. 0: 1.

    /// Hears of each error and warning during `fyrd_script_compile`, up to 1,000 of each. Optional.
    void (*report)(void *user, const fyrd_script_diagnostic *diagnostic);

    /// Optional. Blocks, loops and dear primitives become zones, and every primitive a count, all named "file:line".
    fyrd_profiler *profiler;

    uint64_t max_cost;   ///< Of one trigger or effect, or one decision over all its pairs, as written. 0: 2^30.
    uint32_t max_values; ///< Flags, variables and cooldowns that can be set at once. 0: 65,536.
    size_t cache_bytes;  ///< For results kept between calls. What does not fit is evaluated as if hoisted. 0: 32 MiB.
} fyrd_script_def;

/// Returns NULL, with the reason in `error`, if a registration is wrong or the arena is full.
fyrd_script *fyrd_script_create(const fyrd_script_def *def, fyrd_error *error);

/// Numbered from 1, each kind by itself. With 0, or any other that is unknown, a call does nothing and gives 0.
typedef struct fyrd_trigger {
    uint32_t id;
} fyrd_trigger;
typedef struct fyrd_effect {
    uint32_t id;
} fyrd_effect;
typedef struct fyrd_decision {
    uint32_t id;
} fyrd_decision;

// These five come before `fyrd_script_compile`, in any order, and it reports their errors. Strings are copied.

/// Lets script call an entity `name`: `BUL = { ... }`, `controls_state = 48`.
void fyrd_script_name(fyrd_script *script, uint32_t scope, const char *name, fyrd_entity entity);

/// Adds the decisions, scripted triggers and scripted effects of a file. `name` is what messages call it.
void fyrd_script_load(fyrd_script *script, const char *name, const void *bytes, size_t size);
void fyrd_script_load_file(fyrd_script *script, const char *path);

/// Makes a scripted trigger or effect callable by the host. `root` and `from` name their scopes; NULL: there is none.
fyrd_trigger fyrd_script_use_trigger(fyrd_script *script, const char *name, const char *root, const char *from);
fyrd_effect fyrd_script_use_effect(fyrd_script *script, const char *name, const char *root, const char *from);

/// Compiles all that was loaded, once. Returns false, with the first error in `error`, if there is any; the script then
/// has nothing to run. Which scripts compile is the same in every mode.
bool fyrd_script_compile(fyrd_script *script, fyrd_error *error);

// Reporting changes --------------------------------------------------------------------------------------------------

/// Reports a write to `entity`'s data, before the next evaluation. With 0 it is the world's, or everyone's.
void fyrd_script_changed(fyrd_script *script, uint32_t data, fyrd_entity entity);

/// Reports a new entity, once it is whole, and checks each decision's `allowed` for it. Those that exist at the start
/// need it only if they are to take decisions; those of a restored game must not have it.
void fyrd_script_created(fyrd_script *script, uint32_t scope, fyrd_entity entity);

/// Reports an entity that has ceased to exist, before its index is used again. Its flags, variables and cooldowns go.
/// The lists of other entities that held it have changed too: report their data.
void fyrd_script_destroyed(fyrd_script *script, uint32_t scope, fyrd_entity entity);

/// In FYRD_SCRIPT_CHECKING: returns false, naming the primitive, link or list, if one has changed its answer with no
/// report of a write to what it declares that it reads, or if a list has passed its size.
bool fyrd_script_check(const fyrd_script *script, fyrd_error *error);

// Running ------------------------------------------------------------------------------------------------------------

/// False if `root` does not exist. `from` need not: conditions on it are then false.
bool fyrd_script_test(fyrd_script *script, fyrd_trigger trigger, fyrd_entity root, fyrd_entity from);

/// Does nothing if `root` does not exist.
void fyrd_script_apply(fyrd_script *script, fyrd_effect effect, fyrd_entity root, fyrd_entity from);

typedef enum fyrd_decision_stage {
    FYRD_DECISION_SHOWN = 0, ///< Allowed, and its `target_root_trigger`, `target_trigger` and `visible` hold.
    FYRD_DECISION_AVAILABLE, ///< Shown, `available`, affordable, and past its cooldown.
} fyrd_decision_stage;

typedef struct fyrd_decision_pair {
    fyrd_entity root, target; ///< `target` is 0 for a decision that has none.
} fyrd_decision_pair;

/// Strings belong to the script, and are "" where it gives none.
typedef struct fyrd_decision_info {
    const char *name, *title, *description, *icon;
    uint32_t scope;
    bool has_target;
    uint32_t target_scope;
} fyrd_decision_info;

/// Decisions are numbered in the order of their loading.
uint32_t fyrd_script_decision_count(const fyrd_script *script);
fyrd_decision_info fyrd_decision_describe(const fyrd_script *script, fyrd_decision decision);

/// Returns decision 0 if there is none by that name. For loading: it compares strings.
fyrd_decision fyrd_script_find_decision(const fyrd_script *script, const char *name);

/// Finds the pairs that are at `stage`: root by root, and then by the targets' indexes. Writes the first `capacity`,
/// and returns how many there are. Give it all the roots at once, so that they share work.
size_t fyrd_decision_survey(fyrd_script *script, fyrd_decision decision, fyrd_decision_stage stage,
                            const fyrd_entity *roots, uint32_t root_count, fyrd_decision_pair *pairs, size_t capacity);

/// Whether a survey would find this pair. Any ids are safe to pass, so it can validate a command.
bool fyrd_decision_is(fyrd_script *script, fyrd_decision decision, fyrd_decision_stage stage, fyrd_decision_pair pair);

/// Pays the cost, starts the cooldown and applies `complete_effect`. Returns false, having done nothing, if the
/// decision is not available, or if there is no room for its cooldown.
bool fyrd_decision_take(fyrd_script *script, fyrd_decision decision, fyrd_decision_pair pair);

/// Its `ai_will_do`, in millionths: 1 if it has none.
int64_t fyrd_decision_weight(fyrd_script *script, fyrd_decision decision, fyrd_decision_pair pair);

// Explaining ---------------------------------------------------------------------------------------------------------

/// One line of a tooltip. Strings belong to the script.
typedef struct fyrd_script_condition {
    const char *text; ///< As written, or a `custom_trigger_tooltip`'s own. Show it as text, never as a format.
    const char *file;
    uint32_t line;
    uint32_t depth; ///< Its parent is the last one before it that is less deep.
    bool holds;
    bool has_amount;
    bool is_cooldown;
    bool is_price;     ///< It is a part of a decision's `cost`. Then:
    uint32_t currency; ///< the `detail` of the primitive that it is paid in,
    int64_t price;     ///< and how much of that, in millionths.
    int64_t amount; ///< In millionths: a comparison's left side, how many a loop found, or the cooldown that is left.
} fyrd_script_condition;

/// Write the first `capacity` conditions, as they were written, and return how many there are. Each is evaluated, even
/// after one has failed; those inside loops are left out. They change no state, cache or profile.
uint32_t fyrd_script_tooltip(const fyrd_script *script, fyrd_trigger trigger, fyrd_entity root, fyrd_entity from,
                             fyrd_script_condition *conditions, uint32_t capacity);

/// For FYRD_DECISION_AVAILABLE it gives only what that adds to being shown.
uint32_t fyrd_decision_tooltip(const fyrd_script *script, fyrd_decision decision, fyrd_decision_stage stage,
                               fyrd_decision_pair pair, fyrd_script_condition *conditions, uint32_t capacity);

/// Passes to `write`, piece by piece, an account for people of what runs once, per root, per target and per pair, and
/// of what wakes each part. With a `file`, only of what stands in it. Returns false as soon as `write` does.
bool fyrd_script_explain(const fyrd_script *script, const char *file,
                         bool (*write)(void *user, const char *bytes, size_t size), void *user);

// State --------------------------------------------------------------------------------------------------------------

typedef enum fyrd_script_value_kind {
    FYRD_SCRIPT_VARIABLE = 0, ///< In millionths.
    FYRD_SCRIPT_FLAG,         ///< 1.
    FYRD_SCRIPT_COOLDOWN,     ///< The time at which a decision may be taken again.
    FYRD_SCRIPT_ALLOWED,      ///< 1: a decision's `allowed` held.
} fyrd_script_value_kind;

/// All that a script remembers is a set of these. A number that is 0 is not kept.
typedef struct fyrd_script_value {
    fyrd_script_value_kind kind;
    const char *name;
    const char *scope; ///< NULL for a global flag or variable.
    fyrd_entity owner;
    const char *other_scope; ///< For `flag_@FROM`, or a cooldown's target; otherwise NULL.
    fyrd_entity other;
    int64_t number;
} fyrd_script_value;

/// A hash of the values, which costs nothing to ask for. It depends on neither the mode nor the order of writes.
uint64_t fyrd_script_hash(const fyrd_script *script);

/// For saving: start with `*cursor` at 0, and call until it returns false. Strings belong to the script.
bool fyrd_script_next_value(const fyrd_script *script, uint32_t *cursor, fyrd_script_value *value);

/// For restoring, after compiling: it compares strings. Returns false if the script uses no such name, if an entity
/// does not exist, or if there is no room.
bool fyrd_script_set_value(fyrd_script *script, const fyrd_script_value *value);

/// In values. A write that finds no room is left undone, and counted as a refusal.
fyrd_usage fyrd_script_value_usage(const fyrd_script *script);

/// In bytes. A refusal is a part of a script that is evaluated afresh for want of room.
fyrd_usage fyrd_script_cache_usage(const fyrd_script *script);

#ifdef __cplusplus
}
#endif

#endif
