// Finds icons in the pack.
#include "game/view/icon.h"

#include <stdio.h>

// A quarter turn faces the sun and the viewer.
static uint16_t frame_of(struct pack_animation likeness)
{
    return pack_frame(likeness, likeness.directions / 4U, 0);
}

struct icon icon_in_age(const struct pack *pack, struct icon icon, uint32_t age)
{
    struct pack_animation likeness;
    for (; age > 1 && !pack_find_animation(pack, icon.graphic, "portrait", &likeness); age--) {
        char name[PACK_NAME_SIZE];
        snprintf(name, sizeof name, "idle_%u", age);
        if (pack_find_animation(pack, icon.graphic, name, &likeness))
            return (struct icon){icon.graphic, frame_of(likeness)};
    }
    return icon;
}

bool icon_find(const struct pack *pack, const char *name, struct icon *icon)
{
    char own[PACK_NAME_SIZE + 1];
    snprintf(own, sizeof own, "icon_%s", name);
    *icon = (struct icon){0};
    bool found =
        pack_find_graphic(pack, own, &icon->graphic, NULL) || pack_find_graphic(pack, name, &icon->graphic, NULL);
    if (!found)
        pack_find_graphic(pack, "icon_scroll", &icon->graphic, NULL);
    struct pack_animation likeness;
    if (!pack_find_animation(pack, icon->graphic, "portrait", &likeness))
        pack_find_animation(pack, icon->graphic, "idle", &likeness);
    icon->frame = frame_of(likeness);
    return found;
}
