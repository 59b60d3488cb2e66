from typing import Any

from django import forms
from django.contrib.auth.forms import BaseUserCreationForm
from django.utils.translation import gettext_lazy as _

from clubs import languages, names
from clubs.models import Club, Role, User
from clubs.models.club import STAFF_ROLES, time_zones


def _time_zones() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in time_zones()]


class ClubForm(forms.ModelForm[Club]):
    time_zone = forms.ChoiceField(
        label=_("Time zone"), choices=_time_zones, initial="UTC", widget=forms.Select({"translate": "no"})
    )

    class Meta:
        model = Club
        fields = ["name", "time_zone", "language", "is_public"]
        widgets = {"language": forms.Select({"translate": "no"})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["language"].required = False

    def clean_language(self) -> str:
        return str(self.cleaned_data["language"] or self.initial["language"])


class NewClubForm(ClubForm):
    class Meta(ClubForm.Meta):
        fields = ["name", "slug", "time_zone", "language", "is_public"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["time_zone"].widget.attrs["data-guess-zone"] = not self.is_bound
        self.initial["language"] = languages.current()

    def clean_slug(self) -> str:
        return str(self.cleaned_data["slug"]).lower()


class NewUserForm(BaseUserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _("At least eight characters, and not a common one.")
        self.fields["password2"].help_text = ""


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(
        label=_("Role"),
        choices=[(role.value, role.label) for role in STAFF_ROLES],
        coerce=lambda n: Role(int(n)),
    )


class RosterForm(forms.Form):
    roster = forms.CharField(
        label=_("Names"), help_text=_("One a line. You can paste a list."), widget=forms.Textarea({"rows": 5})
    )
    namesakes = forms.BooleanField(
        label=_("These are new people, even if the club already has someone of that name"), required=False
    )


class NameForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=names.MAX_LENGTH)
