// The GPU back end's life: the renderer, a frame, and a lost device.
#include <string.h>

#include "engine/core/error.h"
#include "platform/gpu_local.h"

bool gpu_fail(struct gpu *gpu, const char *what)
{
    if (!gpu->failed)
        error_write(&gpu->failure, FYRD_ERROR_SYSTEM, "the GPU cannot %s: %s; try --renderer software", what,
                    SDL_GetError());
    gpu->failed = true;
    return false;
}

static bool take_result(struct gpu *gpu, fyrd_error *error)
{
    bool failed = gpu->failed;
    if (failed && error)
        *error = gpu->failure;
    gpu->failed = false;
    return !failed;
}

static bool is_emulated(const SDL_RendererInfo *info)
{
    static const char *const emulators[] = {"llvmpipe",    "softpipe",    "swrast",      "Software",
                                            "SwiftShader", "GDI Generic", "Basic Render"};
    enum { GL_RENDERER_NAME = 0x1F01 };
    if (strncmp(info->name, "opengl", strlen("opengl")) != 0)
        return false;
    const char *(*get_string)(unsigned) = NULL;
    void *address = SDL_GL_GetProcAddress("glGetString");
    memcpy(&get_string, &address, sizeof get_string);
    const char *name = get_string ? get_string(GL_RENDERER_NAME) : NULL;
    for (size_t i = 0; name && i < COUNT_OF(emulators); i++) {
        if (strstr(name, emulators[i]))
            return true;
    }
    return false;
}

static bool start(struct gpu *gpu, const struct gpu_def *def)
{
    uint32_t flags =
        SDL_RENDERER_ACCELERATED | SDL_RENDERER_TARGETTEXTURE | (def->vsync ? SDL_RENDERER_PRESENTVSYNC : 0);
    gpu->renderer = SDL_CreateRenderer(def->window, -1, flags);
    SDL_RendererInfo info;
    if (!gpu->renderer || SDL_GetRendererInfo(gpu->renderer, &info) != 0)
        return gpu_fail(gpu, "start");
    if (def->only_hardware && is_emulated(&info)) {
        SDL_SetError("it is emulated on the CPU");
        return gpu_fail(gpu, "be used");
    }
    gpu->over =
        SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD,
                                   SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
    if (SDL_SetRenderDrawBlendMode(gpu->renderer, gpu->over) != 0)
        return gpu_fail(gpu, "blend with premultiplied alpha");
    int32_t width = 0;
    int32_t height = 0;
    gpu_output_size(gpu, &width, &height);
    if (!textures_make(gpu, width, height))
        return false;
    batch_warm_up(gpu);
    return true;
}

struct gpu *gpu_create(const struct gpu_def *def, fyrd_error *error)
{
    struct gpu *gpu = FYRD_PUSH(def->arena, struct gpu, 1);
    if (gpu)
        gpu->list = def->list;
    if (!gpu || !textures_reserve(gpu, def->arena, def->page_rows) || !batch_reserve(&gpu->batch, def->arena)) {
        error_write(error, FYRD_ERROR_MEMORY, "not enough memory for the GPU back end");
        return NULL;
    }
    start(gpu, def);
    if (take_result(gpu, error))
        return gpu;
    gpu_destroy(gpu);
    return NULL;
}

void gpu_destroy(struct gpu *gpu)
{
    // The renderer takes its textures with it.
    if (gpu && gpu->renderer)
        SDL_DestroyRenderer(gpu->renderer);
}

bool gpu_add_sheet(struct gpu *gpu, const struct sheet *sheet, fyrd_error *error)
{
    textures_sheet(gpu, sheet);
    return take_result(gpu, error);
}

void gpu_remove_sheet(struct gpu *gpu, const struct sheet *sheet)
{
    textures_forget_sheet(gpu, sheet);
}

void gpu_handle_event(struct gpu *gpu, const union SDL_Event *event)
{
    // SDL_RENDER_TARGETS_RESET needs nothing: every frame draws its targets from the start.
    if (event->type == SDL_RENDER_DEVICE_RESET)
        gpu->lost = true;
}

void gpu_output_size(const struct gpu *gpu, int32_t *width, int32_t *height)
{
    int size[2] = {0, 0};
    SDL_GetRendererOutputSize(gpu->renderer, &size[0], &size[1]);
    *width = clamp_i32(size[0], 1, DRAW_MAX_SIDE);
    *height = clamp_i32(size[1], 1, DRAW_MAX_SIDE);
}

bool gpu_draw(struct gpu *gpu, struct render_report *report, fyrd_error *error)
{
    *report = (struct render_report){0};
    if (textures_make(gpu, gpu->list->width, gpu->list->height))
        passes_draw(gpu, report);
    return take_result(gpu, error);
}

bool gpu_read(struct gpu *gpu, struct picture target, fyrd_error *error)
{
    const SDL_Rect whole = {0, 0, target.width, target.height};
    if (SDL_RenderReadPixels(gpu->renderer, &whole, SDL_PIXELFORMAT_ARGB8888, target.pixels, target.pitch * 4) != 0)
        gpu_fail(gpu, "read back the frame");
    return take_result(gpu, error);
}

void gpu_present(struct gpu *gpu)
{
    SDL_RenderPresent(gpu->renderer);
}
