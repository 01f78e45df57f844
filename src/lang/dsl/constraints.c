/* (constraints …) and (redundant …). */
#include <stdlib.h>
#include <string.h>

#include "lang/dsl/reader.h"

enum {
    MAX_CONSTRAINTS = 1000,
    MAX_NODES = 64, /* in one constraint */
};

typedef struct parser {
    sunder_dsl_reader *in;
    const char *variables[SUNDER_MAX_PATTERN_VARIABLES];
    uint32_t variable_count;
    bool closed; /* no new variable may come */
    uint32_t nodes;
} parser;

#define FAIL(p, ...) SUNDER_DSL_FAIL((p)->in, __VA_ARGS__)

static bool is_variable(const sunder_expression *item)
{
    return item->atom && *item->atom == '?';
}

static bool read_variable(parser *p, const sunder_expression *item, sunder_pattern *pattern)
{
    const bool nameless = item->atom[1] == '\0';
    uint32_t number = 0;
    while (number < p->variable_count &&
           (nameless || strcmp(p->variables[number], item->atom) != 0))
        number++;
    *pattern = (sunder_pattern){.variable = number};
    if (number < p->variable_count)
        return true;
    if (p->closed)
        return FAIL(p, item, "'%s' names nothing in the pattern", item->atom);
    if (number == SUNDER_MAX_PATTERN_VARIABLES)
        return FAIL(p, item, "more than the limit of %u variables", number);
    p->variables[p->variable_count++] = item->atom;
    return true;
}

/* Inputs, and constants that may be mined, are no entries. */
static const sunder_term *leaf_named(parser *p, const sunder_expression *item)
{
    const sunder_term *term =
        item->atom ? sunder_term_parse(&p->in->dsl->arena, item->atom, &(sunder_error){0}) : NULL;
    const bool mines = p->in->dsl->mined_integers || p->in->dsl->mined_strings;
    return term && (term->kind == SUNDER_TERM_INPUT || (mines && term->kind == SUNDER_TERM_LITERAL))
               ? term
               : NULL;
}

static bool read_label(parser *p, const sunder_expression *item, uint32_t arity,
                       sunder_label *label)
{
    const char *name = sunder_expression_text(&p->in->dsl->arena, item);
    const sunder_dsl_entry *entry = sunder_dsl_find_entry(p->in, item);
    const sunder_term *term = entry ? entry->term : leaf_named(p, item);
    const bool lambda = strcmp(name, SUNDER_LAMBDA_NAME) == 0;
    if (!term && !lambda && strcmp(name, SUNDER_BOUND_NAME) != 0)
        return FAIL(p, item, "'%s' is not in this DSL", name);
    const uint32_t most = entry ? sunder_type_arity(entry->type) : lambda;
    if (arity != SUNDER_ANY_ARITY && arity > most)
        return FAIL(p, item, "'%s' takes %u argument%s, not %u", name, most, most == 1 ? "" : "s",
                    arity);
    *label = term ? sunder_label_of(term) : sunder_label_named(name);
    return true;
}

static bool read_labels(parser *p, const sunder_expression *items, size_t count, uint32_t arity,
                        sunder_pattern *pattern)
{
    sunder_label *labels = SUNDER_ARENA_NEW(&p->in->dsl->arena, sunder_label, count);
    *pattern = (sunder_pattern){labels, (uint32_t)count, .arity = arity};
    for (size_t i = 0; i < count; i++)
        if (!read_label(p, &items[i], arity, &labels[i]))
            return false;
    return true;
}

static bool is_choice(const sunder_expression *item)
{
    return item->count > 1 && sunder_expression_starts_with(item, "one-of");
}

static bool read_head(parser *p, const sunder_expression *item, uint32_t arity,
                      sunder_pattern *pattern)
{
    if (++p->nodes > MAX_NODES)
        return FAIL(p, item, "more than the limit of %d nodes in one constraint", MAX_NODES);
    return is_choice(item) ? read_labels(p, item->items + 1, item->count - 1, arity, pattern)
                           : read_labels(p, item, 1, arity, pattern);
}

static bool read_node(parser *p, const sunder_expression *item, sunder_pattern *pattern)
{
    return read_head(p, item, SUNDER_ANY_ARITY, pattern);
}

typedef bool part_reader(parser *p, const sunder_expression *item, sunder_pattern *pattern);

static bool read_children(parser *p, const sunder_expression *items, size_t count,
                          part_reader *read, sunder_pattern *parent)
{
    sunder_pattern *children = SUNDER_ARENA_NEW(&p->in->dsl->arena, sunder_pattern, count);
    parent->children = children;
    parent->arity = (uint32_t)count;
    for (size_t i = 0; i < count; i++)
        if (!read(p, &items[i], &children[i]))
            return false;
    return true;
}

