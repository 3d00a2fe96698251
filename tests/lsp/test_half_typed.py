"""In the server's own process, since this asks many more questions than stdio would allow."""

from rulewright.tools.lsp.completion import offer_at
from rulewright.tools.lsp.hover import hover_at
from rulewright.tools.lsp.session import Buffer, Session
from rulewright.tools.lsp.symbols import outline
from support.highlighting import samples


def test_no_stage_of_typing_a_file_upsets_the_server(workspace):
    session, path, whole = Session(()), workspace / "house" / "new.rules", samples()[0]
    whole = whole.replace("extends other", "extends keen")
    offered = 0
    for end in range(0, len(whole), 4):
        session.buffers[path] = Buffer(path.as_uri(), whole[:end], end)
        session.changed()
        file = session.file(path)
        offered += any(offer_at(file, end).suggestions)
        hover_at(file, end // 2)
        symbols = outline(file.document, session.positions(file.document.source))
        assert len(symbols) <= len(file.document.declarations)
    assert offered > len(whole) // 4 // 3
