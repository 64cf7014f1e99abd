import LaminaGraphics
import SceneTestSupport
import TestSupport
import Testing

/// The file's one glyph is a square of 10 points at a size of 20, with an advance of 20. The positions are
/// lottie-web's.
struct TextLayerTests {
    private static let font: String = """
        'fonts':{'list':[{'fName':'F','fFamily':'F','fStyle':'R','ascent':50}]},'chars':[{'ch':' ','fFamily':'F','style':'R','w':50},\
        {'ch':'A','fFamily':'F','style':'R','w':100,'data':{'shapes':[\(square(50, at: "50,-25"))]}}],
        """

    private static func text(
        _ words: String, _ style: String = "", animator: String = "", range: String = "", more: String = ""
    )
        -> String
    {
        let page = "{'t':'\(words)','f':'F','s':20,'lh':30,'fc':[0,0,0]\(style)}"
        let animators = animator.isEmpty ? "" : "'a':[{'s':{\(range)},'a':{\(animator)}}],"
        return "{'ty':5,'ks':{'p':{'k':[10,30]}},'t':{\(animators)\(more)'d':{'k':[{'t':0,'s':\(page)}]}}}"
    }

    private static let half: String = "'s':{'k':[50,50]}"
    private static let hide: String = "'o':{'k':0}"
    private static let cases: [(name: String, layer: String, area: Double, center: Point)] = [
        ("plain", text("AA"), 200, Point(30, 25)),
        ("capitals", text("a", ",'ca':1"), 100, Point(20, 25)),
        ("a second line", text("A\\rA"), 200, Point(20, 40.5)),
        ("the text's tracking, in thousandths", text("AA", ",'tr':500"), 200, Point(35, 25)),
        ("a baseline shift", text("A", ",'ls':5"), 100, Point(20, 20)),
        ("a stroke", text("A", ",'sc':[0,0,0],'sw':4"), 180 + 4 * Double.pi, Point(20, 25)),
        ("a box", text("A A A", ",'sz':[60,60],'ps':[0,0]"), 300, Point(30, 45.33)),
        ("right-aligned in a box", text("A", ",'sz':[60,60],'ps':[0,0],'j':1"), 100, Point(60, 35)),
        ("an animator's tracking, in points", text("AAA", animator: "'t':{'k':8}"), 300, Point(48, 25)),
        (
            "tracking goes before its letter", text("AA", animator: "'t':{'k':8}", range: "'s':{'k':50}"), 200,
            Point(34, 25)
        ),
        ("centred tracking", text("AA", ",'sz':[80,60],'ps':[0,0],'j':2", animator: "'t':{'k':8}"), 200, Point(50, 35)),
        ("a position", text("AA", animator: "'p':{'k':[0,20]}", range: "'e':{'k':50}"), 200, Point(30, 35)),
        ("a turn", text("A", animator: "'r':{'k':90}"), 100, Point(25, 30)),
        ("a range of words", text("A AA", animator: hide, range: "'b':3,'r':2,'s':{'k':1}"), 100, Point(20, 25)),
        ("a range of lines", text("A\\rA", animator: hide, range: "'b':4,'e':{'k':50}"), 100, Point(20, 56)),
        ("a ramp", text("AA", animator: hide, range: "'sh':2"), 100, Point(25, 25)),
        ("grouped by letter", text("AA", animator: half, range: "'e':{'k':50}"), 125, Point(36, 25.5)),
        (
            "grouped by word", text("AA A", animator: half, range: "'r':2,'e':{'k':1}", more: "'m':{'g':2},"), 225,
            Point(51.67, 25.28)
        ),
        (
            "grouped by line", text("AA A", animator: half, range: "'r':2,'e':{'k':1}", more: "'m':{'g':3},"), 225,
            Point(52.5, 25.28)
        ),
        (
            "a group's alignment", text("A", animator: half, more: "'m':{'g':1,'a':{'k':[100,-50]}},"), 25,
            Point(25, 23.22)
        ),
    ]

    @Test(arguments: cases.indices)
    func lettersStandWhereLottieWebPutsThem(index: Int) throws {
        let (name, layer, area, center) = Self.cases[index]
        let ink = try drawn(document(layer, more: Self.font)).ink
        #expect(isNear(ink.area, area, within: area / 50), "\(name)")
        #expect((ink.center - center).length < 0.2, "\(name): \(ink.center)")
    }

    @Test func anAnimatorRecoloursItsLetters() throws {
        let picture = try drawn(
            document(Self.text("AA", animator: "'fc':{'k':[1,0,0]}", range: "'e':{'k':50}"), more: Self.font))
        #expect([picture[20, 25], picture[40, 25]] == [0xFF00_00FF, 0xFF00_0000])
    }
}
