import Foundation
import LaminaGraphics
import LaminaModel
import SceneTestSupport
import TestSupport
import Testing

struct SVGTests {
    /// Each SVG is drawn in a square of 40 points.
    private static let likeABrowser: [String] = [
        "<filter id='f' x='-1' y='-1' width='3' height='3'><feDropShadow dx='4' dy='6' stdDeviation='2' flood-color='red' flood-opacity='.6'/></filter><rect x='4' y='4' width='22' height='22' fill='teal' filter='url(#f)'/>",
        "<rect x='10' y='15' width='20' height='10' transform='rotate(45)' transform-origin='center'/>",
        "<style>.a > .b {transform: rotate(.25turn) translateX(50%); transform-box: fill-box; transform-origin: top right}</style><g class='a' transform='scale(2)'><rect class='b' x='2' y='10' width='10' height='4'/></g>",
        "<style>:root {--ink: oklch(60% 0.2 255)} g {--ink: lab(50 60 40)} rect {fill: var(--ink)}</style><rect width='20' height='40'/><g><rect x='20' width='20' height='40'/></g>",
        "<rect width='40' height='20' fill='var(--a, var(--b, rgb(0 128 0 / 50%)))'/><rect y='20' width='40' height='20' style='fill:#f00;fill:color(display-p3 0.2 0.4 0.8)'/>",
        "<rect width='40' height='20' fill='rgb(100%, 50%, 0%)'/><rect y='20' width='40' height='20' fill='color(srgb 20% 50% 100%)'/>",
        "<mask id='m' style='mask-type:alpha' maskUnits='userSpaceOnUse'><circle cx='20' cy='20' r='15'/></mask><g mask='url(#m)'><rect width='40' height='40' fill='tomato'/></g>",
        "<image width='40' height='40' xlink:href='data:image/webp;base64,WEBP'/>",
        "<switch><foreignObject requiredExtensions='editor' width='1' height='1'/><g><path d='M0 0H30V30Z' fill='gold'/></g></switch>",
    ]

    /// This is how Figma writes a frame: a shadow around a clip, with groups of their own inside.
    private static let card: String = """
        <svg width="120" height="90" viewBox="0 0 240 180" fill="none" xmlns="http://www.w3.org/2000/svg">
        <g id="Card" filter="url(#shadow)"><g clip-path="url(#clip)">
          <rect id="Back" x="20" y="20" width="200" height="120" rx="12" fill="white"/>
          <g id="Row" opacity="0.5" transform="translate(10 0)"><circle id="Dot" cx="51" cy="61" r="20" fill="url(#paint)"/><path id="Rule" d="M30 100H260" stroke="black" stroke-width="3"/></g>
          <rect x="60" y="30" width="60" height="60" fill="gold" style="mix-blend-mode:multiply"/>
          <g id="&#195;&#137;toile" data-name="Star" filter="url(#shadow)"><rect x="160" y="40" width="40" height="40" fill="currentColor"/></g>
        </g></g>
        <defs><clipPath id="clip"><rect x="20" y="20" width="200" height="120" rx="12"/></clipPath>
        <linearGradient id="stops"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient><linearGradient id="paint" href="#stops"/>
        <filter id="shadow" x="0" y="0" width="240" height="180" filterUnits="userSpaceOnUse"><feDropShadow dy="8" stdDeviation="5" flood-opacity="0.4"/></filter></defs>
        </svg>
        """

    private let folder: Folder

    init() throws {
        folder = try Folder()
        try folder.write(Self.card, to: "card.svg")
    }

    private func card(_ keys: String, size: String = "[120, 90]") -> String {
        "{size: \(size), scale: 2, layers: [{image: card.svg, \(keys)}]}"
    }
    private func draw(_ scene: String) throws -> Bitmap { try picture(scene, path: folder["scene.yaml"]) }
    private func diagnostics(_ scene: String) throws -> [Diagnostic] {
        try load(scene, path: folder["scene.yaml"]).diagnostics
    }

