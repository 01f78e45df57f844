#include "search/bucket/census.h"

#include <stdlib.h>
#include <string.h>

#include "base/table.h"

enum {
    /* Each is a few milliseconds of work. */
    PORTION = 1 << 15,
    APPROACH_EFFORT = 1 << 19,
};

static bool is_symmetric(const sunder_census *census, const sunder_rule *rule)
{
    return census->bank->prune && rule->arity == 2 && rule->head->primitive->commutative &&
           rule->arguments[0] == rule->arguments[1];
}

/* The highest level that a tuple's first argument can take of `level`. */
static uint32_t last_split(const sunder_census *census, const sunder_tuple *tuple, uint32_t level)
{
    return tuple->symmetric ? level / 2 : level - census->tuples.items[tuple->rest].lowest;
}

static uint32_t intern_arguments(sunder_census *census, sunder_table *seen, const sunder_rule *rule)
{
    uint32_t tuple = 0;
    for (uint32_t i = rule->arity; i-- > 0;) {
        const uint32_t first = rule->arguments[i];
        const bool symmetric = i == 0 && is_symmetric(census, rule);
        const uint64_t key = ((uint64_t)first << 1 | symmetric) << 32 | tuple;
        const uint32_t rest = tuple;
        const uint32_t lowest = census->levels->lowest[first] + census->tuples.items[rest].lowest;
        tuple = 1 + sunder_table_intern(seen, &key, sizeof key);
        if (tuple == census->tuples.count)
            SUNDER_PUSH(&census->tuples, (sunder_tuple){first, rest, lowest, symmetric, {0}});
    }
    return tuple;
}

void sunder_census_init(sunder_census *census, const sunder_levels *levels, const sunder_bank *bank)
{
    const sunder_grammar *grammar = levels->grammar;
    *census = (sunder_census){.levels = levels, .bank = bank};
    census->nonterminal_counts = SUNDER_NEW(sunder_counts, grammar->nonterminal_count);
    census->rule_tuples = SUNDER_NEW(uint32_t, grammar->rule_count);
    SUNDER_PUSH(&census->tuples, (sunder_tuple){0});
    sunder_table seen = {0};
    for (uint32_t r = 0; r < grammar->rule_count; r++)
        census->rule_tuples[r] = intern_arguments(census, &seen, &grammar->rules[r]);
    sunder_table_release(&seen);
}

void sunder_census_release(sunder_census *census)
{
    for (size_t i = 0; i < census->tuples.count; i++)
        free(census->tuples.items[i].counts.items);
    for (uint32_t n = 0; n < census->levels->grammar->nonterminal_count; n++)
        free(census->nonterminal_counts[n].items);
    free(census->tuples.items);
    free(census->rule_tuples);
    free(census->nonterminal_counts);
}

static bool is_counted(const sunder_census *census, sunder_counts *counts, uint32_t level)
{
    while (counts->count <= level)
        SUNDER_PUSH(counts, (sunder_count){.version = 0});
    return counts->items[level].version == census->bank->version;
}

/* What a level yields as an argument. */
static sunder_work values(sunder_census *census, uint32_t nonterminal, uint32_t level)
{
    if (!sunder_bank_has_level(census->bank, nonterminal, level))
        return sunder_census_work(census, nonterminal, level);
    const uint32_t size = sunder_bank_level_size(census->bank, nonterminal, level);
    const uint32_t batches = (size + SUNDER_BATCH_LANES - 1) / SUNDER_BATCH_LANES;
    return (sunder_work){size, batches};
}

/* Each value of one side meets each batch of the other. */
static sunder_work product(sunder_work a, sunder_work b)
{
    return (sunder_work){a.candidates * b.candidates,
                         SUNDER_MIN(a.batches * b.candidates, a.candidates * b.batches)};
}

static sunder_work combinations(sunder_census *census, uint32_t index, uint32_t level)
{
    sunder_tuple *tuple = &census->tuples.items[index];
    if (index == 0 || level < tuple->lowest)
        return index == 0 && level == 0 ? (sunder_work){1, 1} : (sunder_work){0, 0};
    if (tuple->rest == 0)
        return values(census, tuple->first, level);
    if (!is_counted(census, &tuple->counts, level)) {
        const uint32_t last = last_split(census, tuple, level);
        sunder_work total = {0, 0};
        census->effort += 1 + level - tuple->lowest;
        for (uint32_t first = census->levels->lowest[tuple->first]; first <= last; first++) {
            const sunder_work head = values(census, tuple->first, first);
            if (head.candidates > 0)
                sunder_work_add(&total,
                                product(head, combinations(census, tuple->rest, level - first)));
        }
        tuple->counts.items[level] = (sunder_count){total, census->bank->version};
    }
    return tuple->counts.items[level].value;
}

