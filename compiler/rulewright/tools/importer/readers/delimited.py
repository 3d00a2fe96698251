"""CSV and its relatives.

The standard `csv` module gives no positions, and lets an unclosed quote swallow rows in silence.
"""

import re
from collections.abc import Iterator
from itertools import islice

from ....diagnostics import error
from ....source import Place, Source
from ..table import Recogniser, SourceCell, SourceRow, SourceTable
from .grid import cell_of, recognised_headers, tables_in

_SEPARATORS = ",;\t|"
_SAMPLE_ROWS = 50


def read_delimited(source: Source, recognises: Recogniser) -> list[SourceTable]:
    declared = re.match(r'"?sep=(.)"?[,;\t]*\n', source.text, re.IGNORECASE)
    start = declared.end() if declared else 0

    def fitness(separator: str) -> tuple[int, int]:
        rows = list(islice(_rows(source, separator, start), _SAMPLE_ROWS))
        known = (recognised_headers(row.cells.values(), recognises) for row in rows)
        widths = sorted(len(row.cells) for row in rows if row.place.text.strip())
        return max(known, default=0), widths[len(widths) // 2] if widths else 0

    separator = declared[1] if declared else max(_SEPARATORS, key=fitness)
    hint = "put quotes around a value that holds the separator"
    return tables_in("", list(_rows(source, separator, start)), recognises, escape_hint=hint)


def _rows(source: Source, separator: str, position: int) -> Iterator[SourceRow]:
    mark, text = re.escape(separator), source.text
    pattern = re.compile(rf' *+"((?>[^"]++|"")*+)" *+(?={mark}|\n|\Z)|[^\n{mark}]*+')
    number = 0
    while position < len(text):
        start, fault = position, None
        cells: dict[int, SourceCell] = {}
        while match := pattern.match(text, position):
            place = Place(source, *match.span())
            if match[1] is None and match[0].lstrip().startswith('"') and match[0].count('"') % 2:
                hint = 'end the cell with `"`, and write a quote inside it as `""`'
                fault = error("import-row", "this quote is never closed", place, hint)
            value = match[0] if match[1] is None else match[1].replace('""', '"')
            cells[len(cells)] = cell_of(value, place)
            position = match.end() + 1
            if not text.startswith(separator, match.end()):
                break
        number += 1
        yield SourceRow(number, Place(source, start, position - 1), cells, fault=fault)
