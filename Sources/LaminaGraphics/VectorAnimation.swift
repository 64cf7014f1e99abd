/// An animation loaded from a file, such as Lottie, that produces a layer tree for any frame.
package protocol VectorAnimation: AnyObject, Sendable {
    var size: Size { get }
    var framesPerSecond: Double { get }
    /// The range of frame numbers. The upper bound is the end of the last frame.
    var frames: ClosedRange<Double> { get }
    var markers: [(name: String, frames: ClosedRange<Double>)] { get }
    /// Descriptions of features in the file that are not drawn, each worded to follow the file's name.
    var unsupportedFeatures: [String] { get }

    /// Returns a function that builds the layer tree for a frame. It reuses static layers between frames, so each
    /// caller needs its own.
    func makeRenderer() -> (_ frame: Double) -> Layer
}
