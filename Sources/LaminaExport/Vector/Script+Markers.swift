import LaminaGraphics
import LaminaModel
import LaminaVector

extension Script {
    /// Returns a marker for each `marker` step and each input step in a range. Each lasts until the next of its kind,
    /// so that an app can play that stretch by its name.
    func markers(from start: Time, to end: Time) -> [VectorDocument.Marker] {
        let named = steps.compactMap { step -> (name: String, time: Time)? in
            if case .marker(let name) = step.input { (name, step.time) } else { nil }
        }
        var counts: [String: Int] = [:]
        let markers = [named, inputs].flatMap { instants in
            let shown = instants.filter { (start...end).contains($0.time) }
            return shown.indices.map { index in
                let (name, time) = shown[index]
                let next = shown[index...].first { $0.time > time }?.time ?? end
                // Players look a marker up by its name, so a repeated one is numbered.
                counts[name, default: 0] += 1
                let suffix = counts[name] == 1 ? "" : " \(counts[name] ?? 0)"
                return VectorDocument.Marker(name: name + suffix, range: time - start...next - start)
            }
        }
        return markers.sorted { $0.range.lowerBound < $1.range.lowerBound }
    }

    /// The start of each input step, named by the step's words, as in `tap heart`.
    private var inputs: [(name: String, time: Time)] {
        var inputs: [(name: String, time: Time)] = []
        var unread = lines[...]
        var previous: Location?
        for step in steps {
            // The inputs that one step of the source makes share its location. A recorded step has no line.
            let line = step.location == previous ? nil : unread.first.flatMap { $0.start == step.time ? $0 : nil }
            previous = step.location
            if line != nil { unread.removeFirst() }
            let isRecorded = line == nil && !lines.contains { $0.start <= step.time && step.time <= $0.end }
            guard let name = step.input.markerName, line != nil || isRecorded else { continue }
            // lottie-web reads a name with a colon as a key and a value.
            let words = line?.text.split { " :,{}[]\"'".contains($0) }.prefix(6).joined(separator: " ")
            inputs.append((words ?? name, step.time))
        }
        return inputs
    }
}

extension Script.Input {
    /// The name of the marker at an input that has no source text, or nil if the step starts no input.
    fileprivate var markerName: String? {
        switch self {
        case .expect, .snapshot, .marker, .move, .lift: nil
        case .down: "press"
        case .drag, .swipe: "drag"
        case .pinch, .fingers: "pinch"
        case .type: "type"
        case .key(let name): "key \(name)"
        case .hover, .glide: "hover"
        case .rightClick: "right click"
        case .wheel: "wheel"
        case .setState(let name, _, _): "set \(name)"
        case .action(let action):
            if case .navigate(let navigation) = action.effect {
                navigation.verb == .pop ? "pop" : "push"
            } else {
                "action"
            }
        }
    }
}
