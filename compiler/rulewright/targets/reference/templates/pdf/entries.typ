// An entry and its parts: facts, boxed scores, tables, notes and charts.

#import "text.typ": *
#import "widths.typ": *

#let data-table(data) = ruled-table(
  data.widths.map(width => width * 1fr),
  data.centred.map(is-centred => if is-centred { center } else { left }),
  data.headings,
  data.rows.map(row => (strong(draw(row.first())), ..row.slice(1).map(draw.with(in-table: true)))).flatten(),
)

#let facts(items) = if items.len() > 0 {
  set par(justify: false)
  let fact((name, value)) = {
    let body = [#small-heading(draw(name))~#draw(value)]
    if letters-in(value) < 28 { box(body) } else { body }
  }
  block(items.map(fact).join(h(0.9em, weak: true) + " "))
}

#let box-width((name, _)) = calc.clamp(letters-in(name), 3, 13) + 2

// Rows of at most ten boxes, each as wide as its label needs.
#let scores(part) = for facts in part.facts.chunks(10) {
  set text(hyphenate: false)
  set par(justify: false, leading: 0.3em)
  let name(fact) = text(size: 6.8pt, draw(fact.first()))
  block(above: 3pt, below: 3pt, breakable: false, layout(room => {
    let needs = facts.map(fact => least-width(name(fact)) + 1pt)
    let across = most-across(facts.len(), facts.len(), across => needs.chunks(across).all(row => row.sum() <= room.width))
    stack(spacing: 3pt, ..facts.chunks(across).zip(needs.chunks(across)).map(((row, least)) => table(
      columns: in-proportion(room.width, row.map(box-width), least),
      align: center + horizon,
      inset: (x: 0.5pt, y: 2.8pt),
      stroke: 0.3pt + line-colour,
      fill: (x, y) => if y == 0 { wash },
      ..row.map(name),
      ..row.map(fact => strong(draw(fact.last()))),
    )))
  }))
}

#let entry-part(part) = {
  block(sticky: true, above: 0.8em, below: 0.45em, small-heading(draw(part.title), fill: accent))
  if part.shape == "scores" {
    scores(part)
  } else if part.shape == "rules" {
    set text(size: 9pt)
    set par(justify: false, hanging-indent: 0.9em, spacing: 0.55em)
    for (name, value) in part.facts {
      let colon = if name != () and value != () [: ]
      par(strong(draw(name)) + colon + draw(value))
    }
  } else if part.shape == "grid" {
    block(above: 0pt, breakable: part.table.rows.len() > 12, data-table(part.table))
  } else {
    draw(part.text)
  }
}

#let notes(entry) = for (title, body, is-change) in entry.notes {
  let colour = if is-change { homebrew } else { accent }
  block(width: 100%, stroke: (left: 1.2pt + colour), inset: (left: 6pt, y: 1.5pt), {
    set text(size: 8.6pt)
    block(sticky: true, below: 0.45em, small-heading(title, fill: colour))
    draw(body)
  })
}

#let chart(data) = block(breakable: false, above: 0.8em, {
  set par(justify: false)
  block(below: 0.3em, small-heading[#data.title (%)])
  set text(size: 6.8pt)
  let bar((_, percent, height)) = stack(
    spacing: 1.5pt,
    percent,
    rect(width: 80%, height: height * 0.17pt + 0.2pt, fill: accent),
  )
  grid(
    columns: (auto,) + (1fr,) * data.bars.len(),
    align: center + bottom,
    row-gutter: 2pt,
    [], ..data.bars.map(bar),
    pad(right: 3pt, emph(data.axis)), ..data.bars.map(each => each.first()),
  )
})

#let assumptions(data) = block(above: 0.45em, text(size: 7pt, fill: faint, data.note))

