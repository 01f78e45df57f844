/* Layers against plain formulas, and their gradients against finite differences. */
#include <math.h>
#include <stdlib.h>

#include "learn/adam.h"
#include "learn/layers.h"
#include "learn/parameters.h"
#include "testing.h"

/* The width leaves a remainder after whole vectors of any size. */
enum {
    ROWS = 5,
    WIDTH = 19,
    OUTPUTS = 3,
    CELLS = ROWS * WIDTH,
};

typedef struct operands {
    sunder_parameters parameters;
    const sunder_tensor *a, *b, *row, *other_row, *weights, *bias;
    float *values;
    float *gradient;
    size_t count;
} operands;

static operands operands_new(void)
{
    operands o = {.parameters = {.group = "test", .random = {1}}};
    o.a = sunder_parameter_declare(&o.parameters, "a", ROWS, WIDTH, 0, 1);
    o.b = sunder_parameter_declare(&o.parameters, "b", ROWS, WIDTH, 0, 1);
    o.row = sunder_parameter_declare(&o.parameters, "row", 1, WIDTH, 0, 1);
    o.other_row = sunder_parameter_declare(&o.parameters, "other_row", 1, WIDTH, 0, 1);
    o.weights = sunder_parameter_declare(&o.parameters, "weights", WIDTH, OUTPUTS, 0, 1);
    o.bias = sunder_parameter_declare(&o.parameters, "bias", 1, OUTPUTS, 0, 1);
    o.count = sunder_parameters_size(&o.parameters);
    o.values = SUNDER_NEW(float, o.count);
    o.gradient = SUNDER_NEW(float, o.count);
    sunder_parameters_flatten(&o.parameters, o.values, o.gradient);
    return o;
}

static void operands_release(operands *o)
{
    free(o->values);
    free(o->gradient);
    sunder_parameters_release(&o->parameters);
}

static sunder_tape open_tape(sunder_tape_mode mode)
{
    sunder_tape tape;
    sunder_error error;
    assert_true(sunder_tape_open(&tape, mode, &error));
    return tape;
}

static const uint32_t picks[] = {4, 0, 4, 2, 1};
static const float factors[] = {0.5f, -2, 1, 3, 0.25f};
static const sunder_segments groups = {(const uint32_t[]){0, 3, 3, 4, 5}, 4};
static const sunder_segments choices = {(const uint32_t[]){0, 40, 40, 41, 60, CELLS}, 5};
static const bool right[CELLS] = {[3] = true, [7] = true, [40] = true, [94] = true};
static const float targets[CELLS] = {1, -1, 0.25f, 1, [50] = -1, 1};

static double at(const sunder_tensor *x, uint32_t row, uint32_t column)
{
    return sunder_tensor_row(x, row)[column];
}

/* The sum of `term` for each k from `from` up to `to`. */
#define SUM(from, to, term)                      \
    ({                                           \
        double sum = 0;                          \
        for (uint32_t k = (from); k < (to); k++) \
            sum += (term);                       \
        sum;                                     \
    })
#define IN_GROUP(term) SUM(groups.starts[i], groups.starts[i + 1], term)

static double plain_max(const sunder_tensor *x, uint32_t group, uint32_t column)
{
    double greatest = -INFINITY;
    for (uint32_t k = groups.starts[group]; k < groups.starts[group + 1]; k++)
        greatest = fmax(greatest, at(x, k, column));
    return isinf(greatest) ? 0 : greatest;
}

static double plain_norm(const sunder_tensor *x, uint32_t i, uint32_t j)
{
    const double mean = SUM(0, WIDTH, at(x, i, k)) / WIDTH;
    return (at(x, i, j) - mean) / sqrt(SUM(0, WIDTH, pow(at(x, i, k) - mean, 2)) / WIDTH);
}

static double plain_choice(const sunder_tensor *x, uint32_t choice)
{
    const uint32_t *starts = choices.starts + choice;
    const double good = SUM(starts[0], starts[1], right[k] * exp(at(x, 0, k)));
    return good > 0 ? log(SUM(starts[0], starts[1], exp(at(x, 0, k))) / good) : 0;
}

static double plain_sigmoid(double score, double target)
{
    const double p = 1 / (1 + exp(-score));
    return target < 0 ? 0 : -target * log(p) - (1 - target) * log(1 - p);
}

typedef const sunder_tensor *layer_function(sunder_tape *tape, const operands *o);
typedef double plain_function(const operands *o, uint32_t i, uint32_t j);

/* One number that depends on each of x's in a different way. */
static const sunder_tensor *blend(sunder_tape *tape, const sunder_tensor *x)
{
    const uint32_t size = (uint32_t)sunder_tensor_size(x);
    sunder_tensor *mix = sunder_tape_input(tape, 1, size);
    for (uint32_t i = 0; i < size; i++)
        mix->values[i] = cosf((float)i + 1);
    return sunder_dots(tape, sunder_reshape(tape, x, 1, size), mix);
}

