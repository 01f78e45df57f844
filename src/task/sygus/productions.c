/* From the text of a grammar to its outline. */
#include "task/sygus/productions.h"

#include <stdlib.h>
#include <string.h>

#include "task/sygus/outline.h"
#include "task/sygus/terms.h"
#include "task/sygus/usual.h"

typedef struct reader {
    sunder_script *script;
    const sunder_expression *groups; /* each item is (name sort (rule ...)) */
    sunder_symbols names;
    sunder_sygus_outline outline; /* first one non-terminal for each group, then nameless ones */
    size_t rule_count;
    sunder_table head_keys; /* numbers `heads` */
    SUNDER_VECTOR(const sunder_term *) heads;
} reader;

/* What a rule weighs: its root, and each node below that has no weight of its own. */
typedef struct weighing {
    uint32_t root;
    uint32_t below;
    bool stated;
} weighing;

static const sunder_term *share_head(reader *in, const sunder_term *head)
{
    sunder_buffer key = {0};
    sunder_term_print(&key, head);
    if (head->kind == SUNDER_TERM_PRIMITIVE)
        sunder_pack_string(&key, head->primitive->type);
    const uint32_t number = sunder_table_intern(&in->head_keys, key.items, key.count);
    free(key.items);
    if (number == in->heads.count)
        SUNDER_PUSH(&in->heads, head);
    return in->heads.items[number];
}

static bool refuse_size(reader *in, const sunder_expression *place)
{
    return SUNDER_REFUSE(in->script, place,
                         "the grammar passes the limit of %d rules, or of %d non-terminals and "
                         "nested terms",
                         SUNDER_MAX_OUTLINE_RULES, SUNDER_MAX_OUTLINE_NONTERMINALS);
}

/* Adds to the rules of a choice, whose type it sets unless that is known. */
static bool offer(reader *in, sunder_sygus_choice *choice, const sunder_expression *place,
                  const sunder_type *type, sunder_sygus_rule production)
{
    if (++in->rule_count > SUNDER_MAX_OUTLINE_RULES)
        return refuse_size(in, place);
    if (production.head)
        production.head = share_head(in, production.head);
    SUNDER_PUSH(&choice->productions, production);
    choice->type = choice->type ? choice->type : type;
    return sunder_script_expect(in->script, place, choice->type, type);
}

static bool offer_leaf(reader *in, sunder_sygus_choice *choice, const sunder_expression *place,
                       sunder_typed_term leaf, weighing weights)
{
    return offer(in, choice, place, leaf.type,
                 (sunder_sygus_rule){.head = leaf.term, .weight = weights.root});
}

static bool is_class_of_leaves(const sunder_expression *rule)
{
    static const char *const names[] = {"Constant", "Variable", "InputVariable", "LocalVariable"};
    for (size_t i = 0; rule->count == 2 && i < SUNDER_LENGTH(names); i++)
        if (sunder_expression_starts_with(rule, names[i]))
            return true;
    return false;
}

/* No grammar here has a let, so there are no local variables. */
static bool read_class_of_leaves(reader *in, const sunder_expression *rule, weighing weights,
                                 sunder_sygus_choice *choice)
{
    sunder_script *script = in->script;
    const sunder_type *type = NULL;
    if (!sunder_script_sort(script, &rule->items[1], &type))
        return false;
    choice->type = choice->type ? choice->type : type;
    bool read = sunder_script_expect(script, rule, choice->type, type);
    if (sunder_expression_starts_with(rule, "Constant")) {
        const sunder_leaves constants = sunder_usual_constants(script, type);
        script->task->grammar_is_open |= !constants.complete;
        for (size_t i = 0; read && i < constants.count; i++)
            read = offer_leaf(in, choice, rule, constants.items[i], weights);
    } else if (!sunder_expression_starts_with(rule, "LocalVariable")) {
        for (uint32_t i = 0; read && i < script->signature.arity; i++) {
            const sunder_typed_term input =
                sunder_signature_input(&script->arena, &script->signature, i);
            read = !sunder_type_equal(input.type, type) ||
                   offer_leaf(in, choice, rule, input, weights);
        }
    }
    return read;
}

