/* What must hold on any number of ranks. Rank 0 runs the tests, and the others serve it. */
#include <string.h>

#include "harness.h"
#include "mpi/preparation.h"
#include "mpi/roster.h"
#include "mpi/verdict.h"
#include "mpi/worker.h"
#include "testing.h"

static sunder_world *world;
static sunder_coordinator *coordinator;
static sunder_roster roster;

static const sunder_method methods[] = {SUNDER_HEAP, SUNDER_SQRT, SUNDER_BUCKET};
static const sunder_method ordered_methods[] = {SUNDER_HEAP, SUNDER_BUCKET};
static const char *const easy_programs[] = {"(SORT var0)", "(MAP[+1] var0)", "(MAP[*3] var0)",
                                            "(FILTER[ODD] var0)", "(MAP[/2] var0)"};

/* The schedule would never divide a task this small, so this goes round it. */
static outcome solve_divided(sunder_task *task, const sunder_settings *settings)
{
    sunder_workshop workshop = {.planner = sunder_planner_new()};
    sunder_worker *worker = sunder_worker_new(world, &workshop.shelf);
    sunder_job *job = sunder_job_new(task, settings, NULL);
    sunder_job_prepare(job, &workshop, 0);
    sunder_roster_start(&roster, job, roster.idle);
    while (job->round.busy) {
        sunder_worker_step(worker);
        sunder_roster_listen(&roster);
        sunder_job_review(job, job->started_at);
        if (job->ended)
            sunder_roster_stop(&roster, job);
        sunder_roster_relimit(&roster, job);
    }
    outcome kept = {0};
    const sunder_result result = sunder_verdict_final(job, &task->arena);
    keep_outcome(&kept, task, &result);
    sunder_job_free(job);
    sunder_worker_free(worker);
    sunder_workshop_release(&workshop);
    return kept;
}

TEST(simultaneous_winners_give_one_answer)
{
    const sunder_settings settings = plain_settings(SUNDER_HEAP, 0);
    for (size_t i = 0; i < 20; i++) {
        /* Every share has its own long ways to say these, and late ones must reach no other task.
         */
        const outcome got = solve_divided(task_for(easy_programs[i % 5]), &settings);
        assert_int_equal(got.result.status, SUNDER_SOLVED);
        assert_int_equal(got.result.solution_count, 1);
    }
}

TEST(shares_hold_each_program_once_even_with_more_ranks_than_programs)
{
    for (uint32_t size = 1; size <= 4; size++) {
        sunder_settings settings = plain_settings(SUNDER_HEAP, size);
        const uint64_t programs = search_directly(impossible_task(), &settings).result.programs;
        const outcome got = solve_divided(impossible_task(), &settings);
        assert_int_equal(got.result.status, SUNDER_EXHAUSTED);
        assert_int_equal(got.result.programs, programs);
        assert_int_equal(got.best.examples_passed, 1);
    }
}

TEST(a_share_that_runs_out_leaves_its_programs_to_the_others)
{
    sunder_settings settings = plain_settings(SUNDER_HEAP, 4);
    settings.division = SUNDER_DIVIDE_PROBABILITY; /* very uneven in programs */
    settings.max_programs = search_directly(impossible_task(), &settings).result.programs - 1;
    const outcome got = solve_divided(impossible_task(), &settings);
    assert_int_equal(got.result.status, SUNDER_LIMIT);
    assert_int_equal(got.result.programs, settings.max_programs);
}

TEST(max_programs_is_met_exactly)
{
    static const uint64_t limits[] = {1, 7, 200003};
    for (size_t i = 0; i < SUNDER_LENGTH(methods) * SUNDER_LENGTH(limits); i++) {
        sunder_settings settings = plain_settings(methods[i / SUNDER_LENGTH(limits)], 0);
        settings.max_programs = limits[i % SUNDER_LENGTH(limits)];
        const outcome got = solve(coordinator, impossible_task(), &settings);
        assert_int_equal(got.result.status, SUNDER_LIMIT);
        assert_non_null(strstr(got.message, "--max-programs"));
        assert_int_equal(got.result.programs, settings.max_programs);
    }
}

TEST(exhausted_means_that_no_program_was_left_out)
{
    const sunder_settings settings = plain_settings(SUNDER_HEAP, 5);
    const uint64_t programs = search_directly(impossible_task(), &settings).result.programs;
    const outcome got = solve(coordinator, impossible_task(), &settings);
    assert_int_equal(got.result.status, SUNDER_EXHAUSTED);
    assert_in_range(got.result.programs, programs, 2 * programs);
}

