#include "guide/sketch/outline.h"

#include <stdlib.h>
#include <string.h>

/* Numbers a text. A literal may be spelt in several ways, which all get one number. */
static uint32_t name_of_text(sunder_easel *easel, const char *text)
{
    const sunder_term *term = sunder_term_named(&easel->arena, text);
    sunder_buffer plain = {0};
    if (term && term->kind == SUNDER_TERM_LITERAL)
        sunder_term_print(&plain, term);
    else
        sunder_buffer_text(&plain, text);
    const uint32_t name = sunder_table_intern(&easel->names, plain.items, plain.count);
    free(plain.items);
    return name;
}

/* For a lambda by its number of parameters, or a bound name by its index. No text has a 0 byte. */
static uint32_t name_of_binding(sunder_easel *easel, sunder_term_kind kind, size_t number)
{
    const uint64_t key[] = {kind, number};
    return sunder_table_intern(&easel->names, key, sizeof key);
}

static uint32_t name_of_head(sunder_easel *easel, const sunder_term *head)
{
    if (head->kind == SUNDER_TERM_LAMBDA)
        return name_of_binding(easel, head->kind, head->parameters);
    if (head->kind == SUNDER_TERM_BOUND)
        return name_of_binding(easel, head->kind, head->index);
    sunder_buffer text = {0};
    sunder_term_print(&text, head);
    const uint32_t name = name_of_text(easel, text.items);
    free(text.items);
    return name;
}

sunder_easel sunder_easel_of(const sunder_grammar *grammar)
{
    sunder_easel easel = {.grammar = grammar};
    easel.rule_names = SUNDER_ARENA_NEW(&easel.arena, uint32_t, grammar->rule_count);
    sunder_table heads = {0};
    uint32_t *head_names = SUNDER_NEW(uint32_t, grammar->rule_count);
    for (uint32_t i = 0; i < grammar->rule_count; i++) {
        const uintptr_t address = (uintptr_t)grammar->rules[i].head;
        const uint32_t known = heads.count;
        const uint32_t head = sunder_table_intern(&heads, &address, sizeof address);
        if (head == known)
            head_names[head] = name_of_head(&easel, grammar->rules[i].head);
        easel.rule_names[i] = head_names[head];
    }
    free(head_names);
    sunder_table_release(&heads);
    return easel;
}

void sunder_easel_release(sunder_easel *easel)
{
    free((void *)easel->strokes.items);
    sunder_table_release(&easel->names);
    sunder_arena_release(&easel->arena);
}

const sunder_expression *sunder_sketch_form(sunder_arena *arena, const char *text,
                                            sunder_error *error)
{
    sunder_expression all;
    if (!sunder_expression_read(arena, text, &all, error))
        return NULL;
    if (all.count == 0)
        sunder_fail_at(error, text, text, "expected a program with holes, such as (SORT ?)");
    if (all.count > 1)
        sunder_fail_at(error, text, all.items[1].place,
                       "text after the sketch; a call is written (f x ?)");
    return all.count == 1 ? all.items : NULL;
}

typedef struct reader {
    sunder_easel *easel;
    const char *text;
    SUNDER_VECTOR(const char *) bound; /* the nearest last */
    sunder_error *error;
} reader;

static uint32_t name_of_form(reader *in, const sunder_expression *form)
{
    if (form->atom && strcmp(form->atom, SUNDER_HOLE) == 0)
        return SUNDER_ANY_NAME;
    for (size_t i = 0; form->atom && i < in->bound.count; i++)
        if (strcmp(in->bound.items[in->bound.count - 1 - i], form->atom) == 0)
            return name_of_binding(in->easel, SUNDER_TERM_BOUND, i);
    return name_of_text(in->easel, sunder_expression_text(&in->easel->arena, form));
}

static bool holds_only_words(const sunder_expression *form)
{
    for (size_t i = 0; i < form->count; i++)
        if (!form->items[i].atom)
            return false;
    return true;
}

static bool read_stroke(reader *in, const sunder_expression *form, sunder_stroke *stroke);

static bool read_children(reader *in, const sunder_expression *forms, size_t count,
                          sunder_stroke *stroke)
{
    sunder_stroke *children = SUNDER_ARENA_NEW(&in->easel->arena, sunder_stroke, count);
    stroke->children = children;
    stroke->arity = (uint32_t)count;
    for (size_t i = 0; i < count; i++)
        if (!read_stroke(in, &forms[i], &children[i]))
            return false;
    return true;
}

