// The host's door and table: who is let in, which seat they get, what they say, and when they are dropped.
#include <string.h>

#include "engine/core/error.h"
#include "game/net/session_local.h"

enum {
    MOST_GREETING = 10 * SECOND,
    MOST_KNOCKING = 3 * SECOND, // for a seat, whose player may be this one, before a crash that is not yet noticed
    GHOST_SILENCE = 2 * SECOND,
    WRONG_PASSWORD_WAIT = SECOND / 2,
    STATUS_INTERVAL = 100 * MILLISECOND,
    FLUSH_INTERVAL = 2 * MILLISECOND,
    RETURN_WAIT = 30 * SECOND, // a hurried match slows to its speed for so long after a drop
    MOST_PAUSE = 120 * SECOND,
    MOST_LEAVING = 10 * SECOND,
    MESSAGE_RATE = 500,
    MESSAGE_BURST = 4000,
    CHAT_BURST = 8,  // and one a second
    PAUSE_COST = 60, // seconds
    PAUSE_BURST = 3,
};

bool host_init(struct session *session, const struct lobby *lobby, fyrd_error *error)
{
    struct hosting *host = &session->host;
    if (!(lobby_seats_with(lobby, PRESENCE_OPEN) >> lobby->seat & 1))
        return error_set(error, FYRD_ERROR_INVALID, "the match has no seat for a human");
    session->lobby = (struct lobby){.phase = PHASE_LOBBY,
                                    .is_host = true,
                                    .may_choose = lobby->may_choose,
                                    .seat = lobby->seat,
                                    .status = session->lobby.status,
                                    .prospectus = lobby->prospectus};
    text_clean(session->lobby.prospectus.subject, SUBJECT_SIZE, lobby->prospectus.subject);
    bool fits = true;
    for (uint32_t number = 0; number < MAX_SEATS; number++) {
        struct lobby_seat *seat = &session->lobby.seats[number];
        seat->presence = lobby->seats[number].presence;
        seat->choice.team = (uint8_t)clamp_i32(lobby->seats[number].choice.team, 1, MAX_SEATS);
        text_clean(seat->choice.people, PEOPLE_SIZE, lobby->seats[number].choice.people);
        fits &= seat->presence == PRESENCE_EMPTY || stream_init(&host->orders[number], session->def.arena, ORDER_ROOM);
    }
    struct lobby_seat *own = &session->lobby.seats[session->lobby.seat];
    own->presence = PRESENCE_HERE;
    own->choice.is_ready = true;
    text_clean(own->name, NAME_SIZE, session->def.name);
    host->speed = FIXED_ONE;
    host->hurries = session->def.hurries;
    host->challenge.is_locked = session->def.password[0] != '\0';
    password_random(host->challenge.salt, SALT_BYTES);
    return (fits &&
            (!host->challenge.is_locked || password_key(session->def.password, host->challenge.salt, host->key))) ||
           error_set(error, FYRD_ERROR_MEMORY, "not enough memory to host");
}

static void announce(struct session *session, uint32_t seat, const struct lobby_seat *now)
{
    session_set_seat(session, seat, now);
    EACH_VISITOR(visitor, session)
    visitor->seats_owed |= (uint8_t)(1 << seat);
}

void host_set_presence(struct session *session, uint32_t seat, enum presence presence)
{
    struct lobby_seat now = session->lobby.seats[seat];
    now.presence = (uint8_t)presence;
    announce(session, seat, &now);
}

static void forget(struct session *session, struct visitor *visitor, enum farewell farewell)
{
    bool was_seated = visitor->standing >= STANDING_SEATED;
    visitor->standing = STANDING_GONE;
    if (!was_seated || session->host.has_left)
        return;
    struct lobby_seat now = session->lobby.seats[visitor->seat];
    now.presence = PRESENCE_OPEN;
    now.farewell = (uint8_t)farewell;
    now.choice.is_ready = false;
    announce(session, visitor->seat, &now);
    stream_restart(&session->host.orders[visitor->seat], 0);
    session->host.to_mend &= ~(1U << visitor->seat);
    if (session->lobby.phase == PHASE_MATCH && (farewell == FAREWELL_LOST || farewell == FAREWELL_SLOW))
        session->host.unhurried_until = session->awake + RETURN_WAIT;
    if (session->lobby.status.paused_by == visitor->seat)
        host_pause(session, visitor->seat, false);
}

