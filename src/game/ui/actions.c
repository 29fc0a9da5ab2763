// What each key and button does.
#include "game/ui/ui_local.h"

enum { GREATER_BY = 4 };

static void command(struct ui *ui, enum action action)
{
    if (!can_command(ui))
        return;
    ui->armed = ACTION_NONE;
    if (action < ACTION_ATTACK)
        orders_give(ui, (struct command){.kind = COMMAND_STANCE, .option = (uint8_t)(action - ACTION_STANCE)});
    else if (action == ACTION_STOP)
        orders_give(ui, (struct command){.kind = COMMAND_STOP});
    else if (action >= ACTION_FORMATION)
        orders_form(ui, (enum formation)(action - ACTION_FORMATION));
    else
        ui->armed = action;
}

static void choose_kind(struct ui *ui, uint32_t place)
{
    if (place < ui->picked.summary.kind_count)
        picked_filter(&ui->picked, &ui->chooser, ui->picked.summary.kinds[place].type,
                      !(ui->modifiers & MODIFIER_SHIFT));
}

static void resign(struct ui *ui)
{
    const struct command order = {.tick = ui->world->tick, .kind = COMMAND_RESIGN, .seat = (uint8_t)ui->chooser.seat};
    if (!journal_write(ui->orders, &order))
        notices_say(ui, WORD_TOO_MANY_ORDERS);
    ui->dialog = DIALOG_NONE;
    ui->paused = false;
}

void action_open(struct ui *ui, enum dialog dialog)
{
    ui->dialog = dialog;
    ui->focus = 0;
    ui->armed = ACTION_NONE;
    ui->pointer.drag = DRAG_NONE;
}

void action_perform(struct ui *ui, enum action action)
{
    if (action < GRID_ACTIONS) {
        command(ui, action);
    } else if (action < ACTION_MENU) {
        choose_kind(ui, action - ACTION_KIND);
    } else if (action == ACTION_MENU && ui->has_menu) {
        ui->wishes.menu = true;
    } else if (action == ACTION_MENU) {
        action_open(ui, ui->is_over ? DIALOG_RESULT : DIALOG_MENU);
    } else if (action == ACTION_CONTROLS) {
        action_open(ui, DIALOG_CONTROLS);
    } else if (action == ACTION_CLOSE) {
        action_open(ui, DIALOG_NONE);
    } else if (action == ACTION_RESIGN) {
        resign(ui);
    } else if (action == ACTION_ANOTHER_BATTLE || action == ACTION_GREATER_BATTLE) {
        ui->wishes.another_battle = true;
        ui->wishes.units = action == ACTION_GREATER_BATTLE ? min_u32(ui->first_units * GREATER_BY, MAX_UNITS) : 0;
    } else if (action == ACTION_QUIT) {
        ui->wishes.quit = true;
    } else if (action < ACTION_DECISION) {
        upgrades_order(ui, action - ACTION_UPGRADE);
    } else if (action < ACTION_NONE) {
        decisions_take(ui, action - ACTION_DECISION);
    }
}
