import LaminaGraphics
import SceneTestSupport
import TestSupport
import Testing

/// Each case has the area and the centre that geometry gives for it.
struct ShapeTests {
    private static func line(_ pen: String, more: String = "") -> String {
        shapes("{'ty':'sh','ks':{'k':{'c':false,'v':[[20,50],[80,50]]}}}", more + "{'ty':'st','w':{'k':10},\(pen)}")
    }

    private static func corner(join: Int) -> String {
        shapes(
            "{'ty':'sh','ks':{'k':{'c':false,'v':[[20,20],[60,20],[60,60]]}}}",
            "{'ty':'st','w':{'k':20},'lc':1,'lj':\(join),'ml':4}")
    }

    private static func masked(_ masks: (mode: String, left: Int, right: Int, more: String)...) -> String {
        let list = masks.map { mode, left, right, more in
            "{'mode':'\(mode)',\(more)'pt':{'k':{'c':true,'v':[[\(left),20],[\(right),20],[\(right),80],[\(left),80]]}}}"
        }
        return solid("#000000", more: "'masksProperties':[\(list.joined(separator: ","))],")
    }

    private static func moved(_ transform: String) -> String {
        solid("#000000", side: 20, more: "'ks':{\(transform)},")
    }

    private static let halfway: String = "'o':{'x':0,'y':0},'i':{'x':1,'y':1}"
    private static let twoLines: String = ["20,30],[80,30", "20,70],[40,70"].map {
        "{'ty':'sh','ks':{'k':{'c':false,'v':[[\($0)]]}}}"
    }.joined(separator: ",")

    /// The shapes are drawn at frame 50.
    private static let cases: [(name: String, layers: String, area: Double, center: Point)] = [
        ("butt caps", line("'lc':1"), 600, Point(50, 50)),
        ("round caps", line("'lc':2"), 600 + 25 * Double.pi, Point(50, 50)),
        ("square caps", line("'lc':3"), 700, Point(50, 50)),
        ("a miter", corner(join: 1), 1600, Point(50.625, 29.375)),
        ("a bevel", corner(join: 3), 1550, Point(50.11, 29.89)),
        ("dashes", line("'lc':1,'d':[{'n':'d','v':{'k':10}},{'n':'g','v':{'k':10}}]"), 300, Point(45, 50)),
        (
            "a dash offset", line("'lc':1,'d':[{'n':'d','v':{'k':10}},{'n':'g','v':{'k':10}},{'n':'o','v':{'k':10}}]"),
            300, Point(55, 50)
        ),
        ("a trim of each", shapes(twoLines, "{'ty':'tm','e':{'k':50},'m':1}", blackPen), 160, Point(32.5, 40)),
        ("a trim of all", shapes(twoLines, "{'ty':'tm','e':{'k':50},'m':2}", blackPen), 160, Point(40, 30)),
        (
            "a rounded rectangle", shapes("{'ty':'rc','p':{'k':[50,50]},'s':{'k':[60,40]},'r':{'k':10}}", blackFill),
            2000 + 100 * Double.pi, Point(50, 50)
        ),
        (
            "a star",
            shapes("{'ty':'sr','sy':1,'pt':{'k':4},'p':{'k':[50,50]},'or':{'k':40},'ir':{'k':10}}", blackFill),
            1600 * 0.5.squareRoot(), Point(50, 50)
        ),
        (
            "a reversed shape", shapes(square(40), "{'ty':'rc','d':3,'p':{'k':[50,50]},'s':{'k':[20,20]}}", blackFill),
            1200, Point(50, 50)
        ),
        // Each side becomes a petal from the centre, with handles at twice its corners.
        ("a bloat", shapes(square(40), "{'ty':'pb','a':{'k':100}}", blackFill), 1920, Point(50, 50)),
        (
            "a group's transform",
            shapes(
                "{'ty':'gr','it':[\(square(20, at: "0,0")),\(blackFill),{'ty':'tr','p':{'k':[30,60]},'o':{'k':50}}]}"),
            200, Point(30, 60)
        ),
        (
            "a fading repeater",
            shapes(
                square(10, at: "10,50"), blackFill,
                "{'ty':'rp','c':{'k':2},'o':{'k':1},'tr':{'p':{'k':[30,0]},'so':{'k':100},'eo':{'k':50}}}"), 150,
            Point(50, 50)
        ),
        (
            "a morph",
            shapes(
                "{'ty':'sh','ks':\(sweep("{'c':true,'v':[[0,0],[20,0],[0,60]]}", "{'c':true,'v':[[0,0],[100,0],[0,60]]}"))}",
                blackFill), 1800, Point(20, 20)
        ),
        ("a skew", moved("'p':{'k':[50,0]},'sk':{'k':45}"), 400, Point(50, 10)),
        ("an anchor", moved("'a':{'k':[10,10]},'p':{'k':[50,40]},'s':{'k':[200,50]}"), 400, Point(50, 40)),
        ("a turn in depth", moved("'ry':{'k':60}"), 200, Point(5, 10)),
        ("a split position", moved("'p':{'s':true,'x':\(sweep("0", "60")),'y':{'k':5}}"), 400, Point(40, 15)),
        ("a hold", moved("'p':{'k':[{'t':0,'s':[5,5],'h':1},{'t':100,'s':[60,60]}]}"), 400, Point(15, 15)),
        (
            "a route that comes back",
            moved("'p':{'k':[{'t':0,'s':[40,0],'to':[-20,80],'ti':[20,80],\(halfway)},{'t':100,'s':[40,0]}]}"), 400,
            Point(50, 70)
        ),
        (
            "turning along a route", solid("#000000", side: 20, more: "'ao':1,'ks':{'p':\(sweep("50,0", "50,60"))},"),
            400,
            Point(40, 40)
        ),
        (
            "layers out of their time",
            [moved(""), solid("#000000", more: "'op':50,"), solid("#000000", more: "'hd':true,")].joined(
                separator: ","),
            400, Point(10, 10)
        ),
        ("masks that differ", masked(("a", 10, 50, ""), ("f", 30, 90, "")), 3600, Point(53.33, 50)),
        ("masks that lighten", masked(("a", 10, 50, ""), ("l", 30, 90, "")), 4800, Point(50, 50)),
        ("masks that darken", masked(("a", 10, 50, ""), ("d", 30, 90, "")), 1200, Point(40, 50)),
        ("a shrunken mask", masked(("a", 10, 50, "'x':{'k':-5},")), 1500, Point(30, 50)),
        (
            "an inverted luma matte", solid("#404040", more: "'td':1,") + "," + solid("#000000", more: "'tt':4,"), 7490,
            Point(50, 50)
        ),
    ]

