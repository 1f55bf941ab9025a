"""Small lexicons and corpora, written in the real formats."""

import json
from itertools import count

import pandas as pd
import pytest

from rolealign import Corpus


def _roles(text):
    """`0=Agent 1=Theme` as pairs."""
    return [pair.split("=") for pair in text.split()]


class Resources:
    """Each method writes a file; maps are given as {roleset: {class: "0=Agent 1=Theme"}}."""

    def __init__(self, folder):
        self.folder, self._numbers = folder, count()

    def _write(self, name, *lines):
        path = self.folder / f"{next(self._numbers)}" / name
        path.parent.mkdir()
        path.write_text("\n".join(lines), encoding="utf-8")
        return path

    def xml(self, entries):
        lines = []
        for roleset, classes in entries.items():
            for name, roles in classes.items():
                lines += [
                    f'<predicate lemma="{roleset.split(".")[0]}"><argmap pb-roleset="{roleset}" vn-class="{name}">',
                    *(f'<role pb-arg="{n}" vn-theta="{role}"/>' for n, role in _roles(roles)),
                    "</argmap></predicate>",
                ]
        return self._write("map.xml", "<pbvn-typemap>", *lines, "</pbvn-typemap>")

    def json(self, entries):
        content = {
            roleset: {name: {f"ARG{n}": role.lower() for n, role in _roles(roles)} for name, roles in classes.items()}
            for roleset, classes in entries.items()
        }
        return self._write("map.json", json.dumps(content, indent=1))

    def verbnet(self, classes, version="3.3"):
        """From {"give-13.1": (members, roles)}; returns the folder."""
        mark = {"2.1": "", "3.3": 'grouping=""', "3.4": 'verbnet_key="k"'}[version]
        folder = self.folder / f"verbnet{version}"
        folder.mkdir()
        for name, (members, roles) in classes.items():
            listed = "".join(f'<MEMBER name="{lemma}" {mark}/>' for lemma in members.split())
            themes = "".join(f'<THEMROLE type="{role}"/>' for role in roles.split())
            text = f'<VNCLASS ID="{name}"><MEMBERS>{listed}</MEMBERS><THEMROLES>{themes}</THEMROLES></VNCLASS>'
            (folder / f"{name}.xml").write_text(text, encoding="utf-8")
        return folder

    def frames(self, rolesets, predicate=None):
        """From {roleset: [the description of ARG0, of ARG1, …]}; a pair adds the XML inside the role."""
        lines = []
        for roleset, roles in rolesets.items():
            lines.append(f'<predicate lemma="{predicate or roleset.split(".")[0]}"><roleset id="{roleset}"><roles>')
            for n, role in enumerate(roles):
                text, links = (role, "") if isinstance(role, str) else role
                lines.append(f'<role n="{n}" descr="{text}">{links}</role>')
            lines.append("</roles></roleset></predicate>")
        return self._write("frames.xml", "<frameset>", *lines, "</frameset>")

    def framenet(self, lemma, name, frame, roles):
        """SemLink's two files for one member of one class, with roles like `Agent=Donor`."""
        key = f'class="{name}" fnframe="{frame}"'
        links = "".join(f'<role vnrole="{role}" fnrole="{element}"/>' for role, element in _roles(roles))
        members, elements = "verbnet-framenet_MappingData", "verbnetRoles-framenetFEs_RoleMappingData"
        return [
            self._write("members.xml", f'<{members}><vncls {key} vnmember="{lemma}"/></{members}>'),
            self._write("elements.xml", f"<{elements}><vncls {key}>{links}</vncls></{elements}>"),
        ]

    def corpus(self, propositions, *files):
        """From lines such as `give.01@13.1 ARG0=Agent ARG1 =Goal`; a bare lemma has no roleset."""
        rows = []
        for number, line in enumerate(propositions):
            head, *arguments = line.split()
            name, _, verb_class = head.partition("@")
            for argument in arguments:
                label, _, role = argument.partition("=")
                cells = [number, name.split(".")[0], "." in name and name, verb_class, label, role]
                rows.append([cell if cell or cell is number else None for cell in cells])
        columns = ["proposition", "lemma", "roleset", "verbnet_class", "propbank", "verbnet"]
        corpus = Corpus.from_frame(pd.DataFrame(rows, columns=columns))
        return corpus.join(*files) if files else corpus


@pytest.fixture
def make(tmp_path):
    return Resources(tmp_path)


@pytest.fixture
def typemap(make):
    return make.xml(
        {
            "hand.01": {"13.1": "0=Agent 1=Theme 2=Recipient"},
            "crack.01": {"45.1": "0=Agent 1=Patient", "23.2": "0=Agent 1=Theme 2=Source"},
        }
    )
