import LaminaArchive
import LaminaGraphics
import LaminaMedia
import LaminaRuntime
import LaminaWebExport
import SceneTestSupport
import TestSupport
import Testing

/// A page has no SVG parser, so it has to carry the elements that a transition matches.
struct PreparedElementTests {
    /// A browser that decodes no image, so that only shapes show.
    private final class BlindHost: MediaHost {
        func drawImage(_ number: Int, in frame: Rect, on bitmap: Bitmap) {}
        func width(of text: String, in font: Font) -> Double { 0 }
        func draw(_ text: String, in font: Font, at origin: Point, on bitmap: Bitmap) {}
    }

    @Test(arguments: ["", ", parts: {Card: {fill: teal}}"])
    func aPageMovesThemAsTheWindowDoes(parts: String) throws {
        let original = try scene(
            """
            size: [200, 200]
            screens: {one: {image: small.svg\(parts)}, two: {image: large.svg}}
            scripts: {run: [{push: two, transition: smart}]}
            """, path: projectRoot.appending(path: "Tests/Product/Cases/feature-combinations/scene.yaml").path)
        let contents = PageContents(media: original.media, density: 1)
        #expect(contents.add(original, named: "scene", layouts: []).isEmpty)
        let media = PreparedMedia(archive: try contents.finish(), host: BlindHost())
        let pictures = [original, media.scene(archive: contents.entries[0].layouts[0].archive)].map { scene in
            let simulation = Simulation(scene, script: scene.scripts[0])
            simulation.wait(0.12)
            return simulation.picture()
        }
        #expect(pictures[0].worstError(from: pictures[1]) <= 1)
    }
}
