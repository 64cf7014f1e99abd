import LaminaGraphics
import LaminaModel
import LaminaRuntime

/// Generates the HTML tables for the cards of gestures and sequences.
enum MotionSpecTables {
    /// Returns a table with a row and a sparkline for each mapping.
    static func table(of mappings: [GestureMapping]) -> String {
        guard !mappings.isEmpty else { return "" }
        let (low, high) = (
            mappings.map { $0.ranges.inputs[0] }.min() ?? 0, mappings.compactMap(\.ranges.inputs.last).max() ?? 1
        )
        let rows = mappings.map { mapping in
            let inputs = [low] + mapping.ranges.inputs + [high]
            let outputs = inputs.map(mapping.ranges.value)
            let positions = inputs.map { ($0 - low) / (high - low) }
            let picture: String
            if mapping.channel.isColor {
                let stops = zip(outputs, positions).map { "\(mapping.channel.color($0).hex) \(($1 * 100).short)%" }
                picture =
                    "<i class=\"ramp\" style=\"background: linear-gradient(90deg, \(stops.joined(separator: ", ")))\"></i>"
            } else {
                let numbers = outputs.map(mapping.channel.number)
                let (minimum, maximum) = (numbers.min() ?? 0, numbers.max() ?? 1)
                let points = zip(positions, numbers).map {
                    "\((2 + $0 * 96).short),\((18 - ($1 - minimum) / max(maximum - minimum, 1e-9) * 16).short)"
                }
                picture =
                    "<svg class=\"ramp\" viewBox=\"0 0 100 20\"><path d=\"M\(points.joined(separator: " "))\"/></svg>"
            }
            let values = mapping.ranges.outputs.map { mapping.isBoolean ? "\($0[0] > 0.5)" : mapping.channel.text($0) }
            return
                "<tr><td>\(mapping.channel.name.htmlEscaped)<td>\(picture)<td>\(mapping.input) \(mapping.inputs.joined(separator: " → "))<td>\(values.joined(separator: " → "))"
        }
        return "<table><tr><th>What follows<th><th>At<th>It is\(rows.joined())</table>"
    }

    /// Returns a Gantt chart with a bar for each segment of each property.
    static func chart(of animation: KeyframeAnimation) -> String {
        let length = max(animation.tracks.flatMap(\.segments).map(\.end).max() ?? 0, animation.length, 0.001)
        let rows = animation.tracks.map { track in
            let bars = track.segments.map { segment in
                let title = "at \(segment.startTime.serialized(in: nil)) s: \(segment.timing.summary)"
                return
                    "<i title=\"\(title.htmlEscaped)\" style=\"left: \((segment.start / length * 100).short)%; width: \((segment.timing.duration / length * 100).short)%\"></i>"
            }
            return
                "<tr><td>\("\(track.layer).\(track.property.key)".htmlEscaped)<td class=\"bars\"><div>\(bars.joined())</div>"
        }
        return "<table>\(rows.joined())<tr><td><td class=\"ends\">0<span>\(length.milliseconds) ms</span></table>"
    }
}

extension String {
    var htmlEscaped: String {
        replacing("&", by: "&amp;").replacing("<", by: "&lt;").replacing(">", by: "&gt;").replacing("\"", by: "&quot;")
    }
}
