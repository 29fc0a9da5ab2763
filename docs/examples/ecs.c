// An ECS in an arena: a thousand bodies fall for a hundred ticks, and the loop allocates nothing.
#include <stdio.h>

#include <fyrd/ecs.h>

enum { HEIGHT, SPEED };

struct amount {
    int32_t value;
};

static const fyrd_field fields[] = {FYRD_FIELD(struct amount, value, FYRD_I32, "mm")};
static const fyrd_component_def components[] = {
    [HEIGHT] = {.name = "height", FYRD_LAYOUT(struct amount, fields)},
    [SPEED] = {.name = "speed", FYRD_LAYOUT(struct amount, fields)},
};

static void fall(fyrd_ecs *ecs)
{
    fyrd_view view = fyrd_view_of(ecs, HEIGHT, SPEED);
    while (fyrd_view_next(&view)) {
        struct amount *height = fyrd_view_write(&view, 0);
        struct amount *speed = fyrd_view_write(&view, 1);
        for (uint32_t i = 0; i < view.count; i++) {
            height[i].value -= ++speed[i].value;
            if (height[i].value < 0)
                fyrd_ecs_destroy(ecs, view.entities[i]);
        }
    }
    fyrd_ecs_flush(ecs);
}

int main(void)
{
    fyrd_error error;
    fyrd_heap *heap = fyrd_heap_create(NULL, &error);
    fyrd_arena *arena = heap ? fyrd_arena_create(&(fyrd_arena_def){.heap = heap, .grows = true}, &error) : NULL;
    fyrd_ecs_def def = {.arena = arena, .max_entities = 1000, .components = components, .component_count = 2};
    fyrd_ecs *ecs = arena ? fyrd_ecs_create(&def, &error) : NULL;
    if (!ecs)
        return fprintf(stderr, "%s\n", error.message), 1;

    fyrd_set body = fyrd_ecs_set(ecs, (const fyrd_component[]){HEIGHT, SPEED}, 2);
    for (int32_t i = 0; i < 1000; i++)
        ((struct amount *)fyrd_ecs_get(ecs, fyrd_ecs_spawn(ecs, body), HEIGHT))->value = 10 * i;
    fyrd_ecs_flush(ecs);

    uint64_t before = fyrd_heap_allocations(heap);
    for (int tick = 0; tick < 100; tick++)
        fall(ecs);
    printf("%u still falling, %d allocations\n", fyrd_ecs_count(ecs), (int)(fyrd_heap_allocations(heap) - before));

    fyrd_arena_destroy(arena);
    fyrd_heap_destroy(heap);
}
// Prints: 495 still falling, 0 allocations
