// Finds the triangle under each sample, shades it, and gathers the samples into art, mask and shadow.
#include "forge/render.h"

#include "engine/core/error.h"
#include "forge/assemble.h"
#include "forge/surface.h"

enum { SAMPLES = 2, PIXEL_SAMPLES = SAMPLES * SAMPLES }; // a pixel at zoom 1 therefore has 16

// Pixels at zoom 1 for a model unit: along the screen for x or y, and up it for z, from a camera 30 degrees up.
#define ACROSS 0.32F
#define UP 0.3919F

#define CLOSE_UP_SIDE 128.0F  // pixels at zoom 2
#define CLOSE_UP_FACING 75.0F // between the viewer and the sun

// A triangle as the camera sees it: its vertex at any sample is `origin`, plus so many steps across and down.
struct facet {
    struct vertex origin, across, down;
    float x, y; // of `origin`
    bool known;
};

// The samples of one shape in one pixel. The pattern is taken at each; the light, which is dearer, once.
struct gathering {
    struct patch sum;
    uint32_t shape;
    float count, ink;
};

struct canvas {
    const struct stage *stage;
    struct raster camera, cast;
    struct sun sun;
    struct facet *facets; // for each triangle
    uint32_t *art;
    uint8_t *mask;
};

static bool out_of_memory(const struct model *model, fyrd_error *error)
{
    return error_set(error, FYRD_ERROR_MEMORY, "%s: no memory to render '%s'", model->where, model->name);
}

bool render_prepare(struct stage *stage, const struct model *model, const struct clip *clip, uint32_t frame,
                    fyrd_arena *scratch, fyrd_error *error)
{
    fyrd_arena_reset(scratch);
    *stage = (struct stage){.model = model, .clip = clip, .scratch = scratch};
    if (!assemble(model, clip, frame, scratch, &stage->mesh, error))
        return false;
    struct vec3 low, high;
    mesh_bounds(&stage->mesh, 0, &low, &high);
    bool fits = raster_prepare(&stage->corners, &stage->mesh, scratch) &&
                light_make_sky(&stage->sky, &stage->corners, vec3_distance(low, high), scratch) &&
                (model->airborne || ground_make_contact(&stage->contact, &stage->mesh, &stage->sky, scratch));
    return fits || out_of_memory(model, error);
}

// a * share + b * other_share
static inline struct vertex blend(const struct vertex *a, float share, const struct vertex *b, float other_share)
{
    return (struct vertex){vec3_step(vec3_scale(a->at, share), b->at, other_share),
                           vec3_step(vec3_scale(a->normal, share), b->normal, other_share),
                           a->u * share + b->u * other_share, a->v * share + b->v * other_share};
}

static void learn_facet(const struct canvas *canvas, const struct triangle *triangle, struct facet *facet)
{
    const struct vertex *corners = triangle->corners;
    const struct affine *view = &canvas->camera.view;
    struct vertex one = blend(&corners[1], 1, corners, -1), other = blend(&corners[2], 1, corners, -1);
    struct vec3 a = affine_point(view, corners->at);
    struct vec3 b = affine_direction(view, one.at), c = affine_direction(view, other.at);
    float area = b.x * c.y - b.y * c.x, per_area = fabsf(area) > 1e-2F ? 1 / area : 0;
    *facet = (struct facet){*corners,
                            blend(&one, c.y * per_area, &other, -b.y * per_area),
                            blend(&one, -c.x * per_area, &other, b.x * per_area),
                            a.x - 0.5F,
                            a.y - 0.5F,
                            true};
    struct vec3 face = vec3_cross(one.at, other.at);
    if (!triangle->leaf && vec3_dot(face, canvas->sun.eye) * vec3_dot(face, corners->normal) < 0) {
        facet->origin.normal = vec3_scale(facet->origin.normal, -1);
        facet->across.normal = vec3_scale(facet->across.normal, -1);
        facet->down.normal = vec3_scale(facet->down.normal, -1);
    }
}

// Darkens what lies just behind an edge, and the silhouette's rim, which keeps small figures apart in a crowd.
static float ink(const struct raster *camera, int index)
{
    const float *here = &camera->nearness[index];
    int down = SAMPLES * camera->width;
    float left = here[-SAMPLES], right = here[SAMPLES], above = here[-down], below = here[down];
    float behind = saturate((greater(greater(left, right), greater(above, below)) - *here - 3.5F) * 0.2F);
    bool shaded_rim = lesser(right, below) == RASTER_EMPTY, sunny_rim = lesser(left, above) == RASTER_EMPTY;
    return 1 - greater(0.4F * behind, shaded_rim ? 0.42F : sunny_rim ? 0.22F : 0);
}

