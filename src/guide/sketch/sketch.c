#include "guide/sketch/sketch.h"

#include <stdio.h>
#include <stdlib.h>

#include "grammar/mass.h"
#include "guide/sketch/check.h"
#include "guide/sketch/complete.h"
#include "guide/sketch/language.h"
#include "task/mining/constants.h"
#include "task/sygus/sygus.h"

enum {
    LEAST_HOLE_DEPTH = 3
};

/* Puts which sketch, and where in it, before the message. */
static bool fail_in_sketch(const sunder_sketches *sketches, uint32_t index, sunder_error *error)
{
    const sunder_error cause = *error;
    sunder_buffer place = {0};
    sunder_buffer_text(&place, "sketch");
    if (sketches->count > 1)
        sunder_buffer_format(&place, " %u", index + 1);
    if (cause.line > 1)
        sunder_buffer_format(&place, ", line %d", cause.line);
    if (cause.column > 0)
        sunder_buffer_format(&place, ", column %d", cause.column);
    sunder_fail(error, "%s: %s", place.items, cause.message);
    free(place.items);
    return false;
}

bool sunder_sketches_check(const sunder_sketches *sketches, sunder_error *error)
{
    sunder_arena arena = {0};
    bool read = true;
    for (uint32_t i = 0; read && i < sketches->count; i++)
        read = sunder_sketch_form(&arena, sketches->items[i], error) ||
               fail_in_sketch(sketches, i, error);
    sunder_arena_release(&arena);
    return read;
}

static sunder_extent extent_of(const sunder_expression *form)
{
    sunder_extent whole = {1, 1};
    for (size_t i = sunder_expression_starts_with(form, "lambda") ? 2 : 1; i < form->count; i++) {
        const sunder_extent part = extent_of(&form->items[i]);
        whole = (sunder_extent){whole.size + part.size, SUNDER_MAX(whole.depth, 1 + part.depth)};
    }
    return whole;
}

sunder_extent sunder_sketches_extent(const sunder_sketches *sketches)
{
    sunder_arena arena = {0};
    sunder_extent most = {0};
    for (uint32_t i = 0; i < sketches->count; i++) {
        const sunder_expression *form =
            sunder_sketch_form(&arena, sketches->items[i], &(sunder_error){0});
        const sunder_extent one = form ? extent_of(form) : most;
        most = (sunder_extent){SUNDER_MAX(most.size, one.size), SUNDER_MAX(most.depth, one.depth)};
    }
    sunder_arena_release(&arena);
    return most;
}

static uint32_t count_lacking(const sunder_sketches *sketches, sunder_planner *planner,
                              const char *name)
{
    const sunder_dsl *dsl = sunder_planner_dsl(planner, name, &(sunder_error){0});
    uint32_t count = 0;
    for (uint32_t i = 0; dsl && i < sketches->count; i++)
        count += sunder_dsl_lacks(dsl, sketches->items[i]);
    return count;
}

const char *sunder_sketches_dsl(const sunder_sketches *sketches, sunder_planner *planner,
                                const sunder_type *type)
{
    static const char *const preferred[] = {"list", "strings", "deepcoder", "arithmetic",
                                            "dreamcoder"};
    const char *best = sunder_dsl_default(type);
    uint32_t fewest = sketches->count ? count_lacking(sketches, planner, best) : 0;
    for (size_t i = 0; fewest > 0 && i < SUNDER_LENGTH(preferred); i++) {
        const uint32_t lacking = count_lacking(sketches, planner, preferred[i]);
        if (lacking < fewest) {
            best = preferred[i];
            fewest = lacking;
        }
    }
    return best;
}

/* The settings for the grammar that the sketches restrict. `dsl` is NULL for a task's own. */
static sunder_settings make_room(const sunder_settings *settings, const sunder_dsl *dsl)
{
    sunder_settings roomy = *settings;
    /* A redundant program may be the only one of its kind that completes a sketch. */
    roomy.search.prune = false;
    const bool bounded =
        roomy.bounds.depth || roomy.bounds.size || (dsl && (dsl->depth || dsl->size));
    if (!bounded && sunder_method_needs_bound(roomy.search.method)) {
        const uint32_t above_holes = sunder_sketches_extent(&roomy.sketches).depth - 1;
        roomy.bounds.depth = SUNDER_MAX(SUNDER_SQRT_DEPTH, above_holes + LEAST_HOLE_DEPTH);
    }
    return roomy;
}

