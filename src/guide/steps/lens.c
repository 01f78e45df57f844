#include "guide/steps/lens.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "guide/steps/outline.h"
#include "guide/steps/pairing.h"

enum {
    MOST_EXAMPLES = 8,
    TRAITS = 16,
    COMPARISONS = 10,
    KINSHIPS = 16,
    BUCKETS = 256,
};

/* The runs of the target that others are paired with. */
static const sunder_run partner_runs[] = {SUNDER_RUN_ITEMS, SUNDER_RUN_SORTED,
                                          SUNDER_RUN_DIFFERENCES, SUNDER_RUN_MAGNITUDES};

static const struct {
    sunder_run run;
    bool from_end; /* the last places meet, and not the first */
    uint32_t partner;
} pairings[] = {
    {SUNDER_RUN_ITEMS, false, 0},       {SUNDER_RUN_ITEMS, true, 0},
    {SUNDER_RUN_REVERSED, false, 0},    {SUNDER_RUN_REVERSED, true, 0},
    {SUNDER_RUN_SUMS, false, 0},        {SUNDER_RUN_MAXIMA, false, 0},
    {SUNDER_RUN_MINIMA, false, 0},      {SUNDER_RUN_SORTED, false, 1},
    {SUNDER_RUN_ITEMS, false, 2},       {SUNDER_RUN_REVERSED, false, 2},
    {SUNDER_RUN_DIFFERENCES, false, 2}, {SUNDER_RUN_MAGNITUDES, false, 3},
};

static_assert(SUNDER_STEP_FEATURES == 2 * TRAITS + COMPARISONS * SUNDER_FIGURES + KINSHIPS +
                                          SUNDER_LENGTH(pairings) * SUNDER_PAIRING_FEATURES,
              "every feature has a place");

/* For each kinship, such as being twice as large, the target's places that have it to a number. */
typedef uint16_t kin[KINSHIPS];

/* The target on one example. */
typedef struct sight {
    sunder_outline outline;
    size_t span;
    uint32_t first_place;
    uint32_t places;
    float source;     /* the length of the first input that has one */
    kin kin[BUCKETS]; /* by the low bits of the number */
} sight;

struct sunder_lens {
    sunder_basis basis;
    sunder_partner partners[SUNDER_LENGTH(partner_runs)];
    float traits[TRAITS];
    const sunder_toolkit *toolkit;
    uint32_t count;
    sight sights[];
};

static void draw(const sunder_lens *lens, const sunder_datum *datum, sunder_outline *outlines)
{
    for (uint32_t e = 0; e < lens->count; e++)
        sunder_outline_draw(&outlines[e], lens->toolkit->types.items[datum->type], datum->values[e],
                            lens->sights[e].span);
}

/* Puts the numbers of a run beside the target's. */
SUNDER_INLINE void align(const sunder_lens *lens, const sunder_outline *outlines, sunder_run run,
                         bool from_end, float *places)
{
    for (uint32_t e = 0; e < lens->count; e++) {
        const sight *target = &lens->sights[e];
        const uint32_t extra = outlines[e].counted - target->outline.counted;
        const bool shifts = from_end && extra <= SUNDER_OUTLINE_ITEMS - SUNDER_STRETCH;
        const float *numbers = from_end && outlines[e].thinned
                                   ? outlines[e].ends[run]
                                   : outlines[e].runs[run] + (shifts ? extra : 0);
        memcpy(places + target->first_place, numbers, SUNDER_STRETCH * sizeof *places);
    }
    for (uint32_t i = 0; i < SUNDER_STRETCH; i++)
        places[lens->basis.places + i] = NAN;
    /* Whole vectors are read, and then a few neighbours. */
    for (uint32_t i = 0; i < SUNDER_STRETCH; i++)
        places[(lens->basis.places + SUNDER_STRETCH - 1) / SUNDER_STRETCH * SUNDER_STRETCH + i] =
            NAN;
}

