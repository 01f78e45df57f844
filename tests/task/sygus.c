#include <math.h>
#include <stdlib.h>

#include "base/random.h"
#include "grammar/sample.h"
#include "quotes.h"
#include "task/sygus/sygus.h"
#include "testing.h"

#define ON_INT "(synth-fun f ((x Int)) Int "
#define ONE_EXAMPLE "(constraint (= (f 1) 2)) (check-synth)"
#define WITH_GRAMMAR(groups) ON_INT "(" groups "))" ONE_EXAMPLE
#define PLAIN_GOAL ON_INT "((Start Int (x))))"

static sunder_task *parse(const char *text, sunder_error *error)
{
    char *quoted = with_quotes(text);
    sunder_task *task = sunder_sygus_parse(quoted, "task", error);
    free(quoted);
    return task;
}

static sunder_task *read_task(const char *text)
{
    sunder_error error;
    sunder_task *task = parse(text, &error);
    if (!task)
        fail_msg("%s: %s", text, error.message);
    return task;
}

/* `expected` has a line for each non-terminal, in which each rule follows its bits. */
static void check_grammar(const char *text, const char *expected)
{
    sunder_task *task = read_task(text);
    sunder_buffer seen = {0};
    for (uint32_t i = 0; i < task->grammar->nonterminal_count; i++) {
        sunder_buffer_text(&seen, i ? "\n" : "");
        SUNDER_EACH_RULE (rule, task->grammar, i) {
            sunder_buffer_format(&seen, "[%g]", sunder_cost_bits(rule->cost));
            sunder_term_print(&seen, rule->head);
            for (uint32_t j = 0; j < rule->arity; j++)
                sunder_buffer_format(&seen, " N%u", rule->arguments[j]);
        }
    }
    assert_string_equal(seen.items, expected);
    free(seen.items);
    sunder_task_free(task);
}

/* How many examples the program fits, or -1 if the grammar does not derive it. */
static int score(const char *text, const char *program)
{
    sunder_task *task = read_task(text);
    char *quoted = with_quotes(program);
    sunder_error error;
    const sunder_term *term = sunder_task_program(task, NULL, quoted, &task->arena, &error);
    const int passed = term ? (int)sunder_examples_score(&task->examples, term) : -1;
    free(quoted);
    sunder_task_free(task);
    return passed;
}

static void check_refusal(const char *text, int line, const char *part)
{
    sunder_error error;
    assert_null(parse(text, &error));
    if (!strstr(error.message, part) || error.line != line)
        fail_msg("%s: line %d: %s", text, error.line, error.message);
}

static bool same_identity(const char *one, const char *other)
{
    sunder_task *a = read_task(one);
    sunder_task *b = read_task(other);
    const bool same = a->identity[0] == b->identity[0] && a->identity[1] == b->identity[1];
    sunder_task_free(a);
    sunder_task_free(b);
    return same;
}

TEST(chains_twins_and_duplicates_vanish)
{
    check_grammar(WITH_GRAMMAR("(Start Int (A)) (A Int (x 1 x (+ A A)))"), "[2]x[2]1[2]+ N0 N0");
    check_grammar(WITH_GRAMMAR("(B Int (x (- B))) (Start Int ((- Start) x B Start))"),
                  "[1]- N0[1]x");
    check_grammar(WITH_GRAMMAR("(Start Int ((+ x (* (- 2) Start)) x))"),
                  "[1]+ N1 N2[1]x\n[1]x\n[1]* N3 N0\n[1](- 2)");
}

TEST(weights_are_costs)
{
    check_grammar(WITH_GRAMMAR("(Start Int ((! x :weight 3) (! (+ Start 1) :weight 2) "
                               "(! A :weight 1))) (A Int (x 0))"),
                  "[2]x[2]+ N0 N1[2]0\n[0]1");
    check_grammar(WITH_GRAMMAR("(Start Int (x (! (- Start) :weight 0)))"), "[4]x[1]- N0");
}

