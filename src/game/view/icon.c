// Finds icons in the pack.
#include "game/view/icon.h"

#include <stdio.h>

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
    // A quarter turn faces the sun and the viewer.
    icon->frame = pack_frame(likeness, likeness.directions / 4U, 0);
    return found;
}
