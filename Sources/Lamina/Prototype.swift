import LaminaCompositor
import LaminaEncoders
import LaminaExport
import LaminaGraphics
import LaminaInspection
import LaminaLoader
import LaminaMedia
import LaminaRuntime
import LaminaSystem
import LaminaTimeline
import LaminaTokens

/// A scene that can be touched, moved through time and drawn. It needs no display.
///
/// Positions are in the scene's points, and times in seconds from its start. Use each from one thread at a time.
public final class Prototype {
    /// A user input event. Each event that has an effect advances the scene's time by one millisecond.
    public enum Input: Sendable {
        /// The finger comes down.
        case down(x: Double, y: Double)
        /// The finger moves. While it is up, this is a hover.
        case move(x: Double, y: Double)
        /// The finger lifts.
        case up(x: Double, y: Double)
        /// A key is pressed: a character, or a word such as `space`.
        case key(String)
    }

    private let timeline: Timeline
    private let compositor: Compositor = Compositor()

    /// Loads a scene file.
    ///
    /// - Parameters:
    ///   - path: The file. What the scene names is found beside it.
    ///   - text: Stands in for what the file holds, so that there need be no file.
    ///   - script: The name of one of its scripts, or a recording's file, to run as time passes.
    ///   - scale: Pixels a point, in place of the scene's own.
    ///   - isDark: Whether it has the dark appearance.
    public init(
        path: String = "scene.yaml", text: String? = nil, script: String? = nil, scale: Double? = nil,
        isDark: Bool = false
    ) throws(LaminaError) {
        var options = LoadOptions()
        options.script = script
        options.scale = scale
        let outcome: SceneLoader.Outcome
        do {
            outcome = try SceneLoader.load(
                path, from: UnsavedFiles([path: text.map { Array($0.utf8) }]), options: options, media: SystemMedia())
        } catch {
            throw LaminaError(error.message)
        }
        guard let scene = outcome.scene else {
            throw LaminaError(
                outcome.diagnostics.filter { $0.severity == .error }.map(\.description).joined(separator: "\n"))
        }
        timeline = Timeline(
            RunConfiguration(scene: scene, script: scene.scripts.first { $0.name == script }, isDark: isDark))
        try throwRuntimeError()
    }

    /// The current time, in seconds.
    public var time: Double { timeline.now.seconds }

    /// The names of the screens on the navigation stack, from the bottom up.
    public var stack: [String] { timeline.simulation.screenNames }

    /// Moves to an earlier or later time. Input that was sent up to that time is replayed.
    public func seek(to time: Double) throws(LaminaError) {
        timeline.seek(to: try Self.instant(time))
        try throwRuntimeError()
    }

    /// Sends input at the current time. Any input sent for later times, and the rest of the script, are discarded.
    public func send(_ input: Input) throws(LaminaError) {
        guard !timeline.isScriptBusy else { throw LaminaError("the script's finger is down at \(time.formatted)s") }
        timeline.branch()
        switch input {
        case .down(let x, let y): timeline.send(.down(try Self.point(x, y)))
        case .move(let x, let y): timeline.send(.move(try Self.point(x, y)))
        case .up(let x, let y): timeline.send(.up(try Self.point(x, y)))
        case .key(let name): timeline.send(.key(name))
        }
        try throwRuntimeError()
    }

    /// Taps the centre of the layer at an address. This advances the time by a tenth of a second.
    public func tap(_ address: String) throws(LaminaError) {
        guard let center = SceneInspector(timeline.simulation).layer(addressed: address)?.bounds.center else {
            throw LaminaError("no layer '\(address)' is on show")
        }
        try send(.down(x: center.x, y: center.y))
        timeline.seek(to: timeline.now + Time(milliseconds: 98))
        try send(.up(x: center.x, y: center.y))
    }

    /// Types text into the focused text field.
    public func type(_ text: String) throws(LaminaError) {
        guard timeline.simulation.isEditing, !timeline.isScriptBusy else {
            throw LaminaError("no field takes text at \(time.formatted)s")
        }
        timeline.send(.text(text))
        try throwRuntimeError()
    }

    /// Returns a numeric property of the layer at an address, by the key that `lamina inspect` prints, or nil if there
    /// is none.
    public func number(_ key: String, of address: String) -> Double? {
        let layer = SceneInspector(timeline.simulation).layer(addressed: address)
        guard case .number(let number) = layer?.values.first(where: { $0.key == key })?.value else { return nil }
        return number
    }

    /// Renders the scene at the current time.
    public func frame() throws(LaminaError) -> Frame {
        compositor.draw(timeline.simulation.renderScene())
        try throwRuntimeError()
        return Frame(compositor.bitmap)
    }

    /// Renders a range of time as a looping GIF and returns the file's bytes. It does not change `time`.
    public func gif(from start: Double = 0, to end: Double, framesPerSecond: Double = 50) throws(LaminaError) -> [UInt8]
    {
        let schedule = FrameSchedule(
            start: try Self.instant(start), end: try Self.instant(end), framesPerSecond: framesPerSecond)
        guard end >= start, (0.01...10_000).contains(framesPerSecond), schedule.count <= Limits.frames else {
            throw LaminaError(
                "a GIF runs forwards, at 0.01 to 10,000 frames a second, for at most \(Limits.frames.grouped) frames")
        }
        let job = ExportJob(
            configuration: timeline.makeConfiguration(from: schedule.start, to: schedule.end), framing: Framing(),
            schedule: schedule,
            options: Compositor.Options())
        do { return try OutputFile.bytes(writtenBy: job.writeGIF) } catch {
            throw LaminaError((error as? SystemFailure)?.message ?? "\(error)")
        }
    }

    private func throwRuntimeError() throws(LaminaError) {
        if let error = timeline.simulation.takeError() { throw LaminaError(error.description) }
    }

    private static func instant(_ seconds: Double) throws(LaminaError) -> Time {
        guard (0...1e8).contains(seconds) else {
            throw LaminaError("a time lies from 0 to three years, and \(seconds) does not")
        }
        return Time(seconds: seconds)
    }

    private static func point(_ x: Double, _ y: Double) throws(LaminaError) -> Point {
        guard abs(x) <= 1e9, abs(y) <= 1e9 else { throw LaminaError("(\(x), \(y)) is no position") }
        return Point(x, y)
    }
}
