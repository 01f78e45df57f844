#include "guide/steps/outline.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "learn/vectors.h"

enum {
    ITEMS = SUNDER_OUTLINE_ITEMS,
    LARGEST = 1 << 24,
};

/* Keeps the low bits, which tell parity, of a number that is too large. */
SUNDER_INLINE int32_t clamp(int64_t number)
{
    if (number > -LARGEST && number < LARGEST)
        return (int32_t)number;
    return (int32_t)(number % (LARGEST / 2)) + (number > 0 ? LARGEST / 2 : -LARGEST / 2);
}

static void append(sunder_outline *outline, const sunder_type *type, sunder_value value)
{
    if (type->kind == SUNDER_TYPE_LIST) {
        const size_t length = SUNDER_MIN(value.list->length, ITEMS);
        for (size_t i = 0; i < length && outline->count < ITEMS; i++)
            if (sunder_type_is_scalar(type->element))
                outline->items[outline->count++] = clamp(value.list->items[i].integer);
            else
                append(outline, type->element, value.list->items[i]);
    } else if (type->kind == SUNDER_TYPE_STRING) {
        for (size_t i = 0; i < value.string->length && outline->count < ITEMS; i++)
            outline->items[outline->count++] = value.string->characters[i];
    } else if (type->kind == SUNDER_TYPE_OPAQUE) {
        outline->items[outline->count++] = (uint8_t)sunder_value_hash(type, value, 0);
    } else {
        outline->items[outline->count++] = clamp(value.integer);
    }
}

static size_t length_of(const sunder_type *type, sunder_value value)
{
    if (type->kind == SUNDER_TYPE_LIST)
        return value.list->length;
    return type->kind == SUNDER_TYPE_STRING ? value.string->length : 1;
}

/* Counting the smaller items sorts without a branch. */
SUNDER_INLINE void sort(sunder_outline *outline)
{
    const int32_t count = (int32_t)outline->count;
    int32_t keys[ITEMS];
    int32_t ranks[ITEMS] = {0};
    for (int32_t i = 0; i < ITEMS; i++)
        keys[i] = outline->items[i] * ITEMS + i;
    for (int32_t j = 0; j < count; j++)
#pragma omp simd
        for (int32_t i = 0; i < ITEMS; i++)
            ranks[i] += keys[j] < keys[i];
    for (int32_t i = 0; i < count; i++)
        outline->runs[SUNDER_RUN_SORTED][ranks[i]] = (float)outline->items[i];
}

SUNDER_INLINE void scan(sunder_outline *outline)
{
    int32_t sum = 0;
    int32_t before = 0;
    int32_t greatest = INT32_MIN;
    int32_t least = INT32_MAX;
    for (uint32_t i = 0; i < outline->count; i++) {
        const int32_t item = outline->items[i];
        sum += item;
        greatest = SUNDER_MAX(greatest, item);
        least = SUNDER_MIN(least, item);
        outline->runs[SUNDER_RUN_ITEMS][i] = (float)item;
        outline->runs[SUNDER_RUN_REVERSED][outline->count - 1 - i] = (float)item;
        outline->runs[SUNDER_RUN_DIFFERENCES][i] = (float)(item - before);
        outline->runs[SUNDER_RUN_SUMS][i] = (float)sum;
        outline->runs[SUNDER_RUN_MAXIMA][i] = (float)greatest;
        outline->runs[SUNDER_RUN_MINIMA][i] = (float)least;
        outline->runs[SUNDER_RUN_MAGNITUDES][i] = (float)abs(item);
        before = item;
    }
}

typedef struct census {
    uint32_t items;
    uint32_t positives;
    uint32_t negatives;
    uint32_t odds;
    uint32_t repeats;
} census;

