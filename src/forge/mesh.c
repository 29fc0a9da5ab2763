// Turns grids of points into triangles with normals and pattern coordinates.
#include "forge/mesh.h"

void mesh_add(struct mesh *mesh, const struct triangle *triangle)
{
    if (mesh->count == MESH_MAX_TRIANGLES)
        mesh->full = true;
    else
        mesh->triangles[mesh->count++] = *triangle;
}

static void measure_row(struct vertex *row, uint32_t columns)
{
    row[0].u = 0;
    for (uint32_t column = 1; column < columns; column++)
        row[column].u = row[column - 1].u + vec3_distance(row[column].at, row[column - 1].at);
}

static struct vec3 row_middle(const struct grid *grid, uint32_t row)
{
    return vec3_mix(grid->placed[row][(grid->columns - 1) / 2].at, grid->placed[row][grid->columns / 2].at, 0.5F);
}

static void map_grid(struct grid *grid, float rise)
{
    uint32_t last = grid->columns - 1, widest = 0;
    for (uint32_t row = 0; row < grid->rows; row++) {
        measure_row(grid->placed[row], grid->columns);
        if (grid->placed[row][last].u > grid->placed[widest][last].u * 1.01F)
            widest = row;
    }
    for (uint32_t row = 0; row < grid->rows; row++) {
        float half = grid->placed[row][last].u / 2;
        if (row > 0)
            rise += vec3_distance(row_middle(grid, row), row_middle(grid, row - 1));
        for (uint32_t column = 0; column <= last; column++) {
            struct vertex *vertex = &grid->placed[row][column];
            vertex->u = grid->mapping == GRID_OPEN ? vertex->u - half : grid->placed[widest][column].u;
            vertex->v = rise;
        }
    }
}

static void place_grid(const struct brush *brush)
{
    struct grid *grid = brush->grid;
    for (uint32_t row = 0; row < grid->rows; row++) {
        for (uint32_t column = 0; column < grid->columns; column++) {
            struct vec3 point = grid->points[row][column];
            grid->placed[row][column] =
                (struct vertex){.at = affine_point(&brush->place, point), .u = point.y, .v = point.z + brush->rise};
        }
    }
    if (grid->mapping != GRID_FACING)
        map_grid(grid, brush->rise + grid->points[0][0].z);
    for (uint32_t row = 0; row + 1 < grid->rows; row++) {
        for (uint32_t column = 0; column + 1 < grid->columns; column++) {
            const struct vertex *low = &grid->placed[row][column], *high = &grid->placed[row + 1][column];
            grid->faces[row][column] =
                vec3_unit(vec3_cross(vec3_subtract(high[1].at, low[0].at), vec3_subtract(high[0].at, low[1].at)));
        }
    }
}

// The normal at a point is the mean of the faces round it that meet `face` at no crease.
static struct vertex corner(const struct grid *grid, struct vec3 face, int row, int column)
{
    int across = (int)grid->columns - 1;
    struct vec3 sum = vec3_scale(face, 1e-3F);
    for (int r = row - 1; r <= row; r++) {
        for (int c = column - 1; c <= column; c++) {
            int wrapped = grid->mapping == GRID_OPEN ? c : c < 0 ? across - 1 : c == across ? 0 : c;
            if (r < 0 || r >= (int)grid->rows - 1 || wrapped < 0 || wrapped >= across)
                continue;
            if (vec3_dot(grid->faces[r][wrapped], face) > grid->crease)
                sum = vec3_add(sum, grid->faces[r][wrapped]);
        }
    }
    struct vertex vertex = grid->placed[row][column];
    vertex.normal = vec3_unit(sum);
    return vertex;
}

static void add_unless_thin(const struct brush *brush, struct vertex a, struct vertex b, struct vertex c)
{
    struct vec3 area = vec3_cross(vec3_subtract(b.at, a.at), vec3_subtract(c.at, a.at));
    brush->mesh->full |= ++brush->mesh->offered > 2 * MESH_MAX_TRIANGLES;
    if (vec3_dot(area, area) > 1e-5F)
        mesh_add(brush->mesh, &(struct triangle){.corners = {a, b, c}, .finish = brush->finish});
}

void mesh_add_grid(const struct brush *brush)
{
    const struct grid *grid = brush->grid;
    place_grid(brush);
    for (int row = 0; row + 1 < (int)grid->rows; row++) {
        for (int column = 0; column + 1 < (int)grid->columns; column++) {
            struct vec3 face = grid->faces[row][column];
            struct vertex first = corner(grid, face, row, column), opposite = corner(grid, face, row + 1, column + 1);
            add_unless_thin(brush, first, corner(grid, face, row, column + 1), opposite);
            add_unless_thin(brush, first, opposite, corner(grid, face, row + 1, column));
        }
    }
}

static struct vertex crossing_at(const struct vertex *a, const struct vertex *b, float height)
{
    float share = (a->at.z - height) / (a->at.z - b->at.z);
    struct vertex crossing = {vec3_mix(a->at, b->at, share), vec3_mix(a->normal, b->normal, share),
                              mix(a->u, b->u, share), mix(a->v, b->v, share)};
    crossing.at.z = height;
    return crossing;
}

void mesh_cut(struct mesh *mesh, uint32_t first, float height, float side)
{
    // Backwards, so that what is added or moved in from the end has been cut already.
    for (uint32_t index = mesh->count; index-- > first;) {
        struct triangle *triangle = &mesh->triangles[index];
        const struct vertex *corners = triangle->corners;
        bool stays[3];
        for (int i = 0; i < 3; i++)
            stays[i] = (corners[i].at.z - height) * side >= 0;
        if (stays[0] && stays[1] && stays[2])
            continue;
        struct vertex kept[4];
        uint32_t count = 0;
        for (int i = 0; i < 3; i++) {
            const struct vertex *a = &corners[i], *b = &corners[(i + 1) % 3];
            if (stays[i])
                kept[count++] = *a;
            if (stays[i] != stays[(i + 1) % 3])
                kept[count++] = crossing_at(a, b, height);
        }
        if (count == 4)
            mesh_add(mesh, &(struct triangle){
                               {kept[0], kept[2], kept[3]}, triangle->finish, triangle->solid, triangle->leaf});
        if (count >= 3)
            *triangle =
                (struct triangle){{kept[0], kept[1], kept[2]}, triangle->finish, triangle->solid, triangle->leaf};
        else
            *triangle = mesh->triangles[--mesh->count];
    }
}

void mesh_mark_solid(struct mesh *mesh, uint32_t first)
{
    float volume = 0;
    for (uint32_t index = first; index < mesh->count; index++) {
        const struct vertex *corners = mesh->triangles[index].corners;
        struct vec3 origin = mesh->triangles[first].corners[0].at;
        volume += vec3_dot(vec3_subtract(corners[0].at, origin),
                           vec3_cross(vec3_subtract(corners[1].at, origin), vec3_subtract(corners[2].at, origin)));
    }
    for (uint32_t index = first; index < mesh->count && fabsf(volume) > 1; index++)
        mesh->triangles[index].solid = volume > 0 ? 1.0F : -1.0F;
}

void mesh_bounds(const struct mesh *mesh, uint32_t first, struct vec3 *low, struct vec3 *high)
{
    *low = *high = first < mesh->count ? mesh->triangles[first].corners[0].at : vec3(0, 0, 0);
    for (uint32_t index = first; index < mesh->count; index++) {
        for (int i = 0; i < 3; i++) {
            *low = vec3_lesser(*low, mesh->triangles[index].corners[i].at);
            *high = vec3_greater(*high, mesh->triangles[index].corners[i].at);
        }
    }
}
