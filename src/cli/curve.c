#include "cli/curve.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <xxhash.h>

#include "base/clock.h"
#include "task/record.h"

static const double points_per_decade = 10;

typedef struct sunder_sighting {
    sunder_cost cost;
    uint64_t hash;
} sighting;

static uint64_t hash_derivation(const sunder_grammar *grammar, const uint32_t *rules)
{
    size_t size = 0;
    for (size_t needed = 1; size < needed; size++)
        needed += grammar->rules[rules[size]].arity;
    return XXH3_64bits(rules, size * sizeof *rules);
}

/* Runs on the search's clock, so it leaves all that it can for later. */
static bool note(void *context, const sunder_find *find)
{
    sunder_curve *curve = context;
    const uint64_t hash = curve->repeats ? hash_derivation(curve->grammar, find->derivation) : 0;
    SUNDER_PUSH(&curve->sightings, (sighting){find->cost, hash});
    return true;
}

void sunder_curve_init(sunder_curve *curve, sunder_problem *problem, bool json)
{
    *curve = (sunder_curve){
        .grammar = problem->grammar,
        .repeats = problem->settings.method == SUNDER_SQRT,
        .json = json,
        .start = sunder_now(),
        .coverage.memory = problem->settings.memory,
    };
    problem->listener = note;
    problem->context = curve;
}

void sunder_curve_release(sunder_curve *curve)
{
    free(curve->sightings.items);
    sunder_coverage_release(&curve->coverage);
}

uint64_t sunder_curve_next(const sunder_curve *curve)
{
    return (uint64_t)llround(pow(10, curve->point / points_per_decade));
}

static void add_sightings(sunder_curve *curve)
{
    for (size_t i = 0; i < curve->sightings.count; i++) {
        const sighting *seen = &curve->sightings.items[i];
        const double probability = exp2(-sunder_cost_bits(seen->cost));
        if (curve->repeats)
            sunder_coverage_add(&curve->coverage, seen->hash, probability);
        else
            curve->sum += probability;
    }
    curve->sightings.count = 0;
}

static void print_point(const sunder_curve *curve, double seconds, sunder_buffer *out)
{
    /* Rounded costs, or an estimate, may add up to a little more than all. */
    const double probability = fmin(curve->repeats ? curve->coverage.total : (double)curve->sum, 1);
    if (!curve->json) {
        sunder_buffer_format(out, "%" PRIu64 "\t%.6f\t%.9g\n", curve->printed, seconds,
                             probability);
        return;
    }
    cJSON *record = cJSON_CreateObject();
    sunder_record_add_integer(record, "programs", curve->printed);
    sunder_record_add_seconds(record, "seconds", seconds);
    cJSON_AddNumberToObject(record, "probability", probability);
    sunder_record_finish(out, record);
}

void sunder_curve_update(sunder_curve *curve, uint64_t programs, bool is_last, sunder_buffer *out)
{
    const double seconds = sunder_now() - curve->start;
    add_sightings(curve);
    const bool lacks_end = is_last && (programs > curve->printed || programs == 0);
    if (programs >= sunder_curve_next(curve) || lacks_end) {
        curve->printed = programs;
        print_point(curve, seconds, out);
    }
    while (sunder_curve_next(curve) <= programs)
        curve->point++;
    curve->start = sunder_now() - seconds;
}
