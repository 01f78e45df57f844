#include "search/deduce/itemizer.h"

#include <string.h>

#include "grammar/body.h"
#include "search/deduce/shrinker.h"

enum {
    MOST_ITEMS = 1000,
    /* On the items of a single list, whatever is computed from that list looks like a constant. */
    FEWEST_ROWS = 4,
    SETUP_WORK = 100000,
    LEAST_WORK = 4 * SETUP_WORK,
};

sunder_item_rules sunder_find_item_rules(const sunder_grammar *grammar)
{
    sunder_item_rules found = {0};
    SUNDER_EACH_RULE (rule, grammar, SUNDER_START) {
        const char *operation =
            rule->arity == 2 ? sunder_primitive_operation(rule->head->primitive) : "";
        const bool filters = strcmp(operation, "filter") == 0;
        if (!filters && strcmp(operation, "map") != 0)
            continue;
        SUNDER_EACH_RULE (function, grammar, rule->arguments[0])
            if (function->head->kind == SUNDER_TERM_LAMBDA)
                SUNDER_PUSH(&found, (sunder_item_rule){(uint32_t)(rule - grammar->rules),
                                                       (uint32_t)(function - grammar->rules),
                                                       .filters = filters});
    }
    return found;
}

static void end_search(sunder_itemizer *itemizer)
{
    sunder_search_free(itemizer->search);
    itemizer->search = NULL;
}

void sunder_itemizer_release(sunder_itemizer *itemizer)
{
    end_search(itemizer);
    free(itemizer->rules.items);
    free(itemizer->list.items);
    sunder_arena_release(&itemizer->arena);
    *itemizer = (sunder_itemizer){0};
}

void sunder_itemizer_start(sunder_itemizer *itemizer, sunder_pool *pool,
                           const sunder_selection *rows, uint32_t bound, uint64_t work)
{
    sunder_itemizer_release(itemizer);
    itemizer->pool = pool;
    itemizer->rows = rows;
    itemizer->rules = sunder_find_item_rules(pool->grammar);
    itemizer->bound = bound;
    itemizer->work = work;
}

static uint32_t list_nonterminal(const sunder_itemizer *itemizer, const sunder_item_rule *rule)
{
    return itemizer->pool->grammar->rules[rule->rule].arguments[1];
}

/* Says what the function must give on each item, unless `results` is NULL. Returns false if no
 * function turns the list into the output. */
static bool label(const sunder_item_rule *rule, const sunder_type *item, sunder_list list,
                  sunder_list output, sunder_example *results)
{
    if (list.length < output.length || (!rule->filters && list.length > output.length))
        return false;
    size_t made = 0;
    for (size_t i = 0; i < list.length; i++) {
        const bool stays =
            !rule->filters ||
            (made < output.length && sunder_value_equal(item, list.items[i], output.items[made]));
        if (results)
            results[i].output = rule->filters ? (sunder_value){stays} : output.items[i];
        made += stays;
    }
    return made == output.length;
}

static bool suits_the_columns(const sunder_itemizer *itemizer, const sunder_item_rule *rule,
                              uint32_t entry)
{
    sunder_pool *pool = itemizer->pool;
    const sunder_stock *stock = &pool->stocks[list_nonterminal(itemizer, rule)];
    for (uint32_t c = 0; c < pool->column_count; c++) {
        pool->work += 20;
        if (!label(rule, stock->type->element, *stock->columns[c][entry].list,
                   *sunder_pool_example(pool, pool->examples[c])->output.list, NULL))
            return false;
    }
    return true;
}

/* An example for each item of the list on the first rows. False if no function fits them. */
static bool gather_items(sunder_itemizer *itemizer, const sunder_type *item,
                         sunder_examples *examples)
{
    sunder_pool *pool = itemizer->pool;
    sunder_arena *arena = &itemizer->arena;
    const uint32_t arity = sunder_type_arity(pool->grammar->type);
    const sunder_term *term = sunder_grammar_term(pool->grammar, itemizer->list.items, arena);
    SUNDER_VECTOR(sunder_example) items = {0};
    const size_t most_of_row = MOST_ITEMS / SUNDER_MIN(itemizer->rows->count, FEWEST_ROWS);
    bool fits = true;
    for (size_t row = 0; fits && row < itemizer->rows->count && items.count < MOST_ITEMS; row++) {
        const sunder_example *whole = sunder_pool_example(pool, itemizer->rows->items[row]);
        sunder_value list;
        fits = sunder_pool_run(pool, term, itemizer->rows->items[row], whole->inputs, arena, &list);
        const size_t first = items.count;
        for (size_t i = 0; fits && i < list.list->length; i++) {
            sunder_value *inputs = SUNDER_ARENA_NEW(arena, sunder_value, arity + 1);
            memcpy(inputs, whole->inputs, arity * sizeof *inputs);
            inputs[arity] = list.list->items[i];
            SUNDER_PUSH(&items, (sunder_example){.inputs = inputs});
        }
        fits = fits && label(itemizer->rule, item, *list.list, *whole->output.list,
                             items.count > first ? items.items + first : NULL);
        items.count = SUNDER_MIN(items.count, first + most_of_row);
    }
    examples->count = (uint32_t)SUNDER_MIN(items.count, MOST_ITEMS);
    examples->items = sunder_arena_copy(arena, items.items, examples->count * sizeof *items.items);
    free(items.items);
    pool->work += (uint64_t)100 * examples->count;
    uint32_t one = 0;
    uint32_t other = 0;
    return fits && examples->count > 0 && !sunder_examples_contradict(examples, &one, &other);
}

