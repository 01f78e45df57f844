#include "guide/rules/scorer.h"

#include <math.h>

#include "guide/rules/questions.h"

enum dimension {
    EVIDENCE_ROWS,
    CONTEXT_ROWS,
    SYMBOL_ROWS,
    EVIDENCE_WIDTH,
    HIDDEN_WIDTH,
    CONTEXT_WIDTH,
    SYMBOL_WIDTH,
    DIMENSIONS,
};

static const struct {
    const char *name;
    uint32_t usual;
    uint32_t most;
} dimensions[DIMENSIONS] = {
    [EVIDENCE_ROWS] = {"evidence_rows", 6144, 1 << 16},
    [CONTEXT_ROWS] = {"context_rows", 512, 1 << 16},
    [SYMBOL_ROWS] = {"symbol_rows", 2048, 1 << 16},
    [EVIDENCE_WIDTH] = {"evidence_width", 64, 1024},
    [HIDDEN_WIDTH] = {"hidden_width", 384, 1024},
    [CONTEXT_WIDTH] = {"context_width", 192, 1024},
    [SYMBOL_WIDTH] = {"symbol_width", 48, 1024},
};

/* Names are hashed, so there is no vocabulary. */
cJSON *sunder_scorer_describe(const sunder_dsl *dsl)
{
    (void)dsl;
    cJSON *description = cJSON_CreateObject();
    cJSON_AddNumberToObject(description, "features", SUNDER_FEATURES_VERSION);
    for (int i = 0; i < DIMENSIONS; i++)
        cJSON_AddNumberToObject(description, dimensions[i].name, dimensions[i].usual);
    return description;
}

static double number_in(const cJSON *description, const char *key)
{
    return cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(description, key));
}

static bool read_sizes(const cJSON *description, uint32_t sizes[DIMENSIONS], sunder_error *error)
{
    if (number_in(description, "features") != SUNDER_FEATURES_VERSION)
        return sunder_fail(error, "the rule predictor was trained on the features of another "
                                  "version of Sunder; train it again");
    for (int i = 0; i < DIMENSIONS; i++) {
        const double size = number_in(description, dimensions[i].name);
        if (!(size >= 1 && size <= dimensions[i].most))
            return sunder_fail(error, "the rule predictor's \"%s\" must be from 1 to %u",
                               dimensions[i].name, dimensions[i].most);
        sizes[i] = (uint32_t)size;
    }
    return true;
}

void *sunder_scorer_create(const cJSON *description, sunder_parameters *parameters,
                           sunder_error *error)
{
    uint32_t n[DIMENSIONS] = {0};
    if (!read_sizes(description, n, error))
        return NULL;
    sunder_predictor *p = SUNDER_NEW(sunder_predictor, 1);
    p->evidence = sunder_parameter_declare(parameters, "evidence", n[EVIDENCE_ROWS],
                                           n[EVIDENCE_WIDTH], 0, 0.05F);
    p->gain = sunder_parameter_declare(parameters, "gain", 1, n[EVIDENCE_WIDTH], 1, 0);
    p->bias = sunder_parameter_declare(parameters, "bias", 1, n[EVIDENCE_WIDTH], 0, 0);
    p->hidden =
        sunder_dense_declare(parameters, "hidden", n[EVIDENCE_WIDTH], n[HIDDEN_WIDTH], M_SQRT2);
    p->summary = sunder_dense_declare(parameters, "summary", n[HIDDEN_WIDTH], n[CONTEXT_WIDTH], 1);
    p->contexts = sunder_parameter_declare(parameters, "contexts", n[CONTEXT_ROWS],
                                           n[CONTEXT_WIDTH], 0, 0.3F);
    p->query = sunder_dense_declare(parameters, "query", n[CONTEXT_WIDTH], n[SYMBOL_WIDTH], 1);
    p->symbols =
        sunder_parameter_declare(parameters, "symbols", n[SYMBOL_ROWS], n[SYMBOL_WIDTH], 0, 0.02F);
    return p;
}

void sunder_scorer_free(void *network)
{
    sunder_predictor *predictor = network;
    for (size_t i = 0; predictor && i < SUNDER_LENGTH(predictor->planners); i++)
        sunder_planner_free(predictor->planners[i]);
    free(predictor);
}

static const sunder_tensor *embed(sunder_tape *tape, const sunder_tensor *table, sunder_bags bags)
{
    uint32_t *rows = SUNDER_ARENA_NEW(&tape->arena, uint32_t, bags.count);
    float *factors = SUNDER_ARENA_NEW(&tape->arena, float, bags.count);
    uint32_t *starts = SUNDER_ARENA_NEW(&tape->arena, uint32_t, bags.count + 1);
    uint32_t count = 0;
    starts[0] = 0;
    for (uint32_t i = 0; i < bags.count; i++) {
        rows[i] = bags.features[i].name * table->rows >> 16;
        factors[i] = (float)bags.features[i].weight * (1.0F / SUNDER_FULL_WEIGHT);
        if (bags.features[i].ends_bag)
            starts[++count] = i + 1;
    }
    return sunder_embedding_bag(tape, table, rows, factors, (sunder_segments){starts, count});
}

const sunder_tensor *sunder_scorer_read(const sunder_predictor *predictor, sunder_tape *tape,
                                        sunder_bags evidence)
{
    const sunder_tensor *x = embed(tape, predictor->evidence, evidence);
    x = sunder_layer_norm(tape, x, predictor->gain, predictor->bias);
    x = sunder_relu(tape, sunder_linear(tape, x, predictor->hidden));
    return sunder_linear(tape, x, predictor->summary);
}

const sunder_tensor *sunder_scorer_query(const sunder_predictor *predictor, sunder_tape *tape,
                                         const sunder_tensor *read, const uint32_t *tasks,
                                         sunder_bags contexts)
{
    const sunder_tensor *x = embed(tape, predictor->contexts, contexts);
    x = sunder_plus(tape, x, sunder_gather(tape, read, tasks, x->rows));
    return sunder_linear(tape, sunder_relu(tape, x), predictor->query);
}

const sunder_tensor *sunder_scorer_symbols(const sunder_predictor *predictor, sunder_tape *tape,
                                           sunder_bags symbols)
{
    return embed(tape, predictor->symbols, symbols);
}
