// Making the interface, and the steps of its frame.
#include "engine/core/error.h"
#include "game/ui/grid.h"
#include "game/ui/panels.h"

enum { REFRESH_TICKS = 8, FEW_UNITS = 256, LAST_LESSON_MICROSECONDS = 12000000 };

// A watcher who names no seat looks over the shoulder of the first, with the fog lifted.
static struct chooser choose_seat(const struct ui_def *def)
{
    if (def->seat && def->seat <= MAX_SEATS && def->world->players[def->seat - 1].control != CONTROL_EMPTY)
        return (struct chooser){def->world, def->seat - 1, def->watches, def->revealed};
    struct chooser chooser = {.world = def->world, .watches = true, .revealed = true};
    for (uint32_t seat = MAX_SEATS; seat-- > 0;) {
        uint8_t control = def->world->players[seat].control;
        if (control == CONTROL_HUMAN && !def->watches)
            chooser = (struct chooser){.world = def->world, .seat = seat, .revealed = def->revealed};
        else if (control != CONTROL_EMPTY && chooser.watches)
            chooser.seat = seat;
    }
    return chooser;
}

static bool read_files(struct ui *ui, const struct ui_def *def, fyrd_error *error)
{
    struct data_reader reader = {.arena = def->arena};
    words_read(&ui->words, &reader, &def->sources);
    grid_read(ui->grid_places, def->world->rules, &reader, &def->sources);
    return data_finish(&reader, error);
}

// A scenario with objectives does its own teaching.
static void greet(struct ui *ui)
{
    const struct setup *setup = ui->world->setup;
    ui->lesson = !is_playing(ui) || (has_economy(ui) && ui->world->story->objective_count) ? LESSON_DONE
                 : has_economy(ui)                                                         ? LESSON_LOOK
                                                                                           : LESSON_SELECT;
    ui->lesson_until = LAST_LESSON_MICROSECONDS;
    if (ui->world->tick)
        alerts_skip(ui);
    else if (is_playing(ui) && !has_economy(ui) && setup->victory != VICTORY_NONE && setup->has_starts)
        notices_say(ui, setup->victory == VICTORY_AT_SEA ? WORD_GOAL_AT_SEA : WORD_GOAL);
}

struct ui *ui_create(const struct ui_def *def, fyrd_error *error)
{
    const struct world *world = def->world;
    struct ui *ui = FYRD_PUSH(def->arena, struct ui, 1);
    if (ui)
        *ui = (struct ui){.chooser = choose_seat(def),
                          .world = world,
                          .view = def->view,
                          .preferences = def->preferences ? def->preferences : &ui->defaults,
                          .caps = def->caps,
                          .defaults = preferences_default(),
                          .orders = def->orders,
                          .grid_places = FYRD_PUSH(def->arena, struct grid_place, world->rules->type_count),
                          .camera = def->camera,
                          .found = FYRD_RESERVE(def->arena, fyrd_entity, world->unit_capacity),
                          .refreshed_tick = world->tick,
                          .branch = UINT32_MAX,
                          .wishes.speed = def->speed ? def->speed : FIXED_ONE,
                          .nav_overlay = def->nav_overlay,
                          .shows_frame_rate = def->shows_frame_rate};
    if (!ui || !ui->found || !ui->grid_places || !picked_init(&ui->picked, def->arena, world)) {
        error_write(error, FYRD_ERROR_MEMORY, "not enough memory for the interface");
        return NULL;
    }
    for (int i = 0; i < MOST_MARKERS; i++)
        ui->markers[i].age = VIEW_MARKER_MICROSECONDS;
    ui->minimap = minimap_create(def->arena, world, error);
    if (!ui->minimap || !read_files(ui, def, error))
        return NULL;
    ui->pictures = pictures_create(def->arena, def->pack, world->rules, error);
    if (!ui->pictures)
        return NULL;
    ui->pen.text = pictures_text(ui->pictures);
    greet(ui);
    if (def->selects_army)
        finding_army(ui);
    layout_update(ui);
    return ui;
}

void ui_destroy(struct ui *ui)
{
    if (ui)
        pictures_destroy(ui->pictures);
}

const struct sheet *ui_sheet(const struct ui *ui)
{
    return pictures_sheet(ui->pictures);
}

static void let_go(struct ui *ui)
{
    for (int key = 0; key < KEY_COUNT; key++)
        ui->held[key] = false;
    ui->modifiers = 0;
    ui->pointer = (struct pointer){.at = ui->pointer.at};
}

