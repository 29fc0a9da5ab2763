// What the interface marks on the ground: how far the selection shoots, where it has been sent, and its rally points.
#include <math.h>

#include "game/sim/numbers.h"
#include "game/ui/ornaments.h"
#include "game/ui/widgets.h"

enum { RING_DASHES = 48, MOST_RINGS = 8 };

// The first of the selection stands for all. One order alone needs no flag.
static void find_waypoints(struct ui *ui, fyrd_entity entity)
{
    const fyrd_ecs *ecs = ui->world->ecs;
    const struct order *order = fyrd_ecs_read(ecs, entity, ORDER);
    const struct queue *queue = fyrd_ecs_read(ecs, entity, QUEUE);
    for (uint32_t i = 0; order && queue && queue->count && i <= queue->count; i++) {
        const struct plan *plan = fyrd_ecs_read(ecs, i ? queue->plans[i - 1] : order->plan, PLAN);
        if (plan && plan->kind <= PLAN_PATROL)
            ui->rallies[ui->rally_count++] = plan->goal;
    }
}

void reaches_advance(struct ui *ui)
{
    const struct selection *now = &ui->picked.now;
    ui->rally_count = 0;
    for (uint32_t i = 0; i < min_u32(now->count, MOST_RALLIES); i++) {
        const struct unit *unit = fyrd_ecs_read(ui->world->ecs, now->units[i], UNIT);
        if (!unit || !chooser_is_trusted(&ui->chooser, unit))
            continue;
        if (ui->picked.summary.movers) {
            find_waypoints(ui, now->units[i]);
            return;
        }
        const struct works *works = fyrd_ecs_read(ui->world->ecs, now->units[i], WORKS);
        if (works && works->has_rally)
            ui->rallies[ui->rally_count++] = works->rally;
    }
}

static struct vec on_ring(struct vec centre, fixed radius, float dash)
{
    float angle = dash * TURN / RING_DASHES;
    return vec_add(centre, (struct vec){(fixed)((float)radius * cosf(angle)), (fixed)((float)radius * sinf(angle))});
}

// Only for what stands still to shoot: a ring round every archer would hide the fight.
static void draw_ring_of(const struct ui *ui, const struct unit_type *type, const int32_t *numbers, struct vec centre)
{
    const struct map *map = &ui->world->map;
    for (int32_t dash = 0; type->fights && (type->footprint || type->set_up_time) && dash < RING_DASHES; dash++) {
        struct vec from = on_ring(centre, numbers[NUMBER_RANGE] + type->radius, (float)dash);
        struct vec to = on_ring(centre, numbers[NUMBER_RANGE] + type->radius, (float)dash + 0.5F);
        if (map_contains(map, tile_of(from).x, tile_of(from).y) && map_contains(map, tile_of(to).x, tile_of(to).y))
            draw_line(ui->pen.list, camera_pixel_of(&ui->camera, from), camera_pixel_of(&ui->camera, to), scaled(ui, 2),
                      with_alpha(COLOUR_INK, 110));
    }
}

void reaches_draw(const struct ui *ui)
{
    const struct world *world = ui->world;
    const struct selection *now = &ui->picked.now;
    if (ui->ghost_count == 1)
        draw_ring_of(ui, &world->rules->types[ui->ghosts[0].type],
                     numbers_of_type(world, ui->chooser.seat, ui->ghosts[0].type), ui->ghosts[0].position);
    for (uint32_t i = 0; now->count <= MOST_RINGS && i < now->count; i++) {
        const struct unit *unit = fyrd_ecs_read(world->ecs, now->units[i], UNIT);
        const struct vec *position = fyrd_ecs_read(world->ecs, now->units[i], POSITION);
        // A town centre is selected all the time, for its queue.
        if (unit && !type_has(world_type_of(world, unit), TRAIT_CENTRE))
            draw_ring_of(ui, world_type_of(world, unit), numbers_of(world, unit), *position);
    }
}
