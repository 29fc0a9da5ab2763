// What the readers of each kind of entry share.
#ifndef FYRD_FORGE_LIBRARY_LOCAL_H
#define FYRD_FORGE_LIBRARY_LOCAL_H

#include "engine/core/integer.h"
#include "engine/script/schema.h"
#include "forge/library.h"

#define MODEL_MAX_NUMBER 5000.0F

enum entry_kind { ENTRY_MATERIAL, ENTRY_PART, ENTRY_ANIMATION, ENTRY_GRAPHIC, ENTRY_ICON, ENTRY_KIND_COUNT };

struct entry {
    const char *name;
    const struct data_node *node;
    enum entry_kind kind;
    bool started, finished;
    uint64_t hash;
    uint32_t depth;    // how deep its items nest, counting the parts that they use
    const void *value; // a material, the first item, the first track, or a model
};

struct loader {
    struct data_reader *reader;
    struct entry *entries;
    uint32_t count;
    struct entry *current;
    uint32_t depth; // of the item being read, from the outermost entry being read
    uint32_t base;  // that depth when the current entry began
};

// Zeroed, or NULL after reporting that there is no memory.
void *loader_push(struct loader *loader, size_t count, size_t size);

// Reads the entry that `node` names, if need be, and makes the current entry's hash depend on it. NULL on a mistake.
const struct entry *loader_resolve(struct loader *loader, const struct data_node *node, const char *name,
                                   enum entry_kind kind);

const char *loader_where(struct loader *loader, const struct data_node *node);
uint64_t loader_name_hash(const char *name);

// A bare number, or a block of `least` to `most`. Returns how many it read: 0 for a NULL node, or on a mistake.
uint32_t loader_numbers(struct loader *loader, const struct data_node *node, uint32_t least, uint32_t most, float min,
                        float max, float *out);

// Three numbers, or one for all three.
void loader_vector(struct loader *loader, const struct data_node *node, float min, float max, struct vec3 *out);

// A bit for each age in a list, from bit 0; or 0 for a NULL node.
uint32_t loader_ages(struct loader *loader, const struct data_node *node);

// The nodes of a block by key. `found` has a place for each name, NULL where the block lacks it.
void loader_gather(struct loader *loader, const struct data_node *block, struct data_names names,
                   const struct data_node **found);

// An item of that kind. `extra` are more keys that the caller reads.
struct item *read_item(struct loader *loader, const struct data_node *block, enum item_kind kind,
                       struct data_names extra);

const struct track *read_animation(struct loader *loader, const struct data_node *block);

// A graphic's animations: the four that all have, the extra ones, and a copy of each for each later age that it names.
void read_clips(struct loader *loader, const struct data_node *block, struct model *model);

#endif
