// Resolves entries by name, hashes them, and reads materials and graphics.
#include "forge/library_local.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

#include "engine/core/random.h"
#include "engine/gfx/pack.h"

enum { MAX_ENTRIES = 16384 };

const char *const clip_names[MODEL_CLIPS] = {"idle", "walk", "attack", "die"};

static const char *const kind_names[ENTRY_KIND_COUNT] = {"material", "part", "animation", "graphic", "icon"};

static const char *const pattern_names[PATTERN_COUNT] = {
    "plain",   "cloth",  "mail", "timber", "planks", "strakes", "thatch",  "tiles",
    "courses", "mottle", "bark", "birch",  "crag",   "leaves",  "stripes",
};

void *loader_push(struct loader *loader, size_t count, size_t size)
{
    void *memory = fyrd_arena_push(loader->reader->arena, count, size, alignof(max_align_t));
    if (!memory)
        data_out_of_memory(loader->reader);
    return memory;
}

const char *loader_where(struct loader *loader, const struct data_node *node)
{
    struct data_place place = data_locate(loader->reader, node);
    size_t size = strlen(place.path) + sizeof ":4294967295:4294967295";
    char *text = loader_push(loader, size, 1);
    if (text)
        snprintf(text, size, "%s:%u:%u", place.path, place.line, place.column);
    return text;
}

uint64_t loader_name_hash(const char *name)
{
    uint64_t hash = 1;
    for (; *name; name++)
        hash = random_mix(hash + (uint64_t)tolower((unsigned char)*name));
    return hash | 1;
}

static bool read_number(struct loader *loader, const struct data_node *node, float min, float max, float *out)
{
    enum { SCALE = 10000 };
    int64_t value = 0;
    if (!data_read_scaled(loader->reader, node, SCALE, llroundf(min * SCALE), llroundf(max * SCALE), &value))
        return false;
    *out = (float)value / SCALE;
    return true;
}

uint32_t loader_numbers(struct loader *loader, const struct data_node *node, uint32_t least, uint32_t most, float min,
                        float max, float *out)
{
    if (!node)
        return 0;
    bool bare = node->kind != DATA_BLOCK || most == 1;
    uint32_t count = bare ? 1 : data_count(node, NULL), index = 0;
    if (count < least || count > most) {
        if (least == most)
            data_value_error(loader->reader, node, "expected %u numbers, not %u", least, count);
        else
            data_value_error(loader->reader, node, "expected %u to %u numbers, not %u", least, most, count);
        return 0;
    }
    if (bare)
        return read_number(loader, node, min, max, out);
    DATA_EACH(number, node) {
        if (number->relation != DATA_BARE)
            return data_error(loader->reader, number, "expected a number, not the key '%s'", number->key);
        if (!read_number(loader, number, min, max, &out[index++]))
            return 0;
    }
    return count;
}

void loader_vector(struct loader *loader, const struct data_node *node, float min, float max, struct vec3 *out)
{
    float values[3] = {0};
    uint32_t count = node && node->kind == DATA_BLOCK ? 3 : 1;
    if (loader_numbers(loader, node, count, count, min, max, values))
        *out = count == 3 ? vec3(values[0], values[1], values[2]) : vec3(values[0], values[0], values[0]);
}

uint32_t loader_ages(struct loader *loader, const struct data_node *node)
{
    float listed[MODEL_AGES];
    uint32_t ages = 0;
    for (uint32_t i = loader_numbers(loader, node, 1, MODEL_AGES, 1, MODEL_AGES, listed); i-- > 0;)
        ages |= 1U << ((uint32_t)listed[i] - 1);
    return ages;
}

void loader_gather(struct loader *loader, const struct data_node *block, struct data_names names,
                   const struct data_node **found)
{
    for (size_t i = 0; i < names.count; i++)
        found[i] = NULL;
    if (!data_read_block(loader->reader, block))
        return;
    DATA_EACH(node, block) {
        int32_t index = data_read_key(loader->reader, node, names);
        if (index >= 0)
            found[index] = node;
    }
}

// Three bytes as on the screen, or the word `player`.
static void read_paint(struct loader *loader, const struct data_node *node, struct paint *paint)
{
    float bytes[3] = {0};
    if (node && node->kind != DATA_BLOCK && data_same(node->text, "player")) {
        *paint = (struct paint){.player = 0.78F};
    } else if (loader_numbers(loader, node, 3, 3, 0, 255, bytes)) {
        struct vec3 colour = vec3_scale(vec3(bytes[0], bytes[1], bytes[2]), 1.0F / 255);
        *paint = (struct paint){.colour = vec3_multiply(colour, colour)};
    }
}

static void read_later(struct loader *loader, const struct data_node *block, struct material *material)
{
    if (!data_read_block(loader->reader, block))
        return;
    if (data_count(block, NULL) != MODEL_AGES - 1) {
        data_value_error(loader->reader, block, "expected %d materials, one for each later age", MODEL_AGES - 1);
        return;
    }
    const struct material **next = &material->in_age[1];
    DATA_EACH(node, block) {
        const struct entry *entry = loader_resolve(loader, node, node->text, ENTRY_MATERIAL);
        *next++ = entry ? entry->value : NULL;
    }
}

