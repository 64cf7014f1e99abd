import Foundation
import LaminaGraphics
import LaminaMedia
import LaminaRuntime
import SceneTestSupport
import TestSupport
import Testing

/// Each scene in `scenes/` against a stored strip of five instants: light above, dark below.
///
/// Their text is set in DejaVu Sans, since Inter's letters differ from one release of Debian to the next.
/// The strips are this program's own output, so they show changes, not that it is right. To accept a change, delete
/// the strip, run the tests with `LAMINA_UPDATE=1`, and look at the new one.
struct SampleTests {

    @Test(arguments: Checkout.sampleNames)
    func itsScriptsPass(name: String) throws {
        let result = try Folder().lamina("test", projectRoot.appending(path: "scenes/\(name).yaml").path)
        #expect(result.status == 0, "\(result.errors)")
        #expect(result.errors.isEmpty, "\(result.errors)")
        #expect(result.output.contains(": demo"), "\(result.errors)")
    }

    @Test(arguments: Checkout.sampleNames)
    func itLooksAsItDid(name: String) throws {
        let isWide = try sampleScene(name, scale: 1, media: StableFontMedia()).size.x > 1000
        let scene = try sampleScene(name, scale: isWide ? 0.15 : 0.4, media: StableFontMedia())
        let script = try #require(scene.scripts.first)
        let rows = [false, true].map { isDark in
            let simulation = Simulation(scene, script: script, isDark: isDark)
            return [0, 0.13, 0.4, 0.62, 0.88].map { share in
                simulation.advance(to: Time(seconds: script.duration.seconds * share))
                return simulation.picture()
            }
        }
        let strip = Bitmap.sheet(of: rows)
        let file = projectRoot.appending(path: "Tests/Product/Samples/Pictures/\(name).png")
        if Checkout.mayBeUpdated, !FileManager.default.fileExists(atPath: file.path) {
            try Data(PNG.encode(strip)).write(to: file)
        }
        guard case .pixels(let stored) = try SystemMedia().picture(atPath: file.path).source else {
            Issue.record("\(file.lastPathComponent) holds no pixels")
            return
        }
        try #require(stored.bounds == strip.bounds)
        // Versions of librsvg smooth the edges of text a little differently.
        #expect(strip.worstError(from: stored) <= 20)
    }
}
