// Triangles in model space, and the grids of points that most shapes make them from.
#ifndef FYRD_FORGE_MESH_H
#define FYRD_FORGE_MESH_H

#include "forge/model.h"

enum { MESH_MAX_TRIANGLES = 400000, GRID_MAX = 3 * MODEL_MAX_POINTS + 4 };

struct vertex {
    struct vec3 at, normal;
    float u, v; // lengths across and up the surface, for its pattern
};

// What the triangles of one shape share.
struct finish {
    const struct material *material;
    uint32_t shape;
    float tint; // -1 to 1, by seed
};

struct triangle {
    struct vertex corners[3];
    struct finish finish;
    float solid; // on a closed shape, 1 if its corners wind round the outward normal and -1 if against; 0: two-sided
    bool leaf;   // its normals are those of the clump, whichever side is seen
};

struct mesh {
    struct triangle *triangles;
    uint32_t count;
    uint32_t offered; // counting those too small to keep, which cost time all the same
    bool full;        // some did not fit
};

enum grid_mapping {
    GRID_OPEN,    // u is measured from the middle of each row
    GRID_WRAPPED, // the last column is the first again, and u is the same all the way up a column
    GRID_FACING,  // as wrapped, but u and v are y and z
};

struct grid {
    uint32_t rows, columns;
    enum grid_mapping mapping;
    float crease; // the cosine of the sharpest angle between faces that is smoothed
    struct vec3 points[GRID_MAX][GRID_MAX];
    // Working space.
    struct vertex placed[GRID_MAX][GRID_MAX];
    struct vec3 faces[GRID_MAX][GRID_MAX];
};

// Where and how a shape is drawn.
struct brush {
    struct mesh *mesh;
    struct grid *grid;
    struct affine place;
    struct finish finish;
    const struct vec3 *crown; // in model space, or NULL
    uint64_t seed;
    float rise; // v at the shape's origin, so that stone courses meet from one shape to the next
    float time;
};

void mesh_add(struct mesh *mesh, const struct triangle *triangle);

// Adds the brush's grid.
void mesh_add_grid(const struct brush *brush);

// Of the triangles from `first` on, keeps what is above a height if `side` is 1, or below it if `side` is -1.
void mesh_cut(struct mesh *mesh, uint32_t first, float height, float side);

// Says that the triangles from `first` on are one closed shape, whose inside need not be drawn.
void mesh_mark_solid(struct mesh *mesh, uint32_t first);

// The box round the triangles from `first` on. It holds at least one point.
void mesh_bounds(const struct mesh *mesh, uint32_t first, struct vec3 *low, struct vec3 *high);

#endif
