import LaminaCompositor
import LaminaGraphics

/// What the user asks of an export. A value that is nil is left to the planner or to the format.
package struct ExportOptions {
    /// A push and its pop, which are exported as a loop in place of a script.
    package struct Transition {
        /// The screen that is pushed.
        package let screen: String
        /// The transition's name, or nil for the screen's own.
        package let name: String?

        package init(screen: String, name: String?) {
            self.screen = screen
            self.name = name
        }
    }

    package let format: ExportFormat

    // MARK: Time

    package var start: Time = .zero
    package var end: Time?
    package var transition: Transition?
    /// True if the export covers the first range that loops seamlessly.
    package var isSeamless: Bool = false
    package var framesPerSecond: Double?
    package var speed: Double = 1

    // MARK: Picture

    /// The picture's width in pixels.
    package var width: Int?
    /// The pixels per point, in place of the scene's own scale.
    package var scale: Double?
    /// True if the user chose the scene's scale, which a size limit then never lowers.
    package var hasFixedScale: Bool = false
    /// The address of the layer to whose area the picture is cropped.
    package var cropAddress: String?
    package var showsDevice: Bool = false
    package var showsStage: Bool = true
    /// The colour behind the device frame.
    package var deviceBackdrop: Color?
    package var showsTouches: Bool = false
    package var showsCursor: Bool = false
    package var hasMotionBlur: Bool = false
    package var compositor: Compositor.Options = Compositor.Options(threads: 1)

    // MARK: File

    package var quality: Int?
    /// The most bytes that the file may have.
    package var sizeLimit: Int?
    /// The number of times that the animation plays, or 0 for an endless loop.
    package var loopCount: Int = 0
    package var filmstripFrameCount: Int = 6
    /// True if it is an error for a vector file to lack something of the scene, or for a common player to drop it.
    package var isStrict: Bool = false
    /// True if an archive holds only the script that is run, and not each of the scene's.
    package var hasChosenScript: Bool = false

    package init(format: ExportFormat) { self.format = format }
}
