// Walks a model's items in order, placing joints, copies and shapes.
#include "forge/assemble.h"

#include "engine/core/error.h"
#include "engine/core/random.h"
#include "forge/pose.h"
#include "forge/shapes.h"

enum { MAX_JOINTS = 256, MAX_COPIES = 200000, MAX_AREA = 5000 };

#define MAX_REACH 1500.0F // from the origin, on any axis

// What an item hands down to those inside it.
struct context {
    struct affine place;
    const struct material *material;
    const struct item *item;
    const struct context *outer;
    const struct vec3 *crown;
    uint64_t seed;
    float rise;
    bool posed;   // on a joint, and so left to its animation in a collapse
    bool special; // only for some clips, and so scaffolding in one that rises
};

struct joint {
    uint64_t name;
    struct affine place;
};

struct assembly {
    const struct clip *clip;
    uint32_t frame;
    float time, area;
    struct mesh *mesh;
    struct grid grid;
    struct joint joints[MAX_JOINTS];
    uint32_t joint_count, copies;
    fyrd_error *error;
};

static bool add_items(struct assembly *assembly, const struct item *first, const struct context *context);

static struct affine placed(struct affine outer, struct placement place)
{
    return affine_join(outer, affine_place(place.at, place.turn, place.scale));
}

static const struct joint *find_joint(const struct assembly *assembly, const struct item *item, uint64_t name)
{
    for (uint32_t i = assembly->joint_count; i-- > 0;)
        if (assembly->joints[i].name == name)
            return &assembly->joints[i];
    error_write(assembly->error, FYRD_ERROR_INVALID,
                "%s: no item before this one has the joint that it names; check the name, and the order of the parts",
                item->where);
    return NULL;
}

// The innermost swap comes first, so that a graphic can swap again what a part has swapped.
static const struct material *swapped_material(const struct context *context, uint32_t age)
{
    const struct material *material = context->material;
    for (; context->item; context = context->outer) {
        const struct material *before = material;
        for (uint32_t i = 0; i < context->item->swap_count; i++)
            if (context->item->swaps[i].from == before)
                material = context->item->swaps[i].to;
    }
    return material && material->in_age[age] ? material->in_age[age] : material;
}

// Each shape drops and tumbles after its own delay. Small ones stay as debris; large ones go under the ground.
static void collapse(struct assembly *assembly, uint32_t first, uint64_t seed)
{
    struct vec3 low, high, luck = shapes_random(seed, 100);
    mesh_bounds(assembly->mesh, first, &low, &high);
    struct vec3 centre = vec3_mix(low, high, 0.5F);
    float size = vec3_distance(low, high), t = saturate((assembly->time - 0.08F - 0.08F * luck.x) / 0.7F);
    bool debris = size < 60 && luck.y > 0.3F;
    struct vec3 rest = vec3(centre.x * 0.85F, centre.y * 0.85F, debris ? 4 + 4 * luck.z : -size * 0.55F);
    struct vec3 turn = vec3_scale(shapes_random(seed, 101), t * lesser(2400 / (size + 1), 120));
    struct affine tumble = affine_place(vec3_mix(centre, rest, t * t), turn, vec3(1, 1, 1));
    for (uint32_t index = first; index < assembly->mesh->count; index++) {
        for (int i = 0; i < 3; i++) {
            struct vertex *vertex = &assembly->mesh->triangles[index].corners[i];
            vertex->at = affine_point(&tumble, vec3_subtract(vertex->at, centre));
            vertex->normal = affine_direction(&tumble, vertex->normal);
        }
    }
}

// Leaves the shape open at the top, so that its inside shows. Scaffolding stands a man's reach above the walls.
static void rise(struct assembly *assembly, uint32_t first, bool scaffolding)
{
    mesh_cut(assembly->mesh, first, mix(9.5F, assembly->clip->rises, assembly->time) + (scaffolding ? 32.0F : 0), -1);
    for (uint32_t index = first; index < assembly->mesh->count; index++)
        assembly->mesh->triangles[index].solid = 0;
}

static bool within_reach(struct vec3 point)
{
    return fabsf(point.x) <= MAX_REACH && fabsf(point.y) <= MAX_REACH && fabsf(point.z) <= MAX_REACH;
}

