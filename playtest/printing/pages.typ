// typeset.py writes the data. Its lengths are millimetres.
#let data = json("data.json")
#let (ink, faint) = (rgb("#2b2622"), rgb("#6b6153"))
#set document(title: data.title)
#set text(font: ("Liberation Sans", "Arial", "Helvetica", "Libertinus Serif"), fill: ink, lang: data.language)

#let shown(line) = {
  set text(dir: if line.rtl { rtl } else { ltr })
  if line.blank { return v(0.1em) }
  block(width: 100%, for run in line.runs {
    if "icon" in run { box(image(run.icon, height: 1.1em), baseline: 0.2em) } else { run.text }
  })
}

// A word that is wider than its line would run off the card, and `measure` would not tell.
#let word = regex("[\p{Latin}\p{Greek}\p{Cyrillic}\p{Hebrew}\p{Arabic}\d_]{4,}")
#let longest(lines) = {
  let texts = lines.map(line => line.runs.map(run => run.at("text", default: " ")).sum(default: ""))
  texts.join(" ", default: "").matches(word).map(found => found.text).sorted(key: each => -each.len()).at(0, default: "")
}

// The parts of a face, with text of this size.
#let laid(face, size, breaks) = {
  let (width, height) = (face.width * 1mm, face.height * 1mm)
  let pad = calc.min(3.5mm, width / 18, height / 12)
  let badge = if face.corner != none and face.badge { 2.3 * size } else { 0pt }
  let room = width - 2 * pad
  let styled(body, width, ..style) = block(width: width, {
    set text(size: size, top-edge: "cap-height", bottom-edge: "descender", ..style)
    set par(leading: 0.3em, spacing: 0.55em)
    show word: found => context if breaks and measure(found).width > width { found.text.clusters().join("\u{200b}") } else { found }
    body
  })
  let heading = (size: 1.15 * size, weight: "bold", fill: white)
  let title = styled(align(center, shown(face.title)), room - badge, ..heading)
  let body = styled(face.lines.map(shown).sum(default: none), room)
  let corner = if face.corner != none and not face.badge {
    styled(align(right, shown(face.corner)), room, size: 1.4 * size, weight: "bold", fill: rgb(face.colour))
  }
  let band = calc.max(measure(title).height, badge) + 1.6 * pad
  let left = height - band - measure(body).height - measure(corner).height - 2 * pad
  let art = if face.image == none { 0pt } else { calc.max(0.25 * height, calc.min(left, if face.lines == () { height } else { 0.5 * height })) }
  let widths = (
    measure(text(longest((face.title,)), ..heading)).width + badge,
    measure(text(longest(face.lines), size: size)).width,
  )
  let is-bare = face.lines == () and face.corner == none and face.image == none
  let is-short = if is-bare { band <= height } else { left >= art - 0.01pt }
  let fits = is-short and (breaks or calc.max(..widths) <= room)
  (size: size, pad: pad, badge: badge, title: title, body: body, corner: corner, band: band, art: art, fits: fits, is-bare: is-bare)
}

#let fitted(face) = {
  let size = calc.clamp(calc.min(face.width, face.height) / 3.2, 8, 12)
  while size > data.floor {
    let parts = laid(face, size * 1pt, false)
    if parts.fits { return parts }
    size -= 0.5
  }
  laid(face, data.floor * 1pt, true)
}

#let front(face, bleed) = context {
  let (width, height, colour) = (face.width * 1mm, face.height * 1mm, rgb(face.colour))
  let it = fitted(face)
  let at(x, y, body) = place(top + left, dx: bleed + x, dy: bleed + y, body)
  if not it.fits [#metadata(face.name) <cut>]
  let band = if it.is-bare { height } else { it.band }
  place(rect(width: 100%, height: if it.is-bare { 100% } else { bleed + band }, fill: colour))
  at(it.pad + it.badge, (band - measure(it.title).height) / 2 + 0.08 * it.size, it.title)
  if face.image != none { at(-bleed, band, image(face.image, width: 100%, height: it.art, fit: "cover")) }
  at(it.pad, band + it.art + it.pad, it.body)
  if it.corner != none { at(it.pad, height - it.pad - measure(it.corner).height, it.corner) }
  if it.badge > 0pt {
    let number = text(shown(face.corner), size: 1.2 * it.size, weight: "bold")
    let disc = box(width: it.badge, height: it.badge, radius: 50%, fill: white, align(center + horizon, number))
    at(it.pad, (band - it.badge) / 2, disc)
  }
}

