// Opening a pack, and finding things in it.
#include "engine/gfx/pack.h"

#include <errno.h>
#include <string.h>

#include "engine/core/error.h"
#include "engine/gfx/pack_format.h"
#include "engine/gfx/pack_write.h"
#include "engine/gfx/ring.h"

#define ADVICE "delete it and run scripts/build to rebuild it"

enum { ZOOM_1 = 1 };

static bool damaged(const char *path, const char *how, fyrd_error *error)
{
    return error_set(error, FYRD_ERROR_INVALID, "%s: the art pack is damaged (%s); " ADVICE, path, how);
}

static bool check_header(const struct mapping *mapping, const char *path, fyrd_error *error)
{
    const struct pack_header *header = (const struct pack_header *)mapping->bytes;
    if (mapping->size < sizeof *header || memcmp(header->magic, PACK_MAGIC, sizeof header->magic) != 0)
        return damaged(path, "it does not start like a pack", error);
    if (header->version != PACK_VERSION)
        return error_set(error, FYRD_ERROR_INVALID,
                         "%s: the art pack is out of date (it has format %u, and this build reads %d); " ADVICE, path,
                         header->version, PACK_VERSION);
    if (header->size != mapping->size)
        return damaged(path, header->size > mapping->size ? "it is cut short" : "it is too long", error);
    if (header->graphic_count == 0 || header->graphic_count > PACK_MAX_GRAPHICS + 1 ||
        (header->zeros[0] | header->zeros[1] | header->zeros[2] | header->zeros[3]))
        return damaged(path, "its header is wrong", error);
    return true;
}

static struct graphic graphic_of(const struct blob_header *header)
{
    struct graphic graphic = {.header = header, .figures = blob_figures(header), .frame_count = header->frame_count};
    const struct stored_figure *figures = graphic.figures + ZOOM_1 * graphic.frame_count;
    for (uint32_t i = 0; i < graphic.frame_count; i++)
        graphic.bounds = rect_union(graphic.bounds, rect_union(box_rect(figures[i].art), box_rect(figures[i].shadow)));
    return graphic;
}

// The engine's own graphic stays last.
static void lay_over(struct pack *pack, const struct blob_header *blob)
{
    uint16_t graphic = (uint16_t)pack_graphic_count(pack);
    if (!pack_find_graphic(pack, blob->name, &graphic, NULL))
        pack->graphics[pack->graphic_count++] = pack->graphics[graphic];
    pack->graphics[graphic] = graphic_of(blob);
}

static bool read_graphics(struct pack *pack, const char *path, const struct pack_blob *more, uint32_t count,
                          fyrd_arena *arena, fyrd_error *error)
{
    const struct pack_header *header = (const struct pack_header *)pack->mapping.bytes;
    pack->graphic_count = header->graphic_count;
    pack->graphics = FYRD_PUSH(arena, struct graphic, (size_t)pack->graphic_count + count);
    if (!pack->graphics)
        return error_set(error, FYRD_ERROR_MEMORY, "not enough memory to open %s", path);
    size_t at = sizeof *header;
    uint64_t folded = 0;
    for (uint32_t i = 0; i < pack->graphic_count; i++) {
        const struct blob_header *blob = (const struct blob_header *)(pack->mapping.bytes + at);
        if (!blob_is_valid(blob, pack->mapping.size - at))
            return damaged(path, "a graphic fails its check", error);
        pack->graphics[i] = graphic_of(blob);
        folded = pack_fold_checksum(folded, blob);
        at += blob->size;
        // Checking reads every page, and a match draws from few of them.
        mapping_forget(&pack->mapping);
    }
    if (at != pack->mapping.size || folded != header->blobs_checksum ||
        pack->graphics[pack->graphic_count - 1].frame_count != RING_FRAMES)
        return damaged(path, "its graphics are not the ones that it lists", error);
    for (uint32_t i = 0; i < count && pack_graphic_count(pack) <= PACK_MAX_GRAPHICS; i++)
        lay_over(pack, more[i].bytes);
    if (pack_graphic_count(pack) > PACK_MAX_GRAPHICS)
        return error_set(error, FYRD_ERROR_LIMIT, "the game and its mods have more than %d graphics",
                         PACK_MAX_GRAPHICS);
    return pack_reserve_store(pack, arena) || error_set(error, FYRD_ERROR_MEMORY, "not enough memory to open %s", path);
}

