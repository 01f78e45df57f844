#include "guide/steps/policy.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "guide/steps/lens.h"

enum {
    WIDTH = SUNDER_ENCODING_WIDTH,
    FIRST_WIDTH = 192,
    SECOND_WIDTH = 128,
    STATE_WIDTH = 192,
    APPRAISAL_WIDTH = 32,
    POOLS = 4,
};

typedef enum role {
    CONSTANT,
    USED_INPUT,
    UNUSED_INPUT,
    USED_RESULT,
    UNUSED_RESULT,
    ROLES,
} role;

static bool read_operators(sunder_policy *policy, const cJSON *arities, uint32_t *pointers)
{
    const cJSON *entry = NULL;
    cJSON_ArrayForEach(entry, arities)
    {
        if (!cJSON_IsNumber(entry) || entry->valueint < 1 || entry->valueint > SUNDER_MAX_ARITY)
            return false;
        const char *name =
            sunder_arena_string(&policy->arena, entry->string, strlen(entry->string));
        const sunder_operator operator= {name, (uint32_t)entry->valueint,
                                         (uint32_t)policy->operators.count, *pointers};
        SUNDER_PUSH(&policy->operators, operator);
        *pointers += operator.arity;
    }
    return policy->operators.count > 0;
}

static void declare(sunder_policy *policy, sunder_parameters *all, uint32_t pointers)
{
    const uint32_t operators = (uint32_t)policy->operators.count;
    const uint32_t outlook = SUNDER_OUTLOOK_WIDTH;
    const float relu = (float)M_SQRT2;
    policy->encoder[0] =
        sunder_dense_declare(all, "encoder0", SUNDER_STEP_FEATURES, FIRST_WIDTH, relu);
    policy->encoder[1] = sunder_dense_declare(all, "encoder1", FIRST_WIDTH, SECOND_WIDTH, relu);
    policy->encoder[2] = sunder_dense_declare(all, "encoder2", SECOND_WIDTH, WIDTH, 1);
    policy->roles = sunder_parameter_declare(all, "roles", ROLES, WIDTH, 0, 0.3F);
    policy->pooled = sunder_dense_declare(all, "pooled", POOLS * WIDTH, STATE_WIDTH, 1);
    policy->query = sunder_dense_declare(all, "query", STATE_WIDTH, WIDTH, 0.5F);
    policy->operator_terms = sunder_dense_declare(all, "operator_terms", STATE_WIDTH, operators, 0);
    policy->outlook = sunder_dense_declare(all, "outlook", STATE_WIDTH, outlook, 0.5F);
    policy->pointer = sunder_dense_declare(all, "pointer", WIDTH, WIDTH, relu);
    policy->pointer_terms = sunder_dense_declare(all, "pointer_terms", WIDTH, pointers, 0);
    policy->origins = sunder_parameter_declare(all, "origins", operators, outlook, 0, 0.3F);
    policy->appraiser[0] = sunder_dense_declare(all, "appraiser0", 2 * WIDTH, outlook, 1);
    policy->appraiser[1] = sunder_dense_declare(all, "appraiser1", outlook, APPRAISAL_WIDTH, relu);
    policy->appraiser[2] = sunder_dense_declare(all, "appraiser2", APPRAISAL_WIDTH, 1, 0);
}

sunder_policy *sunder_policy_new(const cJSON *description, sunder_parameters *parameters,
                                 sunder_error *error)
{
    sunder_policy *policy = SUNDER_NEW(sunder_policy, 1);
    const cJSON *arities = cJSON_GetObjectItemCaseSensitive(description, "operators");
    uint32_t pointers = SUNDER_DROP_COLUMN + 1;
    if (!cJSON_IsObject(arities) || !read_operators(policy, arities, &pointers)) {
        sunder_policy_free(policy);
        sunder_fail(error,
                    "the step-wise network needs 'operators', each with from 1 to %d arguments",
                    SUNDER_MAX_ARITY);
        return NULL;
    }
    declare(policy, parameters, pointers);
    return policy;
}

void sunder_policy_free(sunder_policy *policy)
{
    free(policy->operators.items);
    sunder_arena_release(&policy->arena);
    free(policy);
}

const sunder_operator *const *
sunder_policy_match(const sunder_policy *policy, const sunder_toolkit *toolkit, sunder_arena *arena)
{
    const sunder_operator **matches =
        SUNDER_ARENA_NEW(arena, const sunder_operator *, toolkit->actions.count);
    for (size_t a = 0; a < toolkit->actions.count; a++) {
        const sunder_action *action = &toolkit->actions.items[a];
        matches[a] = NULL;
        for (size_t i = 0; i < policy->operators.count; i++)
            if (policy->operators.items[i].arity == action->arity &&
                strcmp(policy->operators.items[i].name, sunder_action_primitive(action)->name) == 0)
                matches[a] = &policy->operators.items[i];
    }
    return matches;
}

