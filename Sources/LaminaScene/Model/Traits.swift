/// What follows from the properties that a layer has. A row of the property table says which it brings.
package struct Traits: OptionSet, Sendable {
    package let rawValue: UInt32

    package init(rawValue: UInt32) { self.rawValue = rawValue }

    /// It may be moved, turned or scaled from where its box is.
    package static var transformed: Traits { Traits(rawValue: 1 << 0) }
    package static var border: Traits { Traits(rawValue: 1 << 1) }
    package static var shadow: Traits { Traits(rawValue: 1 << 2) }
    package static var innerShadow: Traits { Traits(rawValue: 1 << 3) }
    package static var glass: Traits { Traits(rawValue: 1 << 30) }
    /// It has `brightness`, `contrast` or `hueRotate`.
    package static var filtered: Traits { Traits(rawValue: 1 << 31) }
    package static var stroke: Traits { Traits(rawValue: 1 << 4) }
    package static var layout: Traits { Traits(rawValue: 1 << 5) }
    /// It has a `z` among its siblings.
    package static var raised: Traits { Traits(rawValue: 1 << 6) }
    package static var scrolling: Traits { Traits(rawValue: 1 << 7) }
    package static var dragging: Traits { Traits(rawValue: 1 << 8) }
    /// It holds a stack of screens.
    package static var navigator: Traits { Traits(rawValue: 1 << 9) }
    /// It answers to the pointer with no handler of its own.
    package static var takesInput: Traits { Traits(rawValue: 1 << 10) }
    package static var sticky: Traits { Traits(rawValue: 1 << 21) }
    package static var reorder: Traits { Traits(rawValue: 1 << 22) }
    package static var emitter: Traits { Traits(rawValue: 1 << 23) }
    /// Its content may take layers of its own to draw.
    package static var decorated: Traits { Traits(rawValue: 1 << 24) }
    /// A sequence may drive it.
    package static var sequenced: Traits { Traits(rawValue: 1 << 25) }
    /// It has a least or a most size.
    package static var limited: Traits { Traits(rawValue: 1 << 20) }
    /// It has to be looked at after each event.
    package static var watched: Traits { Traits(rawValue: 1 << 11) }
}
