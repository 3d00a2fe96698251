// Choosing the widths of columns, so that no word runs into its neighbour.

// The width of the longest word, which is the least that a cell needs.
#let least-width(body) = measure({
  show regex("[ \u{200b}]"): linebreak()
  body
}).width

// Each column gets the least that it needs, and a share of the rest by how much more it could use.
#let shared-out(room, least, most) = {
  let more = most.zip(least).map(((most, least)) => calc.max(most - least, 0.01pt))
  least.zip(more).map(((width, each)) => width + (room - least.sum()) * (each / more.sum()))
}

// In proportion to the shares, as far as that leaves each column the least that it needs.
#let in-proportion(room, shares, least) = {
  let widths = shares.map(share => room * (share / shares.sum()))
  if widths.zip(least).all(((width, needed)) => width >= needed) { widths } else { shared-out(room, least, widths) }
}

// How many boxes stand in a row. Rows are added until they fit.
#let most-across(count, across, fits) = {
  while across > 1 and not fits(across) {
    across = calc.min(across - 1, calc.ceil(count / (calc.ceil(count / across) + 1)))
  }
  across
}
