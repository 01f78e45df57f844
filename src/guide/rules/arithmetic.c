/* Questions about how numbers might be computed from others. */
#include "guide/rules/questions.h"

/* The numbers that sum up a sequence. An empty one has the first few only. */
enum summary {
    LENGTH,
    SUM,
    FIRST,
    LAST,
    LEAST,
    GREATEST,
    PRODUCT,
    EVENS,
    ODDS,
    POSITIVES,
    NEGATIVES,
    ZEROS,
    SUMMARIES,
    SUMMARIES_OF_EMPTY = FIRST,
    MAIN_SUMMARIES = PRODUCT,
};

/* Those from `first` up to `end` apply. */
typedef struct summaries {
    int64_t of[SUMMARIES];
    uint32_t first;
    uint32_t end;
} summaries;

static sunder_sequence numbers_of(const sunder_view *view)
{
    return view->aspects[SUNDER_ASPECT_NUMBERS];
}

static summaries summarise(const sunder_view *view)
{
    const sunder_sequence numbers = numbers_of(view);
    summaries s = {{[LENGTH] = (int64_t)view->length, [PRODUCT] = 1}, LENGTH, SUMMARIES};
    if (numbers.length == 0)
        s.end = SUMMARIES_OF_EMPTY;
    if (sunder_type_is_scalar(view->type))
        s = (summaries){.first = FIRST, .end = FIRST + 1};
    for (size_t i = 0; i < numbers.length; i++) {
        const int64_t item = numbers.items[i];
        s.of[SUM] = sunder_plus_wrapped(s.of[SUM], item);
        s.of[FIRST] = numbers.items[0];
        s.of[LAST] = item;
        s.of[LEAST] = i > 0 ? SUNDER_MIN(s.of[LEAST], item) : item;
        s.of[GREATEST] = i > 0 ? SUNDER_MAX(s.of[GREATEST], item) : item;
        s.of[PRODUCT] = sunder_times_wrapped(s.of[PRODUCT], item);
        s.of[EVENS + (item & 1)]++;
        s.of[POSITIVES] += item > 0;
        s.of[NEGATIVES] += item < 0;
        s.of[ZEROS] += item == 0;
    }
    return s;
}

static bool divides(int64_t divisor, int64_t number)
{
    return divisor == -1 || (divisor == 0 ? number == 0 : number % divisor == 0);
}

/* If the quotient is not whole, the answer is one that hardly another will agree with. */
static void watch_quotient(sunder_poll *poll, sunder_topic about, int64_t dividend, int64_t divisor)
{
    if (dividend == 0 && divisor == 0)
        return;
    int64_t quotient = (int64_t)sunder_topic_with((uint64_t)dividend, (uint64_t)divisor);
    if (divides(divisor, dividend))
        quotient = divisor == -1 ? sunder_minus_wrapped(0, dividend) : dividend / divisor;
    sunder_watch(poll, about, "quotient", quotient);
}

/* Whether one constant takes x to y. */
static void watch_link(sunder_poll *poll, sunder_topic about, int64_t x, int64_t y)
{
    sunder_watch(poll, about, "difference", sunder_minus_wrapped(y, x));
    sunder_watch(poll, about, "total", sunder_plus_wrapped(y, x));
    watch_quotient(poll, about, y, x);
}

static int64_t bits_of(int64_t number)
{
    return 63 - __builtin_clrsbll(number);
}

static void ask_pair(sunder_poll *poll, sunder_topic about, int64_t x, int64_t y)
{
    const int64_t difference = sunder_minus_wrapped(y, x);
    sunder_gauge(poll, about, "change", difference);
    sunder_watch(poll, about, "total", sunder_plus_wrapped(y, x));
    watch_quotient(poll, about, y, x);
    sunder_ask(poll, about, "signs", 3 * sunder_ranking(x, 0) + sunder_ranking(y, 0));
    sunder_ask(poll, about, "parities", 2 * (x & 1) + (y & 1));
    sunder_ask(poll, about, "congruent by 3", difference % 3 == 0);
    sunder_ask(poll, about, "congruent by 4", difference % 4 == 0);
    sunder_ask(poll, about, "congruent by 5", difference % 5 == 0);
    if (bits_of(x) < 2)
        return;
    sunder_ask(poll, about, "multiple", divides(x, y));
    sunder_ask(poll, about, "multiple of square", divides(sunder_times_wrapped(x, x), y));
    sunder_ask(poll, about, "doublings",
               3 + SUNDER_MAX(-3, SUNDER_MIN(bits_of(y) - bits_of(x), 5)));
    sunder_watch(poll, about, "above square", sunder_minus_wrapped(y, sunder_times_wrapped(x, x)));
}

