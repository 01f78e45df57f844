#include "guide/guidance.h"

#include <math.h>
#include <string.h>

#include "base/allowance.h"
#include "constraint/rider.h"
#include "guide/proposals/read.h"
#include "guide/proposals/repair.h"
#include "guide/rules/predictor.h"
#include "search/guided.h"
#include "task/completions.h"

/* In rough nanoseconds. Easy tasks are over before a model has been unpacked. */
enum {
    PREDICTOR_HEAD_START = 3000000,
    HEAD_START_PER_ITEM = 400, /* what the predictor takes to read one */
    STEPWISE_HEAD_START = 5000000,
    /* Repair strays further from the proposals than their grammar does, to whatever fits soonest.
     * That is less often right on new inputs. */
    WARY_REPAIR_HEAD_START = 30000000,
};

static const size_t BYTES_PER_ITEM = 512;

/* What cannot be interrupted of a guide, at most. */
static const double SECONDS_PER_ITEM = 1e-6;
static const double SECONDS_PER_RULE = 2e-6;

/* Under --search stepwise: enough is left for the complete search to exhaust a small grammar. */
static const double STEPWISE_TRUST = 0.98;
/* Of the trusted part, where both scouts run. */
static const double STEPWISE_PART = 0.875;
/* It often declines a sketch, and its memory is then of use to none. */
static const double SKETCHED_STEPWISE_PART = 0.5;

/* Of the trusted part, beside a model: proposals were written for this very task. */
static const double PROPOSED_PART = 0.67;
/* Of the proposals' part. */
static const double REPAIR_PART = 0.5;

/* These speak of costs, which are the grammar's own. */
static bool wants_plain_costs(const sunder_settings *settings)
{
    return strcmp(settings->weights, "uniform") != 0 || settings->search.solutions ||
           settings->search.max_cost < SUNDER_COST_INFINITE;
}

/* NULL for none. */
static const char *name_model(const sunder_settings *settings, const sunder_dsl *dsl)
{
    const char *named = settings->guidance.model;
    if (named)
        return sunder_model_is_named(named) ? named : NULL;
    const bool wanted = settings->search.method == SUNDER_STEPWISE || !wants_plain_costs(settings);
    return wanted && dsl && dsl->embedded && sunder_model_is_shipped(dsl->name) ? dsl->name : NULL;
}

static double trust_of(const sunder_settings *settings)
{
    if (settings->guidance.trust > 0)
        return settings->guidance.trust;
    if (!settings->search.prune || settings->search.solutions)
        return 1;
    return settings->search.method == SUNDER_STEPWISE ? STEPWISE_TRUST : SUNDER_USUAL_TRUST;
}

/* A model that was not named is a shipped one, which stays unopened while tasks are easy. */
static bool offers(const sunder_guidance *guidance, const sunder_network *network,
                   const sunder_dsl *dsl)
{
    return guidance->portfolio.eager ? sunder_model_has(guidance->model, network)
                                     : sunder_network_suits(network, dsl);
}

/* A part comes with memory, so none goes to a network that the model lacks. */
static void divide_work(sunder_guidance *guidance, const sunder_settings *settings,
                        const sunder_dsl *dsl)
{
    const double trust = trust_of(settings);
    const sunder_method method = settings->search.method;
    sunder_portfolio *portfolio = &guidance->portfolio;
    *portfolio = (sunder_portfolio){
        .stepwise = method == SUNDER_STEPWISE ? trust : 0,
        .eager = settings->guidance.model || method == SUNDER_STEPWISE,
        .depth_first = settings->guidance.depth_first,
        .without_drop = settings->guidance.without_drop,
    };
    const double part = settings->sketches.count ? SKETCHED_STEPWISE_PART : STEPWISE_PART;
    if (method == SUNDER_ALL_METHODS && trust < 1 && offers(guidance, &sunder_steps_network, dsl))
        portfolio->stepwise = offers(guidance, &sunder_rules_network, dsl) ? part * trust : trust;
    portfolio->predicted = trust - portfolio->stepwise;
    portfolio->sketched = settings->sketches.count > 0 && portfolio->predicted > 0;
}

static bool check_blas(sunder_error *error)
{
    sunder_tape tape;
    const bool opened = sunder_tape_open(&tape, SUNDER_TAPE_FORWARD, error);
    sunder_tape_release(&tape);
    return opened;
}

static bool check_stepwise(sunder_model *model, sunder_error *error)
{
    return (model && sunder_model_has(model, &sunder_steps_network)) ||
           sunder_fail(error, "--search stepwise needs a model with a step-wise network: use --dsl "
                              "deepcoder, or train one for a DSL without function arguments");
}

