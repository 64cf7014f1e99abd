import LaminaGraphics
import LaminaModel
import LaminaPlayground
import LaminaSystem

extension HostEnvironment {
    /// Creates an environment that prints to the console and gives advice in terms of the command's flags.
    init(_ arguments: Arguments) throws(UsageError) {
        self.init(options: try arguments.compositorOptions(), report: Console.report)
        referenceHint = "Start with --beside FILE."
        replayCommand = Self.playCommand
    }

    private static func playCommand(for settings: LiveScene.Settings, recordingPath: String) -> String {
        var words = ["lamina", "play", settings.path, "--script", recordingPath]
        if settings.isDark { words += ["--appearance", "dark"] }
        if let size = settings.options.size { words += ["--size", "\(size.x.formatted)x\(size.y.formatted)"] }
        for (name, value) in settings.options.state { words += ["--set", "\(name)=\(value)"] }
        return words.map(\.shellQuoted).joined(separator: " ")
    }
}
