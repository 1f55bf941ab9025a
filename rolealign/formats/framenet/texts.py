"""FrameNet's annotated sentences. Each annotation set is a proposition, and each frame element an argument."""

from collections.abc import Sequence

from rolealign.formats.conll_roles import WORDS
from rolealign.formats.files import File
from rolealign.formats.framenet.annotation_sets import AnnotationSet, Sentence
from rolealign.formats.paths import document_name
from rolealign.formats.records import Records
from rolealign.formats.xml_files import Element, child_text
from rolealign.graph.spans import MAX_WORDS
from rolealign.graph.tables import Row

_NOT_ANNOTATED = "UNANN"


def _digest(text: str, annotation_set: AnnotationSet) -> int:
    return hash((text, frozenset(label[:2] for label in annotation_set.roles())))


class Texts:
    """Reads sentences. An exemplar that only repeats an annotation set of a full text is passed over."""

    def __init__(self, records: Records, *, with_exemplars: bool) -> None:
        self._records = records
        self._with_exemplars = with_exemplars
        #: A digest of what each annotation set of the full texts says, by its ID.
        self._in_full_texts: dict[str | None, int] = {}

    def read_full_text(self, root: Element, file: File) -> None:
        for number, element in enumerate(root.iter("{*}sentence")):
            annotation_sets = self._annotation_sets(element, file)
            for each in annotation_sets if self._with_exemplars else ():
                self._in_full_texts[each.element.get("ID")] = _digest(child_text(element, "text"), each)
            self._add(element, number, annotation_sets, {}, file)

    def read_exemplars(self, root: Element, file: File) -> None:
        """The file names the lexical unit and the frame once, for all its sentences."""
        named = {"luName": root.get("name"), "frameName": root.get("frame")}
        number = 0
        for element in root.iter("{*}sentence"):
            annotation_sets = self._annotation_sets(element, file)
            new = [each for each in annotation_sets if not self._repeats(element, each, file)]
            if new or not annotation_sets:
                self._add(element, number, new, named, file)
                number += 1

    def _annotation_sets(self, sentence: Element, file: File) -> list[AnnotationSet]:
        """Those that have a target or an element. The others hold only automatic tags."""
        every = (AnnotationSet(each, file, self._records) for each in sentence.iterchildren("{*}annotationSet"))
        return [each for each in every if each.target or each.elements]

    def _repeats(self, sentence: Element, annotation_set: AnnotationSet, file: File) -> bool:
        identifier = annotation_set.element.get("ID")
        if identifier is None or identifier not in self._in_full_texts:
            return False
        if self._in_full_texts[identifier] == _digest(child_text(sentence, "text"), annotation_set):
            return True
        message = f"a full text has the annotation set {identifier} with other labels; both were read"
        self._records.report("duplicate-entry", file.name, annotation_set.element.sourceline, message)
        return False

    def _add(self, element: Element, number: int, sets: Sequence[AnnotationSet], named: Row, file: File) -> None:
        text = child_text(element, "text")
        sentence = Sentence(element, text, (place for each in sets for _, place, _ in each.roles()))
        if not 0 < len(sentence.words) <= MAX_WORDS:
            message = f"this sentence was left out: its <text> must have from 1 to {MAX_WORDS:,} words"
            self._records.report("bad-record", file.name, element.sourceline, message)
            return
        row = self._records.sentences.add(
            document=document_name(file.name),
            sentence=number,
            sent_id=element.get("ID"),
            words="\t".join(sentence.words),
            raw_text=None if sentence.is_plain else text,
            treebank=WORDS,
            file=file.name,
            line=element.sourceline,
        )
        for annotation_set in sets:
            self._add_proposition(annotation_set, sentence, row, named, file)

    def _add_proposition(self, annotated: AnnotationSet, sentence: Sentence, row: int, named: Row, file: File) -> None:
        records = self._records
        element = annotated.element
        unit = element.get("luName") or named.get("luName")
        frame = element.get("frameName") or named.get("frameName")
        line = element.sourceline
        if not annotated.elements and element.get("status") == _NOT_ANNOTATED:
            records.report("not-annotated", file.name, line, f"the target {unit} was marked but not annotated")
            return
        if not frame:
            records.report("bad-record", file.name, line, "this annotation set was kept, but it names no frame")
        proposition = annotated.predicate(unit, sentence)
        proposition.update(sentence_id=row, framenet_frame=frame, treebank=WORDS, file=file.name, line=line)
        number = records.propositions.append(proposition)
        for argument in annotated.arguments(sentence):
            argument.update(proposition=number, file=file.name)
            records.arguments.append(argument)