TEST(the_cheapest_solutions_are_those_of_one_whole_search)
{
    static const char program[] = "(MAP[*4] (SORT (MAP[+1] var0)))";
    sunder_settings settings = plain_settings(SUNDER_HEAP, 5);
    settings.search.solutions = 9;
    const outcome expected = search_directly(task_for(program), &settings);
    assert_string_equal(solve(coordinator, task_for(program), &settings).programs,
                        expected.programs);
    settings.search.method = SUNDER_BUCKET;
    assert_string_equal(solve(coordinator, task_for(program), &settings).programs,
                        expected.programs);
}

TEST(every_method_solves_a_task_that_outlasts_the_head_start)
{
    for (size_t i = 0; i < SUNDER_LENGTH(methods); i++) {
        sunder_settings settings = plain_settings(methods[i], 5);
        settings.search.prune = true;
        const outcome got =
            solve(coordinator, task_for("(SCAN1L[+] (MAP[*3] (SORT (MAP[+1] var0))))"), &settings);
        assert_int_equal(got.result.status, SUNDER_SOLVED);
        assert_int_equal(got.best.tests_passed, 1);
    }
}

static void interrupt_after(int steps)
{
    while (steps--)
        sunder_coordinator_step(coordinator);
    sunder_coordinator_interrupt(coordinator);
    finish_all(coordinator);
}

TEST(a_hard_task_gets_every_rank_and_an_interrupt_its_partial_program)
{
    const sunder_settings settings = plain_settings(SUNDER_SQRT, 3);
    outcome got = {0};
    sunder_coordinator_submit(coordinator, impossible_task(), &settings, &got);
    interrupt_after(100);
    assert_int_equal(got.result.status, SUNDER_INTERRUPTED);
    assert_int_equal(got.result.ranks, sunder_world_size(world));
    assert_true(got.has_partial);
    assert_int_equal(got.best.examples_passed, 1);
}

TEST(each_task_of_a_suite_gets_its_own_answer)
{
    static outcome outcomes[200];
    memset(outcomes, 0, sizeof outcomes);
    sunder_settings settings = plain_settings(SUNDER_HEAP, 0);
    settings.search.solutions = 1;
    settings.max_programs = 50000;
    for (size_t i = 0; i < SUNDER_LENGTH(outcomes); i++) {
        sunder_task *task = i % 33 ? task_for(easy_programs[i % 5]) : impossible_task();
        sunder_coordinator_submit(coordinator, task, &settings, &outcomes[i]);
    }
    finish_all(coordinator);
    for (size_t i = 0; i < SUNDER_LENGTH(outcomes); i++) {
        assert_int_equal(outcomes[i].calls, 1);
        assert_int_equal(outcomes[i].result.status, i % 33 ? SUNDER_SOLVED : SUNDER_LIMIT);
        if (i % 33)
            assert_memory_equal(outcomes[i].programs, easy_programs[i % 5],
                                strlen(easy_programs[i % 5]));
        else
            assert_int_equal(outcomes[i].result.programs, settings.max_programs);
    }
}

/* On this process alone, while the other ranks idle. Returns once it has ended or taken `steps`. */
static outcome go_on_alone(const sunder_settings *settings, const char *checkpoint, int steps)
{
    sunder_world *alone = sunder_world_alone();
    sunder_coordinator *small =
        sunder_coordinator_new(alone, &(sunder_coordinator_setup){.finished = keep_outcome});
    const outcome got = go_on(small, impossible_task(), settings, checkpoint, steps);
    sunder_coordinator_free(small);
    sunder_world_free(alone);
    return got;
}

TEST(a_checkpoint_moves_between_one_rank_and_all_without_skipping_a_program)
{
    for (size_t i = 0; i < SUNDER_LENGTH(ordered_methods); i++) {
        const sunder_settings settings =
            plain_settings(ordered_methods[i], ordered_methods[i] == SUNDER_HEAP ? 5 : 6);
        outcome got = go_on_alone(&settings, NULL, 2);
        assert_int_equal(got.result.status, SUNDER_INTERRUPTED);
        for (int steps = 4; got.result.status == SUNDER_INTERRUPTED; steps *= 2) {
            got = go_on(coordinator, impossible_task(), &settings, got.checkpoint, steps);
            if (got.result.status == SUNDER_INTERRUPTED)
                got = go_on_alone(&settings, got.checkpoint, steps);
        }
        assert_int_equal(got.result.status, SUNDER_EXHAUSTED);
        assert_true(got.result.programs >=
                    search_directly(impossible_task(), &settings).result.programs);
    }
}

TEST(solutions_found_before_and_after_checkpoints_are_those_of_one_whole_search)
{
    static const char program[] = "(MAP[*4] (SORT (MAP[+1] var0)))";
    for (size_t i = 0; i < SUNDER_LENGTH(ordered_methods); i++) {
        sunder_settings settings = plain_settings(ordered_methods[i], 5);
        settings.search.solutions = 25;
        outcome got = go_on(coordinator, task_for(program), &settings, NULL, 1);
        for (int steps = 2; got.checkpoint[0]; steps += steps / 2)
            got = go_on(coordinator, task_for(program), &settings, got.checkpoint, steps);
        assert_string_equal(got.programs, search_directly(task_for(program), &settings).programs);
    }
}

