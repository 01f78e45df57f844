/* Starts with all non-terminals in one class, and splits classes until their members agree. */
#include "constraint/merge.h"

#include <stdlib.h>

#include "base/allowance.h"
#include "base/table.h"
#include "grammar/builder.h"

static void describe(sunder_buffer *out, const sunder_grammar *grammar, uint32_t number,
                     const uint32_t *classes)
{
    const sunder_nonterminal *own = &grammar->nonterminals[number];
    const uint64_t context[] = {(uintptr_t)own->type, own->position, own->depth, own->size,
                                own->bound,           own->scope};
    sunder_buffer_add(out, context, sizeof context);
    sunder_pack_string(out, own->parent ? own->parent : "");
    SUNDER_EACH_RULE (rule, grammar, number) {
        const uint64_t words[] = {(uintptr_t)rule->head, (uint64_t)rule->cost, rule->arity};
        sunder_buffer_add(out, words, sizeof words);
        for (uint32_t i = 0; i < rule->arity; i++)
            sunder_buffer_add(out, &classes[rule->arguments[i]], sizeof *classes);
    }
}

/* Classes are numbered as their first members come. Release with free. */
static uint32_t *classify(const sunder_grammar *grammar)
{
    uint32_t *classes = SUNDER_NEW(uint32_t, grammar->nonterminal_count);
    sunder_buffer key = {0};
    for (uint32_t count = 1, before = 0; count != before && sunder_claim_time(0);) {
        uint32_t *finer = SUNDER_NEW(uint32_t, grammar->nonterminal_count);
        sunder_table seen = {0};
        for (uint32_t i = 0; i < grammar->nonterminal_count; i++) {
            key.count = 0;
            describe(&key, grammar, i, classes);
            finer[i] = sunder_table_intern(&seen, key.items, key.count);
        }
        before = count;
        count = seen.count;
        sunder_table_release(&seen);
        free(classes);
        classes = finer;
    }
    free(key.items);
    return classes;
}

sunder_grammar *sunder_grammar_merge(sunder_grammar *grammar)
{
    uint32_t *classes = classify(grammar);
    sunder_builder builder = {0};
    for (uint32_t n = 0; n < grammar->nonterminal_count && !sunder_is_overdue(); n++) {
        if (classes[n] < builder.nonterminals.count)
            continue;
        sunder_builder_nonterminal(&builder, grammar->nonterminals[n]);
        SUNDER_EACH_RULE (rule, grammar, n) {
            uint32_t arguments[SUNDER_MAX_ARITY];
            for (uint32_t i = 0; i < rule->arity; i++)
                arguments[i] = classes[rule->arguments[i]];
            sunder_builder_rule(&builder, classes[n],
                                (sunder_rule){rule->head, arguments, rule->arity, rule->cost});
        }
    }
    sunder_grammar *merged =
        sunder_is_overdue() ? NULL : sunder_builder_finish(&builder, grammar->type);
    free(classes);
    sunder_grammar_free(grammar);
    return merged;
}
