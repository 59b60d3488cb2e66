from random import Random

import pytest

from games.engines import get_engine
from games.notation import Status, random_record, rename_players, replace_move, verify, write_record
from tests.games.notation.samples import CONTINUUM, ZOO, changed


def test_any_name_reads_back_as_it_was_written():
    record, rng = verify(ZOO).record, Random(1)
    parts = [*"\"'“”[]{};,\\\n\r\t\x85\u2028\ufeff\xa0 aë😀", "\\u0041", '"]', '\n[Game "Continuum"]']
    for _ in range(300):
        name = "".join(rng.choices(parts, k=rng.randint(1, 6)))
        written = write_record(record.engine, record.setup, [name, "Ben"], record.legs, tags={"Event": name})
        for text in (written, rename_players(ZOO, {1: name})):
            verdict = verify(text)
            assert (verdict.status, verdict.record.players) == (Status.VERIFIED, (name, "Ben"))
        assert verify(written).record.tags["Event"] == name


def test_renaming_keeps_the_rest_of_the_text():
    text = CONTINUUM.replace("\n", "\r\n").replace('[Player3 "Zoë"]', "[player3  “Zoë” ] {note}")
    assert rename_players(text, {3: "Erased", 1: "A"}) == text.replace("Zoë", "Erased").replace("Ana", "A")


def test_replacing_a_move_keeps_the_rest_of_the_text():
    text = changed(ZOO, "2. 3@e4e", "{3@e4e?} 2.oops,").replace("\n", "\r\n")
    assert replace_move(text, 1, 3, "3@e4e") == text.replace("oops", "3@e4e")


@pytest.mark.parametrize(
    ("leg", "move", "new"), [(2, 1, "pass"), (1, 0, "pass"), (1, 63, "pass"), (1, 1, "a {")]
)
def test_only_a_written_move_is_replaced_and_only_by_a_word(leg, move, new):
    with pytest.raises(ValueError, match="move"):
        replace_move(ZOO, leg, move, new)


def test_random_records_follow_their_seed_and_skill_tells():
    zoo, names = get_engine("zodiac-zoo"), ["Ana", "Ben"]
    assert (
        random_record(zoo, names, seed=1)
        == random_record(zoo, names, seed=1)
        != random_record(zoo, names, seed=2)
    )
    texts = [random_record(zoo, names, seed=seed, variant="small", skills=[1, 12]) for seed in range(20)]
    assert sum(verify(text).ranks == (2, 1) for text in texts) >= 15
