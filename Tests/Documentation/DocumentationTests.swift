import Foundation
import LaminaGraphics
import LaminaScene
import Testing

struct DocumentationTests {
    static let pages: [String] =
        ["README.md"]
        + ((try? FileManager.default.contentsOfDirectory(atPath: projectRoot.appending(path: "docs").path)) ?? [])
        .sorted().map { "docs/\($0)" }

    private func blocks(_ language: String, in page: String) throws -> [String] {
        let parts = try String(contentsOf: projectRoot.appending(path: page), encoding: .utf8).components(
            separatedBy: "```")
        return parts.enumerated().filter { $0.offset % 2 == 1 && $0.element.hasPrefix(language + "\n") }.map {
            String($0.element.dropFirst(language.count + 1))
        }
    }

    /// Each block of YAML is a whole scene. Of the shell lines, those that build, test or measure are what runs this.
    @Test(arguments: pages)
    func everyExampleRuns(page: String) throws {
        let folder = try Folder()
        try folder.tool(
            "ln", "-s", projectRoot.appending(path: "scenes").path, projectRoot.appending(path: "scenes/art").path, ".")
        for scene in try blocks("yaml", in: page) {
            let result = try folder.lamina("test", folder.write(scene))
            #expect(result.status == 0 && result.errors.isEmpty, "\(result.errors)")
        }
        for line in try blocks("sh", in: page).flatMap({ $0.split(separator: "\n") }) {
            let words = line.prefix { $0 != "#" }.split(separator: " ").map(String.init)
            guard words.count > 1, words[0] != "tools/bench" else { continue }
            let result = try folder.run([laminaPath] + words.dropFirst())
            // There is no display here, which is the last thing that `play` finds out.
            #expect(
                words[1] == "play"
                    ? result.errors.hasPrefix("lamina: error: cannot show a window") : result.status == 0,
                "\(line): \(result.errors)")
        }
    }

    @Test func thePropertyPageFollowsTheTable() throws {
        let rows = Property.allCases.map(\.definition).filter { $0.paint == nil }.map { row in
            var (kind, standard) = (
                "\(row.kind)",
                row.standard.map {
                    $0.count == 1 ? $0[0].formatted : "[\($0.map(\.formatted).joined(separator: ", "))]"
                }
            )
            if case .word(let words) = row.kind {
                (kind, standard) = (words.map { "`\($0)`" }.joined(separator: ", "), words[0])
            }
            if row.kind == .boolean { standard = "\(row.standard == [1])" }
            if row.kind.holdsColors { standard = row.standard.map { Color(premultiplied: PremultipliedColor($0)).hex } }
            return
                "| `\(row.key)` | \(kind) | \(standard.map { "`\($0)`" } ?? "") | \(row.summary)\(row.isInherited ? " Children inherit it." : "") |"
        }
        let page = """
            # Properties

            A key with a dot is written as a mapping on a layer, `shadow: {radius: 8}`, and with its dot in an animation.
            `corners` are one number or four, `sides` one, two or four as in CSS, a `point` is `[x, y]`, and a
            [paint](scenes.md#layers) is a colour or a gradient. This page is made from the table in `Property.swift`.

            | key | takes | default | meaning |
            |---|---|---|---|
            \(rows.joined(separator: "\n"))

            """
        let file = projectRoot.appending(path: "docs/properties.md")
        let stored = try? String(contentsOf: file, encoding: .utf8)
        if stored != page { try page.write(to: file, atomically: true, encoding: .utf8) }
        #expect(stored == page, "docs/properties.md was out of date, and has been written again")
    }
}
