/* What guides the search of one task. Rank 0 chooses it, and each rank makes scouts of it. */
#pragma once

#include "guide/model.h"
#include "guide/steps/stepwise.h"

#define SUNDER_MAX_SCOUTS 4

/* Parts of the work. */
typedef struct sunder_portfolio {
    double predicted; /* for the grammar that the model weighs */
    double stepwise;
    double proposed; /* for the grammar that proposals weigh, and for their repair */
    bool eager;      /* the user named the model, so it need not wait for easy tasks to end */
    bool sketched;   /* the step-wise search may leave the task to the predictor */
    bool depth_first;
    bool without_drop;
    sunder_guide guide;
    uint32_t without_signals;
} sunder_portfolio;

/* All zeros is none. */
typedef struct sunder_guidance {
    sunder_model *model;
    sunder_completions completions; /* borrowed */
    sunder_portfolio portfolio;
    sunder_stepwise stepwise; /* filled in by its scout */
} sunder_guidance;

/* For a task in `dsl`, which is NULL if the task has its own grammar. */
bool sunder_guidance_choose(sunder_guidance *guidance, sunder_shelf *shelf,
                            const sunder_settings *settings, const sunder_dsl *dsl,
                            sunder_error *error);

/* Gives the proposals, if there are any, their part of what was chosen. */
bool sunder_guidance_follow(sunder_guidance *guidance, sunder_completions completions,
                            const sunder_settings *settings, sunder_error *error);
/* The problem's grammar as those proposals weigh it. */
sunder_guided sunder_guidance_weigh(const sunder_guidance *guidance, const sunder_problem *problem);

/* Appends the grammar of the complete search. That is the unguided one unless a guide has all the
 * trust, in which case its grammar takes the place of its scout. */
bool sunder_guidance_pack_grammar(sunder_buffer *out, sunder_guidance *guidance,
                                  const sunder_problem *unguided, sunder_error *error);

/* `shelved`: whether the rank that will unpack it has its model already. */
void sunder_guidance_pack(sunder_buffer *out, const sunder_guidance *guidance, bool shelved);
sunder_guidance sunder_guidance_unpack(sunder_cursor *in, sunder_shelf *shelf, sunder_arena *arena);

/* Returns how many there are. They borrow the guidance. */
uint32_t sunder_guidance_scouts(sunder_guidance *guidance, const sunder_problem *problem,
                                sunder_scout scouts[SUNDER_MAX_SCOUTS]);
