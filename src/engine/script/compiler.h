// The compiler's state, and the parts of it that triggers, effects and decisions share.
//
// A function that returns a node returns NULL after reporting an error, and its caller goes on to the next item.
#ifndef FYRD_ENGINE_SCRIPT_COMPILER_H
#define FYRD_ENGINE_SCRIPT_COMPILER_H

#include "engine/script/script_local.h"

enum {
    MAX_NODES = 500000, // items and nodes of a whole script, with each use of a scripted trigger or effect written out
    MAX_NESTING = 256,  // of blocks, likewise
    MAX_OWN_SLOTS = NO_SLOT - FROM_SLOT - 1, // loops and links inside one another
};

// A scripted trigger or effect. Which of the two shows where it is used.
struct definition {
    const struct data_node *entry;
    struct definition *next;
    const struct definition *caller; // while it is being written out
    bool is_decision, active, used, failed;
};

// A trigger or an effect that the host has asked for, by its name or by its block.
struct request {
    struct request *next;
    const char *title;
    const struct data_node *block;
    uint8_t root_scope, from_scope;
    bool is_effect;
};

// What has been loaded, until it is compiled.
struct loading {
    struct data_reader *reader;
    struct data_reader own_reader;
    struct name_table definitions, texts;
    struct definition *first_definition, *last_definition; // decisions too
    struct request *first_request, *last_request;
    uint32_t trigger_count, effect_count, decision_count;
};

// A scope, as the script sees it.
struct frame {
    const char *label;
    uint8_t slot, scope;
    bool may_be_missing;
};

struct compiler {
    fyrd_script *script;
    struct data_reader *reader;
    const char **file_names; // by the reader's numbers, once they have been copied
    const struct definition *current;
    uint32_t node_count, nesting;
    bool stopped;  // a limit has been reported
    bool is_trial; // nothing that it makes is kept

    struct frame root, from, frames[MAX_NESTING + 2];
    uint32_t depth; // the current scope's frame
    uint8_t slot_count;
    bool in_effect;    // anywhere in one, its limits too
    bool in_long_loop; // over a list that takes a radius
    const struct symbol *temporaries[MAX_TEMPORARIES];
    uint32_t temporary_count;
};

// The links and guards that lead to the scopes that one item names. They enclose its node.
struct wrap {
    struct node *steps[2 * SLOT_COUNT];
    uint32_t count;
    uint8_t slot_count; // to go back to
};

// compiler.c ---------------------------------------------------------------------------------------------------------

// Starts on a block whose ROOT and FROM are of these scopes.
void compiler_begin(struct compiler *compiler, uint8_t root_scope, uint8_t from_scope, bool from_may_be_missing,
                    bool in_effect);

static inline const struct frame *compiler_this(const struct compiler *compiler)
{
    return &compiler->frames[compiler->depth];
}

// With NULL `text`, the item is quoted whole.
const struct origin *compiler_origin(struct compiler *compiler, const struct data_node *item, const char *text);
struct node *compiler_node(struct compiler *compiler, enum node_kind kind, const struct origin *origin);
struct node *compiler_constant(struct compiler *compiler, int64_t number, const struct origin *origin);
struct node *compiler_parent(struct compiler *compiler, enum node_kind kind, struct node *first,
                             const struct origin *origin);
struct node *compiler_finish(struct compiler *compiler, struct node *node);

// Copies into the script's arena. Gives "" after reporting that it is full.
const char *compiler_keep(struct compiler *compiler, const char *text);

// Counts one more item. Returns false, from then on, once it has reported a limit of size or nesting.
bool compiler_within_limits(struct compiler *compiler, const struct data_node *item);

// Reports a cost above the host's limit.
bool compiler_check_cost(struct compiler *compiler, const struct data_node *item, uint64_t cost);

// The meaning of a name in a scope; failing that, its meaning in any other; failing that, NULL.
const struct word *compiler_word(const struct compiler *compiler, const char *name, size_t length, uint8_t scope);

// Likewise, even if it is a quantity that has yielded to a variable.
const struct word *compiler_host_word(const struct compiler *compiler, const char *name, size_t length, uint8_t scope);

// Reports a word that has no meaning in `scope`.
bool compiler_check_scope(struct compiler *compiler, const struct data_node *item, const struct word *word,
                          uint8_t scope);

// Offers a table's names, but no more of them than can be compared in a moment.
void compiler_offer(const struct compiler *compiler, struct name_guess *guess, const struct name_table *table);

// Reports "unknown `what` 'word'", with the guess if there is one, at the item's value or its key.
void compiler_report_unknown(struct compiler *compiler, const struct data_node *item, bool at_value, const char *what,
                             const struct name_guess *guess);

// Checks `key = { }`, or `key = yes`.
bool compiler_read_block(struct compiler *compiler, const struct data_node *item);
bool compiler_read_yes(struct compiler *compiler, const struct data_node *item, bool *yes);

