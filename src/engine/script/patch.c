// Patching by key, and noticing when two mods change the same thing.
#include "engine/script/patch.h"

#include <string.h>

#include "engine/script/data_file.h"
#include "engine/script/names.h"

struct patch_item {
    struct patch_item *next;
    struct patch_item *earlier; // with the same key
    const struct data_node *node;
    struct patch_block *opened; // its items, once a mod has patched inside it

    const struct data_node *change; // the last one made to it, or inside it
    uint32_t changed_by;
    uint32_t source; // who gave `node`
    bool removed;

    const struct data_node *named_in; // the latest patch that gave it
    struct patch_item *sequel;        // what that gave next
};

struct patch_block {
    struct patch_item *first, *last;
    struct name_table latest; // key to patch_item
    const struct data_node *origin;
};

struct patcher {
    struct data_reader *reader;
    uint32_t source;
};

struct patch_block *patch_begin(struct data_reader *reader)
{
    struct patch_block *block = FYRD_PUSH(reader->arena, struct patch_block, 1);
    if (!block)
        data_out_of_memory(reader);
    return block;
}

// A new item goes after `after`, or else last.
static void insert(struct patcher patcher, struct patch_block *block, const struct data_node *node,
                   struct patch_item *after)
{
    struct patch_item *item = FYRD_PUSH(patcher.reader->arena, struct patch_item, 1);
    struct name_entry *entry = name_table_add(&block->latest, patcher.reader->arena, node->key, strlen(node->key));
    if (!item || !entry) {
        data_out_of_memory(patcher.reader);
        return;
    }
    after = after ? after : block->last;
    struct patch_item **link = after ? &after->next : &block->first;
    *item = (struct patch_item){.next = *link,
                                .earlier = entry->value,
                                .node = node,
                                .change = node,
                                .changed_by = patcher.source,
                                .source = patcher.source};
    *link = item;
    entry->value = item;
    if (!item->next)
        block->last = item;
}

static bool same_value(const struct data_node *a, const struct data_node *b)
{
    if (a->relation != b->relation || (a->kind == DATA_BLOCK) != (b->kind == DATA_BLOCK) ||
        strcmp(a->text, b->text) != 0)
        return false;
    for (a = a->first, b = b->first; a && b; a = a->next, b = b->next)
        if (!data_same(a->key, b->key) || !same_value(a, b))
            return false;
    return !a && !b;
}

static void report_conflict(struct patcher patcher, const struct patch_item *item, const struct data_node *node,
                            const char *outcome)
{
    if (item->changed_by == 0 || item->changed_by == patcher.source)
        return;
    struct data_place other = data_locate(patcher.reader, item->change);
    data_warning(patcher.reader, node, "mods conflict: '%.60s' is also %s at %s:%u:%u; %s", item->node->key,
                 item->removed ? "removed" : "set", other.path, other.line, other.column, outcome);
}

// Removes every item with the key of `latest`.
static void remove_all(struct patcher patcher, struct patch_item *latest, const struct data_node *change)
{
    for (struct patch_item *item = latest; item && !item->removed; item = item->earlier) {
        item->removed = true;
        item->change = change;
        item->changed_by = patcher.source;
    }
}

static struct patch_item *find(const struct patch_block *block, const char *key)
{
    return name_table_find(&block->latest, key, strlen(key));
}

static void remove_key(struct patcher patcher, struct patch_block *block, const struct data_node *name)
{
    if (name->kind == DATA_BLOCK || !*name->text) {
        data_value_error(patcher.reader, name, "'remove' needs keys; write 'remove = { first second }'");
        return;
    }
    struct patch_item *item = find(block, name->text);
    if (!item) {
        struct name_guess guess = {.word = name->text};
        for (item = block->first; item && patcher.reader->error_count < DATA_MAX_DIAGNOSTICS; item = item->next)
            name_guess_offer(&guess, item->node->key);
        data_value_error(patcher.reader, name, "there is no '%.60s' to remove%s%s%s", name->text,
                         guess.best ? "; did you mean '" : "", guess.best ? guess.best : "", guess.best ? "'?" : "");
    } else if (!item->removed) {
        report_conflict(patcher, item, name, "it is removed, since this mod comes later");
        remove_all(patcher, item, name);
    }
}

// A key that a mod repeats stays repeated: the first replaces what was there, and the rest follow it.
static void replace(struct patcher patcher, struct patch_block *block, const struct data_node *node)
{
    struct patch_item *item = find(block, node->key);
    if (item && item->source != patcher.source) {
        if (item->removed || item->opened || !same_value(item->node, node))
            report_conflict(patcher, item, node, "this one counts, since its mod comes later");
        remove_all(patcher, item, node);
    }
    insert(patcher, block, node, item);
}

static bool is_pairs(const struct data_node *node)
{
    DATA_EACH(item, node)
        if (item->relation == DATA_BARE)
            return false;
    return node->kind == DATA_BLOCK && !*node->text;
}

