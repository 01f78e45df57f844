/* The parts of the step-wise search, each against plain enumeration. */
#include <assert.h>
#include <math.h>

#include "base/table.h"
#include "guide/steps/brood.h"
#include "guide/steps/finisher.h"
#include "guide/steps/outline.h"
#include "steps/fixture.h"
#include "testing.h"

#define LISTS                                                                                    \
    "{\"examples\": [{\"inputs\": [[3, -1, 4, 2], 2], \"output\": [90]}, {\"inputs\": [[5, 0, -" \
    "6], 1], \"output\": [70, 1]}, {\"inputs\": [[1, 7, 2, 2, -3], 3], \"output\": []}]}"

enum {
    AMPLE_WIDTH = 4000
};

static const sunder_bounds unbounded;
static fixture f;
static sunder_studio studio;
static sunder_state start;
static sunder_arena arena;

typedef SUNDER_VECTOR(sunder_state) states;

static void open_studio(void)
{
    assert_true(sunder_studio_open(&studio, &f.options, &f.mission));
    start = sunder_bench_start(&studio.bench);
}

static int set_up(void **state)
{
    (void)state;
    fixture_init(&f, "deepcoder");
    fixture_pose_text(&f, LISTS, unbounded);
    open_studio();
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    sunder_studio_release(&studio);
    sunder_arena_release(&arena);
    fixture_release(&f);
    return 0;
}

/* Every statement of the language, which has none with more than two arguments. */
static void add_children(const sunder_state *parent, states *out)
{
    for (uint32_t a = 0; a < studio.toolkit.actions.count; a++) {
        const sunder_action *action = &studio.toolkit.actions.items[a];
        uint8_t firsts[SUNDER_MOST_VARIABLES];
        uint8_t seconds[SUNDER_MOST_VARIABLES] = {0};
        const uint32_t rows = sunder_state_select(parent, action->parameters[0], firsts);
        const uint32_t columns =
            action->arity == 1 ? 1 : sunder_state_select(parent, action->parameters[1], seconds);
        for (uint32_t i = 0; i < rows * columns; i++) {
            const sunder_step_move move = {a, {firsts[i / columns], seconds[i % columns]}};
            sunder_datum *made = SUNDER_ARENA_NEW(&arena, sunder_datum, 1);
            if (sunder_bench_play(&studio.bench, parent, &move, &arena, made) &&
                !sunder_state_holds(parent, made->hash))
                SUNDER_PUSH(out, sunder_state_after(parent, &move, made, parent->given_count));
        }
    }
}

static sunder_generation breed(const sunder_state *parents, uint32_t count, uint64_t variety,
                               bool divided)
{
    sunder_brood brood = {0};
    sunder_generation children = {0};
    uint32_t born = 0;
    sunder_brood_start(&brood, (sunder_breeding){parents, count, AMPLE_WIDTH, variety, divided},
                       &children);
    while (brood.stage != SUNDER_BROOD_IDLE) {
        sunder_studio_tidy(&studio);
        born += sunder_brood_advance(&brood, &studio).count;
    }
    assert_int_equal(born, children.count);
    sunder_brood_release(&brood);
    return children;
}

static uint32_t note_keys(sunder_table *keys, const sunder_state *some, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sunder_table_intern(keys, &some[i].key, sizeof some[i].key);
    return keys->count;
}

TEST(a_wide_beam_holds_each_distinct_state_once_and_the_best_first)
{
    sunder_generation first = breed(&start, 1, UINT64_MAX, false);
    sunder_generation second = breed(first.states, first.count, UINT64_MAX, false);
    states plain = {0};
    for (uint32_t i = 0; i < first.count; i++)
        add_children(&first.states[i], &plain);
    sunder_table keys = {0};
    assert_int_equal(note_keys(&keys, second.states, second.count), second.count);
    assert_int_equal(note_keys(&keys, plain.items, plain.count), second.count);
    assert_true(second.count < plain.count);

    double chance = 0;
    for (uint32_t i = 0; i < second.count; i++) {
        chance += exp((double)second.states[i].score);
        assert_true(i == 0 || second.states[i].score <= second.states[i - 1].score);
    }
    /* The rest went to statements that are undefined, give nothing new, or merged. */
    assert_true(chance > 0.3 && chance <= 1);
    sunder_table_release(&keys);
    free(plain.items);
    sunder_arena_release(&first.arena);
    sunder_arena_release(&second.arena);
}

