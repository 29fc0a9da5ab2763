// Where the panels and buttons are. The same rectangles serve the pointer and the drawing.
#include "game/ui/panels.h"

enum { SIDE_WIDTH = 176, SIDE_HEIGHT = 24, SIDE_GAP = 3, WIDEST_SELECTION = 640, LEAST_GAP = 160 };

void layout_add(struct ui *ui, struct ui_button button)
{
    if (ui->layout.button_count < MOST_BUTTONS)
        ui->layout.buttons[ui->layout.button_count++] = button;
}

void layout_add_at_side(struct ui *ui, struct ui_button button)
{
    button.rect = (struct rect){window_rect(ui).width - scaled(ui, SIDE_WIDTH + 8), ui->layout.side_top,
                                scaled(ui, SIDE_WIDTH), scaled(ui, SIDE_HEIGHT)};
    ui->layout.side_top += scaled(ui, SIDE_HEIGHT + SIDE_GAP);
    layout_add(ui, button);
}

void layout_add_dialog(struct ui *ui, int32_t width, int32_t height)
{
    struct rect window = window_rect(ui), *dialog = &ui->layout.dialog;
    int32_t top = scaled(ui, BAR_HEIGHT);
    *dialog = (struct rect){.width = scaled(ui, width), .height = scaled(ui, height)};
    dialog->x = (window.width - dialog->width) / 2;
    dialog->y = top + (window.height - top - dialog->height) * 2 / 5;
    layout_add(ui, (struct ui_button){.rect = part_of_rect(ui, *dialog, (struct rect){width - 56, 24, 28, 28}),
                                      .action = {.kind = ACTION_DIALOG, .item = DIALOG_NONE}});
}

uint32_t layout_seat_count(const struct ui *ui)
{
    uint32_t count = 0;
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        count += ui->world->players[seat].control != CONTROL_EMPTY;
    return count;
}

static void place_console(struct ui *ui)
{
    struct layout *layout = &ui->layout;
    const struct picked *picked = &ui->picked;
    map_panel_place(ui);
    if (is_playing(ui))
        grid_place(ui);
    // A narrow gap beside the minimap would show nothing of use.
    int32_t left = layout->commands.width, room = layout->map_panel.x - left;
    layout->selection =
        (struct rect){left, layout->map_panel.y,
                      room < scaled(ui, WIDEST_SELECTION + LEAST_GAP) ? room : scaled(ui, WIDEST_SELECTION),
                      layout->map_panel.height};
    if (picked->now.count == 1 || picked->sample.wild || picked->sample.has_tile)
        details_place(ui);
    else if (!picked->now.count)
        layout->selection.width = 0;
    cards_place(ui);
}

void layout_update(struct ui *ui)
{
    struct layout *layout = &ui->layout;
    ui->pen.scale = theme_scale((struct point){ui->camera.now.width, ui->camera.now.height},
                                (uint32_t)ui->preferences->interface_scale);
    layout->button_count = 0;
    layout->commands = layout->selection = layout->works = layout->map_panel = layout->dialog = (struct rect){0};
    layout->left_top = layout->middle_top = layout->side_top = scaled(ui, BAR_HEIGHT + 8);
    layout->middle_top = max_i32(layout->middle_top, layout->middle_taken + scaled(ui, 8));
    if (ui->picked.edits != ui->seen_edits)
        ui->offers_due = 0;
    if (ui->picked.edits != ui->seen_edits || !can_command(ui)) {
        ui->seen_edits = ui->picked.edits;
        ui->grid_page = GRID_MAIN;
        ui->grid_leaf = 0;
        ui->armed = (struct action){0};
    }
    bar_place(ui);
    if (ui->dialog) {
        dialogs_place(ui);
        return;
    }
    queues_place_all(ui);
    decisions_advance(ui);
    decisions_place(ui);
    upgrades_place(ui);
    place_console(ui);
}

const struct ui_button *layout_button_at(const struct ui *ui, struct point point)
{
    for (uint32_t i = 0; i < ui->layout.button_count; i++)
        if (rect_holds(ui->layout.buttons[i].rect, point))
            return &ui->layout.buttons[i];
    return NULL;
}

const struct ui_button *layout_pointed_at(const struct ui *ui)
{
    bool is_free = ui->pointer.drag == DRAG_NONE || ui->pointer.drag == DRAG_BUTTON;
    return ui->pointer.inside && is_free ? layout_button_at(ui, ui->pointer.at) : NULL;
}
