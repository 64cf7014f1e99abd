import LaminaGraphics
import LaminaRuntime
import LaminaScene

/// An animation or a sequence as keyframes: for each property, where it starts and each stretch of its way.
struct Score {
    struct Stretch {
        /// In seconds.
        let start: Double
        /// How much later each further copy starts.
        var stagger: Double = 0
        let timing: Timing
        let from: [Double]
        let to: [Double]

        var end: Double { start + timing.duration }
    }

    struct Lane {
        let layer: String
        let template: ObjectIdentifier
        let property: Property
        /// In order of their starts. Where they overlap, they add up.
        let stretches: [Stretch]
        let resting: [Property: [Double]]

        var first: [Double] { stretches[0].from }
        var last: [Double] { stretches[stretches.count - 1].to }
        var isStaggered: Bool { stretches.contains { $0.stagger != 0 } }
        /// Whether a stretch is still well under way when the next one starts.
        var overlaps: Bool { zip(stretches, stretches.dropFirst()).contains { $1.start < $0.end - 1e-6 } }

        func value(at time: Double) -> [Double] {
            let count = stretches.map { max($0.from.count, $0.to.count) }.max() ?? 0
            return (0..<count).map { part in
                stretches.reduce(first[part % first.count]) { value, stretch in
                    let share =
                        time < stretch.start
                        ? 0 : stretch.timing.eased((time - stretch.start + 1e-12) / max(stretch.timing.duration, 1e-12))
                    return value + (stretch.to[part % stretch.to.count] - stretch.from[part % stretch.from.count])
                        * share
                }
            }
        }

        /// Over shares of a length of time.
        func ranges(over length: Double, most: Int) -> ValueRanges? {
            let corners = stretches.flatMap { stretch in
                (0...16).map { (stretch.start + stretch.timing.duration * Double($0) / 16) / length }
            }
            let grid = Set(corners.map { $0.clamped(0, 1) } + [0, 1]).sorted()
            return ValueRanges(grid: grid, known: grid.map { value(at: $0 * length) }, step: 1e-4, most: most) {
                value(at: $0 * length)
            }
        }
    }

    let name: String
    private(set) var notes: [String]
    let lanes: [Lane]
    /// Of one pass, in seconds.
    let length: Double
    let loops: Double
    let autoreverses: Bool
    var delay: Formula = .number(0)
    var holds: Bool = true
    /// Whether a formula gives its progress, in place of the clock.
    var isDriven: Bool = false

    var repeats: Bool { loops != 1 || autoreverses }
    var takesIndex: Bool {
        guard case .number = delay else { return true }
        return lanes.contains(where: \.isStaggered)
    }

    func channels(of lane: Lane) -> [Channel] {
        let title =
            lanes.allSatisfy { $0.layer == lane.layer } ? lane.property.key : "\(lane.layer).\(lane.property.key)"
        return Channel.all(of: lane.property, named: title, in: lane.stretches.flatMap { [$0.from, $0.to] })
    }

    var ramps: [Ramp] {
        lanes.flatMap { lane in
            lane.ranges(over: length, most: 40).map {
                Ramp.all(of: lane.property, named: "\(lane.layer).\(lane.property.key)", by: "progress", $0)
            } ?? []
        }
    }
}

extension Score {
    init(_ motion: LayerMotion, named name: String) {
        let timing = motion.paced
        let (moves, losses) = motion.moves.sorted {
            $0.property.definition.kind.isContinuous && !$0.keyframes.contains(where: \.isEmpty)
        }
        let lanes = moves.map { move in
            let stretches = move.stops.indices.dropLast().map { gap in
                let share = move.stops[gap + 1] - move.stops[gap]
                var part = move.timing(ofGap: gap).undelayed.faster(by: 1 / max(share, 1e-9))
                if share <= 0 { part = Timing(curve: .linear, duration: 0) }
                return Stretch(
                    start: move.stops[gap] * timing.duration, timing: part, from: move.keyframes[gap].map(\.points),
                    to: move.keyframes[gap + 1].map(\.points))
            }
            return Lane(
                layer: motion.place.layer, template: motion.place.template, property: move.property,
                stretches: stretches, resting: motion.resting)
        }
        self.init(
            name: name, notes: motion.notes + moves.map(\.summary) + [motion.loopNote].compactMap(\.self) + losses,
            lanes: lanes, length: timing.duration,
            loops: motion.loops, autoreverses: motion.autoreverses, delay: motion.stagger ?? .number(timing.delay),
            holds: motion.start != .enter && (motion.hold == .both || motion.hold == .forwards))
    }
}

extension Score.Stretch {
    /// When it starts, in seconds.
    var begins: Formula { Self.formula(start, stagger) }

    static func formula(_ seconds: Double, _ stagger: Double) -> Formula {
        let step = Formula.operation(.multiply, [.index, .number(abs(stagger))])
        if stagger == 0 { return .number(seconds) }
        return abs(seconds) < 1e-9 && stagger > 0
            ? step : .operation(stagger > 0 ? .add : .subtract, [.number(seconds), step])
    }
}
