#include "mpi/preparation.h"

#include <inttypes.h>
#include <malloc.h>

#include "base/clock.h"
#include "guide/proposals/read.h"
#include "guide/sketch/sketch.h"
#include "mpi/audition.h"

/* The grammar and the examples are held several times over, packed and unpacked. */
#define PROBLEM_COPIES 8
/* A table, its tests or its source are held once, and as much again goes on filling it in. */
#define TASK_COPIES 2
#define PROPOSAL_COPIES 4
#define BYTES_PER_PROPOSED_CALL 64
/* A model is held as its file, and with floats twice as wide. One of the usual size is in
 * SUNDER_PROCESS_MEMORY. */
#define MODEL_COPIES 4
#define USUAL_MODEL ((size_t)2 << 20)
#define BYTES_PER_SHARE 2048
/* The grammars of the built-in DSLs fit in this, whatever --memory is. */
#define LEAST_GRAMMAR_MEMORY ((size_t)20 << 20)

void sunder_workshop_release(sunder_workshop *workshop)
{
    sunder_planner_free(workshop->planner);
    sunder_shelf_release(&workshop->shelf);
}

static size_t memory_limit(const sunder_settings *settings, size_t otherwise)
{
    return settings->search.memory ? settings->search.memory : otherwise;
}

size_t sunder_memory_for_reading(const sunder_settings *settings, size_t memory)
{
    return memory_limit(settings, memory) / 4 * 3;
}

/* What is held beside the search. */
static size_t size_of_problem(const sunder_job *job)
{
    const sunder_task *task = job->task;
    const size_t packed = job->problem.grammar.count + job->problem.examples.count;
    /* In whole MiB, so that a file's name or layout makes no difference to the search. */
    const size_t kept = task->arena.size >> 20 << 20;
    size_t held = SUNDER_MAX(PROBLEM_COPIES * packed, TASK_COPIES * kept);
    for (uint32_t i = 0; i < task->completions.count; i++)
        for (const char *byte = task->completions.texts[i]; *byte; byte++)
            held += *byte == '(' ? BYTES_PER_PROPOSED_CALL : PROPOSAL_COPIES;
    const sunder_model *model = job->problem.guidance.model;
    if (model && sunder_model_size(model) > USUAL_MODEL)
        held += MODEL_COPIES * (sunder_model_size(model) - USUAL_MODEL);
    if (job->problem.settings.method != SUNDER_BUCKET)
        held += BYTES_PER_SHARE * (size_t)job->settings.shares;
    return held;
}

static bool allot_memory(sunder_job *job, sunder_error *error)
{
    const size_t held = size_of_problem(job);
    if (held > job->memory / 2)
        return sunder_fail(
            error, "the task, with its grammar, model and shares, needs a --memory of %zuM or more",
            (2 * held >> 20) + 1);
    /* Reading and compiling leave holes in the heap, which a search's pages would not fill. */
    if (held > job->memory / 16)
        malloc_trim(0);
    const size_t left = sunder_search_memory(job->memory, held);
    /* A search that has filled its part still leaves room for short ones beside it. */
    job->problem.settings.memory = job->time_shared ? left - left / 4 : left;
    return true;
}

static bool pack_grammar(sunder_job *job, const sunder_grammar *grammar, sunder_shelf *shelf,
                         sunder_error *error)
{
    const sunder_settings *asked = &job->settings;
    const sunder_problem unguided = {
        .grammar = grammar, .examples = job->task->examples, .settings = job->problem.settings};
    sunder_guidance *guidance = &job->problem.guidance;
    const sunder_completions completions = job->task->completions;
    if (!sunder_guidance_choose(guidance, shelf, asked, job->language, error) ||
        !sunder_guidance_follow(guidance, completions, asked, error))
        return false;
    if (completions.count > 0) {
        sunder_proposals proposals =
            sunder_proposals_read(grammar, completions.texts, completions.count);
        sunder_job_audition(job, &proposals, &unguided);
        sunder_arena_release(&proposals.arena);
    }
    if (job->solutions.entries.count > 0) /* There will be no search to guide. */
        *guidance = (sunder_guidance){0};
    return sunder_guidance_pack_grammar(&job->problem.grammar, guidance, &unguided, error);
}

static bool pack_own_grammar(sunder_job *job, sunder_workshop *workshop, sunder_error *error)
{
    job->dsl = SUNDER_OWN_DSL;
    sunder_grammar *grammar = sunder_sketch_own_grammar(job->task, &job->settings, error);
    const bool packed = grammar && pack_grammar(job, grammar, &workshop->shelf, error);
    sunder_grammar_free(grammar);
    return packed;
}

