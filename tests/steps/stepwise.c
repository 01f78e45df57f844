/* The step-wise search as a whole, and its training. */
#include <string.h>

#include "learn/adam.h"
#include "steps/fixture.h"
#include "testing.h"

#define AMPLE 2000000000
#define EIGHTH_POWER \
    "{\"examples\": [{\"inputs\": [2], \"output\": 256}, {\"inputs\": [3], \"output\": 6561}]}"
#define HOPELESS                                                                               \
    "{\"examples\": [{\"inputs\": [[1, 2, 3]], \"output\": [911, -7, 40]}, {\"inputs\": [[4, " \
    "0]], \"output\": [-613, 5]}]}"

static const sunder_bounds unbounded;
static sunder_error error;

static sunder_generator *lines_of(const fixture *f, int64_t least, int64_t most)
{
    const sunder_generator_options options = {.shape = SUNDER_SHAPE_LINE,
                                              .size = {true, least, most}};
    sunder_generator *generator = sunder_generator_new(f->dsl, &options, 5, 0, &error);
    assert_non_null(generator);
    return generator;
}

/* The answer as it prints, and as its derivation spells it, must both fit. */
static void assert_solved(const fixture *f)
{
    const sunder_examples *examples = &f->problem.examples;
    const sunder_best_draft *draft = &f->judge.draft;
    assert_non_null(draft->find.program);
    sunder_buffer text = {0};
    sunder_arena arena = {0};
    sunder_term_print(&text, draft->find.program);
    const sunder_term *parsed = sunder_dsl_program(f->dsl, text.items, &arena, &error);
    assert_non_null(parsed);
    assert_int_equal(sunder_examples_score(examples, parsed), examples->count);
    const sunder_term *tree =
        sunder_grammar_term(f->problem.grammar, draft->derivation.items, &arena);
    assert_int_equal(sunder_examples_score(examples, tree), examples->count);
    sunder_arena_release(&arena);
    free(text.items);
}

static void assert_answer(const fixture *f, const char *expected)
{
    assert_solved(f);
    sunder_buffer text = {0};
    sunder_term_print(&text, f->judge.draft.find.program);
    assert_string_equal(text.items, expected);
    free(text.items);
}

TEST(answers_fit_and_parse_back_in_any_language_and_mode)
{
    const struct {
        const char *dsl;
        int64_t statements;
    } languages[] = {
        {"deepcoder", 3},
        {"(primitives + - * if < min) (constants 1 2)", 2},
        {"(primitives str.++ str.at str.len str.substr) (constants \"-\" 0 1)", 2},
        {"(primitives cons singleton reverse ++ first empty) (constants 0)", 2},
    };
    for (size_t l = 0; l < SUNDER_LENGTH(languages); l++) {
        fixture f;
        fixture_init(&f, languages[l].dsl);
        sunder_generator *generator = lines_of(&f, 1, languages[l].statements);
        for (int i = 0; i < 9; i++) {
            const sunder_sample *sample = sunder_generator_next(generator, &error);
            assert_non_null(sample);
            fixture_pose(&f, &sample->examples, unbounded);
            f.options.without_drop = i % 3 == 1;
            f.options.depth_first = i % 3 == 2 && sample->statement_count == 1;
            fixture_search(&f, AMPLE);
            assert_solved(&f);
        }
        fixture_release(&f);
        sunder_generator_free(generator);
    }
}

TEST(a_result_that_is_read_twice_gets_a_name)
{
    fixture f;
    fixture_init(&f, "(primitives *)");
    for (int depth_first = 0; depth_first < 2; depth_first++) {
        fixture_pose_text(&f, EIGHTH_POWER, unbounded);
        f.options.depth_first = depth_first;
        fixture_search(&f, AMPLE);
        assert_answer(&f, "(let ((x0 (* var0 var0))) (let ((x1 (* x0 x0))) (* x1 x1)))");
    }
    fixture_release(&f);
}

TEST(an_input_can_be_the_answer)
{
    fixture f;
    fixture_init(&f, "deepcoder");
    fixture_pose_text(&f, "{\"examples\": [{\"inputs\": [[1], [2]], \"output\": [2]}]}", unbounded);
    fixture_search(&f, AMPLE);
    assert_answer(&f, "var1");
    fixture_release(&f);
}

TEST(bounds_hold_for_the_program_written_out)
{
    fixture f;
    fixture_init(&f, "(primitives *)");
    f.mission.memory = 1 << 21;
    fixture_pose_text(&f, EIGHTH_POWER, (sunder_bounds){.size = 14});
    assert_in_range(fixture_search(&f, 20000), 1, 20000);
    assert_null(f.judge.draft.find.program);
    fixture_pose_text(&f, EIGHTH_POWER, (sunder_bounds){.size = 15});
    fixture_search(&f, AMPLE);
    assert_solved(&f);
    fixture_release(&f);
}

