// Stats and sources from the data syntax.
#include "engine/stats/load.h"

#include <string.h>

#include "engine/stats/rules.h"

static const char *const display_names[] = {[FYRD_DISPLAY_NUMBER] = "number", [FYRD_DISPLAY_PERCENT] = "percent"};
static const char *const operation_names[] = {
    [FYRD_ADD] = "add", [FYRD_ADD_PERCENT] = "percent", [FYRD_MULTIPLY] = "multiply"};

struct stat_text {
    const struct data_node *base, *min, *max; // read once `one` is known
    int32_t one, display, decimals;
    const char *unit;
    bool cached;
};

static const struct data_field stat_fields[] = {
    {DATA_MEMBER(struct stat_text, base), DATA_NODE},
    {DATA_MEMBER(struct stat_text, min), DATA_NODE},
    {DATA_MEMBER(struct stat_text, max), DATA_NODE},
    {DATA_MEMBER(struct stat_text, one), DATA_INT, .min = 1, .max = INT32_MAX},
    {DATA_MEMBER(struct stat_text, display), DATA_ENUM, .names = DATA_NAMES(display_names)},
    {DATA_MEMBER(struct stat_text, decimals), DATA_INT, .max = 6},
    {DATA_MEMBER(struct stat_text, unit), DATA_STRING},
    {DATA_MEMBER(struct stat_text, cached), DATA_BOOL},
    {.key = "derive", .type = DATA_SKIP},
};

struct derivation_text {
    const struct data_node *from, *of, *add, *percent;
};

static const struct data_field derivation_fields[] = {
    {DATA_MEMBER(struct derivation_text, from), DATA_NODE, .required = true},
    {DATA_MEMBER(struct derivation_text, of), DATA_NODE},
    {DATA_MEMBER(struct derivation_text, add), DATA_NODE},
    {DATA_MEMBER(struct derivation_text, percent), DATA_NODE},
};

static const struct data_field source_fields[] = {STATS_SOURCE_FIELDS};

static bool read_amount(struct data_reader *reader, const struct data_node *node, int64_t one, int32_t least,
                        int32_t *amount)
{
    int64_t value = 0;
    if (!data_read_scaled(reader, node, one, least, INT32_MAX, &value))
        return false;
    *amount = (int32_t)value;
    return true;
}

// A bare 10 could mean 10% or 1,000%, and a wrong guess would pass unseen.
static bool read_percentage(struct data_reader *reader, const struct data_node *node, int32_t *ratio)
{
    if (!read_amount(reader, node, FYRD_RATIO_ONE, INT32_MIN, ratio))
        return false;
    return strchr(node->text, '%') || data_value_error(reader, node, "write a percentage with its sign, as in 10%%");
}

static bool is_named_block(struct data_reader *reader, const struct data_node *entry, const char *kind)
{
    if (entry->relation != DATA_ASSIGN)
        return data_error(reader, entry, "write a %s as 'name = { ... }'", kind);
    data_describe(reader, kind, entry->key);
    return data_read_block(reader, entry);
}

static int32_t find_stat(struct stats_loader *loader, const struct data_node *node, const char *name, bool in_key)
{
    const fyrd_stat_def *found = name_table_find(&loader->by_name, name, strlen(name));
    if (found)
        return (int32_t)(found - loader->stats);
    const char *nearest =
        data_names_nearest((struct data_names)DATA_NAMES_IN(loader->stats, loader->stat_count, name), name);
    (in_key ? data_error : data_value_error)(loader->reader, node, "unknown stat '%s'%s%s%s", name,
                                             nearest ? "; did you mean '" : "", nearest ? nearest : "",
                                             nearest ? "'?" : "");
    return -1;
}

// Stats --------------------------------------------------------------------------------------------------------------

