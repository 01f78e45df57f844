#include "task/mining/miner.h"

#include <math.h>
#include <stdlib.h>

#include "lang/characters.h"

enum {
    LONGEST_TEXT = 256, /* read from one string */
    SPELLING_BITS = 3,
    MOST_SPELLING_BITS = 16,
};

/* Both ends, since that is where programs add text. */
static const sunder_string *abridged(sunder_string text, sunder_arena *arena)
{
    const size_t half = LONGEST_TEXT / 2;
    const sunder_string *ends = NULL;
    wchar_t *next = wmempcpy(sunder_string_new(arena, 2 * half, &ends), text.characters, half);
    wmemcpy(next, text.characters + text.length - half, half);
    return ends;
}

static void gather(sunder_miner *m, sunder_side *found, const sunder_type *type, sunder_value value)
{
    if (type->kind == SUNDER_TYPE_LIST) {
        for (size_t i = 0; i < value.list->length && found->count < SUNDER_MINED_VALUES; i++)
            gather(m, found, type->element, value.list->items[i]);
    } else if (found->count < SUNDER_MINED_VALUES && sunder_type_equal(type, m->type)) {
        if (type->kind == SUNDER_TYPE_STRING && value.string->length > LONGEST_TEXT)
            value.string = abridged(*value.string, &m->arena);
        found->items[found->count++] = value;
    }
}

void sunder_nominate(sunder_miner *m, uint32_t example, sunder_value value, double weight)
{
    const uint64_t key = sunder_value_hash(m->type, value, 0);
    const uint32_t number = sunder_table_intern(&m->numbers, &key, sizeof key);
    if (number == m->nominees.count)
        SUNDER_PUSH(
            &m->nominees,
            (sunder_nominee){{sunder_value_copy(&m->arena, m->type, value), 0}, .number = number});
    sunder_nominee *named = &m->nominees.items[number];
    named->backers |= 1U << example;
    named->constant.weight = SUNDER_MAX(named->constant.weight, weight);
}

static void mine(sunder_miner *m, uint32_t example, const sunder_type *type,
                 const sunder_example *item)
{
    for (const sunder_value *input = item->inputs; type->kind == SUNDER_TYPE_FUNCTION;
         type = type->result)
        gather(m, &m->inputs[example], type->parameter, *input++);
    gather(m, &m->outputs[example], type, item->output);
    if (m->type->kind == SUNDER_TYPE_STRING)
        sunder_nominate_strings(m, example);
    else if (m->type->kind == SUNDER_TYPE_INT)
        sunder_nominate_integers(m, example, type, item->output);
    else if (m->type->kind == SUNDER_TYPE_BITVECTOR && m->outputs[example].count > 0)
        sunder_nominate(m, example, m->outputs[example].items[0], SUNDER_STRONG);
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
static double final_weight(const sunder_miner *m, const sunder_nominee *named)
{
    const int backers = __builtin_popcount(named->backers);
    const double weight = named->constant.weight * backers / m->count;
    if (backers > 1)
        return weight;
    if (named->constant.weight <= SUNDER_WEAK)
        return 0;
    return weight * (m->type->kind == SUNDER_TYPE_STRING
                         ? spelling_weight(*named->constant.value.string)
                         : SUNDER_WEAK);
}

static int compare_nominees(const void *left, const void *right)
{
    const sunder_nominee *a = left;
    const sunder_nominee *b = right;
    if (a->constant.weight != b->constant.weight)
        return a->constant.weight < b->constant.weight ? 1 : -1;
    return (a->number > b->number) - (a->number < b->number);
}

static sunder_constants elect(sunder_miner *m, uint32_t most, sunder_arena *arena)
{
    sunder_nominee *all = m->nominees.items;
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
    sunder_miner m = {.type = type, .count = SUNDER_MIN(examples->count, SUNDER_MINED_EXAMPLES)};
    for (uint32_t i = 0; i < m.count; i++)
        mine(&m, i, examples->type, &examples->items[(uint64_t)i * examples->count / m.count]);
    if (type->kind == SUNDER_TYPE_INT)
        sunder_nominate_bounds(&m, examples);
    const sunder_constants constants = elect(&m, most, arena);
    free(m.nominees.items);
    sunder_table_release(&m.numbers);
    sunder_arena_release(&m.arena);
    return constants;
}
