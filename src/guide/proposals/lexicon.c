#include "guide/proposals/lexicon.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "lang/smt/names.h"

/* What models carry over from other languages. */
static const char *const synonyms[][2] = {
    {"str.concat", "str.++"},
    {"str.append", "str.++"},
    {"string-append", "str.++"},
    {"++", "str.++"},
    {"str.length", "str.len"},
    {"string-length", "str.len"},
    {"str.substring", "str.substr"},
    {"str.index_of", "str.indexof"},
    {"str.charat", "str.at"},
    {"str.from.int", "int.to.str"},
    {"==", "="},
};

/* No name has a space, so these keys are apart. */
static void write_numbered(sunder_buffer *key, sunder_term_kind kind, uint32_t number)
{
    sunder_buffer_format(key, "%d %u", kind, number);
}

/* The one name of all that an operator goes by. */
static void write_operation(sunder_buffer *key, const char *name)
{
    for (size_t i = 0; i < SUNDER_LENGTH(synonyms); i++)
        if (strcasecmp(name, synonyms[i][0]) == 0)
            name = synonyms[i][1];
    const sunder_smt_name *meaning = sunder_smt_next_meaning(name, NULL);
    sunder_buffer_text(key, "operation ");
    sunder_buffer_text(key, meaning && meaning->operation ? meaning->operation : name);
    for (size_t i = 0; i < key->count; i++)
        key->items[i] = (char)tolower((unsigned char)key->items[i]);
}

/* Gives the key that meaning, or else one of its own, unless it has one. Empties the key. */
static sunder_word define(sunder_lexicon *lexicon, sunder_word meaning)
{
    const uint32_t number =
        sunder_table_intern(&lexicon->names, lexicon->key.items, lexicon->key.count);
    if (number == lexicon->meanings.count)
        SUNDER_PUSH(&lexicon->meanings, meaning == SUNDER_NO_WORD ? number : meaning);
    lexicon->key.count = 0;
    return lexicon->meanings.items[number];
}

static sunder_word define_head(sunder_lexicon *lexicon, const sunder_term *head, uint32_t bound)
{
    sunder_buffer *key = &lexicon->key;
    sunder_term plain = *head;
    plain.spelling = NULL;
    if (head->kind == SUNDER_TERM_LAMBDA)
        write_numbered(key, head->kind, head->parameters);
    else if (head->kind == SUNDER_TERM_BOUND)
        write_numbered(key, head->kind, bound - 1 - head->index);
    else if (head->kind == SUNDER_TERM_INPUT)
        write_numbered(key, head->kind, head->index);
    else
        sunder_term_print(key, &plain);
    const sunder_word word = define(lexicon, SUNDER_NO_WORD);
    if (head->spelling || head->kind == SUNDER_TERM_INPUT)
        sunder_term_print(key, head);
    else if (head->kind == SUNDER_TERM_PRIMITIVE)
        write_operation(key, head->primitive->name);
    if (key->count > 0)
        define(lexicon, word);
    return word;
}

sunder_lexicon sunder_lexicon_of(const sunder_grammar *grammar)
{
    sunder_lexicon lexicon = {.words = SUNDER_NEW(sunder_word, grammar->rule_count)};
    sunder_table heads = {0}; /* numbers `words`; many rules share a head */
    SUNDER_VECTOR(sunder_word) words = {0};
    for (uint32_t i = 0; i < grammar->nonterminal_count; i++)
        SUNDER_EACH_RULE (rule, grammar, i) {
            const uint32_t bound = grammar->nonterminals[i].bound;
            const uintptr_t head[] = {(uintptr_t)rule->head, bound};
            const uint32_t number = sunder_table_intern(&heads, head, sizeof head);
            if (number >= words.count)
                SUNDER_PUSH(&words, define_head(&lexicon, rule->head, bound));
            lexicon.words[rule - grammar->rules] = words.items[number];
        }
    lexicon.arities = SUNDER_NEW(uint32_t, lexicon.names.count);
    for (uint32_t i = 0; i < grammar->rule_count; i++) {
        uint32_t *arity = &lexicon.arities[lexicon.words[i]];
        *arity = SUNDER_MAX(*arity, grammar->rules[i].arity);
    }
    sunder_table_release(&heads);
    free(words.items);
    return lexicon;
}

void sunder_lexicon_release(sunder_lexicon *lexicon)
{
    free(lexicon->words);
    sunder_table_release(&lexicon->names);
    free(lexicon->meanings.items);
    free(lexicon->arities);
    free(lexicon->key.items);
    sunder_arena_release(&lexicon->arena);
}

static sunder_word look_up(const sunder_lexicon *lexicon, const char *name, size_t length)
{
    uint32_t number = 0;
    return sunder_table_find(&lexicon->names, name, length, &number)
               ? lexicon->meanings.items[number]
               : SUNDER_NO_WORD;
}

sunder_word sunder_lexicon_find(sunder_lexicon *lexicon, const char *name)
{
    const sunder_word word = look_up(lexicon, name, strlen(name));
    if (word != SUNDER_NO_WORD)
        return word;
    sunder_buffer *key = &lexicon->key;
    key->count = 0;
    sunder_arena_reset(&lexicon->arena);
    const sunder_term *term =
        isalpha((unsigned char)*name) ? NULL : sunder_term_named(&lexicon->arena, name);
    if (term && term->kind == SUNDER_TERM_LITERAL)
        sunder_term_print(key, term);
    else
        write_operation(key, name);
    return look_up(lexicon, key->items, key->count);
}

sunder_word sunder_lexicon_numbered(sunder_lexicon *lexicon, sunder_term_kind kind, uint32_t number)
{
    lexicon->key.count = 0;
    write_numbered(&lexicon->key, kind, number);
    return look_up(lexicon, lexicon->key.items, lexicon->key.count);
}