/* How an item and the one before it relate to theirs. */
static void ask_steps(sunder_poll *poll, sunder_topic about, const int64_t x[2], const int64_t y[2])
{
    const int64_t step = sunder_minus_wrapped(y[1], y[0]);
    sunder_ask(poll, about, "rises", 3 * sunder_ranking(x[1], x[0]) + sunder_ranking(y[1], y[0]));
    watch_quotient(poll, sunder_topic_named(about, "slope"), step,
                   sunder_minus_wrapped(x[1], x[0]));
    watch_link(poll, sunder_topic_named(about, "running"), x[1], step);
    sunder_ask(poll, about, "multiple of last", divides(y[0], y[1]));
}

static void ask_aligned(sunder_poll *poll, sunder_topic about, sunder_sequence x, sunder_sequence y)
{
    /* Items of unequal lists seldom belong together, so their answers are kept apart. */
    about = sunder_topic_named(sunder_topic_with(about, x.length == y.length), "aligned");
    for (size_t i = 0; i < SUNDER_MIN(x.length, y.length); i++) {
        const int64_t mirrored = x.items[x.length - 1 - i];
        const int64_t difference = sunder_minus_wrapped(y.items[i], x.items[i]);
        watch_link(poll, sunder_topic_named(about, "mirrored"), mirrored, y.items[i]);
        if (x.length != y.length) {
            watch_link(poll, about, x.items[i], y.items[i]);
            watch_link(poll, sunder_topic_named(about, "at the end"), mirrored,
                       y.items[y.length - 1 - i]);
            continue;
        }
        ask_pair(poll, about, x.items[i], y.items[i]);
        watch_link(poll, sunder_topic_named(about, "by place"), (int64_t)i, difference);
        sunder_ask(poll, about, "mirrored parities", 2 * (mirrored & 1) + (y.items[i] & 1));
        if (i > 0)
            ask_steps(poll, about, &x.items[i - 1], &y.items[i - 1]);
    }
}

/* Whether all items move by, or are scaled by, a summary of their own list. */
static void ask_offsets(sunder_poll *poll, sunder_topic about, const summaries *own,
                        sunder_sequence x, sunder_sequence y)
{
    about = sunder_topic_named(about, "offset");
    const int64_t offset = sunder_minus_wrapped(y.items[0], x.items[0]);
    bool is_steady = true;
    for (size_t i = 1; i < x.length; i++)
        is_steady &= sunder_minus_wrapped(y.items[i], x.items[i]) == offset;
    sunder_ask(poll, about, "steady", is_steady);
    for (uint32_t i = 0; i < MAIN_SUMMARIES; i++) {
        const sunder_topic summary = sunder_topic_with(about, i);
        watch_link(poll, summary, own->of[i], offset);
        watch_quotient(poll, sunder_topic_named(summary, "scale"), y.items[x.length / 2],
                       sunder_times_wrapped(own->of[i], x.items[x.length / 2]));
    }
}

static void ask_summaries(sunder_poll *poll, sunder_topic about, const summaries *x,
                          const summaries *y)
{
    about = sunder_topic_named(about, "summaries");
    const bool has_scalar = x->first == FIRST || y->first == FIRST;
    for (uint32_t j = y->first; j < SUNDER_MIN(y->end, MAIN_SUMMARIES); j++) {
        for (uint32_t i = x->first; i < x->end; i++) {
            if (i >= MAIN_SUMMARIES && j != y->first)
                break;
            const sunder_topic pair = sunder_topic_with(about, i * SUMMARIES + j);
            watch_link(poll, pair, x->of[i], y->of[j]);
            if (i == j || has_scalar || j == LENGTH)
                sunder_ask(poll, pair, "ranking", sunder_ranking(y->of[j], x->of[i]));
        }
    }
}

/* What sets apart the inputs, or the items, that get a yes. */
static void ask_verdicts(sunder_poll *poll, sunder_topic about, const sunder_view *from,
                         const summaries *own, sunder_sequence verdicts)
{
    about = sunder_topic_named(about, "verdict");
    const sunder_sequence x = numbers_of(from);
    for (size_t i = 0; i < x.length && (verdicts.length == 1 || verdicts.length == x.length); i++)
        sunder_ask_item(poll, sunder_topic_with(about, verdicts.items[i % verdicts.length] != 0),
                        SUNDER_ASPECT_NUMBERS, x.items[i]);
    for (uint32_t i = own->first; verdicts.length == 1 && i < own->end; i++) {
        const sunder_topic summary = sunder_topic_with(about, 2 * (i + 1) + !verdicts.items[0]);
        sunder_gauge(poll, summary, "number", own->of[i]);
        sunder_ask(poll, summary, "odd", own->of[i] & 1);
    }
}

