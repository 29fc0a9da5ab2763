// A cache of pictures in the interface's sheet.
#include "game/ui/pictures.h"

#include <string.h>

#include "engine/core/error.h"
#include "game/ui/ornaments.h"
#include "game/view/icon.h"

enum { SHEET_SIDE = 2048, ROOM_HEIGHT = 1024 - GRAIN_HEIGHT, SLOT_BITS = 10, SLOTS = 1 << SLOT_BITS, LARGEST = 511 };

struct painted {
    uint64_t key; // 0: the slot is free
    struct rect part;
};

struct pictures {
    const struct pack *pack;
    struct sheet *sheet;
    struct text *text;
    const struct rules *rules;
    struct icon *icons; // by picture; after the products come the types again, once for each age after the first
    struct rect minimap, room, grain;
    struct shelves shelves;
    struct painted slots[SLOTS];
    uint32_t count;
    bool is_full, has_grain;
};

static const char *const names[PICTURE_CORNER] = {
    [PICTURE_RESOURCE + FOOD] = "food",
    [PICTURE_RESOURCE + WOOD] = "wood",
    [PICTURE_RESOURCE + GOLD] = "gold",
    [PICTURE_RESOURCE + STONE] = "stone",
    [PICTURE_AGE] = "age_1",
    [PICTURE_AGE + 1] = "age_2",
    [PICTURE_AGE + 2] = "age_3",
    [PICTURE_AGE + 3] = "age_4",
    [PICTURE_HARVEST + HARVEST_BERRIES] = "berries",
    [PICTURE_HARVEST + HARVEST_MEAT] = "food",
    [PICTURE_HARVEST + HARVEST_FARM] = "farm",
    [PICTURE_HARVEST + HARVEST_FISH] = "fish",
    [PICTURE_HARVEST + HARVEST_WOOD] = "oak",
    [PICTURE_HARVEST + HARVEST_GOLD] = "gold",
    [PICTURE_HARVEST + HARVEST_STONE] = "stone",
    [PICTURE_POPULATION] = "population",
    [PICTURE_IDLE] = "idle_villager",
    [PICTURE_BUILD_ECONOMY] = "build_economy",
    [PICTURE_BUILD_MILITARY] = "build_military",
    [PICTURE_BACK] = "back",
    [PICTURE_REPAIR] = "repair",
    [PICTURE_GARRISON] = "garrison",
    [PICTURE_UNLOAD] = "unload",
    [PICTURE_RELIC] = "relic",
    [PICTURE_BELL] = "bell",
    [PICTURE_LOCK] = "lock",
    [PICTURE_UNLOCK] = "unlock",
    [PICTURE_PACK] = "pack_up",
    [PICTURE_SCOUT] = "scout_map",
    [PICTURE_RALLY] = "rally",
    [PICTURE_TRIBUTE] = "tribute",
    [PICTURE_TRADE] = "trade",
    [PICTURE_DELETE] = "delete",
    [PICTURE_HEAL] = "heal",
    [PICTURE_CONVERT] = "convert",
};

uint32_t pictures_in_age(const struct pictures *pictures, uint32_t picture, uint32_t age)
{
    const struct rules *rules = pictures->rules;
    uint32_t type = picture - PICTURE_PRODUCT;
    if (type >= rules->type_count || !rules->types[type].footprint || age < 2)
        return picture;
    return picture + product_count(rules) + (min_u32(age, AGE_COUNT) - 2) * rules->type_count;
}

static void find_icons(struct pictures *pictures, const struct rules *rules)
{
    for (uint32_t picture = GLYPH_COUNT; picture < PICTURE_CORNER; picture++)
        icon_find(pictures->pack, names[picture], &pictures->icons[picture]);
    for (uint32_t people = 0; people < rules->effects.people_count; people++)
        icon_find(pictures->pack, rules->effects.peoples[people].key, &pictures->icons[PICTURE_PEOPLE + people]);
    for (uint32_t product = 0; product < product_count(rules); product++) {
        const struct technology *technology = product_technology(rules, product);
        struct icon *icon = &pictures->icons[PICTURE_PRODUCT + product];
        const char *name = technology ? product_words(rules, product)->icon : rules->types[product].graphic;
        if (!icon_find(pictures->pack, name, icon) && technology && technology->to != NONE)
            *icon = pictures->icons[PICTURE_PRODUCT + technology->to];
        for (uint32_t age = 2; !technology && rules->types[product].footprint && age <= AGE_COUNT; age++)
            pictures->icons[pictures_in_age(pictures, PICTURE_PRODUCT + product, age)] =
                icon_in_age(pictures->pack, *icon, age);
    }
}