bool sunder_guidance_choose(sunder_guidance *guidance, sunder_shelf *shelf,
                            const sunder_settings *settings, const sunder_dsl *dsl,
                            sunder_error *error)
{
    *guidance = (sunder_guidance){0};
    const char *name = name_model(settings, dsl);
    if (name && !dsl)
        return sunder_fail(error, "--model does not apply to a SyGuS task, which has no DSL");
    if (name) {
        guidance->model = sunder_model_load(shelf, name, error);
        if (!guidance->model)
            return false;
        divide_work(guidance, settings, dsl);
    }
    if (guidance->portfolio.eager &&
        !(sunder_model_suits(guidance->model, dsl, error) && check_blas(error)))
        return false;
    if (guidance->portfolio.predicted > 0 && !offers(guidance, &sunder_rules_network, dsl))
        return sunder_fail(error, "this search needs a rule predictor, and the model %s has none",
                           name);
    return settings->search.method != SUNDER_STEPWISE || check_stepwise(guidance->model, error);
}

bool sunder_guidance_follow(sunder_guidance *guidance, sunder_completions completions,
                            const sunder_settings *settings, sunder_error *error)
{
    if (completions.count == 0 || settings->guidance.guide == SUNDER_GUIDE_NONE)
        return true;
    sunder_portfolio *portfolio = &guidance->portfolio;
    const double trust = trust_of(settings);
    if (trust == 1 && portfolio->eager)
        return sunder_fail(error, "a model and proposals cannot both have all the trust; add "
                                  "--guide none, or a --trust below 1");
    if (trust == 1)
        *guidance = (sunder_guidance){0};
    portfolio->proposed = guidance->model ? PROPOSED_PART * trust : trust;
    portfolio->predicted *= 1 - PROPOSED_PART;
    portfolio->stepwise *= 1 - PROPOSED_PART;
    portfolio->guide = settings->guidance.guide;
    portfolio->without_signals = settings->guidance.without_signals;
    guidance->completions = completions;
    return true;
}

static sunder_weighing weighing_of(const sunder_guidance *guidance, const sunder_problem *problem)
{
    return (sunder_weighing){
        .frequencies = guidance->portfolio.guide == SUNDER_GUIDE_FREQUENCIES,
        .without = guidance->portfolio.without_signals,
        .merging = sunder_prunes_by_equivalence(&problem->settings) &&
                   !sunder_grammar_has_checks(problem->grammar),
    };
}

sunder_guided sunder_guidance_weigh(const sunder_guidance *guidance, const sunder_problem *problem)
{
    sunder_proposals proposals = sunder_proposals_read(
        problem->grammar, guidance->completions.texts, guidance->completions.count);
    const sunder_guided guided =
        sunder_proposals_weigh(problem->grammar, &proposals, weighing_of(guidance, problem));
    sunder_arena_release(&proposals.arena);
    return guided;
}

static uint64_t size_of(const sunder_examples *examples)
{
    uint64_t size = 0;
    for (uint32_t i = 0; i < examples->count; i++)
        size += sunder_example_size(examples, i);
    return size;
}

static double seconds_to_weigh(const sunder_problem *problem, bool by_model)
{
    return SECONDS_PER_RULE * problem->grammar->rule_count +
           (by_model ? SECONDS_PER_ITEM * (double)size_of(&problem->examples) : 0);
}

static bool predict(sunder_model *model, const sunder_problem *problem, sunder_guided *guided,
                    sunder_error *error)
{
    const sunder_predictor *predictor = sunder_model_network(model, &sunder_rules_network);
    if (!predictor)
        return sunder_fail(error, "the model's rule predictor cannot be loaded");
    sunder_tape tape;
    const bool opened = sunder_tape_open(&tape, SUNDER_TAPE_FORWARD, error);
    if (opened)
        *guided =
            sunder_predict(predictor, &tape, problem->grammar, &problem->examples,
                           problem->settings.method == SUNDER_BUCKET ? SUNDER_REFINE_LITTLE
                                                                     : SUNDER_REFINE_BY_PARENT);
    sunder_tape_release(&tape);
    return opened;
}

bool sunder_guidance_pack_grammar(sunder_buffer *out, sunder_guidance *guidance,
                                  const sunder_problem *unguided, sunder_error *error)
{
    if (guidance->portfolio.predicted < 1 && guidance->portfolio.proposed < 1) {
        sunder_grammar_pack(out, unguided->grammar);
        return true;
    }
    if (!sunder_claim_time(seconds_to_weigh(unguided, guidance->portfolio.proposed == 0)))
        return sunder_fail(error, "weighing the grammar would outlast --timeout");
    sunder_guided guided = {0};
    if (guidance->portfolio.proposed > 0)
        guided = sunder_guidance_weigh(guidance, unguided);
    else if (!predict(guidance->model, unguided, &guided, error))
        return false;
    sunder_grammar_pack(out, guided.grammar);
    sunder_guided_release(&guided);
    *guidance = (sunder_guidance){0};
    return true;
}

void sunder_guidance_pack(sunder_buffer *out, const sunder_guidance *guidance, bool shelved)
{
    sunder_buffer_add(out, &guidance->portfolio, sizeof guidance->portfolio);
    sunder_completions_pack(out, guidance->completions);
    sunder_pack_word(out, guidance->model != NULL);
    if (guidance->model)
        sunder_model_pack(out, guidance->model, shelved);
}

