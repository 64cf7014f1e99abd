import Glibc
import LaminaGraphics
import LaminaSystem

/// A run of ffmpeg or ffprobe, whose output is read as it comes.
final class FootageTool {
    private let output: Int32
    private let messages: OutputFile
    private var process: Subprocess?
    /// So many bytes of the log have been taken.
    private var logOffset: Int = 0
    private var errorLines: [String] = []

    /// The words that name a file, so that it is never taken for an option or an address, nor leads to one.
    static func input(_ path: String) -> [String] { ["-protocol_whitelist", "file", "-i", "file:" + path] }

    init(_ words: [String]) throws(FileFailure) {
        var ends: [Int32] = [0, 0]
        guard pipe(&ends) == 0 else { throw FileFailure("cannot be read: \(Files.lastError)") }
        defer { close(ends[1]) }
        for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
        // F_SETPIPE_SZ: with room for a megabyte, the two programs seldom wait for each other.
        _ = fcntl(ends[0], 1031, 1 << 20)
        output = ends[0]
        do {
            let messages = try OutputFile.scratch()
            process = try Subprocess(
                words, descriptors: [(1, ends[1]), (2, messages.descriptor)],
                ifMissing: "that needs \(words[0]), which is not installed: it is in the package ffmpeg")
            self.messages = messages
        } catch {
            close(ends[0])
            throw FileFailure("cannot be read: \(error.message)")
        }
    }

    deinit {
        process?.stop()
        close(output)
    }

    /// Returns the whole lines that it has written to standard error since the last call.
    func takeLogLines() -> [String] {
        let bytes = (try? messages.bytes(in: logOffset..<messages.sizeOnDisk)) ?? []
        guard let end = bytes.lastIndex(of: UInt8(ascii: "\n")) else { return [] }
        logOffset += end + 1
        let lines = bytes[..<end].split(separator: UInt8(ascii: "\n")).map { String(decoding: $0, as: UTF8.self) }
        errorLines = (errorLines + lines.filter { !$0.contains("[info]") && !$0.contains("[warning]") }).suffix(3)
        return lines
    }

    /// The last errors that it wrote, in its own words.
    var complaint: String {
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

    /// False if the output ends before the bitmap is full.
    func read(into bitmap: Bitmap) -> Bool {
        let rowSize = bitmap.width * 4
        var done = 0
        while done < rowSize * bitmap.height {
            var rows = (done / rowSize..<min(done / rowSize + 256, bitmap.height)).map {
                iovec(iov_base: bitmap.bytes + $0 * bitmap.stride * 4, iov_len: rowSize)
            }
            rows[0] = iovec(iov_base: rows[0].iov_base + done % rowSize, iov_len: rowSize - done % rowSize)
            let count = readv(output, rows, Int32(rows.count))
            if count < 0, errno == EINTR { continue }
            guard count > 0 else { return false }
            done += count
        }
        return true
    }

    /// Says whether it ended well.
    func wait() -> Bool {
        defer { process = nil }
        return process?.wait() == true
    }
}
