/* From a JSON object to a task. */
#include <string.h>

#include "base/spelling.h"
#include "task/completions.h"
#include "task/json.h"
#include "task/json_value.h"

typedef struct reader {
    const sunder_document *document;
    sunder_task *task;
    const char *arity_source; /* what fixed the number of inputs; NULL until something has */
    uint32_t arity;
    sunder_json_shape inputs[SUNDER_MAX_INPUTS];
    sunder_json_shape output;
    sunder_error *error;
} reader;

#define FAIL(in, node, ...)                                                    \
    (sunder_fail_at((in)->error, (in)->document->text,                         \
                    sunder_document_place((in)->document, node), __VA_ARGS__), \
     false)

/* Puts where the error lies before its message. */
static bool fail_within(reader *in, const char *part, uint32_t number)
{
    const sunder_error cause = *in->error;
    if (number > 0)
        sunder_fail(in->error, "%s %u: %s", part, number, cause.message);
    else
        sunder_fail(in->error, "%s: %s", part, cause.message);
    in->error->line = cause.line;
    in->error->column = cause.column;
    return false;
}

/* Other keys are left alone, unless one seems meant for this one. `*found` is NULL if absent. */
static bool find(reader *in, const cJSON *object, const char *key, const cJSON **found)
{
    const cJSON *misspelt = NULL;
    *found = NULL;
    for (const cJSON *member = object->child; member; member = member->next) {
        if (strcmp(member->string, key) != 0)
            misspelt = sunder_resembles(member->string, key) ? member : misspelt;
        else if (*found)
            return FAIL(in, member, "\"%s\" is given twice", key);
        else
            *found = member;
    }
    if (!*found && misspelt)
        return FAIL(in, misspelt, "unknown key \"%s\"; did you mean \"%s\"?", misspelt->string,
                    key);
    return true;
}

static bool require(reader *in, const cJSON *object, const char *key, const cJSON **found)
{
    return find(in, object, key, found) && (*found || FAIL(in, object, "\"%s\" is missing", key));
}

/* A null counts as absent. */
static bool find_optional(reader *in, const char *key, const cJSON **found)
{
    if (!find(in, in->document->root, key, found))
        return false;
    if (cJSON_IsNull(*found))
        *found = NULL;
    return true;
}

static bool find_string(reader *in, const char *key, const cJSON **found)
{
    if (!find_optional(in, key, found))
        return false;
    if (*found && !cJSON_IsString(*found))
        return FAIL(in, *found, "\"%s\" must be a string, not %s", key, sunder_json_kind(*found));
    return !*found || *(*found)->valuestring || FAIL(in, *found, "\"%s\" is empty", key);
}

/* Leaves `*string` as it is if the key is absent. */
static bool read_string(reader *in, const char *key, const char **string)
{
    const cJSON *node = NULL;
    if (!find_string(in, key, &node))
        return false;
    if (node)
        *string =
            sunder_arena_string(&in->task->arena, node->valuestring, strlen(node->valuestring));
    return true;
}

static bool add_sketch(reader *in, const cJSON *node)
{
    sunder_sketches *sketches = &in->task->sketches;
    if (!cJSON_IsString(node))
        return FAIL(in, node, "a sketch must be a string, not %s", sunder_json_kind(node));
    if (sketches->count == SUNDER_MAX_SKETCHES)
        return FAIL(in, node, "more than the limit of %d sketches", SUNDER_MAX_SKETCHES);
    sketches->items[sketches->count++] =
        sunder_arena_string(&in->task->arena, node->valuestring, strlen(node->valuestring));
    return true;
}

static bool read_sketches(reader *in)
{
    const cJSON *node = NULL;
    if (!find_optional(in, "sketch", &node))
        return false;
    if (!node || !cJSON_IsArray(node))
        return !node || add_sketch(in, node);
    for (const cJSON *item = node->child; item; item = item->next)
        if (!add_sketch(in, item))
            return false;
    return true;
}

/* Only training has a use for it, so nothing about it keeps a task from being solved. */
static void keep_solution(reader *in)
{
    const char *text =
        cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(in->document->root, "solution"));
    if (text)
        in->task->solution = sunder_arena_string(&in->task->arena, text, strlen(text));
}

static bool declare(reader *in, const cJSON *node, const sunder_type *type,
                    sunder_json_shape *shape)
{
    *shape = sunder_json_shape_of(type);
    type = shape->scalar;
    if (type->kind != SUNDER_TYPE_INT && type->kind != SUNDER_TYPE_BOOL &&
        type->kind != SUNDER_TYPE_STRING && type->kind != SUNDER_TYPE_OPAQUE)
        return FAIL(in, node,
                    "in \"type\", inputs and output are made of int, bool, string and list only, "
                    "or of plug-ins' types");
    if (shape->depth > SUNDER_MAX_LIST_DEPTH)
        return FAIL(in, node, "lists nest deeper than the limit of %d", SUNDER_MAX_LIST_DEPTH);
    return true;
}

static bool fix_arity(reader *in, const cJSON *node, uint32_t arity, const char *source)
{
    if (arity > SUNDER_MAX_INPUTS)
        return FAIL(in, node,
                    "%u inputs are more than the limit of %d; one list is written [[1, 2]]", arity,
                    SUNDER_MAX_INPUTS);
    in->arity = arity;
    in->arity_source = source;
    return true;
}

