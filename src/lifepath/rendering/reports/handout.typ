// Tables under a banner.

#let data = json(bytes(sys.inputs.data))
#let accent = rgb("#d2232a")
#let label(words, size, fill) = text(font: "DejaVu Sans", size: size, fill: fill, upper(words))

#set document(title: data.title, date: none)
#set text(font: ("Libertinus Serif", "DejaVu Sans"), size: 10pt, lang: "en")
#set par(leading: 0.45em)
#set page(paper: data.paper, margin: (x: 14mm, top: 12mm, bottom: 16mm), footer: text(
  size: 7pt, fill: luma(85), data.credit + " Lifepath is an unofficial fan work.",
))

#block(fill: black, width: 100%, inset: 5mm, stroke: (bottom: 1.6pt + accent), text(
  fill: white, size: 22pt, weight: "bold", style: "italic", data.title,
))

#for each in data.tables {
  block(sticky: true, above: 5mm, below: 2mm, strong(label(each.title, 8.5pt, accent)))
  if each.note != "" { block(sticky: true, below: 2mm, emph(each.note)) }
  let last = each.header.len() - 1
  table(
    columns: (auto,) * last + (1fr,),
    stroke: (_, y) => if y == 0 { (bottom: 0.7pt) },
    fill: (_, y) => if y > 0 and calc.even(y) { luma(244) },
    inset: (x: 1.6mm, y: 1.2mm),
    table.header(..each.header.map(words => label(words, 6pt, luma(85)))),
    ..each.rows.map(row => row.enumerate().map(((at, words)) => context {
      // No early column may crowd out the last.
      let cell = if at == 0 { strong(words) } else { words }
      if at < last and measure(cell).width > 60mm { block(width: 60mm, cell) } else { cell }
    })).flatten(),
  )
}

#if data.closing != "" { block(above: 4mm, text(size: 8pt, fill: luma(85), data.closing)) }
