// The screen's pack: the game's own, with the mods' graphics laid over it.
#include <stdio.h>

#include "app/reports.h"
#include "app/screen.h"
#include "engine/core/error.h"
#include "forge/sprites/mod_art.h"
#include "platform/process.h"

struct progress {
    struct screen *screen;
    uint32_t done, total;
    const char *name;
};

void screen_art_close(struct screen_art *art)
{
    pack_close(art->pack);
    fyrd_arena_destroy(art->arena);
    *art = (struct screen_art){0};
}

static void draw_progress(void *context, struct draw_list *list)
{
    const struct progress *progress = context;
    const struct screen *screen = progress->screen;
    struct pen pen = menu_pen(screen->menu, list, screen->size);
    int32_t unit = pen_scaled(&pen, 20);
    struct rect bar = {screen->size.x / 2 - 12 * unit, screen->size.y / 2, 24 * unit, unit};
    pen_text(&pen, (struct rect){bar.x, bar.y - 2 * unit, bar.width, unit},
             (struct text_style){.size = 18, .colour = COLOUR_INK, .align = TEXT_CENTRE},
             words_fill(menu_caption(screen->menu, CAPTION_BAKING), progress->name, NULL).text);
    pen_well(&pen, bar);
    bar = rect_inset(bar, unit / 6);
    bar.width = (int32_t)((uint32_t)bar.width * (2 * progress->done + 1) / (2 * progress->total + 1));
    draw_rect(list, bar, COLOUR_BRASS);
}

static bool show_progress(void *context, uint32_t done, uint32_t total, const char *name)
{
    struct screen *screen = context;
    if (done == total) {
        fprintf(stderr, "fyrd: baked %u of the mods' models\n", total);
        return true;
    }
    fyrd_error line;
    error_write(&line, FYRD_OK, "baking the mods' models: %u of %u, %s", done + 1, total, name);
    fprintf(stderr, "fyrd: %s\n", line.message);
    bool goes_on = !process_stop_asked();
    for (struct input input; window_poll(screen->window, &input);)
        goes_on &= input.kind != INPUT_QUIT;
    return goes_on && screen_follow_window(screen, NULL) &&
           screen_draw_alone(screen, draw_progress, &(struct progress){screen, done, total, name}, NULL);
}

bool screen_art_open(struct screen *screen, struct screen_art *art, bool with_mods, fyrd_error *error)
{
    *art =
        (struct screen_art){.arena = fyrd_arena_create(&(fyrd_arena_def){.heap = screen->heap, .grows = true}, error)};
    if (!art->arena)
        return false;
    struct data_reader reader = {.arena = art->arena};
    struct mod_art mods = {0};
    char cache[LOCATION_SIZE + 8];
    snprintf(cache, sizeof cache, "%s/art", screen->locations->cache);
    if (with_mods)
        mods = mod_art_make(&reader, &(struct mod_art_def){.heap = screen->heap,
                                                           .sources = screen_sources(screen),
                                                           .cache = screen->locations->cache[0] ? cache : NULL,
                                                           .threads = jobs_thread_count(screen->jobs),
                                                           .progress = show_progress,
                                                           .context = screen});
    bool is_sound = data_finish(&reader, error);
    if (is_sound)
        reports_print_warnings(reader.diagnostics);
    if (is_sound && with_mods && !mods.count && !screen->art.is_modded) {
        screen_art_close(art);
        return true;
    }
    art->is_modded = mods.count > 0;
    art->pack = is_sound ? pack_open_with(screen->locations->pack, mods.blobs, mods.count, art->arena, error) : NULL;
    if (!art->pack)
        screen_art_close(art);
    return art->pack != NULL;
}