TEST(identity_follows_meaning_and_not_layout)
{
    const char *first = WITH_GRAMMAR("(Start Int (x (+ Start 1)))");
    assert_true(same_identity(first, "; version 2\r\n(set-logic LIA)" ON_INT "((I Int))\r\n"
                                     "((I Int (x (+ I 1)))))(declare-var x Int)"
                                     "(constraint (= 2 (|f| 1)))(check-synth)"));
    assert_false(same_identity(first, WITH_GRAMMAR("(Start Int (x (+ Start 2)))")));
    assert_false(same_identity("(define-fun g ((y Int)) Int y)" WITH_GRAMMAR("(S Int ((g x)))"),
                               "(define-fun g ((y Int)) Int 2)" WITH_GRAMMAR("(S Int ((g x)))")));
}

TEST(examples_take_many_forms)
{
    assert_int_equal(score("(define-fun ten () Int (* 2 5))" ON_INT "((Start Int ((- x)))))"
                           "(constraint (and (= (f -3) 3) (= (- ten) (f ten))))"
                           "(constraint (= (f (- 9223372036854775807)) 9223372036854775807))"
                           "(constraint (= (f 1) 1))(check-synth)",
                           "(- x)"),
                     3);
    assert_int_equal(score("(synth-fun p ((x Int)) Bool ((Start Bool ((< x 2)))))"
                           "(constraint (p 1))(constraint (not (p 2)))(check-synth)",
                           "(< x 2)"),
                     2);
    assert_int_equal(score("(synth-fun f ((s String)) Int ((Start Int ((str.len s)))))"
                           "(constraint (= (f 'a''; (\\u{1F600}\\u00e9\xc3\xa9') 8))(check-synth)",
                           "(str.len s)"),
                     1);
}

TEST(macros_lets_and_sorts)
{
    const char *text = "(define-sort Byte (BitVec 8))"
                       "(define-fun twice ((b Byte)) Byte (let ((c b) (b #x01)) (bvshl c b)))"
                       "(define-fun fourfold ((b Byte)) Byte (twice (twice b)))"
                       "(synth-fun f ((x Byte)) (_ BitVec 4) ((N (_ BitVec 4)) (B Byte))"
                       "((N (_ BitVec 4) (((_ extract 7 4) B)))"
                       " (B Byte ((Variable Byte) (_ bv5 8) (fourfold B)))))"
                       "(constraint (= (f #x1c) #b0111))(check-synth)";
    assert_int_equal(score(text, "((_ extract 7 4) (fourfold x))"), 1);
    assert_int_equal(score(text, "((_ extract 7 4) (_ bv5 8))"), 0);
    assert_int_equal(score(text, "((_ extract 7 4) (twice x))"), -1);
    assert_int_equal(score(text, "x"), -1);
}

TEST(open_grammars_take_constants_from_the_examples)
{
    assert_int_equal(score("(synth-fun f ((s String)) String)(constraint (= (f 'x') 'Dr. x'))"
                           "(constraint (= (f 'yz') 'Dr. yz'))(check-synth)",
                           "(str.++ 'Dr. ' s)"),
                     2);
    assert_int_equal(score("(synth-fun f ((x (BitVec 8))) (BitVec 8) ((Start (BitVec 8) "
                           "((bvadd x (Constant (BitVec 8)))))))(constraint (= (f #xf2) #x28))"
                           "(check-synth)",
                           "(bvadd x #x36)"),
                     1);
    sunder_task *open = read_task(WITH_GRAMMAR("(Start Int ((Constant Int)))"));
    sunder_task *closed = read_task(WITH_GRAMMAR("(Start Int ((ite (Constant Bool) x 1)))"));
    assert_true(open->grammar_is_open);
    assert_false(closed->grammar_is_open);
    sunder_task_free(open);
    sunder_task_free(closed);
}

