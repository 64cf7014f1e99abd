import LaminaEncoders
import LaminaExport
import LaminaGraphics
import LaminaLoader
import LaminaModel
import LaminaRuntime
import LaminaSystem
import LaminaTimeline

extension Option {
    fileprivate static let formatNames: [String] = ExportFormat.allCases.map(\.rawValue) + [PageRequest.format]

    static let watch: Option = Option(name: "watch", summary: "Export again on each save.")
    static let format: Option = Option(
        name: "format", value: formatNames.joined(separator: "|"),
        summary: "In place of the extension. png is numbered frames, and json is Lottie.")
    fileprivate static let fps: Option = Option(
        name: "fps", value: "N", summary: "Frames a second. 50 unless given, and 60 for Lottie.")
    fileprivate static let from: Option = Option(
        name: "from", value: "TIME", summary: "Where to begin. 0 unless given.")
    fileprivate static let to: Option = Option(
        name: "to", value: "TIME", summary: "Where to end. The script's end, or the scene's rest, unless given.")
    fileprivate static let transition: Option = Option(
        name: "transition", value: "FROM:TO[:NAME]", summary: "A push and its pop as a loop, with no script.")
    fileprivate static let seamless: Option = Option(name: "seamless", summary: "Find a stretch that repeats.")
    fileprivate static let speed: Option = Option(name: "speed", value: "N", summary: "0.25 is four times as slow.")
    fileprivate static let quality: Option = Option(
        name: "quality", value: "1-100",
        summary: "For GIF, MP4 and WebM, 80 unless given. WebP is lossless at 100, its default.")
    fileprivate static let maxSize: Option = Option(
        name: "max-size", value: "SIZE", summary: "The best GIF, WebP or video that fits, such as 5MB or 800KB.")
    fileprivate static let loop: Option = Option(
        name: "loop", value: "N|forever", summary: "How many times it plays. For ever unless given.")
    fileprivate static let width: Option = Option(
        name: "width", value: "PIXELS", summary: "The picture's width, in place of --scale.")
    static let crop: Option = Option(
        name: "crop", value: "ADDRESS", summary: "Only the area in which this layer shows.")
    fileprivate static let motionBlur: Option = Option(
        name: "motion-blur", summary: "Blur what moves, as a camera does.")
    fileprivate static let stages: Option = Option(
        name: "stages", value: "N", summary: "How many instants a filmstrip has. 6 unless given.")
    fileprivate static let strict: Option = Option(
        name: "strict",
        summary: "Fail if a Lottie or an SVG loses part of the scene, or a common player would not show it.")
}

/// The validated options of the `export` command.
struct ExportRequest {
    static let options: [Option] =
        [
            .format, .fps, .from, .to, .transition, .seamless, .speed, .quality, .maxSize, .loop, .width,
            .crop, .motionBlur, .stages, .strict, .watch,
        ] + FramingRequest.options

    let path: String
    /// The options that are parsed before the scene is loaded. `plan` adds the others.
    private let exportOptions: ExportOptions
    /// The first screen of `--transition`.
    private let startScreen: String?
    private let framing: FramingRequest

    init(_ arguments: Arguments) throws(UsageError) {
        path = try arguments.outputPath(example: "out.gif")
        var options = ExportOptions(format: try Self.format(of: path, arguments))
        try Self.rejectConflictingOptions(in: arguments, format: options.format)
        options.quality = try arguments.number(.quality, in: 1...100, isInteger: true).map(Int.init)
        if arguments[.loop] != "forever", let count = try arguments.number(.loop, in: 0...65_535, isInteger: true) {
            options.loopCount = Int(count)
        }
        if let count = try arguments.number(.stages, in: 2...200, isInteger: true) {
            options.filmstripFrameCount = Int(count)
        }
        options.sizeLimit = try arguments[.maxSize].map(Self.byteCount)
        let transition = try arguments[.transition].map(Self.transition)
        startScreen = transition?.startScreen
        options.transition = transition?.push
        framing = try FramingRequest(arguments)
        framing.apply(to: &options)
        options.isSeamless = arguments[.seamless] != nil
        options.hasFixedScale = arguments[.scale] != nil
        options.cropAddress = arguments[.crop]
        options.hasMotionBlur = arguments[.motionBlur] != nil
        options.isStrict = arguments[.strict] != nil
        options.hasChosenScript = arguments[.script] != nil
        exportOptions = options
    }

    var format: ExportFormat { exportOptions.format }

