// Matches over a simulated network: speed, delay, pauses, drops, desyncs, and guests who do not keep to the rules.
#include <string.h>

#include "game/sim/rules.h"
#include "party.h"

static const struct weather fair = {.delay = 10 * MILLISECOND};
static const struct weather foul = {.delay = 150 * MILLISECOND, .jitter = 30 * MILLISECOND, .loss = 5};

static void give_orders(struct party *party, bool gives)
{
    for (uint32_t i = 0; i < party->count; i++)
        party->members[i].order_period = gives ? 7 + i : 0;
}

// The percentage of full speed at which the host runs for so long.
static uint64_t speed_over(struct party *party, uint64_t seconds)
{
    uint32_t before = party->members->toy.now.tick;
    party_run(party, seconds * SECOND);
    return (uint64_t)(party->members->toy.now.tick - before) * TICK_MICROSECONDS * 100 / (seconds * SECOND);
}

static void play_out(struct party *party, uint64_t seconds)
{
    give_orders(party, true);
    assert_in_range(speed_over(party, seconds), 99, 100);
    give_orders(party, false);
    party_run(party, 5 * SECOND);
    assert_int_equal(party_compare(party), party->count);
    for (uint32_t seat = 0; seat < party->count; seat++) {
        assert_true(party->members[seat].ordered > seconds * 4);
        assert_int_equal(party->members->toy.now.orders[seat], party->members[seat].ordered);
        assert_string_equal(party->members[seat].heard, "");
    }
}

static void four_play_ten_minutes_at_full_speed_in_foul_weather(void **state)
{
    play_out(party_playing(state, foul, 4), 600);
}

static void eight_play_in_foul_weather(void **state)
{
    play_out(party_playing(state, foul, MAX_SEATS), 30);
}

static void the_delay_follows_the_connection_for_host_and_guest(void **state)
{
    static const struct {
        uint32_t each_way, jitter, least, most; // milliseconds
    } spells[] = {{5, 0, 16, 80}, {100, 20, 200, 340}, {5, 0, 16, 80}};
    struct party *party = party_playing(state, fair, 2);
    give_orders(party, true);
    for (size_t i = 0; i < COUNT_OF(spells); i++) {
        party->wire->weather = (struct weather){spells[i].each_way * MILLISECOND, spells[i].jitter * MILLISECOND, 0};
        assert_in_range(speed_over(party, 40), 99, 100);
        for (uint32_t seat = 0; seat < 2; seat++) {
            assert_in_range(party->members->toy.now.delay[seat] * 16, spells[i].least, spells[i].most);
            assert_in_range(party->members[seat].lobby->status.delay * 16, spells[i].least, spells[i].most);
        }
    }
}

static void a_great_selection_arrives_whole(void **state)
{
    struct party *party = party_playing(state, foul, 3);
    assert_true(member_order(&party->members[1], (struct command){.kind = COMMAND_SELECT, .seat = 1}, 32000));
    party_run(party, 10 * SECOND);
    assert_int_equal(party_compare(party), 3);
    assert_int_equal(party->members->toy.now.orders[1], 1);
}

static void the_host_sets_the_speed_and_headless_players_hurry(void **state)
{
    struct party *party = party_playing(state, fair, 2);
    session_set_speed(party->members[1].session, 2 * FIXED_ONE);
    assert_in_range(speed_over(party, 5), 99, 100);
    session_set_speed(party->members->session, 2 * FIXED_ONE);
    assert_in_range(speed_over(party, 5), 199, 200);

    party = party_host(state, fair, 3, (struct session_def){.hurries = true});
    party_join(party, (struct session_def){.hurries = true});
    party_run(party, SECOND);
    party_start(party);
    assert_true(speed_over(party, 2) > 1000);
    party_join(party, (struct session_def){0});
    party_run(party, 5 * SECOND);
    assert_in_range(speed_over(party, 5), 99, 100);
    assert_int_equal(party_compare(party), 3);
}

static void anyone_pauses_and_resumes_but_a_guest_not_for_ever(void **state)
{
    struct party *party = party_playing(state, fair, 3);
    struct member *members = party->members;
    session_pause(members[1].session, true);
    party_run(party, SECOND);
    assert_int_equal(members[2].lobby->status.paused_by, 1);
    member_order(&members[2], (struct command){.kind = COMMAND_MOVE, .seat = 2}, 0);
    assert_int_equal(speed_over(party, 60), 0);
    session_pause(members[2].session, false);
    assert_in_range(speed_over(party, 10), 98, 100);
    assert_int_equal(members->toy.now.orders[2], 1);

    session_pause(members[1].session, true);
    party_run(party, 121 * SECOND);
    assert_int_equal(members->lobby->status.paused_by, NO_SEAT);
    for (uint32_t i = 0; i < 5; i++) {
        session_pause(members[1].session, true);
        party_run(party, SECOND);
        assert_int_equal(members->lobby->status.paused_by, i < 3 ? 1 : NO_SEAT);
        session_pause(members->session, false);
    }
    assert_int_equal(party_compare(party), 3);
}

