#include "search/harness.h"

#include <stdlib.h>

#include "grammar/builder.h"
#include "testing.h"

void transcript_release(transcript *heard)
{
    free(heard->programs.items);
    sunder_arena_release(&heard->arena);
}

static bool note(void *context, const sunder_find *find)
{
    transcript *heard = context;
    sunder_buffer text = {0};
    sunder_term_print(&text, find->program);
    const char *kept = sunder_arena_string(&heard->arena, text.items, text.count);
    SUNDER_PUSH(&heard->programs, (heard_program){kept, find->cost, find->passed});
    free(text.items);
    return !heard->pauses;
}

sunder_problem plain_problem(const sunder_grammar *grammar, sunder_method method, transcript *heard)
{
    return (sunder_problem){
        .grammar = grammar,
        .examples = {.type = grammar->type},
        .settings = {.method = method, .memory = 1 << 28, .max_cost = SUNDER_COST_INFINITE},
        .listener = heard ? note : NULL,
        .context = heard,
    };
}

outcome run_search(const sunder_problem *problem, const sunder_share *share, uint64_t limit)
{
    sunder_error error;
    const sunder_share whole = {.count = 1};
    sunder_search *search = sunder_search_new(problem, share ? share : &whole, &error);
    assert_non_null(search);
    outcome end = {.state = SUNDER_SEARCH_RUNNING};
    for (uint64_t step = 0; end.state == SUNDER_SEARCH_RUNNING && end.programs < limit; step++) {
        uint64_t allowance = SUNDER_MIN(step * step % 997, limit - end.programs);
        end.state = sunder_search_step(search, allowance);
        assert_in_range(sunder_search_programs(search), end.programs, end.programs + allowance);
        assert_true(sunder_search_floor(search) >= end.floor);
        end.programs = sunder_search_programs(search);
        end.floor = sunder_search_floor(search);
    }
    end.position = sunder_search_position(search);
    sunder_search_free(search);
    return end;
}

sunder_grammar *sketch_grammar(const rule_sketch *rules, uint32_t count)
{
    sunder_builder builder = {0};
    for (uint32_t i = 0; i < count; i++) {
        while (builder.nonterminals.count <= rules[i].owner)
            sunder_builder_nonterminal(&builder, (sunder_nonterminal){.type = &sunder_int_type});
        const sunder_term head = {.kind = SUNDER_TERM_INPUT, .index = i};
        sunder_builder_rule(&builder, rules[i].owner,
                            (sunder_rule){sunder_arena_copy(&builder.arena, &head, sizeof head),
                                          rules[i].arguments, rules[i].arity,
                                          sunder_cost_of_bits(rules[i].bits)});
    }
    return sunder_builder_finish(&builder, &sunder_int_type);
}
