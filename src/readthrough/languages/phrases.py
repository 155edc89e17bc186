"""A wordy phrase and its plain form, used only where its neighbours show that the sentence stays grammatical."""

import re
from dataclasses import dataclass

PAUSE = r"\s*(?:[.,;:!?)]|$)"


@dataclass(frozen=True)
class Phrase:
    wordy: str
    plain: str
    only_after: str = ""
    never_after: str | None = None
    only_before: str = ""
    never_before: str | None = None

    def fits(self, before: str, after: str) -> bool:
        if self.never_after and re.search(self.never_after, before, re.IGNORECASE):
            return False
        if self.never_before and re.match(self.never_before, after, re.IGNORECASE):
            return False
        return bool(
            re.search(self.only_after, before, re.IGNORECASE) and re.match(self.only_before, after, re.IGNORECASE)
        )
