// Reads groups, limbs and shapes.
#include "forge/library_local.h"

#define BIT(key) (1ULL << (key))
#define FAR MODEL_MAX_NUMBER

// clang-format off
enum item_key {
    // The keys below ITEM_KIND_COUNT each add an item of that kind.
    AT = ITEM_KIND_COUNT, TURN, SCALE, MATERIAL, SWAP, JOINT, ON, MIRROR, REPEAT, VARY, CHANCE, VARIANTS, CROWN,
    AGES, ONLY, EXCEPT,
    PART, REACH, BEND, LENGTHS, UPPER, LOWER, SIZE, TAPER, FROM, TO, RADIUS, SIDES, ARC, FOLDS, SMOOTH,
    PROFILE, PATH, ROWS, OUTLINE, WAVE, RIPPLES, THICKNESS, BULGE, HIP, LEAF, DENSITY, DROOP, KEY_COUNT,
};

static const char *const key_names[KEY_COUNT] = {
    "group", "use", "limb", "box", "ball", "rod", "capsule", "lathe", "tube", "sheet", "plate", "roof", "rock", "leaves",
    "at", "turn", "scale", "material", "swap", "joint", "on", "mirror", "repeat", "vary", "chance", "variants", "crown",
    "ages", "only", "except",
    "part", "reach", "bend", "lengths", "upper", "lower", "size", "taper", "from", "to", "radius", "sides", "arc", "folds", "smooth",
    "profile", "path", "rows", "outline", "wave", "ripples", "thickness", "bulge", "hip", "leaf", "density", "droop",
};
// clang-format on

#define COMMON_KEYS (BIT(PART) - BIT(AT))

static const struct {
    uint64_t required, optional;
} kind_keys[ITEM_KIND_COUNT] = {
    [ITEM_GROUP] = {0, BIT(ITEM_KIND_COUNT) - 1},
    [ITEM_USE] = {BIT(PART), 0},
    [ITEM_LIMB] = {BIT(REACH) | BIT(LENGTHS) | BIT(UPPER), BIT(BEND) | BIT(LOWER)},
    [ITEM_BOX] = {BIT(SIZE), BIT(TAPER)},
    [ITEM_BALL] = {BIT(SIZE), BIT(SIDES)},
    [ITEM_ROD] = {BIT(TO) | BIT(RADIUS), BIT(FROM) | BIT(SIDES)},
    [ITEM_CAPSULE] = {BIT(TO) | BIT(RADIUS), BIT(FROM) | BIT(SIDES)},
    [ITEM_LATHE] = {BIT(PROFILE), BIT(SIDES) | BIT(ARC) | BIT(FOLDS) | BIT(SMOOTH)},
    [ITEM_TUBE] = {BIT(PATH), BIT(SIDES) | BIT(SMOOTH)},
    [ITEM_SHEET] = {BIT(ROWS), BIT(SMOOTH) | BIT(WAVE) | BIT(RIPPLES)},
    [ITEM_PLATE] = {BIT(OUTLINE), BIT(THICKNESS) | BIT(BULGE) | BIT(SMOOTH)},
    [ITEM_ROOF] = {BIT(SIZE), BIT(THICKNESS) | BIT(BULGE) | BIT(HIP)},
    [ITEM_ROCK] = {BIT(SIZE), 0},
    [ITEM_LEAVES] = {BIT(SIZE), BIT(LEAF) | BIT(DENSITY) | BIT(DROOP)},
};

static const struct material *find_material(struct loader *loader, const struct data_node *node, const char *name)
{
    if (!name && !data_read_string(loader->reader, node, &name))
        return NULL;
    const struct entry *entry = loader_resolve(loader, node, name, ENTRY_MATERIAL);
    return entry ? entry->value : NULL;
}

static uint64_t read_name(struct loader *loader, const struct data_node *node)
{
    const char *name = NULL;
    return data_read_string(loader->reader, node, &name) ? loader_name_hash(name) : 0;
}

// `found` holds at, turn and scale.
static struct placement read_placement(struct loader *loader, const struct data_node *const *found, float scale)
{
    struct placement place = {.scale = {scale, scale, scale}};
    loader_vector(loader, found[0], -FAR, FAR, &place.at);
    loader_vector(loader, found[1], -FAR, FAR, &place.turn);
    loader_vector(loader, found[2], -100, 100, &place.scale);
    return place;
}

