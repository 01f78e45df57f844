/* Each example of a sample nominates constants, and those with the most backers win. */
#include "task/constants.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/table.h"
#include "lang/characters.h"

enum {
    SAMPLE = 32,        /* examples */
    MOST_VALUES = 16,   /* read from one side of an example */
    LONGEST_TEXT = 256, /* read from one string */
    LONGEST_SEPARATOR = 4,
    TELLING_LENGTH = 4, /* a match this long is seldom chance */
    SPELLING_BITS = 3,
    MOST_SPELLING_BITS = 16,
};

/* How much a kind of constant weighs if all the examples back it. */
static const double strong = 1;
static const double fair = 0.5;
static const double weak = 0.25;

/* The values of the mined type that an example's inputs or output hold, also within lists. */
typedef struct side {
    sunder_value items[MOST_VALUES];
    uint32_t count;
} side;

typedef struct nominee {
    sunder_constant constant;
    uint32_t backers; /* a bit for each example of the sample */
    uint32_t number;  /* in the order of nomination, to break ties */
} nominee;

typedef struct miner {
    const sunder_type *type;
    uint32_t count; /* of the sample */
    side inputs[SAMPLE];
    side outputs[SAMPLE];
    sunder_table numbers;
    SUNDER_VECTOR(nominee) nominees;
    sunder_arena arena;
} miner;

/* Both ends, since that is where programs add text. */
static const sunder_string *abridged(sunder_string text, sunder_arena *arena)
{
    const size_t half = LONGEST_TEXT / 2;
    const sunder_string *ends = NULL;
    wchar_t *next = wmempcpy(sunder_string_new(arena, 2 * half, &ends), text.characters, half);
    wmemcpy(next, text.characters + text.length - half, half);
    return ends;
}

static void gather(miner *m, side *found, const sunder_type *type, sunder_value value)
{
    if (type->kind == SUNDER_TYPE_LIST) {
        for (size_t i = 0; i < value.list->length && found->count < MOST_VALUES; i++)
            gather(m, found, type->element, value.list->items[i]);
    } else if (found->count < MOST_VALUES && sunder_type_equal(type, m->type)) {
        if (type->kind == SUNDER_TYPE_STRING && value.string->length > LONGEST_TEXT)
            value.string = abridged(*value.string, &m->arena);
        found->items[found->count++] = value;
    }
}

static void nominate(miner *m, uint32_t example, sunder_value value, double weight)
{
    const uint64_t key = sunder_value_hash(m->type, value, 0);
    const uint32_t number = sunder_table_intern(&m->numbers, &key, sizeof key);
    if (number == m->nominees.count)
        SUNDER_PUSH(&m->nominees,
                    (nominee){{sunder_value_copy(&m->arena, m->type, value), 0}, .number = number});
    nominee *named = &m->nominees.items[number];
    named->backers |= 1U << example;
    named->constant.weight = SUNDER_MAX(named->constant.weight, weight);
}

static void nominate_text(miner *m, uint32_t example, sunder_string text, double weight)
{
    if (text.length > 0)
        nominate(m, example, (sunder_value){.string = &text}, weight);
}

/* The run of letters, run of digits or other character that starts there. */
static sunder_string token_at(sunder_string text, size_t start)
{
    const unsigned class = sunder_classes_of(text.characters[start]) & SUNDER_ALPHANUMERIC;
    const size_t end = class ? sunder_run_end(text, start, class) : start + 1;
    return sunder_string_part(text, start, end - start);
}

static bool is_word(sunder_string token)
{
    return sunder_classes_of(token.characters[0]) & SUNDER_ALPHANUMERIC;
}

/* Whether a program could copy it from an input, in some case. */
static bool is_in_inputs(const miner *m, uint32_t example, sunder_string part)
{
    for (uint32_t i = 0; i < m->inputs[example].count; i++) {
        const sunder_string whole = *m->inputs[example].items[i].string;
        for (size_t start = 0; start + part.length <= whole.length; start++) {
            size_t same = 0;
            while (same < part.length && sunder_lower(whole.characters[start + same]) ==
                                             sunder_lower(part.characters[same]))
                same++;
            if (same == part.length)
                return true;
        }
    }
    return false;
}

/* Each character between words, and short runs of them such as ", ". */
static void nominate_separators(miner *m, uint32_t example, sunder_string text)
{
    for (size_t start = 0; start < text.length;) {
        const size_t end = sunder_run_end(text, start, SUNDER_SPACE | SUNDER_SYMBOL);
        for (size_t i = start; i < end; i++)
            nominate_text(m, example, sunder_string_part(text, i, 1), strong);
        if (end - start <= LONGEST_SEPARATOR)
            nominate_text(m, example, sunder_string_part(text, start, end - start), fair);
        start = end + 1;
    }
}

