import Foundation
import LaminaGraphics
import LaminaLoader
import LaminaModel
import LaminaPlayground
import TestSupport
import Testing

struct DocumentationTests {

    /// Blocks run in order, in one folder. A block of YAML is a whole file, named by its first line if that is a
    /// comment. A block of JSON is `tokens.json`. The Swift of the library's page is built by `LibraryTests`.
    @Test(arguments: Checkout.pages)
    func everyExampleRuns(page: String) throws {
        let folder = try Folder()
        try folder.tool(
            "ln", "-s", projectRoot.appending(path: "scenes").path, projectRoot.appending(path: "scenes/art").path, ".")
        for (language, text) in try Checkout.blocks(in: page) {
            switch language {
            case "json": try folder.write(text, to: "tokens.json")
            case "yaml":
                let name = text.prefixMatch(of: /# (\S+\.yaml)\n/).map { String($0.1) } ?? "scene.yaml"
                try folder.write(text, to: name)
                // A script and a data file are lists, which a later example reads.
                guard !name.hasSuffix(".script.yaml"), !text.hasPrefix("# \(name)\n- ") else { continue }
                let result = try folder.shell("lamina check \(name) && lamina test --update \(name)")
                #expect(result.status == 0, "\(result.errors)")
                #expect(result.errors.isEmpty, "\(result.errors)")
            case "sh":
                // Measuring takes a quiet machine, and minutes.
                for line in text.split(separator: "\n") where !line.hasPrefix("tools/bench") {
                    // The server passes if it prints its URL and exits cleanly. `--lan` is left to a test with a
                    // network of its own.
                    if line.hasPrefix("lamina serve") {
                        let words = line.prefix { $0 != "#" }.replacing("--lan", with: "")
                        let served = try folder.shell(
                            "coproc { exec \(words) --port 0; }; read -ru $COPROC url; kill $!; wait $! && echo $url")
                        #expect(served.output.hasPrefix("http://127.0.0.1:"), "\(served.errors)")
                        continue
                    }
                    let result = try folder.shell(String(line.replacing("tools/run", with: "lamina")))
                    // There is no display here, which is the last thing that `play` finds out.
                    let isPlayed =
                        line.contains(" play ") && result.errors.hasPrefix("lamina: error: cannot show a window")
                    #expect(isPlayed || result.status == 0, "\(line): \(result.errors)")
                }
            // `LanguageTests` runs the Lua. The rest are for editors that the page says were not tried.
            case "lua", "toml", "jsonc": #expect(page == "docs/editors.md")
            // No app is built here, so the code is held against the files and the markers that the page has exported.
            case _ where ["docs/recipes.md", "docs/vectors.md"].contains(page):
                let names = text.matches(of: /"([\w.-]+)"/).map { String($0.1) }
                let lottie = String(decoding: (try? folder.read("like.json")) ?? Data(), as: UTF8.self)
                let missing = names.filter { name in
                    !folder.names.contains { $0 == name || $0 == name + ".json" }
                        && !lottie.contains("\"cm\":\"\(name)\"")
                }
                #expect(!names.isEmpty)
                #expect(missing.isEmpty)
            case "mermaid": #expect(page == "docs/architecture.md")
            default:
                #expect(language == "swift")
                #expect(page == "docs/library.md")

            }
        }
    }

    @Test(arguments: Checkout.pages)
    func everyLinkLeadsSomewhere(page: String) throws {
        let file = projectRoot.appending(path: page)
        for link in try String(contentsOf: file, encoding: .utf8).replacing(/```(?s).*?```/, with: "").matches(
            of: /(?:\]\(|src=")([^)"#]*)#?([^)"]*)/)
        {
            let target = link.1.isEmpty ? file : file.deletingLastPathComponent().appending(path: link.1)
            #expect(FileManager.default.fileExists(atPath: target.path), "\(link.0)")
            if link.2.isEmpty { continue }
            let headings = String(decoding: try Data(contentsOf: target), as: UTF8.self).split(separator: "\n").filter {
                $0.hasPrefix("#")
            }
            let anchors = headings.map {
                $0.lowercased().filter { $0.isLetter || $0.isNumber || $0 == " " }.split(separator: " ").joined(
                    separator: "-")
            }
            #expect(anchors.contains(String(link.2)), "\(link.0)")
        }
    }

    @Test func thePicturesStayUnderTenMegabytes() throws {
        let sizes = try Folder().tool(
            "find", projectRoot.path, "-name", ".?*", "-prune", "-o", "-regex",
            ".*\\.\\(gif\\|png\\|jpg\\|webp\\|svg\\)",
            "-printf", "%s %P\\n"
        ).output
        #expect(
            (1..<10_000_000).contains(
                sizes.split(separator: "\n").filter { $0.contains("/") }.reduce(0) {
                    $0 + (Int($1.prefix { $0 != " " }) ?? 0)
                }))
    }

    @Test func theReferenceFollowsTheTables() throws {
        let notes: [SchemaSection: String] = [
            .screen: "A layer, with these besides. It has no `id`, `repeat`, `key`, `enter` or `exit`.",
            .component: "A layer, with these besides.",
            .motion: "All but `only` make a timing, which animations, transitions and actions take too.",
            .animation: "A timing, two or more values for each property that it drives, and these.",
            .transition: "A timing, and these.",
            .side:
                "Properties as in an animation, perhaps a timing of its own, and these. `mask.frame` and `mask.radius` cut the screen to a box.",
            .step: "Any action, or one of these.",
            .sequence:
                "A list of steps, or a mapping of these with `loop`, `autoreverse` and `speed` as in an animation.",
            .sequenceStep: "`wait`, any action, or a timing with these.",
        ]
        let sections = SchemaSection.all.filter { !$0.ownKeys.isEmpty }.map { section in
            let rows = section.ownKeys.map { key in
                let words =
                    key.shape.words.count > 1
                    ? " One of " + key.shape.words.map { "`\($0)`" }.joined(separator: ", ") + "." : ""
                return "| `\(key.name)` | \(key.defaultValue.map { "`\($0)`" } ?? "") | \(key.summary)\(words) |"
            }
            let title = (section.title.prefix(1).uppercased() + section.title.dropFirst()).replacing(/'(\w+)'/) {
                "`\($0.1)`"
            }
            return
                ([
                    "## \(title)", notes[section],
                    (["| key | default | meaning |", "|---|---|---|"] + rows).joined(separator: "\n"),
                ]).compactMap(\.self).joined(separator: "\n\n")
        }
        let page = """
            # Reference

            Every key of a scene. [Scenes](scenes.md) and [Navigation](navigation.md) tell how they work together. The parts of
            `shadow`, `font` and the like are a mapping on a layer, `shadow: {radius: 8}`, and go by a dot in an animation.
            This page is made by a test, from the tables that the program reads scenes with.

            \(sections.joined(separator: "\n\n"))

            ## Functions

            | call | gives |
            |---|---|
            \(Function.allCases.map { "| `\($0.help.call)` | \($0.help.summary) |" }.joined(separator: "\n"))

            ## Keys in the window

            | key | does |
            |---|---|
            \(Shortcut.allCases.map { "| `\($0.keyLabel)` | \($0.helpEntry.summary) |" }.joined(separator: "\n"))
            | `Ctrl-Q` | Quit |

            """
        let file = projectRoot.appending(path: "docs/reference.md")
        if Checkout.mayBeUpdated { try page.write(to: file, atomically: true, encoding: .utf8) }
        let isCurrent = try String(contentsOf: file, encoding: .utf8) == page
        #expect(isCurrent, "docs/reference.md is out of date. To write it again: LAMINA_UPDATE=1 tools/test")
    }
}
