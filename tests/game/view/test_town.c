// The whole game in the view, with the game's own art: what each state shows, and that the fog hides it.
#include "support/fixture.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "engine/gfx/draw_passes.h"
#include "game/sim/command.h"
#include "game/sim/setup.h"
#include "game/sim/units.h"
#include "game/sim/wild.h"
#include "game/view/icon.h"
#include "game/view/minimap.h"
#include "game/view/scene.h"

enum { WIDTH = 480, HEIGHT = 400, MAP_ACROSS = 256 };

static const char scenario[] =
    "size = 96 victory = none population = 100 explored = yes\n"
    "player = { id = 1 control = human age = 2 stock = { wood = 1000 } } player = { id = 2 control = none age = 3 }\n"
    "group = { player = 1 type = house from = { 2 2 } } group = { player = 2 type = house from = { 90 2 } }\n"
    "scenery = { type = gold from = { 20 70 } } scenery = { type = oak from = { 40 70 } }\n"
    "scenery = { type = gold from = { 80 80 } }\n";

struct town {
    struct fixture *fixture;
    struct pack *pack;
    struct jobs *jobs;
    struct world *world;
    struct view *view;
    struct minimap *minimap;
    struct draw_list *list;
    struct journal journal;
    struct camera camera;
    struct view_frame frame;
    uint32_t map_pixels[MAP_ACROSS * MAP_ACROSS / 2];
};

// The tests share one match, each in a part of the map of its own.
static int town_setup(void **state)
{
    require(fixture_setup(state) == 0);
    struct fixture *fixture = *state;
    fyrd_arena *arena = fixture->arena;
    struct town *town = *state = FYRD_PUSH(arena, struct town, 1);
    char path[] = "/tmp/fyrd-town-XXXXXX";
    int file = mkstemp(path);
    require(town && write(file, scenario, strlen(scenario)) == (ssize_t)strlen(scenario) && close(file) == 0);
    fyrd_error error = {0};
    struct setup *setup =
        setup_create(arena, &(struct setup_def){.data_folder = SOURCE_DIR "/data", .scenario = path}, &error);
    require(unlink(path) == 0);
    town->fixture = fixture;
    town->pack = pack_open(PACK_PATH, arena, &error);
    town->jobs = jobs_create(&(struct jobs_def){.heap = fixture->heap, .threads = 1}, &error);
    assert_string_equal(error.message, "");
    require(setup && town->pack && journal_init(&town->journal, arena, 4096));
    town->world = world_create(&(struct world_def){.arena = arena, .setup = setup, .jobs = town->jobs}, NULL);
    require(town->world);
    town->view = view_create(
        &(struct view_def){fixture->heap, town->world, town->pack, town->jobs, .width = WIDTH, .height = HEIGHT}, NULL);
    town->minimap = minimap_create(arena, town->world, NULL);
    town->list = draw_list_create(&(struct draw_list_def){.arena = arena, .pack = town->pack}, NULL);
    require(town->view && town->minimap && town->list);
    return 0;
}

static int town_teardown(void **state)
{
    struct town *town = *state;
    view_destroy(town->view);
    jobs_destroy(town->jobs);
    pack_close(town->pack);
    *state = town->fixture;
    return fixture_teardown(state);
}

static struct vec at(int32_t x, int32_t y)
{
    return tile_centre((struct tile){x, y});
}

static struct town *look_at(void **state, int32_t x, int32_t y)
{
    struct town *town = *state;
    town->camera = camera_make(&town->world->map, WIDTH, HEIGHT, at(x, y), 0);
    town->frame = (struct view_frame){.camera = &town->camera};
    return town;
}

static void run(struct town *town, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        world_tick(town->world, town->journal.bytes, town->journal.size);
        journal_clear(&town->journal);
    }
}

static uint16_t type_named(const struct town *town, const char *key)
{
    int32_t type = rules_find_type(town->world->rules, key);
    require(type >= 0);
    return (uint16_t)type;
}

static fyrd_entity put(struct town *town, uint8_t seat, const char *key, struct vec position)
{
    const struct spawn spawn = {position, type_named(town, key), .seat = seat, .stance = STANCE_HOLD_FIRE};
    fyrd_entity entity = unit_spawn(town->world, &spawn);
    require(entity);
    run(town, 1);
    return entity;
}

