/* Short greedy walks, each from a proposal or a part of one. See docs/narcissus.md. */
#include "guide/proposals/repair.h"

#include "guide/proposals/distance.h"
#include "guide/proposals/editor.h"
#include "guide/proposals/read.h"
#include "lang/interpret.h"

enum {
    MOST_PROBES = 8,
    /* A program that repeats so many of another's mistakes is taken to do the same. */
    TELLING_MISTAKES = 2,
    PATIENCE = 400,  /* the edits that each step of progress earns a walk */
    POLISHING = 800, /* the edits that may fail to shorten a fit */
    /* Setting up cannot be interrupted, and takes too long on a larger grammar. */
    MOST_RULES = 100000,
    /* In rough nanoseconds, which err on the high side as those of bucket search do. */
    ADVANCE_WORK = 8000,
    EDIT_WORK = 100,
    RUN_WORK = 70,
    NODE_WORK = 12,
    STEP_WORK = 5,
};

typedef struct attempt {
    sunder_edited program;
    uint32_t distances[MOST_PROBES]; /* running sums, in the walk's order of examples */
    uint64_t marks[MOST_PROBES];
} attempt;

typedef struct probe {
    uint32_t example;
    sunder_target target;
} probe;

typedef struct repair {
    sunder_judge *judge;
    sunder_guided guided;
    sunder_editor editor;
    probe probes[MOST_PROBES];
    uint32_t probe_count;
    uint32_t walks;    /* so far; each starts at another probe */
    uint32_t patience; /* edits left to this walk; 0 between walks */
    attempt current;
    attempt next;
    uint64_t work;
    sunder_arena terms;
    sunder_arena values;
} repair;

static void aim(const repair *self, probe *which, uint32_t example)
{
    const sunder_examples *examples = &self->judge->problem->examples;
    which->example = example;
    sunder_target_init(&which->target, sunder_type_result(examples->type),
                       examples->items[example].output);
}

static bool has_rules(const sunder_proposals *proposals)
{
    for (uint32_t i = 0; i < proposals->count; i++)
        if (proposals->items[i].program.rules[0] != SUNDER_HOLE ||
            proposals->items[i].fragment_count > 0)
            return true;
    return false;
}

static repair *start(const sunder_proposals *proposals, sunder_weighing weighing,
                     const sunder_mission *mission)
{
    const sunder_problem *problem = mission->judge->problem;
    repair *self = SUNDER_NEW(repair, 1);
    self->judge = mission->judge;
    self->guided = sunder_proposals_weigh(problem->grammar, proposals, weighing);
    sunder_editor_init(&self->editor, problem, &self->guided, proposals,
                       sunder_random_stream(problem->settings.seed, mission->share));
    self->probe_count = SUNDER_MIN(problem->examples.count, MOST_PROBES);
    for (uint32_t i = 0; i < self->probe_count; i++)
        aim(self, &self->probes[i], mission->judge->order[i]);
    return self;
}

void *sunder_repair_new(sunder_completions completions, sunder_weighing weighing,
                        const sunder_mission *mission)
{
    const sunder_problem *problem = mission->judge->problem;
    if (problem->examples.count == 0 || problem->grammar->rule_count > MOST_RULES)
        return NULL;
    sunder_proposals proposals =
        sunder_proposals_read(problem->grammar, completions.texts, completions.count);
    repair *self = has_rules(&proposals) ? start(&proposals, weighing, mission) : NULL;
    sunder_arena_release(&proposals.arena);
    return self;
}

void sunder_repair_free(void *state)
{
    repair *self = state;
    sunder_editor_release(&self->editor);
    sunder_guided_release(&self->guided);
    sunder_arena_release(&self->terms);
    sunder_arena_release(&self->values);
    free(self);
}

static probe *probe_at(repair *self, uint32_t place)
{
    return &self->probes[(self->walks + place) % self->probe_count];
}

static uint32_t distance_of(const repair *self, const attempt *which)
{
    return which->distances[self->probe_count - 1];
}

