#include "guide/proposals/paths.h"

#include <math.h>
#include <stdlib.h>

#include "base/allowance.h"

enum {
    LONGEST_UNROOTED = 3,
    FIRST_WITH_STEPS = SUNDER_PATH_ROOT + 1,
};

typedef struct step {
    uint32_t from;
    uint32_t symbol;
    uint32_t position;
} step;

uint32_t *sunder_number_symbols(const sunder_grammar *grammar, uint32_t *symbol_count)
{
    sunder_table seen = {0};
    sunder_buffer key = {0};
    uint32_t *symbols = SUNDER_NEW(uint32_t, grammar->rule_count);
    for (uint32_t i = 0; i < grammar->rule_count; i++) {
        key.count = 0;
        sunder_pack_word(&key, grammar->rules[i].arity);
        sunder_term_pack(&key, grammar->rules[i].head);
        symbols[i] = sunder_table_intern(&seen, key.items, key.count);
    }
    *symbol_count = seen.count;
    sunder_table_release(&seen);
    free(key.items);
    return symbols;
}

/* Makes the path if it is new, and all its endings. One that is not rooted forgets its first step
 * rather than grow too long. */
static uint32_t extend(sunder_paths *paths, step next)
{
    const sunder_path from = paths->all.items[next.from];
    const step ending = {from.shorter, next.symbol, next.position};
    if (!from.rooted && from.length == LONGEST_UNROOTED)
        return extend(paths, ending);
    uint32_t number = 0;
    if (sunder_table_find(&paths->steps, &next, sizeof next, &number))
        return FIRST_WITH_STEPS + number;
    const uint32_t shorter =
        next.from == SUNDER_PATH_EMPTY ? SUNDER_PATH_EMPTY : extend(paths, ending);
    SUNDER_PUSH(
        &paths->all,
        (sunder_path){.rooted = from.rooted, .length = from.length + 1, .shorter = shorter});
    return FIRST_WITH_STEPS + sunder_table_intern(&paths->steps, &next, sizeof next);
}

static void add_use(sunder_path *path, sunder_use use)
{
    for (size_t i = 0; i < path->uses.count; i++) {
        if (path->uses.items[i].symbol == use.symbol) {
            path->uses.items[i].weight += use.weight;
            return;
        }
    }
    SUNDER_PUSH(&path->uses, use);
}

/* Counts the term at `rules`, which ends `path`, and returns what follows the term. */
static const uint32_t *count(sunder_paths *paths, const uint32_t *rules, uint32_t path,
                             double weight)
{
    const uint32_t rule = *rules++;
    for (uint32_t at = path;; at = paths->all.items[at].shorter) {
        paths->all.items[at].weight += weight;
        if (rule != SUNDER_HOLE)
            add_use(&paths->all.items[at], (sunder_use){paths->symbols[rule], weight});
        if (at == SUNDER_PATH_EMPTY)
            break;
    }
    for (uint32_t i = 0; rule != SUNDER_HOLE && i < paths->grammar->rules[rule].arity; i++)
        rules = count(paths, rules, extend(paths, (step){path, paths->symbols[rule], i}), weight);
    return rules;
}

sunder_paths sunder_paths_of(const sunder_grammar *grammar, const sunder_proposals *proposals,
                             bool damped)
{
    sunder_paths paths = {.grammar = grammar};
    paths.symbols = sunder_number_symbols(grammar, &paths.symbol_count);
    SUNDER_PUSH(&paths.all, (sunder_path){0});
    SUNDER_PUSH(&paths.all, (sunder_path){.rooted = true});
    for (uint32_t i = 0; i < proposals->count && sunder_claim_time(0); i++) {
        const sunder_proposal *proposal = &proposals->items[i];
        const double weight = damped ? sqrt(proposal->count) : proposal->count;
        count(&paths, proposal->program.rules, SUNDER_PATH_ROOT, weight);
        for (uint32_t j = 0; j < proposal->fragment_count; j++)
            count(&paths, proposal->fragments[j].rules, SUNDER_PATH_EMPTY, weight);
    }
    return paths;
}

void sunder_paths_release(sunder_paths *paths)
{
    for (size_t i = 0; i < paths->all.count; i++)
        free(paths->all.items[i].uses.items);
    free(paths->all.items);
    free(paths->symbols);
    sunder_table_release(&paths->steps);
}

/* Ties go to the older, so a path never comes before the one that it extends. */
static int by_falling_weight(const void *left, const void *right)
{
    const sunder_path *a = *(sunder_path *const *)left;
    const sunder_path *b = *(sunder_path *const *)right;
    if (a->weight != b->weight)
        return a->weight > b->weight ? -1 : 1;
    return (a > b) - (a < b);
}

bool sunder_path_is_of_fragment(const sunder_paths *paths, const sunder_path *path)
{
    return !path->rooted && path->weight > 1 &&
           path->weight < paths->all.items[path->shorter].weight;
}

void sunder_paths_keep(sunder_paths *paths, uint32_t most, bool rooted, bool unrooted)
{
    SUNDER_VECTOR(sunder_path *) wanted = {0};
    for (size_t i = SUNDER_PATH_ROOT; i < paths->all.count; i++) {
        sunder_path *path = &paths->all.items[i];
        path->kept = false;
        if (path->uses.count > 0 &&
            (path->rooted ? rooted : unrooted && sunder_path_is_of_fragment(paths, path)))
            SUNDER_PUSH(&wanted, path);
    }
    if (wanted.count > most)
        qsort((void *)wanted.items, wanted.count, sizeof *wanted.items, by_falling_weight);
    for (size_t i = 0; i < SUNDER_MIN(wanted.count, most); i++)
        wanted.items[i]->kept = true;
    free((void *)wanted.items);
}

uint32_t sunder_paths_follow(const sunder_paths *paths, uint32_t path, uint32_t rule,
                             uint32_t position)
{
    for (;; path = paths->all.items[path].shorter) {
        const step next = {path, paths->symbols[rule], position};
        uint32_t number = 0;
        if (sunder_table_find(&paths->steps, &next, sizeof next, &number) &&
            paths->all.items[FIRST_WITH_STEPS + number].kept)
            return FIRST_WITH_STEPS + number;
        if (path == SUNDER_PATH_EMPTY)
            return SUNDER_PATH_EMPTY;
    }
}
