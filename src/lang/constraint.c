#include "lang/constraint.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "lang/dsl.h"

sunder_label sunder_label_named(const char *name)
{
    return XXH3_64bits(name, strlen(name));
}

sunder_label sunder_label_of(const sunder_term *head)
{
    if (head->kind == SUNDER_TERM_PRIMITIVE)
        return sunder_label_named(head->primitive->name);
    if (head->kind == SUNDER_TERM_LAMBDA)
        return sunder_label_named(SUNDER_LAMBDA_NAME);
    if (head->kind == SUNDER_TERM_BOUND)
        return sunder_label_named(SUNDER_BOUND_NAME);
    sunder_buffer text = {0};
    sunder_term_print(&text, head);
    const sunder_label label = sunder_label_named(text.items);
    free(text.items);
    return label;
}

static bool meets_again(const sunder_pattern *pattern, bool *met)
{
    if (sunder_pattern_is_variable(pattern)) {
        const bool again = met[pattern->variable];
        met[pattern->variable] = true;
        return again;
    }
    for (uint32_t i = 0; i < sunder_pattern_child_count(pattern); i++)
        if (meets_again(&pattern->children[i], met))
            return true;
    return false;
}

bool sunder_pattern_repeats(const sunder_pattern *pattern)
{
    bool met[SUNDER_MAX_PATTERN_VARIABLES] = {0};
    return meets_again(pattern, met);
}

bool sunder_constraint_is_regular(const sunder_constraint *constraint)
{
    return constraint->kind == SUNDER_SEQUENCE ||
           (constraint->kind != SUNDER_ORDERED && !sunder_pattern_repeats(&constraint->pattern));
}

static void pack_pattern(sunder_buffer *out, const sunder_pattern *pattern)
{
    sunder_pack_word(out, pattern->label_count);
    for (uint32_t i = 0; i < pattern->label_count; i++)
        sunder_pack_word(out, pattern->labels[i]);
    sunder_pack_word(out, pattern->variable);
    sunder_pack_word(out, pattern->arity);
    for (uint32_t i = 0; i < sunder_pattern_child_count(pattern); i++)
        pack_pattern(out, &pattern->children[i]);
}

static sunder_pattern unpack_pattern(sunder_cursor *in, sunder_arena *arena)
{
    sunder_pattern pattern = {.label_count = (uint32_t)sunder_unpack_word(in)};
    sunder_label *labels = SUNDER_ARENA_NEW(arena, sunder_label, pattern.label_count);
    for (uint32_t i = 0; i < pattern.label_count; i++)
        labels[i] = sunder_unpack_word(in);
    pattern.variable = (uint32_t)sunder_unpack_word(in);
    pattern.arity = (uint32_t)sunder_unpack_word(in);
    const uint32_t count = sunder_pattern_child_count(&pattern);
    sunder_pattern *children = SUNDER_ARENA_NEW(arena, sunder_pattern, count);
    for (uint32_t i = 0; i < count; i++)
        children[i] = unpack_pattern(in, arena);
    pattern.labels = labels;
    pattern.children = children;
    return pattern;
}

void sunder_constraint_pack(sunder_buffer *out, const sunder_constraint *constraint)
{
    sunder_pack_word(out, constraint->kind);
    sunder_pack_word(out, constraint->redundant);
    pack_pattern(out, &constraint->pattern);
    pack_pattern(out, &constraint->other);
}

sunder_constraint sunder_constraint_unpack(sunder_cursor *in, sunder_arena *arena)
{
    sunder_constraint constraint = {.kind = sunder_unpack_word(in)};
    constraint.redundant = sunder_unpack_word(in);
    constraint.pattern = unpack_pattern(in, arena);
    constraint.other = unpack_pattern(in, arena);
    return constraint;
}