/* Of the program without the lambda's body. */
static uint32_t level_around(const sunder_itemizer *itemizer)
{
    const sunder_pool *pool = itemizer->pool;
    return pool->levels.rules[itemizer->rule->rule] + pool->levels.rules[itemizer->rule->lambda] +
           sunder_pool_level_of(pool, itemizer->list.items, itemizer->list.count);
}

static bool hear_body(void *context, const sunder_find *find)
{
    sunder_itemizer *itemizer = context;
    if (find->passed < itemizer->item_count || !find->derivation)
        return !find->solution;
    sunder_derivation program = {0};
    SUNDER_PUSH(&program, itemizer->rule->rule);
    SUNDER_PUSH(&program, itemizer->rule->lambda);
    for (size_t i = 0, length = sunder_derivation_length(&itemizer->body, find->derivation);
         i < length; i++)
        SUNDER_PUSH(&program, itemizer->origins[find->derivation[i]]);
    sunder_derivation_append(&program, itemizer->list.items, itemizer->list.count);
    if (sunder_propose(itemizer->pool, &program) == SUNDER_FITS)
        itemizer->bound = SUNDER_MIN(
            itemizer->bound, sunder_pool_level_of(itemizer->pool, program.items, program.count));
    free(program.items);
    return !find->solution;
}

static void start_search(sunder_itemizer *itemizer, sunder_item_rule *rule, uint32_t entry)
{
    sunder_pool *pool = itemizer->pool;
    const uint32_t lists = list_nonterminal(itemizer, rule);
    const uint32_t body = pool->grammar->rules[rule->lambda].arguments[0];
    const sunder_type *item = pool->stocks[lists].type->element;
    itemizer->rule = rule;
    itemizer->list.count = 0;
    sunder_pool_derive(pool, lists, entry, &itemizer->list);
    if (level_around(itemizer) + pool->levels.lowest[body] >= itemizer->bound) {
        rule->next_entry = UINT32_MAX;
        return;
    }
    sunder_arena_reset(&itemizer->arena);
    itemizer->body =
        sunder_grammar_of_body(pool->grammar, body, item, &itemizer->arena, &itemizer->origins);
    pool->work += 10 * (uint64_t)itemizer->body.rule_count;
    sunder_problem problem = {
        .grammar = &itemizer->body,
        .examples.type = itemizer->body.type,
        .settings = pool->judge->problem->settings,
        .listener = hear_body,
        .context = itemizer,
    };
    if (!gather_items(itemizer, item, &problem.examples))
        return;
    itemizer->item_count = problem.examples.count;
    problem.settings.solutions = 0;
    problem.settings.memory = pool->memory / 2;
    problem.settings.max_cost = (itemizer->bound - 1 - level_around(itemizer)) * pool->levels.unit;
    itemizer->search = sunder_search_new(&problem, &(sunder_share){.count = 1}, &(sunder_error){0});
    itemizer->search_ends = pool->work + itemizer->work / ++rule->rank;
    pool->work += SETUP_WORK;
}

/* The rule whose next list makes the cheapest program, among those that still deserve one. */
static sunder_item_rule *next_rule(const sunder_itemizer *itemizer)
{
    const sunder_pool *pool = itemizer->pool;
    sunder_item_rule *best = NULL;
    uint32_t lowest = UINT32_MAX;
    for (size_t i = 0; i < itemizer->rules.count; i++) {
        sunder_item_rule *rule = &itemizer->rules.items[i];
        const sunder_stock *stock = &pool->stocks[list_nonterminal(itemizer, rule)];
        if (rule->next_entry < stock->count && itemizer->work / (rule->rank + 1) >= LEAST_WORK &&
            pool->levels.rules[rule->rule] + stock->levels[rule->next_entry] < lowest) {
            best = rule;
            lowest = pool->levels.rules[rule->rule] + stock->levels[rule->next_entry];
        }
    }
    return best;
}

bool sunder_itemizer_advance(sunder_itemizer *itemizer)
{
    sunder_pool *pool = itemizer->pool;
    if (itemizer->search) {
        if (!sunder_search_work(itemizer->search, UINT64_MAX, &pool->work) ||
            pool->work >= itemizer->search_ends)
            end_search(itemizer);
        return true;
    }
    sunder_item_rule *rule = next_rule(itemizer);
    if (rule && suits_the_columns(itemizer, rule, rule->next_entry++))
        start_search(itemizer, rule, rule->next_entry - 1);
    return rule != NULL;
}
