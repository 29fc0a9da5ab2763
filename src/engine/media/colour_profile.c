// Colour profiles, through Little CMS, on our arenas.
#include "engine/media/colour_profile.h"

#include <lcms2_plugin.h>
#include <string.h>

// A block begins with its size, and a forged profile gets no large one.
enum { BLOCK_HEADER = 16, LARGEST_BLOCK = 16 << 20 };

static void *on_allocate(cmsContext context, cmsUInt32Number size)
{
    uint8_t *block = size > LARGEST_BLOCK
                         ? NULL
                         : fyrd_arena_reserve(cmsGetContextUserData(context), size + BLOCK_HEADER, 1, BLOCK_HEADER);
    return block ? (uint8_t *)memcpy(block, &size, sizeof size) + BLOCK_HEADER : NULL;
}

static void on_release(cmsContext context, void *memory)
{
    (void)context, (void)memory;
}

static void *on_resize(cmsContext context, void *memory, cmsUInt32Number size)
{
    void *moved = on_allocate(context, size);
    if (!moved || !memory)
        return moved;
    cmsUInt32Number old;
    memcpy(&old, (uint8_t *)memory - BLOCK_HEADER, sizeof old);
    return memcpy(moved, memory, old < size ? old : size);
}

bool colour_profile_convert(const uint8_t *profile, uint32_t size, const uint8_t *deep, uint8_t *plain, uint32_t count,
                            fyrd_arena *arena)
{
    cmsPluginMemHandler memory = {.base = {cmsPluginMagicNumber, LCMS_VERSION, cmsPluginMemHandlerSig, NULL},
                                  .MallocPtr = on_allocate,
                                  .FreePtr = on_release,
                                  .ReallocPtr = on_resize};
    cmsContext context = cmsCreateContext(&memory, arena);
    if (!context)
        return false;
    cmsHPROFILE from = cmsOpenProfileFromMemTHR(context, profile, size);
    cmsHPROFILE to = from ? cmsCreate_sRGBProfileTHR(context) : NULL;
    cmsHTRANSFORM transform = NULL;
    if (to) {
        cmsUInt32Number channels = cmsGetColorSpace(from) == cmsSigGrayData
                                       ? COLORSPACE_SH(PT_GRAY) | CHANNELS_SH(1) | EXTRA_SH(3)
                                       : COLORSPACE_SH(PT_RGB) | CHANNELS_SH(3) | EXTRA_SH(1);
        // Little CMS's tables of shortcuts are too coarse for the dark colours of a linear image.
        transform = cmsCreateTransformTHR(context, from, channels | BYTES_SH(2) | ENDIAN16_SH(1), to, TYPE_RGBA_8,
                                          INTENT_RELATIVE_COLORIMETRIC, cmsFLAGS_NOOPTIMIZE);
        cmsCloseProfile(to);
    }
    if (from)
        cmsCloseProfile(from);
    if (transform) {
        cmsDoTransform(transform, deep, plain, count);
        cmsDeleteTransform(transform);
    }
    cmsDeleteContext(context);
    return transform != NULL;
}
