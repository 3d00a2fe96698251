// The palette, the page's measures, and drawing the nodes that pdf/nodes.py makes. A string is always drawn as text.

#import "labels.typ": label-plural, label-text, locale

#let font = "Libertinus Serif"
#let ink = rgb("#1d252c")
#let faint = rgb("#59636c")
#let accent = rgb("#0b6580")
#let wash = rgb("#f1eee7")
#let line-colour = rgb("#cfc9bc")
#let homebrew = rgb("#8a4b00")
#let homebrew-wash = rgb("#fdf0da")
#let tones = (good: rgb("#9fd8a4"), even: rgb("#b5d8ee"), poor: rgb("#f7dc84"), bad: rgb("#f2a596"))
#import "custom.typ": *

#let margins = (inside: 20mm, outside: 16mm, top: 23mm, bottom: 21mm)
#let gutter = 7mm
#let text-width() = page.width - margins.inside - margins.outside

#let page-of(name) = context link(label(name), str(counter(page).at(label(name)).first()))

#let small-heading(body, fill: faint) = text(size: 8pt, weight: "semibold", fill: fill, smallcaps(body))

#let mark(body) = highlight(
  fill: homebrew-wash,
  extent: 1.5pt,
  radius: 2pt,
  text(size: 7.5pt, weight: "semibold", style: "normal", fill: homebrew, body),
)

// The first row is repeated on each page.
#let ruled-table(columns, align, headings, cells, fill: none) = {
  set text(size: 8.2pt, number-width: "tabular")
  set par(justify: false, leading: 0.42em)
  table(
    columns: columns,
    align: (x, y) => align.at(x) + if y == 0 { bottom } else { top },
    inset: (x: 3.5pt, y: 3.2pt),
    stroke: (x, y) => (bottom: if y == 0 { 0.6pt + accent } else { 0.3pt + line-colour }),
    fill: (x, y) => if y == 0 { wash } else if fill != none { fill(x, y) },
    table.header(..headings.map(each => text(size: 7.5pt, weight: "bold", each))),
    ..cells.map(each => table.cell(breakable: false, each)),
  )
}

#let elements(node) = node.children.filter(each => type(each) == dictionary)

#let letters-in(nodes) = nodes.map(
  node => if type(node) == str { node.clusters().len() } else { letters-in(node.children) },
).sum(default: 0)

// Only in a table do the lines of one stack stand beside those of the next.
#let draw(nodes, in-table: false) = for node in nodes {
  if type(node) == str {
    node
    continue
  }
  let tag = node.tag
  let inside() = draw(node.children)
  if tag == "rule" {
    link(label(node.label), inside())
    if node.at("with_page", default: false) {
      text(size: 0.8em, weight: "regular", fill: faint)[~#box(label-text("(p. {page})", page: page-of(node.label)))]
    }
  } else if tag == "p" {
    parbreak() + inside() + parbreak()
  } else if tag in ("em", "var") {
    emph(inside())
  } else if tag in ("strong", "b") {
    strong(inside())
  } else if tag == "s" {
    strike(inside())
  } else if tag == "code" {
    raw(node.children.join(default: ""))
  } else if tag == "pre" {
    block(fill: wash, inset: 5pt, width: 100%, inside())
  } else if tag == "a" {
    link(node.address, underline(inside()))
  } else if tag == "br" {
    linebreak()
  } else if tag == "hr" {
    line(length: 100%, stroke: 0.4pt + line-colour)
  } else if tag == "ul" {
    list(..elements(node).map(item => draw(item.children)))
  } else if tag == "ol" {
    enum(start: node.start, ..elements(node).map(item => draw(item.children)))
  } else if tag == "blockquote" {
    block(stroke: (left: 1.5pt + accent), inset: (left: 7pt, y: 2pt), inside())
  } else if tag in ("h2", "h3", "h4", "h5", "h6") {
    block(sticky: true, above: 1.1em, below: 0.6em, text(weight: "bold", style: "italic", inside()))
  } else if tag == "table" {
    let (head, ..rows) = elements(node).map(elements).flatten().map(elements)
    let sides = (left: left, center: center, right: right)
    block(breakable: rows.len() > 12, ruled-table(
      node.widths.map(width => width * 1fr),
      head.map(cell => sides.at(cell.align)),
      head.map(cell => draw(cell.children)),
      rows.flatten().map(cell => draw(cell.children, in-table: true)),
    ))
  } else if tag == "row" {
    block(par(justify: false, hanging-indent: 0.9em, inside()))
  } else if tag == "stack" {
    elements(node).map(each => draw(each.children)).join(if in-table { linebreak() } else [ \/ ])
  } else if tag == "strip" {
    for band in elements(node) {
      let (span, value) = elements(band).map(each => draw(each.children))
      box(
        width: 23pt,
        fill: tones.at(band.tone),
        inset: (y: 1.5pt),
        outset: (x: -0.3pt),
        baseline: 65%,
        align(center, stack(spacing: 2pt, text(size: 6.5pt, span), text(size: 8pt, weight: "bold", value))),
      )
    }
  } else if tag == "mark" {
    mark(inside())
  } else if tag == "page" {
    page-of(node.label)
  } else {
    inside()
  }
}
