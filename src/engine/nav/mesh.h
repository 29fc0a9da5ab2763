// One layer's open ground, cut into rectangles. Any two points of a rectangle see each other, so a search steps from
// rectangle to rectangle and never looks at a tile. No rectangle crosses a chunk's edge, which keeps an edit local.
#ifndef FYRD_ENGINE_NAV_MESH_H
#define FYRD_ENGINE_NAV_MESH_H

#include "engine/nav/geometry.h"

enum {
    CHUNK_BITS = 5,
    CHUNK_SIDE = 1 << CHUNK_BITS,
    CHUNK_TILES = CHUNK_SIDE * CHUNK_SIDE,
    CHUNK_SEAMS = 2 * CHUNK_TILES, // Enough for a cell on every tile, so no chunk is ever full.
    NO_CELL = UINT16_MAX,
    MOST_NEIGHBOURS = CHUNK_SIDE, // on one side of a cell
    SHELF_BITS = 4,
    SHELF_SIZE = 1 << SHELF_BITS,
    EVERY_TEAM = 0xFF,
};

struct cell {
    int16_t low[2], high[2]; // x and y in tiles, both ends included
    uint16_t piece;          // Cells of a chunk share one when they are joined within it and open to the same teams.
    uint8_t teams;
};

// Two pieces that touch: one of this chunk, and one of the same chunk or of the next to the east or south.
struct seam {
    uint32_t piece, other;
    uint8_t teams;
};

struct chunk {
    uint16_t cell_count, piece_count, seam_count;
    uint32_t version; // The mesh's, when the chunk was last cut. Its cells' ids hold until the next cut.
};

struct mesh {
    int32_t width, height, chunks_across, chunks_down;
    uint32_t chunk_count, row_words;
    uint32_t version;    // Counts the edits that changed this layer.
    uint32_t cell_limit; // No id so far is this high.
    bool gated;          // Until some tile is open to only some teams, all teams share the bits and regions of team 0.
    uint64_t *open[NAV_MAX_TEAMS];
    uint32_t *regions[NAV_MAX_TEAMS]; // By piece id: the lowest piece id in its region.
    struct chunk *chunks;
    uint16_t *tile_cells; // Chunk by chunk: each tile's cell, numbered within the chunk, or NO_CELL. Unset in a chunk
                          // that has no cells.
    struct cell *cells;
    struct seam *seams;
};

// The id of a chunk's nth cell, piece or seam. Every chunk's first 16 lie together, then every chunk's next 16, and so
// on: ids need no allocator, and the room for the worst case is never touched on an ordinary map.
static inline uint32_t mesh_id(const struct mesh *mesh, uint32_t chunk, uint32_t nth)
{
    return ((nth >> SHELF_BITS) * mesh->chunk_count + chunk) << SHELF_BITS | (nth & (SHELF_SIZE - 1));
}

static inline uint32_t mesh_chunk_at(const struct mesh *mesh, int32_t x, int32_t y)
{
    return (uint32_t)((y >> CHUNK_BITS) * mesh->chunks_across + (x >> CHUNK_BITS));
}

// The chunks that a box of tiles overlaps.
static inline struct nav_box box_chunks(struct nav_box box)
{
    return (struct nav_box){{box.low.x >> CHUNK_BITS, box.low.y >> CHUNK_BITS},
                            {box.high.x >> CHUNK_BITS, box.high.y >> CHUNK_BITS}};
}

static inline const uint16_t *mesh_tile_cell(const struct mesh *mesh, uint32_t chunk, int32_t x, int32_t y)
{
    return &mesh->tile_cells[chunk * CHUNK_TILES +
                             (uint32_t)((y & (CHUNK_SIDE - 1)) << CHUNK_BITS | (x & (CHUNK_SIDE - 1)))];
}

// The tile must be open to some team.
static inline uint32_t mesh_cell_at(const struct mesh *mesh, int32_t x, int32_t y)
{
    uint32_t chunk = mesh_chunk_at(mesh, x, y);
    return mesh_id(mesh, chunk, *mesh_tile_cell(mesh, chunk, x, y));
}

static inline uint32_t mesh_piece_of(const struct mesh *mesh, const struct cell *cell)
{
    return mesh_id(mesh, mesh_chunk_at(mesh, cell->low[0], cell->low[1]), cell->piece);
}

