#include "guide/rules/evidence.h"

#include <stdlib.h>

enum {
    DISTINCT_INPUTS = 3, /* of one type; later ones share the last topic */
    PARTNERS = 2,        /* an input is combined with so many before it */
    CLUE_WEIGHT = SUNDER_FULL_WEIGHT / 3,
};

/* An input goes by its type and its rank among those of that type, so that what is learned carries
 * over to another order of inputs. */
static const sunder_topic *name_inputs(const sunder_type *type, uint32_t count, sunder_arena *arena)
{
    sunder_topic *topics = SUNDER_ARENA_NEW(arena, sunder_topic, count);
    for (uint32_t i = 0; i < count; i++) {
        const sunder_type *own = sunder_type_parameter(type, i);
        uint32_t rank = 0;
        for (uint32_t j = 0; j < i; j++)
            rank += sunder_type_equal(own, sunder_type_parameter(type, j));
        topics[i] = sunder_topic_with(sunder_topic_named(sunder_type_topic(own), "input"),
                                      SUNDER_MIN(rank, DISTINCT_INPUTS - 1));
    }
    return topics;
}

static bool have_in_common(const sunder_view *from, const sunder_view *to, sunder_aspect aspect)
{
    if (aspect == SUNDER_ASPECT_PARTS)
        return from->is_nested || to->is_nested;
    if (aspect == SUNDER_ASPECT_NUMBERS)
        return to->type->kind != SUNDER_TYPE_BOOL && !(from->has_text && to->has_text);
    return from->has_text && to->has_text;
}

static void ask_example(sunder_poll *poll, const sunder_evidence *evidence, sunder_topic result,
                        const sunder_view *views, sunder_arena *scratch)
{
    const sunder_view *output = &views[evidence->inputs];
    sunder_ask_profile(poll, result, output);
    for (uint32_t i = 0; i < evidence->inputs; i++) {
        const sunder_topic input = evidence->input_topics[i];
        const sunder_topic link = sunder_topic_with(sunder_topic_named(input, "link"),
                                                    sunder_type_is_scalar(output->type));
        sunder_ask_profile(poll, input, &views[i]);
        for (int aspect = 0; aspect < SUNDER_ASPECTS; aspect++)
            if (have_in_common(&views[i], output, aspect))
                sunder_ask_order(poll, link, aspect, views[i].aspects[aspect],
                                 output->aspects[aspect], scratch);
        sunder_ask_arithmetic(poll, link, &views[i], output, scratch);
        for (uint32_t j = i - SUNDER_MIN(i, PARTNERS); j < i; j++)
            sunder_ask_combination(poll, sunder_topic_with(link, evidence->input_topics[j]),
                                   &views[j], &views[i], output);
    }
}

sunder_evidence sunder_evidence_of(const sunder_examples *examples)
{
    const uint32_t inputs = sunder_type_arity(examples->type);
    const sunder_type *result = sunder_type_result(examples->type);
    const sunder_topic output = sunder_topic_named(sunder_type_topic(result), "output");
    sunder_evidence evidence = {.examples = examples->count, .inputs = inputs};
    sunder_view *views =
        SUNDER_ARENA_NEW(&evidence.arena, sunder_view, (size_t)examples->count * (inputs + 1));
    evidence.views = views;
    evidence.input_topics = name_inputs(examples->type, inputs, &evidence.arena);

    sunder_poll poll = {0};
    sunder_arena scratch = {0};
    for (uint32_t i = 0; i < examples->count; i++, views += inputs + 1) {
        for (uint32_t j = 0; j < inputs; j++)
            views[j] = sunder_view_of(sunder_type_parameter(examples->type, j),
                                      examples->items[i].inputs[j], &evidence.arena);
        views[inputs] = sunder_view_of(result, examples->items[i].output, &evidence.arena);
        ask_example(&poll, &evidence, output, views, &scratch);
        sunder_arena_reset(&scratch);
    }
    sunder_arena_release(&scratch);
    sunder_features_add(&evidence.features, sunder_type_topic(examples->type), SUNDER_FULL_WEIGHT);
    sunder_features_add(
        &evidence.features,
        sunder_topic_with(sunder_topic_named(0, "examples"), sunder_rough(examples->count)),
        SUNDER_FULL_WEIGHT);
    sunder_poll_close(&poll, &evidence.features, &evidence.clues);
    return evidence;
}

void sunder_evidence_release(sunder_evidence *evidence)
{
    free(evidence->features.items);
    free(evidence->clues.items);
    sunder_arena_release(&evidence->arena);
}

