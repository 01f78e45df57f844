#include "guide/sketch/check.h"

#include <stdlib.h>

typedef struct checker {
    const sunder_easel *easel;
    const sunder_grammar *grammar;
    const char *text;
    const char *language;
    sunder_table tried; /* pairs of a stroke and a non-terminal; numbers `answers` */
    SUNDER_VECTOR(bool) answers;
    sunder_arena arena;
    sunder_error *error;
} checker;

static bool can_complete(checker *c, const sunder_stroke *stroke, uint32_t nonterminal)
{
    if (sunder_is_hole(stroke))
        return c->grammar->nonterminals[nonterminal].rule_count > 0;
    const uint32_t key[] = {stroke->number, nonterminal};
    const uint32_t number = sunder_table_intern(&c->tried, key, sizeof key);
    if (number < c->answers.count)
        return c->answers.items[number];
    SUNDER_PUSH(&c->answers, false);
    SUNDER_EACH_RULE (rule, c->grammar, nonterminal) {
        bool fits = sunder_stroke_admits(c->easel, stroke, rule);
        for (uint32_t i = 0; fits && i < rule->arity; i++)
            fits = can_complete(c, &stroke->children[i], rule->arguments[i]);
        if (fits)
            return c->answers.items[number] = true;
    }
    return false;
}

/* What the grammar has, anywhere, under a stroke's name. */
typedef struct namesakes {
    const sunder_rule *any;
    const sunder_type *type; /* of one that the stroke admits */
    bool of_wanted_type;
} namesakes;

static namesakes find_namesakes(const checker *c, const sunder_stroke *stroke,
                                const sunder_type *wanted)
{
    namesakes found = {0};
    for (uint32_t n = 0; n < c->grammar->nonterminal_count; n++)
        SUNDER_EACH_RULE (rule, c->grammar, n) {
            const uint32_t name = c->easel->rule_names[rule - c->grammar->rules];
            if (name == stroke->leaf || name == stroke->head)
                found.any = rule;
            if (sunder_stroke_admits(c->easel, stroke, rule)) {
                found.type = c->grammar->nonterminals[n].type;
                found.of_wanted_type |= sunder_type_equal(found.type, wanted);
            }
        }
    return found;
}

#define FAIL(c, stroke, ...) \
    sunder_fail_at((c)->error, (c)->text, (stroke)->form->place, __VA_ARGS__)

static bool blame(checker *c, const sunder_stroke *stroke, const sunder_type *wanted)
{
    const namesakes found = find_namesakes(c, stroke, wanted);
    const char *whole = sunder_expression_text(&c->arena, stroke->form);
    const char *name =
        stroke->arity ? sunder_expression_text(&c->arena, stroke->form->items) : whole;
    if (found.of_wanted_type)
        return FAIL(c, stroke, "%s, within its bounds and constraints, does not allow %s here",
                    c->language, whole);
    if (found.type)
        return FAIL(c, stroke, "this must be %s, not %s: %s", sunder_type_text(&c->arena, wanted),
                    sunder_type_text(&c->arena, found.type), whole);
    if (found.any || stroke->head == SUNDER_ANY_NAME)
        return FAIL(c, stroke, "%s never gives %.100s %u argument%s, as in %s", c->language, name,
                    stroke->arity, stroke->arity == 1 ? "" : "s", whole);
    return FAIL(c, stroke, "no program of %s has '%s'", c->language, name);
}

/* Looks for the first stroke that no rule admits, of the non-terminals that are marked in `places`.
 * Returns false if there is one. */
static bool check_strokes(checker *c, const sunder_stroke *stroke, const bool *places)
{
    if (sunder_is_hole(stroke))
        return true;
    const size_t count = c->grammar->nonterminal_count;
    bool *below = SUNDER_NEW(bool, count *SUNDER_MIN(stroke->arity, SUNDER_MAX_ARITY));
    const sunder_type *wanted = NULL;
    bool as_leaf = false;
    bool as_call = false;
    for (uint32_t n = 0; n < count; n++) {
        if (!places[n])
            continue;
        wanted = c->grammar->nonterminals[n].type;
        SUNDER_EACH_RULE (rule, c->grammar, n) {
            if (!sunder_stroke_admits(c->easel, stroke, rule))
                continue;
            *(rule->arity ? &as_call : &as_leaf) = true;
            for (uint32_t i = 0; i < rule->arity; i++)
                below[i * count + rule->arguments[i]] = true;
        }
    }
    bool admitted = as_leaf || as_call || blame(c, stroke, wanted);
    for (uint32_t i = 0; admitted && !as_leaf && i < stroke->arity; i++)
        admitted = check_strokes(c, &stroke->children[i], below + i * count);
    free(below);
    return admitted;
}

static bool explain(checker *c, const sunder_stroke *root)
{
    bool *start = SUNDER_NEW(bool, c->grammar->nonterminal_count);
    start[SUNDER_START] = true;
    if (check_strokes(c, root, start))
        FAIL(c, root, "%s, within its bounds and constraints, has no completion of %s", c->language,
             sunder_expression_text(&c->arena, root->form));
    free(start);
    return false;
}

bool sunder_easel_check(const sunder_easel *easel, const sunder_stroke *root, const char *text,
                        const char *language, sunder_error *error)
{
    checker c = {easel, easel->grammar, text, language, .error = error};
    const bool completable = can_complete(&c, root, SUNDER_START) || explain(&c, root);
    sunder_table_release(&c.tried);
    free(c.answers.items);
    sunder_arena_release(&c.arena);
    return completable;
}
