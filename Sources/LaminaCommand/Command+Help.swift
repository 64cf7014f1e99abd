import LaminaModel

extension Option {
    fileprivate static let man: Option = Option(name: "man", summary: "Print the manual page, as roff.")
}

extension Command {
    static let help: Command = Command(
        name: "help", operands: "[COMMAND|KEY]",
        summary: "Explain a command, a key of a scene, a function or a component.",
        details:
            "Parts go by a dot: lamina help shadow.radius. 'lamina help kit' and 'lamina help functions' list those.",
        options: [.man]
    ) { arguments in
        guard arguments[.man] == nil else { return try emit(Manual.roff) }
        guard let word = arguments.operands.first else { return try emit(Manual.overview) }
        guard arguments.operands.count == 1 else { throw UsageError(message: "'help' explains one word at a time") }
        let parts =
            CommandTable.commands.filter { $0.name == word }.map(Manual.help) + Manual.explanations(ofKey: word)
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
