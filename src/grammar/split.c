/* Cut prefixes until each is a small part of a share, then deal them out, heaviest first. A prefix
 * has a weight at each of several levels of cost, and the shares should agree at all of them. */
#include "grammar/split.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/allowance.h"
#include "base/random.h"
#include "grammar/logarithm.h"
#include "grammar/sqrt_mass.h"
#include "grammar/tally.h"

enum {
    MOST_LEVELS = 128,
    LANES = 4,            /* levels that are worked on at once */
    PIECES_PER_SHARE = 8, /* no prefix is heavier than a share divided by this… */
    MOST_PIECES = 16384,  /* …unless there are very many shares */
    EXTRA_PIECES = 16,    /* a few shares have fewer chances to even out */
    MOST_PREFIXES = 1 << 22,
    LONGEST_PREFIX = 64,
    CHOICES = 32,       /* of shares, for each prefix… */
    MOST_CHOICES = 128, /* …but a heavy one sees an eighth of them, up to so many */
    HEAVY_PIECES = 96,  /* for each share */
    LOOK_AHEAD = 8,     /* pieces */
    FEWEST_STEPS = 64,
    MOST_STEPS = 1024,
    GRID_WORK = 1 << 14, /* for each share */
    MOST_GRID_WORK = 1 << 20,
};

/* Levels run from where a share holds the first of these to where the grammar holds the second. */
static const double least_share = 500;
static const double largest_search = 1e13;

/* What cannot be interrupted: counting the programs, and sorting the pieces. */
#define TALLY_SECONDS_PER_RULE 1.5e-6
#define SECONDS_PER_PIECE 0.4e-6

typedef struct scales {
    sunder_tally *tally; /* by count */
    double *masses;      /* by square-root mass; neither by probability */
    uint32_t steps[MOST_LEVELS];
    double totals[MOST_LEVELS];
    uint32_t levels;
} scales;

typedef float lanes __attribute__((vector_size(LANES * sizeof(float))));

typedef union weight {
    float parts[MOST_LEVELS]; /* 0 at the levels not in use */
    lanes groups[MOST_LEVELS / LANES];
} weight;

typedef struct piece {
    sunder_prefix prefix;
    float heaviest; /* part */
    uint32_t share;
} piece;

typedef SUNDER_VECTOR(piece) pieces;

/* A level wherever the number of programs has doubled, and more often on a fine grid: a tie that
 * lies between two levels may be dealt unevenly. */
static void choose_levels(scales *s, uint32_t shares, uint32_t steps)
{
    const double growth = sunder_exp2(SUNDER_MIN(1, MOST_STEPS / 4.0 / steps));
    const uint32_t last = sunder_tally_step(s->tally, largest_search);
    s->levels = 0;
    for (double programs = least_share * shares; s->levels < MOST_LEVELS;) {
        const uint32_t step = sunder_tally_step(s->tally, programs);
        s->steps[s->levels] = step;
        s->totals[s->levels] = sunder_tally_total(s->tally, step);
        programs = growth * s->totals[s->levels++];
        if (step == last)
            break;
    }
}

/* A fine grid tells apart the big ties of uniform weights. Grammars with those are small, and so
 * can afford one. */
static uint32_t choose_steps(const sunder_grammar *grammar, uint32_t shares)
{
    const uint64_t budget = SUNDER_MIN((uint64_t)shares * GRID_WORK, MOST_GRID_WORK);
    const uint64_t steps =
        budget / (grammar->rule_count + 64 * (uint64_t)grammar->nonterminal_count);
    return (uint32_t)SUNDER_MIN(SUNDER_MAX(steps, FEWEST_STEPS), MOST_STEPS);
}

static scales make_scales(const sunder_grammar *grammar, uint32_t shares, sunder_balance balance)
{
    scales s = {.levels = 1, .totals = {1}};
    if (balance == SUNDER_BALANCE_COUNT) {
        const uint32_t steps = choose_steps(grammar, shares);
        s.tally = sunder_tally_new(grammar, steps, SUNDER_ROUND_BOTH, largest_search);
        choose_levels(&s, shares, steps);
    } else if (balance == SUNDER_BALANCE_SQRT) {
        s.masses = sunder_grammar_sqrt_masses(grammar);
        assert(s.masses);
    }
    return s;
}

/* Its part of the whole grammar at each level. */
static void weigh(const scales *s, const sunder_prefix *prefix, float *parts)
{
    double amounts[MOST_LEVELS];
    if (s->tally)
        sunder_tally_prefix(s->tally, prefix, s->steps, s->levels, amounts);
    else if (s->masses)
        amounts[0] = sunder_prefix_sqrt_part(prefix, s->masses);
    else
        amounts[0] = sunder_exp2(-sunder_cost_bits(prefix->cost));
    for (uint32_t i = 0; i < s->levels; i++)
        parts[i] = (float)(amounts[i] / SUNDER_MAX(s->totals[i], 1));
}

static void add_piece(pieces *all, const scales *s, sunder_prefix prefix)
{
    float parts[MOST_LEVELS];
    weigh(s, &prefix, parts);
    piece made = {.prefix = prefix};
    for (uint32_t i = 0; i < s->levels; i++)
        made.heaviest = SUNDER_MAX(made.heaviest, parts[i]);
    SUNDER_PUSH(all, made);
}

