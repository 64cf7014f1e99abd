import Glibc
import LaminaEncoders
import LaminaGraphics
import LaminaMedia
import LaminaModel
import LaminaPlayground
import LaminaSystem
import LaminaWindow

extension Option {
    static let record: Option = Option(
        name: "record", value: "FILE", summary: "Write all that is done as a script, which --script replays.")
    fileprivate static let bare: Option = Option(
        name: "bare", summary: "Show the scene alone, without the timeline and the panel.")
    static let skipIdle: Option = Option(
        name: "skip-idle", summary: "Leave the time in which nothing happens out of what is recorded.")
    fileprivate static let beside: Option = Option(
        name: "beside", value: "FILE", summary: "Show a GIF or a video beside or over the scene, on the same timeline.")
    fileprivate static let zoom: Option = Option(
        name: "zoom", value: "N",
        summary: "Enlarge all in the window N times, whatever the desktop's scale on X11. LAMINA_ZOOM does so too.")
}

extension Arguments {
    func liveSettings() throws -> LiveScene.Settings {
        let source = try SceneSource(scenePath())
        var settings = LiveScene.Settings(path: source.path)
        settings.contents = source.contents
        settings.options = try loadOptions()
        settings.isDark = try isDark()
        settings.describeInvalidOption = { $0.flaggedMessage }
        return settings
    }

    fileprivate func zoom() throws(UsageError) -> Double? {
        let range = 0.5...8
        guard self[.zoom] == nil, let text = Environment.value(of: "LAMINA_ZOOM") else {
            return try number(.zoom, in: range)
        }
        guard let zoom = Double(text), range.contains(zoom) else {
            throw UsageError(message: "LAMINA_ZOOM is '\(text)'", hint: "It takes a number from 0.5 to 8.")
        }
        return zoom
    }
}

extension Command {
    static let play: Command = Command(
        name: "play", operands: "SCENE|FOLDER [OPTIONS]",
        summary: "Show a scene in a window, and each save as it is made.",
        details: "A folder opens as a gallery. In the window, ? lists the keys and Ctrl-Q quits.",
        options: [
            Option(name: "script", value: "NAME|FILE", summary: "A script or a recording to play in the window."),
            .record, .skipIdle, .beside, .bare, .zoom,
            Option(name: "scale", value: "N", summary: "How many times the scene's size the window opens at."), .size,
            .appearance, .set,
        ] + Option.settings + Option.drawing
    ) { arguments in
        let settings = try arguments.liveSettings()
        let environment = WindowRunner.windowEnvironment(try HostEnvironment(arguments))
        let playground = Files.isFolder(settings.path) ? nil : try playground(settings, arguments, in: environment)
        if playground == nil,
            let option = [Option.script, .record, .skipIdle, .beside, .set, .bare].first(where: { arguments[$0] != nil }
            )
        {
            throw UsageError(message: "--\(option.name) is for one scene, and '\(settings.path)' is a folder")
        }
        let content = playground ?? Gallery(settings, in: environment) as any WindowContent
        let size = playground?.windowSize(zoom: settings.options.scale ?? 1) ?? Gallery.windowSize
        let zoom = try arguments.zoom()
        // A write to a display that has gone raises this signal, which would end the program before it saves.
        signal(SIGPIPE, SIG_IGN)
        do throws(WindowFailure) {
            if try WindowRunner(content, size: size, zoom: zoom, settings: settings, in: environment).run() { return }
        } catch {
            for diagnostic in playground?.live.diagnostics ?? [] where diagnostic.severity == .error {
                Console.report(diagnostic)
            }
            let advice =
                playground == nil
                ? "" : "\n  To see the scene without one: lamina export \(settings.path.shellPath) -o out.gif"
            Console.report("lamina: error: cannot show a window: \(error.reason)\(advice)")
        }
        throw ReportedFailure()
    }

    /// Loads a scene and configures a playground from the options that `play` and `serve` share.
    static func playground(
        _ settings: LiveScene.Settings, _ arguments: Arguments, in environment: HostEnvironment
    ) throws -> Playground {
        let live = LiveScene(settings)
        // A scene with errors still opens, so that it can be fixed live. A usage error or a missing file does not.
        if !live.load(), let error = live.error {
            if live.hasUsageError { throw UsageError(message: error.message, hint: error.hint) }
            if FileStamp(settings.path) == nil || FileStamp(error.location.file.path) == nil { throw error }
        }
        let playground = Playground(live, in: environment)
        playground.isBare = arguments[.bare] != nil
        playground.recordingPath = arguments[.record]
        playground.skipsIdle = arguments[.skipIdle] != nil
        if let path = arguments[.beside] {
            do {
                playground.reference = ReferenceVideo(
                    try DecodedVideo(path: path, maxPixels: 1_500_000), name: Files.name(of: path))
            } catch {
                throw SystemFailure("'\(path)' \(error.reason)")
            }
        }
        guard let path = arguments[.record] else { return playground }
        guard path != "-", !path.isEmpty else { throw UsageError(message: "--record takes the name of a file") }
        let isInput = Files.isOne(path, of: live.files)
        guard !isInput, RecordingFile.mayReplace(path) else {
            let reason = isInput ? "is one of the files being played" : "is not a recording, or has been edited"
            throw UsageError(
                message: "--record would overwrite '\(path)', which \(reason)", hint: "Give it another name.")
        }
        // Check now that the file can be written, rather than after the user has recorded something.
        _ = try OutputFile(path: path)
        return playground
    }
}
