#include "search/bucket/evaluator.h"

static void bind_arguments(sunder_evaluator *evaluator, const sunder_application *application,
                           char *room, size_t column_size)
{
    const uint32_t column = evaluator->column;
    for (uint32_t i = 0; i < application->arity; i++, room += column_size) {
        const sunder_batch *batch = application->batches[i];
        if (i == application->axis) {
            evaluator->axis = batch;
            evaluator->axis_offset = batch->shape->first_row[column] * batch->tier->row_size;
            evaluator->widened = batch->tier == evaluator->tier ? NULL : room;
        } else {
            const uint32_t lane = application->lanes[i];
            evaluator->tier->splat(
                room, sunder_batch_rows(batch, lane / SUNDER_LANES, column, column + 1),
                lane % SUNDER_LANES);
            evaluator->operands.arguments[i] = room;
        }
    }
}

void sunder_evaluator_bind(sunder_evaluator *evaluator, sunder_stream *stream,
                           const sunder_application *application, uint32_t tier, uint32_t column)
{
    const sunder_layout *layout = stream->layout;
    const sunder_column *example = &layout->columns[column];
    const sunder_rule *rule = &layout->grammar->rules[application->rule];
    char *room = sunder_stream_scratch(stream, &evaluator->scratch,
                                       (1 + rule->arity) * layout->largest_column);
    evaluator->tier = layout->tiers[tier];
    evaluator->column = column;
    evaluator->axis_position = application->axis;
    evaluator->axis = NULL;
    evaluator->widened = NULL;

    sunder_operands *operands = &evaluator->operands;
    operands->type = application->shape->type;
    operands->capacity = example->capacity;
    operands->peek = false;
    operands->wanted = NULL;
    operands->scratch = room;
    operands->rule = rule;
    operands->starved = layout->starved;
    operands->outgrown = &stream->outgrown;
    operands->budget = (sunder_machine){.arena = &evaluator->results, .steps = example->steps};

    const sunder_term *head = rule->head;
    if (layout->recipes[application->rule]) {
        operands->recipe = &layout->recipes[application->rule][tier];
        evaluator->kernel = operands->recipe->kernel;
        bind_arguments(evaluator, application, room + layout->largest_column,
                       layout->largest_column);
    } else {
        evaluator->kernel = evaluator->tier->leaf;
        operands->leaf = head->kind == SUNDER_TERM_INPUT ? example->values->inputs[head->index]
                                                         : head->literal.value;
    }
}
