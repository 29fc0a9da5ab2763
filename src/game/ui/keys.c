// The keyboard, and scrolling.
#include "game/ui/panels.h"

enum { SCROLL_PIXELS_A_SECOND = 1100, SCROLL_EDGE = 4 };

static void press_button_of(struct ui *ui, enum hotkey hotkey)
{
    for (uint32_t i = 0; i < ui->layout.button_count; i++)
        if (ui->layout.buttons[i].binding == binding_of(ui, hotkey)) {
            action_perform(ui, ui->layout.buttons[i].action);
            return;
        }
}

// Returns false if the hotkey is not about the program or the clock.
static bool ask_of_program(struct ui *ui, enum hotkey hotkey)
{
    switch (hotkey) {
    case HOTKEY_PAUSE:
        ui->paused = !ui->paused && !ui->world->decided && !ui->lobby;
        ui->wishes.pause = ui->lobby != NULL;
        return true;
    case HOTKEY_FASTER:
    case HOTKEY_SLOWER:
        ui->wishes.speed = clamp_i32(ui->wishes.speed + (hotkey == HOTKEY_FASTER ? FIXED_HALF : -FIXED_HALF), FIXED_ONE,
                                     2 * FIXED_ONE);
        return true;
    case HOTKEY_QUICK_SAVE:
        return ui->wishes.quick_save = true;
    case HOTKEY_QUICK_LOAD:
        return ui->wishes.quick_load = true;
    case HOTKEY_FULLSCREEN:
        return ui->wishes.toggle_fullscreen = true;
    case HOTKEY_FRAME_RATE:
        ui->shows_frame_rate = !ui->shows_frame_rate;
        return true;
    default:
        return false;
    }
}

static void ask_in_match(struct ui *ui, enum hotkey hotkey)
{
    switch (hotkey) {
    case HOTKEY_ZOOM_IN:
    case HOTKEY_ZOOM_OUT:
        camera_zoom_by(&ui->camera, (struct point){ui->camera.now.width / 2, ui->camera.now.height / 2},
                       hotkey == HOTKEY_ZOOM_IN ? 2 : -2);
        break;
    case HOTKEY_HEALTH_BARS:
        ui->all_bars = !ui->all_bars;
        break;
    case HOTKEY_ROUTES:
        ui->nav_overlay = !ui->nav_overlay;
        break;
    case HOTKEY_LAST_ALERT:
        notices_visit_alarm(ui);
        break;
    case HOTKEY_SELECT_ARMY:
        finding_army(ui);
        break;
    case HOTKEY_IDLE_SOLDIER:
        finding_next(ui, SEEK_IDLE_SOLDIER);
        break;
    case HOTKEY_TOWN_CENTRE:
        finding_next(ui, SEEK_TOWN_CENTRE);
        break;
    case HOTKEY_NEXT_BARRACKS:
        finding_next(ui, SEEK_BARRACKS);
        break;
    case HOTKEY_NEXT_DOCK:
        finding_next(ui, SEEK_DOCK);
        break;
    case HOTKEY_NEXT_MARKET:
        finding_next(ui, SEEK_MARKET);
        break;
    default:
        break;
    }
}

void keys_ask(struct ui *ui, enum hotkey hotkey)
{
    if (ask_of_program(ui, hotkey))
        return;
    if (!ui->dialog)
        ask_in_match(ui, hotkey);
    press_button_of(ui, hotkey);
}

// Each press undoes one step, and the last opens the menu.
static void escape(struct ui *ui)
{
    if (ui->dialog)
        dialogs_open(ui, DIALOG_NONE);
    else if (ui->armed.kind)
        ui->armed = (struct action){0};
    else if (ui->grid_page != GRID_MAIN)
        ui->grid_page = GRID_MAIN;
    else
        ui->wishes.menu = true;
}

void keys_press(struct ui *ui, enum key key)
{
    enum hotkey hotkey = preferences_hotkey(ui->preferences, key, ui->modifiers);
    bool is_digit = key >= KEY_0 && key <= KEY_9 && !ui->dialog;
    if (key == KEY_ESCAPE)
        escape(ui);
    else if (hotkey != HOTKEY_COUNT)
        keys_ask(ui, hotkey);
    else if (key == KEY_ENTER && ui->modifiers & MODIFIER_ALT)
        keys_ask(ui, HOTKEY_FULLSCREEN);
    else if (key == KEY_PAUSE)
        keys_ask(ui, HOTKEY_PAUSE);
    else if (is_digit && ui->modifiers & MODIFIER_CONTROL)
        finding_store_group(ui, key - KEY_0);
    else if (is_digit)
        finding_recall_group(ui, key - KEY_0);
}

static int32_t edge_push(int32_t at, int32_t size, int32_t edge)
{
    return (at >= size - edge) - (at < edge);
}

static bool is_held(const struct ui *ui, enum hotkey hotkey)
{
    const struct binding *binding = binding_of(ui, hotkey);
    return binding->key && ui->held[binding->key] && (ui->modifiers & binding->modifiers) == binding->modifiers;
}

void keys_scroll(struct ui *ui, uint32_t microseconds)
{
    struct point push = {is_held(ui, HOTKEY_SCROLL_RIGHT) - is_held(ui, HOTKEY_SCROLL_LEFT),
                         is_held(ui, HOTKEY_SCROLL_DOWN) - is_held(ui, HOTKEY_SCROLL_UP)};
    const struct pointer *pointer = &ui->pointer;
    if (ui->preferences->edge_scrolling && pointer->inside && !pointer->pans && pointer->drag <= DRAG_WALL && !push.x &&
        !push.y)
        push = (struct point){edge_push(pointer->at.x, ui->camera.now.width, scaled(ui, SCROLL_EDGE)),
                              edge_push(pointer->at.y, ui->camera.now.height, scaled(ui, SCROLL_EDGE))};
    if (ui->dialog || (!push.x && !push.y))
        return;
    int64_t travel = (int64_t)scaled(ui, SCROLL_PIXELS_A_SECOND) * min_u32(microseconds, 250000) *
                     ui->preferences->scroll_speed / 100;
    int64_t x = ui->scroll_owed.x + push.x * travel, y = ui->scroll_owed.y + push.y * travel;
    camera_scroll(&ui->camera, (int32_t)(x / 1000000), (int32_t)(y / 1000000));
    ui->scroll_owed = (struct point){(int32_t)(x % 1000000), (int32_t)(y % 1000000)};
}