static void dismiss(struct town *town, fyrd_entity entity)
{
    unit_kill(town->world, entity);
    run(town, 2);
}

static void order(struct town *town, uint8_t seat, fyrd_entity unit, struct command command)
{
    command.tick = town->world->tick;
    command.seat = seat;
    require(journal_write_order(&town->journal, &command, &unit, 1));
    run(town, 1);
}

static void draw(struct town *town)
{
    view_draw(town->view, town->list, draw_begin(town->list, &town->camera.now), &town->frame);
    draw_end(town->list);
    assert_int_equal(draw_counts(town->list).refused, 0);
}

// How many sprites of the last picture are from that animation. `step` gets the last one's.
static uint32_t shown_at(const struct town *town, const char *name, const char *animation_name, uint32_t *step)
{
    uint16_t graphic = 0;
    struct pack_animation animation;
    require(pack_find_graphic(town->pack, name, &graphic, NULL) &&
            pack_find_animation(town->pack, graphic, animation_name, &animation));
    const struct sprite_pass *passes[] = {&town->list->lying, &town->list->standing};
    uint32_t count = 0;
    for (size_t pass = 0; pass < COUNT_OF(passes); pass++) {
        for (uint32_t i = 0; i < passes[pass]->count; i++) {
            const struct placed *sprite = &passes[pass]->sprites[i];
            uint32_t number = (uint32_t)(sprite->frame - animation.first);
            if (sprite->graphic == graphic && number < (uint32_t)animation.steps * animation.directions) {
                *step = number % animation.steps;
                count++;
            }
        }
    }
    return count;
}

static uint32_t shown(struct town *town, const char *name, const char *animation)
{
    uint32_t step = 0;
    draw(town);
    return shown_at(town, name, animation, &step);
}

static uint32_t step_shown(struct town *town, const char *name, const char *animation)
{
    uint32_t step = 0;
    draw(town);
    assert_int_equal(shown_at(town, name, animation, &step), 1);
    return step;
}

static bool comes_to_show(struct town *town, const char *name, const char *animation, int most_ticks)
{
    for (; most_ticks > 0 && !shown(town, name, animation); most_ticks -= 10)
        run(town, 10);
    return most_ticks > 0;
}

static uint32_t minimap_at(struct town *town, struct vec position)
{
    struct picture picture = {town->map_pixels, MAP_ACROSS, MAP_ACROSS / 2, MAP_ACROSS};
    minimap_paint(town->minimap, &town->frame, picture);
    struct point pixel = minimap_pixel_of(&town->world->map, (struct rect){0, 0, MAP_ACROSS, MAP_ACROSS / 2}, position);
    return picture_row(picture, pixel.y)[pixel.x];
}

static fyrd_entity picked(struct town *town, struct vec position, int32_t above)
{
    struct point pixel = camera_pixel_of(&town->camera, position);
    return view_pick(town->view, &town->frame, (struct point){pixel.x, pixel.y - above});
}

static void assert_animation(const struct town *town, const struct unit_type *type, const char *name)
{
    uint16_t graphic = 0;
    struct pack_animation animation;
    require(pack_find_graphic(town->pack, type->graphic, &graphic, NULL));
    if (!pack_find_animation(town->pack, graphic, name, &animation))
        fail_msg("'%s' has no animation '%s'", type->key, name);
}

static void every_type_has_its_animations_and_every_technology_an_icon(void **state)
{
    const struct town *town = *state;
    const struct rules *rules = town->world->rules;
    struct icon icon;
    for (const struct unit_type *type = rules->types; type < rules->types + rules->type_count; type++) {
        if (type->unit_class != CLASS_RELIC)
            assert_animation(town, type, type->footprint ? "site" : "walk");
        if (type->unit_class != CLASS_RELIC && !type_has(type, TRAIT_FARM))
            assert_animation(town, type, "die");
        if (type->fights && !type->footprint && type->unit_class != CLASS_ANIMAL)
            assert_animation(town, type, "attack");
        if (type->footprint && !type_has(type, TRAIT_WONDER))
            assert_animation(town, type, type_has(type, TRAIT_FARM) ? "crop_4" : "idle_4");
    }
    for (uint32_t i = 0; i < rules->effects.technology_count; i++)
        if (!icon_find(town->pack, product_words(rules, product_of_technology(rules, i))->icon, &icon))
            fail_msg("there is no icon '%s'", product_words(rules, product_of_technology(rules, i))->icon);
    assert_false(icon_find(town->pack, "no_such_thing", &icon));
    assert_string_equal(pack_graphic_name(town->pack, icon.graphic), "icon_scroll");
}

