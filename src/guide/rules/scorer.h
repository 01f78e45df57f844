/* The predictor's network: it reads the evidence once, then scores every symbol in every context.
 */
#pragma once

#include "guide/network.h"
#include "guide/rules/feature.h"
#include "guide/rules/predictor.h"

struct sunder_predictor {
    const sunder_tensor *evidence; /* a row for each feature, as have the next two */
    const sunder_tensor *contexts;
    const sunder_tensor *symbols;
    const sunder_tensor *gain;
    const sunder_tensor *bias;
    sunder_dense hidden;
    sunder_dense summary;
    sunder_dense query;
    /* For teaching. A planner keeps few grammars and samples come in many types, so a type picks
     * one of several. Each is NULL until it is needed. */
    sunder_planner *planners[64];
};

/* Whole bags. */
typedef struct sunder_bags {
    const sunder_feature *features;
    size_t count; /* of features */
} sunder_bags;

/* These three are entries of sunder_rules_network. */
cJSON *sunder_scorer_describe(const sunder_dsl *dsl);
void *sunder_scorer_create(const cJSON *description, sunder_parameters *parameters,
                           sunder_error *error);
void sunder_scorer_free(void *network);

/* A row for each bag of evidence. */
const sunder_tensor *sunder_scorer_read(const sunder_predictor *predictor, sunder_tape *tape,
                                        sunder_bags evidence);
/* A row for each context, which belongs to the task that `tasks` gives for it. */
const sunder_tensor *sunder_scorer_query(const sunder_predictor *predictor, sunder_tape *tape,
                                         const sunder_tensor *read, const uint32_t *tasks,
                                         sunder_bags contexts);
/* A row for each symbol. Its dot product with a query is a logit. */
const sunder_tensor *sunder_scorer_symbols(const sunder_predictor *predictor, sunder_tape *tape,
                                           sunder_bags symbols);
