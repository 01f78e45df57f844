/* From the start down, each non-terminal becomes one for each list of demands that is made of it.
 * A program belongs to the first sketch that it completes, and fails each earlier one at a first
 * argument, so no program comes twice. Where no demand is left, holes share the old rules. */
#include "guide/sketch/complete.h"

#include <stdlib.h>

#include "grammar/builder.h"

enum {
    MOST_WORK = 20000000 /* about a second */
};

typedef struct demand {
    const sunder_stroke *stroke; /* no hole */
    bool completes;              /* or else the term must not */
} demand;

typedef SUNDER_VECTOR(demand) demands;

typedef struct place {
    uint32_t nonterminal;
    const demand *demands;
    size_t count;
} place;

typedef struct completer {
    const sunder_easel *easel;
    sunder_builder builder;
    sunder_table numbers;
    SUNDER_VECTOR(place) places; /* of the new non-terminals after the start */
    SUNDER_VECTOR(uint32_t) key;
    uint64_t work;

    /* The rule at hand. */
    uint32_t owner;
    const sunder_rule *rule;
    place at;
    demands passed[SUNDER_MAX_ARITY]; /* on to each argument so far */
} completer;

static uint32_t nonterminal_for(completer *c, uint32_t old, const demands *made)
{
    c->key.count = 0;
    SUNDER_PUSH(&c->key, old);
    for (size_t i = 0; i < made->count; i++)
        SUNDER_PUSH(&c->key, 2 * made->items[i].stroke->number + made->items[i].completes);
    const uint32_t number =
        sunder_table_intern(&c->numbers, c->key.items, c->key.count * sizeof *c->key.items);
    if (number == c->places.count) {
        const demand *kept =
            sunder_arena_copy(&c->builder.arena, made->items, made->count * sizeof *kept);
        SUNDER_PUSH(&c->places, (place){old, kept, made->count});
        sunder_builder_nonterminal(&c->builder, c->easel->grammar->nonterminals[old]);
    }
    c->work += c->key.count;
    return number + 1;
}

static void add_rule(completer *c)
{
    uint32_t arguments[SUNDER_MAX_ARITY];
    sunder_rule rule = *c->rule;
    for (uint32_t i = 0; i < rule.arity; i++)
        arguments[i] = nonterminal_for(c, rule.arguments[i], &c->passed[i]);
    rule.arguments = arguments;
    sunder_builder_rule(&c->builder, c->owner, rule);
}

typedef enum verdict {
    FAILS,
    COMPLETES,
    OPEN,
} verdict;

/* What the demands on an argument so far say about it and a stroke. */
static verdict judge(completer *c, uint32_t argument, const sunder_stroke *stroke)
{
    const demands *passed = &c->passed[argument];
    c->work += 1 + passed->count;
    for (size_t i = 0; i < passed->count; i++) {
        const demand known = passed->items[i];
        if (known.completes ? sunder_strokes_clash(known.stroke, stroke)
                            : sunder_stroke_covers(known.stroke, stroke))
            return FAILS;
        if (known.completes && sunder_stroke_covers(stroke, known.stroke))
            return COMPLETES;
    }
    return sunder_is_hole(stroke) ? COMPLETES : OPEN;
}

/* The same for the whole rule. If that is open, so is the argument `*open`. */
static verdict judge_rule(completer *c, const sunder_stroke *stroke, uint32_t *open)
{
    verdict all = sunder_stroke_admits(c->easel, stroke, c->rule) ? COMPLETES : FAILS;
    for (uint32_t i = c->rule->arity; all != FAILS && i-- > 0;) {
        const verdict one = judge(c, i, &stroke->children[i]);
        if (one == OPEN)
            *open = i;
        if (one != COMPLETES)
            all = one;
    }
    return all;
}

static bool has_room(const completer *c)
{
    return c->work < MOST_WORK && c->builder.rules.count <= SUNDER_MAX_RULES;
}

/* Adds a rule for each way to meet the demands from `next` on. */
static void meet(completer *c, size_t next)
{
    for (; next < c->at.count && has_room(c); next++) {
        const demand wanted = c->at.demands[next];
        uint32_t open = 0;
        const verdict found = judge_rule(c, wanted.stroke, &open);
        for (int completes = wanted.completes; found == OPEN && completes < 2; completes++) {
            SUNDER_PUSH(&c->passed[open], (demand){&wanted.stroke->children[open], completes});
            meet(c, next);
            c->passed[open].count--;
        }
        if (found != (wanted.completes ? COMPLETES : FAILS))
            return;
    }
    add_rule(c);
}

static void add_rules(completer *c, uint32_t owner, place at)
{
    c->owner = owner;
    c->at = at;
    SUNDER_EACH_RULE (rule, c->easel->grammar, at.nonterminal) {
        c->rule = rule;
        meet(c, 0);
    }
}

/* Of the programs that complete one sketch and none before it. */
static void add_start_rules(completer *c, const sunder_stroke *const *roots, uint32_t last)
{
    for (uint32_t i = 0; i < last; i++)
        if (sunder_is_hole(roots[i]))
            return;
    demands made = {0};
    if (!sunder_is_hole(roots[last]))
        SUNDER_PUSH(&made, (demand){roots[last], true});
    for (uint32_t i = 0; i < last; i++)
        SUNDER_PUSH(&made, (demand){roots[i], false});
    add_rules(c, SUNDER_START, (place){SUNDER_START, made.items, made.count});
    free(made.items);
}

sunder_grammar *sunder_easel_complete(const sunder_easel *easel, const sunder_stroke *const *roots,
                                      uint32_t count, sunder_error *error)
{
    const sunder_grammar *grammar = easel->grammar;
    completer c = {.easel = easel};
    sunder_builder_nonterminal(&c.builder, grammar->nonterminals[SUNDER_START]);
    for (uint32_t i = 0; i < count; i++)
        add_start_rules(&c, roots, i);
    for (uint32_t i = 0; i < c.places.count && has_room(&c); i++)
        add_rules(&c, i + 1, c.places.items[i]);

    sunder_grammar *completions =
        has_room(&c) ? sunder_builder_finish(&c.builder, grammar->type) : NULL;
    if (completions)
        sunder_grammar_set_rider(completions, grammar->rider, grammar->rider_size);
    else
        sunder_fail(error, "the sketches make the grammar too large; give fewer that overlap, or "
                           "leave out the bounds on depth and size");
    sunder_builder_release(&c.builder);
    sunder_table_release(&c.numbers);
    free(c.places.items);
    free(c.key.items);
    for (uint32_t i = 0; i < SUNDER_MAX_ARITY; i++)
        free(c.passed[i].items);
    return completions;
}