sunder_guidance sunder_guidance_unpack(sunder_cursor *in, sunder_shelf *shelf, sunder_arena *arena)
{
    sunder_guidance guidance = {0};
    sunder_unpack_bytes(in, &guidance.portfolio, sizeof guidance.portfolio);
    guidance.completions = sunder_completions_unpack(in, arena);
    if (sunder_unpack_word(in))
        guidance.model = sunder_model_unpack(in, shelf);
    return guidance;
}

static void *start_proposed(void *context, const sunder_mission *mission)
{
    const sunder_problem *problem = mission->judge->problem;
    return sunder_has_time(seconds_to_weigh(problem, false))
               ? sunder_guided_scout_new(sunder_guidance_weigh(context, problem), mission)
               : NULL;
}

static void *start_repair(void *context, const sunder_mission *mission)
{
    const sunder_guidance *guidance = context;
    const sunder_problem *problem = mission->judge->problem;
    return sunder_has_time(seconds_to_weigh(problem, false))
               ? sunder_repair_new(guidance->completions, weighing_of(guidance, problem), mission)
               : NULL;
}

/* A network's view of large examples, and the first batches of its search, come before any check.
 */
static bool can_view(const sunder_mission *mission)
{
    return BYTES_PER_ITEM * size_of(&mission->judge->problem->examples) <= mission->memory;
}

static void *start_predicted(void *context, const sunder_mission *mission)
{
    const sunder_guidance *guidance = context;
    sunder_guided guided = {0};
    const sunder_problem *problem = mission->judge->problem;
    return can_view(mission) && sunder_has_time(seconds_to_weigh(problem, true)) &&
                   predict(guidance->model, problem, &guided, &(sunder_error){0})
               ? sunder_guided_scout_new(guided, mission)
               : NULL;
}

/* Whether a program may start in as many ways as any of its parts. */
static bool is_bare_hole(const sunder_grammar *grammar)
{
    const sunder_nonterminal *start = &grammar->nonterminals[SUNDER_START];
    for (uint32_t n = 0; n < grammar->nonterminal_count; n++)
        if (grammar->nonterminals[n].rule_count > start->rule_count &&
            sunder_type_equal(grammar->nonterminals[n].type, start->type))
            return false;
    return true;
}

static void *start_stepwise(void *context, const sunder_mission *mission)
{
    sunder_guidance *guidance = context;
    /* It builds from the inputs up, and meets calls that could not be undone only by luck. */
    if (guidance->portfolio.sketched && !is_bare_hole(mission->judge->problem->grammar))
        return NULL;
    if (!can_view(mission))
        return NULL;
    guidance->stepwise = (sunder_stepwise){
        .network = sunder_model_network(guidance->model, &sunder_steps_network),
        .depth_first = guidance->portfolio.depth_first,
        .without_drop = guidance->portfolio.without_drop,
    };
    return guidance->stepwise.network ? sunder_stepwise_scout.create(&guidance->stepwise, mission)
                                      : NULL;
}

uint32_t sunder_guidance_scouts(sunder_guidance *guidance, const sunder_problem *problem,
                                sunder_scout scouts[SUNDER_MAX_SCOUTS])
{
    const sunder_portfolio *portfolio = &guidance->portfolio;
    const bool repairs = portfolio->guide == SUNDER_GUIDE_NARCISSUS &&
                         !(portfolio->without_signals & SUNDER_SIGNAL_REPAIR);
    const double repairing = repairs ? REPAIR_PART * portfolio->proposed : 0;
    uint32_t count = 0;
    if (portfolio->proposed > 0)
        scouts[count++] = (sunder_scout){
            .table = {start_proposed, sunder_guided_scout_advance, sunder_guided_scout_free},
            .context = guidance,
            .part = portfolio->proposed - repairing,
        };
    if (repairing > 0)
        scouts[count++] = (sunder_scout){
            .table = {start_repair, sunder_repair_advance, sunder_repair_free},
            .context = guidance,
            .part = repairing,
            .head_start = problem->settings.wary ? WARY_REPAIR_HEAD_START : 0,
        };
    if (portfolio->predicted > 0)
        scouts[count++] = (sunder_scout){
            .table = {start_predicted, sunder_guided_scout_advance, sunder_guided_scout_free},
            .context = guidance,
            .part = portfolio->predicted,
            .head_start = portfolio->eager ? 0
                                           : PREDICTOR_HEAD_START +
                                                 HEAD_START_PER_ITEM * size_of(&problem->examples),
        };
    if (portfolio->stepwise > 0)
        scouts[count++] = (sunder_scout){
            .table = {start_stepwise, sunder_stepwise_scout.advance, sunder_stepwise_scout.destroy},
            .context = guidance,
            .part = portfolio->stepwise,
            .head_start = portfolio->predicted > 0 ? STEPWISE_HEAD_START : 0,
        };
    return count;
}
