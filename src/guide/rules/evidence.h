/* What a task's examples say, as features. */
#pragma once

#include "guide/rules/questions.h"
#include "task/task.h"

typedef struct sunder_evidence {
    uint32_t examples;
    uint32_t inputs;
    const sunder_view *views; /* for each example, those of its inputs and then of its output */
    const sunder_topic *input_topics;
    sunder_features features; /* one bag, whatever the order of the examples */
    sunder_clues clues;
    sunder_arena arena;
} sunder_evidence;

/* Borrows the examples. For a given number of inputs, it takes time linear in their size. */
sunder_evidence sunder_evidence_of(const sunder_examples *examples);
void sunder_evidence_release(sunder_evidence *evidence);

/* Adds to an open bag what speaks for a constant. */
void sunder_evidence_for(const sunder_evidence *evidence, const sunder_term *literal,
                         sunder_features *features);
