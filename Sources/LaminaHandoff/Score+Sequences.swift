import LaminaGraphics
import LaminaRuntime
import LaminaScene

extension Score {
    init(_ plan: SequencePlan, named name: String) {
        let changes = plan.changes.filter { $0.property.definition.kind.isContinuous && !$0.to.isEmpty }
        let lanes = changes.grouped { $0.layer == $1.layer && $0.property == $1.property }.map {
            Lane($0, speed: plan.speed)
        }
        let steps = plan.changes.grouped { $0.start == $1.start && $0.timing == $1.timing && $0.stagger == $1.stagger }
            .map { step in
                let start = Stretch.formula(
                    (step[0].start + step[0].timing.delay) / plan.speed, step[0].stagger / plan.speed
                ).spelled(in: nil)
                return
                    "At \(start) s: \(step.map(\.summary).joined(separator: "; ")) (\(step[0].timing.undelayed.faster(by: plan.speed).summary))."
            }
        let losses =
            plan.actions.map { "at \(($0.start / plan.speed).short) s it \($0.what)" }
            + plan.changes.filter { !$0.property.definition.kind.isContinuous || $0.to.isEmpty }.map {
                "the \($0.property.key) of \($0.layer)"
            }
            + changes.filter(\.variesByCopy).map {
                "\($0.layer).\($0.property.key) goes by the copy, and these are the numbers of the first"
            }
            + (plan.isDriven && lanes.contains(where: \.isStaggered)
                ? ["the ranges are those of the first copy of a repeat"] : [])
        let pivots = lanes.grouped { $0.layer == $1.layer }.flatMap { own in
            Pivot(moving: own.map(\.property), resting: own[0].resting)?.notes(for: own[0].layer) ?? []
        }
        let cue =
            plan.isDriven
            ? "goes by a progress from 0 to 1, which stands for \(plan.length.short) s" : "on 'play: \(plan.name)'"
        self.init(
            name: name,
            notes: ["\(plan.place.line): \(cue)."] + steps + pivots
                + [LayerMotion.loopNote(loops: plan.loops, autoreverses: plan.autoreverses)].compactMap(\.self)
                + losses.map { "Not expressed: \($0)." },
            lanes: lanes, length: max(plan.length / plan.speed, 0.001), loops: plan.loops,
            autoreverses: plan.autoreverses, isDriven: plan.isDriven)
    }
}

extension Score.Lane {
    /// A later `from` is a jump.
    fileprivate init(_ changes: [SequencePlan.Change], speed: Double) {
        var shown = changes[0].from ?? changes[0].resting[changes[0].property] ?? changes[0].to
        var stretches: [Score.Stretch] = []
        for change in changes.sorted(by: { $0.start + $0.timing.delay < $1.start + $1.timing.delay }) {
            func go(to value: [Double], by timing: Timing) {
                let start = max(change.start + change.timing.delay, 0) / speed
                stretches.append(
                    Score.Stretch(start: start, stagger: change.stagger / speed, timing: timing, from: shown, to: value)
                )
                shown = value
            }
            if let from = change.from, from != shown { go(to: from, by: Timing(curve: .linear, duration: 0)) }
            go(to: change.to, by: change.timing.undelayed.faster(by: speed))
        }
        self.init(
            layer: changes[0].layer, template: changes[0].template, property: changes[0].property, stretches: stretches,
            resting: changes[0].resting)
    }
}

extension SequencePlan.Change {
    fileprivate var summary: String {
        let values = [from, to].compactMap { value in
            value.map { parts in
                Move(property: property, keyframes: [parts.map { Length(points: $0) }], times: nil, timing: timing)
                    .words(at: 0)
            }
        }
        return "\(layer).\(property.key) \(from == nil ? "to " : "")\(values.joined(separator: " → "))"
    }
}