static bool check_shape(struct assembly *assembly, const struct item *item, uint32_t first)
{
    const struct mesh *mesh = assembly->mesh;
    if (mesh->full)
        return error_set(assembly->error, FYRD_ERROR_LIMIT, "%s: this shape takes the graphic past %d triangles",
                         item->where, MESH_MAX_TRIANGLES);
    for (uint32_t index = first; index < mesh->count; index++) {
        const struct vertex *corners = mesh->triangles[index].corners;
        struct vec3 a = corners[0].at, b = corners[1].at, c = corners[2].at;
        if (!within_reach(a) || !within_reach(b) || !within_reach(c))
            return error_set(assembly->error, FYRD_ERROR_LIMIT,
                             "%s: this shape reaches more than %d from the origin; a tile is 100", item->where,
                             (int)MAX_REACH);
        assembly->area += vec3_length(vec3_cross(vec3_subtract(b, a), vec3_subtract(c, a))) / 2;
    }
    if (assembly->area > MAX_AREA * 100.0F * 100.0F)
        return error_set(assembly->error, FYRD_ERROR_LIMIT, "%s: this shape takes the graphic past %d tiles of surface",
                         item->where, MAX_AREA);
    return true;
}

static bool add_shape(struct assembly *assembly, const struct item *item, const struct context *context)
{
    struct mesh *mesh = assembly->mesh;
    uint32_t first = mesh->count;
    struct brush brush = {
        .mesh = mesh,
        .grid = &assembly->grid,
        .place = context->place,
        .finish = {swapped_material(context, assembly->clip->age), assembly->copies,
                   shapes_random(context->seed, 102).x},
        .crown = context->crown,
        .seed = context->seed,
        .rise = context->rise,
        .time = assembly->time,
    };
    if (!brush.finish.material)
        return error_set(assembly->error, FYRD_ERROR_INVALID,
                         "%s: this shape has no material; give one to it or to a group round it", item->where);
    if (vec3_dot(brush.place.x, brush.place.x) < 1e-6F)
        return true;
    shapes_add(&brush, item->kind, &item->shape);
    if (!check_shape(assembly, item, first))
        return false;
    if (assembly->clip->collapses && !context->posed)
        collapse(assembly, first, context->seed);
    if (assembly->clip->rises > 0)
        rise(assembly, first, context->special);
    return true;
}

// A bone is described hanging down the z axis from its upper end.
static bool add_bone(struct assembly *assembly, const struct item *items, struct context context, struct vec3 from,
                     struct vec3 to, float length)
{
    float scale = vec3_length(context.place.x);
    struct vec3 up = vec3_unit(vec3_subtract(from, to)), side = vec3_across(up, vec3_unit(context.place.y));
    context.place = (struct affine){vec3_scale(vec3_cross(side, up), scale), vec3_scale(side, scale),
                                    vec3_scale(vec3_subtract(from, to), 1 / length), from};
    return add_items(assembly, items, &context);
}

static bool add_limb(struct assembly *assembly, const struct item *item, const struct context *context)
{
    const struct limb *limb = &item->limb;
    const struct joint *target = find_joint(assembly, item, limb->target);
    if (!target)
        return false;
    struct vec3 root = context->place.origin, end = target->place.origin;
    if (!limb->lower)
        return add_bone(assembly, limb->upper, *context, root, end, limb->lengths[0]);
    float scale = vec3_length(context->place.z);
    struct vec3 bend = vec3_unit(affine_direction(&context->place, limb->bend));
    struct vec3 middle = pose_middle(root, end, bend, limb->lengths[0] * scale, limb->lengths[1] * scale);
    return add_bone(assembly, limb->upper, *context, root, middle, limb->lengths[0]) &&
           add_bone(assembly, limb->lower, *context, middle, end, limb->lengths[1]);
}

static struct placement varied(const struct item *item, uint64_t seed)
{
    struct vec3 size = vec3_step(vec3(1, 1, 1), item->vary.scale, shapes_random(seed, 105).x);
    return (struct placement){vec3_add(item->place.at, vec3_multiply(item->vary.at, shapes_random(seed, 103))),
                              vec3_add(item->place.turn, vec3_multiply(item->vary.turn, shapes_random(seed, 104))),
                              vec3_multiply(item->place.scale, size)};
}