static void check_layer(layer_function *layer, plain_function *plain)
{
    operands o = operands_new();
    sunder_tape tape = open_tape(SUNDER_TAPE_GRADIENTS);
    const sunder_tensor *result = layer(&tape, &o);
    for (uint32_t i = 0; i < result->rows; i++)
        for (uint32_t j = 0; j < result->columns; j++)
            assert_true(fabs(at(result, i, j) - plain(&o, i, j)) < 1e-4);

    /* Gradients must add to what is there. */
    for (size_t i = 0; i < o.count; i++)
        o.gradient[i] = 1;
    sunder_tape_backward(&tape, blend(&tape, result), 2);
    sunder_tape_release(&tape);

    tape = open_tape(SUNDER_TAPE_FORWARD);
    const float nudge = 0x1p-8f;
    for (size_t i = 0; i < o.count; i++) {
        sunder_tape_reset(&tape);
        const float value = o.values[i];
        o.values[i] = value + nudge;
        const double above = at(blend(&tape, layer(&tape, &o)), 0, 0);
        o.values[i] = value - nudge;
        const double below = at(blend(&tape, layer(&tape, &o)), 0, 0);
        o.values[i] = value;
        assert_true(fabs((o.gradient[i] - 1) / 2 - (above - below) / (2 * nudge)) < 1e-2);
    }
    assert_null(tape.last);
    sunder_tape_release(&tape);
    operands_release(&o);
}

