// Live reload.
#include "app/reload.h"

#include "app/app.h"
#include "app/reports.h"
#include "engine/core/error.h"
#include "engine/core/lookout.h"
#include "game/sim/painted.h"
#include "platform/process.h"

enum { LOOK_EVERY = 150000000 }; // nanoseconds

static const char *const endings[] = {".txt", ".png", ".slp", ".drs", ".pal", NULL};

struct stamps {
    uint64_t all, art;
};

struct reload {
    fyrd_arena *arena;
    struct lookout *lookout;
    uint64_t looked;      // by the clock
    uint64_t glance;      // the lookout's, when it last looked
    bool is_stirred;      // something has changed, and may still be being written
    struct stamps loaded; // of the files at the last try
    bool is_art_stale;
    fyrd_error fault;
};

static struct stamps stamps_of(const struct reload *reload)
{
    return (struct stamps){lookout_stamp(reload->lookout, ""),
                           lookout_stamp(reload->lookout, "/models/") + lookout_stamp(reload->lookout, "/sprites/")};
}

static void list_files(struct app *app)
{
    struct lookout *lookout = app->reload->lookout;
    const struct options *options = app->def.options;
    const struct match *match = app->match;
    lookout_clear(lookout);
    lookout_add_folder(lookout, app->def.locations->data, endings, LOOKOUT_DEPTH);
    for (uint32_t i = 0; i < options->mod_count; i++)
        lookout_add_folder(lookout, options->mods[i], endings, LOOKOUT_DEPTH);
    char path[PAINTED_PATH_SIZE];
    if (match->plan.kind == MATCH_SCENARIO)
        lookout_add_file(lookout, match->plan.path);
    // A scenario that failed may name another map than the one in play.
    if (match->plan.kind == MATCH_SCENARIO && app->reload->fault.code &&
        process_parent(match->plan.path, path, sizeof path))
        lookout_add_folder(lookout, path, endings, 0);
    const char *ground = match->world->setup->painted_map;
    for (enum map_layer layer = MAP_GROUND; ground && layer < MAP_LAYERS; layer++) {
        painted_layer_path(ground, layer, path);
        lookout_add_file(lookout, path);
    }
    app->reload->glance = lookout_glance(lookout);
}

// After a try, when other files may matter. One that was saved while the try read it calls for another.
static void list_files_anew(struct app *app, bool after_try)
{
    struct reload *reload = app->reload;
    reload->is_stirred = after_try && stamps_of(reload).all != reload->loaded.all;
    list_files(app);
    if (!reload->is_stirred)
        reload->loaded = stamps_of(reload);
}

static bool reload_open(struct app *app, fyrd_error *error)
{
    if (!app->def.options->watch)
        return true;
    fyrd_arena *arena = fyrd_arena_create(&(fyrd_arena_def){.heap = app->def.heap, .grows = true}, error);
    if (!arena)
        return false;
    app->reload = FYRD_PUSH(arena, struct reload, 1);
    *app->reload = (struct reload){.arena = arena, .lookout = lookout_create(arena)};
    return app->reload->lookout || error_set(error, FYRD_ERROR_MEMORY, "not enough memory for --watch");
}

static void reload_close(struct app *app)
{
    if (app->reload)
        fyrd_arena_destroy(app->reload->arena);
    app->reload = NULL;
}

static bool reload_match_begun(struct app *app, fyrd_error *error)
{
    (void)error;
    struct reload *reload = app->reload;
    if (!reload)
        return true;
    reload->fault.code = FYRD_OK;
    list_files_anew(app, app->screen.keeps_camera);
    if (lookout_is_full(reload->lookout))
        fprintf(stderr, "fyrd: warning: --watch follows only the first %d files\n", LOOKOUT_MOST_FILES);
    return true;
}

static bool begin_again(struct app *app, fyrd_error *error)
{
    struct reload *reload = app->reload;
    struct screen *screen = &app->screen;
    fyrd_error fault = {0};
    app->plan = app->match->plan;
    screen->keeps_camera = true;
    if (screen->ui)
        screen->camera = *ui_view_frame(screen->ui).camera;
    reload->is_art_stale = reload->is_art_stale && screen->window && !screen_prepare_art(screen, &fault);
    bool is_reloaded = !reload->is_art_stale && app_start_match(app, &app->plan, &fault);
    screen->keeps_camera = false;
    if (!app->match)
        return error_set(error, fault.code, "%s", fault.message);
    if (is_reloaded) {
        fputs("fyrd: reloaded\n", stderr);
        reports_print_warnings(app->match->world->setup->diagnostics);
        reports_print_unread_files(app->def.options, app->def.locations->data, app->match->arena);
        const struct data_diagnostic *warning = app->match->world->setup->diagnostics;
        if (screen->ui)
            ui_tell(screen->ui, warning ? warning->message : menu_caption(screen->menu, CAPTION_RELOADED));
        return true;
    }
    fprintf(stderr, "fyrd: not reloaded: %s\n", fault.message);
    reload->fault = fault;
    list_files_anew(app, true);
    return true;
}

// An editor may take several steps to save, so a change counts once two looks in a row find the same.
static bool reload_after_frame(struct app *app, fyrd_error *error)
{
    struct reload *reload = app->reload;
    if (!reload || !app->is_attended || app->network || app->done ||
        clock_now(app->def.clock) - reload->looked < LOOK_EVERY)
        return true;
    reload->looked = clock_now(app->def.clock);
    uint64_t glance = lookout_glance(reload->lookout);
    bool is_settled = reload->is_stirred && glance == reload->glance;
    reload->is_stirred = glance != reload->glance;
    reload->glance = glance;
    if (!is_settled)
        return true;
    list_files(app);
    struct stamps now = stamps_of(reload);
    if (now.all == reload->loaded.all)
        return true;
    reload->is_art_stale |= now.art != reload->loaded.art;
    reload->loaded = now;
    return begin_again(app, error);
}

const char *reload_fault(const struct app *app)
{
    return app->reload && app->reload->fault.code ? app->reload->fault.message : NULL;
}

static void reload_draw(struct app *app, struct draw_list *list)
{
    if (!reload_fault(app) || !app->is_attended)
        return;
    struct point size = app->screen.size;
    struct pen pen = menu_pen(app->screen.menu, list, size);
    struct pen ruler = {NULL, pen.text, pen.scale};
    const struct text_style style = {.size = 16, .colour = COLOUR_INK};
    int32_t unit = pen_scaled(&pen, 12);
    struct rect words = {size.x / 2 - 32 * unit, 10 * unit, 64 * unit, size.y / 2};
    int32_t height = pen_paragraph(&ruler, words, style, reload_fault(app));
    pen_panel(&pen,
              rect_inset((struct rect){words.x, words.y - 5 * unit / 2, words.width, height + 5 * unit / 2}, -unit));
    pen_text(&pen, (struct rect){words.x, words.y - 5 * unit / 2, words.width, 2 * unit},
             (struct text_style){.size = 17, .colour = COLOUR_ALARM, .face = TEXT_BOLD},
             menu_caption(app->screen.menu, CAPTION_NOT_RELOADED));
    pen_paragraph(&pen, words, style, reload_fault(app));
}

const struct service reload_service = {.open = reload_open,
                                       .close = reload_close,
                                       .match_begun = reload_match_begun,
                                       .after_frame = reload_after_frame,
                                       .draw = reload_draw};
