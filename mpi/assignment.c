#include "mpi/assignment.h"

#include <stdlib.h>
#include <string.h>

static void pack_share(sunder_buffer *out, const sunder_share *share)
{
    sunder_pack_word(out, share->index);
    sunder_pack_word(out, share->count);
    sunder_buffer_add(out, &share->from, sizeof share->from);
    sunder_pack_word(out, share->prefixes != NULL);
    if (share->prefixes)
        sunder_prefixes_pack(out, share->prefixes);
}

static void unpack_share(sunder_assignment *assignment, sunder_cursor *in)
{
    sunder_share *share = &assignment->share;
    share->index = (uint32_t)sunder_unpack_word(in);
    share->count = (uint32_t)sunder_unpack_word(in);
    sunder_unpack_bytes(in, &share->from, sizeof share->from);
    share->prefixes = sunder_unpack_word(in) ? &assignment->prefixes : NULL;
    if (share->prefixes)
        assignment->prefixes = sunder_prefixes_unpack(in, assignment->grammar, &assignment->arena);
}

static void release_grammar(sunder_assignment *assignment)
{
    if (assignment->grammar)
        sunder_grammar_free(assignment->grammar);
    assignment->packed_grammar.count = 0;
}

static void unpack_grammar(sunder_assignment *assignment, sunder_cursor *in)
{
    const size_t size = sunder_unpack_word(in);
    sunder_buffer *known = &assignment->packed_grammar;
    if (size == known->count && memcmp(in->next, known->items, size) == 0) {
        in->next += size;
        return;
    }
    release_grammar(assignment);
    sunder_buffer_add(known, in->next, size);
    assignment->grammar = sunder_grammar_unpack(in);
}

void sunder_assignment_pack(sunder_buffer *out, const sunder_packed_problem *problem,
                            const sunder_share *share, sunder_limits limits, bool model_shelved)
{
    sunder_buffer_add(out, &limits, sizeof limits);
    sunder_buffer_add(out, &problem->settings, sizeof problem->settings);
    sunder_pack_word(out, problem->grammar.count);
    sunder_buffer_add(out, problem->grammar.items, problem->grammar.count);
    sunder_buffer_add(out, problem->examples.items, problem->examples.count);
    pack_share(out, share);
    sunder_guidance_pack(out, &problem->guidance, model_shelved);
}

void sunder_assignment_unpack(sunder_assignment *assignment, sunder_cursor *in, sunder_shelf *shelf)
{
    sunder_problem *problem = &assignment->problem;
    sunder_arena_reset(&assignment->arena);
    sunder_unpack_bytes(in, &assignment->limits, sizeof assignment->limits);
    sunder_unpack_bytes(in, &problem->settings, sizeof problem->settings);
    unpack_grammar(assignment, in);
    problem->grammar = assignment->grammar;
    problem->examples = sunder_examples_unpack(in, &assignment->arena);
    unpack_share(assignment, in);
    assignment->guidance = sunder_guidance_unpack(in, shelf, &assignment->arena);
    problem->scouts = assignment->scouts;
    problem->scout_count =
        sunder_guidance_scouts(&assignment->guidance, problem, assignment->scouts);
}

void sunder_assignment_release(sunder_assignment *assignment)
{
    release_grammar(assignment);
    free(assignment->packed_grammar.items);
    sunder_arena_release(&assignment->arena);
}