/* What a variable is like by itself. */
SUNDER_INLINE void describe_traits(const sunder_lens *lens, const sunder_datum *datum,
                                   const sunder_outline *outlines, float *features)
{
    float sums[SUNDER_FIGURES] = {0};
    int thirds = 0;
    int fourths = 0;
    int squares = 0;
    int rises = 0;
    int falls = 0;
    int items = 0;
    float counted = 0;
    int filled = 0;
    float bits = 0;
    for (uint32_t e = 0; e < lens->count; e++) {
        const sunder_outline *outline = &outlines[e];
        const float *numbers = outline->runs[SUNDER_RUN_ITEMS];
#pragma omp simd reduction(+ : thirds, fourths, squares, bits)
        for (int i = 0; i < SUNDER_OUTLINE_ITEMS; i++) {
            const float root = rintf(sqrtf(fabsf(numbers[i])));
            thirds += 3 * rintf(numbers[i] * (1.0F / 3)) == numbers[i];
            fourths += 4 * rintf(numbers[i] / 4) == numbers[i];
            squares += root * root == numbers[i];
            bits += sunder_rough_log((float)(abs(outline->items[i]) + 1));
        }
#pragma omp simd reduction(+ : rises, falls)
        for (int i = 1; i < SUNDER_OUTLINE_ITEMS; i++) {
            rises += numbers[i] > numbers[i - 1];
            falls += numbers[i] < numbers[i - 1];
        }
        for (int f = SUNDER_FIGURE_POSITIVES; f < SUNDER_FIGURES; f++)
            sums[f] += outline->figures[f];
        items += (int)outline->count;
        counted += (float)outline->counted;
        filled += outline->count > 0;
    }
    const sunder_type *type = lens->toolkit->types.items[datum->type];
    const float total = (float)items;
    const float steps = (float)(items - filled);
    const float traits[TRAITS] = {
        sunder_frequency(sums[SUNDER_FIGURE_POSITIVES], counted),
        sunder_frequency(sums[SUNDER_FIGURE_NEGATIVES], counted),
        sunder_frequency(sums[SUNDER_FIGURE_EVENS], counted),
        sunder_frequency(sums[SUNDER_FIGURE_ZEROS], counted),
        sunder_frequency(sums[SUNDER_FIGURE_DISTINCT], counted),
        sunder_frequency((float)thirds, total),
        sunder_frequency((float)fourths, total),
        sunder_frequency((float)squares, total),
        sunder_frequency((float)rises, steps),
        sunder_frequency((float)falls, steps),
        sunder_frequency((float)(rises + falls), steps),
        sunder_frequency((float)filled, (float)lens->count),
        bits / (total + 1) / 3 - 1,
        sunder_rough_log(total + 1) / 2 - 2,
        sunder_type_is_scalar(type) ? 1 : 0,
        datum->type == 0 ? 0 : 1,
    };
    memcpy(features, traits, sizeof traits);
}

/* Each figure, such as the count of odd items, against the target's length and its own figures. */
SUNDER_INLINE void compare_figures(const sunder_lens *lens, const sunder_outline *outlines,
                                   float *features)
{
    float counts[COMPARISONS][SUNDER_FIGURES] = {{0}};
    for (uint32_t e = 0; e < lens->count; e++) {
        const float *own = outlines[e].figures;
        const float *wanted = lens->sights[e].outline.figures;
        const float length = wanted[SUNDER_FIGURE_LENGTH];
        const float source = lens->sights[e].source;
#pragma omp simd
        for (int f = 0; f < SUNDER_FIGURES; f++) {
            /* Where the figure would cut the input, counting from the end if it is negative. */
            const float place = own[f] < 0 ? source + own[f] : own[f];
            const float front = SUNDER_MIN(SUNDER_MAX(place, 0), source);
            counts[0][f] += (float)(own[f] == length);
            counts[1][f] += (float)(own[f] >= length);
            counts[2][f] += (float)(own[f] == wanted[SUNDER_FIGURE_FIRST]);
            counts[3][f] += (float)(own[f] == wanted[f]);
            counts[4][f] += (float)(own[f] >= wanted[f]);
            counts[5][f] += (float)(front == length);
            counts[6][f] += (float)(front >= length);
            counts[7][f] += (float)(source - front == length);
            counts[8][f] += (float)(source - front >= length);
            counts[9][f] += (float)((own[f] > 0) == (length > 0));
        }
    }
    for (int c = 0; c < COMPARISONS; c++)
        for (int f = 0; f < SUNDER_FIGURES; f++)
            *features++ = sunder_frequency(counts[c][f], (float)lens->count);
}

/* How many of the target's items have each kinship to some item, wherever it is. */
SUNDER_INLINE void describe_kin(const sunder_lens *lens, const sunder_outline *outlines,
                                float *features)
{
    int counts[KINSHIPS] = {0};
    uint32_t kept = 0;
    uint32_t items = 0;
    for (uint32_t e = 0; e < lens->count; e++) {
        kin found = {0};
        for (uint32_t i = 0; i < outlines[e].count; i++) {
            const uint16_t *places = lens->sights[e].kin[(uint8_t)outlines[e].items[i]];
#pragma omp simd
            for (int k = 0; k < KINSHIPS; k++)
                found[k] |= places[k];
            kept += places[0] != 0;
        }
        for (int k = 0; k < KINSHIPS; k++)
            counts[k] += __builtin_popcount(found[k]);
        items += outlines[e].count;
    }
    for (int k = 0; k < KINSHIPS; k++)
        features[k] = sunder_frequency((float)counts[k], (float)lens->basis.places);
    features[KINSHIPS - 1] = sunder_frequency((float)kept, (float)items);
}

