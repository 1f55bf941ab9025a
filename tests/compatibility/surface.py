"""What the library offers, found by using it: names, signatures, attributes, columns, codes, formats and flags."""

import inspect
import json
from collections.abc import Mapping
from functools import cached_property

import pandas as pd
import typer.main
from compatibility import findings
from compatibility.releases import FORMATS, FROZEN_SAMPLE, no_warnings
from helpers import FIXTURES
from typer.testing import CliRunner

import rolealign
from rolealign import Corpus, RoleAlignError, datasets, linking, stats
from rolealign.cli import app

MODULES = (rolealign, stats, linking, datasets)
#: The classes that users call. The others are made by the library, so their constructors are free to change.
CONSTRUCTED = (RoleAlignError, linking.Experiment, linking.LinkingModel, linking.Sprolim)
LEXICON_TABLES = ("rolesets", "roles", "aliases", "classes", "members", "class_roles", "links")
ENDINGS = ("conllup", "conllu", "conll", "conll09", "prop", "semlink", "okay", "jsonl", "csv", "tsv", "parquet")
WRITERS = ("conllup", "up", "conll2009", "propbank", "semlink", "jsonl", "csv", "tsv", "parquet")
PARTS = ("names", "signatures", "attributes", "columns", "keys", "finding_codes", "formats", "commands", "flags")


def signature(function):
    """Each parameter as `keyword-only = False` or `positional or keyword 0`; the number is its position."""
    described = {}
    for position, parameter in enumerate(inspect.signature(function).parameters.values()):
        text = parameter.kind.description
        if parameter.kind in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD, parameter.VAR_POSITIONAL):
            text += f" {position}"
        described[parameter.name] = text if parameter.default is parameter.empty else f"{text} = {parameter.default!r}"
    return described


def losses(released, today, place=""):
    """What `today` no longer offers. A list holds names in no order, and anything optional may be added."""
    if isinstance(released, str):
        has_become_optional = str(today).startswith(f"{released} = ")
        has_become_repeatable = today == released.replace("value", "repeatable", 1) or (released, today) == (
            "one",
            "many",
        )
        if today != released and not (has_become_optional or has_become_repeatable):
            yield f"{place} was {released!r} and is {today!r}"
        return
    for name in released:
        if name not in today:
            yield f"{place}/{name} is gone"
        elif isinstance(released, dict):
            yield from losses(released[name], today[name], f"{place}/{name}")


def new_demands(released, today):
    """The parameters without a default that released signatures have gained."""
    for function in released.keys() & today.keys():
        for name, text in today[function].items():
            if name not in released[function] and " = " not in text and not text.startswith("variadic"):
                yield f"{function} now needs {name}"


def _members(thing):
    return {name: getattr(thing, name) for name in dir(thing) if not name.startswith("_")}


