// The replay's bar.
#include "game/menu/replay_bar.h"

#include "game/menu/menu_local.h"

// In the lengths of the design.
enum {
    BAR_WIDTH = 560,
    BAR_HEIGHT = 74,
    BAR_TOP = 46,
    PAD = 8,
    ROW = 26,
    SECOND_ROW = 40,
    NOTE = 20,
    CLOCK_WIDTH = 126
};

enum { SKIP_SECONDS = 15 };

static const uint32_t speed_tenths[] = {5, 10, 15, 20, 40, 80, 160};

fixed replay_bar_speed(const struct replay_bar *bar)
{
    return (fixed)speed_tenths[bar->speed] * FIXED_ONE / 10;
}

void replay_bar_init(struct replay_bar *bar, const struct replay *replay, fixed speed)
{
    *bar = (struct replay_bar){.replay = replay, .form.pointer = {-1, -1}};
    while (bar->speed + 1 < COUNT_OF(speed_tenths) && replay_bar_speed(bar) < speed)
        bar->speed++;
}

static int32_t seconds_of(uint32_t tick)
{
    return (int32_t)((uint64_t)tick * TICK_MICROSECONDS / 1000000);
}

static uint32_t tick_of(int32_t seconds)
{
    return (uint32_t)(((uint64_t)max_i32(seconds, 0) * 1000000 + TICK_MICROSECONDS - 1) / TICK_MICROSECONDS);
}

// Where the replay is, or is about to be.
static uint32_t shown_tick(const struct replay_bar *bar)
{
    if (bar->is_dragged)
        return min_u32(tick_of(bar->dragged_to), bar->replay->last_tick);
    return bar->wishes.seek ? bar->wishes.tick : bar->is_seeking ? bar->goal : bar->replay->match.world->tick;
}

static void seek(struct replay_bar *bar, int32_t seconds)
{
    bar->wishes.tick = min_u32(tick_of(seconds), bar->replay->last_tick);
    bar->wishes.seek = true;
}

static struct rect part_of(const struct replay_bar *bar, int32_t x, int32_t y, int32_t width, int32_t height)
{
    const struct pen *pen = &bar->form.pen;
    return (struct rect){bar->rect.x + pen_scaled(pen, x), bar->rect.y + pen_scaled(pen, y), pen_scaled(pen, width),
                         pen_scaled(pen, height)};
}

// It seeks when the thumb is let go, since each seek may restore a keyframe.
static void time_row(struct replay_bar *bar, const struct menu *menu)
{
    const struct replay *replay = bar->replay;
    int32_t seconds = bar->is_dragged ? bar->dragged_to : seconds_of(shown_tick(bar));
    struct rect track = part_of(bar, PAD, PAD, BAR_WIDTH - 2 * PAD - CLOCK_WIDTH, ROW);
    if (form_slider(&bar->form, track, seconds_of(replay->first_tick), seconds_of(replay->last_tick) + 1, 1,
                    &seconds)) {
        bar->is_dragged = true;
        bar->dragged_to = seconds;
    }
    if (bar->is_dragged && !bar->form.pressed) {
        bar->is_dragged = false;
        seek(bar, bar->dragged_to);
    }
    struct phrase time = words_fill(caption(menu, CAPTION_REPLAY_TIME), words_clock(shown_tick(bar)).text,
                                    words_clock(replay->last_tick).text);
    form_label(&bar->form, part_of(bar, BAR_WIDTH - PAD - CLOCK_WIDTH, PAD, CLOCK_WIDTH, ROW),
               aligned(plain(15, COLOUR_INK), TEXT_RIGHT), time.text);
}

static void choose_speed(struct replay_bar *bar, const struct menu *menu, struct rect rect)
{
    struct phrase phrases[COUNT_OF(speed_tenths)];
    const char *labels[COUNT_OF(speed_tenths)];
    for (size_t i = 0; i < COUNT_OF(speed_tenths); i++) {
        phrases[i] = words_fill(caption(menu, CAPTION_REPLAY_SPEED), words_tenths(speed_tenths[i]).text, NULL);
        labels[i] = phrases[i].text;
    }
    form_choice(&bar->form, rect, labels, COUNT_OF(labels), &bar->speed, 0);
}

static void choose_view(struct replay_bar *bar, const struct menu *menu, struct rect rect)
{
    const char *labels[MAX_SEATS + 1] = {caption(menu, CAPTION_WHOLE_MAP)};
    uint32_t seats[MAX_SEATS + 1] = {bar->seat}, count = 1, chosen = 0;
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (bar->replay->match.world->players[seat].control == CONTROL_EMPTY)
            continue;
        chosen = seat == bar->seat && !bar->is_revealed ? count : chosen;
        seats[count] = seat;
        labels[count++] = menu_seat_name(menu, seat);
    }
    if (form_choice(&bar->form, rect, labels, count, &chosen, 0)) {
        bar->seat = seats[chosen];
        bar->is_revealed = chosen == 0;
        bar->wishes.view = true;
    }
}

