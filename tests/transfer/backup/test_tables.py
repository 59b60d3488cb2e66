from tests.transfer.histories import fill
from transfer.backup import tables


def test_the_tables_that_are_named_exist():
    assert tables.MODELS.keys() >= tables.NEVER_MOVED | tables.NEVER_SAVED


def test_a_table_goes_where_its_parent_goes():
    assert tables.OF_A_CLUB["games.seat"] == "match__club"
    assert {"clubs.membership", "transfer.upload"} <= set(tables.OF_THE_INSTALLATION)
    assert {"ratings.historyline", "clubs.receipt"} <= tables.LEFT_OUT


def test_no_table_stays_behind_by_accident():
    """One that reaches its club only by keys that may be null needs a key that may not."""
    for label in set(tables.OF_THE_INSTALLATION) - tables.NEVER_MOVED:
        targets = set(tables.references(tables.MODELS[label]).values())
        assert targets.isdisjoint(tables.OF_A_CLUB) or not targets.isdisjoint(tables.OF_THE_INSTALLATION), (
            label
        )


def test_nothing_that_is_backed_up_points_at_what_is_left_out():
    for table in tables.of_installation():
        for field in table.fields:
            assert not field.is_relation or field.related_model._meta.label_lower not in tables.LEFT_OUT


def test_a_clubs_rows_can_stand_without_the_rest():
    for table in tables.of_club("any"):
        for field in table.rows.model._meta.concrete_fields:
            if field not in table.fields:
                assert field.null or field.blank or field.has_default() or field.generated, field
            elif field.is_relation:
                assert field.db_constraint, field


def test_no_column_that_looks_like_a_credential_leaves_with_a_club():
    words = ("secret", "password", "token", "digest")
    leaving = [field for table in tables.of_club("any") for field in table.fields]
    assert not [field for field in leaving if any(word in field.name for word in words)]


def test_the_other_tests_club_has_a_row_in_each_table(owner):
    fill(owner)
    assert not [table.rows.model for table in tables.of_club(owner.club.pk) if not table.rows.exists()]
