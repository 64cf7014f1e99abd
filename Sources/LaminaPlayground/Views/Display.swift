import LaminaCompositor
import LaminaGraphics

/// Puts the window's picture together: the interface, over the scenes that show through its holes. Each scene has a
/// compositor of its own, so its pixels are those of an export.
final class Display {
    struct Inset {
        let bitmap: Bitmap
        /// In the window's pixels.
        let corner: Point
        let changes: [PixelRect]

        fileprivate func placed(_ area: PixelRect) -> PixelRect { PixelRect(covering: area.rect.moved(by: corner)) }
    }

    private let compositor: Compositor
    private var bitmap: Bitmap = Bitmap(width: 0, height: 0)
    private var lastPlaces: [PixelRect] = []

    init(options: Compositor.Options) { compositor = Compositor(options: options) }

    func draw(_ interface: Layer, over insets: [Inset], in viewport: Viewport) -> (bitmap: Bitmap, changes: [PixelRect])
    {
        let scale = Transform(scale: Size(repeating: viewport.density))
        var changes = compositor.draw(
            Stage(
                root: interface, background: .zero, transform: scale, width: Int(viewport.pixels.x),
                height: Int(viewport.pixels.y)))
        let top = compositor.bitmap
        let places = insets.map { $0.placed($0.bitmap.bounds) }
        if bitmap.bounds != top.bounds { bitmap = Bitmap(width: top.width, height: top.height) }
        changes += places == lastPlaces ? insets.flatMap { $0.changes.map($0.placed) } : places
        changes = changes.map(top.bounds.intersection).filter { !$0.isEmpty }
        lastPlaces = places
        for area in changes {
            bitmap.copy(area, from: top)
            for (inset, place) in zip(insets, places) { lay(inset.bitmap, at: place, under: area.intersection(place)) }
        }
        return (bitmap, changes)
    }

    private func lay(_ picture: Bitmap, at place: PixelRect, under area: PixelRect) {
        guard !area.isEmpty else { return }
        for y in area.top..<area.bottom {
            let row = bitmap.row(y)
            let below = picture.row(y - place.top)
            for x in area.left..<area.right {
                let over = row[x]
                let under = below[x &- place.left]
                // In 256ths, so that a clear pixel leaves what is below as it is.
                let rest = 256 &- over >> 24
                row[x] =
                    over
                    &+ (((under & 0xFF_00FF) &* rest) >> 8 & 0xFF_00FF | ((under >> 8 & 0xFF_00FF) &* rest)
                        & 0xFF00_FF00)
            }
        }
    }
}