static void read_copies(struct loader *loader, const struct data_node *const *found, struct item *item)
{
    static const char *const keys[] = {"at", "turn", "scale", "count"}, *const axes[] = {"x", "y", "z"};
    const struct data_node *inner[COUNT_OF(keys)];
    int32_t count = 1, axis = 0;
    loader_gather(loader, found[REPEAT], (struct data_names)DATA_NAMES(keys), inner);
    item->step = read_placement(loader, inner, 1);
    data_read_int(loader->reader, inner[3], 1, 1000, &count);
    item->count = (uint32_t)count;
    loader_gather(loader, found[VARY], (struct data_names){keys, 3, 0}, inner);
    item->vary = read_placement(loader, inner, 0);
    if (data_read_enum(loader->reader, found[MIRROR], "axis", (struct data_names)DATA_NAMES(axes), &axis))
        item->mirror = vec3(axis == 0 ? -1.0F : 1, axis == 1 ? -1.0F : 1, axis == 2 ? -1.0F : 1);
    item->chance = 1;
    loader_numbers(loader, found[CHANCE], 1, 1, 0, 1, &item->chance);
    float frames[MODEL_MAX_FRAMES];
    uint32_t listed = loader_numbers(loader, found[VARIANTS], 1, MODEL_MAX_FRAMES, 0, MODEL_MAX_FRAMES - 1, frames);
    item->variants = listed ? 0 : UINT32_MAX;
    for (uint32_t i = 0; i < listed; i++)
        item->variants |= 1U << (uint32_t)frames[i];
}

static void read_appearance(struct loader *loader, const struct data_node *const *found, struct item *item)
{
    item->ages = found[AGES] ? loader_ages(loader, found[AGES]) : UINT32_MAX;
    item->only = found[ONLY];
    const struct data_node *list = item->only ? found[ONLY] : found[EXCEPT];
    if (found[ONLY] && found[EXCEPT])
        data_error(loader->reader, found[EXCEPT], "an item takes 'only' or 'except', not both");
    else if (list && list->kind != DATA_BLOCK)
        item->clips[item->clip_count++] = read_name(loader, list);
    else if (data_count(list, NULL) > MODEL_MAX_NAMED)
        data_value_error(loader->reader, list, "expected at most %d animations", MODEL_MAX_NAMED);
    else
        DATA_EACH(node, list)
            item->clips[item->clip_count++] = read_name(loader, node);
}

static void read_swaps(struct loader *loader, const struct data_node *block, struct item *item)
{
    if (!data_read_block(loader->reader, block))
        return;
    DATA_EACH(node, block) {
        if (item->swap_count == MODEL_MAX_SWAPS) {
            data_error(loader->reader, node, "an item may swap at most %d materials", MODEL_MAX_SWAPS);
            return;
        }
        const struct material *from = find_material(loader, node, node->key);
        item->swaps[item->swap_count++] = (struct swap){from, find_material(loader, node, NULL)};
    }
}

// A flat list of points of `each` numbers. Returns how many points, or 0.
static uint32_t read_points(struct loader *loader, const struct data_node *node, uint32_t each, uint32_t least,
                            float *numbers)
{
    uint32_t count = loader_numbers(loader, node, each * least, each * MODEL_MAX_POINTS, -FAR, FAR, numbers);
    if (count % each)
        return data_value_error(loader->reader, node, "each point is %u numbers, and here are %u", each, count);
    return count / each;
}

static void read_flat_points(struct loader *loader, const struct data_node *node, bool profile, struct shape *shape)
{
    float numbers[2 * MODEL_MAX_POINTS];
    shape->columns = read_points(loader, node, 2, profile ? 2 : 3, numbers);
    struct knot *knots = loader_push(loader, shape->columns + 1, sizeof *knots);
    for (uint32_t i = 0; knots && i < shape->columns; i++)
        knots[i] = (struct knot){vec3(0, profile ? 0 : numbers[2 * i], numbers[2 * i + 1]), numbers[2 * i], 0};
    shape->knots = knots;
}

