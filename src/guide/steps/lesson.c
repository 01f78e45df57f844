#include "guide/steps/lesson.h"

#include <stdlib.h>
#include <string.h>

#include "grammar/compile.h"

enum {
    STEPS = 1 << 16,
    /* A tour keeps a bit for each. */
    MOST_STATEMENTS = 64,
};

/* All tasks of one type. */
typedef struct course {
    const sunder_type *type;
    sunder_grammar *grammar; /* NULL if the DSL has none */
    sunder_toolkit toolkit;
    const sunder_operator *const *operators;
} course;

struct sunder_catalog {
    const sunder_dsl *dsl;
    SUNDER_VECTOR(course *) courses;
    sunder_arena arena;
};

sunder_catalog *sunder_catalog_new(void)
{
    return SUNDER_NEW(sunder_catalog, 1);
}

void sunder_catalog_free(sunder_catalog *catalog)
{
    for (size_t i = 0; i < catalog->courses.count; i++) {
        sunder_toolkit_release(&catalog->courses.items[i]->toolkit);
        sunder_grammar_free(catalog->courses.items[i]->grammar);
    }
    free(catalog->courses.items);
    sunder_arena_release(&catalog->arena);
    free(catalog);
}

static const course *course_of(const sunder_policy *policy, const sunder_type *type)
{
    sunder_catalog *catalog = policy->catalog;
    for (size_t i = 0; i < catalog->courses.count; i++)
        if (sunder_type_equal(catalog->courses.items[i]->type, type))
            return catalog->courses.items[i];

    sunder_error ignored = {0};
    sunder_weights *weights = sunder_weights_load("uniform", 0, &ignored);
    const sunder_bounds bounds = {.every_typing = true};
    course *added = SUNDER_ARENA_NEW(&catalog->arena, course, 1);
    *added =
        (course){.type = sunder_type_copy(&catalog->arena, type),
                 .grammar = sunder_grammar_compile(catalog->dsl, type, &bounds, weights, &ignored)};
    sunder_weights_free(weights);
    if (added->grammar)
        added->toolkit = sunder_toolkit_of(added->grammar);
    added->operators = sunder_policy_match(policy, &added->toolkit, &catalog->arena);
    SUNDER_PUSH(&catalog->courses, added);
    return added;
}

/* A sample in the terms of a toolkit. In its moves, the results follow the givens. */
typedef struct transcript {
    sunder_given givens[SUNDER_MOST_GIVENS]; /* the toolkit's, then mined constants */
    uint32_t given_count;
    sunder_step_move moves[MOST_STATEMENTS];
    uint32_t move_count;
} transcript;

static transcript start_transcript(const sunder_toolkit *toolkit)
{
    transcript text = {0};
    while (text.given_count < toolkit->givens.count) {
        text.givens[text.given_count] = toolkit->givens.items[text.given_count];
        text.given_count++;
    }
    return text;
}

/* Returns false if it is neither known nor a literal that there is room for. */
static bool place_given(transcript *text, sunder_given given, uint8_t *place)
{
    for (*place = 0; *place < text->given_count; ++*place)
        if (sunder_given_equal(&text->givens[*place], &given))
            return true;
    if (given.term->kind != SUNDER_TERM_LITERAL || *place == SUNDER_MOST_GIVENS)
        return false;
    text->givens[text->given_count++] = given;
    return true;
}

static bool place_move(transcript *text, const course *kind, const sunder_statement *statement,
                       const uint32_t *types, uint32_t result, const uint8_t *places)
{
    for (uint32_t a = 0; a < kind->toolkit.actions.count; a++) {
        const sunder_action *action = &kind->toolkit.actions.items[a];
        bool same = kind->operators[a] && action->result == result &&
                    action->arity == statement->arity &&
                    strcmp(kind->operators[a]->name, statement->head->primitive->name) == 0;
        sunder_step_move move = {.action = a};
        for (uint32_t i = 0; same && i < action->arity; i++) {
            same = action->parameters[i] == types[statement->arguments[i]];
            move.arguments[i] = places[statement->arguments[i]];
        }
        if (same) {
            text->moves[text->move_count++] = move;
            return true;
        }
    }
    return false;
}