static bool read_pattern(parser *p, const sunder_expression *item, sunder_pattern *pattern)
{
    if (is_variable(item))
        return read_variable(p, item, pattern);
    if (item->count < 2 || is_choice(item) || sunder_dsl_find_entry(p->in, item))
        return read_head(p, item, 0, pattern);
    return read_head(p, item->items, (uint32_t)item->count - 1, pattern) &&
           read_children(p, item->items + 1, item->count - 1, read_pattern, pattern);
}

/* The forms. Each is given what follows its name. */
typedef bool form_reader(parser *p, const sunder_expression *items, size_t count,
                         sunder_constraint *out);

static bool read_subtree(parser *p, const sunder_expression *items, size_t count,
                         sunder_constraint *out)
{
    (void)count;
    if (is_variable(items))
        return FAIL(p, items, "a variable alone matches every program");
    p->closed = read_pattern(p, items, &out->pattern);
    return p->closed;
}

static bool read_name(parser *p, const sunder_expression *items, size_t count,
                      sunder_constraint *out)
{
    (void)count;
    return read_node(p, items, &out->pattern);
}

static bool read_operand(parser *p, const sunder_expression *item, sunder_pattern *pattern)
{
    return is_variable(item) ? read_variable(p, item, pattern)
                             : FAIL(p, item, "expected a variable of the pattern, such as ?a");
}

static bool read_ordered(parser *p, const sunder_expression *items, size_t count,
                         sunder_constraint *out)
{
    return read_subtree(p, items, 1, out) &&
           read_children(p, items + 1, count - 1, read_operand, &out->other);
}

static bool read_same(parser *p, const sunder_expression *items, size_t count,
                      sunder_constraint *out)
{
    (void)count;
    if (!out->redundant)
        return FAIL(p, items, "(same ...) belongs in (redundant ...)");
    return read_subtree(p, items, 1, out) && read_pattern(p, items + 1, &out->other);
}

static bool read_sequence(parser *p, const sunder_expression *items, size_t count,
                          sunder_constraint *out)
{
    const sunder_expression *last = &items[count - 1];
    const bool ignores = sunder_expression_starts_with(last, "ignore");
    if (!read_children(p, items, count - ignores, read_node, &out->pattern) ||
        (ignores &&
         !read_labels(p, last->items + 1, last->count - 1, SUNDER_ANY_ARITY, &out->other)))
        return false;
    for (uint32_t i = 0; i < out->pattern.arity; i++)
        for (uint32_t j = 0; j < out->other.label_count; j++)
            if (sunder_pattern_lists(&out->pattern.children[i], out->other.labels[j]))
                return FAIL(p, &last->items[1 + j], "a sequence cannot ignore its own members");
    return true;
}

static const struct form {
    const char *name;
    const char *usage;
    sunder_constraint_kind kind;
    form_reader *read;
    size_t fewest;
    size_t most;
} forms[] = {
    {"forbid", "PATTERN", SUNDER_FORBID, read_subtree, 1, 1},
    {"ordered", "PATTERN ?a ?b ...", SUNDER_ORDERED, read_ordered, 3, MAX_NODES},
    {"contains", "NAME", SUNDER_CONTAINS, read_name, 1, 1},
    {"contains-subtree", "PATTERN", SUNDER_CONTAINS, read_subtree, 1, 1},
    {"unique", "NAME", SUNDER_UNIQUE, read_name, 1, 1},
    {"forbid-sequence", "NAME NAME ... (ignore NAME ...)", SUNDER_SEQUENCE, read_sequence, 2,
     MAX_NODES},
    {"same", "PATTERN REPLACEMENT", SUNDER_SAME, read_same, 2, 2},
};

static bool read_constraint(sunder_dsl_reader *in, const sunder_expression *item, bool redundant)
{
    const struct form *form = forms;
    while (form < forms + SUNDER_LENGTH(forms) && !sunder_expression_starts_with(item, form->name))
        form++;
    if (form == forms + SUNDER_LENGTH(forms))
        return SUNDER_DSL_FAIL(in, item,
                               "expected (forbid ...), (ordered ...), (contains ...), "
                               "(contains-subtree ...), (unique ...), (forbid-sequence ...) or "
                               "(same ...)");
    if (item->count - 1 < form->fewest || item->count - 1 > form->most)
        return SUNDER_DSL_FAIL(in, item, "expected (%s %s)", form->name, form->usage);
    if (in->dsl->constraints.count == MAX_CONSTRAINTS)
        return SUNDER_DSL_FAIL(in, item, "more than the limit of %d constraints", MAX_CONSTRAINTS);
    sunder_constraint constraint = {.kind = form->kind, .redundant = redundant};
    if (!form->read(&(parser){.in = in}, item->items + 1, item->count - 1, &constraint))
        return false;
    SUNDER_PUSH(&in->dsl->constraints, constraint);
    return true;
}

bool sunder_dsl_read_constraint(sunder_dsl_reader *in, const sunder_expression *item)
{
    return read_constraint(in, item, false);
}

bool sunder_dsl_read_redundancy(sunder_dsl_reader *in, const sunder_expression *item)
{
    return read_constraint(in, item, true);
}
