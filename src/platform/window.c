// The window, on SDL.
#include "platform/window.h"

#include <SDL.h>
#include <stdlib.h>
#include <string.h>

#include "engine/core/error.h"
#include "platform/events.h"
#include "platform/gpu.h"
#include "platform/process.h"
#include "platform/sdl_memory.h"

enum { UNSEEN_WIDTH = 1920, UNSEEN_HEIGHT = 1080 };

// There is a `gpu`; or else `software`, which draws into the window's surface, or into `texture` where it has none.
struct window {
    struct window_def def;
    SDL_Window *handle;
    struct gpu *gpu;
    struct software *software;
    SDL_Surface *surface;
    SDL_Renderer *streamer;
    SDL_Texture *texture;
    struct point size, units; // of this frame: in pixels, and as SDL counts positions
    struct events events;
    bool seen; // there is a display
    bool typing;
};

static bool sdl_failure(fyrd_error *error, const char *what)
{
    return error_set(error, FYRD_ERROR_SYSTEM, "cannot %s: %s", what, SDL_GetError());
}

static bool is_set(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value;
}

static bool start_video(struct window *window, const struct window_def *def, fyrd_error *error)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    // Otherwise the "surface" is a texture behind OpenGL, which may itself be emulated.
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
#ifdef __linux__
    // Looking for a Wayland server that cannot be there prints a complaint.
    if (!is_set("WAYLAND_DISPLAY") && !is_set("XDG_RUNTIME_DIR"))
        SDL_SetHint("SDL_VIDEODRIVER", "x11,KMSDRM,offscreen,dummy");
#endif
    bool chosen = is_set("SDL_VIDEODRIVER");
    bool started = !def->unseen && SDL_Init(SDL_INIT_VIDEO) == 0;
    if (!started && def->may_be_unseen) {
        SDL_SetHintWithPriority("SDL_VIDEODRIVER", "offscreen,dummy", SDL_HINT_OVERRIDE);
        started = SDL_Init(SDL_INIT_VIDEO) == 0;
    }
    if (!started)
        return error_set(error, FYRD_ERROR_SYSTEM, "no display (%s); try --headless or --screenshot FILE.png",
                         SDL_GetError());
    // With no display, SDL quietly falls back on a driver that shows nothing.
    const char *driver = SDL_GetCurrentVideoDriver();
    window->seen = strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0 && strcmp(driver, "evdev") != 0;
    if (!window->seen && !chosen && !def->may_be_unseen)
        return error_set(error, FYRD_ERROR_SYSTEM,
                         "no display to open a window on; try --headless or --screenshot FILE.png");
    return true;
}

static struct point modest_size(SDL_Rect usable)
{
    int32_t width = max_i32(min_i32(usable.w, usable.h * 16 / 9) * 5 / 6, WINDOW_MIN_WIDTH);
    return (struct point){width, width * 9 / 16};
}

static struct point first_size(const struct window *window, const struct window_def *def)
{
    SDL_Rect usable;
    if (def->width)
        return (struct point){def->width, def->height};
    if (!window->seen || SDL_GetDisplayUsableBounds(0, &usable) != 0)
        return (struct point){UNSEEN_WIDTH, UNSEEN_HEIGHT};
    // Without a window manager nobody resizes a fullscreen window, so it starts at the display's size.
    if (def->fullscreen && SDL_GetDisplayBounds(0, &usable) == 0)
        return (struct point){usable.w, usable.h};
    return modest_size(usable);
}

static bool create_handle(struct window *window, const struct window_def *def, fyrd_error *error)
{
    struct point size = first_size(window, def);
    uint32_t flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    // The pointer is held inside, so that the edges scroll beside a second monitor too.
    if (def->fullscreen && window->seen)
        flags |= SDL_WINDOW_FULLSCREEN_DESKTOP | SDL_WINDOW_MOUSE_GRABBED;
    if (window->handle)
        SDL_DestroyWindow(window->handle);
    window->handle = SDL_CreateWindow("Fyrd", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y, flags);
    if (!window->handle)
        return sdl_failure(error, "open a window");
    SDL_SetWindowMinimumSize(window->handle, WINDOW_MIN_WIDTH, WINDOW_MIN_HEIGHT);
    SDL_SetWindowMaximumSize(window->handle, DRAW_MAX_SIDE, DRAW_MAX_SIDE);
    return true;
}