static void gather(const struct canvas *canvas, int column, int row, uint32_t id, struct gathering *gathering)
{
    const struct triangle *triangle = &canvas->stage->mesh.triangles[id - 1];
    struct facet *facet = &canvas->facets[id - 1];
    if (!facet->known)
        learn_facet(canvas, triangle, facet);
    struct vertex point = blend(&facet->across, (float)column - facet->x, &facet->down, (float)row - facet->y);
    point = blend(&point, 1, &facet->origin, 1);
    struct paint paint = surface_paint(&triangle->finish, &point);
    struct patch *sum = &gathering->sum;
    *sum = (struct patch){triangle->finish.material,
                          {vec3_add(sum->paint.colour, paint.colour), sum->paint.player + paint.player},
                          vec3_add(sum->at, point.at),
                          vec3_add(sum->normal, point.normal),
                          triangle->leaf};
    gathering->count++;
    gathering->ink += triangle->leaf ? 1 : ink(&canvas->camera, row * canvas->camera.width + column);
}

// From linear light to 0 .. 1 on the screen, with a shoulder so that highlights keep their detail.
static float expose(float light)
{
    float shown = sqrtf(greater(light, 0)), over = saturate((shown - 0.75F) * 2);
    return lesser(shown, 1.25F) - 0.25F * over * over;
}

static uint32_t to_byte(float value)
{
    return (uint32_t)(int)(saturate(value) * 255.49F);
}

// To the nearest third step. No eye sees the difference in shaded art, and the pack is a fifth smaller.
static uint32_t to_tone(float value)
{
    return 3 * (uint32_t)(int)(saturate(value) * 85 + 0.5F);
}

// Returns how many shapes the pixel shows.
static int gather_pixel(const struct canvas *canvas, int x, int y, struct gathering *gatherings)
{
    int count = 0;
    for (int sample = 0; sample < PIXEL_SAMPLES; sample++) {
        int column = x * SAMPLES + sample % SAMPLES, row = y * SAMPLES + sample / SAMPLES, found = 0;
        uint32_t id = canvas->camera.triangles[row * canvas->camera.width + column];
        if (!id)
            continue;
        // Two leaves of one clump may lie far apart, so they are never gathered.
        const struct triangle *triangle = &canvas->stage->mesh.triangles[id - 1];
        uint32_t shape = triangle->leaf ? ~id : triangle->finish.shape;
        while (found < count && gatherings[found].shape != shape)
            found++;
        if (found == count)
            gatherings[count++] = (struct gathering){.shape = shape};
        gather(canvas, column, row, id, &gatherings[found]);
    }
    return count;
}

static void shade_pixel(const struct canvas *canvas, int x, int y, size_t pixel)
{
    struct gathering gatherings[PIXEL_SAMPLES];
    int count = gather_pixel(canvas, x, y, gatherings);
    if (count == 0)
        return;
    struct paint total = {0};
    float covered = 0;
    for (struct gathering *each = gatherings; each < gatherings + count; each++) {
        struct patch *patch = &each->sum;
        float share = 1 / each->count, weight = each->ink / PIXEL_SAMPLES;
        patch->paint = (struct paint){vec3_scale(patch->paint.colour, share), patch->paint.player * share};
        patch->at = vec3_scale(patch->at, share);
        patch->normal = vec3_unit(patch->normal);
        struct paint shown = light_shade(&canvas->sun, &canvas->stage->sky, patch);
        struct vec3 exposed = vec3(expose(shown.colour.x), expose(shown.colour.y), expose(shown.colour.z));
        total = (struct paint){vec3_step(total.colour, exposed, weight), total.player + expose(shown.player) * weight};
        covered += each->count / PIXEL_SAMPLES;
    }
    canvas->art[pixel] =
        to_byte(covered) << 24 | to_tone(total.colour.x) << 16 | to_tone(total.colour.y) << 8 | to_tone(total.colour.z);
    canvas->mask[pixel] = (uint8_t)to_tone(total.player);
}

static void paint_art(const struct canvas *canvas, const struct source_frame *frame)
{
    int left = frame->anchor_x - (int)canvas->camera.view.origin.x / SAMPLES;
    int top = frame->anchor_y - (int)canvas->camera.view.origin.y / SAMPLES;
    for (int y = 1; y < canvas->camera.height / SAMPLES - 1; y++)
        for (int x = 1; x < canvas->camera.width / SAMPLES - 1; x++)
            shade_pixel(canvas, x, y, (size_t)(y + top) * (size_t)frame->width + (size_t)(x + left));
}

