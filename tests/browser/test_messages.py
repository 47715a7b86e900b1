"""The translations, and the scripts' use of them."""

import json
import re

import pytest

from core.suggestions.model import Outcome, State
from gadget_api.script import STATIC

MESSAGES = {path.stem: json.loads(path.read_bytes()) for path in STATIC.glob("i18n/*.json")}
ENGLISH = MESSAGES["en"]


@pytest.mark.parametrize("language", sorted(MESSAGES.keys() - {"en"}))
def test_a_language_has_every_message_with_its_parameters(language):
    def parameters(messages):
        return {key: set(re.findall(r"\$\d", text)) for key, text in messages.items()}

    assert parameters(MESSAGES[language]) == parameters(ENGLISH)


@pytest.mark.parametrize(("part", "other"), [("gadget", "pages"), ("pages", "gadget")])
def test_a_script_asks_only_for_messages_that_it_is_given(part, other):
    paths = [*STATIC.glob("common/*.js"), *STATIC.glob(f"{part}/*.js")]
    source = "".join(path.read_text("utf-8") for path in paths)
    keys = set(re.findall(r"msg\('([\w-]+)'", source))
    keys |= {f"failure-{code}" for code in re.findall(r"(?:Failure\(|/, )'([\w-]+)'", source)}
    keys |= {f"outcome-{outcome}" for outcome in Outcome} | {f"state-{state}" for state in State}
    assert keys <= {key for key in ENGLISH if not key.startswith(f"{other}-")}
