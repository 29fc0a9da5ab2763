// The table of values, its hash, and saving and restoring it.
#include "engine/script/values.h"

#include <string.h>

#include "engine/core/random.h"
#include "engine/script/embed.h"
#include "engine/script/script_local.h"

// An entity's chain is of links: an item's number times VALUE_SIDES, plus the side on which it names the entity.
struct value {
    struct value_key key; // its symbol is NULL while the item is free
    int64_t number;
    uint32_t next_in_bucket; // or the next that is free
    uint32_t next_link[VALUE_SIDES], previous_link[VALUE_SIDES];
};

bool values_init(fyrd_script *script)
{
    struct values *values = &script->values;
    fyrd_arena *arena = script->def.arena;
    values->usage.capacity = script->def.max_values;
    while (values->bucket_mask < script->def.max_values - 1)
        values->bucket_mask = values->bucket_mask * 2 + 1;
    values->items = FYRD_RESERVE(arena, struct value, script->def.max_values + 1);
    values->buckets = FYRD_PUSH(arena, uint32_t, values->bucket_mask + 1);
    values->chains = FYRD_PUSH(arena, uint32_t *, script->def.scope_count);
    if (!values->items || !values->buckets || !values->chains)
        return false;
    for (uint32_t i = 0; i < script->def.scope_count; i++)
        if (script->host.scopes[i].holds_values &&
            !(values->chains[i] = FYRD_PUSH(arena, uint32_t, script->def.scopes[i].capacity + 1)))
            return false;
    return true;
}

static uint64_t hash_key(const struct value_key *key)
{
    uint64_t scopes = (uint64_t)key->scopes[VALUE_OWNER] << 8 | key->scopes[VALUE_OTHER];
    return random_mix(random_mix((key->symbol->hash + scopes * 0x9E3779B97F4A7C15ULL) ^ key->entities[VALUE_OWNER]) ^
                      key->entities[VALUE_OTHER]);
}

static bool same_key(const struct value_key *a, const struct value_key *b)
{
    return a->symbol == b->symbol && a->entities[0] == b->entities[0] && a->entities[1] == b->entities[1] &&
           a->scopes[0] == b->scopes[0] && a->scopes[1] == b->scopes[1];
}

// Where the key's item is linked, or would be.
static uint32_t *find(const struct values *values, const struct value_key *key, uint64_t hash)
{
    uint32_t *link = &values->buckets[hash & values->bucket_mask];
    while (*link && !same_key(&values->items[*link].key, key))
        link = &values->items[*link].next_in_bucket;
    return link;
}

int64_t values_get(const struct values *values, const struct value_key *key)
{
    uint32_t item = *find(values, key, hash_key(key));
    return item ? values->items[item].number : 0;
}

static uint32_t *chain_of(struct values *values, const struct value_key *key, uint32_t side)
{
    return &values->chains[key->scopes[side]][fyrd_entity_index(key->entities[side])];
}

static void join_chain(struct values *values, uint32_t item, uint32_t side)
{
    struct value *value = &values->items[item];
    uint32_t *chain = chain_of(values, &value->key, side), link = item * VALUE_SIDES + side;
    value->next_link[side] = *chain;
    if (*chain)
        values->items[*chain / VALUE_SIDES].previous_link[*chain % VALUE_SIDES] = link;
    *chain = link;
}

static void leave_chain(struct values *values, const struct value *value, uint32_t side)
{
    uint32_t next = value->next_link[side], previous = value->previous_link[side];
    if (next)
        values->items[next / VALUE_SIDES].previous_link[next % VALUE_SIDES] = previous;
    if (previous)
        values->items[previous / VALUE_SIDES].next_link[previous % VALUE_SIDES] = next;
    else
        *chain_of(values, &value->key, side) = next;
}

// Returns 0 if there is no room.
static uint32_t add(struct values *values, const struct value_key *key)
{
    if (values->usage.used == values->usage.capacity) {
        values->usage.refusals++;
        return 0;
    }
    uint32_t item = values->first_free ? values->first_free : ++values->ever_used;
    if (values->first_free)
        values->first_free = values->items[item].next_in_bucket;
    values->items[item] = (struct value){.key = *key};
    for (uint32_t side = 0; side < VALUE_SIDES; side++)
        if (key->entities[side])
            join_chain(values, item, side);
    values->usage.used++;
    values->usage.high_water = values->ever_used;
    return item;
}