    @Test func whatEditorsWriteIsDrawnAsChromiumDrawsIt() throws {
        let webP = try folder.python(
            "import base64, io\nfrom PIL import Image\nImage.new('RGB', (4, 4), 'purple').save(file := io.BytesIO(), 'WEBP')\nprint(base64.b64encode(file.getvalue()).decode(), end='')"
        )
        let files = Self.likeABrowser.map {
            "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' width='40' viewBox='0 0 40 40'>\($0.replacing("WEBP", with: webP))</svg>"
        }
        let images = files.map { "<img src='data:image/svg+xml;base64,\(Data($0.utf8).base64EncodedString())'>" }
            .joined()
        let drawn = try folder.browse(
            """
            <title></title>\(images)<script>onload = () => document.title = [...document.images].map(image => {
              const c = document.createElement("canvas").getContext("2d");
              c.fillStyle = "white"; c.fillRect(0, 0, 40, 40); c.drawImage(image, 0, 0);
              return [...c.getImageData(0, 0, 40, 40).data] }).join(";")</script>
            """
        ).split(separator: ";").map { $0.split(separator: ",").compactMap { Double($0) } }
        try #require(drawn.count == files.count)
        for (file, expected) in zip(files, drawn) {
            try folder.write(file, to: "a.svg")
            let scene = "{size: [40, 40], layers: [{image: a.svg}]}"
            let levels = try draw(scene).elements.flatMap { pixel in (0..<4).map { Double(pixel >> (8 * $0) & 255) } }
            #expect(zip(levels, expected).reduce(0) { $0 + abs($1.0 - $1.1) } / 6400 < 1, "\(file)")
            #expect(try diagnostics(scene).isEmpty)
        }
    }

    @Test(arguments: [
        ("<foreignObject/>", "foreignObject"), ("<image href='photo.png'/>", "'photo.png'"),
        ("<rect><animate/></rect>", "animate"),
        ("<text><textPath/></text>", "textPath"), ("<rect fill='color-mix(in srgb, red, blue)'/>", "color-mix"),
        ("<image href='data:image/png;base64,AAAA'/>", "embedded picture"),
        ("<style>@font-face {src: url(a.ttf)}</style>", "@font-face"),
    ])
    func unsupportedFeaturesAreReported(markup: String, words: String) throws {
        try folder.write("<svg>\(markup)</svg>", to: "a.svg")
        let found = try diagnostics("layers: [{image: a.svg}]")
        #expect(found.map(\.severity) == [.warning])
        #expect(found.first?.message.contains(words) == true)
    }

    @Test(arguments: [
        "gzip.compress(text.encode())", "text.encode('utf-16')",
        "('<?xml version=\"1.0\" encoding=\"windows-1252\"?><!-- € -->' + text).encode('cp1252')",
    ])
    func otherEncodingsAndAPhotoOfTwelveMegabytes(bytes: String) throws {
        try folder.python(
            """
            import base64, gzip, io
            from PIL import Image
            Image.new('RGB', (4, 4), 'red').save(file := io.BytesIO(), 'PNG')
            photo = base64.b64encode(file.getvalue() + bytes(9_000_000 if 'gzip' in '''\(bytes) ''' else 0)).decode()
            text = f'<!DOCTYPE svg [<!ENTITY side "4">]><svg width="&side;" height="4"><image width="4" height="4" href="data:image/png;base64,{photo}"/></svg>'
            open('a.svg', 'wb').write(\(bytes))
            """)
        #expect(try draw("{size: [4, 4], layers: [{image: a.svg}]}").color(2, 2) == SIMD4(255, 0, 0, 255))
    }

    @Test(
        arguments: ["Dot: {}", "Back: {}, Rule: {}", "Card: {}, Row: {}, Dot: {}, Étoile: {}"],
        ["color: teal", "frame: [3, 4, 70, 80], radius: 9"])
    func atRestPartsGiveThePixelsOfThePlainImage(parts: String, keys: String) throws {
        #expect(try diagnostics(card("\(keys), parts: {\(parts)}")).isEmpty)
        let (cut, plain) = (try draw(card("\(keys), parts: {\(parts)}")).elements, try draw(card(keys)).elements)
        // Only where the card's edge is both drawn and clipped may a pixel differ.
        #expect(zip(cut, plain).count { !$0.isNear($1, within: 3) } < 60)
    }

