from django import forms

from tournaments.forms.fields import NumberField


class ShownGameForm(forms.Form):
    game = NumberField()


class LeftEntrantForm(ShownGameForm):
    entrant = NumberField()


class StarterForm(forms.Form):
    starter = NumberField(required=False)


class ClearingForm(forms.Form):
    up_to = NumberField()