#let chart-table(all) = block(breakable: false, above: 0.8em, {
  let labels = all.first().bars.map(array.first)
  let title = all.first().title.split(": ").first().trim()
  block(below: 0.45em, small-heading(label-text("{title} (%), by {axis}", title: title, axis: all.first().axis)))
  ruled-table(
    (1fr,) + (auto,) * labels.len(),
    (left,) + (center,) * labels.len(),
    ("", ..labels),
    all.map(each => (each.title.split(": ").last(), ..each.bars.map(bar => bar.at(1)))).flatten(),
  )
  assumptions(all.first())
})

// Charts that differ only in the words after a colon, as "Chance to wound: Fire" does, share a table.
#let charts(all) = {
  let common(data) = (data.title.split(": ").first(), data.axis, data.note, data.bars.map(array.first))
  for shared in all.map(common).dedup() {
    let (first, ..others) = all.filter(each => common(each) == shared)
    if others == () { block(breakable: false, chart(first) + assumptions(first)) } else { chart-table((first, ..others)) }
  }
}

#let column-width() = (text-width() - gutter) / 2

// It has no height of its own, so it hangs below a full column and never starts the next.
#let source(entry) = if entry.source != "" {
  context {
    let body = block(width: column-width(), inset: (top: 0.6em), text(size: 7pt, fill: faint, entry.source))
    v(0pt, weak: true)
    block(spacing: 0pt, height: 0pt, breakable: false, place(body))
    v(measure(body).height)
  }
}

#let is-narrow(part) = if part.shape == "scores" {
  part.facts.map(box-width).sum(default: 0) < 34 and letters-in(part.title) < 22
} else {
  part.shape == "grid" and part.table.widths.sum() < 30 and part.table.rows.len() <= 12
}

// Two narrow parts stand side by side.
#let entry-parts(parts) = while parts.len() > 0 {
  if parts.len() > 1 and parts.slice(0, 2).all(is-narrow) {
    let pair = (parts.remove(0), parts.remove(0)).map(entry-part)
    block(breakable: false, grid(columns: (1fr, 1fr), column-gutter: 2mm, ..pair))
  } else {
    entry-part(parts.remove(0))
  }
}

// Only a long entry may be broken between columns.
#let kept-whole(may-break, body) = context {
  let height = measure(block(width: column-width(), body)).height
  block(breakable: may-break or height > 85mm, width: 100%, above: 1.25em, body)
}

#let entry(data, may-break: false) = kept-whole(may-break, {
  [#heading(level: 3, numbering: none, outlined: false, bookmarked: true, data.name)#label(data.label)]
  let beside = data.subtitle.map(draw)
  if data.aliases != "" { beside.push(label-text("also called {names}", names: data.aliases)) }
  if beside.len() > 0 or data.mark != "" {
    block(sticky: true, below: 0.6em, {
      set par(justify: false)
      text(size: 8.6pt, fill: faint, style: "italic", beside.join[ · ])
      if data.mark != "" [ #mark(data.mark)]
    })
  }
  let is-stat-block = data.blocks.any(part => part.shape == "scores")
  if not is-stat-block { facts(data.facts) }
  text(lang: data.language, draw(data.text))
  entry-parts(data.blocks.filter(part => part.shape == "scores"))
  if is-stat-block { facts(data.facts) }
  entry-parts(data.blocks.filter(part => part.shape != "scores"))
  notes(data)
  charts(data.charts)
  source(data)
})

#let chances(data) = block(breakable: false, above: 1.4em, {
  heading(level: 3, numbering: none, outlined: false, bookmarked: true, data.title)
  ruled-table(
    (auto,) + (1fr,) * data.columns.len(),
    (left,) + (center,) * data.columns.len(),
    (data.axis, ..data.columns),
    data.rows.map(((name, row)) => (strong(name), ..row.map(each => label-text("{percent}%", percent: each.first())))).flatten(),
    fill: (x, y) => if x > 0 { accent.lighten(100% - 6% * data.rows.at(y - 1).last().at(x - 1).last()) },
  )
  if data.note != "" { block(above: 0.6em, text(size: 8pt, fill: faint, data.note)) }
})