TEST(shares_divide_the_statements_and_lose_no_state)
{
    enum {
        SHARES = 3
    };
    sunder_generation first = breed(&start, 1, UINT64_MAX, false);
    sunder_generation whole = breed(first.states, first.count, UINT64_MAX, false);
    sunder_table keys = {0};
    sunder_table paths = {0};
    uint32_t total = 0;
    studio.mission.shares = SHARES;
    for (studio.mission.share = 0; studio.mission.share < SHARES; studio.mission.share++) {
        sunder_generation part = breed(first.states, first.count, UINT64_MAX, true);
        assert_in_range(part.count, whole.count / 4, whole.count / 2);
        note_keys(&keys, part.states, part.count);
        for (uint32_t i = 0; i < part.count; i++)
            assert_int_equal(sunder_table_intern(&paths, &part.states[i].path, sizeof(uint64_t)),
                             total++);
        sunder_arena_release(&part.arena);
    }
    assert_int_equal(keys.count, whole.count);
    assert_int_equal(note_keys(&keys, whole.states, whole.count), whole.count);
    sunder_table_release(&keys);
    sunder_table_release(&paths);
    sunder_arena_release(&first.arena);
    sunder_arena_release(&whole.arena);
}

static const sunder_datum *newest(const sunder_state *state)
{
    assert(state);
    return sunder_state_variable(state, state->count - 1);
}

TEST(without_variety_each_newest_value_keeps_its_best_state)
{
    sunder_generation first = breed(&start, 1, 1, false);
    sunder_generation whole = breed(first.states, first.count, UINT64_MAX, false);
    sunder_generation thin = breed(first.states, first.count, 1, false);
    sunder_table values = {0};
    for (uint32_t i = 0; i < whole.count; i++) {
        const uint32_t known = values.count;
        if (sunder_table_intern(&values, &newest(&whole.states[i])->hash, sizeof(uint64_t)) ==
            known)
            assert_true(known < thin.count && thin.states[known].score == whole.states[i].score);
    }
    assert_int_equal(values.count, thin.count);
    assert_true(thin.count < whole.count);
    sunder_table_release(&values);
    sunder_arena_release(&first.arena);
    sunder_arena_release(&whole.arena);
    sunder_arena_release(&thin.arena);
}

/* If `chained`, its statement reads the parent's newest variable. */
static sunder_state random_child(const sunder_state *parent, bool chained, sunder_random *random)
{
    states all = {0};
    add_children(parent, &all);
    sunder_state child = *parent;
    for (size_t i = 0, seen = 0; i < all.count; i++) {
        const sunder_datum *made = newest(&all.items[i]);
        const bool reads = made->arguments[0] == newest(parent) ||
                           made->arguments[made->action->arity - 1] == newest(parent);
        if ((reads || !chained) && sunder_random_below(random, ++seen) == 0)
            child = all.items[i];
    }
    free(all.items);
    return child;
}

TEST(a_full_state_drops_a_variable_and_keeps_the_rest_in_step)
{
    sunder_random random = sunder_random_stream(2, 0);
    sunder_state at = start;
    for (int step = 0; step < 3 * SUNDER_SLOTS; step++) {
        at = random_child(&at, false, &random);
        assert_int_equal(at.count, at.given_count + SUNDER_MIN(step + 1, SUNDER_SLOTS));
        uint64_t key = 0;
        uint64_t read = 0;
        for (uint32_t v = at.count; v-- > at.given_count;) {
            const sunder_datum *made = sunder_state_variable(&at, v);
            key += made->hash;
            assert_int_equal((at.unused >> v) & 1, !((read >> v) & 1));
            for (uint32_t older = 0; older < v; older++)
                for (uint32_t i = 0; i < made->action->arity; i++)
                    read |= (uint64_t)(made->arguments[i] == sunder_state_variable(&at, older))
                            << older;
        }
        assert_int_equal(at.key, key);
    }
}

static bool finishes(const sunder_state *some, size_t count)
{
    sunder_finisher *finisher = sunder_finisher_new(&studio);
    for (size_t i = 0; i < count; i++)
        sunder_finisher_add(finisher, &some[i]);
    studio.found = NULL;
    do
        sunder_studio_tidy(&studio);
    while (sunder_finisher_advance(finisher, &studio, true) && !studio.found);
    const bool found = studio.found && studio.found->hash == studio.bench.target.hash;
    sunder_finisher_free(finisher);
    return found;
}

