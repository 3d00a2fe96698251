// One kind's sheets, each on a page, or its cards, in two columns. pdf/sheets.py gives the data.

#import "text.typ": *
#import "widths.typ": *

#let data = json(bytes(sys.inputs.data))
#let is-cards = data.size == "card"
#let type-sizes = (10pt, 9.5pt, 9pt, 8.6pt, 8.3pt, 8pt, 7.8pt, 7.6pt)

#set document(title: data.title, date: none)
#set text(font: font, size: 8pt, fill: ink, number-width: "tabular", ..locale)
#set par(leading: 0.42em, spacing: 0.45em)
#set block(spacing: 0.7em)
#set columns(gutter: 4mm)
#set page(paper: (a4: "a4", letter: "us-letter").at(data.paper), margin: 10mm, columns: if is-cards { 2 } else { 1 })
#show heading: it => text(size: if is-cards { 13pt } else { 19pt }, weight: "bold", it.body)

#let tick-box = box(width: 3mm, height: 3mm, stroke: 0.5pt + ink, radius: 0.3mm, baseline: 20%)

#let cell(it) = {
  draw(it.text)
  it.boxes.map(count => box(range(count).map(_ => tick-box).join(h(0.5mm)))).join(h(0.9mm) + " ")
}

#let figures(rows) = layout(room => {
  let across = calc.ceil(rows.len() / calc.ceil(rows.len() * 8mm / room.width))
  let small(label) = text(size: 0.85em, cell(label))
  let widths = rows.map(row => calc.max(measure(small(row.first())).width, measure(text(size: 1.35em, cell(row.last()))).width) + 2mm)
  if widths.sum() > room.width * 1.5 { across = calc.ceil(rows.len() / 2) }
  let is-tight = widths.sum() > room.width
  let boxes = rows.map(((label, value)) => stack(
    spacing: 0.4em,
    text(size: if is-tight { 0.85em } else { 1em }, small(label)),
    text(size: 1.35em, weight: "bold", cell(value)),
  ))
  let needs = boxes.map(each => least-width(each) + 0.6mm)
  let least(across) = range(across).map(x => calc.max(..needs.chunks(across).map(row => row.at(x, default: 0pt))))
  across = most-across(rows.len(), across, across => least(across).sum() <= room.width)
  let columns = in-proportion(room.width, if across == rows.len() { widths } else { (1mm,) * across }, least(across))
  grid(columns: columns, align: center + horizon, inset: (x: 0.3mm, y: 0.35em), stroke: 0.4pt + line-colour, ..boxes)
})

#let column-heading(words) = text(size: 0.85em, weight: "bold", words)

#let ruled(part, columns) = table(
  columns: columns,
  align: (x, y) => (if part.centred.at(x) { center } else { left }) + (if y == 0 { bottom } else { horizon }),
  inset: (x: 0.35em, y: 0.26em),
  stroke: (x, y) => (bottom: 0.3pt + line-colour),
  fill: (x, y) => if y == 0 { wash },
  table.header(..part.headings.map(column-heading)),
  ..part.rows.flatten().map(each => table.cell(breakable: false, cell(each))),
)

// The column with the most in it takes the spare room, or else the last that is not centred.
#let stretched-column(part) = {
  let all = range(part.centred.len())
  let longest(x) = calc.max(..part.rows.map(row => letters-in(row.at(x).text) + 2 * row.at(x).boxes.sum(default: 0)))
  let wordy = all.filter(x => longest(x) > 15)
  if wordy == () { all.filter(x => not part.centred.at(x)).last() } else { wordy.sorted(key: longest).last() }
}

// If that column would be too narrow for its words, the others wrap too. If that is not enough, the
// type is smaller, and as a last resort the longest words are broken.
#let fitted-table(part, may-shrink: true) = layout(room => {
  let padding = 0.7em.to-absolute()
  let columns = part.headings.enumerate().map(((x, words)) => stack(column-heading(words), ..part.rows.map(row => cell(row.at(x)))))
  let (most, wide) = (columns.map(each => measure(each).width + padding), stretched-column(part))
  if most.sum() - most.at(wide) + least-width(columns.at(wide)) + padding <= room.width {
    return ruled(part, range(columns.len()).map(x => if x == wide { 1fr } else { auto }))
  }
  let least = columns.map(each => least-width(each) + padding)
  if least.sum() <= room.width { return ruled(part, shared-out(room.width, least, most)) }
  if may-shrink { return text(size: 0.86em, fitted-table(part, may-shrink: false)) }
  show regex("\\p{L}{7,}"): word => word.text.clusters().chunks(4).map(array.join).join(sym.zws)
  ruled(part, shared-out(room.width, least.map(width => calc.min(width, room.width / least.len())), least))
})

