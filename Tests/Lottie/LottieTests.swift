import Foundation
import LaminaGraphics
import LaminaRuntime
import SceneTestSupport
import TestSupport
import Testing

/// Areas and centres are worked out from the Lottie specification.
struct LottieTests {
    private static let circle: String = "{'ty':'el','p':{'k':[50,50]},'s':{'k':[60,60]}}"
    private static func mask(_ mode: String, right: Int, more: String = "") -> String {
        "{'mode':'\(mode)',\(more)'pt':{'k':{'c':true,'v':[[0,0],[\(right),0],[\(right),100],[0,100]]}}}"
    }

    private static func masked(_ masks: String...) -> String {
        solid("#000000", more: "'masksProperties':[\(masks.joined(separator: ","))],")
    }

    private static let inks: [(layers: String, area: Double, x: Double)] = [
        (shapes(circle, blackFill), 900 * Double.pi, 50),
        (shapes(square(40), "{'ty':'rd','r':{'k':10}}", blackFill), 1200 + 100 * Double.pi, 50),
        (shapes("{'ty':'sr','sy':2,'pt':{'k':4},'p':{'k':[50,50]},'or':{'k':30}}", blackFill), 1800, 50),
        (shapes(square(40), square(20), "{'ty':'fl','r':2,'c':{'k':[0,0,0]}}"), 1200, 50),
        // An ellipse starts at its top and runs clockwise.
        (shapes(circle, "{'ty':'tm','s':{'k':0},'e':{'k':50}}", blackPen), 120 * Double.pi, 69.13),
        (shapes(circle, "{'ty':'tm','s':{'k':0},'e':{'k':50},'o':{'k':180}}", blackPen), 120 * Double.pi, 30.87),
        (shapes(square(10, at: "10,50"), blackFill, "{'ty':'rp','c':{'k':3},'tr':{'p':{'k':[20,0]}}}"), 300, 30),
        (masked(mask("a", right: 60), mask("s", right: 20)), 4000, 40),
        (masked(mask("a", right: 60), mask("i", right: 20, more: "'inv':true,'o':{'k':50},")), 2000, 40),
        (solid("#000000", side: 40, more: "'td':1,") + "," + solid("#000000", more: "'tt':1,"), 1600, 20),
        (solid("#000000", side: 50, more: "'td':1,") + "," + solid("#000000", more: "'tt':2,"), 7500, 58.33),
        (solid("#808080", more: "'td':1,") + "," + solid("#000000", more: "'tt':3,"), 5020, 50),
        (
            "{'ty':3,'ind':7,'ks':{'p':{'k':[60,0]},'r':{'k':90},'o':{'k':0}}},"
                + solid("#000000", side: 20, more: "'parent':7,"),
            400, 50
        ),
    ]

    @Test(arguments: inks.indices)
    func aShapeHasItsAreaAndItsPosition(index: Int) throws {
        let (layers, area, x) = Self.inks[index]
        let ink = try drawn(document(layers)).ink
        #expect(isNear(ink.area, area, within: area / 100))
        #expect(isNear(ink.center.x, x, within: 0.15))
    }

    @Test func gradientsAndBlendModesHaveTheirColours() throws {
        let ramp = "{'ty':'gf','t':1,'s':{'k':[0,0]},'e':{'k':[100,0]},'g':{'p':2,'k':{'k':[0,1,0,0,1,0,0,1]}}}"
        let picture = try drawn(document(solid("#808080", more: "'bm':1,"), shapes(square(100), ramp)))
        #expect(picture.worstError { SIMD4(128 * (1 - $0.x / 100), 0, 128 * $0.x / 100, 255) } <= 1.5)
    }

    @Test func eachDimensionHasItsOwnEasing() throws {
        // The layer moves linearly along x, and by t³ along y.
        let easing = "'o':{'x':[0.3,0.33333],'y':[0.3,0]},'i':{'x':[0.7,0.66667],'y':[0.7,0]}"
        let position = "'ks':{'p':{'k':[{'t':0,'s':[0,0],\(easing)},{'t':100,'s':[80,80]}]}},"
        let center = try drawn(document(solid("#000000", side: 10, more: position)), at: 1).ink.center
        #expect((center - Point(45, 15)).length < 0.05)
    }

    @Test(arguments: [("'st':10,'sr':2", 20.0), ("'tm':\(sweep("1.6", "0"))", 40.0)])
    func aPrecompositionHasItsOwnClock(clock: String, x: Double) throws {
        let file = document("{'ty':0,'refId':'a',\(clock)}", more: "'assets':[{'id':'a','layers':[\(traveller)]}],")
        #expect(isNear(try drawn(file, at: 1).ink.center.x, x, within: 0.05))
    }

    private static let playbacks: [(String, Double, Double)] = [
        ("", 2.4, 20), ("speed: 2", 0.4, 40), ("from: 20, to: 60, loop: 1", 5, 60), ("from: 80, to: 20", 0.2, 70),
        ("from: middle, to: middle", 0.5, 35), ("progress: 0.25", 1, 25), ("name: go, from: 10", 1.2, 20),
    ]

    @Test(arguments: playbacks)
    func playbackPicksTheFrame(playback: String, seconds: Double, frame: Double) throws {
        let folder = try Folder()
        let simulation = try folder.playing(
            document(traveller, more: "'markers':[{'cm':'middle','tm':30,'dr':20}],"), "playback: {\(playback)}",
            rest: playback.hasPrefix("name") ? "scripts: {a: [{wait: 1s}, {play: go}]}" : "")
        simulation.wait(seconds)
        #expect(isNear(simulation.picture().ink.center.x, frame, within: 0.05))
        withExtendedLifetime(folder) {}
    }

    @Test(arguments: ["done", #"{\"name\": \"done\"}"#, #"name: done\r\nloop: 2"#])
    func aMarkersCommentMayHoldItsName(comment: String) throws {
        let folder = try Folder()
        let file = document(traveller, more: "'markers':[{'cm':'\(comment)','tm':30}],")
        #expect(isNear(try folder.playing(file, "playback: {from: done}").picture().ink.center.x, 30, within: 0.05))
    }

    @Test func textWrapsBetweenWordsInTheOrderThatItIsRead() throws {
        func text(_ words: String) throws -> Pixels {
            let page = "{'t':'\(words)','f':'Inter','s':20,'lh':30,'fc':[0,0,0],'sz':[70,100],'j':1}"
            let picture = try drawn(document("{'ty':5,'t':{'d':{'k':[{'s':\(page)}]}}}"))
            #expect(picture.ink.area > 100)
            return picture.pixels
        }
        #expect(try text("Hello world") == text("Hello\\rworld"))
        #expect(try text("שלום עולמים") == text("שלום\\rעולמים"))
    }

    @Test func anUnsupportedFeatureIsReportedOnceWithItsLayer() throws {
        let folder = try Folder()
        let driven = "{'k':100,'x':'wiggle(1, 2)'}"
        try folder.write(
            document(solid("#000000", more: "'nm':'Sky','ef':[{'nm':'Glow'}],'ks':{'o':\(driven),'r':\(driven)},")),
            to: "a.json")
        let outcome = try load("layers: [{lottie: a.json}]", path: folder["scene.yaml"])
        #expect(outcome.scene != nil)
        #expect(
            outcome.diagnostics.map(\.message).sorted()
                == ["expressions", "the effect 'Glow'"].map {
                    "the animation 'a.json' is drawn without \($0), on its layer 'Sky'"
                })
    }
}
