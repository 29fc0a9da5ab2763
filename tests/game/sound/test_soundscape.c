// What is heard of a match, and what is not.
#include "groups.h"
#include "trial.h"

#include "game/sound/soundscape_local.h"

// Seat 0 is far from the fight between seats 1 and 2.
#define SEATS                                                                                                          \
    "size = 96 victory = none "                                                                                        \
    "player = { id = 1 team = 1 control = none } player = { id = 2 team = 2 control = none } "                         \
    "player = { id = 3 team = 3 control = none } "                                                                     \
    "group = { name = far player = 1 type = knight count = 1 from = { 90 2 } to = { 90 2 } } "
#define FIGHT                                                                                                          \
    SEATS "group = { name = a player = 2 type = spearman count = 6 from = { 38 48 } to = { 39 50 } } "                 \
          "group = { name = b player = 3 type = archer count = 6 from = { 41 48 } to = { 42 50 } } "

struct ear {
    struct trial *trial;
    struct soundscape *scape;
    struct camera camera;
    struct view_frame frame;
    uint32_t times[BANK_MAX_SOUNDS];
    struct mixer_note last[BANK_MAX_SOUNDS];
    uint32_t notes;
};

static void note_down(void *user, struct mixer_note note)
{
    struct ear *ear = user;
    ear->times[note.sound] += note.gain > 0;
    ear->last[note.sound] = note;
    ear->notes++;
}

static struct ear *listen_to(void **state, struct trial_def def, uint32_t seat, int32_t x, int32_t y)
{
    fyrd_arena *arena = ((struct fixture *)*state)->arena;
    struct ear *ear = FYRD_PUSH(arena, struct ear, 1);
    ear->trial = trial_start(state, def);
    ear->camera = camera_make(&ear->trial->world->map, 1280, 720, tile_centre((struct tile){x, y}), 0);
    ear->frame = (struct view_frame){.camera = &ear->camera, .seat = seat};
    ear->scape = soundscape_create(&(struct soundscape_def){arena, ear->trial->world, shipped_bank(), note_down, ear});
    require(ear->scape);
    return ear;
}

// Returns the most notes in one frame.
static uint32_t run(struct ear *ear, uint32_t ticks)
{
    uint32_t most = 0;
    for (uint32_t i = 0; i < ticks; i++) {
        ear->notes = 0;
        trial_run_to(ear->trial, ear->trial->world->tick + 1);
        soundscape_listen(ear->scape, &ear->frame, TICK_MICROSECONDS);
        most = max_u32(most, ear->notes);
    }
    return most;
}

static uint16_t number_of(const char *name)
{
    uint16_t sound = bank_find(shipped_bank(), name);
    require(sound != NO_SOUND);
    return sound;
}

static uint32_t times_of_kind(const struct ear *ear, enum sound_kind kind)
{
    uint32_t times = 0;
    for (uint32_t i = 0; i < shipped_bank()->sound_count; i++)
        times += shipped_bank()->sounds[i].kind == kind ? ear->times[i] : 0;
    return times;
}

static void every_deed_of_every_type_has_a_sound(void **state)
{
    struct ear *ear = listen_to(state, (struct trial_def){.text = SEATS}, 0, 1, 1);
    for (uint32_t i = 0; i < NAMED_COUNT; i++) {
        assert_int_not_equal(ear->scape->named[i], NO_SOUND);
        assert_int_equal(shipped_bank()->sounds[ear->scape->named[i]].loops, i < NAMED_LOOPS);
    }
    assert_int_equal(ear->scape->named[NAMED_COUNT - 1], number_of("defeat"));
    for (uint32_t i = 0; i < CUE_COUNT; i++)
        number_of(cue_names[i]);
    const struct rules *rules = ear->trial->world->rules;
    assert_int_equal(ear->scape->types[rules_find_type(rules, "knight")].blow, number_of("blow_cavalry"));
    assert_int_equal(ear->scape->types[rules_find_type(rules, "ballista")].launch, number_of("launch_bolt"));
    assert_int_equal(ear->scape->types[rules_find_type(rules, "tower")].death, number_of("death_building"));
    trial_end(ear->trial);
}

static void each_blow_shot_and_death_of_a_skirmish_is_heard_from_its_side(void **state)
{
    struct ear *ear = listen_to(state, (struct trial_def){.text = FIGHT}, 1, 44, 45);
    ear->frame.revealed = true;
    run(ear, 1200);
    const struct tally *tally = &ear->trial->world->tally;
    uint32_t blows = ear->times[number_of("blow_spearman")], shots = ear->times[number_of("launch")];
    assert_true(blows > 5 && shots > 5 && tally->deaths > 2);
    assert_in_range(blows + shots, tally->attacks * 9 / 10, tally->attacks * 11 / 10);
    assert_in_range(ear->times[number_of("land")], shots * 8 / 10, shots);
    assert_int_equal(ear->times[number_of("death")], tally->deaths);
    assert_true(ear->last[number_of("blow_spearman")].pan < -0.1F);
    trial_end(ear->trial);
}

static void nothing_is_heard_through_fog_or_from_out_of_view(void **state)
{
    for (uint32_t fogged = 0; fogged < 2; fogged++) {
        struct ear *ear = listen_to(state, (struct trial_def){.text = FIGHT}, 0, fogged ? 40 : 80, 49);
        ear->frame.revealed = !fogged;
        run(ear, 900);
        assert_true(ear->trial->world->tally.deaths > 0);
        assert_int_equal(times_of_kind(ear, SOUND_COMBAT) + times_of_kind(ear, SOUND_ALERT), 0);
        trial_end(ear->trial);
    }
}

