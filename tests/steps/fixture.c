#include "steps/fixture.h"

#include "task/json.h"
#include "testing.h"

static sunder_error error;

void fixture_init(fixture *f, const char *dsl)
{
    *f = (fixture){.dsl = *dsl == '(' ? sunder_dsl_parse("test", dsl, &error)
                                      : sunder_dsl_load(dsl, &error)};
    assert_non_null(f->dsl);
    f->learner = sunder_learner_new(&sunder_steps_network, f->dsl, 1, &error);
    assert_non_null(f->learner);
    f->options.network = f->learner->network;
    f->mission = (sunder_mission){.judge = &f->judge, .memory = 1 << 28, .shares = 1};
}

static void end_problem(fixture *f)
{
    sunder_judge_release(&f->judge);
    sunder_grammar_free((sunder_grammar *)f->problem.grammar);
    sunder_task_free(f->task);
    f->task = NULL;
}

void fixture_release(fixture *f)
{
    end_problem(f);
    sunder_learner_free(f->learner);
    sunder_dsl_free(f->dsl);
}

void fixture_pose(fixture *f, const sunder_examples *examples, sunder_bounds bounds)
{
    end_problem(f);
    sunder_weights *weights = sunder_weights_load("uniform", 0, &error);
    f->problem = (sunder_problem){
        .grammar = sunder_grammar_compile(f->dsl, examples->type, &bounds, weights, &error),
        .examples = *examples,
        .settings = {.max_cost = SUNDER_COST_INFINITE}};
    sunder_weights_free(weights);
    assert_non_null(f->problem.grammar);
    sunder_judge_init(&f->judge, &f->problem);
}

void fixture_pose_text(fixture *f, const char *task, sunder_bounds bounds)
{
    sunder_task *parsed = sunder_task_parse(task, "task", NULL, &error);
    assert_non_null(parsed);
    fixture_pose(f, &parsed->examples, bounds);
    f->task = parsed;
}

uint64_t fixture_search(fixture *f, uint64_t limit)
{
    void *scout = sunder_stepwise_scout.create(&f->options, &f->mission);
    assert_non_null(scout);
    uint64_t programs = 0;
    for (uint64_t step = 0, work = 1; work > 0 && programs < limit; step++) {
        const uint64_t allowed = SUNDER_MIN(programs + 1 + step * step * 37 % 99991, limit);
        work = sunder_stepwise_scout.advance(scout, &programs, allowed);
        assert_in_range(programs, 0, allowed);
        assert_in_range(work, 0, 1000000);
    }
    sunder_stepwise_scout.destroy(scout);
    return programs;
}
