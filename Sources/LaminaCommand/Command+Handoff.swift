import LaminaHandoff

extension Option {
    fileprivate static let platform: Option = Option(
        name: "to", value: Platform.allCases.map(\.rawValue).joined(separator: "|"),
        summary: "The code to write, or a page for an engineer.")
}

extension Command {
    static let handoff: Command = Command(
        name: "handoff", operands: "SCENE --to TARGET [-o FILE]",
        summary: "Print a scene's tokens, timings and transitions as code.",
        details: "What a target cannot express is said in a comment.", options: [.platform, .output, .size, .set]
    ) { arguments in
        guard let platform = try arguments.choice(.platform, among: Option.platform.choices).flatMap(Platform.init)
        else {
            throw UsageError(message: "no target was given", hint: "Add: --to \(Option.platform.value ?? "")")
        }
        var options = try arguments.loadOptions()
        options.listsTokens = true
        let run = try SceneRun(arguments.scenePath(), arguments, options: options)
        let code = platform.code(for: HandoffModel(run.scene))
        if let path = arguments[.output] { try run.rejectInputFiles(among: [path]) }
        try emit(code, to: arguments[.output])
    }
}
