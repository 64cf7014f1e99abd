import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime

/// Writes a CSS class that plays some property animations, together with their `@keyframes`.
struct CSSRule {
    /// Property animations that share a clock.
    struct Run {
        var propertyAnimations: [PropertyAnimation]
        /// A CSS delay that overrides the delay of their timing.
        var delay: String?
        /// The name of the scroll timeline that drives the animations, and the range of it that they use.
        var timeline: (name: String, range: String)?
        /// The end of the `animation` shorthand: iteration count, direction, fill mode and play state.
        var playbackOptions: String = "both"
        /// The base name for the `@keyframes` rules.
        var title: String = ""
    }

    /// The layer that a class is for, and the animation, sequence or gesture that it comes from.
    struct Owner {
        let layer: ObjectIdentifier
        let source: String
        var isAlwaysOn: Bool = false
    }

    private typealias Animation = (run: Run, isAdditive: Bool)

    let code: CodeWriter
    let classes: CSSClassRegistry
    /// The size of the screen, in points.
    let screenSize: Size
    /// The layer's unanimated values. A CSS property that combines several of them has to repeat those that do not
    /// animate.
    var baseValues: [Property: [Double]] = [:]

    /// Writes a class and returns its name, or nil if CSS can express none of the animations.
    @discardableResult
    func write(_ runs: [Run], named name: String, for owner: Owner? = nil) -> String? {
        let partitioned = runs.map { $0.propertyAnimations.partitioned(into: CSSDeclarations.canExpress) }
        code.comment(partitioned.flatMap(\.notes))
        let playable = zip(runs, partitioned).map { run, partitioned in
            var run = run
            (run.propertyAnimations, run.title) = (partitioned.moves, name)
            return run
        }
        guard playable.contains(where: { !$0.propertyAnimations.isEmpty }) else { return nil }
        let selector = code.identifier(name)
        write(playable, selector: ".\(selector)")
        if let owner {
            let entry = CSSClassRegistry.Entry(
                name: selector, runs: playable, baseValues: baseValues, source: owner.source,
                isAlwaysOn: owner.isAlwaysOn)
            classes.add(entry, for: owner.layer)
        }
        return selector
    }

    /// Writes a rule. It reuses the keyframes of earlier rules, so that adding a class does not restart an animation.
    func write(_ runs: [Run], selector: String) {
        let animations = animations(of: runs)
        let moved = Set(animations.flatMap(\.run.propertyAnimations).map(\.property))
        let staticValues = baseValues.filter { !moved.contains($0.key) }.mapValues {
            $0.map { ScreenRelativeValue(points: $0) }
        }
        var fresh: [(name: String, lines: [String])] = []
        let names = animations.map { animation in
            let title = animation.run.title
            let shared = CSSDeclarations.compositeProperties.map(\.parts).filter { parts in
                animation.run.propertyAnimations.contains { parts.contains($0.property) }
            }.joined()
            let lines = keyframes(
                of: animation.run.propertyAnimations,
                beside: staticValues.filter { !animation.isAdditive && shared.contains($0.key) })
            if let existing = classes.keyframeNames[[title] + lines] { return existing }
            let siblings = animations.filter { $0.run.title == title }.count
            let number = fresh.count + 1
            let name = code.identifier(siblings == 1 ? title : "\(title) \(number)", space: "keyframes")
            classes.keyframeNames[[title] + lines] = name
            fresh.append((name, lines))
            return name
        }
        code.block(selector) {
            if !moved.isDisjoint(with: Property.anchored) {
                CSSDeclarations(values: staticValues.filter { $0.key == .anchor }, screenSize: screenSize).lines
                    .forEach(code.line)
            }
            declare(animations, named: names)
        }
        for (name, lines) in fresh { code.block("@keyframes \(name)") { lines.forEach(code.line) } }
    }

