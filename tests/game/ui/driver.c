// Driving the interface.
#include "driver.h"

#include <string.h>

int driver_start(void **state, const char *flags)
{
    char all[256];
    snprintf(all, sizeof all, "--resolution 800x520 --ticks-per-frame 1 --threads 1 %s", flags);
    fixture_setup(state);
    *state = game_start(*state, all);
    game_run(*state, 2);
    return 0;
}

int driver_start_town(void **state)
{
    return driver_start(state, TOWN);
}

int driver_stop(void **state)
{
    void *fixture = ((struct game *)*state)->fixture;
    game_stop(*state);
    return fixture_teardown(&fixture);
}

int driver_renew(void **state)
{
    struct game *game = *state;
    struct screen *screen = &game->app->screen;
    journal_clear(&screen->match->orders);
    ui_destroy(screen->ui);
    screen->settings->preferences = preferences_default();
    screen->ui = ui_create(&(struct ui_def){.arena = screen->match->arena,
                                            .world = game_world(game),
                                            .view = screen->view,
                                            .pack = screen->art.pack,
                                            .orders = &screen->match->orders,
                                            .sources.base = game->locations.data,
                                            .preferences = &screen->settings->preferences,
                                            .camera = screen->camera},
                           NULL);
    return screen->ui ? 0 : -1;
}

struct ui *ui_of(void **state)
{
    return ((struct game *)*state)->app->screen.ui;
}

void pass(void **state, uint32_t ticks)
{
    struct game *game = *state;
    for (uint32_t tick = 1; tick < ticks && !game_world(game)->decided; tick++)
        match_tick(game->app->match);
    game_run(game, 1);
}

static fyrd_entity member_after(const struct ui *ui, const char *group, fyrd_entity last)
{
    for (uint32_t index = fyrd_entity_index(last) + 1; index <= fyrd_ecs_usage(ui->world->ecs).high_water; index++) {
        fyrd_entity entity = fyrd_ecs_entity_at(ui->world->ecs, index);
        const struct unit *unit = fyrd_ecs_read(ui->world->ecs, entity, UNIT);
        const char *name = unit && unit->group ? ui->world->setup->groups[unit->group - 1].name : NULL;
        if (name && strcmp(name, group) == 0)
            return entity;
    }
    return 0;
}

fyrd_entity member_of(const struct ui *ui, const char *group)
{
    return member_after(ui, group, 0);
}

struct vec position_of(const struct ui *ui, const char *group)
{
    const struct vec *position = fyrd_ecs_read(ui->world->ecs, member_of(ui, group), POSITION);
    require(position);
    return *position;
}

struct point pixel_of(const struct ui *ui, const char *group)
{
    struct point feet = camera_pixel_of(&ui->camera, position_of(ui, group));
    return (struct point){feet.x, feet.y - 18};
}

struct point ground_at(const struct ui *ui, int32_t x, int32_t y)
{
    return camera_pixel_of(&ui->camera, tile_centre((struct tile){x, y}));
}

struct point look_at(struct ui *ui, const char *group)
{
    camera_look_at(&ui->camera, position_of(ui, group));
    return pixel_of(ui, group);
}

struct point middle_of(struct rect rect)
{
    return (struct point){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

uint32_t product_of(const struct ui *ui, const char *key)
{
    const struct rules *rules = ui->world->rules;
    uint32_t product = *key == '+' ? rules->type_count : 0;
    while (product < product_count(rules) && strcmp(product_words(rules, product)->key, key + (*key == '+')) != 0)
        product++;
    require(product < product_count(rules));
    return product;
}

void choose(struct ui *ui, const char *group)
{
    picked_set(&ui->picked, &ui->chooser, &(fyrd_entity){member_of(ui, group)}, 1);
    require(ui->picked.now.count == 1);
    layout_update(ui);
}

void choose_all(struct ui *ui, const char *group)
{
    choose(ui, group);
    for (fyrd_entity next = member_of(ui, group); (next = member_after(ui, group, next));)
        picked_add(&ui->picked, &ui->chooser, &next, 1);
    layout_update(ui);
}

static uint64_t given;

uint64_t kinds_given(void)
{
    return given;
}

static void give(struct ui *ui, const struct input *input)
{
    size_t at = ui->orders->size;
    ui_input(ui, input);
    for (struct command command; at < ui->orders->size; given |= 1ULL << command.kind)
        at += command_read(ui->orders->bytes + at, ui->orders->size - at, &command);
}

void press(struct ui *ui, int key, uint32_t modifiers)
{
    give(ui, &(struct input){.kind = INPUT_KEY_DOWN, .key = (enum key)key, .modifiers = modifiers});
    give(ui, &(struct input){.kind = INPUT_KEY_UP, .key = (enum key)key, .modifiers = modifiers});
}

void point_at(struct ui *ui, struct point at)
{
    give(ui, &(struct input){.kind = INPUT_POINTER_MOVE, .x = at.x, .y = at.y});
}

void drag(struct ui *ui, enum button button, struct point from, struct point to, uint32_t modifiers)
{
    struct input input = {INPUT_BUTTON_DOWN, .button = button, .modifiers = modifiers, .x = from.x, .y = from.y};
    give(ui, &input);
    input.kind = INPUT_BUTTON_UP;
    input.x = to.x;
    input.y = to.y;
    give(ui, &input);
}

void click(struct ui *ui, enum button button, struct point at, uint32_t modifiers)
{
    drag(ui, button, at, at, modifiers);
}

const struct ui_button *find_button(const struct ui *ui, enum action_kind kind, uint32_t item)
{
    for (uint32_t i = 0; i < ui->layout.button_count; i++)
        if (action_is(ui->layout.buttons[i].action, kind, item))
            return &ui->layout.buttons[i];
    return NULL;
}

struct ui_button button_of(const struct ui *ui, enum action_kind kind, uint32_t item)
{
    const struct ui_button *button = find_button(ui, kind, item);
    if (!button)
        fail_msg("there is no button of kind %d for item %u", kind, item);
    require(button);
    return *button;
}

void click_button(struct ui *ui, enum action_kind kind, uint32_t item)
{
    click(ui, BUTTON_LEFT, middle_of(button_of(ui, kind, item).rect), 0);
}

struct command last_command(const struct ui *ui)
{
    struct command command = {0};
    require(ui->orders->size > 0);
    for (size_t at = 0; at < ui->orders->size;)
        at += command_read(ui->orders->bytes + at, ui->orders->size - at, &command);
    return command;
}

const char *last_notice(const struct ui *ui)
{
    return ui->notices.count ? ui->notices.lines[ui->notices.count - 1].phrase.text : "";
}
