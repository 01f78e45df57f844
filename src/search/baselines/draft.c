#include "search/baselines/draft.h"

#include <stdlib.h>

void sunder_draft_init(sunder_draft *draft, sunder_search *search, sunder_scale scale)
{
    const sunder_prefixes *share = search->share.prefixes;
    *draft = (sunder_draft){
        .search = search,
        .budget.left = search->problem.settings.memory,
        .whole = sunder_prefix_empty(),
        .prefixes = share ? *share : (sunder_prefixes){&draft->whole, 1},
    };
    draft->moves =
        sunder_moves_make(search->problem.grammar, &draft->prefixes, scale, &draft->budget);
    SUNDER_PUSH(&draft->holes, draft->moves.root);
}

void sunder_draft_release(sunder_draft *draft)
{
    sunder_moves_release(&draft->moves);
    free(draft->stages.items);
    free(draft->holes.items);
    free(draft->rules.items);
}

uint32_t sunder_draft_first(const sunder_draft *draft)
{
    if (draft->holes.count == 0)
        return SUNDER_NO_MOVE;
    const uint32_t *first = &draft->moves.first[draft->holes.items[draft->holes.count - 1]];
    return first[0] < first[1] ? first[0] : SUNDER_NO_MOVE;
}

uint32_t sunder_draft_sibling(const sunder_draft *draft, uint32_t move)
{
    const sunder_moves *moves = &draft->moves;
    return move + 1 < moves->first[moves->all.items[move].owner + 1] ? move + 1 : SUNDER_NO_MOVE;
}

sunder_stage sunder_draft_peek(const sunder_draft *draft, uint32_t move)
{
    const sunder_move *next = &draft->moves.all.items[move];
    const size_t depth = draft->stages.count;
    const sunder_stage last = depth ? draft->stages.items[depth - 1] : (sunder_stage){0};
    return (sunder_stage){sunder_level_after(SUNDER_SCALE_COST, last.cost, next->cost),
                          sunder_level_after(draft->moves.scale, last.level, next->level), move};
}

bool sunder_draft_push(sunder_draft *draft, sunder_stage stage)
{
    const sunder_move *move = &draft->moves.all.items[stage.move];
    const sunder_prefix added = draft->stages.count == 0
                                    ? draft->prefixes.items[move->source]
                                    : (sunder_prefix){.rules = &move->source, .rule_count = 1};
    if (!SUNDER_AFFORD(&draft->budget, &draft->stages, 1) ||
        !SUNDER_AFFORD(&draft->budget, &draft->holes, move->hole_count) ||
        !SUNDER_AFFORD(&draft->budget, &draft->rules, added.rule_count))
        return false;
    draft->stages.items[draft->stages.count++] = stage;
    for (uint32_t i = 0; i < added.rule_count; i++)
        draft->rules.items[draft->rules.count++] = added.rules[i];
    draft->holes.count--;
    for (uint32_t i = move->hole_count; i-- > 0;)
        draft->holes.items[draft->holes.count++] = move->holes[i];
    return true;
}

uint32_t sunder_draft_pop(sunder_draft *draft)
{
    const uint32_t last = draft->stages.items[--draft->stages.count].move;
    const sunder_move *move = &draft->moves.all.items[last];
    draft->rules.count = draft->stages.count ? draft->rules.count - 1 : 0;
    draft->holes.count -= move->hole_count;
    draft->holes.items[draft->holes.count++] = move->owner;
    return last;
}

void sunder_draft_try(sunder_draft *draft)
{
    sunder_search *search = draft->search;
    const sunder_cost cost = draft->stages.items[draft->stages.count - 1].cost;
    search->programs++;
    sunder_judge_try(&search->judge, search->problem.grammar, draft->rules.items, cost, cost);
}
