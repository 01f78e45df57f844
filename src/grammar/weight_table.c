#include "grammar/weight_table.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/json_document.h"
#include "grammar/logarithm.h"

static int compare_weights(const void *a, const void *b)
{
    return strcmp(((const sunder_weight *)a)->name, ((const sunder_weight *)b)->name);
}

static int compare_sections(const void *left, const void *right)
{
    const sunder_weight_section *a = left;
    const sunder_weight_section *b = right;
    const int order = strcmp(a->parent, b->parent);
    return order ? order : (a->position > b->position) - (a->position < b->position);
}

const sunder_weight_section *sunder_weight_table_find(const sunder_weight_table *table,
                                                      const char *parent, uint32_t position)
{
    const sunder_weight_section key = {.parent = parent, .position = position};
    return parent && table->context_count
               ? bsearch(&key, table->contexts, table->context_count, sizeof key, compare_sections)
               : NULL;
}

const sunder_cost *sunder_weight_section_find(const sunder_weight_section *section,
                                              const char *name)
{
    const sunder_weight key = {.name = name};
    const sunder_weight *found = section->count ? bsearch(&key, section->weights, section->count,
                                                          sizeof key, compare_weights)
                                                : NULL;
    if (found)
        return &found->cost;
    return section->has_default ? &section->default_cost : NULL;
}

static const char *keep(sunder_weight_table *table, const char *string)
{
    return sunder_arena_string(&table->arena, string, strlen(string));
}

/* Costs count down from the largest double, so that none is negative. */
static bool read_weight(const cJSON *json, sunder_cost *cost, sunder_error *error)
{
    if (!cJSON_IsNumber(json) || json->valuedouble < 0 || !isfinite(json->valuedouble))
        return sunder_fail(error, "the weight of \"%s\" must be a finite number, 0 or more",
                           json->string);
    *cost = json->valuedouble > 0
                ? sunder_cost_of_bits(DBL_MAX_EXP - sunder_log2(json->valuedouble))
                : SUNDER_COST_INFINITE;
    return true;
}

static bool read_weights(sunder_weight_table *table, sunder_weight_section *section,
                         const cJSON *json, sunder_error *error)
{
    if (!cJSON_IsObject(json))
        return sunder_fail(error, "\"weights\" must be an object, such as {\"SORT\": 2}");
    section->weights = SUNDER_ARENA_NEW(&table->arena, sunder_weight, cJSON_GetArraySize(json));
    for (const cJSON *item = json->child; item; item = item->next) {
        sunder_weight *weight = &section->weights[section->count++];
        weight->name = keep(table, item->string);
        if (!read_weight(item, &weight->cost, error))
            return false;
    }
    qsort(section->weights, section->count, sizeof *section->weights, compare_weights);
    for (size_t i = 1; i < section->count; i++)
        if (compare_weights(&section->weights[i - 1], &section->weights[i]) == 0)
            return sunder_fail(error, "\"%s\" has two weights", section->weights[i].name);
    return true;
}

static bool check_keys(const cJSON *json, bool top, sunder_error *error)
{
    static const char *const keys[] = {"contexts", "weights", "default", "parent", "position"};
    if (!cJSON_IsObject(json))
        return sunder_fail(error, "expected an object, such as {\"weights\": {\"SORT\": 2}}");
    for (const cJSON *item = json->child; item; item = item->next) {
        bool known = false;
        for (size_t i = top ? 0 : 1; i < (top ? 3 : SUNDER_LENGTH(keys)); i++)
            known |= strcmp(item->string, keys[i]) == 0;
        if (!known)
            return sunder_fail(error, "unknown key \"%s\"; expected \"weights\", \"default\"%s",
                               item->string,
                               top ? " or \"contexts\"" : ", \"parent\" or \"position\"");
        if (cJSON_GetObjectItemCaseSensitive(json, item->string) != item)
            return sunder_fail(error, "the key \"%s\" occurs twice", item->string);
    }
    return true;
}

static bool read_section(sunder_weight_table *table, sunder_weight_section *section,
                         const cJSON *json, sunder_error *error)
{
    if (!check_keys(json, section == &table->top, error))
        return false;
    const cJSON *fallback = cJSON_GetObjectItemCaseSensitive(json, "default");
    const cJSON *weights = cJSON_GetObjectItemCaseSensitive(json, "weights");
    section->has_default |= fallback != NULL;
    return (!fallback || read_weight(fallback, &section->default_cost, error)) &&
           (!weights || read_weights(table, section, weights, error));
}

static bool read_context(sunder_weight_table *table, sunder_weight_section *section,
                         const cJSON *json, sunder_error *error)
{
    if (!read_section(table, section, json, error))
        return false;
    const char *parent = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(json, "parent"));
    if (!parent)
        return sunder_fail(error, "\"parent\" must be the name of a primitive");
    section->parent = keep(table, parent);
    const cJSON *position = cJSON_GetObjectItemCaseSensitive(json, "position");
    const double number = cJSON_GetNumberValue(position);
    if (position && !(number >= 0 && number < SUNDER_ANY_POSITION && number == floor(number)))
        return sunder_fail(error, "\"position\" must be a whole number, counted from 0");
    section->position = position ? (uint32_t)number : SUNDER_ANY_POSITION;
    return true;
}

static bool read_contexts(sunder_weight_table *table, const cJSON *json, sunder_error *error)
{
    if (!cJSON_IsArray(json))
        return sunder_fail(error, "\"contexts\" must be an array");
    sunder_weight_section *contexts = table->contexts =
        SUNDER_ARENA_NEW(&table->arena, sunder_weight_section, cJSON_GetArraySize(json));
    for (const cJSON *item = json->child; item; item = item->next) {
        char place[40];
        snprintf(place, sizeof place, "contexts[%zu]", table->context_count);
        sunder_weight_section *section = &contexts[table->context_count++];
        *section = (sunder_weight_section){.place = keep(table, place)};
        if (!read_context(table, section, item, error))
            return sunder_fail_in(error, place);
    }
    qsort(contexts, table->context_count, sizeof *contexts, compare_sections);
    for (size_t i = 1; i < table->context_count; i++)
        if (compare_sections(&contexts[i - 1], &contexts[i]) == 0)
            return sunder_fail(error, "%s and %s have the same parent and position",
                               contexts[i - 1].place, contexts[i].place);
    return true;
}

bool sunder_weight_table_parse(sunder_weight_table *table, const char *text, sunder_error *error)
{
    sunder_document document;
    if (!sunder_document_parse(text, &document, error))
        return false;
    cJSON *json = document.root;
    table->top =
        (sunder_weight_section){.has_default = true, .default_cost = DBL_MAX_EXP * SUNDER_BIT};
    const cJSON *contexts = cJSON_GetObjectItemCaseSensitive(json, "contexts");
    const bool read = read_section(table, &table->top, json, error) &&
                      (!contexts || read_contexts(table, contexts, error));
    cJSON_Delete(json);
    return read;
}
