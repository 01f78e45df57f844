#include "search/lanes/plan.h"

#include <stdlib.h>

#include "base/table.h"
#include "lang/plugin/registry.h"
#include "search/lanes/forward.h"
#include "search/lanes/residual.h"
#include "search/lanes/routine.h"
#include "search/lanes/screens.h"

/* What a grammar asks of packed lanes. */
typedef struct demands {
    bool packs;    /* every type and primitive has a packed form */
    bool partial;  /* some value can be undefined, or is a list */
    bool guards;   /* some rule can hide that */
    bool one_tier; /* its values cannot start narrow and be computed again if they overflow */
    uint32_t bits; /* that the widest value may need */
} demands;

/* The rules that apply one primitive to as many arguments. They share their recipes. */
typedef struct use {
    const sunder_rule *rule;
    sunder_recipe *recipes;
} use;

typedef SUNDER_VECTOR(use) use_list;

static use_list find_uses(const sunder_grammar *grammar, const sunder_recipe **by_rule,
                          sunder_arena *arena)
{
    use_list uses = {0};
    sunder_table known = {0};
    for (uint32_t r = 0; r < grammar->rule_count; r++) {
        const sunder_rule *rule = &grammar->rules[r];
        by_rule[r] = NULL;
        if (rule->head->kind != SUNDER_TERM_PRIMITIVE)
            continue;
        /* A primitive has more bytes than arguments. */
        const uintptr_t key = (uintptr_t)rule->head->primitive + rule->arity;
        const uint32_t number = sunder_table_intern(&known, &key, sizeof key);
        if (number >= uses.count)
            SUNDER_PUSH(&uses,
                        (use){rule, SUNDER_ARENA_NEW(arena, sunder_recipe, SUNDER_PACKED_TIERS)});
        by_rule[r] = uses.items[number].recipes;
    }
    sunder_table_release(&known);
    return uses;
}

/* It has no kernel unless the primitive has one of its own. */
static sunder_recipe own_recipe(const sunder_rule *rule, const sunder_tier *tier,
                                sunder_arena *arena)
{
    const sunder_primitive *primitive = rule->head->primitive;
    sunder_recipe recipe = {.sizes = primitive->sizes};
    if (rule->arity < primitive->arity)
        return recipe;
    if (primitive->body) {
        recipe.routine = sunder_routine_compile(primitive, tier, arena);
        recipe.kernel = recipe.routine ? sunder_routine_run : NULL;
    } else if (primitive->import) {
        recipe.kernel = primitive->import->definition->slice ? tier->slice : NULL;
    } else {
        const sunder_named_kernel *entry = sunder_tier_find(tier, primitive);
        recipe.kernel = entry ? entry->kernel : NULL;
    }
    return recipe;
}

static sunder_recipe packed_recipe(const sunder_rule *rule, const sunder_tier *tier,
                                   sunder_arena *arena)
{
    const sunder_primitive *primitive = rule->head->primitive;
    sunder_recipe recipe = own_recipe(rule, tier, arena);
    if (!recipe.kernel && rule->arity == primitive->arity) {
        recipe.signature = sunder_forward_signature(primitive, arena);
        recipe.kernel = recipe.signature ? tier->forward : NULL;
    }
    return recipe;
}

static sunder_recipe boxed_recipe(const sunder_rule *rule, const sunder_tier *boxed,
                                  const sunder_tier *widest, sunder_arena *arena)
{
    sunder_recipe recipe = own_recipe(rule, widest, arena);
    const sunder_named_kernel *entry =
        recipe.kernel ? sunder_tier_find(widest, rule->head->primitive) : NULL;
    if (recipe.routine || recipe.kernel == widest->slice || (entry && entry->scalar))
        recipe.on_numbers = recipe.kernel;
    recipe.kernel = boxed->any_primitive;
    recipe.screen = sunder_screen_find(rule->head->primitive);
    return recipe;
}

static void note_type(demands *all, const sunder_type *type)
{
    const bool list = type->kind == SUNDER_TYPE_LIST;
    all->packs &= list ? type->element->kind == SUNDER_TYPE_INT : sunder_type_is_scalar(type);
    all->partial |= list;
    all->one_tier |= type->kind == SUNDER_TYPE_BITVECTOR;
    all->bits = SUNDER_MAX(all->bits, sunder_type_bits(type));
}

