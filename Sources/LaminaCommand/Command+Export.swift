import Dispatch
import LaminaExport
import LaminaGraphics
import LaminaModel
import LaminaSystem
import LaminaWindow

extension Command {
    static let export: Command = Command(
        name: "export", operands: "SCENE|FOLDER... -o OUT.gif [OPTIONS]",
        summary: "Write an animation: GIF, APNG, WebP, MP4, WebM, Lottie, SVG, PNG frames, a filmstrip or a web page.",
        details:
            "The output's extension picks the format, and a name like frame-%04d.png means numbered frames. A .html file runs the scene live, or all the scenes of a folder. "
            + OutputPattern.help,
        options: [.output] + ExportRequest.options + Option.scene
    ) { arguments in
        // Errors in the options come before those of any scene.
        if try PageRequest(arguments) == nil { _ = try ExportRequest(arguments) }
        let paths = try arguments.scenePaths(enteringFolders: true)
        guard arguments[.watch] != nil else { return try export(paths, arguments, noting: ReadFiles()) }
        guard !paths.contains("-") else { throw UsageError(message: "--watch needs a scene file, not standard input") }
        let saved = DispatchSemaphore(value: 0)
        let watcher = FileWatcher { saved.signal() }
        var files = Set(paths)
        while true {
            watcher.watch(files)
            let read = ReadFiles()
            _ = CommandTable.status(of: "lamina export") { try export(paths, arguments, noting: read) }
            files = read.paths.withLock { $0.union(paths) }
            watcher.watch(files)
            Console.report("Waiting for a save. Ctrl-C ends.")
            saved.wait()
            while saved.wait(timeout: .now() + 0.05) == .success {}
        }
    }

    /// The files that the scenes read or tried to read.
    private final class ReadFiles: Sendable {
        let paths: Lock<Set<String>> = Lock([])

        func add(_ new: Set<String>) { paths.withLock { $0.formUnion(new) } }
    }

    private static func export(_ paths: [String], _ arguments: Arguments, noting read: ReadFiles) throws {
        let pattern = OutputPattern(try arguments.outputPath(example: "out.gif"))
        if pattern.names.isEmpty, let gallery = try PageRequest(arguments) {
            return try gallery.write(paths, reportFiles: read.add)
        }
        try pattern.write(paths, arguments, for: "lamina export") { run in
            if let page = try PageRequest(run.arguments) {
                return try page.write([run.scenePath], reportFiles: read.add)
            }
            try export(run.scenePath, ExportRequest(run.arguments), run.arguments, reportFiles: read.add)
        }
    }

    /// Runs one export. `reportFiles` receives the files that the scene read or tried to read, even if the export
    /// fails.
    private static func export(
        _ path: String, _ request: ExportRequest, _ arguments: Arguments, reportFiles: @escaping (Set<String>) -> Void
    ) throws {
        let began = ContinuousClock.now
        let run = try SceneRun(path, arguments, options: request.loadOptions(), reportFiles: reportFiles)
        defer { reportFiles(run.files) }
        let reporter = ExportReporter(of: run)
        do {
            let (job, options) = try request.plan(for: run.configuration, arguments)
            reporter.warnOfDroppedFrames(in: job.schedule, format: options.format)
            let summary = try Exporter(path: request.path, options: options, delegate: reporter).write(job)
            reporter.report(summary, path: request.path, seconds: (ContinuousClock.now - began) / .seconds(1))
        } catch let error as ExportError {
            throw error.worded(for: request.format)
        }
    }
}