TEST(refusals_name_line_and_cause)
{
    check_refusal(PLAIN_GOAL "(declare-var y Int)\n(constraint (= (f y) y))", 2, "value of y");
    check_refusal(PLAIN_GOAL "\n\n(constraint (>= (f 1) 1))", 3, "'>='");
    check_refusal(PLAIN_GOAL "\n(constraint (= (f 1) (f 2)))", 2, "only examples");
    check_refusal(PLAIN_GOAL "\n(constraint (= (f 1) 'a'))", 2, "sort Int here, not String");
    check_refusal(PLAIN_GOAL "\n(constraint (= (f 1 2) 1))", 2, "takes 1 argument");
    check_refusal(PLAIN_GOAL "\n(constraint (= (f 1) 9223372036854775808))", 2, "64 bits");
    check_refusal(PLAIN_GOAL "\n(constraint (= (f 1) 2))", 2, "cut short");
    check_refusal(PLAIN_GOAL "\n" PLAIN_GOAL, 2, "second synth-fun");
    check_refusal(PLAIN_GOAL ONE_EXAMPLE "\n" ONE_EXAMPLE, 2, "after check-synth");
    check_refusal(PLAIN_GOAL "(check-synth)", 1, "no constraint");
    check_refusal("\n(synth-inv i ((x Int)))", 2, "synth-inv");
    check_refusal("(synth-fun f\n((x Real)) Int)", 2, "Real");
    check_refusal("(synth-fun f\n((x (_ BitVec 65))) Int)", 2, "65");
    check_refusal(WITH_GRAMMAR("(Start Int (x A))\n(A Int ((- A)))"), 2, "A derives nothing");
    check_refusal(WITH_GRAMMAR("(Start Int (x\n(frob x)))"), 2, "frob");
    check_refusal(WITH_GRAMMAR("(Start Int (x\n(+ y 1)))"), 2, "unknown name 'y'");
    check_refusal(WITH_GRAMMAR("(Start Int (x\n(let ((z Int Start)) z)))"), 2, "let");
    check_refusal(WITH_GRAMMAR("\n(Start Bool (true))"), 2, "sort Int here, not Bool");
}

TEST(macros_cannot_blow_up)
{
    sunder_buffer terms = {0};
    sunder_buffer values = {0};
    sunder_buffer_text(&terms, "(define-fun m0 ((x Int)) Int x)");
    sunder_buffer_text(&values, "(define-fun s0 () String 'ab')");
    for (int i = 1; i < 60; i++) {
        sunder_buffer_format(&terms, "(define-fun m%d ((x Int)) Int (m%d (m%d x)))", i, i - 1,
                             i - 1);
        sunder_buffer_format(&values, "(define-fun s%d () String (str.++ s%d s%d))", i, i - 1,
                             i - 1);
    }
    check_refusal(terms.items, 1, "expands to more");
    check_refusal(values.items, 1, "too large");
    free(terms.items);
    free(values.items);
}

TEST(grammars_may_be_large_up_to_a_limit)
{
    for (int count = 1999; count <= 2000; count++) {
        sunder_buffer text = {0};
        sunder_buffer_text(&text, ON_INT "((Start Int (x");
        for (int i = 0; i < count; i++)
            sunder_buffer_format(&text, " (+ Start %d)", i);
        sunder_buffer_text(&text, "))))" ONE_EXAMPLE);
        if (count < 2000)
            assert_int_equal(score(text.items, "(+ (+ x 0) 1)"), 1);
        else
            check_refusal(text.items, 1, "limit");
        free(text.items);
    }
}

enum {
    SYMBOLS = 4,
    RULES = 3,
    LARGEST = 5,
    CHAIN = 0, /* the kinds of rule, of which those from LEAF on are a digit */
    ABSOLUTE,
    SUM,
    LEAF,
    KINDS = LEAF + 2,
};

