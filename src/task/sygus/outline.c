#include "task/sygus/outline.h"

#include <stdlib.h>
#include <string.h>

#include "base/table.h"
#include "grammar/logarithm.h"

#define UNREACHED UINT32_MAX

/* A rule that is one of several cannot be free, so a weight of 0 counts as this part of 1. */
enum {
    PARTS_OF_ONE = 4
};

#define EACH_PRODUCTION(production, list)              \
    for (sunder_sygus_rule *production = (list).items; \
         production && production < (list).items + (list).count; production++)

void sunder_sygus_outline_release(sunder_sygus_outline *outline)
{
    for (size_t i = 0; i < outline->count; i++)
        free(outline->items[i].productions.items);
    free(outline->items);
}

/* The rules of all that `origin` leads to by chains, each by its lightest way: Dijkstra's
 * algorithm. `distances` holds only UNREACHED, before and after. */
static sunder_sygus_rules unchained(const sunder_sygus_outline *outline, uint32_t origin,
                                    uint32_t *distances)
{
    sunder_sygus_rules found = {0};
    SUNDER_VECTOR(uint32_t) reached = {0};
    SUNDER_PUSH(&reached, origin);
    distances[origin] = 0;
    for (size_t done = 0; done < reached.count; done++) {
        size_t nearest = done;
        for (size_t i = done; i < reached.count; i++)
            nearest = distances[reached.items[i]] < distances[reached.items[nearest]] ? i : nearest;
        const uint32_t from = reached.items[nearest];
        reached.items[nearest] = reached.items[done];
        reached.items[done] = from;
        EACH_PRODUCTION(production, outline->items[from].productions)
        {
            const uint32_t weight = distances[from] + production->weight;
            const uint32_t to = production->arguments[0];
            if (production->head) {
                SUNDER_PUSH(&found, *production);
                found.items[found.count - 1].weight = weight;
                continue;
            }
            if (distances[to] == UNREACHED)
                SUNDER_PUSH(&reached, to);
            distances[to] = SUNDER_MIN(distances[to], weight);
        }
    }
    for (size_t i = 0; i < reached.count; i++)
        distances[reached.items[i]] = UNREACHED;
    free(reached.items);
    return found;
}

bool sunder_sygus_outline_unchain(sunder_sygus_outline *outline)
{
    uint32_t *distances = SUNDER_NEW(uint32_t, outline->count);
    for (size_t i = 0; i < outline->count; i++)
        distances[i] = UNREACHED;
    sunder_sygus_outline plain = {0};
    size_t total = 0;
    for (uint32_t i = 0; i < outline->count && total <= SUNDER_MAX_OUTLINE_RULES; i++) {
        SUNDER_PUSH(&plain, (sunder_sygus_choice){outline->items[i].type,
                                                  unchained(outline, i, distances)});
        total += plain.items[i].productions.count;
    }
    free(distances);
    sunder_sygus_outline_release(outline);
    *outline = plain;
    return total <= SUNDER_MAX_OUTLINE_RULES;
}

static bool can_finish(const sunder_sygus_choice *choice, const bool *productive)
{
    EACH_PRODUCTION(production, choice->productions)
    {
        uint32_t ready = 0;
        while (ready < production->arity && productive[production->arguments[ready]])
            ready++;
        if (ready == production->arity)
            return true;
    }
    return false;
}

bool *sunder_sygus_outline_productive(const sunder_sygus_outline *outline)
{
    bool *productive = SUNDER_NEW(bool, outline->count);
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0; i < outline->count; i++)
            if (!productive[i] && can_finish(&outline->items[i], productive))
                changed = productive[i] = true;
    }
    return productive;
}

/* The distinct rules of a choice when non-terminals of one class count as the same. Release with
 * free(items). */
