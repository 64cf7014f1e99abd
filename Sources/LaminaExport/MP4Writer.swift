import Glibc
import LaminaGraphics
import LaminaSystem

/// H.264 through ffmpeg, in the form that browsers play, tagged with the colours that a PNG has.
package final class MP4Writer: FrameWriter {
    private let file: OutputFile
    private let encoding: Encoding
    private var process: Subprocess?
    private var input: OutputFile?
    private var complaints: OutputFile?

    package init(to file: OutputFile, _ encoding: Encoding) {
        self.file = file
        self.encoding = encoding
    }

    deinit { process?.stop() }

    package var byteCount: Int { file.sizeOnDisk }

    private func arguments(width: Int, height: Int) -> [String] {
        // Chroma is shared by squares of four pixels, so an odd side gets its last line twice.
        let even =
            "pad=\(width + width % 2):\(height + height % 2),fillborders=right=\(width % 2):bottom=\(height % 2):mode=smear"
        let convert = "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int,format=yuv420p"
        // A file gets its index first, so that it plays while it loads. A pipe cannot go back for that.
        let layout =
            file.isSeekable ? ["+faststart", "-y", "/proc/self/fd/3"] : ["frag_keyframe+empty_moov", "pipe:3"]
        return [
            [
                "ffmpeg", "-v", "error", "-f", "rawvideo", "-pix_fmt", "rgb0", "-s", "\(width)x\(height)", "-r",
                encoding.schedule.framesPerSecond.formatted,
            ],
            [
                "-i", "pipe:0", "-filter_threads", "1", "-vf", "\(even),\(convert)", "-c:v", "libx264", "-preset",
                "fast",
            ],
            ["-crf", String(40 - (encoding.quality ?? 80) * 3 / 10)],
            // Threads change x264's choices, and so the file.
            [
                "-threads", "1", "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
                "-color_range", "tv",
            ],
            ["-f", "mp4", "-movflags"], layout,
        ].flatMap(\.self)
    }

    private func start(width: Int, height: Int) throws(SystemFailure) -> OutputFile {
        var ends: [Int32] = [0, 0]
        guard pipe(&ends) == 0 else { throw SystemFailure("cannot start ffmpeg: \(Files.lastError)") }
        let input = OutputFile(descriptor: ends[1], name: "ffmpeg")
        defer { close(ends[0]) }
        _ = fcntl(ends[1], F_SETFD, FD_CLOEXEC)
        let complaints = try OutputFile.scratch()
        self.complaints = complaints
        process = try Subprocess(
            arguments(width: width, height: height),
            descriptors: [(0, ends[0]), (3, file.descriptor), (2, complaints.descriptor)],
            ifMissing: "an MP4 needs ffmpeg, which is not installed: it is in the package ffmpeg")
        // If ffmpeg gives up, writing to it has to fail, and not end this program without a word.
        signal(SIGPIPE, SIG_IGN)
        return input
    }

    /// Premultiplied pixels go as they are, so what is clear is black.
    package func add(frame index: Int, _ bitmap: Bitmap, changes: [PixelRect]) throws(SystemFailure) {
        if input == nil { input = try start(width: bitmap.width, height: bitmap.height) }
        do { try input?.write(rowsOf: bitmap) } catch {
            try wait()
            throw error
        }
    }

    private func wait() throws(SystemFailure) {
        input = nil
        defer { process = nil }
        guard process?.wait() != true else { return }
        // A reader that has gone ends the program quietly, as it does with any other format.
        var state = pollfd(fd: file.descriptor, events: Int16(POLLOUT), revents: 0)
        if poll(&state, 1, 0) > 0, state.revents & Int16(POLLERR) != 0 {
            signal(SIGPIPE, SIG_DFL)
            raise(SIGPIPE)
        }
        let lines = String(decoding: (try? complaints?.bytes()) ?? [], as: UTF8.self).split(separator: "\n").prefix(
            4)
        throw SystemFailure(
            (["ffmpeg failed, so '\(file.path)' was not written"] + lines.map { "  " + $0 }).joined(separator: "\n"))
    }

    package func finish() throws(SystemFailure) {
        try wait()
        try file.commit()
    }
}
