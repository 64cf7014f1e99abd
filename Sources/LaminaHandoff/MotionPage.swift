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
            return card(crossing.name, timing: crossing.timing, gif: clips.gif(ofTransition: crossing.name), rows: rows)
        }
        let layers = sheet.motions.map { name, motion in
            let notes = motion.notes + [motion.loopNote].compactMap(\.self)
            return card(
                name, timing: motion.paced, gif: clips.gif(of: motion),
                rows: [("Where", [notes[0]]), ("What", Array(notes.dropFirst()))])
        }
        let timings = sheet.timings.map { card($0.name, timing: $0.timing, gif: nil, rows: []) }
        let sections = [
            ("Transitions", transitions), ("Layers", layers), ("Timing tokens", timings), ("Tokens", tokens),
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

    /// With no clip of the scene, a dot shows the timing.
    private func card(_ name: String, timing: Timing, gif: [UInt8]?, rows: [(String, [String])]) -> String {
        var facts = [("Timing", [timing.summary])]
        if case .spring(let spring) = timing.easing {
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
        let dot =
            "<i class=\"dot\" style=\"animation: dot \(timing.duration.short)s \(StyleSheet.easing(timing)) infinite alternate\"></i>"
        let picture = gif.map { "<img alt=\"\(name.escaped)\" src=\"data:image/gif;base64,\($0.base64)\">" } ?? dot
        return
            "<section><figure>\(picture)</figure><div><h3>\(name.escaped)</h3>\(plot(timing))<dl>\(table.joined())</dl></div></section>"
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
        .dot { width: 28px; height: 28px; border-radius: 14px; background: #3b82f6 }
        @keyframes dot { from { translate: -60px } to { translate: 60px } }
        """
}

extension String {
    fileprivate var escaped: String {
        replacing("&", by: "&amp;").replacing("<", by: "&lt;").replacing(">", by: "&gt;").replacing("\"", by: "&quot;")
    }
}
