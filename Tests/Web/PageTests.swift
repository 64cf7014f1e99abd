import Foundation
import LaminaCompositor
import LaminaGraphics
import LaminaMedia
import LaminaModel
import LaminaRuntime
import LaminaWebExport
import TestSupport
import Testing

/// These tests open exported pages in a real Chromium. `pages.py` has the visits.
@Suite(.serialized) struct PageTests {
    private let folder: Folder

    init() throws { folder = try Folder() }

    private func visit(_ name: String) throws {
        let script = projectRoot.appending(path: "Tests/Web/pages.py").path
        let result = try folder.run(["/usr/bin/python3", "-B", script, name, laminaPath], within: 600)
        #expect(result.status == 0, "\(result.output) \(result.errors)")
    }

    /// Faults of 32 bits are silent, so each scene is set beside the native run: early, late, and after three hours.
    @Test(arguments: Corpus.allCases) func aPageShowsWhatTheWindowDoes(corpus: Corpus) throws {
        let media = SystemMedia()
        var options = PageWriter.Options()
        options.density = 1
        let writer = PageWriter(media: media, options: options)
        var instants: [JSON] = []
        for (name, scene) in try corpus.scenes(media: media) {
            _ = writer.add(scene, named: name, layouts: [])
            let simulation = Simulation(scene, script: scene.scripts.first)
            let length = max(simulation.script?.duration.seconds ?? 0, 1)
            for seconds in [0.219 * length, 0.707 * length, 11_234.567].map({ ($0 * 1000).rounded() / 1000 }).sorted() {
                // A scene that keeps itself busy with timers would take too long to get there.
                guard seconds < length || Self.comesToRest(scene) else { continue }
                simulation.advance(to: Time(seconds: seconds))
                let file = "\(instants.count).png"
                try Data(PNG.encode(Self.picture(of: simulation), favorsSpeed: true)).write(
                    to: URL(filePath: folder[file]))
                instants.append(
                    JSON([
                        ("scene", .text(name)), ("at", .number(seconds)), ("picture", .text(file)),
                        ("inspect", simulation.inspect()),
                        ("hasImages", .boolean(Self.hasImages(simulation.frame().root))),
                    ]))
            }
        }
        let player = try Data(contentsOf: projectRoot.appending(path: ".build/wasm/player.wasm.gz"))
        try Data(writer.page(title: "all", player: [UInt8](player))).write(to: URL(filePath: folder["all.html"]))
        try folder.write(JSON.list(instants).serialized(), to: "instants.json")
        try visit("equality")
    }

    private static func comesToRest(_ scene: Scene) -> Bool {
        let simulation = Simulation(scene, script: scene.scripts.first)
        simulation.advance(to: (simulation.script?.duration ?? .zero) + Time(seconds: 10))
        return simulation.nextEventTime == .never
    }

    private static func picture(of simulation: Simulation) -> Bitmap {
        let frame = simulation.frame()
        let size = simulation.scene.size.rounded(.toNearestOrAwayFromZero)
        let compositor = Compositor(options: Compositor.Options(threads: 1))
        compositor.draw(
            RenderScene(
                root: frame.root, background: frame.background + (1 - frame.background.w), transform: .identity,
                width: Int(size.x), height: Int(size.y)))
        return compositor.bitmap
    }

    private static func hasImages(_ layer: Layer) -> Bool {
        switch layer.content {
        case .image: return true
        case .text(let text) where text.shaped.runs.contains(where: \.hasPictures): return true
        case .tree(let inner, _) where hasImages(inner): return true
        default: return layer.children.contains(where: hasImages) || layer.mask.map(hasImages) == true
        }
    }

    @Test func aPhoneIsFilledAndTakesTouches() throws { try visit("phone") }
    @Test func aDesktopHasTheBarTheWheelAndKeys() throws { try visit("desktop") }
    @Test func mediaThatNoScriptShowsAreCarried() throws { try visit("media") }
    @Test func aPageTellsNothingElse() throws { try visit("privacy") }
    @Test func aFolderBecomesAGallery() throws { try visit("gallery") }

    @Test func aFileThatCannotBeKnownGetsAWarning() throws {
        try folder.write("{state: {name: ''}, layers: [{input: name}, {image: '${name}'}]}")
        let result = try folder.lamina("export", "scene.yaml", "-o", "a.HTML")
        #expect(result.status == 0)
        #expect(result.errors.contains(/scene.yaml:1:\d+: warning: this file's name is only known as the scene runs/))
    }

    @Test func theOptionsOfAnAnimationAreRefused() throws {
        try folder.write("layers: [{fill: red}]")
        let result = try folder.lamina("export", "scene.yaml", "-o", "a.html", "--fps", "20")
        #expect(result.status == 2 && result.errors.contains("--fps is not for html"))
        #expect(try folder.lamina("export", "scene.yaml", "-o", "scene.yaml", "--format", "html").status == 2)
        #expect(folder.names == ["scene.yaml"])
    }
}
