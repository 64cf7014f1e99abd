import LaminaEncoders
import LaminaGraphics
import LaminaLoader
import LaminaSystem

extension Command {
    private static let templates: KeyValuePairs<String, [UInt8]> = [
        "card": PackageResources.card_yaml, "navigation": PackageResources.navigation_yaml,
        "list": PackageResources.list_yaml,
        "loader": PackageResources.loader_yaml, "launch": PackageResources.launch_yaml,
    ]
    private static let template: Option = Option(
        name: "template", value: templates.map(\.key).joined(separator: "|"),
        summary: "What to start from. The first unless given.")
    private static let pictures: Option = Option(
        name: "from", value: "FILE...", summary: "In place of a template: screenshots or SVG frames to push through.")
    private static let schemaName: String = "lamina.schema.json"

    static let new: Command = Command(
        name: "new", operands: "NAME [--template NAME | --from FILE...]", summary: "Write a small scene to start from.",
        details: "It writes NAME.yaml, and beside it \(schemaName) for editors. It overwrites neither.",
        options: [template, pictures]
    ) { arguments in
        // The option takes one word, so the other files arrive as operands.
        var names = arguments.operands
        var files = arguments.all(pictures)
        if !files.isEmpty {
            files += names.filter { ScreenshotScene.extensions.contains(Files.pathExtension(of: $0)) }
            names.removeAll(where: files.contains)
        }
        guard files.isEmpty || arguments[template] == nil else {
            throw UsageError(message: "--from and --template do not go together")
        }
        guard names.count == 1, let name = names.first,
            !["", "-", ".", ".."].contains(name.split(separator: "/", omittingEmptySubsequences: false).last)
        else {
            throw UsageError(message: "'new' takes one name", hint: "Try: lamina new hello")
        }
        guard Files.pathExtension(of: name) != "json" else {
            throw UsageError(message: "a template has comments, so it is YAML and not JSON")
        }
        let choice = try arguments.choice(template, among: template.choices)
        let path = SceneFiles.hasSceneExtension(name) ? name : name + ".yaml"
        guard !Files.exists(path) else { throw SystemFailure("'\(path)' is there already, and is left as it is") }
        let text =
            files.isEmpty
            ? (templates.first { $0.key == choice } ?? templates[0]).value
            : Array(try ScreenshotScene(showing: files, at: path).text().utf8)
        Files.makeFolder(Files.folder(of: path))
        let link = "# yaml-language-server: $schema=./\(schemaName)\n"
        try OutputFile.write(link.utf8 + text, to: path, replaces: false)
        let schema = Files.path(schemaName, besideFile: path)
        if !Files.exists(schema) {
            try OutputFile.write(Array((Schema.text + "\n").utf8), to: schema, replaces: false)
        }
        Console.report("Wrote \(path). To see it: lamina play \(path.shellPath)")
    }
}
