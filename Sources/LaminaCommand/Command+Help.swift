import LaminaModel

extension Option {
    fileprivate static let man: Option = Option(name: "man", summary: "Print the manual page, as roff.")
}

extension Command {
    static let help: Command = Command(
        name: "help", operands: "[COMMAND|KEY|TOPIC]",
        summary: "Teach the language, or explain a command, a key, a function or a component.",
        details:
            "Parts go by a dot: lamina help shadow.radius. The topic 'guide' teaches the whole language. 'keys', 'functions', 'kit' and 'icons' list those, and 'icons WORD' searches.",
        options: [.man]
    ) { arguments in
        guard arguments[.man] == nil else { return try emit(Manual.roff) }
        guard let word = arguments.operands.first else { return try emit(Manual.overview) }
        if word == "icons", arguments.operands.count <= 2 {
            return try emit(IconList.text(matching: arguments.operands.dropFirst().first))
        }
        guard arguments.operands.count == 1 else { throw UsageError(message: "'help' explains one word at a time") }
        let parts =
            try CommandTable.commands.filter { $0.name == word }.map(Manual.help) + Manual.explanations(ofKey: word)
            + Manual.explanations(ofTopic: word)
        guard !parts.isEmpty else {
            throw UsageError(
                message: "there is no command or key '\(word)'",
                hint: Suggestion.hint(
                    forKey: word, among: CommandTable.commands.map(\.name) + Manual.keyNames + Manual.topicNames)
                    ?? "See 'lamina help'.")
        }
        try emit(parts.joined(separator: "\n\n"))
    }
}
