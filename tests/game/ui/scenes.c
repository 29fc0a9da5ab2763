// The scenes that the panels are checked and photographed in.
#include "scenes.h"

#include <string.h>

static void point_at_button(struct ui *ui, enum action_kind kind, uint32_t item)
{
    point_at(ui, middle_of(button_of(ui, kind, item).rect));
}

static void show_unit(void **state)
{
    struct ui *ui = ui_of(state);
    choose(ui, "hand");
    click(ui, BUTTON_RIGHT, ground_at(ui, 22, 15), 0);
    pass(state, 600);
    point_at(ui, ground_at(ui, 14, 10));
}

static void show_breakdown(void **state)
{
    struct ui *ui = ui_of(state);
    choose(ui, "smithy");
    press(ui, KEY_LETTER('Q'), 0);
    pass(state, 3600);
    choose(ui, "spears");
    point_at_button(ui, ACTION_NUMBER, NUMBER_DAMAGE);
}

static void show_portrait(void **state)
{
    choose(ui_of(state), "spears");
    point_at_button(ui_of(state), ACTION_PORTRAIT, product_of(ui_of(state), "spearman"));
}

static void show_queue(void **state)
{
    struct ui *ui = ui_of(state);
    choose(ui, "barracks");
    press(ui, KEY_LETTER('Q'), 0);
    choose_all(ui, "hands");
    click(ui, BUTTON_RIGHT, pixel_of(ui, "centre"), MODIFIER_ALT);
    pass(state, 400);
    choose(ui, "centre");
    press(ui, KEY_LETTER('Q'), MODIFIER_SHIFT);
    press(ui, KEY_LETTER('A'), 0);
    press(ui, KEY_LETTER('Q'), 0);
    click(ui, BUTTON_RIGHT, ground_at(ui, 20, 14), 0);
    pass(state, 300);
    point_at(ui, middle_of(grid_cell_rect(ui, 10)));
}

static void show_army(void **state)
{
    struct ui *ui = ui_of(state);
    press(ui, KEY_LETTER('A'), MODIFIER_CONTROL);
    press(ui, KEY_0 + 1, MODIFIER_CONTROL);
    press(ui, KEY_0 + 1, 0);
    press(ui, KEY_0 + 1, 0);
    click(ui, BUTTON_RIGHT, ground_at(ui, 26, 26), 0);
    click(ui, BUTTON_RIGHT, ground_at(ui, 27, 22), MODIFIER_SHIFT);
    click(ui, BUTTON_RIGHT, ground_at(ui, 22, 21), MODIFIER_SHIFT);
    pass(state, 20);
    point_at_button(ui, ACTION_VERB, VERB_PATROL);
}

static void show_town_plans(void **state)
{
    struct ui *ui = ui_of(state);
    choose(ui, "hand");
    press(ui, KEY_LETTER('Q'), 0);
    point_at_button(ui, ACTION_PRODUCT, product_of(ui, "wonder"));
}

static void show_wall(void **state)
{
    struct ui *ui = ui_of(state);
    choose(ui, "hand");
    press(ui, KEY_LETTER('W'), 0);
    press(ui, KEY_LETTER('D'), 0);
    struct point from = ground_at(ui, 19, 12);
    ui_input(ui, &(struct input){INPUT_BUTTON_DOWN, .x = from.x, .y = from.y});
    point_at(ui, ground_at(ui, 25, 19));
}

static void show_market(void **state)
{
    choose(ui_of(state), "market");
    point_at_button(ui_of(state), ACTION_BUY, STONE);
}

static void show_diplomacy(void **state)
{
    ui_press_hotkey(ui_of(state), HOTKEY_DIPLOMACY);
    point_at_button(ui_of(state), ACTION_TRIBUTE, STONE);
}

static void show_tree(void **state)
{
    choose(ui_of(state), "barracks");
    ui_press_hotkey(ui_of(state), HOTKEY_TECHNOLOGY_TREE);
    point_at_button(ui_of(state), ACTION_LEAF, product_of(ui_of(state), "+billman"));
}

static void show_tree_of_buildings(void **state)
{
    ui_press_hotkey(ui_of(state), HOTKEY_TECHNOLOGY_TREE);
}

static void show_decision(void **state)
{
    struct ui *ui = ui_of(state);
    choose(ui, "tower");
    camera_look_at(&ui->camera, position_of(ui, "tower"));
    point_at_button(ui, ACTION_DECISION, fyrd_script_find_decision(ui->world->story->script, "demand_tribute").id);
}

static void show_alerts(void **state)
{
    struct ui *ui = ui_of(state);
    choose(ui, "scout");
    click(ui, BUTTON_RIGHT, minimap_pixel_of(&ui->world->map, ui->layout.minimap, position_of(ui, "foe_centre")), 0);
    choose(ui, "hand");
    for (int wait = 0; wait < 100 && !ui->notices.alarm_count; wait++)
        pass(state, 40);
    press(ui, KEY_LETTER('W'), 0);
    press(ui, KEY_LETTER('C'), 0);
    press(ui, KEY_LETTER('P'), 0);
}

static void show_source(void **state)
{
    click(ui_of(state), BUTTON_LEFT, ground_at(ui_of(state), 22, 15), 0);
    point_at_button(ui_of(state), ACTION_POPULATION, 0);
}

static void show_controls(void **state)
{
    ui_press_hotkey(ui_of(state), HOTKEY_CONTROLS);
}

const struct scene town_scenes[] = {
    {"unit", show_unit},
    {"breakdown", show_breakdown},
    {"portrait", show_portrait},
    {"queue", show_queue},
    {"army", show_army},
    {"plans", show_town_plans},
    {"wall", show_wall},
    {"market", show_market},
    {"diplomacy", show_diplomacy},
    {"tree", show_tree},
    {"buildings", show_tree_of_buildings},
    {"decision", show_decision},
    {"alerts", show_alerts},
    {"source", show_source},
    {"controls", show_controls},
};
const size_t town_scene_count = COUNT_OF(town_scenes);

static bool photograph(void **state, const char *folder, const char *name)
{
    char path[1024];
    fyrd_error error;
    snprintf(path, sizeof path, "%s/%s.png", folder, name);
    game_run(*state, 2);
    bool written = screen_write_png(&((struct game *)*state)->app->screen, path, &error);
    puts(written ? path : error.message);
    return written;
}

int scenes_photograph(const char *folder, const char *resolution, const char *part)
{
    char flags[128];
    void *game;
    bool written = true;
    snprintf(flags, sizeof flags, TOWN " --resolution %s", resolution);
    driver_start(&game, flags);
    for (const struct scene *scene = town_scenes; scene < town_scenes + town_scene_count && written; scene++) {
        driver_renew(&game);
        game_run(game, 1);
        scene->show(&game);
        written = !strstr(scene->name, part) || photograph(&game, folder, scene->name);
    }
    driver_stop(&game);
    if (written && strstr("thousands", part)) {
        snprintf(flags, sizeof flags, "--units 20000 --zoom 0.5 --resolution %s", resolution);
        driver_start(&game, flags);
        press(ui_of(&game), KEY_LETTER('A'), MODIFIER_CONTROL);
        written = photograph(&game, folder, "thousands");
        driver_stop(&game);
    }
    return !written;
}