TEST(short_tasks_pass_more_endless_ones_than_there_are_seats)
{
    const sunder_settings settings = plain_settings(SUNDER_SQRT, 3);
    const int count = SUNDER_MAX_ASSIGNMENTS * sunder_world_size(world) + 1;
    outcome endless = {0};
    for (int i = 0; i < count; i++)
        sunder_coordinator_submit(coordinator, impossible_task(), &settings, &endless);
    outcome easy = {0};
    sunder_coordinator_submit(coordinator, task_for("(SORT var0)"), &settings, &easy);
    while (!easy.calls)
        sunder_coordinator_step(coordinator);
    assert_int_equal(easy.result.status, SUNDER_SOLVED);

    sunder_settings past_its_trial = settings;
    past_its_trial.timeout = 1.5 * SUNDER_TRIAL_SECONDS;
    outcome longer = {0};
    sunder_coordinator_submit(coordinator, impossible_task(), &past_its_trial, &longer);
    while (!longer.calls)
        sunder_coordinator_step(coordinator);
    assert_int_equal(longer.result.status, SUNDER_TIMEOUT);
    assert_int_equal(endless.calls, 0);
    interrupt_after(0);
    assert_int_equal(endless.calls, count);
}

TEST(tasks_that_evict_each_other_all_finish)
{
    sunder_settings settings = plain_settings(SUNDER_BUCKET, 6);
    settings.search.memory = 1 << 20; /* less than any process holds */
    const uint64_t programs = search_directly(impossible_task(), &settings).result.programs;
    static outcome outcomes[3];
    for (size_t i = 0; i < SUNDER_LENGTH(outcomes); i++)
        sunder_coordinator_submit(coordinator, impossible_task(), &settings, &outcomes[i]);
    finish_all(coordinator);
    for (size_t i = 0; i < SUNDER_LENGTH(outcomes); i++) {
        assert_int_equal(outcomes[i].result.status, SUNDER_EXHAUSTED);
        assert_true(outcomes[i].result.programs >= programs);
    }
}

static int test_time_sharing(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(max_programs_is_met_exactly),
        cmocka_unit_test(each_task_of_a_suite_gets_its_own_answer),
        cmocka_unit_test(short_tasks_pass_more_endless_ones_than_there_are_seats),
        cmocka_unit_test(tasks_that_evict_each_other_all_finish),
    };
    const sunder_coordinator_setup setup = {.finished = keep_outcome, .time_sharing = true};
    coordinator = sunder_coordinator_new(world, &setup);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    sunder_coordinator_free(coordinator);
    return failures;
}

static int test_roster(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(simultaneous_winners_give_one_answer),
        cmocka_unit_test(shares_hold_each_program_once_even_with_more_ranks_than_programs),
        cmocka_unit_test(a_share_that_runs_out_leaves_its_programs_to_the_others),
    };
    sunder_roster_init(&roster, world, 1);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    sunder_roster_release(&roster);
    return failures;
}

static int test_coordinator(bool one_at_a_time)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(max_programs_is_met_exactly),
        cmocka_unit_test(exhausted_means_that_no_program_was_left_out),
        cmocka_unit_test(the_cheapest_solutions_are_those_of_one_whole_search),
        cmocka_unit_test(every_method_solves_a_task_that_outlasts_the_head_start),
        cmocka_unit_test(a_hard_task_gets_every_rank_and_an_interrupt_its_partial_program),
        cmocka_unit_test(each_task_of_a_suite_gets_its_own_answer),
        cmocka_unit_test(a_checkpoint_moves_between_one_rank_and_all_without_skipping_a_program),
        cmocka_unit_test(
            solutions_found_before_and_after_checkpoints_are_those_of_one_whole_search),
    };
    const sunder_coordinator_setup setup = {.finished = keep_outcome,
                                            .one_at_a_time = one_at_a_time};
    coordinator = sunder_coordinator_new(world, &setup);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    sunder_coordinator_free(coordinator);
    return failures;
}

int main(void)
{
    sunder_error error;
    world = sunder_world_open(&error);
    assert_non_null(world);
    int failures = 0;
    for (int group = 0; group < 4; group++) {
        if (sunder_world_rank(world) > 0)
            sunder_worker_serve(world);
        else if (group == 3)
            failures += test_time_sharing();
        else
            failures += group == 0 ? test_roster() : test_coordinator(group == 1);
    }
    sunder_world_close(world, 1);
    return failures;
}
