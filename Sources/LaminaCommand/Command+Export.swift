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
            watcher.watch(files)
            _ = CommandTable.status(of: "lamina export") { try export(path, request, arguments) { files = $0 } }
            watcher.watch(files)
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
        var film = try request.film(of: run, arguments)
        warnOfLeftOutFrames(in: film.schedule, format: request.format)
        let (count, bytes, note): (Int, Int, [String])
        if let fitter = request.fitter(of: film, arguments) {
            let (fit, frames) = try write(with: fitter, request, run: run)
            (film, count, bytes) = (fit.film, frames, fit.file.byteCount)
            note = ["\(fit.rung.framesPerSecond.formatted) frames a second", "quality \(fit.rung.quality)"]
        } else {
            (count, bytes) = try write(film, request, run: run)
            note = []
        }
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

    private static func write(with fitter: SizeFitter, _ request: ExportRequest, run: SceneRun) throws -> (
        SizeFitter.Fit, frames: Int
    ) {
        try run.refuseOwnFiles(among: [request.path])
        let file = try OutputFile(path: request.path)
        var counts: [Double: Int] = [:]
        let name = request.format == .webp ? "WebP" : request.format.rawValue.uppercased()
        let fit = try fitter.fit(name: name, path: request.path) { film, quality, trial in
            var encoding = film.encoding
            encoding.quality = quality
            encoding.loops = request.loops
            var progress = ProgressBar(total: film.schedule.count)
            defer { progress.erase() }
            let writer = request.format.writer(to: trial, encoding)
            try film.shoot(
                into: writer, warn: { if counts.isEmpty { Console.report($0) } }, progress: { progress.show(done: $0) })
            try writer.finish()
            counts[film.schedule.framesPerSecond] = (0..<film.schedule.count).count(where: writer.wants)
        }
        try run.refuseOwnFiles(among: [request.path])
        try file.write(contentsOf: fit.file)
        try file.commit()
        return (fit, counts[fit.rung.framesPerSecond] ?? 0)
    }

    private static func write(_ film: Film, _ request: ExportRequest, run: SceneRun) throws -> (frames: Int, bytes: Int)
    {
        var encoding = film.encoding
        encoding.quality = request.quality
        encoding.loops = request.loops
        var progress = ProgressBar(total: film.schedule.count)

        defer { progress.erase() }
        let pattern = PNGSequenceWriter.Pattern(request.path) ?? PNGSequenceWriter.Pattern(numbering: request.path)
        // An image that a formula names is known only once it has shown, so this is asked again at the end.
        func refuseOwnFiles() throws(UsageError) {
            try run.refuseOwnFiles(
                among: request.format == .png ? (0..<film.schedule.count).map(pattern.path) : [request.path])
        }
        try refuseOwnFiles()
        let writer: any FrameWriter
        switch request.format {
        case .filmstrip:
            let file = try OutputFile(path: request.path)
            try file.write(
                encodePNG(film.filmstrip(stages: request.stages, isTimedFromStart: request.transition != nil)))
            try refuseOwnFiles()
            try file.commit()
            return (request.stages, file.byteCount)
        case .png: writer = try PNGSequenceWriter(to: pattern)
        default: writer = request.format.writer(to: try OutputFile(path: request.path), encoding)
        }
        try film.shoot(into: writer, warn: Console.report) { progress.show(done: $0) }
        try refuseOwnFiles()
        try writer.finish()
        if request.format == .png, case let next = pattern.path(film.schedule.count), Files.exists(next) {
            progress.erase()
            Console.report("lamina: warning: '\(next)' and any frames after it are older, and not part of this export")
        }
        return ((0..<film.schedule.count).count(where: writer.wants), writer.byteCount)
    }

    private static func warnOfLeftOutFrames(in schedule: FrameSchedule, format: ExportRequest.Format) {
        let reason: String
        switch format {
        case .gif where schedule.framesPerSecond > 50: reason = "a GIF holds at most 50 frames a second"
        case .apng where FrameCadence(schedule).step > 1, .webp where FrameCadence(schedule).step > 1:
            reason = "browsers play at most 90 frames a second"
        default: return
        }
        Console.report("lamina: warning: \(reason), so some are left out. Its length stays right.")
    }
}

extension ExportRequest.Format {
    /// For those that are one file of frames.
    fileprivate func writer(to file: OutputFile, _ encoding: Encoding) -> any FrameWriter {
        switch self {
        case .gif: GIFWriter(to: file, encoding)
        case .apng: APNGWriter(to: file, encoding)
        case .webp: WebPWriter(to: file, encoding)
        case .mp4: MP4Writer(to: file, encoding)
        case .rgba, .png, .filmstrip: RawWriter(to: file, encoding)
        }
    }
}