void host_drop(struct session *session, struct visitor *visitor, enum farewell farewell)
{
    session->def.link->close(session->def.link, peer_of(session, visitor), farewell);
    forget(session, visitor, farewell);
}

void host_choose(struct session *session, uint32_t seat, const struct choice *choice)
{
    if (session->lobby.phase != PHASE_LOBBY)
        return;
    struct lobby_seat now = session->lobby.seats[seat];
    if (session->lobby.may_choose)
        now.choice = *choice;
    now.choice.is_ready = choice->is_ready;
    announce(session, seat, &now);
}

void host_relay(struct session *session, const struct chat *chat)
{
    const struct lobby_seat *seats = session->lobby.seats;
    uint8_t team = seats[chat->seat].choice.team;
    EACH_VISITOR(visitor, session)
    if (visitor->standing >= STANDING_SEATED && (!chat->to_team || seats[visitor->seat].choice.team == team))
        session_send(session, peer_of(session, visitor), &(struct net_message){MESSAGE_CHAT, .chat = *chat});
    if (!chat->to_team || seats[session->lobby.seat].choice.team == team)
        session_tell_chat(session, chat);
}

void host_pause(struct session *session, uint32_t seat, bool pauses)
{
    struct status *status = &session->lobby.status;
    if (session->lobby.phase != PHASE_MATCH || pauses == (status->paused_by != NO_SEAT))
        return;
    status->paused_by = pauses ? (uint8_t)seat : NO_SEAT;
    session->host.paused_until = seat == session->lobby.seat ? UINT64_MAX : session->awake + MOST_PAUSE;
    session->host.status_due = 0;
}

static void greet(struct session *session, struct visitor *visitor, uint32_t protocol)
{
    forget(session, visitor, FAREWELL_LOST);
    *visitor = (struct visitor){.seat = NO_SEAT, .heard = session->awake};
    visitor_become(session, visitor, STANDING_CHALLENGED);
    struct net_message message = {MESSAGE_CHALLENGE, .challenge = session->host.challenge};
    password_random(visitor->nonce, KEY_BYTES);
    memcpy(message.challenge.nonce, visitor->nonce, KEY_BYTES);
    if (protocol != PROTOCOL || session->host.has_left)
        host_drop(session, visitor, session->host.has_left ? FAREWELL_ENDED : FAREWELL_VERSION);
    else if (!session_send(session, peer_of(session, visitor), &message))
        host_drop(session, visitor, FAREWELL_LOST);
}

// The one that it had, by its name, or else the first that is open. Returns NO_SEAT if there is none.
static uint32_t find_seat(struct session *session, const struct visitor *visitor)
{
    const struct lobby_seat *seats = session->lobby.seats;
    bool may_be_ghost = false;
    EACH_VISITOR(other, session)
    {
        if (other->standing < STANDING_SEATED || strcmp(seats[other->seat].name, visitor->hello.name) != 0)
            continue;
        // One that is loading the match is silent too.
        if (other->standing != STANDING_FETCHING && session->awake - other->heard >= GHOST_SILENCE)
            host_drop(session, other, FAREWELL_LOST);
        else
            may_be_ghost |= other->heard <= visitor->since;
    }
    uint32_t open = lobby_seats_with(&session->lobby, PRESENCE_OPEN);
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        if (open >> seat & 1 && strcmp(seats[seat].name, visitor->hello.name) == 0)
            return seat;
    return open && !may_be_ghost ? (uint32_t)__builtin_ctz(open) : NO_SEAT;
}