static uint32_t count_blocks(struct loader *loader, const struct data_node *node, const char *what)
{
    uint32_t count = data_count(node, NULL);
    if (count < 2 || count > MODEL_MAX_POINTS)
        return data_value_error(loader->reader, node, "expected 2 to %d %s, each in braces", MODEL_MAX_POINTS, what);
    return count;
}

static void read_path(struct loader *loader, const struct data_node *node, struct shape *shape)
{
    shape->columns = count_blocks(loader, node, "points");
    struct knot *knots = shape->columns ? loader_push(loader, shape->columns, sizeof *knots) : NULL;
    shape->knots = knots;
    DATA_EACH(point, knots ? node : NULL) {
        float numbers[5] = {0};
        uint32_t count = loader_numbers(loader, point, 4, 5, -FAR, FAR, numbers);
        *knots++ = (struct knot){vec3(numbers[0], numbers[1], numbers[2]), numbers[3], numbers[count == 5 ? 4 : 3]};
    }
}

static void read_rows(struct loader *loader, const struct data_node *node, struct shape *shape)
{
    shape->rows = count_blocks(loader, node, "rows");
    struct knot *knots = shape->rows ? loader_push(loader, shape->rows * MODEL_MAX_POINTS, sizeof *knots) : NULL;
    shape->knots = knots;
    DATA_EACH(row, knots ? node : NULL) {
        float numbers[3 * MODEL_MAX_POINTS];
        uint32_t count = read_points(loader, row, 3, 2, numbers);
        if (count && shape->columns && count != shape->columns)
            data_value_error(loader->reader, row, "this row has %u points, and the one before has %u", count,
                             shape->columns);
        shape->columns = count;
        for (uint32_t i = 0; i < count; i++)
            knots++->at = vec3(numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]);
    }
}

// Two numbers, or one for both.
static void read_pair(struct loader *loader, const struct data_node *node, float min, float max, float *pair)
{
    if (loader_numbers(loader, node, 1, 2, min, max, pair) == 1)
        pair[1] = pair[0];
}

static void read_shape(struct loader *loader, const struct data_node *const *found, struct shape *shape)
{
    *shape = (struct shape){.taper = {1, 1}, .leaf = {6, 4}, .arc = 360, .thickness = 1, .density = 1};
    int32_t sides = 0;
    data_read_int(loader->reader, found[SIDES], 3, MODEL_MAX_SIDES, &sides);
    shape->sides = (uint32_t)sides;
    data_read_bool(loader->reader, found[SMOOTH], &shape->smooth);
    loader_vector(loader, found[SIZE], 0, FAR, &shape->size);
    loader_vector(loader, found[FROM], -FAR, FAR, &shape->from);
    loader_vector(loader, found[TO], -FAR, FAR, &shape->to);
    loader_vector(loader, found[WAVE], -FAR, FAR, &shape->wave);
    read_pair(loader, found[RADIUS], 0, FAR, shape->radius);
    read_pair(loader, found[TAPER], 0, 100, shape->taper);
    read_pair(loader, found[LEAF], 1, 100, shape->leaf);
    loader_numbers(loader, found[FOLDS] ? found[FOLDS] : found[RIPPLES], 2, 2, 0, 100, shape->folds);
    loader_numbers(loader, found[ARC], 1, 1, 1, 360, &shape->arc);
    loader_numbers(loader, found[THICKNESS], 1, 1, 0, FAR, &shape->thickness);
    loader_numbers(loader, found[BULGE], 1, 1, -FAR, FAR, &shape->bulge);
    loader_numbers(loader, found[HIP], 1, 1, 0, FAR, &shape->hip);
    loader_numbers(loader, found[DENSITY], 1, 1, 0, 10, &shape->density);
    loader_numbers(loader, found[DROOP], 1, 1, -10, 10, &shape->droop);
    if (found[PROFILE] || found[OUTLINE])
        read_flat_points(loader, found[PROFILE] ? found[PROFILE] : found[OUTLINE], found[PROFILE], shape);
    if (found[PATH])
        read_path(loader, found[PATH], shape);
    if (found[ROWS])
        read_rows(loader, found[ROWS], shape);
}

