import LaminaGraphics

/// A checked scene, ready to run.
package struct Scene: Sendable {
    /// The newest format that this program reads.
    package static let formatVersion: Int = 1

    package let location: Location
    package let size: Size
    package let scale: Double
    package let background: Expression
    /// Holds the state. Its children are the navigation stack, if there are screens, and then the scene's own layers.
    package let root: LayerTemplate
    package let hasScreens: Bool
    package let screens: [String: LayerTemplate]
    /// Holds the stack of a modal, and is what the transition of `present` moves.
    package let modalFrame: LayerTemplate
    package let transitions: [String: Transition]
    /// The names of those that its own files define, or that it uses, in the order of their names.
    package let transitionsInUse: [String]
    package let scripts: [Script]
    /// Where it first reads `time`, if it does.
    package let readsTime: Location?
    package let readsHover: Bool
    package let readsPointer: Bool
    /// Whether more than actions read it, so that each move is an event.
    package let followsPointer: Bool
    /// The ids of the layers whose `hovered` or `pressed` is read from elsewhere.
    package let hoveredNames: Set<String>
    /// Whether an event can set anything moving, and so has to be looked at.
    package let hasMotion: Bool
    /// Whether a layer with `shared` has a motion, and so may fly on one screen.
    package let hasSwaps: Bool
    package let media: any MediaLibrary
    /// Only if they were asked for.
    package let tokens: [ListedToken]
    package internal(set) var text: SceneText?

    /// Whether its background is opaque whatever happens, as far as can be told at load.
    package var isOpaque: Bool { background.isAlwaysOpaque }
}

extension Expression {
    fileprivate var isAlwaysOpaque: Bool {
        switch operation {
        case .constant: [false, true].allSatisfy { color(in: ConstantContext(isDark: $0)).alpha == 1 }
        case .conditional, .call(.mix), .call(.lighten), .call(.darken):
            operands.filter { $0.type == .color }.allSatisfy(\.isAlwaysOpaque)
        case .call(.rgb): operands.count == 3
        default: false
        }
    }
}
