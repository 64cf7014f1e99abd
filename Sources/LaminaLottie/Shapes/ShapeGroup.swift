import LaminaGraphics
import LaminaSystem

/// A list of shapes, front to back. A style paints, and a modifier changes, all figures that come before it.
final class ShapeGroup: Sendable {
    enum Item: Sendable {
        case figure(Figure)
        case style(Style)
        case modifier(Modifier)
        case repeater(Repeater)
        case group(ShapeGroup)
    }

    let items: [Item]
    let pose: Pose?
    let blend: BlendMode
    /// Whether its items come to the same in every frame, whatever is done around it.
    let isStill: Bool
    /// How much there is to draw, how much of that a style around it would draw again, and how deep it is nested.
    let parts: Int
    let height: Int
    private let figureParts: Int

    init(_ list: JSONValue, blend: BlendMode = .normal, isModifiedOutside: Bool, depth: Int, _ reading: Reading)
        throws(FileFailure)
    {
        try reading.check(parts: 0, depth: depth)
        let entries = list.items.filter { !$0["hd"].isTrue }
        pose = entries.last { $0["ty"].text == "tr" }.map { Pose($0, reading) }
        let lastModifier = entries.lastIndex { Modifier.types.contains($0["ty"].text ?? "") } ?? -1
        let movingBefore = reading.movingCount
        var items: [Item] = []
        var (parts, figureParts, height) = (0, 0, 0)
        for (index, json) in entries.enumerated() {
            let type = json["ty"].text ?? ""
            if type == "gr" {
                let group = try ShapeGroup(
                    json["it"], blend: CompositionReader.blendMode(json["bm"], reading),
                    isModifiedOutside: isModifiedOutside || index < lastModifier, depth: depth + 1, reading)
                items.append(.group(group))
                parts += group.parts
                figureParts += group.figureParts
                height = max(height, group.height)
            } else if let figure = Figure(json, type: type, reading) {
                items.append(.figure(figure))
                parts += figure.parts
                figureParts += figure.parts
            } else if let style = Style(json, type: type, reading) {
                items.append(.style(style))
                parts += 1 + figureParts
            } else if let modifier = Modifier(json, type: type, reading) {
                items.append(.modifier(modifier))
                // Each can double the pieces of a figure.
                parts += figureParts
                if case .rounding = modifier { figureParts *= 2 }
            } else if type == "rp" {
                let repeater = Repeater(json, reading)
                items.append(.repeater(repeater))
                parts = (parts + 1) * repeater.mostCopies
                figureParts *= repeater.mostCopies
                height += 1
            } else {
                Self.noteOmission(of: json, type: type, reading)
            }
            try reading.check(parts: parts, depth: depth + height)
        }
        self.items = items
        self.blend = blend
        self.parts = parts + 1
        self.figureParts = figureParts
        self.height = height + 1
        isStill = !isModifiedOutside && reading.movingCount == movingBefore
    }

    private static func noteOmission(of json: JSONValue, type: String, _ reading: Reading) {
        // Paths that are only merged or added are filled as one anyway.
        if type == "tr" || type == "no" || (type == "mm" && json["mm"].integer ?? 1 <= 2) { return }
        let names = ["mm": "merged paths that cut each other", "op": "offset paths", "tw": "twists", "zz": "zigzags"]
        reading.omit(names[type] ?? "shapes of type '\(type.prefix(20))'")
    }
}

/// Copies all that comes before it.
struct Repeater: Sendable {
    let mostCopies: Int
    private let count: Animated<Vector>
    private let offset: Animated<Vector>
    private let pose: Pose
    private let opacities: (first: Animated<Vector>, last: Animated<Vector>)
    private let stacksUpwards: Bool

    init(_ json: JSONValue, _ reading: Reading) {
        count = reading.number(json["c"], 1)
        offset = reading.number(json["o"])
        pose = Pose(json["tr"], reading)
        opacities = (reading.number(json["tr"]["so"], 100), reading.number(json["tr"]["eo"], 100))
        stacksUpwards = json["m"].integer != 2
        mostCopies = max(count.values.map(\.x.ceiled).max() ?? 1, 1)
    }

    /// Front to back.
    func copies(at frame: Double) -> [(transform: Transform, opacity: Double)] {
        let count = (count.number(at: frame) - 1e-6).ceiled.clamped(0, mostCopies)
        let (anchor, position) = (pose.anchor.point(at: frame), pose.position(at: frame))
        let (scale, degrees) = (pose.scale[frame].lowHalf / 100, pose.rotation.number(at: frame))
        let (first, last) = (opacities.first.number(at: frame) / 100, opacities.last.number(at: frame) / 100)
        let offset = offset.number(at: frame)
        let copies = (0..<count).map { index in
            let steps = Double(index) + offset
            var transform = Transform(scale: Size { scale[$0].signedPower(steps) }, degrees: degrees * steps)
            transform.origin = position * steps + anchor - transform.apply(toOffset: anchor)
            return (transform, (first + (last - first) * Double(index) / Double(max(count - 1, 1))).clamped(0, 1))
        }
        return stacksUpwards ? copies.reversed() : copies
    }
}
