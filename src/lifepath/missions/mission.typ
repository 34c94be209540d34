// A mission on one sheet, in the largest type that lets it fit.

#let data = json(bytes(sys.inputs.data))
#let accent = rgb("#b01e23")
#let sans = "DejaVu Sans"
#let gutter = 7mm

#set document(title: data.title, date: none)
#set text(font: ("Libertinus Serif", sans), lang: "en")
#set par(leading: 0.45em, spacing: 0.75em)
#set page(paper: data.paper, margin: (x: 13mm, top: 12mm, bottom: 17mm), footer-descent: 3mm)

#let line-of(each) = block(breakable: false, above: 0.75em, below: 0pt, {
  if each.label != "" { strong(each.label + if each.label.len() == 1 { ". " } else { ": " }) }
  each.text
  for note in each.notes { block(above: 0.45em, below: 0pt, inset: (left: 1em), emph(note)) }
})
#let body-of(sections) = for each in sections {
  if each.heading != "" {
    block(sticky: true, above: 1.3em, below: 0pt, text(
      font: sans, size: 0.78em, weight: "bold", tracking: 0.06em, fill: accent, upper(each.heading),
    ))
  }
  each.lines.map(line-of).join()
}
#let banner(p) = block(fill: black, width: 100%, inset: 4mm, below: 4mm, stroke: (bottom: 1.6pt + accent), {
  text(fill: white, size: 20pt, weight: "bold", style: "italic", p.title)
  h(1fr)
  text(fill: white, size: 10pt, p.subtitle)
})

#for (number, p) in data.pages.enumerate() {
  let credit = (p.note, data.credit, "Lifepath is an unofficial fan work.").filter(w => w != "")
  set page(footer: text(size: 7pt, fill: luma(85), credit.join(" ")))
  layout(room => {
    let across = if p.sections.any(each => each.secret and each.lines.len() > 1) { 2 } else { 1 }
    let width = (room.width - gutter * (across - 1)) / across
    let tall = room.height - measure(block(width: room.width, banner(p))).height - 5mm
    // Lines do not break between columns, so two columns hold a little less than twice one.
    let most = if across == 2 { tall * 1.86 } else { tall }
    let set-in(size) = text(size: size, body-of(p.sections))
    let size = 12.5pt
    while size > 3pt and measure(block(width: width, set-in(size))).height > most { size *= 0.96 }
    banner(p)
    block(height: tall, columns(across, gutter: gutter, set-in(size)))
  })
  if number + 1 < data.pages.len() { pagebreak(weak: true) }
}