static bool draw_views(struct canvas *canvas, float degrees, float zoom, int limit)
{
    const struct stage *stage = canvas->stage;
    struct affine facing = affine_place(vec3(0, 0, 0), vec3(0, 0, degrees), vec3(1, 1, 1));
    struct affine to_model = affine_place(vec3(0, 0, 0), vec3(0, 0, -degrees), vec3(1, 1, 1));
    float across = ACROSS * zoom, fine = across * SAMPLES;
    struct affine camera = {
        .x = {fine, fine / 2, 0.6124F}, .y = {-fine, fine / 2, 0.6124F}, .z = {0, -UP * zoom * SAMPLES, 0.5F}};
    // Shadows on the ground are shorter than the sun would cast and lean toward the eye, where they can be seen.
    struct vec3 lean = stage->model->airborne ? vec3(0, 0, 1) : vec3(across * 0.62F, across * 0.12F, 1);
    struct affine cast = {.x = {across, across / 2, 0}, .y = {-across, across / 2, 0}, .z = lean};
    struct raster_def camera_def = {affine_join(camera, facing), SAMPLES, 1, limit, true};
    struct raster_def cast_def = {affine_join(cast, facing), 1, 3, limit, false};
    canvas->facets = FYRD_PUSH(stage->scratch, struct facet, stage->mesh.count + 1);
    return canvas->facets && raster_draw(&canvas->camera, &stage->corners, camera_def, stage->scratch) &&
           raster_draw(&canvas->cast, &stage->corners, cast_def, stage->scratch) &&
           light_make_sun(&canvas->sun, &stage->corners, &to_model, stage->scratch);
}

// What holds the art and the whole shadow, from the anchor.
static struct source_frame frame_round(const struct canvas *canvas)
{
    const struct raster *camera = &canvas->camera, *cast = &canvas->cast;
    struct ground_reach reach = ground_reach(&cast->view, &canvas->stage->contact);
    int x = (int)camera->view.origin.x / SAMPLES, y = (int)camera->view.origin.y / SAMPLES;
    int cast_x = (int)cast->view.origin.x, cast_y = (int)cast->view.origin.y;
    int left = max_i32(max_i32(x, cast_x), reach.across), above = max_i32(max_i32(y, cast_y), reach.down);
    int right = max_i32(max_i32(camera->width / SAMPLES - x, cast->width - cast_x), reach.across);
    int below = max_i32(max_i32(camera->height / SAMPLES - y, cast->height - cast_y), reach.down);
    return (struct source_frame){left + right, above + below, left, .anchor_y = above};
}

static bool paint_frame(struct canvas *canvas, fyrd_arena *arena, struct source_frame *frame)
{
    size_t pixels = (size_t)frame->width * (size_t)frame->height;
    struct ground_plane plane = {FYRD_PUSH(arena, uint8_t, pixels), frame->width, frame->anchor_x, frame->anchor_y};
    frame->shadow = plane.bytes;
    frame->art = canvas->art = FYRD_PUSH(arena, uint32_t, pixels);
    frame->mask = canvas->mask = FYRD_PUSH(arena, uint8_t, pixels);
    if (!frame->art || !frame->mask || !frame->shadow)
        return false;
    paint_art(canvas, frame);
    if (!canvas->stage->model->icon && canvas->stage->clip->close_up == 0)
        ground_paint(plane, &canvas->cast, &canvas->stage->contact);
    return true;
}

// Clears all but the square that a close-up shows, and puts the anchor under that.
static void crop_to_close_up(const struct canvas *canvas, float zoom, struct source_frame *frame)
{
    const struct clip *clip = canvas->stage->clip;
    struct vec3 centre = vec3_scale(affine_direction(&canvas->camera.view, clip->focus), 1.0F / SAMPLES);
    int half = (int)(clip->close_up * UP * zoom / 2);
    frame->anchor_x += (int)centre.x;
    frame->anchor_y += (int)centre.y + half;
    for (int i = 0; i < frame->width * frame->height; i++) {
        int x = i % frame->width - frame->anchor_x, y = i / frame->width - frame->anchor_y;
        if (x < -half || x >= half || y < -2 * half || y >= 0)
            canvas->art[i] = canvas->mask[i] = 0;
    }
}

bool render_frame(const struct stage *stage, uint32_t direction, uint32_t zoom, fyrd_arena *arena,
                  struct source_frame *frame, fyrd_error *error)
{
    const struct model *model = stage->model;
    struct canvas canvas = {.stage = stage};
    fyrd_mark mark = fyrd_arena_mark(stage->scratch);
    int limit = PACK_MAX_SIDE * (int)zoom / RENDER_MASTER_ZOOM;
    bool close = stage->clip->close_up > 0;
    float scale = (float)zoom * (close ? CLOSE_UP_SIDE / (stage->clip->close_up * UP * RENDER_MASTER_ZOOM) : 1);
    float degrees = close ? CLOSE_UP_FACING : 360 * (float)direction / (float)stage->clip->directions;
    bool done = draw_views(&canvas, degrees, scale, limit);
    *frame = frame_round(&canvas);
    bool too_large = max_i32(frame->width, frame->height) > limit;
    done = done && !too_large && paint_frame(&canvas, arena, frame);
    if (done && close)
        crop_to_close_up(&canvas, scale, frame);
    fyrd_arena_rewind(stage->scratch, mark);
    if (too_large)
        return error_set(error, FYRD_ERROR_LIMIT, "%s: '%s' is more than %d pixels a side at zoom 2; make it smaller",
                         model->where, model->name, PACK_MAX_SIDE);
    return done || out_of_memory(model, error);
}
