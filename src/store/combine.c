#include "store/combine.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/table.h"

/* Gives the key a new value in its old place. A NULL value removes it. */
static void set(cJSON *record, const char *key, cJSON *value)
{
    if (!value)
        cJSON_DeleteItemFromObjectCaseSensitive(record, key);
    else if (sunder_record_item(record, key))
        cJSON_ReplaceItemInObjectCaseSensitive(record, key, value);
    else
        cJSON_AddItemToObject(record, key, value);
}

/* The highest among its shares is the task's, so it is exhausted only if they all are. */
static int precedence(sunder_status status)
{
    static const int order[] = {
        [SUNDER_EXHAUSTED] = 0,   [SUNDER_LIMIT] = 1, [SUNDER_TIMEOUT] = 2,
        [SUNDER_INTERRUPTED] = 3, [SUNDER_ERROR] = 4, [SUNDER_CONTRADICTORY] = 5,
        [SUNDER_SOLVED] = 6,
    };
    return order[status];
}

static bool decides_over(const cJSON *a, const cJSON *b)
{
    const int lead = precedence(sunder_record_status(a)) - precedence(sunder_record_status(b));
    return lead ? lead > 0 : sunder_record_number(a, "cost") < sunder_record_number(b, "cost");
}

static bool has_better_partial(const cJSON *a, const cJSON *b)
{
    a = sunder_record_item(a, "partial");
    b = sunder_record_item(b, "partial");
    if (!a || !b)
        return a;
    const double lead =
        sunder_record_number(a, "examples_passed") - sunder_record_number(b, "examples_passed");
    return lead != 0 ? lead > 0 : sunder_record_number(a, "cost") < sunder_record_number(b, "cost");
}

static uint32_t best_share(cJSON *const *shares, uint32_t count,
                           bool (*better)(const cJSON *, const cJSON *))
{
    uint32_t best = 0;
    for (uint32_t i = 1; i < count; i++)
        if (shares[i] && (!shares[best] || better(shares[i], shares[best])))
            best = i;
    return best;
}

static void add_partial(cJSON *merged, cJSON *const *shares, uint32_t count)
{
    const uint32_t best = best_share(shares, count, has_better_partial);
    const cJSON *partial = sunder_record_item(shares[best], "partial");
    if (!cJSON_IsObject(partial))
        return;
    cJSON *copy = cJSON_Duplicate(partial, true);
    set(copy, "rank", cJSON_CreateNumber(best));
    set(merged, "partial", copy);
}

typedef struct solution {
    const char *program;
    double cost;
    size_t arrival;
} solution;

typedef SUNDER_VECTOR(solution) solutions;

static int by_cost_then_arrival(const void *left, const void *right)
{
    const solution *a = left;
    const solution *b = right;
    if (a->cost != b->cost)
        return a->cost < b->cost ? -1 : 1;
    return (a->arrival > b->arrival) - (a->arrival < b->arrival);
}

static void gather_solutions(solutions *all, const cJSON *share)
{
    const cJSON *program = cJSON_GetArrayItem(sunder_record_item(share, "solutions"), 0);
    const cJSON *cost = cJSON_GetArrayItem(sunder_record_item(share, "solution_costs"), 0);
    for (; cJSON_IsString(program) && cost; program = program->next, cost = cost->next) {
        const solution found = {program->valuestring, cost->valuedouble, all->count};
        SUNDER_PUSH(all, found);
    }
}

/* Shares may find the same program: each builds the cheapest ones for itself. */
static void add_solutions(cJSON *merged, cJSON *const *shares, uint32_t count)
{
    solutions all = {0};
    for (uint32_t i = 0; i < count; i++)
        gather_solutions(&all, shares[i]);
    if (all.count)
        qsort(all.items, all.count, sizeof *all.items, by_cost_then_arrival);

    const double wanted =
        fmax(1, sunder_record_number(sunder_record_item(merged, "options"), "solutions"));
    cJSON *programs = cJSON_CreateArray();
    cJSON *costs = cJSON_CreateArray();
    sunder_table listed = {0};
    for (size_t i = 0; i < all.count && listed.count < wanted; i++) {
        const solution *next = &all.items[i];
        const uint32_t known = listed.count;
        if (sunder_table_intern(&listed, next->program, strlen(next->program)) < known)
            continue;
        cJSON_AddItemToArray(programs, cJSON_CreateString(next->program));
        cJSON_AddItemToArray(costs, cJSON_CreateNumber(next->cost));
    }
    set(merged, "solutions", programs);
    set(merged, "solution_costs", costs);
    sunder_table_release(&listed);
    free(all.items);
}

