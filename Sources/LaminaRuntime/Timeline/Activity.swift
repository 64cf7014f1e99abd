import LaminaGraphics
import LaminaScene

/// Something that happened, or moves for a while.
package struct Activity: Equatable, Sendable {
    package enum Kind: Sendable {
        case press, lift
        /// A key, the wheel, or a script's action.
        case change
        case knob
        case transition, motion, animation, glide

        package var isInput: Bool { [.press, .lift, .change, .knob].contains(self) }
    }

    package let kind: Kind
    package var title: String
    package let start: Time
    /// `never` for an endless animation.
    package var end: Time
    /// That of the layer that moves, in the version of the scene that it was noted on.
    package var template: ObjectIdentifier?
    /// Whether that layer is a part of a built-in component.
    package var isBuiltIn: Bool = false
    /// What it moves by. Its `source` is where the playground tunes it.
    package var timing: Timing?
    /// How many layers share it, and how much later than the first of them the last one sets off.
    package var layerCount: Int = 1
    package var stagger: Time = .zero
}
