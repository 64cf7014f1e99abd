import LaminaGraphics
import LaminaSystem

/// Reads properties, and keeps count of what the file asks for and of what is left out.
final class Reading {
    /// The earlier of these wins.
    private let slots: [JSONValue]
    private var omitted: [(what: String, layers: [String])] = []
    private var seen: Set<[String]> = []
    /// The name of the layer in hand.
    var layerName: String = ""
    /// Goes up with each property that changes, so that a reader can tell whether what it has just read is still.
    private(set) var movingCount: Int = 0

    init(slots: [JSONValue]) { self.slots = slots }

    /// One for each kind of thing, with the layers that have it.
    var omissions: [String] {
        omitted.map { what, layers in
            let names = layers.prefix(3).map { "'\($0.prefix(60))'" }.joined(separator: ", ")
            let more = layers.count > 3 ? " and \((layers.count - 3).grouped) more" : ""
            return "is drawn without \(what), on its \(layers.count == 1 ? "layer" : "layers") \(names)\(more)"
        }
    }

    func omit(_ what: String) {
        guard seen.insert([what, layerName]).inserted else { return }
        if let index = omitted.firstIndex(where: { $0.what == what }) { return omitted[index].layers.append(layerName) }
        if omitted.count < 100 { omitted.append((what, [layerName])) }
    }

    func noteMoving() { movingCount += 1 }

    func check(parts: Int, depth: Int) throws(FileFailure) {
        guard parts <= LottieLimits.parts else {
            throw FileFailure(
                "has more than the limit of \(LottieLimits.parts.grouped) parts once its repeaters and precompositions are expanded, at the layer '\(layerName.prefix(60))'"
            )
        }
        guard depth <= LottieLimits.nesting else {
            throw FileFailure(
                "is nested more than \(LottieLimits.nesting) deep, at the layer '\(layerName.prefix(60))'")
        }
    }

    /// What a slot puts in a value's place, or else the value.
    func resolved(_ json: JSONValue) -> JSONValue { overrides(of: json).first ?? json }

    /// Returns what each set of slots has for a value, with the winner first.
    func overrides(of json: JSONValue) -> [JSONValue] {
        guard let id = json["sid"].text else { return [] }
        return slots.map { $0[id]["p"] }.filter(\.exists)
    }

    func number(_ json: JSONValue, _ standard: Double = 0) -> Animated<Vector> {
        property(json, Vector(repeating: standard))
    }

    func property<Value>(_ json: JSONValue, _ standard: Value) -> Animated<Value> {
        let json = resolved(json)
        if json["x"].text?.isEmpty == false { omit("expressions") }
        let keys = json["k"]
        guard keys[0]["t"].exists else { return Animated(Value(json.isMapping ? keys : json) ?? standard) }
        let keyframes = keys.items
        var spans: [Animated<Value>.Span] = []
        var value = Value(keyframes[0]["s"]) ?? standard
        var time = keyframes[0]["t"].number ?? 0
        for (keyframe, next) in zip(keyframes, keyframes.dropFirst()) {
            let end = max(next["t"].number ?? time, time)
            let holds = keyframe["h"].isTrue
            let following = Value(next["s"])
            let goal = holds ? value : Value(keyframe["e"]) ?? following ?? value
            spans.append(
                Animated.Span(
                    start: time, end: end, from: value, to: goal, easings: holds ? [] : Self.easings(of: keyframe),
                    route: holds ? nil : Self.route(of: keyframe, from: value, to: goal)))
            (value, time) = (following ?? goal, end)
        }
        if spans.allSatisfy({ $0.from == value && $0.to == value && $0.route == nil }) { return Animated(value) }
        noteMoving()
        return Animated(value, spans: spans)
    }

    private static func easings(of keyframe: JSONValue) -> [(Point, Point)] {
        let parts = [keyframe["o"]["x"], keyframe["o"]["y"], keyframe["i"]["x"], keyframe["i"]["y"]].map(\.numbers)
        guard let count = parts.map(\.count).min(), count > 0 else { return [(.zero, .one)] }
        let all = (0..<min(count, 3)).map {
            (Point(parts[0][$0].clamped(0, 1), parts[1][$0]), Point(parts[2][$0].clamped(0, 1), parts[3][$0]))
        }
        return all.allSatisfy { $0 == all[0] } ? [all[0]] : all
    }

    private static func route<Value>(of keyframe: JSONValue, from: Value, to: Value) -> MeasuredCurve? {
        let (out, back) = (keyframe["to"].point, keyframe["ti"].point)
        guard out != .zero || back != .zero, let start = (from as? Vector)?.lowHalf, let end = (to as? Vector)?.lowHalf
        else { return nil }
        return MeasuredCurve(Cubic(start, start + out, end + back, end))
    }
}
