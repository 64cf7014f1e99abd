import LaminaGraphics

/// An event that a layer can handle: a key of its `on` mapping.
package enum Trigger: String, CaseIterable, Sendable {
    case tap, doubleTap, longPress, press, drag, release, settle, swipe, key, appear, disappear, after, when,
        backCancelled, hover, unhover, pinch, submit, focus, unfocus, rightClick

    /// True if the trigger's value is a mapping from a direction, a key, a delay or a condition to the actions.
    package var hasParameter: Bool { [.swipe, .key, .after, .when].contains(self) }

    /// True if a layer with this trigger captures the press, so that the layers below do not get it.
    package var capturesPress: Bool { [.tap, .doubleTap, .longPress, .press].contains(self) }
    var isPointerEvent: Bool {
        capturesPress || [.drag, .release, .swipe, .hover, .unhover, .pinch, .rightClick].contains(self)
    }
}

/// The actions that a layer runs when a trigger fires.
package struct Handler: Sendable {
    package let trigger: Trigger
    /// The trigger's argument, if it has one: a swipe's direction, a key's name, a delay or a condition.
    package let parameter: Expression?
    package let actions: [Action]

    package init(trigger: Trigger, parameter: Expression?, actions: [Action]) {
        self.trigger = trigger
        self.parameter = parameter
        self.actions = actions
    }
}

/// One step of a handler, a sequence or a script, with its condition and the actions that follow from it.
package struct Action: Sendable {
    /// The target of an assignment: a variable, or an item or a field inside it.
    package struct LValue: Sendable {
        package let variable: VariableReference
        /// The steps from the variable to the target. Each is the index of an item or the name of a field.
        package var path: [Expression] = []

        /// Set if the target is inside a repeat's item: the depth of the repeat, and how many steps of `path` lead to
        /// the item.
        package var item: (depth: Int, pathLength: Int)?

        package init(variable: VariableReference, path: [Expression] = [], item: (depth: Int, pathLength: Int)? = nil) {
            self.variable = variable
            self.path = path
            self.item = item
        }

        package func appending(_ step: Expression) -> LValue {
            LValue(variable: variable, path: path + [step], item: item)
        }
    }

    /// A value to store in a variable, or in a part of one.
    package struct Assignment: Sendable {
        package let target: LValue
        package let type: ValueType
        package let value: Expression

        package init(target: LValue, type: ValueType, value: Expression) {
            self.target = target
            self.type = type
            self.value = value
        }
    }

    /// How a change of state is animated where a layer has no `motion` of its own.
    package enum AnimationMode: Sendable {
        case unspecified
        case timed(TimingTemplate)
        case instant
    }

    /// A change to the items of a list in state.
    package enum ListEdit: Sendable {
        case insert(Expression, at: Expression?)
        case remove(at: Expression)
        case move(from: Expression, to: Expression)
    }

    /// A request to change a stack of screens.
    package struct Navigation: Sendable {
        package enum Verb: String, Sendable { case push, present, replace, pop, popTo, dismiss }

        package let verb: Verb
        package var screen: Expression?
        /// For each screen that `screen` may evaluate to, the values of its props, by slot.
        package var props: [String: [(slot: Int, value: Expression)]] = [:]
        package var transition: Expression?
        /// The address of the layer whose stack is changed.
        package var stack: Expression?
        /// The `Direction` in which a finger that is already down drives the transition.
        package var follow: Expression?

        package init(
            verb: Verb, screen: Expression? = nil, props: [String: [(slot: Int, value: Expression)]] = [:],
            transition: Expression? = nil, stack: Expression? = nil, follow: Expression? = nil
        ) {
            self.verb = verb
            self.screen = screen
            self.props = props
            self.transition = transition
            self.stack = stack
            self.follow = follow
        }
    }

    /// What an action does when it runs.
    package enum Effect: Sendable {
        case set([Assignment], AnimationMode)
        case edit(LValue, ListEdit, AnimationMode)
        case wait(Expression, name: Expression?)
        case navigate(Navigation)
        case play(Expression)
        case stop(Expression)
        /// Stores the event's value on the component instance, then runs the handler that the instance's user gave for
        /// the event.
        case emit(Assignment, [Action])
        case scrollTo(Expression, x: Expression?, y: Expression?, page: Expression?, AnimationMode)
        case dragTo(Expression, x: Expression?, y: Expression?, AnimationMode)
        case zoomTo(Expression, scale: Expression, x: Expression?, y: Expression?, AnimationMode)
        case focus(Expression?)
        case type(Expression)
        case sendKey(String)
    }

    package let effect: Effect
    package let location: Location
    package var condition: Expression?
    /// The actions that run instead if `condition` is false.
    package var otherwise: [Action] = []
    /// The actions that run once this action's motion has ended.
    package var then: [Action] = []
    /// For a wait, the remaining actions of its list, which run when the wait is over.
    package var continuation: [Action] = []
    /// The depth of the component instance in whose definition the action is written, if any.
    package var instanceDepth: Int?

    package init(
        effect: Effect, location: Location, condition: Expression? = nil, otherwise: [Action] = [], then: [Action] = [],
        continuation: [Action] = [], instanceDepth: Int? = nil
    ) {
        self.effect = effect
        self.location = location
        self.condition = condition
        self.otherwise = otherwise
        self.then = then
        self.continuation = continuation
        self.instanceDepth = instanceDepth
    }

    package var isWait: Bool { if case .wait = effect { true } else { false } }

    /// The actions that this one may start directly.
    package var nested: [Action] {
        guard case .emit(_, let actions) = effect else { return then + otherwise + continuation }
        return then + otherwise + actions
    }

    /// This action followed by all the actions nested in it, recursively.
    package var withNested: [Action] { [self] + nested.flatMap { $0.withNested } }
}

/// The direction of a swipe or a drag.
package enum Direction: String, CaseIterable, Sendable {
    case left, right, up, down

    /// The unit vector of the direction, with y pointing down.
    package var vector: Point {
        switch self {
        case .left: Point(-1, 0)
        case .right: Point(1, 0)
        case .up: Point(0, -1)
        case .down: Point(0, 1)
        }
    }
}

/// The names of keyboard keys. A key is named by its character, in lower case, or by one of a few words.
package enum KeyName {
    package static let words: [String] = [
        "space", "enter", "escape", "tab", "backspace", "delete", "left", "right", "up", "down", "home", "end",
    ]

    /// Splits a key's name into the key and its modifiers. The name may be prefixed by `ctrl+` and then `shift+`.
    package static func parts(of name: String) -> (key: String, hasControl: Bool, hasShift: Bool) {
        var rest = name[...]
        func consume(_ prefix: String) -> Bool {
            guard rest.hasPrefix(prefix), rest.count > prefix.count else { return false }
            rest = rest.dropFirst(prefix.count)
            return true
        }
        let hasControl = consume("ctrl+")
        let hasShift = consume("shift+")
        return (String(rest), hasControl, hasShift)
    }

}