    @Test(arguments: cases.indices)
    func aShapeHasItsAreaAndItsCentre(index: Int) throws {
        let (name, layers, area, center) = Self.cases[index]
        let ink = try drawn(document(layers), at: 1).ink
        #expect(isNear(ink.area, area, within: area / 100), "\(name)")
        #expect((ink.center - center).length < 0.2, "\(name): \(ink.center)")
    }

    @Test func aRadialGradientFadesByItsAlphaStops() throws {
        let stops = "'g':{'p':2,'k':{'k':[0,1,0,0,1,1,0,0,0,1,1,0]}}"
        let picture = try drawn(
            document(shapes(square(100), "{'ty':'gf','t':2,'s':{'k':[50,50]},'e':{'k':[90,50]},\(stops)}")))
        #expect(picture.worstError { SIMD4(255, 0, 0, 255) * max(1 - ($0 - 50).length / 40, 0) } <= 3)
    }

    @Test func aStrokeTakesAGradient() throws {
        let ramp = "'t':1,'s':{'k':[0,0]},'e':{'k':[100,0]},'g':{'p':2,'k':{'k':[0,1,0,0,1,0,0,1]}}"
        let path = "{'ty':'sh','ks':{'k':{'c':false,'v':[[0,50],[100,50]]}}}"
        let picture = try drawn(document(shapes(path, "{'ty':'gs','w':{'k':100},'lc':1,\(ramp)}")))
        #expect(picture.worstError { SIMD4(255 - 2.55 * $0.x, 0, 2.55 * $0.x, 255) } <= 1.5)
    }

    @Test func aPrecompositionIsCutToItsBox() throws {
        let assets = "'assets':[{'id':'a','layers':[\(solid("#000000"))]}],"
        #expect(
            isNear(try drawn(document("{'ty':0,'refId':'a','w':30,'h':20}", more: assets)).ink.area, 600, within: 1))
    }
}
