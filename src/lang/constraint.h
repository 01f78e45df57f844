/* Constraints on the shape of programs, as a DSL file states them. */
#pragma once

#include "lang/term.h"

#define SUNDER_MAX_PATTERN_VARIABLES 16
#define SUNDER_ANY_ARITY UINT32_MAX

/* The hash of what a node is called: its text, or else "lambda" or "bound". */
typedef uint64_t sunder_label;

sunder_label sunder_label_named(const char *name);
sunder_label sunder_label_of(const sunder_term *head);

/* A node with any of some labels or, without labels, a variable, which matches any subtree. */
typedef struct sunder_pattern {
    const sunder_label *labels;
    uint32_t label_count;
    uint32_t variable;
    uint32_t arity; /* SUNDER_ANY_ARITY leaves the children open */
    const struct sunder_pattern *children;
} sunder_pattern;

static inline bool sunder_pattern_is_variable(const sunder_pattern *pattern)
{
    return pattern->label_count == 0;
}

static inline uint32_t sunder_pattern_child_count(const sunder_pattern *pattern)
{
    return pattern->arity == SUNDER_ANY_ARITY ? 0 : pattern->arity;
}

static inline bool sunder_pattern_lists(const sunder_pattern *pattern, sunder_label label)
{
    for (uint32_t i = 0; i < pattern->label_count; i++)
        if (pattern->labels[i] == label)
            return true;
    return false;
}

/* Whether the root of the pattern matches such a node. */
static inline bool sunder_pattern_admits(const sunder_pattern *pattern, sunder_label label,
                                         uint32_t arity)
{
    return (pattern->arity == arity || pattern->arity == SUNDER_ANY_ARITY) &&
           sunder_pattern_lists(pattern, label);
}

/* Whether a variable occurs twice. */
bool sunder_pattern_repeats(const sunder_pattern *pattern);

typedef enum sunder_constraint_kind {
    SUNDER_FORBID,   /* no subtree matches */
    SUNDER_ORDERED,  /* in every match, the variables that are the children of `other` rise */
    SUNDER_CONTAINS, /* some subtree matches */
    SUNDER_UNIQUE,   /* at most one node matches */
    SUNDER_SEQUENCE, /* no path holds the pattern's children in turn, unless `other` cuts in */
    SUNDER_SAME,     /* wherever a match is defined, `other` has its value */
} sunder_constraint_kind;

typedef struct sunder_constraint {
    sunder_constraint_kind kind;
    bool redundant; /* what it rules out can be written in another way */
    sunder_pattern pattern;
    sunder_pattern other;
} sunder_constraint;

typedef SUNDER_VECTOR(sunder_constraint) sunder_constraints;

/* Whether a tree automaton, and so a grammar, can express it. */
bool sunder_constraint_is_regular(const sunder_constraint *constraint);

void sunder_constraint_pack(sunder_buffer *out, const sunder_constraint *constraint);
sunder_constraint sunder_constraint_unpack(sunder_cursor *in, sunder_arena *arena);
