// The picture of the map that a plan would be played on.
#include "game/menu/menu_local.h"

#include <string.h>

#include "game/view/minimap.h"

// A large map takes a while, so it waits until the player has stopped typing or sliding.
enum { SETTLE_MICROSECONDS = 120000 };

void preview_drop(struct menu *menu)
{
    fyrd_arena_destroy(menu->preview.arena);
    menu->preview = (struct preview){.made = menu->preview.made};
}

static bool have_same_map(const struct match_plan *a, const struct match_plan *b)
{
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        if (a->terms.seats[seat].team != b->terms.seats[seat].team)
            return false;
    return a->kind == b->kind && strcmp(a->path, b->path) == 0 && a->side == b->side && a->players == b->players &&
           a->units == b->units && a->seed == b->seed;
}

static void make(struct menu *menu, const struct match_plan *plan)
{
    struct preview *preview = &menu->preview;
    preview_drop(menu);
    preview->plan = *plan;
    preview->made++;
    preview->arena = fyrd_arena_create(&(fyrd_arena_def){.heap = menu->def.heap, .grows = true}, &preview->error);
    const struct setup_def def = plan_setup_def(&preview->plan, &menu->def.sources);
    if (preview->arena)
        preview->setup = setup_create(preview->arena, &def, &preview->error);
}

static void follow(struct menu *menu, const struct match_plan *plan)
{
    struct preview *preview = &menu->preview;
    if (!preview->setup && !preview->error.code)
        make(menu, plan);
    if (have_same_map(plan, &preview->plan) || menu->form.pressed)
        preview->due = 0;
    else if (!preview->due)
        preview->due = menu->now + SETTLE_MICROSECONDS;
    else if (menu->now >= preview->due)
        make(menu, plan);
}

static void mark_seats(const struct menu *menu, struct rect area, const struct setup *setup)
{
    const struct pen *pen = &menu->form.pen;
    int32_t dot = pen_scaled(pen, 3), side = pen_scaled(pen, 18);
    bool has_starts = menu->preview.plan.kind == MATCH_GAME || setup->has_starts;
    for (uint32_t i = 0; !has_starts && i < min_u32(setup->group_count, 4096); i++) {
        struct point at = minimap_pixel_of(&setup->map, area, tile_box_centre(setup->groups[i].box));
        if (!setup->groups[i].reserve && setup->groups[i].seat < MAX_SEATS)
            draw_rect(pen->list, (struct rect){at.x - dot / 2, at.y - dot / 2, dot, dot},
                      menu_seat_colour(menu, setup->groups[i].seat));
    }
    for (uint32_t seat = 0; has_starts && seat < MAX_SEATS; seat++) {
        struct point at = minimap_pixel_of(&setup->map, area, tile_centre(setup->map.starts[seat]));
        if (setup->seats[seat].control != CONTROL_EMPTY)
            frame_swatch(menu, (struct rect){at.x - side / 2, at.y - side / 2, side, side}, seat, NULL, 0);
    }
}

void preview_show(struct menu *menu, struct rect rect, const struct match_plan *plan)
{
    const struct pen *pen = &menu->form.pen;
    if (!is_drawing(menu))
        return;
    follow(menu, plan);
    pen_well(pen, rect);
    const struct setup *setup = menu->preview.setup;
    if (!setup) {
        pen_paragraph(pen, rect_inset(rect, pen_scaled(pen, 12)), plain(13, COLOUR_ALARM), menu->preview.error.message);
        return;
    }
    int32_t half = min_i32(rect.width / 2, rect.height) - pen_scaled(pen, 10);
    struct rect area = {rect.x + rect.width / 2 - half, rect.y + (rect.height - half) / 2, 2 * half, half};
    struct picture picture;
    if (easel_begin(menu, PAINTING_MAP, menu->preview.made, area, &picture))
        minimap_paint_map(&setup->map, picture);
    easel_show(menu, area);
    mark_seats(menu, area, setup);
}
