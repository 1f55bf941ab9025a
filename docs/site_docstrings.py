"""Lets one entry of a docstring describe several names, as in `file, line: Where it is`."""

import re

import griffe


class SharedEntries(griffe.Extension):
    def on_instance(self, *, obj, **_):
        """griffe takes what follows a space for the type, so the spaces between names are made unbreakable."""
        if obj.docstring:
            names = re.compile(r"(?<=^    )\w+(, \w+)+(?=: )", re.MULTILINE)
            obj.docstring.value = names.sub(lambda entry: entry[0].replace(" ", "\u00a0"), obj.docstring.value)
