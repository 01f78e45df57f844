/* Questions about where the items of an input end up. They need nothing of items but equality. */
#include "guide/rules/questions.h"

enum {
    NEAR = 5,     /* so many places from either end are told apart */
    FARTHEST = 4, /* so are jumps up to this */
};

/* What is known of one distinct item. */
typedef struct presence {
    size_t in_input;
    size_t in_output;
    size_t source; /* its first place in the input */
} presence;

typedef struct pairing {
    sunder_poll *poll;
    sunder_topic about;
    sunder_aspect aspect;
    sunder_sequence from;
    sunder_sequence to;
    const presence **of_input; /* by place */
    const presence **of_output;
} pairing;

static void find_presences(pairing *p, sunder_arena *scratch)
{
    const size_t total = p->from.length + p->to.length;
    presence *distinct = SUNDER_ARENA_NEW(scratch, presence, total);
    p->of_input = SUNDER_ARENA_NEW(scratch, const presence *, total);
    p->of_output = p->of_input + p->from.length;
    sunder_table numbers = {0};
    for (size_t i = 0; i < total; i++) {
        const bool is_input = i < p->from.length;
        const int64_t item = is_input ? p->from.items[i] : p->to.items[i - p->from.length];
        const uint32_t known = numbers.count;
        presence *its = &distinct[sunder_table_intern(&numbers, &item, sizeof item)];
        if (numbers.count > known)
            *its = (presence){.source = i};
        its->in_input += is_input;
        its->in_output += !is_input;
        p->of_input[i] = its;
    }
    sunder_table_release(&numbers);
}

static int64_t from_end(sunder_sequence sequence, size_t place)
{
    return sequence.items[sequence.length - 1 - place];
}

static bool is_subsequence(sunder_sequence part, sunder_sequence whole)
{
    size_t matched = 0;
    for (size_t i = 0; i < whole.length && matched < part.length; i++)
        matched += whole.items[i] == part.items[matched];
    return matched == part.length;
}

static void ask_overlap(const pairing *p, sunder_topic about, size_t shared)
{
    sunder_ask(p->poll, about, "extent",
               (shared > 1) + 2 * (shared == p->from.length) + 4 * (shared == p->to.length));
    sunder_watch(p->poll, about, "length", (int64_t)shared);
    sunder_watch(p->poll, about, "rest of input", (int64_t)(p->from.length - shared));
}

static void ask_outline(const pairing *p)
{
    const size_t shorter = SUNDER_MIN(p->from.length, p->to.length);
    size_t prefix = 0;
    size_t suffix = 0;
    size_t mirrored = 0;
    while (prefix < shorter && p->from.items[prefix] == p->to.items[prefix])
        prefix++;
    while (suffix < shorter && from_end(p->from, suffix) == from_end(p->to, suffix))
        suffix++;
    while (mirrored < shorter && from_end(p->from, mirrored) == p->to.items[mirrored])
        mirrored++;
    ask_overlap(p, sunder_topic_named(p->about, "prefix"), prefix);
    ask_overlap(p, sunder_topic_named(p->about, "suffix"), suffix);
    ask_overlap(p, sunder_topic_named(p->about, "mirror"), mirrored);
    sunder_ask(p->poll, p->about, "thinned", is_subsequence(p->to, p->from));
    sunder_ask(p->poll, p->about, "padded", is_subsequence(p->from, p->to));
}

/* Whether the output starts or ends with the input's item at a fixed place. Unlike a source, this
 * also shows where items repeat. */
static void ask_ends(const pairing *p)
{
    for (size_t end = 0; end < SUNDER_MIN(p->to.length, 2); end++) {
        const int64_t item = end ? from_end(p->to, 0) : p->to.items[0];
        for (size_t place = 0; place < SUNDER_MIN(p->from.length, NEAR); place++) {
            const sunder_topic about = sunder_topic_with(p->about, 2 * place + end);
            sunder_watch(p->poll, about, "from the start",
                         sunder_minus_wrapped(item, p->from.items[place]));
            sunder_watch(p->poll, about, "from the end",
                         sunder_minus_wrapped(item, from_end(p->from, place)));
        }
    }
}

static void ask_place(const pairing *p, sunder_topic about, sunder_sequence sequence, size_t place)
{
    sunder_gauge(p->poll, about, "place", (int64_t)place);
    sunder_gauge(p->poll, about, "place from the end", (int64_t)(sequence.length - 1 - place));
}

static void ask_fates(const pairing *p)
{
    const sunder_topic kept = sunder_topic_named(p->about, "kept");
    const sunder_topic dropped = sunder_topic_named(p->about, "dropped");
    for (size_t i = 0; i < p->from.length; i++) {
        const presence *its = p->of_input[i];
        const sunder_topic fate = its->in_output ? kept : dropped;
        sunder_ask(p->poll, p->about, "survives", its->in_output > 0);
        sunder_ask_item(p->poll, fate, p->aspect, p->from.items[i]);
        if (its->in_input == 1) {
            ask_place(p, fate, p->from, i);
            sunder_ask(p->poll, fate, "odd place", (int64_t)(i & 1));
        }
        if (its->in_output)
            sunder_ask(p->poll, p->about, "copies",
                       sunder_ranking((int64_t)its->in_output, (int64_t)its->in_input));
    }
}

/* The place in the input of an item that starts or ends a copied stretch, and what lies beyond. */
static void ask_edge(const pairing *p, sunder_topic about, size_t source, size_t beyond)
{
    ask_place(p, about, p->from, source);
    if (p->aspect != SUNDER_ASPECT_NUMBERS && beyond < p->from.length)
        sunder_ask_item(p->poll, about, p->aspect, p->from.items[beyond]);
}

static void ask_sources(const pairing *p)
{
    const sunder_topic fresh = sunder_topic_named(p->about, "new");
    const presence *last = NULL;
    for (size_t i = 0; i < p->to.length; i++) {
        const presence *its = p->of_output[i];
        sunder_ask(p->poll, p->about, "is copied", its->in_input > 0);
        if (its->in_input == 0) {
            sunder_ask_item(p->poll, fresh, p->aspect, p->to.items[i]);
            ask_place(p, fresh, p->to, i);
        }
        if (its->in_input != 1)
            continue;
        sunder_watch(p->poll, p->about, "shift", (int64_t)(its->source - i));
        if (last) {
            const int64_t jump = (int64_t)(its->source - last->source);
            sunder_ask(p->poll, p->about, "jump",
                       FARTHEST + SUNDER_MAX(-FARTHEST, SUNDER_MIN(jump, FARTHEST)));
        } else {
            ask_edge(p, sunder_topic_named(p->about, "opening"), its->source, its->source - 1);
        }
        last = its;
    }
    if (last)
        ask_edge(p, sunder_topic_named(p->about, "closing"), last->source, last->source + 1);
}

void sunder_ask_order(sunder_poll *poll, sunder_topic about, sunder_aspect aspect,
                      sunder_sequence from, sunder_sequence to, sunder_arena *scratch)
{
    pairing p = {poll, sunder_topic_with(about, aspect), aspect, .from = from, .to = to};
    sunder_gauge(poll, p.about, "growth", (int64_t)(to.length - from.length));
    if (from.length == 0)
        return;
    sunder_ask(poll, p.about, "quarters",
               (int64_t)SUNDER_MIN((4 * to.length + from.length - 1) / from.length, 13));
    find_presences(&p, scratch);
    ask_fates(&p);
    if (to.length == 0)
        return;
    ask_outline(&p);
    ask_ends(&p);
    ask_sources(&p);
}
