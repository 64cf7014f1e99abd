import LaminaGraphics

/// The state shared while a Lottie file is parsed. It reads animated properties, enforces the limits and collects
/// unsupported features.
final class LottieParseContext {
    /// The sets of slots that override values, highest priority first.
    private let slots: [[String: LottieValue]]
    /// The unsupported features, with the names of the layers that use them.
    private var compatibility: CompatibilityTracker<String> = CompatibilityTracker(maxFeatureCount: 100)
    /// The name of the layer that is being read, for use in messages.
    var layerName: String = ""
    /// The number of animated properties read so far. A caller compares it before and after reading something to tell
    /// whether that is static.
    private(set) var animatedCount: Int = 0

    init(slots: [LottieValue]) { self.slots = slots.map { $0.membersByKey } }

    /// One message for each unsupported feature, naming the layers that use it.
    var warnings: [String] {
        compatibility.features.map { feature in
            let layers = compatibility.sites(of: feature)
            let names = layers.prefix(3).map { "'\($0.prefix(60))'" }.joined(separator: ", ")
            let more = layers.count > 3 ? " and \((layers.count - 3).grouped) more" : ""
            return "is drawn without \(feature), on its \(layers.count == 1 ? "layer" : "layers") \(names)\(more)"
        }
    }

    /// Records that the current layer uses a feature that will not be drawn.
    func noteUnsupported(_ feature: String) { compatibility.record(feature, at: layerName) }

    func noteAnimated() { animatedCount += 1 }

    func checkLimits(complexity: Int, depth: Int) throws(FileFailure) {
        guard complexity <= LottieLimits.maxComplexity else {
            throw FileFailure(
                "has more than the limit of \(LottieLimits.maxComplexity.grouped) parts once its repeaters and precompositions are expanded, at the layer '\(layerName.prefix(60))'"
            )
        }
        guard depth <= LottieLimits.maxNestingDepth else {
            throw FileFailure(
                "is nested more than \(LottieLimits.maxNestingDepth) deep, at the layer '\(layerName.prefix(60))'")
        }
    }

    /// Returns the value with which a slot overrides `json`, or else `json` itself.
    func resolved(_ json: LottieValue) -> LottieValue { overrides(of: json).first ?? json }

    /// Returns every slot's override for `json`, highest priority first.
    func overrides(of json: LottieValue) -> [LottieValue] {
        guard let id = json["sid"].text else { return [] }
        return slots.compactMap { $0[id]?["p"] }.filter { $0.exists }
    }

    func number(_ json: LottieValue, _ defaultValue: Double = 0) -> Animated<Vector> {
        property(json, Vector(repeating: defaultValue))
    }

    func property<Value>(_ json: LottieValue, _ defaultValue: Value) -> Animated<Value> {
        let json = resolved(json)
        if json["x"].text?.isEmpty == false { noteUnsupported("expressions") }
        let keys = json["k"]
        guard keys[0]["t"].exists else { return Animated(Value(json.isMapping ? keys : json) ?? defaultValue) }
        let keyframes = keys.items
        var segments: [Animated<Value>.Segment] = []
        var value = Value(keyframes[0]["s"]) ?? defaultValue
        var time = keyframes[0]["t"].number ?? 0
        for (keyframe, next) in zip(keyframes, keyframes.dropFirst()) {
            let end = max(next["t"].number ?? time, time)
            let isHold = keyframe["h"].isTrue
            let following = Value(next["s"])
            let target = isHold ? value : Value(keyframe["e"]) ?? following ?? value
            segments.append(
                Animated.Segment(
                    start: time, end: end, from: value, to: target, easings: isHold ? [] : Self.easings(of: keyframe),
                    motionPath: isHold ? nil : Self.motionPath(of: keyframe, from: value, to: target)))
            (value, time) = (following ?? target, end)
        }
        if segments.allSatisfy({ $0.from == value && $0.to == value && $0.motionPath == nil }) {
            return Animated(value)
        }
        noteAnimated()
        return Animated(value, segments: segments)
    }

    private static func easings(of keyframe: LottieValue) -> [(Point, Point)] {
        let coordinates = [keyframe["o"]["x"], keyframe["o"]["y"], keyframe["i"]["x"], keyframe["i"]["y"]].map {
            $0.numbers
        }
        guard let count = coordinates.map({ $0.count }).min(), count > 0 else { return [(.zero, .one)] }
        let all = (0..<min(count, 3)).map {
            (
                Point(coordinates[0][$0].clamped(0, 1), coordinates[1][$0]),
                Point(coordinates[2][$0].clamped(0, 1), coordinates[3][$0])
            )
        }
        return all.allSatisfy { $0 == all[0] } ? [all[0]] : all
    }

    private static func motionPath<Value: KeyframeValue>(of keyframe: LottieValue, from: Value, to: Value)
        -> ArcLengthCurve?
    {
        let (outTangent, inTangent) = (keyframe["to"].point, keyframe["ti"].point)
        guard outTangent != .zero || inTangent != .zero, let start = from.position,
            let end = to.position
        else { return nil }
        return ArcLengthCurve(Cubic(start, start + outTangent, end + inTangent, end))
    }
}
