#include "guide/proposals/editor.h"

#include <math.h>
#include <string.h>

#include "guide/proposals/paths.h"

enum {
    MOST_TRIES = 4, /* to draw something of the right type */
    /* In percent. */
    WHOLE_STARTS = 50,
    AT_THE_ROOT = 10,
    AS_FIRST_ARGUMENT = 30,
    /* In rough nanoseconds, which err on the high side as those of bucket search do. */
    DRAW_WORK = 60,
    RULE_WORK = 7,
};

/* A subterm: holes, and rules of the weighed grammar, though of any of its non-terminals. */
typedef const uint32_t *source;

typedef struct sunder_stock {
    SUNDER_VECTOR(source) sources;
    SUNDER_VECTOR(double) sums; /* of their weights */
} stock;

static uint32_t kind_of(const sunder_editor *e, uint32_t rule)
{
    return e->kinds[e->owners[rule]];
}

/* Setting up */

static void number_kinds(sunder_editor *e)
{
    sunder_table seen = {0};
    sunder_buffer key = {0};
    e->owners = SUNDER_ARENA_NEW(&e->arena, uint32_t, e->grammar->rule_count);
    e->kinds = SUNDER_ARENA_NEW(&e->arena, uint32_t, e->grammar->nonterminal_count);
    for (uint32_t n = 0; n < e->grammar->nonterminal_count; n++) {
        key.count = 0;
        sunder_type_pack(&key, e->grammar->nonterminals[n].type);
        e->kinds[n] = sunder_table_intern(&seen, key.items, key.count);
        SUNDER_EACH_RULE (rule, e->grammar, n)
            e->owners[rule - e->grammar->rules] = n;
    }
    e->kind_count = seen.count;
    sunder_table_release(&seen);
    free(key.items);
}

static void add_to_stock(stock *to, source piece, double weight)
{
    const double before = to->sums.count ? to->sums.items[to->sums.count - 1] : 0;
    SUNDER_PUSH(&to->sources, piece);
    SUNDER_PUSH(&to->sums, before + weight);
}

/* `copies` gives each original rule one of the weighed grammar. */
static source stock_subterms(sunder_editor *e, sunder_piece piece, const uint32_t *copies,
                             double weight)
{
    uint32_t *rules = SUNDER_ARENA_NEW(&e->arena, uint32_t, piece.length);
    for (uint32_t i = 0; i < piece.length; i++) {
        rules[i] = piece.rules[i] == SUNDER_HOLE ? SUNDER_HOLE : copies[piece.rules[i]];
        if (rules[i] != SUNDER_HOLE)
            add_to_stock(&e->stocks[kind_of(e, rules[i])], &rules[i], weight);
    }
    return rules;
}

static void stock_proposals(sunder_editor *e, const sunder_proposals *proposals,
                            const uint32_t *copies)
{
    e->stocks = SUNDER_NEW(stock, e->kind_count + 1);
    for (uint32_t i = 0; i < proposals->count; i++) {
        const sunder_proposal *proposal = &proposals->items[i];
        const double weight = sqrt(proposal->count);
        add_to_stock(&e->stocks[e->kind_count],
                     stock_subterms(e, proposal->program, copies, weight), weight);
        for (uint32_t j = 0; j < proposal->fragment_count; j++)
            stock_subterms(e, proposal->fragments[j], copies, weight);
    }
}

void sunder_editor_init(sunder_editor *editor, const sunder_problem *problem,
                        const sunder_guided *guided, const sunder_proposals *proposals,
                        sunder_random random)
{
    *editor = (sunder_editor){.grammar = guided->grammar, .random = random};
    number_kinds(editor);
    uint32_t symbol_count = 0;
    uint32_t *symbols = sunder_number_symbols(problem->grammar, &symbol_count);
    uint32_t *copies = SUNDER_NEW(uint32_t, problem->grammar->rule_count);
    editor->symbols = SUNDER_ARENA_NEW(&editor->arena, uint32_t, guided->grammar->rule_count);
    for (uint32_t r = 0; r < guided->grammar->rule_count; r++) {
        editor->symbols[r] = symbols[guided->origins[r]];
        copies[guided->origins[r]] = r;
    }
    stock_proposals(editor, proposals, copies);
    editor->odds = sunder_odds_of(guided->grammar, editor->symbols, symbol_count,
                                  &problem->examples, &editor->arena);
    free(copies);
    free(symbols);
}

void sunder_editor_release(sunder_editor *editor)
{
    for (uint32_t i = 0; i <= editor->kind_count; i++) {
        free((void *)editor->stocks[i].sources.items);
        free(editor->stocks[i].sums.items);
    }
    free(editor->stocks);
    sunder_arena_release(&editor->arena);
}

/* Writing subterms */

static source skip(sunder_editor *e, source from)
{
    for (uint32_t holes = 1; holes > 0; holes--, from++, e->work++)
        holes += *from == SUNDER_HOLE ? 0 : e->grammar->rules[*from].arity;
    return from;
}

static uint32_t draw_rule(sunder_editor *e, const double *sums, uint32_t nonterminal)
{
    e->work += DRAW_WORK;
    return sunder_odds_draw(sums, &e->grammar->nonterminals[nonterminal], &e->random);
}

