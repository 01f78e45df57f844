#include "search/deduce/pursuit.h"

#include <math.h>

enum {
    FIRST_WIDTH = 4,
    LAST_TIER = 10,
    /* Entries scanned for each one that may be picked. */
    REACH = 128,
    SMALLEST_EXPANSION_WORK = 4000,
    DEEPEST_PROGRAM = 500, /* in nodes */
};

static const float MOVE_BITS = 1.5F;

void sunder_pursuit_init(sunder_pursuit *pursuit, sunder_pool *pool)
{
    const sunder_grammar *grammar = pool->grammar;
    *pursuit = (sunder_pursuit){.ground.pool = pool};
    pursuit->moves = SUNDER_NEW(sunder_goal_moves, grammar->nonterminal_count);
    sunder_ways ways = {0};
    for (uint32_t n = 0; n < grammar->nonterminal_count; n++)
        SUNDER_EACH_RULE (rule, grammar, n) {
            ways.count = 0;
            if (sunder_rule_callee(rule) && rule->arity == rule->head->primitive->arity)
                sunder_ways_of(rule->head->primitive, &ways);
            for (size_t i = 0; i < ways.count; i++)
                SUNDER_PUSH(&pursuit->moves[n], (sunder_goal_move){rule, ways.items[i]});
        }
    free(ways.items);
}

void sunder_pursuit_release(sunder_pursuit *pursuit)
{
    for (uint32_t n = 0; n < pursuit->ground.pool->grammar->nonterminal_count; n++)
        free(pursuit->moves[n].items);
    free(pursuit->moves);
    free(pursuit->found.items);
    sunder_indexes_release(&pursuit->indexes);
    sunder_agenda_release(&pursuit->agenda);
    sunder_arena_release(&pursuit->goals);
    sunder_arena_release(&pursuit->scratch);
}

static float bits_of(uint32_t rank)
{
    return log2f((float)rank);
}

static const sunder_stock *stock_of(const sunder_pursuit *pursuit, uint32_t nonterminal)
{
    return &pursuit->ground.pool->stocks[nonterminal];
}

static bool is_affordable(const sunder_pursuit *pursuit, uint32_t spent, uint32_t nonterminal)
{
    return spent + pursuit->ground.pool->levels.lowest[nonterminal] < pursuit->bound;
}

static float difficulty_of(const sunder_pursuit *pursuit, const sunder_goal *goal)
{
    double bits = 0;
    for (uint32_t i = 0; i < pursuit->ground.columns.count; i++)
        bits += sunder_want_difficulty(&goal->wants[i], stock_of(pursuit, goal->nonterminal)->type);
    return (float)(bits / pursuit->ground.columns.count);
}

static sunder_goal goal_of(const sunder_pursuit *pursuit, const sunder_attempt *attempt,
                           const sunder_want *wants, float weight)
{
    return (sunder_goal){.origin = *attempt,
                         .supplier = attempt->goal->supplier,
                         .wants = wants,
                         .nonterminal = sunder_attempt_nonterminal(attempt),
                         .spent = sunder_attempt_spent(&pursuit->ground, attempt),
                         .weight = weight + MOVE_BITS,
                         .difficulty = attempt->goal->difficulty};
}

/* Makes a goal that lives on the stack last, if it is worth a turn. */
static void keep(sunder_pursuit *pursuit, const sunder_goal *goal)
{
    const sunder_ground *ground = &pursuit->ground;
    uint32_t number = 0;
    if (goal->weight > pursuit->horizon ||
        !sunder_agenda_admits(&pursuit->agenda, ground, goal, &number))
        return;
    sunder_arena *arena = &pursuit->goals;
    sunder_goal *kept = sunder_arena_copy(arena, goal, sizeof *goal);
    sunder_want *wants = SUNDER_ARENA_NEW(arena, sunder_want, ground->columns.count);
    sunder_attempt_wants(ground, &goal->origin, arena, wants);
    kept->wants = wants;
    kept->origin.picked =
        sunder_arena_copy(arena, goal->origin.picked, goal->origin.step * sizeof(sunder_part));
    if (goal->supplier == goal)
        kept->supplier = kept;
    sunder_agenda_add(&pursuit->agenda, ground->pool, kept, number);
    ground->pool->work += 200;
}

static void fill_hole(sunder_pursuit *pursuit, const sunder_attempt *attempt, float weight,
                      uint32_t width);

