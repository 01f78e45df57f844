#include "grammar/prefix.h"

#include <string.h>

sunder_prefix sunder_prefix_empty(void)
{
    static const uint32_t start = SUNDER_START;
    return (sunder_prefix){.rules = &start, .holes = &start, .hole_count = 1};
}

static const uint32_t *join(sunder_arena *arena, const uint32_t *left, uint32_t left_count,
                            const uint32_t *right, uint32_t right_count)
{
    uint32_t *both = SUNDER_ARENA_NEW(arena, uint32_t, left_count + right_count);
    memcpy(both, left, left_count * sizeof *both);
    memcpy(both + left_count, right, right_count * sizeof *both);
    return both;
}

sunder_prefix sunder_prefix_extend(const sunder_grammar *grammar, const sunder_prefix *prefix,
                                   uint32_t rule, sunder_arena *arena)
{
    const sunder_rule *next = &grammar->rules[rule];
    const uint32_t others = prefix->hole_count - 1;
    return (sunder_prefix){
        .rules = join(arena, prefix->rules, prefix->rule_count, &rule, 1),
        .holes = join(arena, next->arguments, next->arity, prefix->holes + 1, others),
        .rule_count = prefix->rule_count + 1,
        .hole_count = next->arity + others,
        .cost = SUNDER_MIN(prefix->cost + next->cost, SUNDER_COST_INFINITE),
    };
}

void sunder_prefixes_pack(sunder_buffer *out, const sunder_prefixes *prefixes)
{
    sunder_pack_word(out, prefixes->count);
    for (uint32_t i = 0; i < prefixes->count; i++) {
        const sunder_prefix *prefix = &prefixes->items[i];
        sunder_pack_word(out, prefix->rule_count);
        for (uint32_t j = 0; j < prefix->rule_count; j++)
            sunder_buffer_add(out, &prefix->rules[j], sizeof *prefix->rules);
    }
}

sunder_prefixes sunder_prefixes_unpack(sunder_cursor *in, const sunder_grammar *grammar,
                                       sunder_arena *arena)
{
    sunder_prefixes prefixes = {.count = (uint32_t)sunder_unpack_word(in)};
    prefixes.items = SUNDER_ARENA_NEW(arena, sunder_prefix, prefixes.count);
    sunder_arena scratch = {0};
    for (uint32_t i = 0; i < prefixes.count; i++) {
        prefixes.items[i] = sunder_prefix_empty();
        for (uint64_t left = sunder_unpack_word(in); left-- > 0;) {
            uint32_t rule = 0;
            sunder_unpack_bytes(in, &rule, sizeof rule);
            prefixes.items[i] =
                sunder_prefix_extend(grammar, &prefixes.items[i], rule, left ? &scratch : arena);
        }
        sunder_arena_reset(&scratch);
    }
    sunder_arena_release(&scratch);
    return prefixes;
}