static bool open_item(struct data_reader *reader, struct patch_item *item)
{
    if (!item->opened && (item->opened = patch_begin(reader)))
        DATA_EACH(child, item->node)
            insert((struct patcher){reader, item->source}, item->opened, child, NULL);
    return item->opened;
}

static void apply_items(struct patcher patcher, struct patch_block *block, const struct data_node *patch);

static void apply_pair(struct patcher patcher, struct patch_block *block, const struct data_node *node)
{
    struct patch_item *item = find(block, node->key);
    if (item && item->removed && item->changed_by != patcher.source && node->kind == DATA_BLOCK) {
        report_conflict(patcher, item, node, "it stays removed, unless this mod uses 'replace'");
        return;
    }
    bool is_single = item && !item->removed && (!item->earlier || item->earlier->removed);
    bool merges =
        is_single && item->source != patcher.source && is_pairs(node) && (item->opened || is_pairs(item->node));
    if (!merges) {
        replace(patcher, block, node);
    } else if (open_item(patcher.reader, item)) {
        apply_items(patcher, item->opened, node);
        item->change = node;
        item->changed_by = patcher.source;
    }
}

// The items that a patch gave, in its order.
struct sequence {
    const struct data_node *patch;
    struct patch_item *first, *last;
    bool repeats; // some key
};

static void note(struct sequence *sequence, struct patch_item *item)
{
    if (!item || item->removed || item->named_in == sequence->patch)
        return;
    sequence->repeats |= *item->node->key && item->earlier && item->earlier->named_in == sequence->patch;
    item->named_in = sequence->patch;
    item->sequel = NULL;
    *(sequence->last ? &sequence->last->sequel : &sequence->first) = item;
    sequence->last = item;
}

// Where keys repeat, as `if` and `else` do, order has meaning: the patch's items take the places that they hold
// between them in the order that it gave them.
static void put_in_order(struct patch_block *block, struct sequence sequence)
{
    // `sequel` comes to link every item in the new order, as `next` is needed until the walk is over.
    struct patch_item *due = sequence.first, *first = NULL, **link = &first;
    for (struct patch_item *place = block->first; place; place = place->next) {
        struct patch_item *item = place->named_in == sequence.patch && due ? due : place;
        due = item == due ? due->sequel : due;
        block->last = *link = item;
        link = &item->sequel;
    }
    *link = NULL;
    for (struct patch_item *item = block->first = first; item; item = item->sequel)
        item->next = item->sequel;
}

static void apply_items(struct patcher patcher, struct patch_block *block, const struct data_node *patch)
{
    struct sequence sequence = {.patch = patch};
    DATA_EACH(node, patch) {
        bool removes = data_key_is(node, "remove"), replaces = data_key_is(node, "replace");
        if (node->relation == DATA_BARE) {
            insert(patcher, block, node, NULL);
            note(&sequence, block->last);
        } else if (removes && node->kind != DATA_BLOCK) {
            remove_key(patcher, block, node);
        } else if (removes) {
            DATA_EACH(name, node)
                remove_key(patcher, block, name);
        } else if (replaces && is_pairs(node)) {
            DATA_EACH(entry, node)
                replace(patcher, block, entry);
        } else if (replaces) {
            data_value_error(patcher.reader, node, "'replace' needs entries; write 'replace = { key = value }'");
        } else {
            apply_pair(patcher, block, node);
            note(&sequence, find(block, node->key));
        }
    }
    // A file's entries, whose block has an origin, keep their places.
    if (sequence.repeats && !block->origin)
        put_in_order(block, sequence);
}

void patch_apply(struct data_reader *reader, struct patch_block *block, const struct data_node *file, uint32_t source)
{
    struct patcher patcher = {reader, source};
    if (!block->origin)
        block->origin = file;
    if (source > 0)
        apply_items(patcher, block, file);
    else
        DATA_EACH(node, file)
            insert(patcher, block, node, NULL);
}

static const struct data_node *link_items(struct data_reader *reader, const struct patch_block *block)
{
    const struct data_node *first = NULL, **tail = &first;
    for (const struct patch_item *item = block->first; item; item = item->next) {
        if (item->removed)
            continue;
        struct data_node *node = FYRD_RESERVE(reader->arena, struct data_node, 1);
        if (!node) {
            data_out_of_memory(reader);
            break;
        }
        *node = *item->node;
        node->next = NULL;
        if (item->opened)
            node->first = link_items(reader, item->opened);
        *tail = node;
        tail = &node->next;
    }
    return first;
}

const struct data_node *patch_finish(struct data_reader *reader, const struct patch_block *block)
{
    struct data_node *root = FYRD_RESERVE(reader->arena, struct data_node, 1);
    if (!root) {
        data_out_of_memory(reader);
        return &data_empty_block;
    }
    *root = block->origin ? *block->origin : data_empty_block;
    root->first = link_items(reader, block);
    return root;
}
