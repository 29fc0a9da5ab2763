// Connected regions: which tiles a route joins, and the nearest tile that can be reached.
#include "engine/nav/local.h"
#include "engine/nav/sets.h"

// Union-find over pieces, of which a chunk has one or two.
static void label_view(struct mesh *mesh, uint32_t view)
{
    uint32_t *parents = mesh->regions[view];
    for (uint32_t chunk = 0; chunk < mesh->chunk_count; chunk++)
        for (uint32_t nth = 0, count = mesh->chunks[chunk].piece_count; nth < count; nth++)
            parents[mesh_id(mesh, chunk, nth)] = mesh_id(mesh, chunk, nth);
    for (uint32_t chunk = 0; chunk < mesh->chunk_count; chunk++) {
        for (uint32_t nth = 0, count = mesh->chunks[chunk].seam_count; nth < count; nth++) {
            const struct seam *seam = &mesh->seams[mesh_id(mesh, chunk, nth)];
            if (seam->teams >> view & 1)
                sets_join(parents, seam->piece, seam->other);
        }
    }
    for (uint32_t chunk = 0; chunk < mesh->chunk_count; chunk++)
        for (uint32_t nth = 0, count = mesh->chunks[chunk].piece_count; nth < count; nth++)
            parents[mesh_id(mesh, chunk, nth)] = sets_root(parents, mesh_id(mesh, chunk, nth));
}

void mesh_label(struct mesh *mesh)
{
    for (uint32_t view = 0; view < mesh_view_count(mesh); view++)
        label_view(mesh, view);
}

uint32_t nav_region(const struct nav *nav, struct nav_mover mover, struct nav_tile tile)
{
    if (!nav_is_open(nav, mover, tile.x, tile.y))
        return 0;
    const struct mesh *mesh = &nav->meshes[mover.layer];
    uint32_t chunk = mesh_chunk_at(mesh, tile.x, tile.y);
    if (mesh->chunks[chunk].piece_count == 1) // which spares a look at the tile's cell
        return mesh->regions[mesh_view(mesh, mover.team)][mesh_id(mesh, chunk, 0)] + 1;
    return mesh_region_of(mesh, mover.team, &mesh->cells[mesh_cell_at(mesh, tile.x, tile.y)]);
}

struct nearest {
    const struct mesh *mesh;
    uint32_t team, region;
    struct nav_tile goal, from, best;
    int64_t distance; // squared, from `best` to `goal`
};

static int64_t distance_squared(struct nav_tile a, struct nav_tile b)
{
    int64_t x = (int64_t)a.x - b.x, y = (int64_t)a.y - b.y;
    return x * x + y * y;
}

static void try_chunk(struct nearest *nearest, int32_t chunk_x, int32_t chunk_y)
{
    const struct mesh *mesh = nearest->mesh;
    struct nav_tile goal = nearest->goal, first = {chunk_x * CHUNK_SIDE, chunk_y * CHUNK_SIDE};
    struct nav_box whole = {first, {first.x + CHUNK_SIDE - 1, first.y + CHUNK_SIDE - 1}};
    if (chunk_x < 0 || chunk_y < 0 || chunk_x >= mesh->chunks_across || chunk_y >= mesh->chunks_down ||
        distance_squared(box_nearest(whole, goal), goal) > nearest->distance)
        return;
    uint32_t chunk = mesh_chunk_at(mesh, first.x, first.y);
    for (uint32_t nth = 0; nth < mesh->chunks[chunk].cell_count; nth++) {
        const struct cell *cell = &mesh->cells[mesh_id(mesh, chunk, nth)];
        struct nav_tile tile = box_nearest(cell_box(cell), goal);
        int64_t distance = distance_squared(tile, goal);
        if (distance > nearest->distance ||
            (distance == nearest->distance &&
             distance_squared(tile, nearest->from) >= distance_squared(nearest->best, nearest->from)))
            continue;
        uint32_t region = mesh_region_of(mesh, nearest->team, cell);
        if (region != 0 && (nearest->region == 0 || region == nearest->region)) {
            nearest->best = tile;
            nearest->distance = distance;
        }
    }
}

struct nav_tile mesh_nearest(const struct mesh *mesh, uint32_t team, uint32_t region, struct nav_tile goal,
                             struct nav_tile from)
{
    struct nearest nearest = {mesh, team, region, goal, from, from, INT64_MAX};
    int32_t x = clamp_i32(goal.x, 0, mesh->width - 1) >> CHUNK_BITS;
    int32_t y = clamp_i32(goal.y, 0, mesh->height - 1) >> CHUNK_BITS;
    try_chunk(&nearest, x, y);
    for (int32_t ring = 1; ring < max_i32(mesh->chunks_across, mesh->chunks_down); ring++) {
        int64_t gap = (ring - 1) * CHUNK_SIDE;
        if (gap * gap > nearest.distance)
            break;
        for (int32_t step = -ring; step < ring; step++) {
            try_chunk(&nearest, x + step, y - ring);
            try_chunk(&nearest, x + ring, y + step);
            try_chunk(&nearest, x - step, y + ring);
            try_chunk(&nearest, x - ring, y - step);
        }
    }
    return nearest.best;
}

struct nav_tile nav_nearest_open(const struct nav *nav, struct nav_mover mover, struct nav_tile tile)
{
    if (nav_is_open(nav, mover, tile.x, tile.y))
        return tile;
    return mesh_nearest(&nav->meshes[mover.layer], mover.team, 0, tile, tile);
}

struct nav_tile nav_nearest_reachable(const struct nav *nav, struct nav_mover mover, struct nav_tile from,
                                      struct nav_tile goal)
{
    from = nav_nearest_open(nav, mover, from);
    uint32_t region = nav_region(nav, mover, from);
    if (region == 0)
        return from;
    if (region == nav_region(nav, mover, goal))
        return goal;
    return mesh_nearest(&nav->meshes[mover.layer], mover.team, region, goal, from);
}
