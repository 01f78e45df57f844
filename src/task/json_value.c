#include "task/json_value.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "lang/plugin/opaque.h"
#include "lang/plugin/registry.h"
#include "task/json.h"

typedef struct reader {
    const sunder_document *document;
    sunder_arena *arena;
    sunder_json_shape *shape;
    sunder_error *error;
} reader;

#define FAIL(in, node, ...)                                                                        \
    sunder_fail_at((in)->error, (in)->document->text, sunder_document_place((in)->document, node), \
                   __VA_ARGS__)

const sunder_type *sunder_json_shape_type(sunder_arena *arena, sunder_json_shape shape,
                                          const sunder_type *open)
{
    const sunder_type *type = shape.scalar ? shape.scalar : open;
    for (uint32_t i = 0; i < shape.depth; i++)
        type = sunder_list_type(arena, type);
    return type;
}

sunder_json_shape sunder_json_shape_of(const sunder_type *type)
{
    sunder_json_shape shape = {.scalar = type};
    for (; shape.scalar->kind == SUNDER_TYPE_LIST; shape.scalar = shape.scalar->element)
        shape.depth++;
    return shape;
}

static bool mismatch(reader *in, const cJSON *node, uint32_t depth)
{
    static const char *const nouns[] = {[SUNDER_TYPE_INT] = "an integer",
                                        [SUNDER_TYPE_BOOL] = "a boolean",
                                        [SUNDER_TYPE_STRING] = "a string",
                                        [SUNDER_TYPE_OPAQUE] = "a plug-in's value"};
    const sunder_type *type =
        sunder_json_shape_type(in->arena, *in->shape, sunder_variable_type(in->arena, 0));
    return FAIL(in, node, "expected %s, not %s, since the type is %s",
                depth < in->shape->depth ? "a list" : nouns[in->shape->scalar->kind],
                sunder_json_kind(node), sunder_type_text(in->arena, type));
}

/* Tools that keep all numbers as floats write 3 as 3.0. */
static bool read_integer(reader *in, const cJSON *node, int64_t *integer)
{
    const char *digits = sunder_document_place(in->document, node);
    char *end = NULL;
    errno = 0;
    *integer = strtoll(digits, &end, 10);
    const bool overflow = errno != 0;
    if (*end == '.')
        end += 1 + strspn(end + 1, "0");
    const size_t rest = strspn(end, "0123456789+-.eE");
    const int length = (int)(end + rest - digits);
    if (rest > 0)
        return FAIL(in, node, "%.*s is not written as an integer, and only integers are supported",
                    length, digits);
    return !overflow || FAIL(in, node, "%.*s does not fit in 64 bits", length, digits);
}

static bool read_string(reader *in, const cJSON *node, const sunder_string **string)
{
    *string = sunder_string_decode(in->arena, node->valuestring, strlen(node->valuestring));
    return *string || FAIL(in, node, "this string is not UTF-8");
}

static const sunder_type *scalar_type(const cJSON *node)
{
    if (cJSON_IsNumber(node))
        return &sunder_int_type;
    if (cJSON_IsString(node))
        return &sunder_string_type;
    if (cJSON_IsObject(node) && cJSON_GetArraySize(node) == 1)
        return sunder_opaque_type_find(node->child->string, strlen(node->child->string));
    return cJSON_IsBool(node) ? &sunder_bool_type : NULL;
}

static bool read_value(reader *in, const cJSON *node, uint32_t depth, sunder_value *value);

static bool read_opaque(reader *in, const cJSON *node, const sunder_type *type, sunder_value *value)
{
    sunder_json_shape shape = sunder_json_shape_of(type->form);
    sunder_value form = {0};
    if (!read_value(&(reader){in->document, in->arena, &shape, in->error}, node, 0, &form))
        return false;
    const char *complaint = sunder_opaque_read(in->arena, type, form, value);
    return !complaint || FAIL(in, node, "not a valid %s: %s", type->opaque->name, complaint);
}

static bool refuse(reader *in, const cJSON *node)
{
    if (cJSON_IsObject(node) && cJSON_GetArraySize(node) == 1)
        return FAIL(
            in, node,
            "an object is a value of a plug-in's type, and no --plugin adds the type \"%.60s\"",
            node->child->string);
    return FAIL(in, node, "values are integers, booleans, strings and lists, not %s",
                sunder_json_kind(node));
}

static bool read_list(reader *in, const cJSON *node, uint32_t depth, sunder_value *value)
{
    if (in->shape->scalar && depth >= in->shape->depth)
        return mismatch(in, node, depth);
    if (depth == SUNDER_MAX_LIST_DEPTH)
        return FAIL(in, node, "lists nest deeper than the limit of %d", SUNDER_MAX_LIST_DEPTH);
    in->shape->depth = SUNDER_MAX(in->shape->depth, depth + 1);
    sunder_value *items = sunder_list_new(in->arena, (size_t)cJSON_GetArraySize(node), value);
    for (const cJSON *item = node->child; item; item = item->next)
        if (!read_value(in, item, depth + 1, items++))
            return false;
    return true;
}

static bool read_value(reader *in, const cJSON *node, uint32_t depth, sunder_value *value)
{
    if (cJSON_IsArray(node))
        return read_list(in, node, depth, value);
    const sunder_type *scalar = scalar_type(node);
    if (!scalar)
        return refuse(in, node);
    if (depth != in->shape->depth || (in->shape->scalar && in->shape->scalar != scalar))
        return mismatch(in, node, depth);
    in->shape->scalar = scalar;
    if (cJSON_IsObject(node))
        return read_opaque(in, node->child, scalar, value);
    if (cJSON_IsString(node))
        return read_string(in, node, &value->string);
    value->integer = cJSON_IsTrue(node);
    return cJSON_IsBool(node) || read_integer(in, node, &value->integer);
}

bool sunder_document_value(const sunder_document *document, const cJSON *node, sunder_arena *arena,
                           sunder_json_shape *shape, sunder_value *value, sunder_error *error)
{
    return read_value(&(reader){document, arena, shape, error}, node, 0, value);
}

bool sunder_value_parse(sunder_arena *arena, const char *text, sunder_value *value,
                        const sunder_type **type, sunder_error *error)
{
    sunder_document document;
    if (!sunder_document_parse(text, &document, error))
        return false;
    sunder_json_shape shape = {0};
    const bool read = sunder_document_value(&document, document.root, arena, &shape, value, error);
    *type = sunder_json_shape_type(arena, shape, sunder_variable_type(arena, 0));
    cJSON_Delete(document.root);
    return read;
}

static void print_example(sunder_buffer *out, const sunder_type *type,
                          const sunder_example *example)
{
    sunder_buffer_text(out, "{\"inputs\": [");
    for (uint32_t i = 0; i < sunder_type_arity(type); i++) {
        sunder_buffer_text(out, i ? ", " : "");
        sunder_value_print(out, sunder_type_parameter(type, i), example->inputs[i]);
    }
    sunder_buffer_text(out, "], \"output\": ");
    sunder_value_print(out, sunder_type_result(type), example->output);
    sunder_buffer_text(out, "}");
}

void sunder_examples_print(sunder_buffer *out, const sunder_examples *examples)
{
    sunder_buffer_text(out, "[");
    for (uint32_t i = 0; i < examples->count; i++) {
        sunder_buffer_text(out, i ? ", " : "");
        print_example(out, examples->type, &examples->items[i]);
    }
    sunder_buffer_text(out, "]");
}
