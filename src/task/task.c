#include "task/task.h"

#include <stdlib.h>
#include <xxhash.h>

#include "base/table.h"
#include "grammar/derive.h"
#include "lang/infer.h"
#include "lang/interpret.h"

void sunder_task_free(sunder_task *task)
{
    if (!task)
        return;
    sunder_grammar_free(task->grammar);
    sunder_arena_release(&task->arena);
    free(task);
}

void sunder_task_identify(sunder_task *task)
{
    sunder_buffer packed = {0};
    sunder_pack_string(&packed, task->name ? task->name : "");
    sunder_pack_string(&packed, task->dsl ? task->dsl : "");
    sunder_examples_pack(&packed, &task->examples);
    sunder_examples_pack(&packed, &task->tests);
    if (task->grammar) {
        sunder_grammar_pack(&packed, task->grammar);
        sunder_pack_word(&packed, task->grammar_is_open);
    }
    for (uint32_t i = 0; i < task->sketches.count; i++)
        sunder_pack_string(&packed, task->sketches.items[i]);
    const XXH128_hash_t hash = XXH3_128bits(packed.items, packed.count);
    task->identity[0] = hash.high64;
    task->identity[1] = hash.low64;
    free(packed.items);
}

const sunder_term *sunder_task_program(const sunder_task *task, const sunder_dsl *dsl,
                                       const char *text, sunder_arena *arena, sunder_error *error)
{
    return task->grammar ? sunder_grammar_parse_term(task->grammar, text, arena, error)
                         : sunder_dsl_program(dsl, text, arena, error);
}

size_t sunder_example_size(const sunder_examples *examples, uint32_t index)
{
    const sunder_example *example = &examples->items[index];
    const sunder_type *type = examples->type;
    size_t size = 0;
    for (const sunder_value *input = example->inputs; type->kind == SUNDER_TYPE_FUNCTION;
         type = type->result)
        size += sunder_value_size(type->parameter, *input++);
    return index < examples->count ? size + sunder_value_size(type, example->output) : size;
}

bool sunder_examples_check_type(const sunder_examples *examples, const sunder_term *program,
                                sunder_arena *arena, sunder_error *error)
{
    const uint32_t arity = sunder_type_arity(examples->type);
    const sunder_type **inputs = SUNDER_ARENA_NEW(arena, const sunder_type *, arity);
    for (uint32_t i = 0; i < arity; i++)
        inputs[i] = sunder_type_parameter(examples->type, i);
    const sunder_type *type = sunder_term_infer(arena, program, inputs, arity, error);
    const sunder_type *output = sunder_type_result(examples->type);
    return type && (sunder_type_is_instance(output, type) ||
                    sunder_fail(error, "it gives %s, but the outputs are %s",
                                sunder_type_text(arena, type), sunder_type_text(arena, output)));
}

uint32_t sunder_examples_score(const sunder_examples *examples, const sunder_term *program)
{
    sunder_arena arena = {0};
    uint32_t passed = 0;
    for (uint32_t i = 0; i < examples->count; i++) {
        const sunder_example *example = &examples->items[i];
        sunder_machine machine = {.arena = &arena, .steps = SUNDER_STEP_LIMIT};
        sunder_value output;
        passed += sunder_evaluate(&machine, program, example->inputs, &output) &&
                  sunder_value_equal(sunder_type_result(examples->type), output, example->output);
        sunder_arena_reset(&arena);
    }
    sunder_arena_release(&arena);
    return passed;
}

static void pack_inputs(sunder_buffer *out, const sunder_type *type, const sunder_value *inputs)
{
    for (; type->kind == SUNDER_TYPE_FUNCTION; type = type->result)
        sunder_value_pack(out, type->parameter, *inputs++);
}

/* An input that is the very one of the example before is not read again: the examples that
 * deduction makes of a list's items all share that list. */
uint64_t *sunder_examples_hash_inputs(const sunder_examples *examples)
{
    const sunder_example *items = examples->items;
    uint64_t *hashes = SUNDER_NEW(uint64_t, examples->count);
    for (uint32_t j = 0; j < sunder_type_arity(examples->type); j++) {
        const sunder_type *type = sunder_type_parameter(examples->type, j);
        uint64_t hash = 0;
        for (uint32_t i = 0; i < examples->count; i++) {
            if (i == 0 || items[i].inputs[j].bits != items[i - 1].inputs[j].bits)
                hash = sunder_value_hash(type, items[i].inputs[j], j);
            hashes[i] += hash;
        }
    }
    return hashes;
}

static bool disagree(const sunder_type *type, const sunder_example *a, const sunder_example *b)
{
    if (sunder_value_equal(sunder_type_result(type), a->output, b->output))
        return false;
    for (uint32_t j = 0; j < sunder_type_arity(type); j++)
        if (!sunder_value_equal(sunder_type_parameter(type, j), a->inputs[j], b->inputs[j]))
            return false;
    return true;
}

bool sunder_examples_contradict(const sunder_examples *examples, uint32_t *first, uint32_t *second)
{
    sunder_table inputs = {0};
    uint64_t *hashes = sunder_examples_hash_inputs(examples);
    uint32_t *earliest = SUNDER_NEW(uint32_t, examples->count); /* by number in `inputs` */
    bool found = false;
    for (uint32_t i = 0; i < examples->count && !found; i++) {
        const uint32_t known = inputs.count;
        const uint32_t number = sunder_table_intern(&inputs, &hashes[i], sizeof *hashes);
        if (number == known)
            earliest[number] = i;
        *first = earliest[number];
        *second = i;
        found = disagree(examples->type, &examples->items[*first], &examples->items[i]);
    }
    free(hashes);
    free(earliest);
    sunder_table_release(&inputs);
    return found;
}

void sunder_examples_pack(sunder_buffer *out, const sunder_examples *examples)
{
    sunder_type_pack(out, examples->type);
    sunder_pack_word(out, (uint64_t)examples->open_count << 32 | examples->count);
    for (uint32_t i = 0; i < examples->count + examples->open_count; i++) {
        pack_inputs(out, examples->type, examples->items[i].inputs);
        if (i < examples->count)
            sunder_value_pack(out, sunder_type_result(examples->type), examples->items[i].output);
    }
}

sunder_examples sunder_examples_unpack(sunder_cursor *in, sunder_arena *arena)
{
    const sunder_type *type = sunder_type_unpack(in, arena);
    const uint64_t counts = sunder_unpack_word(in);
    const uint32_t count = (uint32_t)counts;
    const uint32_t open_count = (uint32_t)(counts >> 32);
    const uint32_t arity = sunder_type_arity(type);
    sunder_example *items = SUNDER_ARENA_NEW(arena, sunder_example, count + open_count);
    for (uint32_t i = 0; i < count + open_count; i++) {
        sunder_value *inputs = SUNDER_ARENA_NEW(arena, sunder_value, arity);
        for (uint32_t j = 0; j < arity; j++)
            inputs[j] = sunder_value_unpack(in, arena, sunder_type_parameter(type, j));
        items[i] = (sunder_example){.inputs = inputs};
        if (i < count)
            items[i].output = sunder_value_unpack(in, arena, sunder_type_result(type));
    }
    return (sunder_examples){type, items, count, open_count};
}
