// Making the interface, and the steps of its frame.
#include "game/ui/widgets.h"

#include "engine/core/error.h"

enum { REFRESH_TICKS = 8, LAST_LESSON_MICROSECONDS = 12000000 };

// A watcher looks through the eyes of the first seat, and so needs the fog lifted.
static struct chooser choose_seat(const struct ui_def *def)
{
    struct chooser chooser = {.world = def->world, .watches = true, .revealed = true};
    for (uint32_t seat = MAX_SEATS; seat-- > 0;) {
        uint8_t control = def->world->players[seat].control;
        if (control == CONTROL_HUMAN)
            chooser = (struct chooser){.world = def->world, .seat = seat, .revealed = def->revealed};
        else if (control != CONTROL_EMPTY && chooser.watches)
            chooser.seat = seat;
    }
    return chooser;
}

struct ui *ui_create(const struct ui_def *def, fyrd_error *error)
{
    struct ui *ui = FYRD_PUSH(def->arena, struct ui, 1);
    if (ui)
        *ui = (struct ui){.chooser = choose_seat(def),
                          .world = def->world,
                          .view = def->view,
                          .pack = def->pack,
                          .orders = def->orders,
                          .has_menu = def->preferences != NULL,
                          .first_units = def->world->unit_count,
                          .can_grow = def->can_grow && def->world->unit_count < MAX_UNITS,
                          .camera = def->camera,
                          .found = FYRD_RESERVE(def->arena, fyrd_entity, def->world->unit_capacity),
                          .armed = ACTION_NONE,
                          .wishes.speed = def->speed ? def->speed : FIXED_ONE,
                          .nav_overlay = def->nav_overlay,
                          .shows_frame_rate = def->shows_frame_rate};
    if (!ui || !ui->found || !picked_init(&ui->picked, def->arena, def->world)) {
        error_write(error, FYRD_ERROR_MEMORY, "not enough memory for the interface");
        return NULL;
    }
    for (int i = 0; i < LETTER_KEYS; i++)
        ui->letters[i] = (char)(def->letters ? def->letters[i] : 'A' + i);
    for (int i = 0; i < MOST_MARKERS; i++)
        ui->markers[i].age = VIEW_MARKER_MICROSECONDS;
    ui->minimap = minimap_create(def->arena, def->world, error);
    if (!ui->minimap || !words_load(&ui->words, def->arena, &def->sources, error) ||
        !pictures_init(ui, def->arena, error))
        return NULL;
    ui->lesson = ui->chooser.watches ? LESSON_DONE : LESSON_SELECT;
    const struct setup *setup = def->world->setup;
    if (!ui->chooser.watches && setup->victory != VICTORY_NONE && setup->has_starts)
        notices_say(ui, setup->victory == VICTORY_AT_SEA ? WORD_GOAL_AT_SEA : WORD_GOAL);
    layout_update(ui);
    return ui;
}

void ui_destroy(struct ui *ui)
{
    if (ui)
        text_destroy(ui->text);
}

const struct sheet *ui_sheet(const struct ui *ui)
{
    return ui->pictures.sheet;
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
        break;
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
        break;
    case INPUT_POINTER_LEAVE:
        ui->pointer.inside = false;
        break;
    case INPUT_FOCUS_LOST:
        let_go(ui);
        break;
    case INPUT_PAN:
        camera_scroll(&ui->camera, input->x, input->y);
        break;
    default:
        break;
    }
    layout_update(ui);
}

struct ui_wishes ui_take_wishes(struct ui *ui)
{
    struct ui_wishes wishes = ui->wishes;
    ui->wishes = (struct ui_wishes){.speed = wishes.speed};
    if (ui->paused || ui->dialog == DIALOG_MENU || ui->dialog == DIALOG_CONTROLS)
        wishes.speed = 0;
    return wishes;
}