static sunder_miss run(repair *self, const sunder_term *term, const probe *which)
{
    const int64_t steps = self->judge->steps[which->example];
    const sunder_value *inputs = self->judge->problem->examples.items[which->example].inputs;
    sunder_arena_reset(&self->values);
    sunder_machine machine = {.arena = &self->values, .steps = steps};
    sunder_value output;
    const bool defined = sunder_evaluate(&machine, term, inputs, &output);
    self->work += RUN_WORK + NODE_WORK * (uint64_t)self->next.program.length +
                  STEP_WORK * (uint64_t)(steps - SUNDER_MAX(machine.steps, 0));
    return defined ? sunder_target_miss(&which->target, output) : (sunder_miss){SUNDER_FARTHEST, 0};
}

/* Measures the next program, but gives up as soon as it is behind the rival, or is longer and
 * seems to do the same. */
static bool keeps_up(repair *self, const attempt *rival)
{
    attempt *next = &self->next;
    sunder_arena_reset(&self->terms);
    const sunder_term *term =
        sunder_grammar_term(self->guided.grammar, next->program.rules, &self->terms);
    bool padded = rival && next->program.length > rival->program.length;
    for (uint32_t i = 0, distance = 0, wrong = 0; i < self->probe_count; i++) {
        const sunder_miss miss = run(self, term, probe_at(self, i));
        next->distances[i] = distance += miss.distance;
        next->marks[i] = miss.mark;
        padded = padded && miss.mark == rival->marks[i];
        wrong += miss.distance > 0;
        if ((rival && distance > rival->distances[i]) || (padded && wrong == TELLING_MISTAKES))
            return false;
    }
    return !padded;
}

/* An example that it fails becomes the first probe, and the walk goes on. */
static void offer(repair *self)
{
    const sunder_edited *program = &self->current.program;
    uint32_t original[SUNDER_MAX_EDITED];
    for (uint32_t i = 0; i < program->length; i++)
        original[i] = self->guided.origins[program->rules[i]];
    const uint64_t before = self->judge->work;
    const uint32_t failed = sunder_judge_offer(self->judge, original, NULL);
    self->work += STEP_WORK * (self->judge->work - before);
    if (failed != SUNDER_FITS) {
        aim(self, probe_at(self, 0), failed);
        keeps_up(self, NULL);
        self->current = self->next;
    }
}

static void move_on(repair *self, bool progress)
{
    self->current = self->next;
    if (progress && distance_of(self, &self->current) > 0) {
        self->patience += PATIENCE;
    } else if (progress) {
        self->patience = POLISHING;
        offer(self);
    }
}

static void start_walk(repair *self, uint64_t *programs)
{
    self->walks++;
    if (!sunder_editor_start(&self->editor, &self->next.program))
        return;
    ++*programs;
    keeps_up(self, NULL);
    move_on(self, true);
}

/* Once the program fits, progress is to shorten it. */
static void try_edit(repair *self, uint64_t *programs)
{
    const attempt *current = &self->current;
    attempt *next = &self->next;
    const bool fits = distance_of(self, current) == 0;
    if (!sunder_editor_edit(&self->editor, &current->program, &next->program) ||
        (fits && next->program.length > current->program.length))
        return;
    ++*programs;
    if (keeps_up(self, current))
        move_on(self, fits ? next->program.length < current->program.length
                           : distance_of(self, next) < distance_of(self, current));
}

/* A fit that no edit shortens ends the search, except where drafts are to be compared. */
static void end_walk(repair *self)
{
    sunder_judge *judge = self->judge;
    const sunder_problem *problem = judge->problem;
    if (distance_of(self, &self->current) == 0 && judge->draft.find.program &&
        !problem->settings.solutions && !problem->settings.wary &&
        problem->examples.open_count == 0)
        sunder_judge_settle(judge);
}

uint64_t sunder_repair_advance(void *state, uint64_t *programs, uint64_t limit)
{
    repair *self = state;
    self->work = self->editor.work = 1;
    while (self->work + self->editor.work < ADVANCE_WORK && *programs < limit &&
           !self->judge->paused) {
        self->work += EDIT_WORK;
        if (self->patience == 0)
            start_walk(self, programs);
        else if (--self->patience > 0)
            try_edit(self, programs);
        else
            end_walk(self);
    }
    return self->work + self->editor.work;
}
