// The sounds that the interface and the menus ask for, as bits: `wishes.cues |= CUE_CLICK`.
//
// Selections, orders and alerts need no asking: they are heard from the selection, the commands and the world.
#ifndef FYRD_GAME_SOUND_CUE_H
#define FYRD_GAME_SOUND_CUE_H

enum cue { CUE_CLICK = 1, CUE_REFUSED = 2, CUE_NOTICE = 4, CUE_CHAT = 8 };

#endif
