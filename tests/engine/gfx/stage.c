// Seeded graphics and scenes for the drawing tests.
#include "engine/gfx/stage.h"

#include <stdio.h>
#include <unistd.h>

static const struct source_animation VILLAGER_ANIMATIONS[] = {{"idle", .steps = 1},
                                                              {"walk", .steps = VILLAGER_WALK_STEPS}};
static const struct source_animation STILL = {"idle", .steps = 1};

static int32_t between(struct stage *stage, int32_t least, int32_t most)
{
    return least + (int32_t)random_next_below(&stage->random, (uint32_t)(most - least + 1));
}

// 255 inside an ellipse that fills the box, falling to 0 at its edge.
static uint32_t ellipse(struct rect box, int32_t x, int32_t y)
{
    int32_t across = (2 * (x - box.x) + 1 - box.width) * 100 / box.width;
    int32_t down = (2 * (y - box.y) + 1 - box.height) * 100 / box.height;
    return (uint32_t)clamp_i32((10000 - across * across - down * down) / 8, 0, 255);
}

static struct source_frame random_frame(struct stage *stage, int graphic)
{
    int32_t width = graphic == TREE ? 170 : between(stage, 50, 70);
    int32_t height = graphic == TREE ? 210 : between(stage, 80, 100);
    uint32_t *art = FYRD_PUSH(stage->arena, uint32_t, (size_t)(width * height));
    uint8_t *mask = FYRD_PUSH(stage->arena, uint8_t, (size_t)(width * height));
    uint8_t *shadow = FYRD_PUSH(stage->arena, uint8_t, (size_t)(width * height));
    require(art && mask && shadow);
    struct rect body = {3, 2, width - 15, height - 9};
    for (int32_t i = 0; graphic != BLANK && i < width * height; i++) {
        int32_t x = i % width;
        int32_t y = i / width;
        uint32_t alpha = ellipse(body, x, y) / (graphic == VEIL ? 2 : 1);
        if (graphic == VILLAGER && y % 30 > 20 && x % 24 > 14)
            alpha = 0;
        art[i] = pixel_scale(random_next(&stage->random) | COLOUR_BLACK, alpha);
        if (graphic == VILLAGER && x > width / 3 && y > height / 4 && y < height / 2) {
            mask[i] = (uint8_t)byte_scale((uint32_t)between(stage, 0, 255), alpha);
            art[i] &= 0xFF3F3F3F;
        }
        shadow[i] = (uint8_t)ellipse((struct rect){8, height - 30, width - 8, 30}, x, y);
    }
    return (struct source_frame){width, height, body.width / 2 + between(stage, 0, 3), height - 11, art, mask, shadow};
}

static void make_graphic(struct stage *stage, int graphic)
{
    static const char *const names[GRAPHICS] = {"villager", "tree", "veil", "blank"};
    bool villager = graphic == VILLAGER;
    struct source_frame(*frames)[MOST_FRAMES] = stage->frames[graphic];
    for (int i = 0; i < (villager ? MOST_FRAMES : 1); i++) {
        frames[0][i] = random_frame(stage, graphic);
        for (int level = 1; level < PACK_LEVELS; level++) {
            const struct source_frame *larger = &frames[level - 1][i];
            struct rect whole = {-larger->anchor_x, -larger->anchor_y, larger->width, larger->height};
            require(planes_halve(larger, whole, stage->arena, &frames[level][i]));
        }
    }
    stage->sources[graphic] = (struct source_graphic){.name = names[graphic],
                                                      .directions = villager ? VILLAGER_DIRECTIONS : 0,
                                                      .outlined = villager,
                                                      .animations = villager ? VILLAGER_ANIMATIONS : &STILL,
                                                      .animation_count = villager ? 2 : 1,
                                                      .frames = frames[0]};
    require(pack_encode(&stage->sources[graphic], stage->arena, &stage->blobs[graphic], NULL));
}