    private static func transition(_ text: String) throws(UsageError) -> (
        startScreen: String, push: ExportOptions.Transition
    ) {
        let parts = text.split(separator: ":", omittingEmptySubsequences: false).map(String.init)
        guard (2...3).contains(parts.count) else {
            throw UsageError(message: "--transition takes FROM:TO or FROM:TO:NAME")
        }
        return (parts[0], ExportOptions.Transition(screen: parts[1], name: parts.dropFirst(2).first))
    }

    private static func format(of path: String, _ arguments: Arguments) throws(UsageError) -> ExportFormat {
        let given = try arguments.choice(.format, among: Option.formatNames)
        let name = given ?? (path == "-" ? "gif" : Files.pathExtension(of: path))
        if name == "png", path == "-" { throw UsageError(message: "numbered frames cannot go to standard output") }
        if name == "png", given == nil, PNGSequenceWriter.Pattern(path) == nil {
            throw UsageError(
                message: "'\(path)' could be several things",
                hint:
                    "Add --format apng, filmstrip or png, or name it like frame-%04d.png. The command 'render' writes one instant."
            )
        }
        guard let format = ExportFormat(rawValue: name) else {
            throw UsageError(
                message: "'\(path)' does not name a format that can be exported",
                hint: "Name it .gif, .apng, .webp, .mp4, .webm, .rgba, .svg, .json, .lottie or .html, or give --format."
            )
        }
        return format
    }

    private static func rejectConflictingOptions(in arguments: Arguments, format: ExportFormat) throws(UsageError) {
        let pairs: [(Option, Option)] = [
            (.transition, .script), (.transition, .seamless), (.transition, .from), (.transition, .to),
            (.seamless, .to), (.width, .scale), (.crop, .device),
        ]
        for (first, second) in pairs where arguments[first] != nil && arguments[second] != nil {
            throw UsageError(message: "--\(first.name) and --\(second.name) do not go together")
        }
        let moving = ExportFormat.allCases.filter { $0 != .filmstrip }
        let vectors = moving.filter { $0.vectorFormat != nil }
        let uses: [(Option, [ExportFormat])] = [
            (.quality, [.gif, .webp, .mp4, .webm]), (.maxSize, [.gif, .webp, .mp4, .webm]),
            (.loop, [.gif, .apng, .webp] + vectors),
            (.stages, [.filmstrip]), (.strict, vectors), (.fps, ExportFormat.allCases.filter { $0 != .svg }),
            (.motionBlur, moving.filter { !vectors.contains($0) }), (.speed, moving),
        ]
        for (option, formats) in uses where arguments[option] != nil && !formats.contains(format) {
            throw UsageError(
                message:
                    "--\(option.name) is for \(formats.map(\.rawValue).joined(separator: ", ")), not \(format.rawValue)"
            )
        }
    }

    private static func byteCount(_ text: String) throws(UsageError) -> Int {
        let digits = text.prefix { $0.isNumber || $0 == "." }
        let units: [String: Double] = [
            "": 1, "b": 1, "k": 1e3, "kb": 1e3, "kib": 1024, "m": 1e6, "mb": 1e6, "mib": 1_048_576, "gb": 1e9,
        ]
        guard let number = Double(digits), let unit = units[text[digits.endIndex...].trimmed.lowercased()],
            (1...1e12).contains(number * unit)
        else {
            throw UsageError(message: "--max-size takes a size such as 5MB or 800KB, not '\(text)'")
        }
        return Int(number * unit)
    }

    func loadOptions() throws(UsageError) -> LoadOptions {
        var options = try framing.loadOptions()
        options.start = startScreen
        return options
    }

    /// Parses the remaining flags and has the export planned. Errors are reported in this order: those of the scene,
    /// those of the time range, and those of the picture.
    func plan(for configuration: RunConfiguration, _ arguments: Arguments) throws -> (
        job: ExportJob, options: ExportOptions
    ) {
        var configuration = configuration
        var options = exportOptions
        options.framesPerSecond = try arguments.number(.fps, in: 0.01...10_000)
        options.speed = try arguments.number(.speed, in: 0.001...1000) ?? options.speed
        options.start = try arguments.time(.from) ?? options.start
        options.end = try arguments.time(.to)
        let schedule = try ExportPlanner(options).schedule(for: &configuration)
        options.width = try arguments.number(.width, in: 1...1e6, isInteger: true).map(Int.init)
        options.compositor = try arguments.compositorOptions()
        return (try ExportPlanner(options).job(for: configuration, schedule: schedule), options)
    }
}
