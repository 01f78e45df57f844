/* From completions to partial derivations. */
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "grammar/bound.h"
#include "guide/proposals/read.h"
#include "search/plan.h"
#include "task/sygus/sygus.h"
#include "testing.h"

static const char sygus[] =
    "(synth-fun f ((s String) (n Int)) String ((S String) (I Int) (B Bool))"
    " ((S String (s \"\" \" \" \",\" \"a\" \"\"\"\""
    "  (str.++ S S) (str.at S I) (int.to.str I) (ite B S S)))"
    "  (I Int (n 0 1 (- 1) (+ I I) (- I I) (str.len S) (str.indexof S S I)))"
    "  (B Bool ((= I I)))))"
    "(constraint (= (f \"a\" 1) \"a\")) (check-synth)";

/* A completion, and its reading: the program, then each fragment after a bar. */
static const char *const sygus_cases[][2] = {
    {"(str.at s 0)", "(str.at s 0)"},
    {"s", "s"},
    {"```lisp\ns\n```", "s"},
    {"```s\r\n  (str.at s 0)\r\n```\r\n", "(str.at s 0)"},
    {"```(str.at s 0)```", "(str.at s 0)"},
    {"(str.at s 0)\n```\nThat's it (I hope", "(str.at s 0)"},
    {"Use `(str.at s (+ n 1))`, where (+ n 1) is the \"place.", "(str.at s (+ n 1))"},
    {"- (str.at s 0)\n- (str.at s 1)", "(str.at s 1)"},
    {"If in doubt: (str.at s 0)", "(str.at s 0)"},
    {"<think>(str.at s (+ n 1))?</think>(str.at s n)", "(str.at s n)"},
    {"(constraint (= (f (str.++ s s) 1) s))\n(int.to.str 1)", "(int.to.str 1)"},
    {"(define-fun g ((n String) (s Int)) String (str.at n s))", "(str.at s n)"},
    {"(define-fun f (x String k Int) String (str.at x k))", "(str.at s n)"},
    {"(define (f x k) (str.at x k))", "(str.at s n)"},
    {"(lambda (x k) (str.at x k))", "(str.at s n)"},
    {"(define-fun up ((i Int)) Int (+ i 1)) (define-fun f ((x String)) String (str.at x (up 0)))",
     "(str.at s (+ 0 1))"},
    {"(define-fun f ((x String)) String (str.++ x (f \"a\")))", "(str.++ s ?) | \"a\""},
    {"(s String)) String (str.at s 0))", "(str.at s 0)"},
    {"str.at s (+ n 1))", "(str.at s (+ n 1))"},
    {"str.at(s, str.len(s))", "(str.at s (str.len s))"},
    {"(str.at s (+ n", "(str.at s (+ n ?))"},
    {"(str.++ s (str.at s 0\n\nIt takes 1", "(str.++ s (str.at s 0))"},
    {"(str.++ s \"a", "(str.++ s ?)"},
    {"(str.at s 0))))", "(str.at s 0)"},
    {"(str.at ; of (s\n s\xc2\xa0 0)", "(str.at s 0)"},
    {"(let ((i (+ n 1)) (c (str.at s i))) (str.++ c c))",
     "(str.++ (str.at s (+ n 1)) (str.at s (+ n 1)))"},
    {"(let* ([s (str.at s 0)]) s)", "(str.at s 0)"},
    {"(let ((g (lambda (x) (str.at x 0)))) (g \"a\"))", "(str.at \"a\" 0)"},
    {"(if (== n -1) (str.from_int (- 1)) (STR.AT s 00))",
     "(ite (= n (- 1)) (int.to.str (- 1)) (str.at s 0))"},
    {"(str.++ s \"a\" (str.at s (- n 1 0)))", "(str.++ s (str.++ \"a\" (str.at s (- (- n 1) 0))))"},
    {"(str.concat \"\\u{61}\" \", \")", "(str.++ \"a\" (str.++ \",\" \" \"))"},
    {"(str.++ \"b\" (str.at s 7))", "(str.++ ? (str.at s ?))"},
    {"(str.at (str.trim (str.at s 0)) s)", "(str.at ? ?) | s | (str.at s 0)"},
    {"(str.at s (str.indexof s \" \"))", "(str.at s (str.indexof s \" \" ?))"},
    {"(str.at s 0 (+ 1 x))", "(str.at s 0) | (+ 1 ?)"},
    {"(str.len s)", "? | (str.len s)"},
    {"It is easy; use (str.at s 0)", "(str.at s 0)"},
    {"(str.at s 0); not (str.at s (+ n 1))", "(str.at s 0)"},
    {"The answer is \"(str.at s 0)\".", "(str.at s 0)"},
    {"For 5\" disks, (str.at s 0)", "(str.at s 0)"},
    {"'(str.at s 0)'", "(str.at s 0)"},
    {"{\"program\": \"(str.++ s\\n  \\\" \\\")\"}", "(str.++ s \" \")"},
    {"(str.++ ' ' (str.++ '' ','))", "(str.++ \" \" (str.++ \"\" \",\"))"},
    {"(str.++ ')' s)", "(str.++ ? s)"},
    {"(str.++ \"\\\"\" s)", "(str.++ \"\"\"\" s)"},
    {"(str.++ '\"' s)", "(str.++ \"\"\"\" s)"},
    {"(str.++ \"\"\"\" s)", "(str.++ \"\"\"\" s)"},
    {"(str.++ \"\\\" s)", "(str.++ ? s)"},
    {"int.to.str(str.len(str.at(s, 0)))", "(int.to.str (str.len (str.at s 0)))"},
    {"(int.to.str(str.len s))", "(int.to.str (str.len s))"},
    {"I cannot do 1 thing.", "?"},
    {"", "?"},
};

