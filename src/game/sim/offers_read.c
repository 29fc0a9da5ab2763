// Reads how types and technologies depend on each other, and what they cost.
#include "game/sim/reading.h"

struct linker {
    struct rules *rules;
    struct data_reader *reader;
    const struct data_sources *sources;
};

static struct data_node *append_copy(struct data_reader *reader, const struct data_node *entry,
                                     const struct data_node ***end)
{
    struct data_node *copy = FYRD_PUSH(reader->arena, struct data_node, 1);
    if (!copy) {
        data_out_of_memory(reader);
        return NULL;
    }
    *copy = *entry;
    copy->next = NULL;
    **end = copy;
    *end = &copy->next;
    return copy;
}

const struct data_node *load_with_removed(struct data_reader *reader, const struct data_sources *sources,
                                          const char *path, uint32_t *kept)
{
    const struct data_node *modded = data_load(reader, sources, path), *whole = modded, **end = &whole;
    *kept = data_count(modded, NULL);
    if (reader->error_count || (!sources->mod_count && !sources->loose_role))
        return modded;
    struct data_sources unmodded = *sources;
    unmodded.mod_count = 0;
    unmodded.loose_file = unmodded.loose_role = NULL;
    struct data_node *block = append_copy(reader, modded, &end);
    if (!block)
        return modded;
    end = &block->first;
    DATA_EACH(entry, modded)
        append_copy(reader, entry, &end);
    DATA_EACH(entry, data_load(reader, &unmodded, path))
        if (!data_find(modded, entry->key))
            append_copy(reader, entry, &end);
    return whole;
}

void read_amounts(struct data_reader *reader, const struct data_node *block, struct data_names names, int32_t most,
                  int32_t *amounts)
{
    DATA_EACH(line, data_read_block(reader, block) ? block : NULL) {
        int32_t index = data_read_key(reader, line, names);
        if (index >= 0)
            data_read_int(reader, line, 0, most, &amounts[index]);
    }
}

bool read_reference(struct data_reader *reader, const struct data_sources *sources, const struct data_node *node,
                    const char *what, struct data_names names, int32_t *index)
{
    if (!node)
        return true;
    bool is_modded = sources->mod_count || sources->loose_role;
    if (is_modded && data_names_find(names, node->text) < 0 && data_is_base(reader, node))
        return false;
    return data_read_enum(reader, node, what, names, index);
}

static bool link_type(const struct linker *linker, const struct data_node *entry, const char *key, int32_t *type)
{
    *type = NONE;
    return read_reference(linker->reader, linker->sources, data_find(entry, key), "unit type",
                          rules_type_names(linker->rules), type) &&
           *type < (int32_t)linker->rules->kept_types;
}

static void read_offer(const struct linker *linker, const struct data_node *entry, bool is_building,
                       struct offer *offer)
{
    struct data_reader *reader = linker->reader;
    struct rules *rules = linker->rules;
    const struct effects *effects = &rules->effects;
    const struct effect *first = effects->by_source + (effects->technology_count ? effects->technologies[0].source : 0);
    int32_t age = 1;
    *offer = (struct offer){.after = NONE, .people = NONE};
    read_amounts(reader, data_find(entry, "cost"), (struct data_names)DATA_NAMES(resource_names), MOST_COST,
                 offer->cost);
    data_read_int(reader, data_find(entry, "age"), 1, AGE_COUNT, &age);
    offer->age = (uint8_t)age;
    bool is_whole = link_type(linker, entry, "at", &offer->at);
    is_whole &= link_type(linker, entry, "needs", &offer->needs);
    is_whole &= read_reference(reader, linker->sources, data_find(entry, "after"), "technology",
                               (struct data_names)DATA_NAMES_IN(first, effects->technology_count, key), &offer->after);
    is_whole &=
        read_reference(reader, linker->sources, data_find(entry, "people"), "people",
                       (struct data_names)DATA_NAMES_IN(effects->peoples, effects->people_count, key), &offer->people);
    offer->withdrawn = !is_whole || offer->after >= (int32_t)effects->kept_technologies;
    if (offer->at == NONE)
        return;
    struct unit_type *maker = &rules->types[offer->at];
    maker->produces |= !is_building;
    if (is_building ? !maker->base[NUMBER_BUILDING] : !maker->footprint)
        data_value_error(reader, data_find(entry, "at"), "'at' must name %s",
                         is_building ? "a type that builds, such as 'villager'" : "a building");
}

