"""How a club's imports descend from each other, as their `Reading`s say."""

from clubs.models import Batch, Club
from transfer.imports.remembering import readings_of
from transfer.readers.marks import is_later_copy


class Lineage:
    def __init__(self, club: Club, marks: set[int]) -> None:
        #: The batch of each import, with those of its file's earlier copies.
        self.families: list[frozenset[str]] = []
        #: Those of them whose very lines are in the file with these `marks`.
        self.copies: list[frozenset[str]] = []
        #: Matches that had already left their sheet when it was last imported.
        self.gone: set[str] = set()
        self._sheets: dict[str, frozenset[str]] = {}
        readings = readings_of(club).values_list("batch", "grew_from", "marks", "gone")
        for batch, grew_from, its_marks, gone in readings.iterator():
            self.families.append(family := frozenset([batch, *grew_from]))
            self.copies += [family] * is_later_copy(its_marks, marks)
            self.gone.update(() if batch in self._sheets else gone)
            self._sheets |= dict.fromkeys(family.difference(self._sheets), family)
        batches = Batch.objects.filter(club=club.pk, published=True).order_by("-created_at")
        #: The family of each sheet's last import, the latest first.
        self.sheets = list(dict.fromkeys(map(self.sheet_of, batches.values_list("pk", flat=True))))

    def sheet_of(self, batch: str) -> frozenset[str]:
        """Version 1.0.0 kept no readings, so each of its imports stands alone."""
        return self._sheets.get(batch) or frozenset([batch])