/* Of (! rule :weight N). Other attributes mean nothing here. */
static bool read_weight(reader *in, const sunder_expression *annotated, weighing *weights)
{
    for (size_t i = 2; i < annotated->count; i++) {
        const sunder_expression *keyword = &annotated->items[i];
        if (!keyword->atom || strcmp(keyword->atom, ":weight") != 0)
            continue;
        *weights = (weighing){.stated = true};
        if (!sunder_script_number(in->script, i + 1 < annotated->count ? keyword + 1 : keyword,
                                  SUNDER_MAX_RULE_WEIGHT, &weights->root))
            return false;
    }
    return true;
}

static bool read_rule(reader *in, const sunder_expression *rule, weighing weights,
                      sunder_sygus_choice *choice);

/* A term in the place of an argument gets a non-terminal of its own. */
static bool read_argument(reader *in, const sunder_expression *argument, uint32_t weight,
                          uint32_t *number)
{
    const sunder_symbol *named = sunder_symbols_find(&in->names, argument);
    if (named) {
        *number = named->number;
        return true;
    }
    sunder_sygus_choice choice = {0};
    const bool read = read_rule(in, argument, (weighing){weight, weight, false}, &choice);
    *number = (uint32_t)in->outline.count;
    SUNDER_PUSH(&in->outline, choice);
    if (!read || in->outline.count > SUNDER_MAX_OUTLINE_NONTERMINALS)
        return read && refuse_size(in, argument);
    return choice.productions.count > 0 ||
           SUNDER_REFUSE(in->script, argument, "this derives nothing: no input has that sort");
}

static bool read_application(reader *in, const sunder_expression *rule, weighing weights,
                             sunder_sygus_choice *choice)
{
    if (!sunder_script_check_call(in->script, rule))
        return false;
    sunder_sygus_rule production = {.arity = (uint32_t)rule->count - 1, .weight = weights.root};
    const sunder_type *types[SUNDER_MAX_ARITY];
    for (uint32_t i = 0; i < production.arity; i++) {
        if (!read_argument(in, &rule->items[i + 1], weights.below, &production.arguments[i]))
            return false;
        types[i] = in->outline.items[production.arguments[i]].type;
    }
    sunder_typed_term head;
    if (!sunder_script_operator(in->script, rule, types, &head))
        return false;
    production.head = head.term;
    return offer(in, choice, rule, head.type, production);
}

static bool read_rule(reader *in, const sunder_expression *rule, weighing weights,
                      sunder_sygus_choice *choice)
{
    if (rule->count > 1 && sunder_expression_starts_with(rule, "!"))
        return read_weight(in, rule, &weights) && read_rule(in, &rule->items[1], weights, choice);
    const sunder_symbol *named = sunder_symbols_find(&in->names, rule);
    if (named) {
        const sunder_sygus_rule chain = {.weight = weights.stated ? weights.root : 0,
                                         .arguments = {named->number}};
        return offer(in, choice, rule, named->meaning.type, chain);
    }
    if (is_class_of_leaves(rule))
        return read_class_of_leaves(in, rule, weights, choice);
    if (!rule->atom && !sunder_is_literal(rule))
        return read_application(in, rule, weights, choice);
    sunder_typed_term leaf;
    return sunder_script_term(in->script, rule, &in->script->signature, &leaf) &&
           offer_leaf(in, choice, rule, leaf, weights);
}

static bool declare_nonterminal(reader *in, const sunder_expression *group)
{
    if (group->count != 3 || group->items[2].atom)
        return SUNDER_REFUSE(in->script, group, "expected (non-terminal sort (rule ...))");
    if (in->outline.count == SUNDER_MAX_OUTLINE_NONTERMINALS)
        return refuse_size(in, group);
    sunder_symbol symbol = {.kind = SUNDER_SYMBOL_NONTERMINAL,
                            .number = (uint32_t)in->outline.count};
    if (!sunder_script_sort(in->script, &group->items[1], &symbol.meaning.type))
        return false;
    SUNDER_PUSH(&in->outline, (sunder_sygus_choice){.type = symbol.meaning.type});
    return sunder_script_declare(in->script, &in->names, group->items, symbol);
}

