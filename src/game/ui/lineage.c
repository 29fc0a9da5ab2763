// Finds the lines of products in the rules.
#include "game/ui/lineage.h"

bool lineage_is_at(const struct world *world, uint32_t seat, uint32_t product, uint32_t maker)
{
    const struct offer *offer = product_offer(world->rules, product);
    return offer->at == (int32_t)maker && !offer->withdrawn &&
           (offer->people == NONE || offer->people + 1 == world->players[seat].people);
}

// The technology that upgrades another type into this one, as a product; or NONE.
static int32_t upgrade_to(const struct rules *rules, int32_t type)
{
    for (uint32_t technology = 0; technology < rules->effects.technology_count; technology++)
        if (rules->effects.technologies[technology].to == type)
            return (int32_t)product_of_technology(rules, technology);
    return NONE;
}

int32_t lineage_parent(const struct rules *rules, uint32_t product)
{
    const struct technology *technology = product_technology(rules, product);
    if (!technology)
        return NONE;
    int32_t parent = NONE;
    if (technology->from != NONE) {
        parent = upgrade_to(rules, technology->from);
        parent = parent == NONE ? technology->from : parent;
    } else if (technology->offer.after != NONE && rules->effects.technologies[technology->offer.after].from == NONE) {
        parent = (int32_t)product_of_technology(rules, (uint32_t)technology->offer.after);
    }
    const struct offer *before = parent == NONE ? NULL : product_offer(rules, (uint32_t)parent);
    bool joins = before && before->at == technology->offer.at && before->people == technology->offer.people;
    return joins && !technology->offer.withdrawn ? parent : NONE;
}

int32_t lineage_child(const struct rules *rules, uint32_t product)
{
    int32_t maker = product_offer(rules, product)->at;
    for (uint32_t next = rules->type_count; next < product_count(rules); next++)
        if (product_offer(rules, next)->at == maker && lineage_parent(rules, next) == (int32_t)product)
            return (int32_t)next;
    return NONE;
}

bool lineage_is_first(const struct rules *rules, uint32_t product)
{
    if (product < rules->type_count)
        return upgrade_to(rules, (int32_t)product) == NONE;
    int32_t parent = lineage_parent(rules, product);
    return parent == NONE || lineage_child(rules, (uint32_t)parent) != (int32_t)product;
}
