/* The primitives on packed lists. Row 0 holds the lengths, so items are counted from 1 here. */
#include "search/lanes/arithmetic.h"

#define EACH_ITEM(i, count) for (int i = 1; i <= (int)(count); i++)

static uint32_t items_wanted(const sunder_operands *in)
{
    return in->peek ? 1 : in->capacity;
}

/* Lists to numbers */

INLINE sunder_mask empty_lanes(const row *list)
{
    row flags;
    EACH_LANE (l)
        flags[l] = flag(list[0][l] == 0);
    return mask_of(flags);
}

/* Zero where there is no such item. */
INLINE void pick(row out, const row *list, uint32_t capacity, const row place)
{
    row found = {0};
    EACH_ITEM (i, capacity)
        EACH_LANE (l)
            found[l] = choose(place[l] == (number)i, list[i][l], found[l]);
    memcpy(out, found, sizeof found);
}

INLINE void fold(row out, const row *list, uint32_t capacity, operation *combine)
{
    row best;
    memcpy(best, list[1], sizeof best);
    EACH_ITEM (i, capacity)
        EACH_LANE (l)
            best[l] = choose((number)i <= list[0][l], combine(best[l], list[i][l]).value, best[l]);
    memcpy(out, best, sizeof best);
}

INLINE sunder_faults extreme(row *out, const sunder_operands *in, operation *combine)
{
    fold(out[0], in->arguments[0], in->capacity, combine);
    return (sunder_faults){.undefined = empty_lanes(in->arguments[0])};
}

INLINE sunder_faults head(row *out, const sunder_operands *in)
{
    const row *list = in->arguments[0];
    memcpy(out[0], list[1], sizeof(row));
    return (sunder_faults){.undefined = empty_lanes(list)};
}

INLINE sunder_faults tail(row *out, const sunder_operands *in)
{
    const row *list = in->arguments[0];
    pick(out[0], list, in->capacity, list[0]);
    return (sunder_faults){.undefined = empty_lanes(list)};
}

INLINE sunder_faults access(row *out, const sunder_operands *in)
{
    const number *index = in->arguments[0];
    const row *list = in->arguments[1];
    row place;
    row outside;
    EACH_LANE (l) {
        place[l] = plus(index[l], 1).value;
        outside[l] = flag((unsigned_number)index[l] >= (unsigned_number)list[0][l]);
    }
    pick(out[0], list, in->capacity, place);
    return (sunder_faults){.undefined = mask_of(outside)};
}

INLINE sunder_faults length(row *out, const sunder_operands *in)
{
    memcpy(out[0], in->arguments[0], sizeof(row));
    return NO_FAULTS;
}

/* A sum that wraps upwards as often as downwards is right after all. */
INLINE sunder_faults sum(row *out, const sunder_operands *in)
{
    const row *list = in->arguments[0];
    row total = {0};
    row wraps = {0};
    EACH_ITEM (i, in->capacity)
        EACH_LANE (l) {
            checked next = plus(total[l], list[i][l]);
            number direction = (number)((list[i][l] >> (SUNDER_BITS - 1)) | 1);
            wraps[l] = (number)(wraps[l] + (direction & (next.overflow >> (SUNDER_BITS - 1))));
            total[l] = next.value;
        }
    memcpy(out[0], total, sizeof total);
    EACH_LANE (l)
        wraps[l] = flag(wraps[l] != 0);
    return (sunder_faults){.overflow = mask_of(wraps)};
}

INLINE number passes(const row *list, int i, int lane, predicate *test)
{
    return (number)(flag((number)i <= list[0][lane]) & test(list[i][lane]));
}

INLINE sunder_faults count(row *out, const sunder_operands *in, predicate *test)
{
    const row *list = in->arguments[0];
    row total = {0};
    EACH_ITEM (i, in->capacity)
        EACH_LANE (l)
            total[l] = (number)(total[l] - passes(list, i, l, test));
    memcpy(out[0], total, sizeof total);
    return NO_FAULTS;
}

/* Item by item */

/* Stores an item unless it lies past the lane's length, and returns its overflow flag. */
INLINE number put(row *out, int i, int lane, checked item)
{
    number inside = flag((number)i <= out[0][lane]);
    out[i][lane] = (number)(item.value & inside);
    return (number)(item.overflow & inside);
}

INLINE sunder_faults map(row *out, const sunder_operands *in, operation *combine, number constant)
{
    const row *list = in->arguments[0];
    const uint32_t wanted = items_wanted(in);
    row overflow = {0};
    memcpy(out[0], list[0], sizeof(row));
    EACH_ITEM (i, wanted)
        EACH_LANE (l)
            overflow[l] = (number)(overflow[l] | put(out, i, l, combine(list[i][l], constant)));
    return (sunder_faults){.overflow = mask_of(overflow)};
}

