import Glibc
import LaminaGraphics
import LaminaSystem

/// H.264 through ffmpeg, in the form that browsers play, tagged with the colours that a PNG has.
///
/// ffmpeg writes it to memory, as it can end well although the disk was full.
package final class MP4Writer: FrameWriter {
    private let file: OutputFile
    private let encoding: Encoding
    private var process: Subprocess?
    private var input: OutputFile?
    private var video: OutputFile?
    private var complaints: OutputFile?

    package init(to file: OutputFile, _ encoding: Encoding) {
        self.file = file
        self.encoding = encoding
    }

    deinit { process?.stop() }

    package var byteCount: Int { video?.sizeOnDisk ?? 0 }

    private func arguments(width: Int, height: Int) -> [String] {
        // Chroma is shared by squares of four pixels, so an odd side gets its last line twice.
        let even =
            "pad=\(width + width % 2):\(height + height % 2),fillborders=right=\(width % 2):bottom=\(height % 2):mode=smear"
        let convert = "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int,format=yuv420p"
        // From version 7.1 on, ffmpeg takes the tags from the frames and not from its options.
        let tag = "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"
        return [
            [
                "ffmpeg", "-v", "error", "-f", "rawvideo", "-pix_fmt", "rgb0", "-s", "\(width)x\(height)", "-r",
                encoding.schedule.framesPerSecond.formatted,
            ],
            [
                "-i", "pipe:0", "-filter_threads", "1", "-vf", "\(even),\(convert),\(tag)", "-c:v", "libx264",
                "-preset",
                "fast",
            ],
            ["-crf", String(40 - (encoding.quality ?? 80) * 3 / 10)],
            // Threads change x264's choices, and so the file.
            [
                "-threads", "1", "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
                "-color_range", "tv",
            ],
            // The index comes first, so that it plays while it loads.
            ["-f", "mp4", "-movflags", "+faststart", "-y", "/proc/self/fd/3"],
        ].flatMap(\.self)
    }

    private func start(width: Int, height: Int) throws(SystemFailure) -> OutputFile {
        var ends: [Int32] = [0, 0]
        guard pipe(&ends) == 0 else { throw SystemFailure("cannot start ffmpeg: \(Files.lastError)") }
        let input = OutputFile(descriptor: ends[1], name: "ffmpeg")
        defer { close(ends[0]) }
        _ = fcntl(ends[1], F_SETFD, FD_CLOEXEC)
        let complaints = try OutputFile.scratch()
        let video = try OutputFile.scratch()
        self.complaints = complaints
        self.video = video
        process = try Subprocess(
            arguments(width: width, height: height),
            descriptors: [(0, ends[0]), (2, complaints.descriptor), (3, video.descriptor)],
            ifMissing: "an MP4 needs ffmpeg, which is not installed: it is in the package ffmpeg")
        return input
    }

    /// Premultiplied pixels go as they are, so what is clear is black.
    package func add(frame index: Int, _ bitmap: Bitmap, changes: [PixelRect]) throws(SystemFailure) {
        if input == nil { input = try start(width: bitmap.width, height: bitmap.height) }
        // If ffmpeg gives up, writing to it has to fail, and not end this program without a word.
        let usual = signal(SIGPIPE, SIG_IGN)
        defer { signal(SIGPIPE, usual) }
        do { try input?.write(rowsOf: bitmap) } catch {
            try wait()
            throw error
        }
    }

    private func wait() throws(SystemFailure) {
        input = nil
        defer { process = nil }
        guard process?.wait() != true else { return }
        let lines = String(decoding: (try? complaints?.bytes()) ?? [], as: UTF8.self).split(separator: "\n").prefix(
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