typedef struct toy_rule {
    uint32_t kind;
    uint32_t arguments[2];
} toy_rule;

typedef struct toy {
    toy_rule rules[SYMBOLS][RULES];
} toy;

/* A term, and the set of symbols that derive it. */
typedef struct toy_term {
    const char *text;
    uint32_t size;
    uint32_t symbols;
} toy_term;

static toy random_toy(uint64_t seed, sunder_buffer *text)
{
    sunder_random random = sunder_random_stream(seed, 0);
    toy made;
    sunder_buffer_text(text, ON_INT "(");
    for (uint32_t i = 0; i < SYMBOLS; i++) {
        sunder_buffer_format(text, "(N%u Int (", i);
        for (toy_rule *rule = made.rules[i]; rule < made.rules[i] + RULES; rule++) {
            rule->kind = (uint32_t)(sunder_random_fraction(&random) * KINDS);
            const uint32_t pair = (uint32_t)(sunder_random_fraction(&random) * SYMBOLS * SYMBOLS);
            const uint32_t a = rule->arguments[0] = pair / SYMBOLS;
            const uint32_t b = rule->arguments[1] = pair % SYMBOLS;
            if (rule->kind == SUM)
                sunder_buffer_format(text, "(+ N%u N%u)", a, b);
            else if (rule->kind < LEAF)
                sunder_buffer_format(text, rule->kind == CHAIN ? "N%u " : "(abs N%u)", a);
            else
                sunder_buffer_format(text, "%u ", rule->kind);
        }
        sunder_buffer_text(text, "))");
    }
    sunder_buffer_text(text, "))" ONE_EXAMPLE);
    return made;
}

/* `a` and `b` are the sets of the arguments; all symbols where there is none. */
static uint32_t deriving(const toy *grammar, uint32_t kind, uint32_t a, uint32_t b)
{
    uint32_t symbols = 0;
    for (uint32_t turn = 0; turn < SYMBOLS * SYMBOLS; turn++) {
        const uint32_t owner = turn % SYMBOLS;
        for (const toy_rule *rule = grammar->rules[owner]; rule < grammar->rules[owner] + RULES;
             rule++) {
            const uint32_t first = rule->kind == CHAIN ? symbols : rule->kind == kind ? a : 0;
            const uint32_t second = rule->kind == SUM ? b >> rule->arguments[1] : 1;
            symbols |= (first >> rule->arguments[0] & second & 1) << owner;
        }
    }
    return symbols;
}

typedef SUNDER_VECTOR(toy_term) toy_terms;

static void add_term(toy_terms *all, sunder_arena *arena, const toy *grammar, uint32_t kind,
                     toy_term a, toy_term b)
{
    sunder_buffer text = {0};
    if (kind < LEAF)
        sunder_buffer_format(&text, "(%s %s%s%s)", kind == SUM ? "+" : "abs", a.text,
                             b.size ? " " : "", b.text);
    else
        sunder_buffer_format(&text, "%u", kind);
    SUNDER_PUSH(all,
                (toy_term){sunder_arena_string(arena, text.items, text.count), 1 + a.size + b.size,
                           deriving(grammar, kind, a.symbols, b.symbols)});
    free(text.items);
}

static toy_terms small_terms(const toy *grammar, sunder_arena *arena)
{
    const toy_term none = {"", 0, UINT32_MAX};
    toy_terms all = {0};
    for (uint32_t kind = LEAF; kind < KINDS; kind++)
        add_term(&all, arena, grammar, kind, none, none);
    for (uint32_t size = 2; size <= LARGEST; size++)
        for (size_t i = 0, known = all.count; i < known; i++) {
            if (all.items[i].size + 1 == size)
                add_term(&all, arena, grammar, ABSOLUTE, all.items[i], none);
            for (size_t j = 0; j < known; j++)
                if (all.items[i].size + all.items[j].size + 1 == size)
                    add_term(&all, arena, grammar, SUM, all.items[i], all.items[j]);
        }
    return all;
}

