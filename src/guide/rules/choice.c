#include "guide/rules/choice.h"

enum {
    LARGEST_NAMED = 12,
    DEAREST_RANK = 8, /* bits */
};

sunder_topic sunder_head_topic(const sunder_evidence *evidence, const sunder_term *head)
{
    const sunder_topic kind = sunder_topic_with(0, head->kind);
    switch (head->kind) {
    case SUNDER_TERM_PRIMITIVE:
        return sunder_topic_named(kind, head->primitive->name);
    case SUNDER_TERM_LITERAL:
        return sunder_value_hash(head->literal.type, head->literal.value,
                                 sunder_type_topic(head->literal.type));
    case SUNDER_TERM_INPUT:
        return evidence->input_topics[head->index];
    case SUNDER_TERM_BOUND:
        return sunder_topic_with(kind, head->index);
    default:
        return kind;
    }
}

sunder_topic sunder_slot_below(sunder_topic above, const sunder_rule *rule, sunder_topic head,
                               uint32_t position)
{
    if (rule->head->kind == SUNDER_TERM_LAMBDA)
        return sunder_topic_named(above, "body");
    return sunder_topic_with(head, rule->arity * SUNDER_MAX_ARITY + position);
}

sunder_context sunder_context_of(const sunder_grammar *grammar, uint32_t nonterminal,
                                 sunder_topic slot)
{
    sunder_context context = {slot, grammar->nonterminals[nonterminal].bound > 0, false};
    if (slot != SUNDER_SLOT_ANY)
        return context;
    SUNDER_EACH_RULE (rule, grammar, nonterminal)
        if (rule->arity > 0)
            return context;
    context.has_leaves_only = true;
    return context;
}

void sunder_context_describe(sunder_context context, sunder_features *features)
{
    const uint32_t traits = 2 * context.is_in_lambda + context.has_leaves_only;
    sunder_features_add(features, sunder_topic_with(0, traits), SUNDER_FULL_WEIGHT);
    sunder_features_add(features, sunder_topic_with(context.slot, traits), SUNDER_FULL_WEIGHT);
    sunder_features_end_bag(features, sunder_topic_named(context.slot, "slot"));
}

sunder_topic sunder_symbol_topic(const sunder_topic *types, uint32_t owner, const sunder_rule *rule,
                                 sunder_topic head)
{
    sunder_topic symbol = sunder_topic_with(head, types[owner]);
    for (uint32_t i = 0; i < rule->arity; i++)
        symbol = sunder_topic_with(symbol, types[rule->arguments[i]]);
    return symbol;
}

/* Other constants are seldom the same in two tasks, so nothing can be learned of their names. */
static bool is_common(const sunder_term *literal)
{
    const sunder_value value = literal->literal.value;
    if (literal->literal.type->kind == SUNDER_TYPE_STRING)
        return value.string->length <= 1;
    return sunder_type_is_scalar(literal->literal.type) && value.integer >= -LARGEST_NAMED &&
           value.integer <= LARGEST_NAMED;
}

/* How much dearer it is than the cheapest constant, which tells what mining made of it. */
static uint64_t rank_of(const sunder_grammar *grammar, uint32_t owner, const sunder_rule *literal)
{
    sunder_cost least = literal->cost;
    SUNDER_EACH_RULE (rule, grammar, owner)
        if (rule->head->kind == SUNDER_TERM_LITERAL)
            least = SUNDER_MIN(least, rule->cost);
    return (uint64_t)SUNDER_MIN((literal->cost - least + SUNDER_BIT / 4) / SUNDER_BIT,
                                DEAREST_RANK);
}

void sunder_symbol_describe(const sunder_evidence *evidence, const sunder_grammar *grammar,
                            uint32_t owner, const sunder_rule *rule, sunder_topic symbol,
                            sunder_features *features)
{
    const sunder_term *head = rule->head;
    if (head->kind != SUNDER_TERM_LITERAL) {
        const sunder_topic name = sunder_head_topic(evidence, head);
        sunder_features_add(features, symbol, SUNDER_FULL_WEIGHT);
        sunder_features_end_bag(features, sunder_topic_with(name, rule->arity));
        return;
    }
    const sunder_topic constant =
        sunder_topic_named(sunder_type_topic(head->literal.type), "constant");
    sunder_evidence_for(evidence, head, features);
    sunder_features_add(features, sunder_topic_with(constant, rank_of(grammar, owner, rule)),
                        SUNDER_FULL_WEIGHT);
    sunder_features_end_bag(features, is_common(head) ? symbol : constant);
}

sunder_topic *sunder_type_topics(const sunder_grammar *grammar)
{
    sunder_topic *topics = SUNDER_NEW(sunder_topic, grammar->nonterminal_count);
    for (uint32_t i = 0; i < grammar->nonterminal_count; i++)
        topics[i] = sunder_type_topic(grammar->nonterminals[i].type);
    return topics;
}
