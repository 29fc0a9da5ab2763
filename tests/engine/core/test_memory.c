// The heap, arenas, pools, lists and errors.
#include "support/fixture.h"

#include <string.h>

#include "engine/core/error.h"
#include "engine/core/large_pages.h"
#include "engine/core/poison.h"
#include "engine/core/random.h"

static fyrd_arena *make_arena(void **state, size_t capacity, bool grows)
{
    struct fixture *fixture = *state;
    fyrd_arena *arena =
        fyrd_arena_create(&(fyrd_arena_def){.heap = fixture->heap, .capacity = capacity, .grows = grows}, NULL);
    require(arena);
    return arena;
}

static void *counting_allocate(void *user, size_t size, size_t alignment)
{
    ++*(int *)user;
    return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void counting_release(void *user, void *memory)
{
    --*(int *)user;
    free(memory);
}

static void heap_counts_and_refuses_past_its_limit(void **state)
{
    (void)state;
    int live = 0;
    fyrd_heap_def def = {.allocate = counting_allocate, .release = counting_release, .user = &live, .limit = 1000};
    fyrd_heap *heap = fyrd_heap_create(&def, NULL);
    void *memory = fyrd_heap_allocate(heap, 600, 16);
    assert_int_equal(live, 2);
    assert_null(fyrd_heap_allocate(heap, 401, 16));
    assert_null(fyrd_heap_allocate(heap, SIZE_MAX, 16));
    fyrd_error error;
    assert_null(fyrd_arena_create(&(fyrd_arena_def){.heap = heap}, &error));
    assert_int_equal(error.code, FYRD_ERROR_MEMORY);
    fyrd_heap_release(heap, memory, 600);
    assert_int_equal(fyrd_heap_allocations(heap), 1);
    assert_int_equal(fyrd_heap_usage(heap).high_water, 600);
    assert_int_equal(fyrd_heap_usage(heap).refusals, 3);
    fyrd_heap_destroy(heap);
    assert_int_equal(live, 0);
}

static void full_arena_refuses_and_stays_usable(void **state)
{
    fyrd_arena *arena = make_arena(state, 256, false);
    assert_non_null(FYRD_PUSH(arena, char, 200));
    assert_null(FYRD_PUSH(arena, char, 57));
    assert_null(FYRD_PUSH(arena, uint64_t, SIZE_MAX / 4));
    assert_non_null(FYRD_PUSH(arena, char, 56));
    fyrd_arena_reset(arena);
    fyrd_usage usage = fyrd_arena_usage(arena);
    assert_int_equal(usage.used, 0);
    assert_int_equal(usage.high_water, 256);
    assert_int_equal(usage.refusals, 2);
    fyrd_arena_destroy(arena);
}

static void pushes_are_zeroed_aligned_and_survive_later_rewinds(void **state)
{
    fyrd_arena *arena = make_arena(state, 512, true);
    struct random_stream random = {1};
    struct {
        fyrd_mark mark;
        unsigned char *bytes;
        size_t size;
    } stack[64];
    uint32_t depth = 0;
    for (int step = 0; step < 5000; step++) {
        if (depth == 64 || (depth > 0 && random_next_below(&random, 6) == 0)) {
            depth = random_next_below(&random, depth);
            fyrd_arena_rewind(arena, stack[depth].mark);
        } else {
            size_t alignment = (size_t)1 << random_next_below(&random, 9);
            stack[depth].mark = fyrd_arena_mark(arena);
            stack[depth].size = random_next_below(&random, 900);
            unsigned char *bytes = fyrd_arena_push(arena, stack[depth].size, 1, alignment);
            require(bytes && (uintptr_t)bytes % alignment == 0);
            for (size_t i = 0; i < stack[depth].size; i++)
                require(bytes[i] == 0);
            stack[depth].bytes = memset(bytes, (int)depth + 1, stack[depth].size);
            depth++;
        }
        for (uint32_t level = 0; level < depth; level++)
            for (size_t i = 0; i < stack[level].size; i += 61)
                require(stack[level].bytes[i] == level + 1);
    }
    fyrd_arena_destroy(arena);
}

static void an_arena_takes_large_blocks_only_while_it_prefers_large_pages(void **state)
{
    fyrd_arena *arena = make_arena(state, 128, true);
    arena_prefer_large_pages(arena, true);
    char *first = FYRD_PUSH(arena, char, 200);
    assert_true(first && (uintptr_t)first % (2 << 20) == 0);
    fyrd_usage large = fyrd_arena_usage(arena);
    assert_true(large.capacity > 4 << 20);
    assert_non_null(FYRD_RESERVE(arena, char, large.capacity - large.used - 4096));
    arena_prefer_large_pages(arena, false);
    assert_non_null(FYRD_PUSH(arena, char, 8192));
    assert_in_range(fyrd_arena_usage(arena).capacity - large.capacity, 8192, 16384);
    fyrd_arena_destroy(arena);
}

static void refilling_a_grown_arena_allocates_nothing(void **state)
{
    struct fixture *fixture = *state;
    fyrd_arena *arena = make_arena(state, 128, true);
    uint64_t after_first = 0;
    for (int round = 0; round < 3; round++) {
        for (size_t size = 1; size < 5000; size *= 3)
            assert_non_null(FYRD_PUSH(arena, char, size));
        fyrd_arena_reset(arena);
        if (round == 0)
            after_first = fyrd_heap_allocations(fixture->heap);
    }
    assert_int_equal(fyrd_heap_allocations(fixture->heap), after_first);
    fyrd_arena_destroy(arena);
}

#ifdef POISON_ENABLED
static void freed_memory_is_poisoned(void **state)
{
    fyrd_arena *arena = make_arena(state, 4096, false);
    fyrd_pool *pool = fyrd_pool_create(&(fyrd_pool_def){.arena = arena, .item_size = 32, .capacity = 2}, NULL);
    void *item = fyrd_pool_take(pool);
    assert_false(__asan_address_is_poisoned(item));
    fyrd_pool_give(pool, item);
    assert_true(__asan_address_is_poisoned(item));
    fyrd_mark mark = fyrd_arena_mark(arena);
    uint64_t *words = FYRD_PUSH(arena, uint64_t, 4);
    assert_false(__asan_address_is_poisoned(words));
    fyrd_arena_rewind(arena, mark);
    assert_true(__asan_address_is_poisoned(words));
    fyrd_arena_destroy(arena);
}
#endif

static void pool_reuses_items_and_refuses_when_full(void **state)
{
    struct fixture *fixture = *state;
    fyrd_pool *pool = fyrd_pool_create(&(fyrd_pool_def){.arena = fixture->arena, .item_size = 3, .capacity = 2}, NULL);
    void *first = fyrd_pool_take(pool);
    void *second = fyrd_pool_take(pool);
    assert_ptr_not_equal(first, second);
    assert_null(fyrd_pool_take(pool));
    fyrd_pool_give(pool, first);
    fyrd_pool_give(pool, second);
    assert_ptr_equal(fyrd_pool_take(pool), second);
    assert_int_equal(fyrd_pool_usage(pool).used, 1);
    assert_int_equal(fyrd_pool_usage(pool).high_water, 2);
    assert_ptr_equal(fyrd_pool_take(pool), first);
}

static void list_refuses_when_full_and_remembers_its_high_water(void **state)
{
    struct fixture *fixture = *state;
    fyrd_list list;
    assert_true(fyrd_list_init(&list, fixture->arena, sizeof(int), 2));
    assert_ptr_equal(fyrd_list_push(&list), list.items);
    assert_ptr_equal(fyrd_list_push(&list), (int *)list.items + 1);
    assert_null(fyrd_list_push(&list));
    fyrd_list_clear(&list);
    assert_ptr_equal(fyrd_list_push(&list), list.items);
    assert_int_equal(fyrd_list_high_water(&list), 2);
}

static void error_is_one_line_of_whole_characters(void **state)
{
    (void)state;
    fyrd_error error;
    assert_false(error_set(&error, FYRD_ERROR_INVALID, "a%sb", "\n\033"));
    assert_string_equal(error.message, "a  b");
    error_write(&error, FYRD_ERROR_INVALID, "file: %s", error.message);
    assert_string_equal(error.message, "file: a  b");
    char accents[601] = {0};
    for (size_t i = 0; i < 600; i += 2)
        memcpy(accents + i, "é", 3);
    error_write(&error, FYRD_ERROR_INVALID, "%s", accents);
    assert_int_equal(strlen(error.message), 510);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heap_counts_and_refuses_past_its_limit),
        FIXTURE_TEST(full_arena_refuses_and_stays_usable),
        FIXTURE_TEST(pushes_are_zeroed_aligned_and_survive_later_rewinds),
        FIXTURE_TEST(an_arena_takes_large_blocks_only_while_it_prefers_large_pages),
        FIXTURE_TEST(refilling_a_grown_arena_allocates_nothing),
#ifdef POISON_ENABLED
        FIXTURE_TEST(freed_memory_is_poisoned),
#endif
        FIXTURE_TEST(pool_reuses_items_and_refuses_when_full),
        FIXTURE_TEST(list_refuses_when_full_and_remembers_its_high_water),
        cmocka_unit_test(error_is_one_line_of_whole_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
