#include "guide/sketch/sketch.h"

#include <stdio.h>
#include <stdlib.h>

#include "grammar/mass.h"
#include "guide/sketch/check.h"
#include "guide/sketch/complete.h"
#include "guide/sketch/language.h"
#include "task/constants.h"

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
                                const char *usual)
{
    static const char *const preferred[] = {"list", "strings", "deepcoder", "arithmetic",
                                            "dreamcoder"};
    const char *best = usual;
    uint32_t fewest = sketches->count ? count_lacking(sketches, planner, usual) : 0;
    for (size_t i = 0; fewest > 0 && i < SUNDER_LENGTH(preferred); i++) {
        const uint32_t lacking = count_lacking(sketches, planner, preferred[i]);
        if (lacking < fewest) {
            best = preferred[i];
            fewest = lacking;
        }
    }
    return best;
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

    /* A redundant program may be the only one of its kind that completes a sketch. */
    sunder_settings unpruned = *settings;
    unpruned.search.prune = false;
    const sunder_grammar *whole = suits ? sunder_planner_compile(planner, &extended, examples->type,
                                                                 &unpruned, by_equivalence, error)
                                        : NULL;
    sunder_arena_release(&arena);
    char language[128];
    snprintf(language, sizeof language, "the DSL %s", dsl);
    return whole ? complete(whole, settings, language, error) : NULL;
}

sunder_grammar *sunder_sketch_own_grammar(const sunder_grammar *own,
                                          const sunder_settings *settings, sunder_error *error)
{
    sunder_grammar *whole = sunder_plan_own_grammar(own, settings, error);
    if (!whole || settings->sketches.count == 0)
        return whole;
    sunder_grammar *completions = complete(whole, settings, "the task's grammar", error);
    sunder_grammar_free(whole);
    return completions;
}
