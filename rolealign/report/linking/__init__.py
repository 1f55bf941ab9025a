"""The page of `rolealign link`."""

from typing import TYPE_CHECKING

from rolealign.report.document import Page
from rolealign.report.linking import classifiers, data, roles

if TYPE_CHECKING:
    from rolealign.linking import Study

__all__ = ["page"]


def page(result: "Study") -> Page:
    """The five experiments of White et al., with the published figures beside ours."""
    return Page(
        title="Linking",
        subtitle="How well does an argument's meaning predict its syntactic position? The experiments of"
        " White et al., Computational Linking Theory. Columns headed “published” are theirs, on SPR1.0.",
        sections=[
            data.section(result),
            classifiers.traditional(result),
            classifiers.properties(result),
            classifiers.beyond(result),
            roles.natural_roles(result),
            roles.as_a_theory(result),
        ],
        provenance=result.provenance,
        settings=result.settings,
        notices=result.notices,
    )
