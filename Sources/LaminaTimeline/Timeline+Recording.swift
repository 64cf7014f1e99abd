import LaminaGraphics
import LaminaModel
import LaminaRuntime

extension Timeline {
    /// Returns all input so far as a file for `--script`, or nil if the start of the timeline has been discarded. With
    /// `skipsIdle`, each wait ends soon after the scene comes to rest, unless something is still scheduled then.
    /// With `skipsLeadIn`, the first input comes as soon as the scene has opened.
    package func recording(heading: [String], skipsIdle: Bool = false, skipsLeadIn: Bool = false) -> String? {
        guard start == .zero else { return nil }
        var lines = [String]()
        var clock = Time.zero
        var idleDetector = skipsIdle ? IdleDetector(of: self) : nil
        if skipsLeadIn, configuration.script == nil, let first = input.steps.first?.time {
            var detector = IdleDetector(of: self, keptPause: .zero)
            let needed = detector.end(ofWait: .zero..<first)
            if needed > .zero { lines.append("wait: \(needed.serialized)") }
            clock = first
        }
        func add(_ text: String?, from start: Time, to end: Time) {
            if start > clock {
                let needed = idleDetector?.end(ofWait: clock..<start) ?? start
                lines.append("wait: \((needed - clock).serialized)")
            }
            if let text { lines.append(text) }
            clock = max(clock, end)
        }
        var remainingSteps = input.steps[...]
        var scriptLines = (configuration.script?.lines ?? [])[...]
        func addScriptLines(upTo time: Time) {
            while let line = scriptLines.first, line.start <= time {
                add(scriptLines.removeFirst().text, from: line.start, to: line.end)
            }
        }
        while let step = remainingSteps.popFirst() {
            addScriptLines(upTo: step.time)
            if case .fingers = step.input {
                let pinch = RecordedPinch(from: step, taking: &remainingSteps, end: end)
                add(pinch.serialized, from: step.time, to: pinch.lift)
                continue
            }
            guard case .down(let target) = step.input else {
                if let text = step.input.serialized { add(text, from: step.time, to: step.time) }
                continue
            }
            let press = RecordedPress(down: step.time, taking: &remainingSteps, end: end)
            add(press.serialized(on: target), from: step.time, to: press.lift)
        }
        addScriptLines(upTo: .never)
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

/// Finds the part of each wait in which nothing happens. The waits must be queried in order.
private struct IdleDetector {
    /// How long a wait goes on after the scene has come to rest.
    private let keptPause: Time
    private let timeline: Timeline
    private let probe: Simulation
    private var activitiesSeen: Int = 0
    private var motionEnd: Time = .zero

    init(of timeline: Timeline, keptPause: Time = Time(milliseconds: 400)) {
        self.keptPause = keptPause
        self.timeline = timeline
        probe = timeline.makeProbe(at: .zero)
    }

    /// Returns the earliest time at which a wait can end without changing what follows.
    mutating func end(ofWait wait: Range<Time>) -> Time {
        guard wait.upperBound - wait.lowerBound > keptPause else { return wait.upperBound }
        timeline.replay(probe, to: wait.lowerBound)
        while case let due = probe.world.state.eventQueue.nextTime, due < wait.upperBound {
            timeline.replay(probe, to: due)
        }
        // Shortening the wait would shift a pending timer relative to the input that follows.
        let script = timeline.configuration.script?.steps.first { $0.time >= wait.upperBound }?.time ?? .never
        guard probe.world.state.eventQueue.nextTime >= script else { return wait.upperBound }
        for activity in timeline.activities[activitiesSeen...].prefix(while: { $0.start < wait.upperBound }) {
            motionEnd = max(motionEnd, activity.end)
            activitiesSeen += 1
        }
        let restTime = Time(milliseconds: max(motionEnd, probe.now).flicks / Time.tick.flicks)
        return min(restTime + keptPause, wait.upperBound)
    }
}

/// Serialises one press, from touch down to lift, as a `tap` or `drag` step.
private struct RecordedPress {
    private static let movesPerLine: Int = 4

    private var moves: [String] = []
    private var lastMove: Time
    private var isCancelled: Bool = true
    private(set) var lift: Time

    /// Consumes the press's moves and its lift from `steps`. A press that is still down at `end` is cancelled there.
    init(down: Time, taking steps: inout ArraySlice<Script.Step>, end: Time) {
        lastMove = down
        lift = end
        while let step = steps.popFirst() {
            if case .move(let x, let y) = step.input {
                moves.append("[\((step.time - lastMove).serialized), \(x.formatted), \(y.formatted)]")
                lastMove = step.time
            } else if case .lift(let isCancelled) = step.input {
                lift = step.time
                self.isCancelled = isCancelled
                break
            }
        }
    }

    func serialized(on target: Script.Target) -> String {
        let position = [target.serializedPosition].compactMap { $0.map { "at: \($0)" } }
        let ending = ["hold: \((lift - lastMove).serialized)"] + (isCancelled ? ["cancel: true"] : [])
        guard !moves.isEmpty else {
            return "{" + (["tap: \(target.serialized)"] + position + ending).joined(separator: ", ") + "}"
        }
        let path = stride(from: 0, to: moves.count, by: Self.movesPerLine).map {
            "  " + moves[$0...].prefix(Self.movesPerLine).joined(separator: ", ") + ","
        }
        let keys = ["from: \(target.serialized)"] + position + ["path: ["] + path + ["  ]"] + ending
        return (["drag:"] + keys).joined(separator: "\n        ")
    }
}

/// Serialises one pinch, from touch down to lift, as a `pinch` step.
private struct RecordedPinch {
    private var moves: [String] = []
    private var lastMove: Time
    private(set) var lift: Time

    init(from first: Script.Step, taking steps: inout ArraySlice<Script.Step>, end: Time) {
        lastMove = first.time
        var next: Script.Step? = first
        while let step = next, case .fingers(let fingers) = step.input {
            let numbers = [fingers.center.x, fingers.center.y, fingers.scale, fingers.degrees].map(\.formatted)
            moves.append("  [\((step.time - lastMove).serialized), \(numbers.joined(separator: ", "))],")
            lastMove = step.time
            next = steps.popFirst()
        }
        lift = next?.time ?? end
    }

    var serialized: String {
        (["pinch:", "path: ["] + moves + ["  ]", "hold: \((lift - lastMove).serialized)"]).joined(
            separator: "\n        ")
    }
}

extension Script.Input {
    /// The script step for an instantaneous live input, or nil for any other input.
    fileprivate var serialized: String? {
        switch self {
        case .hover(let target):
            return target.map { target in
                target.serializedPosition.map { "{hover: \(target.serialized), at: \($0)}" }
                    ?? "hover: \(target.serialized)"
            } ?? "hover: none"
        case .rightClick(let target):
            return "{rightClick: \(target.serialized)\(target.serializedPosition.map { ", at: \($0)" } ?? "")}"
        case .wheel(let target, let amount):
            return "{wheel: [\(amount.x.formatted), \(amount.y.formatted)], at: \(target.serialized)}"
        case .type(let text, _): return "{type: \(YAMLText.literal(text)), instant: true}"
        case .key(let name): return "key: \(YAMLText.scalar(name))"
        case .setState(let name, let value, let holder):
            var text = value.text(isDark: false)
            if value.scalarType == .color || value.scalarType == .text { text = YAMLText.literal(text) }
            return holder.map { "{knob: \(YAMLText.scalar(name)), of: \(YAMLText.literal($0)), to: \(text)}" }
                ?? "set: {\(YAMLText.scalar(name)): \(text)}"
        default: return nil
        }
    }
}

extension Script.Target {
    fileprivate var serialized: String {
        switch self {
        case .address(let address, _, _): YAMLText.literal(address.constantText ?? "")
        case .point(let x, let y): "[\(x.constantText ?? ""), \(y.constantText ?? "")]"
        }
    }

    fileprivate var serializedPosition: String? {
        guard case .address(_, let spot, _) = self else { return nil }
        return "[\((spot.fraction.x * 100).formatted)%, \((spot.fraction.y * 100).formatted)%]"
    }
}

extension Time {
    /// The time as text in milliseconds, such as `120ms`.
    fileprivate var serialized: String { (Double(flicks) / Double(Time.tick.flicks)).formatted + "ms" }
}
