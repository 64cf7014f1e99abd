import LaminaGraphics

/// Which instants an export shows.
package struct FrameSchedule: Sendable {
    package let start: Time
    package let end: Time
    package var framesPerSecond: Double
    /// The scene's seconds for each of the export's.
    package var speed: Double = 1

    package init(start: Time, end: Time, framesPerSecond: Double) {
        self.start = start
        self.end = end
        self.framesPerSecond = framesPerSecond
    }

    /// In the export's own seconds.
    package var length: Double { (end - start).seconds / speed }

    /// A still scene is one frame.
    package var count: Int { max(Int(min(length * framesPerSecond + 1e-9, 1e15).rounded()), 1) }

    /// Stretches a loop by part of a frame, so that the step over its seam is like every other.
    package mutating func stretchToWholeFrames() {
        if end > start { speed = (end - start).seconds * framesPerSecond / Double(count) }
    }

    /// A fraction of a frame gives an instant between two.
    package func time(ofFrame index: Double) -> Time { start + Time(seconds: index * speed / framesPerSecond) }
}