/* Each word, also with the character after it, as in "www.", or before it, as in ".txt". */
static void nominate_words(miner *m, uint32_t example, sunder_string text)
{
    sunder_string last = sunder_string_part(text, 0, 0);
    for (size_t start = 0; start < text.length; start += last.length) {
        const sunder_string token = token_at(text, start);
        nominate_text(m, example, token, weak);
        if (start > 0 && is_word(last) != is_word(token))
            nominate_text(m, example, (sunder_string){last.length + token.length, last.characters},
                          weak);
        last = token;
    }
}

/* A word that starts or ends as in the inputs, such as "jsmith", is taken to be made from them. */
static bool is_derived(const miner *m, uint32_t example, sunder_string word)
{
    const size_t length = SUNDER_MIN(word.length, TELLING_LENGTH);
    return is_in_inputs(m, example, sunder_string_part(word, 0, length)) ||
           is_in_inputs(m, example, sunder_string_from(word, word.length - length));
}

/* What lies between the words that an output takes from its inputs. Words of the classes `computed`
 * count as taken in any case. */
static void nominate_additions(miner *m, uint32_t example, sunder_string output, unsigned computed)
{
    size_t start = 0;
    for (size_t next = 0; next < output.length;) {
        const sunder_string token = token_at(output, next);
        if (is_word(token) && ((sunder_classes_of(token.characters[0]) & computed) ||
                               is_derived(m, example, token))) {
            nominate_text(m, example, sunder_string_part(output, start, next - start), strong);
            start = next + token.length;
        }
        next += token.length;
    }
    nominate_text(m, example, sunder_string_from(output, start), strong);
}

static bool splits_word(sunder_string text, size_t place)
{
    return place > 0 && place < text.length &&
           (sunder_classes_of(text.characters[place - 1]) &
            sunder_classes_of(text.characters[place]) & SUNDER_ALPHANUMERIC);
}

/* "Dr. John" and "Dr. Jane" share "Dr. J" by chance, so parts of words are also left off. */
static void nominate_match(miner *m, const uint32_t pair[2], sunder_string text, size_t start,
                           size_t end)
{
    for (int whole_words = 0; whole_words < 2; whole_words++) {
        while (whole_words && start < end && splits_word(text, start))
            start++;
        while (whole_words && start < end && splits_word(text, end))
            end--;
        const sunder_string part = sunder_string_part(text, start, end - start);
        if (is_in_inputs(m, pair[0], part) || is_in_inputs(m, pair[1], part))
            continue;
        nominate_text(m, pair[0], part, whole_words ? strong : weak);
        nominate_text(m, pair[1], part, whole_words ? strong : weak);
    }
}

/* The longest stretches that the outputs of two examples have in common. */
static void nominate_matches(miner *m, const uint32_t pair[2])
{
    const sunder_string a = *m->outputs[pair[0]].items[0].string;
    const sunder_string b = *m->outputs[pair[1]].items[0].string;
    for (size_t i = 0; i < a.length; i++) {
        for (size_t j = 0; j < b.length; j++) {
            if (i > 0 && j > 0 && a.characters[i - 1] == b.characters[j - 1])
                continue;
            const size_t length =
                sunder_common_prefix(sunder_string_from(a, i), sunder_string_from(b, j));
            if (length > 1 || (length == 1 && (i + j == 0 || i + j + 2 == a.length + b.length)))
                nominate_match(m, pair, a, i, i + length);
        }
    }
}

static void mine_strings(miner *m, uint32_t example)
{
    for (uint32_t i = 0; i < m->inputs[example].count; i++) {
        nominate_separators(m, example, *m->inputs[example].items[i].string);
        nominate_words(m, example, *m->inputs[example].items[i].string);
    }
    for (uint32_t i = 0; i < m->outputs[example].count; i++) {
        nominate_separators(m, example, *m->outputs[example].items[i].string);
        nominate_additions(m, example, *m->outputs[example].items[i].string, 0);
        nominate_additions(m, example, *m->outputs[example].items[i].string, SUNDER_DIGIT);
    }
    if (example > 0 && m->outputs[example - 1].count > 0 && m->outputs[example].count > 0)
        nominate_matches(m, (uint32_t[]){example - 1, example});
}

static void nominate_steps(miner *m, uint32_t example, int64_t from, int64_t to)
{
    sunder_value step;
    if (!__builtin_sub_overflow(to, from, &step.integer))
        nominate(m, example, step, weak);
    if (from != 0 && from != -1 && to % from == 0)
        nominate(m, example, (sunder_value){to / from}, weak);
}