static void seat_visitor(struct session *session, struct visitor *visitor, uint32_t seat)
{
    bool is_under_way = session->lobby.phase == PHASE_MATCH;
    visitor->seat = (uint8_t)seat;
    visitor->seats_owed = UINT8_MAX;
    visitor_become(session, visitor, is_under_way ? STANDING_WANTING : STANDING_SEATED);
    session->host.hurries &= visitor->hello.hurries;
    session->host.status_due = 0;
    struct lobby_seat now = session->lobby.seats[seat];
    now.presence = is_under_way ? PRESENCE_ARRIVING : PRESENCE_HERE;
    now.choice.is_ready = visitor->hello.hurries;
    memcpy(now.name, visitor->hello.name, NAME_SIZE);
    announce(session, seat, &now);
    struct net_message message = {MESSAGE_WELCOME,
                                  .welcome = {visitor->seat, session->lobby.may_choose, session->lobby.prospectus}};
    if (!session_send(session, peer_of(session, visitor), &message))
        host_drop(session, visitor, FAREWELL_LOST);
}

static void answer_knock(struct session *session, struct visitor *visitor)
{
    struct hosting *host = &session->host;
    if (!visitor->is_admitted) {
        if (session->awake < host->door_opens)
            return;
        if (host->challenge.is_locked && !password_check(host->key, visitor->nonce, visitor->hello.proof)) {
            host->door_opens = session->awake + WRONG_PASSWORD_WAIT;
            host_drop(session, visitor, FAREWELL_PASSWORD);
            return;
        }
        visitor->is_admitted = true;
    }
    if (visitor->hello.build != session->def.build || visitor->hello.rules != session->def.rules) {
        host_drop(session, visitor, visitor->hello.build != session->def.build ? FAREWELL_VERSION : FAREWELL_RULES);
        return;
    }
    uint32_t seat = find_seat(session, visitor);
    if (seat != NO_SEAT)
        seat_visitor(session, visitor, seat);
    else if (session->awake - visitor->since > MOST_KNOCKING)
        host_drop(session, visitor, FAREWELL_FULL);
}

static void hear_orders(struct session *session, struct visitor *visitor, const struct net_message *message)
{
    enum arrival arrival =
        stream_accept(&session->host.orders[visitor->seat], message->part.offset, message->part.bytes);
    if (arrival == ARRIVAL_NO_ROOM || (arrival == ARRIVAL_EARLY && message->kind == MESSAGE_STREAM))
        host_drop(session, visitor, arrival == ARRIVAL_NO_ROOM ? FAREWELL_FLOOD : FAREWELL_GARBAGE);
}

static void hear_report(struct session *session, struct visitor *visitor, const char *report)
{
    visitor->is_mending = false;
    visitor_become(session, visitor, STANDING_FETCHING);
    session_tell(session, (struct net_notice){NOTICE_DESYNC, visitor->seat, visitor->trusted_after, report});
}

// Returns false for what no honest guest would send at this point.
static bool hear_seated(struct session *session, struct visitor *visitor, struct net_message *message)
{
    switch (message->kind) {
    case MESSAGE_CHOICE:
        host_choose(session, visitor->seat, &message->choice);
        return true;
    case MESSAGE_CHAT:
        message->chat.seat = visitor->seat;
        if (allowance_spend(&visitor->chat, session->now, 1, 1, CHAT_BURST))
            host_relay(session, &message->chat);
        return true;
    case MESSAGE_PAUSE:
        if (!message->pauses ||
            allowance_spend(&visitor->pauses, session->now, PAUSE_COST, 1, PAUSE_COST * PAUSE_BURST))
            host_pause(session, visitor->seat, message->pauses);
        return true;
    case MESSAGE_PROGRESS:
        turns_hear_progress(session, visitor, &message->progress);
        return true;
    case MESSAGE_STREAM:
    case MESSAGE_ECHO:
        if (visitor->standing == STANDING_SEATED)
            return false;
        hear_orders(session, visitor, message);
        return true;
    case MESSAGE_REPORT:
        if (!visitor->is_mending || visitor->standing != STANDING_FETCHING)
            return false;
        hear_report(session, visitor, message->report);
        return true;
    default:
        return false;
    }
}

static bool hear_packet(struct session *session, struct visitor *visitor, struct bytes packet)
{
    struct net_message message;
    if (!message_read(packet.at, packet.size, &message))
        return false;
    visitor->heard = session->awake;
    if (visitor->standing >= STANDING_SEATED)
        return hear_seated(session, visitor, &message);
    if (visitor->standing != STANDING_CHALLENGED || message.kind != MESSAGE_HELLO)
        return false;
    visitor->hello = message.hello;
    visitor_become(session, visitor, STANDING_KNOCKING);
    return true;
}

