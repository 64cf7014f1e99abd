import Foundation
import LaminaGraphics
import LaminaMedia
import LaminaModel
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

    /// Each image is saved under a name that does not reveal its format.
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

    @Test(arguments: ["3x1", "1x4", "4x2", "2x2,2x1,1x2"])
    func aJPEGMayHaveAnySampling(factors: String) throws {
        try folder.tool("convert", "base.png", "-sampling-factor", factors, "odd.jpg")
        try expectPillowAgrees(on: "odd.jpg", within: 1)
    }

    @Test(arguments: ["data[:-2]", "data[:20] + b'junk' + data[20:]", "data[:-2] + b'junk' + data[-2:] + b'more'"])
    func aSlightlyCorruptJPEGIsShown(change: String) throws {
        try folder.python(
            "from PIL import Image\nImage.open('base.png').save('good.jpg')\ndata = open('good.jpg', 'rb').read()\nopen('odd.jpg', 'wb').write(\(change))"
        )
        #expect(try show("odd.jpg", size: "[48, 32]").pixels == show("good.jpg", size: "[48, 32]").pixels)
    }

    /// The profile is sRGB's with its red and blue swapped, which no reader could show rightly by chance.
    @Test(arguments: ["PNG", "JPEG", "WEBP"])
    func coloursAreConvertedByTheEmbeddedProfile(format: String) throws {
        try folder.python(
            """
            from PIL import Image, ImageCms
            profile = ImageCms.ImageCmsProfile(ImageCms.createProfile('sRGB')).tobytes()
            profile = profile.replace(b'rXYZ', b'____').replace(b'bXYZ', b'rXYZ').replace(b'____', b'bXYZ')
            Image.new('RGB' if '\(format)' == 'JPEG' else 'RGBA', (8, 8), (200, 100, 30, 128)).save('tagged', '\(format)', icc_profile=profile, lossless=True)
            """)
        let expected: SIMD4<Double> = format == "JPEG" ? SIMD4(30, 100, 200, 255) : SIMD4(15, 50, 100, 128)
        #expect(try show("tagged", size: "[8, 8]").worstError { _ in expected } <= 2)
    }

    @Test(arguments: [
        ("a@2x.png", 24.0), ("a@3X~iphone.png", 16), ("a@1.5x.png", 32), ("a@2xl.png", 48), ("me@home.png", 48),
    ])
    func theNameGivesTheDensity(name: String, width: Double) throws {
        try folder.tool("cp", "base.png", name)
        #expect(
            try simulate("layers: [{id: a, image: '\(name)'}]", path: folder["scene.yaml"]).at(0)["a", "width"] == width
        )
    }

    @Test(arguments: [
        "'GIF', loop=0, disposal=2", "'GIF', loop=1, disposal=1", "'WEBP', loop=0, lossless=True",
        "'PNG', loop=2, disposal=1", "'PNG', loop=0, disposal=2, blend=1",
    ])
    func anAnimatedImagePlaysOnTheScenesClock(options: String) throws {
        let frames = try folder.python(
            """
            from itertools import accumulate
            from PIL import Image
            frames = [Image.new('RGBA', (12, 6)) for _ in range(4)]
            for index, frame in enumerate(frames): frame.paste(['red', 'lime', 'blue', 'white'][index], (index * 2, 2, index * 2 + 4, 6))
            frames[0].save('moving', \(options), save_all=True, append_images=frames[1:], duration=[100, 300, 50, 50])
            # A GIF's frames that are left in place show through the later ones.
            for frame in accumulate(frames, Image.alpha_composite) if \(options.hasPrefix("'GIF', loop=1") ? 1 : 0) else frames: print(*frame.tobytes())
            """
        ).split(separator: "\n").map { $0.split(separator: " ").compactMap { Double($0) } }
        let simulation = try simulate(
            "{size: [12, 6], background: clear, layers: [{image: moving}]}", path: folder["scene.yaml"])
        for (seconds, index) in [
            (0, 0), (0.099, 0), (0.1, 1), (0.42, 2), (0.49, 3), (0.5, 0), (0.65, 1),
            (1.15, options.contains("loop=0") ? 1 : 3),
        ] {
            simulation.at(seconds)
            let error = simulation.picture().worstError {
                SIMD4(frames[index].dropFirst((Int($0.y) * 12 + Int($0.x)) * 4).prefix(4))
            }
            #expect(error == 0, "at \(seconds) s")
        }
    }

    /// Half of the light is 188 in sRGB.
    @Test func aPNGsOwnGammaCounts() throws {
        try folder.python(
            """
            from PIL import Image, PngImagePlugin
            (notes := PngImagePlugin.PngInfo()).add(b'gAMA', (100_000).to_bytes(4, 'big'))
            Image.new('L', (4, 4), 128).save('a.png', pnginfo=notes)
            """)
        #expect(
            try picture("{size: [4, 4], layers: [{image: a.png}]}", path: folder["scene.yaml"]).color(1, 1).x == 188)
    }

    @Test(arguments: 2...8, ["jpg", "png"])
    func aPhonesRotationIsUndone(orientation: Int, kind: String) throws {
        try folder.python(
            "from PIL import Image\nexif = Image.Exif()\nexif[274] = \(orientation)\nImage.open('base.png').save('turned.\(kind)', exif=exif)"
        )
        try expectPillowAgrees(on: "turned.\(kind)", within: 1)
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
        ("open(f, 'w').write('hello')", "not a PNG, JPEG, WebP, GIF or SVG"),
        ("open(f, 'wb').write(b'GIF89a' + bytes(9))", "damaged GIF"),
        ("open(f, 'wb').write(bytes(4) + b'ftypheic')", "HEIC"),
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