static void chat_goes_to_all_or_to_the_team(void **state)
{
    struct party *party = party_playing(state, foul, 4);
    session_say(party->members[1].session, "flank", true);
    party_run(party, 3 * SECOND);
    member_send(&party->members[2], &(struct net_message){MESSAGE_CHAT, .chat = {.seat = 0, .text = "I yield"}});
    party_run(party, 3 * SECOND);
    for (uint32_t seat = 0; seat < 4; seat++)
        assert_string_equal(party->members[seat].heard, seat % 2 ? "team 1 flank;chat 2 I yield;" : "chat 2 I yield;");
}

static void the_computer_plays_for_one_who_drops_until_they_rejoin(void **state)
{
    struct party *party = party_playing(state, foul, 4);
    struct member *members = party->members;
    give_orders(party, true);
    session_leave(members[1].session);
    wire_cut(members[2].link);
    party_run(party, 4 * SECOND);
    assert_int_equal(members[3].lobby->status.waiting, 1 << 2);
    assert_true(members[2].lobby->status.is_host_silent);
    party_run(party, 12 * SECOND);
    assert_int_equal(members[2].lobby->phase, PHASE_OVER);
    assert_int_equal(members[3].toy.now.humans, 1 | 1 << 3);
    assert_in_range(speed_over(party, 10), 99, 100);

    struct member *back = party_join(party, (struct session_def){.name = "C"});
    assert_in_range(speed_over(party, 10), 99, 100);
    assert_int_equal(back->lobby->seat, 2);
    assert_int_equal(members[3].toy.now.humans, 1 | 1 << 2 | 1 << 3);
    uint32_t before = members->toy.now.orders[2];
    member_order(back, (struct command){.kind = COMMAND_MOVE, .seat = 2}, 3);
    party_run(party, 3 * SECOND);
    assert_int_equal(members->toy.now.orders[2], before + 1);
    assert_int_equal(party_compare(party), 3);
    assert_string_equal(members[3].heard, "went 1;went 2;came 2;");
}

static void one_who_crashed_takes_the_seat_back_before_being_missed(void **state)
{
    struct party *party = party_playing(state, fair, 3);
    party->members[1].is_frozen = true;
    struct member *back = party_join(party, (struct session_def){.name = "B"});
    const struct member *impostor = party_join(party, (struct session_def){.name = "C"});
    party_run(party, 5 * SECOND);
    assert_int_equal(back->lobby->seat, 1);
    assert_int_equal(impostor->lobby->farewell, FAREWELL_FULL);
    assert_int_equal(party->members->toy.now.humans, 7);
    assert_int_equal(party_compare(party), 3);
}

static void guests_play_to_the_hosts_last_tick(void **state)
{
    struct party *party = party_playing(state, foul, 3);
    session_leave(party->members->session);
    party_run(party, 5 * SECOND);
    for (uint32_t i = 0; i < 3; i++) {
        assert_int_equal(party->members[i].lobby->phase, PHASE_OVER);
        assert_int_equal(party->members[i].lobby->farewell, FAREWELL_ENDED);
        assert_int_equal(party->members[i].toy.now.digest, party->members->toy.now.digest);
    }
}

static void a_desync_is_told_on_both_sides_and_mended(void **state)
{
    struct party *party = party_playing(state, foul, 4);
    struct member *members = party->members;
    give_orders(party, true);
    members[1].toy.now.digest++;
    members[3].toy.now.digest++;
    assert_in_range(speed_over(party, 10), 99, 100);
    assert_int_equal(party_compare(party), 4);
    assert_contains(members[0].heard, "desync 1 the digest;");
    assert_contains(members[0].heard, "desync 3 the digest;");
    assert_string_equal(members[1].heard, "desync 1 the digest;");
    assert_string_equal(members[2].heard, "");

    for (uint32_t i = 0; i < 5; i++) {
        members[1].toy.now.digest++;
        party_run(party, 6 * SECOND);
    }
    assert_int_equal(members[1].lobby->farewell, FAREWELL_DESYNC);
    assert_int_equal(party_compare(party), 3);
}

static void commands_in_anothers_name_are_ignored(void **state)
{
    struct party *party = party_playing(state, fair, 3);
    struct member *rogue = &party->members[1];
    for (uint32_t seat = 0; seat < 12; seat++) {
        member_order(rogue, (struct command){.kind = COMMAND_RESIGN, .seat = (uint8_t)seat}, 0);
        member_order(rogue,
                     (struct command){.kind = COMMAND_CONTROL, .seat = (uint8_t)seat, .option = CONTROL_COMPUTER}, 0);
    }
    party_run(party, SECOND);
    assert_int_equal(party_compare(party), 3);
    assert_int_equal(party->members->toy.now.humans, 7);
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        assert_int_equal(party->members->toy.now.orders[seat], seat == 1);
}

static void an_honest_guest_holds_itself_to_what_a_host_takes(void **state)
{
    struct party *party = party_playing(state, foul, 2);
    struct member *guest = &party->members[1];
    for (uint32_t second = 0; second < 30; second++) {
        while (member_order(guest, (struct command){.kind = COMMAND_MOVE, .seat = 1}, 0))
            continue;
        party_run(party, SECOND);
    }
    party_run(party, 3 * SECOND);
    assert_int_equal(party_compare(party), 2);
    assert_int_equal(party->members->toy.now.orders[1], guest->ordered);
}