struct pictures *pictures_create(fyrd_arena *arena, const struct pack *pack, const struct rules *rules,
                                 fyrd_error *error)
{
    struct sheet *sheet = sheet_create(arena, SHEET_SIDE, SHEET_SIDE, error);
    if (!sheet)
        return NULL;
    struct pictures *pictures = FYRD_PUSH(arena, struct pictures, 1);
    struct icon *icons =
        FYRD_PUSH(arena, struct icon, PICTURE_PRODUCT + product_count(rules) + (AGE_COUNT - 1) * rules->type_count);
    if (!pictures || !icons) {
        error_write(error, FYRD_ERROR_MEMORY, "not enough memory for the interface's pictures");
        return NULL;
    }
    *pictures = (struct pictures){.pack = pack, .sheet = sheet, .rules = rules, .icons = icons};
    find_icons(pictures, rules);
    // Claiming these would clear them, and so cost their RAM. The letters take the rest.
    shelves_place(&sheet->claimed, SHEET_SIDE, SHEET_SIDE, SHEET_SIDE, ROOM_HEIGHT + GRAIN_HEIGHT, &pictures->room);
    pictures->room.height = ROOM_HEIGHT;
    pictures->grain = (struct rect){pictures->room.x, pictures->room.y + ROOM_HEIGHT, GRAIN_WIDTH, GRAIN_HEIGHT};
    shelves_place(&sheet->claimed, SHEET_SIDE, SHEET_SIDE, MINIMAP_WIDTH * MOST_SCALE, MINIMAP_WIDTH * MOST_SCALE / 2,
                  &pictures->minimap);
    pictures->text = text_create(&(struct text_def){.arena = arena, .sheet = sheet}, error);
    return pictures->text ? pictures : NULL;
}

void pictures_destroy(struct pictures *pictures)
{
    if (pictures)
        text_destroy(pictures->text);
}

struct sheet *pictures_sheet(const struct pictures *pictures)
{
    return pictures->sheet;
}

struct text *pictures_text(const struct pictures *pictures)
{
    return pictures->text;
}

struct rect pictures_minimap(const struct pictures *pictures)
{
    return pictures->minimap;
}

void pictures_draw_grain(struct pictures *pictures, struct draw_list *list, struct rect rect)
{
    struct rect part = pictures->grain;
    if (!pictures->has_grain)
        paint_grain(sheet_edit(pictures->sheet, part));
    pictures->has_grain = true;
    for (int32_t y = 0; y < rect.height; y += GRAIN_HEIGHT)
        for (int32_t x = 0; x < rect.width; x += GRAIN_WIDTH) {
            part.width = min_i32(GRAIN_WIDTH, rect.width - x);
            part.height = min_i32(GRAIN_HEIGHT, rect.height - y);
            draw_image(list, pictures->sheet, part, (struct point){rect.x + x, rect.y + y}, COLOUR_WHITE);
        }
}

void pictures_begin(struct pictures *pictures)
{
    if (!pictures->is_full)
        return;
    memset(pictures->slots, 0, sizeof pictures->slots);
    pictures->shelves = (struct shelves){0};
    pictures->count = 0;
    pictures->is_full = false;
}

static void turn_grey(struct picture target)
{
    for (int32_t y = 0; y < target.height; y++)
        for (uint32_t *pixel = picture_row(target, y), *end = pixel + target.width; pixel < end; pixel++) {
            uint32_t light = ((*pixel >> 16 & 255) * 3 + (*pixel >> 8 & 255) * 6 + (*pixel & 255)) / 15;
            *pixel = (*pixel & COLOUR_BLACK) | light * 0x010101;
        }
}

static void paint(const struct pictures *pictures, uint32_t picture, struct picture target, uint32_t colour,
                  bool is_grey)
{
    if (picture < GLYPH_COUNT) {
        glyph_paint((enum glyph)picture, target);
        return;
    }
    for (int32_t y = 0; y < target.height; y++)
        memset(picture_row(target, y), 0, (size_t)target.width * sizeof(uint32_t));
    if (picture >= PICTURE_CORNER && picture < PICTURE_PEOPLE)
        paint_corner(target, (int32_t)picture - PICTURE_CORNER);
    else
        icon_blend(pictures->pack, pictures->icons[picture], colour, target);
    if (is_grey)
        turn_grey(target);
}

// NULL if there is no room.
static const struct rect *part_of(struct pictures *pictures, uint32_t picture, int32_t side, uint32_t colour,
                                  bool is_grey)
{
    uint64_t tint = picture < GLYPH_COUNT ? 0 : is_grey ? 1 : colour;
    uint64_t key = tint << 32 | picture << 9 | (uint32_t)side;
    uint64_t slot = key * 0x9E3779B97F4A7C15U >> (64 - SLOT_BITS);
    for (; pictures->slots[slot].key; slot = (slot + 1) % SLOTS)
        if (pictures->slots[slot].key == key)
            return &pictures->slots[slot].part;
    struct rect part;
    if (pictures->count >= SLOTS * 3 / 4 ||
        !shelves_place(&pictures->shelves, pictures->room.width, pictures->room.height, side, side, &part)) {
        pictures->is_full = true;
        return NULL;
    }
    part.x += pictures->room.x;
    part.y += pictures->room.y;
    paint(pictures, picture, sheet_edit(pictures->sheet, part), colour, is_grey);
    pictures->count++;
    pictures->slots[slot] = (struct painted){key, part};
    return &pictures->slots[slot].part;
}

void pictures_draw(struct pictures *pictures, struct draw_list *list, uint32_t picture, struct rect rect,
                   uint32_t colour, bool is_grey)
{
    int32_t side = min_i32(min_i32(rect.width, rect.height), LARGEST);
    const struct rect *part = side > 0 ? part_of(pictures, picture, side, colour, is_grey) : NULL;
    if (!part)
        return;
    struct point at = {rect.x + (rect.width - side) / 2, rect.y + (rect.height - side) / 2};
    int32_t drop = 1 + side / 48;
    draw_image(list, pictures->sheet, *part, (struct point){at.x + drop, at.y + drop}, with_alpha(COLOUR_SHADE, 150));
    draw_image(list, pictures->sheet, *part, at, picture < GLYPH_COUNT ? colour : COLOUR_WHITE);
}
