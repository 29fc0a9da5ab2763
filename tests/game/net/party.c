// The party.
#include "party.h"

#include <stdio.h>
#include <string.h>

#include "game/sim/rules.h"

enum { FRAME = 8333, MOST_ORDER_UNITS = 32000, MOST_TICKS_A_FRAME = 64 };

static void hear(void *user, const struct net_notice *notice)
{
    static const char *const kinds[] = {"came", "went", "chat", "team", "desync"};
    struct member *member = user;
    size_t used = strlen(member->heard);
    snprintf(member->heard + used, sizeof member->heard - used, "%s %u%s%s;", kinds[notice->kind], notice->seat,
             notice->text ? " " : "", notice->text ? notice->text : "");
}

static struct member *add_member(struct party *party, struct session_def def, const struct lobby *lobby)
{
    require(party->count < MOST_MEMBERS);
    struct member *member = &party->members[party->count++];
    def.arena = party->arena;
    def.link = member->link = def.link ? def.link : lobby ? party->wire->host : wire_dial(party->wire, PROTOCOL);
    def.tell = hear;
    def.user = member;
    def.snapshot_bytes = 1 << 16;
    member->session = lobby ? session_host(&def, lobby, NULL) : session_join(&def, NULL);
    require(member->session);
    member->lobby = session_lobby(member->session);
    return member;
}

struct party *party_host(void **fixture, struct weather weather, uint32_t humans, struct session_def def)
{
    fyrd_arena *arena = ((struct fixture *)*fixture)->arena;
    struct party *party = FYRD_PUSH(arena, struct party, 1);
    require(party && journal_init(&party->commands, arena, journal_tick_capacity(MOST_ORDER_UNITS)));
    party->arena = arena;
    party->wire = wire_create(arena, weather, humans);
    party->last_tick = UINT32_MAX;
    struct lobby lobby = {.may_choose = true, .prospectus.subject = "Toy"};
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        lobby.seats[seat] = (struct lobby_seat){.presence = seat < humans ? PRESENCE_OPEN : PRESENCE_COMPUTER,
                                                .choice.team = (uint8_t)(1 + seat % 2)};
    add_member(party, def, &lobby);
    return party;
}

struct member *party_join(struct party *party, struct session_def def)
{
    return add_member(party, def, NULL);
}

void party_start(struct party *party)
{
    struct member *host = party->members;
    toy_init(&host->toy, lobby_seats_with(host->lobby, PRESENCE_HERE));
    session_begin(host->session, &host->toy.stake, 0, host->toy.now.humans);
    host->has_match = true;
}

struct party *party_playing(void **fixture, struct weather weather, uint32_t humans)
{
    static const char *const names[MAX_SEATS] = {"A", "B", "C", "D", "E", "F", "G", "H"};
    struct party *party = party_host(fixture, weather, humans, (struct session_def){.name = names[0]});
    for (uint32_t seat = 1; seat < humans; seat++) {
        const struct member *guest = party_join(party, (struct session_def){.name = names[seat]});
        while (guest->lobby->phase == PHASE_KNOCKING)
            party_run(party, FRAME);
        assert_int_equal(guest->lobby->seat, seat);
    }
    party_start(party);
    party_run(party, 5 * SECOND);
    assert_int_equal(lobby_seats_with(party->members->lobby, PRESENCE_HERE), (1U << humans) - 1);
    for (uint32_t i = 0; i < humans; i++)
        party->members[i].heard[0] = '\0';
    return party;
}

bool member_order(struct member *member, struct command command, uint32_t unit_count)
{
    static const fyrd_entity units[MOST_ORDER_UNITS];
    uint8_t bytes[COMMAND_HEADER_BYTES + sizeof units];
    struct journal orders = {bytes, 0, sizeof bytes};
    command.target = member->toy.now.tick;
    command.units = units;
    command.unit_count = unit_count;
    require(journal_write(&orders, &command));
    bool is_sent = session_order(member->session, bytes, orders.size);
    member->ordered += is_sent;
    return is_sent;
}

void member_send(struct member *member, const struct net_message *message)
{
    uint8_t packet[MOST_PACKET_BYTES];
    member->link->send(member->link, 0, (struct bytes){packet, message_write(message, packet)}, false);
}

static void run_ticks(struct party *party, struct member *member)
{
    struct toy_state *now = &member->toy.now;
    member->owed += (uint64_t)FRAME * (uint64_t)session_pace(member->session) >> FIXED_BITS;
    for (uint32_t count = 0; count < MOST_TICKS_A_FRAME && member->owed >= TICK_MICROSECONDS &&
                             now->tick < party->last_tick && session_turn(member->session, &party->commands);
         count++) {
        toy_tick(&member->toy, &party->commands);
        member->owed -= TICK_MICROSECONDS;
        if (member->order_period && now->tick % member->order_period == 0)
            member_order(member, (struct command){.kind = COMMAND_MOVE, .seat = member->lobby->seat}, now->tick % 40);
    }
    member->owed = member->owed < TICK_MICROSECONDS ? member->owed : TICK_MICROSECONDS - 1;
}

static void run_frame(struct party *party, struct member *member)
{
    session_update(member->session, party->wire->now);
    if (session_arrival(member->session).size) {
        toy_init(&member->toy, 0);
        require(toy_load(&member->toy, session_arrival(member->session)));
        session_begin(member->session, &member->toy.stake, member->toy.now.tick, 0);
        member->has_match = true;
    }
    if (member->has_match && !member->is_stuck)
        run_ticks(party, member);
    session_flush(member->session);
}

void party_run(struct party *party, uint64_t microseconds)
{
    for (uint64_t end = party->wire->now + microseconds; party->wire->now < end;) {
        party->wire->now += FRAME;
        for (uint32_t i = 0; i < party->count; i++)
            if (!party->members[i].is_frozen)
                run_frame(party, &party->members[i]);
    }
}

uint32_t party_compare(struct party *party)
{
    const struct toy_state *truth = &party->members->toy.now;
    party->last_tick = truth->tick;
    party_run(party, 3 * SECOND);
    party->last_tick = UINT32_MAX;
    uint32_t count = 0;
    for (const struct member *member = party->members; member < party->members + party->count; member++) {
        if (member->is_frozen || member->lobby->phase != PHASE_MATCH)
            continue;
        assert_int_equal(member->toy.now.tick, truth->tick);
        assert_int_equal(member->toy.now.digest, truth->digest);
        count++;
    }
    assert_int_equal(truth->misdated, 0);
    return count;
}