    /// Splits runs into CSS animations. If two animate different parts of one CSS property, the later one is additive.
    private func animations(of runs: [Run]) -> [Animation] {
        var animations: [Animation] = []
        for run in runs {
            for group in run.propertyAnimations.grouped(by: {
                $0.timing == $1.timing && $0.stops == $1.stops && $0.followsProgress == $1.followsProgress
            }) {
                let earlier = animations.flatMap(\.run.propertyAnimations).map(\.property).filter { property in
                    !group.contains { $0.property == property }
                }
                func isAdded(_ animation: PropertyAnimation) -> Bool {
                    CSSDeclarations.compositeProperties.contains {
                        $0.parts.contains(animation.property) && $0.parts.contains(where: earlier.contains)
                    }
                }
                for part in group.grouped(by: { isAdded($0) == isAdded($1) }) {
                    var partRun = run
                    partRun.propertyAnimations = part
                    animations.append((partRun, isAdded(part[0])))
                }
            }
        }
        return animations
    }

    private func declare(_ animations: [Animation], named names: [String]) {
        let texts = zip(names, animations.map(\.run)).map { name, run in
            let easing = run.propertyAnimations[0].followsProgress ? "linear" : nil
            return
                "\(name) \(CSSCode.shorthand(run.propertyAnimations[0].timing, easing: easing, delay: run.delay)) \(run.playbackOptions)"
        }
        code.line("animation: " + texts.joined(separator: ",\n  ") + ";")
        if animations.contains(where: \.isAdditive) {
            let modes = animations.map { $0.isAdditive ? "add" : "replace" }
            code.line("animation-composition: \(modes.joined(separator: ", "));")
        }
        let timelines = animations.map(\.run.timeline)
        guard timelines.contains(where: { $0 != nil }) else { return }
        code.line("animation-timeline: \(timelines.map { $0?.name ?? "auto" }.joined(separator: ", "));")
        code.line("animation-range: \(timelines.map { $0?.range ?? "normal" }.joined(separator: ", "));")
    }

    private func keyframes(of group: [PropertyAnimation], beside staticValues: [Property: [ScreenRelativeValue]])
        -> [String]
    {
        let lead = group[0]
        let stops = lead.stops
        var samples = stops.enumerated().map {
            (offset: $1, index: min($0, stops.count - 2), fraction: $0 == stops.count - 1 ? 1.0 : 0)
        }
        // Hold the first and last values outside the given times.
        if stops[0] > 0 { samples.insert((0, 0, 0), at: 0) }
        if stops[stops.count - 1] < 1 { samples.append((1, stops.count - 2, 1)) }
        if lead.followsProgress {
            samples = Set(lead.timing.breakpoints + (0...20).map { Double($0) / 20 }).sorted().map {
                ($0, lead.position(at: $0).index, lead.position(at: $0).fraction)
            }
        }
        var last = -1.0
        return samples.map { offset, index, weight in
            // Nudge keyframes apart, because CSS merges two at the same offset.
            last = min(max(offset * 100, last + (last < 0 ? 1 : 0.001)), 100)
            let values = staticValues.merging(group.map { ($0.property, $0.blend(from: index, by: weight)) }) { $1 }
            let easing =
                lead.easings == nil || weight > 0
                ? [] : ["animation-timing-function: \(CSSCode.easing(lead.timing(ofGap: index)));"]
            let declarations = CSSDeclarations(values: values, screenSize: screenSize).lines + easing
            return "\(last.short)% { \(declarations.joined(separator: " ")) }"
        }
    }
}

extension [(property: Property, ranges: PiecewiseLinear)] {
    /// Converts the mappings to linear animations sampled at the same inputs, from `minimum` up, so that they can share
    /// keyframes.
    func propertyAnimations(
        from minimum: Double = -.infinity, over fullRange: ClosedRange<Double>? = nil, lasting duration: Double = 1
    )
        -> (moves: [PropertyAnimation], span: ClosedRange<Double>)
    {
        let inputs = Set(
            flatMap(\.ranges.inputs).map { Swift.max($0, minimum) }
                + (fullRange.map { [$0.lowerBound, $0.upperBound] } ?? [])
        ).sorted()
        guard inputs.count > 1, let first = inputs.first, let last = inputs.last else { return ([], 0...0) }
        let animations = map { property, ranges in
            PropertyAnimation(
                property: property,
                keyframes: inputs.map { ranges.value(at: $0).map { ScreenRelativeValue(points: $0) } },
                times: inputs.map { ($0 - first) / (last - first) }, timing: Timing(curve: .linear, duration: duration))
        }
        return (animations, first...last)
    }
}