INLINE sunder_faults zip(row *out, const sunder_operands *in, operation *combine)
{
    const row *a = in->arguments[0];
    const row *b = in->arguments[1];
    const uint32_t wanted = items_wanted(in);
    row overflow = {0};
    EACH_LANE (l)
        out[0][l] = least(a[0][l], b[0][l]).value;
    EACH_ITEM (i, wanted)
        EACH_LANE (l)
            overflow[l] = (number)(overflow[l] | put(out, i, l, combine(a[i][l], b[i][l])));
    return (sunder_faults){.overflow = mask_of(overflow)};
}

INLINE sunder_faults scan(row *out, const sunder_operands *in, operation *combine)
{
    const row *list = in->arguments[0];
    const int wanted = (int)items_wanted(in);
    row overflow = {0};
    memcpy(out, list, 2 * sizeof(row));
    for (int i = 2; i <= wanted; i++)
        EACH_LANE (l)
            overflow[l] =
                (number)(overflow[l] | put(out, i, l, combine(out[i - 1][l], list[i][l])));
    return (sunder_faults){.overflow = mask_of(overflow)};
}

/* Rearranging. Every lane moves its items by another distance, so they go in rounds: by 1 where
 * that bit of the distance is set, then by 2, by 4… */

INLINE void shift_to_front(row *list, int capacity, const row distance)
{
    for (int step = 1; step <= capacity; step *= 2) {
        EACH_ITEM (i, capacity - step)
            EACH_LANE (l)
                list[i][l] = choose(distance[l] & (number)step, list[i + step][l], list[i][l]);
        for (int i = capacity - step + 1; i <= capacity; i++)
            EACH_LANE (l)
                list[i][l] = choose(distance[l] & (number)step, 0, list[i][l]);
    }
}

/* Where a slice ends: a negative index counts from the back. */
INLINE number cut(number index, number size)
{
    return choose(index < 0, greatest(plus(size, index).value, 0).value, least(index, size).value);
}

INLINE sunder_faults take(row *out, const sunder_operands *in)
{
    const number *index = in->arguments[0];
    const row *list = in->arguments[1];
    const uint32_t wanted = items_wanted(in);
    EACH_LANE (l)
        out[0][l] = cut(index[l], list[0][l]);
    EACH_ITEM (i, wanted)
        EACH_LANE (l)
            put(out, i, l, (checked){list[i][l], 0});
    return NO_FAULTS;
}

INLINE sunder_faults drop(row *out, const sunder_operands *in)
{
    const number *index = in->arguments[0];
    const row *list = in->arguments[1];
    row dropped;
    row first;
    EACH_LANE (l) {
        dropped[l] = cut(index[l], list[0][l]);
        first[l] = (number)(dropped[l] + 1);
        out[0][l] = (number)(list[0][l] - dropped[l]);
    }
    if (in->peek) {
        pick(out[1], list, in->capacity, first);
    } else {
        memcpy(out[1], list[1], in->capacity * sizeof(row));
        shift_to_front(out, (int)in->capacity, dropped);
    }
    return NO_FAULTS;
}

INLINE sunder_faults reverse(row *out, const sunder_operands *in)
{
    const row *list = in->arguments[0];
    const int capacity = (int)in->capacity;
    memcpy(out[0], list[0], sizeof(row));
    if (in->peek) {
        pick(out[1], list, in->capacity, list[0]);
        return NO_FAULTS;
    }
    row padding;
    EACH_LANE (l)
        padding[l] = (number)(capacity - list[0][l]);
    EACH_ITEM (i, capacity)
        memcpy(out[i], list[capacity + 1 - i], sizeof(row));
    shift_to_front(out, capacity, padding);
    return NO_FAULTS;
}

/* Moves each item forward by its own distance. Gaps are zero and have no distance; items keep
 * their order, so none ever lands on another. */
static void close_gaps(row *list, row *distance, int capacity)
{
    for (int step = 1; step < capacity; step *= 2)
        for (int i = 1 + step; i <= capacity; i++)
            EACH_LANE (l) {
                number moves = flag(distance[i][l] & (number)step);
                list[i - step][l] = (number)(list[i - step][l] | (list[i][l] & moves));
                distance[i - step][l] = (number)(distance[i - step][l] | (distance[i][l] & moves));
                list[i][l] = (number)(list[i][l] & ~moves);
                distance[i][l] = (number)(distance[i][l] & ~moves);
            }
}

INLINE sunder_faults filter(row *out, const sunder_operands *in, predicate *test)
{
    const row *list = in->arguments[0];
    const int capacity = (int)in->capacity;
    row kept = {0};
    if (in->peek) {
        row first = {0};
        for (int i = capacity; i >= 1; i--)
            EACH_LANE (l) {
                number keep = passes(list, i, l, test);
                first[l] = (number)((list[i][l] & keep) | (first[l] & ~keep));
                kept[l] = (number)(kept[l] - keep);
            }
        memcpy(out[1], first, sizeof first);
    } else {
        row *distance = in->scratch;
        EACH_ITEM (i, capacity)
            EACH_LANE (l) {
                number keep = passes(list, i, l, test);
                kept[l] = (number)(kept[l] - keep);
                out[i][l] = (number)(list[i][l] & keep);
                distance[i][l] = (number)((i - kept[l]) & keep);
            }
        close_gaps(out, distance, capacity);
    }
    memcpy(out[0], kept, sizeof kept);
    return NO_FAULTS;
}