static struct sheet *make_sheet(struct stage *stage, bool opaque)
{
    struct sheet *sheet = sheet_create(stage->arena, GROUND_SIDE, GROUND_SIDE, NULL);
    require(sheet);
    struct picture picture = sheet_edit(sheet, (struct rect){0, 0, GROUND_SIDE, GROUND_SIDE});
    for (uint32_t i = 0; i < GROUND_SIDE * GROUND_SIDE; i++) {
        uint32_t colour = COLOUR_BLACK | i << 8 | (100 + random_next_below(&stage->random, 16));
        picture.pixels[i] = pixel_scale(colour, opaque ? 255 : i * 5 & 255);
    }
    return sheet;
}

int stage_setup(void **state)
{
    require(fixture_setup(state) == 0);
    struct fixture *fixture = *state;
    struct stage *stage = FYRD_PUSH(fixture->arena, struct stage, 1);
    require(stage);
    *state = stage;
    stage->fixture = fixture;
    stage->arena = fixture->arena;
    for (int graphic = 0; graphic < GRAPHICS; graphic++)
        make_graphic(stage, graphic);
    snprintf(stage->path, sizeof stage->path, "/tmp/fyrd-pack-XXXXXX");
    require(close(mkstemp(stage->path)) == 0);
    require(pack_write(stage->path, stage->blobs, GRAPHICS, stage->arena, NULL));
    stage->pack = pack_open(stage->path, stage->arena, NULL);
    require(stage->pack);
    stage->list = draw_list_create(&(struct draw_list_def){.arena = stage->arena, .pack = stage->pack}, NULL);
    stage->jobs[0] = jobs_create(&(struct jobs_def){.heap = fixture->heap, .threads = 1}, NULL);
    stage->jobs[1] = jobs_create(&(struct jobs_def){.heap = fixture->heap, .threads = 3}, NULL);
    require(stage->list && stage->jobs[0] && stage->jobs[1]);
    stage->software = software_create(
        &(struct software_def){.arena = stage->arena, .jobs = stage->jobs[0], .list = stage->list}, NULL);
    require(stage->software);
    stage->ground = make_sheet(stage, true);
    stage->glass = make_sheet(stage, false);
    return 0;
}

int stage_teardown(void **state)
{
    struct stage *stage = *state;
    jobs_destroy(stage->jobs[0]);
    jobs_destroy(stage->jobs[1]);
    pack_close(stage->pack);
    remove(stage->path);
    *state = stage->fixture;
    return fixture_teardown(state);
}

struct picture stage_picture(struct stage *stage, int32_t width, int32_t height)
{
    struct picture picture = {FYRD_PUSH(stage->arena, uint32_t, (size_t)(width * height)), width, height, width};
    require(picture.pixels);
    return picture;
}

void stage_begin(struct stage *stage, int32_t width, int32_t height)
{
    draw_begin(stage->list, &(struct draw_camera){width, height, {width * DRAW_UNIT / 2, height * DRAW_UNIT / 2}, 0});
}

struct picture stage_draw(struct stage *stage)
{
    struct picture picture = stage_picture(stage, stage->list->width, stage->list->height);
    draw_end(stage->list);
    software_draw(stage->software, picture);
    return picture;
}

// In the rectangle, or a little outside it.
static struct point random_point(struct stage *stage, struct rect rect)
{
    int32_t x = rect.x + between(stage, -rect.width / 6, rect.width * 7 / 6);
    return (struct point){x, rect.y + between(stage, -rect.height / 6, rect.height * 4 / 3)};
}

struct sprite stage_random_sprite(struct stage *stage, struct rect world)
{
    static const uint16_t graphics[] = {VILLAGER, VILLAGER, VILLAGER, VILLAGER, TREE, VEIL, BLANK};
    struct sprite sprite = {.at = random_point(stage, world), .flags = SPRITE_SHADOW};
    sprite.graphic = graphics[between(stage, 0, COUNT_OF(graphics) - 1)];
    sprite.frame = (uint16_t)random_next_below(&stage->random, pack_frame_count(stage->pack, sprite.graphic));
    sprite.depth = sprite.at.y / 256;
    sprite.id = random_next(&stage->random);
    sprite.colour = random_next(&stage->random);
    sprite.bias = (uint8_t)between(stage, 0, 2);
    sprite.shade = (uint8_t)max_i32(between(stage, -900, 255), 0);
    sprite.fade = (uint8_t)max_i32(between(stage, -900, 255), 0);
    return sprite;
}