/* Passes a goal's solution up, to its supplier's attempt or to the catcher. */
static void deliver(sunder_pursuit *pursuit, const sunder_goal *goal, sunder_part part,
                    float weight)
{
    const sunder_goal *supplier = goal->supplier;
    for (; goal != supplier && goal->origin.goal; goal = goal->origin.goal)
        if (!sunder_part_complete(&pursuit->ground, &goal->origin, supplier != NULL,
                                  &pursuit->goals, &part))
            return;
    if (supplier) {
        sunder_attempt attempt = supplier->origin;
        attempt.picked = sunder_attempt_extend(&attempt, part, &pursuit->scratch);
        attempt.step++;
        fill_hole(pursuit, &attempt, weight, 1);
        return;
    }
    pursuit->found.count = 0;
    sunder_part_derive(&pursuit->ground, &part, &pursuit->found);
    pursuit->catcher(pursuit->context, &pursuit->found, part.level);
}

static void open_finder(sunder_pursuit *pursuit, sunder_finder *finder, const sunder_goal *goal,
                        uint32_t width)
{
    finder->stock = stock_of(pursuit, goal->nonterminal);
    finder->columns = &pursuit->ground.columns;
    finder->wants = goal->wants;
    sunder_finder_open(finder, pursuit->ground.pool, &pursuit->indexes,
                       pursuit->bound - goal->spent, REACH * width);
    pursuit->cut |= finder->cut;
}

/* Returns true if the goal is done with: below a supplier, one solution is not enough. */
static bool look_up(sunder_pursuit *pursuit, const sunder_goal *goal, uint32_t width)
{
    sunder_finder finder;
    open_finder(pursuit, &finder, goal, width);
    uint32_t entry = 0;
    for (uint32_t rank = 1; sunder_finder_next(&finder, pursuit->ground.pool, &entry); rank++) {
        deliver(pursuit, goal, sunder_part_stored(&pursuit->ground, goal->nonterminal, entry),
                goal->weight + bits_of(rank));
        if (!goal->supplier || rank >= FIRST_WIDTH * width) {
            pursuit->cut |= goal->supplier != NULL;
            return !goal->supplier;
        }
    }
    return false;
}

static void reward_progress(const sunder_pursuit *pursuit, sunder_goal *goal)
{
    const sunder_goal *parent = goal->origin.goal;
    if (goal->supplier || !sunder_type_equal(stock_of(pursuit, goal->nonterminal)->type,
                                             stock_of(pursuit, SUNDER_START)->type))
        return;
    goal->difficulty = difficulty_of(pursuit, goal);
    const float left = SUNDER_MIN(goal->difficulty / parent->difficulty, 1);
    goal->weight *= left * left;
}

static void fill_hole(sunder_pursuit *pursuit, const sunder_attempt *attempt, float weight,
                      uint32_t width)
{
    sunder_want wants[SUNDER_QUERY_COLUMNS];
    sunder_goal goal = goal_of(pursuit, attempt, wants, weight);
    if (!is_affordable(pursuit, goal.spent, goal.nonterminal) ||
        !sunder_attempt_wants(&pursuit->ground, attempt, &pursuit->scratch, wants) ||
        look_up(pursuit, &goal, width))
        return;
    reward_progress(pursuit, &goal);
    keep(pursuit, &goal);
}

static bool is_demanding(const sunder_pursuit *pursuit, const sunder_want *wants)
{
    for (uint32_t i = 0; i < pursuit->ground.columns.count; i++)
        if (wants[i].kind != SUNDER_WANT_ANY)
            return true;
    return false;
}

/* Goes on to the argument after the picks that the wheels show. */
static void take_step(sunder_pursuit *pursuit, float weight, uint32_t width)
{
    const sunder_goal *goal = pursuit->goal;
    const sunder_attempt attempt = {
        goal, &pursuit->moves[goal->nonterminal].items[pursuit->next_move - 1], pursuit->picked,
        pursuit->wheels};
    const uint32_t picks = attempt.move->rule->arity - 1;
    if (attempt.step == picks) {
        fill_hole(pursuit, &attempt, weight, width);
        return;
    }
    sunder_choice *choice = &pursuit->choices[attempt.step];
    sunder_goal pick = goal_of(pursuit, &attempt, choice->wants, weight);
    /* The wants of the open wheels must outlast the scratch. */
    if (!is_affordable(pursuit, pick.spent, pick.nonterminal) ||
        !sunder_attempt_wants(&pursuit->ground, &attempt, &pursuit->goals, choice->wants))
        return;
    open_finder(pursuit, &choice->finder, &pick, width);
    choice->rank = 0;
    choice->width = width;
    choice->weight = weight;
    pursuit->wheels++;
    if (attempt.step + 1 == picks && !goal->supplier && is_demanding(pursuit, choice->wants)) {
        pick.supplier = &pick;
        keep(pursuit, &pick);
    }
}