static void read_limb(struct loader *loader, const struct data_node *const *found, struct limb *limb)
{
    *limb = (struct limb){.target = read_name(loader, found[REACH]), .bend = {1, 0, 0}};
    loader_vector(loader, found[BEND], -FAR, FAR, &limb->bend);
    read_pair(loader, found[LENGTHS], 0.1F, FAR, limb->lengths);
    if (found[UPPER])
        limb->upper = read_item(loader, found[UPPER], ITEM_GROUP, (struct data_names){0});
    if (found[LOWER])
        limb->lower = read_item(loader, found[LOWER], ITEM_GROUP, (struct data_names){0});
}

// Notes that the current entry nests `below` deeper than the item being read.
static bool note_depth(struct loader *loader, const struct data_node *node, uint32_t below)
{
    loader->current->depth = max_u32(loader->current->depth, loader->depth - loader->base + below);
    if (loader->depth + below > MODEL_MAX_DEPTH)
        return data_error(loader->reader, node, "groups and parts nest more than %d deep", MODEL_MAX_DEPTH);
    return true;
}

static const struct item *read_part_name(struct loader *loader, const struct data_node *node)
{
    const char *name = NULL;
    if (!data_read_string(loader->reader, node, &name))
        return NULL;
    const struct entry *entry = loader_resolve(loader, node, name, ENTRY_PART);
    return entry && note_depth(loader, node, entry->depth) ? entry->value : NULL;
}

// Reads the items inside as it meets them, and leaves the other keys in `found`.
static void sort_keys(struct loader *loader, const struct data_node *block, struct data_names extra, struct item *item,
                      const struct data_node **found)
{
    enum { MOST_EXTRA = 8 };
    const char *names[KEY_COUNT + MOST_EXTRA] = {0};
    uint64_t allowed = COMMON_KEYS | kind_keys[item->kind].required | kind_keys[item->kind].optional;
    for (size_t key = 0; key < KEY_COUNT; key++)
        names[key] = allowed & BIT(key) ? key_names[key] : NULL;
    for (size_t i = 0; i < extra.count && i < MOST_EXTRA; i++)
        names[KEY_COUNT + i] = extra.first[i];
    const struct item **link = &item->children;
    DATA_EACH(node, block) {
        int32_t key = data_read_key(loader->reader, node, (struct data_names)DATA_NAMES(names));
        if (key >= ITEM_KIND_COUNT && key < KEY_COUNT) {
            if (found[key])
                data_warning(loader->reader, node, "'%s' is given twice; this one counts", node->key);
            found[key] = node;
        } else if (key >= 0 && key < ITEM_KIND_COUNT) {
            struct item *child = read_item(loader, node, (enum item_kind)key, (struct data_names){0});
            *link = child;
            link = child ? &child->next : link;
        }
    }
    for (size_t key = 0; key < KEY_COUNT; key++)
        if (kind_keys[item->kind].required & BIT(key))
            data_require(loader->reader, block, key_names[key]);
}

struct item *read_item(struct loader *loader, const struct data_node *block, enum item_kind kind,
                       struct data_names extra)
{
    const struct data_node *found[KEY_COUNT] = {0};
    bool only_named = kind == ITEM_USE && block->kind != DATA_BLOCK;
    struct item *item = loader_push(loader, 1, sizeof *item);
    if (!item || !(only_named || data_read_block(loader->reader, block)) || !note_depth(loader, block, 1))
        return NULL;
    loader->depth++;
    item->kind = kind;
    item->where = loader_where(loader, block);
    if (only_named)
        found[PART] = block;
    else
        sort_keys(loader, block, extra, item, found);
    item->place = read_placement(loader, &found[AT], 1);
    item->material = find_material(loader, found[MATERIAL], NULL);
    item->joint = read_name(loader, found[JOINT]);
    item->on = read_name(loader, found[ON]);
    loader_vector(loader, found[CROWN], -FAR, FAR, &item->crown);
    read_swaps(loader, found[SWAP], item);
    read_copies(loader, found, item);
    read_appearance(loader, found, item);
    if (kind == ITEM_USE)
        item->children = read_part_name(loader, found[PART]);
    else if (kind == ITEM_LIMB)
        read_limb(loader, found, &item->limb);
    else
        read_shape(loader, found, &item->shape);
    loader->depth--;
    return item;
}