// The new type is offered once the upgrade is known, and the old one until then.
static void read_upgrade(const struct linker *linker, const struct data_node *entry, int32_t index)
{
    struct technology *technology = &linker->rules->effects.technologies[index];
    bool is_whole = link_type(linker, entry, "from", &technology->from);
    is_whole &= link_type(linker, entry, "to", &technology->to);
    technology->offer.withdrawn |= !is_whole;
    if (is_whole && (technology->from == NONE) != (technology->to == NONE))
        data_error(linker->reader, entry, "an upgrade needs both 'from' and 'to'");
    if (technology->from == NONE || technology->to == NONE || technology->offer.withdrawn) {
        if (technology->to != NONE && linker->rules->types[technology->to].offer.after == NONE)
            linker->rules->types[technology->to].offer.after = index;
        technology->from = technology->to = NONE;
        return;
    }
    struct unit_type *from = &linker->rules->types[technology->from], *to = &linker->rules->types[technology->to];
    int32_t later = technology->to;
    while (later != technology->from && linker->rules->types[later].replaced_by != NONE)
        later = linker->rules->effects.technologies[linker->rules->types[later].replaced_by].to;
    if (from->replaced_by != NONE || later == technology->from) {
        data_value_error(linker->reader, data_find(entry, "from"), "'%s' %s", from->key,
                         later == technology->from ? "would be upgraded to itself" : "already has an upgrade");
        return;
    }
    // A mod of the two types' numbers may have made them too unlike for one to become the other where it stands.
    if (from->footprint != to->footprint || from->layer != to->layer || from->traits != to->traits) {
        if (!data_is_base(linker->reader, data_find(entry, "to")))
            data_value_error(linker->reader, data_find(entry, "to"),
                             "'%s' must have the footprint, traits and way of moving of '%s'", to->key, from->key);
        technology->offer.withdrawn = true;
        technology->from = technology->to = NONE;
        return;
    }
    from->replaced_by = index;
    to->offer.after = index;
}

static bool waits_for_itself(const struct effects *effects, int32_t technology)
{
    int32_t earlier = effects->technologies[technology].offer.after;
    for (uint32_t steps = 0; earlier >= 0 && earlier != technology && steps < effects->technology_count; steps++)
        earlier = effects->technologies[earlier].offer.after;
    return earlier == technology;
}

void offers_read(struct rules *rules, struct data_reader *reader, const struct data_sources *sources,
                 const struct data_node *units, const struct data_node *technologies)
{
    const struct linker linker = {rules, reader, sources};
    const struct data_node *entry = data_first(units);
    for (struct unit_type *type = rules->types; type < rules->types + rules->type_count; type++, entry = entry->next) {
        data_describe(reader, "unit", entry->key);
        read_offer(&linker, entry, type->footprint, &type->offer);
        type->offer.withdrawn |= type >= rules->types + rules->kept_types;
    }
    for (uint32_t i = 0; i < rules->effects.technology_count; i++)
        rules->effects.technologies[i].offer.after = NONE;
    int32_t index = 0;
    DATA_EACH(technology, technologies) {
        data_describe(reader, "technology", technology->key);
        read_offer(&linker, technology, false, &rules->effects.technologies[index].offer);
        rules->effects.technologies[index].offer.withdrawn |= index >= (int32_t)rules->effects.kept_technologies;
        read_upgrade(&linker, technology, index);
        if (waits_for_itself(&rules->effects, index++))
            data_value_error(reader, data_find(technology, "after"), "'%s' would have to come after itself",
                             technology->key);
    }
}
