import Foundation
import LaminaGraphics
import LaminaMedia
import LaminaScene
import SceneTestSupport
import TestSupport
import Testing

/// The files are written, and the expected pixels read back, by Pillow and ImageMagick.
struct ImageTests {
    private let folder: Folder

    init() throws {
        folder = try Folder()
        try folder.python(
            """
            from PIL import Image
            base = Image.new('RGB', (48, 32))
            base.putdata([(x * 5, y * 7, 200 - x * 3) for y in range(32) for x in range(48)])
            base.save('base.png')
            """)
    }

    private func show(_ name: String, size: String, keys: String = "") throws -> Bitmap {
        try picture(
            "{size: \(size), background: clear, layers: [{image: \(name), \(keys)}]}", path: folder["scene.yaml"])
    }

    private func expectPillowAgrees(on name: String, within tolerance: Double) throws {
        let code =
            "from PIL import Image, ImageOps\nimage = ImageOps.exif_transpose(Image.open('\(name)')).convert('RGBA').convert('RGBa')"
        let numbers = try folder.python(code + "\nprint(*image.size, *image.tobytes())").split(
            whereSeparator: \.isWhitespace
        ).compactMap { Double($0) }
        let error = try show(name, size: "[\(numbers[0]), \(numbers[1])]").worstError { center in
            let start = 2 + (Int(center.y) * Int(numbers[0]) + Int(center.x)) * 4
            return SIMD4(numbers[start..<start + 4])
        }
        #expect(error <= tolerance)
    }

    /// Each is saved under a name that says nothing of its kind.
    @Test(arguments: [
        "convert('L').save(f, 'PNG')", "convert('P').save(f, 'PNG', transparency=0)", "convert('1').save(f, 'PNG')",
        "convert('LA').save(f, 'PNG')",
        "save(f, 'JPEG')", "save(f, 'JPEG', progressive=True)", "convert('L').save(f, 'JPEG')",
        "convert('CMYK').save(f, 'JPEG')",
        "save(f, 'WEBP')", "convert('RGBA').point(lambda v: v // 2).save(f, 'WEBP', lossless=True)",
    ])
    func everyKindDecodesAsPillowReadsIt(save: String) throws {
        try folder.python("from PIL import Image\nf = 'picture.dat'\nImage.open('base.png').\(save)")
        try expectPillowAgrees(on: "picture.dat", within: 1)
    }

    @Test func sixteenBitAndInterlacedPNGsKeepTheirColours() throws {
        try folder.tool(
            "convert", "base.png", "-interlace", "PNG", "-define", "png:exclude-chunks=all", "PNG48:deep.png")
        #expect(try show("deep.png", size: "[48, 32]").pixels == show("base.png", size: "[48, 32]").pixels)
    }

    @Test(arguments: 2...8)
    func aPhonesRotationIsUndone(orientation: Int) throws {
        try folder.python(
            "from PIL import Image\nexif = Image.Exif()\nexif[274] = \(orientation)\nImage.open('base.png').save('turned.jpg', exif=exif)"
        )
        try expectPillowAgrees(on: "turned.jpg", within: 1)
    }

    @Test(arguments: [17, 50, 93, 140])
    func fineStripesShrinkToGrey(side: Int) throws {
        try folder.python(
            "from PIL import Image\nimage = Image.new('L', (400, 400))\nimage.putdata([i % 2 * 255 for i in range(160000)])\nimage.save('stripes.png')"
        )
        let bitmap = try show("stripes.png", size: "[\(side - 4), 8]", keys: "frame: [-2, 0, \(side), \(side)]")
        #expect(bitmap.worstError { _ in SIMD4(127.5, 127.5, 127.5, 255) } <= 8)
    }

    @Test func anSVGIsSharpAtAnySizeAndLoadsNoOtherFile() throws {
        let parts =
            "<rect width='1' height='2' fill='red'/><image x='1' width='1' height='2' href='file://\(folder["base.png"])'/>"
        try folder.write("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'>\(parts)</svg>", to: "half.svg")
        #expect(
            try show("half.svg", size: "[200, 200]", keys: "width: 200").worstError {
                $0.x < 100 ? SIMD4(255, 0, 0, 255) : .zero
            } == 0)
        #expect(try show("half.svg", size: "[4, 4]", keys: "width: 4, tint: blue").color(0, 0) == SIMD4(0, 0, 255, 255))
    }

    @Test(arguments: [
        ("open(f, 'wb').write(open('base.png', 'rb').read()[:60])", "damaged PNG"),
        ("open(f, 'w').write('hello')", "not a PNG, JPEG, WebP or SVG"),
        ("Image.open('base.png').save(f, 'JPEG'); open(f, 'r+b').truncate(700)", "damaged JPEG"),
        ("open(f, 'w').write('<svg')", "damaged SVG"),
        ("Image.open('base.png').save(f, 'WEBP'); open(f, 'r+b').truncate(60)", "damaged WebP"),
        ("Image.new('1', (20000, 2)).save(f, 'PNG')", "over the limit"),
    ])
    func aBadFileIsAnErrorAtItsLine(make: String, words: String) throws {
        try folder.python("from PIL import Image\nf = 'bad.img'\n\(make)")
        let error = try #require(
            load("layers:\n  - x: 1\n    image: bad.img", path: folder["scene.yaml"]).diagnostics.first)
        #expect(error.location.line == 3, "\(error)")
        #expect(error.message.contains(words), "\(error)")
    }
}
