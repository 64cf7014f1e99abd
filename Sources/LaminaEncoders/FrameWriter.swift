import LaminaGraphics
import LaminaSystem

/// An encoder that writes a sequence of frames to a file.
package protocol FrameWriter: AnyObject {
    /// The number of bytes written so far.
    var byteCount: Int { get }
    /// Returns false for a frame that the format drops, which therefore need not be rendered.
    func wants(frame index: Int) -> Bool
    /// Adds a frame. `changes` must cover every pixel that differs from the previously added frame.
    func add(frame index: Int, _ bitmap: Bitmap, changes: [PixelRect]) throws(SystemFailure)
    func finish() throws(SystemFailure)
}

extension FrameWriter {
    package func wants(frame index: Int) -> Bool { true }
}

/// The settings that all export formats share.
package struct ExportSettings: Sendable {
    package var schedule: FrameSchedule
    /// True if every pixel of every frame is opaque.
    package var isOpaque: Bool
    /// The quality from 1 to 100, or nil for the format's default.
    package var quality: Int?
    /// The number of times that the animation plays, or 0 to loop forever.
    package var loopCount: Int = 0
    package var threads: Int = 1

    package init(schedule: FrameSchedule, isOpaque: Bool) {
        self.schedule = schedule
        self.isOpaque = isOpaque
    }
}
