// Addresses, messages, and the lobby: who is let in, and what they may choose and say.
#include <string.h>

#include "game/net/udp.h"
#include "party.h"

static const struct weather fair = {.delay = 20 * MILLISECOND};

static void addresses_are_read_or_refused(void **state)
{
    (void)state;
    static const struct {
        const char *text, *host; // NULL: refused
        bool listens;
        uint16_t port;
    } cases[] = {
        {"4000", "", true, 4000},
        {"127.0.0.1:0", "127.0.0.1", true, 0},
        {"localhost:65535", "localhost", false, 65535},
        {"localhost", "localhost", false, DEFAULT_PORT},
        {"localhost", NULL, true, 0},
        {"4000", NULL, false, 0},
        {"localhost:0", NULL, false, 0},
        {"localhost:65536", NULL, false, 0},
        {"localhost:", NULL, false, 0},
        {"localhost:-1", NULL, true, 0},
        {":4000", NULL, true, 0},
        {"[::1]:4000", NULL, false, 0},
        {"a b:4000", NULL, false, 0},
        {"", NULL, true, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct endpoint endpoint;
        fyrd_error error;
        if (endpoint_read(&endpoint, cases[i].text, cases[i].listens, &error) != (cases[i].host != NULL))
            fail_msg("'%s'", cases[i].text);
        if (!cases[i].host) {
            assert_contains(error.message, "PORT");
            continue;
        }
        assert_string_equal(endpoint.host, cases[i].host);
        assert_int_equal(endpoint.port, cases[i].port);
    }
}

static void a_message_has_these_bytes(void **state)
{
    (void)state;
    static const uint8_t bytes[] = {11, 3, 1, 2, 0, 'h', 'i'};
    uint8_t packet[MOST_PACKET_BYTES];
    assert_int_equal(message_write(&(struct net_message){MESSAGE_CHAT, .chat = {3, 1, "hi"}}, packet), sizeof bytes);
    assert_memory_equal(packet, bytes, sizeof bytes);
    struct net_message message;
    for (size_t size = 0; size <= sizeof bytes + 1; size++)
        assert_int_equal(message_read(packet, size, &message), size == sizeof bytes);
    static const uint8_t faults[][2] = {{0, MESSAGE_KIND_COUNT}, {1, MAX_SEATS}, {2, 2}, {5, 0}, {5, 0x1B}, {6, 0xC3}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        memcpy(packet, bytes, sizeof bytes);
        packet[faults[i][0]] = faults[i][1];
        assert_false(message_read(packet, sizeof bytes, &message));
    }
}

static void whatever_is_read_is_written_the_same(void **state)
{
    (void)state;
    struct random_stream random = {1};
    uint32_t kinds = 0;
    for (uint32_t round = 0; round < 200000; round++) {
        uint8_t packet[64], again[MOST_PACKET_BYTES];
        uint32_t size = 1 + random_next_below(&random, sizeof packet);
        for (uint32_t i = 0; i < size; i++)
            packet[i] = (uint8_t)(random_next_below(&random, 4) ? 0 : random_next(&random) >> (24 + round % 8));
        packet[0] = (uint8_t)random_next_below(&random, MESSAGE_KIND_COUNT);
        struct net_message message;
        if (!message_read(packet, size, &message))
            continue;
        kinds |= 1U << message.kind;
        assert_int_equal(message_write(&message, again), size);
        assert_memory_equal(packet, again, size);
    }
    assert_int_equal(kinds, (1U << MESSAGE_KIND_COUNT) - 1);
}

static void eight_are_seated_and_a_ninth_is_not(void **state)
{
    struct party *party = party_host(state, fair, MAX_SEATS, (struct session_def){0});
    for (uint32_t i = 0; i < MAX_SEATS; i++)
        party_join(party, (struct session_def){0});
    party_run(party, 5 * SECOND);
    uint32_t seats = 0;
    for (uint32_t i = 0; i < MAX_SEATS; i++) {
        seats |= 1U << party->members[i].lobby->seat;
        assert_int_equal(lobby_seats_with(party->members[i].lobby, PRESENCE_HERE), 0xFF);
        assert_string_equal(party->members[i].lobby->prospectus.subject, "Toy");
    }
    assert_int_equal(seats, 0xFF);
    assert_int_equal(party->members[MAX_SEATS].lobby->phase, PHASE_OVER);
    assert_int_equal(party->members[MAX_SEATS].lobby->farewell, FAREWELL_FULL);
}

static void a_guest_is_told_why_it_is_turned_away(void **state)
{
    struct party *party = party_host(state, fair, 2, (struct session_def){.build = 1, .rules = 2, .password = "mead"});
    const struct {
        struct session_def def;
        enum farewell farewell;
    } cases[] = {
        {{.build = 1, .rules = 2}, FAREWELL_PASSWORD},
        {{.build = 1, .rules = 2, .password = "Mead"}, FAREWELL_PASSWORD},
        {{.build = 9, .rules = 2, .password = "mead"}, FAREWELL_VERSION},
        {{.build = 1, .rules = 9, .password = "mead"}, FAREWELL_RULES},
        {{.build = 1, .rules = 2, .link = wire_dial(party->wire, PROTOCOL + 1)}, FAREWELL_VERSION},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct member *guest = party_join(party, cases[i].def);
        party_run(party, SECOND);
        assert_int_equal(guest->lobby->phase, PHASE_OVER);
        assert_int_equal(guest->lobby->farewell, cases[i].farewell);
    }
    assert_string_equal(party->members->heard, "");
    const struct member *guest = party_join(party, (struct session_def){.build = 1, .rules = 2, .password = "mead"});
    party_run(party, SECOND);
    assert_int_equal(guest->lobby->phase, PHASE_LOBBY);
}

static void a_call_that_nobody_answers_ends(void **state)
{
    struct party *party = party_host(state, fair, 2, (struct session_def){0});
    const struct member *guest = party_join(party, (struct session_def){0});
    wire_cut(guest->link);
    party_run(party, 16 * SECOND);
    assert_int_equal(guest->lobby->phase, PHASE_OVER);
    assert_int_equal(guest->lobby->farewell, FAREWELL_NO_ANSWER);
}

static void choices_reach_everyone_and_the_host_can_close_a_seat(void **state)
{
    struct party *party = party_host(state, fair, 3, (struct session_def){0});
    struct member *host = party->members, *first = party_join(party, (struct session_def){.name = "Edda"});
    struct member *second = party_join(party, (struct session_def){0});
    party_run(party, SECOND);
    session_choose(first->session, &(struct choice){"danes", 5, true});
    party_run(party, SECOND);
    const struct lobby_seat *seen = &second->lobby->seats[first->lobby->seat];
    assert_string_equal(seen->name, "Edda");
    assert_string_equal(seen->choice.people, "danes");
    assert_int_equal(seen->choice.team, 5);
    assert_true(seen->choice.is_ready);

    session_offer_seat(second->session, first->lobby->seat, false);
    party_run(party, SECOND);
    assert_int_equal(seen->presence, PRESENCE_HERE);
    session_offer_seat(host->session, first->lobby->seat, false);
    session_offer_seat(host->session, 7, true);
    const struct member *third = party_join(party, (struct session_def){.name = "Edda"});
    party_run(party, SECOND);
    assert_int_equal(first->lobby->farewell, FAREWELL_REMOVED);
    assert_int_equal(seen->presence, PRESENCE_COMPUTER);
    assert_int_equal(third->lobby->seat, 7);
    assert_string_equal(second->heard, "went 1;came 7;");
}

static void names_and_chat_stay_text(void **state)
{
    struct party *party = party_host(state, fair, 2, (struct session_def){0});
    struct member *host = party->members;
    struct member *guest = party_join(party, (struct session_def){.name = "%n\x1B[2J\xFF$1 ÆÆÆÆÆÆÆÆÆÆÆÆÆÆÆÆ"});
    party_run(party, SECOND);
    assert_string_equal(host->lobby->seats[1].name, "%n[2J$1 ÆÆÆÆÆÆÆÆÆÆÆ");
    session_say(guest->session, "%s \"wæs\xE2\x80\xAE\xE2\x80\xAC hæl\"\r\n\xC2\x9B$2", false);
    session_say(guest->session, "\n", false);
    party_run(party, SECOND);
    assert_string_equal(host->heard, "came 1;chat 1 %s \"wæs hæl\"$2;");
    assert_string_equal(guest->heard, "chat 1 %s \"wæs hæl\"$2;");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(addresses_are_read_or_refused),
        cmocka_unit_test(a_message_has_these_bytes),
        cmocka_unit_test(whatever_is_read_is_written_the_same),
        FIXTURE_TEST(eight_are_seated_and_a_ninth_is_not),
        FIXTURE_TEST(a_guest_is_told_why_it_is_turned_away),
        FIXTURE_TEST(a_call_that_nobody_answers_ends),
        FIXTURE_TEST(choices_reach_everyone_and_the_host_can_close_a_seat),
        FIXTURE_TEST(names_and_chat_stay_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
