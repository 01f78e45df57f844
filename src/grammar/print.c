#include "grammar/print.h"

#include <math.h>
#include <stdlib.h>

static void print_heading(sunder_buffer *out, const sunder_grammar *grammar, uint32_t number)
{
    const sunder_nonterminal *nonterminal = &grammar->nonterminals[number];
    sunder_buffer_format(out, "N%u: ", number);
    sunder_type_print(out, nonterminal->type);
    if (nonterminal->parent)
        sunder_buffer_format(out, ", argument %u of %s", nonterminal->position,
                             nonterminal->parent);
    if (nonterminal->bound)
        sunder_buffer_format(out, ", under %u bound name%s", nonterminal->bound,
                             nonterminal->bound > 1 ? "s" : "");
    if (nonterminal->depth)
        sunder_buffer_format(out, ", depth %u", nonterminal->depth);
    if (nonterminal->size)
        sunder_buffer_format(out, ", size %u", nonterminal->size);
    sunder_buffer_text(out, "\n");
}

static void print_head(sunder_buffer *out, const sunder_term *head, uint32_t bound)
{
    if (head->kind == SUNDER_TERM_LAMBDA)
        sunder_parameters_print(out, head, bound);
    else
        sunder_subterm_print(out, head, bound);
}

static void print_rule(sunder_buffer *out, const sunder_rule *rule, uint32_t bound)
{
    sunder_buffer_format(out, "  %-10.4g %s", exp2(-sunder_cost_bits(rule->cost)),
                         rule->arity ? "(" : "");
    print_head(out, rule->head, bound);
    for (uint32_t i = 0; i < rule->arity; i++)
        sunder_buffer_format(out, " N%u", rule->arguments[i]);
    sunder_buffer_text(out, rule->arity ? ")\n" : "\n");
}

static int compare_rules(const void *left, const void *right)
{
    const sunder_rule *a = *(const sunder_rule *const *)left;
    const sunder_rule *b = *(const sunder_rule *const *)right;
    return a->cost != b->cost ? (a->cost > b->cost) - (a->cost < b->cost) : (a > b) - (a < b);
}

void sunder_grammar_print(sunder_buffer *out, const sunder_grammar *grammar)
{
    const sunder_rule **sorted = SUNDER_NEW(const sunder_rule *, grammar->rule_count);
    for (uint32_t i = 0; i < grammar->nonterminal_count; i++) {
        print_heading(out, grammar, i);
        size_t count = 0;
        SUNDER_EACH_RULE (rule, grammar, i)
            sorted[count++] = rule;
        qsort(sorted, count, sizeof *sorted, compare_rules);
        for (size_t j = 0; j < count; j++)
            print_rule(out, sorted[j], grammar->nonterminals[i].bound);
    }
    free(sorted);
}

/* Prints the subterm that begins at rule `next` of the prefix, and returns where it ends. */
static uint32_t print_part(sunder_buffer *out, const sunder_grammar *grammar,
                           const sunder_prefix *prefix, uint32_t next, uint32_t bound)
{
    if (next == prefix->rule_count) {
        sunder_buffer_text(out, "?");
        return next;
    }
    const sunder_rule *rule = &grammar->rules[prefix->rules[next++]];
    sunder_buffer_text(out, rule->arity ? "(" : "");
    print_head(out, rule->head, bound);
    for (uint32_t i = 0; i < rule->arity; i++) {
        sunder_buffer_text(out, " ");
        next =
            print_part(out, grammar, prefix, next, grammar->nonterminals[rule->arguments[i]].bound);
    }
    sunder_buffer_text(out, rule->arity ? ")" : "");
    return next;
}

void sunder_prefix_print(sunder_buffer *out, const sunder_grammar *grammar,
                         const sunder_prefix *prefix)
{
    print_part(out, grammar, prefix, 0, 0);
}
