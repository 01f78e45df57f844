#include "search/deduce/cover.h"

#include <math.h>

/* A term that costs less than this many nodes for each row that it serves is no special case. */
static const double WELL_SERVED = 1;

/* How a greedy choice of terms serves a column. */
typedef struct service {
    const sunder_case *term; /* NULL if none fits */
    uint64_t group;          /* the columns that it serves */
    double nodes;            /* for each row that it serves */
} service;

static void assess(const sunder_cases *cases, service *services)
{
    sunder_arena arena = {0};
    uint64_t *rest = sunder_rows_all(cases, &arena);
    for (uint32_t c = 0; c < cases->pool->column_count; c++)
        services[c] = (service){.nodes = INFINITY};
    for (const sunder_case *term = NULL; (term = sunder_cases_best_term(cases, rest));) {
        const uint64_t group =
            sunder_cases_columns(cases, rest) & sunder_cases_columns(cases, term->holds);
        const double nodes = (term->level + sunder_cases_overhead(cases)) / cases->pool->node;
        for (uint64_t left = group; left; left &= left - 1)
            services[__builtin_ctzll(left)] =
                (service){term, group, nodes / sunder_rows_common(term->holds, rest, cases->words)};
        for (uint32_t w = 0; w < cases->words; w++)
            rest[w] &= ~term->holds[w];
    }
    sunder_arena_release(&arena);
}

/* With some luck in it, so that every round pairs other columns. -1 if there are none. */
static int worst_served(const service *services, uint64_t columns, sunder_random *random)
{
    int worst = -1;
    double most = 0;
    for (; columns; columns &= columns - 1) {
        const int column = __builtin_ctzll(columns);
        const double need =
            SUNDER_MIN(services[column].nodes, 1e6) * (0.2 + sunder_random_fraction(random));
        if (need > most) {
            worst = column;
            most = need;
        }
    }
    return worst;
}

/* With another of its group, so that a term is unlikely to fit by chance. */
static void enlist(sunder_errand *errand, const service *services, int column,
                   sunder_random *random)
{
    const int companion =
        worst_served(services, services[column].group & ~((uint64_t)1 << column), random);
    errand->columns.of[errand->columns.count++] = (uint8_t)column;
    if (companion >= 0)
        errand->columns.of[errand->columns.count++] = (uint8_t)companion;
}

bool sunder_cover_errand(const sunder_cases *cases, uint64_t *tried, sunder_random *random,
                         sunder_errand *errand)
{
    service services[SUNDER_POOL_COLUMNS];
    assess(cases, services);
    uint64_t needy = 0;
    uint64_t served = 0;
    for (uint32_t c = 0; c < cases->pool->column_count; c++) {
        needy |= (uint64_t)(services[c].nodes > WELL_SERVED) << c;
        served |= (uint64_t)(services[c].term != NULL) << c;
    }
    const int first = worst_served(services, needy & ~*tried, random);
    if (first < 0)
        return false;
    *tried |= (uint64_t)1 << first;
    const sunder_case *term = services[first].term;
    *errand = (sunder_errand){.bound = term ? term->level : SUNDER_NEVER};
    enlist(errand, services, first, random);

    /* Either a cheaper term for its group, or one term for two groups. */
    const bool stored = term && term->level <= cases->pool->depot.grower.height;
    const int second = term && (stored || sunder_random_below(random, 3) > 0)
                           ? worst_served(services, served & ~services[first].group, random)
                           : -1;
    if (second >= 0) {
        enlist(errand, services, second, random);
        errand->bound += services[second].term->level + (uint32_t)sunder_cases_overhead(cases);
    }
    return true;
}
