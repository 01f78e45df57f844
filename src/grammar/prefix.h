/* Parts of a grammar, as sets of unfinished programs. */
#pragma once

#include "grammar/grammar.h"

/* The start of a derivation. It stands for all the programs that complete it. */
typedef struct sunder_prefix {
    const uint32_t *rules;
    const uint32_t *holes; /* the non-terminals still to derive, leftmost first */
    uint32_t rule_count;
    uint32_t hole_count;
    sunder_cost cost; /* of `rules` */
} sunder_prefix;

/* The prefix of every program. */
sunder_prefix sunder_prefix_empty(void);
/* Applies `rule` to the leftmost hole. */
sunder_prefix sunder_prefix_extend(const sunder_grammar *grammar, const sunder_prefix *prefix,
                                   uint32_t rule, sunder_arena *arena);

/* No program completes two of them. */
typedef struct sunder_prefixes {
    sunder_prefix *items;
    uint32_t count;
} sunder_prefixes;

void sunder_prefixes_pack(sunder_buffer *out, const sunder_prefixes *prefixes);
sunder_prefixes sunder_prefixes_unpack(sunder_cursor *in, const sunder_grammar *grammar,
                                       sunder_arena *arena);

/* A grammar of just the programs that complete `prefixes`, at their old costs. */
sunder_grammar *sunder_grammar_restrict(const sunder_grammar *grammar,
                                        const sunder_prefixes *prefixes);
