import LaminaCompositor
import LaminaExport
import LaminaGraphics
import LaminaRuntime
import LaminaScene

extension Option {
    fileprivate static let fps: Option = Option(name: "fps", value: "N", summary: "Frames a second. 50 unless given.")
    fileprivate static let from: Option = Option(
        name: "from", value: "TIME", summary: "Where to begin. 0 unless given.")
    fileprivate static let to: Option = Option(
        name: "to", value: "TIME", summary: "Where to end. The script's end, or the scene's rest, unless given.")
    fileprivate static let format: Option = Option(
        name: "format", value: "gif|rgba", summary: "The format, if the file's extension does not say.")
}

extension Command {
    static let export: Command = Command(
        name: "export", operands: "SCENE -o OUT.gif [OPTIONS]", summary: "Write an animation: a GIF, or raw frames.",
        options: [.output, .fps, .from, .to, .format] + Option.scene
    ) { arguments in
        let path = try arguments.outputPath(example: "out.gif")
        let (format, options) = (try format(of: path, arguments), try arguments.compositorOptions())
        let run = try SceneRun(arguments.scenePath(), arguments)
        let schedule = try schedule(for: run, arguments)
        let (simulation, compositor) = (run.start(run.script), Compositor(options: options))
        let isOpaque = run.scene.isOpaque
        let file = try run.output(at: path)
        let writer: any FrameWriter =
            format == "gif"
            ? GIFWriter(to: file, schedule: schedule, isOpaque: isOpaque, threads: options.threads)
            : RawWriter(to: file, isOpaque: isOpaque)
        var progress = ProgressBar(total: schedule.count)
        defer { progress.erase() }
        // The next frame is worked out while the last is drawn, so the two ends count apart.
        let wanted = (0..<schedule.count).lazy.filter(writer.wants)
        var (toShow, toWrite) = (wanted.makeIterator(), wanted.makeIterator())
        try compositor.draw {
            try toShow.next().map { try simulation.read(at: schedule.time(ofFrame: $0)) { $0.stage() } }
        } use: { changes in
            guard let index = toWrite.next() else { return }
            try writer.add(frame: index, compositor.bitmap, changes: changes)
            progress.show(done: index + 1)
        }
        // The script's last steps may come after the last frame.
        try simulation.read(at: schedule.start + schedule.duration) { _ in }
        try writer.finish()
    }

    private static func format(of path: String, _ arguments: Arguments) throws(UsageError) -> String {
        let formats = ["gif", "rgba"]
        let format =
            try arguments.choice(.format, among: formats) ?? (path == "-" ? "gif" : Files.pathExtension(of: path))
        guard formats.contains(format) else {
            let mend =
                format == "png"
                ? "For one instant as a PNG, use 'lamina render'." : "Name it .gif or .rgba, or give --format."
            throw UsageError(message: "'\(path)' does not name a format that can be exported", mend: mend)
        }
        return format
    }

    private static func schedule(for run: SceneRun, _ arguments: Arguments) throws -> FrameSchedule {
        let (start, given) = (try arguments.time(.from) ?? .zero, try arguments.time(.to))
        let end = try given ?? run.script?.duration ?? restingTime(of: run)
        guard end >= start else {
            throw UsageError(
                message: "--from \(start.seconds.formatted)s lies after the end at \(end.seconds.formatted)s",
                mend: "Give a later --to.")
        }
        let schedule = FrameSchedule(
            start: start, duration: end - start, framesPerSecond: try arguments.number(.fps, in: 0.01...10_000) ?? 50)
        guard schedule.count <= Limits.frames else {
            let message = "an export of \(schedule.count.grouped) frames is over the limit of \(Limits.frames.grouped)"
            throw Diagnostic(
                message, at: run.script?.steps.last?.location ?? run.scene.location,
                mend: "Give an earlier --to, or a lower --fps.")
        }
        return schedule
    }

    private static func restingTime(of run: SceneRun) throws(Diagnostic) -> Time {
        let mend = "Say how long with --to, as in --to 3s."
        if let location = run.scene.readsTime {
            throw Diagnostic("the scene reads 'time', so it never comes to rest", at: location, mend: mend)
        }
        let simulation = run.start(nil)
        let rest = simulation.runToRest()
        if let fault = simulation.takeFault() { throw fault }
        guard let rest else {
            throw Diagnostic(
                "the scene's actions go on and on, so it never comes to rest", at: run.scene.location, mend: mend)
        }
        return rest
    }
}
