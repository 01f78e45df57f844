/* Fits each phrase to the non-terminal that is due, by the rules that account for most of it. */
#include "guide/proposals/read.h"

#include <stdlib.h>
#include <string.h>

#include "base/allowance.h"
#include "guide/proposals/expand.h"
#include "guide/proposals/scan.h"

enum {
    /* Steps of expansion, then rules looked at. A text may use what those before it have left. */
    FIRST_STEPS = 1 << 18,
    STEPS_PER_TEXT = 256,
    FIRST_BUDGET = 1 << 24,
    BUDGET_PER_TEXT = 1 << 15,
    /* A rule scores one less if the phrase has too few or too many arguments for it. */
    RULE_SCORE = 2,
};

/* What a guide takes for each proposal once it is read. */
#define SECONDS_TO_USE 5e-6

typedef struct sunder_fit {
    uint32_t nonterminal;
    uint32_t rule; /* or a hole */
    uint32_t score;
    struct sunder_fit *next; /* of the same phrase */
} fit;

typedef struct reader {
    const sunder_grammar *grammar;
    sunder_lexicon lexicon;
    int steps;
    int64_t budget;
    sunder_derivation rules;
    SUNDER_VECTOR(sunder_phrase *) strays; /* that no rule has accounted for */
    SUNDER_VECTOR(sunder_piece) parts;     /* the program, then its fragments */
    sunder_arena scratch;
} reader;

static fit best_fit(reader *in, sunder_phrase *phrase, uint32_t nonterminal);

static uint32_t score_rule(reader *in, sunder_phrase *phrase, const sunder_rule *rule)
{
    if ((rule->arity == 0) != (phrase->count == 0))
        return 0;
    uint32_t score = RULE_SCORE - (rule->arity != phrase->count);
    for (uint32_t i = 0; i < SUNDER_MIN(rule->arity, phrase->count); i++)
        score += best_fit(in, &phrase->arguments[i], rule->arguments[i]).score;
    return score;
}

static fit best_fit(reader *in, sunder_phrase *phrase, uint32_t nonterminal)
{
    for (const fit *known = phrase->fits; known; known = known->next, in->budget--)
        if (known->nonterminal == nonterminal)
            return *known;
    fit best = {nonterminal, SUNDER_HOLE, 0, phrase->fits};
    if (phrase->word == SUNDER_NO_WORD || in->budget <= 0)
        return best;
    const sunder_nonterminal *owner = &in->grammar->nonterminals[nonterminal];
    in->budget -= owner->rule_count;
    for (uint32_t r = owner->first_rule; r < owner->first_rule + owner->rule_count; r++) {
        if (in->lexicon.words[r] != phrase->word)
            continue;
        const uint32_t score = score_rule(in, phrase, &in->grammar->rules[r]);
        if (score > best.score)
            best = (fit){nonterminal, r, score, best.next};
    }
    phrase->fits = sunder_arena_copy(&in->scratch, &best, sizeof best);
    return best;
}

/* The start comes last, since a fragment is wanted as an argument. */
static fit best_fit_anywhere(reader *in, sunder_phrase *phrase)
{
    const uint32_t count = in->grammar->nonterminal_count;
    fit best = {.rule = SUNDER_HOLE};
    for (uint32_t i = 1; i <= count && phrase->word != SUNDER_NO_WORD && in->budget > 0; i++) {
        const fit each = best_fit(in, phrase, i % count);
        best = each.score > best.score ? each : best;
        if (best.score > 0 && phrase->count == 0)
            break;
    }
    return best;
}

static void leave_arguments(reader *in, sunder_phrase *phrase, uint32_t first)
{
    for (uint32_t i = first; i < phrase->count; i++)
        SUNDER_PUSH(&in->strays, &phrase->arguments[i]);
}

