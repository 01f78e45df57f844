/* The weighted grammar, where every part of Sunder meets. */
#pragma once

#include "lang/term.h"

/* −log2 of a probability, in fixed point, so that sums are exact and every rank agrees on them. */
typedef int64_t sunder_cost;
#define SUNDER_BIT ((sunder_cost)1 << 32)
/* Above every real cost, with room to add two. */
#define SUNDER_COST_INFINITE (INT64_MAX / 4)

static inline double sunder_cost_bits(sunder_cost cost)
{
    return (double)cost / (double)SUNDER_BIT;
}

static inline sunder_cost sunder_cost_of_bits(double bits)
{
    return bits < sunder_cost_bits(SUNDER_COST_INFINITE)
               ? (sunder_cost)(bits * (double)SUNDER_BIT + 0.5)
               : SUNDER_COST_INFINITE;
}

/* Derives `head` applied to one program of each argument. A primitive may get fewer arguments
 * than it takes, and never gets more. */
typedef struct sunder_rule {
    const sunder_term *head; /* a literal, an input, a bound name, a primitive, or a lambda without
                                its body, which is the one argument */
    const uint32_t *arguments; /* non-terminals */
    uint32_t arity;
    sunder_cost cost; /* never negative */
} sunder_rule;

typedef struct sunder_nonterminal {
    const sunder_type *type; /* without variables */
    uint32_t first_rule;
    uint32_t rule_count;
    /* The context that sets it apart from others of its type. */
    const char *parent; /* NULL at the root, and where the parent makes no difference */
    uint32_t position;  /* among the parent's arguments */
    uint32_t depth;     /* the root's is 0; stays put once it makes no difference */
    uint32_t size;      /* of every program that it derives; 0 for any size */
    uint32_t bound;     /* names that the lambdas around it bind */
    uint32_t scope;     /* tells apart the types of those names; 0 where there are none */
} sunder_nonterminal;

/* The primitive that a rule gives at least one argument, or NULL. */
static inline const sunder_primitive *sunder_rule_callee(const sunder_rule *rule)
{
    return rule->arity > 0 && rule->head->kind == SUNDER_TERM_PRIMITIVE ? rule->head->primitive
                                                                        : NULL;
}

/* The non-terminal that derives whole programs. */
#define SUNDER_START 0

/* Every non-terminal is reachable and derives a program, except that the start has no rules in a
 * grammar without programs. No program has two derivations, unless it was compiled with
 * `every_typing`. */
typedef struct sunder_grammar {
    const sunder_type *type; /* inputs -> output */
    sunder_nonterminal *nonterminals;
    uint32_t nonterminal_count;
    sunder_rule *rules;
    uint32_t rule_count;
    const char *rider; /* see constraint/rider.h; a builder makes a grammar without one */
    size_t rider_size;
    sunder_arena arena; /* owns all that the grammar points to, unless it is a graft */
} sunder_grammar;

/* The most rules that compiling or bounding a grammar may make. */
#define SUNDER_MAX_RULES 2000000

/* Visits the rules of one non-terminal. */
#define SUNDER_EACH_RULE(rule, grammar, nonterminal)                                             \
    for (sunder_rule *rule = (grammar)->rules + (grammar)->nonterminals[nonterminal].first_rule, \
                     *rule##_end = rule + (grammar)->nonterminals[nonterminal].rule_count;       \
         rule < rule##_end; rule++)

void sunder_grammar_free(sunder_grammar *grammar);
/* Copies the bytes. */
void sunder_grammar_set_rider(sunder_grammar *grammar, const char *bytes, size_t size);

/* A program as its rules, each before those of its arguments. */
typedef SUNDER_VECTOR(uint32_t) sunder_derivation;

/* How many rules there are in the program that starts at `derivation`. */
size_t sunder_derivation_length(const sunder_grammar *grammar, const uint32_t *derivation);
void sunder_derivation_append(sunder_derivation *out, const uint32_t *rules, size_t count);

/* The term shares its leaves with the grammar. */
const sunder_term *sunder_grammar_term(const sunder_grammar *grammar, const uint32_t *derivation,
                                       sunder_arena *arena);

/* Fills in the cost of each non-terminal's cheapest program; infinite if it has none. */
void sunder_grammar_cheapest(const sunder_grammar *grammar, sunder_cost *costs);
/* The same if the rules cost `rule_costs` instead; NULL stands for their own. */
void sunder_grammar_cheapest_at(const sunder_grammar *grammar, const sunder_cost *rule_costs,
                                sunder_cost *costs);
bool sunder_grammar_is_finite(const sunder_grammar *grammar);
/* The non-terminals, each after all that its rules use; NULL if the grammar is infinite. Release
 * with free. */
uint32_t *sunder_grammar_bottom_up(const sunder_grammar *grammar);

void sunder_grammar_pack(sunder_buffer *out, const sunder_grammar *grammar);
sunder_grammar *sunder_grammar_unpack(sunder_cursor *in);