struct pack *pack_open(const char *path, fyrd_arena *arena, fyrd_error *error)
{
    return pack_open_with(path, NULL, 0, arena, error);
}

struct pack *pack_open_with(const char *path, const struct pack_blob *more, uint32_t count, fyrd_arena *arena,
                            fyrd_error *error)
{
    struct pack *pack = FYRD_PUSH(arena, struct pack, 1);
    if (!pack) {
        error_write(error, FYRD_ERROR_MEMORY, "not enough memory to open %s", path);
        return NULL;
    }
    if (!mapping_open(&pack->mapping, path)) {
        if (errno == ENOMEM)
            error_write(error, FYRD_ERROR_MEMORY, "not enough memory to open %s", path);
        else
            error_write(error, FYRD_ERROR_SYSTEM, "%s: cannot open the art pack: %s; run scripts/build to rebuild it",
                        path, strerror(errno));
        return NULL;
    }
    if (check_header(&pack->mapping, path, error) && read_graphics(pack, path, more, count, arena, error))
        return pack;
    pack_close(pack);
    return NULL;
}

void pack_close(struct pack *pack)
{
    if (pack)
        mapping_close(&pack->mapping);
}

uint32_t pack_graphic_count(const struct pack *pack)
{
    return pack->graphic_count - 1;
}

const char *pack_graphic_name(const struct pack *pack, uint16_t graphic)
{
    return pack->graphics[graphic].header->name;
}

uint32_t pack_animation_count(const struct pack *pack, uint16_t graphic)
{
    return pack->graphics[graphic].header->animation_count;
}

const char *pack_animation_name(const struct pack *pack, uint16_t graphic, uint32_t index)
{
    return blob_animations(pack->graphics[graphic].header)[index].name;
}

uint32_t pack_frame_count(const struct pack *pack, uint16_t graphic)
{
    return pack->graphics[graphic].frame_count;
}

bool pack_find_graphic(const struct pack *pack, const char *name, uint16_t *graphic, fyrd_error *error)
{
    for (uint32_t i = 0; i < pack_graphic_count(pack); i++) {
        if (strcmp(pack->graphics[i].header->name, name) == 0) {
            *graphic = (uint16_t)i;
            return true;
        }
    }
    return error_set(error, FYRD_ERROR_INVALID,
                     "there is no graphic '%s'; a mod adds one in its sprites or models folder. If data/models has it, "
                     "run scripts/build to rebuild the pack",
                     name);
}

bool pack_find_animation(const struct pack *pack, uint16_t graphic, const char *name, struct pack_animation *animation)
{
    const struct blob_header *header = pack->graphics[graphic].header;
    const struct blob_animation *animations = blob_animations(header);
    uint32_t index = 0;
    while (index < header->animation_count && strcmp(animations[index].name, name) != 0)
        index++;
    bool found = index < header->animation_count;
    const struct blob_animation *chosen = &animations[found ? index : 0];
    *animation =
        (struct pack_animation){(uint16_t)chosen->first, (uint16_t)chosen->steps, (uint16_t)chosen->directions};
    return found;
}

struct rect pack_frame_bounds(const struct pack *pack, uint16_t graphic, uint16_t frame)
{
    return box_rect(pack_stored(pack, graphic, frame, ZOOM_1)->art);
}

struct rect pack_graphic_bounds(const struct pack *pack, uint16_t graphic)
{
    return pack->graphics[graphic].bounds;
}

bool pack_frame_covers(const struct pack *pack, uint16_t graphic, uint16_t frame, int32_t x, int32_t y)
{
    const struct figure *figure = pack_figure(pack, graphic, frame, ZOOM_1);
    if (x < figure->art.x || x >= figure->art.x + figure->art.width)
        return false;
    int32_t column = x - figure->art.x;
    const struct strip *strip = &figure_art(figure)[column / SPAN];
    return y >= strip->top && y < strip->top + strip->rows &&
           (strip_bits(strip, BITS_BODY)[y - strip->top] >> column % SPAN & 1);
}
