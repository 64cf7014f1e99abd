import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime

/// One scalar or one colour of a property's value, which is the unit that toolkits animate.
struct ValueChannel {
    let name: String
    let isColor: Bool
    private let offset: Int

    /// Returns the channels in which the values differ, or only the first channel if none does.
    static func all(of property: Property, named name: String, in values: [[Double]]) -> [ValueChannel] {
        let isColor = property.definition.kind.containsColors
        let count = (values.map(\.count).max() ?? 0) / (isColor ? 4 : 1)
        let all = (0..<count).map { index in
            let suffix =
                count == 1
                ? "" : count == 2 && property.definition.kind == .point ? [" x", " y"][index] : " \(index + 1)"
            return ValueChannel(name: name + suffix, isColor: isColor, offset: index * (isColor ? 4 : 1))
        }
        let changing = all.filter { channel in values.contains { channel.parts(of: $0) != channel.parts(of: values[0]) }
        }
        return changing.isEmpty ? Array(all.prefix(1)) : changing
    }

    /// Returns this channel's components of a value. A shorter value repeats, so one number can stand for a whole list.
    private func parts(of value: [Double]) -> [Double] {
        (offset..<offset + (isColor ? 4 : 1)).map { value[$0 % value.count] }
    }

    func number(_ value: [Double]) -> Double { parts(of: value)[0] }
    func color(_ value: [Double]) -> Color { Color(premultiplied: PremultipliedColor(parts(of: value))) }
    func text(_ value: [Double]) -> String { isColor ? color(value).hex : number(value).short }
}

/// A piecewise-linear mapping from a gesture's offset, or a sequence's progress, to one channel.
struct GestureMapping {
    let channel: ValueChannel
    let property: Property
    /// The name of the input: `x`, `y` or `progress`.
    let input: String
    let ranges: PiecewiseLinear

    var isBoolean: Bool { property.definition.kind == .boolean }
    var inputs: [String] { ranges.inputs.map(\.short) }

    static func all(of property: Property, named name: String, by input: String, _ ranges: PiecewiseLinear)
        -> [GestureMapping]
    {
        ValueChannel.all(of: property, named: name, in: ranges.outputs).map {
            GestureMapping(channel: $0, property: property, input: input, ranges: ranges)
        }
    }
}

extension LayerGesture {
    var mappings: [GestureMapping] {
        drivenProperties.flatMap { driven in
            driven.mapping.map {
                GestureMapping.all(of: driven.property, named: driven.title, by: driven.axis.letter, $0)
            }
                ?? []
        }
    }
}
