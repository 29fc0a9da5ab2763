// A script host: three countries with gold, and a decision that the rich can take until they are not.
#include <stdio.h>

#include <fyrd/script.h>

enum { COUNTRIES = 3, GOLD = 0 };

struct world {
    int64_t gold[COUNTRIES + 1]; // by entity
    fyrd_script *script;
};

static const char text[] = "feast = { available = { gold > 100 } complete_effect = { add_gold = -60 } }";

static int64_t gold(const fyrd_script_call *call)
{
    return ((struct world *)call->user)->gold[call->subject];
}

static void add_gold(const fyrd_script_call *call)
{
    struct world *world = call->user;
    world->gold[call->subject] += call->arguments[0].number;
    fyrd_script_changed(world->script, GOLD, call->subject);
}

static const fyrd_script_scope_def scopes[] = {{.name = "country", .capacity = COUNTRIES}};
static const fyrd_script_data_def data[] = {[GOLD] = {.name = "gold", .scope = "country"}};
static const fyrd_script_primitive_def primitives[] = {
    {.name = "gold", .scope = "country", .reads.subject = "gold", .measure = gold},
    {.name = "add_gold", .scope = "country", .parameters = {{.type = FYRD_SCRIPT_NUMBER}}, .apply = add_gold},
};

int main(void)
{
    struct world world = {.gold = {0, 50, 150, 250}};
    fyrd_error error;
    fyrd_heap *heap = fyrd_heap_create(NULL, &error);
    fyrd_arena *arena = heap ? fyrd_arena_create(&(fyrd_arena_def){.heap = heap, .grows = true}, &error) : NULL;
    fyrd_script_def def = {.arena = arena,
                           .user = &world,
                           .scopes = scopes,
                           .scope_count = 1,
                           .data = data,
                           .data_count = 1,
                           .primitives = primitives,
                           .primitive_count = 2};
    world.script = arena ? fyrd_script_create(&def, &error) : NULL;
    if (world.script)
        fyrd_script_load(world.script, "feast.txt", text, sizeof text - 1);
    if (!world.script || !fyrd_script_compile(world.script, &error))
        return fprintf(stderr, "%s\n", error.message), 1;

    fyrd_decision feast = fyrd_script_find_decision(world.script, "feast");
    for (fyrd_entity country = 1; country <= COUNTRIES; country++) {
        fyrd_script_created(world.script, 0, country);
        int feasts = 0;
        while (fyrd_decision_take(world.script, feast, (fyrd_decision_pair){.root = country}))
            feasts++;
        printf("country %d: %d feasts, %d gold left\n", (int)country, feasts, (int)world.gold[country]);
    }

    fyrd_arena_destroy(arena);
    fyrd_heap_destroy(heap);
}
// Prints: country 1: 0 feasts, 50 gold left
// Prints: country 2: 1 feasts, 90 gold left
// Prints: country 3: 3 feasts, 70 gold left