static const struct material *read_material(struct loader *loader, const struct data_node *block)
{
    enum { COLOUR, SECOND, PATTERN, GRAIN, SHINE, METAL, GLOW, SHEER, LATER, KEYS };
    static const char *const keys[KEYS] = {"colour", "second", "pattern", "grain", "shine",
                                           "metal",  "glow",   "sheer",   "later"};
    const struct data_node *found[KEYS];
    struct material *material = loader_push(loader, 1, sizeof *material);
    if (!material)
        return NULL;
    loader_gather(loader, block, (struct data_names)DATA_NAMES(keys), found);
    read_paint(loader, data_require(loader->reader, block, "colour"), &material->first);
    material->second = material->first;
    read_paint(loader, found[SECOND], &material->second);
    int32_t pattern = PATTERN_PLAIN;
    data_read_enum(loader->reader, found[PATTERN], "pattern", (struct data_names)DATA_NAMES(pattern_names), &pattern);
    material->pattern = (enum pattern)pattern;
    material->grain = 10;
    loader_numbers(loader, found[GRAIN], 1, 1, 0.5F, 1000, &material->grain);
    loader_numbers(loader, found[SHINE], 1, 1, 0, 2, &material->shine);
    loader_numbers(loader, found[METAL], 1, 1, 0, 1, &material->metal);
    loader_numbers(loader, found[GLOW], 1, 1, 0, 2, &material->glow);
    loader_numbers(loader, found[SHEER], 1, 1, 0, 1, &material->sheer);
    read_later(loader, found[LATER], material);
    return material;
}

static bool is_graphic_name(const char *name)
{
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
    return name[length] == '\0' && length > 0 && length < PACK_NAME_SIZE;
}

static const struct model *read_graphic(struct loader *loader, const struct data_node *block, bool icon)
{
    static const char *const keys[] = {"directions", "seed", "airborne", "idle", "walk", "attack", "die", "extra"};
    struct model *model = loader_push(loader, 1, sizeof *model);
    if (!model)
        return NULL;
    if (!is_graphic_name(block->key))
        data_error(loader->reader, block, "a graphic's name is 1 to %d letters, digits and underscores",
                   PACK_NAME_SIZE - 1);
    int32_t directions = 1, seed = 0;
    data_read_int(loader->reader, data_find(block, "directions"), 1, MODEL_MAX_DIRECTIONS, &directions);
    data_read_int(loader->reader, data_find(block, "seed"), 0, INT32_MAX, &seed);
    data_read_bool(loader->reader, data_find(block, "airborne"), &model->airborne);
    model->icon = icon;
    model->airborne |= icon;
    model->name = block->key;
    model->where = loader_where(loader, block);
    model->directions = (uint32_t)directions;
    model->seed = random_mix((uint64_t)seed + 1);
    model->root = read_item(loader, block, ITEM_GROUP, (struct data_names)DATA_NAMES(keys));
    read_clips(loader, block, model);
    return model;
}

// Comments and layout leave no trace in the tree, so editing them rebuilds nothing.
static uint64_t hash_tree(const struct data_node *node, uint64_t hash)
{
    hash = XXH3_64bits_withSeed(node->key, strlen(node->key) + 1, hash);
    hash = XXH3_64bits_withSeed(node->text, strlen(node->text) + 1, hash);
    DATA_EACH(item, node)
        hash = hash_tree(item, hash);
    return random_mix(hash + node->kind);
}

static void read_entry(struct loader *loader, struct entry *entry)
{
    struct entry *outer = loader->current;
    uint32_t outer_base = loader->base;
    loader->current = entry;
    loader->base = loader->depth;
    entry->started = true;
    entry->hash = hash_tree(entry->node, 0);
    data_describe(loader->reader, kind_names[entry->kind], entry->name);
    if (entry->kind == ENTRY_MATERIAL)
        entry->value = read_material(loader, entry->node);
    else if (entry->kind == ENTRY_PART)
        entry->value = read_item(loader, entry->node, ITEM_GROUP, (struct data_names){0});
    else if (entry->kind == ENTRY_ANIMATION)
        entry->value = read_animation(loader, entry->node);
    else
        entry->value = read_graphic(loader, entry->node, entry->kind == ENTRY_ICON);
    entry->finished = true;
    loader->current = outer;
    loader->base = outer_base;
    data_describe(loader->reader, outer ? kind_names[outer->kind] : NULL, outer ? outer->name : NULL);
}

static void report_unknown(struct loader *loader, const struct data_node *node, const char *what,
                           struct data_names names, const char *name)
{
    const char *nearest = data_names_nearest(names, name);
    if (nearest)
        data_error(loader->reader, node, "unknown %s '%s'; did you mean '%s'?", what, name, nearest);
    else
        data_error(loader->reader, node, "unknown %s '%s'", what, name);
}

