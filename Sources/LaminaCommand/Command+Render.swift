import LaminaCompositor
import LaminaEncoders
import LaminaExport
import LaminaGraphics
import LaminaSystem

extension Command {
    static let render: Command = Command(
        name: "render", operands: "SCENE -o OUT.png [OPTIONS]", summary: "Write one instant as a PNG.",
        options: [.output, .at, .cursor] + Option.scene
    ) { arguments in
        let path = try arguments.outputPath(example: "out.png")
        let time = try arguments.time(.at) ?? .zero
        guard !["gif", "jpg", "jpeg", "webp", "mp4", "svg"].contains(Files.pathExtension(of: path)) else {
            throw UsageError(
                message: "'render' writes a PNG, and '\(path)' is named like something else",
                hint: "Name it .png. An animation is written by the command 'export'.")
        }
        let run = try SceneRun(arguments.scenePath(), arguments)
        let simulation = run.configuration.start()
        let compositor = Compositor(options: try arguments.compositorOptions())
        var framing = Framing()
        framing.showsCursor = arguments[.cursor] != nil
        try simulation.read(at: time, warn: Console.report) {
            _ = compositor.draw(framing.showsCursor ? framing.renderScene(of: $0) : $0.renderScene())
        }
        try run.rejectInputFiles(among: [path])
        try OutputFile.write(encodePNG(compositor.bitmap), to: path)
    }
}
