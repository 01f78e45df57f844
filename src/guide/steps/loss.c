#include "guide/steps/loss.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "guide/steps/lens.h"
#include "guide/steps/tour.h"

enum {
    /* Of one operator in one state, beyond which a sample of them stands for the wrong ones. */
    MOST_MOVES = 256,
    /* The statements that are drawn in each state, to be told from the right one. */
    DRAWS = 3,
};

static const float DROP_WEIGHT = 0.2F;

typedef SUNDER_VECTOR(uint32_t) numbers;

/* Rows of a table that are summed, bag by bag. */
typedef struct bags {
    numbers rows;
    numbers starts;
} bags;

typedef struct batch {
    const sunder_policy *policy;
    sunder_tape *tape;
    sunder_random *random;
    sunder_exercise *exercises;
    const sunder_lens **lenses; /* by exercise */
    sunder_tour tour;
    const sunder_tensor *encodings; /* of the targets, the givens and the programs' results */
    sunder_policy_reading reading;

    /* Every statement of every state. */
    SUNDER_VECTOR(sunder_step_move) moves;
    SUNDER_VECTOR(bool) right;
    numbers first_move; /* by state */
    numbers operator_terms;
    bags pointer_terms;
} batch;

/* Moves the items of a vector to the tape, where layers can borrow them. */
#define HAND_OVER(all, vector) \
    hand_over(all, (vector).items, (vector).count * sizeof *(vector).items)

static void *hand_over(const batch *all, void *items, size_t size)
{
    void *copy = sunder_arena_allocate(&all->tape->arena, size);
    if (size > 0)
        memcpy(copy, items, size);
    free(items);
    return copy;
}

static const sunder_tensor *gather(const batch *all, const sunder_tensor *table, numbers rows)
{
    return sunder_gather(all->tape, table, HAND_OVER(all, rows), (uint32_t)rows.count);
}

static void open_bag(bags *some)
{
    SUNDER_PUSH(&some->starts, (uint32_t)some->rows.count);
}

static const sunder_tensor *sum_bags(const batch *all, const sunder_tensor *table, bags some)
{
    open_bag(&some);
    const sunder_segments segments = {HAND_OVER(all, some.starts), (uint32_t)some.starts.count - 1};
    return sunder_embedding_bag(all->tape, table, HAND_OVER(all, some.rows), NULL, segments);
}

static const sunder_tensor *as_column(const batch *all, const sunder_tensor *table)
{
    return sunder_reshape(all->tape, table, (uint32_t)sunder_tensor_size(table), 1);
}

static uint32_t variable_count(const sunder_exercise *exercise)
{
    return 1 + exercise->bench.given_count + exercise->count;
}

static sunder_datum *variable_of(sunder_exercise *exercise, uint32_t index)
{
    sunder_bench *bench = &exercise->bench;
    if (index == 0)
        return &bench->target;
    return index <= bench->given_count ? &bench->givens[index - 1]
                                       : &exercise->results[index - 1 - bench->given_count];
}

static void encode(batch *all, uint32_t count)
{
    uint32_t rows = 0;
    for (uint32_t i = 0; i < count; i++)
        rows += variable_count(&all->exercises[i]);
    const sunder_tensor *features = sunder_tape_input(all->tape, rows, SUNDER_STEP_FEATURES);
    for (uint32_t i = 0, row = 0; i < count; i++) {
        all->lenses[i] = sunder_lens_make(&all->exercises[i].bench, &all->tape->arena);
        for (uint32_t v = 0; v < variable_count(&all->exercises[i]); v++)
            sunder_lens_describe(all->lenses[i], variable_of(&all->exercises[i], v),
                                 sunder_tensor_row(features, row++));
    }
    all->encodings = sunder_policy_encode(all->policy, all->tape, features);
    for (uint32_t i = 0, row = 0; i < count; i++)
        for (uint32_t v = 0; v < variable_count(&all->exercises[i]); v++)
            variable_of(&all->exercises[i], v)->encoding = sunder_tensor_row(all->encodings, row++);
}

static uint32_t row_of(const batch *all, const sunder_datum *datum)
{
    return (uint32_t)((datum->encoding - all->encodings->values) / SUNDER_ENCODING_WIDTH);
}

static void read_states(batch *all)
{
    numbers variables = {0};
    numbers targets = {0};
    for (size_t s = 0; s < all->tour.states.count; s++) {
        const sunder_state *state = &all->tour.states.items[s];
        SUNDER_PUSH(&targets, row_of(all, &all->tour.stops.items[s].exercise->bench.target));
        for (uint32_t v = 0; v < state->count; v++)
            SUNDER_PUSH(&variables, row_of(all, sunder_state_variable(state, v)));
    }
    all->reading = sunder_policy_read(
        all->policy, all->tape, all->tour.states.items, (uint32_t)all->tour.states.count,
        gather(all, all->encodings, variables), gather(all, all->encodings, targets));
}

