/* Where a grammar has checks, streams keep the spellings of their programs. A new program is then
 * checked at its top nodes only, since its arguments have passed. */
#include <string.h>

#include "search/heap/streams.h"

static bool add_letters(sunder_enumerator *enumerator, const sunder_letter *letters, size_t count)
{
    if (!SUNDER_AFFORD(&enumerator->budget, &enumerator->spelling, count))
        return false;
    for (size_t i = 0; i < count; i++)
        enumerator->spelling.items[enumerator->spelling.count + i] = letters[i];
    enumerator->spelling.count += count;
    return true;
}

static bool add_first(sunder_enumerator *enumerator, uint32_t nonterminal)
{
    const uint32_t number = enumerator->first_rules[nonterminal];
    const sunder_rule *rule = &enumerator->grammar->rules[number];
    const size_t start = enumerator->spelling.count;
    bool admitted = add_letters(enumerator, &enumerator->letters[number], 1);
    for (uint32_t i = 0; admitted && i < rule->arity; i++)
        admitted = add_first(enumerator, rule->arguments[i]);
    return admitted &&
           sunder_filter_admits_node(enumerator->filter, enumerator->spelling.items + start);
}

static bool add_argument(sunder_enumerator *enumerator, uint32_t nonterminal, uint32_t index)
{
    const stream *source = &enumerator->streams[nonterminal];
    if (source->spelling_ends.count == 0)
        return add_first(enumerator, nonterminal);
    const size_t start = index ? source->spelling_ends.items[index - 1] : 0;
    const size_t end = source->spelling_ends.items[index];
    return start < end && add_letters(enumerator, source->letters.items + start, end - start);
}

bool sunder_enumerator_spell(sunder_enumerator *enumerator, sunder_point point)
{
    const line *on = &enumerator->lines.items[point.line];
    const uint32_t *tuple = &enumerator->indices.items[on->tuple];
    const sunder_prefix prefix = production(enumerator, &on->production);
    enumerator->spelling.count = 0;
    bool admitted = true;
    for (uint32_t i = 0; admitted && i < prefix.rule_count; i++)
        admitted = add_letters(enumerator, &enumerator->letters[prefix.rules[i]], 1);
    for (uint32_t hole = 0; admitted && hole < prefix.hole_count; hole++)
        admitted = add_argument(enumerator, prefix.holes[hole],
                                hole == on->moving ? point.index : tuple[hole]);
    for (uint32_t i = 0; admitted && i < prefix.rule_count; i++)
        admitted = sunder_filter_admits_node(enumerator->filter, enumerator->spelling.items + i);
    return admitted;
}

bool sunder_enumerator_keep_spelling(sunder_enumerator *enumerator, stream *self, bool admitted)
{
    const size_t count = admitted ? enumerator->spelling.count : 0;
    if (!SUNDER_AFFORD(&enumerator->budget, &self->letters, count + 1) ||
        !SUNDER_AFFORD(&enumerator->budget, &self->spelling_ends, 1))
        return false;
    if (admitted)
        memcpy(self->letters.items + self->letters.count, enumerator->spelling.items,
               count * sizeof(sunder_letter));
    self->letters.count += count;
    self->spelling_ends.items[self->spelling_ends.count++] = self->letters.count;
    return true;
}
