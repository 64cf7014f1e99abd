import LaminaGraphics

/// Spells tracks as Lottie's properties.
final class LottieProperties {
    /// The number of frames in a millisecond of the scene.
    private let rate: Double
    private var easingNames: [Track.Easing: Int] = [:]

    init(framesPerMillisecond: Double) { rate = framesPerMillisecond }

    func frame(at milliseconds: Double) -> String { (milliseconds * rate).text(decimals: 3) }

    static func list(_ numbers: some Sequence<Double>, decimals: Int) -> String {
        "[" + numbers.map { $0.text(decimals: decimals) }.joined(separator: ",") + "]"
    }

    static func constant(_ value: String) -> String { "{\"a\":0,\"k\":\(value)}" }

    /// Returns a text as a JSON string.
    static func string(_ text: String) -> String {
        let escaped = text.unicodeScalars.map { scalar in
            switch scalar {
            case "\"", "\\": "\\" + String(scalar)
            case ..<" ", "<", "\u{2028}", "\u{2029}": "\\u" + String(0x10000 + scalar.value, radix: 16).dropFirst()
            default: String(scalar)
            }
        }
        return "\"" + escaped.joined() + "\""
    }

    /// Returns a property of one number, or of a list of them.
    func numbers(_ track: Track) -> String {
        if track.isConstant, track.first.count == 1 {
            return Self.constant(track.first[0].text(decimals: track.decimals))
        }
        return property(track) { Self.list($0, decimals: track.decimals) }
    }

    func color(_ rgb: Track) -> String { numbers(rgb.map { $0 + [1] }) }

    /// Returns one property for each contour of a fitted path.
    func contours(_ track: Track, topology: [Int]) -> [String] {
        var start = 0
        return topology.map { count in
            let range = start..<start + 2 + 6 * abs(count)
            start = range.upperBound
            return property(track, wrapsKeyframes: true) {
                Self.bezier(
                    Array($0[range]), isClosed: count > 0, decimals: track.decimals, isConstant: track.isConstant)
            }
        }
    }

    /// Spells a contour as vertices with relative tangents.
    private static func bezier(_ numbers: [Double], isClosed: Bool, decimals: Int, isConstant: Bool) -> String {
        let points = stride(from: 0, to: numbers.count, by: 2).map { Point(numbers[$0], numbers[$0 + 1]) }
        var vertices = [points[0]]
        var incoming = [Point.zero]
        var outgoing: [Point] = []
        for index in stride(from: 0, to: points.count - 1, by: 3) {
            let curve = Cubic(points[index], points[index + 1], points[index + 2], points[index + 3])
            // A line's handles matter only while it may turn into a curve.
            let isLine = isConstant && curve.isLine
            outgoing.append(isLine ? .zero : curve.first - curve.start)
            incoming.append(isLine ? .zero : curve.second - curve.end)
            vertices.append(curve.end)
        }
        outgoing.append(.zero)
        if isClosed, vertices.count > 2, (vertices[0] - vertices[vertices.count - 1]).length < 1e-3 {
            incoming[0] = incoming.removeLast()
            vertices.removeLast()
            outgoing.removeLast()
        }
        func text(_ points: [Point]) -> String {
            points.map { "[\($0.x.text(decimals: decimals)),\($0.y.text(decimals: decimals))]" }.joined(separator: ",")
        }
        return "{\"c\":\(isClosed),\"v\":[\(text(vertices))],\"i\":[\(text(incoming))],\"o\":[\(text(outgoing))]}"
    }

    private func property(_ track: Track, wrapsKeyframes: Bool = false, _ value: ([Double]) -> String) -> String {
        guard !track.isConstant else { return Self.constant(value(track.first)) }
        let keyframes = track.keyframes.map { keyframe in
            let text = wrapsKeyframes ? "[\(value(keyframe.numbers))]" : value(keyframe.numbers)
            return "{\"t\":\(frame(at: keyframe.time)),\"s\":\(text),\(easing(keyframe.easing))}"
        }
        return "{\"a\":1,\"k\":[\(keyframes.joined(separator: ","))]}"
    }

    private func easing(_ easing: Track.Easing) -> String {
        switch easing {
        case .hold:
            return "\"h\":1"
        case .linear:
            return "\"o\":{\"x\":0,\"y\":0},\"i\":{\"x\":1,\"y\":1}"
        case .bezier(let first, let second):
            let numbers = [first.x, first.y, second.x, second.y]
            let texts = numbers.map { $0.text(decimals: 6) }
            let handles = "\"o\":{\"x\":\(texts[0]),\"y\":\(texts[1])},\"i\":{\"x\":\(texts[2]),\"y\":\(texts[3])}"
            guard numbers.contains(where: { $0 != $0.rounded(decimals: 2) }) else { return handles }
            // ThorVG and rlottie take two easings for the same if they agree in two decimals, unless they are named.
            let name = easingNames[easing] ?? easingNames.count
            easingNames[easing] = name
            return handles + ",\"n\":\"\(String(name, radix: 36))\""
        }
    }

    /// Returns the members of a transform. Those that change nothing are left out, unless it `isComplete`.
    func transform(_ tracks: TrackFitter.TransformTracks?, opacity: Track?, origin: Point = .zero, isComplete: Bool)
        -> [String]
    {
        var members: [String] = []
        func add(_ key: String, _ track: Track?, default numbers: [Double]) {
            let track = track ?? Track(keyframes: [Track.Keyframe(time: 0, numbers: numbers)], decimals: 0)
            if isComplete || !track.isAlways(numbers[0]) { members.append("\"\(key)\":\(self.numbers(track))") }
        }
        let anchor = tracks?.anchor ?? Track(keyframes: [Track.Keyframe(time: 0, numbers: [0, 0])], decimals: 0)
        add("a", anchor.map { [$0[0] - origin.x, $0[1] - origin.y] }, default: [0, 0])
        if let position = tracks?.position, position.count == 2 {
            members.append("\"p\":{\"s\":true,\"x\":\(numbers(position[0])),\"y\":\(numbers(position[1]))}")
        } else {
            add("p", tracks?.position[0], default: [0, 0])
        }
        add("s", tracks?.scale.inPercent, default: [100, 100])
        add("r", tracks?.degrees, default: [0])
        add("o", opacity?.inPercent, default: [100])
        if let skew = tracks?.skew, !skew.isAlways(0) {
            members += ["\"sk\":\(numbers(skew.map { [-$0[0]] }))", "\"sa\":\(Self.constant("0"))"]
        }
        return members
    }
}

extension Cubic {
    /// True if the curve is the straight line between its ends.
    var isLine: Bool {
        let line = Cubic(lineFrom: start, to: end)
        return hasNoHandles || ((first - line.first).length < 1e-6 && (second - line.second).length < 1e-6)
    }
}
