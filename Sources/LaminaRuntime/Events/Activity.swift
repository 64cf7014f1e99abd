import LaminaGraphics
import LaminaModel

/// An entry on the timeline: an input event, or an animation with its start and end.
package struct Activity: Equatable, Sendable {
    package enum Kind: String, Sendable {
        case press, lift
        /// A key press, typed text, a wheel event or a script's action.
        case change
        case knob
        /// An instant that the script names.
        case marker
        case transition, motion, animation, glide

        package var isInput: Bool { [.press, .lift, .change, .knob].contains(self) }
    }

    package let kind: Kind
    package var title: String
    package let start: Time
    /// The end time, which is `never` for an endless animation.
    package var end: Time
    /// The identity of the moving layer's template, in the version of the scene in which the activity was logged.
    package var template: ObjectIdentifier?
    /// The first of the moving layers, which tells the copies of a repeat apart.
    package var node: NodeID?
    /// True if that layer is part of a built-in component.
    package var isBuiltIn: Bool = false
    /// The animation's timing. Its `source` is the location that the playground edits to tune it.
    package var timing: Timing?
    /// The number of layers merged into this activity.
    package var layerCount: Int = 1
    /// How much later the last of those layers starts than the first.
    package var stagger: Time = .zero
    /// True if the animation started at a move of the pointer.
    package var startsAtPointerMove: Bool = false
}
