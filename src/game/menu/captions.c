// Loading menu.txt.
#include "game/menu/captions.h"

#include "engine/script/schema.h"
#include "game/menu/settings.h"

static const struct data_field fields[] = {
#define CAPTION(name, word) {DATA_KEYED(#word, struct captions, text[CAPTION_##name]), DATA_STRING, .required = true},
#include "game/menu/captions.def"
#undef CAPTION
#define HOTKEY(name, word, key, modifiers)                                                                             \
    {DATA_KEYED("hotkey_" #word, struct captions, hotkeys[HOTKEY_##name]), DATA_STRING},
#include "game/ui/hotkeys.def"
#undef HOTKEY
    {.key = "maps", .type = DATA_SKIP},
};

static const struct data_field map_fields[] = {
    {DATA_MEMBER(struct map_caption, name), DATA_STRING, .required = true},
    {DATA_MEMBER(struct map_caption, about), DATA_STRING, .required = true},
};

void captions_read(struct captions *captions, const struct words *words, struct data_reader *reader,
                   const struct data_sources *sources)
{
#define SHARED(name) captions->text[CAPTION_##name] = words->text[WORD_##name];
    SHARED_CAPTIONS(SHARED)
#undef SHARED
    uint32_t earlier = reader->error_count;
    const struct data_node *entries = data_load(reader, sources, "menu.txt");
    if (reader->error_count != earlier)
        return;
    for (enum hotkey hotkey = 0; hotkey < HOTKEY_COUNT; hotkey++)
        captions->hotkeys[hotkey] = hotkey_words[hotkey];
    data_read_struct(reader, entries, fields, COUNT_OF(fields), captions);
    const struct data_node *maps = data_require(reader, entries, "maps");
    if (maps && (data_count(maps, NULL) < 1 || data_count(maps, NULL) > COUNT_OF(captions->maps))) {
        data_error(reader, maps, "'maps' must list from 1 to %zu maps", COUNT_OF(captions->maps));
        return;
    }
    DATA_EACH(entry, maps) {
        struct map_caption *map = &captions->maps[captions->map_count++];
        map->key = entry->key;
        data_read_struct(reader, entry, map_fields, COUNT_OF(map_fields), map);
    }
}
