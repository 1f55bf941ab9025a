"""What every other package needs: errors, paths, progress, markup, and names that are imported late."""

import sys
from collections.abc import Callable, Collection, Mapping
from importlib import import_module

# Public names that are imported on first use (PEP 562).


def on_first_use(
    package: str, names_by_module: Mapping[str, Collection[str]]
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """The `__getattr__` and the `__dir__` of a package. Any other name in its `__all__` is one of its modules."""
    namespace = vars(sys.modules[package])

    def get(name: str) -> object:
        for module, names in names_by_module.items():
            if name in names:
                return getattr(import_module(f"{package}.{module}"), name)
        if name in namespace["__all__"]:
            return import_module(f"{package}.{name}")
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return get, lambda: sorted({*namespace, *namespace["__all__"]})
