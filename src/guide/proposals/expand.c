#include "guide/proposals/expand.h"

#include <stdlib.h>
#include <string.h>

#include "base/names.h"
#include "guide/proposals/proposal.h"
#include "lang/smt/names.h"

enum {
    /* Of expressions visited and names bound, since each `let` can double a tree. */
    MAX_STEPS = 4096,
    MAX_NAMES = 64,
    /* Of a string that is made of the grammar's constants. */
    MAX_PIECES = 4,
    MAX_PIECED_SIZE = 32,
    MAX_EXPRESSIONS = 64,
};

/* A name, before those that lie further out. */
typedef struct binding {
    const struct binding *outer;
    const char *name;
    const sunder_expression *value; /* or the definition of a helper; NULL if it is just a word */
    const struct binding *names;    /* that the value can see */
    sunder_word word;
    uint32_t outer_count;
} binding;

typedef struct context {
    const binding *names;
    uint32_t depth;
    uint32_t bound; /* by the lambdas around it */
} context;

typedef struct expander {
    sunder_lexicon *lexicon;
    sunder_arena *arena;
    int steps; /* left */
} expander;

static const sunder_phrase UNKNOWN = {.word = SUNDER_NO_WORD};

#define IS_AMONG(atom, ...) \
    ((atom) && sunder_is_among(atom, (const char *const[]){__VA_ARGS__, NULL}))
#define IS_FORM(form, ...) ((form)->count > 2 && IS_AMONG((form)->items->atom, __VA_ARGS__))

static bool is_function(const sunder_expression *form)
{
    return IS_FORM(form, "define-fun", "define-fun-rec", "define", "defun", "lambda", "λ");
}

static const sunder_expression *last_of(const sunder_expression *list)
{
    return &list->items[list->count - 1];
}

/* Of x or (x ...). */
static const char *name_of(const sunder_expression *item)
{
    return item->count > 0 ? item->items->atom : item->atom;
}

/* Takes ((x Int) (y Int)), (x Int y Int) and (x y), and Scheme's (define (f x y) ...). */
static uint32_t list_parameters(const sunder_expression *function,
                                const char *names[SUNDER_MAX_ARITY])
{
    const bool nameless = IS_FORM(function, "lambda", "λ");
    const sunder_expression *list = &function->items[1];
    const size_t first = !nameless && !list->atom;
    if (nameless && list->atom) {
        names[0] = list->atom;
        return 1;
    }
    if (list->atom && function->count > 3)
        list++;
    uint32_t count = 0;
    for (size_t i = first; i < list->count && count < SUNDER_MAX_ARITY; i++) {
        const char *name = name_of(&list->items[i]);
        if (name && !IS_AMONG(name, "String", "Int", "Bool", "BitVec", "_"))
            names[count++] = name;
    }
    return count;
}

static void bind(expander *e, const binding **names, binding name)
{
    name.outer = *names;
    name.outer_count = *names ? (*names)->outer_count + 1 : 0;
    if (name.name && name.outer_count < MAX_NAMES && e->steps-- > 0)
        *names = sunder_arena_copy(e->arena, &name, sizeof name);
}

static const binding *look_up(const binding *names, const char *name)
{
    while (names && strcmp(names->name, name) != 0)
        names = names->outer;
    return names;
}

static sunder_phrase expand(expander *e, const sunder_expression *form, context at);

static sunder_phrase call(expander *e, sunder_word word, const sunder_expression *arguments,
                          size_t count, context at)
{
    count = SUNDER_MIN(count, (size_t)SUNDER_MAX(e->steps, 0));
    const sunder_phrase phrase = {word, (uint32_t)count,
                                  .arguments = SUNDER_ARENA_NEW(e->arena, sunder_phrase, count)};
    e->steps -= (int)count;
    at.depth++;
    for (size_t i = 0; i < count; i++)
        phrase.arguments[i] = expand(e, &arguments[i], at);
    return phrase;
}

/* `lone` is the argument that stays beside the call of the rest: 0 or 1. */
static sunder_phrase chain(expander *e, sunder_word word, const sunder_expression *arguments,
                           size_t count, size_t lone, context at)
{
    if (count == 1 || at.depth == SUNDER_MAX_PROPOSAL_DEPTH)
        return expand(e, arguments, at);
    const sunder_phrase phrase = {word, 2,
                                  .arguments = SUNDER_ARENA_NEW(e->arena, sunder_phrase, 2)};
    at.depth++;
    phrase.arguments[lone] = expand(e, &arguments[lone * (count - 1)], at);
    phrase.arguments[!lone] = chain(e, word, arguments + !lone, count - 1, lone, at);
    return phrase;
}

