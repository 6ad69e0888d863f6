"""The form that reads a deal file."""

from django import forms

from game.admin.deal_pages import messages
from game.engine.dealfile import Entry, read_deals
from game.engine.errors import Malformed

# An import is one transaction, for which SQLite makes every player's move wait.
MOST_DEALS = 500
MOST_BYTES = 2**20


class ImportForm(forms.Form):
    file = forms.FileField(label=messages.FILE, allow_empty_file=True)

    def clean_file(self) -> list[Entry]:
        file = self.cleaned_data["file"]
        if file.size > MOST_BYTES:
            raise forms.ValidationError(messages.FILE_TOO_LARGE)
        try:
            entries = read_deals(file)
        except Malformed as error:
            raise forms.ValidationError(_in_finnish(error)) from None
        if len(entries) > MOST_DEALS:
            raise forms.ValidationError(
                messages.TOO_MANY_DEALS.format(count=len(entries), most=MOST_DEALS)
            )
        return entries


def _in_finnish(error: Malformed) -> str:
    fault = messages.FAULTS[error.fault].format(**error.facts)
    line = error.facts.get("line")
    return messages.ON_LINE.format(line=line, fault=fault) if line else fault
