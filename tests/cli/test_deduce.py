"""Each task is out of enumeration's reach. Held-out rows show that the answer is the real rule."""

import random
import re

from harness import CommandTest, task

MASK = 2**32 - 1
LIMIT = ("--max-programs", 2 * 10**8)

BITS = """(set-logic BV)
(define-fun half ((v (_ BitVec 32))) (_ BitVec 32) (bvlshr v #x00000001))
(define-fun unless ((a (_ BitVec 32)) (c (_ BitVec 32)) (b (_ BitVec 32))) (_ BitVec 32)
  (ite (CONDITION c #x00000001) b a))
(synth-fun f ((x (_ BitVec 32))) (_ BitVec 32) ((S (_ BitVec 32)))
  ((S (_ BitVec 32) (x #x00000001 (half S) (bvnot S) (bvadd S S) (bvand S S) (bvxor S S)
                     (unless S S S)))))
"""
DECISION_LIST = """((S (_ BitVec 32)) (T (_ BitVec 32)))
  ((S (_ BitVec 32) (T (unless S T T)))
   (T (_ BitVec 32) (x #x00000001 (half T) (bvnot T) (bvadd T T) (bvand T T) (bvxor T T)))))
"""
STRINGS = """(set-logic SLIA)
(synth-fun f ((s String)) String ((S String) (I Int))
  ((S String (s "" " " "-" "<" ">" (str.++ S S) (str.replace S S S) (str.at S I)
              (str.substr S I I)))
   (I Int (0 1 (+ I I) (- I I) (str.len S) (str.indexof S S I)))))
"""


def substring(text, start, count):
    return text[start : start + count] if start >= 0 and count > 0 else ""


OPERATIONS = {
    "half": lambda v: v >> 1,
    "bvnot": lambda v: v ^ MASK,
    "bvadd": lambda a, b: (a + b) & MASK,
    "bvand": lambda a, b: a & b,
    "bvxor": lambda a, b: a ^ b,
    "str.++": lambda a, b: a + b,
    "str.replace": lambda text, old, new: text.replace(old, new, 1),
    "str.at": lambda text, index: substring(text, index, 1),
    "str.substr": substring,
    "str.len": len,
    "str.indexof": lambda text, part, start: text.find(part, start) if start >= 0 else -1,
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
}


def tokens_of(program):
    return re.findall(r'"[^"]*"|[()]|[^\s()]+', program)


def evaluate(program, given, **more):
    stack = [[]]
    for token in tokens_of(program):
        if token == "(":
            stack.append([])
        elif token == ")":
            name, *arguments = stack.pop()
            stack[-1].append((OPERATIONS | more)[name](*arguments))
        elif not stack[-1] and len(stack) > 1:
            stack[-1].append(token)
        elif token in ("x", "s"):
            stack[-1].append(given)
        else:
            stack[-1].append(token[1:-1] if token[0] == '"' else int(token.replace("#", "0"), 0))
    return stack[0][0]


def literal(value):
    return f'"{value}"' if isinstance(value, str) else f"#x{value:08x}"


def three_branches(x):
    if x & 1:
        return (x + (x >> 1) + (x >> 3)) & MASK
    return x ^ (x >> 2) if x & 2 else (~x + 2 * x) & MASK


def word(dice):
    return "".join(dice.choices("abcdefghijklmnopqrstuvwxyz", k=dice.randint(2, 9)))


def names(count):
    dice = random.Random(count)
    return [f"{word(dice)} {word(dice)}" for _ in range(count)]


def badge(name):
    first, last = name.split()
    return f"<{last}> - {first} <{first[0]}{last[0]}>"


