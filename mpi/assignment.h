/* All that a rank needs to search a share, so that it reads no files. */
#pragma once

#include "guide/guidance.h"
#include "mpi/messages.h"

/* The part that is the same for every share of a task, and so is packed once. */
typedef struct sunder_packed_problem {
    sunder_buffer grammar;
    sunder_buffer examples;
    sunder_search_settings settings;
    sunder_guidance guidance;
} sunder_packed_problem;

void sunder_assignment_pack(sunder_buffer *out, const sunder_packed_problem *problem,
                            const sunder_share *share, sunder_limits limits, bool model_shelved);

/* All zeros is an empty one. */
typedef struct sunder_assignment {
    sunder_problem problem; /* without a listener */
    sunder_share share;
    sunder_limits limits;
    /* What those point to. */
    sunder_grammar *grammar;
    sunder_buffer packed_grammar; /* to recognise it: the tasks of a suite share a few grammars */
    sunder_prefixes prefixes;
    sunder_guidance guidance;
    sunder_scout scouts[SUNDER_MAX_SCOUTS];
    sunder_arena arena;
} sunder_assignment;

/* Replaces what `assignment` held. Its model goes on the shelf. */
void sunder_assignment_unpack(sunder_assignment *assignment, sunder_cursor *in,
                              sunder_shelf *shelf);
void sunder_assignment_release(sunder_assignment *assignment);