/* The non-terminal's rule for the same symbol, or else a hole. Most non-terminals of one type list
 * their rules alike, so the search starts at the same place. */
static uint32_t counterpart(sunder_editor *e, uint32_t rule, uint32_t nonterminal)
{
    if (rule == SUNDER_HOLE)
        return SUNDER_HOLE;
    const sunder_nonterminal *owner = &e->grammar->nonterminals[nonterminal];
    uint32_t place = rule - e->grammar->nonterminals[e->owners[rule]].first_rule;
    for (uint32_t i = 0; i < owner->rule_count; i++, place++, e->work++) {
        place = place < owner->rule_count ? place : 0;
        if (e->symbols[owner->first_rule + place] == e->symbols[rule])
            return owner->first_rule + place;
    }
    return SUNDER_HOLE;
}

static bool emit(sunder_editor *e, uint32_t rule)
{
    if (e->out->length == SUNDER_MAX_EDITED)
        return false;
    e->out->rules[e->out->length++] = rule;
    e->work += RULE_WORK;
    return true;
}

static bool invent(sunder_editor *e, uint32_t nonterminal)
{
    const uint32_t rule = draw_rule(e, e->odds.small, nonterminal);
    const sunder_rule *head = &e->grammar->rules[rule];
    bool whole = emit(e, rule);
    for (uint32_t i = 0; whole && i < head->arity; i++)
        whole = invent(e, head->arguments[i]);
    return whole;
}

/* Invents what the non-terminal cannot derive. Returns what follows `from`, or NULL on failure. */
static source copy(sunder_editor *e, source from, uint32_t nonterminal)
{
    const uint32_t rule = counterpart(e, *from, nonterminal);
    if (rule == SUNDER_HOLE)
        return invent(e, nonterminal) ? skip(e, from) : NULL;
    const sunder_rule *head = &e->grammar->rules[rule];
    from = emit(e, rule) ? from + 1 : NULL;
    for (uint32_t i = 0; from && i < head->arity; i++)
        from = copy(e, from, head->arguments[i]);
    return from;
}

static bool copy_from_stock(sunder_editor *e, const stock *from, uint32_t nonterminal)
{
    const uint32_t count = (uint32_t)from->sums.count;
    e->work += DRAW_WORK;
    return count > 0 &&
           copy(e, from->sources.items[sunder_random_index(&e->random, from->sums.items, count)],
                nonterminal);
}

bool sunder_editor_start(sunder_editor *editor, sunder_edited *out)
{
    editor->out = out;
    out->length = 0;
    const bool whole = sunder_random_percent(&editor->random, WHOLE_STARTS);
    return copy_from_stock(
        editor, &editor->stocks[whole ? editor->kind_count : editor->kinds[SUNDER_START]],
        SUNDER_START);
}

/* Edits, which write what takes the place of `old` */

typedef bool edit(sunder_editor *e, source old);

static bool replace(sunder_editor *e, source old)
{
    return invent(e, e->owners[*old]);
}

static bool borrow(sunder_editor *e, source old)
{
    return copy_from_stock(e, &e->stocks[kind_of(e, *old)], e->owners[*old]);
}

static bool wrap(sunder_editor *e, source old)
{
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        const uint32_t rule = draw_rule(e, e->odds.operators, e->owners[*old]);
        const sunder_rule *head = &e->grammar->rules[rule];
        const uint64_t inside = sunder_random_percent(&e->random, AS_FIRST_ARGUMENT)
                                    ? 0
                                    : sunder_random_below(&e->random, head->arity);
        if (head->arity == 0 || e->kinds[head->arguments[inside]] != kind_of(e, *old))
            continue;
        bool whole = emit(e, rule);
        for (uint32_t i = 0; whole && i < head->arity; i++)
            whole = i == inside ? copy(e, old, head->arguments[i]) != NULL
                                : invent(e, head->arguments[i]);
        return whole;
    }
    return false;
}

static bool unwrap(sunder_editor *e, source old)
{
    const uint64_t below = (uint64_t)(skip(e, old) - old) - 1;
    for (int tries = 0; below > 0 && tries < MOST_TRIES; tries++) {
        source inner = old + 1 + sunder_random_below(&e->random, below);
        if (kind_of(e, *inner) == kind_of(e, *old))
            return copy(e, inner, e->owners[*old]);
    }
    return false;
}

bool sunder_editor_edit(sunder_editor *editor, const sunder_edited *program, sunder_edited *out)
{
    static edit *const edits[] = {wrap, wrap, wrap, wrap, replace, replace, borrow, unwrap};
    editor->out = out;
    out->length = sunder_random_percent(&editor->random, AT_THE_ROOT)
                      ? 0
                      : (uint32_t)sunder_random_below(&editor->random, program->length);
    memcpy(out->rules, program->rules, out->length * sizeof *out->rules);
    source old = program->rules + out->length;
    bool whole = SUNDER_RANDOM_ITEM(&editor->random, edits)(editor, old);
    for (source rest = skip(editor, old); whole && rest < program->rules + program->length; rest++)
        whole = emit(editor, *rest);
    return whole && (out->length != program->length ||
                     memcmp(out->rules, program->rules, out->length * sizeof *out->rules) != 0);
}
