#include "guide/data/sized.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/table.h"
#include "guide/data/options.h"

enum {
    SIZES = SUNDER_MAX_GENERATED_SIZE + 1
};

/* The last arguments of some rules. */
typedef struct sunder_tail {
    const struct sunder_tail *rest; /* NULL in the tail without arguments */
    uint32_t first;                 /* non-terminal */
    double masses[SIZES];           /* the probability that their sizes add up to each */
} tail;

typedef struct choice {
    sunder_family *families;
    uint32_t count;
    double *totals[SIZES]; /* by size, the running sums of the families' masses */
    double masses[SIZES];
} choice;

struct sunder_sized {
    choice *choices; /* by non-terminal */
};

typedef struct tails {
    sunder_table numbers;
    SUNDER_VECTOR(tail *) all;
    sunder_arena *arena;
} tails;

static const tail *tail_of(tails *known, const uint32_t *arguments, uint32_t count)
{
    const uint32_t number =
        sunder_table_intern(&known->numbers, count ? arguments : &count, count * sizeof *arguments);
    if (number < known->all.count)
        return known->all.items[number];
    tail *made = sunder_arena_copy(known->arena, &(tail){.masses = {count == 0}}, sizeof *made);
    SUNDER_PUSH(&known->all, made);
    if (count > 0) {
        made->first = arguments[0];
        made->rest = tail_of(known, arguments + 1, count - 1);
    }
    return made;
}

/* Starts a new one, with room for `most` rules, if there is none. */
static sunder_family *family_with(choice *owner, const tail *arguments, size_t most,
                                  sunder_arena *arena)
{
    for (uint32_t i = 0; i < owner->count; i++)
        if (owner->families[i].arguments == arguments)
            return &owner->families[i];
    owner->families[owner->count] =
        (sunder_family){arguments, SUNDER_ARENA_NEW(arena, const sunder_rule *, most),
                        SUNDER_ARENA_NEW(arena, double, most), 0};
    return &owner->families[owner->count++];
}

static bool are_alike(const sunder_rule *a, const sunder_rule *b)
{
    return a->arity == b->arity &&
           (a->arity == 0 || memcmp(a->arguments, b->arguments, a->arity * sizeof(uint32_t)) == 0);
}

static choice gather(const sunder_grammar *grammar, uint32_t nonterminal, tails *known)
{
    choice made = {.families = SUNDER_ARENA_NEW(known->arena, sunder_family,
                                                grammar->nonterminals[nonterminal].rule_count)};
    SUNDER_EACH_RULE (rule, grammar, nonterminal) {
        size_t kin = 0;
        for (const sunder_rule *later = rule; later < rule_end; later++)
            kin += are_alike(rule, later);
        sunder_family *family =
            family_with(&made, tail_of(known, rule->arguments, rule->arity), kin, known->arena);
        const double before = family->count ? family->totals[family->count - 1] : 0;
        family->totals[family->count] = before + exp2(-sunder_cost_bits(rule->cost));
        family->rules[family->count++] = rule;
    }
    return made;
}

static void weigh_choice(choice *owner, uint32_t size, sunder_arena *arena)
{
    owner->totals[size] = SUNDER_ARENA_NEW(arena, double, owner->count);
    for (uint32_t i = 0; i < owner->count; i++) {
        const sunder_family *family = &owner->families[i];
        owner->masses[size] +=
            family->totals[family->count - 1] * family->arguments->masses[size - 1];
        owner->totals[size][i] = owner->masses[size];
    }
}

/* Fills in the running sums over the size of the first argument, from 1 up, and gives the last. */
static double weigh_splits(const sunder_sized *sized, const tail *arguments, uint32_t size,
                           double *totals)
{
    const double *masses = sized->choices[arguments->first].masses;
    double total = 0;
    for (uint32_t first = 1; first <= size; first++)
        totals[first - 1] = total += masses[first] * arguments->rest->masses[size - first];
    return total;
}

const sunder_sized *sunder_sized_new(const sunder_grammar *grammar, uint32_t largest,
                                     sunder_arena *arena)
{
    sunder_sized *sized = SUNDER_ARENA_NEW(arena, sunder_sized, 1);
    sized->choices = SUNDER_ARENA_NEW(arena, choice, grammar->nonterminal_count);
    tails known = {.arena = arena};
    for (uint32_t i = 0; i < grammar->nonterminal_count; i++)
        sized->choices[i] = gather(grammar, i, &known);
    for (uint32_t size = 1; size <= largest; size++) {
        for (uint32_t i = 0; i < grammar->nonterminal_count; i++)
            weigh_choice(&sized->choices[i], size, arena);
        double unused[SIZES];
        for (size_t i = 0; i < known.all.count; i++)
            if (known.all.items[i]->rest)
                known.all.items[i]->masses[size] =
                    weigh_splits(sized, known.all.items[i], size, unused);
    }
    sunder_table_release(&known.numbers);
    free((void *)known.all.items);
    return sized;
}

bool sunder_sized_exists(const sunder_sized *sized, uint32_t nonterminal, uint32_t size)
{
    return sized->choices[nonterminal].masses[size] > 0;
}

const sunder_family *sunder_sized_draw(const sunder_sized *sized, sunder_random *random,
                                       uint32_t nonterminal, uint32_t size, uint32_t *sizes)
{
    const choice *owner = &sized->choices[nonterminal];
    const sunder_family *family =
        &owner->families[sunder_random_index(random, owner->totals[size], owner->count)];
    size--;
    for (const tail *arguments = family->arguments; arguments->rest; arguments = arguments->rest) {
        assert(size > 0);
        double totals[SIZES];
        weigh_splits(sized, arguments, size, totals);
        *sizes = 1 + sunder_random_index(random, totals, size);
        size -= *sizes++;
    }
    return family;
}