static void read_stat(struct data_reader *reader, const struct data_node *entry, fyrd_stat_def *stat)
{
    struct stat_text text = {.one = 1, .decimals = -1, .cached = true};
    data_read_struct(reader, entry, stat_fields, COUNT_OF(stat_fields), &text);
    *stat = (fyrd_stat_def){.name = entry->key,
                            .min = INT32_MIN,
                            .max = INT32_MAX,
                            .one = text.one,
                            .display = (fyrd_display)text.display,
                            .decimals = (uint32_t)(text.decimals < 0 ? 2 : text.decimals),
                            .unit = text.unit,
                            .computed = !text.cached};
    read_amount(reader, text.min, stat->one, INT32_MIN, &stat->min);
    read_amount(reader, text.max, stat->one, stat->min, &stat->max);
    read_amount(reader, text.base, stat->one, INT32_MIN, &stat->base);
    if (stat->min == 0 && stat->max == 0)
        data_value_error(reader, text.max, "'min' and 'max' cannot both be 0");
}

static void declare_stat(struct stats_loader *loader, const struct data_node *entry)
{
    struct data_reader *reader = loader->reader;
    struct name_entry *named = name_table_add(&loader->by_name, reader->arena, entry->key, strlen(entry->key));
    if (!named) {
        data_out_of_memory(reader);
    } else if (named->value) {
        data_error(reader, entry, "this stat is declared twice");
    } else {
        int32_t known = data_names_find(loader->known, entry->key);
        uint32_t stat = known >= 0 ? (uint32_t)known : loader->stat_count++;
        named->value = &loader->stats[stat];
        loader->entries[stat] = entry;
        read_stat(reader, entry, &loader->stats[stat]);
    }
}

static bool read_derivation(struct stats_loader *loader, const struct data_node *node, fyrd_derivation *derivation)
{
    struct data_reader *reader = loader->reader;
    struct derivation_text text = {0};
    const char *name = NULL;
    if (!data_read_struct(reader, node, derivation_fields, COUNT_OF(derivation_fields), &text) ||
        !data_read_string(reader, text.from, &name))
        return false;
    int32_t from = find_stat(loader, text.from, name, false), link = -1;
    data_read_enum(reader, text.of, "link", (struct data_names){loader->links, loader->link_count, 0}, &link);
    *derivation = (fyrd_derivation){
        .from = (fyrd_stat)from, .operation = text.add ? FYRD_ADD : FYRD_ADD_PERCENT, .link = (uint32_t)(link + 1)};
    if (!text.add == !text.percent)
        return data_error(reader, node, "'derive' needs either 'add' or 'percent'");
    return from >= 0 && (text.add ? read_amount(reader, text.add, FYRD_RATIO_ONE, INT32_MIN, &derivation->ratio)
                                  : read_percentage(reader, text.percent, &derivation->ratio));
}

static void read_derivations(struct stats_loader *loader, const struct data_node *entry, fyrd_stat_def *stat)
{
    fyrd_derivation *derivations = FYRD_PUSH(loader->reader->arena, fyrd_derivation, data_count(entry, "derive"));
    if (!derivations) {
        data_out_of_memory(loader->reader);
        return;
    }
    data_describe(loader->reader, "stat", stat->name);
    stat->derivations = derivations;
    DATA_EACH(item, entry)
        if (data_key_is(item, "derive") && read_derivation(loader, item, &derivations[stat->derivation_count]))
            stat->derivation_count++;
}

static void check_cycles(struct stats_loader *loader)
{
    const fyrd_stat_rules_def def = {.stats = loader->stats, .stat_count = loader->stat_count};
    fyrd_stat *order = FYRD_RESERVE(loader->reader->arena, fyrd_stat, def.stat_count);
    fyrd_error error = {.code = FYRD_ERROR_MEMORY};
    fyrd_stat culprit = 0;
    if (order && derivation_order(&def, loader->reader->arena, order, &culprit, &error))
        return;
    if (error.code == FYRD_ERROR_MEMORY)
        data_out_of_memory(loader->reader);
    else
        data_error(loader->reader, loader->entries[culprit], "%s", error.message);
}

