// Writing the values of fields.
#include "game/probe/values.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NUMBERS_A_LINE = 4, PAIR = 2 };

static bool has_names(const struct domain *domain)
{
    return domain && domain->names;
}

// "1/65536 tile from the corner by team" is shown in "tile".
static void read_unit(struct field_look *look, const char *unit)
{
    if (strncmp(unit, "1/", 2) == 0) {
        char *end;
        look->fraction = max_u32((uint32_t)strtoul(unit + 2, &end, 10), 1);
        unit = end;
    }
    size_t length = strlen(unit);
    static const char *const endings[] = {BY("", ""), " from ", OR_NONE("")};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const char *ending = strstr(unit, endings[i]);
        length = ending && (size_t)(ending - unit) < length ? (size_t)(ending - unit) : length;
    }
    size_t space = length && *unit == ' ';
    snprintf(look->unit, sizeof look->unit, "%.*s", (int)(length - space), unit + space);
}

struct field_look field_look_of(const fyrd_field *field, const struct domains *domains)
{
    struct field_look look = {.field = field, .meaning = domains_parse(domains, field->unit), .fraction = 1};
    bool is_named = has_names(look.meaning.domain);
    if (field->unit && !is_named && !look.meaning.is_set)
        read_unit(&look, field->unit);
    if (strcmp(look.unit, field->name) == 0)
        look.unit[0] = '\0';
    look.run = look.meaning.is_set                                                       ? field->count
               : is_named || field->type == FYRD_ENTITY || has_names(look.meaning.index) ? 1
               : look.fraction > 1                                                       ? PAIR
                                                                                         : NUMBERS_A_LINE;
    return look;
}

uint64_t field_bits(const fyrd_field *field, const void *component, uint32_t index)
{
    uint32_t size = FYRD_FIELD_SIZE(field->type);
    union {
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
    } value = {.u64 = 0};
    memcpy(&value, (const char *)component + field->offset + index * size, size);
    return size == 1 ? value.u8 : size == 2 ? value.u16 : size == 4 ? value.u32 : value.u64;
}

uint32_t field_line_count(const struct field_look *look, const void *component)
{
    uint32_t count = look->field->count;
    while (count > 1 && !field_bits(look->field, component, count - 1))
        count--;
    return (count + look->run - 1) / look->run;
}

struct phrase field_line_name(const struct field_look *look, uint32_t line)
{
    const struct domain *index = look->meaning.index;
    uint32_t first = line * look->run;
    if (look->field->count <= look->run)
        return words_plain(look->field->name);
    return words_fill("$1[$2]", look->field->name,
                      has_names(index) && first < index->count ? index->names[first] : labels_whole(first).text);
}

// A value that its domain has no name for is a number, since a fault is what an inspector is opened to find.
static struct phrase name_of(const struct domain *domain, uint64_t value)
{
    return has_names(domain) && value < domain->count && domain->names[value] ? words_plain(domain->names[value])
                                                                              : labels_whole(value);
}

static struct phrase number_of(const struct field_look *look, uint64_t bits)
{
    fyrd_field_type type = look->field->type;
    bool is_signed = type >= FYRD_I8 && type <= FYRD_I64;
    uint64_t sign = 1ULL << (8 * FYRD_FIELD_SIZE(type) - 1);
    int64_t number = (int64_t)((bits ^ sign) - sign);
    union {
        uint32_t bits;
        float value;
    } single = {(uint32_t)bits};
    union {
        uint64_t bits;
        double value;
    } twice = {bits};
    struct phrase phrase;
    if (type == FYRD_F32 || type == FYRD_F64)
        snprintf(phrase.text, sizeof phrase.text, "%g", type == FYRD_F32 ? single.value : twice.value);
    else if (look->fraction > 1)
        phrase = labels_decimal((is_signed ? (double)number : (double)bits) / look->fraction, 3);
    else if (is_signed)
        snprintf(phrase.text, sizeof phrase.text, "%" PRId64, number);
    else
        phrase = labels_whole(bits);
    return phrase;
}

static struct phrase value_of(const struct field_look *look, const struct labels *labels, uint64_t bits)
{
    fyrd_field_type type = look->field->type;
    if (type == FYRD_BOOL)
        return words_plain(labels->text[bits ? LABEL_YES : LABEL_NO]);
    if (!bits && (type == FYRD_ENTITY || look->meaning.or_none))
        return words_plain(labels->text[LABEL_NONE]);
    if (type == FYRD_ENTITY)
        return labels_whole(fyrd_entity_index(bits));
    bits -= look->meaning.or_none;
    return has_names(look->meaning.domain) ? name_of(look->meaning.domain, bits) : number_of(look, bits);
}

static void add_to_list(struct phrase *list, const char *item)
{
    *list = words_fill(list->text[0] ? "$1, $2" : "$2", list->text, item);
}

struct phrase field_line_text(const struct field_look *look, const struct labels *labels, const void *component,
                              uint32_t line)
{
    const fyrd_field *field = look->field;
    uint32_t width = 8 * FYRD_FIELD_SIZE(field->type);
    struct phrase list = {""};
    for (uint32_t index = line * look->run; index < min_u32((line + 1) * look->run, field->count); index++) {
        uint64_t bits = field_bits(field, component, index);
        if (!look->meaning.is_set)
            add_to_list(&list, value_of(look, labels, bits).text);
        for (; look->meaning.is_set && bits; bits &= bits - 1)
            add_to_list(&list, name_of(look->meaning.domain, index * width + (uint32_t)__builtin_ctzll(bits)).text);
    }
    return list.text[0] ? list : words_plain(labels->text[LABEL_NONE]);
}
