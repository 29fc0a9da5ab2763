// A field's values as text, from its description alone.
#ifndef FYRD_GAME_PROBE_VALUES_H
#define FYRD_GAME_PROBE_VALUES_H

#include "game/probe/labels.h"
#include "game/sim/domains.h"

// What a field's unit says, worked out once. An array takes a line for every `run` of its values.
struct field_look {
    const fyrd_field *field;
    struct meaning meaning;
    uint32_t run;
    uint32_t fraction; // the values are in 1/fraction of `unit`; or 1
    char unit[32];     // "" where the values have names
};

struct field_look field_look_of(const fyrd_field *field, const struct domains *domains);

// Zeros at the end of an array get no lines.
uint32_t field_line_count(const struct field_look *look, const void *component);

// "paid[wood]", "plans[2]", or the name alone.
struct phrase field_line_name(const struct field_look *look, uint32_t line);

// An entity is its index.
struct phrase field_line_text(const struct field_look *look, const struct labels *labels, const void *component,
                              uint32_t line);

// The bytes of one value, as an unsigned number.
uint64_t field_bits(const fyrd_field *field, const void *component, uint32_t index);

#endif
