/* A sketch as a tree that the rules of one grammar can be held against. Heads are compared as they
 * print, so a DSL's grammar and a SyGuS file's are alike. */
#pragma once

#include "base/table.h"
#include "grammar/grammar.h"
#include "lang/expression.h"

#define SUNDER_HOLE "?"
/* In place of a name. */
#define SUNDER_ANY_NAME UINT32_MAX
#define SUNDER_NO_NAME (UINT32_MAX - 1)

/* A list such as (- 1) may be a literal or a call, and has a name for each reading. */
typedef struct sunder_stroke {
    const sunder_expression *form;
    uint32_t number; /* in the easel */
    uint32_t leaf;   /* its name as a rule without arguments; SUNDER_ANY_NAME for a hole */
    uint32_t head;   /* its name as a rule with arguments */
    uint32_t arity;
    const struct sunder_stroke *children;
} sunder_stroke;

/* Holds the strokes of all the sketches for one grammar. */
typedef struct sunder_easel {
    const sunder_grammar *grammar;
    uint32_t *rule_names;
    SUNDER_VECTOR(const sunder_stroke *) strokes; /* by number */
    sunder_table names;
    sunder_arena arena;
} sunder_easel;

sunder_easel sunder_easel_of(const sunder_grammar *grammar);
void sunder_easel_release(sunder_easel *easel);

/* The one expression in a sketch's text. NULL on failure. */
const sunder_expression *sunder_sketch_form(sunder_arena *arena, const char *text,
                                            sunder_error *error);
/* Returns the root, or NULL on failure. */
const sunder_stroke *sunder_easel_read(sunder_easel *easel, const char *text, sunder_error *error);

static inline bool sunder_is_hole(const sunder_stroke *stroke)
{
    return stroke->leaf == SUNDER_ANY_NAME;
}

/* Whether a rule agrees with a stroke that is no hole, whatever their arguments. */
bool sunder_stroke_admits(const sunder_easel *easel, const sunder_stroke *stroke,
                          const sunder_rule *rule);

/* These two may miss a case, but what they affirm is so. No term completes both: */
bool sunder_strokes_clash(const sunder_stroke *a, const sunder_stroke *b);
/* Every term that completes `special` completes `general`: */
bool sunder_stroke_covers(const sunder_stroke *general, const sunder_stroke *special);
