"""The script that keeps the catalogues, on a tiny project of its own."""

import gettext

import pytest

from scripts import catalogues
from scripts.messages import marked_messages

SOURCE = """\
from clubs.speech import gettext as _, ngettext
# Translators: of an event
_("Round %(number)d")
ngettext("%(count)d bye", "%(count)d byes", count)
"""
TEMPLATE = """\
{% translate "Draw" context "result" %}
{% blocktranslate %}Ask <b>{{ name }}</b>.{% endblocktranslate %}
"""
GERMAN = {
    "Round %(number)d": "Runde %(number)d",
    ("%(count)d bye", "%(count)d byes"): ("%(count)d Freilos", "%(count)d Freilose"),
    "Draw": "Remis",
    "Ask <b>%(name)s</b>.": "Frag <b>%(name)s</b>.",
}


class Project:
    def __init__(self, root):
        self.root, self.german = root, root / "locale" / "de"
        self.source, self.po = root / "games" / "words.py", catalogues.po_path(self.german)
        self.german.mkdir(parents=True)
        self.source.parent.mkdir()
        self.source.write_text(SOURCE)
        (root / "games" / "page.html").write_text(TEMPLATE)
        self.run()
        catalogue = catalogues.read(self.german)
        for message in catalogues.entries(catalogue).values():
            message.string = GERMAN[message.id]
        self.po.write_text(catalogues.as_po(catalogue))
        self.run("--compile")

    def run(self, *arguments):
        return catalogues.main(list(arguments), self.root, self.german.parent)


@pytest.fixture
def project(tmp_path, capsys):
    made = Project(tmp_path)
    capsys.readouterr()
    return made


def test_a_full_catalogue_passes_and_python_reads_it(project):
    assert project.run("--check") == 0
    german = gettext.translation("django", project.german.parent, ["de"])
    assert german.ngettext("%(count)d bye", "%(count)d byes", 2) == "%(count)d Freilose"
    assert (german.pgettext("result", "Draw"), german.gettext("Draw")) == ("Remis", "Draw")


def test_an_update_keeps_translations_and_does_not_change_when_lines_move(project):
    project.run()
    before = project.po.read_text()
    project.source.write_text("\n\n" + SOURCE)
    project.run()
    assert project.po.read_text() == before
    assert "#. of an event\n#: games/words.py\n" in before
    assert project.run("--check") == 0


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("source", "# Translators", '_("New")\n#', "missing: 'New'"),
        ("source", '_("Round %(number)d")', "", "stale: 'Round"),
        ("po", '"Remis"', '""', "missing: 'Draw'"),
        ("po", "Runde %(number)d", "Runde %(nummer)d", "has %(nummer)d"),
        ("po", "Runde %(number)d", "Runde %(number)d, 5 % mehr", "has %"),
        ("po", "%(count)d Freilose", "Freilose", "lacks %(count)d"),
        ("po", "Frag <b>", "Frag <i>", "other HTML"),
        ("po", '"Remis"', r'"\"Remis\""', "straight quotes"),
    ],
)
def test_the_check_fails(project, capsys, file, old, new, said):
    path = getattr(project, file)
    path.write_text(path.read_text().replace(old, new))
    project.run("--compile")
    assert project.run("--check") == 1
    assert said in capsys.readouterr().out


def test_the_check_fails_until_a_change_is_compiled(project, capsys):
    project.po.write_text(project.po.read_text().replace("Remis", "Unentschieden"))
    assert project.run("--check") == 1
    assert "django.mo is out of date" in capsys.readouterr().out


def test_a_rows_place_ends_with_its_number_in_every_language():
    """An import reads the number back, to tell a row that was added from one that was edited."""
    places = [each for each in marked_messages() if "must end with a space" in "".join(each.auto_comments)]
    assert places
    for locale in catalogues.LOCALES.glob("*"):
        catalogue = catalogues.read(locale)
        for place in places:
            translated = (catalogue.get(place.id) or place).string or place.id
            assert translated.endswith(" " + place.id.split()[-1]), (locale.name, translated)