static bool is_right(const sunder_stop *stop, const sunder_step_move *move)
{
    const sunder_action *action = &stop->exercise->bench.toolkit->actions.items[move->action];
    for (const sunder_step_move *right = stop->rights; right < stop->rights + stop->right_count;
         right++)
        if (right->action == move->action &&
            (memcmp(right->arguments, move->arguments, sizeof move->arguments) == 0 ||
             (sunder_action_primitive(action)->commutative &&
              right->arguments[0] == move->arguments[1] &&
              right->arguments[1] == move->arguments[0])))
            return true;
    return false;
}

static void list_move(batch *all, uint32_t s, const sunder_step_move *move, bool right)
{
    const sunder_operator *known = all->tour.stops.items[s].exercise->operators[move->action];
    const sunder_policy_reading *reading = &all->reading;
    SUNDER_PUSH(&all->moves, *move);
    SUNDER_PUSH(&all->right, right);
    SUNDER_PUSH(&all->operator_terms, s * reading->operators->columns + known->number);
    open_bag(&all->pointer_terms);
    for (uint32_t i = 0; i < known->arity; i++)
        SUNDER_PUSH(&all->pointer_terms.rows,
                    (reading->first_row[s] + move->arguments[i]) * reading->pointers->columns +
                        known->first_pointer + i);
}

static void list_moves(batch *all, uint32_t s, uint32_t number)
{
    const sunder_stop *stop = &all->tour.stops.items[s];
    const sunder_action *action = &stop->exercise->bench.toolkit->actions.items[number];
    uint8_t choices[SUNDER_MAX_ARITY][SUNDER_MOST_VARIABLES];
    uint32_t counts[SUNDER_MAX_ARITY];
    uint64_t total = 1;
    for (uint32_t i = 0; i < action->arity; i++)
        total *= counts[i] =
            sunder_state_select(&all->tour.states.items[s], action->parameters[i], choices[i]);
    const bool sampled = total > MOST_MOVES;
    for (uint64_t n = 0; n < SUNDER_MIN(total, MOST_MOVES); n++) {
        sunder_step_move move = {.action = number};
        uint64_t digits = sampled ? sunder_random_below(all->random, total) : n;
        for (uint32_t i = 0; i < action->arity; digits /= counts[i++])
            move.arguments[i] = choices[i][digits % counts[i]];
        list_move(all, s, &move, is_right(stop, &move));
    }
    for (uint32_t i = 0; sampled && i < stop->right_count; i++)
        if (stop->rights[i].action == number)
            list_move(all, s, &stop->rights[i], true);
}

static const sunder_tensor *score_moves(batch *all)
{
    for (uint32_t s = 0; s < all->tour.stops.count; s++) {
        const sunder_exercise *exercise = all->tour.stops.items[s].exercise;
        SUNDER_PUSH(&all->first_move, (uint32_t)all->moves.count);
        for (uint32_t a = 0; a < exercise->bench.toolkit->actions.count; a++)
            if (exercise->operators[a])
                list_moves(all, s, a);
    }
    SUNDER_PUSH(&all->first_move, (uint32_t)all->moves.count);
    return sunder_plus(all->tape,
                       gather(all, as_column(all, all->reading.operators), all->operator_terms),
                       sum_bags(all, as_column(all, all->reading.pointers), all->pointer_terms));
}

static const sunder_tensor *drop_loss(const batch *all)
{
    numbers terms = {0};
    SUNDER_VECTOR(float) droppable = {0};
    for (size_t s = 0; s < all->tour.states.count; s++) {
        const sunder_state *state = &all->tour.states.items[s];
        for (uint32_t v = 0; v < state->count; v++) {
            SUNDER_PUSH(&terms, (all->reading.first_row[s] + v) * all->reading.pointers->columns +
                                    SUNDER_DROP_COLUMN);
            SUNDER_PUSH(&droppable, (all->tour.stops.items[s].needed >> v) & 1 ? 0.0F : 1.0F);
        }
    }
    return sunder_sigmoid_loss(all->tape, gather(all, as_column(all, all->reading.pointers), terms),
                               HAND_OVER(all, droppable));
}

/* Statements that have run, and are all right or all drawn from the network. */
typedef struct trials {
    numbers states;
    numbers operators;
    bags arguments;
} trials;

static void add_trial(const batch *all, trials *some, uint32_t s, const sunder_step_move *move)
{
    const sunder_operator *known = all->tour.stops.items[s].exercise->operators[move->action];
    SUNDER_PUSH(&some->states, s);
    SUNDER_PUSH(&some->operators, known->number);
    open_bag(&some->arguments);
    for (uint32_t i = 0; i < known->arity; i++)
        SUNDER_PUSH(
            &some->arguments.rows,
            row_of(all, sunder_state_variable(&all->tour.states.items[s], move->arguments[i])));
}

