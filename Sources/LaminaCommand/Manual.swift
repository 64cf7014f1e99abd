import LaminaAuthoring
import LaminaGraphics
import LaminaLoader
import LaminaModel
import LaminaPlayground

/// Generates the help texts and the manual page from the tables of commands, keys and shortcuts.
enum Manual {
    private static let tagline: String = "a playground for UI motion"

    private static func table(_ rows: [(String, String)]) -> String {
        let width = rows.map(\.0.count).filter { $0 <= 28 }.max() ?? 0
        return rows.map { name, summary in
            "  " + name
                + (name.count > width
                    ? "\n" + String(repeating: " ", count: width + 4)
                    : String(repeating: " ", count: width - name.count + 2)) + summary
        }.joined(separator: "\n")
    }

    static var overview: String {
        """
        Lamina is \(tagline).

        Usage: lamina COMMAND [SCENE] [OPTIONS]

        \(table(CommandTable.commands.map { ($0.name, $0.summary) }))

        To begin: lamina new hello && lamina play hello.yaml
        To learn the language: lamina help guide
        'lamina COMMAND --help' lists a command's options, and 'lamina --version' names the kernels in use.
        """
    }

    private static func usage(of option: Option) -> String {
        (option.letter.map { "-\($0), " } ?? "") + "--\(option.name)" + (option.value.map { " \($0)" } ?? "")
    }

    static func help(for command: Command) -> String {
        [
            "Usage: lamina \(command.name) \(command.operands)", command.summary, command.details,
            table(command.allOptions.map { (usage(of: $0), $0.summary) }),
        ]
        .filter { !$0.isEmpty }.joined(separator: "\n\n")
    }

    // MARK: Keys

    private static var keys: [(name: String, key: SchemaKey, section: SchemaSection)] {
        SchemaSection.all.flatMap { section in
            section.ownKeys.map { key in
                if case .group(let group) = section {
                    ("\(group).\(key.name)", key, section)
                } else {
                    (key.name, key, section)
                }
            }
        }
    }

    static var keyNames: [String] { Set(keys.map(\.name)).sorted() }

    /// Lists the keys of each kind of mapping, in lines that fit a terminal.
    private static var keyLists: [String] {
        SchemaSection.all.filter { !$0.ownKeys.isEmpty }.map { section in
            var lines = [" "]
            for key in section.ownKeys {
                if lines[lines.count - 1].count + key.name.count >= 80 { lines.append(" ") }
                lines[lines.count - 1] += " " + key.name
            }
            return "In \(section.title):\n" + lines.joined(separator: "\n")
        }
    }

    /// Returns an explanation of a scene key for each kind of mapping in which it can appear.
    static func explanations(ofKey word: String) throws(Diagnostic) -> [String] {
        let last = String(word.split(separator: ".").last ?? "")
        var found = keys.filter { $0.name == word }
        if found.isEmpty {
            found = keys.filter {
                $0.key.name == last && (word == last || $0.section == .gradient || word == "\($0.section.name).\(last)")
            }
        }
        if found.isEmpty {
            found = [SchemaSection.action, .step].compactMap { section in
                section.keys.first { $0.name == word }.map { (word, $0, section) }
            }
        }
        let examples = try KeyExamples()
        return found.map { name, key, section in
            var lines = ["\(name), in \(section.title)", "  " + key.summary]
            if !key.shape.words.isEmpty { lines.append("  One of: " + key.shape.words.joined(separator: ", ")) }
            if let defaultValue = key.defaultValue { lines.append("  Default: " + defaultValue) }
            for inner in key.shape.sections.prefix(1) where (1..<30).contains(inner.ownKeys.count) {
                lines.append(table(inner.ownKeys.map { ("  " + $0.name, $0.summary) }))
            }
            if let scene = examples.scene(using: key.name, in: section) {
                lines += ["  Example:"] + scene.split(separator: "\n").map { "    \($0)" }
            }
            return lines.joined(separator: "\n")
        }
    }

    // MARK: Topics

    static var topicNames: [String] {
        ["guide", "keys", "icons", "kit", "functions"] + Set(KitComponent.all.map(\.name)).sorted()
            + Function.allCases.map(\.rawValue)
    }

    static func explanations(ofTopic word: String) -> [String] {
        if word == "guide" { return [String(decoding: PackageResources.guide_md, as: UTF8.self)] }
        if word == "keys" { return keyLists + ["'lamina help KEY' explains one, with an example."] }
        if word == "functions" { return ["The functions of a formula:\n\n" + table(Function.allCases.map(\.help))] }
        if word == "kit" {
            return KitComponent.kits.map { kit in
                "'import: \(kit)' adds:\n\n" + table(KitComponent.all(in: kit).map { ($0.name, $0.summary) })
            }
        }
        if let help = Function(rawValue: word)?.help { return ["\(help.call), a function\n  \(help.summary)"] }
        return KitComponent.all.filter { $0.name == word }.map { component in
            var lines = ["\(word), a component of \(component.kit)", "  " + component.summary]
            if !component.props.isEmpty {
                lines += ["  Props, with their defaults:", table(component.props.map { ("  " + $0, $1) })]
            }
            if !component.events.isEmpty { lines.append("  Events: " + component.events.joined(separator: ", ")) }
            return lines.joined(separator: "\n")
        }
    }

    // MARK: The manual page

    static var roff: String {
        func escaped(_ text: String) -> String { "\\&" + text.replacing("\\", by: "\\e").replacing("-", by: "\\-") }
        func item(_ name: String, _ text: String) -> [String] { [".TP", "\\fB\(escaped(name))\\fR", escaped(text)] }
        var lines = [
            ".TH LAMINA 1 \"\" \"lamina \(CommandTable.version)\"", ".SH NAME", "lamina \\- \(tagline)", ".SH SYNOPSIS",
            "\\fBlamina\\fR COMMAND [SCENE] [OPTIONS]",
        ]
        lines += [
            ".SH DESCRIPTION",
            escaped("A scene is a YAML file of layers, states and transitions. '-' reads one from standard input."),
            ".SH COMMANDS",
        ]
        for command in CommandTable.commands {
            lines += [
                ".SS \(escaped("lamina \(command.name) \(command.operands)"))",
                escaped(command.summary + " " + command.details),
            ]
            lines += command.options.flatMap { item(usage(of: $0), $0.summary) }
        }
        lines += [".SH OPTIONS OF ALL COMMANDS"] + [Option.quiet, .help].flatMap { item(usage(of: $0), $0.summary) }
        lines +=
            [".SH KEYS IN THE WINDOW"] + Shortcut.allCases.flatMap { item($0.helpEntry.keys[0], $0.helpEntry.summary) }
        lines +=
            [".SH ENVIRONMENT"] + item("VISUAL, EDITOR", "The editor that the window opens, in place of the desktop's.")
            + item("XDG_STATE_HOME", "Where the window keeps its panels' sizes and its export settings.")
            + item("NO_COLOR", "Turns colour off in messages.")
        lines += item("SDL_VIDEODRIVER", "wayland or x11, in place of the first that works.")
        lines += [".SH EXIT STATUS", "0; 1 for a fault in a scene, a file or an expectation; 2 for a wrong call."]
        return lines.joined(separator: "\n")
    }
}
