// The book: title page, contents, parts, odds and index. pdf/book.py gives the data.

#import "entries.typ": *

#let book = json(bytes(sys.inputs.data))
#let tallest-float = 165mm

#set document(title: book.title, date: none)
#set text(font: font, size: 9.6pt, fill: ink, ..locale)
#set par(justify: true, leading: 0.52em, spacing: 0.85em)
#set block(spacing: 0.7em)
#set list(indent: 0.3em, spacing: 0.6em)
#set enum(indent: 0.3em, spacing: 0.6em)
#set columns(gutter: gutter)
#set heading(numbering: "1.1")
#set page(
  paper: (a4: "a4", letter: "us-letter").at(book.paper),
  margin: margins,
)

#let heading-number(it) = if it.numbering != none {
  text(fill: accent, weight: "regular", counter(heading).display(it.numbering)) + h(0.55em)
}
#show heading: set par(justify: false)
#show heading: set text(hyphenate: false)
#show heading.where(level: 1): it => block(
  width: 100%, inset: (top: 6mm, bottom: 3.5mm), below: 5mm, stroke: (bottom: 1.6pt + accent),
  text(size: 28pt, heading-number(it) + it.body),
)
#show heading.where(level: 2): it => block(
  width: 100%, sticky: true, above: 2em, below: 0.9em, inset: (bottom: 4pt), stroke: (bottom: 0.7pt + ink),
  text(size: 15pt, heading-number(it) + it.body),
)
#show heading.where(level: 3): it => block(
  sticky: true, above: 1.25em, below: 0.6em, text(size: 11pt, fill: accent, it.body),
)

#let across(body) = place(top, scope: "parent", float: true, clearance: 5mm, body)

// Names the part, and the section in which the page begins. A part's first page has none.
#let running-head = context {
  let page = here().page()
  let parts = query(heading.where(level: 1)).filter(each => each.location().page() <= page)
  if parts.len() == 0 or parts.last().location().page() == page { return }
  let sections = query(heading.where(level: 2)).filter(each => {
    let at = each.location().position()
    let opens-page = at.page == page and at.y < 30mm and at.x < 40mm
    at.page >= parts.last().location().page() and (at.page < page or opens-page)
  })
  let names = (parts.last().body, ..sections.slice(calc.max(sections.len() - 1, 0)).map(each => each.body))
  let sides = (book.title, names.dedup().join[ · ])
  set text(size: 8.5pt, fill: faint)
  set par(justify: false)
  grid(
    columns: (1fr, 1fr), align: (left, right), inset: (bottom: 4pt), stroke: (bottom: 0.3pt + line-colour),
    ..(if calc.odd(page) { sides } else { sides.rev() }).map(smallcaps),
  )
}

#let page-number = context align(if calc.odd(here().page()) { right } else { left }, counter(page).display())

#let chapter(section) = {
  if section.chapter.mark != "" { block(sticky: true, mark(section.chapter.mark)) }
  for part in section.parts {
    if part.heading != "" [
      #heading(level: 3, numbering: none, outlined: false, bookmarked: true, part.heading)#label(part.label)
    ]
    text(lang: section.chapter.language, draw(part.text))
  }
  notes(section.chapter)
  source(section.chapter)
}

// A table that needs the whole width of the page floats, in pieces that leave room for text.
#let floating-table(title, data) = context {
  let height-of(rows) = measure(block(width: text-width(), data-table(data + (rows: rows)))).height
  let heights = data.rows.map(row => height-of((row,)) - height-of(()))
  let share = heights.sum() / calc.ceil(heights.sum() / tallest-float)
  let (pieces, above) = ((), 0pt)
  for (row, height) in data.rows.zip(heights) {
    if above >= share * pieces.len() { pieces.push(()) }
    pieces.last().push(row)
    above += height
  }
  for (index, piece) in pieces.enumerate() {
    place(bottom, scope: "parent", float: true, clearance: 6mm, {
      let caption = if index == 0 { title } else { label-text("{title}, continued", title: title) }
      block(below: 0.5em, align(left, small-heading(caption, fill: accent)))
      data-table(data + (rows: piece))
    })
  }
}

#let kind(section) = {
  block(sticky: true, text(style: "italic", fill: faint, draw(section.description)))
  if section.is_partial { par(emph(label-text("There are too many for one book, so these are the official ones."))) }
  let listing = section.table
  if listing != none and not listing.is_wide {
    block(breakable: listing.rows.len() > 8, data-table(listing))
  }
  for (index, each) in section.entries.enumerate() {
    // The table follows the first entry, which may break, so that it never comes before its heading.
    let floats = index == 0 and listing != none and listing.is_wide
    entry(each, may-break: floats)
    if floats { floating-table(section.title, listing) }
  }
}

#let procedure(section) = {
  draw(section.text)
  section.blocks.map(entry-part).join()
  section.odds.map(chances).join()
}

#page(margin: (x: 28mm, top: 75mm, bottom: 28mm), background: place(top, rect(width: 100%, height: 14mm, fill: accent)), {
  set par(justify: false)
  text(size: 13pt, fill: accent, tracking: 0.08em, smallcaps(book.subtitle))
  block(above: 7mm, below: 8mm, text(size: 38pt, weight: "bold", hyphenate: false, par(leading: 0.35em, book.title)))
  line(length: 100%, stroke: 2pt + accent)
  block(above: 8mm, text(size: 12.5pt, draw(book.introduction)))
  if book.homebrew.len() > 0 {
    block(above: 8mm, text(size: 11pt, fill: homebrew)[
      #label-text("Includes homebrew from {packs}, which is marked wherever it appears", packs: book.homebrew.join(", ")).
    ])
  }
  v(1fr)
  text(size: 10pt, fill: faint)[#label-text("Version {version}", version: book.version) #h(1fr) #label-text("Built with Rulewright")]
})

#set page(columns: 2, numbering: "1", header: running-head, footer: page-number)

#let contents-lines = book.parts.map(part => part.sections.len() + 2).sum(default: 0)
#page(columns: if contents-lines > 48 { 2 } else { 1 }, {
  across(heading(numbering: none, outlined: false, bookmarked: true, label-text("Contents")))
  show outline.entry.where(level: 1): set block(above: 1.3em, sticky: true)
  show outline.entry.where(level: 1): set text(weight: "bold", size: 11pt, fill: accent)
  show outline.entry.where(level: 1): set outline.entry(fill: none)
  set par(justify: false)
  set text(size: 10.5pt)
  outline(title: none, depth: 2)
})

#for part in book.parts {
  pagebreak(weak: true)
  across(heading(part.title))
  for section in part.sections {
    [#heading(level: 2, section.title)#label(section.label)]
    if "chapter" in section {
      chapter(section)
    } else if "entries" in section {
      kind(section)
    } else {
      procedure(section)
    }
  }
}

#if book.odds.len() > 0 {
  pagebreak(weak: true)
  across(heading(label-text("Odds")))
  emph(text(fill: faint, label-text("Worked out exactly from these rules, and rounded to a whole percent.")))
  book.odds.map(chances).join()
}

#set page(columns: 3)
#set columns(gutter: 5mm)
#across(heading(numbering: none, label-text("Index")))
#for (letter, terms) in book.index {
  block(sticky: true, above: 1.1em, below: 0.5em, text(size: 12pt, weight: "bold", fill: accent, letter))
  set text(size: 8.4pt)
  set par(justify: false, hanging-indent: 1em, spacing: 0.45em, leading: 0.4em)
  for (name, detail, target) in terms {
    par[#name#if detail != "" [ #text(fill: faint, style: "italic", detail)],~#page-of(target)]
  }
}