class Surface:
    """The surface of the library that is imported, with a method for each of `PARTS`. `folder` is for scratch."""

    def __init__(self, folder):
        self.folder = folder
        self.corpus = Corpus.open(FROZEN_SAMPLE)

    @cached_property
    def objects(self):
        """One object of each kind that the library hands out."""
        corpus, sample = self.corpus, Corpus.load("sample")
        unlabelled = corpus.select(verbnet_class=None)
        with no_warnings():
            comparison = stats.compare(corpus, "propbank", "verbnet", resamples=20)
            study = linking.replicate(
                corpus, schemes=["propbank"], n_roles=[2], sprolim=linking.Sprolim(n_init=1), folds=2
            )
            experiment = linking.Experiment(corpus, folds=2)
            evaluation = experiment.evaluate("propbank")
            return {
                "Corpus": sample,
                "Sentence": sample.sentences[0],
                "Proposition": sample.propositions[0],
                "Argument": sample.arguments[0],
                "Provenance": sample.provenance,
                "Resource": sample.provenance.resources[0],
                "Lexicon": sample.lexicon,
                "Roleset": sample.lexicon.rolesets["give.01"],
                "Role": sample.lexicon.rolesets["give.01"].roles[0],
                "VerbClass": sample.lexicon.classes["13.1-1"],
                "Audit": sample.audit(),
                "Score": corpus.score_conversion(policy="first"),
                "RoleAlignError": RoleAlignError("wrong", file="a.txt", line=1),
                "Dataset": datasets.locate("sample"),
                "Comparison": comparison,
                "Comparison of mapped roles": stats.compare(unlabelled, "propbank", "verbnet", resamples=0),
                "Inventories": comparison.inventories,
                "JointTables": comparison.joint_tables,
                "RoleSets": comparison.role_sets,
                "GrammaticalFunctions": comparison.functions,
                "Animacy": comparison.animacy,
                "Hierarchy": comparison.hierarchy,
                "Intervals": comparison.intervals,
                "Population": comparison.population,
                "Study": study,
                "RoleSelection": study.selection,
                "Sprolim": study.selection.best,
                "Experiment": experiment,
                "Evaluation": evaluation,
                "PairedTest": evaluation.compare(experiment.evaluate("dowty")),
                "LinkingModel": linking.LinkingModel("propbank", folds=2).fit(corpus),
            }

    def names(self):
        found = {module.__name__: [name for name in module.__all__ if hasattr(module, name)] for module in MODULES}
        return {**found, "datasets.NAMES": list(datasets.NAMES)}

    def signatures(self):
        found = {kind.__name__: signature(kind) for kind in CONSTRUCTED}
        for module in MODULES:
            for name in module.__all__:
                if callable(member := getattr(module, name)) and not inspect.isclass(member):
                    found[f"{module.__name__}.{name}"] = signature(member)
        for kind, thing in self.objects.items():
            methods = {name: member for name, member in _members(thing).items() if inspect.ismethod(member)}
            found |= {f"{kind}.{name}": signature(method) for name, method in methods.items()}
        return found

    def attributes(self):
        found = {kind: list(_members(thing)) for kind, thing in self.objects.items()}
        return {**found, "Fetched": [*inspect.get_annotations(datasets.Fetched), *_members(datasets.Fetched)]}

    def columns(self):
        """The columns of every table, and the names of its index."""
        corpus, sample, model = self.corpus, self.objects["Corpus"], self.objects["Sprolim"]
        with no_warnings():
            web = Corpus.read(FORMATS / "up.conllu", FORMATS / "spr2.tsv")
            tables = {
                "to_frame() of the sample": sample.to_frame(),
                "to_frame() of web text": web.to_frame(),
                "to_frame() after predict": corpus.convert(policy="predict", train=corpus).to_frame(),
                **{
                    f"to_frame() after convert to {to}": corpus.convert(to).to_frame()
                    for to in ("framenet", "propbank")
                },
                **{f"lexicon.table({name!r})": sample.lexicon.table(name) for name in LEXICON_TABLES},
                "coverage()": sample.coverage(),
                "lookup()": sample.lookup("give.01", "ARG2"),
                "stats.agreement()": stats.agreement(web),
                "stats.distribution()": stats.distribution(["a", "b"]),
                "Sprolim.profiles()": model.profiles(),
                "Sprolim.correlations()": model.correlations(corpus),
                "Sprolim.transform()": model.transform(corpus),
                "LinkingModel.predict_proba()": self.objects["LinkingModel"].predict_proba(corpus),
            }
        for kind, thing in self.objects.items():
            for name, member in _members(thing).items():
                if isinstance(member, Mapping) and kind != "Lexicon":
                    tables |= {f"{kind}.{name}[{key!r}]": value for key, value in member.items()}
                else:
                    tables[f"{kind}.{name}"] = member
        return {
            name: [*(f"index {level}" for level in table.index.names if level), *map(str, table.columns)]
            for name, table in tables.items()
            if isinstance(table, pd.DataFrame)
        }

    def keys(self):
        """The keys by which users find things in results, and in what the commands print with `--json`."""
        audit = self.objects["Audit"]
        found = {
            "audit codes": [*audit.counts, *audit.skipped],
            "coverage() layers": self.objects["Corpus"].coverage()["layer"].tolist(),
            "Study.evaluations": [" ".join(filter(None, key)) for key in self.objects["Study"].evaluations],
        }
        for line in ("info --findings", "audit", "lookup give.01 ARG2 sample", "search --where lemma=give",
                     "convert sample --to verbnet", "convert sample --to verbnet --score", "fetch sample"):  # fmt: skip
            done = CliRunner().invoke(app, [*line.split(), "--json"], catch_exceptions=False)
            found[f"rolealign {line} --json"] = list(json.loads(done.stdout))
        return found

    def finding_codes(self):
        with no_warnings():
            return [
                code
                for code, files in findings.folders().items()
                if code in set(Corpus.read(findings.write(self.folder / code, files)).findings["code"])
            ]

    def formats(self):
        """The readers that take a file when named, and what each writer and each ending gives."""

        def recognised(path):
            return " ".join(Corpus.read(path).provenance.resources[0].formats)

        def written(name, **options):
            corpus.write(self.folder / name, **options)
            return recognised(self.folder / name)

        with no_warnings():
            corpus = Corpus.read(*(FORMATS / name for name in ("story.mrg", "prop.txt", "semlink.okay")))
            writers = {name: written(f"{name}.out", format=name) for name in WRITERS}
            endings = {f".{ending}": written(f"out.{ending}") for ending in ENDINGS}
            paths = [*(FORMATS / name for name in FIXTURES), self.folder / "out.jsonl", self.folder / "out.parquet"]
            examples = {recognised(path): path for path in paths}
            readers = [
                Corpus.read(path, format=name).provenance.resources[0].formats[0] for name, path in examples.items()
            ]
        return {"readers": sorted(readers), "writers": writers, "endings": endings}

    def commands(self):
        """Each command's arguments, described as a function's parameters are."""
        return {
            name: {
                f"argument {position}": ("many" if each.nargs == -1 else "one") + ("" if each.required else " = none")
                for position, each in enumerate(each for each in command.params if each.param_type_name == "argument")
            }
            for name, command in typer.main.get_command(app).commands.items()
        }

    def flags(self):
        def described(option):
            kind = "switch" if option.is_flag else "repeatable" if option.multiple else "value"
            return kind if option.required else f"{kind} = {option.default}"

        top = typer.main.get_command(app)
        return {
            name: {
                flag: described(option)
                for option in command.params
                if option.param_type_name == "option"
                for flag in (*option.opts, *option.secondary_opts)
            }
            for name, command in {"rolealign": top, **top.commands}.items()
        }