static void note_rule(demands *all, const sunder_rule *rule, const sunder_tier *widest,
                      bool hopeful, sunder_arena *scratch)
{
    all->guards |= sunder_rule_is_guard(rule);
    if (!all->packs)
        return;
    const sunder_recipe recipe = packed_recipe(rule, widest, scratch);
    if (!recipe.kernel || (recipe.signature &&
                           sunder_may_lengthen(rule->head->primitive, widest, hopeful, scratch))) {
        all->packs = false;
    } else if (recipe.routine) {
        all->partial |= !recipe.routine->total;
        all->one_tier = true;
        all->bits = SUNDER_MAX(all->bits, recipe.routine->bits);
    } else {
        const sunder_named_kernel *entry = sunder_tier_find(widest, rule->head->primitive);
        all->partial |= !entry || !entry->total;
    }
}

static demands find_demands(const sunder_grammar *grammar, const use_list *uses,
                            const sunder_tier *widest, sunder_packing packing)
{
    demands all = {.packs = packing != SUNDER_PACK_NEVER};
    for (uint32_t n = 0; n < grammar->nonterminal_count; n++)
        note_type(&all, grammar->nonterminals[n].type);
    /* A packed kernel makes no list longer than the inputs, but a literal may be. */
    for (uint32_t r = 0; r < grammar->rule_count; r++) {
        const sunder_term *head = grammar->rules[r].head;
        all.packs &= head->kind != SUNDER_TERM_LITERAL || sunder_type_is_scalar(head->literal.type);
    }
    sunder_arena scratch = {0};
    for (size_t i = 0; i < uses->count; i++)
        note_rule(&all, uses->items[i].rule, widest, packing == SUNDER_PACK_HOPEFULLY, &scratch);
    sunder_arena_release(&scratch);
    return all;
}

static sunder_plan choose_tiers(demands all, const sunder_tier *const *packed)
{
    /* A packed lane cannot say that it is undefined, which a guard needs to know. */
    if (!all.packs || (all.guards && all.partial))
        return (sunder_plan){
            .tiers = packed + SUNDER_PACKED_TIERS, .tier_count = 1, .guarded = all.guards};
    if (!all.one_tier)
        return (sunder_plan){.tiers = packed, .tier_count = SUNDER_PACKED_TIERS};
    while ((*packed)->bits < all.bits)
        packed++;
    return (sunder_plan){.tiers = packed, .tier_count = 1};
}

/* Such a grammar has functions, and so is boxed. */
static void add_forms(const sunder_grammar *grammar, const sunder_tier *boxed,
                      const sunder_recipe **by_rule, sunder_arena *arena)
{
    for (uint32_t n = 0; n < grammar->nonterminal_count; n++)
        SUNDER_EACH_RULE (rule, grammar, n) {
            const sunder_term_kind kind = rule->head->kind;
            if (kind != SUNDER_TERM_BOUND && kind != SUNDER_TERM_LAMBDA &&
                (grammar->nonterminals[n].bound == 0 || rule->arity == 0))
                continue;
            const sunder_recipe **place = &by_rule[rule - grammar->rules];
            sunder_recipe recipe = *place ? **place : (sunder_recipe){0};
            recipe.kernel = boxed->any_form;
            recipe.form = sunder_form_make(grammar, rule, arena);
            *place = sunder_arena_copy(arena, &recipe, sizeof recipe);
        }
}

sunder_plan sunder_plan_make(const sunder_grammar *grammar, sunder_kernels build,
                             sunder_packing packing, sunder_arena *arena)
{
    const sunder_tier *const *packed = sunder_packed_tiers(build);
    const sunder_tier *widest = packed[SUNDER_PACKED_TIERS - 1];
    const sunder_recipe **by_rule =
        SUNDER_ARENA_NEW(arena, const sunder_recipe *, grammar->rule_count);
    const use_list uses = find_uses(grammar, by_rule, arena);
    const demands all = find_demands(grammar, &uses, widest, packing);

    sunder_plan plan = choose_tiers(all, packed);
    plan.recipes = by_rule;
    for (size_t i = 0; i < uses.count; i++)
        for (uint32_t t = 0; t < plan.tier_count; t++) {
            const sunder_rule *rule = uses.items[i].rule;
            const sunder_tier *tier = plan.tiers[t];
            uses.items[i].recipes[t] = tier->bits ? packed_recipe(rule, tier, arena)
                                                  : boxed_recipe(rule, tier, widest, arena);
        }
    free(uses.items);
    add_forms(grammar, plan.tiers[0], by_rule, arena);
    return plan;
}
