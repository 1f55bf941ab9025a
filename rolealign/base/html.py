"""HTML for pages and notebooks. All of it comes from the templates, which escape whatever they are given."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import jinja2


@cache
def _environment() -> "jinja2.Environment":
    import jinja2

    return jinja2.Environment(
        loader=jinja2.PackageLoader("rolealign"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def render(template: str, /, **values: object) -> str:
    """One of the files in `templates/`, filled with these values."""
    return _environment().get_template(template).render(values)


def for_notebook(macro: str, /, **values: object) -> str:
    """One of the macros of `templates/notebook.html`, called with these values."""
    return str(getattr(_environment().get_template("notebook.html").module, macro)(**values))
