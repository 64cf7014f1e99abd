import LaminaCompositor
import LaminaGraphics
import LaminaMedia
import LaminaSystem
import LaminaVector

/// Names layers for a vector document, and draws and encodes its bitmaps.
struct VectorHost: VectorDocument.Host {
    private static let jpegQuality: Int = 90

    let layers: [LayerID: DeclaredLayer]
    let options: Compositor.Options

    func name(of layer: LayerID) -> String? { layers[layer]?.name }
    func isDeclared(_ layer: LayerID) -> Bool { layers[layer] != nil }

    func draw(_ scene: RenderScene) -> Bitmap {
        let compositor = Compositor(options: options)
        compositor.draw(scene)
        return compositor.bitmap
    }

    /// A photo becomes a JPEG. Anything that a PNG holds almost as well stays exact.
    func dataURL(of bitmap: Bitmap) throws(FileFailure) -> String {
        let png = try PNG.encode(bitmap)
        guard png.count > 20_000, bitmap.isOpaque,
            let jpeg = JPEG.encode(bitmap, area: bitmap.bounds, quality: Self.jpegQuality), 3 * jpeg.count < png.count
        else { return "data:image/png;base64," + png.base64 }
        return "data:image/jpeg;base64," + jpeg.base64
    }
}
