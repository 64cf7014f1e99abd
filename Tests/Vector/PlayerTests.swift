import Foundation
import TestSupport
import Testing

/// Other programs play the files, and must show what Lamina draws. The scenes in `exact` lose nothing in either format.
/// Those in `effects` have what some Lottie players drop.
struct PlayerTests {
    private let folder: Folder

    init() throws { folder = try Folder.withVectorScenes() }

    @Test(arguments: ["chromium", "firefox"])
    func browsersPlayTheSVGs(browser: String) throws {
        let faults = try folder.play(
            """
            exports = [Export(scene, "svg", "--strict") for scene in sorted(Path().glob("e*/*.yaml"))]
            print(len(exports), svg_faults("\(browser)", exports))
            """)
        #expect(faults == "12 []")
    }

    @Test func everyLottiePlayerPlaysWhatIsExportedStrictly() throws {
        let faults = try folder.play(
            """
            exports = [Export(scene, "json", "--strict") for scene in sorted(Path().glob("exact/*.yaml"))]
            print(len(exports), [fault for export in exports for fault in lottie_faults(export, thorvg, rlottie, own_player)])
            """)
        #expect(faults == "8 []")
    }

    /// ThorVG blurs less than the other players, and so is left out for blurs.
    @Test(arguments: [("blurs", "own_player"), ("blends", "own_player, thorvg"), ("perspective", "own_player, thorvg")])
    func playersWithEffectsPlayTheRest(scene: String, players: String) throws {
        let faults = try folder.play(
            """
            export = Export("effects/\(scene).yaml", "json")
            print(any("rlottie" in warning for warning in export.warnings), lottie_faults(export, \(players)))
            """)
        #expect(faults == "True []")
    }

    /// The scenes in `looks` have merged boxes, meshes, glass on paths, a 3D space and a trail.
    @Test func looksArePlayedOrNamed() throws {
        let faults = try folder.play(
            """
            scenes = sorted(Path().glob("looks/*.yaml"))
            svgs = [Export(scene, "svg") for scene in scenes]
            faults = svg_faults("chromium", svgs) + [fault for scene in scenes for fault in lottie_faults(Export(scene, "json"), thorvg)]
            print([(svg.name, "changing mesh" in svg.warnings[0]) for svg in svgs if svg.warnings], len(svgs), faults)
            """)
        #expect(faults == "[('mesh', True)] 4 []")
    }

    @Test(arguments: ["svg", "json"])
    func theFlatRimOfMergedGlassIsNamed(suffix: String) throws {
        try folder.write("layers: [{merge: 8, glass: true, layers: [{frame: [0, 0, 60, 60]}]}]")
        let errors = try folder.lamina("export", "scene.yaml", "--to", "0.1s", "-o", "a." + suffix).errors
        #expect(errors.contains("has glass on a path or on merged boxes"))
    }

    @Test func randomScenesAreRightOrWarn() throws {
        let faults = try folder.play(
            """
            import random_scenes
            scenes = [random_scenes.write(seed) for seed in range(12)]
            faults = svg_faults("chromium", [Export(scene, "svg", "--strict") for scene in scenes])
            lotties = [Export(scene, "json") for scene in scenes]
            for export in lotties:
                faults += lottie_faults(export, own_player, *([] if export.warnings else [thorvg]))
            print(sum(not export.warnings for export in lotties) >= 6, faults)
            """)
        #expect(faults == "True []")
    }

    @Test(arguments: [["--device", "--touches"], ["--crop", "list"], ["--appearance", "dark"]])
    func framingIsThatOfTheOtherFormats(options: [String]) throws {
        let faults = try folder.play(
            """
            svg, lottie = (Export("exact/navigation.yaml", suffix, drawing=\(options)) for suffix in ("svg", "json"))
            print(svg_faults("chromium", [svg]) + lottie_faults(lottie, thorvg))
            """)
        #expect(faults == "[]")
    }

    /// The animation is over before a screenshot can be taken, so only a browser that has played it shows blue.
    @Test func anSVGPlaysInAnImageUnderAStrictContentPolicy() throws {
        try folder.write("size: [40, 40]\nlayers: [{animations: [{fill: [red, blue], duration: 20ms}]}]")
        try folder.tool(laminaPath, "export", "scene.yaml", "-o", "once.svg", "--loop", "1")
        let color = try folder.play(
            """
            import base64, sys
            sys.path.append("\(projectRoot.path)/tools/benchmarks")
            from browser import Browser, eventually
            picture = base64.b64encode(Path("once.svg").read_bytes()).decode()
            Path("page.html").write_text(
                f'''<meta http-equiv=Content-Security-Policy content="default-src 'none'; img-src data:">'''
                f'<img src="data:image/svg+xml;base64,{picture}">')
            with Browser() as browser:
                browser.call("Page.navigate", url=Path("page.html").absolute().as_uri())
                eventually(lambda: browser.evaluate("document.images[0]?.complete"))
                print(eventually(lambda: browser.picture().getpixel((28, 28)) == (0, 0, 255)))
            """)
        #expect(color == "True")
    }
}
