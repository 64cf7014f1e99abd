import LaminaGraphics
import LaminaModel
import LaminaRuntime
import LaminaSystem

/// Generates a self-contained HTML page for an engineer, with each animation's preview, curve and numbers, and the
/// tokens.
struct MotionSpecPage {
    private let model: HandoffModel

    init(_ model: HandoffModel) { self.model = model }

    var text: String {
        let previews = PreviewGIFs(of: model.scene)
        let transitions = model.transitions.map { transition in
            let roles = [
                ("Push, incoming", transition.push.upper), ("Push, outgoing", transition.push.lower),
                ("Pop, incoming", transition.pop.lower), ("Pop, outgoing", transition.pop.upper),
            ]
            let rows = roles.filter { !$0.1.isEmpty }.map { role, animations in
                (
                    role,
                    animations.map { $0.summary + ($0.timing == transition.timing ? "" : " (\($0.timing.summary))") }
                )
            }
            return card(
                transition.name, timing: transition.timing, gif: previews.gif(ofTransition: transition.name),
                rows: rows + [("Also", Self.withoutPrefix(transition.notes))])
        }
        let layers = model.motions.map { name, motion in
            let notes = motion.notes + motion.valueNotes + [motion.loopNote].compactMap(\.self)
            return card(
                name, timing: motion.effectiveTiming, gif: previews.gif(of: motion),
                rows: [("Where", [notes[0]]), ("What", Array(notes.dropFirst()))])
        }
        let timings = model.timingTokens.map { card($0.name, timing: $0.timing, gif: nil, rows: []) }
        let gestures = model.gestures.map { name, gesture in
            let hasSpring =
                if case .drag = gesture.kind { true } else if case .scroll(let isPaged, _) = gesture.kind {
                    isPaged
                } else { false }
            return card(
                name, timing: hasSpring ? Timing(spring: gesture.releaseSpring) : nil, gif: previews.gif(of: gesture),
                rows: [("What", Self.withoutPrefix(gesture.notes))],
                footer: MotionSpecTables.table(of: gesture.mappings))
        }
        let sequences = model.sequences.map { sequence in
            card(
                sequence.name, timing: nil, gif: previews.gif(of: sequence),
                rows: [("What", Self.withoutPrefix(sequence.notes))],
                footer: sequence.isDriven
                    ? MotionSpecTables.table(of: sequence.mappings) : MotionSpecTables.chart(of: sequence))
        }
        let sharedElements = model.sharedElements.map {
            card(
                $0.name, timing: $0.timing, gif: $0.transition.flatMap(previews.gif(ofTransition:)),
                rows: [("What", $0.notes)])
        }
        let others =
            model.omissions.isEmpty
            ? [] : ["<section><ul>\(model.omissions.map { "<li>" + $0.htmlEscaped }.joined())</ul></section>"]
        let sections = [
            ("Gestures", gestures), ("Sequences", sequences), ("Transitions", transitions),
            ("Shared elements", sharedElements),
            ("Layers", layers),
            ("Timing tokens", timings), ("Tokens", tokens), ("Not handed over", others),
        ]
        return """
            <!doctype html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>\(model.fileName.htmlEscaped): motion</title>
            <style>
            \(Self.style)
            </style>
            <h1>\(model.fileName.htmlEscaped)</h1>
            <p>\(model.scene.size.x.short) × \(model.scene.size.y.short) points. Angles are degrees clockwise, and a blur is its σ.</p>
            \(sections.filter { !$1.isEmpty }.map { "<h2>\($0)</h2>\n" + $1.joined(separator: "\n") }.joined(separator: "\n"))
            </html>

            """
    }

    /// Removes the "Not expressed" prefix from notes, since the page has no code that could fail to express something.
    private static func withoutPrefix(_ notes: [String]) -> [String] {
        notes.map { note in
            let rest = note.trimmingPrefix("Not expressed: ")
            return rest.count == note.count ? note : rest.prefix(1).uppercased() + rest.dropFirst()
        }
    }

    /// Returns the HTML of one card. Without a GIF, a moving dot demonstrates the timing.
    private func card(_ name: String, timing: Timing?, gif: [UInt8]?, rows: [(String, [String])], footer: String = "")
        -> String
    {
        var timingRows = timing.map { [("Timing", [$0.summary])] } ?? []
        if let spring = timing?.spring {
            let bounce = spring.dampingRatio <= 1 ? 1 - spring.dampingRatio : 1 / spring.dampingRatio - 1
            timingRows.append(
                (
                    "The same",
                    [
                        "stiffness \(spring.stiffness.short), damping \(spring.damping.short), mass 1",
                        "duration \(spring.response.short) s, bounce \(bounce.short)",
                    ]
                ))
        }
        let table = (timingRows + rows).filter { !$1.isEmpty }.map {
            "<dt>\($0)</dt><dd>\($1.map(\.htmlEscaped).joined(separator: "<br>"))</dd>"
        }
        let dot = timing.map {
            "<i class=\"dot\" style=\"animation: dot \($0.duration.short)s \(CSSCode.easing($0)) infinite alternate\"></i>"
        }
        let picture = gif.map { "<img alt=\"\(name.htmlEscaped)\" src=\"data:image/gif;base64,\($0.base64)\">" } ?? dot
        let figure = picture.map { "<figure>\($0)</figure>" } ?? ""
        return
            "<section>\(figure)<div><h3>\(name.htmlEscaped)</h3>\(timing.map(plot) ?? "")<dl>\(table.joined())</dl></div>\(footer)</section>"
    }

