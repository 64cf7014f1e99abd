import LaminaGraphics

/// The scene times at which an export's frames are sampled.
package struct FrameSchedule: Sendable {
    package let start: Time
    package let end: Time
    package var framesPerSecond: Double
    /// The playback speed, in seconds of scene time per second of output.
    package var speed: Double = 1

    package init(start: Time, end: Time, framesPerSecond: Double) {
        self.start = start
        self.end = end
        self.framesPerSecond = framesPerSecond
    }

    /// The duration of the output in seconds, after `speed` is applied.
    package var duration: Double { (end - start).seconds / speed }

    /// The number of frames, which is 1 for a still scene.
    package var count: Int { max(Int(min(duration * framesPerSecond + 1e-9, 1e15).rounded()), 1) }

    /// Adjusts `speed` so that a loop lasts a whole number of frames, making the step across the loop point the same as
    /// all others.
    package mutating func stretchToWholeFrames() {
        if end > start { speed = (end - start).seconds * framesPerSecond / Double(count) }
    }

    /// Returns the scene time of a frame. A fractional index gives a time between two frames.
    package func time(ofFrame index: Double) -> Time { start + Time(seconds: index * speed / framesPerSecond) }
}