// Checks that an item is not compared by < or >, and sets `*negated` if it is by !=.
bool compiler_read_equality(struct compiler *compiler, const struct data_node *item, bool *negated);

// compile_scope.c ----------------------------------------------------------------------------------------------------

enum resolution { UNKNOWN_NAME, RESOLVED, REPORTED };

void wrap_begin(const struct compiler *compiler, struct wrap *wrap);

// Returns `inner` inside the wrap's steps. It may be NULL, which is passed on.
struct node *wrap_close(struct compiler *compiler, struct wrap *wrap, struct node *inner, bool is_effect);

// Resolves `FROM`, `owner`, `BUL` or `FROM.owner`. A name is looked for first in `expected`, which may be ANY_SCOPE.
enum resolution resolve_scope(struct compiler *compiler, struct wrap *wrap, const struct data_node *item,
                              const char *text, size_t length, uint8_t expected, struct frame *out);

// As resolve_scope, for all of an item's value, which must be of `expected`. Reports what is wrong.
bool compile_scope_value(struct compiler *compiler, struct wrap *wrap, const struct data_node *item, uint8_t expected,
                         struct frame *out);

// The next free slot, or NO_SLOT after reporting that there is none.
uint8_t compiler_take_slot(struct compiler *compiler, const struct data_node *item);

// compile_value.c ----------------------------------------------------------------------------------------------------

// Notes the flags and variables that a tree sets, so that a use can come before them.
void declare_values(struct compiler *compiler, const struct data_node *block);

// Finds or makes a symbol. Returns NULL after reporting that the arena is full.
struct symbol *compiler_symbol(struct compiler *compiler, fyrd_script_value_kind kind, const char *name, size_t length);

// Whether the value is to be read as a constant, rather than as the name of a variable or a quantity.
bool is_literal(const struct data_node *item);

// An operand, from the item's value or its key. If a key names no number, `*found` is false and nothing is reported.
struct node *compile_number(struct compiler *compiler, struct wrap *wrap, const struct data_node *item,
                            const struct origin *origin);
struct node *compile_key_number(struct compiler *compiler, struct wrap *wrap, const struct data_node *item,
                                const struct origin *origin, bool *found);

// Compares `left` with the item's value, by the item's operator.
struct node *compile_comparison(struct compiler *compiler, struct wrap *wrap, struct node *left,
                                const struct data_node *item, const struct origin *origin);

// The words that read or write a flag or a variable.
struct node *compile_value_word(struct compiler *compiler, struct wrap *wrap, const struct word *word,
                                const struct data_node *item, const struct origin *origin);

// compile_call.c -----------------------------------------------------------------------------------------------------

// A call with no operands yet, whose subject is in `subject`.
struct node *compile_bare_call(struct compiler *compiler, const struct binding *binding, const struct frame *subject,
                               const struct origin *origin);

struct node *compile_argument(struct compiler *compiler, struct wrap *wrap, const struct binding *binding,
                              uint32_t index, const struct data_node *item, const struct origin *origin);

// A test, a comparison of a measure, or an effect.
struct node *compile_primitive(struct compiler *compiler, struct wrap *wrap, const struct word *word,
                               const struct data_node *item, const struct origin *origin);

// compile_block.c ----------------------------------------------------------------------------------------------------

// Keys that a block's owner reads for itself: NULL, or a list that ends with NULL.
typedef const char *const *own_keys;

// A block's items, as an AND or a sequence. An item with an error is left out.
struct node *compile_block(struct compiler *compiler, const struct data_node *block, own_keys skipped, bool is_effect,
                           const struct origin *origin);

struct node *compile_in_scope(struct compiler *compiler, struct frame frame, const struct data_node *block,
                              own_keys skipped, bool is_effect, const struct origin *origin);
struct node *compile_definition(struct compiler *compiler, struct definition *definition, bool is_effect,
                                const struct origin *origin);

// Gives a whole trigger its own temporaries, if it has any.
struct node *compile_closed(struct compiler *compiler, struct node *node);

// A whole trigger or effect, after compiler_begin. Passes a NULL block on.
struct node *compile_whole(struct compiler *compiler, const struct data_node *block, const struct origin *origin);

// compile_loop.c -----------------------------------------------------------------------------------------------------

// A loop with no children, over a list of the current scope. It has no slot yet.
struct node *compile_list(struct compiler *compiler, const struct binding *list, const struct origin *origin);

struct node *compile_loop(struct compiler *compiler, struct wrap *wrap, const struct word *word,
                          const struct data_node *item, const struct origin *origin);
struct node *compile_count(struct compiler *compiler, const struct data_node *item, const struct origin *origin);
struct node *compile_chance(struct compiler *compiler, const struct word *word, const struct data_node *item,
                            const struct origin *origin);

// compile_decision.c -------------------------------------------------------------------------------------------------

// An entry is a decision if it has a key that only decisions have.
bool is_decision(const struct data_node *entry);
void compile_decision(struct compiler *compiler, const struct data_node *entry, struct decision *decision);

#endif