/* A step that takes every item of a list to its output is hardly chance. */
static void nominate_common_steps(miner *m, uint32_t example)
{
    const side *from = &m->inputs[example];
    const side *to = &m->outputs[example];
    if (to->count < 2 || to->count > from->count)
        return;
    const sunder_value difference = {.bits = to->items[0].bits - from->items[0].bits};
    sunder_value ratio = {0};
    for (uint32_t i = 0; i < to->count; i++)
        if (from->items[i].integer > 0)
            ratio.integer = to->items[i].integer / from->items[i].integer;
    bool adds = true;
    bool scales = true;
    for (uint32_t i = 0; i < to->count; i++) {
        adds &= from->items[i].bits + difference.bits == to->items[i].bits;
        scales &= from->items[i].bits * ratio.bits == to->items[i].bits;
    }
    if (adds)
        nominate(m, example, difference, strong);
    if (scales)
        nominate(m, example, ratio, strong);
}

typedef struct extent {
    int64_t least;
    int64_t greatest;
} extent;

static void widen(extent *all, const sunder_type *type, sunder_value value)
{
    if (type->kind == SUNDER_TYPE_INT)
        *all = (extent){SUNDER_MIN(all->least, value.integer),
                        SUNDER_MAX(all->greatest, value.integer)};
    for (size_t i = 0; type->kind == SUNDER_TYPE_LIST && i < value.list->length; i++)
        widen(all, type->element, value.list->items[i]);
}

/* Adds the integers of an output or, if it says yes or no of the input or each of its items, those
 * of the input that get a yes. */
static void widen_by_output(extent *all, const sunder_type *from, sunder_value input,
                            const sunder_type *to, sunder_value output)
{
    if (to->kind == SUNDER_TYPE_BOOL && output.integer)
        widen(all, from, input);
    else if (to->kind == SUNDER_TYPE_LIST && from->kind == SUNDER_TYPE_LIST &&
             input.list->length == output.list->length)
        for (size_t i = 0; i < input.list->length; i++)
            widen_by_output(all, from->element, input.list->items[i], to->element,
                            output.list->items[i]);
    else
        widen(all, to, output);
}

/* Where the outputs stop short of the first input, there may be a threshold, a cap or a modulus. */
static void nominate_bounds(miner *m, const sunder_examples *examples)
{
    const sunder_type *type = examples->type;
    extent given = {INT64_MAX, INT64_MIN};
    extent kept = given;
    for (uint32_t i = 0; type->kind == SUNDER_TYPE_FUNCTION && i < examples->count; i++) {
        const sunder_example *item = &examples->items[i];
        widen(&given, type->parameter, item->inputs[0]);
        widen_by_output(&kept, type->parameter, item->inputs[0], sunder_type_result(type),
                        item->output);
    }
    for (uint32_t i = 0; kept.least <= kept.greatest && i < m->count; i++) {
        if (given.least < kept.least && kept.least <= given.greatest)
            nominate(m, i, (sunder_value){kept.least}, weak);
        if (given.least <= kept.greatest && kept.greatest < given.greatest) {
            nominate(m, i, (sunder_value){kept.greatest}, weak);
            nominate(m, i, (sunder_value){kept.greatest + 1}, weak);
        }
    }
}

static void mine_integers(miner *m, uint32_t example, const sunder_type *result,
                          sunder_value output)
{
    const side *inputs = &m->inputs[example];
    const side *outputs = &m->outputs[example];
    for (uint32_t i = 0; i < outputs->count; i++) {
        bool is_copied = false;
        for (uint32_t j = 0; j < inputs->count; j++)
            is_copied |= inputs->items[j].integer == outputs->items[i].integer;
        nominate(m, example, outputs->items[i], is_copied ? weak : fair);
    }
    for (uint32_t i = 0; i < inputs->count; i++) {
        nominate(m, example, inputs->items[i], weak);
        if (outputs->count == 1 || outputs->count == inputs->count)
            nominate_steps(m, example, inputs->items[i].integer,
                           outputs->items[i % outputs->count].integer);
    }
    nominate_common_steps(m, example);
    if (result->kind == SUNDER_TYPE_STRING)
        nominate(m, example, (sunder_value){.bits = output.string->length}, weak);
    if (result->kind == SUNDER_TYPE_LIST)
        nominate(m, example, (sunder_value){.bits = output.list->length}, weak);
}

static void mine(miner *m, uint32_t example, const sunder_type *type, const sunder_example *item)
{
    for (const sunder_value *input = item->inputs; type->kind == SUNDER_TYPE_FUNCTION;
         type = type->result)
        gather(m, &m->inputs[example], type->parameter, *input++);
    gather(m, &m->outputs[example], type, item->output);
    if (m->type->kind == SUNDER_TYPE_STRING)
        mine_strings(m, example);
    else if (m->type->kind == SUNDER_TYPE_INT)
        mine_integers(m, example, type, item->output);
    else if (m->type->kind == SUNDER_TYPE_BITVECTOR && m->outputs[example].count > 0)
        nominate(m, example, m->outputs[example].items[0], strong);
}