static bool read_lambda(reader *in, const sunder_expression *form, sunder_stroke *stroke)
{
    if (form->count != 3 || form->items[1].count == 0 || !holds_only_words(&form->items[1]))
        return sunder_fail_at(in->error, in->text, form->place, "expected (lambda (x ...) body)");
    const sunder_expression *names = &form->items[1];
    stroke->head = name_of_binding(in->easel, SUNDER_TERM_LAMBDA, names->count);
    for (size_t i = 0; i < names->count; i++)
        SUNDER_PUSH(&in->bound, names->items[i].atom);
    const bool read = read_children(in, &form->items[2], 1, stroke);
    in->bound.count -= names->count;
    return read;
}

static bool read_stroke(reader *in, const sunder_expression *form, sunder_stroke *stroke)
{
    *stroke = (sunder_stroke){form, (uint32_t)in->easel->strokes.count, .leaf = SUNDER_NO_NAME,
                              .head = SUNDER_NO_NAME};
    SUNDER_PUSH(&in->easel->strokes, stroke);
    if (sunder_expression_starts_with(form, "let"))
        return sunder_fail_at(in->error, in->text, form->place,
                              "a sketch cannot hold a let; write its terms out");
    if (sunder_expression_starts_with(form, "lambda"))
        return read_lambda(in, form, stroke);
    const bool is_leaf = form->atom || sunder_expression_starts_with(form, "list");
    if (is_leaf || holds_only_words(form))
        stroke->leaf = name_of_form(in, form);
    if (is_leaf)
        return true;
    if (form->count < 2)
        return sunder_fail_at(in->error, in->text, form->place,
                              "expected a function and its arguments in the parentheses");
    stroke->head = name_of_form(in, form->items);
    return read_children(in, form->items + 1, form->count - 1, stroke);
}

const sunder_stroke *sunder_easel_read(sunder_easel *easel, const char *text, sunder_error *error)
{
    reader in = {.easel = easel, .text = text, .error = error};
    const sunder_expression *form = sunder_sketch_form(&easel->arena, text, error);
    sunder_stroke *root = SUNDER_ARENA_NEW(&easel->arena, sunder_stroke, 1);
    const bool read = form && read_stroke(&in, form, root);
    free((void *)in.bound.items);
    return read ? root : NULL;
}

bool sunder_stroke_admits(const sunder_easel *easel, const sunder_stroke *stroke,
                          const sunder_rule *rule)
{
    const uint32_t name = easel->rule_names[rule - easel->grammar->rules];
    if (rule->arity == 0)
        return name == stroke->leaf;
    return rule->arity == stroke->arity &&
           (name == stroke->head || (stroke->head == SUNDER_ANY_NAME && sunder_rule_callee(rule)));
}

bool sunder_strokes_clash(const sunder_stroke *a, const sunder_stroke *b)
{
    if (sunder_is_hole(a) || sunder_is_hole(b) || (a->leaf == b->leaf && a->leaf != SUNDER_NO_NAME))
        return false;
    if (a->arity == 0 || a->arity != b->arity ||
        (a->head != b->head && a->head != SUNDER_ANY_NAME && b->head != SUNDER_ANY_NAME))
        return true;
    for (uint32_t i = 0; i < a->arity; i++)
        if (sunder_strokes_clash(&a->children[i], &b->children[i]))
            return true;
    return false;
}

/* Whether it could be a literal such as (- 1): those hold no holes. */
static bool may_be_leaf(const sunder_stroke *stroke)
{
    for (uint32_t i = 0; i < stroke->arity; i++)
        if (sunder_is_hole(&stroke->children[i]))
            return false;
    return stroke->leaf != SUNDER_NO_NAME;
}

bool sunder_stroke_covers(const sunder_stroke *general, const sunder_stroke *special)
{
    if (sunder_is_hole(general))
        return true;
    if ((may_be_leaf(special) && general->leaf != special->leaf) ||
        general->head != special->head || general->arity != special->arity)
        return false;
    for (uint32_t i = 0; i < general->arity; i++)
        if (!sunder_stroke_covers(&general->children[i], &special->children[i]))
            return false;
    return true;
}
