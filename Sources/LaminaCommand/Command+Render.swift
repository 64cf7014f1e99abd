import LaminaCompositor
import LaminaEncoders
import LaminaExport
import LaminaGraphics
import LaminaSystem

extension Command {
    static let render: Command = Command(
        name: "render", operands: "SCENE|FOLDER... -o OUT.png [OPTIONS]", summary: "Write one instant as a PNG.",
        details: OutputPattern.help, options: [.output, .at] + FramingRequest.options + Option.scene
    ) { arguments in
        let path = try arguments.outputPath(example: "out.png")
        let time = try arguments.time(.at) ?? .zero
        guard !["gif", "jpg", "jpeg", "webp", "mp4", "webm", "svg"].contains(Files.pathExtension(of: path)) else {
            throw UsageError(
                message: "'render' writes a PNG, and '\(path)' is named like something else",
                hint: "Name it .png. An animation is written by the command 'export'.")
        }
        try OutputPattern(path).write(arguments.scenePaths(enteringFolders: true), arguments, for: "lamina render") {
            try render($0, at: time)
        }
    }

    private static func render(_ planned: PlannedRun, at time: Time) throws {
        let arguments = planned.arguments
        let path = try arguments.outputPath(example: "out.png")
        let request = try FramingRequest(arguments)
        let run = try SceneRun(planned.scenePath, arguments, options: request.loadOptions())
        var options = ExportOptions(format: .png)
        request.apply(to: &options)
        let instant = FrameSchedule(start: time, end: time, framesPerSecond: 1)
        let framing = try ExportPlanner(options).framing(for: run.configuration, schedule: instant)
        let compositor = Compositor(options: try arguments.compositorOptions())
        try run.configuration.start().read(at: time, warn: Console.report) {
            _ = compositor.draw(framing.renderScene(of: $0))
        }
        if let warning = compositor.warning(about: run.configuration.scene) { Console.report(warning) }
        try run.rejectInputFiles(among: [path])
        try OutputFile.write(encodePNG(compositor.bitmap), to: path)
    }
}