/* Each letter or digit makes it dearer, so that it is sooner computed than spelled out. */
static double spelling_weight(sunder_string text)
{
    int spelled = 0;
    for (size_t i = 0; i < text.length; i++)
        spelled += (sunder_classes_of(text.characters[i]) & SUNDER_ALPHANUMERIC) != 0;
    return spelled ? ldexp(1, -SUNDER_MIN(SPELLING_BITS * (1 + spelled), MOST_SPELLING_BITS)) : 1;
}

/* What a single example backs is more likely its data than a constant. */
static double final_weight(const miner *m, const nominee *named)
{
    const int backers = __builtin_popcount(named->backers);
    const double weight = named->constant.weight * backers / m->count;
    if (backers > 1)
        return weight;
    if (named->constant.weight <= weak)
        return 0;
    return weight * (m->type->kind == SUNDER_TYPE_STRING
                         ? spelling_weight(*named->constant.value.string)
                         : weak);
}

static int compare_nominees(const void *left, const void *right)
{
    const nominee *a = left;
    const nominee *b = right;
    if (a->constant.weight != b->constant.weight)
        return a->constant.weight < b->constant.weight ? 1 : -1;
    return (a->number > b->number) - (a->number < b->number);
}

static sunder_constants elect(miner *m, uint32_t most, sunder_arena *arena)
{
    nominee *all = m->nominees.items;
    for (size_t i = 0; i < m->nominees.count; i++)
        all[i].constant.weight = final_weight(m, &all[i]);
    if (all)
        qsort(all, m->nominees.count, sizeof *all, compare_nominees);
    most = (uint32_t)SUNDER_MIN(most, m->nominees.count);
    sunder_constant *elected = SUNDER_ARENA_NEW(arena, sunder_constant, most);
    uint32_t count = 0;
    for (; count < most && all[count].constant.weight > 0; count++)
        elected[count] =
            (sunder_constant){sunder_value_copy(arena, m->type, all[count].constant.value),
                              all[count].constant.weight};
    return (sunder_constants){elected, count};
}

sunder_constants sunder_mine_constants(const sunder_examples *examples, const sunder_type *type,
                                       uint32_t most, sunder_arena *arena)
{
    miner m = {.type = type, .count = SUNDER_MIN(examples->count, SAMPLE)};
    for (uint32_t i = 0; i < m.count; i++)
        mine(&m, i, examples->type, &examples->items[(uint64_t)i * examples->count / m.count]);
    if (type->kind == SUNDER_TYPE_INT)
        nominate_bounds(&m, examples);
    const sunder_constants constants = elect(&m, most, arena);
    free(m.nominees.items);
    sunder_table_release(&m.numbers);
    sunder_arena_release(&m.arena);
    return constants;
}

static bool is_omitted(const sunder_dsl *dsl, const char *name)
{
    for (size_t i = 0; i < dsl->omitted.count; i++)
        if (strcmp(dsl->omitted.items[i], name) == 0)
            return true;
    return false;
}

/* A constant that the DSL has already keeps the greater of its two weights. */
static void add_constants(sunder_dsl *dsl, const sunder_examples *examples, const sunder_type *type,
                          uint32_t most, sunder_arena *arena)
{
    if (most == 0)
        return;
    const sunder_constants mined = sunder_mine_constants(examples, type, most, arena);
    sunder_dsl_entry *entries = SUNDER_ARENA_NEW(arena, sunder_dsl_entry, dsl->count + mined.count);
    dsl->entries = memcpy(entries, dsl->entries, dsl->count * sizeof *entries);
    for (uint32_t i = 0; i < mined.count; i++) {
        const sunder_term term = {SUNDER_TERM_LITERAL, .literal = {type, mined.items[i].value}};
        sunder_dsl_entry entry =
            sunder_dsl_entry_of(arena, sunder_arena_copy(arena, &term, sizeof term));
        if (is_omitted(dsl, entry.name))
            continue;
        entry.weight = mined.items[i].weight * dsl->mined_weight;
        uint32_t place = 0;
        while (place < dsl->count && strcmp(entries[place].name, entry.name) != 0)
            place++;
        if (place == dsl->count)
            entries[dsl->count++] = entry;
        entries[place].weight = SUNDER_MAX(entries[place].weight, entry.weight);
    }
}

const sunder_dsl *sunder_dsl_with_constants(const sunder_dsl *dsl, const sunder_examples *examples,
                                            sunder_arena *arena)
{
    sunder_dsl *extended = sunder_arena_copy(arena, dsl, sizeof *dsl);
    add_constants(extended, examples, &sunder_string_type, dsl->mined_strings, arena);
    add_constants(extended, examples, &sunder_int_type, dsl->mined_integers, arena);
    return extended;
}
