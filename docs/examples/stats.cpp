// Stats, from C++: a unit inherits its player's technology, holds an effect of its own, and explains the result.
#include <cstdio>
#include <memory>

#include <fyrd/stats.h>

static const char text[] = R"(
stats = { attack = { base = 10 } }
sources = {
    forging = { add = { attack = 2 } }
    banner = { percent = { attack = 50% } }
})";

enum : fyrd_owner { PLAYER = 1, UNIT };

static int fail(const fyrd_error &error)
{
    std::fprintf(stderr, "%s\n", error.message);
    return 1;
}

int main()
{
    fyrd_error error;
    std::unique_ptr<fyrd_heap, void (*)(fyrd_heap *)> heap(fyrd_heap_create(nullptr, &error), fyrd_heap_destroy);
    if (!heap)
        return fail(error);
    fyrd_arena_def arena_def = {heap.get(), 0, true};
    std::unique_ptr<fyrd_arena, void (*)(fyrd_arena *)> arena(fyrd_arena_create(&arena_def, &error),
                                                              fyrd_arena_destroy);
    fyrd_stats_def def = {};
    def.arena = arena.get();
    def.rules = arena ? fyrd_stat_rules_parse(arena.get(), "rules", text, sizeof text - 1, &error) : nullptr;
    fyrd_stats *stats = def.rules ? fyrd_stats_create(&def, &error) : nullptr;
    if (!stats)
        return fail(error);

    auto source = [&](const char *name) { return static_cast<fyrd_source>(fyrd_source_find(def.rules, name)); };
    fyrd_owner_def unit = {PLAYER, false};
    if (!fyrd_owner_create(stats, PLAYER, nullptr, &error) || !fyrd_owner_create(stats, UNIT, &unit, &error) ||
        !fyrd_stats_add(stats, PLAYER, source("forging"), FYRD_RATIO_ONE, &error) ||
        !fyrd_stats_add(stats, UNIT, source("banner"), FYRD_RATIO_ONE, &error))
        return fail(error);

    fyrd_stat_line lines[8];
    uint32_t count = fyrd_stats_breakdown(stats, UNIT, 0, lines, 8);
    const fyrd_source_def *sources = fyrd_stat_rules_describe(def.rules)->sources;
    for (uint32_t i = 0; i < count && i < 8; i++)
        std::printf("%s: %d\n", lines[i].kind == FYRD_LINE_SOURCE ? sources[lines[i].origin].name : "base",
                    static_cast<int>(lines[i].total));
}
// Prints: base: 10
// Prints: forging: 12
// Prints: banner: 18
