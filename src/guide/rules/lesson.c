/* What the predictor learns from: each node of a solution is a choice among the symbols of its
 * non-terminal, made once in its own slot and once in any. */
#include "guide/rules/choice.h"
#include "guide/rules/scorer.h"

enum {
    DROPOUT = 8, /* training hides one feature in so many, so that none is relied on */
    /* People often give fewer examples than a generated task has, so one sample in so many keeps at
     * most so few. */
    SCANT_RARITY = 6,
    SCANT_EXAMPLES = 2,
};

typedef struct choice {
    uint16_t context;
    uint16_t first_symbol;
    uint16_t symbol_count;
    uint16_t right;
} choice;

enum part {
    EVIDENCE,
    CONTEXTS,
    SYMBOLS,
    PARTS,
};

typedef struct lesson {
    uint32_t feature_counts[PARTS];
    uint32_t context_count;
    uint32_t choice_count;
    choice choices[]; /* and after them, the features of each part */
} lesson;

typedef struct teacher {
    const sunder_grammar *grammar;
    sunder_evidence evidence;
    sunder_topic *types;
    choice *offers;       /* by non-terminal: its symbols, once it has been met */
    sunder_table symbols; /* with their non-terminals, so that those of each lie together */
    sunder_table contexts;
    sunder_features features[PARTS];
    SUNDER_VECTOR(choice) choices;
} teacher;

static uint32_t symbol_of(teacher *t, uint32_t owner, const sunder_rule *rule)
{
    const sunder_topic head = sunder_head_topic(&t->evidence, rule->head);
    const uint64_t key[] = {sunder_symbol_topic(t->types, owner, rule, head), owner};
    const uint32_t known = t->symbols.count;
    const uint32_t number = sunder_table_intern(&t->symbols, key, sizeof key);
    if (number == known)
        sunder_symbol_describe(&t->evidence, t->grammar, owner, rule, key[0],
                               &t->features[SYMBOLS]);
    return number;
}

static void add_choice(teacher *t, uint32_t owner, const sunder_rule *right, sunder_topic slot)
{
    choice *offer = &t->offers[owner];
    if (offer->symbol_count == 0) {
        offer->first_symbol = (uint16_t)t->symbols.count;
        SUNDER_EACH_RULE (rule, t->grammar, owner)
            symbol_of(t, owner, rule);
        offer->symbol_count = (uint16_t)(t->symbols.count - offer->first_symbol);
    }
    const sunder_context context = sunder_context_of(t->grammar, owner, slot);
    const uint32_t known = t->contexts.count;
    offer->context = (uint16_t)sunder_table_intern(&t->contexts, &context, sizeof context);
    if (t->contexts.count > known)
        sunder_context_describe(context, &t->features[CONTEXTS]);
    offer->right = (uint16_t)symbol_of(t, owner, right);
    SUNDER_PUSH(&t->choices, *offer);
}

/* Returns the rest of the derivation. */
static const uint32_t *add_choices(teacher *t, const uint32_t *derivation, uint32_t owner,
                                   sunder_topic slot)
{
    const sunder_rule *rule = &t->grammar->rules[*derivation++];
    add_choice(t, owner, rule, slot);
    if (slot != SUNDER_SLOT_ROOT)
        add_choice(t, owner, rule, SUNDER_SLOT_ANY);
    const sunder_topic head = sunder_head_topic(&t->evidence, rule->head);
    for (uint32_t i = 0; i < rule->arity; i++)
        derivation =
            add_choices(t, derivation, rule->arguments[i], sunder_slot_below(slot, rule, head, i));
    return derivation;
}

static void write_lesson(const teacher *t, sunder_lessons *lessons)
{
    const sunder_features *parts[PARTS] = {&t->evidence.features, &t->features[CONTEXTS],
                                           &t->features[SYMBOLS]};
    lesson heading = {.context_count = t->contexts.count,
                      .choice_count = (uint32_t)t->choices.count};
    for (int i = 0; i < PARTS; i++)
        heading.feature_counts[i] = (uint32_t)parts[i]->count;
    sunder_buffer bytes = {0};
    sunder_buffer_add(&bytes, &heading, sizeof heading);
    sunder_buffer_add(&bytes, t->choices.items, t->choices.count * sizeof(choice));
    for (int i = 0; i < PARTS; i++)
        sunder_buffer_add(&bytes, parts[i]->items, parts[i]->count * sizeof(sunder_feature));
    sunder_lessons_add(lessons, bytes.items, bytes.count);
    free(bytes.items);
}

static void teach_derivation(const sunder_grammar *grammar, const sunder_examples *examples,
                             const uint32_t *derivation, sunder_lessons *lessons)
{
    teacher t = {
        .grammar = grammar,
        .evidence = sunder_evidence_of(examples),
        .types = sunder_type_topics(grammar),
        .offers = SUNDER_NEW(choice, grammar->nonterminal_count),
    };
    add_choices(&t, derivation, SUNDER_START, SUNDER_SLOT_ROOT);
    if (t.symbols.count <= UINT16_MAX && t.contexts.count <= UINT16_MAX)
        write_lesson(&t, lessons);
    sunder_evidence_release(&t.evidence);
    free(t.types);
    free(t.offers);
    sunder_table_release(&t.symbols);
    sunder_table_release(&t.contexts);
    for (int i = 0; i < PARTS; i++)
        free(t.features[i].items);
    free(t.choices.items);
}

/* Symbols are the same in every grammar of a DSL, so the smallest will do. False if it lacks the
 * solution, as it may if a constant is not mined from these examples. */
