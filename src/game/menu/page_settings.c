// The settings, and the page on which keys are bound.
#include "game/menu/menu_local.h"

#include <string.h>

enum { WIDTH = 940, HEIGHT = 500, COLUMN = 424, RIGHT = WIDTH - MARGIN - COLUMN, KEYS_WIDTH = 720 };

static void percent_line(struct menu *menu, int32_t x, int32_t y, enum caption label, int32_t least, int32_t most,
                         int32_t *value)
{
    struct rect slider = frame_line(menu, x, y, COLUMN, label), figure = slider;
    slider.width -= pen_scaled(&menu->form.pen, 56);
    form_slider(&menu->form, slider, least, most, most > 100 ? 10 : 5, value);
    form_label(&menu->form, figure, aligned(plain(14, COLOUR_FAINT), TEXT_RIGHT),
               words_fill(caption(menu, CAPTION_PERCENT), number(menu, (uint32_t)*value).text, NULL).text);
}

static void choose_autosave(struct menu *menu, struct rect rect, int32_t *minutes)
{
    static const int32_t steps[] = {0, 1, 2, 5, 10, 20, 30, MOST_AUTOSAVE_MINUTES};
    struct phrase phrases[COUNT_OF(steps)];
    const char *labels[COUNT_OF(steps)];
    uint32_t chosen = 0;
    for (uint32_t i = 0; i < COUNT_OF(steps); i++)
        chosen = steps[i] <= *minutes ? i : chosen;
    for (uint32_t i = 0; i < COUNT_OF(steps); i++) {
        phrases[i] = words_fill(caption(menu, i ? CAPTION_EVERY_MINUTES : CAPTION_NEVER),
                                number(menu, (uint32_t)(i == chosen ? *minutes : steps[i])).text, NULL);
        labels[i] = phrases[i].text;
    }
    if (form_choice(&menu->form, rect, labels, COUNT_OF(steps), &chosen, 0))
        *minutes = steps[chosen];
}

static void show_picture_and_sound(struct menu *menu, struct settings *settings)
{
    struct preferences *preferences = &settings->preferences;
    int32_t y = TOP;
    frame_heading(menu, MARGIN, y, COLUMN, caption(menu, CAPTION_PICTURE));
    form_switch(&menu->form, place(menu, MARGIN, y += LINE, COLUMN, WIDGET), caption(menu, CAPTION_FULLSCREEN),
                &settings->fullscreen);
    form_switch(&menu->form, place(menu, MARGIN, y += LINE, COLUMN - 170, WIDGET), caption(menu, CAPTION_COLOUR_BLIND),
                &preferences->colour_blind);
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        frame_swatch(menu, place(menu, MARGIN + COLUMN - 165 + 21 * (int32_t)seat, y, 18, WIDGET), seat, NULL, 0);
    percent_line(menu, MARGIN, y += LINE, CAPTION_INTERFACE_SCALE, LEAST_INTERFACE_SCALE, MOST_INTERFACE_SCALE,
                 &preferences->interface_scale);
    frame_heading(menu, MARGIN, y += LINE + 8, COLUMN, caption(menu, CAPTION_SOUND));
    for (int32_t volume = 0; volume < VOLUME_COUNT; volume++)
        percent_line(menu, MARGIN, y += LINE, (enum caption)(CAPTION_VOLUME_MASTER + volume), 0, 100,
                     &settings->volumes[volume]);
}

static void show_controls_and_play(struct menu *menu, struct settings *settings)
{
    struct preferences *preferences = &settings->preferences;
    int32_t y = TOP;
    frame_heading(menu, RIGHT, y, COLUMN, caption(menu, CAPTION_CONTROLS));
    form_switch(&menu->form, place(menu, RIGHT, y += LINE, COLUMN, WIDGET), caption(menu, CAPTION_EDGE_SCROLLING),
                &preferences->edge_scrolling);
    percent_line(menu, RIGHT, y += LINE, CAPTION_SCROLL_SPEED, LEAST_SCROLL_SPEED, MOST_SCROLL_SPEED,
                 &preferences->scroll_speed);
    if (form_button(&menu->form, frame_line(menu, RIGHT, y += LINE, COLUMN, CAPTION_KEYS),
                    caption(menu, CAPTION_CHANGE_KEYS), 0))
        menu_open(menu, PAGE_KEYS);
    frame_heading(menu, RIGHT, y += LINE + 8, COLUMN, caption(menu, CAPTION_PLAY));
    form_field(&menu->form, frame_line(menu, RIGHT, y += LINE, COLUMN, CAPTION_YOUR_NAME), settings->name,
               sizeof settings->name, false);
    choose_autosave(menu, frame_line(menu, RIGHT, y += LINE, COLUMN, CAPTION_AUTOSAVE), &settings->autosave_minutes);
    if (menu->settings_are_broken)
        form_paragraph(&menu->form, place(menu, RIGHT, y + LINE + 8, COLUMN, 64), plain(13, COLOUR_ALARM),
                       caption(menu, CAPTION_SETTINGS_BROKEN));
}

