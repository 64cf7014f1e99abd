import Dispatch
import LaminaExport
import LaminaFilm
import LaminaGraphics
import LaminaPlayer
import LaminaScene
import LaminaSystem

extension Command {
    static let export: Command = Command(
        name: "export", operands: "SCENE -o OUT.gif [OPTIONS]",
        summary: "Write an animation: GIF, APNG, WebP, MP4, PNG frames or a filmstrip.",
        details: "The output's extension picks the format, and a name like frame-%04d.png means numbered frames.",
        options: [.output] + ExportRequest.options + Option.scene
    ) { arguments in
        let request = try ExportRequest(arguments)
        let path = try arguments.scenePath()
        guard arguments[.watch] != nil else { return try export(path, request, arguments) { _ in } }
        guard path != "-" else { throw UsageError(message: "--watch needs a scene file, not standard input") }
        let saved = DispatchSemaphore(value: 0)
        let watcher = FileWatcher { saved.signal() }
        var files: Set<String> = [path]
        while true {
            guard watcher.watch(files) else { throw SystemFailure("the system has no inotify watches left") }
            _ = CommandTable.status(of: "lamina export") { try export(path, request, arguments) { files = $0 } }
            _ = watcher.watch(files)
            Console.report("Waiting for a save. Ctrl-C ends.")
            saved.wait()
            while saved.wait(timeout: .now() + 0.05) == .success {}
        }
    }

    /// `noteFiles` gets the files that the scene read or looked for, even if the export fails.
    private static func export(
        _ path: String, _ request: ExportRequest, _ arguments: Arguments, noteFiles: @escaping (Set<String>) -> Void
    ) throws {
        let began = ContinuousClock.now
        let run = try SceneRun(path, arguments, options: request.loadOptions(arguments), noteFiles: noteFiles)
        defer { noteFiles(run.files) }
        let film = try request.film(of: run, arguments)
        let (count, bytes, note) = try write(film, request, run: run)
        let size = film.camera.pictureSize(for: run.scene)
        let seconds = (ContinuousClock.now - began) / .seconds(1)
        let facts = [
            "\(count.grouped) \(count == 1 ? "frame" : "frames")", "\(film.schedule.length.formatted(decimals: 2)) s",
            "\(size.x.formatted) × \(size.y.formatted)", bytes.byteSize,
        ]
        Console.report(
            "\(request.path == "-" ? "standard output" : request.path): \((facts + note).joined(separator: ", ")), made in \(seconds.formatted(decimals: 2)) s"
        )
    }

    private static func write(_ film: Film, _ request: ExportRequest, run: SceneRun) throws -> (
        frames: Int, bytes: Int, notes: [String]
    ) {
        var encoding = film.encoding
        encoding.quality = request.quality
        encoding.loops = request.loops
        var progress = ProgressBar(total: film.schedule.count)
        var notes = [String]()
        defer { progress.erase() }
        let writer: any FrameWriter
        switch request.format {
        case .filmstrip:
            let file = try run.output(at: request.path)
            try file.write(
                encodePNG(film.filmstrip(stages: request.stages, isTimedFromStart: request.transition != nil)))
            try file.commit()
            return (request.stages, file.byteCount, [])
        case .gif:
            if film.schedule.framesPerSecond > 50 {
                Console.report(
                    "lamina: warning: a GIF holds at most 50 frames a second, so some are left out. Its length stays right."
                )
            }
            let file = try run.output(at: request.path)
            if let limit = request.sizeLimit {
                encoding.quality = try film.bestGIFQuality(within: limit, encoding) { progress.show(done: $0) }
                notes = ["quality \(encoding.quality ?? 0)"]
            }
            writer = GIFWriter(to: file, encoding)
        case .apng: writer = APNGWriter(to: try run.output(at: request.path), encoding)
        case .webp: writer = WebPWriter(to: try run.output(at: request.path), encoding)
        case .mp4: writer = MP4Writer(to: try run.output(at: request.path), encoding)
        case .rgba: writer = RawWriter(to: try run.output(at: request.path), encoding)
        case .png:
            let pattern = PNGSequenceWriter.Pattern(request.path) ?? PNGSequenceWriter.Pattern(numbering: request.path)
            for index in 0..<film.schedule.count { try run.refuseOwnFile(at: pattern.path(index)) }
            writer = try PNGSequenceWriter(to: pattern)
        }

        try film.shoot(into: writer, warn: Console.report) { progress.show(done: $0) }
        try writer.finish()
        return ((0..<film.schedule.count).count(where: writer.wants), writer.byteCount, notes)
    }
}