void ui_input(struct ui *ui, const struct input *input)
{
    ui->modifiers = input->modifiers;
    switch (input->kind) {
    case INPUT_QUIT:
        ui->wishes.quit = true;
        break;
    case INPUT_KEY_DOWN:
        ui->held[input->key] = true;
        keys_press(ui, input->key);
        break;
    case INPUT_KEY_UP:
        ui->held[input->key] = false;
        return;
    case INPUT_POINTER_MOVE:
        pointer_move(ui, (struct point){input->x, input->y});
        return;
    case INPUT_BUTTON_DOWN:
        pointer_move(ui, (struct point){input->x, input->y});
        pointer_press(ui, input);
        break;
    case INPUT_BUTTON_UP:
        pointer_move(ui, (struct point){input->x, input->y});
        pointer_release(ui, input->button);
        break;
    case INPUT_WHEEL:
        if (!ui->dialog) {
            struct point middle = {ui->camera.now.width / 2, ui->camera.now.height / 2};
            camera_zoom_by(&ui->camera, pointer_is_on_world(ui) ? ui->pointer.at : middle,
                           clamp_i32(input->notches, -16, 16));
        }
        return;
    case INPUT_POINTER_LEAVE:
        ui->pointer.inside = false;
        return;
    case INPUT_FOCUS_LOST:
        let_go(ui);
        return;
    case INPUT_PAN:
        camera_scroll(&ui->camera, input->x, input->y);
        return;
    default:
        return;
    }
    layout_update(ui);
}

struct ui_wishes ui_take_wishes(struct ui *ui)
{
    struct ui_wishes wishes = ui->wishes;
    ui->wishes = (struct ui_wishes){.speed = wishes.speed};
    if (!ui->lobby && (ui->paused || ui->dialog == DIALOG_CONTROLS || ui->dialog == DIALOG_TREE))
        wishes.speed = 0;
    return wishes;
}

// Summing up visits every selected unit, so a large selection is not summed on every tick.
static void follow_world(struct ui *ui)
{
    const struct world *world = ui->world;
    uint32_t ticks = world->tick - ui->refreshed_tick;
    // A replay that has been wound back, or a match that has been put right, may have lost the selection that was sent.
    if (world->tick < ui->refreshed_tick) {
        ui->picked.is_sent = false;
        alerts_skip(ui);
    }
    // The host sets the speed. And until a player is seated, their orders are dropped and the computer's are not.
    if (ui->lobby && !ui->lobby->is_host)
        ui->wishes.speed = max_i32((fixed)ui->lobby->status.speed, FIXED_ONE);
    if (ui->lobby && own_player(ui)->control != CONTROL_HUMAN)
        ui->picked.is_sent = false;
    bool is_over = world->decided || (!ui->chooser.watches && own_player(ui)->defeated);
    if (is_over && !ui->is_over) {
        ui->chooser.revealed = true;
        ui->lesson = LESSON_DONE;
        ui->paused = false;
    }
    ui->is_over = is_over;
    if (ticks >= REFRESH_TICKS || ui->picked.now.count < FEW_UNITS || (ticks && world->decided)) {
        picked_refresh(&ui->picked, &ui->chooser);
        ui->refreshed_tick = world->tick;
    }
}

static void teach(struct ui *ui)
{
    if (ui->lesson == LESSON_SELECT && ui->picked.is_own)
        ui->lesson = LESSON_ORDER;
    if (ui->lesson < LESSON_LOOK)
        ui->lesson_until = ui->now + LAST_LESSON_MICROSECONDS;
    else if (ui->now > ui->lesson_until)
        ui->lesson = LESSON_DONE;
}

void ui_advance(struct ui *ui, struct point window_size, uint32_t microseconds)
{
    ui->now += microseconds;
    ui->camera.now.width = window_size.x;
    ui->camera.now.height = window_size.y;
    keys_scroll(ui, microseconds);
    camera_advance(&ui->camera, microseconds);
    for (struct view_marker *marker = ui->markers; marker < ui->markers + MOST_MARKERS; marker++)
        marker->age += min_u32(microseconds, VIEW_MARKER_MICROSECONDS - marker->age);
    follow_world(ui);
    teach(ui);
    notices_advance(ui);
    census_advance(ui);
    layout_update(ui);
    placing_advance(ui);
    reaches_advance(ui);
    ui->has_aim = rect_is_empty(pointer_box(ui)) && pointer_aim(ui, &ui->aim);
    ui->hovered = ui->has_aim && !ui->ghost_count ? ui->aim.target : decisions_hovered(ui);
}