static void check_language(sunder_task *task, const toy *written)
{
    const sunder_cost unit = task->grammar->rules[0].cost;
    program_list listed = brute_force(task->grammar, LARGEST * unit);
    const toy_terms all = small_terms(written, &task->arena);
    for (const toy_term *term = all.items; term < all.items + all.count; term++) {
        sunder_error error;
        const listed_program *found = find_program(&listed, term->text);
        assert_int_equal(found ? found->cost : 0, term->symbols & 1 ? term->size * unit : 0);
        assert_int_equal(sunder_task_program(task, NULL, term->text, &task->arena, &error) != NULL,
                         term->symbols & 1);
    }
    for (uint32_t i = 0; i < task->grammar->nonterminal_count; i++)
        assert_true(task->grammar->nonterminals[i].rule_count <= exp2(sunder_cost_bits(unit)));
    free(all.items);
    program_list_release(&listed);
}

TEST(random_grammars_keep_their_language)
{
    int compared = 0;
    for (uint64_t seed = 0; seed < 300; seed++) {
        sunder_buffer text = {0};
        const toy written = random_toy(seed, &text);
        sunder_error error;
        sunder_task *task = parse(text.items, &error);
        if (task)
            check_language(task, &written);
        else
            assert_non_null(strstr(error.message, "derives nothing"));
        compared += task != NULL;
        sunder_task_free(task);
        free(text.items);
    }
    assert_true(compared > 100);
}

/* A file with one part left out or replaced is read, or refused with a place. */
TEST(damaged_files_are_refused_with_a_place)
{
    const char *whole = "( set-logic ALL ) ( define-sort W ( _ BitVec 8 ) ) "
                        "( define-fun g ( ( y Int ) ) Int ( let ( ( z y ) ) ( + z ( - 1 ) ) ) ) "
                        "( synth-fun f ( ( x Int ) ( w W ) ) Int ( ( I Int ) ( V W ) ) "
                        "( ( I Int ( x ( ! ( g I ) :weight 2 ) ( bv2nat V ) ( Constant Int ) ) ) "
                        "( V W ( ( Variable W ) ( ( _ rotate_left 1 ) V ) ) ) ) ) "
                        "( constraint ( = ( f 1 ( _ bv3 8 ) ) 2 ) ) ( check-synth ) ";
    static const char *const replacements[] = {"", "()", "(x)", "0", "'a'", "x x"};
    sunder_task_free(read_task(whole));
    for (const char *word = whole; *word; word = strchr(word, ' ') + 1)
        for (size_t i = 0; i < SUNDER_LENGTH(replacements); i++) {
            const char *end = word;
            for (int depth = 0; end == word || depth > 0; end = strchr(end, ' ') + 1)
                depth += (*end == '(') - (*end == ')');
            sunder_buffer text = {0};
            sunder_buffer_format(&text, "%.*s%s %s", (int)(word - whole), whole, replacements[i],
                                 end);
            sunder_error error;
            sunder_task *task = parse(text.items, &error);
            assert_true(task || error.line == 1);
            sunder_task_free(task);
            free(text.items);
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chains_twins_and_duplicates_vanish),
        cmocka_unit_test(weights_are_costs),
        cmocka_unit_test(identity_follows_meaning_and_not_layout),
        cmocka_unit_test(examples_take_many_forms),
        cmocka_unit_test(macros_lets_and_sorts),
        cmocka_unit_test(open_grammars_take_constants_from_the_examples),
        cmocka_unit_test(refusals_name_line_and_cause),
        cmocka_unit_test(macros_cannot_blow_up),
        cmocka_unit_test(grammars_may_be_large_up_to_a_limit),
        cmocka_unit_test(random_grammars_keep_their_language),
        cmocka_unit_test(damaged_files_are_refused_with_a_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
