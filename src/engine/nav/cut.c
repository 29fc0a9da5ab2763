// Cutting one chunk's open tiles into few, fat rectangles, on rows of bits.
#include <string.h>

#include "engine/nav/mesh.h"

struct cutter {
    struct mesh *mesh;
    uint32_t chunk;
    int32_t x, y;              // of the chunk's first tile
    uint32_t rest[CHUNK_SIDE]; // the tiles that no cell has yet
    uint8_t teams;             // whom they are open to
};

// Within the chunk; the high ends are excluded.
struct rectangle {
    int32_t left, top, right, bottom;
};

static uint32_t columns(int32_t left, int32_t right)
{
    return (uint32_t)((1ULL << right) - (1ULL << left));
}

static void grow_down_and_up(const uint32_t *rows, struct rectangle *rectangle)
{
    uint32_t mask = columns(rectangle->left, rectangle->right);
    while (rectangle->bottom < CHUNK_SIDE && (rows[rectangle->bottom] & mask) == mask)
        rectangle->bottom++;
    while (rectangle->top > 0 && (rows[rectangle->top - 1] & mask) == mask)
        rectangle->top--;
}

static void grow_sideways(const uint32_t *rows, struct rectangle *rectangle)
{
    uint32_t shared = UINT32_MAX;
    for (int32_t y = rectangle->top; y < rectangle->bottom; y++)
        shared &= rows[y];
    uint64_t closed = ~(uint64_t)shared;
    rectangle->right = rectangle->left + __builtin_ctzll(closed >> rectangle->left);
    rectangle->left = 63 - __builtin_clzll((closed & columns(0, rectangle->left)) << 1 | 1);
}

static int32_t area(struct rectangle rectangle)
{
    return (rectangle.right - rectangle.left) * (rectangle.bottom - rectangle.top);
}

static struct rectangle grow(const uint32_t *rows, struct rectangle square)
{
    struct rectangle wide = square, tall = square;
    grow_sideways(rows, &wide);
    grow_down_and_up(rows, &wide);
    grow_down_and_up(rows, &tall);
    grow_sideways(rows, &tall);
    return area(tall) > area(wide) ? tall : wide;
}

static void add_cell(struct cutter *cutter, struct rectangle rectangle)
{
    struct mesh *mesh = cutter->mesh;
    uint16_t nth = mesh->chunks[cutter->chunk].cell_count++;
    uint32_t id = mesh_id(mesh, cutter->chunk, nth);
    mesh->cell_limit = max_u32(mesh->cell_limit, id + 1);
    mesh->cells[id] = (struct cell){
        .low = {(int16_t)(cutter->x + rectangle.left), (int16_t)(cutter->y + rectangle.top)},
        .high = {(int16_t)(cutter->x + rectangle.right - 1), (int16_t)(cutter->y + rectangle.bottom - 1)},
        .teams = cutter->teams,
    };
    uint16_t *tiles = &mesh->tile_cells[cutter->chunk * CHUNK_TILES];
    if (nth == 0)
        memset(tiles, 0xFF, CHUNK_TILES * sizeof *tiles); // NO_CELL
    for (int32_t y = rectangle.top; y < rectangle.bottom; y++) {
        cutter->rest[y] &= ~columns(rectangle.left, rectangle.right);
        for (int32_t x = rectangle.left; x < rectangle.right; x++)
            tiles[y * CHUNK_SIDE + x] = nth;
    }
}

// Grows a cell from every square of this size that still fits.
static void cut_squares(struct cutter *cutter, int32_t size)
{
    uint32_t corners[CHUNK_SIDE + CHUNK_SIDE / 2] = {0}; // the top left of each square
    memcpy(corners, cutter->rest, sizeof cutter->rest);
    for (int32_t fitted = 1; fitted < size;) {
        int32_t step = min_i32(fitted, size - fitted);
        uint32_t both[CHUNK_SIDE];
        for (int32_t y = 0; y < CHUNK_SIDE; y++)
            both[y] = corners[y] & corners[y + step];
        for (int32_t y = 0; y < CHUNK_SIDE; y++)
            corners[y] = both[y] & both[y] >> step;
        fitted += step;
    }
    for (int32_t y = 0; y + size <= CHUNK_SIDE; y++) {
        while (corners[y]) {
            int32_t x = __builtin_ctz(corners[y]);
            struct rectangle taken = grow(cutter->rest, (struct rectangle){x, y, x + size, y + size});
            add_cell(cutter, taken);
            for (int32_t row = y; row < taken.bottom; row++)
                corners[row] &= ~columns(max_i32(0, taken.left - size + 1), taken.right);
        }
    }
}

static void cut_rest(struct cutter *cutter)
{
    static const uint8_t sizes[] = {24, 16, 12, 8, 6, 4, 3, 2, 1};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        uint32_t any = 0;
        for (int32_t y = 0; y < CHUNK_SIDE; y++)
            any |= cutter->rest[y];
        if (!any)
            return;
        cut_squares(cutter, sizes[i]);
    }
}

static uint32_t open_row(const struct cutter *cutter, uint32_t view, int32_t y)
{
    const struct mesh *mesh = cutter->mesh;
    size_t word = (size_t)(cutter->y + y) * mesh->row_words + (size_t)cutter->x / 64;
    return (uint32_t)(mesh->open[view][word] >> (cutter->x & 32));
}

// Tiles that are open to different teams go in different cells.
static void cut_gated(struct cutter *cutter)
{
    uint32_t uncut[CHUNK_SIDE] = {0};
    for (uint32_t team = 0; team < NAV_MAX_TEAMS; team++)
        for (int32_t y = 0; y < CHUNK_SIDE; y++)
            uncut[y] |= open_row(cutter, team, y);
    for (int32_t first = 0; first < CHUNK_SIDE; first++) {
        while (uncut[first]) {
            int32_t x = __builtin_ctz(uncut[first]);
            memcpy(cutter->rest, uncut, sizeof uncut);
            cutter->teams = 0;
            for (uint32_t team = 0; team < NAV_MAX_TEAMS; team++) {
                uint32_t is_open = open_row(cutter, team, first) >> x & 1;
                cutter->teams |= (uint8_t)(is_open << team);
                for (int32_t y = first; y < CHUNK_SIDE; y++)
                    cutter->rest[y] &= open_row(cutter, team, y) ^ (is_open - 1);
            }
            for (int32_t y = first; y < CHUNK_SIDE; y++)
                uncut[y] &= ~cutter->rest[y];
            cut_rest(cutter);
        }
    }
}

void mesh_cut_chunk(struct mesh *mesh, int32_t chunk_x, int32_t chunk_y)
{
    struct cutter cutter = {.mesh = mesh, .x = chunk_x * CHUNK_SIDE, .y = chunk_y * CHUNK_SIDE, .teams = EVERY_TEAM};
    cutter.chunk = mesh_chunk_at(mesh, cutter.x, cutter.y);
    mesh->chunks[cutter.chunk].cell_count = 0;
    mesh->chunks[cutter.chunk].version = mesh->version;
    if (mesh->gated) {
        cut_gated(&cutter);
        return;
    }
    for (int32_t y = 0; y < CHUNK_SIDE; y++)
        cutter.rest[y] = open_row(&cutter, 0, y);
    cut_rest(&cutter);
}
