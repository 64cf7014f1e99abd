import LaminaCompositor
import LaminaGraphics
import LaminaScene

/// What a person does to the window. Positions are in its points.
package enum WindowInput: Equatable, Sendable {
    case down(Point, isShifted: Bool), up(Point, isTouch: Bool), move(Point), leave
    /// In notches.
    case wheel(Point, by: Point)
    case key(Keystroke)
    /// What an input method is still putting together. Empty once it is done.
    case composing(String)
    case modifiers(Modifiers)
    /// The first two on a touch screen while both are down, and then none. The first is also the pointer.
    case fingers([Point])

    /// How far one notch of the wheel scrolls.
    package static let pointsInNotch: Double = 60
}

/// The keys that change what the pointer does, as they are held.
package struct Modifiers: Equatable, Sendable {
    package var isAlternate: Bool
    package var isControlled: Bool
    package var isShifted: Bool

    package init(isAlternate: Bool = false, isControlled: Bool = false, isShifted: Bool = false) {
        self.isAlternate = isAlternate
        self.isControlled = isControlled
        self.isShifted = isShifted
    }
}

/// The size of the window in pixels, and how many of them a point has.
package struct Viewport: Equatable, Sendable {
    package let pixels: Size
    package let density: Double

    package init(pixels: Size, density: Double) {
        self.pixels = pixels
        self.density = density
    }

    var size: Size { pixels / density }
}

/// What a page needs of the program around it.
package struct Surroundings: Sendable {
    package var options: Compositor.Options
    /// Prints a message.
    package var report: @Sendable (String) -> Void
    /// Asks for a frame, from any thread.
    package var wake: @Sendable () -> Void = {}
    package var clipboard: (read: @Sendable () -> String, write: @Sendable (String) -> Void) = ({ "" }, { _ in })

    package init(options: Compositor.Options, report: @escaping @Sendable (String) -> Void) {
        self.options = options
        self.report = report
    }
}

/// Where a page wants the window to go.
package enum Departure: Equatable { case scene(String), back }

/// What fills the window. It is told the time, in seconds, and reads a clock only to say how long a frame took.
package protocol Page: AnyObject {
    var title: String { get }
    /// The files whose saves matter. A path that ends in a slash stands for all in that folder.
    var files: Set<String> { get }
    /// When it next has something new to show.
    var frameDue: Double? { get }
    /// Where text is being typed, for an input method's window.
    var caret: Rect? { get }

    func handle(_ input: WindowInput, clock: Double) -> Departure?
    func reload(clock: Double)
    func draw(in viewport: Viewport, clock: Double) -> (bitmap: Bitmap, changes: [PixelRect])
    /// Called once its first frame is up, with a way to read the time.
    func begin(clock: () -> Double)
    /// Finishes what it is writing. Says whether all went well.
    func close() -> Bool

    /// Does what cannot wait for the window, which may be covered. Gives the time by which to call it again.
    func attend(clock: Double) -> Double?
    func follow(_ cursor: EditorCursor?)
}

extension Page {
    package var caret: Rect? { nil }
    package func attend(clock: Double) -> Double? { nil }
    package func follow(_ cursor: EditorCursor?) {}
}
