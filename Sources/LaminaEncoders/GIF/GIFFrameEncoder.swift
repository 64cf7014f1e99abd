import LaminaGraphics

/// Encodes the pixels that changed since the previous frame, with a palette fitted to just those pixels. Pixels that
/// did not change in the scene are left as they are.
protocol GIFFrameEncoder {
    /// The number of frames that the history must keep.
    var historyLength: Int { get }
    /// Takes the frame of age 1 in `history`, and returns the frames that are now complete.
    func encode(from history: FrameHistory, start: Int) -> [GIFFrame]
    /// Returns the remaining frames.
    func finish() -> [GIFFrame]
}

/// An image and its start time in hundredths of a second. It replaces an earlier frame with the same start time.
struct GIFFrame {
    let image: GIFImage
    let start: Int
}
