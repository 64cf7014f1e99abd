import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime

// Code generation that SwiftUI and UIKit share.
extension CodeWriter {
    /// Writes a function for each mapping. `type` names the toolkit's colour type, and `alpha` the label of its
    /// initializer's fourth argument.
    func writeSwiftMappings(_ mappings: [GestureMapping], in space: String, color type: String, alpha: String) {
        guard !mappings.isEmpty else { return }
        requireHelper(Self.rangesHelper(color: type, alpha: alpha))
        line()
        for mapping in mappings {
            let channel = mapping.channel
            let outputs = mapping.ranges.outputs.map {
                channel.isColor ? "0x" + channel.color($0).hexDigits : channel.number($0).short
            }
            let call =
                "Ranges.\(channel.isColor ? "color" : "number")(\(mapping.input), [\(mapping.inputs.joined(separator: ", "))], [\(outputs.joined(separator: ", "))])"
            let name = identifier(channel.name, space: space + mapping.input)
            line(
                "static func \(name)(\(mapping.input): CGFloat) -> \(channel.isColor ? type : mapping.isBoolean ? "Bool" : "CGFloat") { \(call)\(mapping.isBoolean ? " > 0.5" : "") }"
            )
        }
    }

    func writeSwiftDragRule(of gesture: LayerGesture, bounds: [Axis: ClosedRange<Double>], snaps: [Point]) {
        requireHelper(Self.dragRuleHelper)
        let ranges = Axis.allCases.map { axis in
            let range =
                bounds[axis].map { "\($0.lowerBound.short) ... \($0.upperBound.short)" } ?? "-.infinity ... .infinity"
            return "\(axis.letter): \(gesture.axes.contains(axis) ? range : "0 ... 0")"
        }
        let points = snaps.map { "CGPoint(x: \($0.x.short), y: \($0.y.short))" }
        line(
            "static let rule = DragRule(\(ranges.joined(separator: ", ")), snaps: [\(points.joined(separator: ", "))])")
    }

    private static func rangesHelper(color type: String, alpha: String) -> String {
        """
        /// Straight lines between the points, and level beyond them.
        enum Ranges {
            static func number(_ input: CGFloat, _ inputs: [CGFloat], _ outputs: [CGFloat]) -> CGFloat {
                guard let next = inputs.firstIndex(where: { $0 > input }) else { return outputs[outputs.count - 1] }
                guard next > 0 else { return outputs[0] }
                let share = (input - inputs[next - 1]) / (inputs[next] - inputs[next - 1])
                return outputs[next - 1] + (outputs[next] - outputs[next - 1]) * share
            }

            /// Colours are 0xRRGGBBAA, and mix premultiplied.
            static func color(_ input: CGFloat, _ inputs: [CGFloat], _ outputs: [UInt32]) -> \(type) {
                func part(_ color: UInt32, _ shift: UInt32) -> CGFloat { CGFloat((color >> shift) & 255) / 255 }
                let alpha = number(input, inputs, outputs.map { part($0, 0) })
                func mixed(_ shift: UInt32) -> CGFloat {
                    number(input, inputs, outputs.map { part($0, shift) * part($0, 0) }) / max(alpha, 0.0001)
                }
                return \(type)(red: mixed(24), green: mixed(16), blue: mixed(8), \(alpha): alpha)
            }
        }
        """
    }

    private static let dragRuleHelper: String = """
        /// Where a layer can be dragged, and where it goes on release.
        struct DragRule {
            let x: ClosedRange<CGFloat>
            let y: ClosedRange<CGFloat>
            let snaps: [CGPoint]

            func bounded(_ offset: CGPoint) -> CGPoint {
                CGPoint(x: min(max(offset.x, x.lowerBound), x.upperBound), y: min(max(offset.y, y.lowerBound), y.upperBound))
            }

            func target(from offset: CGPoint, velocity: CGPoint) -> CGPoint {
                let seconds: CGFloat = snaps.isEmpty ? \(LayerGesture.projectionTime.free.short) : \(LayerGesture.projectionTime.snapping.short)
                let aim = CGPoint(x: offset.x + velocity.x * seconds, y: offset.y + velocity.y * seconds)
                func distance(_ snap: CGPoint) -> CGFloat { hypot(snap.x - aim.x, snap.y - aim.y) }
                return snaps.min { distance($0) < distance($1) } ?? bounded(aim)
            }
        }
        """
}
