// Placing a building or a line of wall: its ghosts, what they would cost, and the order.
#include "game/ui/ui_local.h"

static void add_ghost(struct ui *ui, struct vec centre)
{
    bool allowed = !plot_refusal(ui->world, ui->chooser.seat, ui->armed.item, centre);
    ui->ghosts[ui->ghost_count++] =
        (struct view_ghost){.position = centre, .type = (uint16_t)ui->armed.item, .allowed = allowed};
}

void placing_advance(struct ui *ui)
{
    ui->ghost_count = 0;
    if (ui->armed.kind != ACTION_PRODUCT || (!pointer_is_on_world(ui) && ui->pointer.drag != DRAG_WALL))
        return;
    struct vec point = camera_ground_at(&ui->camera, ui->pointer.at);
    if (ui->pointer.drag != DRAG_WALL) {
        add_ghost(ui, plot_centre(&ui->world->rules->types[ui->armed.item], point));
        return;
    }
    struct tile tiles[LONGEST_WALL];
    for (uint32_t i = 0, count = plot_wall(ui->pointer.wall_start, tile_of(point), tiles); i < count; i++)
        add_ghost(ui, tile_centre(tiles[i]));
}

// A wall is laid wherever it can stand, for as long as the stock lasts.
enum refusal placing_refusal(const struct ui *ui, struct price *price)
{
    struct price each = offer_price(ui->world, ui->chooser.seat, ui->armed.item);
    int32_t pieces = 0;
    for (uint32_t i = 0; i < ui->ghost_count; i++)
        pieces += ui->ghosts[i].allowed;
    for (enum resource resource = 0; resource < RESOURCE_COUNT; resource++)
        price->of[resource] = each.of[resource] * pieces;
    if (ui->ghost_count && !pieces)
        return plot_refusal(ui->world, ui->chooser.seat, ui->armed.item, ui->ghosts[0].position);
    return offer_refusal(ui->world, ui->chooser.seat, ui->armed.item);
}

bool placing_finish(struct ui *ui)
{
    placing_advance(ui);
    struct price price;
    enum refusal refusal = placing_refusal(ui, &price);
    if (refusal)
        notices_refuse(ui, refusal);
    if (refusal || !ui->ghost_count)
        return false;
    // The last of a row is queued too, though Shift has been let go to end it.
    struct command order = {.kind = COMMAND_BUILD,
                            .item = (uint16_t)ui->armed.item,
                            .queued = holds_shift(ui) || ui->armed_again,
                            .point = ui->ghosts[0].position};
    if (ui->pointer.drag == DRAG_WALL) {
        struct tile end = tile_of(camera_ground_at(&ui->camera, ui->pointer.at));
        order.kind = COMMAND_WALL;
        order.target = command_pack_tile(end.x, end.y);
    }
    return orders_give(ui, order);
}
