// A movie's clock, its sound and its picture.
#include "app/theatre.h"

#include "app/app.h"
#include "app/audio.h"
#include "engine/core/error.h"
#include "engine/gfx/fit.h"
#include "engine/media/avi.h"

// Times are in microseconds.
enum {
    SECOND = 1000000,
    SOUND_RATE = 48000,
    SOUND_AHEAD = SOUND_RATE / 2,
    SOUND_BATCH = 2048,
    MOST_DRIFT = 30000, // of the pictures from the sound
    HINT_TIME = 3 * SECOND,
};

struct theatre {
    fyrd_arena *arena;
    struct source source;
    struct avi *avi;
    struct avi_facts facts;
    bool is_alone; // the run ends with it
    bool has_begun, is_over;

    uint64_t time;
    uint32_t steps;
    uint64_t pairs_written, pairs_heard;

    fyrd_arena *sheet_arena;
    struct sheet *sheet;
    struct rect place; // in the window, of what the sheet holds
    uint32_t frame;    // likewise
};

static void drop_sheet(struct app *app)
{
    struct theatre *theatre = app->theatre;
    if (theatre->sheet)
        window_remove_sheet(app->screen.window, theatre->sheet);
    fyrd_arena_destroy(theatre->sheet_arena);
    theatre->sheet_arena = NULL;
    theatre->sheet = NULL;
}

static void theatre_close(struct app *app)
{
    struct theatre *theatre = app->theatre;
    if (!theatre)
        return;
    if (theatre->has_begun && audio_mixer(app))
        mixer_stream_begin(audio_mixer(app), 0);
    drop_sheet(app);
    source_close(&theatre->source);
    fyrd_arena_destroy(theatre->arena);
    app->theatre = NULL;
}

static bool open_movie(struct app *app, const char *path, bool is_alone, fyrd_error *error)
{
    fyrd_arena *arena = fyrd_arena_create(&(fyrd_arena_def){.heap = app->def.heap, .grows = true}, error);
    if (!arena)
        return false;
    struct theatre *theatre = app->theatre = FYRD_PUSH(arena, struct theatre, 1);
    *theatre = (struct theatre){.arena = arena, .is_alone = is_alone};
    if (source_open(&theatre->source, path, error))
        theatre->avi = avi_open(&theatre->source, arena, error);
    if (theatre->avi)
        theatre->facts = avi_facts(theatre->avi);
    else
        theatre_close(app);
    return app->theatre != NULL;
}

static bool theatre_open(struct app *app, fyrd_error *error)
{
    return !app->def.options->movie || open_movie(app, app->def.options->movie, true, error);
}

// Its memory is kept until the match ends, so that going from the movie to the match costs nothing.
static bool theatre_match_begun(struct app *app, fyrd_error *error)
{
    const struct world *world = app->match->world;
    return !world->setup->movie || world->tick || !app->screen.window || app->screen.keeps_camera || app->network ||
           open_movie(app, world->setup->movie, false, error);
}

bool theatre_is_playing(const struct app *app)
{
    return app->theatre && !app->theatre->is_over;
}

static void listen(struct app *app)
{
    for (struct input input; window_poll(app->screen.window, &input);) {
        bool is_key = input.kind == INPUT_KEY_DOWN &&
                      (input.key == KEY_ESCAPE || input.key == KEY_SPACE || input.key == KEY_ENTER);
        if (is_key && input.key == KEY_ENTER && input.modifiers & MODIFIER_ALT)
            screen_set_fullscreen(&app->screen, !app->screen.fills);
        else if (is_key || input.kind == INPUT_BUTTON_DOWN || input.kind == INPUT_FINGER_DOWN ||
                 input.kind == INPUT_PAD_DOWN)
            app->theatre->is_over = true;
        app->done |= input.kind == INPUT_QUIT;
    }
}

static bool feed_sound(struct theatre *theatre, struct mixer *mixer, fyrd_error *error)
{
    if (!theatre->has_begun)
        mixer_stream_begin(mixer, SOUND_RATE);
    while (mixer_stream_waiting(mixer) < SOUND_AHEAD) {
        int16_t samples[2 * SOUND_BATCH];
        if (!avi_sound(theatre->avi, samples, SOUND_BATCH, SOUND_RATE, error))
            return false;
        uint32_t taken = mixer_stream_write(mixer, samples, SOUND_BATCH);
        theatre->pairs_written += taken;
        if (taken < SOUND_BATCH)
            break;
    }
    return true;
}

// The pictures follow the sound for as long as it is being heard, and otherwise the clock.
static void follow_clock(struct theatre *theatre, const struct mixer *mixer, uint32_t microseconds)
{
    theatre->time += microseconds;
    uint64_t heard = mixer ? theatre->pairs_written - mixer_stream_waiting(mixer) : 0;
    uint64_t time = heard * SECOND / SOUND_RATE;
    if (heard != theatre->pairs_heard && (time > theatre->time + MOST_DRIFT || theatre->time > time + MOST_DRIFT))
        theatre->time = time;
    theatre->pairs_heard = heard;
}

