/* Random edits of programs, which follow a weighed grammar and borrow from the proposals. */
#pragma once

#include "guide/proposals/odds.h"
#include "guide/proposals/proposal.h"
#include "search/scout.h"

/* No edit makes a longer program. */
#define SUNDER_MAX_EDITED 128

/* A derivation in the weighed grammar. */
typedef struct sunder_edited {
    uint32_t rules[SUNDER_MAX_EDITED];
    uint32_t length;
} sunder_edited;

typedef struct sunder_editor {
    const sunder_grammar *grammar;
    uint32_t *symbols; /* by rule */
    uint32_t *owners;  /* by rule: its non-terminal */
    uint32_t *kinds;   /* by non-terminal: a number for its type */
    uint32_t kind_count;
    struct sunder_stock *stocks; /* the proposals' subterms by kind, and then the proposals */
    sunder_odds odds;
    sunder_random random;
    sunder_edited *out;
    uint64_t work; /* in rough nanoseconds; the caller may reset it */
    sunder_arena arena;
} sunder_editor;

/* Borrows `guided`, which weighs the problem's grammar. There must be a program, a proposal and an
 * example. */
void sunder_editor_init(sunder_editor *editor, const sunder_problem *problem,
                        const sunder_guided *guided, const sunder_proposals *proposals,
                        sunder_random random);
void sunder_editor_release(sunder_editor *editor);

/* Draws a proposal or a part of one, and fills its holes. False if nothing came of this draw. */
bool sunder_editor_start(sunder_editor *editor, sunder_edited *out);
/* Wraps, unwraps or replaces one subterm. False if no other program came of this draw. */
bool sunder_editor_edit(sunder_editor *editor, const sunder_edited *program, sunder_edited *out);
