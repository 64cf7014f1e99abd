import LaminaGraphics
import LaminaSystem

/// Turns frames into a file.
package protocol FrameWriter: AnyObject {
    /// What has been written so far.
    var byteCount: Int { get }
    /// False for a frame that the format has no room for, which then need not be drawn.
    func wants(frame index: Int) -> Bool
    /// `changes` hold all pixels that differ from the last frame that was added.
    func add(frame index: Int, _ bitmap: Bitmap, changes: [PixelRect]) throws(SystemFailure)
    func finish() throws(SystemFailure)
}

extension FrameWriter {
    package func wants(frame index: Int) -> Bool { true }
}

/// What the formats have in common.
package struct Encoding: Sendable {
    package var schedule: FrameSchedule
    /// Whether every pixel of every frame is.
    package var isOpaque: Bool
    /// From 1 to 100; nil for the format's own default.
    package var quality: Int?
    /// How many times it plays; 0 for ever.
    package var loops: Int = 0
    package var threads: Int = 1

    package init(schedule: FrameSchedule, isOpaque: Bool) {
        self.schedule = schedule
        self.isOpaque = isOpaque
    }
}
