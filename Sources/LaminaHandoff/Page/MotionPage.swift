import LaminaGraphics
import LaminaRuntime
import LaminaScene
import LaminaSystem

/// One page for an engineer, which needs no other file: each animation's picture, curve and numbers, and the tokens.
struct MotionPage {
    private let sheet: Sheet

    init(_ sheet: Sheet) { self.sheet = sheet }

    var text: String {
        let clips = Clips(of: sheet.scene)
        let transitions = sheet.crossings.map { crossing in
            let roles = [
                ("Push, incoming", crossing.push.upper), ("Push, outgoing", crossing.push.lower),
                ("Pop, incoming", crossing.pop.lower), ("Pop, outgoing", crossing.pop.upper),
            ]
            let rows = roles.filter { !$0.1.isEmpty }.map { role, moves in
                (role, moves.map { $0.summary + ($0.timing == crossing.timing ? "" : " (\($0.timing.summary))") })
            }
            return card(
                crossing.name, timing: crossing.timing, gif: clips.gif(ofTransition: crossing.name),
                rows: rows + [("Also", Self.plain(crossing.notes))])
        }
        let layers = sheet.motions.map { name, motion in
            let notes = motion.notes + motion.values + [motion.loopNote].compactMap(\.self)
            return card(
                name, timing: motion.paced, gif: clips.gif(of: motion),
                rows: [("Where", [notes[0]]), ("What", Array(notes.dropFirst()))])
        }
        let timings = sheet.timings.map { card($0.name, timing: $0.timing, gif: nil, rows: []) }
        let gestures = sheet.gestures.map { name, gesture in
            let hasSpring =
                if case .drag = gesture.kind { true } else if case .scroll(let isPaged, _) = gesture.kind {
                    isPaged
                } else { false }
            return card(
                name, timing: hasSpring ? Timing(spring: gesture.release) : nil, gif: clips.gif(of: gesture),
                rows: [("What", Self.plain(gesture.notes))],
                foot: PageCards.table(of: gesture.ramps))
        }
        let sequences = sheet.sequences.map { score in
            card(
                score.name, timing: nil, gif: clips.gif(of: score), rows: [("What", Self.plain(score.notes))],
                foot: score.isDriven ? PageCards.table(of: score.ramps) : PageCards.chart(of: score))
        }
        let shares = sheet.shares.map {
            card(
                $0.name, timing: $0.timing, gif: $0.transition.flatMap(clips.gif(ofTransition:)),
                rows: [("What", $0.notes)])
        }
        let others =
            sheet.omissions.isEmpty
            ? [] : ["<section><ul>\(sheet.omissions.map { "<li>" + $0.escaped }.joined())</ul></section>"]
        let sections = [
            ("Gestures", gestures), ("Sequences", sequences), ("Transitions", transitions), ("Shared elements", shares),
            ("Layers", layers),
            ("Timing tokens", timings), ("Tokens", tokens), ("Not handed over", others),
        ]
        return """
            <!doctype html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>\(sheet.fileName.escaped): motion</title>
            <style>
            \(Self.style)
            </style>
            <h1>\(sheet.fileName.escaped)</h1>
            <p>\(sheet.scene.size.x.short) × \(sheet.scene.size.y.short) points. Angles are degrees clockwise, and a blur is its σ.</p>
            \(sections.filter { !$1.isEmpty }.map { "<h2>\($0)</h2>\n" + $1.joined(separator: "\n") }.joined(separator: "\n"))
            </html>

            """
    }

    /// A page has no code for a note to be missing from.
    private static func plain(_ notes: [String]) -> [String] {
        notes.map { note in
            let rest = note.trimmingPrefix("Not expressed: ")
            return rest.count == note.count ? note : rest.prefix(1).uppercased() + rest.dropFirst()
        }
    }

    /// With no clip of the scene, a dot shows the timing.
    private func card(_ name: String, timing: Timing?, gif: [UInt8]?, rows: [(String, [String])], foot: String = "")
        -> String
    {
        var facts = timing.map { [("Timing", [$0.summary])] } ?? []
        if let spring = timing?.spring {
            let bounce = spring.dampingRatio <= 1 ? 1 - spring.dampingRatio : 1 / spring.dampingRatio - 1
            facts.append(
                (
                    "The same",
                    [
                        "stiffness \(spring.stiffness.short), damping \(spring.damping.short), mass 1",
                        "duration \(spring.response.short) s, bounce \(bounce.short)",
                    ]
                ))
        }
        let table = (facts + rows).filter { !$1.isEmpty }.map {
            "<dt>\($0)</dt><dd>\($1.map(\.escaped).joined(separator: "<br>"))</dd>"
        }
        let dot = timing.map {
            "<i class=\"dot\" style=\"animation: dot \($0.duration.short)s \(StyleSheet.easing($0)) infinite alternate\"></i>"
        }
        let picture = gif.map { "<img alt=\"\(name.escaped)\" src=\"data:image/gif;base64,\($0.base64)\">" } ?? dot
        let figure = picture.map { "<figure>\($0)</figure>" } ?? ""
        return
            "<section>\(figure)<div><h3>\(name.escaped)</h3>\(timing.map(plot) ?? "")<dl>\(table.joined())</dl></div>\(foot)</section>"
    }

    private func plot(_ timing: Timing) -> String {
        let points = timing.corners.map { Point($0, timing.eased($0)) }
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
        let values = sheet.values.map { name, value in
            let cells = [false, true].prefix(value.followsAppearance ? 2 : 1).map { isDark in
                guard case .color(let color) = value.plain(isDark: isDark) else {
                    return String(value.text(isDark: isDark).prefix(120)).escaped
                }
                return "<i class=\"swatch\" style=\"background: \(color.hex)\"></i>\(color.hex)"
            }
            return "<dt>\(name.escaped)</dt><dd>\(cells.joined(separator: " · dark: "))</dd>"
        }
        let rows = values + sheet.curves.map { "<dt>\($0.name.escaped)</dt><dd>curve (\($0.curve.points))</dd>" }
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
