import Dispatch
import LaminaCompositor
import LaminaEncoders
import LaminaExport
import LaminaGraphics
import LaminaModel
import LaminaRuntime
import LaminaSystem
import LaminaTimeline

/// Renders the window's exports on a background queue, picks the names of exported files, and collects the
/// notices for the user from any thread.
final class ExportQueue: Sendable {
    struct Notice: Sendable {
        let text: String
        var isFailure: Bool = false
    }

    private let queue: DispatchQueue = DispatchQueue(label: "exports", qos: .utility)
    private let state: Lock<(notices: [Notice], claimed: Set<String>)> = Lock(([], []))
    private let wake: @Sendable () -> Void

    /// Creates an empty queue. `wake` is called, on any thread, when there is a new notice.
    init(wake: @escaping @Sendable () -> Void) { self.wake = wake }

    func post(_ notice: Notice) {
        state.withLock { $0.notices.append(notice) }
        wake()
    }

    func takeNotices() -> [Notice] {
        state.withLock { state in
            defer { state.notices = [] }
            return state.notices
        }
    }

    /// Reserves and returns the first unused numbered file name next to the scene.
    func reservePath(beside scene: String, suffix: String) -> String {
        state.withLock { state in
            let paths = (1...).lazy.map { Files.path(Files.stem(of: scene) + "-\($0)" + suffix, besideFile: scene) }
            let path = paths.first { FileStamp($0) == nil && !state.claimed.contains($0) } ?? scene + suffix
            state.claimed.insert(path)
            return path
        }
    }

    /// Queues the writing of a file. `body` returns the warnings about it.
    private func enqueue(_ path: String, _ body: @escaping @Sendable () throws -> [String]) {
        queue.async { [self] in
            do {
                let warnings = try body()
                // Each notice is printed, but the window shows only the last.
                for warning in warnings.dropFirst() { post(Notice(text: "In \(path), \(warning)")) }
                let first = warnings.first.map { ", but \($0)" } ?? ""
                let others = warnings.count > 1 ? " (the terminal lists \(warnings.count - 1) more)" : ""
                post(Notice(text: "Wrote \(path)" + first + others))
            } catch {
                let reason = (error as? SystemFailure)?.message ?? (error as? Diagnostic)?.headline ?? "\(error)"
                post(Notice(text: reason, isFailure: true))
            }
        }
    }

    func write(_ choice: ExportChoice, of configuration: RunConfiguration, range: Range<Time>, to path: String) {
        enqueue(path) {
            var options = choice.options
            options.start = range.lowerBound
            options.end = range.upperBound
            options.hasChosenScript = true
            var configuration = configuration
            let planner = ExportPlanner(options)
            let schedule = try planner.schedule(for: &configuration)
            let warnings = WarningCollector()
            _ = try Exporter(path: path, options: options, delegate: warnings)
                .write(planner.job(for: configuration, schedule: schedule))
            return choice.format.vectorFormat == nil ? [] : warnings.messages
        }
    }

    func writePNG(of configuration: RunConfiguration, to path: String) {
        enqueue(path) {
            let compositor = Compositor(options: Compositor.Options(threads: 1))
            compositor.draw(configuration.start().renderScene())
            try OutputFile.write(encodePNG(compositor.bitmap), to: path)
            return []
        }
    }

    /// Blocks until all queued exports have been written.
    func finish() { queue.sync {} }
}

/// Keeps the warnings of an export. The window's files have new names, so none has to be refused.
private final class WarningCollector: ExporterDelegate {
    private(set) var messages: [String] = []

    func sceneDidWarn(_ warning: Diagnostic) { messages.append(warning.message) }
    func validate(outputPaths: [String]) {}
    func passDidBegin(frameCount: Int) {}
    func passDidAdvance(framesDone: Int) {}
    func passDidEnd() {}
    func didFindStaleFrame(at path: String) {}
}