static void finish_random_endings(size_t trials)
{
    sunder_random random = sunder_random_stream(3, 0);
    sunder_state some[40];
    for (size_t i = 0; i < SUNDER_LENGTH(some); i++) {
        some[i] = start;
        for (size_t step = 0; step <= i % 4; step++)
            some[i] = random_child(&some[i], false, &random);
    }
    sunder_example *examples = (sunder_example *)f.problem.examples.items;
    for (size_t trial = 0; trial < trials; trial++) {
        const size_t chosen = trial % SUNDER_LENGTH(some);
        sunder_state end = random_child(&some[chosen], true, &random);
        if (trial % 3 > 0)
            end = random_child(&end, true, &random);
        if (newest(&end)->type != 0 || end.count == some[chosen].count)
            continue;
        studio.bench.target = *newest(&end);
        for (uint32_t e = 0; e < studio.bench.example_count; e++)
            examples[studio.examples[e]].output = newest(&end)->values[e];
        f.problem.settings.kernels = trial % 7 ? SUNDER_KERNELS_AUTO : SUNDER_KERNELS_PORTABLE;
        assert_true(finishes(some, chosen + 1));
    }
}

TEST(the_finish_finds_any_ending_of_one_or_two_statements)
{
    finish_random_endings(400);
}

TEST(the_finish_does_as_much_on_long_lists)
{
    sunder_random random = sunder_random_stream(6, 0);
    for (uint32_t e = 0; e < f.problem.examples.count; e++) {
        sunder_value *list = (sunder_value *)f.problem.examples.items[e].inputs;
        sunder_value *items = sunder_list_new(&arena, 100 + e, list);
        for (size_t i = 0; i < list->list->length; i++)
            items[i].integer = (int64_t)sunder_random_below(&random, 7) - 3;
    }
    sunder_studio_release(&studio);
    open_studio();
    finish_random_endings(40);
}

TEST(a_small_memo_gives_each_value_its_own_encoding)
{
    states all = {0};
    add_children(&start, &all);
    for (size_t i = 0, firsts = all.count; i < firsts; i += 2) {
        const sunder_state parent = all.items[i];
        add_children(&parent, &all);
    }
    sunder_memo small;
    sunder_memo_init(&small, studio.policy, &studio.tape, 0);
    sunder_memo_start(&small, studio.memo.lens);
    assert_true(all.count > 2 * (size_t)small.capacity);
    sunder_random random = sunder_random_stream(4, 0);
    for (int batch = 0; batch < 30; batch++) {
        sunder_datum data[SUNDER_MEMO_BATCH];
        sunder_tensor *features =
            sunder_tape_input(&studio.tape, SUNDER_MEMO_BATCH, SUNDER_STEP_FEATURES);
        for (uint32_t i = 0; i < SUNDER_MEMO_BATCH; i++) {
            data[i] = *newest(&all.items[sunder_random_below(&random, all.count)]);
            sunder_lens_describe(small.lens, &data[i], sunder_tensor_row(features, i));
        }
        sunder_memo_encode(&small, data, SUNDER_MEMO_BATCH);
        const sunder_tensor *plain = sunder_policy_encode(studio.policy, &studio.tape, features);
        for (uint32_t i = 0; i < SUNDER_MEMO_BATCH; i++)
            for (uint32_t j = 0; j < SUNDER_ENCODING_WIDTH; j++)
                assert_true(fabsf(data[i].encoding[j] - sunder_tensor_row(plain, i)[j]) < 1e-3F);
    }
    sunder_memo_release(&small);
    free(all.items);
}

static sunder_value random_list(sunder_random *random)
{
    const size_t lengths[] = {0, 1, 2, 15, 16, 17, 33, 300};
    const uint64_t shift = sunder_random_below(random, 64);
    sunder_value value;
    const size_t length = lengths[sunder_random_below(random, SUNDER_LENGTH(lengths))];
    sunder_value *items = sunder_list_new(&arena, length, &value);
    for (size_t i = 0; i < length; i++)
        items[i].integer = (int64_t)sunder_random_word(random) >> shift;
    return value;
}

