import Dispatch
import LaminaExport
import LaminaGraphics
import LaminaModel
import LaminaSystem
import LaminaWindow

extension Command {
    static let export: Command = Command(
        name: "export", operands: "SCENE -o OUT.gif [OPTIONS]",
        summary: "Write an animation: GIF, APNG, WebP, MP4, Lottie, SVG, PNG frames, a filmstrip or a web page.",
        details:
            "The output's extension picks the format, and a name like frame-%04d.png means numbered frames. A .html file runs the scene live, or all the scenes of a folder.",
        options: [.output] + ExportRequest.options + Option.scene
    ) { arguments in
        let (paths, write) = try exporter(for: arguments)
        guard arguments[.watch] != nil else { return try write { _ in } }
        guard !paths.contains("-") else { throw UsageError(message: "--watch needs a scene file, not standard input") }
        let saved = DispatchSemaphore(value: 0)
        let watcher = FileWatcher { saved.signal() }
        var files = Set(paths)
        while true {
            watcher.watch(files)
            _ = CommandTable.status(of: "lamina export") { try write { files = $0.union(paths) } }
            watcher.watch(files)
            Console.report("Waiting for a save. Ctrl-C ends.")
            saved.wait()
            while saved.wait(timeout: .now() + 0.05) == .success {}
        }
    }

    /// Returns the scenes to export, and a function that exports them and reports the files that they read.
    private static func exporter(for arguments: Arguments) throws(UsageError) -> (
        [String], (_ reportFiles: @escaping (Set<String>) -> Void) throws -> Void
    ) {
        if let page = try PageRequest(arguments) {
            return (try arguments.scenePaths(enteringFolders: true), page.write)
        }
        let request = try ExportRequest(arguments)
        let path = try arguments.scenePath()
        return ([path], { try export(path, request, arguments, reportFiles: $0) })
    }

    /// Runs one export. `reportFiles` receives the files that the scene read or tried to read, even if the export
    /// fails.
    private static func export(
        _ path: String, _ request: ExportRequest, _ arguments: Arguments, reportFiles: @escaping (Set<String>) -> Void
    ) throws {
        let began = ContinuousClock.now
        let run = try SceneRun(path, arguments, options: request.loadOptions(arguments), reportFiles: reportFiles)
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
