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

/// A stretch of time in which a layer's bounds follow the hovering pointer directly.
package struct PointerTrackingSpan: Equatable {
    package let start: Time
    package fileprivate(set) var end: Time
    /// The title of the layer that moved farthest at first.
    package let title: String
}

/// Scans a range of a timeline for jumps, incrementally. Bounds can jump only at an event or where an animation begins
/// or ends, so only those instants are checked.
package final class JumpScan {
    private typealias Box = (layer: InspectedLayer, box: Rect, text: String?)
    /// The time between the two compared samples. It is too short for any continuous motion to be mistaken for a jump.
    private static let epsilon: Time = Time(seconds: 1e-6)
    private static let tolerance: Double = 0.75
    /// Moves of the pointer that are at most this far apart belong to one span.
    private static let maxTrackingGap: Time = Time(milliseconds: 600)

    package private(set) var jumps: [Jump] = []
    package private(set) var trackingSpans: [PointerTrackingSpan] = []
    package private(set) var isComplete: Bool = true
    private var subject: (timeline: ObjectIdentifier, revision: Int, start: Time)?
    private var probe: Simulation?
    /// A second probe that runs one event ahead, to tell where the pointer will go. Only a scene that reads the
    /// pointer has one.
    private var lookahead: Simulation?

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
            lookahead =
                timeline.configuration.scene.readsPointer ? timeline.makeProbe(at: min(start, timeline.end)) : nil
            jumps = []
            trackingSpans = []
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
        var before = Self.boxes(in: probe)
        // The pointer moves in steps too. Moving it first leaves only what the rest of the event does.
        if let position = pointerPosition(at: time, on: timeline), position != probe.world.pointer.state.eventPosition {
            probe.world.pointer.setEventPosition(to: position)
            let after = Self.boxes(in: probe)
            let follower = Self.changes(from: before, to: after).max { $0.distance < $1.distance }
            if let follower { extendTrackingSpan(of: follower.layer, to: time) }
            before = after
        }
        timeline.replay(probe, to: time)
        let found = Self.changes(from: before, to: Self.boxes(in: probe))
        guard let (layer, distance) = found.max(by: { $0.distance < $1.distance }) else { return }
        jumps.append(
            Jump(
                time: time, identity: layer.identity, title: layer.address ?? layer.title, distance: distance,
                layers: found.map { JumpingLayer(identity: $0.identity, distance: $1, location: $0.location) }))
    }

    private func pointerPosition(at time: Time, on timeline: Timeline) -> Point? {
        guard let lookahead else { return nil }
        timeline.replay(lookahead, to: time)
        return lookahead.world.pointer.state.eventPosition
    }

    private func extendTrackingSpan(of layer: InspectedLayer, to time: Time) {
        if let last = trackingSpans.last, time - last.end <= Self.maxTrackingGap {
            trackingSpans[trackingSpans.count - 1].end = time
        } else {
            trackingSpans.append(PointerTrackingSpan(start: time, end: time, title: layer.titleWithoutIndex))
        }
    }

    /// Returns the layers whose boxes differ, without their descendants.
    private static func changes(from oldBoxes: [Box], to newBoxes: [Box]) -> [(layer: InspectedLayer, distance: Double)]
    {
        // An insert gives a copy's address to another copy, so layers are told apart by their nodes.
        let before: [NodeID: (Rect, String?)] = oldBoxes.reduce(into: [:]) { $0[$1.layer.node.id] = ($1.box, $1.text) }
        var found: [(layer: InspectedLayer, distance: Double)] = []
        var jumpedDepth = Int.max
        for (layer, box, text) in newBoxes where layer.depth <= jumpedDepth {
            jumpedDepth = .max
            // A layer whose text has changed is expected to change size.
            guard let (old, oldText) = before[layer.node.id], oldText == text else { continue }
            let distance = max((box.minimum - old.minimum).length, (box.maximum - old.maximum).length)
            guard distance > Self.tolerance else { continue }
            found.append((layer, distance))
            jumpedDepth = layer.depth
        }
        return found
    }

    /// Returns the bounds, in scene coordinates, and the text of each visible layer.
    private static func boxes(in simulation: Simulation) -> [Box] {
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

    /// Returns true if a finger is down and all that starts at `time` follows from its move.
    fileprivate func movesFinger(of probe: Simulation, at time: Time) -> Bool {
        let isPressed =
            probe.touchIndicator?.strength == 1
            && (input.isPressed(at: probe.now) || configuration.script?.isBusy(at: probe.now) == true)
        let next = activities.partitionIndex { $0.start >= time }
        return isPressed && activities[next...].prefix { $0.start == time }.allSatisfy(\.startsAtPointerMove)
    }
}
