/* (define (name parameter…) body) and (define name term), with ": type" before the body or not. */
#include <stdlib.h>
#include <string.h>

#include "lang/dsl/reader.h"
#include "lang/infer.h"
#include "lang/reserved.h"

/* A primitive is copied and sent with all that it uses, which could double at each definition. */
enum {
    MAX_EXPANDED_SIZE = 5000
};

typedef struct definition {
    const sunder_expression *name;
    sunder_listing source;
    const sunder_term *body;
    const sunder_type *type;
} definition;

/* Of `word`, which follows the words from `first` on. */
static bool check_name(sunder_dsl_reader *in, const sunder_expression *first,
                       const sunder_expression *word)
{
    if (!sunder_is_name(word) || (word == first && sunder_is_reserved(word->atom)))
        return SUNDER_DSL_FAIL(in, word, "'%s' cannot be a name: it has a meaning of its own",
                               sunder_expression_text(&in->dsl->arena, word));
    for (const sunder_expression *other = first + 1; other < word; other++)
        if (strcmp(other->atom, word->atom) == 0)
            return SUNDER_DSL_FAIL(in, word, "two parameters are called '%s'", word->atom);
    return true;
}

static bool read_heading(sunder_dsl_reader *in, const sunder_expression *heading, definition *self)
{
    const size_t count = heading->count ? heading->count - 1 : 0;
    if (count > SUNDER_MAX_ARITY)
        return SUNDER_DSL_FAIL(in, heading, "a definition takes at most %d parameters",
                               SUNDER_MAX_ARITY);
    for (size_t i = 0; i <= count; i++)
        if (!check_name(in, self->name, self->name + i))
            return false;
    self->source.parameters = self->name + 1;
    self->source.parameter_count = count;
    return true;
}

/* Reads the text between two places as a type. NULL on failure. */
static const sunder_type *read_annotation(sunder_dsl_reader *in, const char *start, const char *end)
{
    /* One line without comments, so that a column in it is a distance from `start`. */
    char *line = sunder_arena_string(&in->dsl->arena, start, (size_t)(end - start));
    bool comment = false;
    for (char *next = line; *next; next++) {
        comment = *next == ';' || (comment && *next != '\n' && *next != '\r');
        if (comment || *next == '\n')
            *next = ' ';
    }
    sunder_error cause;
    const sunder_type *type = sunder_type_parse(&in->dsl->arena, line, &cause);
    if (!type)
        sunder_fail_at(in->error, in->file->text, start + cause.column - 1, "%s", cause.message);
    return type;
}

static bool find_type(sunder_dsl_reader *in, const sunder_expression *form, definition *self)
{
    sunder_arena *arena = &in->dsl->arena;
    self->type = sunder_listing_infer(arena, &self->source, self->body, NULL,
                                      (uint32_t)self->source.parameter_count, in->error);
    if (!self->type && in->error->line == 0) {
        const sunder_error cause = *in->error;
        SUNDER_DSL_FAIL(in, self->name, "%s", cause.message);
    }
    if (!self->type || form->count == 3)
        return self->type != NULL;
    const sunder_type *declared =
        read_annotation(in, form->items[3].place, form->items[form->count - 1].place);
    if (!declared)
        return false;
    if (!sunder_type_is_instance(declared, self->type))
        return SUNDER_DSL_FAIL(in, &form->items[3], "'%s' is declared %s, but its body makes it %s",
                               self->name->atom, sunder_type_text(arena, declared),
                               sunder_type_text(arena, self->type));
    self->type = declared;
    return true;
}

/* Takes the term's size, with all definitions written out, from `room`. */
static bool fits(const sunder_term *term, int *room)
{
    if (term->kind == SUNDER_TERM_PRIMITIVE && term->primitive->body)
        return --*room >= 0 && fits(term->primitive->body, room);
    if (term->kind == SUNDER_TERM_LITERAL)
        *room -= (int)sunder_value_size(term->literal.type, term->literal.value);
    else
        --*room;
    for (uint32_t i = 0; i < term->count && *room >= 0; i++)
        fits(term->children[i], room);
    return *room >= 0;
}

/* A primitive takes all the arguments of its type, so a body that is a function gets the rest. */
static const sunder_term *apply_to_inputs(sunder_arena *arena, const sunder_term *body,
                                          uint32_t first, uint32_t end)
{
    if (first == end)
        return body;
    const uint32_t count = 1 + end - first;
    const sunder_term **children = SUNDER_ARENA_NEW(arena, const sunder_term *, count);
    children[0] = body;
    for (uint32_t i = 1; i < count; i++) {
        const sunder_term input = {.kind = SUNDER_TERM_INPUT, .index = first + i - 1};
        children[i] = sunder_arena_copy(arena, &input, sizeof input);
    }
    const sunder_term call = {.kind = SUNDER_TERM_APPLY, .count = count, .children = children};
    return sunder_arena_copy(arena, &call, sizeof call);
}

static bool add_definition(sunder_dsl_reader *in, const definition *self)
{
    sunder_arena *arena = &in->dsl->arena;
    const char *name = self->name->atom;
    const char *type = sunder_type_text(arena, self->type);
    const uint32_t arity = sunder_type_arity(self->type);
    int room = MAX_EXPANDED_SIZE;
    if (arity > SUNDER_MAX_ARITY)
        return SUNDER_DSL_FAIL(in, self->name, "'%s' takes %u arguments; the limit is %d", name,
                               arity, SUNDER_MAX_ARITY);
    if (!sunder_type_parse(arena, type, in->error))
        return SUNDER_DSL_FAIL(in, self->name, "the type of '%s' is too large: %s", name, type);
    if (!fits(self->body, &room))
        return SUNDER_DSL_FAIL(in, self->name,
                               "with the definitions that it uses written out, '%s' passes the "
                               "size limit of %d",
                               name, MAX_EXPANDED_SIZE);
    const sunder_term *body =
        apply_to_inputs(arena, self->body, (uint32_t)self->source.parameter_count, arity);
    const sunder_term term = {.kind = SUNDER_TERM_PRIMITIVE,
                              .primitive = sunder_primitive_define(arena, name, type, arity, body)};
    return sunder_dsl_add_entry(in, self->name, sunder_arena_copy(arena, &term, sizeof term));
}

bool sunder_dsl_read_definition(sunder_dsl_reader *in, const sunder_expression *item)
{
    const sunder_expression *parts = item->items;
    if (item->count != 3 && !(item->count > 4 && parts[2].atom && strcmp(parts[2].atom, ":") == 0))
        return SUNDER_DSL_FAIL(in, item,
                               "expected (define (name x ...) body), or (define (name x ...) : "
                               "type body)");
    definition self = {
        .name = parts[1].count ? parts[1].items : &parts[1],
        .source = {.text = in->file->text, .vocabulary = &in->dsl->vocabulary},
    };
    if (!read_heading(in, &parts[1], &self))
        return false;
    self.body = sunder_term_read(&in->dsl->arena, &self.source, &parts[item->count - 1], in->error);
    const bool read = self.body && find_type(in, item, &self) && add_definition(in, &self);
    free(self.source.calls.items);
    return read;
}