static bool teach_sample(const sunder_sample *sample, const sunder_dsl *dsl,
                         sunder_planner *planner, sunder_lessons *lessons)
{
    sunder_derivation derivation = {0};
    const sunder_grammar *grammar = sunder_sample_derive(sample, dsl, planner, true, &derivation);
    if (grammar)
        teach_derivation(grammar, &sample->examples, derivation.items, lessons);
    free(derivation.items);
    return grammar != NULL;
}

static void teach(void *network, const sunder_dsl *dsl, const sunder_sample *sample,
                  sunder_random *random, sunder_lessons *lessons)
{

    sunder_predictor *predictor = network;
    sunder_planner **planner = &predictor->planners[sunder_type_topic(sample->examples.type) %
                                                    SUNDER_LENGTH(predictor->planners)];
    if (!*planner)
        *planner = sunder_planner_new();
    sunder_sample scant = *sample;
    scant.examples.count = 1 + (uint32_t)sunder_random_below(random, SCANT_EXAMPLES);
    if (scant.examples.count >= sample->examples.count ||
        sunder_random_below(random, SCANT_RARITY) != 0 ||
        !teach_sample(&scant, dsl, *planner, lessons))
        teach_sample(sample, dsl, *planner, lessons);
}

static sunder_bags bags_of(const lesson *its, enum part part)
{
    const sunder_feature *features = (const sunder_feature *)(its->choices + its->choice_count);
    for (enum part i = 0; i < part; i++)
        features += its->feature_counts[i];
    return (sunder_bags){features, its->feature_counts[part]};
}

/* One part of all the lessons, less what `dropout` hides if it is not NULL. */
static sunder_bags join(sunder_tape *tape, const sunder_lesson *lessons, uint32_t count,
                        enum part part, sunder_random *dropout)
{
    size_t total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += bags_of(lessons[i].bytes, part).count;
    sunder_feature *joined = SUNDER_ARENA_NEW(&tape->arena, sunder_feature, total);
    total = 0;
    for (uint32_t i = 0; i < count; i++) {
        const sunder_bags bags = bags_of(lessons[i].bytes, part);
        for (size_t j = 0; j < bags.count; j++) {
            joined[total] = bags.features[j];
            total +=
                !dropout || (bags.features[j].ends_bag | !!sunder_random_below(dropout, DROPOUT));
        }
    }
    return (sunder_bags){joined, total};
}

static const sunder_tensor *loss_of_choices(sunder_tape *tape, const lesson *its,
                                            const sunder_tensor *scores)
{
    uint32_t *starts = SUNDER_ARENA_NEW(&tape->arena, uint32_t, its->choice_count + 1);
    starts[0] = 0;
    for (uint32_t i = 0; i < its->choice_count; i++)
        starts[i + 1] = starts[i] + its->choices[i].symbol_count;
    const uint32_t total = starts[its->choice_count];
    uint32_t *cells = SUNDER_ARENA_NEW(&tape->arena, uint32_t, total);
    bool *right = SUNDER_ARENA_NEW(&tape->arena, bool, total);
    for (uint32_t i = 0; i < its->choice_count; i++) {
        const choice made = its->choices[i];
        for (uint32_t j = 0; j < made.symbol_count; j++) {
            cells[starts[i] + j] = made.context * scores->columns + made.first_symbol + j;
            right[starts[i] + j] = made.first_symbol + j == made.right;
        }
    }
    const sunder_tensor *column = sunder_reshape(tape, scores, scores->rows * scores->columns, 1);
    return sunder_softmax_loss(tape, sunder_gather(tape, column, cells, total),
                               (sunder_segments){starts, its->choice_count}, right);
}

static const sunder_tensor *loss(const void *network, sunder_tape *tape,
                                 const sunder_lesson *lessons, uint32_t count,
                                 sunder_random *random)
{
    const sunder_bags contexts = join(tape, lessons, count, CONTEXTS, NULL);
    uint32_t *tasks = SUNDER_ARENA_NEW(&tape->arena, uint32_t, contexts.count);
    uint32_t *rows = SUNDER_ARENA_NEW(&tape->arena, uint32_t, contexts.count);
    for (uint32_t i = 0, row = 0; i < count; i++) {
        for (uint32_t j = 0; j < ((const lesson *)lessons[i].bytes)->context_count; j++, row++) {
            tasks[row] = i;
            rows[row] = row;
        }
    }
    const sunder_tensor *read =
        sunder_scorer_read(network, tape, join(tape, lessons, count, EVIDENCE, random));
    const sunder_tensor *queries = sunder_scorer_query(network, tape, read, tasks, contexts);
    const sunder_tensor *sum = sunder_tape_input(tape, 1, 1);
    for (uint32_t i = 0; i < count; i++) {
        const lesson *its = lessons[i].bytes;
        const sunder_tensor *own = sunder_gather(tape, queries, rows, its->context_count);
        const sunder_tensor *scores =
            sunder_dots(tape, own, sunder_scorer_symbols(network, tape, bags_of(its, SYMBOLS)));
        sum = sunder_plus(tape, loss_of_choices(tape, its, scores), sum);
        rows += its->context_count;
    }
    return sum;
}

const sunder_network sunder_rules_network = {
    .name = "rules",
    .defaults = {.tasks = 200000, .epochs = 4, .batch = 256, .rate = 0.006},
    .describe = sunder_scorer_describe,
    .create = sunder_scorer_create,
    .free = sunder_scorer_free,
    .teach = teach,
    .loss = loss,
};