    @Test(arguments: ["font-size='1e9'", "style='font: 1e9px Inter'", "font-size='9000%'"])
    func aHugeFontIsHeldAtTenThousand(size: String) throws {
        try folder.write("<svg width='9' height='9'><g \(size)><text id='a' \(size)>l</text></g></svg>", to: "a.svg")
        try folder.write(
            """
            layers: [{image: a.svg, parts: {a: {id: a}}}]
            scripts: {run: [expect: a.bounds.height > 5000 and a.bounds.height < 15000]}
            """)
        // This runs in a process of its own, because cairo gives up for good on a font that FreeType has refused at one
        // size.
        let result = try folder.lamina("test", "scene.yaml")
        #expect(result.status == 0, "\(result.errors)")
    }

    @Test func theBoundsOfATurnedPartAreTight() throws {
        try folder.write(
            "<svg width='99' height='99'><rect id='a' x='50' y='10' width='40' height='20' transform='rotate(30 50 10)'/></svg>",
            to: "a.svg")
        let bounds = try simulate("layers: [{image: a.svg, parts: {a: {id: a}}}]", path: folder["scene.yaml"]).at(0)
            .bounds("a")
        let cosine = 0.75.squareRoot()
        #expect(
            zip(bounds, [40, 10, 40 * cosine + 10, 20 * cosine + 20]).count { abs($0 - $1) < 0.3 } == 4, "\(bounds)")
    }

    @Test func whatAPartHasBeyondTheDrawingStaysHidden() throws {
        try folder.write("<svg viewBox='0 0 10 5'><rect id='a' y='-5' width='10' height='15'/></svg>", to: "a.svg")
        let bitmap = try draw(
            "{size: [20, 20], layers: [{image: a.svg, height: 20, width: 20, fit: contain, parts: {a: {}}}]}")
        #expect([4, 5, 14, 15].map { bitmap.color(10, $0).x } == [255, 0, 0, 255])
    }

    @Test func aPartHasItsBoundsInTheScenesPointsAndFollowsTheImage() throws {
        let shown = try simulate(
            card(
                "id: card, frame: [10, 0, 240, 280], fit: contain, parts: {Row: {id: row, translateY: 5}, Dot: {id: dot}}"
            ), path: folder["scene.yaml"]
        ).at(0)
        #expect(
            zip(shown.bounds("dot"), [51, 96, 40, 40]).count { abs($0 - $1) < 0.05 } == 4, "\(shown.bounds("dot"))")
        #expect(
            shown["parts"]?["card.svg"]?.items.compactMap(\.text) == ["Card", "Back", "Row", "Dot", "Rule", "Étoile"])
    }

    @Test func aPartStaysInsideItsGroupsClipAndOpacityAndTakesItsOwnColour() throws {
        let bitmap = try draw(card("parts: {Dot: {translateX: -20, tint: black}, Star: {color: lime}}"))
        #expect(abs(bitmap.color(30, 61).x - 127.5) < 1.5)
        #expect(bitmap.color(4, 61).x > 250)
        #expect(bitmap.color(180, 60) == SIMD4(0, 255, 0, 255))
    }

    @Test(arguments: [
        ("parts: {Dott: {}}", "Did you mean 'Dot'?"), ("parts: {clip: {}}", "has no part 'clip'"),
        ("parts: {Dot: {colour: red}}", "'color'"),
        ("parts: {Star: {}, Étoile: {}}", "another name"),
        ("layout: row, parts: {Dot: {}}", "either 'parts' or 'layout'"),
    ])
    func aWrongPartIsAnError(keys: String, words: String) throws {
        #expect(try diagnostics(card(keys)).first?.description.contains(words) == true)
    }
}
