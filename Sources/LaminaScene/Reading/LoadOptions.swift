import LaminaGraphics

/// What the command line changes about a scene.
package struct LoadOptions: Sendable {
    /// An option that does not fit the scene.
    package struct Mistake: Error {
        package let message: String
        package let mend: String?
    }

    package var scale: Double?
    package var size: Size?
    package var background: Color?
    /// Clockwise from the top.
    package var safeArea: SIMD4<Double>?
    /// The screen to start with.
    package var start: String?
    /// First values of state.
    package var state: [(name: String, value: String)] = []

    /// The name of a script, or the file of a recording, which then joins the scripts under that name.
    package var script: String?
    /// Whether the scene is to have its list of tokens.
    package var listsTokens: Bool = false
    /// Whether the scene is to know where its values are written.
    package var keepsText: Bool = false
    /// Is told what each name stands for.
    package var index: NameIndex?

    package init() {}
}
