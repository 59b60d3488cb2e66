from django.apps import apps
from django.db.models import AutoField

from tests.transfer.histories import fill
from transfer.backup import tables


def test_every_model_is_backed_up_or_listed_as_left_out():
    listed = [*tables.OF_A_CLUB, *tables.OF_THE_INSTALLATION, *tables.LEFT_OUT]
    assert sorted(listed) == sorted(model._meta.label_lower for model in apps.get_models())


def test_nothing_that_is_backed_up_points_at_what_is_left_out():
    for table in tables.of_installation():
        assert table.rows.model._meta.app_label in tables.APPS
        assert not table.rows.model._meta.many_to_many
        for field in table.fields:
            assert not field.is_relation or field.related_model._meta.label_lower not in tables.LEFT_OUT


def test_a_clubs_rows_can_stand_without_the_rest():
    for table in tables.of_club("any"):
        for field in table.rows.model._meta.concrete_fields:
            if field not in table.fields:
                assert field.null or field.blank or field.has_default(), field
            elif field.is_relation:
                assert not isinstance(field.target_field, AutoField), field
                assert field.db_constraint, field


def test_no_row_can_slip_off_its_way_to_the_club():
    for label, way in tables.OF_A_CLUB.items():
        model = apps.get_model(label)
        for step in way.split("__") if way != "pk" else []:
            field = model._meta.get_field(step)
            assert not field.null, field
            model = field.related_model
        assert model._meta.label_lower == "clubs.club"


def test_no_column_that_looks_like_a_credential_leaves_with_a_club():
    words = ("secret", "password", "token", "digest")
    leaving = [field for table in tables.of_club("any") for field in table.fields]
    assert not [field for field in leaving if any(word in field.name for word in words)]


def test_the_other_tests_club_has_a_row_in_each_table(owner):
    fill(owner)
    assert not [table.rows.model for table in tables.of_club(owner.club.pk) if not table.rows.exists()]
