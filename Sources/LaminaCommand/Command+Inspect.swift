import LaminaRuntime
import LaminaSystem

extension Command {
    static let inspect: Command = Command(
        name: "inspect", operands: "SCENE [OPTIONS]",
        summary: "Print the stack, the state and each layer with an id, as JSON.", options: [.at] + Option.scene
    ) { arguments in
        let time = try arguments.time(.at) ?? .zero
        let run = try SceneRun(arguments.scenePath(), arguments)
        try emit(run.configuration.start().read(at: time, warn: Console.report) { $0.inspect() }.serialized())
    }
}
