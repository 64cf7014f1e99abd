import LaminaExport
import LaminaFilm
import LaminaGraphics
import LaminaLoader
import LaminaModel
import LaminaRuntime
import LaminaSystem
import LaminaTimeline

extension Option {
    static let watch: Option = Option(name: "watch", summary: "Export again on each save.")
    fileprivate static let format: Option = Option(
        name: "format", value: ExportRequest.Format.allCases.map(\.rawValue).joined(separator: "|"),
        summary: "In place of the extension. png is numbered frames.")
    fileprivate static let fps: Option = Option(name: "fps", value: "N", summary: "Frames a second. 50 unless given.")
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
        summary: "For GIF and MP4, 80 unless given. WebP is lossless at 100, its default.")
    fileprivate static let maxSize: Option = Option(
        name: "max-size", value: "SIZE", summary: "The best GIF, WebP or MP4 that fits, such as 5MB or 800KB.")
    fileprivate static let loop: Option = Option(
        name: "loop", value: "N|forever", summary: "How many times it plays. For ever unless given.")
    fileprivate static let width: Option = Option(
        name: "width", value: "PIXELS", summary: "The picture's width, in place of --scale.")
    fileprivate static let background: Option = Option(
        name: "background", value: "COLOUR", summary: "In place of the scene's, or behind --device. May be 'clear'.")
    fileprivate static let crop: Option = Option(
        name: "crop", value: "ADDRESS", summary: "Only the area in which this layer shows.")
    fileprivate static let device: Option = Option(name: "device", summary: "Draw a phone around the scene.")
    fileprivate static let touches: Option = Option(name: "touches", summary: "Draw the finger.")
    fileprivate static let motionBlur: Option = Option(
        name: "motion-blur", summary: "Blur what moves, as a camera does.")
    fileprivate static let stages: Option = Option(
        name: "stages", value: "N", summary: "How many instants a filmstrip has. 6 unless given.")
}

/// The validated options of the `export` command.
struct ExportRequest {
    enum Format: String, CaseIterable { case gif, apng, webp, mp4, png, filmstrip, rgba }

    static let options: [Option] = [
        .format, .fps, .from, .to, .transition, .seamless, .speed, .quality, .maxSize, .loop, .width, .background,
        .crop, .device, .touches, .motionBlur, .stages, .watch,
    ]

    let path: String
    let format: Format
    let quality: Int?
    let sizeLimit: Int?
    /// The number of times that the animation plays, or 0 for an endless loop.
    let loops: Int
    let filmstripFrameCount: Int
    /// The parts of `--transition`: the two screens, and the transition's name if it is given.
    let transition: [String]?
    private let background: Color?

    init(_ arguments: Arguments) throws(UsageError) {
        path = try arguments.outputPath(example: "out.gif")
        format = try Self.format(of: path, arguments)
        try Self.rejectConflictingOptions(in: arguments, format: format)
        quality = try arguments.number(.quality, in: 1...100, isInteger: true).map(Int.init)
        loops =
            arguments[.loop] == "forever" ? 0 : Int(try arguments.number(.loop, in: 0...65_535, isInteger: true) ?? 0)
        filmstripFrameCount = Int(try arguments.number(.stages, in: 2...200, isInteger: true) ?? 6)
        sizeLimit = try arguments[.maxSize].map(Self.byteCount)
        transition = arguments[.transition]?.split(separator: ":", omittingEmptySubsequences: false).map(String.init)
        if let transition, !(2...3).contains(transition.count) {
            throw UsageError(message: "--transition takes FROM:TO or FROM:TO:NAME")
        }
        let isDark = try arguments.isDark()
        background = arguments[.background].flatMap { Color(spelled: $0, isDark: isDark) }
        if let text = arguments[.background], background == nil {
            throw UsageError(message: "--background takes a colour such as white, '#202024' or clear, not '\(text)'")
        }
    }

    private static func format(of path: String, _ arguments: Arguments) throws(UsageError) -> Format {
        let given = try arguments.choice(.format, among: Format.allCases.map(\.rawValue))
        let name = given ?? (path == "-" ? "gif" : Files.pathExtension(of: path))
        if name == "png", path == "-" { throw UsageError(message: "numbered frames cannot go to standard output") }
        if name == "png", given == nil, PNGSequenceWriter.Pattern(path) == nil {
            throw UsageError(
                message: "'\(path)' could be several things",
                hint:
                    "Add --format apng, filmstrip or png, or name it like frame-%04d.png. The command 'render' writes one instant."
            )
        }
        guard let format = Format(rawValue: name) else {
            throw UsageError(
                message: "'\(path)' does not name a format that can be exported",
                hint: "Name it .gif, .apng, .webp, .mp4 or .rgba, or give --format.")
        }
        return format
    }

