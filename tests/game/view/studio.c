// The set-up of the view's tests.
#include "game/view/studio.h"

#include <unistd.h>

#include "engine/gfx/pack_write.h"
#include "game/sim/generate.h"
#include "game/view/looks.h"

static struct pack_blob encode_block(fyrd_arena *arena, const char *name, int32_t width, int32_t height,
                                     uint32_t directions, uint32_t animation_count)
{
    static const struct source_animation animations[] = {{"idle", .steps = BLOCK_STEPS},
                                                         {"walk", .steps = BLOCK_STEPS},
                                                         {"attack", .steps = BLOCK_STEPS},
                                                         {"die", .steps = BLOCK_STEPS}};
    size_t area = (size_t)(4 * width * height);
    size_t frame_count = (size_t)directions * animation_count * BLOCK_STEPS;
    uint32_t *art = FYRD_PUSH(arena, uint32_t, area);
    uint8_t *shadow = FYRD_PUSH(arena, uint8_t, area);
    struct source_frame *frames = FYRD_PUSH(arena, struct source_frame, frame_count);
    require(art && shadow && frames);
    for (size_t i = 0; i < area; i++) {
        art[i] = 0xFF804080;
        shadow[i] = 255;
    }
    for (size_t i = 0; i < frame_count; i++)
        frames[i] = (struct source_frame){2 * width, 2 * height, width, 2 * height, art, NULL, shadow};
    struct pack_blob blob;
    require(pack_encode(&(struct source_graphic){name, directions, true, animations, animation_count, frames}, arena,
                        &blob, NULL));
    return blob;
}

static struct pack *make_pack(fyrd_arena *arena)
{
    struct pack_blob blobs[BLOCK_OAK + SCENERY_COUNT - 1] = {
        [BLOCK_SOLDIER] = encode_block(arena, "soldier", SOLDIER_WIDTH, SOLDIER_HEIGHT, 8, 4),
        [BLOCK_TOWER] = encode_block(arena, "tower", TALL_WIDTH, TALL_HEIGHT, 1, 1),
        [BLOCK_ARROW] = encode_block(arena, "arrow", 4, 4, 8, 1),
        [BLOCK_OAK] = encode_block(arena, "oak", TALL_WIDTH, TALL_HEIGHT, 1, 1),
    };
    for (int i = SCENERY_PINE; i < SCENERY_COUNT; i++)
        blobs[BLOCK_OAK + i - SCENERY_OAK] = encode_block(arena, scenery_graphic((uint32_t)i), 24, 24, 1, 1);
    char path[] = "/tmp/fyrd-view-XXXXXX";
    require(close(mkstemp(path)) == 0);
    require(pack_write(path, blobs, COUNT_OF(blobs), arena, NULL));
    struct pack *pack = pack_open(path, arena, NULL);
    require(pack && unlink(path) == 0);
    return pack;
}

int studio_setup(void **state)
{
    require(fixture_setup(state) == 0);
    struct fixture *fixture = *state;
    struct studio *studio = *state = FYRD_PUSH(fixture->arena, struct studio, 1);
    require(studio);
    *studio = (struct studio){.fixture = fixture, .arena = fixture->arena, .pack = make_pack(fixture->arena)};
    studio->list = draw_list_create(&(struct draw_list_def){.arena = studio->arena, .pack = studio->pack}, NULL);
    studio->jobs[0] = jobs_create(&(struct jobs_def){.heap = fixture->heap, .threads = 1}, NULL);
    studio->jobs[1] = jobs_create(&(struct jobs_def){.heap = fixture->heap, .threads = 3}, NULL);
    require(studio->list && studio->jobs[0] && studio->jobs[1]);
    studio->software = software_create(
        &(struct software_def){.arena = studio->arena, .jobs = studio->jobs[0], .list = studio->list}, NULL);
    require(studio->software);
    return 0;
}

int studio_teardown(void **state)
{
    struct studio *studio = *state;
    jobs_destroy(studio->jobs[0]);
    jobs_destroy(studio->jobs[1]);
    pack_close(studio->pack);
    *state = studio->fixture;
    return fixture_teardown(state);
}

struct picture studio_draw(struct studio *studio)
{
    int32_t width = studio->list->width;
    int32_t height = studio->list->height;
    struct picture picture = {FYRD_RESERVE(studio->arena, uint32_t, (size_t)(width * height)), width, height, width};
    require(picture.pixels);
    draw_end(studio->list);
    software_draw(studio->software, picture);
    return picture;
}

struct map *studio_map(struct studio *studio, const char *name, int32_t side)
{
    struct map *map = FYRD_PUSH(studio->arena, struct map, 1);
    require(map);
    if (name)
        require(generate_map(map, studio->arena, &(struct generate_def){name, side, 2, 1}, NULL));
    else
        require(map_init(map, studio->arena, side, side, NULL));
    return map;
}
