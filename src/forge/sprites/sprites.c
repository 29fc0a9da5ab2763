// The entries of a mod's `sprites` folder.
#include <stdio.h>
#include <string.h>

#include "engine/core/paths.h"
#include "engine/gfx/pack_format.h"
#include "engine/script/schema.h"
#include "forge/sprites/sprites_local.h"

enum { MAX_FILE = 256 << 20, USUAL_TILE = 64 };

static const char *const no_or_yes[] = {"no", "yes"};

static const struct data_field reel_fields[] = {
    {DATA_KEYED("sheet", struct reel, images[SHEET_ART]), DATA_NODE},
    {DATA_KEYED("mask", struct reel, images[SHEET_MASK]), DATA_NODE},
    {DATA_KEYED("shadow", struct reel, images[SHEET_SHADOW]), DATA_NODE},
    {DATA_MEMBER(struct reel, cell), DATA_INT, .count = 2, .min = 1, .max = PACK_MAX_SIDE},
    {DATA_MEMBER(struct reel, hotspot), DATA_INT, .count = 2, .min = -PACK_MAX_SIDE, .max = PACK_MAX_SIDE},
    {DATA_MEMBER(struct reel, row), DATA_INT, .max = SPRITES_MAX_SIDE},
    {DATA_MEMBER(struct reel, packed), DATA_BOOL},
    {DATA_MEMBER(struct reel, slp), DATA_NODE},
    {DATA_MEMBER(struct reel, palette), DATA_NODE},
    {DATA_MEMBER(struct reel, archive), DATA_NODE},
    {DATA_MEMBER(struct reel, palette_archive), DATA_NODE},
    {DATA_MEMBER(struct reel, frames), DATA_INT, .min = 1, .max = PACK_MAX_FRAMES},
    {DATA_MEMBER(struct reel, first), DATA_INT, .max = 1 << 20},
    {DATA_MEMBER(struct reel, directions), DATA_INT, .min = 1, .max = BLOB_MAX_DIRECTIONS},
    {DATA_MEMBER(struct reel, tile), DATA_INT, .min = 16, .max = 512},
    {DATA_MEMBER(struct reel, mirrored), DATA_ENUM, .names = DATA_NAMES(no_or_yes)},
    {DATA_MEMBER(struct reel, outlined), DATA_ENUM, .names = DATA_NAMES(no_or_yes)},
};

bool cutter_report(struct cutter *cutter, const struct data_node *node, const fyrd_error *error)
{
    return error->code == FYRD_ERROR_MEMORY ? data_out_of_memory(cutter->reader)
                                            : data_value_error(cutter->reader, node, "%s", error->message);
}

const char *cutter_find(struct cutter *cutter, const struct data_node *name)
{
    const char *text;
    char path[FILE_PATH_SIZE];
    if (!data_read_string(cutter->reader, name, &text))
        return NULL;
    snprintf(path, sizeof path, "sprites/%s", text);
    return data_resolve(cutter->reader, cutter->sources, path, name);
}

bool cutter_load(struct cutter *cutter, const struct data_node *name, struct source *source)
{
    const char *path = cutter_find(cutter, name);
    fyrd_error error;
    if (!path || !(source_load(source, cutter->arena, path, MAX_FILE, &error) || cutter_report(cutter, name, &error)))
        return false;
    source->name = name->text;
    return true;
}

bool cutter_make_planes(struct cutter *cutter, struct source_frame *frame, struct planes *planes)
{
    size_t count = (size_t)frame->width * (size_t)frame->height;
    frame->art = planes->art = FYRD_PUSH(cutter->arena, uint32_t, count);
    frame->mask = planes->mask = FYRD_PUSH(cutter->arena, uint8_t, count);
    frame->shadow = planes->shadow = FYRD_PUSH(cutter->arena, uint8_t, count);
    return (planes->art && planes->mask && planes->shadow) || data_out_of_memory(cutter->reader);
}

// Any key that is not a setting, and holds pairs or nothing, names an animation.
static bool is_animation(const struct data_node *item)
{
    return item->kind == DATA_BLOCK && *item->key && (!item->first || *item->first->key) &&
           data_names_find((struct data_names)DATA_NAMES_IN(reel_fields, COUNT_OF(reel_fields), key), item->key) < 0;
}