static const sunder_tensor *rectified(sunder_tape *tape, const sunder_tensor *x, sunder_dense layer)
{
    return sunder_relu(tape, sunder_linear(tape, x, layer));
}

const sunder_tensor *sunder_policy_encode(const sunder_policy *policy, sunder_tape *tape,
                                          const sunder_tensor *features)
{
    const sunder_tensor *hidden = rectified(tape, features, policy->encoder[0]);
    return sunder_linear(tape, rectified(tape, hidden, policy->encoder[1]), policy->encoder[2]);
}

static role role_of(const sunder_state *state, uint32_t variable)
{
    const bool unused = (state->unused >> variable) & 1;
    if (variable >= state->given_count)
        return unused ? UNUSED_RESULT : USED_RESULT;
    if (state->givens[variable].leaf->kind != SUNDER_TERM_INPUT)
        return CONSTANT;
    return unused ? UNUSED_INPUT : USED_INPUT;
}

/* The variables of some states, by row. */
typedef struct roster {
    sunder_segments states;
    uint32_t *rows;
    uint32_t *owners;
    uint32_t *roles;
    float *loose; /* its weight in the pool of what no statement has read yet */
    float *inputs;
} roster;

static roster call_roll(const sunder_state *states, uint32_t count, uint32_t rows,
                        sunder_arena *arena)
{
    uint32_t *starts = SUNDER_ARENA_NEW(arena, uint32_t, count + 1);
    const roster all = {{starts, count},
                        SUNDER_ARENA_NEW(arena, uint32_t, rows),
                        SUNDER_ARENA_NEW(arena, uint32_t, rows),
                        SUNDER_ARENA_NEW(arena, uint32_t, rows),
                        SUNDER_ARENA_NEW(arena, float, rows),
                        SUNDER_ARENA_NEW(arena, float, rows)};
    uint32_t row = 0;
    for (uint32_t s = 0; s < count; s++) {
        starts[s] = row;
        for (uint32_t v = 0; v < states[s].count; v++, row++) {
            const role part = role_of(&states[s], v);
            all.rows[row] = row;
            all.owners[row] = s;
            all.roles[row] = part;
            all.loose[row] = part == UNUSED_INPUT || part == UNUSED_RESULT ? 0.7F : 0;
            all.inputs[row] = part == UNUSED_INPUT || part == USED_INPUT ? 0.5F : 0;
        }
    }
    starts[count] = row;
    return all;
}

sunder_policy_reading sunder_policy_read(const sunder_policy *policy, sunder_tape *tape,
                                         const sunder_state *states, uint32_t count,
                                         const sunder_tensor *variables,
                                         const sunder_tensor *targets)
{
    const uint32_t rows = variables->rows;
    const roster all = call_roll(states, count, rows, &tape->arena);
    const sunder_tensor *cast =
        sunder_plus(tape, variables, sunder_gather(tape, policy->roles, all.roles, rows));
    const sunder_tensor *pools = sunder_concat(
        tape, sunder_concat(tape, targets, sunder_max_pool(tape, cast, all.states)),
        sunder_concat(tape, sunder_embedding_bag(tape, cast, all.rows, all.loose, all.states),
                      sunder_embedding_bag(tape, cast, all.rows, all.inputs, all.states)));
    const sunder_tensor *view = rectified(tape, pools, policy->pooled);
    const sunder_tensor *queries =
        sunder_gather(tape, sunder_linear(tape, view, policy->query), all.owners, rows);
    const sunder_tensor *in_context =
        rectified(tape, sunder_relu(tape, sunder_plus(tape, cast, queries)), policy->pointer);
    return (sunder_policy_reading){all.states.starts,
                                   sunder_linear(tape, view, policy->operator_terms),
                                   sunder_linear(tape, in_context, policy->pointer_terms),
                                   sunder_linear(tape, view, policy->outlook)};
}

const sunder_tensor *sunder_policy_appraise(const sunder_policy *policy, sunder_tape *tape,
                                            const sunder_tensor *results,
                                            const sunder_tensor *arguments,
                                            const sunder_tensor *outlooks,
                                            const uint32_t *operators)
{
    const sunder_tensor *context =
        sunder_plus(tape, outlooks, sunder_gather(tape, policy->origins, operators, results->rows));
    const sunder_tensor *change =
        sunder_linear(tape, sunder_concat(tape, results, arguments), policy->appraiser[0]);
    const sunder_tensor *hidden = sunder_relu(tape, sunder_plus(tape, change, context));
    return sunder_linear(tape, rectified(tape, hidden, policy->appraiser[1]), policy->appraiser[2]);
}
