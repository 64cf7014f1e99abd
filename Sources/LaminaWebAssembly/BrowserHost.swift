import CHost
import LaminaArchive
import LaminaGraphics

/// Has the page decode images and draw text.
final class BrowserHost: MediaHost {
    func drawImage(_ number: Int, in frame: Rect, on bitmap: Bitmap) {
        var target = HostBitmap(bitmap)
        host_drawImage(Int32(number), frame.minimum.x, frame.minimum.y, frame.size.x, frame.size.y, &target)
        premultiply(bitmap)
    }

    func width(of text: String, in font: Font) -> Double { host_measureText(text, json(of: font)) }

    func draw(_ text: String, in font: Font, at origin: Point, on bitmap: Bitmap) {
        var target = HostBitmap(bitmap)
        host_drawText(text, json(of: font), origin.x, origin.y, &target)
        premultiply(bitmap)
    }

    private func json(of font: Font) -> String {
        JSON([
            ("family", .text(font.family)), ("size", .number(font.size)), ("weight", JSON(font.weight)),
            ("isItalic", .boolean(font.isItalic)), ("language", .text(font.language)),
        ]).serialized(levels: 0)
    }

    private func premultiply(_ bitmap: Bitmap) {
        for y in 0..<bitmap.height {
            let row = bitmap.row(y)
            guard row.reduce(UInt32.max, &) >> 24 != 255 else { continue }
            for x in row.indices { row[x] = row[x].premultiplied }
        }
    }
}

extension HostBitmap {
    init(_ bitmap: Bitmap) {
        self.init(
            pixels: bitmap.base, width: Int32(bitmap.width), height: Int32(bitmap.height), stride: Int32(bitmap.stride))
    }
}
