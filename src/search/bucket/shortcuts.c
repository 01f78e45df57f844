#include "search/bucket/shortcuts.h"

#include <stdlib.h>
#include <string.h>

#include "constraint/rider.h"

typedef struct surveyor {
    const sunder_levels *levels;
    const sunder_grammar *grammar;
    sunder_label *labels;                             /* by rule */
    uint32_t variables[SUNDER_MAX_PATTERN_VARIABLES]; /* the non-terminal of each */
    sunder_shortcuts found;
} surveyor;

static uint32_t number_of(const surveyor *s, const sunder_rule *rule)
{
    return (uint32_t)(rule - s->grammar->rules);
}

static bool admits(const surveyor *s, const sunder_pattern *pattern, const sunder_rule *rule)
{
    return sunder_pattern_admits(pattern, s->labels[number_of(s, rule)], rule->arity);
}

/* What a replacement adds to the levels of its variables; SUNDER_NEVER if it may not stand there.
 */
static uint32_t level_of(const surveyor *s, const sunder_pattern *pattern, uint32_t nonterminal)
{
    if (sunder_pattern_is_variable(pattern))
        return s->variables[pattern->variable] == nonterminal ? 0 : SUNDER_NEVER;
    uint32_t lowest = SUNDER_NEVER;
    SUNDER_EACH_RULE (rule, s->grammar, nonterminal) {
        if (!admits(s, pattern, rule))
            continue;
        uint32_t level = sunder_rule_level(s->levels, rule);
        for (uint32_t i = 0; i < rule->arity; i++)
            level += level_of(s, &pattern->children[i], rule->arguments[i]);
        lowest = SUNDER_MIN(lowest, level);
    }
    return lowest;
}

/* A tie goes only from two rules of one argument to two later ones, so that no circle forms. */
static bool wins_tie(const surveyor *s, const sunder_pattern *replacement, uint32_t owner,
                     const sunder_rule *parent, const sunder_rule *child, uint32_t level)
{
    const sunder_pattern *inner = replacement->children;
    if (parent->arity != 1 || child->arity != 1 || replacement->arity != 1 || inner->arity != 1 ||
        !sunder_pattern_is_variable(inner->children))
        return false;
    SUNDER_EACH_RULE (top, s->grammar, owner) {
        if (top < parent || !admits(s, replacement, top))
            continue;
        SUNDER_EACH_RULE (bottom, s->grammar, top->arguments[0])
            if ((top > parent || bottom > child) && admits(s, inner, bottom) &&
                bottom->arguments[0] == child->arguments[0] &&
                sunder_rule_level(s->levels, top) + sunder_rule_level(s->levels, bottom) == level)
                return true;
    }
    return false;
}

static void bind(surveyor *s, const sunder_pattern *pattern, const sunder_rule *rule)
{
    for (uint32_t i = 0; i < rule->arity; i++)
        if (sunder_pattern_is_variable(&pattern->children[i]))
            s->variables[pattern->children[i].variable] = rule->arguments[i];
}

static void note(surveyor *s, const sunder_rule *parent, uint32_t position,
                 const sunder_rule *child, sunder_saving saving)
{
    const sunder_nonterminal *argument = &s->grammar->nonterminals[parent->arguments[position]];
    if (!s->found.savings)
        s->found.savings = sunder_allocate(s->grammar->rule_count, sizeof *s->found.savings);
    uint8_t **row = &s->found.savings[number_of(s, parent)][position];
    if (!*row)
        *row = memset(SUNDER_ARENA_NEW(&s->found.arena, uint8_t, argument->rule_count),
                      SUNDER_SAVES_NOTHING, argument->rule_count);
    uint8_t *known = &(*row)[number_of(s, child) - argument->first_rule];
    *known = (uint8_t)SUNDER_MAX(*known, saving);
}

static void try_children(surveyor *s, const sunder_constraint *identity, uint32_t owner,
                         const sunder_rule *parent, uint32_t position)
{
    const sunder_pattern *inner = &identity->pattern.children[position];
    bind(s, &identity->pattern, parent);
    SUNDER_EACH_RULE (child, s->grammar, parent->arguments[position]) {
        if (!admits(s, inner, child))
            continue;
        bind(s, inner, child);
        const uint32_t level =
            sunder_rule_level(s->levels, parent) + sunder_rule_level(s->levels, child);
        if (level_of(s, &identity->other, owner) < level)
            note(s, parent, position, child, SUNDER_SAVES_A_LEVEL);
        else if (wins_tie(s, &identity->other, owner, parent, child, level))
            note(s, parent, position, child, SUNDER_SAVES_A_TIE);
    }
}

/* Counts the children that are no variables, and gives the position of the last. */
static uint32_t count_fixed(const sunder_pattern *pattern, uint32_t *position)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < pattern->arity; i++)
        if (!sunder_pattern_is_variable(&pattern->children[i])) {
            *position = i;
            count++;
        }
    return count;
}

static void use_identity(surveyor *s, const sunder_constraint *identity)
{
    const sunder_pattern *pattern = &identity->pattern;
    uint32_t position = 0;
    if (count_fixed(pattern, &position) != 1 ||
        count_fixed(&pattern->children[position], &(uint32_t){0}) != 0 ||
        sunder_pattern_repeats(pattern) || sunder_pattern_repeats(&identity->other))
        return;
    for (uint32_t owner = 0; owner < s->grammar->nonterminal_count; owner++)
        SUNDER_EACH_RULE (parent, s->grammar, owner)
            if (admits(s, pattern, parent))
                try_children(s, identity, owner, parent, position);
}

sunder_shortcuts sunder_shortcuts_of(const sunder_levels *levels)
{
    const sunder_grammar *grammar = levels->grammar;
    sunder_rider rider = sunder_rider_of(grammar);
    surveyor s = {levels, grammar, .labels = SUNDER_NEW(sunder_label, grammar->rule_count),
                  .found.grammar = grammar};
    for (uint32_t i = 0; rider.identities.count > 0 && i < grammar->rule_count; i++)
        s.labels[i] = sunder_label_of(grammar->rules[i].head);
    for (size_t i = 0; i < rider.identities.count; i++)
        use_identity(&s, &rider.identities.items[i]);
    free(s.labels);
    sunder_rider_release(&rider);
    return s.found;
}

void sunder_shortcuts_release(sunder_shortcuts *shortcuts)
{
    free((void *)shortcuts->savings);
    sunder_arena_release(&shortcuts->arena);
}