static bool create_gpu(struct window *window, fyrd_error *error)
{
    const struct window_def *def = &window->def;
    window->gpu = gpu_create(&(struct gpu_def){.arena = def->arena,
                                               .window = window->handle,
                                               .list = def->list,
                                               .vsync = def->vsync,
                                               .only_hardware = def->renderer == RENDERER_AUTO},
                             error);
    return window->gpu != NULL;
}

static bool create_software(struct window *window, fyrd_error *error)
{
    const struct window_def *def = &window->def;
    window->software = software_create(
        &(struct software_def){.arena = def->arena, .jobs = def->jobs, .list = def->list, .simd = def->simd}, error);
    return window->software != NULL;
}

static bool start_gpu(struct window *window, const struct window_def *def, fyrd_error *error)
{
    return create_handle(window, def, error) && create_gpu(window, error);
}

static bool is_our_format(const SDL_Surface *surface)
{
    return surface && surface->format->format == SDL_PIXELFORMAT_RGB888;
}

static bool start_software(struct window *window, const struct window_def *def, fyrd_error *error)
{
    if (!create_software(window, error) || !create_handle(window, def, error))
        return false;
    SDL_Surface *surface = SDL_GetWindowSurface(window->handle);
    if (is_our_format(surface))
        return true;
    // A window that has had a surface cannot take a renderer.
    if (surface && !create_handle(window, def, error))
        return false;
    window->streamer = SDL_CreateRenderer(window->handle, -1, def->vsync ? SDL_RENDERER_PRESENTVSYNC : 0);
    return window->streamer || sdl_failure(error, "draw in the window");
}

static bool start_back_end(struct window *window, const struct window_def *def, fyrd_error *error)
{
    if (def->renderer == RENDERER_GPU)
        return start_gpu(window, def, error);
    bool tries_gpu = def->renderer == RENDERER_AUTO && def->simd == SIMD_AUTO && window->seen && process_may_have_gpu();
    return (tries_gpu && start_gpu(window, def, NULL)) || start_software(window, def, error);
}

struct window *window_open(const struct window_def *def, fyrd_error *error)
{
    struct window *window = FYRD_PUSH(def->arena, struct window, 1);
    if (!window) {
        error_write(error, FYRD_ERROR_MEMORY, "not enough memory for a window");
        return NULL;
    }
    window->def = *def;
    if (!sdl_memory_attach(error))
        return NULL;
    if (!start_video(window, def, error) || !start_back_end(window, def, error)) {
        window_close(window);
        return NULL;
    }
    // The game is whole without a controller, so a failure here is no error.
    if (window->seen)
        SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    events_prepare();
    return window;
}

void window_close(struct window *window)
{
    if (!window)
        return;
    gpu_destroy(window->gpu);
    if (window->streamer)
        SDL_DestroyRenderer(window->streamer);
    if (window->handle)
        SDL_DestroyWindow(window->handle);
    SDL_Quit();
}

bool window_change_list(struct window *window, const struct draw_list *list, fyrd_error *error)
{
    window->def.list = list;
    if (window->software)
        return create_software(window, error);
    gpu_destroy(window->gpu);
    return create_gpu(window, error);
}

const char *window_back_end(const struct window *window)
{
    return window->gpu ? "gpu" : simd_name(software_simd(window->software));
}

// On a dense display, SDL's positions are not in pixels.
static void scale_to_pixels(const struct window *window, struct input *input)
{
    int32_t width = window->units.x, height = window->units.y;
    if (input->kind >= INPUT_FINGER_DOWN && input->kind <= INPUT_FINGER_UP)
        width = height = EVENTS_FINGER_SPAN;
    if (window->size.x > 0 && width > 0 && height > 0) {
        input->x = (int32_t)((int64_t)input->x * window->size.x / width);
        input->y = (int32_t)((int64_t)input->y * window->size.y / height);
    }
}

static void drop_texture(struct window *window)
{
    if (window->texture)
        SDL_DestroyTexture(window->texture);
    window->texture = NULL;
}

bool window_poll(struct window *window, struct input *input)
{
    if (events_next_typed(&window->events, input))
        return true;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (window->gpu)
            gpu_handle_event(window->gpu, &event);
        if (event.type == SDL_RENDER_DEVICE_RESET)
            drop_texture(window);
        if (events_translate(&window->events, &event, input)) {
            scale_to_pixels(window, input);
            return true;
        }
    }
    return false;
}

