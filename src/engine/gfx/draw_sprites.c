// Adding sprites to a draw list: the exact cull, and the entry that the back ends read.
#include <assert.h>

#include "engine/gfx/draw_passes.h"
#include "engine/gfx/ring.h"

// A sprite's figure at the canvas's level, and its anchor on the canvas.
struct found {
    const struct stored_figure *figure;
    int32_t x, y;
};

static inline struct found find(const struct draw_list *list, const struct sprite *sprite)
{
    const struct pack *pack = list->def.pack;
    assert(sprite->graphic < pack->graphic_count && sprite->frame < pack->graphics[sprite->graphic].frame_count);
    const struct canvas *canvas = &list->canvas;
    int32_t half = 1 << (canvas->shift - 1);
    return (struct found){pack_stored(pack, sprite->graphic, sprite->frame, canvas->level),
                          ((sprite->at.x + half) >> canvas->shift) - canvas->left,
                          ((sprite->at.y + half) >> canvas->shift) - canvas->top};
}

// Writes entry `count` of `entries`, unless the layer is off the canvas or there is no room.
static inline bool place(struct draw_list *list, const struct sprite *sprite, struct found found, bool shadow,
                         struct placed *entries, uint32_t count)
{
    struct box box = shadow ? found.figure->shadow : found.figure->art;
    int32_t left = found.x + box.x;
    int32_t top = found.y + box.y;
    if (box.width == 0 || left >= list->canvas.width || left + box.width <= 0 || top >= list->canvas.height ||
        top + box.height <= 0 || sprite->fade == 255)
        return false;
    const struct figure *figure = pack_figure(list->def.pack, sprite->graphic, sprite->frame, list->canvas.level);
    if (count == list->def.sprites || (figure->art.width | figure->shadow.width) == 0) {
        list->refused++;
        return false;
    }
    uint32_t solidity = 255U - sprite->fade;
    uint32_t light = shadow ? solidity : byte_scale(solidity, 255U - sprite->shade);
    entries[count] = (struct placed){
        .strips = shadow ? figure_shadow(figure) : figure_art(figure),
        .left = (int16_t)left,
        .anchor_y = (int16_t)found.y,
        .top = (int16_t)top,
        .bottom = (int16_t)(top + box.height),
        .colour = sprite->colour & ~COLOUR_BLACK,
        .tone = solidity << 24 | light * 0x00010101,
        .graphic = sprite->graphic,
        .frame = sprite->frame,
        .strip_count = (uint16_t)box_strips(box, shadow ? SHADOW_SPAN : SPAN),
        .flags = sprite->flags,
    };
    return true;
}

static inline bool add_unsorted(struct draw_list *list, const struct sprite *sprite, struct found found, bool shadow,
                                struct sprite_pass *pass)
{
    bool placed = place(list, sprite, found, shadow, pass->sprites, pass->count);
    pass->count += placed;
    return placed;
}

static inline bool add_sorted(struct draw_list *list, const struct sprite *sprite, struct unsorted *pass)
{
    struct found found = find(list, sprite);
    if (sprite->flags & SPRITE_SHADOW)
        add_unsorted(list, sprite, found, true, &list->shadows);
    if (!place(list, sprite, found, false, pass->sprites, pass->count))
        return false;
    pass->keys[pass->count++] = (struct depth_key){sprite->depth, sprite->id, sprite->bias, .page = 0};
    return true;
}

bool draw_standing(struct draw_list *list, const struct sprite *sprite)
{
    list->standing_flags |= sprite->flags;
    return add_sorted(list, sprite, &list->new_standing);
}

bool draw_lying(struct draw_list *list, const struct sprite *sprite)
{
    return add_sorted(list, sprite, &list->new_lying);
}

bool draw_shadow(struct draw_list *list, const struct sprite *sprite)
{
    return add_unsorted(list, sprite, find(list, sprite), true, &list->shadows);
}

bool draw_ring(struct draw_list *list, struct point centre, int32_t half_width, uint32_t colour)
{
    const struct sprite ring = {.at = centre,
                                .colour = colour,
                                .graphic = (uint16_t)(list->def.pack->graphic_count - 1),
                                .frame = ring_frame((half_width + DRAW_UNIT / 2) / DRAW_UNIT),
                                .fade = (uint8_t)(255 - (colour >> 24))};
    return add_unsorted(list, &ring, find(list, &ring), false, &list->rings);
}