/* Messages call the grammar `language`. */
static sunder_grammar *complete(const sunder_grammar *grammar, const sunder_settings *settings,
                                const char *language, sunder_error *error)
{
    const sunder_sketches *sketches = &settings->sketches;
    sunder_easel easel = sunder_easel_of(grammar);
    const sunder_stroke *roots[SUNDER_MAX_SKETCHES];
    bool sound = true;
    for (uint32_t i = 0; sound && i < sketches->count; i++) {
        const char *text = sketches->items[i];
        roots[i] = sunder_easel_read(&easel, text, error);
        sound = (roots[i] && sunder_easel_check(&easel, roots[i], text, language, error)) ||
                fail_in_sketch(sketches, i, error);
    }
    sunder_grammar *completions =
        sound ? sunder_easel_complete(&easel, roots, sketches->count, error) : NULL;
    sunder_easel_release(&easel);
    /* Such shares are measured by their prefixes, so no probability may go missing below those. */
    if (completions && settings->division == SUNDER_DIVIDE_PROBABILITY)
        sunder_grammar_condition(completions);
    return completions;
}

sunder_grammar *sunder_sketch_dsl_grammar(sunder_planner *planner, const char *dsl,
                                          const sunder_examples *examples,
                                          const sunder_settings *settings, bool by_equivalence,
                                          sunder_error *error)
{
    const sunder_dsl *loaded = sunder_planner_dsl(planner, dsl, error);
    if (!loaded)
        return NULL;
    sunder_arena arena = {0};
    sunder_dsl extended = *sunder_dsl_with_constants(loaded, examples, &arena);
    const sunder_sketches *sketches = &settings->sketches;
    bool suits = true;
    for (uint32_t i = 0; suits && i < sketches->count; i++)
        suits = sunder_dsl_adopt(&extended, sketches->items[i], examples->type, &arena, error) ||
                fail_in_sketch(sketches, i, error);

    const sunder_settings roomy = make_room(settings, loaded);
    const sunder_grammar *whole = suits ? sunder_planner_compile(planner, &extended, examples->type,
                                                                 &roomy, by_equivalence, error)
                                        : NULL;
    sunder_arena_release(&arena);
    char language[128];
    snprintf(language, sizeof language, "the DSL %s", dsl);
    return whole ? complete(whole, settings, language, error) : NULL;
}

/* The task again, with the sketches' literals wherever its grammar allows any constant. */
static sunder_task *reread(const sunder_task *task, const sunder_sketches *sketches,
                           sunder_error *error)
{
    sunder_arena arena = {0};
    sunder_expression forms[SUNDER_MAX_SKETCHES];
    sunder_expression hints = {.items = forms};
    for (uint32_t i = 0; i < sketches->count; i++) {
        const sunder_expression *form = sunder_sketch_form(&arena, sketches->items[i], error);
        if (form)
            forms[hints.count++] = *form;
    }
    sunder_task *hinted = sunder_sygus_parse_hinted(task->sygus.source, task->name, hints, error);
    sunder_arena_release(&arena);
    return hinted;
}

sunder_grammar *sunder_sketch_own_grammar(const sunder_task *task, const sunder_settings *settings,
                                          sunder_error *error)
{
    if (settings->sketches.count == 0)
        return sunder_plan_own_grammar(task->grammar, settings, error);
    const sunder_settings roomy = make_room(settings, NULL);
    sunder_task *hinted = task->grammar_is_open ? reread(task, &settings->sketches, error) : NULL;
    if (task->grammar_is_open && !hinted)
        return NULL;
    sunder_grammar *whole =
        sunder_plan_own_grammar((hinted ? hinted : task)->grammar, &roomy, error);
    sunder_task_free(hinted);
    if (!whole)
        return NULL;
    sunder_grammar *completions = complete(whole, settings, "the task's grammar", error);
    sunder_grammar_free(whole);
    return completions;
}
