import LaminaGraphics
import LaminaPlayer

extension Command {
    static let play: Command = Command(
        name: "play", operands: "SCENE [OPTIONS]", summary: "Show a scene in a window, and each save as it is made.",
        details: "A save keeps the screens, the state and the time. R starts afresh, and Ctrl-Q quits.",
        options: [
            Option(name: "script", value: "NAME", summary: "A script to play in the window."),
            Option(name: "scale", value: "N", summary: "How many times the scene's size the window opens at."),
            .appearance, .set,
        ] + Option.drawing
    ) { arguments in
        let path = try arguments.scenePath()
        var settings = LiveScene.Settings(path: path)
        settings.options = try arguments.loadOptions()
        settings.isDark = try arguments.isDark()
        settings.scriptName = arguments[.script] == "none" ? nil : arguments[.script]
        let (live, options) = (LiveScene(settings), try arguments.compositorOptions())
        let isGood = live.load()
        // A broken scene opens a window in which to mend it. A wrong call or a missing file does not.
        if !isGood, FileStamp(path) == nil || live.isWronglyCalled { _ = try SceneRun(path, arguments) }
        do throws(WindowFailure) {
            try Player(
                live, name: Files.name(of: path), zoom: settings.options.scale ?? 1, options: options,
                report: Console.report
            ).run()
        } catch {
            if !isGood { for diagnostic in live.diagnostics { Console.report(diagnostic.description) } }
            Console.report(
                "lamina: error: cannot show a window: \(error.reason)\n  To see the scene without one: lamina export \(path) -o out.gif"
            )
            throw ReportedFailure()
        }
    }
}
