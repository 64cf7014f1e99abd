import LaminaGraphics
import LaminaModel

/// The keyframes through which a started animation or sequence takes a layer's box, for an editor to show.
package struct KeyframeRun {
    package struct Keyframe {
        /// The place in the scene that gives a keyframe its values.
        package enum Source {
            /// The layer's own values, at which a sequence starts or ends.
            case own
            case animation(Animation, index: Int)
            case step(SequenceTemplate, index: Int, target: Int, isStart: Bool)
        }

        package let source: Source
        /// The instant of the keyframe, or nil if the run follows a progress and not the clock.
        package let time: Time?
        package let values: [Property: Double]
    }

    /// The properties that place and shape a box.
    static var boxProperties: [Property] { Property.box + [.translateX, .translateY, .rotate, .radius] }
    static var pathSegmentCount: Int { 64 }

    /// Those of the box's properties that the run animates.
    package let properties: [Property]
    package let keyframes: [Keyframe]
    /// The index of the keyframe that is nearest to the present.
    package let nearest: Int
    /// The values at even steps of time, from the first keyframe to the last.
    package let path: [[Property: Double]]
}

extension Node {
    /// The runs that animate the node's box now. One that overrides another comes first.
    package var keyframeRuns: [KeyframeRun] {
        evaluation.untracked {
            let animations = KeyframeRun.boxProperties.compactMap { property in
                template.bindingIndex(of: property).flatMap { playback.activeChain(of: template.bindings[$0]) }
            }
            let distinct = animations.enumerated().filter { index, chain in
                !animations[..<index].contains { $0.last === chain.last }
            }
            return [sequenceTracks.keyframeRun].compactMap { $0 } + distinct.compactMap { keyframeRun(of: $0.element) }
        }
    }

    /// Describes the innermost of a chain of animations, in the loop that is playing.
    private func keyframeRun(of chain: [Animation]) -> KeyframeRun? {
        guard let animation = chain.last, var start = playback.startTime(of: chain[0]) else { return nil }
        var (speed, duration) = (1.0, 0.0)
        for outer in chain {
            let clock = AnimationClock(outer.clock, in: self)
            start = start + Time(seconds: clock.timing.delay / speed)
            let period = max(clock.loopDuration.seconds / speed, 1e-9)
            let loop = ((world.now - start).seconds / period).rounded(.down).clamped(
                0, max(clock.loops.rounded(.up) - 1, 0))
            start = start + Time(seconds: loop * period)
            speed *= max(clock.speed, 1e-6)
            duration = clock.timing.duration / speed
        }
        let tracks = animation.tracks.filter { KeyframeRun.boxProperties.contains($0.property) }
        guard let first = tracks.first, let binding = template.bindingIndex(of: first.property) else { return nil }
        let count = first.keyframes.count
        let keyframes = (0..<count).map { index in
            var values: [Property: Double] = [:]
            for track in tracks where track.keyframes.count == count {
                values[track.property] = track.keyframes[index][0].number(in: self)
            }
            let fraction = animation.times?[index].number(in: self) ?? Double(index) / Double(count - 1)
            return KeyframeRun.Keyframe(
                source: .animation(animation, index: index), time: start + Time(seconds: fraction * duration),
                values: values)
        }
        let path = (0...KeyframeRun.pathSegmentCount).map { step in
            // The last instant would belong to the next loop.
            let fraction = min(Double(step) / Double(KeyframeRun.pathSegmentCount), 0.9999)
            let ahead = start + Time(seconds: fraction * duration) - world.now
            var values: [Property: Double] = [:]
            for track in tracks {
                let binding = template.bindingIndex(of: track.property).map { template.bindings[$0] }
                values[track.property] = binding.flatMap { playback.drivenValues(of: $0, ahead: ahead)?.first }
            }
            return values
        }
        let position = playback.activeTrack(of: template.bindings[binding])?.position
        let nearest = position.map { $0.index + ($0.progress < 0.5 ? 0 : 1) } ?? 0
        return KeyframeRun(
            properties: tracks.filter { $0.keyframes.count == count }.map { $0.property }, keyframes: keyframes,
            nearest: min(nearest, count - 1), path: path)
    }
}
