import LaminaGraphics
import LaminaRuntime
import LaminaScene

/// A class that plays some moves, and their keyframes.
struct CSSRule {
    /// Moves that share a clock.
    struct Run {
        var moves: [Move]
        /// In place of that of their timing.
        var delay: String?
        /// The name of a scroller's timeline, and the stretch of it.
        var timeline: (name: String, range: String)?
    }

    let code: Code
    /// The screen's.
    let size: Size
    /// What follows the timing in each animation.
    var clock: String = "both"
    /// All that the layer sets, which a property of CSS that has several of ours in it has to repeat.
    var resting: [Property: [Double]] = [:]

    /// Gives the class's name, if it has anything to play.
    @discardableResult
    func write(_ runs: [Run], named name: String) -> String? {
        let sorted = runs.map { $0.moves.sorted(into: CSSDeclarations.canTake) }
        code.comment(sorted.flatMap(\.notes))
        let animations = animations(
            of: zip(runs, sorted).map { Run(moves: $1.moves, delay: $0.delay, timeline: $0.timeline) })
        guard !animations.isEmpty else { return nil }
        let selector = code.identifier(name)
        let names = animations.indices.map { animations.count == 1 ? selector : code.identifier("\(name) \($0 + 1)") }
        let moved = Set(animations.flatMap(\.run.moves).map(\.property))
        let still = resting.filter { !moved.contains($0.key) }.mapValues { $0.map { Length(points: $0) } }
        code.block(".\(selector)") {
            let turns: Set<Property> = [.scale, .scaleX, .scaleY, .rotate, .rotateX, .rotateY]
            if !moved.isDisjoint(with: turns) {
                CSSDeclarations(values: still.filter { $0.key == .anchor }, size: size).lines.forEach(code.line)
            }
            declare(animations, named: names)
        }
        for (name, animation) in zip(names, animations) {
            let shared = CSSDeclarations.composed.map(\.parts).filter { parts in
                animation.run.moves.contains { parts.contains($0.property) }
            }.joined()
            code.block("@keyframes \(name)") {
                writeKeyframes(
                    of: animation.run.moves, beside: still.filter { !animation.isAdded && shared.contains($0.key) })
            }
        }
        return selector
    }

    /// Where two animations each have a part of one property, the later is added to the earlier.
    private func animations(of runs: [Run]) -> [(run: Run, isAdded: Bool)] {
        var animations: [(run: Run, isAdded: Bool)] = []
        for run in runs {
            for group in run.moves.grouped(by: {
                $0.timing == $1.timing && $0.stops == $1.stops && $0.followsProgress == $1.followsProgress
            }) {
                let earlier = animations.flatMap(\.run.moves).map(\.property).filter { property in
                    !group.contains { $0.property == property }
                }
                func isAdded(_ move: Move) -> Bool {
                    CSSDeclarations.composed.contains {
                        $0.parts.contains(move.property) && $0.parts.contains(where: earlier.contains)
                    }
                }
                for part in group.grouped(by: { isAdded($0) == isAdded($1) }) {
                    animations.append((Run(moves: part, delay: run.delay, timeline: run.timeline), isAdded(part[0])))
                }
            }
        }
        return animations
    }

    private func declare(_ animations: [(run: Run, isAdded: Bool)], named names: [String]) {
        let texts = zip(names, animations.map(\.run)).map { name, run in
            "\(name) \(StyleSheet.shorthand(run.moves[0].timing, easing: run.moves[0].followsProgress ? "linear" : nil, delay: run.delay)) \(clock)"
        }
        code.line("animation: " + texts.joined(separator: ",\n  ") + ";")
        if animations.contains(where: \.isAdded) {
            code.line(
                "animation-composition: " + animations.map { $0.isAdded ? "add" : "replace" }.joined(separator: ", ")
                    + ";")
        }
        let timelines = animations.compactMap(\.run.timeline)
        guard !timelines.isEmpty else { return }
        code.line("animation-timeline: \(timelines.map(\.name).joined(separator: ", "));")
        code.line("animation-range: \(timelines.map(\.range).joined(separator: ", "));")
    }

    private func writeKeyframes(of group: [Move], beside still: [Property: [Length]]) {
        let lead = group[0]
        let stops = lead.stops
        var places = stops.enumerated().map {
            (offset: $1, index: min($0, stops.count - 2), share: $0 == stops.count - 1 ? 1.0 : 0)
        }
        // Values hold outside the times that are given.
        if stops[0] > 0 { places.insert((0, 0, 0), at: 0) }
        if stops[stops.count - 1] < 1 { places.append((1, stops.count - 2, 1)) }
        if lead.followsProgress {
            places = Set(lead.timing.corners + (0...20).map { Double($0) / 20 }).sorted().map {
                ($0, lead.place(at: $0).index, lead.place(at: $0).share)
            }
        }
        var last = -1.0
        for (offset, index, share) in places {
            // Two keyframes at one place would be merged into one.
            last = min(max(offset * 100, last + (last < 0 ? 1 : 0.001)), 100)
            let values = still.merging(group.map { ($0.property, $0.blend(from: index, by: share)) }) { $1 }
            let easing =
                lead.easings == nil || share > 0
                ? [] : ["animation-timing-function: \(StyleSheet.easing(lead.timing(ofGap: index)));"]
            code.line(
                "\(last.short)% { \((CSSDeclarations(values: values, size: size).lines + easing).joined(separator: " ")) }"
            )
        }
    }
}

extension [(property: Property, ranges: ValueRanges)] {
    /// All at the same points, of those from `least` on, so that they can share their keyframes.
    func moves(from least: Double = -.infinity, over whole: ClosedRange<Double>? = nil, lasting duration: Double = 1)
        -> (moves: [Move], span: ClosedRange<Double>)
    {
        let inputs = Set(
            flatMap(\.ranges.inputs).map { Swift.max($0, least) }
                + (whole.map { [$0.lowerBound, $0.upperBound] } ?? [])
        ).sorted()
        guard inputs.count > 1, let first = inputs.first, let last = inputs.last else { return ([], 0...0) }
        let moves = map { property, ranges in
            Move(
                property: property, keyframes: inputs.map { ranges.value(at: $0).map { Length(points: $0) } },
                times: inputs.map { ($0 - first) / (last - first) }, timing: Timing(curve: .linear, duration: duration))
        }
        return (moves, first...last)
    }
}
