import LaminaGraphics

/// A list of shape items, front to back. Each style paints, and each modifier changes, all the geometry listed before
/// it.
final class ShapeGroup: Sendable {
    enum Item: Sendable {
        case geometry(ShapeGeometry)
        case style(LottieShapeStyle)
        case modifier(ShapeModifier)
        case repeater(Repeater)
        case group(ShapeGroup)
    }

    let items: [Item]
    let transform: LottieTransform?
    let blend: BlendMode
    /// True if the items give the same result in every frame: none is animated, and no modifier outside the group
    /// affects them.
    let isStatic: Bool
    /// The cost of drawing the group, in the units of `LottieLimits.maxComplexity`.
    let complexity: Int
    let nestingDepth: Int
    /// The part of `complexity` that a style in an enclosing group would draw again.
    private let geometryComplexity: Int

    init(
        _ list: LottieValue, blend: BlendMode = .normal, isModifiedOutside: Bool, depth: Int,
        _ context: LottieParseContext
    )
        throws(FileFailure)
    {
        try context.checkLimits(complexity: 0, depth: depth)
        let entries = list.items.filter { !$0["hd"].isTrue }
        transform = entries.last { $0["ty"].text == "tr" }.map { LottieTransform($0, context) }
        let lastModifier = entries.lastIndex { ShapeModifier.types.contains($0["ty"].text ?? "") } ?? -1
        let animatedCountBefore = context.animatedCount
        var items: [Item] = []
        var (complexity, geometryComplexity, nestingDepth) = (0, 0, 0)
        for (index, json) in entries.enumerated() {
            let type = json["ty"].text ?? ""
            if type == "gr" {
                let group = try ShapeGroup(
                    json["it"], blend: CompositionReader.blendMode(json["bm"], context),
                    isModifiedOutside: isModifiedOutside || index < lastModifier, depth: depth + 1, context)
                items.append(.group(group))
                complexity += group.complexity
                geometryComplexity += group.geometryComplexity
                nestingDepth = max(nestingDepth, group.nestingDepth)
            } else if let geometry = ShapeGeometry(json, type: type, context) {
                items.append(.geometry(geometry))
                complexity += geometry.complexity
                geometryComplexity += geometry.complexity
            } else if let style = LottieShapeStyle(json, type: type, context) {
                items.append(.style(style))
                complexity += 1 + geometryComplexity
            } else if let modifier = ShapeModifier(json, type: type, context) {
                items.append(.modifier(modifier))
                // Each modifier can double the number of segments in a path.
                complexity += geometryComplexity
                if case .rounding = modifier { geometryComplexity *= 2 }
            } else if type == "rp" {
                let repeater = Repeater(json, context)
                items.append(.repeater(repeater))
                complexity = (complexity + 1) * repeater.maxCopies
                geometryComplexity *= repeater.maxCopies
                nestingDepth += 1
            } else {
                Self.noteUnsupported(of: json, type: type, context)
            }
            try context.checkLimits(complexity: complexity, depth: depth + nestingDepth)
        }
        self.items = items
        self.blend = blend
        self.complexity = complexity + 1
        self.geometryComplexity = geometryComplexity
        self.nestingDepth = nestingDepth + 1
        isStatic = !isModifiedOutside && context.animatedCount == animatedCountBefore
    }

    private static func noteUnsupported(of json: LottieValue, type: String, _ context: LottieParseContext) {
        // The merge and add modes need no support, because the paths are filled as one anyway.
        if type == "tr" || type == "no" || (type == "mm" && json["mm"].integer ?? 1 <= 2) { return }
        let names = ["mm": "merged paths that cut each other", "op": "offset paths", "tw": "twists", "zz": "zigzags"]
        context.noteUnsupported(names[type] ?? "shapes of type '\(type.prefix(20))'")
    }
}

/// A Lottie repeater, which draws transformed copies of all the items listed before it.
struct Repeater: Sendable {
    let maxCopies: Int
    private let count: Animated<Vector>
    private let offset: Animated<Vector>
    private let transform: LottieTransform
    private let opacities: (first: Animated<Vector>, last: Animated<Vector>)
    private let stacksUpwards: Bool

    init(_ json: LottieValue, _ context: LottieParseContext) {
        count = context.number(json["c"], 1)
        offset = context.number(json["o"])
        transform = LottieTransform(json["tr"], context)
        opacities = (context.number(json["tr"]["so"], 100), context.number(json["tr"]["eo"], 100))
        stacksUpwards = json["m"].integer != 2
        maxCopies = max(count.values.map { $0.x.ceiled }.max() ?? 1, 1)
    }

    /// Returns the transform and opacity of each copy, front to back.
    func copies(at frame: Double) -> [(transform: Transform, opacity: Double)] {
        let count = (count.number(at: frame) - 1e-6).ceiled.clamped(0, maxCopies)
        let (anchor, position) = (transform.anchor.point(at: frame), transform.position(at: frame))
        let (scale, degrees) = (transform.scale[frame].lowHalf / 100, transform.rotation.number(at: frame))
        let (first, last) = (opacities.first.number(at: frame) / 100, opacities.last.number(at: frame) / 100)
        let offset = offset.number(at: frame)
        let copies = (0..<count).map { index in
            let steps = Double(index) + offset
            var matrix = Transform(scale: Size { scale[$0].signedPower(steps) }, degrees: degrees * steps)
            matrix.origin = position * steps + anchor - matrix.apply(toOffset: anchor)
            let opacity = first + (last - first) * Double(index) / Double(max(count - 1, 1))
            return (transform: matrix, opacity: opacity.clamped(0, 1))
        }
        return stacksUpwards ? copies.reversed() : copies
    }
}
