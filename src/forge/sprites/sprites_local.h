// What the readers of sheets and of SLP files share.
#ifndef FYRD_FORGE_SPRITES_SPRITES_LOCAL_H
#define FYRD_FORGE_SPRITES_SPRITES_LOCAL_H

#include "engine/media/palette.h"
#include "forge/sprites/sprites.h"

enum { SHEET_ART, SHEET_MASK, SHEET_SHADOW, SHEET_PLANES };

// The keys of one animation: its own, over those of its graphic. Numbers that were not given are -1.
struct reel {
    const struct data_node *images[SHEET_PLANES];
    int32_t cell[2], hotspot[2];
    int32_t row;
    bool packed;

    const struct data_node *slp, *palette, *archive, *palette_archive;

    int32_t frames, first, directions, tile;
    int8_t mirrored, outlined;
};

struct image {
    const char *name;
    int32_t width, height;
    uint32_t *colours;
    bool has_holes;
};

// The reading of one graphic.
struct cutter {
    struct data_reader *reader;
    const struct data_sources *sources;
    fyrd_arena *arena;
    uint64_t pixels; // of its frames so far, at the pack's size
    bool has_outline;

    struct image images[SHEET_PLANES]; // the latest
    int32_t next_cell;

    struct source slp;
    struct palette palette;
};

// Reads a whole file of the `sprites` folder, whose name is the node's value.
bool cutter_load(struct cutter *cutter, const struct data_node *name, struct source *source);
const char *cutter_find(struct cutter *cutter, const struct data_node *name);

// Reports the failure of a call at the node. Returns false.
bool cutter_report(struct cutter *cutter, const struct data_node *node, const fyrd_error *error);

// Planes for a frame, cleared.
struct planes {
    uint32_t *art;
    uint8_t *mask, *shadow;
};
bool cutter_make_planes(struct cutter *cutter, struct source_frame *frame, struct planes *planes);

// Each `begin` loads an animation's files, and settles `reel->frames`. `stored` is the number of directions in them.
// Each `cut` then gives one frame, at the size that it has in the file.
bool cells_begin(struct cutter *cutter, const struct data_node *node, struct reel *reel, int32_t stored);
bool cells_cut(struct cutter *cutter, const struct reel *reel, int32_t direction, int32_t step, bool mirrored,
               struct source_frame *frame);
bool slp_frames_begin(struct cutter *cutter, const struct data_node *node, struct reel *reel, int32_t stored);
bool slp_frames_cut(struct cutter *cutter, const struct reel *reel, int32_t direction, int32_t step, bool mirrored,
                    struct source_frame *frame);

// Brings a frame that was drawn for tiles of that width to the pack's size.
bool scale_frame(struct cutter *cutter, const struct data_node *node, int32_t tile, struct source_frame *frame);

#endif
