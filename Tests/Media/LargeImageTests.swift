import Foundation
import LaminaGraphics
import SceneTestSupport
import TestSupport
import Testing

/// These tests use images of a megapixel and more. Pillow writes them, and shrinks them for comparison.
struct LargeImageTests {
    private let folder: Folder

    init() throws { folder = try Folder() }

    /// Neither side divides by two, and the waves show a shift of a fraction of a pixel.
    @Test(arguments: [("JPEG", 1), ("JPEG", 3), ("JPEG", 6), ("PNG", 1), ("WEBP", 1)])
    func aPhotoLooksTheSameAtAnySize(format: String, orientation: Int) throws {
        let errors = try folder.python(
            """
            import subprocess, numpy as np
            from PIL import Image, ImageOps
            y, x = np.mgrid[:1001, :1201]
            waves = np.dstack([np.sin(x / 25), np.sin(y / 25), np.sin((x + y) / 60)]) * 120 + 128
            exif = Image.Exif()
            exif[274] = \(orientation)
            Image.fromarray(waves.astype(np.uint8)).save('photo', '\(format)', exif=exif, quality=95, method=0)
            photo = ImageOps.exif_transpose(Image.open('photo'))
            for divisor in 8, 2:
                size = round(photo.width / divisor), round(photo.height / divisor)
                open('scene.yaml', 'w').write(f'{{size: {list(size)}, layers: [{{image: photo, fit: stretch, frame: [0, 0, 100%, 100%]}}]}}')
                subprocess.run(['\(laminaPath)', 'render', 'scene.yaml', '-o', 'out.png'], check=True)
                print(abs(np.asarray(Image.open('out.png'), int) - np.asarray(photo.resize(size, Image.BICUBIC))).mean())
            """)
        #expect(errors.split(separator: "\n").compactMap { Double($0) }.filter { $0 < 1 }.count == 2, "\(errors)")
    }

    @Test func aPhotoShownLargeHasAllItsPixels() throws {
        try folder.python(
            "import numpy as np\nfrom PIL import Image\nImage.fromarray(np.tile(np.uint8([0, 255]), (900, 500))).save('stripes.png')"
        )
        let bitmap = try picture("{size: [8, 2], layers: [{image: stripes.png}]}", path: folder["scene.yaml"])
        #expect(bitmap.worstError { Int($0.x) % 2 == 0 ? SIMD4(0, 0, 0, 255) : SIMD4(repeating: 255) } == 0)
    }

    @Test func aPhotoDeletedAfterLoadingStillShows() throws {
        try folder.python("from PIL import Image\nImage.new('RGB', (1000, 900), 'red').save('red.png')")
        let simulation = try simulate("{size: [8, 2], layers: [{image: red.png}]}", path: folder["scene.yaml"])
        try folder.write("half a save", to: "red.png")
        #expect(simulation.picture().worstError { _ in SIMD4(255, 0, 0, 255) } == 0)
    }

    @Test(.disabled(if: isSanitized)) func thirtyThumbnailsOfTwelveMegapixelsTakeLittleMemory() throws {
        try folder.write(
            "layers: [{repeat: 30, image: '${index}.jpg', frame: ['mod(index, 4) * 96', 'floor(index / 4) * 96', 90, 90]}]"
        )
        let megabytes = try folder.python(
            """
            import os, subprocess
            subprocess.run(['/usr/bin/python3', '-c', "from PIL import Image; Image.new('RGB', (4000, 3000), 'teal').save('0.jpg')"])
            for index in range(1, 30): os.link('0.jpg', f'{index}.jpg')
            _, status, usage = os.wait4(subprocess.Popen(['\(laminaPath)', 'render', 'scene.yaml', '--scale', '2', '-o', 'out.png']).pid, 0)
            print(usage.ru_maxrss / 1024 if status == 0 else 'failed', end='')
            """)
        #expect(try #require(Double(megabytes)) < 200)
    }
}