static void random_terrain(struct stage *stage, struct draw_view view)
{
    for (int32_t growth = 3; growth >= -2; growth--) {
        int32_t level = clamp_i32(view.level + growth, 0, TERRAIN_MAX_LEVEL);
        int32_t whole = view.pixel << max_i32(growth, 0);
        struct point at = growth == 3 ? (struct point){view.world.x, view.world.y} : random_point(stage, view.world);
        at = (struct point){(at.x - view.world.width / 8) & -whole, (at.y - view.world.height / 4) & -whole};
        int32_t side = growth > 0 ? 40 : 120;
        draw_terrain(stage->list, stage->ground, (struct rect){between(stage, 0, 100), 8, side, side}, at, level);
    }
}

static void random_geometry(struct stage *stage, struct draw_view view, struct geometry *geometry)
{
    for (int i = 0; i < 6; i++) {
        struct point at = random_point(stage, view.world);
        struct point to = random_point(stage, view.world);
        uint32_t colour = random_next(&stage->random) | (i % 2 ? COLOUR_BLACK : 0);
        geometry_line(geometry, at, to, view.pixel * (1 + i), colour);
        geometry_rect(geometry, (struct rect){to.x, to.y, view.pixel * between(stage, 1, 40), view.pixel * 3}, colour);
    }
}

static void random_interface(struct stage *stage, struct rect window)
{
    for (int i = 0; i < 6; i++) {
        struct point at = random_point(stage, window);
        struct point to = random_point(stage, window);
        uint32_t colour = random_next(&stage->random);
        int32_t width = between(stage, 1, 50);
        draw_gradient(stage->list, (struct rect){at.x, at.y, width, 40}, colour, i % 2 ? colour : ~colour);
        draw_line(stage->list, at, to, 1 + i % 3, colour);
        draw_image(stage->list, stage->glass, (struct rect){i, 3 * i, width, 37}, to, colour | 0x80000000);
    }
}

void stage_random_scene(struct stage *stage, const struct draw_camera *camera, uint32_t sprites)
{
    struct draw_list *list = stage->list;
    struct draw_view view = draw_begin(list, camera);
    random_terrain(stage, view);
    struct draw_fog fog = draw_fog(list, 4 << between(stage, 0, 3));
    for (int32_t i = 0; i < fog.columns * fog.rows; i++)
        fog.light[i] = (uint8_t)clamp_i32(between(stage, -50, 800), 0, 255);
    for (uint32_t i = 0; i < sprites; i++) {
        struct sprite sprite = stage_random_sprite(stage, view.world);
        sprite.flags |= sprite.graphic == TREE ? SPRITE_HIDES : SPRITE_OUTLINED;
        if (i % 8 == 0)
            draw_lying(list, &sprite);
        else
            draw_standing(list, &sprite);
        if (i % 8 == 1)
            draw_ring(list, sprite.at, between(stage, 0, 150 * DRAW_UNIT), sprite.colour);
    }
    random_geometry(stage, view, draw_ground_geometry(list));
    random_geometry(stage, view, draw_overlay_geometry(list));
    random_interface(stage, (struct rect){0, 0, camera->width, camera->height});
    draw_end(list);
}

void assert_same_picture(struct picture expected, struct picture actual)
{
    require(expected.width == actual.width && expected.height == actual.height);
    for (int32_t y = 0; y < expected.height; y++) {
        for (int32_t x = 0; x < expected.width; x++) {
            uint32_t wanted = picture_row(expected, y)[x];
            uint32_t found = picture_row(actual, y)[x];
            if ((wanted ^ found) & ~COLOUR_BLACK)
                fail_msg("pixel (%d, %d) is %08x, not %08x", x, y, found, wanted);
        }
    }
}
