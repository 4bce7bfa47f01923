#let trip = json(bytes(sys.inputs.trip))
#let grey = rgb("#57534e")
#let quiet(body) = text(size: 8.5pt, fill: grey, body)
#let panel = block.with(width: 100%, radius: 6pt, fill: rgb("#f5f2ea"))
#let sketch(svg, width: 100%) = if svg != "" {
  panel(align(center, image(bytes(svg), format: "svg", width: width, alt: trip.words.sketch)))
}

#set document(title: trip.title)
#set text(font: ("Be Vietnam Pro", "Noto Sans SC", "Noto Sans KR"), size: 10pt, lang: trip.language, fill: rgb("#1c1917"))
#set par(leading: 0.55em, spacing: 0.7em)
#set page(
  paper: "a4",
  margin: (x: 18mm, top: 16mm, bottom: 18mm),
  footer: context quiet[Lotrinh · #trip.words.version #h(1fr) #counter(page).display("1 / 1", both: true)],
)
#show heading: set text(weight: "semibold", size: 13pt)
#show heading: set block(above: 1.6em, below: 0.8em)
// A word too long for a line may break anywhere.
#show regex("\S{30,}"): word => word.text.clusters().map(box).join()

#let leg(words) = if words == "" { () } else {
  (none, grid.cell(align: center + horizon, line(angle: 90deg, length: 8pt, stroke: (paint: grey, dash: "dotted"))),
    grid.cell(colspan: 2, align: horizon, text(7.5pt, grey, style: "italic", words)))
}

#let stop(row, colour) = (
  [#text(weight: "semibold", row.starts) \ #quiet(row.ends)],
  grid.cell(align: center, move(dy: -4pt, box(height: 15pt, align(horizon, if row.pin == "" {
    circle(radius: 2.5pt, fill: luma(160))
  } else {
    circle(radius: 7.5pt, inset: 0pt, fill: colour, align(center + horizon, text(8pt, white, weight: "semibold", row.pin)))
  })))),
  [#text(weight: "semibold", row.name) #if row.detail != "" [\ #quiet(row.detail)]],
  grid.cell(align: right, quiet(row.facts.replace(" · ", "\n"))),
)

#let day(sheet) = {
  let colour = rgb(sheet.colour)
  heading(text(17pt)[#text(colour, sheet.label) #h(6pt) #sheet.date])
  if sheet.title != "" { block(text(12pt, weight: "semibold", sheet.title)) }
  quiet(sheet.weather)
  layout(page => {
    let timeline = {
      grid(
        columns: (40pt, 16pt, 1fr, auto), column-gutter: 8pt, row-gutter: 6.5pt,
        ..sheet.rows.map(row => (leg(row.leg), stop(row, colour))).flatten(),
        ..leg(sheet.return_leg),
      )
      if sheet.night != "" { panel(inset: 8pt, sheet.night) }
    }
    // On a full day the sketch gives way, so that the day keeps to its page.
    let room = page.height - measure(timeline, width: page.width).height - 95pt
    if room >= 70pt { sketch(sheet.sketch, width: calc.min(room / 195pt, 1) * 100%) }
    v(10pt)
    timeline
  })
}

#block(below: 16pt, par(leading: 1.1em, text(22pt, weight: "semibold", trip.title)))
#text(11pt, trip.summary)

#quiet(trip.facts.join("  ·  "))
#if trip.budget != none { linebreak(); quiet(trip.budget.subtotals.join("  ·  ")) }
#if trip.budget != none and trip.budget.remarks != () { linebreak(); quiet(trip.budget.remarks.join(" ")) }
#v(6pt)
#if trip.findings != none {
  panel(inset: 10pt)[
    #text(rgb(trip.findings.colour), weight: "semibold", trip.findings.verdict) \
    #text(9pt, trip.findings.grounds.join(linebreak()))
  ]
}
#sketch(trip.sketch)
#v(8pt)
#grid(
  columns: (auto, auto, 1fr), column-gutter: 12pt, inset: (y: 6pt),
  stroke: (_, y) => if y > 0 { (top: 0.4pt + luma(215)) },
  ..trip.sheets.map(sheet => (
    text(rgb(sheet.colour), weight: "semibold", size: 9pt, sheet.label),
    text(9pt, sheet.date),
    quiet(if sheet.rows == () [#trip.words.nothing_planned #sheet.night] else { sheet.outline }),
  )).flatten(),
)

#if trip.findings != none {
  heading(trip.words.findings)
  let facts = trip.findings.facts
  grid(columns: (auto, 1fr, auto), column-gutter: 12pt, row-gutter: 9pt, ..facts.enumerate().map(((at, fact)) => (
    if at == 0 or facts.at(at - 1).topic != fact.topic { text(9pt, weight: "semibold", fact.topic) },
    [#text(9pt, fact.text) \ #text(7.5pt, grey)[#if fact.url == "" { fact.source } else { link(fact.url, fact.source) } · #fact.time]],
    text(8.5pt, rgb(fact.colour), weight: "semibold", fact.status),
  )).flatten())
}
#if trip.notices != () {
  heading(trip.words.notices)
  text(9pt, list(spacing: 0.8em, ..trip.notices))
}
#if trip.left_out != () {
  heading(trip.words.left_out)
  text(9pt, list(spacing: 0.8em, ..trip.left_out.map(((name, reason)) => [#text(weight: "semibold", name). #reason])))
}
#for credit in trip.credits { par(quiet(credit)) }

#for sheet in trip.sheets.filter(sheet => sheet.rows != ()) {
  pagebreak()
  day(sheet)
}
