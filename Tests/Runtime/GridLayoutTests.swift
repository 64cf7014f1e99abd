import Foundation
import SceneTestSupport
import TestSupport
import Testing

/// Describes one random layout, both as a layer and as HTML.
private struct RandomLayout {
    var keys: [String] = []
    var style: [String] = ["display:flex", "box-sizing:border-box", "flex-shrink:0"]
    var children: [RandomLayout] = []

    mutating func set(_ key: String, _ value: some CustomStringConvertible, css: String) {
        keys.append("\(key): \(value)")
        style.append(css)
    }

    mutating func set(_ key: String, _ name: String, points: Int) { set(key, points, css: "\(name):\(points)px") }

    init(container random: inout SeededGenerator) {
        let kind = random.pick(["grid", "grid", "wrap", "wrap", "row", "column"])
        let gap = (random.whole(0...12), random.whole(0...12))
        set("width", "width", points: random.whole(200...400))
        set("padding", "padding", points: random.pick([0, 7]))
        set("gap", "[\(gap.0), \(gap.1)]", css: "gap:\(gap.0)px \(gap.1)px")
        set(
            "layout", kind == "wrap" ? "row" : kind,
            css: kind == "grid" ? "display:grid" : kind == "column" ? "flex-direction:column" : "")
        style.append("align-content:start")
        if random.chance(0.3) { set("height", "height", points: random.whole(300...500)) }
        if random.chance(0.5), case let align = random.pick(["start", "center", "end"]) {
            set("align", align, css: "align-items:\(align)")
        }
        if kind == "wrap" { set("wrap", true, css: "flex-wrap:wrap") }
        if kind == "wrap", case let justify = random.pick(["start", "center", "end", "between"]) {
            set("justify", justify, css: "justify-content:\(justify == "between" ? "space-between" : justify)")
        }
        if kind == "grid", case let count = random.whole(2...5), case let least = random.whole(40...85) {
            if random.chance(0.5) {
                set("columns", count, css: "grid-template-columns:repeat(\(count),1fr)")
            } else {
                set(
                    "columns", "{min: \(least)}", css: "grid-template-columns:repeat(auto-fill,minmax(\(least)px,1fr))")
            }
        }
        children = (0..<random.whole(1...9)).map { _ in RandomLayout(childOf: kind, &random) }
    }

    private init(childOf kind: String, _ random: inout SeededGenerator) {
        let hasShape = random.chance(0.3)
        // Chromium would make a shape as wide as its row's height asks, even if the grid then sticks out.
        if hasShape { style.append("min-width:0") }
        let isWide = kind == "grid" || kind == "column" ? random.chance(0.25) : random.chance(0.8)
        if isWide, random.chance(0.2), case let percent = random.whole(20...60) {
            set("width", "\(percent)%", css: "width:\(percent)%")
        } else if isWide {
            set("width", "width", points: random.whole(20...130))
        }
        if hasShape, case let ratio = random.pick([0.75, 1, 2]) {
            set("aspectRatio", ratio, css: "aspect-ratio:\(ratio)")
        }
        if !hasShape, random.chance(0.75) { set("height", "height", points: random.whole(10...60)) }
        if kind == "grid", random.chance(0.25) { set("span", 2, css: "grid-column:span 2") }
        if kind != "grid", kind != "column" || !hasShape, random.chance(0.35), case let grow = random.pick([0.5, 1, 2])
        {
            set(
                "grow", grow,
                css:
                    "flex:\(grow) 0 \(keys.contains { $0.hasPrefix(kind == "column" ? "height" : "width") } ? "auto" : "0px")"
            )
        }
        let limits = [
            ("minWidth", "min-width"), ("maxWidth", "max-width"), ("minHeight", "min-height"),
            ("maxHeight", "max-height"),
        ]
        for (key, name) in limits.prefix(hasShape ? 2 : 4) where random.chance(0.15) {
            set(key, name, points: random.whole(20...110))
        }
    }

    func yaml(id: String) -> String {
        let inner = children.enumerated().map { $1.yaml(id: "\(id)_\($0)") }
        return "{" + (["id: \(id)"] + keys + ["layers: [\(inner.joined(separator: ", "))]"]).joined(separator: ", ")
            + "}"
    }

    func html(id: String) -> String {
        let inner = children.enumerated().map { $1.html(id: "\(id)_\($0)") }
        let positioning = children.isEmpty ? "" : "position:absolute;left:0;top:0;"
        return "<div id=\(id) style='\(positioning)\(style.joined(separator: ";"))'>\(inner.joined())</div>"
    }
}

@Test func gridsAndWrappingRowsAgreeWithChromium() throws {
    var random = SeededGenerator(seed: 16)
    let layouts = (0..<600).map { _ in RandomLayout(container: &random) }
    let page = """
        <!doctype html><body style="margin:0">\(layouts.enumerated().map { $1.html(id: "n\($0)") }.joined())<script>
        document.body.append(JSON.stringify(Object.fromEntries([...document.querySelectorAll('div')].map(element => {
          const box = element.getBoundingClientRect()
          return [element.id, [box.x, box.y, box.width, box.height]]
        }))))</script>
        """
    let folder = try Folder()
    let dump = try folder.tool(
        "chromium", "--headless", "--no-sandbox", "--disable-gpu", "--user-data-dir=profile", "--dump-dom",
        folder.write(page, to: "page.html")
    ).output
    let json = try #require(dump.split(separator: "</script>").last?.split(separator: "</body>").first)
    let expected = try JSONDecoder().decode([String: [Double]].self, from: Data(json.utf8))
    for (number, layout) in layouts.enumerated() {
        let id = "n\(number)"
        let shown = try simulate("layers: [\(layout.yaml(id: id))]").at(0)
        let wrong = ([id] + layout.children.indices.map { "\(id)_\($0)" }).filter { name in
            !shown.bounds(name).elementsEqual(expected[name] ?? []) { abs($0 - $1) <= 0.1 }
        }
        let mismatches = wrong.suffix(3).map { "\($0): \(shown.bounds($0)), not \(expected[$0] ?? [])" }
        #expect(wrong.isEmpty, "\(mismatches) in \(layout.yaml(id: id))")
    }
}
