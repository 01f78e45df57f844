/* What constraints are measured against: lists all of `arithmetic` up to a size, checks each whole
 * program, and prints how many pass. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "constraint/filter.h"
#include "constraint/rider.h"
#include "grammar/compile.h"
#include "search/heap/enumerator.h"

int main(int count, char **words)
{
    if (count != 2)
        return EXIT_FAILURE;
    sunder_error error;
    sunder_dsl *dsl = sunder_dsl_load("arithmetic", &error);
    sunder_weights *weights = sunder_weights_load("uniform", 0, &error);
    const sunder_bounds bounds = {.size = (uint32_t)strtoul(words[1], NULL, 10)};
    sunder_grammar *grammar = sunder_grammar_compile(
        dsl, sunder_type_parse(&dsl->arena, "int -> int", &error), &bounds, weights, &error);
    sunder_enumerator *enumerator = sunder_enumerator_new(grammar, NULL, SIZE_MAX);
    sunder_rider_attach(grammar, dsl, &dsl->constraints);
    sunder_filter *filter = sunder_filter_new(grammar);

    uint64_t passed = 0;
    for (sunder_cost cost = 0; sunder_enumerator_next(enumerator, &cost) == SUNDER_SEARCH_RUNNING;)
        passed += sunder_filter_admits(filter, sunder_enumerator_derivation(enumerator));
    printf("%" PRIu64 "\n", passed);

    sunder_filter_free(filter);
    sunder_enumerator_free(enumerator);
    sunder_grammar_free(grammar);
    sunder_weights_free(weights);
    sunder_dsl_free(dsl);
    return EXIT_SUCCESS;
}
