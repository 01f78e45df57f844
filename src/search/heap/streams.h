/* The insides of an enumerator, which enumerator.c explains. */
#pragma once

#include "constraint/filter.h"
#include "search/budget.h"
#include "search/heap/enumerator.h"
#include "search/heap/queue.h"

typedef struct stream {
    sunder_points programs; /* so far; the root keeps none */
    sunder_points queue;    /* its top is the latest program; empty before and after */
    size_t goal;            /* the programs to have before the stream that waits goes on */
    bool started;
    /* Where the grammar has checks. A program that fails one is dropped, or else kept as a stopgap,
     * without a spelling. All that is built on a stopgap fails too. */
    SUNDER_VECTOR(sunder_letter) letters;
    SUNDER_VECTOR(size_t) spelling_ends; /* by program */
    uint32_t dropped;                    /* since the last one that was kept */
    bool busy;                           /* it is moving on, or waits for another stream */
} stream;

typedef struct line {
    stream *source;      /* of the moving hole; NULL without holes */
    uint32_t production; /* a rule or, numbered after the rules, a prefix */
    uint32_t moving;     /* the hole whose index rises */
    uint32_t start;      /* that index at the first point */
    uint32_t tuple;      /* where the first point's indices are */
} line;

typedef struct subprogram {
    uint32_t nonterminal;
    uint32_t index;
} subprogram;

struct sunder_enumerator {
    const sunder_grammar *grammar;
    const sunder_prefixes *prefixes;
    sunder_budget budget;
    /* Streams make programs in batches, which keeps them in the cache, unless the grammar is
     * recursive: working ahead could then make a stream wait for itself. */
    size_t batch;
    /* By non-terminal. The first program needs no stream, which ends the recursion. */
    sunder_cost *first_costs;
    uint32_t *first_rules;
    stream *streams;
    stream root;
    SUNDER_VECTOR(line) lines;
    SUNDER_VECTOR(uint32_t) indices;
    /* Streams that each wait for the next. A stream waits only on behalf of a proper part of its
     * latest program, so none is here twice. */
    stream **waiting;
    sunder_filter *filter; /* NULL without checks */
    const sunder_letter *letters;
    SUNDER_VECTOR(sunder_letter) spelling;
    sunder_derivation derivation;
    SUNDER_VECTOR(subprogram) unwritten;
};

/* Whether a program passes the checks on its nodes. If so, `spelling` holds it. */
bool sunder_enumerator_spell(sunder_enumerator *enumerator, sunder_point point);
/* Files that spelling, or none, for a stream's next program. False if memory runs out. */
bool sunder_enumerator_keep_spelling(sunder_enumerator *enumerator, stream *self, bool admitted);

/* A rule reads as a prefix of one rule, which then points at `number`. */
static inline sunder_prefix production(const sunder_enumerator *enumerator, const uint32_t *number)
{
    const sunder_grammar *grammar = enumerator->grammar;
    if (enumerator->prefixes && *number >= grammar->rule_count)
        return enumerator->prefixes->items[*number - grammar->rule_count];
    const sunder_rule *rule = &grammar->rules[*number];
    return (sunder_prefix){number, rule->arguments, 1, rule->arity, rule->cost};
}
