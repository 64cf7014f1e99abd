import LaminaGraphics
import LaminaRuntime
import LaminaScene

/// The cards of the page that are more than a timing.
enum PageCards {
    /// A row for each range, with a small plot of it.
    static func table(of ramps: [Ramp]) -> String {
        guard !ramps.isEmpty else { return "" }
        let (low, high) = (
            ramps.map { $0.ranges.inputs[0] }.min() ?? 0, ramps.compactMap(\.ranges.inputs.last).max() ?? 1
        )
        let rows = ramps.map { ramp in
            let inputs = [low] + ramp.ranges.inputs + [high]
            let outputs = inputs.map(ramp.ranges.value)
            let places = inputs.map { ($0 - low) / (high - low) }
            let picture: String
            if ramp.channel.isColor {
                let stops = zip(outputs, places).map { "\(ramp.channel.color($0).hex) \(($1 * 100).short)%" }
                picture =
                    "<i class=\"ramp\" style=\"background: linear-gradient(90deg, \(stops.joined(separator: ", ")))\"></i>"
            } else {
                let numbers = outputs.map(ramp.channel.number)
                let (least, most) = (numbers.min() ?? 0, numbers.max() ?? 1)
                let points = zip(places, numbers).map {
                    "\((2 + $0 * 96).short),\((18 - ($1 - least) / max(most - least, 1e-9) * 16).short)"
                }
                picture =
                    "<svg class=\"ramp\" viewBox=\"0 0 100 20\"><path d=\"M\(points.joined(separator: " "))\"/></svg>"
            }
            let values = ramp.ranges.outputs.map { ramp.isFlag ? "\($0[0] > 0.5)" : ramp.channel.words($0) }
            return
                "<tr><td>\(ramp.channel.name.escaped)<td>\(picture)<td>\(ramp.input) \(ramp.inputs.joined(separator: " → "))<td>\(values.joined(separator: " → "))"
        }
        return "<table><tr><th>What follows<th><th>At<th>It is\(rows.joined())</table>"
    }

    /// A bar for each step of each property, along the time.
    static func chart(of score: Score) -> String {
        let length = max(score.lanes.flatMap(\.stretches).map(\.end).max() ?? 0, score.length, 0.001)
        let rows = score.lanes.map { lane in
            let bars = lane.stretches.map { stretch in
                let title = "at \(stretch.begins.spelled(in: nil)) s: \(stretch.timing.summary)"
                return
                    "<i title=\"\(title.escaped)\" style=\"left: \((stretch.start / length * 100).short)%; width: \((stretch.timing.duration / length * 100).short)%\"></i>"
            }
            return
                "<tr><td>\("\(lane.layer).\(lane.property.key)".escaped)<td class=\"bars\"><div>\(bars.joined())</div>"
        }
        return "<table>\(rows.joined())<tr><td><td class=\"ends\">0<span>\(length.milliseconds) ms</span></table>"
    }
}

extension String {
    var escaped: String {
        replacing("&", by: "&amp;").replacing("<", by: "&lt;").replacing(">", by: "&gt;").replacing("\"", by: "&quot;")
    }
}
