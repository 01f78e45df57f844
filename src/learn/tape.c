#include "learn/tape.h"

#include <assert.h>

#include "learn/blas.h"
#include "learn/entry.h"

bool sunder_tape_open(sunder_tape *tape, sunder_tape_mode mode, sunder_error *error)
{
    *tape = (sunder_tape){.mode = mode, .blas = sunder_blas_load(error)};
    return tape->blas != NULL;
}

void sunder_tape_reset(sunder_tape *tape)
{
    const size_t held = tape->arena.size;
    sunder_arena_reset(&tape->arena);
    /* It had several chunks. One that is as large as them all will do for the next pass. */
    if (tape->arena.size < held) {
        sunder_arena_release(&tape->arena);
        sunder_arena_extend(&tape->arena, held);
    }
    tape->last = NULL;
}

void sunder_tape_release(sunder_tape *tape)
{
    sunder_arena_release(&tape->arena);
}

static sunder_tensor *new_tensor(sunder_tape *tape, uint32_t rows, uint32_t columns)
{
    sunder_tensor *tensor = SUNDER_ARENA_NEW(&tape->arena, sunder_tensor, 1);
    *tensor = (sunder_tensor){.rows = rows, .columns = columns};
    tensor->values = sunder_floats_allocate(&tape->arena, sunder_tensor_size(tensor));
    return tensor;
}

sunder_tensor *sunder_tape_input(sunder_tape *tape, uint32_t rows, uint32_t columns)
{
    return sunder_tensor_clear(new_tensor(tape, rows, columns));
}

static bool learns(const sunder_tensor *operand)
{
    return operand && operand->gradient;
}

sunder_tensor *sunder_tape_record(sunder_tape *tape, uint32_t rows, uint32_t columns,
                                  sunder_tape_entry entry)
{
    sunder_tensor *result = new_tensor(tape, rows, columns);
    if (tape->mode == SUNDER_TAPE_FORWARD ||
        !(learns(entry.a) || learns(entry.b) || learns(entry.bias)))
        return result;
    result->gradient = sunder_tape_input(tape, rows, columns)->values;
    entry.result = result;
    entry.tape = tape;
    entry.previous = tape->last;
    tape->last = sunder_arena_copy(&tape->arena, &entry, sizeof entry);
    return result;
}

void sunder_tape_backward(sunder_tape *tape, const sunder_tensor *loss, float scale)
{
    assert(tape->mode == SUNDER_TAPE_GRADIENTS && sunder_tensor_size(loss) == 1);
    if (!loss->gradient)
        return;
    loss->gradient[0] = scale;
    for (const sunder_tape_entry *entry = tape->last; entry; entry = entry->previous)
        entry->backward(entry);
}
