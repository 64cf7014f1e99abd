import LaminaEncoders
import LaminaGraphics

/// A rendered image of a scene at one instant.
public struct Frame: Sendable {
    private let bitmap: Bitmap

    init(_ drawn: Bitmap) {
        bitmap = Bitmap(width: drawn.width, height: drawn.height)
        bitmap.copy(drawn.bounds, from: drawn)
    }

    /// The width in pixels.
    public var width: Int { bitmap.width }

    /// The height in pixels.
    public var height: Int { bitmap.height }

    /// The pixels as 8-bit sRGB red, green, blue and straight (unpremultiplied) alpha, row by row from the top. Each
    /// access makes a copy.
    public var rgba: [UInt8] { bitmap.elements.map(\.unpremultiplied.littleEndian).withUnsafeBytes(Array.init) }

    /// Encodes the frame as a PNG file and returns its bytes.
    public func png() throws(LaminaError) -> [UInt8] {
        do { return try encodePNG(bitmap) } catch { throw LaminaError(error.message) }
    }
}
