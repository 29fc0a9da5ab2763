// Files that are cut, flipped, foreign, newer or forged.
#include <string.h>

#include "suites.h"

static void assert_refused(const struct desk *desk, struct bytes file, const char *why)
{
    fyrd_error error;
    assert_null(sitting_load(desk->heap, file, (struct load_def){0}, &error));
    assert_contains(error.message, why);
}

// The headers are where a mistake would be, so every byte near an edge of a part is tried, and a sample of the rest.
static size_t next_place(struct bytes file, size_t place)
{
    struct stored_part part;
    struct bytes rest = {file.at + SIGNATURE_BYTES, file.size - SIGNATURE_BYTES};
    while (part_next(&rest, &part) == PART_WHOLE)
        if (file.at + place > part.packed.at && file.at + place + 1 < rest.at)
            return min_u32((uint32_t)place + 997, (uint32_t)(rest.at - file.at) - 1);
    return place + 1;
}

static void a_save_that_is_cut_or_has_a_bit_flipped_anywhere_is_refused(void **state)
{
    const struct desk *desk = *state;
    struct sitting *sitting = busy_match(desk, 100);
    struct bytes file = sitting_save(sitting);
    uint8_t *bytes = (uint8_t *)bytes_copy(desk->arena, file).at;
    struct snapshot *snapshot = &sitting->match.snapshot;
    for (size_t place = 0; place < file.size; place = next_place(file, place)) {
        fyrd_error error;
        assert_false(save_unpack(sitting->match.store, (struct bytes){bytes, place}, snapshot, &error));
        assert_string_equal(error.message, place ? "it is cut short" : "it is empty");
        bytes[place] ^= (uint8_t)(1U << place % 8);
        assert_false(save_unpack(sitting->match.store, (struct bytes){bytes, file.size}, snapshot, &error));
        assert_contains(error.message, place < 12                ? "not a Fyrd save"
                                       : place < SIGNATURE_BYTES ? "newer Fyrd"
                                                                 : "it is damaged");
        bytes[place] = file.at[place];
    }
    assert_true(save_unpack(sitting->match.store, (struct bytes){bytes, file.size}, snapshot, NULL));
    sitting_end(sitting);
}

static void a_replay_with_a_bit_flipped_anywhere_is_refused(void **state)
{
    const struct desk *desk = *state;
    struct sitting *sitting = busy_match(desk, 0);
    struct bytes file = record(desk, sitting, 300, 0);
    uint8_t *bytes = (uint8_t *)bytes_copy(desk->arena, file).at;
    for (size_t place = 0; place < file.size; place = next_place(file, place)) {
        bytes[place] ^= (uint8_t)(1U << place % 8);
        assert_null(replay_open(&(struct load_def){.arena = desk->arena}, (struct bytes){bytes, file.size}, NULL));
        bytes[place] = file.at[place];
    }
    sitting_end(sitting);
}

static void foreign_and_newer_files_are_refused_by_name(void **state)
{
    const struct desk *desk = *state;
    struct sitting *sitting = busy_match(desk, 0);
    assert_refused(desk, bytes_of_file(desk->arena, BUSY), "it is not a Fyrd save");
    assert_refused(desk, record(desk, sitting, 2, 0), "it is a replay, not a save");
    struct bytes file = sitting_save(sitting);
    fyrd_error error;
    assert_null(sitting_watch(desk->heap, file, &error));
    assert_contains(error.message, "it is a save, not a replay");
    assert_refused(desk, (struct bytes){file.at, file.size + 1}, "bytes after its end");
    sitting->press.room[12] = STORE_FORMAT + 1;
    assert_refused(desk, file, "from a newer Fyrd");
    sitting_end(sitting);
}

static void a_part_that_unpacks_to_more_than_the_match_could_need_is_refused_unread(void **state)
{
    const struct desk *desk = *state;
    struct sitting *sitting = busy_match(desk, 0);
    struct snapshot bomb = *sitting_snapshot(sitting);
    bomb.durable = (struct bytes){FYRD_PUSH(desk->arena, uint8_t, bomb.capacity + 1), bomb.capacity + 1};
    struct bytes file = save_pack(sitting->match.store, &bomb, &sitting->press);
    assert_true(file.size < 100000);
    assert_refused(desk, file, "larger than its limit");
    sitting_end(sitting);
}