static sunder_phrase expand_operator(expander *e, const char *name, const sunder_expression *form,
                                     context at)
{
    const sunder_word word = sunder_lexicon_find(e->lexicon, name);
    const size_t count = form->count - 1;
    if (count > 2 && word != SUNDER_NO_WORD && e->lexicon->arities[word] == 2) {
        /* To the right, so that proposals which start alike agree from the root. */
        if (word == sunder_lexicon_find(e->lexicon, "str.++"))
            return chain(e, word, form->items + 1, count, 0, at);
        for (const sunder_smt_name *each = NULL; (each = sunder_smt_next_meaning(name, each));)
            if (each->form == SUNDER_SMT_LEFT || each->form == SUNDER_SMT_LIST)
                return chain(e, word, form->items + 1, count, 1, at);
    }
    return call(e, word, form->items + 1, count, at);
}

/* Binds the parameters to inputs, or to those of a lambda. Returns how many there are. */
static uint32_t bind_parameters(expander *e, const sunder_expression *function,
                                sunder_term_kind kind, context *at)
{
    const char *names[SUNDER_MAX_ARITY];
    const uint32_t count = list_parameters(function, names);
    for (uint32_t i = 0; i < count; i++)
        bind(e, &at->names,
             (binding){.name = names[i],
                       .word = sunder_lexicon_numbered(e->lexicon, kind, at->bound + i)});
    return count;
}

static sunder_phrase expand_lambda(expander *e, const sunder_expression *form, context at)
{
    const uint32_t count = bind_parameters(e, form, SUNDER_TERM_BOUND, &at);
    at.bound += count;
    return call(e, sunder_lexicon_numbered(e->lexicon, SUNDER_TERM_LAMBDA, count), last_of(form), 1,
                at);
}

/* Each name sees those before it, as models expect whichever `let` they write. */
static sunder_phrase expand_let(expander *e, const sunder_expression *form, context at)
{
    const sunder_expression *list = last_of(form) - 1;
    const bool lone = list->count > 0 && list->items->atom;
    for (size_t i = 0; i < (lone ? 1 : list->count) && e->steps-- > 0; i++) {
        const sunder_expression *pair = lone ? list : &list->items[i];
        if (pair->count > 1)
            bind(e, &at.names,
                 (binding){.name = name_of(pair), .value = last_of(pair), .names = at.names});
    }
    return expand(e, last_of(form), at);
}

static sunder_phrase expand_helper(expander *e, const binding *helper,
                                   const sunder_expression *form, context at)
{
    const char *parameters[SUNDER_MAX_ARITY];
    const uint32_t count = list_parameters(helper->value, parameters);
    const binding *outside = at.names;
    at.names = helper->names;
    for (uint32_t i = 0; i < count && i + 1 < form->count; i++)
        bind(e, &at.names,
             (binding){.name = parameters[i], .value = &form->items[i + 1], .names = outside});
    return expand(e, last_of(helper->value), at);
}

/* The longest start of `text` that is a constant, as a literal; NULL if there is none. */
static const char *find_piece(expander *e, const char *text, size_t length)
{
    char literal[MAX_PIECED_SIZE + sizeof "\"\""] = "\"";
    memcpy(literal + 1, text, length);
    for (; length > 0 && e->steps-- > 0; length--) {
        memcpy(literal + 1 + length, "\"", sizeof "\"");
        if (sunder_lexicon_find(e->lexicon, literal) != SUNDER_NO_WORD)
            return sunder_arena_string(e->arena, literal, length + 2);
    }
    return NULL;
}

/* A string that the grammar lacks, such as ", ", may be a few that it has. */
static sunder_phrase piece_together(expander *e, const char *literal, context at)
{
    const sunder_word join = sunder_lexicon_find(e->lexicon, "str.++");
    const char *text = literal + 1;
    const char *end = text + strcspn(text, "\"\\");
    if (join == SUNDER_NO_WORD || end[1] || end == text || end - text > MAX_PIECED_SIZE)
        return UNKNOWN;
    sunder_expression pieces[MAX_PIECES];
    size_t count = 0;
    for (; text < end; text += strlen(pieces[count++].atom) - 2) {
        const char *piece = count < MAX_PIECES ? find_piece(e, text, (size_t)(end - text)) : NULL;
        if (!piece)
            return UNKNOWN;
        pieces[count] = (sunder_expression){.atom = piece};
    }
    at.names = NULL;
    return chain(e, join, pieces, count, 0, at);
}