    private static func rejectConflictingOptions(in arguments: Arguments, format: Format) throws(UsageError) {
        let pairs: [(Option, Option)] = [
            (.transition, .script), (.transition, .seamless), (.transition, .from), (.transition, .to),
            (.seamless, .to), (.width, .scale), (.crop, .device),
        ]
        for (first, second) in pairs where arguments[first] != nil && arguments[second] != nil {
            throw UsageError(message: "--\(first.name) and --\(second.name) do not go together")
        }
        let moving = Format.allCases.filter { $0 != .filmstrip }
        let uses: [(Option, [Format])] = [
            (.quality, [.gif, .webp, .mp4]), (.maxSize, [.gif, .webp, .mp4]), (.loop, [.gif, .apng, .webp]),
            (.stages, [.filmstrip]),
            (.motionBlur, moving), (.speed, moving),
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

    func loadOptions(_ arguments: Arguments) throws(UsageError) -> LoadOptions {
        var options = try arguments.loadOptions()
        options.start = transition?.first
        if arguments[.device] == nil { options.background = background }
        return options
    }

    func job(of run: SceneRun, _ arguments: Arguments) throws -> ExportJob {
        var configuration = run.configuration
        let schedule = try schedule(of: &configuration, arguments)
        guard schedule.count <= Limits.frames else {
            let message = "an export of \(schedule.count.grouped) frames is over the limit of \(Limits.frames.grouped)"
            throw Diagnostic(
                message, at: configuration.script?.steps.last?.location ?? run.scene.location,
                hint: "Give an earlier --to, or a lower --fps.")
        }
        var framing = Framing()
        framing.showsDevice = arguments[.device] != nil
        framing.showsTouches = arguments[.touches] != nil
        framing.width = try arguments.number(.width, in: 1...1e6, isInteger: true).map(Int.init)
        framing.crop = try arguments[.crop].map { try configuration.area(ofLayer: $0, during: schedule) }
        if framing.showsDevice {
            framing.backdrop = background ?? Color(hex: configuration.isDark ? 0x1B1B1F : 0xE9E9EE)
        }
        // MP4 has no alpha channel, so put a solid colour behind the scene.
        if format == .mp4, !framing.isOpaque(for: run.scene) {
            framing.backdrop = configuration.isDark ? .black : .white
        }
        if let limitError = Limits.limitError(ofPicture: framing.pictureSize(for: run.scene)) {
            throw Diagnostic(limitError, at: run.scene.location)
        }
        var job = ExportJob(
            configuration: configuration, framing: framing, schedule: schedule,
            options: try arguments.compositorOptions())
        job.hasMotionBlur = arguments[.motionBlur] != nil
        return job
    }

    /// Returns the search for settings that meet `--max-size`, or nil if there is no size limit.
    func fitter(of job: ExportJob, _ arguments: Arguments) -> FileSizeOptimizer? {
        guard let sizeLimit else { return nil }
        var fitter = FileSizeOptimizer(job, limit: sizeLimit)
        fitter.keepsWidth = arguments[.width] != nil || arguments[.scale] != nil
        fitter.keepsRate = arguments[.fps] != nil
        fitter.isLoop = arguments[.seamless] != nil
        fitter.qualities = (quality ?? (format == .webp ? 100 : 80), quality ?? 100)
        fitter.slope = format == .mp4 ? 0.026 : 0.016
        return fitter
    }

    private func schedule(of configuration: inout RunConfiguration, _ arguments: Arguments) throws -> FrameSchedule {
        let rate = try arguments.number(.fps, in: 0.01...10_000) ?? 50
        let speed = try arguments.number(.speed, in: 0.001...1000) ?? 1
        var start = try arguments.time(.from) ?? .zero
        var end = Time.zero
        if let transition {
            try check(transition[1], isAmong: configuration.scene.screens.keys, "screen")
            if transition.count == 3 {
                try check(transition[2], isAmong: configuration.scene.transitions.keys, "transition")
            }
            let times = try configuration.scriptTransition(to: transition[1], by: transition.dropFirst(2).first)
            start = times.start
            end = format == .filmstrip ? times.pushed : times.end
        } else if arguments[.seamless] != nil {
            (start, end) = try configuration.seamlessRange(framesPerSecond: rate, from: start)
        } else {
            end = try arguments.time(.to) ?? configuration.naturalEnd()
        }
        guard end >= start else {
            throw UsageError(
                message: "--from \(start.seconds.formatted)s lies after the end at \(end.seconds.formatted)s",
                hint: "Give a later --to.")
        }
        var schedule = FrameSchedule(start: start, end: end, framesPerSecond: rate)
        schedule.speed = speed
        if arguments[.seamless] != nil { schedule.stretchToWholeFrames() }
        return schedule
    }

    private func check(_ name: String, isAmong names: some Collection<String>, _ kind: String) throws(UsageError) {
        guard !names.contains(name) else { return }
        throw UsageError(
            message: "--transition: the scene has no \(kind) '\(name)'",
            hint: Suggestion.hint(for: name, among: names.sorted()))
    }
}
