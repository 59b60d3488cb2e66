from django.forms.renderers import TemplatesSetting


class Renderer(TemplatesSetting):
    """`{{ form }}` and `{{ field.as_field_group }}` come out in the site's own markup."""

    form_template_name = "layout/form.html"
    field_template_name = "layout/field.html"
