import LaminaAuthoring
import LaminaCompositor
import LaminaGraphics
import LaminaRuntime

/// An input event in the window. Positions are in window points.
package enum WindowInput: Equatable, Sendable {
    case down(Point, isShifted: Bool), up(Point, isTouch: Bool), move(Point), leave
    case rightClick(Point)
    /// A wheel turn, measured in notches.
    case wheel(Point, by: Point)
    case key(Keystroke)
    /// The uncommitted text of an input method, which is empty once composition ends.
    case composing(String)
    case modifiers(Modifiers)
    /// The positions of the first two fingers on a touch screen while both are down, and then an empty array. The first
    /// finger also acts as the pointer.
    case fingers([Point])

    /// The distance that one notch of the wheel scrolls, in points.
    package static let pointsPerNotch: Double = 60
}

/// The modifier keys that are held, which change what the pointer does.
package struct Modifiers: Equatable, Sendable {
    package var isAltDown: Bool
    package var isControlDown: Bool
    package var isShiftDown: Bool

    package init(isAltDown: Bool = false, isControlDown: Bool = false, isShiftDown: Bool = false) {
        self.isAltDown = isAltDown
        self.isControlDown = isControlDown
        self.isShiftDown = isShiftDown
    }
}

/// The size of the window in pixels, and its density in pixels per point.
package struct Viewport: Equatable, Sendable {
    package let pixels: Size
    package let density: Double

    package init(pixels: Size, density: Double) {
        self.pixels = pixels
        self.density = density
    }

    var size: Size { pixels / density }
}

/// The services that the host program provides to a window's content.
package struct HostEnvironment: Sendable {
    package var options: Compositor.Options
    /// Prints a message.
    package var report: @Sendable (String) -> Void
    /// Requests a frame. It can be called from any thread.
    package var wake: @Sendable () -> Void = {}
    package var clipboard: (read: @Sendable () -> String, write: @Sendable (String) -> Void) = ({ "" }, { _ in })
    /// The file in which the window's preferences are kept, or nil if they last only as long as the window.
    package var preferencesPath: String?
    /// The sentence that tells the user how to open a reference video.
    package var referenceHint: String?
    /// Returns the shell command that replays a recording, for the recording's heading.
    package var replayCommand: (@Sendable (LiveScene.Settings, _ recordingPath: String) -> String)?

    package init(options: Compositor.Options, report: @escaping @Sendable (String) -> Void) {
        self.options = options
        self.report = report
    }
}

/// A request from a window's content to open a scene or to go back to the gallery.
package enum NavigationRequest: Equatable { case scene(String), back }

/// The content of the window: a playground or a gallery. Each `clock` argument is the wall-clock time in seconds; the
/// content reads a clock itself only to measure how long work takes.
package protocol WindowContent: AnyObject {
    var title: String { get }
    /// The files to watch for saves. A path that ends in a slash stands for everything in that folder.
    var files: Set<String> { get }
    /// The clock time at which the content next has something new to show, or nil if it is idle.
    var frameDue: Double? { get }
    /// The text caret in window points, used to position an input method's candidate window.
    var caret: Rect? { get }
    /// The shape that the mouse pointer should have.
    var cursor: CursorShape { get }

    func handle(_ input: WindowInput, clock: Double) -> NavigationRequest?
    func reload(clock: Double)
    /// Renders a frame, and returns the window's bitmap with the rects that changed.
    func draw(in viewport: Viewport, clock: Double) -> (bitmap: Bitmap, changes: [PixelRect])
    /// Tells the content that its first frame has been presented. `clock` returns the current time.
    func begin(clock: () -> Double)
    /// Finishes any pending writes. Returns true if they succeeded.
    func close() -> Bool

    /// Does the work that must go on even while the window is hidden. Returns the clock time by which to call it again.
    func poll(clock: Double) -> Double?
    /// Highlights the layers at an external editor's cursor, or none if `cursor` is nil.
    func highlight(_ cursor: EditorCursor?)
}

extension WindowContent {
    package var caret: Rect? { nil }
    package var cursor: CursorShape { .arrow }
    package func poll(clock: Double) -> Double? { nil }
    package func highlight(_ cursor: EditorCursor?) {}
}