static void a_building_rises_ages_burns_and_falls(void **state)
{
    struct town *town = look_at(state, 20, 20);
    fyrd_entity builder = put(town, 0, "villager", at(23, 20));
    order(town, 0, builder,
          (struct command){.kind = COMMAND_BUILD, .item = type_named(town, "mill"), .point = at(20, 20)});
    fyrd_entity mill = buildings_at(town->world, (struct tile){20, 20});
    assert_int_equal(step_shown(town, "mill", "site"), 0);
    assert_int_equal(picked(town, at(20, 20), 0), mill);
    assert_true(comes_to_show(town, "villager", "build", 300));
    uint32_t steps = 0;
    for (int round = 0; round < 200 && shown(town, "mill", "site"); round++) {
        steps |= 1U << step_shown(town, "mill", "site");
        run(town, 50);
    }
    assert_int_equal(steps, 0xF);
    assert_int_equal(shown(town, "mill", "idle_2"), 1);
    town->world->players[0].age = 4;
    assert_int_equal(shown(town, "mill", "idle_4"), 1);
    town->world->players[0].age = 2;
    dismiss(town, builder);

    struct health *health = fyrd_ecs_get(town->world->ecs, mill, HEALTH);
    assert_int_equal(shown(town, "burning", "idle"), 0);
    health->points = health->points * 6 / 10;
    assert_int_equal(shown(town, "burning", "idle"), 1);
    health->points = 1;
    assert_int_equal(shown(town, "burning", "idle"), 2);
    dismiss(town, mill);
    run(town, 100);
    assert_int_equal(step_shown(town, "mill", "die"), 4);
}

static void an_enemy_falls_unseen_in_the_fog(void **state)
{
    struct town *town = look_at(state, 88, 60);
    dismiss(town, put(town, 1, "spearman", at(88, 60)));
    assert_int_equal(shown(town, "spearman", "die"), 0);
    town->frame.revealed = true;
    assert_int_equal(shown(town, "spearman", "die"), 1);
}

static void walls_join_in_every_direction_and_a_gate_opens_for_its_own(void **state)
{
    struct town *town = look_at(state, 51, 20);
    put(town, 0, "stone_wall", at(50, 20));
    assert_int_equal(shown(town, "stone_wall", "idle"), 1);
    assert_int_equal(shown(town, "stone_wall", "arm"), 0);
    put(town, 0, "stone_wall", at(51, 20));
    put(town, 0, "stone_wall", at(52, 20));
    assert_int_equal(shown(town, "stone_wall", "run"), 1);
    assert_int_equal(shown(town, "stone_wall", "arm"), 2);
    // A square corner takes no short cut across itself.
    put(town, 0, "stone_wall", at(52, 21));
    assert_int_equal(shown(town, "stone_wall", "arm"), 4);
    assert_int_equal(shown(town, "stone_wall", "slant_arm"), 0);
    put(town, 0, "stone_wall", at(49, 21));
    put(town, 0, "stone_wall", at(48, 22));
    assert_int_equal(shown(town, "stone_wall", "slant_run"), 1);
    assert_int_equal(shown(town, "stone_wall", "slant_arm"), 2);

    fyrd_entity gate = put(town, 0, "gate", at(52, 22));
    assert_int_equal(buildings_at(town->world, (struct tile){53, 23}), gate);
    assert_int_equal(shown(town, "stone_wall", "run"), 2);
    fyrd_entity foe = put(town, 1, "villager", at(54, 23));
    assert_int_equal(shown(town, "gate", "open"), 0);
    dismiss(town, foe);
    put(town, 0, "villager", at(54, 23));
    assert_int_equal(shown(town, "gate", "open"), 1);
    order(town, 0, gate, (struct command){.kind = COMMAND_LOCK, .option = 1});
    assert_int_equal(shown(town, "gate", "idle"), 1);
}