static void drop(struct values *values, uint32_t *link)
{
    uint32_t item = *link;
    struct value *value = &values->items[item];
    for (uint32_t side = 0; side < VALUE_SIDES; side++)
        if (value->key.entities[side])
            leave_chain(values, value, side);
    *link = value->next_in_bucket;
    *value = (struct value){.next_in_bucket = values->first_free};
    values->first_free = item;
    values->usage.used--;
}

static uint64_t hash_value(uint64_t key_hash, int64_t number)
{
    return number ? random_mix(key_hash + (uint64_t)number) : 0;
}

bool values_set(fyrd_script *script, const struct value_key *key, int64_t number)
{
    struct values *values = &script->values;
    uint64_t hash = hash_key(key);
    uint32_t *link = find(values, key, hash);
    int64_t old = *link ? values->items[*link].number : 0;
    if (number == old)
        return true;
    if (!*link && !(*link = add(values, key)))
        return false;
    values->items[*link].number = number;
    values->hash += hash_value(hash, number) - hash_value(hash, old);
    if (number == 0)
        drop(values, link);
    script_report(script, script_symbol_source(script, key->symbol, key->scopes[VALUE_OWNER]),
                  key->entities[VALUE_OWNER]);
    return true;
}

void values_forget(fyrd_script *script, uint8_t scope, fyrd_entity entity)
{
    struct values *values = &script->values;
    if (!values->chains || !values->chains[scope])
        return;
    for (const uint32_t *chain = &values->chains[scope][fyrd_entity_index(entity)]; *chain;) {
        struct value_key key = values->items[*chain / VALUE_SIDES].key;
        values_set(script, &key, 0);
    }
}

void script_forget(fyrd_script *script)
{
    struct values *values = &script->values;
    for (uint32_t item = 1; item <= values->ever_used; item++) {
        struct value_key key = values->items[item].key;
        if (key.symbol)
            values_set(script, &key, 0);
    }
    values->ever_used = values->first_free = 0;
    for (uint32_t data = 0; data < script->def.data_count; data++)
        fyrd_script_changed(script, data, 0);
    for (uint32_t scope = 0; scope < script->def.scope_count; scope++) {
        script_report(script, &script->host.scopes[scope].existence, 0);
        script_report(script, &script->host.scopes[scope].population, 0);
    }
}

uint64_t fyrd_script_hash(const fyrd_script *script)
{
    return script->values.hash;
}

fyrd_usage fyrd_script_value_usage(const fyrd_script *script)
{
    return script->values.usage;
}

bool fyrd_script_next_value(const fyrd_script *script, uint32_t *cursor, fyrd_script_value *value)
{
    while (*cursor < script->values.ever_used) {
        const struct value *item = &script->values.items[++*cursor];
        if (!item->key.symbol)
            continue;
        *value = (fyrd_script_value){.kind = item->key.symbol->kind,
                                     .name = item->key.symbol->name,
                                     .scope = script_scope_name(script, item->key.scopes[VALUE_OWNER]),
                                     .owner = item->key.entities[VALUE_OWNER],
                                     .other_scope = script_scope_name(script, item->key.scopes[VALUE_OTHER]),
                                     .other = item->key.entities[VALUE_OTHER],
                                     .number = item->number};
        return true;
    }
    return false;
}

static bool restore_side(const fyrd_script *script, struct value_key *key, uint32_t side, const char *scope_name,
                         fyrd_entity entity)
{
    uint8_t scope = key->scopes[side] = host_find_scope(&script->def, scope_name);
    if (scope == NO_SCOPE)
        return true;
    key->entities[side] = entity;
    return scope != ANY_SCOPE && script->values.chains[scope] && script_exists(script, scope, entity);
}

bool fyrd_script_set_value(fyrd_script *script, const fyrd_script_value *value)
{
    if (!script->values.chains || (uint32_t)value->kind >= VALUE_KINDS || !value->name)
        return false;
    struct value_key key = {.symbol = name_table_find(&script->symbols[value->kind], value->name, strlen(value->name))};
    return key.symbol && restore_side(script, &key, VALUE_OWNER, value->scope, value->owner) &&
           restore_side(script, &key, VALUE_OTHER, value->other_scope, value->other) &&
           values_set(script, &key, value->number);
}
