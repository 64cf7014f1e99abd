import LaminaGraphics

/// What a layer can answer to.
package enum Trigger: String, CaseIterable, Sendable {
    case tap, doubleTap, longPress, press, drag, release, settle, swipe, key, appear, disappear, after, when,
        backCancelled, hover, unhover, pinch, submit, focus, unfocus

    /// Whether it holds a mapping from a direction, a key, a delay or a condition to the actions.
    var hasParameter: Bool { [.swipe, .key, .after, .when].contains(self) }

    /// Whether a layer that has it takes the press from those below.
    package var takesPress: Bool { [.tap, .doubleTap, .longPress, .press].contains(self) }
    var isOfPointer: Bool { takesPress || [.drag, .release, .swipe, .hover, .unhover, .pinch].contains(self) }
}

package struct Handler: Sendable {
    package let trigger: Trigger
    /// A swipe's direction, a key's name, a delay or a condition.
    package let parameter: Expression?
    package let actions: [Action]
}

package struct Action: Sendable {
    /// A variable, or a part of what it holds.
    package struct Place: Sendable {
        package let variable: VariableReference
        /// Each is the index of an item or the name of a field.
        package var path: [Expression] = []

        /// For a place inside a repeat's item: the depth of the repeat, and how many steps of `path` lead to the item.
        package var item: (depth: Int, pathLength: Int)?

        func adding(_ step: Expression) -> Place { Place(variable: variable, path: path + [step], item: item) }
    }

    package struct Assignment: Sendable {
        package let target: Place
        package let type: ValueType
        package let value: Expression
    }

    /// How a change of state is animated where a layer has no `motion` of its own.
    package enum Pace: Sendable {
        case unspecified
        case timed(TimingTemplate)
        case instant
    }

    package enum ListEdit: Sendable {
        case insert(Expression, at: Expression?)
        case remove(at: Expression)
        case move(from: Expression, to: Expression)
    }

    package struct Navigation: Sendable {
        package enum Verb: String, Sendable { case push, present, replace, pop, popTo, dismiss }

        package let verb: Verb
        package var screen: Expression?
        /// For each screen that `screen` may name, the values of its props by slot.
        package var props: [String: [(slot: Int, value: Expression)]] = [:]
        package var transition: Expression?
        /// The address of the layer whose stack is meant.
        package var stack: Expression?
        /// The `Direction` in which a finger that is down drives it.
        package var follow: Expression?
    }

    package enum Effect: Sendable {
        case set([Assignment], Pace)
        case edit(Place, ListEdit, Pace)
        case wait(Expression, name: Expression?)
        case navigate(Navigation)
        case play(Expression)
        case stop(Expression)
        /// Keeps the value on the instance, then runs what its user gave for the event.
        case emit(Assignment, [Action])
        case scrollTo(Expression, x: Expression?, y: Expression?, page: Expression?, Pace)
        case dragTo(Expression, x: Expression?, y: Expression?, Pace)
        case zoomTo(Expression, scale: Expression, x: Expression?, y: Expression?, Pace)
        case focus(Expression?)
        case type(Expression)
        case sendKey(String)
    }

    package let effect: Effect
    package let location: Location
    package var condition: Expression?
    package var otherwise: [Action] = []
    package var then: [Action] = []
    /// For a wait: the rest of its list.
    package var rest: [Action] = []
    /// The depth of the instance in whose component it is written.
    package var instanceDepth: Int?

    var isWait: Bool { if case .wait = effect { true } else { false } }

    /// All the actions that it may set off.
    package var nested: [Action] {
        guard case .emit(_, let actions) = effect else { return then + otherwise + rest }
        return then + otherwise + actions
    }
}

package enum Direction: String, CaseIterable, Sendable {
    case left, right, up, down

    package var vector: Point {
        switch self {
        case .left: Point(-1, 0)
        case .right: Point(1, 0)
        case .up: Point(0, -1)
        case .down: Point(0, 1)
        }
    }
}

/// Keys go by their character, in lower case, or by one of a few words.
package enum KeyName {
    package static let words: [String] = [
        "space", "enter", "escape", "tab", "backspace", "delete", "left", "right", "up", "down", "home", "end",
    ]

    /// A name may have `ctrl+` and then `shift+` in front.
    package static func parts(of name: String) -> (key: String, hasControl: Bool, hasShift: Bool) {
        var rest = name[...]
        func take(_ prefix: String) -> Bool {
            guard rest.hasPrefix(prefix), rest.count > prefix.count else { return false }
            rest = rest.dropFirst(prefix.count)
            return true
        }
        let hasControl = take("ctrl+")
        let hasShift = take("shift+")
        return (String(rest), hasControl, hasShift)
    }

    static func checked(_ node: YAMLNode) throws(Diagnostic) -> String {
        let name = try node.name(of: "a key").lowercased()
        guard case let key = parts(of: name).key, key.count == 1 || words.contains(key) else {
            throw node.error("there is no key '\(name)'", mend: Suggestion.mend(for: name, among: words))
        }
        return name
    }
}