static bool transcribe(transcript *text, const course *kind, const sunder_sample *sample)
{
    const uint32_t inputs = sunder_type_arity(sample->examples.type);
    const uint32_t count = inputs + sample->statement_count;
    uint32_t types[SUNDER_MOST_GIVENS + MOST_STATEMENTS];
    uint8_t places[SUNDER_MOST_GIVENS + MOST_STATEMENTS];
    if (!sample->statements || inputs > SUNDER_MOST_GIVENS ||
        sample->statement_count > MOST_STATEMENTS)
        return false;
    for (uint32_t v = 0; v < count; v++) {
        const sunder_term input = {SUNDER_TERM_INPUT, .index = v};
        const sunder_statement *statement = v < inputs ? NULL : &sample->statements[v - inputs];
        types[v] = sunder_toolkit_type(&kind->toolkit, sample->variables[v].type);
        const sunder_given given = {statement ? statement->head : &input, types[v]};
        if (types[v] == kind->toolkit.types.count ||
            ((!statement || statement->arity == 0) && !place_given(text, given, &places[v])))
            return false;
    }
    for (uint32_t v = inputs; v < count; v++) {
        const sunder_statement *statement = &sample->statements[v - inputs];
        if (statement->arity == 0)
            continue;
        places[v] = (uint8_t)(text->given_count + text->move_count);
        if (!place_move(text, kind, statement, types, types[v], places))
            return false;
    }
    return text->move_count > 0;
}

/* Returns false if a given or a statement is undefined. */
static bool rehearse(const course *kind, const sunder_examples *examples, const transcript *text,
                     sunder_arena *arena, sunder_exercise *exercise)
{
    *exercise = (sunder_exercise){
        sunder_bench_make(&kind->toolkit, examples->items, examples->count, text->givens,
                          text->given_count, STEPS, arena),
        kind->operators, SUNDER_ARENA_NEW(arena, sunder_datum, text->move_count), text->move_count};
    bool defined = kind->toolkit.actions.items && exercise->bench.given_count == text->given_count;
    for (uint32_t m = 0; defined && m < text->move_count; m++) {
        const sunder_action *action = &kind->toolkit.actions.items[text->moves[m].action];
        const sunder_datum *arguments[SUNDER_MAX_ARITY];
        for (uint32_t i = 0; i < action->arity; i++) {
            const uint32_t place = text->moves[m].arguments[i];
            arguments[i] = place < text->given_count
                               ? &exercise->bench.givens[place]
                               : &exercise->results[place - text->given_count];
        }
        defined =
            sunder_bench_apply(&exercise->bench, action, arguments, arena, &exercise->results[m]);
    }
    return defined;
}

static void pack(sunder_buffer *out, const course *kind, const sunder_examples *examples,
                 const transcript *text)
{
    sunder_examples_pack(out, examples);
    sunder_pack_word(out, text->given_count);
    for (size_t i = kind->toolkit.givens.count; i < text->given_count; i++) {
        sunder_pack_word(out, text->givens[i].type);
        sunder_term_pack(out, text->givens[i].term);
    }
    sunder_pack_word(out, text->move_count);
    sunder_buffer_add(out, text->moves, text->move_count * sizeof *text->moves);
}

void sunder_lesson_write(const sunder_policy *policy, const sunder_dsl *dsl,
                         const sunder_sample *sample, sunder_lessons *lessons)
{
    policy->catalog->dsl = dsl;
    const course *kind = course_of(policy, sample->examples.type);
    transcript text = start_transcript(&kind->toolkit);
    sunder_arena scratch = {0};
    sunder_exercise exercise;
    if (transcribe(&text, kind, sample) &&
        rehearse(kind, &sample->examples, &text, &scratch, &exercise)) {
        sunder_buffer bytes = {0};
        pack(&bytes, kind, &sample->examples, &text);
        sunder_lessons_add(lessons, bytes.items, bytes.count);
        free(bytes.items);
    }
    sunder_arena_release(&scratch);
}

sunder_exercise sunder_lesson_read(const sunder_policy *policy, sunder_lesson lesson,
                                   sunder_arena *arena)
{
    sunder_cursor in = {lesson.bytes, (const char *)lesson.bytes + lesson.size};
    const sunder_examples examples = sunder_examples_unpack(&in, arena);
    const course *kind = course_of(policy, examples.type);
    transcript text = start_transcript(&kind->toolkit);
    for (const uint64_t count = sunder_unpack_word(&in); text.given_count < count;) {
        sunder_given *given = &text.givens[text.given_count++];
        given->type = (uint32_t)sunder_unpack_word(&in);
        given->term = sunder_term_unpack(&in, arena);
    }
    text.move_count = (uint32_t)sunder_unpack_word(&in);
    sunder_unpack_bytes(&in, text.moves, text.move_count * sizeof *text.moves);
    sunder_exercise exercise;
    rehearse(kind, &examples, &text, arena, &exercise);
    return exercise;
}
