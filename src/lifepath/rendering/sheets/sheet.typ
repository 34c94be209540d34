// The printed sheet and cards. form.py says what goes in them.

#let data = json(bytes(sys.inputs.data))

#let red = rgb("#d2232a")
#let grey = luma(85)
#let hair = 0.4pt + luma(120)
#let sans = "DejaVu Sans"

#set document(title: data.title, date: none)
#set text(font: ("Libertinus Serif", sans), size: 10.5pt, lang: "en")
#set par(leading: 0.45em)
#set block(spacing: 0pt)
#set page(paper: data.paper, margin: (x: 14mm, top: 12mm, bottom: 16mm), footer-descent: 4mm)

#let caps(words, size: 5.5pt, fill: grey, ..rest) = text(
  font: sans, size: size, fill: fill, tracking: 0.04em, ..rest, upper(words),
)

#let footer(words) = {
  set text(size: 7pt, fill: grey)
  grid(
    columns: (1fr, auto),
    column-gutter: 6mm,
    [#words \ #data.credit Lifepath is an unofficial fan work.],
    if not data.cards { context counter(page).display() },
  )
}

#let shortened(words, most) = {
  let letters = words.clusters()
  if letters.len() > most { letters.slice(0, most).join() + "…" } else { words }
}

// The size at which a name of any length stays in proportion.
#let fitted(name, size) = size * calc.clamp(calc.sqrt(28 / (name.clusters().len() + 1)), 0.5, 1)

// The sheet

#let banner(c) = block(fill: black, width: 100%, inset: (y: 4mm), {
  set text(fill: white)
  pad(x: 5mm, bottom: 2.8mm, grid(
    columns: (1fr, auto),
    column-gutter: 8mm,
    row-gutter: 3mm,
    align: (left + bottom, right + bottom),
    caps("Personal data and history", size: 6.5pt, fill: white),
    caps(c.code.at(0), size: 6.5pt, fill: white),
    text(size: fitted(c.name, 25pt), weight: "bold", style: "italic", c.name),
    text(font: sans, size: 20pt, weight: "bold", fill: red, tracking: 0.06em, c.code.at(1)),
  ))
  line(length: 100%, stroke: 1.6pt + red)
  pad(x: 5mm, top: 2.6mm, text(size: 11.5pt, c.summary))
})

#let scores(c) = grid(
  columns: (1fr,) * c.scores.len(),
  stroke: 0.7pt,
  inset: (x: 2mm, y: 2.2mm),
  align: center,
  ..c.scores.map(((name, score, beside)) => {
    caps(name, size: 7pt, fill: black, weight: "bold")
    if c.scores.len() > 6 { linebreak() } else { h(1.6mm) }
    text(size: 17pt, weight: "bold", score)
    text(size: 11pt, weight: "bold", fill: red, sym.space.nobreak + beside)
  }),
)

#let title(words) = block(sticky: true, above: 3.2mm, width: 100%, inset: (bottom: 1.2mm), stroke: (
  bottom: 0.9pt,
), caps(words, size: 7.5pt, fill: red, weight: "bold", style: "italic"))

#let boxes(part) = grid(
  columns: part.cells.map(cell => cell.at(2) * 1fr),
  stroke: hair,
  inset: (x: 1.6mm, top: 1.2mm, bottom: 1.6mm),
  ..part.cells.map(((label, value, _)) => {
    block(sticky: true, below: 1.4mm, caps(label))
    // An unseen column keeps room to write in.
    grid(columns: (0pt, 1fr), v(part.lines * 4.1mm - 1.6mm), value)
  }),
)

#let rows(part) = grid(
  columns: (3fr, 2fr, 1fr, 1fr, 2.5fr, 2.5fr),
  stroke: (_, y) => (x: hair, bottom: if y > 0 { hair }, top: if y != 1 { hair }),
  inset: (_, y) => if y == 0 { (x: 1.6mm, top: 1.2mm) } else { (x: 1.6mm, y: 1.5mm) },
  grid.header(..part.header.map(caps)),
  ..part.rows.flatten().map(cell => if cell == "" { hide("0") } else { cell }),
)

#let lines(part) = grid(
  columns: (31.5mm, 1fr),
  inset: (x: 1.6mm, top: 1.6mm),
  ..part.lines.map(((label, words)) => (pad(top: 0.6mm, caps(label)), text(size: 10pt, words))).flatten(),
)

#let draw = (heading: part => title(part.title), boxes: boxes, table: rows, lines: lines)

#let glossary(meanings) = block(width: 100%, inset: (top: 3.2mm), {
  title("What the skills are for")
  set text(size: 8.5pt)
  pad(x: 1.6mm, top: 1.6mm, meanings.map(((name, words)) => strong(name) + sym.space.nobreak + words).join(h(2.5mm, weak: true) + " "))
})