TEST(an_example_that_an_answer_fails_is_added)
{
    /* The judge takes the largest example last, and only that one tells SORT from doing nothing. */
    sunder_buffer task = {0};
    sunder_buffer_text(&task, "{\"examples\": [");
    for (int i = 0; i < 20; i++)
        sunder_buffer_format(&task, "{\"inputs\": [[1, 2, %d]], \"output\": [1, 2, %d]}, ", i + 3,
                             i + 3);
    sunder_buffer_text(&task, "{\"inputs\": [[3, 1, 4, 2]], \"output\": [1, 2, 3, 4]}]}");
    fixture f;
    fixture_init(&f, "deepcoder");
    fixture_pose_text(&f, task.items, unbounded);
    fixture_search(&f, AMPLE);
    assert_solved(&f);
    fixture_release(&f);
    free(task.items);
}

TEST(it_gives_up_when_its_memory_allows_no_wider_beam_and_always_at_the_same_point)
{
    fixture f;
    fixture_init(&f, "deepcoder");
    fixture_pose_text(&f, HOPELESS, unbounded);
    f.mission.memory = 1 << 21;
    const uint64_t programs = fixture_search(&f, AMPLE);
    assert_in_range(programs, 1, AMPLE - 1);
    assert_int_equal(fixture_search(&f, AMPLE), programs);
    f.mission.memory = 0;
    assert_in_range(fixture_search(&f, AMPLE), 0, programs - 1);
    fixture_release(&f);
}

TEST(a_description_without_sound_operators_is_refused)
{
    const char *descriptions[] = {"{}", "{\"operators\": {}}", "{\"operators\": [1]}",
                                  "{\"operators\": {\"+\": 9}}", "{\"operators\": {\"+\": \"2\"}}"};
    for (size_t i = 0; i < SUNDER_LENGTH(descriptions); i++) {
        cJSON *description = cJSON_Parse(descriptions[i]);
        sunder_parameters parameters = {.group = "steps"};
        assert_null(sunder_steps_network.create(description, &parameters, &error));
        assert_non_null(strstr(error.message, "'operators'"));
        sunder_parameters_release(&parameters);
        cJSON_Delete(description);
    }
}

enum {
    BATCH = 8,
    STEPS = 40
};

static void assert_training_lowers_the_loss(const char *dsl)
{
    fixture f;
    fixture_init(&f, dsl);
    sunder_generator *generator = lines_of(&f, 2, 10);
    sunder_random random = sunder_random_stream(1, 0);
    sunder_lessons lessons = {0};
    const uint32_t count = (4 + STEPS) * BATCH;
    for (uint32_t i = 0; i < count; i++)
        sunder_steps_network.teach(f.learner->network, f.dsl,
                                   sunder_generator_next(generator, &error), &random, &lessons);
    assert_int_equal(lessons.list.count, count);

    const size_t size = sunder_parameters_size(&f.learner->parameters);
    float *numbers = SUNDER_NEW(float, 4 * size);
    const sunder_adam adam = {numbers, numbers + size, numbers + 2 * size, numbers + 3 * size,
                              size};
    sunder_parameters_flatten(&f.learner->parameters, adam.values, adam.gradient);
    sunder_tape tape;
    assert_true(sunder_tape_open(&tape, SUNDER_TAPE_GRADIENTS, &error));
    const sunder_lesson *held_out = &lessons.list.items[(size_t)STEPS * BATCH];
    const float before =
        *sunder_steps_network.loss(f.options.network, &tape, held_out, 4 * BATCH, NULL)->values;
    for (size_t step = 0; step < STEPS; step++) {
        sunder_tape_reset(&tape);
        memset(adam.gradient, 0, size * sizeof *adam.gradient);
        sunder_tape_backward(&tape,
                             sunder_steps_network.loss(f.options.network, &tape,
                                                       &lessons.list.items[step * BATCH], BATCH,
                                                       &random),
                             1.0F / BATCH);
        sunder_adam_step(&adam, step, 0.002, sunder_adam_energy(&adam));
    }
    assert_true(
        *sunder_steps_network.loss(f.options.network, &tape, held_out, 4 * BATCH, NULL)->values <
        0.9F * before);
    sunder_tape_release(&tape);
    free(numbers);
    free(lessons.list.items);
    sunder_arena_release(&lessons.arena);
    sunder_generator_free(generator);
    fixture_release(&f);
}

TEST(a_little_training_lowers_the_loss_on_other_tasks)
{
    assert_training_lowers_the_loss("deepcoder");
    assert_training_lowers_the_loss("(primitives + - * if < min) (constants 1 2)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers_fit_and_parse_back_in_any_language_and_mode),
        cmocka_unit_test(a_result_that_is_read_twice_gets_a_name),
        cmocka_unit_test(an_input_can_be_the_answer),
        cmocka_unit_test(bounds_hold_for_the_program_written_out),
        cmocka_unit_test(an_example_that_an_answer_fails_is_added),
        cmocka_unit_test(
            it_gives_up_when_its_memory_allows_no_wider_beam_and_always_at_the_same_point),
        cmocka_unit_test(a_description_without_sound_operators_is_refused),
        cmocka_unit_test(a_little_training_lowers_the_loss_on_other_tasks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