INLINE void exchange(row low, row high)
{
    EACH_LANE (l) {
        number a = low[l];
        number b = high[l];
        low[l] = least(a, b).value;
        high[l] = greatest(a, b).value;
    }
}

/* Batcher's merge exchange, whose comparisons do not depend on the items. */
static void sort_rows(row *items, int size)
{
    int top = 1;
    while (2 * top < size)
        top *= 2;
    for (int run = top; run > 0; run /= 2)
        for (int reach = top, gap = run, start = 0;; gap = reach - run, reach /= 2, start = run) {
            for (int i = start; i + gap < size; i++, i += (i & run) == start ? 0 : run)
                exchange(items[i], items[i + gap]);
            if (reach == run)
                break;
        }
}

INLINE sunder_faults sort(row *out, const sunder_operands *in)
{
    const row *list = in->arguments[0];
    const uint32_t capacity = in->capacity;
    memcpy(out[0], list[0], sizeof(row));
    if (in->peek) {
        fold(out[1], list, capacity, least);
        return NO_FAULTS;
    }
    EACH_ITEM (i, capacity)
        EACH_LANE (l)
            out[i][l] = choose((number)i <= list[0][l], list[i][l], NUMBER_MAX);
    sort_rows(out + 1, (int)capacity);
    EACH_ITEM (i, capacity)
        EACH_LANE (l)
            put(out, i, l, (checked){out[i][l], 0});
    return NO_FAULTS;
}

/* clang-format off */
#define KERNELS(X)                                          \
    X("HEAD",         head,        head(out, in))               \
    X("TAIL",         tail,        tail(out, in))               \
    X("ACCESS",       access,      access(out, in))             \
    X("LENGTH",       length,      length(out, in))             \
    X("SUM",          sum,         sum(out, in))                \
    X("MINIMUM",      minimum,     extreme(out, in, least))     \
    X("MAXIMUM",      maximum,     extreme(out, in, greatest))  \
    X("TAKE",         take,        take(out, in))               \
    X("DROP",         drop,        drop(out, in))               \
    X("REVERSE",      reverse,     reverse(out, in))            \
    X("SORT",         sort,        sort(out, in))               \
    X("COUNT[<0]",    count_neg,   count(out, in, negative))    \
    X("COUNT[>0]",    count_pos,   count(out, in, positive))    \
    X("COUNT[EVEN]",  count_even,  count(out, in, even))        \
    X("COUNT[ODD]",   count_odd,   count(out, in, odd))         \
    X("FILTER[<0]",   filter_neg,  filter(out, in, negative))   \
    X("FILTER[>0]",   filter_pos,  filter(out, in, positive))   \
    X("FILTER[EVEN]", filter_even, filter(out, in, even))       \
    X("FILTER[ODD]",  filter_odd,  filter(out, in, odd))        \
    X("MAP[+1]",      map_next,    map(out, in, plus, 1))       \
    X("MAP[-1]",      map_prev,    map(out, in, minus, 1))      \
    X("MAP[*-1]",     map_negate,  map(out, in, subtracted_from, 0)) \
    X("MAP[**2]",     map_square,  map(out, in, squared, 0))    \
    X("MAP[*2]",      map_times2,  map(out, in, scaled, 2))     \
    X("MAP[*3]",      map_times3,  map(out, in, scaled, 3))     \
    X("MAP[*4]",      map_times4,  map(out, in, scaled, 4))     \
    X("MAP[/2]",      map_over2,   map(out, in, divided, 2))    \
    X("MAP[/3]",      map_over3,   map(out, in, divided, 3))    \
    X("MAP[/4]",      map_over4,   map(out, in, divided, 4))    \
    X("ZIPWITH[+]",   zip_plus,    zip(out, in, plus))          \
    X("ZIPWITH[-]",   zip_minus,   zip(out, in, minus))         \
    X("ZIPWITH[*]",   zip_times,   zip(out, in, times))         \
    X("ZIPWITH[min]", zip_min,     zip(out, in, least))         \
    X("ZIPWITH[max]", zip_max,     zip(out, in, greatest))      \
    X("SCAN1L[+]",    scan_plus,   scan(out, in, plus))         \
    X("SCAN1L[-]",    scan_minus,  scan(out, in, minus))        \
    X("SCAN1L[*]",    scan_times,  scan(out, in, times))        \
    X("SCAN1L[min]",  scan_min,    scan(out, in, least))        \
    X("SCAN1L[max]",  scan_max,    scan(out, in, greatest))
/* clang-format on */

KERNELS(DEFINE_KERNEL)

#define LIST(operation, name, call) {operation, name##_kernel, .scalar = false},
const sunder_named_kernel IN_THIS_BUILD(list_kernels)[] = {KERNELS(LIST){0}};
