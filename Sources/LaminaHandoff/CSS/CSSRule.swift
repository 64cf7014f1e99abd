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
        /// This follows the timing in each animation.
        var clock: String = "both"
        /// Its keyframes are named after this.
        var title: String = ""
    }

    /// The layer that a class is for, and the animation, sequence or gesture that it comes from.
    struct Owner {
        let layer: ObjectIdentifier
        let source: String
        var isAlwaysOn: Bool = false
    }

    private typealias Animation = (run: Run, isAdded: Bool)

    let code: Code
    let classes: CSSClasses
    /// The screen's.
    let size: Size
    /// All that the layer sets, which a property of CSS that has several of ours in it has to repeat.
    var resting: [Property: [Double]] = [:]

    /// Gives the class's name, if it has anything to play.
    @discardableResult
    func write(_ runs: [Run], named name: String, for owner: Owner? = nil) -> String? {
        let sorted = runs.map { $0.moves.sorted(into: CSSDeclarations.canTake) }
        code.comment(sorted.flatMap(\.notes))
        let playable = zip(runs, sorted).map { run, sorted in
            var run = run
            (run.moves, run.title) = (sorted.moves, name)
            return run
        }
        guard playable.contains(where: { !$0.moves.isEmpty }) else { return nil }
        let selector = code.identifier(name)
        write(playable, selector: ".\(selector)")
        if let owner {
            let entry = CSSClasses.Entry(
                name: selector, runs: playable, resting: resting, source: owner.source, isAlwaysOn: owner.isAlwaysOn)
            classes.add(entry, for: owner.layer)
        }
        return selector
    }

    /// Keyframes that an earlier rule has written are used again, so that adding a class restarts no animation.
    func write(_ runs: [Run], selector: String) {
        let animations = animations(of: runs)
        let moved = Set(animations.flatMap(\.run.moves).map(\.property))
        let still = resting.filter { !moved.contains($0.key) }.mapValues { $0.map { Length(points: $0) } }
        var fresh: [(name: String, lines: [String])] = []
        let names = animations.map { animation in
            let title = animation.run.title
            let shared = CSSDeclarations.composed.map(\.parts).filter { parts in
                animation.run.moves.contains { parts.contains($0.property) }
            }.joined()
            let lines = keyframes(
                of: animation.run.moves, beside: still.filter { !animation.isAdded && shared.contains($0.key) })
            if let known = classes.keyframeNames[[title] + lines] { return known }
            let siblings = animations.filter { $0.run.title == title }.count
            let number = fresh.count + 1
            let name = code.identifier(siblings == 1 ? title : "\(title) \(number)", space: "keyframes")
            classes.keyframeNames[[title] + lines] = name
            fresh.append((name, lines))
            return name
        }
        code.block(selector) {
            if !moved.isDisjoint(with: Property.turns) {
                CSSDeclarations(values: still.filter { $0.key == .anchor }, size: size).lines.forEach(code.line)
            }
            declare(animations, named: names)
        }
        for (name, lines) in fresh { code.block("@keyframes \(name)") { lines.forEach(code.line) } }
    }

    /// Where two animations each have a part of one property, the later is added to the earlier.
    private func animations(of runs: [Run]) -> [Animation] {
        var animations: [Animation] = []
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
                    var own = run
                    own.moves = part
                    animations.append((own, isAdded(part[0])))
                }
            }
        }
        return animations
    }

    private func declare(_ animations: [Animation], named names: [String]) {
        let texts = zip(names, animations.map(\.run)).map { name, run in
            let easing = run.moves[0].followsProgress ? "linear" : nil
            return "\(name) \(StyleSheet.shorthand(run.moves[0].timing, easing: easing, delay: run.delay)) \(run.clock)"
        }
        code.line("animation: " + texts.joined(separator: ",\n  ") + ";")
        if animations.contains(where: \.isAdded) {
            let modes = animations.map { $0.isAdded ? "add" : "replace" }
            code.line("animation-composition: \(modes.joined(separator: ", "));")
        }
        let timelines = animations.map(\.run.timeline)
        guard timelines.contains(where: { $0 != nil }) else { return }
        code.line("animation-timeline: \(timelines.map { $0?.name ?? "auto" }.joined(separator: ", "));")
        code.line("animation-range: \(timelines.map { $0?.range ?? "normal" }.joined(separator: ", "));")
    }

    private func keyframes(of group: [Move], beside still: [Property: [Length]]) -> [String] {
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
        return places.map { offset, index, share in
            // Two keyframes at one place would be merged into one.
            last = min(max(offset * 100, last + (last < 0 ? 1 : 0.001)), 100)
            let values = still.merging(group.map { ($0.property, $0.blend(from: index, by: share)) }) { $1 }
            let easing =
                lead.easings == nil || share > 0
                ? [] : ["animation-timing-function: \(StyleSheet.easing(lead.timing(ofGap: index)));"]
            let declarations = CSSDeclarations(values: values, size: size).lines + easing
            return "\(last.short)% { \(declarations.joined(separator: " ")) }"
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
