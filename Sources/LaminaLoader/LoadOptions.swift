import LaminaGraphics
import LaminaModel

/// The options for loading a scene, most of which are overrides from the command line.
package struct LoadOptions: Sendable {
    /// The error for an option that does not match the scene.
    package struct InvalidOption: Error {
        package enum Option: Sendable { case start, state, script }

        /// The option that is at fault. The message does not name it, since only the caller knows what it is called.
        package let option: Option
        package let message: String
        package let hint: String?
    }

    package var scale: Double?
    package var size: Size?
    package var background: Color?
    /// The safe-area insets, in points: top, right, bottom, left.
    package var safeArea: SIMD4<Double>?
    /// The colour that replaces the fill of the scene's stage. A scene with a stage then keeps its own background.
    package var stageFill: Color?
    /// Replacements for the scene's own settings, each as a scene would write it.
    package var settings: [SceneSettings.Key: String] = [:]
    /// The screen to start with.
    package var start: String?
    /// Overrides for the initial values of state variables.
    package var state: [(name: String, value: String)] = []

    /// The name of a script, or the path of a recording, which is then added to the scripts under that name.
    package var script: String?
    /// True if the loaded scene should include a list of its tokens.
    package var listsTokens: Bool = false
    /// True if the loaded scene should keep its source text, for editing.
    package var keepsText: Bool = false
    /// The numbers that a drag is about to change in the running scene.
    package var liveNumbers: LiveNumbers?
    package var heldVariant: HeldVariant?
    /// An index to fill with the declarations and uses of all names.
    package var index: NameIndex?

    package init() {}
}
