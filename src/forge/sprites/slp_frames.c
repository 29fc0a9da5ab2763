// Turns the frames of an SLP file into ours.
#include <stdio.h>

#include "engine/media/drs.h"
#include "engine/media/slp.h"
#include "engine/script/schema.h"
#include "forge/sprites/sprites_local.h"

enum {
    FIRST_PLAYER_SHADE = 16, // in a palette
    USUAL_PALETTE = 50500,   // in an archive
    MAX_MEMBER = 256 << 20,
    NAME_SIZE = 256,
};

static bool load_member(struct cutter *cutter, const struct data_node *archive, const struct data_node *asker,
                        const char *type, int32_t id, struct source *source)
{
    const char *path = cutter_find(cutter, archive);
    struct source file;
    fyrd_error error;
    if (!path || !(source_open(&file, path, &error) || cutter_report(cutter, archive, &error)))
        return false;
    file.name = archive->text;
    struct drs_member member = {0};
    bool is_read = drs_find(&file, type, id, &member, &error);
    uint8_t *bytes = member.size <= MAX_MEMBER ? FYRD_RESERVE(cutter->arena, uint8_t, (size_t)member.size + 1) : NULL;
    char *name = FYRD_RESERVE(cutter->arena, char, NAME_SIZE);
    is_read = is_read && (!bytes || source_read(&file, member.offset, bytes, member.size, &error));
    source_close(&file);
    if (!is_read)
        return cutter_report(cutter, asker, &error);
    if (!bytes || !name)
        return data_out_of_memory(cutter->reader);
    snprintf(name, NAME_SIZE, "%d.%s in %.200s", id, type, archive->text);
    *source = (struct source){.name = name, .bytes = bytes, .size = member.size};
    return true;
}

// A number names a file in the archive, and anything else a loose one.
static bool load(struct cutter *cutter, const struct data_node *name, const struct data_node *archive, const char *type,
                 struct source *source)
{
    const char *digits = name->text;
    while (*digits >= '0' && *digits <= '9')
        digits++;
    if (name->kind != DATA_WORD || *digits)
        return cutter_load(cutter, name, source);
    int32_t id = 0;
    if (!archive)
        return data_value_error(cutter->reader, name, "a number needs an 'archive' to look in");
    return data_read_int(cutter->reader, name, 0, INT32_MAX, &id) &&
           load_member(cutter, archive, name, type, id, source);
}

bool slp_frames_begin(struct cutter *cutter, const struct data_node *node, struct reel *reel, int32_t stored)
{
    const struct data_node *archive = reel->palette_archive ? reel->palette_archive : reel->archive;
    struct source palette = {0};
    if (!reel->palette && !archive)
        return data_error(cutter->reader, node, "an 'slp' needs a 'palette'");
    if (!load(cutter, reel->slp, reel->archive, "slp", &cutter->slp) ||
        !(reel->palette ? load(cutter, reel->palette, archive, "bin", &palette)
                        : load_member(cutter, archive, archive, "bin", USUAL_PALETTE, &palette)))
        return false;
    fyrd_error error;
    uint32_t count;
    if (!palette_read(&palette, &cutter->palette, &error))
        return cutter_report(cutter, reel->palette ? reel->palette : archive, &error);
    if (!slp_check(&cutter->slp, &count, &error))
        return cutter_report(cutter, reel->slp, &error);
    reel->first = max_i32(reel->first, 0);
    int32_t left = (int32_t)count - reel->first;
    if (reel->frames < 0 ? left <= 0 || left % stored : reel->frames * stored > left)
        return data_value_error(cutter->reader, reel->slp, "'%s' has %u frames, which do not make %d directions%s",
                                cutter->slp.name, count, stored,
                                reel->frames < 0 ? " of equal length" : " of so many 'frames'");
    reel->frames = reel->frames < 0 ? left / stored : reel->frames;
    return true;
}

// Of the first player's shade, what is grey is a highlight, and the rest takes each player's colour. If all of it is
// grey, all of it does.
static void paint_player(uint32_t shade, uint32_t *art, uint8_t *mask)
{
    uint32_t red = shade >> 16 & 255, green = shade >> 8 & 255, blue = shade & 255;
    uint32_t most = max_u32(red, max_u32(green, blue));
    uint32_t grey = min_u32(red, min_u32(green, blue));
    grey = most - grey < 16 ? 0 : grey;
    *art = COLOUR_BLACK | grey * 0x010101;
    *mask = (uint8_t)(most - grey);
}

bool slp_frames_cut(struct cutter *cutter, const struct reel *reel, int32_t direction, int32_t step, bool mirrored,
                    struct source_frame *frame)
{
    uint32_t number = (uint32_t)(reel->first + direction * reel->frames + step);
    struct slp_frame size = slp_frame(&cutter->slp, number, mirrored);
    *frame = (struct source_frame){
        .width = size.width, .height = size.height, .anchor_x = size.hotspot_x, .anchor_y = size.hotspot_y};
    size_t count = (size_t)size.width * (size_t)size.height;
    struct planes planes;
    if (!cutter_make_planes(cutter, frame, &planes))
        return false;
    struct slp_pixel *pixels = FYRD_RESERVE(cutter->arena, struct slp_pixel, count);
    fyrd_error error;
    if (!pixels)
        return data_out_of_memory(cutter->reader);
    if (!slp_decode(&cutter->slp, number, mirrored, pixels, &error))
        return cutter_report(cutter, reel->slp, &error);
    for (size_t i = 0; i < count; i++) {
        uint8_t ink = pixels[i].ink;
        uint32_t index = ink == SLP_PLAYER ? (uint8_t)(FIRST_PLAYER_SHADE + pixels[i].index) : pixels[i].index;
        if ((ink == SLP_COLOUR || ink == SLP_PLAYER) && index >= cutter->palette.count)
            return data_value_error(cutter->reader, reel->slp,
                                    "frame %u of '%s' uses colour %u, and its palette has only %u", number,
                                    cutter->slp.name, index, cutter->palette.count);
        if (ink == SLP_COLOUR)
            planes.art[i] = cutter->palette.colours[index];
        else if (ink == SLP_PLAYER)
            paint_player(cutter->palette.colours[index], &planes.art[i], &planes.mask[i]);
        planes.shadow[i] = ink == SLP_SHADOW ? 255 : 0;
        cutter->has_outline |= ink == SLP_OUTLINE || ink == SLP_EDGE;
    }
    return true;
}