/* Breadth first, so that if the limits are met, the prefixes are still alike in length. */
static pieces cut(const sunder_grammar *grammar, const scales *s, uint32_t shares,
                  sunder_arena *arena)
{
    const uint32_t wanted =
        SUNDER_MAX(SUNDER_MIN(shares * PIECES_PER_SHARE + EXTRA_PIECES, MOST_PIECES), shares);
    const size_t most = SUNDER_MIN((size_t)wanted * 1024, MOST_PREFIXES);
    pieces all = {0};
    add_piece(&all, s, sunder_prefix_empty());
    size_t kept = 0;
    for (size_t next = 0;
         next < all.count && sunder_claim_time(SECONDS_PER_PIECE * (double)all.count); next++) {
        const piece p = all.items[next];
        const bool heavy = p.heaviest * (float)wanted > 1 || p.prefix.rule_count == 0;
        if (heavy && p.prefix.hole_count > 0 && p.prefix.rule_count < LONGEST_PREFIX &&
            all.count < most) {
            const sunder_nonterminal *hole = &grammar->nonterminals[p.prefix.holes[0]];
            for (uint32_t i = 0; i < hole->rule_count; i++)
                add_piece(&all, s,
                          sunder_prefix_extend(grammar, &p.prefix, hole->first_rule + i, arena));
        } else {
            all.items[kept++] = p;
        }
    }
    all.count = kept;
    return all;
}

/* Floats that are not negative are in the order of their bits. */
static uint8_t lightness(const piece *p, int shift)
{
    uint32_t bits = 0;
    memcpy(&bits, &p->heaviest, sizeof bits);
    return (uint8_t)(~bits >> shift);
}

/* A radix sort, which keeps equals in their order. qsort would take a third of the whole time. */
static void sort_heaviest_first(pieces *all)
{
    piece *spare = sunder_reallocate(NULL, all->count, sizeof *spare);
    for (int shift = 0; shift < 32; shift += 8) {
        const piece *from = shift % 16 ? spare : all->items;
        piece *to = shift % 16 ? all->items : spare;
        size_t starts[UINT8_MAX + 2] = {0};
        for (size_t i = 0; i < all->count; i++)
            starts[lightness(&from[i], shift) + 1]++;
        for (size_t digit = 1; digit <= UINT8_MAX; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < all->count; i++)
            to[starts[lightness(&from[i], shift)]++] = from[i];
    }
    free(spare);
}

/* The sum of the squares of all loads grows least where this is least. */
static float overlap(const lanes *load, const weight *w, size_t width)
{
    lanes sums = {0};
    for (size_t i = 0; i < width; i++)
        sums += load[i] * w->groups[i];
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

/* The best of a few shares is nearly as good as the best of all. */
static uint32_t choose_share(const lanes *loads, uint32_t shares, uint32_t choices, const weight *w,
                             size_t width, sunder_random *random)
{
    uint32_t best = 0;
    float least = INFINITY;
    uint32_t share = (uint32_t)sunder_random_below(random, shares);
    for (uint32_t tries = SUNDER_MIN(shares, choices); tries > 0; tries--) {
        const float found = overlap(loads + share * width, w, width);
        if (found < least) {
            least = found;
            best = share;
        }
        share = share + 1 < shares ? share + 1 : 0;
    }
    return best;
}

static void deal(pieces *all, const scales *s, uint32_t shares)
{
    sort_heaviest_first(all);
    const size_t width = (s->levels + LANES - 1) / LANES;
    lanes *loads = SUNDER_NEW(lanes, shares * width);
    const uint32_t heavy_choices = SUNDER_MIN(SUNDER_MAX(shares / 8, CHOICES), MOST_CHOICES);
    weight w = {0};
    sunder_random random = {0};
    for (size_t i = 0; i < all->count && sunder_claim_time(0); i++) {
        piece *p = &all->items[i];
        __builtin_prefetch(all->items[SUNDER_MIN(i + LOOK_AHEAD, all->count - 1)].prefix.rules);
        weigh(s, &p->prefix, w.parts);
        const uint32_t choices = i < (size_t)shares * HEAVY_PIECES ? heavy_choices : CHOICES;
        p->share =
            i < shares ? (uint32_t)i : choose_share(loads, shares, choices, &w, width, &random);
        for (size_t j = 0; j < width; j++)
            loads[p->share * width + j] += w.groups[j];
    }
    free(loads);
}

static void gather(sunder_split *split, const pieces *all)
{
    for (size_t i = 0; i < all->count; i++)
        split->shares[all->items[i].share].count++;
    for (uint32_t i = 0; i < split->count; i++)
        split->shares[i] = (sunder_prefixes){
            .items = SUNDER_ARENA_NEW(&split->arena, sunder_prefix, split->shares[i].count)};
    for (size_t i = 0; i < all->count; i++) {
        sunder_prefixes *share = &split->shares[all->items[i].share];
        share->items[share->count++] = all->items[i].prefix;
    }
}

sunder_split *sunder_grammar_split(const sunder_grammar *grammar, uint32_t shares,
                                   sunder_balance balance)
{
    assert(shares > 0 && shares <= SUNDER_MAX_SHARES);
    sunder_split *split = SUNDER_NEW(sunder_split, 1);
    *split = (sunder_split){.shares = SUNDER_NEW(sunder_prefixes, shares), .count = shares};
    if (!sunder_claim_time(
            balance == SUNDER_BALANCE_COUNT ? TALLY_SECONDS_PER_RULE * grammar->rule_count : 0))
        return split;
    const scales s = make_scales(grammar, shares, balance);
    pieces all = cut(grammar, &s, shares, &split->arena);
    if (!sunder_is_overdue())
        deal(&all, &s, shares);
    if (!sunder_is_overdue())
        gather(split, &all);
    free(all.items);
    free(s.masses);
    sunder_tally_free(s.tally);
    return split;
}

void sunder_split_free(sunder_split *split)
{
    if (!split)
        return;
    free(split->shares);
    sunder_arena_release(&split->arena);
    free(split);
}
