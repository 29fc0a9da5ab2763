// The compiler's small change: nodes, their origins, and the checks and messages that every construct shares.
#include "engine/script/compiler.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "engine/core/error.h"
#include "engine/script/schema.h"

enum { MOST_OFFERS = 2000, LONGEST_ORIGIN = 160 };

void compiler_begin(struct compiler *compiler, uint8_t root_scope, uint8_t from_scope, bool from_may_be_missing,
                    bool in_effect)
{
    // An effect may destroy any scope as it goes.
    compiler->root = (struct frame){"ROOT", root_scope == NO_SCOPE ? NO_SLOT : ROOT_SLOT, root_scope, in_effect};
    compiler->from = (struct frame){"FROM", from_scope == NO_SCOPE ? NO_SLOT : FROM_SLOT, from_scope,
                                    in_effect || from_may_be_missing};
    compiler->frames[0] = compiler->root;
    compiler->depth = 0;
    compiler->slot_count = FROM_SLOT + 1;
    compiler->in_effect = in_effect;
    compiler->in_long_loop = false;
    compiler->temporary_count = WEIGHT_TEMPORARY + 1;
}

static void *check_room(struct compiler *compiler, void *memory)
{
    if (!memory) {
        data_out_of_memory(compiler->reader);
        compiler->stopped = true;
    }
    return memory;
}

// Each use of a scripted trigger or effect would otherwise have its own copies.
const char *compiler_keep(struct compiler *compiler, const char *text)
{
    if (compiler->is_trial)
        return "";
    struct name_table *texts = &compiler->script->loading->texts;
    size_t length = strlen(text);
    char *copy = name_table_find(texts, text, length);
    if (copy && strcmp(copy, text) == 0)
        return copy;
    if (!(copy = check_room(compiler, FYRD_RESERVE(compiler->script->def.arena, char, length + 1))))
        return "";
    memcpy(copy, text, length + 1);
    struct name_entry *entry = check_room(compiler, name_table_add(texts, compiler->reader->arena, copy, length));
    if (entry)
        entry->value = copy;
    return copy;
}

struct line {
    char text[LONGEST_ORIGIN + sizeof "..."];
    size_t length;
};

static void append(struct line *line, const char *text)
{
    for (; *text && line->length <= LONGEST_ORIGIN; text++)
        line->text[line->length++] = (char)((uint8_t)*text < ' ' ? ' ' : *text);
}

static void append_item(struct line *line, const struct data_node *item)
{
    static const char *const signs[] = {"", " = ", " == ", " != ", " < ", " <= ", " > ", " >= ", " ?= "};
    const char *quote = item->kind == DATA_QUOTED ? "\"" : "";
    append(line, item->key);
    append(line, signs[item->relation]);
    append(line, item->kind == DATA_BLOCK ? "{ " : quote);
    append(line, item->text);
    for (const struct data_node *child = item->first; child && line->length <= LONGEST_ORIGIN; child = child->next) {
        append_item(line, child);
        append(line, " ");
    }
    append(line, item->kind == DATA_BLOCK ? "}" : quote);
}

// The item on one line, cut between characters if it is long.
static const char *quote_item(struct compiler *compiler, const struct data_node *item)
{
    struct line line = {0};
    append_item(&line, item);
    if (line.length > LONGEST_ORIGIN) {
        do
            line.length--;
        while (line.length > 0 && (line.text[line.length] & 0xC0) == 0x80);
        memcpy(line.text + line.length, "...", sizeof "...");
    }
    return compiler_keep(compiler, line.text);
}

const struct origin *compiler_origin(struct compiler *compiler, const struct data_node *item, const char *text)
{
    static const struct origin nowhere = {.text = "", .scope = "", .file = ""};
    if (compiler->is_trial || item->file >= compiler->reader->file_count)
        return &nowhere;
    struct origin *origin = check_room(compiler, FYRD_RESERVE(compiler->script->def.arena, struct origin, 1));
    if (!origin)
        return &nowhere;
    if (!compiler->file_names[item->file])
        compiler->file_names[item->file] = compiler_keep(compiler, data_locate(compiler->reader, item).path);
    *origin = (struct origin){.text = text ? compiler_keep(compiler, text) : quote_item(compiler, item),
                              .scope = compiler_this(compiler)->label,
                              .file = compiler->file_names[item->file],
                              .line = data_line(compiler->reader, item)};
    return origin;
}

struct node *compiler_node(struct compiler *compiler, enum node_kind kind, const struct origin *origin)
{
    compiler->node_count++;
    struct node *node = check_room(compiler, node_make(compiler->script->def.arena, kind, origin));
    if (node)
        node->is_effect = kind >= NODE_SEQUENCE;
    return node;
}

struct node *compiler_finish(struct compiler *compiler, struct node *node)
{
    return node_summarise(&compiler->script->host, node);
}

struct node *compiler_constant(struct compiler *compiler, int64_t number, const struct origin *origin)
{
    struct node *node = compiler_node(compiler, NODE_CONSTANT, origin);
    if (node)
        node->constant.number = number;
    return node;
}