const struct entry *loader_resolve(struct loader *loader, const struct data_node *node, const char *name,
                                   enum entry_kind kind)
{
    struct data_names names = DATA_NAMES_IN(loader->entries, loader->count, name);
    int32_t index = data_names_find(names, name);
    if (index < 0) {
        report_unknown(loader, node, kind_names[kind], names, name);
        return NULL;
    }
    struct entry *entry = &loader->entries[index];
    if (entry->kind != kind) {
        data_value_error(loader->reader, node, "'%s' is of the kind %s, and the kind %s belongs here", name,
                         kind_names[entry->kind], kind_names[kind]);
        return NULL;
    }
    if (entry->started && !entry->finished) {
        data_value_error(loader->reader, node, "%s '%s' uses itself, directly or through others", kind_names[kind],
                         name);
        return NULL;
    }
    if (!entry->started)
        read_entry(loader, entry);
    loader->current->hash = random_mix(loader->current->hash + entry->hash);
    return entry;
}

static void list_entries(struct loader *loader, const struct data_node *entries)
{
    DATA_EACH(node, entries) {
        int32_t kind = data_names_find((struct data_names)DATA_NAMES(kind_names), node->text);
        if (kind < 0 || node->kind != DATA_BLOCK || node->relation != DATA_ASSIGN)
            data_error(loader->reader, node,
                       "expected NAME = KIND { ... }, where KIND is material, part, animation, graphic or icon");
        else if (data_names_find((struct data_names)DATA_NAMES_IN(loader->entries, loader->count, name), node->key) >=
                 0)
            data_error(loader->reader, node, "there is already an entry named '%s'; rename one of them", node->key);
        else if (loader->count == MAX_ENTRIES)
            data_error(loader->reader, node, "there may be at most %d entries", MAX_ENTRIES);
        else
            loader->entries[loader->count++] = (struct entry){node->key, node, (enum entry_kind)kind, .hash = 0};
    }
}

// Returns how many such keys there are under `block`, and lists their values if `names` is not NULL.
static size_t list_values(const struct data_node *block, const char *key, const char **names)
{
    size_t count = 0;
    DATA_EACH(node, block) {
        bool wanted = data_key_is(node, key);
        if (wanted && names)
            names[count] = node->text;
        count += wanted ? 1 : list_values(node, key, names ? names + count : NULL);
    }
    return count;
}

static void check_clip_names(struct loader *loader, const struct data_node *node, struct data_names names, bool listed)
{
    listed |= data_key_is(node, "only") || data_key_is(node, "except");
    if (listed && node->kind != DATA_BLOCK && data_names_find(names, node->text) < 0)
        report_unknown(loader, node, "animation", names, node->text);
    DATA_EACH(inner, node)
        check_clip_names(loader, inner, names, listed);
}

// As with joints, a name that no graphic has is a slip.
static void check_clip_lists(struct loader *loader, const struct data_node *entries)
{
    const char **names = loader_push(loader, MODEL_CLIPS + list_values(entries, "name", NULL), sizeof *names);
    if (!names)
        return;
    memcpy(names, clip_names, sizeof clip_names);
    struct data_names all = {names, MODEL_CLIPS + list_values(entries, "name", names + MODEL_CLIPS), 0};
    DATA_EACH(entry, entries)
        DATA_EACH(node, entry)
            check_clip_names(loader, node, all, false);
}

// One graphic may lack a joint that an animation moves, but if all do, the name is a slip.
static void check_joints(struct loader *loader, const struct data_node *entries)
{
    const char **joints = loader_push(loader, list_values(entries, "joint", NULL) + 1, sizeof *joints);
    if (!joints)
        return;
    struct data_names names = {joints, list_values(entries, "joint", joints), 0};
    for (const struct entry *entry = loader->entries; entry < loader->entries + loader->count; entry++) {
        data_describe(loader->reader, kind_names[entry->kind], entry->name);
        DATA_EACH(track, entry->kind == ENTRY_ANIMATION ? entry->node : NULL)
            if (track->relation == DATA_ASSIGN && data_names_find(names, track->key) < 0)
                report_unknown(loader, track, "joint", names, track->key);
    }
    data_describe(loader->reader, NULL, NULL);
}

struct library library_read(struct data_reader *reader, const struct data_node *entries)
{
    struct loader loader = {.reader = reader};
    uint32_t most = min_u32(data_count(entries, NULL), MAX_ENTRIES) + 1, count = 0;
    loader.entries = loader_push(&loader, most, sizeof *loader.entries);
    struct model *models = loader_push(&loader, most, sizeof *models);
    if (!loader.entries || !models)
        return (struct library){0};
    list_entries(&loader, entries);
    for (uint32_t i = 0; i < loader.count; i++) {
        struct entry *entry = &loader.entries[i];
        if (!entry->started)
            read_entry(&loader, entry);
        if (entry->kind >= ENTRY_GRAPHIC && entry->value) {
            models[count] = *(const struct model *)entry->value;
            models[count++].hash = entry->hash;
        }
    }
    check_joints(&loader, entries);
    check_clip_lists(&loader, entries);
    return (struct library){models, count};
}