static void forged_values_are_refused_though_the_checksums_hold(void **state)
{
    static const struct {
        const char *part, *table, *column;
        int64_t value;
        const char *why;
    } forgeries[] = {
        {PART_BASE, "size", "width", 5000, "size.width cannot be 5000"},
        {PART_BASE, "size", "width", 64, "map.ground has 2304 rows"},
        {PART_BASE, "groups", "count", 4000000000, "groups.count cannot be"},
        {PART_BASE, "groups", "seat", 5, "group 1 cannot be"},
        {PART_DURABLE, "entity.unit", "type", 999, "entity.unit.type cannot be 999"},
        {PART_DURABLE, "entity.unit", "seat", 7, "cannot be as it is"},
        {PART_DURABLE, "entity.position", "x", 48 << 16, "entity.position.x cannot be"},
        {PART_DURABLE, "entity.pose", "activity", 200, "entity.pose.activity cannot be"},
        {PART_DURABLE, "entity.health", "points", 0, "casualties are not its dead"},
        {PART_DURABLE, "entity.order", "plan", 1, "orders do not hold together"},
        {PART_DURABLE, "entity.target", "entity", 1LL << 60 | 1, "has never existed"},
        {PART_DURABLE, "entity.works", "count", 16, "entity.works.count cannot be 16"},
        {PART_DURABLE, "entities", "alive", 0, "an entity that does not exist"},
        {PART_DURABLE, "entities", "disabled", 1, "its kind cannot have"},
        {PART_DURABLE, "player", "team", 6, "not those of its set-up"},
        {PART_DURABLE, "map.elevation", "tile", 5, "the map has a cliff"},
        {PART_RESUME, "nav", "first_free_guide", 60000, "routes do not hold together"},
        {PART_RESUME, "nav.pages", "next", 1, "routes do not hold together"},
        {PART_RESUME, "nav.legs", "to", 3000, "routes do not hold together"},
        {PART_RESUME, "director", "next_order", 9, "mind does not hold together"},
    };
    const struct desk *desk = *state;
    struct sitting *sitting = busy_match(desk, 900);
    struct bytes file = sitting_save(sitting);
    for (size_t i = 0; i < COUNT_OF(forgeries); i++) {
        fyrd_mark mark = fyrd_arena_mark(desk->arena);
        struct bytes opened = forgery_open(desk->arena, file);
        forgery_set(forgery_part(opened, forgeries[i].part), forgeries[i].table, forgeries[i].column, 0,
                    forgeries[i].value);
        assert_refused(desk, forgery_seal(desk->arena, opened, FILE_SAVE), forgeries[i].why);
        fyrd_arena_rewind(desk->arena, mark);
    }
    sitting_end(sitting);
}

// The sanitizers are the judges of this one.
static void a_forged_state_is_refused_or_safe_to_play(void **state)
{
    enum { ROUNDS = 300 };
    struct sitting *honest = busy_match(*state, 1500), *victim = busy_match(*state, 0);
    uint32_t played = 0;
    for (uint64_t round = 0; round < ROUNDS; round++) {
        const struct snapshot *snapshot = sitting_snapshot(honest);
        forgery_meddle(round % 4 ? snapshot->durable : snapshot->resume, round);
        if (snapshot_restore(victim->match.store, snapshot, NULL))
            played += sitting_run(victim, 33);
    }
    assert_in_range(played, ROUNDS / 4, ROUNDS * 9 / 10);
    assert_true(snapshot_restore(victim->match.store, sitting_snapshot(honest), NULL));
    sitting_run(honest, 100);
    sitting_run(victim, 100);
    assert_same_state(honest, victim);
    sitting_end(honest);
    sitting_end(victim);
}

int damage_tests(void)
{
    const struct CMUnitTest tests[] = {
        DESK_TEST(a_save_that_is_cut_or_has_a_bit_flipped_anywhere_is_refused),
        DESK_TEST(a_replay_with_a_bit_flipped_anywhere_is_refused),
        DESK_TEST(foreign_and_newer_files_are_refused_by_name),
        DESK_TEST(a_part_that_unpacks_to_more_than_the_match_could_need_is_refused_unread),
        DESK_TEST(forged_values_are_refused_though_the_checksums_hold),
        DESK_TEST(a_forged_state_is_refused_or_safe_to_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