// A plain back has a wide white edge, which hides a printer's small errors of line-up.
#let back(face) = if face.image != none { image(face.image, width: 100%, height: 100%, fit: "cover") } else {
  let (colour, side) = (rgb(face.colour), calc.min(face.width, face.height))
  place(center + horizon, box(width: face.width * 0.8mm, height: face.height * 1mm - side * 0.2mm, radius: side * 0.05mm, stroke: 1pt + colour, inset: 1mm, clip: true, {
    set text(fill: colour, size: calc.clamp(side / 4.5, 4, 14) * 1pt)
    align(center + horizon, { strong(shown(face.title)); if side > 30 { shown(face.lines.first()) } })
  }))
}

#let card(face, bleed) = box(width: face.width * 1mm + 2 * bleed, height: face.height * 1mm + 2 * bleed, clip: true, {
  if face.back { back(face) } else if face.drawing == none { front(face, bleed) } else {
    place(dx: bleed, dy: bleed, image(face.drawing, width: face.width * 1mm, height: face.height * 1mm))
  }
})

#let sheet(it) = page(width: it.width * 1mm, height: it.height * 1mm, margin: 0pt, {
  let bleed = it.bleed * 1mm
  if it.board != none {
    let ((x, y, width, height), size, at) = (it.board.frame, it.board.size, it.board.at)
    let whole = image(it.board.file, width: size.at(0) * 1mm, height: size.at(1) * 1mm)
    let part = place(dx: -at.at(0) * 1mm, dy: -at.at(1) * 1mm, box(width: size.at(0) * 1mm, height: size.at(1) * 1mm, whole))
    place(dx: x * 1mm, dy: y * 1mm, box(width: width * 1mm, height: height * 1mm, clip: true, part))
  }
  for (number, x, y) in it.cards {
    let face = data.faces.at(number)
    place(dx: x * 1mm - bleed, dy: y * 1mm - bleed, card(face, bleed))
    if bleed == 0pt and it.marks != () {
      place(dx: x * 1mm, dy: y * 1mm, rect(width: face.width * 1mm, height: face.height * 1mm, stroke: 0.3pt + luma(200)))
    }
  }
  for (a, b, c, d) in it.marks { place(line(start: (a * 1mm, b * 1mm), end: (c * 1mm, d * 1mm), stroke: 0.5pt)) }
  let caption = text(it.caption, size: 7.5pt, fill: faint)
  if it.sideways {
    place(left + horizon, dx: 3.5mm, rotate(-90deg, reflow: true, caption))
  } else {
    place(left + bottom, dx: 13mm, dy: -7mm, caption)
  }
})

#let aid(it) = page(width: it.width * 1mm, height: it.height * 1mm, margin: 18mm, footer: text(it.caption, size: 7.5pt, fill: faint), {
  let title(words) = block(sticky: true, above: 12pt, below: 6pt, width: 100%, inset: (bottom: 3pt), stroke: (bottom: 0.5pt + luma(180)), text(words, size: 12pt, weight: "bold"))
  set text(size: 10pt)
  set par(leading: 0.5em, spacing: 0.8em)
  text(it.title, size: 20pt, weight: "bold")
  for (heading, lines) in it.sections {
    title(heading)
    for line in lines { par(line) }
  }
  if it.settings != () {
    title(it.heading)
    set text(size: 8.5pt)
    let row((name, value, help, changed)) = (if changed { strong("• " + name) } else { name }, strong(value), text(help, fill: faint))
    grid(columns: (30%, 14%, 1fr), column-gutter: 2mm, row-gutter: 4.5pt, ..it.settings.map(row).flatten())
  }
})

#for it in data.pages { if "sections" in it { aid(it) } else { sheet(it) } }
