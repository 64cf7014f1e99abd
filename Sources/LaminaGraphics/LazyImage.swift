/// A large image of which only a small preview stays in memory. It is decoded again when it is shown larger than that.
package struct LazyImage: Sendable {
    /// The image decoded at full size, or at a half, a quarter or an eighth of it.
    package struct Downsampled: Sendable {
        package let bitmap: Bitmap
        package let divisor: Int
        /// The area of the bitmap that the image covers. It falls short by part of a pixel where a side does not divide
        /// evenly.
        package let area: Rect

        package init(_ bitmap: Bitmap, divisor: Int = 1, area: Rect? = nil) {
            self.bitmap = bitmap
            self.divisor = divisor
            self.area = area ?? Rect(size: bitmap.size)
        }

        /// The size of the original image, in pixels.
        package var fullSize: Size { area.size * Double(divisor) }
    }

    package let preview: Downsampled
    /// Decodes the file at its size divided by `divisor`. Returns nil if the file has changed.
    package let decode: @Sendable (_ divisor: Int) -> Downsampled?

    package init(preview: Downsampled, decode: @escaping @Sendable (_ divisor: Int) -> Downsampled?) {
        self.preview = preview
        self.decode = decode
    }
}
