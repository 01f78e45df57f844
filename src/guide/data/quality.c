#include "guide/data/quality.h"

#include <string.h>

static bool is_empty(const sunder_type *type, sunder_value value)
{
    if (type->kind == SUNDER_TYPE_STRING)
        return value.string->length == 0;
    return type->kind == SUNDER_TYPE_LIST && value.list->length == 0;
}

bool sunder_values_are_telling(const sunder_type *type, const sunder_value *values, uint32_t count)
{
    uint32_t empty = 0;
    bool differ = false;
    for (uint32_t i = 0; i < count; i++) {
        empty += is_empty(type, values[i]);
        differ = differ || !sunder_value_equal(type, values[0], values[i]);
    }
    return differ && 5 * empty <= 3 * count;
}

bool sunder_values_are_equal(const sunder_type *type, const sunder_value *a, const sunder_value *b,
                             uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (!sunder_value_equal(type, a[i], b[i]))
            return false;
    return true;
}

bool sunder_outputs_are_varied(const sunder_type *type, const sunder_value *outputs, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t alike = 1;
        for (uint32_t j = i + 1; j < count; j++)
            alike += sunder_value_equal(type, outputs[i], outputs[j]);
        if (4 * alike > 3 * count)
            return false;
    }
    return sunder_values_are_telling(type, outputs, count);
}

static bool gives(const sunder_term *program, const sunder_inputs *inputs, const sunder_value *row,
                  const sunder_type *type, sunder_value output)
{
    sunder_machine machine = sunder_inputs_machine(inputs);
    sunder_value result;
    return sunder_evaluate(&machine, program, row, &result) &&
           sunder_value_equal(type, output, result);
}

bool sunder_program_gives(const sunder_term *program, const sunder_inputs *inputs,
                          const sunder_type *type, const sunder_value *outputs)
{
    for (uint32_t i = 0; i < inputs->count; i++)
        if (!gives(program, inputs, inputs->rows[i], type, outputs[i]))
            return false;
    return true;
}

bool sunder_inputs_all_matter(const sunder_term *program, const sunder_inputs *inputs,
                              const sunder_type *type, const sunder_value *outputs)
{
    for (uint32_t input = 0; input < inputs->arity; input++) {
        bool matters = false;
        for (uint32_t i = 0; i < inputs->count && !matters; i++) {
            sunder_value row[SUNDER_MAX_GENERATED_INPUTS];
            memcpy(row, inputs->rows[i], sizeof row);
            row[input] = inputs->rows[(i + 1) % inputs->count][input];
            matters = !gives(program, inputs, row, type, outputs[i]);
        }
        if (!matters)
            return false;
    }
    return true;
}
