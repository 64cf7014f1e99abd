import Foundation
import LaminaGraphics
import LaminaMedia
import LaminaRuntime
import Testing

/// Each scene in `scenes/` against a stored strip of five instants: light above, dark below.
///
/// The strips are this program's own output, so they show changes, not that it is right. To accept a change, delete
/// the strip, run the test, which writes a new one and fails, and look at it.
struct SampleTests {
    static let names: [String] =
        ((try? FileManager.default.contentsOfDirectory(atPath: projectRoot.appending(path: "scenes").path)) ?? [])
        .filter { $0.hasSuffix(".yaml") }.map { String($0.dropLast(5)) }.sorted()

    @Test(arguments: names)
    func itsScriptsPass(name: String) throws {
        let result = try Folder().lamina("test", projectRoot.appending(path: "scenes/\(name).yaml").path)
        #expect(result.status == 0 && result.errors.isEmpty && result.output.contains(": demo"), "\(result.errors)")
    }

    @Test(arguments: names)
    func itLooksAsItDid(name: String) throws {
        let scene = try sampleScene(name, scale: 0.4)
        let script = try #require(scene.scripts.first)
        let rows = [false, true].map { isDark in
            let simulation = Simulation(scene, script: script, isDark: isDark)
            return [0, 0.13, 0.4, 0.62, 0.88].map { share in
                simulation.advance(to: Time(seconds: script.duration.seconds * share))
                return simulation.picture()
            }
        }
        let (width, height) = (rows[0][0].width, rows[0][0].height)
        let strip = Bitmap(width: width * 5, height: height * 2)
        for y in 0..<strip.height {
            for x in 0..<strip.width { strip[x, y] = rows[y / height][x / width][x % width, y % height] }
        }
        let file = projectRoot.appending(path: "Tests/Samples/Pictures/\(name).png")
        guard let picture = try? SystemMedia().picture(atPath: file.path), case .pixels(let stored) = picture.source
        else {
            try Data(PNG.encode(strip)).write(to: file)
            Issue.record("wrote a new \(file.lastPathComponent)")
            return
        }
        try #require(stored.bounds == strip.bounds)
        #expect(strip.worstError { stored.color(Int($0.x), Int($0.y)) } <= 12)
    }
}
