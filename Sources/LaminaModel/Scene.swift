import LaminaGraphics

/// A loaded and validated scene, ready to run.
package struct Scene: Sendable {
    /// The newest version of the scene format that this program reads.
    package static let formatVersion: Int = 1

    package let location: Location
    package let size: Size
    package let scale: Double
    package let background: Expression
    /// The root layer, which owns the scene's state. Its children are the navigation stack, if there are screens, and
    /// then the scene's own layers.
    package let root: LayerTemplate
    package let hasScreens: Bool
    package let screens: [String: LayerTemplate]
    /// The layer that contains a modal's stack. The transition of `present` animates this layer.
    package let modalFrame: LayerTemplate
    package let transitions: [String: Transition]
    /// The sorted names of the transitions that the scene's own files define or that the scene uses.
    package let transitionsInUse: [String]
    package var scripts: [Script]
    /// The location at which the scene first reads `time`, or nil if it never does.
    package let readsTime: Location?
    package let readsHover: Bool
    package let readsPointer: Bool
    /// True if the pointer is read outside actions, so that each of its moves counts as an event.
    package let followsPointer: Bool
    /// The ids of the layers whose `hovered` or `pressed` is read from elsewhere.
    package let hoveredNames: Set<String>
    /// True if an event can start an animation, so that values must be captured before and after each event.
    package let hasMotion: Bool
    /// True if a layer with `shared` has a motion, and so may make a shared-element transition within one screen.
    package let hasMatchedGeometry: Bool
    package var settings: SceneSettings = SceneSettings()
    package var media: any MediaLibrary
    /// The scene's design tokens. The list is filled only if the loader was asked for it.
    package let tokens: [ListedToken]
    /// The loader keeps the scene's source files here for editing. The model knows nothing about them.
    package var retainedSource: (any RetainedSource)?

    package init(
        location: Location, size: Size, scale: Double, background: Expression, root: LayerTemplate, hasScreens: Bool,
        screens: [String: LayerTemplate], modalFrame: LayerTemplate, transitions: [String: Transition],
        transitionsInUse: [String], scripts: [Script], readsTime: Location?, readsHover: Bool, readsPointer: Bool,
        followsPointer: Bool, hoveredNames: Set<String>, hasMotion: Bool, hasMatchedGeometry: Bool,
        media: any MediaLibrary, tokens: [ListedToken], retainedSource: (any RetainedSource)? = nil
    ) {
        self.location = location
        self.size = size
        self.scale = scale
        self.background = background
        self.root = root
        self.hasScreens = hasScreens
        self.screens = screens
        self.modalFrame = modalFrame
        self.transitions = transitions
        self.transitionsInUse = transitionsInUse
        self.scripts = scripts
        self.readsTime = readsTime
        self.readsHover = readsHover
        self.readsPointer = readsPointer
        self.followsPointer = followsPointer
        self.hoveredNames = hoveredNames
        self.hasMotion = hasMotion
        self.hasMatchedGeometry = hasMatchedGeometry
        self.media = media
        self.tokens = tokens
        self.retainedSource = retainedSource
    }

    /// True if the background is always opaque, as far as can be determined at load time.
    package var isOpaque: Bool { background.isAlwaysOpaque }
}

/// The source files of a scene, in the form in which the loader keeps them.
package protocol RetainedSource: AnyObject, Sendable {}

extension Expression {
    fileprivate var isAlwaysOpaque: Bool {
        switch operation {
        case .constant: [false, true].allSatisfy { color(in: ConstantContext(isDark: $0)).alpha == 1 }
        case .conditional, .call(.mix), .call(.lighten), .call(.darken):
            operands.filter { $0.type == .color }.allSatisfy { $0.isAlwaysOpaque }
        case .call(.rgb): operands.count == 3
        default: false
        }
    }
}