/* Whether each output item sums up one part of the input. */
static void ask_parts(sunder_poll *poll, sunder_topic about, const sunder_view *from,
                      sunder_sequence y, sunder_arena *scratch)
{
    about = sunder_topic_named(about, "part");
    for (size_t i = 0; i < y.length; i++) {
        const sunder_view part =
            sunder_view_of(from->type->element, from->value.list->items[i], scratch);
        const summaries own = summarise(&part);
        for (uint32_t j = own.first; j < own.end; j++)
            watch_link(poll, sunder_topic_with(about, j), own.of[j], y.items[i]);
    }
}

void sunder_ask_arithmetic(sunder_poll *poll, sunder_topic about, const sunder_view *from,
                           const sunder_view *to, sunder_arena *scratch)
{
    const sunder_sequence x = numbers_of(from);
    const sunder_sequence y = numbers_of(to);
    const summaries of_input = summarise(from);
    const summaries of_output = summarise(to);
    const sunder_type *item = to->type->kind == SUNDER_TYPE_LIST ? to->type->element : to->type;
    if (item->kind == SUNDER_TYPE_BOOL)
        ask_verdicts(poll, about, from, &of_input, y);
    if (to->type->kind == SUNDER_TYPE_BOOL)
        return;
    ask_summaries(poll, about, &of_input, &of_output);
    ask_aligned(poll, about, x, y);
    if (x.length == y.length && x.length > 1)
        ask_offsets(poll, about, &of_input, x, y);
    if (from->is_nested && from->length == y.length)
        ask_parts(poll, about, from, y, scratch);
}

static void ask_operations(sunder_poll *poll, sunder_topic about, int64_t a, int64_t b, int64_t y)
{
    const int64_t results[] = {
        sunder_plus_wrapped(a, b), sunder_minus_wrapped(a, b), sunder_times_wrapped(a, b),
        SUNDER_MIN(a, b),          SUNDER_MAX(a, b),
    };
    for (size_t i = 0; i < SUNDER_LENGTH(results); i++) {
        watch_link(poll, sunder_topic_with(about, i), results[i], y);
        sunder_ask(poll, sunder_topic_with(about, i), "congruent", ((results[i] ^ y) & 1) == 0);
    }
    sunder_ask(poll, about, "rankings", 3 * sunder_ranking(a, b) + sunder_ranking(y, 0));
}

/* What a scalar may say about a list or a string: how much to keep or drop, or where to look. */
static void ask_index(sunder_poll *poll, sunder_topic about, int64_t index,
                      const sunder_view *whole, const sunder_view *to)
{
    const sunder_aspect aspect = whole->has_text ? SUNDER_ASPECT_CHARACTERS : SUNDER_ASPECT_NUMBERS;
    const sunder_sequence x = whole->aspects[aspect];
    const sunder_sequence y = to->aspects[aspect];
    if (index < 0 || (uint64_t)index >= x.length)
        return;
    sunder_watch(poll, about, "taken", (int64_t)to->length - index);
    sunder_watch(poll, about, "dropped", (int64_t)(whole->length - to->length) - index);
    if (y.length == 0)
        return;
    watch_link(poll, sunder_topic_named(about, "at"), x.items[index], y.items[0]);
    watch_link(poll, sunder_topic_named(about, "back"), x.items[x.length - 1 - index], y.items[0]);
    if (index > 0)
        watch_link(poll, sunder_topic_named(about, "before"), x.items[index - 1], y.items[0]);
}

void sunder_ask_combination(sunder_poll *poll, sunder_topic about, const sunder_view *first,
                            const sunder_view *second, const sunder_view *to)
{
    const sunder_sequence a = numbers_of(first);
    const sunder_sequence b = numbers_of(second);
    const sunder_sequence y = numbers_of(to);
    const bool is_a_scalar = sunder_type_is_scalar(first->type);
    const bool is_b_scalar = sunder_type_is_scalar(second->type);
    if (is_a_scalar != is_b_scalar)
        ask_index(poll, about, (is_a_scalar ? a : b).items[0], is_a_scalar ? second : first, to);
    if (!is_a_scalar && !is_b_scalar) {
        const size_t shorter = SUNDER_MIN(first->length, second->length);
        sunder_gauge(poll, about, "over the shorter", (int64_t)(to->length - shorter));
        sunder_watch(poll, about, "over both",
                     (int64_t)(to->length - first->length - second->length));
    }
    for (size_t i = 0;
         i < y.length && (is_a_scalar || i < a.length) && (is_b_scalar || i < b.length); i++)
        ask_operations(poll, about, a.items[is_a_scalar ? 0 : i], b.items[is_b_scalar ? 0 : i],
                       y.items[i]);
}
