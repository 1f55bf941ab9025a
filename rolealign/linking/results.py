"""The evaluations of a study by their keys, and the paired tests between them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rolealign.linking.evaluation import Evaluation, PairedTest, compare_each

FULL = "full"
#: The theories that learn nothing about linking from the data.
BASELINES = ("dowty", "majority")


class Key(NamedTuple):
    """One evaluation. `data` is `"full"` or `"<theory> subset"`; only mixtures have a `protocol`."""

    data: str
    representation: str
    scope: str
    protocol: str | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Results(Mapping[Key, Evaluation]):
    """The evaluations of a study. `titles` has what a page calls each theory."""

    _evaluations: Mapping[Key, Evaluation]
    titles: Mapping[str, str]
    seed: int
    _tests: dict[tuple[Key, Key], PairedTest] = field(default_factory=dict)

    def __getitem__(self, key: Key) -> Evaluation:
        return self._evaluations[key]

    def __iter__(self) -> Iterator[Key]:
        return iter(self._evaluations)

    def __len__(self) -> int:
        return len(self._evaluations)

    def __repr__(self) -> str:
        return repr(self._evaluations)

    def find(self, theory: str, scope: str, data: str = FULL) -> Key | None:
        """A theory's key on these `data`, or else on the most that it has. SPROLIM's test positions are hidden."""
        keys = [
            key
            for key in self
            if (key.representation, key.scope) == (theory, scope) and key.protocol in (None, "hidden")
        ]
        return next((key for key in keys if key.data == data), keys[0] if keys else None)

    def pair(self, first: str, second: str, scope: str) -> tuple[Key, Key] | None:
        """Two theories' keys on the same data, if they have such, and else on data that overlap."""
        a, b = (self.find(theory, scope) for theory in (first, second))
        if a is None or b is None:
            return None
        a = self.find(first, scope, b.data) or a
        b = self.find(second, scope, a.data) or b
        return (a, b) if a.data == b.data or FULL in (a.data, b.data) else None

    def tests(self, pairs: Sequence[tuple[Key, Key]]) -> list[PairedTest]:
        """The paired tests, each of which is made only once, so that a verdict and a table show the same one."""
        new = [pair for pair in pairs if pair not in self._tests]
        for (a, b), test in zip(new, compare_each([(self[a], self[b]) for a, b in new], self.seed), strict=True):
            self._tests[b, a] = replace(test, difference=-test.difference, low=-test.high, high=-test.low)
            self._tests[a, b] = test
        return [self._tests[pair] for pair in pairs]
