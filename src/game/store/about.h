// What a save or a keyframe says of itself, which can be read without making its match.
#ifndef FYRD_GAME_STORE_ABOUT_H
#define FYRD_GAME_STORE_ABOUT_H

#include "game/store/container.h"
#include "game/store/snapshot.h"

struct about {
    char title[TITLE_SIZE];
    char release[16]; // of the game that wrote it
    uint32_t simulation, tick;
    uint32_t side, players; // in tiles; seats
    struct vec look;
    uint32_t seat; // the player's who stored it, plus one; or 0
    bool decided;
    int32_t winner; // a team, or NO_WINNER
};

bool about_read(struct unpacker *unpacker, const struct stored_part *part, struct about *about, fyrd_error *error);

#endif