static void a_villager_is_seen_to_mine_and_to_carry_and_the_mine_to_dwindle(void **state)
{
    struct town *town = look_at(state, 20, 70);
    struct tile tile = {0};
    struct point pixel = camera_pixel_of(&town->camera, at(20, 70));
    assert_true(view_pick_tile(town->view, &town->frame, (struct point){pixel.x, pixel.y - 18}, &tile));
    assert_true(tile.x == 20 && tile.y == 70);
    assert_false(view_pick_tile(town->view, &town->frame, (struct point){pixel.x + 70, pixel.y}, &tile));
    fyrd_entity miner = put(town, 0, "villager", at(22, 70));
    order(town, 0, miner, (struct command){.kind = COMMAND_GATHER, .point = at(20, 70)});
    assert_true(comes_to_show(town, "villager", "mine", 300));
    run(town, 400);
    order(town, 0, miner, (struct command){.kind = COMMAND_MOVE, .point = at(23, 70)});
    assert_true(comes_to_show(town, "villager", "carry_gold", 50));
    assert_int_equal(shown(town, "gold_mine", "idle"), 1);
    int32_t amount = town->world->rules->economy.yields[SCENERY_GOLD].amount;
    town->world->map.taken[map_index(&town->world->map, 20, 70)] = (uint16_t)(amount - 1);
    assert_int_equal(shown(town, "gold_mine", "spent"), 1);
}

static void a_crop_dwindles_and_only_a_bare_farm_shows_none(void **state)
{
    struct town *town = look_at(state, 20, 45);
    fyrd_entity farm = put(town, 0, "farm", at(20, 45));
    struct crop *crop = fyrd_ecs_get(town->world->ecs, farm, CROP);
    int32_t yield = numbers_of(town->world, fyrd_ecs_read(town->world->ecs, farm, UNIT))[NUMBER_YIELD];
    assert_int_equal(step_shown(town, "farm", "crop_2"), 0);
    crop->taken = yield - 1;
    assert_int_equal(step_shown(town, "farm", "crop_2"), 4);
    crop->taken = yield;
    assert_int_equal(step_shown(town, "farm", "crop_2"), 5);
    fyrd_entity farmer = put(town, 0, "villager", at(20, 45));
    assert_int_equal(picked(town, at(21, 46), 0), farm);
    assert_int_equal(picked(town, at(20, 45), 20), farmer);
}

static void a_garrison_flies_a_flag_and_is_not_drawn(void **state)
{
    struct town *town = look_at(state, 40, 45);
    fyrd_entity tower = put(town, 0, "tower", at(40, 45)), archer = put(town, 0, "archer", at(42, 45));
    town->frame.selection = &archer;
    town->frame.selection_count = 1;
    assert_int_equal(shown(town, "garrison_flag", "idle"), 0);
    order(town, 0, archer, (struct command){.kind = COMMAND_GARRISON, .target = tower});
    assert_true(comes_to_show(town, "garrison_flag", "idle", 300));
    assert_int_equal(shown(town, "archer", "idle") + shown(town, "archer", "walk") + town->list->rings.count, 0);
}

static void a_trebuchet_rests_packed_and_a_monk_bears_his_relic(void **state)
{
    struct town *town = look_at(state, 60, 45);
    fyrd_entity engine = put(town, 0, "trebuchet", at(58, 46)), monk = put(town, 0, "monk", at(62, 45));
    assert_int_equal(shown(town, "trebuchet", "rest"), 1);
    order(town, 0, engine, (struct command){.kind = COMMAND_PACK, .option = 0});
    assert_true(comes_to_show(town, "trebuchet", "idle", 1000));
    fyrd_entity relic = wild_spawn(town->world, type_named(town, "relic"), at(62, 43));
    run(town, 1);
    assert_int_equal(picked(town, at(62, 43), 10), relic);
    order(town, 0, monk, (struct command){.kind = COMMAND_RELIC, .target = relic});
    assert_true(comes_to_show(town, "monk", "carry_relic", 400));
    assert_int_equal(shown(town, "relic", "idle"), 0);
}

