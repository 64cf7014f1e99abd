import LaminaHandoff

extension Option {
    fileprivate static let target: Option = Option(
        name: "to", value: HandoffTarget.allCases.map(\.rawValue).joined(separator: "|"),
        summary: "The code to write, or a page for an engineer.")
}

extension Command {
    static let handoff: Command = Command(
        name: "handoff", operands: "SCENE --to TARGET [-o FILE]",
        summary: "Print a scene's tokens, timings and transitions as code.",
        details: "What a target cannot express is said in a comment.",
        options: [.target, .output, .size, .set] + Option.settings
    ) { arguments in
        guard let target = try arguments.choice(.target, among: Option.target.choices).flatMap(HandoffTarget.init)
        else {
            throw UsageError(message: "no target was given", hint: "Add: --to \(Option.target.value ?? "")")
        }
        var options = try arguments.loadOptions()
        options.listsTokens = true
        let run = try SceneRun(arguments.scenePath(), arguments, options: options)
        let code = target.code(for: HandoffModel(run.scene))
        if let path = arguments[.output] { try run.rejectInputFiles(among: [path]) }
        try emit(code, to: arguments[.output])
    }
}
