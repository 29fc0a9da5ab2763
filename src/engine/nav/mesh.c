// Joining a layer's cells: into pieces within a chunk, and by seams between pieces.
#include "engine/nav/mesh.h"

#include "engine/nav/sets.h"

bool mesh_init(struct mesh *mesh, fyrd_arena *arena, int32_t width, int32_t height)
{
    *mesh = (struct mesh){
        .width = width,
        .height = height,
        .chunks_across = (width + CHUNK_SIDE - 1) / CHUNK_SIDE,
        .chunks_down = (height + CHUNK_SIDE - 1) / CHUNK_SIDE,
        .row_words = (uint32_t)(width + 63) / 64,
    };
    size_t chunks = mesh->chunk_count = (uint32_t)(mesh->chunks_across * mesh->chunks_down);
    size_t words = (size_t)mesh->chunks_down * CHUNK_SIDE * mesh->row_words;
    for (uint32_t team = 0; team < NAV_MAX_TEAMS; team++) {
        mesh->open[team] = team == 0 ? FYRD_PUSH(arena, uint64_t, words) : FYRD_RESERVE(arena, uint64_t, words);
        mesh->regions[team] = FYRD_RESERVE(arena, uint32_t, chunks * CHUNK_TILES);
        if (!mesh->open[team] || !mesh->regions[team])
            return false;
    }
    mesh->chunks = FYRD_PUSH(arena, struct chunk, chunks);
    mesh->tile_cells = FYRD_RESERVE(arena, uint16_t, chunks * CHUNK_TILES);
    mesh->cells = FYRD_RESERVE(arena, struct cell, chunks * CHUNK_TILES);
    mesh->seams = FYRD_RESERVE(arena, struct seam, chunks * CHUNK_SEAMS);
    return mesh->chunks && mesh->tile_cells && mesh->cells && mesh->seams;
}

static bool is_on_chunk_edge(const struct cell *cell, uint32_t side)
{
    return cell->high[side] % CHUNK_SIDE == CHUNK_SIDE - 1;
}

// Returns whether their number has changed.
static bool find_pieces(struct mesh *mesh, uint32_t index)
{
    struct chunk *chunk = &mesh->chunks[index];
    uint32_t parents[CHUNK_TILES] = {0}, ids[MOST_NEIGHBOURS];
    for (uint16_t nth = 0; nth < chunk->cell_count; nth++)
        parents[nth] = mesh->cells[mesh_id(mesh, index, nth)].piece = nth;
    for (uint32_t nth = 0; nth < chunk->cell_count; nth++) {
        const struct cell *cell = &mesh->cells[mesh_id(mesh, index, nth)];
        for (uint32_t side = SIDE_EAST; side <= SIDE_SOUTH; side++)
            for (uint32_t i = is_on_chunk_edge(cell, side) ? 0 : mesh_neighbours(mesh, cell, side, ids); i-- > 0;)
                if (mesh->cells[ids[i]].teams == cell->teams)
                    sets_join(parents, nth, mesh->cells[ids[i]].piece);
    }
    uint16_t before = chunk->piece_count;
    chunk->piece_count = 0;
    for (uint32_t nth = 0; nth < chunk->cell_count; nth++) {
        uint32_t root = sets_root(parents, nth);
        mesh->cells[mesh_id(mesh, index, nth)].piece =
            root == nth ? chunk->piece_count++ : mesh->cells[mesh_id(mesh, index, root)].piece;
    }
    return chunk->piece_count != before;
}

static bool has_seam(const struct seam *seams, uint32_t count, struct seam seam)
{
    for (uint32_t i = count; i-- > 0;)
        if (seams[i].piece == seam.piece && seams[i].other == seam.other && seams[i].teams == seam.teams)
            return true;
    return false;
}

// Returns whether they have changed.
static bool find_seams(struct mesh *mesh, uint32_t index)
{
    struct chunk *chunk = &mesh->chunks[index];
    struct seam found[CHUNK_SEAMS];
    uint16_t count = 0;
    uint32_t ids[MOST_NEIGHBOURS];
    for (uint32_t nth = 0; nth < chunk->cell_count; nth++) {
        const struct cell *cell = &mesh->cells[mesh_id(mesh, index, nth)];
        uint32_t piece = mesh_id(mesh, index, cell->piece);
        for (uint32_t side = SIDE_EAST; side <= SIDE_SOUTH; side++) {
            // Within a chunk, pieces touch only at a gate.
            bool may_touch = is_on_chunk_edge(cell, side) || (mesh->gated && chunk->piece_count > 1);
            for (uint32_t i = may_touch ? mesh_neighbours(mesh, cell, side, ids) : 0; i-- > 0;) {
                const struct cell *neighbour = &mesh->cells[ids[i]];
                struct seam seam = {piece, mesh_piece_of(mesh, neighbour), cell->teams & neighbour->teams};
                if (seam.other != piece && !has_seam(found, count, seam))
                    found[count++] = seam;
            }
        }
    }
    bool changed = count != chunk->seam_count;
    for (uint32_t nth = 0; nth < count && !changed; nth++)
        changed = !has_seam(found, count, mesh->seams[mesh_id(mesh, index, nth)]);
    chunk->seam_count = count;
    for (uint32_t nth = 0; nth < count && changed; nth++)
        mesh->seams[mesh_id(mesh, index, nth)] = found[nth];
    return changed;
}

void mesh_repair(struct mesh *mesh, struct nav_box box)
{
    struct nav_box cut = box_chunks(box);
    mesh->version++;
    // Most edits leave the graph of pieces as it was, and then the regions stand too.
    bool changed = false;
    for (int32_t y = cut.low.y; y <= cut.high.y; y++) {
        for (int32_t x = cut.low.x; x <= cut.high.x; x++) {
            mesh_cut_chunk(mesh, x, y);
            changed |= find_pieces(mesh, (uint32_t)(y * mesh->chunks_across + x));
        }
    }
    // The chunks to the north and west keep the seams that they share with these.
    for (int32_t y = max_i32(cut.low.y - 1, 0); y <= cut.high.y; y++)
        for (int32_t x = max_i32(cut.low.x - (y >= cut.low.y), 0); x <= cut.high.x; x++)
            changed |= find_seams(mesh, (uint32_t)(y * mesh->chunks_across + x));
    if (changed)
        mesh_label(mesh);
}