static void read_links(struct stats_loader *loader, const struct data_node *links)
{
    if (!data_read_block(loader->reader, links))
        return;
    DATA_EACH(item, links) {
        if (item->relation != DATA_BARE || item->kind == DATA_BLOCK || loader->link_count == FYRD_MAX_LINKS)
            data_error(loader->reader, item, "'links' is a list of at most %d names", FYRD_MAX_LINKS);
        else
            loader->links[loader->link_count++] = item->text;
    }
}

static void report_undeclared(struct stats_loader *loader)
{
    size_t stride = loader->known.stride ? loader->known.stride : sizeof(const char *);
    for (uint32_t stat = 0; stat < loader->known.count; stat++) {
        if (loader->entries[stat])
            continue;
        if (loader->stand_ins) {
            loader->stats[stat] = loader->stand_ins[stat];
            continue;
        }
        loader->stats[stat].name = *(const char *const *)((const char *)loader->known.first + stat * stride);
        data_error(loader->reader, NULL, "the stat '%s' is not declared, and the game needs it",
                   loader->stats[stat].name);
    }
}

void stats_load_stats(struct stats_loader *loader, const struct data_node *links, const struct data_node *entries)
{
    struct data_reader *reader = loader->reader;
    size_t most = loader->known.count + data_count(entries, NULL);
    loader->stats = FYRD_PUSH(reader->arena, fyrd_stat_def, most);
    loader->entries = FYRD_PUSH(reader->arena, const struct data_node *, most);
    if (!loader->stats || !loader->entries) {
        data_out_of_memory(reader);
        return;
    }
    read_links(loader, links);
    loader->stat_count = (uint32_t)loader->known.count;
    DATA_EACH(entry, entries) {
        if (loader->stat_count == FYRD_MAX_STATS) {
            data_error(reader, entry, "there may be at most %d stats", FYRD_MAX_STATS);
            break;
        }
        if (is_named_block(reader, entry, "stat"))
            declare_stat(loader, entry);
        data_describe(reader, NULL, NULL);
    }
    report_undeclared(loader);
    for (fyrd_stat stat = 0; stat < loader->stat_count; stat++)
        read_derivations(loader, loader->entries[stat], &loader->stats[stat]);
    data_describe(reader, NULL, NULL);
    check_cycles(loader);
}

// Sources ------------------------------------------------------------------------------------------------------------

static bool read_modifier(struct stats_loader *loader, const struct data_node *item, const fyrd_source_def *source,
                          fyrd_modifier *modifier)
{
    struct data_reader *reader = loader->reader;
    if (item->relation != DATA_ASSIGN)
        return data_error(reader, item, "write a modifier as 'stat = amount'");
    int32_t stat = find_stat(loader, item, item->key, true);
    if (stat < 0)
        return false;
    modifier->stat = (fyrd_stat)stat;
    for (uint32_t i = 0; i < source->modifier_count; i++)
        if (source->modifiers[i].stat == modifier->stat && source->modifiers[i].operation == modifier->operation)
            return data_error(reader, item, "'%s' is under '%s' twice", item->key,
                              operation_names[modifier->operation]);
    if (modifier->operation == FYRD_ADD_PERCENT)
        return read_percentage(reader, item, &modifier->amount);
    if (modifier->operation == FYRD_MULTIPLY)
        return read_amount(reader, item, FYRD_RATIO_ONE, 0, &modifier->amount);
    if (strchr(item->text, '%') && loader->stats[stat].display != FYRD_DISPLAY_PERCENT)
        return data_value_error(reader, item, "'%s' is not a percentage; to raise it by one, put this under 'percent'",
                                item->key);
    return read_amount(reader, item, loader->stats[stat].one, INT32_MIN, &modifier->amount);
}

