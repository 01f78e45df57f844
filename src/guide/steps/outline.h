/* Any value as a short run of numbers, with the transforms of it that features compare. */
#pragma once

#include "lang/value.h"

/* The length of a run. Only of a flat list are further items read. */
#define SUNDER_OUTLINE_ITEMS 32
/* The most places of one example. They are copied at once, so arrays have that much to spare. */
#define SUNDER_STRETCH 16

typedef enum sunder_run {
    SUNDER_RUN_ITEMS,
    SUNDER_RUN_REVERSED,
    SUNDER_RUN_SORTED,
    SUNDER_RUN_DIFFERENCES, /* from the item before, or from 0 */
    SUNDER_RUN_SUMS,        /* these three are of the items so far */
    SUNDER_RUN_MAXIMA,
    SUNDER_RUN_MINIMA,
    SUNDER_RUN_MAGNITUDES,
    SUNDER_RUNS,
} sunder_run;

typedef enum sunder_figure {
    SUNDER_FIGURE_LENGTH,
    SUNDER_FIGURE_FIRST,
    SUNDER_FIGURE_LAST,
    SUNDER_FIGURE_LEAST,
    SUNDER_FIGURE_GREATEST,
    SUNDER_FIGURE_SUM,
    SUNDER_FIGURE_POSITIVES, /* these are counts */
    SUNDER_FIGURE_NEGATIVES,
    SUNDER_FIGURE_EVENS,
    SUNDER_FIGURE_ODDS,
    SUNDER_FIGURE_ZEROS,
    SUNDER_FIGURE_DISTINCT,
    SUNDER_FIGURES,
} sunder_figure;

/* What is missing is NaN, which no comparison holds for. */
typedef struct sunder_outline {
    uint32_t count;
    uint32_t counted; /* the items that the figures are of */
    int32_t items[SUNDER_OUTLINE_ITEMS];
    float runs[SUNDER_RUNS][SUNDER_OUTLINE_ITEMS];
    float figures[SUNDER_FIGURES];
    bool thinned; /* it is of a long list, or of one beside a long target */
    /* Only then: the first two runs, shifted to end where the target does. */
    float ends[SUNDER_RUN_REVERSED + 1][SUNDER_STRETCH];
} sunder_outline;

/* The length of a target that is a flat list; else 0. */
size_t sunder_outline_span(const sunder_type *type, sunder_value target);

/* A scalar is one item, a string its characters, a nested list its innermost items, and an opaque
 * value its hash. Numbers are clamped to what a float holds exactly.
 *
 * The start of a long list says little: once sorted, it is one number over and over. So if `span`
 * is longer than a run, a flat list is read at even steps, a stretch of which covers the span. */
void sunder_outline_draw(sunder_outline *outline, const sunder_type *type, sunder_value value,
                         size_t span);
