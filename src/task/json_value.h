/* Values in JSON, and the types that they reveal. */
#pragma once

#include "base/json_document.h"
#include "task/task.h"

/* What is known of a type of data: so many lists around a scalar. While the scalar is unknown,
 * there may be more lists. All zeros is no knowledge. */
typedef struct sunder_json_shape {
    uint32_t depth;
    const sunder_type *scalar;
} sunder_json_shape;

sunder_json_shape sunder_json_shape_of(const sunder_type *type);
/* `open` stands in for a scalar that is unknown. */
const sunder_type *sunder_json_shape_type(sunder_arena *arena, sunder_json_shape shape,
                                          const sunder_type *open);

/* Reads a value that must agree with `shape`, and adds to the shape what the value shows. */
bool sunder_document_value(const sunder_document *document, const cJSON *node, sunder_arena *arena,
                           sunder_json_shape *shape, sunder_value *value, sunder_error *error);

/* Appends the array that a task has under `examples`. */
void sunder_examples_print(sunder_buffer *out, const sunder_examples *examples);
