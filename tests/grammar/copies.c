#include "grammar/copies.h"

#include "testing.h"

static void assert_same_head(const sunder_term *a, const sunder_term *b)
{
    sunder_buffer texts[2] = {0};
    sunder_term_pack(&texts[0], a);
    sunder_term_pack(&texts[1], b);
    assert_int_equal(texts[0].count, texts[1].count);
    assert_memory_equal(texts[0].items, texts[1].items, texts[0].count);
    free(texts[0].items);
    free(texts[1].items);
}

void assert_copies(const sunder_guided *guided, const sunder_grammar *original)
{
    const sunder_grammar *grammar = guided->grammar;
    assert_int_equal(guided->origins[0], original->nonterminals[SUNDER_START].first_rule);
    for (uint32_t i = 0; i < grammar->rule_count; i++) {
        const sunder_rule *rule = &grammar->rules[i];
        const sunder_rule *origin = &original->rules[guided->origins[i]];
        assert_same_head(rule->head, origin->head);
        assert_int_equal(rule->arity, origin->arity);
        for (uint32_t j = 0; j < rule->arity; j++) {
            const sunder_nonterminal *below = &grammar->nonterminals[rule->arguments[j]];
            const sunder_nonterminal *wanted = &original->nonterminals[origin->arguments[j]];
            assert_true(sunder_type_equal(below->type, wanted->type));
            assert_int_equal(below->bound, wanted->bound);
            assert_int_equal(below->rule_count, wanted->rule_count);
            for (uint32_t k = 0; k < below->rule_count; k++)
                assert_int_equal(guided->origins[below->first_rule + k], wanted->first_rule + k);
        }
    }
    assert_int_equal(grammar->rider_size, original->rider_size);
    assert_memory_equal(grammar->rider, original->rider, original->rider_size);
}
