import Glibc
import LaminaGraphics
import LaminaSystem

/// Writes an H.264 MP4 with ffmpeg, in a form that browsers play and tagged as sRGB like a PNG. ffmpeg writes to an
/// in-memory file, because it can report success even when the disk is full.
package final class MP4Writer: FrameWriter {
    private let file: OutputFile
    private let settings: ExportSettings
    private var process: Subprocess?
    private var input: OutputFile?
    private var video: OutputFile?
    private var errorLog: OutputFile?

    package init(to file: OutputFile, _ settings: ExportSettings) {
        self.file = file
        self.settings = settings
    }

    deinit { process?.stop() }

    package var byteCount: Int { video?.sizeOnDisk ?? 0 }

    private func arguments(width: Int, height: Int) -> [String] {
        // 4:2:0 chroma needs even dimensions, so an odd width or height repeats its last column or row.
        let even =
            "pad=\(width + width % 2):\(height + height % 2),fillborders=right=\(width % 2):bottom=\(height % 2):mode=smear"
        let convert = "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int,format=yuv420p"
        // From version 7.1 on, ffmpeg takes the tags from the frames and not from its options.
        let tag = "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"
        return [
            [
                "ffmpeg", "-v", "error", "-f", "rawvideo", "-pix_fmt", "rgb0", "-s", "\(width)x\(height)", "-r",
                settings.schedule.framesPerSecond.formatted,
            ],
            [
                "-i", "pipe:0", "-filter_threads", "1", "-vf", "\(even),\(convert),\(tag)", "-c:v", "libx264",
                "-preset",
                "fast",
            ],
            ["-crf", String(40 - (settings.quality ?? 80) * 3 / 10)],
            // x264's output depends on the thread count, so one thread keeps the file reproducible.
            [
                "-threads", "1", "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
                "-color_range", "tv",
            ],
            // Put the index first, so that the video can play while it downloads.
            ["-f", "mp4", "-movflags", "+faststart", "-y", "/proc/self/fd/3"],
        ].flatMap(\.self)
    }

    private func start(width: Int, height: Int) throws(SystemFailure) -> OutputFile {
        var ends: [Int32] = [0, 0]
        guard pipe(&ends) == 0 else { throw SystemFailure("cannot start ffmpeg: \(Files.lastError)") }
        let input = OutputFile(descriptor: ends[1], name: "ffmpeg")
        defer { close(ends[0]) }
        _ = fcntl(ends[1], F_SETFD, FD_CLOEXEC)
        let errorLog = try OutputFile.scratch()
        let video = try OutputFile.scratch()
        self.errorLog = errorLog
        self.video = video
        process = try Subprocess(
            arguments(width: width, height: height),
            descriptors: [(0, ends[0]), (2, errorLog.descriptor), (3, video.descriptor)],
            ifMissing: "an MP4 needs ffmpeg, which is not installed: it is in the package ffmpeg")
        return input
    }

    /// Sends the premultiplied pixels unchanged, so transparent areas become black.
    package func add(frame index: Int, _ bitmap: Bitmap, changes: [PixelRect]) throws(SystemFailure) {
        if input == nil { input = try start(width: bitmap.width, height: bitmap.height) }
        // If ffmpeg exits, writing to it must fail with an error rather than kill this process with SIGPIPE.
        let previousHandler = signal(SIGPIPE, SIG_IGN)
        defer { signal(SIGPIPE, previousHandler) }
        do { try input?.write(rowsOf: bitmap) } catch {
            try wait()
            throw error
        }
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
