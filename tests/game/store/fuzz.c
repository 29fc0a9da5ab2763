// A libFuzzer target for the readers of saves and replays. What loads is also played, saved, and loaded again.
//
// An input is an opened file (see forgery.h), which is packed and given good checksums before it is read, so that
// mutations reach the tables. Its last byte can instead ask for the packed file to be harmed. The arguments before
// libFuzzer's own are `save` or `replay`, and the folder of the corpus, into which it first writes matches to start
// from.
#include <sanitizer/asan_interface.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/core/files.h"
#include "engine/core/random.h"
#include "forgery.h"

enum { TICKS = 40, MOST_REPLAY_TICKS = 200, MOST_MEMORY_MIB = 1500, KEPT_BLOCKS = 192, LARGE = 128 << 10 };

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

// libFuzzer passes no context.
static struct { // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)
    enum file_kind kind;
    fyrd_heap *heap;
    fyrd_arena *arena;
    struct sitting *kept; // making a match is slow, so the last is used again while the base is the same
    struct bytes base;
    struct kept_block {
        void *memory;
        size_t size;
        bool is_free;
    } blocks[KEPT_BLOCKS];
} fuzz;

// ASan maps each large block afresh, and most of the time would go on page faults. So they are used again.
static void *allocate(void *user, size_t size, size_t alignment)
{
    (void)user;
    struct kept_block *block = fuzz.blocks, *end = fuzz.blocks + KEPT_BLOCKS;
    while (block < end && block->memory && !(block->is_free && block->size == size))
        block++;
    void *memory = block < end ? block->memory : NULL;
    if (!memory && posix_memalign(&memory, size >= LARGE ? 4096 : alignment < 16 ? 16 : alignment, size) != 0)
        return NULL;
    if (block < end && size >= LARGE && size <= 512 * LARGE)
        *block = (struct kept_block){memory, size, false};
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    return memory;
}

static void release(void *user, void *memory)
{
    (void)user;
    for (struct kept_block *block = fuzz.blocks; memory && block < fuzz.blocks + KEPT_BLOCKS; block++) {
        if (block->memory == memory) {
            block->is_free = true;
            ASAN_POISON_MEMORY_REGION(memory, block->size);
            return;
        }
    }
    free(memory);
}

static void add_to_corpus(const char *folder, uint32_t number, struct setup_def def, uint32_t ticks)
{
    char path[FILE_PATH_SIZE];
    snprintf(path, sizeof path, "%s/start-%u", folder, number);
    struct sitting *sitting = sitting_start(fuzz.heap, def);
    sitting->has_monkey = def.scenario && strcmp(def.scenario, BUSY) == 0;
    sitting_run(sitting, ticks);
    struct bytes file = sitting_save(sitting);
    if (fuzz.kind == FILE_REPLAY) {
        sitting->recorder =
            recorder_create(&(struct recorder_def){sitting->arena, sitting->match.store, path, 0, 48, true}, NULL);
        recorder_chat(sitting->recorder, 0, "Edda", "Now");
        sitting_run(sitting, 80);
        require(recorder_finish(sitting->recorder, true, NULL));
        file = bytes_of_file(fuzz.arena, path);
    }
    file = forgery_open(fuzz.arena, file);
    require(file_replace(path, file.at, file.size, NULL));
    sitting_end(sitting);
}

int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    require(*count >= 3);
    fuzz.kind = strcmp((*arguments)[1], "replay") == 0 ? FILE_REPLAY : FILE_SAVE;
    fuzz.heap = fyrd_heap_create(&(fyrd_heap_def){allocate, release, NULL, (size_t)MOST_MEMORY_MIB << 20}, NULL);
    fuzz.arena = fyrd_arena_create(&(fyrd_arena_def){.heap = fuzz.heap, .grows = true}, NULL);
    const char *folder = (*arguments)[2];
    for (uint32_t i = 0; i < 4; i++)
        add_to_corpus(folder, i, (struct setup_def){.scenario = BUSY, .seed = 8}, 700 + 900 * i);
    add_to_corpus(folder, 4, (struct setup_def){.scenario = SCRIPTED, .seed = 1}, 400);
    add_to_corpus(
        folder, 5,
        (struct setup_def){
            .side = 48, .seed = 1, .ai_only = true, .terms = {.population = 40, .age = 3, .wealth = WEALTH_VAST}},
        9000);
    (*arguments)[1] = (*arguments)[0];
    ++*arguments;
    --*count;
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    uint64_t draw = random_mix(seed + 1ULL);
    struct stored_part part, picked = {0};
    uint32_t weights = 0;
    for (struct bytes rest = {bytes, size}; forgery_next(&rest, &part);) {
        uint32_t weight = part_is(&part, PART_DURABLE)                                  ? 24
                          : part_is(&part, PART_RESUME) || part_is(&part, PART_JOURNAL) ? 8
                                                                                        : 1;
        weights += weight;
        picked = (draw = random_mix(draw)) % weights < weight ? part : picked;
    }
    draw = random_mix(draw);
    if (!picked.size || draw % 16 == 0)
        return LLVMFuzzerMutate(bytes, size, capacity);
    if (draw % 16 == 1)
        bytes[size - 1] = (uint8_t)(draw >> 8);
    else if (draw % 16 < 5 || part_is(&picked, PART_JOURNAL))
        LLVMFuzzerMutate((uint8_t *)picked.packed.at, picked.size, picked.size);
    else
        forgery_meddle(picked.packed, draw);
    return size;
}

static struct bytes seal(struct bytes opened)
{
    struct bytes file = forgery_seal(fuzz.arena, opened, fuzz.kind);
    uint8_t harm = opened.size ? opened.at[opened.size - 1] : 0;
    size_t place = random_mix(harm + opened.size) % file.size;
    if (harm % 4 == 1)
        file.size = place;
    else if (harm % 4 == 2)
        ((uint8_t *)file.at)[place] ^= harm;
    return file;
}

static void try_save(struct bytes opened)
{
    struct bytes base = forgery_part(opened, PART_BASE), file = seal(opened);
    struct sitting *sitting = fuzz.kept;
    if (sitting && base.size == fuzz.base.size && memcmp(base.at, fuzz.base.at, base.size) == 0) {
        struct loaded *match = &sitting->match;
        if (!save_unpack(match->store, file, &match->snapshot, NULL) ||
            !snapshot_restore(match->store, &match->snapshot, NULL))
            return;
    } else {
        sitting_end(fuzz.kept);
        sitting = fuzz.kept = sitting_load(fuzz.heap, file, (struct load_def){0}, NULL);
        if (!sitting)
            return;
        fuzz.base = bytes_copy(sitting->arena, base);
    }
    sitting->has_monkey = true;
    sitting_run(sitting, TICKS);
    snapshot_restore(sitting->match.store, sitting_snapshot(sitting), NULL);
}

static void try_replay(struct bytes opened)
{
    struct sitting *sitting = sitting_watch(fuzz.heap, seal(opened), NULL);
    if (sitting && sitting_run(sitting, MOST_REPLAY_TICKS) &&
        replay_seek(sitting->replay, sitting->replay->last_tick - 20, NULL))
        sitting_run(sitting, 4);
    sitting_end(sitting);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fyrd_arena_reset(fuzz.arena);
    (fuzz.kind == FILE_SAVE ? try_save : try_replay)((struct bytes){bytes, size});
    return 0;
}
