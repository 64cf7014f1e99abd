import LaminaGraphics
import LaminaMedia
import LaminaSystem

package func encodePNG(_ bitmap: Bitmap, area: PixelRect? = nil, hasAlpha: Bool? = nil) throws(SystemFailure) -> [UInt8]
{
    do { return try PNG.encode(bitmap, area: area, hasAlpha: hasAlpha) } catch {
        throw SystemFailure("a frame \(error.reason)")
    }
}