void host_hear(struct session *session, const struct link_event *event)
{
    struct visitor *visitor = &session->host.visitors[event->peer];
    if (event->kind == LINK_OPENED)
        greet(session, visitor, event->code);
    else if (event->kind == LINK_CLOSED)
        forget(session, visitor, event->code < FAREWELL_COUNT ? event->code : FAREWELL_LOST);
    else if (visitor->standing == STANDING_GONE)
        return;
    else if (!allowance_spend(&visitor->messages, session->now, 1, MESSAGE_RATE, MESSAGE_BURST))
        host_drop(session, visitor, FAREWELL_FLOOD);
    else if (!hear_packet(session, visitor, event->packet))
        host_drop(session, visitor, FAREWELL_GARBAGE);
}

// Each guest is let go once it has all the turns, so that it can play to the same tick.
static void see_guests_off(struct session *session)
{
    bool is_late = session->awake - session->host.left > MOST_LEAVING, remains = false;
    EACH_VISITOR(visitor, session)
    {
        if (visitor->standing == STANDING_GONE)
            continue;
        bool is_owed = visitor->has_match && !visitor->is_mending && visitor->turns.received < session->turns.end;
        if (is_owed && !is_late)
            remains = true;
        else
            host_drop(session, visitor, FAREWELL_ENDED);
    }
    if (!remains) {
        session->lobby.phase = PHASE_OVER;
        session->lobby.farewell = FAREWELL_ENDED;
    }
}

void host_update(struct session *session)
{
    struct hosting *host = &session->host;
    if (host->has_left) {
        see_guests_off(session);
        return;
    }
    EACH_VISITOR(visitor, session)
    {
        bool is_greeting = visitor->standing == STANDING_CHALLENGED || visitor->standing == STANDING_KNOCKING;
        bool must_speak = visitor->standing == STANDING_SEATED || visitor->standing == STANDING_PLAYING;
        if ((is_greeting && session->awake - visitor->since > MOST_GREETING) ||
            (must_speak && session->awake - visitor->heard > GUEST_SILENCE))
            host_drop(session, visitor, FAREWELL_LOST);
        else if (visitor->standing == STANDING_KNOCKING)
            answer_knock(session, visitor);
    }
    if (session->awake > host->paused_until)
        host_pause(session, NO_SEAT, false);
    bool hurries = host->hurries && session->awake >= host->unhurried_until;
    session->lobby.status.speed = hurries ? 0 : (uint32_t)host->speed;
    if (session->stake)
        turns_update(session);
}

static void send_news(struct session *session, struct visitor *visitor)
{
    uint32_t peer = peer_of(session, visitor);
    for (uint8_t seat = 0; seat < (uint8_t)MAX_SEATS; seat++)
        if (visitor->seats_owed >> seat & 1 &&
            session_send(session, peer,
                         &(struct net_message){MESSAGE_SEAT, .seat = {seat, session->lobby.seats[seat]}}))
            visitor->seats_owed &= (uint8_t) ~(1 << seat);
    struct net_message message = {
        MESSAGE_STATUS,
        .status = {session->host.serial, session->host.orders[visitor->seat].end, session->lobby.status}};
    message.status.is.delay = (uint8_t)min_u32(visitor->delay / 16, UINT8_MAX);
    session_send(session, peer, &message);
}

void host_flush(struct session *session)
{
    struct hosting *host = &session->host;
    if (session->now - host->flushed < FLUSH_INTERVAL)
        return;
    host->flushed = session->now;
    bool is_due = session->awake >= host->status_due;
    if (is_due) {
        host->status_due = session->awake + STATUS_INTERVAL;
        host->serial++;
    }
    EACH_VISITOR(visitor, session)
    {
        if (is_due && visitor->standing >= STANDING_SEATED)
            send_news(session, visitor);
        if (visitor->standing >= STANDING_WANTING)
            turns_send(session, visitor);
    }
}