// Whatever is left of the page: the skills' meanings if they fit, then lines for the player.
#let spare(meanings) = block(height: 1fr, width: 100%, layout(room => {
  let left = room.height
  if meanings.len() > 0 {
    let needed = measure(glossary(meanings), width: room.width).height
    if needed <= left {
      glossary(meanings)
      left -= needed
    }
  }
  if left > 18mm {
    v(3.2mm)
    title("Notes in play")
    for _ in range(int((left - 11mm) / 7mm)) {
      block(width: 100%, height: 7mm, stroke: (bottom: 0.3pt + luma(190)))
    }
  }
}))

#let chapter(name, events) = {
  block(sticky: true, above: 3.2mm, width: 100%, inset: (bottom: 1.2mm), stroke: (bottom: hair), text(
    weight: "bold", name,
  ))
  grid(
    columns: (1fr, 18mm, 72mm),
    inset: (x: 0.8mm, y: 0.95mm),
    fill: (_, y) => if calc.odd(y) { luma(244) },
    ..events
      .map(((words, faces, throw, missed)) => (
        words,
        grid.cell(align: right, text(
          font: sans, size: 13pt, top-edge: 6.6pt, bottom-edge: 0pt, baseline: 1.1pt,
          fill: if missed { red } else { black }, faces,
        )),
        text(size: 9pt, top-edge: 6.6pt, fill: if missed { red } else { grey }, throw),
      ))
      .flatten(),
  )
}

// Quiet years take a line, and their dice run on beneath it.
#let folded(name, words, throws) = block(above: 3.2mm, width: 100%, breakable: false, {
  block(below: 1.6mm, strong(name) + h(2mm) + emph(words))
  set text(size: 7.5pt, fill: grey)
  throws
    .map(((step, faces, throw, missed)) => {
      set text(fill: red) if missed
      [#step~#text(font: sans, size: 9pt, faces)~#throw]
    })
    .join(" · ")
})

#let sheet(c) = page(footer: footer(shortened(c.name, 50) + " · " + shortened(c.origin, 90)), {
  counter(page).update(1)
  place(hide(heading(c.name))) // the bookmark
  banner(c)
  block(inset: (x: 1.6mm, y: 2.6mm), text(size: 10pt, c.bio))
  scores(c)
  for part in c.parts { draw.at(part.kind)(part) }
  block(inset: (x: 1.6mm, top: 1.6mm), text(size: 7pt, fill: grey, c.made))
  spare(c.meanings)
  if c.story.len() + c.terms.len() > 0 {
    colbreak()
    block(fill: black, width: 100%, inset: (x: 5mm, y: 3mm), stroke: (bottom: 1.6pt + red), {
      text(fill: white, size: 14pt, weight: "bold", style: "italic", "Life history")
      h(1fr)
      caps("Missed throws are in red", fill: white)
    })
    v(1mm)
    set text(size: 10pt)
    if c.terms.len() > 0 {
      title("Term by term")
      lines((lines: c.terms))
      title("Throw by throw")
    }
    for (name, quiet, events) in c.story {
      if quiet == "" { chapter(name, events) } else { folded(name, quiet, events) }
    }
  }
})

// The cards

#let card(c) = grid.cell(stroke: 0.6pt, breakable: c.long, grid(
  columns: (0pt, 1fr),
  v(46.5mm),
  {
    set text(size: 8.5pt)
    set par(leading: 0.4em)
    block(fill: black, width: 100%, inset: (x: 2.5mm, y: 2.2mm), stroke: (bottom: 1.2pt + red), grid(
      columns: (1fr, auto),
      column-gutter: 2mm,
      row-gutter: 1.8mm,
      align: horizon,
      text(fill: white, size: fitted(c.name, 13pt), weight: "bold", style: "italic", c.name),
      text(font: sans, size: 10pt, weight: "bold", fill: white, if c.code.at(0) == "UPP" {
        c.code.at(1)
      } else { c.code.join(" ") }),
      grid.cell(colspan: 2, text(fill: white, size: 8.5pt, c.summary)),
    ))
    grid(
      columns: (1fr,) * c.scores.len(),
      align: center,
      inset: (y: 1.5mm),
      stroke: (bottom: hair),
      ..c.scores.map(((name, score, beside)) => {
        caps(name, size: 5pt) + " " + strong(score)
        if c.scores.all(each => each.at(2) != "") { linebreak() }
        text(size: 7pt, fill: red, beside)
      }),
    )
    pad(x: 2.5mm, bottom: 2mm, {
      block(inset: (top: 1.6mm), emph(c.bio))
      for (label, words) in c.lines { block(inset: (top: 1.35mm), strong(label) + " " + words) }
      block(inset: (top: 2mm), text(size: 6.5pt, fill: grey, c.made + " " + c.origin))
    })
  },
))

#if data.cards {
  set page(footer: footer(none))
  grid(columns: (1fr, 1fr), gutter: 4mm, ..data.characters.map(card))
} else {
  for c in data.characters { sheet(c) }
}
