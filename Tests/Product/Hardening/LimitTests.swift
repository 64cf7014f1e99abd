import Foundation
import TestSupport
import Testing

/// Each run has a gigabyte of address space. Its processor time is capped too, well above what it takes, so that a
/// hang fails and a busy machine does not.
@Suite(.disabled(if: isSanitized)) struct LimitTests {
    struct Limit: CustomTestStringConvertible, Sendable {
        let testDescription: String
        let most: Int
        let words: String
        let text: @Sendable (Int) -> String

        init(_ name: String, _ most: Int, _ words: String, text: @escaping @Sendable (Int) -> String) {
            testDescription = name
            self.most = most
            self.words = words
            self.text = text
        }
    }

    private static func times(_ count: Int, _ text: String) -> String { String(repeating: text, count: count) }

    private static func nested(_ count: Int, _ open: String, _ middle: String, _ close: String) -> String {
        times(count, open) + middle + times(count, close)
    }

    static let limits: [Limit] = [
        Limit("bytes", 16 << 20, "16 MB") { "layers: []\n#" + times($0 - 12, "a") },
        Limit("values", 1_999_997, "2,000,000") { "x-a: [" + times($0, "1,") + "]" },
        Limit("nested layers", 200, "200") {
            "layers: [\(nested($0 - 1, "{layout: row, opacity: 0.99, blur: 1, layers: [", "{width: 5, fill: red}", "]}"))]"
        },
        Limit("nested masks", 200, "200") {
            "size: [9, 9]\nlayers: [\(nested($0 - 1, "{fill: red, mask: ", "{fill: red}", "}"))]"
        },
        Limit("nested expression", 200, "200") { "state: {n: 1}\nlayers: [{x: \(nested($0, "(n + ", "1", ")"))}]" },
        Limit("nested YAML", 199, "200") { "state: {n: \(nested($0, "[", "1", "]"))}" },
        Limit("repeated layers", 200_000, "200,000") { "size: [8, 8]\nlayers: [{repeat: \($0)}]" },
        Limit("written layers", 200_000, "200,000") { "size: [8, 8]\nlayers: [" + times($0, "{},") + "]" },
        Limit("a side", 16_384, "16,384") { "size: [\($0), 2]" },
        Limit("pixels", 10_000, "100 million") { "size: [\($0), 10000]" },
        Limit("actions", 10_000, "10,000") {
            "state: {n: 0}\nlayers: [{on: {appear: [" + times($0, "{set: {n: n + 1}},") + "]}}]"
        },
        Limit("a text", 20_000, "20,000") { "layers: [{width: 300, text: " + times($0, "a") + "}]" },
        Limit("particles", 20_000, "20,000") {
            "layers: [{emitter: {burst: \($0)}, layers: [{width: 4, height: 4, fill: red}]}]"
        },
        Limit("letters", 2000, "2,000") {
            "layers: [{width: 300, letters: {rotate: index}, text: " + times($0, "a") + "}]"
        },
        Limit("waits", 200, "200") { "layers: [{on: {appear: [" + times($0, "{wait: 1ms},") + "]}}]" },
        Limit("typing", 2000, "2,000") {
            "state: {a: ''}\nlayers: [{id: f, input: a}]\nscripts: {s: [focus: f, type: " + times($0, "a") + "]}"
        },
        Limit("variants", 100, "100 variants") {
            "layers: [{variants: {" + (0..<$0).map { "v\($0): {when: time > \($0), x: \($0)}," }.joined() + "}}]"
        },
        Limit("a mesh's rows", 500, "1,000 colours") {
            "layers: [{fill: {type: mesh, columns: 2, colors: [" + times($0, "red, blue,") + "]}}]"
        },
        Limit("a matrix", 500, "1,000 combinations") {
            "state: {n: 0}\nmatrix: {appearance: [light, dark], n: \(Array(0..<$0))}"
        },
        Limit("a text scale", 8, "0.25 to 8") { "textScale: \($0)\nlayers: [{text: Hello}]" },
        Limit("a hover", 3600, "an hour") { "scripts: {s: [{hover: [9, 9], duration: \($0)s}]}" },
        Limit("a motion snapshot", 60, "a minute") { "scripts: {s: [snapshot: {name: a, over: \($0)s}]}" },
        Limit("a formula", 20_000, "20,000") { "layers: [{x: 1+" + times($0 - 3, " ") + "1}]" },
    ]

    private func render(_ text: String, in folder: Folder) throws -> ProgramResult {
        try folder.write(text)
        return try folder.shell("ulimit -v 1048576 -t 20; lamina render scene.yaml -o out.png --at 0.3s; exit $?")
    }

    @Test(arguments: limits)
    func inputWorksUpToALimitAndIsRefusedPastIt(limit: Limit) throws {
        let folder = try Folder()
        let below = try render(limit.text(limit.most), in: folder)
        let above = try render(limit.text(limit.most + 1), in: folder)
        #expect(below.status == 0, "\(below.errors.prefix(300))")
        #expect(above.status == 1, "\(above.errors.prefix(300))")
        #expect(above.errors.contains(limit.words), "\(above.errors.prefix(300))")
    }

    @Test(arguments: [
        (
            "x-0: &a0 {}\n" + (1...12).map { "x-\($0): &a\($0) {layers: [\(times(9, "*a\($0 - 1), "))]}\n" }.joined()
                + "layers: [*a12]", "200,000"
        ),
        (
            "components:\n  C0: {}\n"
                + (1...12).map { "  C\($0): {layers: [\(times(9, "{use: C\($0 - 1)}, "))]}\n" }.joined()
                + "layers: [{use: C12}]", "200,000"
        ),
        ("state: {n: 1000}\nlayers: [{repeat: n, layers: [{repeat: n}]}]", "200,000"),
        ("stage: {size: [9, 9], layers: [{repeat: 1000, layers: [{repeat: 1000}]}]}", "200,000"),
        ("screens: {a: {on: {appear: {push: a}}}}", "1,000 screens"),
        ("screens: {a: {layers: [{stack: a}]}}", "nested"),
        (
            "state: {n: 0}\nlayers: [{repeat: 2000, x: n, motion: {}}, {on: {when: {n == 0: {set: {n: 1}}, n == 1: {set: {n: 0}}}}}]",
            "10,000"
        ),
        (
            "state: {t: ab}\nlayers: [{on: {when: {time >= 0: [" + times(30, "{set: {t: '${t}${t}'}}, ") + "]}}}]",
            "16 MB"
        ),
    ])
    func whatWouldGrowWithoutEndIsRefused(text: String, words: String) throws {
        let result = try render(text, in: try Folder())
        #expect(result.status == 1, "\(result.errors.prefix(300))")
        #expect(result.errors.contains(words), "\(result.errors.prefix(300))")
    }

    @Test func frameCountsAndImageSizesAreLimited() throws {
        let folder = try Folder()
        try folder.write("size: [1, 1]")
        let frames = try [20_000, 20_001].map {
            try folder.shell("ulimit -v 1048576; lamina export scene.yaml -o a.gif --to \($0)s")
        }
        #expect(frames.map(\.status) == [0, 1])
        #expect(frames[1].errors.contains("1,000,000"))
        try folder.python(
            "from PIL import Image\nfor width in 10000, 10001: Image.new('1', (width, 10000)).save(f'{width}.png')")
        let images = try [10_000, 10_001].map { try render("layers: [{image: \($0).png, width: 100}]", in: folder) }
        #expect(images.map(\.status) == [0, 1])
        #expect(images[1].errors.contains("100 million"))
    }
}