static const char *const list_cases[][2] = {
    {"(map (lambda (x) (+ x 1)) var0)", "(map (lambda (+ bound0 1)) var0)"},
    {"(lambda (xs) (MAP (lambda (y) (let ((z y)) (* z z))) xs))",
     "(map (lambda (* bound0 bound0)) var0)"},
    {"(map (lambda (x) (frob x)) var0)", "(map (lambda ?) var0) | bound0"},
};

static void print_head(sunder_buffer *out, const sunder_term *head)
{
    if (head->kind == SUNDER_TERM_LAMBDA)
        sunder_buffer_text(out, "lambda");
    else if (head->kind == SUNDER_TERM_BOUND)
        sunder_buffer_format(out, "bound%u", head->index);
    else
        sunder_term_print(out, head);
}

/* Checks that each rule is of the non-terminal that is due, and returns where the piece ends. */
static uint32_t print_from(sunder_buffer *out, const sunder_grammar *grammar, sunder_piece piece,
                           uint32_t at, uint32_t nonterminal, int depth)
{
    assert_true(at < piece.length);
    const uint32_t number = piece.rules[at++];
    if (number == SUNDER_HOLE) {
        sunder_buffer_text(out, "?");
        return at;
    }
    const sunder_nonterminal *owner = &grammar->nonterminals[nonterminal];
    assert_in_range(number, owner->first_rule, owner->first_rule + owner->rule_count - 1);
    assert_true(depth < SUNDER_MAX_PROPOSAL_DEPTH);
    const sunder_rule *rule = &grammar->rules[number];
    sunder_buffer_text(out, rule->arity ? "(" : "");
    print_head(out, rule->head);
    for (uint32_t i = 0; i < rule->arity; i++) {
        sunder_buffer_text(out, " ");
        at = print_from(out, grammar, piece, at, rule->arguments[i], depth + 1);
    }
    sunder_buffer_text(out, rule->arity ? ")" : "");
    return at;
}

static uint32_t owner_of(const sunder_grammar *grammar, uint32_t rule)
{
    assert_true(rule < grammar->rule_count);
    uint32_t i = 0;
    while (rule - grammar->nonterminals[i].first_rule >= grammar->nonterminals[i].rule_count)
        i++;
    return i;
}

/* Release with free. */
static char *reading_of(const sunder_grammar *grammar, const char *text)
{
    sunder_proposals proposals = sunder_proposals_read(grammar, &text, 1);
    const sunder_proposal *read = proposals.items;
    sunder_buffer out = {0};
    assert_int_equal(print_from(&out, grammar, read->program, 0, SUNDER_START, 0),
                     read->program.length);
    for (uint32_t i = 0; i < read->fragment_count; i++) {
        const sunder_piece piece = read->fragments[i];
        sunder_buffer_text(&out, " | ");
        assert_int_equal(print_from(&out, grammar, piece, 0, owner_of(grammar, *piece.rules), 0),
                         piece.length);
    }
    sunder_arena_release(&proposals.arena);
    return out.items;
}

static void check_reading(const sunder_grammar *grammar, const char *text, const char *expected)
{
    char *reading = reading_of(grammar, text);
    assert_string_equal(reading, expected);
    free(reading);
}

/* Release with sunder_grammar_free. */
static sunder_grammar *sygus_grammar(sunder_bounds bounds)
{
    sunder_error error;
    sunder_task *task = sunder_sygus_parse(sygus, "f", &error);
    assert_non_null(task);
    sunder_grammar *grammar = sunder_grammar_bound(task->grammar, &bounds, &error);
    sunder_buffer packed = {0}; /* so that it outlasts the task */
    sunder_grammar_pack(&packed, grammar);
    sunder_grammar_free(grammar);
    sunder_task_free(task);
    grammar = sunder_grammar_unpack(&(sunder_cursor){packed.items, packed.items + packed.count});
    free(packed.items);
    return grammar;
}

static const sunder_grammar *list_grammar(sunder_planner *planner)
{
    sunder_arena arena = {0};
    sunder_error error;
    const sunder_settings settings = {.weights = "uniform", .search.prune = true};
    const sunder_type *type = sunder_type_parse(&arena, "list(int) -> list(int)", &error);
    const sunder_grammar *grammar =
        sunder_planner_grammar(planner, "list", type, &settings, true, &error);
    sunder_arena_release(&arena);
    assert_non_null(grammar);
    return grammar;
}

