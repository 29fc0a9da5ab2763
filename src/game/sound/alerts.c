// Hears what concerns the player, wherever it happens: the world's tidings, and the end of the match.
#include "game/sound/soundscape_local.h"

static uint16_t sound_of(const struct hearing *hearing, const struct tiding *tiding)
{
    const struct soundscape *scape = hearing->scape;
    uint32_t seat = hearing->scene.frame->seat;
    bool is_own = tiding->seat == seat;
    switch (tiding->kind) {
    case TIDING_AGE:
        return scape->named[is_own ? NAMED_AGE : NAMED_NOTICE];
    case TIDING_COUNTDOWN:
        return scape->named[NAMED_TOLLING];
    case TIDING_DEFEATED:
        return is_own || hearing->scene.world->decided ? NO_SOUND : scape->named[NAMED_TOLLING];
    case TIDING_REPRIEVE:
        return scape->named[NAMED_NOTICE];
    case TIDING_CONVERTED:
        return is_own || tiding->other == seat ? scape->named[NAMED_CONVERTED] : NO_SOUND;
    default:
        break;
    }
    if (!is_own)
        return NO_SOUND;
    switch (tiding->kind) {
    case TIDING_REFUSED:
        return scape->named[NAMED_REFUSED];
    case TIDING_TRAINED:
        return scape->types[tiding->what].trained;
    case TIDING_BUILT:
        return scape->named[NAMED_BUILT];
    case TIDING_RESEARCHED:
        return scape->named[NAMED_RESEARCHED];
    case TIDING_STALLED:
        return scape->named[NAMED_HOUSED];
    case TIDING_TAMED:
        return scape->types[tiding->what].select;
    case TIDING_TRIBUTE:
        return scape->named[NAMED_COINS];
    case TIDING_ATTACKED:
        return scape->named[NAMED_UNDER_ATTACK];
    case TIDING_BELL:
        return scape->named[tiding->what ? NAMED_ALARM_BELL : NAMED_NOTICE];
    case TIDING_FARM_BARE:
    case TIDING_RELIC:
        return scape->named[NAMED_NOTICE];
    default:
        return NO_SOUND;
    }
}

static void hear_end(const struct hearing *hearing)
{
    struct soundscape *scape = hearing->scape;
    const struct world *world = hearing->scene.world;
    bool watches = hearing->scene.team == MAX_SEATS;
    bool has_ended = world->decided || (!watches && world->players[hearing->scene.frame->seat].defeated);
    bool has_won = watches || (world->decided && world->winner == (int32_t)hearing->scene.team);
    if (has_ended && !scape->has_ended)
        soundscape_play(scape, scape->named[has_won ? NAMED_VICTORY : NAMED_DEFEAT], 1, 0);
    scape->has_ended = has_ended;
}

void hear_tidings(const struct hearing *hearing)
{
    enum { MOST = 8 };
    const struct tidings *tidings = &hearing->scene.world->tidings;
    hear_end(hearing);
    uint64_t count = tidings->count - hearing->scape->tidings;
    uint16_t last = NO_SOUND;
    for (uint32_t back = 0, played = 0; back < count && back < TIDING_LOG_LENGTH && played < MOST; back++) {
        uint16_t sound = sound_of(hearing, &tidings->log[(tidings->count - 1 - back) % TIDING_LOG_LENGTH]);
        if (sound == NO_SOUND || sound == last)
            continue;
        soundscape_play(hearing->scape, sound, 1, 0);
        last = sound;
        played++;
    }
}