SUNDER_INLINE void note_counts(sunder_outline *outline, census counts)
{
    float *figures = outline->figures;
    outline->counted = counts.items;
    figures[SUNDER_FIGURE_POSITIVES] = (float)counts.positives;
    figures[SUNDER_FIGURE_NEGATIVES] = (float)counts.negatives;
    figures[SUNDER_FIGURE_EVENS] = (float)(counts.items - counts.odds);
    figures[SUNDER_FIGURE_ODDS] = (float)counts.odds;
    figures[SUNDER_FIGURE_ZEROS] = (float)(counts.items - counts.positives - counts.negatives);
    figures[SUNDER_FIGURE_DISTINCT] = (float)(counts.items - counts.repeats);
}

SUNDER_INLINE void summarize(sunder_outline *outline)
{
    const uint32_t last = SUNDER_MAX(outline->count, 1) - 1;
    const float *sorted = outline->runs[SUNDER_RUN_SORTED];
    uint32_t positives = 0;
    uint32_t negatives = 0;
    uint32_t odds = 0;
    uint32_t repeats = 0;
    for (uint32_t i = 0; i < ITEMS; i++) {
        positives += outline->items[i] > 0;
        negatives += outline->items[i] < 0;
        odds += outline->items[i] & 1;
    }
    for (uint32_t i = 0; i < last; i++)
        repeats += sorted[i] == sorted[i + 1];
    float *figures = outline->figures;
    figures[SUNDER_FIGURE_FIRST] = outline->runs[SUNDER_RUN_ITEMS][0];
    figures[SUNDER_FIGURE_LAST] = outline->runs[SUNDER_RUN_ITEMS][last];
    figures[SUNDER_FIGURE_LEAST] = sorted[0];
    figures[SUNDER_FIGURE_GREATEST] = sorted[last];
    figures[SUNDER_FIGURE_SUM] = outline->count ? outline->runs[SUNDER_RUN_SUMS][last] : 0;
    note_counts(outline, (census){outline->count, positives, negatives, odds, repeats});
}

SUNDER_VECTORISED static void transform(sunder_outline *outline)
{
    for (uint32_t run = 0; run < SUNDER_RUNS; run++)
        for (uint32_t i = 0; i < ITEMS; i++)
            outline->runs[run][i] = NAN;
    scan(outline);
    sort(outline);
    summarize(outline);
}

/* Which item of a thinned list has a place in its runs. */
SUNDER_INLINE size_t spot(size_t place, size_t span)
{
    return span > ITEMS ? place * span / SUNDER_STRETCH : place;
}

static void pick(sunder_outline *outline, sunder_list list, size_t span)
{
    for (; outline->count < ITEMS && spot(outline->count, span) < list.length; outline->count++)
        outline->items[outline->count] = clamp(list.items[spot(outline->count, span)].integer);
}

static float item_at(sunder_list list, size_t index)
{
    return index < list.length ? (float)clamp(list.items[index].integer) : NAN;
}

/* The runs that depend on the items between those picked. */
static void look_between(sunder_outline *outline, sunder_list list, size_t span)
{
    const size_t extra = list.length - SUNDER_MIN(span, list.length);
    for (size_t i = 0; i < SUNDER_STRETCH; i++) {
        const size_t at = spot(i, span) + extra;
        outline->ends[SUNDER_RUN_ITEMS][i] = item_at(list, at);
        outline->ends[SUNDER_RUN_REVERSED][i] = item_at(list, list.length - 1 - at);
    }
    for (size_t i = 0; i < outline->count; i++) {
        const size_t at = spot(i, span);
        const uint64_t change = list.items[at].bits - (at ? list.items[at - 1].bits : 0);
        outline->runs[SUNDER_RUN_DIFFERENCES][i] = (float)clamp((int64_t)change);
        outline->runs[SUNDER_RUN_REVERSED][i] = item_at(list, list.length - 1 - at);
    }
}

