import Dispatch
import LaminaCompositor
import LaminaEncoders
import LaminaExport
import LaminaGraphics
import LaminaModel
import LaminaRuntime
import LaminaSystem
import LaminaTimeline

/// Renders the window's PNG and GIF exports on a background queue, picks the names of exported files, and collects the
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

    private func enqueue(_ path: String, _ body: @escaping @Sendable () throws -> Void) {
        queue.async { [self] in
            do {
                try body()
                post(Notice(text: "Wrote \(path)"))
            } catch {
                let reason = (error as? SystemFailure)?.message ?? (error as? Diagnostic)?.headline ?? "\(error)"
                post(Notice(text: reason, isFailure: true))
            }
        }
    }

    func writeGIF(of configuration: RunConfiguration, range: Range<Time>, to path: String) {
        enqueue(path) {
            let schedule = FrameSchedule(start: range.lowerBound, end: range.upperBound, framesPerSecond: 50)
            try ExportJob(
                configuration: configuration, framing: Framing(), schedule: schedule,
                options: Compositor.Options(threads: 1)
            )
            .writeGIF(to: OutputFile(path: path))
        }
    }

    func writePNG(of configuration: RunConfiguration, to path: String) {
        enqueue(path) {
            let compositor = Compositor(options: Compositor.Options(threads: 1))
            compositor.draw(configuration.start().renderScene())
            try OutputFile.write(encodePNG(compositor.bitmap), to: path)
        }
    }

    /// Blocks until all queued exports have been written.
    func finish() { queue.sync {} }
}
