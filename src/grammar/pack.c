/* A grammar as bytes. Types and heads are written where they first occur, and later by number. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/table.h"
#include "grammar/grammar.h"

/* Packs the number of `object`, and says whether its content must follow. */
static bool pack_reference(sunder_buffer *out, sunder_table *seen, const void *object)
{
    const uint32_t known = seen->count;
    const uint32_t number = sunder_table_intern(seen, &object, sizeof object);
    sunder_pack_word(out, number);
    return number == known;
}

static void pack_type(sunder_buffer *out, sunder_table *seen, const sunder_type *type)
{
    if (!pack_reference(out, seen, type))
        return;
    sunder_buffer text = {0};
    sunder_type_print(&text, type);
    sunder_pack_string(out, text.items);
    free(text.items);
}

static void pack_head(sunder_buffer *out, sunder_table *seen, const sunder_term *head)
{
    if (pack_reference(out, seen, head))
        sunder_term_pack(out, head);
}

void sunder_grammar_pack(sunder_buffer *out, const sunder_grammar *grammar)
{
    sunder_table seen = {0};
    pack_type(out, &seen, grammar->type);
    sunder_pack_word(out, grammar->nonterminal_count);
    for (uint32_t i = 0; i < grammar->nonterminal_count; i++) {
        const sunder_nonterminal *nonterminal = &grammar->nonterminals[i];
        pack_type(out, &seen, nonterminal->type);
        sunder_pack_word(out, nonterminal->first_rule);
        sunder_pack_word(out, nonterminal->rule_count);
        sunder_pack_string(out, nonterminal->parent ? nonterminal->parent : "");
        sunder_pack_word(out, nonterminal->position);
        sunder_pack_word(out, (uint64_t)nonterminal->bound << 32 | nonterminal->depth);
        sunder_pack_word(out, (uint64_t)nonterminal->scope << 32 | nonterminal->size);
    }
    sunder_pack_word(out, (uint64_t)grammar->rider_size << 32 | grammar->rule_count);
    if (grammar->rider)
        sunder_buffer_add(out, grammar->rider, grammar->rider_size);
    for (uint32_t i = 0; i < grammar->rule_count; i++) {
        const sunder_rule *rule = &grammar->rules[i];
        pack_head(out, &seen, rule->head);
        sunder_pack_word(out, (uint64_t)rule->cost);
        sunder_pack_word(out, rule->arity);
        sunder_buffer_add(out, rule->arguments, rule->arity * sizeof *rule->arguments);
    }
    sunder_table_release(&seen);
}

typedef struct unpacker {
    sunder_cursor *in;
    sunder_arena *arena;
    SUNDER_VECTOR(const void *) seen;
} unpacker;

static uint32_t unpack_number(unpacker *u)
{
    return (uint32_t)sunder_unpack_word(u->in);
}

static void unpack_pair(unpacker *u, uint32_t *high, uint32_t *low)
{
    const uint64_t word = sunder_unpack_word(u->in);
    *high = (uint32_t)(word >> 32);
    *low = (uint32_t)word;
}

static const sunder_type *unpack_type(unpacker *u)
{
    const uint32_t number = unpack_number(u);
    if (number < u->seen.count)
        return u->seen.items[number];
    sunder_error error;
    const sunder_type *type = sunder_type_parse(u->arena, sunder_unpack_string(u->in), &error);
    assert(type);
    SUNDER_PUSH(&u->seen, type);
    return type;
}

static const sunder_term *unpack_head(unpacker *u)
{
    const uint32_t number = unpack_number(u);
    if (number == u->seen.count)
        SUNDER_PUSH(&u->seen, sunder_term_unpack(u->in, u->arena));
    return u->seen.items[number];
}

static void unpack_nonterminal(unpacker *u, sunder_nonterminal *nonterminal)
{
    nonterminal->type = unpack_type(u);
    nonterminal->first_rule = unpack_number(u);
    nonterminal->rule_count = unpack_number(u);
    const char *parent = sunder_unpack_string(u->in);
    nonterminal->parent = *parent ? sunder_arena_string(u->arena, parent, strlen(parent)) : NULL;
    nonterminal->position = unpack_number(u);
    unpack_pair(u, &nonterminal->bound, &nonterminal->depth);
    unpack_pair(u, &nonterminal->scope, &nonterminal->size);
}

static void unpack_rule(unpacker *u, sunder_rule *rule)
{
    rule->head = unpack_head(u);
    rule->cost = (sunder_cost)sunder_unpack_word(u->in);
    rule->arity = unpack_number(u);
    uint32_t *arguments = SUNDER_ARENA_NEW(u->arena, uint32_t, rule->arity);
    sunder_unpack_bytes(u->in, arguments, rule->arity * sizeof *arguments);
    rule->arguments = arguments;
}

sunder_grammar *sunder_grammar_unpack(sunder_cursor *in)
{
    sunder_grammar *grammar = SUNDER_NEW(sunder_grammar, 1);
    unpacker u = {.in = in, .arena = &grammar->arena};
    grammar->type = unpack_type(&u);
    grammar->nonterminal_count = unpack_number(&u);
    grammar->nonterminals =
        SUNDER_ARENA_NEW(u.arena, sunder_nonterminal, grammar->nonterminal_count);
    for (uint32_t i = 0; i < grammar->nonterminal_count; i++)
        unpack_nonterminal(&u, &grammar->nonterminals[i]);
    uint32_t rider_size = 0;
    unpack_pair(&u, &rider_size, &grammar->rule_count);
    sunder_grammar_set_rider(grammar, in->next, rider_size);
    in->next += rider_size;
    grammar->rules = SUNDER_ARENA_NEW(u.arena, sunder_rule, grammar->rule_count);
    for (uint32_t i = 0; i < grammar->rule_count; i++)
        unpack_rule(&u, &grammar->rules[i]);
    free(u.seen.items);
    return grammar;
}