sunder_work sunder_census_work(sunder_census *census, uint32_t nonterminal, uint32_t level)
{
    const sunder_levels *levels = census->levels;
    sunder_counts *counts = &census->nonterminal_counts[nonterminal];
    sunder_work total = {0, 0};
    if (level < levels->lowest[nonterminal])
        return total;
    if (!is_counted(census, counts, level)) {
        SUNDER_EACH_RULE (rule, levels->grammar, nonterminal) {
            const uint32_t r = (uint32_t)(rule - levels->grammar->rules);
            if (levels->rules[r] <= level)
                sunder_work_add(
                    &total, combinations(census, census->rule_tuples[r], level - levels->rules[r]));
        }
        counts->items[level] = (sunder_count){total, census->bank->version};
    }
    return counts->items[level].value;
}

bool sunder_census_approach(sunder_census *census, uint32_t level)
{
    if (census->reached_version != census->bank->version)
        census->reached = 0;
    census->reached_version = census->bank->version;
    for (census->effort = 0; census->reached < level && census->effort < APPROACH_EFFORT;)
        sunder_census_work(census, SUNDER_START, census->reached++);
    return census->reached >= level;
}

static void choose_lead(sunder_census *census, sunder_production *production)
{
    const sunder_rule *rule = &census->levels->grammar->rules[production->rule];
    double most = 1;
    production->others = 1;
    for (uint32_t i = 0; i < rule->arity; i++) {
        const double count = values(census, rule->arguments[i], production->levels[i]).candidates;
        production->others *= SUNDER_MIN(count, most);
        if (i == 0 || count > most) {
            most = count;
            production->lead = i;
            production->group = (uint64_t)production->levels[i] << 32 | rule->arguments[i];
        }
    }
}

/* Shares `level` among the arguments from `position` on, which make up the tuple `index`. While the
 * catalogue has `more`, it is on its way back to the `next`. Returns false once
 * the portion is full. */
static bool list_splits(sunder_census *census, sunder_production production, uint32_t position,
                        uint32_t index, uint32_t level, sunder_catalogue *catalogue)
{
    if (combinations(census, index, level).candidates == 0)
        return true;
    if (index == 0) {
        catalogue->more = catalogue->portion.count == PORTION;
        if (catalogue->more) {
            catalogue->next = production;
            return false;
        }
        choose_lead(census, &production);
        SUNDER_PUSH(&catalogue->portion, production);
        return true;
    }
    const sunder_tuple *tuple = &census->tuples.items[index];
    const uint32_t lowest = tuple->rest ? census->levels->lowest[tuple->first] : level;
    const uint32_t last = last_split(census, tuple, level);
    for (uint32_t first = catalogue->more ? catalogue->next.levels[position] : lowest;
         first <= last; first++) {
        production.levels[position] = (uint16_t)first;
        if (values(census, tuple->first, first).candidates > 0 &&
            !list_splits(census, production, position + 1, tuple->rest, level - first, catalogue))
            return false;
    }
    return true;
}

/* A total order, so that every C library sorts alike. */
static int by_group(const void *left, const void *right)
{
    const sunder_production *a = left;
    const sunder_production *b = right;
    if (a->group != b->group)
        return a->group > b->group ? -1 : 1;
    if (a->rule != b->rule)
        return a->rule < b->rule ? -1 : 1;
    return memcmp(a->levels, b->levels, sizeof a->levels);
}

void sunder_census_list(sunder_census *census, uint32_t nonterminal, uint32_t level,
                        sunder_catalogue *catalogue)
{
    const sunder_levels *levels = census->levels;
    const sunder_nonterminal *owner = &levels->grammar->nonterminals[nonterminal];
    catalogue->portion.count = 0;
    catalogue->divided = catalogue->more;
    for (uint32_t r = catalogue->more ? catalogue->next.rule : owner->first_rule;
         r < owner->first_rule + owner->rule_count; r++)
        if (levels->rules[r] <= level &&
            !list_splits(census, (sunder_production){.rule = r}, 0, census->rule_tuples[r],
                         level - levels->rules[r], catalogue))
            break;
    catalogue->divided |= catalogue->more;
    if (catalogue->portion.count > 1)
        qsort(catalogue->portion.items, catalogue->portion.count, sizeof(sunder_production),
              by_group);
}
