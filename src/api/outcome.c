/* An outcome is its record, which is also how it reaches the other ranks. */
#include <stdlib.h>

#include "api/solver.h"
#include "task/record.h"

struct sunder_outcome {
    char *record;
    cJSON *fields;
};

sunder_outcome *sunder_outcome_new(const char *record)
{
    sunder_outcome *outcome = SUNDER_NEW(sunder_outcome, 1);
    outcome->record = sunder_copy_string(record);
    outcome->fields = cJSON_Parse(record);
    if (!outcome->fields)
        abort(); /* out of memory: see base/memory.h */
    return outcome;
}

void sunder_outcome_free(sunder_outcome *outcome)
{
    if (!outcome)
        return;
    cJSON_Delete(outcome->fields);
    free(outcome->record);
    free(outcome);
}

static const cJSON *of_solution(const sunder_outcome *outcome, const char *key, size_t index)
{
    return index <= INT32_MAX
               ? cJSON_GetArrayItem(sunder_record_item(outcome->fields, key), (int)index)
               : NULL;
}

sunder_status sunder_outcome_status(const sunder_outcome *outcome)
{
    return sunder_record_status(outcome->fields);
}

const char *sunder_outcome_message(const sunder_outcome *outcome)
{
    return sunder_record_text(outcome->fields, "message");
}

size_t sunder_outcome_count(const sunder_outcome *outcome)
{
    return (size_t)cJSON_GetArraySize(sunder_record_item(outcome->fields, "solutions"));
}

const char *sunder_outcome_program(const sunder_outcome *outcome, size_t index)
{
    return cJSON_GetStringValue(of_solution(outcome, "solutions", index));
}

double sunder_outcome_cost(const sunder_outcome *outcome, size_t index)
{
    return cJSON_GetNumberValue(of_solution(outcome, "solution_costs", index));
}

const char *sunder_outcome_record(const sunder_outcome *outcome)
{
    return outcome->record;
}