static void the_wild_shows_only_in_sight_and_a_relic_stays_on_the_minimap(void **state)
{
    struct town *town = look_at(state, 80, 20);
    uint32_t bare = minimap_at(town, at(80, 23));
    fyrd_entity boar = wild_spawn(town->world, type_named(town, "boar"), at(80, 20));
    wild_spawn(town->world, type_named(town, "relic"), at(80, 23));
    assert_int_equal(shown(town, "boar", "idle") + shown(town, "relic", "idle"), 0);
    assert_int_equal(picked(town, at(80, 20), 10), 0);
    assert_int_equal(minimap_at(town, at(80, 23)), bare);
    fyrd_entity scout = put(town, 0, "scout", at(82, 22));
    assert_int_equal(picked(town, at(80, 20), 10), boar);
    wild_hurt(town->world, boar, scout, MOST_POINTS);
    run(town, 100);
    assert_int_equal(step_shown(town, "boar", "die"), 5);
    wild_carve(town->world, boar, 100);
    assert_int_equal(shown(town, "boar", "carcass"), 1);
    uint32_t relic = minimap_at(town, at(80, 23));
    dismiss(town, scout);
    assert_int_equal(shown(town, "boar", "carcass"), 0);
    assert_int_equal(minimap_at(town, at(80, 23)), relic);
    assert_int_not_equal(relic, bare);
}

static void a_building_in_the_fog_stays_as_it_was_last_seen(void **state)
{
    struct town *town = look_at(state, 80, 55);
    uint32_t bare = minimap_at(town, at(80, 55));
    fyrd_entity smithy = put(town, 1, "smithy", at(80, 55));
    assert_int_equal(shown(town, "smithy", "idle_3"), 0);
    assert_int_equal(minimap_at(town, at(80, 55)), bare);
    fyrd_entity scout = put(town, 0, "scout", at(83, 55));
    run(town, 64);
    dismiss(town, scout);
    uint32_t remembered = minimap_at(town, at(80, 55));
    assert_int_not_equal(remembered, bare);
    town->world->players[1].age = 4;
    ((struct health *)fyrd_ecs_get(town->world->ecs, smithy, HEALTH))->points = 1;
    assert_int_equal(shown(town, "burning", "idle"), 0);
    assert_int_equal(picked(town, at(80, 55), 30), smithy);
    dismiss(town, smithy);
    run(town, 64);
    assert_int_equal(shown(town, "smithy", "idle_3"), 1);
    assert_int_equal(shown(town, "smithy", "die_3"), 0);
    assert_int_equal(minimap_at(town, at(80, 55)), remembered);
    put(town, 0, "scout", at(83, 55));
    run(town, 64);
    assert_int_equal(shown(town, "smithy", "idle_3"), 0);
}

static void land_that_changes_in_the_fog_shows_when_it_is_seen_again(void **state)
{
    struct town *town = look_at(state, 80, 80);
    struct map *map = &town->world->map;
    draw(town);
    uint32_t gold = minimap_at(town, at(80, 80)), field = minimap_at(town, at(83, 80));
    map->taken[map_index(map, 80, 80)] = (uint16_t)(town->world->rules->economy.yields[SCENERY_GOLD].amount - 1);
    assert_int_equal(shown(town, "gold_mine", "idle"), 1);
    map_paint(map, (struct tile_box){{79, 79}, {84, 81}}, GROUND_FARM);
    assert_int_equal(shown(town, "gold_mine", "idle"), 1);
    assert_int_equal(town->view->land.map.ground[map_index(map, 83, 80)], GROUND_GRASS);
    assert_true(minimap_at(town, at(80, 80)) == gold && minimap_at(town, at(83, 80)) == field);
    fyrd_entity scout = put(town, 0, "scout", at(82, 82));
    assert_int_equal(shown(town, "gold_mine", "idle") + shown(town, "gold_mine", "spent"), 0);
    minimap_at(town, at(80, 80));
    dismiss(town, scout);
    assert_true(minimap_at(town, at(80, 80)) != gold && minimap_at(town, at(83, 80)) != field);
}

static void an_enemys_plans_are_hidden_even_in_sight(void **state)
{
    struct town *town = look_at(state, 60, 80);
    put(town, 0, "scout", at(60, 83));
    uint32_t bare = minimap_at(town, at(60, 80));
    fyrd_entity plan = unit_found(town->world, &(struct spawn){at(60, 80), type_named(town, "stable"), .seat = 1},
                                  &(struct site){.needed = 1000});
    run(town, 64);
    assert_int_equal(shown(town, "stable", "site_3") + picked(town, at(60, 80), 0), 0);
    assert_int_equal(minimap_at(town, at(60, 80)), bare);
    town->frame.seat = 1;
    assert_int_equal(shown(town, "stable", "site_3"), 1);
    assert_int_equal(picked(town, at(60, 80), 0), plan);
}

