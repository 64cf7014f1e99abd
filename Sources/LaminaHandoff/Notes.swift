import LaminaGraphics
import LaminaRuntime
import LaminaScene
import LaminaSystem

// What every target says in words.

extension LayerPlace {
    var name: String { screen == nil || screen == layer ? layer : "\(screen ?? "") \(layer)" }
    var line: String { "\(Files.name(of: location.file.path)):\(location.line)" }
}

extension Sheet.Crossing {
    /// What no platform's transition takes over by itself.
    var notes: [String] {
        let hand: String? =
            switch transition.gesture {
            case .none: nil
            case .pull: "a pull downwards drives the pop"
            case let edge:
                "a drag from the \(edge.rawValue) edge drives the pop, which completes from past half way or at one side's length a second"
            }
        return (transition.keepsBelow ? ["The screen below stays in view afterwards, as the push left it."] : [])
            + [
                transition.background.map { _ in "the background that shows between the screens" }, hand,
                transition.closesOnTapOutside ? "a tap outside closes it" : nil,
            ].compactMap { $0.map { "Not expressed: \($0)." } }
    }
}

extension Sheet.Share {
    var notes: [String] {
        let boxes = ends.map { end in
            let box = [end.bounds.minimum.x, end.bounds.minimum.y, end.bounds.size.x, end.bounds.size.y].map(\.short)
                .joined(separator: ", ")
            return "\(end.place.line): \(end.place.name) is at [\(box)], radius \(end.radius.short)."
        }
        return [
            "A shared element, which flies \(transition.map { "in the transition '\($0)'" } ?? "on one screen"). Its contents cross-fade."
        ] + boxes
            + (ends.allSatisfy(\.isKeyFixed) ? [] : ["Its key is a formula: give each item its own."])
    }
}

extension LayerMotion {
    var notes: [String] {
        let cue =
            switch start {
            case nil:
                action.map { "\($0); what changes takes this timing" }
                    ?? "eases changes to \(courses.isEmpty ? place.layer : courses.map(\.property.key).joined(separator: ", "))"
            case .withScreen: "when its screen appears"
            case .named(let name): "on 'play: \(name)'"
            case .enter: "when it enters"
            case .exit: "when it leaves"
            }
        return ["\(place.line): \(cue)."]
            + (pivot?.notes(for: place.layer) ?? [])
            + (stagger.map { ["Each copy waits \($0.spelled(in: nil)) seconds."] } ?? [])
            + (variesByCopy ? ["Not expressed: its numbers go by the copy. These are those of the first copy."] : [])
            + (isInGroup ? ["Not expressed: it runs on the clock of a group."] : [])
            + (speed == 0 ? ["Not expressed: its speed is 0."] : [])
    }

    var values: [String] { start == nil ? courses.compactMap(states) : moves.map(\.summary) }

    /// Gives a line such as "x: 10, or 130 when night".
    private func states(of course: Course) -> String? {
        let phrases = course.states.map { state in
            let keyframe = state.numbers.map { Length(points: $0) }
            let first = Move(property: course.property, keyframes: [keyframe], times: nil, timing: timing).words(at: 0)
            let value = state.formula.map { state.numbers.isEmpty ? $0 : "\($0) (\(first) at first)" } ?? first
            return state.conditions.isEmpty ? value : "\(value) when \(state.conditions.joined(separator: " and "))"
        }
        return phrases.isEmpty ? nil : "\(course.property.key): \(phrases.joined(separator: ", or "))"
    }

    var loopNote: String? { Self.loopNote(loops: loops, autoreverses: autoreverses) }

    static func loopNote(loops: Double, autoreverses: Bool) -> String? {
        guard loops != 1 || autoreverses else { return nil }
        return
            "It plays \(loops == 1 ? "once" : loops.isFinite ? "\(loops.short) times" : "for ever")\(autoreverses ? ", there and back" : "")."
    }
}

extension LayerGesture {
    var noun: String {
        switch kind {
        case .drag: "drag"
        case .scroll: "scroll"
        case .sheet: "sheet"
        }
    }

    var notes: [String] {
        let along = axes.map(\.letter).joined(separator: " and ")
        var lines: [String]
        switch kind {
        case .drag(let bounds, let snaps, let moves):
            let limits = axes.compactMap { axis in
                bounds[axis].map {
                    ", \(axes.count == 1 ? "" : axis.letter + " ")from \($0.lowerBound.short) to \($0.upperBound.short)"
                }
            }
            let points = snaps.map { snap in axes.count == 1 ? snap[axes[0]].short : "\(snap.x.short), \(snap.y.short)"
            }
            lines = [
                "is dragged along \(along)\(limits.joined())\(moves ? "" : "; only what follows the offset moves").",
                snaps.isEmpty
                    ? "On release it springs to where its speed would take it in \(Self.foresight.free.short) s."
                    : "On release it springs to the snap point (\(points.joined(separator: "; "))) that is nearest to where its speed would take it in \(Self.foresight.snapping.short) s.",
            ]
        case .scroll(let isPaged, let deceleration):
            lines = [
                "scrolls along \(along)\(isPaged ? ", a page at a time" : deceleration == .fast ? ", and stops fast" : "")."
            ]
        case .sheet(let detents):
            lines = [
                "is a sheet that rests at \(detents.map(\.short).joined(separator: ", ")) of its height, and opens at the first."
            ]
        }
        lines[0] = "\(place.line): \(place.layer) \(lines[0])"
        let both = followers.filter { one in
            followers.contains { $0.node == one.node && $0.property == one.property && $0.axis != one.axis }
        }
        let pivots = followers.grouped { $0.node == $1.node }.flatMap { own in
            Pivot(moving: own.map(\.property), resting: own[0].resting)?.notes(for: own[0].layer) ?? []
        }
        return lines + pivots + handlers.map { "Not expressed: \($0)." }
            + followers.filter { $0.ranges == nil }.map {
                "Not expressed: the \($0.property.key) of \($0.layer) follows \($0.axis.letter)."
            }
            + followers.filter { $0.ranges?.isRough == true }.map {
                "The ranges of \($0.title) are rough, as it has many corners."
            }
            + (both.isEmpty ? [] : ["What follows both axes has a range for each, with the other at 0."])
            + (isCut ? ["Not expressed: further layers or copies that follow it."] : [])
    }
}

extension Follower {
    var title: String { "\(layer).\(property.key)" }
}

extension Axis {
    var letter: String { self == .horizontal ? "x" : "y" }
}

extension Timing {
    var summary: String {
        let wait = delay == 0 ? "" : ", after \((delay * 1000).short) ms"
        switch easing {
        case .curve(let curve): return "\((duration * 1000).short) ms, curve (\(curve.points))\(wait)"
        case .spring(let spring):
            return
                "spring: response \(spring.response.short) s, damping fraction \(spring.dampingRatio.short), at rest in \((duration * 1000).rounded().short) ms\(wait)"
        }
    }
}

extension Code {
    func omissions(of sheet: Sheet) {
        guard !sheet.omissions.isEmpty else { return }
        line()
        comment(["Not handed over:"] + sheet.omissions.map { "- " + $0 })
    }
}