static double sum(double a, double b)
{
    return a + b;
}

/* As if the shares had been the ranks of one run. */
static void add_figures(cJSON *merged, cJSON *const *shares, uint32_t count)
{
    static const struct {
        const char *key;
        double (*fold)(double, double);
    } figures[] = {
        {"seconds", fmax},     {"programs", sum},      {"ranks", sum},         {"cpu_seconds", sum},
        {"peak_memory", fmax}, {"cost_reached", fmin}, {"stop_seconds", fmax},
    };
    for (size_t f = 0; f < SUNDER_LENGTH(figures); f++) {
        double total = NAN;
        for (uint32_t i = 0; i < count; i++) {
            const cJSON *item = sunder_record_item(shares[i], figures[f].key);
            if (item)
                total =
                    isnan(total) ? item->valuedouble : figures[f].fold(total, item->valuedouble);
        }
        set(merged, figures[f].key, isnan(total) ? NULL : cJSON_CreateNumber(total));
    }
}

static void add_by_share(cJSON *merged, const char *key, cJSON *const *shares, uint32_t count,
                         const char *share_key)
{
    cJSON *values = cJSON_CreateArray();
    for (uint32_t i = 0; i < count; i++)
        cJSON_AddItemToArray(values,
                             cJSON_CreateNumber(sunder_record_number(shares[i], share_key)));
    set(merged, key, values);
}

/* As "1, 4-7". Returns how many. */
static uint32_t print_missing(sunder_buffer *out, cJSON *const *shares, uint32_t count)
{
    uint32_t missing = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (shares[i])
            continue;
        if (i == 0 || shares[i - 1])
            sunder_buffer_format(out, "%s%u", missing ? ", " : "", i);
        else if (i + 1 == count || shares[i + 1])
            sunder_buffer_format(out, "-%u", i);
        missing++;
    }
    return missing;
}

static void note_missing(cJSON *merged, cJSON *const *shares, uint32_t count)
{
    sunder_buffer list = {0};
    const uint32_t missing = print_missing(&list, shares, count);
    if (!missing)
        return;
    cJSON *numbers = cJSON_CreateArray();
    for (uint32_t i = 0; i < count; i++)
        if (!shares[i])
            cJSON_AddItemToArray(numbers, cJSON_CreateNumber(i));
    set(merged, "missing_shares", numbers);
    set(merged, "cost_reached", NULL);
    if (precedence(sunder_record_status(merged)) < precedence(SUNDER_INTERRUPTED)) {
        set(merged, "status", cJSON_CreateString(sunder_status_name(SUNDER_INTERRUPTED)));
        set(merged, "message", NULL);
    }
    sunder_buffer message = {0};
    const char *before = sunder_record_text(merged, "message");
    if (before)
        sunder_buffer_format(&message, "%s; ", before);
    sunder_buffer_format(&message, "%s %s of %u %s missing", missing > 1 ? "shares" : "share",
                         list.items, count, missing > 1 ? "are" : "is");
    set(merged, "message", cJSON_CreateString(message.items));
    free(message.items);
    free(list.items);
}

cJSON *sunder_combine_shares(cJSON *const *shares, uint32_t count)
{
    const uint32_t decisive = best_share(shares, count, decides_over);
    cJSON *merged = cJSON_Duplicate(shares[decisive], true);
    cJSON *options = sunder_record_item(merged, "options");
    if (!sunder_record_text(options, "share"))
        return merged; /* it is of the whole grammar already */

    set(options, "share", cJSON_CreateNull());
    set(merged, "shares", cJSON_CreateNumber(count));
    if (sunder_record_status(merged) == SUNDER_SOLVED) {
        set(merged, "rank", cJSON_CreateNumber(decisive));
        add_solutions(merged, shares, count);
    } else {
        add_partial(merged, shares, count);
    }
    add_figures(merged, shares, count);
    add_by_share(merged, "rank_programs", shares, count, "programs");
    add_by_share(merged, "rank_cpu_seconds", shares, count, "cpu_seconds");
    note_missing(merged, shares, count);
    return merged;
}
