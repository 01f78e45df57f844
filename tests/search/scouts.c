#include "search/harness.h"
#include "search/pacer.h"
#include "search/plan.h"
#include "testing.h"

enum {
    TURN_WORK = 8000,
};

/* Finds nothing, and counts one candidate a turn. */
typedef struct idler {
    uint64_t turns;
    uint64_t last_turn;
    bool ended;
} idler;

static void *start_idling(void *context, const sunder_mission *mission)
{
    (void)mission;
    return context;
}

static uint64_t idle(void *state, uint64_t *programs, uint64_t limit)
{
    idler *self = state;
    assert_true(*programs < limit);
    ++*programs;
    return ++self->turns == self->last_turn ? 0 : TURN_WORK;
}

static void stop_idling(void *state)
{
    ((idler *)state)->ended = true;
}

static sunder_scout scout_of(idler *which, double part, uint64_t head_start)
{
    return (sunder_scout){{start_idling, idle, stop_idling}, which, part, head_start};
}

/* The candidates of an exhaustive search, scouts' included. */
static uint64_t exhaust(const sunder_scout *scouts, uint32_t count)
{
    sunder_arena arena = {0};
    sunder_error error;
    sunder_planner *planner = sunder_planner_new();
    const sunder_type *type = sunder_type_parse(&arena, "list(int) -> list(int)", &error);
    const sunder_settings settings = {.weights = "uniform", .bounds.size = 5};
    sunder_problem problem =
        plain_problem(sunder_planner_grammar(planner, "deepcoder", type, &settings, false, &error),
                      SUNDER_HEAP, NULL);
    problem.scouts = scouts;
    problem.scout_count = count;
    const outcome result = run_search(&problem, NULL, UINT64_MAX);
    assert_int_equal(result.state, SUNDER_SEARCH_EXHAUSTED);
    sunder_planner_free(planner);
    sunder_arena_release(&arena);
    return result.programs;
}

TEST(useless_scouts_lose_no_program_and_share_their_part)
{
    idler first = {0};
    idler second = {0};
    const sunder_scout scouts[] = {scout_of(&first, 0.25, 0), scout_of(&second, 0.5, 0)};
    const uint64_t programs = exhaust(scouts, 2);
    assert_int_equal(programs, exhaust(NULL, 0) + first.turns + second.turns);
    assert_true(first.turns > 20 && first.ended && second.ended);
    assert_in_range(second.turns, 2 * first.turns - 2, 2 * first.turns + 2);
}

TEST(a_scout_with_all_the_trust_yields_once_it_gives_up)
{
    idler only = {.last_turn = 100};
    const sunder_scout scout = scout_of(&only, 1, 0);
    assert_int_equal(exhaust(&scout, 1), exhaust(NULL, 0) + 100);
}

TEST(a_search_that_ends_within_the_head_start_never_meets_the_scout)
{
    idler late = {0};
    const sunder_scout scout = scout_of(&late, 0.75, UINT64_MAX);
    exhaust(&scout, 1);
    assert_true(late.turns == 0 && !late.ended);
}

static size_t memory_for_deduction(const sunder_scout *scouts, uint32_t count)
{
    sunder_arena arena = {0};
    sunder_error error;
    sunder_planner *planner = sunder_planner_new();
    const sunder_type *type = sunder_type_parse(&arena, "int -> int", &error);
    const sunder_settings settings = {.weights = "uniform"};
    sunder_problem problem =
        plain_problem(sunder_planner_grammar(planner, "arithmetic", type, &settings, true, &error),
                      SUNDER_BUCKET, NULL);
    problem.examples.count = 1; /* the pacer reads none */
    problem.settings.deduce = problem.settings.prune = true;
    problem.scouts = scouts;
    problem.scout_count = count;
    sunder_judge judge = {.problem = &problem};
    sunder_pacer pacer;
    assert_true(sunder_pacer_init(&pacer, &judge, &(sunder_share){0}) < problem.settings.memory);
    const size_t memory = pacer.memory;
    sunder_pacer_release(&pacer);
    sunder_planner_free(planner);
    sunder_arena_release(&arena);
    return memory;
}

TEST(scouts_take_no_memory_from_deduction)
{
    const sunder_scout scout = scout_of(&(idler){0}, 1, 0);
    const size_t alone = memory_for_deduction(NULL, 0);
    assert_true(alone > 0);
    assert_int_equal(memory_for_deduction(&scout, 1), alone);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(useless_scouts_lose_no_program_and_share_their_part),
        cmocka_unit_test(a_scout_with_all_the_trust_yields_once_it_gives_up),
        cmocka_unit_test(a_search_that_ends_within_the_head_start_never_meets_the_scout),
        cmocka_unit_test(scouts_take_no_memory_from_deduction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