// Returns the frame to show, and notes whether it is the last step.
static uint32_t advance(struct app *app, const struct mixer *mixer, uint32_t microseconds)
{
    struct theatre *theatre = app->theatre;
    const struct options *options = app->def.options;
    uint32_t step = theatre->steps++;
    if (options->ticks_per_frame != NOT_GIVEN) {
        uint64_t length = (uint64_t)(options->ticks_per_frame ? options->ticks_per_frame : 1) * TICK_MICROSECONDS;
        theatre->time = step * length;
        theatre->is_over |= theatre->time + length >= theatre->facts.microseconds;
    } else if (options->frames != NOT_GIVEN || options->unseen) {
        theatre->is_over |= step + 1 >= theatre->facts.frames;
        return step;
    } else {
        follow_clock(theatre, mixer, step ? microseconds : 0);
        theatre->is_over |= theatre->time >= theatre->facts.microseconds;
    }
    return avi_frame_at(theatre->avi, theatre->time);
}

static bool fit_sheet(struct app *app, struct rect place, fyrd_error *error)
{
    struct theatre *theatre = app->theatre;
    if (theatre->sheet && picture_holds(theatre->sheet->picture, (struct rect){0, 0, place.width, place.height}))
        return true;
    drop_sheet(app);
    theatre->sheet_arena = fyrd_arena_create(&(fyrd_arena_def){.heap = app->def.heap, .grows = true}, error);
    theatre->sheet = theatre->sheet_arena ? sheet_create(theatre->sheet_arena, place.width, place.height, error) : NULL;
    return theatre->sheet && window_add_sheet(app->screen.window, theatre->sheet, error);
}

static bool paint(struct app *app, uint32_t frame, fyrd_error *error)
{
    struct theatre *theatre = app->theatre;
    const struct avi_facts *facts = &theatre->facts;
    struct rect place =
        fit_rect(facts->width, facts->height, (struct rect){0, 0, app->screen.size.x, app->screen.size.y});
    bool is_same =
        frame == theatre->frame && place.width == theatre->place.width && place.height == theatre->place.height;
    theatre->place = place;
    theatre->frame = frame;
    if (is_same)
        return true;
    const uint32_t *pixels = avi_picture(theatre->avi, frame, error);
    if (!pixels || !fit_sheet(app, place, error))
        return false;
    fit_picture(pixels, facts->width, facts->height,
                sheet_edit(theatre->sheet, (struct rect){0, 0, place.width, place.height}));
    return true;
}

static void draw(void *context, struct draw_list *list)
{
    struct app *app = context;
    const struct theatre *theatre = app->theatre;
    const struct options *options = app->def.options;
    struct rect place = theatre->place;
    if (theatre->sheet)
        draw_image(list, theatre->sheet, (struct rect){0, 0, place.width, place.height},
                   (struct point){place.x, place.y}, COLOUR_WHITE);
    if (theatre->time > HINT_TIME || options->frames != NOT_GIVEN || options->ticks_per_frame != NOT_GIVEN ||
        options->unseen)
        return;
    struct point size = app->screen.size;
    struct pen pen = menu_pen(app->screen.menu, list, size);
    int32_t margin = pen_scaled(&pen, 24);
    struct rect strip = {0, size.y - 3 * margin / 2, size.x, 3 * margin / 2};
    draw_rect(list, strip, 0xB0000000);
    strip.width -= margin;
    pen_text(&pen, strip, (struct text_style){.size = 16, .colour = COLOUR_INK, .align = TEXT_RIGHT},
             menu_caption(app->screen.menu, CAPTION_SKIP_MOVIE));
}

bool theatre_step(struct app *app, uint32_t microseconds, fyrd_error *error)
{
    struct theatre *theatre = app->theatre;
    struct mixer *mixer = theatre->facts.has_sound ? audio_mixer(app) : NULL;
    listen(app);
    if (!screen_follow_window(&app->screen, error))
        return false;
    fyrd_error fault;
    bool is_sound =
        (!mixer || feed_sound(theatre, mixer, &fault)) && paint(app, advance(app, mixer, microseconds), &fault);
    theatre->has_begun = true;
    if (!is_sound && theatre->is_alone)
        return error_set(error, fault.code, "%s", fault.message);
    // A briefing that breaks off does not take its match with it.
    if (!is_sound) {
        fprintf(stderr, "fyrd: warning: %s\n", fault.message);
        ui_tell(app->screen.ui, fault.message);
    }
    theatre->is_over |= !is_sound;
    if (theatre->is_over && !theatre->is_alone && mixer)
        mixer_stream_begin(mixer, 0);
    app->done |= theatre->is_over && theatre->is_alone;
    return screen_draw_alone(&app->screen, draw, app, error);
}

const struct service theatre_service = {
    .open = theatre_open, .close = theatre_close, .match_begun = theatre_match_begun, .match_ending = theatre_close};
