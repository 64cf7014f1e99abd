import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime

extension KeyframeAnimation {
    init(_ plan: SequencePlan, named name: String) {
        let changes = plan.changes.filter { $0.property.definition.kind.isContinuous && !$0.to.isEmpty }
        let tracks = changes.grouped { $0.layer == $1.layer && $0.property == $1.property }.map {
            Track($0, speed: plan.speed)
        }
        let steps = plan.changes.grouped { $0.start == $1.start && $0.timing == $1.timing && $0.stagger == $1.stagger }
            .map { step in
                let start = Segment.staggeredTime(
                    (step[0].start + step[0].timing.delay) / plan.speed, step[0].stagger / plan.speed
                ).serialized(in: nil)
                return
                    "At \(start) s: \(step.map(\.summary).joined(separator: "; ")) (\(step[0].timing.undelayed.faster(by: plan.speed).summary))."
            }
        let limitations =
            plan.actions.map { "at \(($0.start / plan.speed).short) s it \($0.what)" }
            + plan.changes.filter { !$0.property.definition.kind.isContinuous || $0.to.isEmpty }.map {
                "the \($0.property.key) of \($0.layer)"
            }
            + changes.filter(\.variesByCopy).map {
                "\($0.layer).\($0.property.key) goes by the copy, and these are the numbers of the first"
            }
            + (plan.isDriven && tracks.contains(where: \.isStaggered)
                ? ["the ranges are those of the first copy of a repeat"] : [])
        let pivots = tracks.grouped { $0.layer == $1.layer }.flatMap { ofLayer in
            Pivot(moving: ofLayer.map(\.property), baseValues: ofLayer[0].baseValues)?.notes(for: ofLayer[0].layer)
                ?? []
        }
        let trigger =
            plan.isDriven
            ? "goes by a progress from 0 to 1, which stands for \(plan.length.short) s" : "on 'play: \(plan.name)'"
        self.init(
            name: name,
            notes: ["\(plan.source.locationText): \(trigger)."] + steps + pivots
                + [LayerMotion.loopNote(loops: plan.loops, autoreverses: plan.autoreverses)].compactMap(\.self)
                + limitations.map { "Not expressed: \($0)." },
            tracks: tracks, length: max(plan.length / plan.speed, 0.001), loops: plan.loops,
            autoreverses: plan.autoreverses, isDriven: plan.isDriven)
    }
}

extension KeyframeAnimation.Track {
    /// Builds a track from the changes to one property. A `from` value that differs from the current one becomes an
    /// instant segment.
    fileprivate init(_ changes: [SequencePlan.Change], speed: Double) {
        var current = changes[0].from ?? changes[0].restingValues[changes[0].property] ?? changes[0].to
        var segments: [KeyframeAnimation.Segment] = []
        for change in changes.sorted(by: { $0.start + $0.timing.delay < $1.start + $1.timing.delay }) {
            func go(to value: [Double], by timing: Timing) {
                let start = max(change.start + change.timing.delay, 0) / speed
                segments.append(
                    KeyframeAnimation.Segment(
                        start: start, stagger: change.stagger / speed, timing: timing, from: current, to: value)
                )
                current = value
            }
            if let from = change.from, from != current { go(to: from, by: Timing(curve: .linear, duration: 0)) }
            go(to: change.to, by: change.timing.undelayed.faster(by: speed))
        }
        self.init(
            layer: changes[0].layer, template: changes[0].template, property: changes[0].property, segments: segments,
            baseValues: changes[0].restingValues)
    }
}

extension SequencePlan.Change {
    fileprivate var summary: String {
        let values = [from, to].compactMap { value in
            value.map { parts in
                PropertyAnimation(
                    property: property, keyframes: [parts.map { ScreenRelativeValue(points: $0) }], times: nil,
                    timing: timing
                )
                .text(at: 0)
            }
        }
        return "\(layer).\(property.key) \(from == nil ? "to " : "")\(values.joined(separator: " → "))"
    }
}
