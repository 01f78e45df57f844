/* The coordinator in one process, and its jobs on made-up messages. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "harness.h"
#include "mpi/preparation.h"
#include "mpi/verdict.h"
#include "testing.h"

static sunder_coordinator *coordinator;

static outcome expect(sunder_task *task, const sunder_settings *settings, sunder_status status,
                      const char *words)
{
    const outcome got = solve(coordinator, task, settings);
    assert_int_equal(got.result.status, status);
    assert_non_null(strstr(got.message, words));
    return got;
}

TEST(bad_tasks_and_settings_are_named)
{
    sunder_settings settings = plain_settings(SUNDER_HEAP, 0);
    const outcome got =
        expect(contradictory_task(), &settings, SUNDER_CONTRADICTORY, "examples 1 and 3");
    assert_int_equal(got.result.programs, 0);
    settings.dsl = "no-such-language";
    expect(impossible_task(), &settings, SUNDER_ERROR, "no-such-language");
}

TEST(each_limit_is_named)
{
    sunder_settings settings = plain_settings(SUNDER_HEAP, 0);
    settings.search.max_cost = 14 * SUNDER_BIT;
    expect(impossible_task(), &settings, SUNDER_LIMIT, "--max-cost");
    settings = plain_settings(SUNDER_HEAP, 0);
    settings.search.memory = 1 << 20;
    expect(impossible_task(), &settings, SUNDER_LIMIT, "--memory");
}

TEST(too_few_solutions_at_the_timeout_still_solve)
{
    sunder_settings settings = plain_settings(SUNDER_SQRT, 1);
    settings.search.solutions = 2;
    settings.timeout = 0.02;
    expect(impossible_task(), &settings, SUNDER_TIMEOUT, "");
    assert_string_equal(expect(task_for("var0"), &settings, SUNDER_SOLVED, "").programs, "var0\n");
}

TEST(no_round_starts_without_the_time_to_divide_the_grammar)
{
    sunder_settings settings = plain_settings(SUNDER_HEAP, 0);
    settings.timeout = 1000;
    sunder_workshop workshop = {.planner = sunder_planner_new()};
    sunder_job *job = sunder_job_new(impossible_task(), &settings, NULL);
    assert_true(sunder_job_plan(job, &workshop, 64 << 20, &(sunder_error){0}));
    job->seconds_before = 1001;
    assert_false(sunder_job_divide(job, 4));
    assert_int_equal(job->status, SUNDER_TIMEOUT);
    assert_int_equal(job->round.busy, 0);
    sunder_job_free(job);
    sunder_workshop_release(&workshop);
}

TEST(sampling_stops_at_enough_distinct_solutions)
{
    sunder_settings settings = plain_settings(SUNDER_SQRT, 3);
    settings.search.solutions = 3;
    assert_int_equal(solve(coordinator, task_for("var0"), &settings).result.solution_count, 3);
}

TEST(lone_shares_add_up_to_the_grammar)
{
    sunder_settings settings = plain_settings(SUNDER_HEAP, 4);
    uint64_t left = search_directly(impossible_task(), &settings).result.programs;
    for (settings.shares = 5; settings.share < settings.shares; settings.share++)
        left -= expect(impossible_task(), &settings, SUNDER_EXHAUSTED, "").result.programs;
    assert_int_equal(left, 0);
}

TEST(an_interrupt_ends_waiting_tasks_too)
{
    const sunder_settings settings = plain_settings(SUNDER_HEAP, 0);
    outcome running = {0};
    outcome waiting = {0};
    assert_true(sunder_coordinator_has_room(coordinator));
    sunder_coordinator_submit(coordinator, impossible_task(), &settings, &running);
    assert_false(sunder_coordinator_has_room(coordinator));
    sunder_coordinator_submit(coordinator, task_for("var0"), &settings, &waiting);
    sunder_coordinator_step(coordinator);
    sunder_coordinator_interrupt(coordinator);
    finish_all(coordinator);
    assert_int_equal(running.result.status, SUNDER_INTERRUPTED);
    assert_int_equal(waiting.result.status, SUNDER_INTERRUPTED);
    assert_int_equal(waiting.result.ranks, 0);
}

TEST(a_cancel_ends_only_the_tasks_with_its_ticket)
{
    const sunder_settings settings = plain_settings(SUNDER_HEAP, 0);
    outcome cancelled = {0};
    outcome other = {0};
    sunder_coordinator_submit(coordinator, impossible_task(), &settings, &cancelled);
    sunder_coordinator_submit(coordinator, task_for("var0"), &settings, &other);
    sunder_coordinator_submit(coordinator, impossible_task(), &settings, &cancelled);
    sunder_coordinator_step(coordinator);
    sunder_coordinator_cancel(coordinator, &cancelled);
    finish_all(coordinator);
    assert_int_equal(cancelled.calls, 2);
    assert_int_equal(cancelled.result.status, SUNDER_INTERRUPTED);
    assert_int_equal(other.result.status, SUNDER_SOLVED);
}

static outcome interrupted(const sunder_settings *settings)
{
    return go_on(coordinator, impossible_task(), settings, NULL, 10);
}

TEST(the_clock_the_counts_and_the_partial_program_carry_on)
{
    sunder_settings settings = plain_settings(SUNDER_BUCKET, 0);
    const outcome before = interrupted(&settings);
    settings.max_programs = before.result.programs + 1;
    const outcome got =
        go_on(coordinator, impossible_task(), &settings, before.checkpoint, INT_MAX);
    assert_int_equal(got.result.status, SUNDER_LIMIT);
    assert_int_equal(got.result.programs, settings.max_programs);
    assert_true(got.result.seconds > before.result.seconds);
    assert_int_equal(got.has_partial, before.has_partial);
}

TEST(a_resumed_task_that_never_got_its_turn_keeps_its_checkpoint)
{
    const sunder_settings settings = plain_settings(SUNDER_HEAP, 0);
    const outcome before = interrupted(&settings);
    const outcome got = go_on(coordinator, impossible_task(), &settings, before.checkpoint, 0);
    assert_string_equal(got.checkpoint, before.checkpoint);
}

static void expect_refusal(sunder_task *task, sunder_settings settings, const char *checkpoint,
                           const char *words)
{
    sunder_error error;
    assert_false(sunder_coordinator_resume(coordinator, task, &settings, checkpoint, NULL, &error));
    assert_non_null(strstr(error.message, words));
    sunder_task_free(task);
}

TEST(an_unfit_checkpoint_is_refused)
{
    const sunder_settings settings = plain_settings(SUNDER_HEAP, 0);
    outcome before = interrupted(&settings);
    char *text = before.checkpoint;
    expect_refusal(task_for("var0"), settings, text, "other examples");
    expect_refusal(impossible_task(), plain_settings(SUNDER_HEAP, 3), text, "another grammar");
    expect_refusal(impossible_task(), plain_settings(SUNDER_BUCKET, 0), text, "another search");
    expect_refusal(impossible_task(), settings, "{\"format\":2}", "format 2");
    expect_refusal(impossible_task(), settings, "[1]", "damaged");
    for (size_t i = strlen(text); i-- > 0;) {
        text[i] ^= 1;
        expect_refusal(impossible_task(), settings, text, "damaged");
        text[i] ^= 1;
    }
    text[strlen(text) / 2] = '\0';
    expect_refusal(impossible_task(), settings, text, "damaged");
}

static sunder_job *job_of_two_shares_with(sunder_settings settings)
{
    sunder_workshop workshop = {.planner = sunder_planner_new()};
    sunder_job *job = sunder_job_new(impossible_task(), &settings, NULL);
    sunder_job_prepare(job, &workshop, 0);
    sunder_workshop_release(&workshop);
    sunder_job_divide(job, 2);
    return job;
}

static sunder_job *job_of_two_shares(void)
{
    return job_of_two_shares_with(plain_settings(SUNDER_BUCKET, 0));
}

static void tell(sunder_job *job, uint32_t share, sunder_message_kind kind, const void *payload,
                 size_t size)
{
    sunder_message message = {.kind = kind, .payload = {payload, (const char *)payload + size}};
    sunder_job_hear(job, share, &message);
    sunder_job_review(job, job->started_at);
}

static void report(sunder_job *job, uint32_t share, sunder_report figures)
{
    tell(job, share, SUNDER_REPORT, &figures, sizeof figures);
}

TEST(one_exhausted_share_does_not_exhaust_the_task)
{
    sunder_job *job = job_of_two_shares();
    report(job, 0, (sunder_report){.last = true, .state = SUNDER_SEARCH_EXHAUSTED});
    assert_false(job->ended);
    report(job, 1, (sunder_report){.last = true, .state = SUNDER_SEARCH_OUT_OF_MEMORY});
    assert_int_equal(job->status, SUNDER_LIMIT);
    sunder_job_free(job);
}

TEST(a_lost_share_is_not_exhausted)
{
    sunder_job *job = job_of_two_shares();
    report(job, 0, (sunder_report){.last = true, .state = SUNDER_SEARCH_EXHAUSTED});
    report(job, 1, (sunder_report){.position = {.cost = 7}});
    sunder_job_lose_share(job, 1);
    sunder_job_review(job, job->started_at);
    assert_false(job->ended);
    assert_int_equal(sunder_job_position(job).cost, 7);
    sunder_job_free(job);
}

static uint64_t programs_in_share(const sunder_job *job, uint32_t share)
{
    sunder_buffer bytes = {0};
    sunder_job_pack_assignment(job, share, false, &bytes);
    sunder_assignment assignment = {0};
    sunder_assignment_unpack(&assignment, &(sunder_cursor){bytes.items, bytes.items + bytes.count},
                             &(sunder_shelf){0});
    sunder_search *search =
        sunder_search_new(&assignment.problem, &assignment.share, &(sunder_error){0});
    while (sunder_search_step(search, UINT64_MAX) == SUNDER_SEARCH_RUNNING)
        continue;
    const uint64_t programs = sunder_search_programs(search);
    sunder_search_free(search);
    sunder_assignment_release(&assignment);
    free(bytes.items);
    return programs;
}

TEST(when_a_share_runs_out_the_next_round_divides_only_the_others)
{
    sunder_settings settings = plain_settings(SUNDER_HEAP, 5);
    settings.division = SUNDER_DIVIDE_PROBABILITY;
    sunder_job *job = job_of_two_shares_with(settings);
    for (int round = 0; round < 3; round++) {
        const uint64_t left = programs_in_share(job, 1);
        report(job, 0,
               (sunder_report){.last = true, .state = SUNDER_SEARCH_EXHAUSTED, .cpu_seconds = 1});
        report(job, 1, (sunder_report){.cpu_seconds = 1.5});
        assert_false(sunder_job_is_lopsided(job));
        report(job, 1, (sunder_report){.last = true, .cpu_seconds = 2});
        assert_true(sunder_job_is_lopsided(job));
        sunder_job_divide(job, 2);
        assert_int_equal(programs_in_share(job, 0) + programs_in_share(job, 1), left);
        assert_in_range(programs_in_share(job, 0), left / 3, left - left / 3);
    }
    sunder_job_free(job);
}

TEST(a_new_round_starts_from_the_slowest_share_with_all_added_examples)
{
    sunder_job *job = job_of_two_shares();
    const sunder_position widened = {.cost = 9, .added_count = 1, .added = {2}};
    assert_false(sunder_job_has_widened(job));
    report(job, 0, (sunder_report){.position = widened});
    assert_true(sunder_job_has_widened(job));
    report(job, 0, (sunder_report){.last = true, .programs = 5, .position = widened});
    report(job, 1, (sunder_report){.last = true, .programs = 6, .position = {.cost = 7}});
    sunder_job_divide(job, 3);
    assert_false(sunder_job_has_widened(job));
    assert_int_equal(job->round.from.cost, 7);
    assert_int_equal(job->round.from.added_count, 1);
    assert_int_equal(sunder_job_usage(job).programs, 11);
    sunder_job_free(job);
}

TEST(a_wrong_answer_is_never_reported)
{
    sunder_job *job = job_of_two_shares();
    const struct {
        sunder_merit merit;
        char program[8];
    } claim = {{.passed = job->task->examples.count, .solution = true}, "var0"};
    tell(job, 1, SUNDER_FOUND, &claim, sizeof claim);
    const sunder_result result = sunder_verdict_final(job, &job->task->arena);
    assert_int_equal(result.status, SUNDER_ERROR);
    assert_int_equal(result.solution_count, 0);
    sunder_job_free(job);
}

TEST(copies_that_cannot_find_each_other_are_refused)
{
    sunder_error error;
    setenv("SLURM_STEP_NUM_TASKS", "4", true);
    unsetenv("SLURM_PTY_PORT");
    assert_null(sunder_world_open(&error));
    assert_non_null(strstr(error.message, "4 copies"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_tasks_and_settings_are_named),
        cmocka_unit_test(each_limit_is_named),
        cmocka_unit_test(too_few_solutions_at_the_timeout_still_solve),
        cmocka_unit_test(no_round_starts_without_the_time_to_divide_the_grammar),
        cmocka_unit_test(sampling_stops_at_enough_distinct_solutions),
        cmocka_unit_test(lone_shares_add_up_to_the_grammar),
        cmocka_unit_test(an_interrupt_ends_waiting_tasks_too),
        cmocka_unit_test(a_cancel_ends_only_the_tasks_with_its_ticket),
        cmocka_unit_test(the_clock_the_counts_and_the_partial_program_carry_on),
        cmocka_unit_test(a_resumed_task_that_never_got_its_turn_keeps_its_checkpoint),
        cmocka_unit_test(an_unfit_checkpoint_is_refused),
        cmocka_unit_test(one_exhausted_share_does_not_exhaust_the_task),
        cmocka_unit_test(a_lost_share_is_not_exhausted),
        cmocka_unit_test(when_a_share_runs_out_the_next_round_divides_only_the_others),
        cmocka_unit_test(a_new_round_starts_from_the_slowest_share_with_all_added_examples),
        cmocka_unit_test(a_wrong_answer_is_never_reported),
        cmocka_unit_test(copies_that_cannot_find_each_other_are_refused),
    };
    sunder_world *world = sunder_world_alone();
    coordinator =
        sunder_coordinator_new(world, &(sunder_coordinator_setup){.finished = keep_outcome});
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    sunder_coordinator_free(coordinator);
    sunder_world_free(world);
    return failures;
}