static bool read_animation(struct cutter *cutter, const struct data_node *node, struct reel reel,
                           struct source_animation *animation, struct source_frame *frames, uint32_t room)
{
    struct data_reader *reader = cutter->reader;
    if (!reel.slp == !reel.images[SHEET_ART])
        return data_error(reader, node, "this needs either a 'sheet' or an 'slp'");
    bool mirrors = reel.mirrored < 0 ? reel.slp && reel.directions % 8 == 0 : reel.mirrored && reel.directions > 1;
    if (mirrors && reel.directions % 8)
        return data_error(reader, node, "to be 'mirrored', the 'directions' must be a multiple of 8, not %d",
                          reel.directions);
    int32_t stored = mirrors ? reel.directions / 2 + 1 : reel.directions;
    if (!(reel.slp ? slp_frames_begin : cells_begin)(cutter, node, &reel, stored))
        return false;
    if ((uint32_t)(reel.frames * reel.directions) > room)
        return data_error(reader, node, "a graphic has at most %d frames, counting every direction", PACK_MAX_FRAMES);
    animation->steps = (uint32_t)reel.frames;
    animation->directions = (uint32_t)reel.directions;
    for (uint32_t direction = 0; direction < animation->directions; direction++) {
        int32_t own = (int32_t)sprites_direction_in_file(direction, animation->directions);
        for (int32_t step = 0; step < reel.frames; step++, frames++)
            if (!(reel.slp ? slp_frames_cut : cells_cut)(cutter, &reel, own < stored ? own : reel.directions - own,
                                                         step, own >= stored, frames) ||
                !scale_frame(cutter, node, reel.tile, frames))
                return false;
    }
    return true;
}

// The entry's settings, and the names of its animations.
static bool read_entry(struct cutter *cutter, const struct data_node *entry, struct reel *reel,
                       const struct data_node **animations, uint32_t *count)
{
    struct data_field fields[COUNT_OF(reel_fields) + BLOB_MAX_ANIMATIONS];
    memcpy(fields, reel_fields, sizeof reel_fields);
    if (!*entry->key || strlen(entry->key) >= PACK_NAME_SIZE)
        return data_error(cutter->reader, entry, "a graphic has a name of 1 to %d bytes", PACK_NAME_SIZE - 1);
    if (!data_read_block(cutter->reader, entry))
        return false;
    DATA_EACH(item, entry) {
        if (!is_animation(item) || item != data_find(entry, item->key))
            continue;
        if (*count == BLOB_MAX_ANIMATIONS || strlen(item->key) >= PACK_NAME_SIZE)
            return data_error(cutter->reader, item,
                              "a graphic has at most %d animations, with names of at most %d bytes",
                              BLOB_MAX_ANIMATIONS, PACK_NAME_SIZE - 1);
        fields[COUNT_OF(reel_fields) + *count] = (struct data_field){.key = item->key, .type = DATA_SKIP};
        animations[(*count)++] = item;
    }
    return data_read_struct(cutter->reader, entry, fields, COUNT_OF(reel_fields) + *count, reel);
}

bool sprites_read(struct data_reader *reader, const struct data_sources *sources, const struct data_node *entry,
                  fyrd_arena *arena, struct source_graphic *graphic)
{
    struct cutter cutter = {.reader = reader, .sources = sources, .arena = arena};
    struct source_animation *animations = FYRD_PUSH(arena, struct source_animation, BLOB_MAX_ANIMATIONS);
    struct source_frame *frames = FYRD_PUSH(arena, struct source_frame, PACK_MAX_FRAMES);
    if (!animations || !frames)
        return data_out_of_memory(reader);
    struct reel common = {.cell = {-1, -1},
                          .hotspot = {INT32_MIN, 0},
                          .row = -1,
                          .frames = -1,
                          .first = -1,
                          .directions = 1,
                          .tile = USUAL_TILE,
                          .mirrored = -1,
                          .outlined = -1};
    const struct data_node *nodes[BLOB_MAX_ANIMATIONS] = {entry};
    uint32_t count = 0;
    data_describe(reader, "sprite", entry->key);
    bool is_sound = read_entry(&cutter, entry, &common, nodes, &count);
    *graphic = (struct source_graphic){.name = entry->key, .animations = animations, .frames = frames};
    // With no animations, the entry itself is `idle`.
    for (uint32_t i = 0, used = 0; is_sound && i < max_u32(count, 1); i++) {
        struct reel reel = common;
        animations[i].name = count ? nodes[i]->key : "idle";
        is_sound = (!count || data_read_struct(reader, nodes[i], reel_fields, COUNT_OF(reel_fields), &reel)) &&
                   read_animation(&cutter, nodes[i], reel, &animations[i], frames + used, PACK_MAX_FRAMES - used);
        used += animations[i].steps * animations[i].directions;
        graphic->animation_count++;
    }
    graphic->outlined = common.outlined < 0 ? cutter.has_outline || animations[0].directions > 1 : common.outlined;
    data_describe(reader, NULL, NULL);
    return is_sound;
}