/* The appraisal is the logit less the odds of the draw, and so a ratio of likelihoods. */
static const sunder_tensor *trial_loss(const batch *all, trials some, const sunder_tensor *results,
                                       bool right)
{
    sunder_tape *tape = all->tape;
    const sunder_tensor *odds = sunder_tape_input(tape, 1, 1);
    const sunder_tensor *labels = sunder_tape_input(tape, results->rows, 1);
    odds->values[0] = -logf(DRAWS);
    for (uint32_t i = 0; i < results->rows; i++)
        labels->values[i] = right ? 1 : 0;
    const sunder_tensor *appraisals = sunder_policy_appraise(
        all->policy, tape, results, sum_bags(all, all->encodings, some.arguments),
        gather(all, all->reading.outlooks, some.states), HAND_OVER(all, some.operators));
    return sunder_sigmoid_loss(tape, sunder_plus(tape, appraisals, odds), labels->values);
}

static const sunder_tensor *right_trials_loss(const batch *all)
{
    trials some = {0};
    numbers results = {0};
    for (uint32_t s = 0; s < all->tour.stops.count; s++) {
        add_trial(all, &some, s, all->tour.stops.items[s].taken);
        SUNDER_PUSH(&results, row_of(all, all->tour.stops.items[s].made));
    }
    return trial_loss(all, some, gather(all, all->encodings, results), true);
}

/* Draws moves of one state by their probabilities, at even gaps in the running total. */
static void draw_moves(const batch *all, const sunder_tensor *scores, uint32_t s, uint32_t *drawn)
{
    const uint32_t first = all->first_move.items[s];
    const uint32_t count = all->first_move.items[s + 1] - first;
    float *logs =
        sunder_arena_copy(&all->tape->arena, scores->values + first, count * sizeof *logs);
    sunder_log_softmax(logs, count);
    float due = (float)sunder_random_fraction(all->random) / DRAWS;
    uint32_t move = 0;
    for (uint32_t d = 0; d < DRAWS; d++) {
        for (; move + 1 < count && expf(logs[move]) < due; move++)
            due -= expf(logs[move]);
        drawn[d] = first + move;
        due += 1.0F / DRAWS;
    }
}

static const sunder_tensor *drawn_trials_loss(const batch *all, const sunder_tensor *scores)
{
    trials some = {0};
    sunder_tensor *features =
        sunder_empty_rows(all->tape, (uint32_t)all->tour.stops.count * DRAWS, SUNDER_STEP_FEATURES);
    for (uint32_t s = 0; s < all->tour.stops.count; s++) {
        sunder_exercise *exercise = all->tour.stops.items[s].exercise;
        const sunder_state *state = &all->tour.states.items[s];
        uint32_t drawn[DRAWS];
        draw_moves(all, scores, s, drawn);
        for (uint32_t d = 0; d < DRAWS; d++) {
            const sunder_step_move *move = &all->moves.items[drawn[d]];
            sunder_datum made;
            if (!sunder_bench_play(&exercise->bench, state, move, &all->tape->arena, &made) ||
                sunder_state_holds(state, made.hash))
                continue;
            sunder_lens_describe(all->lenses[exercise - all->exercises], &made,
                                 sunder_tensor_row(features, features->rows++));
            add_trial(all, &some, s, move);
        }
    }
    return trial_loss(all, some, sunder_policy_encode(all->policy, all->tape, features), false);
}

const sunder_tensor *sunder_policy_loss(const sunder_policy *policy, sunder_tape *tape,
                                        const sunder_lesson *lessons, uint32_t count,
                                        sunder_random *random)
{
    sunder_random fixed = sunder_random_stream(0, 0);
    batch all = {.policy = policy,
                 .tape = tape,
                 .random = random ? random : &fixed,
                 .exercises = SUNDER_ARENA_NEW(&tape->arena, sunder_exercise, count),
                 .lenses = SUNDER_ARENA_NEW(&tape->arena, const sunder_lens *, count)};
    for (uint32_t i = 0; i < count; i++) {
        all.exercises[i] = sunder_lesson_read(policy, lessons[i], &tape->arena);
        sunder_tour_add(&all.tour, &all.exercises[i], all.random, &tape->arena);
    }
    encode(&all, count);
    read_states(&all);
    const sunder_tensor *scores = score_moves(&all);
    const sunder_tensor *loss =
        sunder_plus(tape, right_trials_loss(&all), drawn_trials_loss(&all, scores));
    const sunder_segments choices = {HAND_OVER(&all, all.first_move),
                                     (uint32_t)all.tour.stops.count};
    loss = sunder_plus(tape, loss,
                       sunder_softmax_loss(tape, scores, choices, HAND_OVER(&all, all.right)));
    loss = sunder_plus(tape, loss, sunder_scaled(tape, drop_loss(&all), DROP_WEIGHT));
    free(all.moves.items);
    free(all.tour.states.items);
    free(all.tour.stops.items);
    return loss;
}
