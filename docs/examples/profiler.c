// The profiler: zones inside zones, a count, and the tree that they make.
#include <stdio.h>

#include <fyrd/profile_report.h>

static void tick(fyrd_profiler *profiler)
{
    fyrd_zone_begin_named(profiler, "tick");
    for (int army = 0; army < 4; army++) {
        fyrd_zone_begin_named(profiler, "march");
        fyrd_count_named(profiler, "steps", 250);
        fyrd_zone_end(profiler);
    }
    fyrd_zone_end(profiler);
}

int main(void)
{
    fyrd_error error;
    fyrd_heap *heap = fyrd_heap_create(NULL, &error);
    fyrd_arena *arena = heap ? fyrd_arena_create(&(fyrd_arena_def){.heap = heap, .grows = true}, &error) : NULL;
    fyrd_profile *profile = arena ? fyrd_profile_create(&(fyrd_profile_def){.arena = arena}, &error) : NULL;
    if (!profile)
        return fprintf(stderr, "%s\n", error.message), 1;

    for (int frame = 0; frame < 10; frame++) {
        tick(fyrd_profile_profiler(profile));
        fyrd_profile_end_frame(profile);
    }

    // A row also has total_ns, self_ns and the worst call and frame.
    fyrd_profile_row rows[8];
    uint32_t count = fyrd_profile_tree(profile, FYRD_PROFILE_ALL, rows, 8);
    for (uint32_t i = 0; i < count && i < 8; i++)
        printf("%*s%s: %d calls, count %d\n", 2 * (int)rows[i].depth, "", rows[i].name, (int)rows[i].calls,
               (int)rows[i].count);

    fyrd_arena_destroy(arena);
    fyrd_heap_destroy(heap);
}
// Prints: tick: 10 calls, count 0
// Prints:   march: 40 calls, count 0
// Prints:     steps: 0 calls, count 10000
