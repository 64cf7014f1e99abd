import Glibc
import LaminaGraphics
import LaminaSystem

/// Writes an H.264 MP4 or a VP9 WebM with ffmpeg, in a form that browsers play and tagged as sRGB like a PNG. ffmpeg
/// writes to an in-memory file, because it can report success even when the disk is full.
package final class VideoWriter: FrameWriter {
    package enum Container: String { case mp4 = "an MP4", webm = "a WebM" }

    /// An encoder's output depends on its number of threads, so a fixed number keeps the file reproducible.
    private static let encoderThreads: String = "4"
    /// Another export's ffmpeg must not start while this pipe can still be inherited, or it would hold it open.
    private static let startLock: Lock<Void> = Lock(())
    /// Linux's `F_SETPIPE_SZ`, which Glibc's module leaves out.
    private static let setPipeSize: Int32 = 1031

    private let container: Container
    private var frame: YUVFrame?
    private let file: OutputFile
    private let settings: ExportSettings
    private var process: Subprocess?
    private var input: OutputFile?
    private var video: OutputFile?
    private var errorLog: OutputFile?

    package init(_ container: Container, to file: OutputFile, _ settings: ExportSettings) {
        self.container = container
        self.file = file
        self.settings = settings
    }

    deinit { process?.stop() }

    package var byteCount: Int { video?.sizeOnDisk ?? 0 }

    private func arguments(for frame: YUVFrame) -> [String] {
        // From version 7.1 on, ffmpeg takes the tags from the frames and not from its options.
        let tag = "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"
        return [
            ["ffmpeg", "-v", "error", "-f", "rawvideo", "-pix_fmt", frame.hasAlpha ? "yuva420p" : "yuv420p"],
            [
                "-s", "\(frame.width)x\(frame.height)", "-r", settings.schedule.framesPerSecond.formatted, "-i",
                "pipe:0",
            ],
            ["-vf", tag, "-threads", Self.encoderThreads, "-colorspace", "bt709", "-color_primaries", "bt709"],
            ["-color_trc", "iec61966-2-1", "-color_range", "tv"],
            codecArguments,
            ["-y", "/proc/self/fd/3"],
        ].flatMap(\.self)
    }

    private var codecArguments: [String] {
        let quality = settings.quality ?? 80
        switch container {
        case .mp4:
            // The index comes first, so that the video can play while it downloads.
            return ["-c:v", "libx264", "-preset", "superfast", "-crf", String(40 - quality * 3 / 10)]
                + ["-f", "mp4", "-movflags", "+faststart"]
        case .webm:
            // Without `bitexact`, each file would get a random identifier.
            return ["-c:v", "libvpx-vp9", "-deadline", "realtime", "-cpu-used", "7", "-row-mt", "1", "-b:v", "0"]
                + ["-crf", String(56 - quality * 45 / 100), "-f", "webm", "-fflags", "+bitexact"]
        }
    }

    private func start(for frame: YUVFrame) throws(SystemFailure) -> OutputFile {
        var ends: [Int32] = [0, 0]
        guard pipe(&ends) == 0 else { throw SystemFailure("cannot start ffmpeg: \(Files.lastError)") }
        let input = OutputFile(descriptor: ends[1], name: "ffmpeg")
        defer { close(ends[0]) }
        _ = fcntl(ends[1], F_SETFD, FD_CLOEXEC)
        _ = fcntl(ends[1], Self.setPipeSize, Int32(1 << 20))
        let errorLog = try OutputFile.scratch()
        let video = try OutputFile.scratch()
        self.errorLog = errorLog
        self.video = video
        process = try Subprocess(
            arguments(for: frame),
            descriptors: [(0, ends[0]), (2, errorLog.descriptor), (3, video.descriptor)],
            ifMissing: "\(container.rawValue) needs ffmpeg, which is not installed: it is in the package ffmpeg")
        return input
    }

    /// An MP4 has no alpha, so its transparent areas become black.
    package func add(frame index: Int, _ bitmap: Bitmap, changes: [PixelRect]) throws(SystemFailure) {
        let frame = self.frame ?? YUVFrame(for: bitmap, hasAlpha: container == .webm && !settings.isOpaque)
        frame.update(from: bitmap, changes: self.frame == nil ? [bitmap.bounds] : changes.filter { !$0.isEmpty })
        self.frame = frame
        if input == nil { try Self.startLock.withLock { _ throws(SystemFailure) in input = try start(for: frame) } }
        do { try writeWithoutSignal(frame) } catch {
            try wait()
            throw error
        }
    }

    /// If ffmpeg has exited, the write must fail with an error rather than kill this process with SIGPIPE. The signal
    /// is blocked for this thread only, because a handler would be shared with the other exports of a batch.
    private func writeWithoutSignal(_ frame: YUVFrame) throws(SystemFailure) {
        var pipeSignal = sigset_t()
        var previousMask = sigset_t()
        sigemptyset(&pipeSignal)
        sigaddset(&pipeSignal, SIGPIPE)
        pthread_sigmask(SIG_BLOCK, &pipeSignal, &previousMask)
        defer {
            // A pending signal would arrive as soon as it is unblocked, so it is taken first.
            var noWait = timespec()
            sigtimedwait(&pipeSignal, nil, &noWait)
            pthread_sigmask(SIG_SETMASK, &previousMask, nil)
        }
        try input?.write(frame.bytes)
    }

    private func wait() throws(SystemFailure) {
        input = nil
        defer { process = nil }
        guard process?.wait() != true else { return }
        let lines = String(decoding: (try? errorLog?.bytes()) ?? [], as: UTF8.self).split(separator: "\n").prefix(
            4)
        throw SystemFailure(
            (["ffmpeg failed, so '\(file.path)' was not written"] + lines.map { "  " + $0 }).joined(separator: "\n"))
    }

    package func finish() throws(SystemFailure) {
        try wait()
        if let video { try file.write(contentsOf: video) }
        try file.commit()
    }
}
