import LaminaGraphics
import LaminaMedia
import SceneTestSupport
import TestSupport
import Testing

/// Pillow writes the files.
struct ImageMetadataTests {
    private func picture(_ code: String) throws -> (picture: Picture, bitmap: Bitmap) {
        let folder = try Folder()
        try folder.python("import struct\nfrom PIL import Image\n" + code)
        let picture = try SystemMedia().picture(atPath: folder["a"])
        return (picture, try #require(ImageDecoder.bitmap(inFileAtPath: folder["a"])))
    }

    /// The expected colours come from the matrices of BT.2087 and Display P3, and from the curves' formulas.
    @Test(arguments: [
        ("9, 13", "120, 150, 90", SIMD3<Double>(99, 154, 80)), ("12, 13", "200, 100, 50", SIMD3(215, 93, 31)),
        ("1, 8", "55, 55, 55", SIMD3(128, 128, 128)), ("9, 16", "128, 128, 128", SIMD3(181, 181, 181)),
        ("2, 2", "200, 100, 50", SIMD3(200, 100, 50)),
    ])
    func codePointsNameTheColourSpace(codes: String, stored: String, expected: SIMD3<Double>) throws {
        let (_, bitmap) = try picture(
            """
            import zlib
            Image.new('RGB', (2, 2), (\(stored))).save('a', 'PNG')
            data, chunk = open('a', 'rb').read(), b'cICP' + bytes([\(codes), 0, 1])
            open('a', 'wb').write(data[:33] + struct.pack('>I', 4) + chunk + struct.pack('>I', zlib.crc32(chunk)) + data[33:])
            """)
        #expect(bitmap.worstError { _ in SIMD4(expected, 255) } <= 2)
    }

    @Test func everyFrameOfAnAPNGIsTurnedUpright() throws {
        let (picture, first) = try picture(
            """
            frames = [Image.new('RGB', (4, 2), colour) for colour in ('red', 'blue')]
            for frame in frames: frame.putpixel((0, 0), (0, 255, 0))
            exif = Image.Exif()
            exif[0x112] = 6
            frames[0].save('a', 'PNG', save_all=True, append_images=frames[1:], duration=100, exif=exif)
            """)
        #expect(picture.size == Size(2, 4))
        #expect([first[1, 0], first[0, 0]] == [0xFF00_FF00, 0xFF00_00FF])
        guard case .pixels(let second) = try #require(picture.extras.animation).frame(1).source else {
            Issue.record("the second frame has no pixels")
            return
        }
        #expect([second[1, 0], second[0, 3]] == [0xFF00_FF00, 0xFFFF_0000])
    }

    @Test func aGIFsScreenGrowsToHoldItsFirstFrame() throws {
        let (picture, bitmap) = try picture(
            """
            Image.new('RGB', (30, 20), 'blue').save('a', 'GIF')
            data = open('a', 'rb').read()
            open('a', 'wb').write(data[:6] + struct.pack('<HH', 5, 0) + data[10:])
            """)
        #expect(picture.size == Size(30, 20))
        #expect(bitmap[29, 19] == 0xFFFF_0000)
    }

    @Test func iconsHaveTheNamesOfTheFontsLigatures() throws {
        let names = try Folder().python(
            """
            import subprocess
            from fontTools.ttLib import TTFont
            font = TTFont(subprocess.check_output(['fc-match', '-f', '%{file}', 'Material Icons:fontformat=TrueType'], text=True))
            letters = {glyph: chr(code) for code, glyph in sorted(font.getBestCmap().items())}
            for first, ligatures in font['GSUB'].table.LookupList.Lookup[0].SubTable[0].ligatures.items():
                for ligature in ligatures: print(''.join(letters[glyph] for glyph in [first] + ligature.Component))
            """)
        let icons = try SystemMedia().icons().characters
        #expect(Set(icons.keys) == Set(names.split(separator: "\n").map(String.init)))
        #expect(icons["favorite"] == "\u{E87D}")
    }
}
