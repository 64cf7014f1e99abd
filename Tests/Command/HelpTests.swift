import Foundation
import LaminaLoader
import TestSupport
import Testing

/// These tests cover the guide, the examples of keys, and the lists of keys and icons.
struct HelpTests {
    /// Returns the scenes that the help for a key shows, by the heading of each explanation.
    private func examples(of key: String) throws -> [String: String] {
        var scenes: [String: String] = [:]
        for explanation in try Folder().lamina("help", key).output.components(separatedBy: "\n\n") {
            let parts = explanation.components(separatedBy: "\n  Example:\n")
            guard parts.count == 2 else { continue }
            let heading = String(explanation.prefix { $0 != "\n" })
            scenes[heading] = parts[1].split(separator: "\n").map { $0.dropFirst(4) }.joined(separator: "\n")
        }
        return scenes
    }

    /// Returns a folder with the files that the examples name.
    private func folderForExamples() throws -> Folder {
        let folder = try Folder()
        try folder.tool("ln", "-s", projectRoot.appending(path: "scenes/art").path, ".")
        try folder.write(#"[{"name": "Ada"}]"#, to: "people.json")
        return folder
    }

    @Test func theGuideIsShortAndItsScenesPass() throws {
        let folder = try Folder()
        let guide = try folder.lamina("help", "guide").output
        #expect(guide.count { $0 == "\n" } < 400)
        let scenes = guide.matches(of: /```yaml\n((?s).*?)```/).map { String($0.1) }
        #expect(scenes.count >= 8)
        for scene in scenes {
            try folder.write(scene)
            let check = try folder.lamina("check", "scene.yaml")
            #expect(check.status == 0 && check.errors.isEmpty, "\(check.errors)")
            let test = try folder.lamina("test", "--strict", "scene.yaml")
            #expect(test.status == 0 && scene.contains("expect:"), "\(scene)\(test.errors)")
        }
    }

    @Test(arguments: [SchemaSection.scene, .layer].map(\.title))
    func everyKeyHasAnExample(title: String) throws {
        let section = try #require(SchemaSection.all.first { $0.title == title })
        for key in section.ownKeys.map(\.name) {
            let scene = try examples(of: key)["\(key), in \(title)"]
            #expect(scene?.contains("\(key):") == true, "Add a scene with '\(key)' to examples.yaml.")
        }
    }

    @Test func everyExampleLoadsWithoutAWarning() throws {
        let folder = try folderForExamples()
        let file = projectRoot.appending(path: "Sources/LaminaCommand/Help/examples.yaml")
        let scenes = try String(contentsOf: file, encoding: .utf8).components(separatedBy: "\n---\n").dropFirst()
        let paths = try scenes.enumerated().map { try folder.write($0.element, to: "\($0.offset).yaml") }
        let check = try folder.run([laminaPath, "check"] + paths)
        #expect(check.status == 0 && check.errors.isEmpty, "\(check.errors)")
    }

    @Test(arguments: ["scale", "shadow.radius", "detents", "stagger", "tap", "parts"])
    func aPrintedExampleIsAWholeScene(key: String) throws {
        let folder = try folderForExamples()
        let scenes = try examples(of: key)
        #expect(!scenes.isEmpty)
        for scene in scenes.values {
            try folder.write(scene)
            #expect(try folder.lamina("check", "scene.yaml").status == 0, "\(scene)")
        }
    }

    @Test func eachMeaningOfAKeyHasItsOwnExample() throws {
        let scenes = try examples(of: "scale")
        #expect(scenes["scale, in a scene"]?.contains("\nscale:") == true)
        #expect(scenes["scale, in a layer"]?.hasPrefix("layers:") == true)
        #expect(scenes["scale, in a pinch"]?.contains("pinch:") == true)
    }

    @Test func keysAreListedByGroup() throws {
        let groups = try Folder().lamina("help", "keys").output.components(separatedBy: "\n\n")
        for section in SchemaSection.all where !section.ownKeys.isEmpty {
            let heading = "In \(section.title):\n"
            let lists = groups.filter { $0.hasPrefix(heading) }.map { group in
                group.dropFirst(heading.count).split(whereSeparator: \.isWhitespace).map(String.init)
            }
            #expect(lists.contains(section.ownKeys.map(\.name)), "\(heading)")
        }
    }

    @Test func iconsAreListedAndSearched() throws {
        let folder = try Folder()
        let all = try folder.lamina("help", "icons").output.split(separator: "\n")
        let found = try folder.lamina("help", "icons", "Favorite").output.split(separator: "\n")
        #expect(all.count > 1000)
        #expect(found == all.filter { $0.contains("favorite") })
        #expect(found.contains("favorite_border") && found.contains("heart.fill (favorite)"))
        let layers = found.map { line in "{icon: \(line.prefix { $0 != " " })}" }
        try folder.write("layers: [\(layers.joined(separator: ", "))]")
        #expect(try folder.lamina("check", "scene.yaml").status == 0)
    }

    @Test func aSearchThatFindsNoIconSuggestsOne() throws {
        let result = try Folder().lamina("help", "icons", "favourite")
        #expect(result.status == 2)
        #expect(result.errors.contains("Did you mean 'favorite'?"))
    }
}