struct view_frame ui_view_frame(const struct ui *ui)
{
    bool has_sample = ui->picked.sample.wild;
    return (struct view_frame){.camera = &ui->camera,
                               .seat = ui->chooser.seat,
                               .revealed = ui->chooser.revealed,
                               .colour_blind = ui->preferences->colour_blind,
                               .all_bars = ui->all_bars,
                               .nav_overlay = ui->nav_overlay && !ui->lobby,
                               .selection = has_sample ? &ui->picked.sample.wild : ui->picked.now.units,
                               .selection_count = has_sample ? 1 : ui->picked.now.count,
                               .hovered = ui->hovered,
                               .markers = ui->markers,
                               .marker_count = MOST_MARKERS,
                               .ghosts = ui->ghosts,
                               .ghost_count = ui->ghost_count,
                               .rallies = ui->rallies,
                               .rally_count = ui->rally_count};
}

void ui_draw(struct ui *ui, struct draw_list *list, uint32_t frame_rate, uint32_t frame_time)
{
    ui->pen.list = list;
    pictures_begin(ui->pictures);
    if (scaled(ui, PANEL_PAD) > 0)
        hud_draw(ui, frame_rate, frame_time);
}

// The button of the grid at that place among them, or NULL.
static const struct ui_button *command_at(const struct ui *ui, uint32_t command)
{
    const struct layout *layout = &ui->layout;
    for (const struct ui_button *button = layout->buttons; button < layout->buttons + layout->button_count; button++)
        if (!rect_is_empty(rect_intersect(button->rect, layout->commands)) && command-- == 0)
            return button;
    return NULL;
}

uint32_t ui_commands(const struct ui *ui, struct ui_command commands[UI_COMMANDS])
{
    uint32_t count = 0;
    for (const struct ui_button *button; count < UI_COMMANDS && (button = command_at(ui, count)); count++) {
        struct action action = button->action;
        const char *label = action.kind == ACTION_PRODUCT ? product_name(ui, action.item)
                            : action.kind == ACTION_VERB  ? say(ui, verbs_intent((enum verb)action.item).label)
                                                          : say(ui, WORD_FOOD + 2 * action.item);
        commands[count] = (struct ui_command){button->rect, label, (enum hotkey)(button->binding - binding_of(ui, 0)),
                                              !button->disabled};
    }
    return count;
}

void ui_draw_command(struct ui *ui, struct draw_list *list, uint32_t command, struct rect rect)
{
    const struct ui_button *button = command_at(ui, command);
    if (!button)
        return;
    ui->pen.list = list;
    behaviour_of(button->action)
        ->draw(ui, &(struct ui_button){rect, button->action, NULL, button->count, button->lit, button->disabled});
}

void ui_press_command(struct ui *ui, uint32_t command)
{
    const struct ui_button *button = command_at(ui, command);
    if (button)
        action_perform(ui, button->action);
    layout_update(ui);
}

void ui_press_hotkey(struct ui *ui, enum hotkey hotkey)
{
    keys_ask(ui, hotkey);
    layout_update(ui);
}

void ui_tell(struct ui *ui, const char *text)
{
    notices_add(ui, words_plain(text), false);
}

void ui_leave_room(struct ui *ui, int32_t pixels)
{
    ui->layout.middle_taken = pixels;
}

bool ui_shows_dialog(const struct ui *ui)
{
    return ui->dialog != DIALOG_NONE;
}

void ui_share(struct ui *ui, const struct lobby *lobby)
{
    ui->lobby = lobby;
    ui->picked.is_sent = false;
}

void ui_lose_orders(struct ui *ui)
{
    ui->picked.is_sent = false;
    notices_refuse(ui, REFUSAL_TOO_MANY_ORDERS);
}

void ui_watch(struct ui *ui, uint32_t seat, bool revealed)
{
    if (!ui->chooser.watches || seat >= MAX_SEATS || ui->world->players[seat].control == CONTROL_EMPTY)
        return;
    ui->chooser.seat = seat;
    ui->chooser.revealed = revealed;
    alerts_skip(ui);
    ui->census.due = ui->minimap_due = 0;
    picked_refresh(&ui->picked, &ui->chooser);
}