static void button_row(struct replay_bar *bar, const struct menu *menu)
{
    struct form *form = &bar->form;
    const struct world *world = bar->replay->match.world;
    bar->wishes.pause ^= form_button(form, part_of(bar, PAD, SECOND_ROW, 72, ROW),
                                     caption(menu, bar->is_paused ? CAPTION_REPLAY_PLAY : CAPTION_REPLAY_PAUSE), 0);
    if (form_button(form, part_of(bar, 84, SECOND_ROW, 58, ROW), caption(menu, CAPTION_SKIP_BACK), 0))
        seek(bar, seconds_of(shown_tick(bar)) - SKIP_SECONDS);
    if (form_button(form, part_of(bar, 146, SECOND_ROW, 58, ROW), caption(menu, CAPTION_SKIP_ON), 0))
        seek(bar, seconds_of(shown_tick(bar)) + SKIP_SECONDS);
    choose_speed(bar, menu, part_of(bar, 208, SECOND_ROW, 76, ROW));
    choose_view(bar, menu, part_of(bar, 288, SECOND_ROW, 120, ROW));
    bool is_open = !bar->is_seeking && !world->decided && !world->players[bar->seat].defeated;
    bar->wishes.take_over |=
        form_button(form, part_of(bar, 412, SECOND_ROW, 140, ROW),
                    words_fill(caption(menu, CAPTION_TAKE_OVER), menu_seat_name(menu, bar->seat), NULL).text,
                    is_open ? 0 : FORM_DISABLED);
}

const char *replay_bar_note(const struct replay_bar *bar, const struct menu *menu)
{
    const struct replay *replay = bar->replay;
    if (bar->is_seeking)
        return caption(menu, CAPTION_SEEKING);
    if (!replay_is_exact(replay))
        return caption(menu, CAPTION_APPROXIMATE);
    return replay_has_ended(replay) ? caption(menu, replay->is_cut_short ? CAPTION_CUT_SHORT : CAPTION_REPLAY_ENDED)
                                    : NULL;
}

static struct pen pen_for(const struct menu *menu, struct point window, struct draw_list *list)
{
    return (struct pen){list, menu->text,
                        theme_scale(window, (uint32_t)menu->def.settings->preferences.interface_scale)};
}

struct rect replay_bar_place(const struct replay_bar *bar, const struct menu *menu, struct point window)
{
    const struct pen pen = pen_for(menu, window, NULL);
    int32_t width = pen_scaled(&pen, BAR_WIDTH);
    return (struct rect){(window.x - width) / 2, pen_scaled(&pen, BAR_TOP), width,
                         pen_scaled(&pen, BAR_HEIGHT + (replay_bar_note(bar, menu) ? NOTE : 0))};
}

static void pass(struct replay_bar *bar, struct menu *menu, struct point window, struct draw_list *list,
                 const struct input *input)
{
    const struct pen pen = pen_for(menu, window, list);
    const char *note = replay_bar_note(bar, menu);
    bar->rect = replay_bar_place(bar, menu, window);
    form_begin(&bar->form, pen, window, input);
    if (list)
        pen_panel(&pen, bar->rect);
    time_row(bar, menu);
    button_row(bar, menu);
    if (note)
        form_label(&bar->form, part_of(bar, PAD, BAR_HEIGHT - PAD / 2, BAR_WIDTH - 2 * PAD, NOTE),
                   aligned(plain(13, COLOUR_GOLD), TEXT_CENTRE), note);
    form_end(&bar->form);
}

static bool take_key(struct replay_bar *bar, const struct menu *menu, const struct input *input)
{
    enum hotkey hotkey = preferences_hotkey(&menu->def.settings->preferences, input->key, input->modifiers);
    if (hotkey == HOTKEY_FASTER || hotkey == HOTKEY_SLOWER)
        bar->speed = (uint32_t)clamp_i32((int32_t)bar->speed + (hotkey == HOTKEY_FASTER ? 1 : -1), 0,
                                         COUNT_OF(speed_tenths) - 1);
    else if (input->key == KEY_LEFT_BRACKET || input->key == KEY_RIGHT_BRACKET)
        seek(bar, seconds_of(shown_tick(bar)) + (input->key == KEY_LEFT_BRACKET ? -SKIP_SECONDS : SKIP_SECONDS));
    else
        return false;
    return true;
}

// Keys stay the camera's, unless a list is open. The pointer's moves and releases are everyone's.
bool replay_bar_input(struct replay_bar *bar, struct menu *menu, struct point window, const struct input *input)
{
    bool has_list = bar->form.popup.owner != 0;
    if (input->kind == INPUT_KEY_DOWN && !has_list)
        return take_key(bar, menu, input);
    bool is_over = rect_holds(bar->rect, (struct point){input->x, input->y});
    bool is_taken = has_list ? input->kind == INPUT_KEY_DOWN || input->kind == INPUT_BUTTON_DOWN
                             : input->kind == INPUT_BUTTON_DOWN && is_over;
    if (is_taken || input->kind == INPUT_POINTER_MOVE || input->kind == INPUT_BUTTON_UP ||
        input->kind == INPUT_FOCUS_LOST)
        pass(bar, menu, window, NULL, input);
    return is_taken;
}

struct replay_wishes replay_bar_take_wishes(struct replay_bar *bar)
{
    struct replay_wishes wishes = bar->wishes;
    bar->wishes = (struct replay_wishes){0};
    return wishes;
}

void replay_bar_draw(struct replay_bar *bar, struct menu *menu, struct point window, struct draw_list *list)
{
    pass(bar, menu, window, list, NULL);
}