static const char *choose_dsl(const sunder_job *job, sunder_workshop *workshop)
{
    if (job->settings.dsl || job->task->dsl)
        return job->settings.dsl ? job->settings.dsl : job->task->dsl;
    const char *name = job->settings.guidance.model;
    sunder_model *model = sunder_model_is_named(name)
                              ? sunder_model_load(&workshop->shelf, name, &(sunder_error){0})
                              : NULL;
    if (model && sunder_dsl_is_embedded(sunder_model_dsl(model)))
        return sunder_model_dsl(model);
    return !model && job->settings.search.method == SUNDER_STEPWISE
               ? "deepcoder"
               : sunder_sketches_dsl(&job->settings.sketches, workshop->planner,
                                     job->task->examples.type);
}

static bool pack_dsl_grammar(sunder_job *job, sunder_workshop *workshop, sunder_error *error)
{
    const sunder_settings *settings = &job->settings;
    job->dsl = choose_dsl(job, workshop);
    const bool by_equivalence = sunder_prunes_by_equivalence(&job->problem.settings);
    const sunder_examples *examples = &job->task->examples;
    sunder_grammar *sketched = NULL;
    const sunder_grammar *grammar = NULL;
    if (settings->sketches.count)
        grammar = sketched = sunder_sketch_dsl_grammar(workshop->planner, job->dsl, examples,
                                                       settings, by_equivalence, error);
    else
        grammar = sunder_planner_grammar_for(workshop->planner, job->dsl, examples, settings,
                                             by_equivalence, error);
    if (!grammar)
        return false;
    job->language = sunder_planner_dsl(workshop->planner, job->dsl, error);
    const bool packed = pack_grammar(job, grammar, &workshop->shelf, error);
    sunder_grammar_free(sketched);
    return packed;
}

static bool plan(sunder_job *job, sunder_workshop *workshop, sunder_error *error)
{
    const sunder_settings *settings = &job->settings;
    if (settings->sketches.count == 0)
        job->settings.sketches = job->task->sketches;
    job->problem.settings = settings->search;
    job->problem.settings.method = sunder_complete_method(settings->search.method);
    job->problem.settings.sketch_size = sunder_sketches_extent(&settings->sketches).size;
    if (!(job->task->grammar ? pack_own_grammar(job, workshop, error)
                             : pack_dsl_grammar(job, workshop, error)))
        return false;
    sunder_examples_pack(&job->problem.examples, &job->task->examples);
    /* Any program that fits solves a SyGuS task, but other users want it to work on new inputs. */
    job->problem.settings.wary = !job->task->grammar;
    return allot_memory(job, error);
}

bool sunder_job_plan(sunder_job *job, sunder_workshop *workshop, size_t memory, sunder_error *error)
{
    job->memory = memory_limit(&job->settings, memory);
    /* One that resumes is planned before its clock starts, as it was once before. */
    SUNDER_ALLOW(job->started_at > 0 ? sunder_job_seconds_left(job, sunder_now()) : 0,
                 SUNDER_MAX(sunder_search_memory(job->memory, 0), LEAST_GRAMMAR_MEMORY));
    const bool planned = plan(job, workshop, error);
    /* What has been cut short is not to be searched. */
    if (sunder_is_overdue() && job->solutions.entries.count == 0)
        sunder_job_end(job, SUNDER_TIMEOUT,
                       "compiling and weighing the grammar would outlast --timeout");
    return planned || job->ended;
}

void sunder_job_prepare(sunder_job *job, sunder_workshop *workshop, size_t memory)
{
    const double cpu_before = sunder_cpu_time();
    job->started_at = job->progress_at = sunder_now();
    uint32_t first = 0;
    uint32_t second = 0;
    sunder_error error;
    if (sunder_examples_contradict(&job->task->examples, &first, &second)) {
        sunder_job_end(job, SUNDER_CONTRADICTORY, NULL);
        sunder_fail(&job->cause,
                    "examples %" PRIu32 " and %" PRIu32
                    " have the same inputs but different outputs",
                    first + 1, second + 1);
    } else if (!sunder_job_is_planned(job) && !sunder_job_plan(job, workshop, memory, &error)) {
        sunder_job_end(job, SUNDER_ERROR, error.message);
    } else if (sunder_shortlist_bound(&job->solutions) < 0) {
        sunder_job_end(job, SUNDER_SOLVED, NULL);
    }
    job->earlier.cpu_seconds += sunder_cpu_time() - cpu_before;
    if (job->time_shared)
        job->seconds_before += sunder_now() - job->started_at;
}