static sunder_sygus_rules distinct_rules(const sunder_sygus_choice *choice, const uint32_t *classes)
{
    sunder_sygus_rules distinct = {SUNDER_NEW(sunder_sygus_rule, choice->productions.count), 0,
                                   choice->productions.count};
    sunder_table shapes = {0};
    EACH_PRODUCTION(production, choice->productions)
    {
        sunder_sygus_rule shape = {.head = production->head, .arity = production->arity};
        for (uint32_t i = 0; i < shape.arity; i++)
            shape.arguments[i] = classes[production->arguments[i]];
        const uint32_t number = sunder_table_intern(&shapes, &shape, sizeof shape);
        shape.weight = production->weight;
        if (number == distinct.count || shape.weight < distinct.items[number].weight)
            distinct.items[number] = shape;
        distinct.count = shapes.count;
    }
    sunder_table_release(&shapes);
    return distinct;
}

static int by_bytes(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(sunder_sygus_rule));
}

/* Parts the members of a class whose rules differ, and returns the number of classes. A head has
 * one type, so types need no care. Numbering begins at `start`. */
static uint32_t refine(const sunder_sygus_outline *outline, uint32_t start, uint32_t **classes)
{
    uint32_t *refined = SUNDER_NEW(uint32_t, outline->count);
    sunder_table rule_sets = {0};
    for (size_t turn = 0; turn < outline->count; turn++) {
        const size_t i = (start + turn) % outline->count;
        const sunder_sygus_rules rules = distinct_rules(&outline->items[i], *classes);
        qsort(rules.items, rules.count, sizeof *rules.items, by_bytes);
        refined[i] =
            sunder_table_intern(&rule_sets, rules.items, rules.count * sizeof *rules.items);
        free(rules.items);
    }
    const uint32_t count = rule_sets.count;
    sunder_table_release(&rule_sets);
    free(*classes);
    *classes = refined;
    return count;
}

/* From one class for all, so that twins that are each recursive stay together. */
static uint32_t *classify(const sunder_sygus_outline *outline, uint32_t start)
{
    uint32_t *classes = SUNDER_NEW(uint32_t, outline->count);
    for (uint32_t before = 0, count = 1; count > before;) {
        before = count;
        count = refine(outline, start, &classes);
    }
    return classes;
}

static bool has_free_choice(const sunder_grammar *grammar)
{
    for (uint32_t i = 0; i < grammar->nonterminal_count; i++)
        SUNDER_EACH_RULE (rule, grammar, i)
            if (rule->cost == 0 && grammar->nonterminals[i].rule_count > 1)
                return true;
    return false;
}

static double total_probability(const sunder_grammar *grammar, uint32_t nonterminal, int64_t bits)
{
    double total = 0;
    SUNDER_EACH_RULE (rule, grammar, nonterminal)
        total += sunder_exp2(-(double)(rule->cost * bits));
    return total;
}

/* Turns costs that are weights into bits. */
static void price(sunder_grammar *grammar)
{
    const bool in_parts = has_free_choice(grammar);
    for (uint32_t i = 0; in_parts && i < grammar->rule_count; i++)
        grammar->rules[i].cost = SUNDER_MAX(grammar->rules[i].cost * PARTS_OF_ONE, 1);
    int64_t bits = 1;
    for (uint32_t i = 0; i < grammar->nonterminal_count; i++)
        while (total_probability(grammar, i, bits) > 1)
            bits++;
    for (uint32_t i = 0; i < grammar->rule_count; i++)
        grammar->rules[i].cost *= bits * SUNDER_BIT;
}

sunder_grammar *sunder_sygus_outline_grammar(const sunder_sygus_outline *outline, uint32_t start,
                                             const sunder_type *type)
{
    uint32_t *classes = classify(outline, start);
    sunder_builder builder = {0};
    for (size_t turn = 0; turn < outline->count; turn++) {
        const size_t i = (start + turn) % outline->count;
        if (classes[i] < builder.nonterminals.count)
            continue;
        sunder_builder_nonterminal(&builder, (sunder_nonterminal){.type = outline->items[i].type});
        const sunder_sygus_rules rules = distinct_rules(&outline->items[i], classes);
        EACH_PRODUCTION(rule, rules)
        sunder_builder_rule(&builder, classes[i],
                            (sunder_rule){rule->head, rule->arguments, rule->arity, rule->weight});
        free(rules.items);
    }
    free(classes);
    sunder_grammar *grammar = sunder_builder_finish(&builder, type);
    price(grammar);
    return grammar;
}
