"""The form that reads a deal file."""

from typing import Any

from django import forms

from game.admin.deal_pages import messages
from game.engine.dealfile import Entry, Skipped, read_deals
from game.engine.errors import Malformed

# With its lines in the log it is one transaction, which must be short: SQLite has one writer.
MOST_DEALS = 500
MOST_BYTES = 2**20
MOST_WARNINGS = 20


class ImportForm(forms.Form):
    file = forms.FileField(label=messages.FILE, allow_empty_file=True)

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._skipped: list[Skipped] = []

    def warnings(self) -> list[str]:
        told = [
            messages.ON_LINE.format(line=line, fault=messages.UNREAD[what])
            for line, what in self._skipped[:MOST_WARNINGS]
        ]
        return [*told, messages.MORE_UNREAD] if len(self._skipped) > MOST_WARNINGS else told

    def clean_file(self) -> list[Entry]:
        file = self.cleaned_data["file"]
        if file.size > MOST_BYTES:
            raise forms.ValidationError(messages.FILE_TOO_LARGE)
        try:
            entries = read_deals(file, self._skipped.append)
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
