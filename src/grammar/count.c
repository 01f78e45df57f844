#include "grammar/count.h"

#include <gmp.h>
#include <stdlib.h>

enum {
    MOST_DIGITS = 20000
};

/* Leaves `product` unspecified. */
static void count_programs(const sunder_grammar *grammar, uint32_t owner, mpz_t *counts,
                           mpz_t product)
{
    SUNDER_EACH_RULE (rule, grammar, owner) {
        mpz_set_ui(product, 1);
        for (uint32_t i = 0; i < rule->arity; i++)
            mpz_mul(product, product, counts[rule->arguments[i]]);
        mpz_add(counts[owner], counts[owner], product);
    }
}

bool sunder_grammar_count(const sunder_grammar *grammar, sunder_buffer *out, sunder_error *error)
{
    uint32_t *order = sunder_grammar_bottom_up(grammar);
    if (!order) {
        sunder_buffer_text(out, "infinite");
        return true;
    }
    mpz_t *counts = SUNDER_NEW(mpz_t, grammar->nonterminal_count);
    mpz_t product;
    mpz_init(product);
    /* No non-terminal has more programs than the start, so the first that has too many decides. */
    bool fits = true;
    uint32_t done = 0;
    for (; fits && done < grammar->nonterminal_count; done++) {
        mpz_init(counts[order[done]]);
        count_programs(grammar, order[done], counts, product);
        fits = mpz_sizeinbase(counts[order[done]], 10) <= MOST_DIGITS;
    }
    if (fits) {
        char digits[MOST_DIGITS + 2];
        sunder_buffer_text(out, mpz_get_str(digits, 10, counts[SUNDER_START]));
    }
    while (done-- > 0)
        mpz_clear(counts[order[done]]);
    mpz_clear(product);
    free(counts);
    free(order);
    return fits ||
           sunder_fail(error, "the number of programs has more than %d digits", MOST_DIGITS);
}