// Whose bits and regions a team reads.
static inline uint32_t mesh_view(const struct mesh *mesh, uint32_t team)
{
    return mesh->gated ? team : 0;
}

static inline uint32_t mesh_view_count(const struct mesh *mesh)
{
    return mesh->gated ? NAV_MAX_TEAMS : 1;
}

// 0 if the cell is closed to the team.
static inline uint32_t mesh_region_of(const struct mesh *mesh, uint32_t team, const struct cell *cell)
{
    return cell->teams >> team & 1 ? mesh->regions[mesh_view(mesh, team)][mesh_piece_of(mesh, cell)] + 1 : 0;
}

static inline struct nav_box cell_box(const struct cell *cell)
{
    return (struct nav_box){{cell->low[0], cell->low[1]}, {cell->high[0], cell->high[1]}};
}

static inline bool cell_overlaps(const struct cell *cell, struct nav_box box)
{
    return cell->low[0] <= box.high.x && cell->high[0] >= box.low.x && cell->low[1] <= box.high.y &&
           cell->high[1] >= box.low.y;
}

// The tiles along which two cells touch, counted along their shared edge.
struct span {
    int32_t low, high;
};

static inline struct span cell_portal(const struct cell *cell, const struct cell *neighbour, uint32_t side)
{
    uint32_t along = ~side & 1;
    return (struct span){max_i32(cell->low[along], neighbour->low[along]),
                         min_i32(cell->high[along], neighbour->high[along])};
}

// The column or row of a cell's own tiles that lies along one of its sides.
static inline int32_t cell_edge(const struct cell *cell, uint32_t side)
{
    return side < SIDE_WEST ? cell->high[side & 1] : cell->low[side & 1];
}

static inline struct nav_box mesh_clip(const struct mesh *mesh, struct nav_box box)
{
    return (struct nav_box){{max_i32(box.low.x, 0), max_i32(box.low.y, 0)},
                            {min_i32(box.high.x, mesh->width - 1), min_i32(box.high.y, mesh->height - 1)}};
}

static inline bool mesh_is_open(const struct mesh *mesh, uint32_t view, int32_t x, int32_t y)
{
    return x >= 0 && y >= 0 && x < mesh->width && y < mesh->height &&
           mesh->open[view][(size_t)y * mesh->row_words + (size_t)x / 64] >> (x & 63) & 1;
}

// Writes the ids of the cells that touch one side of a cell, at most MOST_NEIGHBOURS, and returns their number.
static inline uint32_t mesh_neighbours(const struct mesh *mesh, const struct cell *cell, uint32_t side, uint32_t *ids)
{
    uint32_t along = ~side & 1, count = 0;
    int32_t beyond = cell_edge(cell, side) + side_sign(side);
    if (beyond < 0 || beyond >= (along ? mesh->width : mesh->height))
        return 0;
    int32_t x = along ? beyond : cell->low[0], y = along ? cell->low[1] : beyond;
    uint32_t chunk = mesh_chunk_at(mesh, x, y);
    if (mesh->chunks[chunk].cell_count == 0)
        return 0;
    const uint16_t *tiles = mesh_tile_cell(mesh, chunk, x, y);
    for (int32_t i = 0, last = cell->high[along] - cell->low[along]; i <= last; i++) {
        uint16_t nth = tiles[along ? i * CHUNK_SIDE : i];
        if (nth != NO_CELL) {
            ids[count] = mesh_id(mesh, chunk, nth);
            i = mesh->cells[ids[count++]].high[along] - cell->low[along];
        }
    }
    return count;
}

// Leaves every tile closed. False if the arena has no room.
bool mesh_init(struct mesh *mesh, fyrd_arena *arena, int32_t width, int32_t height);

// Brings cells and regions up to date with the open bits, which have changed only within `box`.
void mesh_repair(struct mesh *mesh, struct nav_box box);

// Cuts a chunk into cells afresh (cut.c).
void mesh_cut_chunk(struct mesh *mesh, int32_t chunk_x, int32_t chunk_y);

// Works out the regions from the seams (regions.c).
void mesh_label(struct mesh *mesh);

// The tile of `region` (0: of any) that is nearest to `goal`, and of equals the nearest to `from`. `from` if none.
struct nav_tile mesh_nearest(const struct mesh *mesh, uint32_t team, uint32_t region, struct nav_tile goal,
                             struct nav_tile from);

#endif
