import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime
import LaminaSystem

// This file has the prose that every platform's output includes as comments.

extension LayerSource {
    var name: String { screen == nil || screen == layer ? layer : "\(screen ?? "") \(layer)" }
    var locationText: String { "\(Files.name(of: location.file.path)):\(location.line)" }
}

extension HandoffModel.ScreenTransition {
    /// Notes on the parts that no platform's transition reproduces by itself.
    var notes: [String] {
        let releaseRule =
            platform == .ios ? ", which completes from past half way or at one side's length a second" : ""
        let gestureNote: String? =
            switch transition.gesture {
            case .none: nil
            case .pull: "a pull downwards drives the pop"
            case .horizontal: "a drag from the left or the right edge drives the pop"
            case .vertical: "a drag from the top or the bottom edge drives the pop"
            case let edge: "a drag from the \(edge.rawValue) edge drives the pop" + releaseRule
            }
        return (transition.keepsBelow ? ["The screen below stays in view afterwards, as the push left it."] : [])
            + [
                transition.background.map { _ in "the background that shows between the screens" }, gestureNote,
                transition.dragged.map { _ in "the screens move otherwise while a finger drives the pop" },
                transition.initialVelocity == 0
                    ? nil : "the spring sets off at \(transition.initialVelocity.short) times the whole way a second",
                transition.liftsSource ? "the tapped layer grows with the screen, behind it" : nil,
                transition.closesOnTapOutside ? "a tap outside closes it" : nil,
                transition.matches ? "layers that both screens have move from one place to the other" : nil,
            ].compactMap { $0.map { "Not expressed: \($0)." } }
    }
}

extension HandoffModel.SharedElement {
    var notes: [String] {
        let boxes = ends.map { end in
            let box = [end.bounds.minimum.x, end.bounds.minimum.y, end.bounds.size.x, end.bounds.size.y].map(\.short)
                .joined(separator: ", ")
            return "\(end.source.locationText): \(end.source.name) is at [\(box)], radius \(end.radius.short)."
        }
        return [
            "A shared element, which flies \(transition.map { "in the transition '\($0)'" } ?? "on one screen"). Its contents cross-fade."
        ] + boxes
            + (ends.allSatisfy(\.isKeyFixed) ? [] : ["Its key is a formula: give each item its own."])
    }
}

extension LayerMotion {
    var notes: [String] {
        let trigger =
            switch start {
            case nil:
                action.map { "\($0); what changes takes this timing" }
                    ?? "eases changes to \(tracks.isEmpty ? source.layer : tracks.map(\.property.key).joined(separator: ", "))"
            case .withScreen: "when its screen appears"
            case .named(let name): "on 'play: \(name)'"
            case .enter: "when it enters"
            case .exit: "when it leaves"
            }
        return ["\(source.locationText): \(trigger)."]
            + (pivot?.notes(for: source.layer) ?? [])
            + (stagger.map { ["Each copy waits \($0.serialized(in: nil)) seconds."] } ?? [])
            + (variesByCopy ? ["Not expressed: its numbers go by the copy. These are those of the first copy."] : [])
            + (isInGroup ? ["Not expressed: it runs on the clock of a group."] : [])
            + (speed == 0 ? ["Not expressed: its speed is 0."] : [])
    }

    var valueNotes: [String] { start == nil ? tracks.compactMap(states) : propertyAnimations.map(\.summary) }

    /// Returns a line such as "x: 10, or 130 when night".
    private func states(of track: PropertyTrack) -> String? {
        let phrases = track.states.map { state in
            let keyframe = state.numbers.map { ScreenRelativeValue(points: $0) }
            let first = PropertyAnimation(property: track.property, keyframes: [keyframe], times: nil, timing: timing)
                .text(at: 0)
            let value = state.formula.map { state.numbers.isEmpty ? $0 : "\($0) (\(first) at first)" } ?? first
            return state.conditions.isEmpty ? value : "\(value) when \(state.conditions.joined(separator: " and "))"
        }
        return phrases.isEmpty ? nil : "\(track.property.key): \(phrases.joined(separator: ", or "))"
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
                    ? "On release it springs to where its speed would take it in \(Self.projectionTime.free.short) s."
                    : "On release it springs to the snap point (\(points.joined(separator: "; "))) that is nearest to where its speed would take it in \(Self.projectionTime.snapping.short) s.",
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
        lines[0] = "\(source.locationText): \(source.layer) \(lines[0])"
        let both = drivenProperties.filter { driven in
            drivenProperties.contains {
                $0.node == driven.node && $0.property == driven.property && $0.axis != driven.axis
            }
        }
        let pivots = drivenProperties.grouped { $0.node == $1.node }.flatMap { ofLayer in
            Pivot(moving: ofLayer.map(\.property), baseValues: ofLayer[0].restingValues)?.notes(for: ofLayer[0].layer)
                ?? []
        }
        return lines + pivots + handlers.map { "Not expressed: \($0)." }
            + drivenProperties.filter { $0.mapping == nil }.map {
                "Not expressed: the \($0.property.key) of \($0.layer) follows \($0.axis.letter)."
            }
            + drivenProperties.filter { $0.mapping?.exceedsTolerance == true }.map {
                "The ranges of \($0.title) are rough, as it has many corners."
            }
            + (both.isEmpty ? [] : ["What follows both axes has a range for each, with the other at 0."])
            + (isTruncated ? ["Not expressed: further layers or copies that follow it."] : [])
    }
}

extension GestureDrivenProperty {
    var title: String { "\(layer).\(property.key)" }
}

extension Axis {
    var letter: String { self == .horizontal ? "x" : "y" }
}

extension Timing {
    var summary: String {
        let wait = delay == 0 ? "" : ", after \((delay * 1000).short) ms"
        switch easing {
        case .curve(let curve): return "\((duration * 1000).short) ms, curve \(curve.summary)\(wait)"
        case .spring(let spring):
            return
                "spring: response \(spring.response.short) s, damping fraction \(spring.dampingRatio.short), at rest in \((duration * 1000).rounded().short) ms\(wait)"
        }
    }
}

extension CodeWriter {
    func writeOmissions(of model: HandoffModel) {
        guard !model.omissions.isEmpty else { return }
        line()
        comment(["Not handed over:"] + model.omissions.map { "- " + $0 })
    }
}