static void a_great_battle_is_a_din_and_a_few_sounds_a_frame(void **state)
{
    const char *text =
        SEATS "group = { name = a player = 2 type = spearman count = 400 from = { 36 30 } to = { 39 69 } }"
              "group = { name = b player = 3 type = archer count = 400 from = { 40 30 } to = { 43 69 } }";
    struct ear *ear = listen_to(state, (struct trial_def){.text = text}, 1, 40, 50);
    assert_in_range(run(ear, 150), 4, 20);
    assert_true(ear->last[number_of("din")].gain > 0.3F);
    for (uint32_t paused = 0; paused < 200; paused++)
        soundscape_listen(ear->scape, &ear->frame, TICK_MICROSECONDS);
    assert_true(ear->last[number_of("din")].gain == 0);
    trial_end(ear->trial);
}

static void water_is_heard_where_it_shows_once_it_is_explored(void **state)
{
    const char *text = SEATS "ground = { type = water from = { 45 30 } to = { 60 45 } }";
    struct ear *ear = listen_to(state, (struct trial_def){.text = text}, 0, 44, 46);
    for (uint32_t i = 0; i < 96 * 96; i++)
        ear->trial->world->vision.explored[i] = 0;
    run(ear, 20);
    assert_int_equal(ear->times[number_of("water")], 0);
    ear->frame.revealed = true;
    run(ear, 20);
    assert_true(ear->last[number_of("water")].gain > 0.3F && ear->last[number_of("water")].pan > 0.2F);
    soundscape_end(ear->scape);
    assert_true(ear->last[number_of("water")].gain == 0);
    trial_end(ear->trial);
}

static void tidings_are_heard_once_and_by_those_whom_they_concern(void **state)
{
    struct ear *ear = listen_to(state, (struct trial_def){.text = SEATS}, 0, 40, 40);
    struct world *world = ear->trial->world;
    world->tidings.log[world->tidings.count++] = (struct tiding){.kind = TIDING_BUILT, .seat = 0};
    world->tidings.log[world->tidings.count++] = (struct tiding){.kind = TIDING_RESEARCHED, .seat = 1};
    world->tidings.log[world->tidings.count++] = (struct tiding){.kind = TIDING_COUNTDOWN, .seat = 1};
    run(ear, 3);
    assert_int_equal(ear->times[number_of("built")], 1);
    assert_int_equal(ear->times[number_of("tolling")], 1);
    assert_int_equal(times_of_kind(ear, SOUND_ALERT), 2);
    trial_order(ear->trial, "far", (struct command){.kind = COMMAND_RESIGN});
    run(ear, 40);
    assert_int_equal(ear->times[number_of("defeat")], 1);
    assert_int_equal(ear->times[number_of("victory")], 0);
    trial_end(ear->trial);
}

static void a_selection_and_an_order_are_each_answered_once(void **state)
{
    struct ear *ear = listen_to(state, (struct trial_def){.text = SEATS}, 0, 40, 40);
    fyrd_entity knight = trial_unit(ear->trial, "far");
    ear->frame.selection = &knight;
    ear->frame.selection_count = 1;
    soundscape_answer(ear->scape, &ear->frame, NULL, 0);
    soundscape_answer(ear->scape, &ear->frame, NULL, 0);
    trial_order(ear->trial, "far", (struct command){.kind = COMMAND_MOVE});
    soundscape_answer(ear->scape, &ear->frame, ear->trial->commands.bytes, ear->trial->commands.size);
    assert_int_equal(ear->times[number_of("select_cavalry")], 1);
    assert_int_equal(ear->times[number_of("order_cavalry")], 1);
    assert_int_equal(ear->notes, 2);
    trial_end(ear->trial);
}

static void a_town_is_heard_at_work_and_at_war(void **state)
{
    static const char *const expected[] = {"chop",       "mine", "forage",       "butcher", "farm", "hammer", "built",
                                           "researched", "age",  "under_attack", "death",   "wind", "leaves", "bird"};
    struct ear *ear = listen_to(state, (struct trial_def){.setup = {.side = 64, .ai_only = true, .seed = 1}}, 0, 1, 1);
    const struct world *world = ear->trial->world;
    ear->camera = camera_make(&world->map, 1920, 1080, tile_centre(world->map.starts[0]), FIXED_HALF);
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        while (!ear->times[number_of(expected[i])]) {
            if (world->decided || world->tick > 40 * 3750)
                fail_msg("'%s' was never heard", expected[i]);
            trial_run_to(ear->trial, world->tick + 8);
            soundscape_listen(ear->scape, &ear->frame, 8 * TICK_MICROSECONDS);
        }
    trial_end(ear->trial);
}

int test_soundscape(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_deed_of_every_type_has_a_sound),
        FIXTURE_TEST(each_blow_shot_and_death_of_a_skirmish_is_heard_from_its_side),
        FIXTURE_TEST(nothing_is_heard_through_fog_or_from_out_of_view),
        FIXTURE_TEST(a_great_battle_is_a_din_and_a_few_sounds_a_frame),
        FIXTURE_TEST(water_is_heard_where_it_shows_once_it_is_explored),
        FIXTURE_TEST(tidings_are_heard_once_and_by_those_whom_they_concern),
        FIXTURE_TEST(a_selection_and_an_order_are_each_answered_once),
        FIXTURE_TEST(a_town_is_heard_at_work_and_at_war),
    };
    return cmocka_run_group_tests_name("soundscape", tests, NULL, NULL);
}
