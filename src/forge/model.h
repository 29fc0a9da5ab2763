// Model descriptions after reading: checked, with every name resolved. docs/models.md says what each field means.
//
// Lengths are hundredths of a tile; x is forward, y to the model's right and z up. Names of joints are hashes.
#ifndef FYRD_FORGE_MODEL_H
#define FYRD_FORGE_MODEL_H

#include <stdbool.h>
#include <stdint.h>

#include "forge/vector.h"

enum {
    MODEL_MAX_POINTS = 32, // in a profile, outline, path or row
    MODEL_MAX_SIDES = 48,
    MODEL_MAX_SWAPS = 8,
    MODEL_MAX_KEYS = 16,
    MODEL_MAX_LAYERS = 8,
    MODEL_MAX_FRAMES = 32,
    MODEL_MAX_DIRECTIONS = 32,
    MODEL_MAX_DEPTH = 32,
    MODEL_CLIPS = 4,      // idle, walk, attack and die, which every graphic has a place for
    MODEL_MAX_CLIPS = 64, // with its extra ones, and each in each of its ages
    MODEL_MAX_NAMED = 12, // clips in a list
    MODEL_AGES = 4,
};

enum pattern {
    PATTERN_PLAIN,
    PATTERN_CLOTH,
    PATTERN_MAIL,
    PATTERN_TIMBER,
    PATTERN_PLANKS,
    PATTERN_STRAKES,
    PATTERN_THATCH,
    PATTERN_TILES,
    PATTERN_COURSES,
    PATTERN_MOTTLE,
    PATTERN_BARK,
    PATTERN_BIRCH,
    PATTERN_CRAG,
    PATTERN_LEAVES,
    PATTERN_STRIPES,
    PATTERN_COUNT,
};

// Linear light. `player` is how much of the owner's colour is added.
struct paint {
    struct vec3 colour;
    float player;
};

struct material {
    enum pattern pattern;
    struct paint first, second;
    float grain; // the length over which the pattern repeats
    float shine, metal, glow, sheer;
    const struct material *in_age[MODEL_AGES]; // what takes its place, or NULL
};

struct placement {
    struct vec3 at, turn, scale;
};

// A point of a path, with the two radii of the section there.
struct knot {
    struct vec3 at;
    float radius, width;
};

enum item_kind {
    ITEM_GROUP,
    ITEM_USE,
    ITEM_LIMB,
    ITEM_BOX,
    ITEM_BALL,
    ITEM_ROD,
    ITEM_CAPSULE,
    ITEM_LATHE,
    ITEM_TUBE,
    ITEM_SHEET,
    ITEM_PLATE,
    ITEM_ROOF,
    ITEM_ROCK,
    ITEM_LEAVES,
    ITEM_KIND_COUNT,
};

struct shape {
    struct vec3 size, from, to, wave;
    float radius[2], taper[2], leaf[2];
    float arc, thickness, bulge, hip, droop, density, folds[2];
    uint32_t sides; // 0: as many as its size needs
    bool smooth;
    const struct knot *knots;
    uint32_t rows, columns; // of knots; only a sheet has more than one row
};

struct limb {
    uint64_t target;
    struct vec3 bend;
    float lengths[2];
    const struct item *upper, *lower; // with no lower bone, the upper one stretches to the target
};

struct swap {
    const struct material *from, *to;
};

struct item {
    enum item_kind kind;
    const char *where; // file:line:column
    const struct item *next, *children;
    struct placement place, step, vary;
    uint32_t count;    // copies, each a `step` on from the last
    uint32_t variants; // a bit for each frame in which it appears
    uint32_t ages;     // and for each age
    uint64_t clips[MODEL_MAX_NAMED];
    uint32_t clip_count;
    bool only; // it appears in those clips alone; otherwise in all but those
    float chance;
    struct vec3 mirror; // the scale of the mirrored copy, or zero
    struct vec3 crown;  // where the leaves inside it are lit from, as one mass; zero: nowhere
    uint64_t joint, on;
    const struct material *material;
    struct swap swaps[MODEL_MAX_SWAPS];
    uint32_t swap_count;
    struct shape shape;
    struct limb limb;
};

enum { POSE_VALUES = 7 }; // move x y z, turn x y z, growth (0 keeps the size; -1 hides)

struct key {
    float time; // 0 to 1
    float values[POSE_VALUES];
};

struct track {
    const struct track *next;
    uint64_t joint;
    float delay;
    uint32_t key_count;
    struct key keys[MODEL_MAX_KEYS];
};

// One animation of a graphic: layers of tracks, whose values add up.
struct clip {
    const char *name; // in the pack
    uint64_t family;  // its name without its age
    uint32_t frames;  // 0: the graphic has none
    uint32_t directions;
    uint32_t age;      // from 0
    float start;       // the time of its first frame
    float rises;       // if not 0: it is cut off above a height that grows to this
    struct vec3 focus; // of a close-up
    float close_up;    // the side of the square that it shows, or 0
    bool loops;
    bool seeded;    // each frame is another variant
    bool collapses; // every shape falls
    uint32_t layer_count;
    const struct track *layers[MODEL_MAX_LAYERS];
};

struct model {
    const char *name;
    const char *where;
    uint64_t hash; // of its description and of all that this names
    uint64_t seed;
    uint32_t directions;
    bool airborne; // has no ground to stand on or sink into
    bool icon;     // faces the camera, and casts no shadow
    const struct item *root;
    struct clip *clips;
    uint32_t clip_count;
};

#endif
