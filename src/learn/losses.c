/* Each loss finds its gradient as it goes, so the backward pass only has to scale that. */
#include <assert.h>
#include <math.h>

#include "learn/entry.h"
#include "learn/layers.h"
#include "learn/vectors.h"

/* e^x for x ≤ 0, to about a millionth. Unlike expf, it vectorises. It is 0 below e^−40, which keeps
 * slow subnormal numbers out of the gradients. */
SUNDER_INLINE float exponential(float x)
{
    const float exponent = (x < -40 ? -40 : x) * (float)M_LOG2E;
    const int32_t whole = (int32_t)(exponent - 0.5f);
    const float rest = (exponent - (float)whole) * (float)M_LN2;
    float series = 1;
    for (int term = 6; term > 0; term--)
        series = 1 + series * rest * (1 / (float)term);
    return series * sunder_float_of_bits((uint32_t)(whole + 127) << 23) * (float)(x >= -40);
}

SUNDER_INLINE float greatest_of(const float *scores, size_t count)
{
    float greatest = -INFINITY;
#pragma omp simd reduction(max : greatest)
    for (size_t i = 0; i < count; i++)
        greatest = scores[i] > greatest ? scores[i] : greatest;
    return greatest;
}

/* log Σ e^score */
SUNDER_VECTORISED static float log_total(const float *scores, size_t count)
{
    const float greatest = greatest_of(scores, count);
    float total = 0;
#pragma omp simd reduction(+ : total)
    for (size_t i = 0; i < count; i++)
        total += exponential(scores[i] - greatest);
    return greatest + logf(total);
}

void sunder_log_softmax(float *scores, size_t count)
{
    const float total = log_total(scores, count);
    for (size_t i = 0; i < count; i++)
        scores[i] -= total;
}

SUNDER_VECTORISED static void loss_backward(const sunder_tape_entry *entry)
{
    sunder_floats_add(entry->a->gradient, entry->result->gradient[0], entry->saved,
                      sunder_tensor_size(entry->a));
}

static sunder_tensor *record_loss(sunder_tape *tape, const sunder_tensor *scores,
                                  const float *slopes, double loss)
{
    sunder_tensor *result = sunder_tape_record(
        tape, 1, 1, (sunder_tape_entry){.backward = loss_backward, .a = scores, .saved = slopes});
    result->values[0] = (float)loss;
    return result;
}

/* Writes e^(score − the greatest of its choice). Choices are short, so one loop over them all makes
 * much better use of vectors. */
SUNDER_VECTORISED static void find_odds(const float *scores, sunder_segments choices,
                                        float *restrict greatest, float *restrict odds)
{
    const uint32_t *starts = choices.starts;
    for (uint32_t choice = 0; choice < choices.count; choice++) {
        greatest[choice] =
            greatest_of(scores + starts[choice], starts[choice + 1] - starts[choice]);
        for (size_t i = starts[choice]; i < starts[choice + 1]; i++)
            odds[i] = scores[i] - greatest[choice];
    }
    for (size_t i = 0; i < starts[choices.count]; i++)
        odds[i] = exponential(odds[i]);
}

/* Turns the odds into slopes. The right candidates are summed apart, as their odds may be 0. */
SUNDER_VECTORISED static float choice_loss(const float *scores, const bool *right, size_t count,
                                           float greatest, float *odds, float *right_scores)
{
    const bool *const end = right + count;
    const bool *const first = memchr(right, true, count);
    size_t right_count = 0;
    for (const bool *r = first; r; r = memchr(r + 1, true, (size_t)(end - r - 1)))
        right_scores[right_count++] = scores[r - right];
    const float total = sunder_floats_sum(odds, count);
    const float share = first ? 1 / total : 0;
    for (size_t i = 0; i < count; i++)
        odds[i] *= share;
    if (!first)
        return 0;
    const float right_total = log_total(right_scores, right_count);
    for (const bool *r = first; r; r = memchr(r + 1, true, (size_t)(end - r - 1)))
        odds[r - right] -= exponential(scores[r - right] - right_total);
    return greatest + logf(total) - right_total;
}

sunder_tensor *sunder_softmax_loss(sunder_tape *tape, const sunder_tensor *scores,
                                   sunder_segments choices, const bool *right)
{
    const size_t size = sunder_tensor_size(scores);
    assert(choices.starts[choices.count] == size);
    float *slopes = sunder_floats_allocate(&tape->arena, size);
    float *scratch = sunder_floats_allocate(&tape->arena, size);
    float *greatest = sunder_floats_allocate(&tape->arena, choices.count);
    find_odds(scores->values, choices, greatest, slopes);
    double loss = 0;
    for (uint32_t choice = 0; choice < choices.count; choice++) {
        const uint32_t start = choices.starts[choice];
        loss +=
            choice_loss(scores->values + start, right + start, choices.starts[choice + 1] - start,
                        greatest[choice], slopes + start, scratch);
    }
    return record_loss(tape, scores, slopes, loss);
}

sunder_tensor *sunder_sigmoid_loss(sunder_tape *tape, const sunder_tensor *scores,
                                   const float *targets)
{
    float *slopes = sunder_tape_input(tape, scores->rows, scores->columns)->values;
    double loss = 0;
    for (size_t i = 0; i < sunder_tensor_size(scores); i++) {
        if (targets[i] < 0)
            continue;
        const float score = scores->values[i];
        const float odds = exponential(-fabsf(score)); /* of the less likely outcome */
        loss += (score > 0 ? score : 0) - score * targets[i] + logf(1 + odds);
        slopes[i] = (score > 0 ? 1 : odds) / (1 + odds) - targets[i];
    }
    return record_loss(tape, scores, slopes, loss);
}
