// The mouse: selecting, ordering, pressing buttons and dragging the camera.
#include "game/ui/panels.h"

// A shorter drag is a click with an unsteady hand.
enum { LEAST_DRAG = 5 };

bool pointer_is_on_world(const struct ui *ui)
{
    const struct layout *layout = &ui->layout;
    struct point at = ui->pointer.at;
    return ui->pointer.inside && !ui->dialog && !rect_holds(layout->bar, at) && !rect_holds(layout->commands, at) &&
           !rect_holds(layout->selection, at) && !rect_holds(layout->map_panel, at) && !layout_button_at(ui, at);
}

static bool is_on_minimap(const struct ui *ui)
{
    return ui->pointer.inside && rect_holds(ui->layout.map_panel, ui->pointer.at) &&
           !layout_button_at(ui, ui->pointer.at);
}

static struct vec minimap_point(const struct ui *ui)
{
    return minimap_position_at(&ui->world->map, ui->layout.minimap, ui->pointer.at);
}

struct rect pointer_box(const struct ui *ui)
{
    if (ui->pointer.drag != DRAG_BOX)
        return (struct rect){0};
    struct point from = camera_to_window(&ui->camera, ui->pointer.anchor), to = ui->pointer.at;
    struct rect box = {min_i32(from.x, to.x), min_i32(from.y, to.y), abs_i32(to.x - from.x) + 1,
                       abs_i32(to.y - from.y) + 1};
    return max_i32(box.width, box.height) > scaled(ui, LEAST_DRAG) ? box : (struct rect){0};
}

void pointer_move(struct ui *ui, struct point to)
{
    struct pointer *pointer = &ui->pointer;
    struct rect window = window_rect(ui);
    pointer->inside = pointer->drag == DRAG_BOX || pointer->drag == DRAG_WALL || rect_holds(window, to);
    to = (struct point){clamp_i32(to.x, -window.width, 2 * window.width),
                        clamp_i32(to.y, -window.height, 2 * window.height)};
    if (pointer->pans && !ui->dialog)
        camera_scroll(&ui->camera, pointer->at.x - to.x, pointer->at.y - to.y);
    pointer->at = to;
    if (pointer->drag == DRAG_MINIMAP)
        camera_look_at(&ui->camera, minimap_point(ui));
}

// A foundation may be no more than pegs, and a farm is furrows, so their ground counts too.
static fyrd_entity friendly_plot_at(const struct ui *ui, struct tile tile)
{
    fyrd_entity building = buildings_at(ui->world, tile);
    const struct unit *unit = fyrd_ecs_read(ui->world->ecs, building, UNIT);
    return unit && unit->team == chooser_team(&ui->chooser) ? building : 0;
}

bool pointer_aim(const struct ui *ui, struct aim *aim)
{
    if (!pointer_is_on_world(ui)) {
        *aim = (struct aim){.point = minimap_point(ui), .on_minimap = true};
        aim->tile = tile_of(aim->point);
        return is_on_minimap(ui);
    }
    struct view_frame frame = ui_view_frame(ui);
    *aim = (struct aim){.point = camera_ground_at(&ui->camera, ui->pointer.at),
                        .target = view_pick(ui->view, &frame, ui->pointer.at)};
    bool has_scenery = view_pick_tile(ui->view, &frame, ui->pointer.at, &aim->tile);
    if (!has_scenery)
        aim->tile = tile_of(aim->point);
    if (!aim->target && !has_scenery)
        aim->target = friendly_plot_at(ui, aim->tile);
    return true;
}

// Shift keeps what is armed for another click.
static void spend_armed(struct ui *ui)
{
    ui->armed_again = holds_shift(ui);
    if (!ui->armed_again) {
        ui->armed = (struct action){0};
        ui->grid_page = GRID_MAIN;
    }
}

static void press_armed(struct ui *ui, const struct aim *aim)
{
    if (ui->armed.kind == ACTION_PRODUCT && type_has(&ui->world->rules->types[ui->armed.item], TRAIT_WALL)) {
        ui->pointer.drag = DRAG_WALL;
        ui->pointer.wall_start = tile_of(aim->point);
    } else if (ui->armed.kind == ACTION_PRODUCT ? placing_finish(ui) : verbs_aim(ui, aim)) {
        spend_armed(ui);
    }
}

static void press_left(struct ui *ui, bool is_double)
{
    struct pointer *pointer = &ui->pointer;
    const struct ui_button *button = layout_button_at(ui, pointer->at);
    struct aim aim;
    if (button) {
        pointer->drag = DRAG_BUTTON;
        pointer->pressed = button->action;
    } else if (ui->dialog && !rect_holds(ui->layout.dialog, pointer->at)) {
        dialogs_open(ui, DIALOG_NONE);
    } else if (!pointer_aim(ui, &aim)) {
        return;
    } else if (ui->armed.kind == ACTION_VERB || (ui->armed.kind && !aim.on_minimap)) {
        press_armed(ui, &aim);
    } else if (aim.on_minimap) {
        pointer->drag = DRAG_MINIMAP;
        camera_look_at(&ui->camera, aim.point);
    } else {
        pointer->drag = DRAG_BOX;
        pointer->anchor = camera_to_world(&ui->camera, pointer->at);
        pointer->is_double = is_double;
    }
}

