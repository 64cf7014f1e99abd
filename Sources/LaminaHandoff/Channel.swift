import LaminaGraphics
import LaminaRuntime
import LaminaScene

/// One number or one colour of a property, which is what toolkits animate.
struct Channel {
    let name: String
    let isColor: Bool
    private let offset: Int

    /// Those in which some of the values differ, or else the first.
    static func all(of property: Property, named name: String, in values: [[Double]]) -> [Channel] {
        let isColor = property.definition.kind.holdsColors
        let count = (values.map(\.count).max() ?? 0) / (isColor ? 4 : 1)
        let all = (0..<count).map { index in
            let suffix =
                count == 1
                ? "" : count == 2 && property.definition.kind == .point ? [" x", " y"][index] : " \(index + 1)"
            return Channel(name: name + suffix, isColor: isColor, offset: index * (isColor ? 4 : 1))
        }
        let changing = all.filter { channel in values.contains { channel.parts(of: $0) != channel.parts(of: values[0]) }
        }
        return changing.isEmpty ? Array(all.prefix(1)) : changing
    }

    /// One value stands for a whole list.
    private func parts(of value: [Double]) -> [Double] {
        (offset..<offset + (isColor ? 4 : 1)).map { value[$0 % value.count] }
    }

    func number(_ value: [Double]) -> Double { parts(of: value)[0] }
    func color(_ value: [Double]) -> Color { Color(premultiplied: PremultipliedColor(parts(of: value))) }
    func words(_ value: [Double]) -> String { isColor ? color(value).hex : number(value).short }
}

/// A channel that goes by an offset or a progress.
struct Ramp {
    let channel: Channel
    let property: Property
    /// `x`, `y` or `progress`.
    let input: String
    let ranges: ValueRanges

    var isFlag: Bool { property.definition.kind == .boolean }
    var inputs: [String] { ranges.inputs.map(\.short) }

    static func all(of property: Property, named name: String, by input: String, _ ranges: ValueRanges) -> [Ramp] {
        Channel.all(of: property, named: name, in: ranges.outputs).map {
            Ramp(channel: $0, property: property, input: input, ranges: ranges)
        }
    }
}

extension LayerGesture {
    var ramps: [Ramp] {
        followers.flatMap { follower in
            follower.ranges.map { Ramp.all(of: follower.property, named: follower.title, by: follower.axis.letter, $0) }
                ?? []
        }
    }
}
