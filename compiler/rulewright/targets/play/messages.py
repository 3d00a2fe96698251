"""The words of the app's forms that come from a system's procedures, for a catalogue."""

from ...model.targets import Build
from ...model.wording import Message
from ..reference.messages import Listener
from .forms import choice_words, form_data, layout_of, screen_data


def form_messages(build: Build) -> list[Message]:
    """Those without a context are labels. What a pack declares is listed with the reference."""
    listener = Listener()
    listening = build._replace(language=listener)
    layout = layout_of(listening)
    forms = {n: f for n, f in layout.forms.items() if n not in build.ruleset.procedures}
    data = [[*form_data(listening, layout._replace(forms=forms))], screen_data(listening, layout)]
    choice_words(listener, data)
    for links in (links for each in build.layouts for links in each.play.links.values()):
        for words in links:
            listener.text(words)
    return list({each.key: each for each in listener.messages_of(None)}.values())