static bool add_copy(struct assembly *assembly, const struct item *item, struct context context)
{
    if (++assembly->copies > MAX_COPIES)
        return error_set(assembly->error, FYRD_ERROR_LIMIT, "%s: repeats take the graphic past %d items", item->where,
                         MAX_COPIES);
    if (shapes_random(context.seed, 106).x > item->chance * 2 - 1)
        return true;
    context.place = placed(context.place, varied(item, context.seed));
    context.rise += item->place.at.z;
    if (item->joint) {
        if (assembly->joint_count == MAX_JOINTS)
            return error_set(assembly->error, FYRD_ERROR_LIMIT, "%s: a graphic may have at most %d joints", item->where,
                             MAX_JOINTS);
        context.place = placed(context.place, pose_joint(assembly->clip, assembly->time, item->joint));
        context.posed = true;
        assembly->joints[assembly->joint_count++] = (struct joint){item->joint, context.place};
    }
    struct vec3 crown = affine_point(&context.place, item->crown);
    if (vec3_dot(item->crown, item->crown) > 0)
        context.crown = &crown;
    if (item->kind == ITEM_GROUP || item->kind == ITEM_USE)
        return add_items(assembly, item->children, &context);
    return item->kind == ITEM_LIMB ? add_limb(assembly, item, &context) : add_shape(assembly, item, &context);
}

static bool add_copies(struct assembly *assembly, const struct item *item, struct context context)
{
    for (uint32_t copy = 0; copy < item->count; copy++) {
        context.seed = random_mix(context.seed + 1);
        if (!add_copy(assembly, item, context))
            return false;
        context.place = placed(context.place, item->step);
    }
    return true;
}

static bool appears(const struct item *item, const struct clip *clip, uint32_t frame)
{
    bool listed = false;
    for (uint32_t i = 0; i < item->clip_count; i++)
        listed |= item->clips[i] == clip->family;
    return listed == item->only && item->ages >> clip->age & 1 && item->variants >> (clip->seeded ? frame : 0) & 1;
}

static bool add_item(struct assembly *assembly, const struct item *item, struct context context)
{
    if (!appears(item, assembly->clip, assembly->frame))
        return true;
    context.special |= item->only;
    if (item->on) {
        const struct joint *joint = find_joint(assembly, item, item->on);
        if (!joint)
            return false;
        context.place = joint->place;
        context.posed = true;
    }
    if (!add_copies(assembly, item, context))
        return false;
    if (item->mirror.x == 0)
        return true;
    context.place = placed(context.place, (struct placement){.scale = item->mirror});
    context.seed = ~context.seed;
    return add_copies(assembly, item, context);
}

static bool add_items(struct assembly *assembly, const struct item *first, const struct context *context)
{
    struct random_stream seeds = {context->seed};
    for (const struct item *item = first; item; item = item->next) {
        struct context inner = *context;
        inner.outer = context;
        inner.item = item;
        inner.seed = random_next(&seeds);
        inner.material = item->material ? item->material : context->material;
        if (!add_item(assembly, item, inner))
            return false;
    }
    return true;
}

bool assemble(const struct model *model, const struct clip *clip, uint32_t frame, fyrd_arena *arena, struct mesh *mesh,
              fyrd_error *error)
{
    *mesh = (struct mesh){.triangles = FYRD_RESERVE(arena, struct triangle, MESH_MAX_TRIANGLES)};
    struct assembly *assembly = FYRD_RESERVE(arena, struct assembly, 1);
    if (!mesh->triangles || !assembly)
        return error_set(error, FYRD_ERROR_MEMORY, "%s: no memory to assemble '%s'", model->where, model->name);
    assembly->clip = clip;
    assembly->frame = frame;
    assembly->time = pose_time(clip, frame);
    assembly->mesh = mesh;
    assembly->joint_count = assembly->copies = 0;
    assembly->area = 0;
    assembly->error = error;
    struct context top = {.place = AFFINE_IDENTITY, .seed = random_mix(model->seed + (clip->seeded ? frame : 0))};
    // Along the line of sight, which moves nothing in the picture but lifts it out of the dimness near the ground.
    if (model->icon)
        top.place = affine_place(vec3(245, 245, 200), vec3(0, -30, 45), vec3(1.4F, 1.4F, 1.4F));
    if (!add_items(assembly, model->root, &top))
        return false;
    if (!model->airborne)
        mesh_cut(mesh, 0, 0, 1);
    if (mesh->full)
        return error_set(error, FYRD_ERROR_LIMIT, "%s: '%s' has more than %d triangles", model->where, model->name,
                         MESH_MAX_TRIANGLES);
    return true;
}
