import Foundation
import TestSupport
import Testing

/// Checks what the files hold besides their pictures, and what the command says about them.
struct VectorFileTests {
    private let folder: Folder

    init() throws {
        folder = try Folder()
        try folder.write(
            """
            size: [100, 60]
            scale: 3
            state: {on: false}
            screens:
              home:
                layers:
                  - {id: row, repeat: 2, frame: [40 if on else 0, index * 30, 20, 20], fill: red, motion: {duration: 0.2s}, on: {tap: {set: {on: not on}}}}
                  - {text: "</svg> & \\"x\\" <b>", x: 30}
              other: {fill: blue}
            scripts:
              first: [wait: 0.1s, marker: like, tap: "row[0]", wait: 0.3s, expect: on, marker: undo, tap: "row[0]", wait: 0.4s]
              ../second: [wait: 0.5s]
            """)
    }

    private func export(_ words: String...) throws { try folder.tool([laminaPath, "export", "scene.yaml"] + words) }

    @Test func markersLastUntilTheNextOfTheirKind() throws {
        try export("-o", "a.json")
        try export("-o", "b.json", "--from", "0.3s", "--speed", "0.5")
        let markers = try folder.play(
            "for name in 'ab': print([(m['cm'], m['tm'], m['dr']) for m in json.load(open(name + '.json'))['markers']])"
        )
        #expect(
            markers == """
                [('like', 6, 24), ('tap row 0', 6, 24), ('undo', 30, 30), ('tap row 0 2', 30, 30)]
                [('undo', 24, 60), ('tap row 0', 24, 60)]
                """)
    }

    @Test func layersHaveTheirAddressesAndTextStaysText() throws {
        try export("-o", "a.json")
        try export("-o", "a.SVG")
        let names = try folder.play(
            """
            from xml.etree import ElementTree
            root = ElementTree.parse("a.SVG").getroot()
            names = [element.get("data-name") or element.get("id", "_") for element in root.iter()]
            print(sorted(name for name in names if name[0] != "_") == sorted(layers(json.load(open("a.json")))))
            print(sorted(layers(json.load(open("a.json")))), root.get("width"), root[0].text)
            """)
        #expect(names == "True\n['</svg> & \"x\" <b>', 'home', 'home/row[0]', 'home/row[1]'] 100 scene")
    }

    @Test func anSVGNeedsNothingButItself() throws {
        let scenes = try Folder.withVectorScenes()
        for scene in ["effects/blends", "exact/files", "exact/text"] {
            let text = try scenes.tool(laminaPath, "export", scene + ".yaml", "--format", "svg", "-o", "-").output
            #expect(text.contains("<animate"))
            #expect(text.firstMatch(of: /<script|<style|style=|<text|font-|href="(?!#|data:)/) == nil)
        }
    }

    @Test func drawingsStayVectors() throws {
        let scenes = try Folder.withVectorScenes()
        try scenes.write("layers: [{image: art/coast.svg, width: 200}, {image: art/alps.svg, y: 300, width: 200}]")
        let text = try scenes.tool(laminaPath, "export", "scene.yaml", "--format", "json", "-o", "-").output
        #expect(text.contains(#""ty":"sh""#))
        #expect(!text.contains("data:image"))
    }

    @Test func anArchiveHoldsEachScript() throws {
        try export("-o", "all.lottie")
        try export("-o", "one.lottie", "--script", "../second")
        let contents = try folder.play(
            """
            import zipfile
            for name in "all", "one":
                archive = zipfile.ZipFile(name + ".lottie")
                listed = json.loads(archive.read("manifest.json"))["animations"]
                print([(each["id"], each["name"], json.loads(archive.read(f"a/{each['id']}.json"))["op"]) for each in listed])
            """)
        #expect(
            contents == "[('first', 'first', 60), ('___second', '../second', 30)]\n[('___second', '../second', 30)]")
        try folder.write(
            "layers: [{id: clip, lottie: all.lottie, playback: {from: like, to: undo}}]", to: "player.yaml")
        #expect(try folder.lamina("check", "player.yaml").errors.isEmpty)
    }

    @Test func aLoopCountRepeatsTheAnimation() throws {
        try export("-o", "a.svg", "--loop", "3")
        try export("-o", "a.json", "--loop", "3")
        let svg = String(decoding: try folder.read("a.svg"), as: UTF8.self)
        #expect(
            Set(svg.matches(of: /dur="[^>]*? keyTimes/).map(\.0)) == [
                #"dur="1s" repeatCount="3" fill="freeze" keyTimes"#
            ])
        let plays = try folder.play(
            """
            export = Export("scene.yaml", "json", "--loop", "3")
            export.frames = [frame + 120 for frame in export.frames]
            print(json.loads(export.file.read_text())["op"], lottie_faults(export, thorvg))
            """)
        #expect(plays == "180 []")
    }

    @Test func aTransitionAndASeamlessRangeEndWhereTheyBegin() throws {
        try export("-o", "push.json", "--transition", "home:other")
        try folder.write(
            "layers: [{id: dot, frame: [0, 0, 9, 9], fill: red, animations: [{x: [0, 90], delay: 0.3s, duration: 0.333s, autoreverse: true, loop: forever}]}]",
            to: "loop.yaml")
        try folder.tool(laminaPath, "export", "loop.yaml", "--seamless", "-o", "loop.json")
        let result = try folder.play(
            """
            push, loop = json.load(open("push.json")), json.load(open("loop.json"))
            position = layers(loop)["dot"]["ks"]["p"]
            print([marker["cm"] for marker in push["markers"]], loop["op"], [round(value(position, loop["op"] * share)[0]) for share in (0, 0.5, 1)])
            """)
        #expect(result == "['push', 'pop'] 39.96 [0, 90, 0]")
    }

    @Test func aLossIsOneWarningThatNamesItsLayersAndStrictMakesItAnError() throws {
        try folder.write("layers:\n  - {id: haze, repeat: 2, fill: red, blur: time}\nscripts: {run: [wait: 1s]}")
        let lenient = try folder.lamina("export", "scene.yaml", "-o", "a.json")
        #expect(lenient.status == 0)
        #expect(
            lenient.errors.hasPrefix(
                "scene.yaml:2:5: warning: 'haze[0]' has a changing blur or shadow, which lottie-ios"))
        #expect(lenient.errors.contains("The same goes for 'haze[1]'."))
        #expect(lenient.errors.matches(of: /warning/).count == 1)
        let strict = try folder.lamina("export", "scene.yaml", "-o", "b.json", "--strict")
        #expect(strict.status == 1)
        #expect(strict.errors.hasPrefix("scene.yaml:2:5: error: 'haze[0]'"))
        #expect(!folder.names.contains("b.json"))
        #expect(try folder.lamina("export", "scene.yaml", "-o", "b.svg", "--strict").status == 0)
    }

    @Test(arguments: [
        ["a.gif", "--strict"], ["a.svg", "--fps", "30"], ["a.json", "--motion-blur"], ["a.lottie", "--quality", "9"],
    ])
    func anOptionThatWouldDoNothingIsRefused(words: [String]) throws {
        let result = try folder.run([laminaPath, "export", "scene.yaml", "-o"] + words)
        #expect(result.status == 2)
        #expect(result.errors.contains("\(words[1]) is for "))
    }

    /// Under the cap on memory, a recording that ran up to the limit would fail before its refusal.
    @Test func aSceneFarPastTheLimitIsRefusedBeforeItIsRecorded() throws {
        try folder.write("layers: [{repeat: 1000, frame: [index / 4, 0, 2, 2], fill: red, rotate: time * 90}]")
        let cap = isSanitized ? "" : "ulimit -v 786432;"
        let result = try folder.shell("\(cap) lamina export scene.yaml -o a.svg --to 150s --threads 1; exit $?")
        #expect(result.status == 1)
        #expect(result.errors.contains("the layers change over 4,000,000 times"))
    }

    /// The layers move for a tenth of the range, which is too little for an estimate to be sure of.
    @Test(arguments: ["rotate", "perspective: 500, rotateY"])
    func unevenMotionPastTheLimitIsRefusedWithinAGigabyte(keys: String) throws {
        try folder.write(
            "layers: [{repeat: 1000, frame: ['mod(index, 300)', 0, 2, 2], fill: red, \(keys): 'min(time, 120) / 2'}]")
        let cap = isSanitized ? "" : "ulimit -v 1048576;"
        let result = try folder.shell("\(cap) lamina export scene.yaml -o a.svg --to 1200s --threads 1; exit $?")
        #expect(result.status == 1)
        #expect(result.errors.contains("the layers change over 4,000,000 times"))
    }

    @Test func aShortBurstOfMotionDoesNotCountForTheWholeRange() throws {
        try folder.write(
            "layers: [{repeat: 300, frame: [index, 0, 2, 2], fill: red, animations: {y: [0, 50], duration: 0.2s}}]")
        try export("-o", "a.svg", "--to", "10000s")
        #expect(folder.names.contains("a.svg"))
    }

    @Test func aSceneInJSONIsNotOverwrittenByItsLottie() throws {
        try folder.write(#"{"layers": []}"#, to: "scene.json")
        #expect(try folder.lamina("export", "scene.json", "-o", "scene.json").errors.contains("the scene's own files"))
    }
}
