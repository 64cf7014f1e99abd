import LaminaModel

/// A command-line option.
struct Option: Sendable {
    let name: String
    var letter: Character?
    /// The placeholder for the option's value in the help, or nil for a flag that takes none.
    var value: String?
    let summary: String

    /// The keywords that the option accepts, or an empty array if it takes any value.
    var choices: [String] {
        value.map { $0.first?.isLowercase == true ? $0.split(separator: "|").map(String.init) : [] } ?? []
    }

    static let scale: Option = Option(
        name: "scale", value: "N", summary: "Pixels a point, in place of the scene's own.")
    static let appearance: Option = Option(
        name: "appearance", value: "light|dark", summary: "The appearance. Light unless given.")
    static let set: Option = Option(
        name: "set", value: "NAME=VALUE", summary: "A state's first value. May be given many times.")
    static let script: Option = Option(
        name: "script", value: "NAME|FILE",
        summary: "The script or the recording to run, or 'none'. The first script unless given.")
    static let size: Option = Option(
        name: "size", value: "WxH", summary: "The size in points, in place of the scene's own.")
    static let threads: Option = Option(
        name: "threads", value: "N", summary: "The most worker threads. One for each core unless given.")
    static let noReuse: Option = Option(
        name: "no-reuse", summary: "Draw every frame from nothing. The pixels are the same.")
    static let at: Option = Option(
        name: "at", value: "TIME", summary: "The instant, such as 0.3s or 300ms. 0 unless given.")
    static let output: Option = Option(
        name: "output", letter: "o", value: "FILE", summary: "Where to write; '-' is standard output.")

    static let quiet: Option = Option(name: "quiet", letter: "q", summary: "Print only what was asked for, and errors.")
    static let help: Option = Option(name: "help", letter: "h", summary: "Show this help.")

    static let drawing: [Option] = [.threads, .noReuse]
    static let settings: [Option] = SceneSettings.Key.allCases.map(Option.init(replacing:))
    static let scene: [Option] = [.scale, .size, .appearance, .set, .script] + settings + drawing
}

extension Option {
    /// Makes the option that replaces one of a scene's settings. The key `textScale` gives `--text-scale`.
    init(replacing key: SceneSettings.Key) {
        let name = key.rawValue.map { $0.isUppercase ? "-" + $0.lowercased() : String($0) }.joined()
        self.init(
            name: name, value: key.choices.joined(separator: "|"),
            summary: key.summary + ", in place of the scene's own.")
    }
}
