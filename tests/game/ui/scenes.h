// Each panel and dialog, brought up as a player would bring it up.
#ifndef FYRD_TESTS_GAME_UI_SCENES_H
#define FYRD_TESTS_GAME_UI_SCENES_H

#include "driver.h"

struct scene {
    const char *name;
    void (*show)(void **state); // in town.txt, with a new interface
};

extern const struct scene town_scenes[];
extern const size_t town_scene_count;

// Writes FOLDER/NAME.png for each scene whose name contains `part`. Returns the program's exit status.
int scenes_photograph(const char *folder, const char *resolution, const char *part);

#endif
