// A guest: it sends its orders to the host, and runs the host's turns, a few behind those that have come.
#include <string.h>

#include "engine/core/error.h"
#include "game/net/session_local.h"

enum {
    MOST_MUSTERING = 35 * SECOND, // of a host that may be making a great match
    NOTABLE_SILENCE = SECOND,
    REPORT_INTERVAL = 30 * MILLISECOND,
    HURRIED_REPORT_INTERVAL = 4 * MILLISECOND,
    LEAST_CUSHION = 2,
    MOST_CUSHION = MOST_LEAD / 3,
    CALM = 3 * SECOND,      // without running dry, after which the cushion is a turn thinner
    SMOOTHING = SECOND / 4, // of the count of turns in hand
    HASTE = FIXED_ONE / 64, // for each turn more than the cushion
    MOST_HASTE = 8 * FIXED_ONE,
};

bool guest_init(struct session *session, fyrd_error *error)
{
    struct visiting *guest = &session->guest;
    const struct session_def *def = &session->def;
    memcpy(guest->password, def->password, strlen(def->password));
    text_clean(guest->name, NAME_SIZE, def->name);
    guest->cushion = LEAST_CUSHION;
    return (stream_init(&guest->orders, def->arena, ORDER_ROOM) &&
            stream_init(&guest->snapshot, def->arena,
                        def->snapshot_bytes ? def->snapshot_bytes : MOST_SNAPSHOT_BYTES)) ||
           error_set(error, FYRD_ERROR_MEMORY, "not enough memory to join");
}

// The turns that have come are still run, so it is over only when guest_update finds none left.
static void lose_host(struct session *session, enum farewell farewell)
{
    session->guest.is_closed = true;
    session->lobby.farewell = farewell;
    session->lobby.status.paused_by = NO_SEAT;
    session->lobby.status.waiting = 0;
}

void guest_part(struct session *session, enum farewell farewell)
{
    if (!session->guest.is_closed) {
        session->def.link->close(session->def.link, 0, farewell);
        lose_host(session, farewell);
    }
    session->lobby.phase = PHASE_OVER;
}

static bool answer(struct session *session, const struct challenge *challenge)
{
    struct visiting *guest = &session->guest;
    if (guest->was_challenged)
        return false;
    guest->was_challenged = true;
    struct net_message message = {MESSAGE_HELLO,
                                  .hello = {session->def.build, session->def.rules, .hurries = session->def.hurries}};
    memcpy(message.hello.name, guest->name, NAME_SIZE);
    uint8_t key[KEY_BYTES];
    if (challenge->is_locked && guest->password[0] && password_key(guest->password, challenge->salt, key))
        password_prove(key, challenge->nonce, message.hello.proof);
    memset(guest->password, 0, sizeof guest->password);
    if (!session_send(session, 0, &message))
        guest_part(session, FAREWELL_LOST);
    return true;
}

// Of the first turn in `bytes`: 0 if it has not all come, and SIZE_MAX if it is no turn.
static size_t turn_length(struct bytes bytes)
{
    if (!bytes.size || bytes.at[0] != 1)
        return !bytes.size ? 0 : bytes.at[0] == 0 ? 1 : SIZE_MAX;
    if (bytes.size < TURN_HEADING_BYTES)
        return 0;
    uint64_t size = little_read(bytes.at + 2, 4);
    return size > ORDER_ROOM ? SIZE_MAX : size <= bytes.size - TURN_HEADING_BYTES ? TURN_HEADING_BYTES + size : 0;
}

static bool hear_turns(struct session *session, const struct net_message *message)
{
    struct visiting *guest = &session->guest;
    bool is_echo = message->kind == MESSAGE_ECHO;
    if (session->lobby.phase != PHASE_MATCH)
        return is_echo;
    if (stream_accept(&session->turns, message->part.offset, message->part.bytes) != ARRIVAL_TAKEN)
        return is_echo;
    for (size_t length; (length = turn_length(stream_from(&session->turns, guest->scanned))); guest->in_hand++) {
        if (length == SIZE_MAX)
            return false;
        guest->scanned += length;
    }
    return true;
}