#define UNUSED __attribute__((unused))
#define LAYER(name, call, formula)                                                        \
    static const sunder_tensor *layer_##name(sunder_tape *tape, const operands *o)        \
    {                                                                                     \
        return call;                                                                      \
    }                                                                                     \
    static double formula_##name(const operands *o, UNUSED uint32_t i, UNUSED uint32_t j) \
    {                                                                                     \
        return formula;                                                                   \
    }                                                                                     \
    TEST(name)                                                                            \
    {                                                                                     \
        check_layer(layer_##name, formula_##name);                                        \
    }

LAYER(dots, sunder_dots(tape, o->a, o->b), SUM(0, WIDTH, at(o->a, i, k) * at(o->b, j, k)))
LAYER(dots_with_itself, sunder_dots(tape, o->a, o->a),
      SUM(0, WIDTH, at(o->a, i, k) * at(o->a, j, k)))
LAYER(linear, sunder_linear(tape, o->a, (sunder_dense){o->weights, o->bias}),
      at(o->bias, 0, j) + SUM(0, WIDTH, at(o->a, i, k) * at(o->weights, k, j)))
LAYER(bag, sunder_embedding_bag(tape, o->a, picks, NULL, groups), IN_GROUP(at(o->a, picks[k], j)))
LAYER(weighted_bag, sunder_embedding_bag(tape, o->a, picks, factors, groups),
      IN_GROUP(at(o->a, picks[k], j) * factors[k]))
LAYER(gather, sunder_gather(tape, o->a, picks, 4), at(o->a, picks[i], j))
LAYER(max_pool, sunder_max_pool(tape, o->a, groups), plain_max(o->a, i, j))
LAYER(tied_max_pool, sunder_max_pool(tape, sunder_gather(tape, o->a, picks, ROWS), groups),
      i == 0 ? fmax(at(o->a, 4, j), at(o->a, 0, j)) : IN_GROUP(at(o->a, picks[k], j)))
LAYER(concat, sunder_concat(tape, o->row, o->bias),
      j < WIDTH ? at(o->row, i, j) : at(o->bias, i, j - WIDTH))
LAYER(plus, sunder_plus(tape, o->a, o->b), at(o->a, i, j) + at(o->b, i, j))
LAYER(plus_row, sunder_plus(tape, o->a, o->row), at(o->a, i, j) + at(o->row, 0, j))
LAYER(plus_input, sunder_plus(tape, sunder_tape_input(tape, ROWS, WIDTH), o->b), at(o->b, i, j))
LAYER(scaled, sunder_scaled(tape, o->a, -3), -3 * at(o->a, i, j))
LAYER(relu, sunder_relu(tape, o->a), fmax(at(o->a, i, j), 0))
LAYER(layer_norm, sunder_layer_norm(tape, o->a, o->row, o->other_row),
      plain_norm(o->a, i, j) * at(o->row, 0, j) + at(o->other_row, 0, j))
LAYER(softmax_loss, sunder_softmax_loss(tape, o->a, choices, right),
      SUM(0, choices.count, plain_choice(o->a, k)))
LAYER(sigmoid_loss, sunder_sigmoid_loss(tape, o->a, targets),
      SUM(0, CELLS, plain_sigmoid(at(o->a, 0, k), targets[k])))
LAYER(no_rows,
      sunder_plus(tape, o->bias,
                  sunder_max_pool(tape,
                                  sunder_linear(tape, sunder_gather(tape, o->a, picks, 0),
                                                (sunder_dense){o->weights, o->bias}),
                                  (sunder_segments){(const uint32_t[]){0, 0}, 1})),
      at(o->bias, i, j))

TEST(extreme_scores_stay_finite)
{
    sunder_tape tape = open_tape(SUNDER_TAPE_GRADIENTS);
    float gradient[3] = {0};
    const sunder_tensor scores = {1, 3, (float[]){1000, -1000, 1000}, gradient};
    const sunder_tensor *loss = sunder_softmax_loss(
        &tape, &scores, (sunder_segments){(uint32_t[]){0, 3}, 1}, (bool[]){false, true, false});
    loss = sunder_plus(&tape, loss, sunder_sigmoid_loss(&tape, &scores, (float[]){0, 1, 1}));
    sunder_tape_backward(&tape, loss, 1);
    assert_true(fabs(at(loss, 0, 0) - 4000 - M_LN2) < 1e-2);
    sunder_log_softmax(scores.values, 3);
    for (uint32_t i = 0; i < 3; i++) {
        assert_true(fabs(gradient[i] - (double[]){1.5, -2, 0.5}[i]) < 1e-3);
        assert_true(fabs(at(&scores, 0, i) + M_LN2 - (i == 1 ? -2000 : 0)) < 1e-3);
    }
    sunder_tape_release(&tape);
}

TEST(a_reset_tape_allocates_nothing_new)
{
    sunder_tape tape = open_tape(SUNDER_TAPE_FORWARD);
    for (int pass = 0; pass < 3; pass++) {
        const size_t held = tape.arena.size;
        for (int i = 0; i < 20; i++)
            sunder_tape_input(&tape, 100, 1000);
        assert_true(pass == 0 || tape.arena.size == held);
        sunder_tape_reset(&tape);
    }
    sunder_tape_release(&tape);
}

TEST(adam_follows_the_paper)
{
    enum {
        STEPS = 60
    };
    float values[WIDTH] = {0};
    float gradient[WIDTH];
    const sunder_adam adam = {values, gradient, (float[WIDTH]){0}, (float[WIDTH]){0}, WIDTH};
    double expected[WIDTH] = {0};
    double means[WIDTH] = {0};
    double squares[WIDTH] = {0};
    for (uint32_t step = 0; step < STEPS; step++) {
        for (uint32_t i = 0; i < WIDTH; i++)
            gradient[i] = sinf((float)(i * i + step)) * (step % 2 ? 5 : 0.1f);
        const double norm = sqrt(SUM(0, WIDTH, pow(gradient[k], 2)));
        const double rate = sunder_adam_rate(0.01, step, STEPS);
        assert_true(fabs(rate - 0.01 * (step < 3 ? (step + 1) / 3.0 : (60 - step) / 58.0)) < 1e-9);
        sunder_adam_step(&adam, step, rate, sunder_adam_energy(&adam));
        for (uint32_t i = 0; i < WIDTH; i++) {
            const double slope = gradient[i] / fmax(norm, 1);
            means[i] = 0.9 * means[i] + 0.1 * slope;
            squares[i] = 0.99 * squares[i] + 0.01 * slope * slope;
            expected[i] -= rate * means[i] / (1 - pow(0.9, step + 1)) /
                           (sqrt(squares[i] / (1 - pow(0.99, step + 1))) + 1e-8);
            assert_true(fabs(values[i] - expected[i]) < 1e-5);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dots),
        cmocka_unit_test(dots_with_itself),
        cmocka_unit_test(linear),
        cmocka_unit_test(bag),
        cmocka_unit_test(weighted_bag),
        cmocka_unit_test(gather),
        cmocka_unit_test(max_pool),
        cmocka_unit_test(tied_max_pool),
        cmocka_unit_test(concat),
        cmocka_unit_test(plus),
        cmocka_unit_test(plus_row),
        cmocka_unit_test(plus_input),
        cmocka_unit_test(scaled),
        cmocka_unit_test(relu),
        cmocka_unit_test(layer_norm),
        cmocka_unit_test(softmax_loss),
        cmocka_unit_test(sigmoid_loss),
        cmocka_unit_test(no_rows),
        cmocka_unit_test(extreme_scores_stay_finite),
        cmocka_unit_test(a_reset_tape_allocates_nothing_new),
        cmocka_unit_test(adam_follows_the_paper),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
