/// An animation from a file, which gives a layer tree for any instant.
package protocol Movie: AnyObject, Sendable {
    var size: Size { get }
    var framesPerSecond: Double { get }
    /// The upper bound is the end of the last frame.
    var frames: ClosedRange<Double> { get }
    var markers: [(name: String, frames: ClosedRange<Double>)] { get }
    /// What the file holds that is not drawn, in words that follow its name.
    var omissions: [String] { get }

    /// It keeps the layers of what is still from one frame to the next, so each user needs its own.
    func makeProjector() -> (_ frame: Double) -> Layer
}
