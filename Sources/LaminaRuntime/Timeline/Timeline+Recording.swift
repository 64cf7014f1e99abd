import LaminaGraphics
import LaminaScene

extension Timeline {
    /// All input so far as a file that `--script` takes. Nil once the start has been forgotten.
    ///
    /// With `skipsIdle`, a wait ends soon after the scene has come to rest, unless something is still due then.
    package func recording(heading: [String], skipsIdle: Bool = false) -> String? {
        guard start == .zero else { return nil }
        var lines = [String]()
        var clock = Time.zero
        var idleness = skipsIdle ? Idleness(of: self) : nil
        func add(_ text: String?, from start: Time, to end: Time) {
            if start > clock {
                let needed = idleness?.end(ofWait: clock..<start) ?? start
                lines.append("wait: \((needed - clock).spelled)")
            }
            if let text { lines.append(text) }
            clock = max(clock, end)
        }
        var rest = input.steps[...]
        var written = (take.script?.lines ?? [])[...]
        func addWritten(upTo time: Time) {
            while let line = written.first, line.start <= time {
                add(written.removeFirst().text, from: line.start, to: line.end)
            }
        }
        while let step = rest.popFirst() {
            addWritten(upTo: step.time)
            if case .fingers = step.input {
                let pinch = RecordedPinch(from: step, taking: &rest, end: end)
                add(pinch.spelled, from: step.time, to: pinch.lift)
                continue
            }
            guard case .down(let target) = step.input else {
                if let text = step.input.spelled { add(text, from: step.time, to: step.time) }
                continue
            }
            let press = RecordedPress(down: step.time, taking: &rest, end: end)
            add(press.spelled(on: target), from: step.time, to: press.lift)
        }
        addWritten(upTo: .never)
        add(nil, from: end, to: end)
        let comments = heading.map {
            "# "
                + String(
                    $0.unicodeScalars.map {
                        $0.properties.generalCategory == .control || Character($0).isNewline ? " " : Character($0)
                    })
        }
        let body = lines.isEmpty ? ["  recording: []"] : ["  recording:"] + lines.map { "    - " + $0 }
        return (comments + ["lamina: \(Scene.formatVersion)", "scripts:"] + body).joined(separator: "\n") + "\n"
    }
}

/// Finds the part of each wait in which nothing happens. It is asked about them in order.
private struct Idleness {
    private static let pause: Time = Time(milliseconds: 400)

    private let timeline: Timeline
    private let scout: Simulation
    private var passed: Int = 0
    private var motionEnd: Time = .zero

    init(of timeline: Timeline) {
        self.timeline = timeline
        scout = timeline.scout(at: .zero)
    }

    mutating func end(ofWait wait: Range<Time>) -> Time {
        guard wait.upperBound - wait.lowerBound > Self.pause else { return wait.upperBound }
        timeline.replay(scout, to: wait.lowerBound)
        while case let due = scout.world.state.agenda.nextTime, due < wait.upperBound {
            timeline.replay(scout, to: due)
        }
        // A timer that is still running would come at another point of what follows.
        let script = timeline.take.script?.steps.first { $0.time >= wait.upperBound }?.time ?? .never
        guard scout.world.state.agenda.nextTime >= script else { return wait.upperBound }
        for activity in timeline.activities[passed...].prefix(while: { $0.start < wait.upperBound }) {
            motionEnd = max(motionEnd, activity.end)
            passed += 1
        }
        let rest = Time(milliseconds: max(motionEnd, scout.now).flicks / Timeline.tick.flicks)
        return min(rest + Self.pause, wait.upperBound)
    }
}

/// The pointer's way from down to up.
private struct RecordedPress {
    private static let movesInLine: Int = 4

    private var moves: [String] = []
    private var lastMove: Time
    private var isCancelled: Bool = true
    private(set) var lift: Time

    /// One that is still down at the end is cancelled there.
    init(down: Time, taking steps: inout ArraySlice<Script.Step>, end: Time) {
        lastMove = down
        lift = end
        while let step = steps.popFirst() {
            if case .move(let x, let y) = step.input {
                moves.append("[\((step.time - lastMove).spelled), \(x.formatted), \(y.formatted)]")
                lastMove = step.time
            } else if case .lift(let isCancelled) = step.input {
                lift = step.time
                self.isCancelled = isCancelled
                break
            }
        }
    }

    func spelled(on target: Script.Target) -> String {
        let place = [target.spot].compactMap { $0.map { "at: \($0)" } }
        let ending = ["hold: \((lift - lastMove).spelled)"] + (isCancelled ? ["cancel: true"] : [])
        guard !moves.isEmpty else {
            return "{" + (["tap: \(target.spelled)"] + place + ending).joined(separator: ", ") + "}"
        }
        let path = stride(from: 0, to: moves.count, by: Self.movesInLine).map {
            "  " + moves[$0...].prefix(Self.movesInLine).joined(separator: ", ") + ","
        }
        let keys = ["from: \(target.spelled)"] + place + ["path: ["] + path + ["  ]"] + ending
        return (["drag:"] + keys).joined(separator: "\n        ")
    }
}

/// Two fingers' way from down to up.
private struct RecordedPinch {
    private var moves: [String] = []
    private var lastMove: Time
    private(set) var lift: Time

    init(from first: Script.Step, taking steps: inout ArraySlice<Script.Step>, end: Time) {
        lastMove = first.time
        var next: Script.Step? = first
        while let step = next, case .fingers(let fingers) = step.input {
            let numbers = [fingers.center.x, fingers.center.y, fingers.scale, fingers.degrees].map(\.formatted)
            moves.append("  [\((step.time - lastMove).spelled), \(numbers.joined(separator: ", "))],")
            lastMove = step.time
            next = steps.popFirst()
        }
        lift = next?.time ?? end
    }

    var spelled: String {
        (["pinch:", "path: ["] + moves + ["  ]", "hold: \((lift - lastMove).spelled)"]).joined(separator: "\n        ")
    }
}

extension Script.Input {
    /// For the live input that takes no time.
    fileprivate var spelled: String? {
        switch self {
        case .hover(let target):
            return target.map { target in
                target.spot.map { "{hover: \(target.spelled), at: \($0)}" } ?? "hover: \(target.spelled)"
            } ?? "hover: none"
        case .wheel(let target, let amount):

            return "{wheel: [\(amount.x.formatted), \(amount.y.formatted)], at: \(target.spelled)}"
        case .type(let text, _): return "{type: \(YAMLText.literal(text)), instant: true}"
        case .key(let name): return "key: \(YAMLText.scalar(name))"
        case .knob(let name, let value, let holder):
            var text = value.text(isDark: false)
            if value.scalarType == .color || value.scalarType == .text { text = YAMLText.literal(text) }
            return holder.map { "{knob: \(YAMLText.scalar(name)), of: \(YAMLText.literal($0)), to: \(text)}" }
                ?? "set: {\(YAMLText.scalar(name)): \(text)}"
        default: return nil
        }
    }
}

extension Script.Target {
    fileprivate var spelled: String {
        switch self {
        case .address(let address, _, _): YAMLText.literal(address.constantText ?? "")
        case .point(let x, let y): "[\(x.constantText ?? ""), \(y.constantText ?? "")]"
        }
    }

    fileprivate var spot: String? {
        guard case .address(_, let spot, _) = self else { return nil }
        return "[\((spot.share.x * 100).formatted)%, \((spot.share.y * 100).formatted)%]"
    }
}

extension Time {
    /// In milliseconds.
    fileprivate var spelled: String { (Double(flicks) / Double(Timeline.tick.flicks)).formatted + "ms" }
}