static void flood_with_chat(struct member *rogue)
{
    for (uint32_t i = 0; i < 5000; i++)
        member_send(rogue, &(struct net_message){MESSAGE_CHAT, .chat.text = "!"});
}

static void send_as_orders(struct member *rogue, uint64_t offset, const uint8_t *bytes, size_t size)
{
    member_send(rogue, &(struct net_message){MESSAGE_STREAM, .part = {offset, {bytes, size}}});
}

static void flood_with_orders(struct member *rogue)
{
    uint8_t bytes[32 * COMMAND_HEADER_BYTES];
    struct journal orders = {bytes, 0, sizeof bytes};
    while (journal_write(&orders, &(struct command){.kind = COMMAND_STOP, .seat = 1}))
        continue;
    for (uint32_t i = 0; i < 200; i++)
        send_as_orders(rogue, i * sizeof bytes, bytes, sizeof bytes);
}

static void send_noise(struct member *rogue)
{
    rogue->link->send(rogue->link, 0, (struct bytes){(const uint8_t *)"GET / HTTP/1.1", 14}, false);
}

static void send_an_endless_command(struct member *rogue)
{
    const uint8_t header[COMMAND_HEADER_BYTES] = {COMMAND_VERSION, [31] = 0xFF};
    send_as_orders(rogue, 0, header, sizeof header);
}

static void skip_ahead(struct member *rogue)
{
    send_as_orders(rogue, INT64_MAX, (const uint8_t[]){0}, 1);
}

static void claim_the_future(struct member *rogue)
{
    member_send(rogue, &(struct net_message){MESSAGE_PROGRESS, .progress = {.tick = UINT32_MAX, .has_match = true}});
}

static void speak_as_the_host(struct member *rogue)
{
    member_send(rogue, &(struct net_message){MESSAGE_SNAPSHOT, .snapshot.size = 1});
}

static void report_no_desync(struct member *rogue)
{
    member_send(rogue, &(struct net_message){MESSAGE_REPORT, .report = "all is lost"});
}

static void stand_still(struct member *rogue)
{
    rogue->is_stuck = true;
}

static void a_guest_who_breaks_the_rules_is_dropped_and_the_rest_play_on(void **state)
{
    static const struct {
        void (*misbehave)(struct member *rogue);
        enum farewell farewell;
    } cases[] = {
        {flood_with_chat, FAREWELL_FLOOD},     {flood_with_orders, FAREWELL_FLOOD},
        {send_noise, FAREWELL_GARBAGE},        {send_an_endless_command, FAREWELL_GARBAGE},
        {skip_ahead, FAREWELL_GARBAGE},        {claim_the_future, FAREWELL_GARBAGE},
        {speak_as_the_host, FAREWELL_GARBAGE}, {report_no_desync, FAREWELL_GARBAGE},
        {stand_still, FAREWELL_SLOW},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fyrd_arena_reset(((struct fixture *)*state)->arena);
        struct party *party = party_playing(state, fair, 3);
        struct member *rogue = &party->members[1], *honest = &party->members[2];
        cases[i].misbehave(rogue);
        // Only one who says nothing wrong is waited for.
        assert_in_range(speed_over(party, 12), rogue->is_stuck ? 25 : 99, 100);
        rogue->is_frozen = true;
        assert_int_equal(honest->lobby->seats[1].presence, PRESENCE_OPEN);
        assert_int_equal(honest->lobby->seats[1].farewell, cases[i].farewell);
        assert_true(strlen(honest->heard) <= strlen("went 1;") + 8 * strlen("chat 1 !;"));
        assert_int_equal(honest->toy.now.humans, 5);
        assert_int_equal(party_compare(party), 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(four_play_ten_minutes_at_full_speed_in_foul_weather),
        FIXTURE_TEST(eight_play_in_foul_weather),
        FIXTURE_TEST(the_delay_follows_the_connection_for_host_and_guest),
        FIXTURE_TEST(a_great_selection_arrives_whole),
        FIXTURE_TEST(the_host_sets_the_speed_and_headless_players_hurry),
        FIXTURE_TEST(anyone_pauses_and_resumes_but_a_guest_not_for_ever),
        FIXTURE_TEST(chat_goes_to_all_or_to_the_team),
        FIXTURE_TEST(the_computer_plays_for_one_who_drops_until_they_rejoin),
        FIXTURE_TEST(one_who_crashed_takes_the_seat_back_before_being_missed),
        FIXTURE_TEST(guests_play_to_the_hosts_last_tick),
        FIXTURE_TEST(a_desync_is_told_on_both_sides_and_mended),
        FIXTURE_TEST(commands_in_anothers_name_are_ignored),
        FIXTURE_TEST(an_honest_guest_holds_itself_to_what_a_host_takes),
        FIXTURE_TEST(a_guest_who_breaks_the_rules_is_dropped_and_the_rest_play_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