static bool read_groups(reader *in)
{
    const sunder_expression *groups = in->groups;
    if (groups->count == 0)
        return SUNDER_REFUSE(in->script, groups, "expected a list of non-terminals with rules");
    bool read = true;
    for (size_t i = 0; read && i < groups->count; i++)
        read = declare_nonterminal(in, &groups->items[i]);
    for (size_t i = 0; read && i < groups->count; i++) {
        const sunder_expression *rules = &groups->items[i].items[2];
        sunder_sygus_choice choice = in->outline.items[i];
        for (size_t j = 0; read && j < rules->count; j++)
            read = read_rule(in, &rules->items[j], (weighing){1, 1, false}, &choice);
        in->outline.items[i] = choice;
    }
    return read;
}

/* Version 2 lists the non-terminals ahead of their rules, and starts from the first. */
static bool check_listing(reader *in, const sunder_expression *listing, uint32_t *start)
{
    if (listing->count == 0)
        return SUNDER_REFUSE(in->script, listing, "expected a list of non-terminals with sorts");
    for (size_t i = listing->count; i-- > 0;) {
        const sunder_expression *pair = &listing->items[i];
        const sunder_type *type = NULL;
        if (pair->count != 2)
            return SUNDER_REFUSE(in->script, pair, "expected (non-terminal sort)");
        const sunder_symbol *named = sunder_symbols_find(&in->names, pair->items);
        if (!named)
            return SUNDER_REFUSE(in->script, pair,
                                 "the non-terminal %s derives nothing: it has no rules",
                                 sunder_leading_atom(pair));
        if (!sunder_script_sort(in->script, &pair->items[1], &type) ||
            !sunder_script_expect(in->script, pair, named->meaning.type, type))
            return false;
        *start = named->number;
    }
    return true;
}

static bool find_start(reader *in, uint32_t *start)
{
    const sunder_script *script = in->script;
    const sunder_symbol *named =
        sunder_symbols_find(&in->names, &(sunder_expression){.atom = "Start"});
    *start = named ? named->number : 0;
    return (script->goal->count < 6 || check_listing(in, &script->goal->items[4], start)) &&
           sunder_script_expect(in->script, &in->groups->items[*start],
                                sunder_type_result(script->signature.type),
                                in->outline.items[*start].type);
}

/* The last is blamed, since non-terminals tend to use those after them. */
static bool check_productive(reader *in)
{
    bool *productive = sunder_sygus_outline_productive(&in->outline);
    const sunder_expression *last = NULL;
    sunder_buffer others = {0};
    sunder_buffer_text(&others, "");
    for (size_t i = 0; i < in->groups->count; i++) {
        if (!productive[i] && last)
            sunder_buffer_format(&others, "%s%s", others.count ? ", " : "; nor does ",
                                 last->items->atom);
        last = productive[i] ? last : &in->groups->items[i];
    }
    const bool checked =
        !last || SUNDER_REFUSE(in->script, last, "the non-terminal %s derives nothing%s",
                               last->items->atom, others.items);
    free(others.items);
    free(productive);
    return checked;
}

bool sunder_script_grammar(sunder_script *script)
{
    const sunder_expression *goal = script->goal;
    reader in = {
        .script = script,
        .groups = goal->count > 4 ? &goal->items[goal->count - 1] : sunder_usual_grammar(script),
    };
    script->task->grammar_is_open = goal->count == 4;
    uint32_t start = 0;
    const bool read = read_groups(&in) && find_start(&in, &start) &&
                      (sunder_sygus_outline_unchain(&in.outline) || refuse_size(&in, in.groups)) &&
                      check_productive(&in);
    if (read)
        script->task->grammar =
            sunder_sygus_outline_grammar(&in.outline, start, script->signature.type);
    sunder_symbols_release(&in.names);
    sunder_sygus_outline_release(&in.outline);
    sunder_table_release(&in.head_keys);
    free(in.heads.items);
    return read;
}