TEST(the_habits_of_models_are_understood)
{
    sunder_grammar *grammar = sygus_grammar((sunder_bounds){0});
    for (size_t i = 0; i < SUNDER_LENGTH(sygus_cases); i++)
        check_reading(grammar, sygus_cases[i][0], sygus_cases[i][1]);
    sunder_grammar_free(grammar);
    sunder_planner *planner = sunder_planner_new();
    for (size_t i = 0; i < SUNDER_LENGTH(list_cases); i++)
        check_reading(list_grammar(planner), list_cases[i][0], list_cases[i][1]);
    sunder_planner_free(planner);
}

TEST(what_lies_beyond_a_bound_is_a_hole)
{
    const char *text = "(str.at s (+ n 1))";
    sunder_grammar *shallow = sygus_grammar((sunder_bounds){.depth = 2});
    check_reading(shallow, text, "(str.at s ?) | n | 1");
    sunder_grammar_free(shallow);
    sunder_grammar *small = sygus_grammar((sunder_bounds){.size = 5});
    check_reading(small, text, text);
    sunder_grammar_free(small);
}

TEST(identical_texts_are_counted)
{
    sunder_grammar *grammar = sygus_grammar((sunder_bounds){0});
    const char *const texts[] = {"s", "", "s", "s"};
    sunder_proposals proposals = sunder_proposals_read(grammar, texts, SUNDER_LENGTH(texts));
    assert_int_equal(proposals.count, 2);
    assert_int_equal(proposals.items[0].count, 3);
    assert_int_equal(proposals.items[1].count, 1);
    sunder_arena_release(&proposals.arena);
    sunder_grammar_free(grammar);
}

TEST(deep_and_exploding_texts_are_cut_short)
{
    static const char *const runs[][2] = {
        {"", "("},
        {"", "(str.++ s "},
        {"(str.++ ", "s "},
        {"", "(let ((s (str.++ s s))) "},
        {"(let ((w (lambda (x) (x x)))) ", "(w w)"},
    };
    sunder_grammar *grammar = sygus_grammar((sunder_bounds){0});
    for (size_t i = 0; i < SUNDER_LENGTH(runs); i++)
        for (int count = 1; count <= 100000; count *= 10) {
            sunder_buffer text = {0};
            sunder_buffer_text(&text, runs[i][0]);
            for (int j = 0; j < count; j++)
                sunder_buffer_text(&text, runs[i][1]);
            sunder_buffer_text(&text, "s");
            char *reading = reading_of(grammar, text.items);
            assert_true(strlen(reading) < 100000);
            free(reading);
            free(text.items);
        }
    sunder_grammar_free(grammar);
}

static const char *any_case(sunder_random *random)
{
    return sunder_random_below(random, 4)
               ? sygus_cases[sunder_random_below(random, SUNDER_LENGTH(sygus_cases))][0]
               : list_cases[sunder_random_below(random, SUNDER_LENGTH(list_cases))][0];
}

/* Puts a byte, or a part of another text, in the place of a few bytes. */
static void mutate(sunder_buffer *text, sunder_random *random)
{
    const size_t start = sunder_random_below(random, text->count + 1);
    const size_t cut = sunder_random_below(random, 4);
    const char *other = any_case(random);
    other += sunder_random_below(random, strlen(other) + 1);
    sunder_buffer changed = {0};
    sunder_buffer_add(&changed, text->items, start);
    if (sunder_random_below(random, 3))
        sunder_buffer_add(&changed, other, sunder_random_below(random, strlen(other) + 1));
    else
        sunder_buffer_format(&changed, "%c", 1 + (int)sunder_random_below(random, 255));
    sunder_buffer_text(&changed, text->items + SUNDER_MIN(start + cut, text->count));
    free(text->items);
    *text = changed;
}

TEST(any_text_gives_valid_partial_derivations)
{
    sunder_planner *planner = sunder_planner_new();
    sunder_grammar *plain = sygus_grammar((sunder_bounds){0});
    sunder_grammar *bounded = sygus_grammar((sunder_bounds){.depth = 3, .size = 7});
    const sunder_grammar *grammars[] = {plain, bounded, list_grammar(planner)};
    sunder_random random = sunder_random_stream(1, 0);
    for (size_t round = 0; round < 6000; round++) {
        sunder_buffer text = {0};
        sunder_buffer_text(&text, any_case(&random));
        for (size_t i = 0; i <= round % 7; i++)
            mutate(&text, &random);
        free(reading_of(grammars[round % SUNDER_LENGTH(grammars)], text.items));
        free(text.items);
    }
    sunder_grammar_free(plain);
    sunder_grammar_free(bounded);
    sunder_planner_free(planner);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_habits_of_models_are_understood),
        cmocka_unit_test(what_lies_beyond_a_bound_is_a_hole),
        cmocka_unit_test(identical_texts_are_counted),
        cmocka_unit_test(deep_and_exploding_texts_are_cut_short),
        cmocka_unit_test(any_text_gives_valid_partial_derivations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
