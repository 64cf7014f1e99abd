import Glibc
import LaminaGraphics
import LaminaSystem

/// A running ffmpeg or ffprobe process whose output is read as a stream.
final class FFmpegProcess {
    private let output: Int32
    private let logFile: OutputFile
    private var process: Subprocess?
    /// The number of bytes of the log that have been consumed.
    private var logOffset: Int = 0
    private var errorLines: [String] = []

    /// Returns the arguments that name an input file, such that the path is never taken for an option or a URL and the
    /// file cannot refer to a URL.
    static func inputArguments(_ path: String) -> [String] { ["-protocol_whitelist", "file", "-i", "file:" + path] }

    init(_ arguments: [String]) throws(FileFailure) {
        var pipeEnds: [Int32] = [0, 0]
        guard pipe(&pipeEnds) == 0 else { throw FileFailure("cannot be read: \(Files.lastError)") }
        defer { close(pipeEnds[1]) }
        for end in pipeEnds { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
        // 1031 is F_SETPIPE_SZ. With a 1 MB pipe, the two processes seldom wait for each other.
        _ = fcntl(pipeEnds[0], 1031, 1 << 20)
        output = pipeEnds[0]
        do {
            let logFile = try OutputFile.scratch()
            process = try Subprocess(
                arguments, descriptors: [(1, pipeEnds[1]), (2, logFile.descriptor)],
                ifMissing: "that needs \(arguments[0]), which is not installed: it is in the package ffmpeg")
            self.logFile = logFile
        } catch {
            close(pipeEnds[0])
            throw FileFailure("cannot be read: \(error.message)")
        }
    }

    deinit {
        process?.stop()
        close(output)
    }

    /// Returns the complete lines written to standard error since the last call.
    func takeLogLines() -> [String] {
        let bytes = (try? logFile.bytes(in: logOffset..<logFile.sizeOnDisk)) ?? []
        guard let end = bytes.lastIndex(of: UInt8(ascii: "\n")) else { return [] }
        logOffset += end + 1
        let lines = bytes[..<end].split(separator: UInt8(ascii: "\n")).map { String(decoding: $0, as: UTF8.self) }
        errorLines = (errorLines + lines.filter { !$0.contains("[info]") && !$0.contains("[warning]") }).suffix(3)
        return lines
    }

    /// The last few error messages that the process logged.
    var errorSummary: String {
        _ = takeLogLines()
        let texts = errorLines.map { line in
            // A line may begin with the address of its decoder and with its level, each in brackets.
            line.hasPrefix("[") ? line.split(separator: "] ").drop { $0.hasPrefix("[") }.joined(separator: "] ") : line
        }
        return texts.isEmpty ? "it gave no reason" : texts.joined(separator: "; ")
    }

    func remainingText() throws(FileFailure) -> String {
        String(decoding: try Files.read(descriptor: output, limit: 256 << 20), as: UTF8.self)
    }

    /// Fills `bitmap` with raw pixels from the output. Returns false if the output ends first.
    func read(into bitmap: Bitmap) -> Bool {
        let rowSize = bitmap.width * 4
        var bytesRead = 0
        while bytesRead < rowSize * bitmap.height {
            var rows = (bytesRead / rowSize..<min(bytesRead / rowSize + 256, bitmap.height)).map {
                iovec(iov_base: bitmap.bytes + $0 * bitmap.stride * 4, iov_len: rowSize)
            }
            rows[0] = iovec(iov_base: rows[0].iov_base + bytesRead % rowSize, iov_len: rowSize - bytesRead % rowSize)
            let count = readv(output, rows, Int32(rows.count))
            if count < 0, errno == EINTR { continue }
            guard count > 0 else { return false }
            bytesRead += count
        }
        return true
    }

    /// Waits for the process to exit and returns true if it succeeded.
    func wait() -> Bool {
        defer { process = nil }
        return process?.wait() == true
    }
}
