#include "guide/data/homogenizer.h"

#include "guide/data/options.h"

const char *const sunder_salient_names[] = {
    [SUNDER_SALIENT_SIZE] = "size",
    [SUNDER_SALIENT_DEPTH] = "depth",
    [SUNDER_SALIENT_LIST_LENGTH] = "list-length",
    [SUNDER_SALIENT_VALUE_RANGE] = "value-range",
    [SUNDER_SALIENT_STRING_LENGTH] = "string-length",
};

/* The paper's. A task is drawn at most 1 + 1/epsilon times for each that a variable keeps. */
static const double epsilon = 0.025;

enum {
    NO_BIN = SUNDER_SALIENT_BINS,
    COARSE_BINS = 6,
};

/* Few enough that none is rare, since the rarest sets how many tasks are lost. */
static const uint64_t coarse_starts[][COARSE_BINS] = {
    [SUNDER_SALIENT_LIST_LENGTH] = {0, 3, 5, 7, 10, 13},
    [SUNDER_SALIENT_VALUE_RANGE] = {0, 8, 16, 32, 64, 128},
    [SUNDER_SALIENT_STRING_LENGTH] = {0, 6, 10, 14, 18, 22},
};

uint64_t sunder_salient_bin_start(sunder_salient salient, uint32_t bin)
{
    if (salient == SUNDER_SALIENT_SIZE || salient == SUNDER_SALIENT_DEPTH)
        return bin;
    return bin < COARSE_BINS ? coarse_starts[salient][bin] : UINT64_MAX;
}

typedef struct measures {
    uint64_t totals[SUNDER_SALIENT_COUNT];
    uint64_t counts[SUNDER_SALIENT_COUNT]; /* to divide them by */
} measures;

/* Returns its depth. */
static uint64_t measure_tree(measures *m, const sunder_term *term)
{
    uint64_t deepest = 0;
    m->totals[SUNDER_SALIENT_SIZE]++;
    for (uint32_t i = term->kind == SUNDER_TERM_APPLY; i < term->count; i++) {
        const uint64_t depth = measure_tree(m, term->children[i]);
        deepest = SUNDER_MAX(deepest, depth);
    }
    return deepest + 1;
}

/* Returns the depth of its tree. */
static uint64_t measure_line(measures *m, const sunder_sample *sample)
{
    const uint32_t inputs = sunder_type_arity(sample->examples.type);
    uint64_t heights[SUNDER_MAX_GENERATED_INPUTS + SUNDER_MAX_GENERATED_SIZE] = {0};
    uint64_t *height = &heights[inputs];
    for (uint32_t i = 0; i < sample->statement_count; i++) {
        height = &heights[inputs + i];
        for (uint32_t j = 0; j < sample->statements[i].arity; j++)
            *height = SUNDER_MAX(*height, heights[sample->statements[i].arguments[j]] + 1);
    }
    m->totals[SUNDER_SALIENT_SIZE] = sample->statement_count;
    return *height + 1;
}

static void measure_value(measures *m, const sunder_type *type, sunder_value value)
{
    if (type->kind == SUNDER_TYPE_INT) {
        uint64_t *reach = &m->totals[SUNDER_SALIENT_VALUE_RANGE];
        *reach = SUNDER_MAX(*reach, value.integer < 0 ? -value.bits : value.bits);
        m->counts[SUNDER_SALIENT_VALUE_RANGE] = 1;
    } else if (type->kind == SUNDER_TYPE_STRING) {
        m->totals[SUNDER_SALIENT_STRING_LENGTH] += value.string->length;
        m->counts[SUNDER_SALIENT_STRING_LENGTH]++;
    } else if (type->kind == SUNDER_TYPE_LIST) {
        m->totals[SUNDER_SALIENT_LIST_LENGTH] += value.list->length;
        m->counts[SUNDER_SALIENT_LIST_LENGTH]++;
        for (size_t i = 0; i < value.list->length; i++)
            measure_value(m, type->element, value.list->items[i]);
    }
}

static void find_bins(const sunder_sample *sample, uint32_t *bins)
{
    measures m = {.counts = {[SUNDER_SALIENT_SIZE] = 1, [SUNDER_SALIENT_DEPTH] = 1}};
    m.totals[SUNDER_SALIENT_DEPTH] =
        sample->statement_count ? measure_line(&m, sample) : measure_tree(&m, sample->solution);
    const sunder_examples *examples = &sample->examples;
    for (uint32_t input = 0; input < sunder_type_arity(examples->type); input++)
        for (uint32_t i = 0; i < examples->count; i++)
            measure_value(&m, sunder_type_parameter(examples->type, input),
                          examples->items[i].inputs[input]);
    for (sunder_salient s = 0; s < SUNDER_SALIENT_COUNT; s++) {
        bins[s] = m.counts[s] ? 0 : NO_BIN;
        while (bins[s] + 1 < SUNDER_SALIENT_BINS &&
               sunder_salient_bin_start(s, bins[s] + 1) <= m.totals[s] / m.counts[s])
            bins[s]++;
    }
}

/* With probability (P[rarest] + epsilon) / (P[bin] + epsilon), by the counts so far. */
static bool lets_by(uint64_t *met, uint32_t bin, sunder_random *random)
{
    uint64_t rarest = ++met[bin];
    uint64_t total = 0;
    for (uint32_t i = 0; i < SUNDER_SALIENT_BINS; i++) {
        total += met[i];
        rarest = met[i] ? SUNDER_MIN(rarest, met[i]) : rarest;
    }
    const double slack = epsilon * (double)total;
    return sunder_random_fraction(random) * ((double)met[bin] + slack) < (double)rarest + slack;
}

bool sunder_homogenizer_keeps(sunder_homogenizer *homogenizer, const sunder_sample *sample,
                              sunder_random *random)
{
    uint32_t bins[SUNDER_SALIENT_COUNT];
    find_bins(sample, bins);
    bool kept = true;
    for (sunder_salient s = 0; kept && s < SUNDER_SALIENT_COUNT; s++)
        if (bins[s] != NO_BIN && (homogenizer->salients >> s & 1))
            kept = lets_by(homogenizer->met[s], bins[s], random);
    for (sunder_salient s = 0; s < SUNDER_SALIENT_COUNT; s++) {
        if (bins[s] != NO_BIN) {
            homogenizer->histograms[s].drawn[bins[s]]++;
            homogenizer->histograms[s].kept[bins[s]] += kept;
        }
    }
    return kept;
}
