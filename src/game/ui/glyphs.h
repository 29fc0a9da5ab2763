// The interface's own small pictures, drawn from strokes so that they are sharp at any size.
#ifndef FYRD_GAME_UI_GLYPHS_H
#define FYRD_GAME_UI_GLYPHS_H

#include "engine/gfx/picture.h"
#include "game/sim/command.h"
#include "game/sim/components.h"

enum glyph {
    GLYPH_STANCE, // and the next, by enum stance
    GLYPH_ATTACK = GLYPH_STANCE + STANCE_COUNT,
    GLYPH_STOP,
    GLYPH_PATROL,
    GLYPH_FOLLOW,
    GLYPH_GUARD,
    GLYPH_FORMATION, // and the next, by enum formation
    GLYPH_MORE = GLYPH_FORMATION + FORMATION_COUNT,
    GLYPH_TARGET,
    GLYPH_CROSS,
    GLYPH_FLAG,
    GLYPH_COUNT,
};

// Writes every pixel of a square `target`, in white.
void glyph_paint(enum glyph glyph, struct picture target);

#endif
