/* What networks are made of. A result lives on the tape. Tensors and arrays given as arguments are
 * borrowed until the backward pass: keep them in the tape's arena. Shapes are asserted, and any
 * number of rows may be 0. */
#pragma once

#include "learn/tape.h"

/* [m][n]: the dot product of each row of a[m][k] with each row of b[n][k]. */
sunder_tensor *sunder_dots(sunder_tape *tape, const sunder_tensor *a, const sunder_tensor *b);
/* [n][out] = x[n][in] · weights + bias */
sunder_tensor *sunder_linear(sunder_tape *tape, const sunder_tensor *x, sunder_dense layer);

/* Row i is the sum of the table's rows that segment i of `indices` names, each times its factor.
 * `factors` lies beside `indices`, or is NULL for ones. */
sunder_tensor *sunder_embedding_bag(sunder_tape *tape, const sunder_tensor *table,
                                    const uint32_t *indices, const float *factors,
                                    sunder_segments bags);
/* Row i is row indices[i] of x. */
sunder_tensor *sunder_gather(sunder_tape *tape, const sunder_tensor *x, const uint32_t *indices,
                             uint32_t count);
/* Row i is the greatest in each column of segment i of x's rows; zeros if that is empty. */
sunder_tensor *sunder_max_pool(sunder_tape *tape, const sunder_tensor *x, sunder_segments groups);
/* Side by side. */
sunder_tensor *sunder_concat(sunder_tape *tape, const sunder_tensor *a, const sunder_tensor *b);
/* The same numbers, uncopied, in another shape. */
sunder_tensor *sunder_reshape(sunder_tape *tape, const sunder_tensor *x, uint32_t rows,
                              uint32_t columns);

/* b has a's shape, or is one row that serves for all. */
sunder_tensor *sunder_plus(sunder_tape *tape, const sunder_tensor *a, const sunder_tensor *b);
sunder_tensor *sunder_scaled(sunder_tape *tape, const sunder_tensor *x, float factor);
sunder_tensor *sunder_relu(sunder_tape *tape, const sunder_tensor *x);
/* Gives each row mean 0 and variance 1, then applies gain[1][columns] and bias[1][columns]. */
sunder_tensor *sunder_layer_norm(sunder_tape *tape, const sunder_tensor *x,
                                 const sunder_tensor *gain, const sunder_tensor *bias);

/* The losses are 1 × 1 sums, in nats. They read `scores` as one run of numbers, whatever its shape.
 *
 * Each segment of the scores is a choice, whose loss is −log of the probability that its softmax
 * gives to all the `right` candidates together. A choice with none right costs nothing. */
sunder_tensor *sunder_softmax_loss(sunder_tape *tape, const sunder_tensor *scores,
                                   sunder_segments choices, const bool *right);
/* Each score is the logit of its target, which is from 0 to 1, or negative to be passed over. */
sunder_tensor *sunder_sigmoid_loss(sunder_tape *tape, const sunder_tensor *scores,
                                   const float *targets);

/* For inference: turns scores into natural logarithms of probabilities, in place. */
void sunder_log_softmax(float *scores, size_t count);