static sunder_phrase expand_atom(expander *e, const sunder_expression *form, context at)
{
    const binding *name = look_up(at.names, form->atom);
    if (!name || !name->value) {
        const sunder_word word = name ? name->word : sunder_lexicon_find(e->lexicon, form->atom);
        return word == SUNDER_NO_WORD && *form->atom == '"' ? piece_together(e, form->atom, at)
                                                            : (sunder_phrase){.word = word};
    }
    const char *parameters[SUNDER_MAX_ARITY];
    if (is_function(name->value) && list_parameters(name->value, parameters) == 0)
        return expand_helper(e, name, form, at);
    at.names = name->names;
    return expand(e, name->value, at);
}

/* Of a head or a constant that is written as a list, such as (_ extract 7 0) or (- 1). */
static const char *compound_name(expander *e, const sunder_expression *form)
{
    if (form->count < 2 || form->count > SUNDER_MAX_ARITY ||
        !IS_AMONG(form->items->atom, "_", "-", "list"))
        return NULL;
    for (size_t i = 1; i < form->count; i++)
        if (!form->items[i].atom)
            return NULL;
    if (*form->items->atom != '-')
        return sunder_expression_text(e->arena, form);
    const size_t size = strlen(form->items[1].atom) + 1;
    char *negative = SUNDER_ARENA_NEW(e->arena, char, 1 + size);
    *negative = '-';
    memcpy(negative + 1, form->items[1].atom, size);
    return form->count == 2 ? negative : NULL;
}

static sunder_phrase expand(expander *e, const sunder_expression *form, context at)
{
    if (e->steps-- <= 0 || at.depth == SUNDER_MAX_PROPOSAL_DEPTH)
        return UNKNOWN;
    if (form->atom)
        return expand_atom(e, form, at);
    if (form->count < 2)
        return form->count ? expand(e, form->items, at) : UNKNOWN;
    if (IS_FORM(form, "let", "let*", "letrec"))
        return expand_let(e, form, at);
    if (is_function(form))
        return expand_lambda(e, form, at);
    const char *name = compound_name(e, form);
    const sunder_word constant = name ? sunder_lexicon_find(e->lexicon, name) : SUNDER_NO_WORD;
    if (constant != SUNDER_NO_WORD)
        return (sunder_phrase){.word = constant};
    name = form->items->atom ? form->items->atom : compound_name(e, form->items);
    if (!name)
        return call(e, SUNDER_NO_WORD, form->items, form->count, at);
    const binding *helper = look_up(at.names, name);
    if (helper && helper->value && is_function(helper->value))
        return expand_helper(e, helper, form, at);
    return expand_operator(e, name, form, at);
}

/* Any function may be the program, and is a helper to those after it. */
static sunder_phrase expand_outermost(expander *e, const sunder_expression *form,
                                      const binding **helpers)
{
    context at = {.names = *helpers};
    if (!is_function(form))
        return expand(e, form, at);
    if (!IS_FORM(form, "lambda", "λ"))
        bind(e, helpers,
             (binding){.name = name_of(&form->items[1]), .value = form, .names = *helpers});
    bind_parameters(e, form, SUNDER_TERM_INPUT, &at);
    return expand(e, last_of(form), at);
}

static bool repeats_task(const sunder_expression *form)
{
    return form->count > 0 && IS_AMONG(form->items->atom, "set-logic", "synth-fun", "declare-var",
                                       "constraint", "check-synth", "assert");
}

sunder_phrase sunder_expand_completion(const sunder_expression *all, sunder_lexicon *lexicon,
                                       int *steps, sunder_arena *arena)
{
    expander e = {lexicon, arena, SUNDER_MIN(*steps, MAX_STEPS)};
    *steps -= e.steps;
    sunder_phrase programs = {.word = SUNDER_NO_WORD,
                              .arguments = SUNDER_ARENA_NEW(arena, sunder_phrase, MAX_EXPRESSIONS)};
    const binding *helpers = NULL;
    /* A long text comes to its answer at the end. */
    for (size_t i = all->count - SUNDER_MIN(all->count, MAX_EXPRESSIONS); i < all->count; i++)
        if (!repeats_task(&all->items[i]))
            programs.arguments[programs.count++] = expand_outermost(&e, &all->items[i], &helpers);
    *steps += SUNDER_MAX(e.steps, 0);
    return programs;
}