static void press_right(struct ui *ui)
{
    const struct ui_button *button = layout_button_at(ui, ui->pointer.at);
    struct aim aim;
    if (ui->armed.kind) {
        ui->armed = (struct action){0};
        ui->grid_page = GRID_MAIN;
        ui->pointer.drag = DRAG_NONE;
    } else if (button && behaviour_of(button->action)->undo) {
        behaviour_of(button->action)->undo(ui, button->action);
    } else if (pointer_aim(ui, &aim)) {
        intent_carry_out(ui, &aim);
    }
}

void pointer_press(struct ui *ui, const struct input *input)
{
    if (input->button == BUTTON_MIDDLE)
        ui->pointer.pans = true;
    else if (input->button == BUTTON_LEFT)
        press_left(ui, input->clicks >= 2);
    else
        press_right(ui);
}

static void choose_found(struct ui *ui, uint32_t count)
{
    if (holds_shift(ui))
        picked_add(&ui->picked, &ui->chooser, ui->found, count);
    else
        picked_set(&ui->picked, &ui->chooser, ui->found, count);
}

static const struct unit *found_unit(const struct ui *ui, uint32_t place)
{
    return fyrd_ecs_read(ui->world->ecs, ui->found[place], UNIT);
}

// Sheep that stand among people are left out.
static void choose_in_box(struct ui *ui, struct rect box)
{
    struct view_frame frame = ui_view_frame(ui);
    uint32_t seat = ui->chooser.watches && ui->chooser.revealed ? VIEW_ANY_SEAT : ui->chooser.seat;
    uint32_t count = view_pick_box(ui->view, &frame, box, seat, ui->found, ui->world->unit_capacity), kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (world_type_of(ui->world, found_unit(ui, i))->unit_class != CLASS_ANIMAL)
            ui->found[kept++] = ui->found[i];
    choose_found(ui, kept ? kept : count);
}

static void choose_alike(struct ui *ui, const struct unit *model)
{
    struct rect window = rect_inset(window_rect(ui), -scaled(ui, 16));
    uint32_t count = 0;
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)ui->world->ecs, UNIT, POSITION);
    while (fyrd_view_next(&view)) {
        const struct unit *unit = fyrd_view_read(&view, 0);
        const struct vec *position = fyrd_view_read(&view, 1);
        for (uint32_t i = 0; i < view.count; i++)
            if (unit[i].type == model->type && unit[i].seat == model->seat &&
                rect_holds(window, camera_pixel_of(&ui->camera, position[i])))
                ui->found[count++] = view.entities[i];
    }
    choose_found(ui, count);
}

static void click(struct ui *ui)
{
    struct aim aim;
    if (!pointer_aim(ui, &aim))
        return;
    const struct unit *unit = fyrd_ecs_read(ui->world->ecs, aim.target, UNIT);
    bool is_own = unit && (unit->seat == ui->chooser.seat || (ui->chooser.watches && ui->chooser.revealed));
    if (is_own && (ui->pointer.is_double || ui->modifiers & MODIFIER_CONTROL))
        choose_alike(ui, unit);
    else if (is_own && holds_shift(ui))
        picked_toggle(&ui->picked, &ui->chooser, aim.target);
    else if (unit && !holds_shift(ui))
        picked_set(&ui->picked, &ui->chooser, &aim.target, 1);
    else if (!holds_shift(ui))
        picked_sample(&ui->picked, &ui->chooser,
                      (struct sample){aim.target, aim.tile, !aim.target && intent_source(ui, &aim) != HARVEST_COUNT});
}

void pointer_release(struct ui *ui, enum button button)
{
    struct pointer *pointer = &ui->pointer;
    if (button == BUTTON_MIDDLE)
        pointer->pans = false;
    if (button != BUTTON_LEFT)
        return;
    const struct ui_button *under = layout_button_at(ui, pointer->at);
    struct rect box = pointer_box(ui);
    if (!rect_is_empty(box))
        choose_in_box(ui, box);
    else if (pointer->drag == DRAG_BOX)
        click(ui);
    else if (pointer->drag == DRAG_WALL && ui->armed.kind == ACTION_PRODUCT && placing_finish(ui))
        spend_armed(ui);
    else if (pointer->drag == DRAG_BUTTON && under &&
             action_is(under->action, pointer->pressed.kind, pointer->pressed.item))
        action_perform(ui, under->action);
    pointer->drag = DRAG_NONE;
    pointer->inside = rect_holds(window_rect(ui), pointer->at);
}
