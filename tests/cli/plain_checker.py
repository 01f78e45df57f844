"""The six constraints, straight from their definitions, and random ones to try."""

import json
import random
import re
from collections.abc import Iterator
from typing import Any

# A name or a variable, and then the children.
Tree = tuple[Any, ...]
ARITIES = {"+": 2, "-": 2, "twice": 1, "next": 1, "0": 0, "1": 0, "var0": 0}
NAMES = list(ARITIES)
LANGUAGE = "(primitives + -) (define (twice a) (* a 2)) (define (next a) (+ a 1)) (constants 0 1)"


def parse(text: str) -> Tree:
    def tree(item: Any) -> Tree:
        return (item,) if isinstance(item, str) else (item[0], *map(tree, item[1:]))

    quoted = re.sub(r"[^() ]+", r'"\g<0>"', text)
    return tree(json.loads(quoted.translate(str.maketrans("() ", "[],"))))


def show(tree: Tree) -> str:
    return f"({tree[0]} {' '.join(map(show, tree[1:]))})" if tree[1:] else str(tree[0])


def subtrees(tree: Tree) -> list[Tree]:
    return [tree, *(each for child in tree[1:] for each in subtrees(child))]


def paths(tree: Tree) -> list[list[str]]:
    return [[tree[0], *path] for child in tree[1:] for path in paths(child)] or [[tree[0]]]


def match(pattern: Tree, tree: Tree, bound: dict[str, Tree]) -> bool:
    if pattern[0].startswith("?"):
        return bool(bound.setdefault(pattern[0], tree) == tree)
    pairs = zip(pattern[1:], tree[1:], strict=False)
    return pattern[0] == tree[0] and all(match(a, b, bound) for a, b in pairs)


def matches(pattern: Tree, tree: Tree) -> Iterator[dict[str, Tree]]:
    for subtree in subtrees(tree):
        bound: dict[str, Tree] = {}
        if match(pattern, subtree, bound):
            yield bound


def rank(tree: Tree) -> Tree:
    return (NAMES.index(tree[0]), *map(rank, tree[1:]))


def holds_sequence(path: list[str], members: list[str], ignored: list[str]) -> bool:
    stretches = "".join("|" if name in ignored else str(NAMES.index(name)) for name in path)
    return bool(re.search("[^|]*".join(str(NAMES.index(name)) for name in members), stretches))


def satisfies(tree: Tree, constraint: Tree) -> bool:
    kind, first, *rest = constraint
    if kind in ("contains", "unique"):
        count = [each[0] for each in subtrees(tree)].count(first[0])
        return count >= 1 if kind == "contains" else count <= 1
    if kind == "forbid-sequence":
        members = [each[0] for each in constraint[1:-1]]
        ignored = [each[0] for each in constraint[-1][1:]]
        return not any(holds_sequence(path, members, ignored) for path in paths(tree))
    found = list(matches(first, tree))
    if kind == "ordered":
        return all(rank(each[rest[0][0]]) <= rank(each[rest[1][0]]) for each in found)
    return bool(found) if kind == "contains-subtree" else not found


def random_pattern(dice: random.Random, depth: int, root: bool = True) -> Tree:
    if not root and dice.random() < 0.6:
        return (dice.choice(["?a", "?b"]),)
    name = dice.choice(NAMES[:4] if root else NAMES if depth else NAMES[4:])
    return (name, *(random_pattern(dice, depth - 1, False) for _ in range(ARITIES[name])))


def random_constraint(dice: random.Random) -> Tree:
    kind = dice.choice(
        ["forbid", "forbid", "ordered", "contains", "contains-subtree", "unique", "forbid-sequence"]
    )
    if kind in ("contains", "unique"):
        return (kind, (dice.choice(NAMES),))
    if kind == "forbid-sequence":
        ignored, *others = ((name,) for name in dice.sample(NAMES, len(NAMES)))
        return (kind, *dice.choices(others, k=dice.randint(2, 3)), ("ignore", ignored))
    pattern = random_pattern(dice, 2)
    if kind != "ordered":
        return (kind, pattern)
    while not {("?a",), ("?b",)} <= set(subtrees(pattern)):
        pattern = random_pattern(dice, 2)
    return (kind, pattern, ("?a",), ("?b",))
