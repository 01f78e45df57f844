#include "search/guided.h"

#include "search/core.h"
#include "search/plan.h"

typedef struct guided_scout {
    sunder_guided guided; /* all zeros if it searches a borrowed core */
    sunder_core core;     /* what it searches, in either case; it owns none of that */
    sunder_judge *judge;
    sunder_split *split;
    sunder_search *search; /* NULL once it has ended */
    sunder_derivation original;
} guided_scout;

static bool pass_on(void *context, const sunder_find *find)
{
    guided_scout *self = context;
    if (find->derivation) {
        const sunder_core *core = &self->core;
        const size_t length = sunder_derivation_length(&core->grammar, find->derivation);
        self->original.count = 0;
        for (size_t i = 0; i < core->before.count; i++)
            SUNDER_PUSH(&self->original, core->before.items[i]);
        for (size_t i = 0; i < length; i++)
            SUNDER_PUSH(&self->original, core->origins[find->derivation[i]]);
        for (size_t i = core->after.count; i-- > 0;)
            SUNDER_PUSH(&self->original, core->after.items[i]);
        sunder_judge_offer(self->judge, self->original.items, NULL);
    }
    /* It is the guide's likeliest, so there is nothing more to wait for. */
    if (find->solution && self->judge->draft.find.program &&
        !self->judge->problem->settings.solutions)
        sunder_judge_settle(self->judge);
    return !self->judge->paused;
}

void *sunder_core_scout_new(void *core, const sunder_mission *mission)
{
    guided_scout *self = SUNDER_NEW(guided_scout, 1);
    self->core = *(const sunder_core *)core;
    self->judge = mission->judge;
    sunder_problem problem = {
        .grammar = &self->core.grammar,
        .examples = self->core.examples,
        .scouts = self->core.scouts,
        .scout_count = self->core.scout_count,
        .settings = mission->judge->problem->settings,
        .listener = pass_on,
        .context = self,
    };
    problem.settings.solutions = 0;
    problem.settings.memory = mission->memory;
    problem.settings.max_cost = SUNDER_COST_INFINITE;
    self->split = sunder_plan_split(problem.grammar, &(sunder_settings){.search = problem.settings},
                                    mission->shares);
    const sunder_share share = {
        .index = mission->share,
        .count = mission->shares,
        .prefixes = self->split ? &self->split->shares[mission->share] : NULL,
    };
    self->search = sunder_search_new(&problem, &share, &(sunder_error){0});
    return self;
}

void *sunder_guided_scout_new(sunder_guided guided, const sunder_mission *mission)
{
    sunder_core whole = {.grammar = *guided.grammar,
                         .origins = guided.origins,
                         .examples = mission->judge->problem->examples};
    guided_scout *self = sunder_core_scout_new(&whole, mission);
    self->guided = guided;
    return self;
}

uint64_t sunder_guided_scout_advance(void *state, uint64_t *programs, uint64_t limit)
{
    guided_scout *self = state;
    if (!self->search)
        return 0;
    uint64_t work = 1;
    const uint64_t before = sunder_search_programs(self->search);
    const bool running = sunder_search_work(self->search, limit - *programs, &work);
    *programs += sunder_search_programs(self->search) - before;
    return running ? work : 0;
}

void sunder_guided_scout_free(void *state)
{
    guided_scout *self = state;
    sunder_search_free(self->search);
    if (self->split)
        sunder_split_free(self->split);
    sunder_guided_release(&self->guided);
    free(self->original.items);
    free(self);
}