static bool hear_heading(struct session *session, const struct snapshot_heading *heading)
{
    struct visiting *guest = &session->guest;
    if (guest->heading.size || heading->size > guest->snapshot.capacity)
        return false;
    guest->heading = *heading;
    stream_restart(&guest->snapshot, 0);
    if (session->lobby.phase == PHASE_LOBBY) {
        session->lobby.phase = PHASE_MATCH;
        stream_restart(&session->turns, heading->offset);
        guest->scanned = heading->offset;
    }
    return true;
}

static bool hear_piece(struct visiting *guest, const struct net_message *message)
{
    return message->part.offset == guest->snapshot.end &&
           guest->snapshot.end + message->part.bytes.size <= guest->heading.size &&
           stream_accept(&guest->snapshot, message->part.offset, message->part.bytes) == ARRIVAL_TAKEN;
}

static void hear_status(struct session *session, const struct net_message *message)
{
    struct visiting *guest = &session->guest;
    if (message->status.serial <= guest->serial)
        return;
    guest->serial = message->status.serial;
    guest->sending.received = message->status.received;
    session->lobby.status = message->status.is;
}

// Returns false for what no honest host would send at this point.
static bool hear_message(struct session *session, const struct net_message *message)
{
    struct lobby *lobby = &session->lobby;
    if (lobby->phase == PHASE_KNOCKING) {
        if (message->kind != MESSAGE_WELCOME)
            return message->kind == MESSAGE_CHALLENGE ? answer(session, &message->challenge)
                                                      : message_may_be_lost(message->kind);
        lobby->phase = PHASE_LOBBY;
        lobby->seat = message->welcome.seat;
        lobby->may_choose = message->welcome.may_choose;
        lobby->prospectus = message->welcome.prospectus;
        return true;
    }
    switch (message->kind) {
    case MESSAGE_SEAT:
        session_set_seat(session, message->seat.number, &message->seat.is);
        return true;
    case MESSAGE_STATUS:
        hear_status(session, message);
        return true;
    case MESSAGE_CHAT:
        session_tell_chat(session, &message->chat);
        return true;
    case MESSAGE_SNAPSHOT:
        return hear_heading(session, &message->snapshot);
    case MESSAGE_PIECE:
        return hear_piece(&session->guest, message);
    case MESSAGE_STREAM:
    case MESSAGE_ECHO:
        return hear_turns(session, message);
    default:
        return false;
    }
}

void guest_hear(struct session *session, const struct link_event *event)
{
    struct visiting *guest = &session->guest;
    if (guest->is_closed)
        return;
    guest->heard = session->awake;
    struct net_message message;
    if (event->kind == LINK_CLOSED) {
        enum farewell farewell = event->code < FAREWELL_COUNT ? event->code : FAREWELL_VERSION;
        lose_host(session, farewell == FAREWELL_LOST && !guest->was_challenged ? FAREWELL_NO_ANSWER : farewell);
    } else if (event->kind == LINK_PACKET &&
               !(message_read(event->packet.at, event->packet.size, &message) && hear_message(session, &message))) {
        guest_part(session, FAREWELL_GARBAGE);
    }
}

static bool is_awaiting_mend(const struct session *session)
{
    struct bytes turn = stream_from(&session->turns, session->turns.start);
    return turn.at[0] && turn.at[1] >> session->lobby.seat & 1;
}

void guest_update(struct session *session)
{
    struct visiting *guest = &session->guest;
    bool knocks = session->lobby.phase == PHASE_KNOCKING;
    uint64_t silence = session->awake - guest->heard;
    session->lobby.status.is_host_silent = silence > NOTABLE_SILENCE;
    if (!guest->is_closed && silence > (knocks || session->stake ? HOST_SILENCE : MOST_MUSTERING))
        guest_part(session, knocks ? FAREWELL_NO_ANSWER : FAREWELL_LOST);
    if (guest->is_closed && (!session->stake || !guest->in_hand || is_awaiting_mend(session)))
        session->lobby.phase = PHASE_OVER;

    int64_t error = fixed_from_int((int32_t)min_u32(guest->in_hand, 10000)) - guest->mean_in_hand;
    guest->mean_in_hand += (fixed)(error * (int64_t)session->elapsed / (SMOOTHING + (int64_t)session->elapsed));
    if (session->awake - guest->calm_since > CALM) {
        guest->calm_since = session->awake;
        guest->cushion = max_u32(guest->cushion - 1 - guest->cushion / 8, LEAST_CUSHION);
    }
}

