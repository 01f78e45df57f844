"""The `list` DSL in plain Python, to check Sunder's answers and its interpreter."""

from __future__ import annotations

import functools
import itertools
import math
import operator
import re
from collections.abc import Callable
from typing import Any

MOST_COPIES = 1000


class UndefinedError(Exception):
    """The program has no value on this input."""


def need(condition: object) -> bool:
    if not condition:
        raise UndefinedError
    return True


def fit(value: Any) -> Any:
    need(not isinstance(value, int) or -(2**63) <= value < 2**63)
    return value


def uncurried(f: Any) -> Callable[[Any, Any], Any]:
    return lambda a, b: f(a)(b)


def rotate(n: int, v: list[Any]) -> list[Any]:
    return [v[(i + n) % len(v)] for i in range(len(v))]


def remove_at(n: int, v: list[Any]) -> list[Any]:
    need(-len(v) <= n < len(v))
    return [x for i, x in enumerate(v) if i != n % len(v)]


def transpose(rows: list[list[Any]]) -> list[list[Any]]:
    need(len({len(row) for row in rows}) <= 1)
    return [list(column) for column in zip(*rows, strict=True)]


def is_prime(n: int) -> bool:
    return need(n < 2**40) and n > 1 and all(n % d for d in range(2, math.isqrt(n) + 1))


PRIMITIVES: dict[str, tuple[int, Callable[..., Any]]] = {
    "+": (2, operator.add),
    "-": (2, operator.sub),
    "*": (2, operator.mul),
    "div": (2, lambda x, k: need(k) and (x - x % abs(k)) // k),
    "mod": (2, lambda k, x: need(k) and x % k),
    "min": (2, min),
    "max": (2, max),
    "neg": (1, operator.neg),
    "abs": (1, abs),
    "pow": (2, lambda x, n: need(n >= 0 and (n < 64 or abs(x) < 2)) and x**n),
    "gcd": (2, math.gcd),
    "to-digits": (1, lambda n: [int(digit) for digit in str(abs(n))]),
    "from-digits": (
        1,
        lambda v: need(all(0 <= x <= 9 for x in v)) and int("".join(map(str, [0, *v]))),
    ),
    "eq?": (2, operator.eq),
    "<": (2, operator.lt),
    "<=": (2, operator.le),
    ">": (2, operator.gt),
    ">=": (2, operator.ge),
    "even?": (1, lambda n: n % 2 == 0),
    "odd?": (1, lambda n: n % 2 == 1),
    "is-mod": (2, lambda k, x: k != 0 and x % k == 0),
    "is-prime": (1, is_prime),
    "is-square": (1, lambda n: n >= 0 and math.isqrt(n) ** 2 == n),
    "not": (1, operator.not_),
    "and": (2, operator.and_),
    "or": (2, operator.or_),
    "if": (3, lambda c, a, b: a if c else b),
    "first": (1, lambda v: need(v) and v[0]),
    "last": (1, lambda v: need(v) and v[-1]),
    "index": (2, lambda n, v: need(-len(v) <= n < len(v)) and v[n]),
    "length": (1, len),
    "empty?": (1, operator.not_),
    "sum": (1, sum),
    "product": (1, lambda v: [1, *map(fit, itertools.accumulate(v, operator.mul))][-1]),
    "minimum": (1, lambda v: need(v) and min(v)),
    "maximum": (1, lambda v: need(v) and max(v)),
    "count": (2, lambda x, v: v.count(x)),
    "member?": (2, lambda x, v: x in v),
    "index-of": (2, lambda x, v: v.index(x) if x in v else -1),
    "same?": (2, operator.eq),
    "empty": (0, list),
    "singleton": (1, lambda x: [x]),
    "cons": (2, lambda x, v: [x, *v]),
    "append": (2, lambda x, v: [*v, x]),
    "++": (2, operator.add),
    "interleave": (
        2,
        lambda v, w: [x for pair in itertools.zip_longest(v, w) for x in pair if x is not None],
    ),
    "range": (1, lambda n: need(n < 100) and list(range(n))),
    "interval": (2, lambda a, b: need(b - a < MOST_COPIES) and list(range(a, b + 1))),
    "replicate": (2, lambda n, x: need(0 <= n <= MOST_COPIES) and [x] * n),
    "cycle": (2, lambda n, v: need(0 <= n <= MOST_COPIES) and v * n),
    "rest": (1, lambda v: v[1:]),
    "but-last": (1, lambda v: v[:-1]),
    "take": (2, lambda n, v: v[:n]),
    "drop": (2, lambda n, v: v[n:]),
    "every": (2, lambda n, v: need(n > 0) and v[::n]),
    "remove-at": (2, remove_at),
    "reverse": (1, lambda v: v[::-1]),
    "rotate": (2, rotate),
    "sort": (1, sorted),
    "unique": (1, lambda v: list(dict.fromkeys(v))),
    "chunks": (2, lambda n, v: need(n > 0) and [v[i : i + n] for i in range(0, len(v), n)]),
    "windows": (2, lambda n, v: need(n > 0) and [v[i : i + n] for i in range(len(v) - n + 1)]),
    "runs": (1, lambda v: [list(run) for _, run in itertools.groupby(v)]),
    "flatten": (1, lambda rows: [x for row in rows for x in row]),
    "transpose": (1, transpose),
    "map": (2, lambda f, v: [f(x) for x in v]),
    "filter": (2, lambda p, v: [x for x in v if p(x)]),
    "reject": (2, lambda p, v: [x for x in v if not p(x)]),
    "all": (2, lambda p, v: all(map(p, v))),
    "any": (2, lambda p, v: any(map(p, v))),
    "take-while": (2, lambda p, v: list(itertools.takewhile(p, v))),
    "drop-while": (2, lambda p, v: list(itertools.dropwhile(p, v))),
    "flat-map": (2, lambda f, v: [y for x in v for y in f(x)]),
    "sort-by": (2, lambda f, v: sorted(v, key=f)),
    "zip-with": (3, lambda f, v, w: list(map(uncurried(f), v, w))),
    "scan": (2, lambda f, v: list(itertools.accumulate(v, uncurried(f)))),
}


def parse(program: str) -> Any:
    stack: list[list[Any]] = [[]]
    for token in re.findall(r"[()]|[^\s()]+", program):
        if token == "(":
            stack.append([])
        else:
            item = stack.pop() if token == ")" else token
            stack[-1].append(item)
    return stack[0][0]


def curry(arity: int, f: Callable[..., Any], *given: Any) -> Any:
    return fit(f(*given)) if len(given) == arity else lambda x: curry(arity, f, *given, x)


def evaluate(term: Any, names: dict[str, Any]) -> Any:
    match term:
        case str() if term in PRIMITIVES:
            return curry(*PRIMITIVES[term])
        case str():
            return names[term] if term in names else int(term)
        case ["lambda", parameters, body]:
            return curry(
                len(parameters),
                lambda *given: evaluate(body, names | dict(zip(parameters, given, strict=True))),
            )
        case ["if", condition, yes, no]:
            return evaluate(yes if evaluate(condition, names) else no, names)
    function, *arguments = (evaluate(part, names) for part in term)
    return functools.reduce(lambda f, x: f(x), arguments, function)


def run(program: str, inputs: list[Any]) -> Any:
    """None where the program is undefined."""
    names = {"true": True, "false": False} | {f"var{i}": x for i, x in enumerate(inputs)}
    try:
        return evaluate(parse(program), names)
    except UndefinedError:
        return None


def fits(program: str, examples: list[dict[str, Any]]) -> bool:
    return all(run(program, each["inputs"]) == each["output"] for each in examples)