class DeduceTest(CommandTest):
    def sygus(self, grammar, rule, inputs, *options, ranks=0):
        rows = [f"(constraint (= (f {literal(x)}) {literal(rule(x))}))\n" for x in inputs]
        path = self.file("task.sl", grammar + "".join(rows) + "(check-synth)\n")
        return self.record("solve", path, *options, ranks=ranks)

    def assert_learns(self, grammar, rule, inputs, *options, ranks=0, **more):
        record = self.sygus(grammar, rule, inputs[::2], *LIMIT, *options, ranks=ranks)
        self.assertEqual(record["status"], "solved")
        for given in inputs:
            self.assertEqual(evaluate(record["program"], given, **more), rule(given), record)
        return record["program"]

    def test_a_tree_behind_a_macro(self):
        dice = random.Random(1)
        inputs = [dice.getrandbits(32) for _ in range(600)]
        for condition, unless in (
            ("=", lambda a, c, b: b if c == 1 else a),
            ("bvult", lambda a, c, b: b if c < 1 else a),
        ):
            grammar = BITS.replace("CONDITION", condition)
            program = self.assert_learns(grammar, three_branches, inputs, unless=unless)
            self.assertEqual(program.count("unless"), 2)

    def test_a_tree_whose_branches_have_other_non_terminals(self):
        dice = random.Random(4)
        inputs = [dice.getrandbits(32) for _ in range(600)]
        plain = BITS.replace("CONDITION", "=")
        decision_list = plain[: plain.index("((S ")] + DECISION_LIST
        for grammar, options in ((plain, ["--depth=8"]), (decision_list, [])):
            self.assert_learns(
                grammar, three_branches, inputs, *options, unless=lambda a, c, b: b if c == 1 else a
            )

    def test_a_rare_case_among_many_examples(self):
        dice = random.Random(2)
        inputs = [dice.getrandbits(32) for _ in range(400)] + [3, 2]
        self.assert_learns(
            BITS.replace("CONDITION", "="),
            lambda x: MASK - 1 if x >> 1 == 1 else (x + (x >> 1) + (x >> 3)) & MASK,
            inputs,
            unless=lambda a, c, b: b if c == 1 else a,
        )

    def test_a_long_concatenation_on_any_number_of_ranks(self):
        for ranks in (0, 3):
            self.assert_learns(STRINGS, badge, names(60), ranks=ranks)

    def test_a_chain_of_deletions(self):
        inputs = ["<{}> <{}>-{}-<{}>".format(*(name.split() * 2)) for name in names(20)]
        self.assert_learns(STRINGS, lambda text: re.sub("[<>-]", "", text), inputs)

    def test_lists(self):
        def rule(items):
            sums = [sum(items[: i + 1]) for i in range(len(items))]
            return [4 * (3 * (a + b * b) + 1) - 1 for a, b in zip(sums, sorted(items))][::-1]

        dice = random.Random(3)
        lists = [[dice.randint(-20, 20) for _ in range(6)] for _ in range(9)]
        examples = [(items, rule(items)) for items in lists]
        record = self.solve(task("lists", *examples[:5]), "--max-programs", 10**10, "--memory=256M")
        self.assert_fits(record["program"], task("lists", *examples)["examples"])

    def test_map_and_filter_become_tasks_on_the_items(self):
        dsl = self.file(
            "items.dsl",
            "(primitives map filter cdr car + - * gt?) (constants 1 2 3) (lambdas 1) (type-size 1)",
        )
        dice = random.Random(4)
        lists = [[dice.randint(-9, 9) for _ in range(dice.randint(1, 9))] for _ in range(30)]
        for rule in (
            lambda items: [x * x * x - 3 * x + 2 * items[0] for x in items[1:]],
            lambda items: [x for x in items[1:] if x * x > x + items[0] + 3],
        ):
            examples = [(items, rule(items)) for items in [*lists, []]]
            given = task("items", *examples[10:])
            limits = ("--dsl", dsl, "--memory=256M", "--max-programs")
            record = self.solve(given, *limits, 10**9)
            self.assert_fits(record["program"], task("items", *examples)["examples"])
            plain = self.solve(given, *limits, record["programs"], "--no-deduce")
            self.assertEqual(plain["status"], "limit")

    def test_one_rank_always_gives_the_same_answer(self):
        first, second = (self.sygus(STRINGS, badge, names(5), *LIMIT) for _ in range(2))
        self.assertEqual(first["program"], second["program"])
        self.assertEqual(first["programs"], second["programs"])

    def test_it_can_be_turned_off_and_keeps_within_the_cost(self):
        solved = self.sygus(STRINGS, badge, names(30), *LIMIT)
        limit = ("--max-programs", 2 * solved["programs"])
        for option in ("--no-deduce", "--no-prune", f"--max-cost={solved['cost'] / 2}"):
            self.assertEqual(
                self.sygus(STRINGS, badge, names(30), option, *limit)["status"], "limit"
            )

    def test_a_draft_is_the_answer_when_the_search_is_cut_short(self):
        solved = self.sygus(STRINGS, badge, names(30), *LIMIT)
        cut = self.sygus(STRINGS, badge, names(30), "--max-programs", solved["programs"] - 1)
        self.assertEqual(cut["status"], "solved")