SUNDER_VECTORISED static void describe(const sunder_lens *lens, const sunder_datum *datum,
                                       const sunder_outline *outlines, float *features)
{
    sunder_places places[SUNDER_LENGTH(pairings)];
    for (size_t p = 0; p < SUNDER_LENGTH(pairings); p++)
        align(lens, outlines, pairings[p].run, pairings[p].from_end, places[p]);
    describe_traits(lens, datum, outlines, features);
    memcpy(features += TRAITS, lens->traits, sizeof lens->traits);
    compare_figures(lens, outlines, features += TRAITS);
    describe_kin(lens, outlines, features += (size_t)COMPARISONS * SUNDER_FIGURES);
    features += KINSHIPS;
    for (size_t p = 0; p < SUNDER_LENGTH(pairings); p++, features += SUNDER_PAIRING_FEATURES)
        sunder_pairing_describe(places[p], &lens->partners[pairings[p].partner], &lens->basis,
                                features);
}

void sunder_lens_describe(const sunder_lens *lens, const sunder_datum *datum, float *features)
{
    sunder_outline outlines[MOST_EXAMPLES];
    draw(lens, datum, outlines);
    describe(lens, datum, outlines, features);
}

static void note_kin(sight *target, uint32_t place)
{
    const uint16_t bit = (uint16_t)(1 << place);
    const int32_t item = target->outline.items[place];
    const int32_t change = item - (place ? target->outline.items[place - 1] : 0);
    const int32_t root = (int32_t)sqrtf((float)abs(item));
    const int32_t sources[] = {item, -item, item - 1, item + 1, change, -change};
    uint32_t kinship = 0;
    for (; kinship < SUNDER_LENGTH(sources); kinship++)
        target->kin[(uint8_t)sources[kinship]][kinship] |= bit;
    for (int32_t factor = 2; factor <= 4; factor++, kinship += 2) {
        if (item % factor == 0)
            target->kin[(uint8_t)(item / factor)][kinship] |= bit;
        for (int32_t dividend = (item - 1) * factor; dividend < (item + 1) * factor; dividend++)
            if (dividend / factor == item)
                target->kin[(uint8_t)dividend][kinship + 1] |= bit;
    }
    for (int32_t sign = -1; sign <= 1; sign += 2) {
        target->kin[(uint8_t)(sign * item)][kinship] |= bit;
        target->kin[(uint8_t)(item + sign * 2)][kinship + 1] |= bit;
        if (root * root == item)
            target->kin[(uint8_t)(sign * root)][kinship + 2] |= bit;
    }
}

/* The examples take places in turn, so that a long one crowds out no other. */
static void deal_places(sunder_lens *lens)
{
    uint32_t dealt = 0;
    for (uint32_t place = 0; place < SUNDER_STRETCH; place++)
        for (uint32_t e = 0; e < lens->count && dealt < SUNDER_PLACES; e++)
            if (place < lens->sights[e].outline.count) {
                note_kin(&lens->sights[e], lens->sights[e].places++);
                dealt++;
            }
    for (uint32_t e = 0; e < lens->count; e++) {
        lens->sights[e].first_place = lens->basis.places;
        lens->basis.places += lens->sights[e].places;
    }
}

static void read_inputs(sunder_lens *lens, const sunder_bench *bench)
{
    uint32_t vectors = 1;
    for (uint32_t i = 0; i < bench->given_count && vectors < SUNDER_BASIS; i++) {
        const sunder_datum *given = &bench->givens[i];
        if (given->leaf->kind != SUNDER_TERM_INPUT ||
            sunder_type_is_scalar(lens->toolkit->types.items[given->type]))
            continue;
        sunder_outline outlines[MOST_EXAMPLES];
        draw(lens, given, outlines);
        for (uint32_t e = 0; vectors == 1 && e < lens->count; e++)
            lens->sights[e].source = outlines[e].figures[SUNDER_FIGURE_LENGTH];
        align(lens, outlines, SUNDER_RUN_ITEMS, false, lens->basis.vectors[vectors++]);
    }
    sunder_basis_orthonormalize(&lens->basis);
}

const sunder_lens *sunder_lens_make(const sunder_bench *bench, sunder_arena *arena)
{
    const uint32_t count = SUNDER_MIN(bench->example_count, MOST_EXAMPLES);
    const size_t size = sizeof(sunder_lens) + count * sizeof(sight);
    char *room = sunder_arena_allocate(arena, size + _Alignof(sunder_lens));
    sunder_lens *lens = memset(room + (-(uintptr_t)room % _Alignof(sunder_lens)), 0, size);
    lens->toolkit = bench->toolkit;
    lens->count = count;

    for (uint32_t e = 0; e < count; e++)
        lens->sights[e].span =
            sunder_outline_span(bench->toolkit->types.items[0], bench->target.values[e]);
    sunder_outline outlines[MOST_EXAMPLES] = {0};
    draw(lens, &bench->target, outlines);
    for (uint32_t e = 0; e < count; e++)
        lens->sights[e].outline = outlines[e];
    deal_places(lens);
    read_inputs(lens, bench);
    describe_traits(lens, &bench->target, outlines, lens->traits);
    for (size_t p = 0; p < SUNDER_LENGTH(partner_runs); p++) {
        align(lens, outlines, partner_runs[p], false, lens->partners[p].numbers);
        sunder_partner_prepare(&lens->partners[p], &lens->basis);
    }
    return lens;
}
