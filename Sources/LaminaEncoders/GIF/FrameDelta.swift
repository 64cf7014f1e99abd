import LaminaGraphics

/// A frame to encode, with its neighbours in time. Transparent pixels are 0.
struct FrameDelta: Sendable {
    let new: Bitmap
    let old: Bitmap
    /// The frame after `new`, which shows the pixels that are about to rest.
    let next: Bitmap
    /// The area to encode, which covers every pixel that differs between `old` and `new`.
    let area: PixelRect
}

/// The same row of each bitmap that the encoder reads.
struct FrameRow {
    let y: Int
    let new: UnsafeMutablePointer<UInt32>
    let old: UnsafeMutablePointer<UInt32>
    let next: UnsafeMutablePointer<UInt32>
    /// What the GIF currently displays, which the encoder updates.
    let displayed: UnsafeMutablePointer<UInt32>

    init(_ y: Int, of delta: FrameDelta, displayed: Bitmap) {
        self.y = y
        new = delta.new.base + y * delta.new.stride
        old = delta.old.base + y * delta.old.stride
        next = delta.next.base + y * delta.next.stride
        self.displayed = displayed.base + y * displayed.stride
    }
}
