import LaminaGraphics

/// What the browser does for a page's media. Lengths are in pixels, and each bitmap is clear when it is handed over.
package protocol MediaHost: AnyObject, Sendable {
    /// Draws one of the page's image files, stretched over `frame`.
    func drawImage(_ number: Int, in frame: Rect, on bitmap: Bitmap)
    func width(of text: String, in font: Font) -> Double
    /// Draws text in black, from the left end of its baseline.
    func draw(_ text: String, in font: Font, at origin: Point, on bitmap: Bitmap)
}