struct node *compiler_parent(struct compiler *compiler, enum node_kind kind, struct node *first,
                             const struct origin *origin)
{
    struct node *node = compiler_node(compiler, kind, origin);
    if (node)
        node->first = first;
    return compiler_finish(compiler, node);
}

bool compiler_check_cost(struct compiler *compiler, const struct data_node *item, uint64_t cost)
{
    uint64_t limit = compiler->script->def.max_cost;
    return cost <= limit || data_error(compiler->reader, item,
                                       "'%.60s' may take %s%" PRIu64 " steps, and the limit is %" PRIu64
                                       "; nest fewer loops, or loop over shorter lists",
                                       item->key, cost >= COST_LIMIT ? "over " : "", cost, limit);
}

static bool fits(const struct word *word, uint8_t scope)
{
    return word->scope == scope || word->scope == NO_SCOPE || scope == ANY_SCOPE;
}

const struct word *compiler_host_word(const struct compiler *compiler, const char *name, size_t length, uint8_t scope)
{
    const struct word *first = name_table_find(&compiler->script->host.words, name, length);
    for (const struct word *word = first; word; word = word->next)
        if (fits(word, scope))
            return word;
    return first;
}

const struct word *compiler_word(const struct compiler *compiler, const char *name, size_t length, uint8_t scope)
{
    const struct word *word = compiler_host_word(compiler, name, length, scope);
    if (!word || word->kind != WORD_MEASURE || !word->binding->primitive->yields)
        return word;
    const struct symbol *variable = name_table_find(&compiler->script->symbols[FYRD_SCRIPT_VARIABLE], name, length);
    return variable && variable->is_set ? NULL : word;
}

static const char *scope_in_words(const struct compiler *compiler, uint8_t scope)
{
    const char *name = script_scope_name(compiler->script, scope);
    return name ? name : "of the world";
}

bool compiler_check_scope(struct compiler *compiler, const struct data_node *item, const struct word *word,
                          uint8_t scope)
{
    if (fits(word, scope))
        return true;
    char homes[256] = "";
    for (const struct word *other = word; other; other = other->next)
        snprintf(homes + strlen(homes), sizeof homes - strlen(homes), "%s%s", *homes ? " or " : "",
                 scope_in_words(compiler, other->scope));
    return data_error(compiler->reader, item, "'%s' is used in the scope %s; it belongs in the scope %s", word->name,
                      scope_in_words(compiler, scope), homes);
}

void compiler_offer(const struct compiler *compiler, struct name_guess *guess, const struct name_table *table)
{
    if (compiler->reader->error_count >= DATA_MAX_DIAGNOSTICS)
        return;
    for (uint32_t i = 0, offers = 0; i < table->capacity && offers < MOST_OFFERS; i++)
        if (table->entries[i].name) {
            name_guess_offer(guess, table->entries[i].name);
            offers++;
        }
}

void compiler_report_unknown(struct compiler *compiler, const struct data_node *item, bool at_value, const char *what,
                             const struct name_guess *guess)
{
    (at_value ? data_value_error : data_error)(compiler->reader, item, "unknown %s '%.60s'%s%s%s", what, guess->word,
                                               guess->best ? "; did you mean '" : "", guess->best ? guess->best : "",
                                               guess->best ? "'?" : "");
}

bool compiler_read_equality(struct compiler *compiler, const struct data_node *item, bool *negated)
{
    bool is_equality =
        item->relation == DATA_ASSIGN || item->relation == DATA_EQUAL || item->relation == DATA_IF_EXISTS;
    if (negated)
        *negated = item->relation == DATA_NOT_EQUAL;
    return is_equality || (negated && *negated) ||
           data_error(compiler->reader, item, "'%.60s' is not a number to compare; write '='", item->key);
}

bool compiler_read_block(struct compiler *compiler, const struct data_node *item)
{
    return data_read_block(compiler->reader, item) && compiler_read_equality(compiler, item, NULL);
}

bool compiler_read_yes(struct compiler *compiler, const struct data_node *item, bool *yes)
{
    bool negated;
    if (!compiler_read_equality(compiler, item, &negated) || !data_read_bool(compiler->reader, item, yes))
        return false;
    *yes ^= negated;
    return true;
}

bool compiler_within_limits(struct compiler *compiler, const struct data_node *item)
{
    // An item with an error counts too, or a script that is all errors could be written out for ever.
    if (!compiler->stopped && ++compiler->node_count > MAX_NODES) {
        compiler->stopped = true;
        data_error(compiler->reader, item,
                   "the script has more than %d parts, with each use of a scripted trigger or effect written out",
                   MAX_NODES);
    }
    if (!compiler->stopped && compiler->nesting > MAX_NESTING) {
        compiler->stopped = true;
        data_error(compiler->reader, item,
                   "blocks are nested more than %d deep, counting scripted triggers and effects", MAX_NESTING);
    }
    return !compiler->stopped;
}