static void turn_last_wheel(sunder_pursuit *pursuit)
{
    sunder_choice *choice = &pursuit->choices[pursuit->wheels - 1];
    sunder_pool *pool = pursuit->ground.pool;
    uint32_t entry = 0;
    pursuit->cut |= choice->rank == choice->width;
    if (choice->rank++ == choice->width || !sunder_finder_next(&choice->finder, pool, &entry)) {
        pursuit->wheels--;
        return;
    }
    pursuit->picked[pursuit->wheels - 1] = sunder_part_stored(
        &pursuit->ground, (uint32_t)(choice->finder.stock - pool->stocks), entry);
    take_step(pursuit, choice->weight + bits_of(choice->rank), choice->width / choice->rank);
}

static uint32_t width_of(const sunder_goal *goal)
{
    return FIRST_WIDTH << 2 * (goal->tier - 1);
}

static bool take_next_goal(sunder_pursuit *pursuit)
{
    const sunder_pool *pool = pursuit->ground.pool;
    if (pursuit->goal && pursuit->cut && pursuit->goal->tier < LAST_TIER)
        sunder_agenda_return(&pursuit->agenda, pool);
    sunder_goal *goal = sunder_agenda_take(&pursuit->agenda, pool);
    pursuit->cut = false;
    pursuit->next_move = 0;
    /* The picks that a supplier's own look-up would find are on its parent's wheel. */
    const bool open = goal && is_affordable(pursuit, goal->spent, goal->nonterminal) &&
                      (goal->supplier == goal || !look_up(pursuit, goal, width_of(goal)));
    pursuit->goal = open ? goal : NULL;
    return goal != NULL;
}

bool sunder_pursuit_advance(sunder_pursuit *pursuit)
{
    sunder_pool *pool = pursuit->ground.pool;
    const sunder_goal *goal = pursuit->goal;
    pool->work += 30;
    sunder_arena_reset(&pursuit->scratch);
    if (pursuit->wheels > 0) {
        turn_last_wheel(pursuit);
    } else if (goal && pursuit->next_move < pursuit->moves[goal->nonterminal].count) {
        pursuit->next_move++;
        take_step(pursuit, goal->weight, width_of(goal));
    } else if (!take_next_goal(pursuit)) {
        return false;
    }
    return pursuit->goals.size < pool->memory / 4;
}

void sunder_pursuit_start(sunder_pursuit *pursuit, uint32_t nonterminal,
                          const sunder_columns *columns, uint64_t work)
{
    sunder_pool *pool = pursuit->ground.pool;
    sunder_agenda_release(&pursuit->agenda);
    sunder_arena_release(&pursuit->goals);
    pursuit->ground.columns = *columns;
    pursuit->bound = SUNDER_MIN(pursuit->bound, (uint32_t)(DEEPEST_PROGRAM * pool->node));
    pursuit->horizon = log2f(1 + (float)work / SMALLEST_EXPANSION_WORK) + 2;
    pursuit->goal = NULL;
    pursuit->wheels = 0;

    sunder_want *wants = SUNDER_ARENA_NEW(&pursuit->goals, sunder_want, columns->count);
    for (uint32_t i = 0; i < columns->count; i++)
        wants[i] =
            sunder_want_equal(pool->stocks[nonterminal].type,
                              sunder_pool_example(pool, pool->examples[columns->of[i]])->output);
    sunder_goal *root = SUNDER_ARENA_NEW(&pursuit->goals, sunder_goal, 1);
    *root = (sunder_goal){.wants = wants, .nonterminal = nonterminal};
    root->difficulty = difficulty_of(pursuit, root);
    uint32_t number = 0;
    sunder_agenda_admits(&pursuit->agenda, &pursuit->ground, root, &number);
    sunder_agenda_add(&pursuit->agenda, pool, root, number);
}
