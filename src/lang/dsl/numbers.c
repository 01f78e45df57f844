/* The directives that set numbers: bounds, how much to mine, and weights. */
#include <stdlib.h>
#include <string.h>

#include "lang/dsl/reader.h"

enum {
    MAX_TYPE_SIZE = 8,
    MAX_LAMBDA_DEPTH = 3,
    MAX_BOUND = 1000,
    MAX_MINED = 100,
    MAX_WEIGHT = 1000000,
};

static bool read_count(sunder_dsl_reader *in, const sunder_expression *word, const char *what,
                       int least, int most, uint32_t *count)
{
    char *end = NULL;
    const long number = strtol(word->atom, &end, 10);
    if (!sunder_dsl_is_first(in, "count", what))
        return SUNDER_DSL_FAIL(in, word, "%s is given twice", what);
    if (*end || number < least || number > most)
        return SUNDER_DSL_FAIL(in, word, "%s is a number from %d to %d, not '%s'", what, least,
                               most, word->atom);
    *count = (uint32_t)number;
    return true;
}

bool sunder_dsl_read_type_size(sunder_dsl_reader *in, const sunder_expression *item)
{
    return read_count(in, item, "the type size", 1, MAX_TYPE_SIZE, &in->dsl->type_size);
}

bool sunder_dsl_read_lambda_depth(sunder_dsl_reader *in, const sunder_expression *item)
{
    return read_count(in, item, "the depth of lambdas", 0, MAX_LAMBDA_DEPTH,
                      &in->dsl->lambda_depth);
}

bool sunder_dsl_read_depth(sunder_dsl_reader *in, const sunder_expression *item)
{
    return read_count(in, item, "the bound on depth", 0, MAX_BOUND, &in->dsl->depth);
}

bool sunder_dsl_read_size(sunder_dsl_reader *in, const sunder_expression *item)
{
    return read_count(in, item, "the bound on size", 0, MAX_BOUND, &in->dsl->size);
}

bool sunder_dsl_read_variable_depth(sunder_dsl_reader *in, const sunder_expression *item)
{
    return read_count(in, item, "the least depth of an input", 0, MAX_BOUND,
                      &in->dsl->variable_depth);
}

bool sunder_dsl_read_mined(sunder_dsl_reader *in, const sunder_expression *item)
{
    const bool strings = sunder_expression_starts_with(item, "string");
    if (item->count != 2 || !item->items[1].atom ||
        !(strings || sunder_expression_starts_with(item, "int")))
        return SUNDER_DSL_FAIL(in, item, "expected (string N) or (int N)");
    return read_count(in, &item->items[1],
                      strings ? "the number of strings to mine" : "the number of integers to mine",
                      0, MAX_MINED, strings ? &in->dsl->mined_strings : &in->dsl->mined_integers);
}

double *sunder_dsl_class_weight(sunder_dsl *dsl, const char *word)
{
    if (strcmp(word, "inputs") == 0)
        return &dsl->input_weight;
    if (strcmp(word, SUNDER_LAMBDA_NAME) == 0)
        return &dsl->lambda_weight;
    if (strcmp(word, SUNDER_BOUND_NAME) == 0)
        return &dsl->bound_weight;
    return strcmp(word, "mined") == 0 ? &dsl->mined_weight : NULL;
}

static bool set_weight(sunder_dsl_reader *in, const sunder_expression *item, double number)
{
    const char *name = sunder_expression_text(&in->dsl->arena, item);
    sunder_dsl_entry *entry = sunder_dsl_find_entry(in, item);
    double *weight = entry ? &entry->weight : sunder_dsl_class_weight(in->dsl, name);
    if (!weight)
        return SUNDER_DSL_FAIL(
            in, item, "'%s' is not in this DSL, nor 'inputs', 'mined', 'lambda' or 'bound'", name);
    if (!sunder_dsl_is_first(in, "weight", entry ? entry->name : name))
        return SUNDER_DSL_FAIL(in, item, "'%s' has two weights", name);
    *weight = number;
    return true;
}

bool sunder_dsl_read_weights(sunder_dsl_reader *in, const sunder_expression *item)
{
    if (item->count < 2 || !item->items[0].atom)
        return SUNDER_DSL_FAIL(in, item,
                               "expected a weight and what has it, as in (4 SORT inputs)");
    char *end = NULL;
    const double number = strtod(item->items[0].atom, &end);
    if (*end || !(number >= 1.0 / MAX_WEIGHT && number <= MAX_WEIGHT))
        return SUNDER_DSL_FAIL(in, &item->items[0], "a weight is a number from %f to %d, not '%s'",
                               1.0 / MAX_WEIGHT, MAX_WEIGHT, item->items[0].atom);
    for (size_t i = 1; i < item->count; i++)
        if (!set_weight(in, &item->items[i], number))
            return false;
    return true;
}