static void write_rules(reader *in, sunder_phrase *phrase, uint32_t rule)
{
    SUNDER_PUSH(&in->rules, rule);
    if (rule == SUNDER_HOLE) {
        SUNDER_PUSH(&in->strays, phrase);
        return;
    }
    const sunder_rule *chosen = &in->grammar->rules[rule];
    for (uint32_t i = 0; i < chosen->arity; i++) {
        sunder_phrase *argument = i < phrase->count ? &phrase->arguments[i] : NULL;
        if (argument)
            write_rules(in, argument, best_fit(in, argument, chosen->arguments[i]).rule);
        else
            SUNDER_PUSH(&in->rules, SUNDER_HOLE);
    }
    leave_arguments(in, phrase, chosen->arity);
}

static uint32_t add_part(reader *in, sunder_phrase *phrase, fit how)
{
    in->rules.count = 0;
    write_rules(in, phrase, how.rule);
    const uint32_t *rules =
        sunder_arena_copy(&in->scratch, in->rules.items, in->rules.count * sizeof *rules);
    SUNDER_PUSH(&in->parts, (sunder_piece){rules, (uint32_t)in->rules.count});
    return how.score;
}

/* Appends to the parts, and returns their score. */
static uint32_t read_program(reader *in, sunder_phrase *program)
{
    in->strays.count = 0;
    uint32_t score = add_part(in, program, best_fit(in, program, SUNDER_START));
    for (size_t i = 0; i < in->strays.count; i++) {
        sunder_phrase *stray = in->strays.items[i];
        const fit how = best_fit_anywhere(in, stray);
        if (how.rule == SUNDER_HOLE)
            leave_arguments(in, stray, 0);
        else
            score += add_part(in, stray, how);
    }
    return score;
}

static sunder_proposal keep_parts(const sunder_piece *parts, size_t count, sunder_arena *arena)
{
    sunder_piece *kept = sunder_arena_copy(arena, parts, count * sizeof *parts);
    for (size_t i = 0; i < count; i++)
        kept[i].rules =
            sunder_arena_copy(arena, parts[i].rules, parts[i].length * sizeof(uint32_t));
    return (sunder_proposal){kept[0], kept + 1, .fragment_count = (uint32_t)count - 1};
}

/* Of several programs the fullest counts, or else the last: the others are mostly its pieces. */
static sunder_proposal read_text(reader *in, const char *text, sunder_arena *arena)
{
    static const uint32_t hole = SUNDER_HOLE;
    sunder_arena_reset(&in->scratch);
    in->steps += STEPS_PER_TEXT;
    in->budget = SUNDER_MAX(in->budget, 0) + BUDGET_PER_TEXT;
    const sunder_expression all = sunder_scan_completion(text, &in->lexicon, &in->scratch);
    const sunder_phrase programs =
        sunder_expand_completion(&all, &in->lexicon, &in->steps, &in->scratch);
    in->parts.count = 0;
    SUNDER_PUSH(&in->parts, (sunder_piece){&hole, 1});
    size_t first = 0;
    size_t end = 1;
    for (uint32_t i = programs.count, best = 0; i-- > 0;) {
        const uint32_t score = read_program(in, &programs.arguments[i]);
        if (score > best) {
            best = score;
            first = end;
            end = in->parts.count;
        }
        in->parts.count = end;
    }
    return keep_parts(in->parts.items + first, end - first, arena);
}

sunder_proposals sunder_proposals_read(const sunder_grammar *grammar, const char *const *texts,
                                       uint32_t count)
{
    reader in = {.grammar = grammar,
                 .lexicon = sunder_lexicon_of(grammar),
                 .steps = FIRST_STEPS,
                 .budget = FIRST_BUDGET};
    sunder_proposals proposals = {0};
    proposals.items = SUNDER_ARENA_NEW(&proposals.arena, sunder_proposal, count);
    sunder_table distinct = {0};
    for (uint32_t i = 0; i < count && sunder_claim_time(SECONDS_TO_USE * i); i++) {
        const uint32_t number = sunder_table_intern(&distinct, texts[i], strlen(texts[i]) + 1);
        if (number == proposals.count)
            proposals.items[proposals.count++] = read_text(&in, texts[i], &proposals.arena);
        proposals.items[number].count++;
    }
    sunder_table_release(&distinct);
    sunder_lexicon_release(&in.lexicon);
    free(in.rules.items);
    free(in.strays.items);
    free(in.parts.items);
    sunder_arena_release(&in.scratch);
    return proposals;
}