static void ghosts_join_like_walls_and_mark_their_plots(void **state)
{
    struct town *town = look_at(state, 8, 45);
    uint16_t wall = type_named(town, "palisade");
    const struct view_ghost ghosts[] = {
        {at(7, 45), wall, true}, {at(8, 45), wall, true}, {at(9, 45), wall, true}, {at(10, 45), wall, false}};
    town->frame.ghosts = ghosts;
    town->frame.ghost_count = COUNT_OF(ghosts);
    town->frame.rallies = &ghosts[0].position;
    town->frame.rally_count = 1;
    assert_int_equal(shown(town, "palisade", "run_2"), 1);
    assert_int_equal(shown(town, "rally_flag", "idle"), 1);
    assert_int_equal(town->list->ground_geometry.count, 3 * town->list->overlay_geometry.count);
    uint32_t allowed = town->list->ground_geometry.colours[0], refused = town->list->overlay_geometry.colours[0];
    assert_true((allowed >> 8 & 255) > (allowed >> 16 & 255) && (refused >> 8 & 255) < (refused >> 16 & 255));
}

// How far apart the nearest two look to an eye whose red and green are one signal, `red` of it from red.
static float least_distance(const uint32_t *colours, float red)
{
    float least = INFINITY, seen[MAX_SEATS][2];
    for (int i = 0; i < MAX_SEATS; i++) {
        float r = (float)(colours[i] >> 16 & 255), g = (float)(colours[i] >> 8 & 255);
        seen[i][0] = sqrtf(red * r * r + (1 - red) * g * g);
        seen[i][1] = (float)(colours[i] & 255);
        for (int other = 0; other < i; other++)
            least = fminf(least, hypotf(seen[i][0] - seen[other][0], (seen[i][1] - seen[other][1]) / 2));
    }
    return least;
}

static void the_colour_blind_set_stays_apart_without_red_or_green_cones(void **state)
{
    static const float reds[] = {0.11F, 0.29F};
    for (size_t i = 0; i < COUNT_OF(reds); i++) {
        assert_true(least_distance(seat_colours(true), reds[i]) > 50);
        assert_true(least_distance(seat_colours(false), reds[i]) < 30);
    }
    struct town *town = look_at(state, 3, 3);
    town->frame.colour_blind = true;
    draw(town);
    require(town->list->standing.count == 1);
    assert_int_equal(town->list->standing.sprites[0].colour | COLOUR_BLACK, seat_colour_in(0, true));
    assert_int_equal(minimap_at(town, at(2, 2)), seat_colour_in(0, true));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_has_its_animations_and_every_technology_an_icon),
        cmocka_unit_test(a_building_rises_ages_burns_and_falls),
        cmocka_unit_test(an_enemy_falls_unseen_in_the_fog),
        cmocka_unit_test(walls_join_in_every_direction_and_a_gate_opens_for_its_own),
        cmocka_unit_test(a_villager_is_seen_to_mine_and_to_carry_and_the_mine_to_dwindle),
        cmocka_unit_test(a_crop_dwindles_and_only_a_bare_farm_shows_none),
        cmocka_unit_test(a_garrison_flies_a_flag_and_is_not_drawn),
        cmocka_unit_test(a_trebuchet_rests_packed_and_a_monk_bears_his_relic),
        cmocka_unit_test(the_wild_shows_only_in_sight_and_a_relic_stays_on_the_minimap),
        cmocka_unit_test(a_building_in_the_fog_stays_as_it_was_last_seen),
        cmocka_unit_test(land_that_changes_in_the_fog_shows_when_it_is_seen_again),
        cmocka_unit_test(an_enemys_plans_are_hidden_even_in_sight),
        cmocka_unit_test(ghosts_join_like_walls_and_mark_their_plots),
        cmocka_unit_test(the_colour_blind_set_stays_apart_without_red_or_green_cones),
    };
    return cmocka_run_group_tests(tests, town_setup, town_teardown);
}