void page_settings(struct menu *menu)
{
    frame_open(menu, WIDTH, HEIGHT, caption(menu, CAPTION_SETTINGS), COLOUR_GOLD);
    frame_back(menu);
    show_picture_and_sound(menu, menu->def.settings);
    show_controls_and_play(menu, menu->def.settings);
}

static struct binding_name key_of(const struct menu *menu, uint32_t hotkey)
{
    return binding_label(menu->def.settings->preferences.bindings[hotkey], menu->def.caps, &menu->words);
}

static void bind(struct menu *menu, struct binding binding)
{
    if (!settings_may_bind(binding)) {
        menu->key_news = words_fill(caption(menu, CAPTION_KEY_RESERVED),
                                    binding_label(binding, menu->def.caps, &menu->words).text, NULL);
        return;
    }
    enum hotkey other = settings_bind(menu->def.settings, (enum hotkey)menu->list.chosen, binding);
    menu->awaits_key = false;
    menu->key_news.text[0] = '\0';
    if (other != HOTKEY_COUNT)
        menu->key_news =
            words_fill(caption(menu, key_of(menu, other).text[0] ? CAPTION_KEY_SWAPPED : CAPTION_KEY_TAKEN),
                       menu->captions.hotkeys[other], key_of(menu, other).text);
}

// A modifier alone arrives as KEY_NONE, and is waited through.
static void await_key(struct menu *menu)
{
    const struct input *input = menu->form.input;
    if (!input ||
        (input->kind != INPUT_KEY_DOWN && input->kind != INPUT_KEY_REPEAT && input->kind != INPUT_BUTTON_DOWN))
        return;
    menu->form.input = NULL;
    if (input->kind == INPUT_BUTTON_DOWN || input->key == KEY_ESCAPE) {
        menu->awaits_key = false;
        menu->key_news.text[0] = '\0';
    } else if (input->kind == INPUT_KEY_DOWN && input->key != KEY_NONE) {
        bind(menu, (struct binding){(uint8_t)input->key, (uint8_t)input->modifiers});
    }
}

// The key is drawn as one, or a full stop could hardly be seen.
static void draw_binding(const struct menu *menu, uint32_t hotkey)
{
    const struct pen *pen = &menu->form.pen;
    struct rect row = rect_inset(form_list_row(&menu->list, hotkey), pen_scaled(pen, 2)), cap = row;
    struct binding_name key = key_of(menu, hotkey);
    bool is_awaited = menu->awaits_key && hotkey == menu->list.chosen;
    cap.width = pen_scaled(pen, 150);
    cap.x += row.width - cap.width;
    row.x += pen_scaled(pen, 8);
    row.width -= cap.width + pen_scaled(pen, 16);
    pen_text(pen, row, plain(14, COLOUR_INK), menu->captions.hotkeys[hotkey]);
    pen_face(pen, cap, is_awaited ? FACE_LIT : key.text[0] ? 0 : FACE_DISABLED);
    pen_text(
        pen, cap,
        (struct text_style){
            .size = 14, .colour = key.text[0] ? COLOUR_GOLD : COLOUR_ALARM, .face = TEXT_BOLD, .align = TEXT_CENTRE},
        is_awaited    ? caption(menu, CAPTION_PRESS_KEY)
        : key.text[0] ? key.text
                      : caption(menu, CAPTION_NO_KEY));
}

void page_keys(struct menu *menu)
{
    struct form *form = &menu->form;
    struct form_list *list = &menu->list;
    struct preferences *preferences = &menu->def.settings->preferences;
    frame_open(menu, KEYS_WIDTH, PAGE_HEIGHT, caption(menu, CAPTION_KEYS), COLOUR_GOLD);
    if (menu->awaits_key)
        await_key(menu);
    menu->awaits_key |= form_list(form, place(menu, MARGIN, TOP, KEYS_WIDTH - 2 * MARGIN, 456), list, HOTKEY_COUNT,
                                  pen_scaled(&form->pen, 28));
    for (uint32_t row = list->first; row < list->first + list->shown && is_drawing(menu); row++)
        draw_binding(menu, row);
    bool has_news = menu->key_news.text[0];
    form_label(form, place(menu, MARGIN, TOP + 464, KEYS_WIDTH - 2 * MARGIN, 36),
               aligned(plain(13, has_news ? COLOUR_GOLD : COLOUR_FAINT), TEXT_CENTRE),
               has_news ? menu->key_news.text
                        : caption(menu, menu->awaits_key ? CAPTION_PRESS_KEY_HINT : CAPTION_KEYS_HINT));
    if (frame_foot(menu, -2, CAPTION_CLEAR_KEY, 0))
        bind(menu, (struct binding){0});
    if (frame_foot(menu, -1, CAPTION_USUAL_KEYS, 0)) {
        memcpy(preferences->bindings, preferences_default().bindings, sizeof preferences->bindings);
        menu->key_news.text[0] = '\0';
    }
    frame_back(menu);
}
