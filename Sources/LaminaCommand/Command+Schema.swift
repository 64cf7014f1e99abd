import LaminaLoader
import LaminaSystem

extension Command {
    static let schema: Command = Command(
        name: "schema", operands: "[-o FILE]", summary: "Print the JSON Schema of scenes, for editors.",
        options: [.output]
    ) { arguments in
        try arguments.requireNoOperands()
        if let path = arguments[.output], SceneFiles.isScene(path) {
            throw UsageError(message: "'\(path)' is a scene", hint: "Give -o another name.")
        }
        try emit(Schema.text, to: arguments[.output])
    }
}