static struct point drawable(int32_t width, int32_t height)
{
    return (struct point){clamp_i32(width, 1, DRAW_MAX_SIDE), clamp_i32(height, 1, DRAW_MAX_SIDE)};
}

static bool begin_streaming(struct window *window, fyrd_error *error)
{
    int width = 0, height = 0;
    SDL_GetRendererOutputSize(window->streamer, &width, &height);
    struct point size = drawable(width, height);
    if (size.x != window->size.x || size.y != window->size.y)
        drop_texture(window);
    window->size = size;
    if (!window->texture)
        window->texture =
            SDL_CreateTexture(window->streamer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING, size.x, size.y);
    return window->texture || sdl_failure(error, "make the window's texture");
}

bool window_begin(struct window *window, struct point *size, fyrd_error *error)
{
    if (window->gpu) {
        gpu_output_size(window->gpu, &size->x, &size->y);
        window->size = drawable(size->x, size->y);
    } else if (window->streamer) {
        if (!begin_streaming(window, error))
            return false;
    } else {
        window->surface = SDL_GetWindowSurface(window->handle);
        if (!is_our_format(window->surface))
            return sdl_failure(error, "get the window's pixels");
        window->size = drawable(window->surface->w, window->surface->h);
    }
    SDL_GetWindowSize(window->handle, &window->units.x, &window->units.y);
    *size = window->size;
    return true;
}

bool window_draw(struct window *window, struct render_report *report, fyrd_error *error)
{
    if (window->gpu)
        return gpu_draw(window->gpu, report, error);
    void *pixels = window->surface ? window->surface->pixels : NULL;
    int pitch = window->surface ? window->surface->pitch : 0;
    if (window->streamer && SDL_LockTexture(window->texture, NULL, &pixels, &pitch) != 0)
        return sdl_failure(error, "write to the window's texture");
    *report = software_draw(window->software, (struct picture){pixels, window->size.x, window->size.y, pitch / 4});
    if (window->streamer)
        SDL_UnlockTexture(window->texture);
    return true;
}

// A frame that cannot be shown, as in the middle of a resize, is no failure: the next one will be.
void window_present(struct window *window)
{
    if (window->gpu) {
        gpu_present(window->gpu);
    } else if (window->streamer) {
        SDL_RenderCopy(window->streamer, window->texture, NULL, NULL);
        SDL_RenderPresent(window->streamer);
    } else {
        SDL_UpdateWindowSurface(window->handle);
    }
}

bool window_is_seen(const struct window *window)
{
    return window->seen;
}

bool window_capture(struct window *window, struct picture target, fyrd_error *error)
{
    struct render_report report;
    if (window->gpu)
        return gpu_draw(window->gpu, &report, error) && gpu_read(window->gpu, target, error);
    software_draw(window->software, target);
    return true;
}

bool window_add_sheet(struct window *window, const struct sheet *sheet, fyrd_error *error)
{
    return !window->gpu || gpu_add_sheet(window->gpu, sheet, error);
}

void window_remove_sheet(struct window *window, const struct sheet *sheet)
{
    if (window->gpu)
        gpu_remove_sheet(window->gpu, sheet);
}

void window_set_typing(struct window *window, bool typing)
{
    if (typing && !window->typing)
        SDL_StartTextInput();
    else if (!typing && window->typing)
        SDL_StopTextInput();
    window->typing = typing;
}

void window_set_fullscreen(struct window *window, bool fills)
{
    if (!window->seen || SDL_SetWindowFullscreen(window->handle, fills ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) != 0)
        return;
    SDL_SetWindowMouseGrab(window->handle, fills ? SDL_TRUE : SDL_FALSE);
    // One that opened over the whole display has no smaller size to go back to.
    SDL_Rect usable;
    int display = SDL_GetWindowDisplayIndex(window->handle);
    if (fills || !window->def.fullscreen || SDL_GetDisplayUsableBounds(display, &usable) != 0)
        return;
    struct point size = modest_size(usable);
    SDL_SetWindowSize(window->handle, size.x, size.y);
    SDL_SetWindowPosition(window->handle, usable.x + (usable.w - size.x) / 2, usable.y + (usable.h - size.y) / 2);
    window->def.fullscreen = false;
}