// Typst fills one column before the next, so the rules are shared out by their length.
#let spelt-out(rows) = {
  set text(size: 0.92em)
  let items = rows.map(((name, words)) => par[#strong(cell(name)). #cell(words)])
  if is-cards or items.len() < 3 { return items.join() }
  let lengths = rows.map(row => letters-in(row.last().text) + 45)
  let (shares, before) = (((), (), ()), 0)
  for (item, length) in items.zip(lengths) {
    shares.at(calc.floor(3 * (before + length / 2) / lengths.sum())).push(item)
    before += length
  }
  grid(columns: (1fr,) * 3, column-gutter: 3.5mm, ..shares.map(share => share.join()))
}

#let part(it) = {
  if it.title != "" {
    block(sticky: true, above: 0.9em, below: 0.45em, text(weight: "bold", fill: accent, smallcaps(it.title)))
  }
  if it.shape == "figures" {
    figures(it.rows)
  } else if it.shape == "table" {
    fitted-table(it)
  } else if it.shape == "rules" {
    spelt-out(it.rows)
  } else if it.shape == "line" {
    par(it.rows.map(((label, value)) => [#text(fill: faint, style: "italic", cell(label))~#cell(value)]).join[ · ])
  } else {
    for _ in range(2) { block(width: 100%, height: 5.5mm, spacing: 0pt, stroke: (bottom: 0.3pt + line-colour)) }
  }
}

// The left column is wider than usual if a table's words would otherwise run into each other.
#let side-by-side(left-parts, columns) = layout(room => {
  let tables = left-parts.filter(each => each.shape == "table")
  let needed = calc.max(0pt, ..tables.map(each => measure(ruled(each, each.headings.len())).width))
  let width = calc.min(calc.max(needed + 1mm, 0.35 * (room.width - 4mm)), 0.48 * room.width)
  grid(columns: (width, 1fr), column-gutter: 4mm, ..columns)
})

// A long name wraps, and leaves room for the words beside it.
#let name-and-subtitle(it) = layout(room => {
  let beside = text(fill: faint, (..it.subtitle.map(draw), ..if is-cards { () } else { (it.origin,) }).join[ · ])
  let width = calc.min(measure(heading(it.name)).width, room.width - 3mm - least-width(beside))
  grid(columns: (width, 1fr), column-gutter: 3mm, align: (left + bottom, right + bottom), heading(it.name), beside)
})

#let sheet(it) = {
  block(width: 100%, sticky: true, inset: (bottom: 1.5mm), stroke: (bottom: 1.2pt + accent), name-and-subtitle(it))
  for band in it.bands {
    let columns = band.map(column => column.map(part).join())
    if columns.len() == 1 { columns.first() } else { side-by-side(band.first(), columns) }
  }
}

// In the largest type that fits. What fits in none goes on to another page.
#let fitted(it, sizes, width, height) = {
  let sized(size) = text(size: size, sheet(it))
  let fitting = sizes.find(size => measure(sized(size), width: width).height <= height)
  (body: sized(if fitting == none { 8.3pt } else { fitting }), fits: fitting != none)
}

#for it in data.sheets {
  if is-cards {
    context {
      let card = fitted(it, (8pt, 7.6pt), (page.width - 24mm) / 2 - 6mm, page.height - 27mm)
      if not card.fits { colbreak(weak: true) }
      block(width: 100%, inset: 3mm, below: 4mm, breakable: not card.fits, stroke: (paint: faint, thickness: 0.4pt, dash: "dashed"), card.body)
    }
  } else {
    pagebreak(weak: true)
    context fitted(it, type-sizes, page.width - 20mm, page.height - 21mm).body
  }
}
