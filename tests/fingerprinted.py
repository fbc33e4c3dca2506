"""Ways to keep a number that the rules use. Each cell defines `size()`, which gives N or so."""

import json
import re

import playtest as pt

IMPORTS = """
import array, collections, dataclasses, datetime, decimal, enum, fractions, functools
import logging, operator, pathlib, re, threading, types, typing
import icepool, networkx, numpy, pandas
import playtest as pt
"""
RULES = """
class Mine(Base):
    def setup(self, chance): return {"score": 0, "turn": 0}
    def player(self, state): return 0
    def moves(self, state): return [pt.Move("go")]
    def apply(self, state, move, chance, log): state.update(score=len(str(self.size())), turn=1)
    def scores(self, state): return [state["score"]]
    def result(self, state): return [1] if state["turn"] else None
"""


def held(value, used="X"):
    return f"X = {value}\nclass Base(pt.Rules):\n    def size(self): return {used}"


def after(code, used):
    return f"{code}\nclass Base(pt.Rules):\n    def size(self): return {used}"


EDITS = {
    "cached_property": """
class Base(pt.Rules):
    @functools.cached_property
    def limit(self): return N
    def size(self): return self.limit
""",
    "partialmethod": """
class Base(pt.Rules):
    def times(self, n): return n
    size = functools.partialmethod(times, N)
""",
    "setter": """
class Base(pt.Rules):
    size = property(lambda self: int, lambda self, value: N)
""",
    "namespace": held("types.SimpleNamespace(cost=N)"),
    "fraction": held("fractions.Fraction(N, 3)"),
    "decimal": held("decimal.Decimal('0.N')"),
    "deque": held("collections.deque([0, N])"),
    "deque's length": held("collections.deque([0], N)"),
    "default": held("collections.defaultdict(lambda: N)"),
    "chain": held("collections.ChainMap({'a': N})"),
    "proxy": held("types.MappingProxyType({'a': N})"),
    "view": held("{'a': N}.values()"),
    "bound method": held("{'a': N}.get", "X('a')"),
    "getter": held("operator.itemgetter(N)"),
    "array": held("array.array('i', [N])"),
    "pattern": held("re.compile('a{N}')"),
    "date": held("datetime.date(2000, 1, N)"),
    "path": held("pathlib.Path('deckN')"),
    "nesting": held("[[1], [2]] if N == 1 else [[1, 2], []]"),
    "repeats": held("[a := [1], b := [2], (a, b)[N - 1]]"),
    "graph": held("networkx.path_graph(N + 2)", "X.nodes, X.adj, networkx.shortest_path(X, 0, 1)"),
    "weights": held("networkx.DiGraph([('a', 'b', {'w': N})])", "X.edges, X.pred, X.degree"),
    "numpy": held("numpy.array([[0, N]])"),
    "columns": held("pandas.DataFrame({'cN': [1], 'name': ['a']})", "X.name[0], X.T"),
    "index": held("pandas.Series([1], index=['cN'])"),
    "icepool": held("icepool.d(N + 3)", "X.mean(), X.probability('>=', 2), 2 @ X"),
    "die": held("pt.Die('dN')"),
    "beside tools": held(
        "N, logging.getLogger('rules'), threading.Lock(), object(), typing.Optional[int], print"
    ),
    "cache": after("@functools.cache\ndef f(): return N", "f()"),
    "dispatch": after(
        "@functools.singledispatch\ndef f(x): return 0\nf.register(int, lambda x: N)", "f(1)"
    ),
    "attribute": after("def f(): return f.cost\nf.cost = N", "f()"),
    "looked up": after("def do_go(): return N", "globals()['do_' + 'og'[::-1]]()"),
    "enum": after("class Suit(enum.Flag):\n    A = N\n    B = 4", "~(Suit.A | Suit.B), ~Suit.A"),
    "named tuple": after("class P(typing.NamedTuple):\n    x: int = N", "P()"),
    "cards": after(
        """
@dataclasses.dataclass(frozen=True, slots=True)
class Card:
    name: str
    cost: fractions.Fraction = dataclasses.field(default_factory=fractions.Fraction)
X = {Card(name, fractions.Fraction(N)) for name in 'abcdefg'}
""",
        "len(X)",
    ),
    "linked places": after(
        """
class Place:
    @functools.cached_property
    def exits(self): return len(self.beside)
X = [Place() for _ in range(1200)]
for at, place in enumerate(X):
    place.name, place.beside = f'p{at}', {X[at - 1], X[at - 2]}
X[600].toll = N
X = X[0]
""",
        "X.exits",
    ),
}


def game_with(name, number):
    cell = {"__name__": "cell"}
    exec(IMPORTS + re.sub("N(?![a-z])", str(number), EDITS[name]) + RULES, cell)
    return pt.load(cell["Mine"])


def fingerprint(name, number):
    return game_with(name, number).fingerprint


if __name__ == "__main__":
    print(json.dumps({name: fingerprint(name, 1) for name in EDITS}))