// The result comes up when the player is out, and again if the others then settle it.
static void watch_for_end(struct ui *ui)
{
    const struct world *world = ui->world;
    bool is_out = !ui->chooser.watches && world->players[ui->chooser.seat].defeated;
    if ((world->decided && ui->end_tick != world->tick) || (is_out && !ui->is_over)) {
        ui->is_over = ui->chooser.revealed = true;
        ui->end_tick = world->tick;
        action_open(ui, ui->has_menu ? DIALOG_NONE : DIALOG_RESULT);
        ui->lesson = LESSON_DONE;
        ui->paused = false;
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

    // Summing up visits every selected unit, so a large selection is not summed on every tick.
    uint32_t ticks = ui->world->tick - ui->refreshed_tick;
    if (ticks >= REFRESH_TICKS || (ticks && (ui->picked.now.count < 256 || ui->world->decided))) {
        picked_refresh(&ui->picked, &ui->chooser);
        ui->refreshed_tick = ui->world->tick;
    }
    watch_for_end(ui);
    if (!can_command(ui))
        ui->armed = ACTION_NONE;
    teach(ui);
    notices_advance(ui);
    decisions_advance(ui);
    layout_update(ui);

    struct view_frame frame = ui_view_frame(ui);
    bool hovers = pointer_is_on_world(ui) && rect_is_empty(pointer_box(ui));
    ui->hovered = hovers ? view_pick(ui->view, &frame, ui->pointer.at) : decisions_hovered(ui);
}

struct view_frame ui_view_frame(const struct ui *ui)
{
    return (struct view_frame){.camera = &ui->camera,
                               .seat = ui->chooser.seat,
                               .revealed = ui->chooser.revealed,
                               .all_bars = ui->all_bars,
                               .nav_overlay = ui->nav_overlay,
                               .selection = ui->picked.now.units,
                               .selection_count = ui->picked.now.count,
                               .hovered = ui->hovered,
                               .markers = ui->markers,
                               .marker_count = MOST_MARKERS};
}

void ui_draw(struct ui *ui, struct draw_list *list, uint32_t frame_rate, uint32_t frame_time)
{
    pictures_update(ui);
    hud_draw(ui, list, frame_rate, frame_time);
    dialogs_draw(ui, list);
}

static const struct ui_button *command_at(const struct ui *ui, uint32_t command)
{
    for (const struct ui_button *button = ui->layout.buttons; button < ui->layout.buttons + ui->layout.button_count;
         button++)
        if (button->action < GRID_ACTIONS && command-- == 0)
            return button;
    return NULL;
}

uint32_t ui_commands(const struct ui *ui, struct ui_command commands[UI_COMMANDS])
{
    uint32_t count = 0;
    for (const struct ui_button *button; (button = command_at(ui, count)); count++)
        commands[count] =
            (struct ui_command){button->rect, say(ui, action_label(button->action)), HOTKEY_COUNT, !button->disabled};
    return count;
}

void ui_draw_command(struct ui *ui, struct draw_list *list, uint32_t command, struct rect rect)
{
    if (command_at(ui, command))
        widget_button(ui, list, &(struct ui_button){rect, .label = action_label(command_at(ui, command)->action)});
}

void ui_press_command(struct ui *ui, uint32_t command)
{
    if (command_at(ui, command))
        action_perform(ui, command_at(ui, command)->action);
}

void ui_press_hotkey(struct ui *ui, enum hotkey hotkey)
{
    struct binding binding = preferences_default().bindings[hotkey];
    ui->modifiers = binding.modifiers;
    keys_press(ui, binding.key);
    ui->modifiers = 0;
}

void ui_tell(struct ui *ui, const char *text)
{
    notices_add(ui, words_plain(text), false);
}

void ui_watch(struct ui *ui, uint32_t seat, bool revealed)
{
    if (ui->chooser.watches && seat < MAX_SEATS && ui->world->players[seat].control != CONTROL_EMPTY) {
        ui->chooser.seat = seat;
        ui->chooser.revealed = revealed;
    }
}
