/* Whatever an LLM writes gives a proposal, and that gives weights. */
#include "guide/proposals/read.h"
#include "guide/proposals/weigh.h"
#include "harness.h"

void fuzz(const char *text, size_t size)
{
    (void)size;
    /* The one DSL has lambdas, and the other is much quicker. */
    const sunder_grammar *grammar = list_grammar(strstr(text, "lambda") ? "list" : "deepcoder");
    sunder_proposals proposals = sunder_proposals_read(grammar, &text, 1);
    assert(proposals.count == 1);
    const sunder_piece program = proposals.items[0].program;
    assert(program.length > 0);
    if (program.rules[0] != SUNDER_HOLE) {
        sunder_guided guided =
            sunder_proposals_weigh(grammar, &proposals, (sunder_weighing){.merging = true});
        check_grammar(guided.grammar);
        sunder_guided_release(&guided);
    }
    sunder_arena_release(&proposals.arena);
}