TEST(features_stay_small_whatever_the_values)
{
    sunder_random random = sunder_random_stream(5, 0);
    for (uint32_t trial = 0; trial < 300; trial++) {
        sunder_example examples[12];
        sunder_value inputs[12][2];
        for (size_t e = 0; e < SUNDER_LENGTH(examples); e++) {
            inputs[e][0] = random_list(&random);
            inputs[e][1].bits = sunder_random_word(&random);
            examples[e] = (sunder_example){inputs[e], random_list(&random)};
        }
        const sunder_bench bench = sunder_bench_make(&studio.toolkit, examples, 1 + trial % 12,
                                                     studio.toolkit.givens.items, 2, 100, &arena);
        const sunder_lens *lens = sunder_lens_make(&bench, &arena);
        for (uint32_t v = 0; v <= 2; v++) {
            float features[SUNDER_STEP_FEATURES];
            sunder_lens_describe(lens, v < 2 ? &bench.givens[v] : &bench.target, features);
            for (size_t i = 0; i < SUNDER_STEP_FEATURES; i++)
                assert_true(fabsf(features[i]) < 10);
        }
    }
}

TEST(a_long_list_is_outlined_by_all_its_items)
{
    static const sunder_type type = {SUNDER_TYPE_LIST, .element = &sunder_int_type};
    for (int length = SUNDER_OUTLINE_ITEMS; length <= 100; length++) {
        sunder_value list;
        sunder_value *items = sunder_list_new(&arena, (size_t)length, &list);
        for (int i = 0; i < length; i++)
            items[i].integer = i * 101 % length; /* each number below the length once */
        sunder_outline outline;
        sunder_outline_draw(&outline, &type, list, 1);
        for (int i = 0; i < SUNDER_OUTLINE_ITEMS; i++) {
            assert_int_equal(outline.runs[SUNDER_RUN_SORTED][i], i);
            assert_int_equal(outline.runs[SUNDER_RUN_REVERSED][i], items[length - 1 - i].integer);
        }
        assert_int_equal(outline.figures[SUNDER_FIGURE_GREATEST], length - 1);
        assert_int_equal(outline.figures[SUNDER_FIGURE_SUM], length * (length - 1) / 2);
        assert_int_equal(outline.figures[SUNDER_FIGURE_ODDS], length / 2);
    }
}

TEST(beside_a_long_target_each_run_is_read_at_even_steps)
{
    static const sunder_type type = {SUNDER_TYPE_LIST, .element = &sunder_int_type};
    for (int step = 3; step < 10; step++)
        for (int length = 1; length < 400; length += 7) {
            const int span = step * SUNDER_STRETCH;
            sunder_value list;
            sunder_value *items = sunder_list_new(&arena, (size_t)length, &list);
            for (int i = 0; i < length; i++)
                items[i].integer = i;
            sunder_outline outline;
            sunder_outline_draw(&outline, &type, list, (size_t)span);
            const int extra = SUNDER_MAX(length - span, 0);
            for (int i = 0, at = 0; i < SUNDER_STRETCH; i++, at += step) {
                assert_int_equal(isnan(outline.runs[SUNDER_RUN_ITEMS][i]) != 0, at >= length);
                if (at >= length)
                    continue;
                assert_int_equal(outline.runs[SUNDER_RUN_ITEMS][i], at);
                assert_int_equal(outline.runs[SUNDER_RUN_REVERSED][i], length - 1 - at);
                assert_int_equal(outline.runs[SUNDER_RUN_DIFFERENCES][i], at > 0);
                assert_int_equal(outline.runs[SUNDER_RUN_SUMS][i], at * (at + 1) / 2);
                assert_int_equal(outline.ends[SUNDER_RUN_ITEMS][i], at + extra);
                assert_int_equal(outline.ends[SUNDER_RUN_REVERSED][i], length - 1 - at - extra);
            }
            assert_int_equal(outline.figures[SUNDER_FIGURE_SUM], length * (length - 1) / 2);
        }
}

#define WITH_STUDIO(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_STUDIO(a_wide_beam_holds_each_distinct_state_once_and_the_best_first),
        WITH_STUDIO(shares_divide_the_statements_and_lose_no_state),
        WITH_STUDIO(without_variety_each_newest_value_keeps_its_best_state),
        WITH_STUDIO(a_full_state_drops_a_variable_and_keeps_the_rest_in_step),
        WITH_STUDIO(the_finish_finds_any_ending_of_one_or_two_statements),
        WITH_STUDIO(the_finish_does_as_much_on_long_lists),
        WITH_STUDIO(a_small_memo_gives_each_value_its_own_encoding),
        WITH_STUDIO(features_stay_small_whatever_the_values),
        WITH_STUDIO(a_long_list_is_outlined_by_all_its_items),
        WITH_STUDIO(beside_a_long_target_each_run_is_read_at_even_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
