import LaminaCompositor
import LaminaGraphics

/// Composites the window's image: the UI over the scenes that show through its holes. Each scene has its own
/// compositor, so its pixels match those of an export.
final class WindowCompositor {
    /// A rendered scene and its position in the window.
    struct Inset {
        let bitmap: Bitmap
        /// The position of the top left corner, in window pixels.
        let origin: Point
        let damage: [PixelRect]

        fileprivate func windowRect(_ area: PixelRect) -> PixelRect { PixelRect(covering: area.rect.moved(by: origin)) }
    }

    private let compositor: Compositor
    private var bitmap: Bitmap = Bitmap(width: 0, height: 0)
    private var lastFrames: [PixelRect] = []

    init(options: Compositor.Options) { compositor = Compositor(options: options) }

    func draw(_ chrome: Layer, over insets: [Inset], in viewport: Viewport) -> (bitmap: Bitmap, changes: [PixelRect]) {
        let scale = Transform(scale: Size(repeating: viewport.density))
        var changes = compositor.draw(
            RenderScene(
                root: chrome, background: .zero, transform: scale, width: Int(viewport.pixels.x),
                height: Int(viewport.pixels.y)))
        let top = compositor.bitmap
        let frames = insets.map { $0.windowRect($0.bitmap.bounds) }
        if bitmap.bounds != top.bounds { bitmap = Bitmap(width: top.width, height: top.height) }
        changes += frames == lastFrames ? insets.flatMap { $0.damage.map($0.windowRect) } : frames
        changes = changes.map(top.bounds.intersection).filter { !$0.isEmpty }
        lastFrames = frames
        for area in changes {
            bitmap.copy(area, from: top)
            for (inset, frame) in zip(insets, frames) {
                composite(inset.bitmap, at: frame, under: area.intersection(frame))
            }
        }
        return (bitmap, changes)
    }

    /// Composites a scene's bitmap, positioned at `frame`, underneath the window's pixels in `area`.
    private func composite(_ picture: Bitmap, at frame: PixelRect, under area: PixelRect) {
        guard !area.isEmpty else { return }
        for y in area.top..<area.bottom {
            let row = bitmap.row(y)
            let below = picture.row(y - frame.top)
            for x in area.left..<area.right {
                let over = row[x]
                let under = below[x &- frame.left]
                // The weight is in 256ths, so that a transparent pixel leaves the one below exactly as it is.
                let inverseAlpha = 256 &- over >> 24
                row[x] =
                    over
                    &+ (((under & 0xFF_00FF) &* inverseAlpha) >> 8 & 0xFF_00FF
                        | ((under >> 8 & 0xFF_00FF) &* inverseAlpha)
                            & 0xFF00_FF00)
            }
        }
    }
}
