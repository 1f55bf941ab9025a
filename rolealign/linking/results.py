"""The evaluations of a study by their keys, and the paired tests between them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from rolealign.linking.evaluation import Evaluation, PairedTest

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
    """`titles` has what a page calls each theory."""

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
        keys = [key for key in self if key[1:3] == (theory, scope) and key.protocol in (None, "hidden")]
        return next((key for key in keys if key.data == data), keys[0] if keys else None)

    def pair(self, first: str, second: str, scope: str) -> tuple[Key, Key] | None:
        """Two theories' keys on the same data, if they have such, and else on data that overlap."""
        a, b = self.find(first, scope), self.find(second, scope)
        if a is None or b is None:
            return None
        a, b = self.find(first, scope, b.data) or a, self.find(second, scope, a.data) or b
        return (a, b) if a.data == b.data or FULL in (a.data, b.data) else None

    def test(self, first: Key, second: Key) -> PairedTest:
        """The paired test, which is made only once, so that a verdict and a table show the same one."""
        if (reverse := self._tests.get((second, first))) is not None:
            return PairedTest(-reverse.difference, -reverse.high, -reverse.low, reverse.p_value, reverse.items)
        if (first, second) not in self._tests:
            self._tests[first, second] = self[first].compare(self[second], random_state=self.seed)
        return self._tests[first, second]
