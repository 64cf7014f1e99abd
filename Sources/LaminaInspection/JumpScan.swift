import LaminaGraphics
import LaminaModel
import LaminaRuntime
import LaminaTimeline

/// A discontinuity: an instant at which a layer's bounds differ from what they were just before.
package struct Jump: Equatable {
    package let time: Time
    /// The layer's `InspectedLayer.identity`.
    package let identity: String
    package let title: String
    /// The distance that the farthest-moving corner jumps, in points.
    package let distance: Double
    /// The number of other layers that jump at the same instant, not counting their descendants.
    package var otherCount: Int { layers.count - 1 }
    /// All the layers that jump, without their descendants.
    package let layers: [JumpingLayer]
}

package struct JumpingLayer: Equatable {
    package let identity: String
    package let distance: Double
    package let location: Location
}

/// Scans a range of a timeline for jumps, incrementally. Bounds can jump only at an event or where an animation begins
/// or ends, so only those instants are checked.
package final class JumpScan {
    /// The time between the two compared samples. It is too short for any continuous motion to be mistaken for a jump.
    private static let epsilon: Time = Time(seconds: 1e-6)
    private static let tolerance: Double = 0.75

    package private(set) var jumps: [Jump] = []
    package private(set) var isComplete: Bool = true
    private var subject: (timeline: ObjectIdentifier, revision: Int, start: Time)?
    private var probe: Simulation?

    package init() {}

    /// Continues the scan of `range` by at most `instants` instants. It starts again if the timeline has changed.
    package func advance(on timeline: Timeline, through range: ClosedRange<Time>, instants: Int) {
        let first = max(range.lowerBound, timeline.start)
        let isSameSubject = subject.map {
            $0.timeline == ObjectIdentifier(timeline) && $0.revision == timeline.revision && $0.start <= first
        }
        if isSameSubject != true || probe.map({ $0.now + Checkpoints.lookBack < first }) == true {
            // Start a little earlier, so that scrubbing backwards does not restart the scan on every frame.
            let start = max(first - Time(seconds: 1), timeline.start)
            subject = (ObjectIdentifier(timeline), timeline.revision, start)
            probe = timeline.makeProbe(at: min(start, timeline.end))
            jumps = []
        }
        guard let probe else { return }
        for _ in 0..<instants {
            let next = timeline.nextChange(after: probe)
            isComplete = next > min(range.upperBound, timeline.end)
            guard !isComplete else { return }
            checkForJump(at: next, with: probe, on: timeline)
        }
    }

    private func checkForJump(at time: Time, with probe: Simulation, on timeline: Timeline) {
        timeline.replay(probe, to: max(time - Self.epsilon, probe.now))
        // A dragged layer follows the finger's discrete moves, which are not jumps.
        guard !timeline.movesFinger(of: probe, at: time) else { return timeline.replay(probe, to: time) }
        let before =
            Self.boxes(in: probe).reduce(into: [:]) { $0[$1.layer.identity] = ($1.box, $1.text) }
            as [String: (Rect, String?)]
        timeline.replay(probe, to: time)
        var found: [(layer: InspectedLayer, distance: Double)] = []
        var jumpedDepth = Int.max
        for (layer, box, text) in Self.boxes(in: probe) where layer.depth <= jumpedDepth {
            jumpedDepth = .max
            // A layer whose text has changed is expected to change size.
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
                layers: found.map { JumpingLayer(identity: $0.identity, distance: $1, location: $0.location) }))
    }

    /// Returns the bounds, in scene coordinates, and the text of each visible layer.
    private static func boxes(in simulation: Simulation) -> [(layer: InspectedLayer, box: Rect, text: String?)] {
        let scene = Rect(size: simulation.scene.size)
        return SceneInspector(simulation).layers.compactMap { layer in
            let box = layer.bounds
            return layer.isFadedOut || box.grown(by: 0.01).intersection(scene).isEmpty ? nil : (layer, box, layer.text)
        }
    }
}

extension Timeline {
    /// Returns the next instant at which there is input or an event, or an animation begins or ends.
    fileprivate func nextChange(after probe: Simulation) -> Time {
        let now = probe.now
        let begun = activities.partitionIndex { $0.start > now }
        let bounds = activities[..<begun].suffix(200).flatMap {
            [$0.end, $0.start + Time(seconds: $0.timing?.delay ?? 0)]
        }
        let step = input.steps(after: now, upTo: .never).first?.time ?? .never
        return bounds.filter { $0 > now }.reduce(min(step, max(probe.nextEventTime, now + Time(flicks: 1))), min)
    }

    /// Returns true if a finger is down and no activity starts at `time`, so that the instant is only a pointer move.
    fileprivate func movesFinger(of probe: Simulation, at time: Time) -> Bool {
        let isPressed =
            probe.touchIndicator?.strength == 1
            && (input.isPressed(at: probe.now) || configuration.script?.isBusy(at: probe.now) == true)
        let next = activities.partitionIndex { $0.start >= time }
        return isPressed && (next == activities.count || activities[next].start > time)
    }
}