    private func plot(_ timing: Timing) -> String {
        let points = timing.breakpoints.map { Point($0, timing.eased($0)) }
        let low = min(points.map(\.y).min() ?? 0, 0)
        let high = max(points.map(\.y).max() ?? 1, 1)
        func y(_ value: Double) -> String { (86 - (value - low) / (high - low) * 80).short }
        return """
            <svg viewBox="0 0 300 104" role="img" aria-label="progress over time"><path class="rule" d="M14 \(y(0))H296M14 \(y(1))H296"/>\
            <polyline points="\(points.map { "\((14 + $0.x * 282).short),\(y($0.y))" }.joined(separator: " "))"/>\
            <text x="0" y="\(y(0))" dy="3">0</text><text x="0" y="\(y(1))" dy="3">1</text>\
            <text x="296" y="101" text-anchor="end">\((timing.duration * 1000).rounded().short) ms</text></svg>
            """
    }

    private var tokens: [String] {
        let values = model.valueTokens.map { name, value in
            let cells = [false, true].prefix(value.followsAppearance ? 2 : 1).map { isDark in
                guard case .color(let color) = value.plain(isDark: isDark) else {
                    return String(value.text(isDark: isDark).prefix(120)).htmlEscaped
                }
                return "<i class=\"swatch\" style=\"background: \(color.hex)\"></i>\(color.hex)"
            }
            return "<dt>\(name.htmlEscaped)</dt><dd>\(cells.joined(separator: " · dark: "))</dd>"
        }
        let rows =
            values + model.curveTokens.map { "<dt>\($0.name.htmlEscaped)</dt><dd>curve (\($0.curve.points))</dd>" }
        return rows.isEmpty ? [] : ["<section><dl>\(rows.joined(separator: "\n"))</dl></section>"]
    }

    private static let style: String = """
        :root { color-scheme: light dark; font: 14px/1.55 Inter, system-ui, sans-serif; background: light-dark(#f4f4f7, #18181b) }
        body { max-width: 860px; margin: 48px auto; padding: 0 20px }
        h1, h3 { margin: 0 0 8px } h2 { margin: 40px 0 12px } p, dt { color: light-dark(#6b6b76, #9b9ba6) }
        section { display: flex; flex-wrap: wrap; gap: 28px; padding: 22px; margin: 14px 0; border-radius: 16px; background: light-dark(#fff, #242428) }
        section > div { flex: 1 1 320px }
        figure { margin: 0; width: 200px; display: flex; justify-content: center; align-items: center }
        img { max-width: 200px; max-height: 360px; border-radius: 12px; box-shadow: 0 0 0 1px #8883 }
        dl { display: grid; grid-template-columns: max-content 1fr; gap: 4px 18px; margin: 8px 0 0; font-variant-numeric: tabular-nums }
        dd { margin: 0; overflow-wrap: anywhere }
        svg { width: 300px; max-width: 100%; font-size: 10px; fill: #8b8b96 }
        polyline { fill: none; stroke: #3b82f6; stroke-width: 2; stroke-linejoin: round } .rule { stroke: #8885; stroke-dasharray: 3 }
        .swatch { display: inline-block; width: 14px; height: 14px; margin-right: 6px; border-radius: 4px; vertical-align: -2px; box-shadow: 0 0 0 1px #8885 }
        table { flex: 1 1 100%; border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums } ul { margin: 0; padding-left: 18px }
        th { text-align: left; font-weight: 400; color: light-dark(#6b6b76, #9b9ba6) } td, th { padding: 4px 14px 4px 0 } tr + tr { border-top: 1px solid #8882 }
        .ramp { display: block; width: 100px; height: 20px; max-width: none; border-radius: 4px } i.ramp { box-shadow: 0 0 0 1px #8884 } .ramp path { fill: none; stroke: #3b82f6; stroke-width: 1.5 }
        .bars { width: 70% } .bars div { position: relative; height: 14px } .ends { color: #8b8b96 } .ends span { float: right }
        .bars i { position: absolute; height: 14px; min-width: 2px; border-radius: 4px; background: #3b82f6b0 }
        .dot { width: 28px; height: 28px; border-radius: 14px; background: #3b82f6 }
        @keyframes dot { from { translate: -60px } to { translate: 60px } }
        """
}