/* Where a constant may show in one example. */
enum sighting {
    IN_INPUT,
    IN_OUTPUT,
    ADDED,
    REMOVED,
    STARTS_INPUT,
    ENDS_INPUT,
    STARTS_OUTPUT,
    ENDS_OUTPUT,
    AGREES_WITH_VERDICT,
    SIGHTINGS,
};

static size_t occurrences(sunder_sequence whole, sunder_sequence part)
{
    size_t count = 0;
    for (size_t i = 0; part.length > 0 && i < whole.length; i++)
        count += whole.items[i] == part.items[0] && sunder_sequence_has_at(whole, part, i);
    return count;
}

static void count_sightings(const sunder_view *views, uint32_t inputs, sunder_aspect aspect,
                            sunder_sequence part, uint32_t counts[SIGHTINGS])
{
    size_t given = 0;
    bool starts = false;
    bool ends = false;
    for (uint32_t i = 0; i < inputs; i++) {
        const sunder_sequence input = views[i].aspects[aspect];
        given += occurrences(input, part);
        starts |= sunder_sequence_has_at(input, part, 0);
        ends |= sunder_sequence_has_at(input, part, input.length - part.length);
    }
    const sunder_view *last = &views[inputs];
    const sunder_sequence output = last->aspects[aspect];
    const size_t made = occurrences(output, part);
    counts[IN_INPUT] += given > 0;
    counts[IN_OUTPUT] += made > 0;
    counts[ADDED] += made > given;
    counts[REMOVED] += made < given;
    counts[STARTS_INPUT] += starts;
    counts[ENDS_INPUT] += ends;
    counts[STARTS_OUTPUT] += sunder_sequence_has_at(output, part, 0);
    counts[ENDS_OUTPUT] += sunder_sequence_has_at(output, part, output.length - part.length);
    counts[AGREES_WITH_VERDICT] +=
        last->type->kind == SUNDER_TYPE_BOOL && last->value.integer == (given > 0);
}

static void add_sightings(const sunder_evidence *evidence, sunder_aspect aspect,
                          sunder_sequence part, sunder_features *features)
{
    uint32_t counts[SIGHTINGS] = {0};
    for (size_t i = 0; i < evidence->examples; i++)
        count_sightings(evidence->views + i * (evidence->inputs + 1), evidence->inputs, aspect,
                        part, counts);
    const sunder_topic about = sunder_topic_with(sunder_topic_named(0, "sighting"), aspect);
    for (uint32_t i = 0; i < SIGHTINGS; i++)
        if (counts[i] > 0)
            sunder_features_add(features,
                                sunder_topic_with(about, 2 * i + (counts[i] == evidence->examples)),
                                SUNDER_FULL_WEIGHT);
}

/* So many clues are 0 that they would tell nothing. */
static void add_clues(const sunder_clues *clues, int64_t number, sunder_features *features)
{
    const int64_t kin[] = {number, sunder_minus_wrapped(0, number),
                           sunder_minus_wrapped(number, 1)};
    for (size_t i = 0; i < clues->count; i++)
        for (size_t j = 0; j < SUNDER_LENGTH(kin); j++)
            if (kin[j] != 0 && clues->items[i].number == kin[j])
                sunder_features_add(features, sunder_topic_with(clues->items[i].topic, j),
                                    CLUE_WEIGHT);
}

void sunder_evidence_for(const sunder_evidence *evidence, const sunder_term *literal,
                         sunder_features *features)
{
    sunder_arena arena = {0};
    const sunder_view view = sunder_view_of(literal->literal.type, literal->literal.value, &arena);
    const sunder_aspect aspect = view.has_text ? SUNDER_ASPECT_CHARACTERS : SUNDER_ASPECT_NUMBERS;
    const sunder_sequence part = view.aspects[aspect];
    add_sightings(evidence, aspect, part, features);
    if (sunder_type_is_scalar(view.type))
        add_clues(&evidence->clues, view.value.integer, features);
    if (view.has_text && part.length > 0) {
        sunder_topic shape = sunder_topic_with(sunder_topic_named(0, "shape"), part.length > 1);
        shape =
            sunder_topic_with(shape, SUNDER_MIN(sunder_text_category(aspect, part.items[0]), 4));
        shape = sunder_topic_with(
            shape, SUNDER_MIN(sunder_text_category(aspect, part.items[part.length - 1]), 4));
        sunder_features_add(features, shape, SUNDER_FULL_WEIGHT);
    }
    sunder_arena_release(&arena);
}