/* Starts at the lower end, where few later items of a sorted or summed list displace any. */
static void find_least(sunder_outline *outline, sunder_list list)
{
    int64_t least[ITEMS];
    const bool falls = list.items[0].integer > list.items[list.length - 1].integer;
    for (size_t i = 0; i < ITEMS; i++)
        least[i] = INT64_MAX;
    for (size_t i = 0; i < list.length; i++) {
        const int64_t item = list.items[falls ? list.length - 1 - i : i].integer;
        if (item >= least[ITEMS - 1])
            continue;
        size_t place = ITEMS - 1;
        for (; place > 0 && least[place - 1] > item; place--)
            least[place] = least[place - 1];
        least[place] = item;
    }
    for (size_t i = 0; i < ITEMS; i++)
        outline->runs[SUNDER_RUN_SORTED][i] = (float)clamp(least[i]);
}

/* Repeats are estimated from those among the picked items. */
SUNDER_VECTORISED static void count_all(sunder_outline *outline, sunder_list list, size_t span)
{
    uint64_t sum = 0;
    int64_t greatest = INT64_MIN;
    int64_t least = INT64_MAX;
    uint64_t positives = 0;
    uint64_t negatives = 0;
    uint64_t odds = 0;
    for (size_t i = 0, start = 0; i <= outline->count; i++) {
        const size_t end = i < outline->count ? spot(i, span) + 1 : list.length;
#pragma omp simd reduction(+ : sum, positives, negatives, odds) reduction(max : greatest) \
    reduction(min : least)
        for (size_t at = start; at < end; at++) {
            const int64_t item = list.items[at].integer;
            sum += (uint64_t)item;
            greatest = SUNDER_MAX(greatest, item);
            least = SUNDER_MIN(least, item);
            positives += item > 0;
            negatives += item < 0;
            odds += item & 1;
        }
        start = end;
        if (i == outline->count)
            break;
        outline->runs[SUNDER_RUN_SUMS][i] = (float)clamp((int64_t)sum);
        outline->runs[SUNDER_RUN_MAXIMA][i] = (float)clamp(greatest);
        outline->runs[SUNDER_RUN_MINIMA][i] = (float)clamp(least);
    }
    float *figures = outline->figures;
    const size_t repeats = outline->count - (size_t)figures[SUNDER_FIGURE_DISTINCT];
    figures[SUNDER_FIGURE_LAST] = outline->runs[SUNDER_RUN_REVERSED][0];
    figures[SUNDER_FIGURE_LEAST] = (float)clamp(least);
    figures[SUNDER_FIGURE_GREATEST] = (float)clamp(greatest);
    figures[SUNDER_FIGURE_SUM] = (float)clamp((int64_t)sum);
    note_counts(outline,
                (census){(uint32_t)list.length, (uint32_t)positives, (uint32_t)negatives,
                         (uint32_t)odds, (uint32_t)(repeats * list.length / outline->count)});
}

static bool is_flat_list(const sunder_type *type)
{
    return type->kind == SUNDER_TYPE_LIST && sunder_type_is_scalar(type->element);
}

size_t sunder_outline_span(const sunder_type *type, sunder_value target)
{
    return is_flat_list(type) ? target.list->length : 0;
}

void sunder_outline_draw(sunder_outline *outline, const sunder_type *type, sunder_value value,
                         size_t span)
{
    outline->count = 0;
    for (uint32_t i = 0; i < ITEMS; i++)
        outline->items[i] = 0;
    outline->thinned = is_flat_list(type) && value.list->length > (span > ITEMS ? 0 : ITEMS);
    if (outline->thinned)
        pick(outline, *value.list, span);
    else
        append(outline, type, value);
    transform(outline);
    if (outline->thinned) {
        look_between(outline, *value.list, span);
        count_all(outline, *value.list, span);
        /* Items from all over the list are close enough to its sorted form as they are. */
        if (span <= ITEMS)
            find_least(outline, *value.list);
    }
    outline->figures[SUNDER_FIGURE_LENGTH] = (float)length_of(type, value);
}
