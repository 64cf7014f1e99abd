import LaminaGraphics
import LaminaScene

/// An instant at which a layer's box is somewhere else than it was just before.
package struct Jump: Equatable {
    package let time: Time
    /// As a survey has it.
    package let identity: String
    package let title: String
    /// In points, of the corner that goes farthest.
    package let distance: Double
    /// How many other layers jump with it, apart from those inside them.
    package let otherCount: Int
}

/// Looks for jumps in a stretch of a timeline, a few instants at a time. A box can jump only at an event, or where an
/// animation begins or ends.
package final class JumpScan {
    /// Too short for any motion to be mistaken for a jump.
    private static let blink: Time = Time(seconds: 1e-6)
    private static let tolerance: Double = 0.75

    package private(set) var jumps: [Jump] = []
    package private(set) var isComplete: Bool = true
    private var subject: (timeline: ObjectIdentifier, revision: Int, start: Time)?
    private var scout: Simulation?

    package init() {}

    package func advance(on timeline: Timeline, through range: ClosedRange<Time>, instants: Int) {
        let first = max(range.lowerBound, timeline.start)
        let isKnown = subject.map {
            $0.timeline == ObjectIdentifier(timeline) && $0.revision == timeline.revision && $0.start <= first
        }
        if isKnown != true || scout.map({ $0.now + Checkpoints.lookBack < first }) == true {
            // From a little earlier, so that scrubbing backwards does not begin anew at each frame.
            let start = max(first - Time(seconds: 1), timeline.start)
            subject = (ObjectIdentifier(timeline), timeline.revision, start)
            scout = timeline.scout(at: min(start, timeline.end))
            jumps = []
        }
        guard let scout else { return }
        for _ in 0..<instants {
            let next = timeline.nextChange(after: scout)
            isComplete = next > min(range.upperBound, timeline.end)
            guard !isComplete else { return }
            look(at: next, with: scout, on: timeline)
        }
    }

    private func look(at time: Time, with scout: Simulation, on timeline: Timeline) {
        timeline.replay(scout, to: max(time - Self.blink, scout.now))
        // What a finger holds goes wherever that does.
        guard !timeline.movesFinger(of: scout, at: time) else { return timeline.replay(scout, to: time) }
        let before =
            Self.boxes(in: scout).reduce(into: [:]) { $0[$1.layer.identity] = ($1.box, $1.text) }
            as [String: (Rect, String?)]
        timeline.replay(scout, to: time)
        var found: [(layer: SurveyedLayer, distance: Double)] = []
        var jumpedDepth = Int.max
        for (layer, box, text) in Self.boxes(in: scout) where layer.depth <= jumpedDepth {
            jumpedDepth = .max
            // Other words take other room.
            guard let (old, oldText) = before[layer.identity], oldText == text else { continue }
            let distance = max((box.minimum - old.minimum).length, (box.maximum - old.maximum).length)
            guard distance > Self.tolerance else { continue }
            found.append((layer, distance))
            jumpedDepth = layer.depth
        }
        guard let (layer, distance) = found.max(by: { $0.distance < $1.distance }) else { return }
        jumps.append(
            Jump(
                time: time, identity: layer.identity, title: layer.address ?? layer.title, distance: distance,
                otherCount: found.count - 1))
    }

    /// Of the layers that can be seen.
    private static func boxes(in simulation: Simulation) -> [(layer: SurveyedLayer, box: Rect, text: String?)] {
        let scene = Rect(size: simulation.scene.size)
        return Survey(simulation).layers.compactMap { layer in
            let box = layer.bounds
            return layer.isFadedOut || box.grown(by: 0.01).intersection(scene).isEmpty ? nil : (layer, box, layer.text)
        }
    }
}

extension Timeline {
    fileprivate func nextChange(after scout: Simulation) -> Time {
        let now = scout.now
        let begun = activities.partitionIndex { $0.start > now }
        let bounds = activities[..<begun].suffix(200).flatMap {
            [$0.end, $0.start + Time(seconds: $0.timing?.delay ?? 0)]
        }
        let step = input.steps(after: now, upTo: .never).first?.time ?? .never
        return bounds.filter { $0 > now }.reduce(min(step, max(scout.nextDue, now + Time(flicks: 1))), min)
    }

    fileprivate func movesFinger(of scout: Simulation, at time: Time) -> Bool {
        let isPressed =
            scout.touch?.strength == 1 && (input.isPressed(at: scout.now) || take.script?.isBusy(at: scout.now) == true)
        let next = activities.partitionIndex { $0.start >= time }
        return isPressed && (next == activities.count || activities[next].start > time)
    }
}