static bool read_type(reader *in)
{
    const cJSON *node = NULL;
    if (!find_string(in, "type", &node))
        return false;
    if (!node)
        return true;
    sunder_error cause;
    const sunder_type *type = sunder_type_parse(&in->task->arena, node->valuestring, &cause);
    if (!type)
        return FAIL(in, node, "in \"type\", at character %d: %s", cause.column, cause.message);
    if (!fix_arity(in, node, sunder_type_arity(type), "\"type\""))
        return false;
    for (uint32_t i = 0; i < in->arity; i++)
        if (!declare(in, node, sunder_type_parameter(type, i), &in->inputs[i]))
            return false;
    return declare(in, node, sunder_type_result(type), &in->output);
}

static bool read_inputs(reader *in, const cJSON *list, sunder_example *example)
{
    if (!cJSON_IsArray(list))
        return FAIL(in, list, "\"inputs\" must be a list with one item per input, not %s",
                    sunder_json_kind(list));
    const uint32_t count = (uint32_t)cJSON_GetArraySize(list);
    if (!in->arity_source && !fix_arity(in, list, count, "example 1"))
        return false;
    if (count != in->arity)
        return FAIL(in, list, "%u input%s, but %s has %u; one list is written [[1, 2]]", count,
                    count == 1 ? "" : "s", in->arity_source, in->arity);
    sunder_value *inputs = SUNDER_ARENA_NEW(&in->task->arena, sunder_value, count);
    example->inputs = inputs;
    uint32_t i = 0;
    for (const cJSON *node = list->child; node; node = node->next, i++)
        if (!sunder_document_value(in->document, node, &in->task->arena, &in->inputs[i], &inputs[i],
                                   in->error))
            return fail_within(in, "input", i + 1);
    return true;
}

static bool read_example(reader *in, const cJSON *object, sunder_example *example)
{
    if (!cJSON_IsObject(object))
        return FAIL(in, object, "expected {\"inputs\": [...], \"output\": ...}, not %s",
                    sunder_json_kind(object));
    const cJSON *inputs = NULL;
    const cJSON *output = NULL;
    if (!require(in, object, "inputs", &inputs) || !require(in, object, "output", &output) ||
        !read_inputs(in, inputs, example))
        return false;
    return sunder_document_value(in->document, output, &in->task->arena, &in->output,
                                 &example->output, in->error) ||
           fail_within(in, "output", 0);
}

static bool read_examples(reader *in, const cJSON *list, const char *noun,
                          sunder_examples *examples)
{
    if (!cJSON_IsArray(list))
        return FAIL(in, list, "\"%s\" must be a list, not %s", list->string,
                    sunder_json_kind(list));
    const int count = cJSON_GetArraySize(list);
    if (count > SUNDER_MAX_EXAMPLES)
        return FAIL(in, list, "%d %ss are more than the limit of %d", count, noun,
                    SUNDER_MAX_EXAMPLES);
    sunder_example *items = SUNDER_ARENA_NEW(&in->task->arena, sunder_example, count);
    examples->items = items;
    for (const cJSON *node = list->child; node; node = node->next)
        if (!read_example(in, node, &items[examples->count++]))
            return fail_within(in, noun, examples->count);
    return true;
}

/* A list that is empty wherever it occurs is taken to be of integers. */
static const sunder_type *inferred_type(const reader *in)
{
    sunder_arena *arena = &in->task->arena;
    const sunder_type *type = sunder_json_shape_type(arena, in->output, &sunder_int_type);
    for (uint32_t i = in->arity; i-- > 0;)
        type = sunder_function_type(
            arena, sunder_json_shape_type(arena, in->inputs[i], &sunder_int_type), type);
    return type;
}

static bool read_task(reader *in)
{
    const cJSON *root = in->document->root;
    sunder_task *task = in->task;
    if (!cJSON_IsObject(root))
        return FAIL(in, root, "a task is an object with \"examples\", not %s",
                    sunder_json_kind(root));
    const cJSON *examples = NULL;
    const cJSON *tests = NULL;
    if (!read_string(in, "name", &task->name) || !read_string(in, "dsl", &task->dsl) ||
        !read_sketches(in) || !read_type(in) || !require(in, root, "examples", &examples) ||
        !find_optional(in, "tests", &tests) ||
        !read_examples(in, examples, "example", &task->examples))
        return false;
    if (task->examples.count == 0)
        return FAIL(in, examples, "a task needs at least one example");
    if (tests && !read_examples(in, tests, "test", &task->tests))
        return false;
    task->examples.type = task->tests.type = inferred_type(in);
    keep_solution(in);
    sunder_task_identify(task);
    const cJSON *proposals = NULL;
    return find_optional(in, "proposals", &proposals) &&
           (!proposals || sunder_task_parse_completions(task, in->document, proposals, in->error));
}

sunder_task *sunder_document_task(const sunder_document *document, const char *name,
                                  sunder_error *error)
{
    sunder_task *task = SUNDER_NEW(sunder_task, 1);
    if (!read_task(&(reader){.document = document, .task = task, .error = error})) {
        sunder_task_free(task);
        return NULL;
    }
    if (!task->name)
        task->name = sunder_arena_string(&task->arena, name, strlen(name));
    return task;
}

sunder_task *sunder_task_parse(const char *text, const char *name, cJSON **json,
                               sunder_error *error)
{
    sunder_document document;
    if (!sunder_document_parse(text, &document, error))
        return NULL;
    sunder_task *task = sunder_document_task(&document, name, error);
    if (task && json)
        *json = document.root;
    else
        cJSON_Delete(document.root);
    return task;
}