void guest_flush(struct session *session)
{
    struct visiting *guest = &session->guest;
    if (guest->is_closed || session->lobby.phase == PHASE_KNOCKING)
        return;
    session_send_stream(session, 0, &guest->orders, &guest->sending);
    if (sending_needs(&guest->sending) > guest->orders.start)
        guest->orders.start = sending_needs(&guest->sending);
    bool has_news = session->tick - guest->progress.tick >= HASH_TICKS;
    if (session->now - guest->reported < (has_news ? HURRIED_REPORT_INTERVAL : REPORT_INTERVAL))
        return;
    guest->reported = session->now;
    guest->progress.tick = session->tick;
    guest->progress.received = session->turns.end;
    session_send(session, 0, &(struct net_message){MESSAGE_PROGRESS, .progress = guest->progress});
}

void guest_begin(struct session *session, uint32_t tick)
{
    struct visiting *guest = &session->guest;
    if (tick != guest->heading.tick)
        guest_part(session, FAREWELL_GARBAGE);
    guest->heading.size = 0;
    guest->progress.has_match = true;
    guest->is_starved = true;
}

fixed guest_pace(const struct session *session)
{
    const struct visiting *guest = &session->guest;
    // The mean is late to fall at the end of a long catching up.
    fixed in_hand =
        min_i32(guest->mean_in_hand, fixed_from_int((int32_t)min_u32(guest->in_hand + MOST_CUSHION, 10000)));
    fixed spare = in_hand - fixed_from_int((int32_t)guest->cushion);
    fixed haste = clamp_i32(FIXED_ONE + fixed_mul(spare, HASTE), FIXED_ONE * 7 / 8, MOST_HASTE);
    return fixed_mul((fixed)session->lobby.status.speed, haste);
}

// Running dry shows that the cushion is too thin for this connection, unless the host had stopped.
static void starve(struct session *session)
{
    struct visiting *guest = &session->guest;
    const struct status *status = &session->lobby.status;
    if (!guest->is_starved && status->speed && status->paused_by == NO_SEAT && !status->waiting) {
        guest->cushion = min_u32(guest->cushion + 1, MOST_CUSHION);
        guest->calm_since = session->awake;
    }
    guest->is_starved = true;
}

// Returns false until the host's state has come.
static bool mend(struct session *session)
{
    struct visiting *guest = &session->guest;
    if (!guest->heading.size || guest->snapshot.end < guest->heading.size)
        return false;
    char report[REPORT_SIZE] = "";
    bool mended = guest->heading.tick == session->tick &&
                  session->stake->mend(session->stake, stream_from(&guest->snapshot, 0), report);
    guest->heading.size = 0;
    struct net_message message = {.kind = MESSAGE_REPORT};
    text_clean(message.report, REPORT_SIZE, report);
    if (mended)
        session_tell(session, (struct net_notice){NOTICE_DESYNC, session->lobby.seat, session->tick, message.report});
    if (mended && session_send(session, 0, &message))
        return true;
    guest_part(session, FAREWELL_DESYNC);
    return false;
}

bool guest_turn(struct session *session, struct journal *commands)
{
    struct visiting *guest = &session->guest;
    if (!guest->in_hand) {
        starve(session);
        return false;
    }
    if (is_awaiting_mend(session) && !mend(session))
        return false;
    struct bytes turn = stream_from(&session->turns, session->turns.start);
    size_t length = turn_length(turn), size = turn.at[0] ? length - TURN_HEADING_BYTES : 0;
    if (size > commands->capacity) {
        guest_part(session, FAREWELL_GARBAGE);
        return false;
    }
    if (session->tick % HASH_TICKS == 0) {
        guest->progress.checked = session->tick;
        guest->progress.hash = session->stake->hash(session->stake);
    }
    memcpy(commands->bytes, turn.at + length - size, size);
    commands->size = size;
    session->turns.start += length;
    guest->in_hand--;
    guest->is_starved = false;
    return true;
}