static void read_modifiers(struct stats_loader *loader, const struct data_node *block, fyrd_source_def *source)
{
    size_t most = 0;
    DATA_EACH(list, block)
        most += data_count(list, NULL);
    fyrd_modifier *modifiers = FYRD_PUSH(loader->reader->arena, fyrd_modifier, most);
    if (!modifiers) {
        data_out_of_memory(loader->reader);
        return;
    }
    source->modifiers = modifiers;
    DATA_EACH(list, block) {
        int32_t operation = data_names_find((struct data_names)DATA_NAMES(operation_names), list->key);
        if (operation < 0 || !data_read_block(loader->reader, list))
            continue;
        DATA_EACH(item, list) {
            modifiers[source->modifier_count].operation = (fyrd_operation)operation;
            if (read_modifier(loader, item, source, &modifiers[source->modifier_count]))
                source->modifier_count++;
        }
    }
}

void stats_load_source(struct stats_loader *loader, const struct data_node *block, fyrd_source_def *source)
{
    struct data_reader *reader = loader->reader;
    int64_t duration = 0;
    int32_t limit = 0;
    *source = (fyrd_source_def){.name = source->name};
    data_read_scaled(reader, data_find(block, "duration"), loader->duration_scale ? loader->duration_scale : 1, 1,
                     UINT32_MAX, &duration);
    data_read_int(reader, data_find(block, "limit"), 1, FYRD_MAX_HELD, &limit);
    data_read_string(reader, data_find(block, "group"), &source->group);
    data_read_bool(reader, data_find(block, "refreshes"), &source->refreshes);
    source->duration = (uint32_t)duration;
    source->limit = (uint32_t)limit;
    read_modifiers(loader, block, source);
}

// One file -----------------------------------------------------------------------------------------------------------

struct file_text {
    const struct data_node *links, *stats, *sources;
};

static const struct data_field file_fields[] = {
    {DATA_MEMBER(struct file_text, links), DATA_NODE},
    {DATA_MEMBER(struct file_text, stats), DATA_NODE, .required = true},
    {DATA_MEMBER(struct file_text, sources), DATA_NODE},
};

static uint32_t read_sources(struct stats_loader *loader, const struct data_node *entries, fyrd_source_def *sources)
{
    struct data_reader *reader = loader->reader;
    struct name_table names = {0};
    uint32_t count = 0;
    DATA_EACH(entry, entries) {
        data_describe(reader, NULL, NULL);
        if (!is_named_block(reader, entry, "source"))
            continue;
        struct name_entry *named = name_table_add(&names, reader->arena, entry->key, strlen(entry->key));
        if (!named)
            return data_out_of_memory(reader);
        if (named->value)
            data_error(reader, entry, "this source is declared twice");
        named->value = &sources[count];
        sources[count].name = entry->key;
        data_read_struct(reader, entry, source_fields, COUNT_OF(source_fields), &sources[count]);
        stats_load_source(loader, entry, &sources[count++]);
    }
    return count;
}

fyrd_stat_rules *fyrd_stat_rules_parse(fyrd_arena *arena, const char *path, const void *text, size_t size,
                                       fyrd_error *error)
{
    fyrd_mark mark = fyrd_arena_mark(arena);
    struct data_reader reader = {.arena = arena};
    struct stats_loader loader = {.reader = &reader};
    struct file_text file = {0};
    data_read_struct(&reader, data_parse(&reader, path, text, size), file_fields, COUNT_OF(file_fields), &file);
    data_read_block(&reader, file.stats);
    data_read_block(&reader, file.sources);
    stats_load_stats(&loader, file.links, file.stats);
    fyrd_source_def *sources = FYRD_PUSH(arena, fyrd_source_def, data_count(file.sources, NULL));
    const fyrd_stat_rules_def def = {.arena = arena,
                                     .stats = loader.stats,
                                     .stat_count = loader.stat_count,
                                     .sources = sources,
                                     .source_count = sources ? read_sources(&loader, file.sources, sources)
                                                             : data_out_of_memory(&reader),
                                     .links = loader.links,
                                     .link_count = loader.link_count};
    fyrd_stat_rules *rules = data_finish(&reader, error) ? fyrd_stat_rules_create(&def, error) : NULL;
    if (!rules)
        fyrd_arena_rewind(arena, mark);
    return rules;
}
