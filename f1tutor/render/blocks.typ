// What the blocks of a statement or a solution look like on paper.

// Shrinks what is too wide for the line, where it would otherwise run off the page.
#let fitted(body, room: 150mm) = context {
  let width = measure(body).width
  if width > room { text(room / width * 1em, body) } else { body }
}

// Given the widths, Typst need not lay every cell out a second time to measure it.
#let ruled(widths, header, rows) = block(breakable: false, width: 100%, align(center, table(
  columns: widths,
  align: (x, _) => bottom + if x == 0 { left } else { right },
  stroke: none,
  inset: (x: 0.4em, y: 3.6pt),
  table.hline(stroke: 0.8pt),
  table.header(..header.map(text.with(weight: "bold"))),
  table.hline(stroke: 0.4pt),
  ..rows.flatten(),
  table.hline(stroke: 0.8pt),
)))

#let step(label, forms) = block(breakable: false, spacing: 1.1em, par(
  leading: 0.7em, hanging-indent: 1.2em, {
    set text(top-edge: "bounds", bottom-edge: "bounds")
    if label != "" { text(style: "italic", label) + linebreak() } else { h(1.2em) }
    forms.join(" ")
  },
))

#let picture(drawing, caption) = block(breakable: false, width: 100%, {
  align(center, image(drawing, format: "svg", width: 70%, alt: caption))
  text(0.9em, caption)
})
