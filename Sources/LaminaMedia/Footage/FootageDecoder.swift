import Glibc
import LaminaGraphics

/// Has ffmpeg decode a stretch of a recording, each frame once and with the time that the file gives it.
struct FootageDecoder {
    /// Times in a file are rounded, so the stretch reaches this much further each way.
    private static let slack: Time = Time(seconds: 0.0004)

    let path: String
    let facts: FootageFacts

    func frames(from start: Time, to end: Time, width: Int, height: Int) throws(FileFailure) -> [Footage.Frame] {
        let start = max(start - Self.slack, .zero)
        let skipped = facts.isSeekable ? start : .zero
        let stop = end < facts.end ? ":end=\((end + Self.slack - skipped).seconds.formatted)" : ""
        let filters = [
            "settb=AVTB", "trim=start=\((start - skipped).seconds.formatted)\(stop)", "showinfo=checksum=0",
            "scale=\(width):\(height):flags=area", facts.mayHaveAlpha ? "format=rgb24" : "null",
        ]
        let words = [
            ["ffmpeg", "-nostdin", "-nostats", "-hide_banner"],
            skipped > .zero ? ["-ss", skipped.seconds.formatted] : [], FootageTool.input(path),
            ["-map", "0:V:0", "-vf", filters.joined(separator: ","), "-fps_mode", "passthrough"],
            ["-f", "rawvideo", "-pix_fmt", "rgba", "pipe:1"],
        ]
        let run = try FootageTool(words.flatMap(\.self))
        var bitmaps: [Bitmap] = []
        var next = Bitmap(width: width, height: height)
        while run.read(into: next) {
            if let last = bitmaps.last, memcmp(last.base, next.base, next.byteCount) == 0 {
                bitmaps.append(last)
            } else {
                bitmaps.append(next)
                next = Bitmap(width: width, height: height)
            }
        }
        let hasEndedWell = run.wait()
        let times = Self.times(inLog: run.log)
        guard hasEndedWell, !bitmaps.isEmpty, times.count >= bitmaps.count else {
            throw FileFailure("cannot be decoded: \(run.log.split(separator: "\n").last ?? "ffmpeg failed")")
        }
        var latest = Time.zero
        return zip(times, bitmaps).map { time, bitmap in
            latest = max(latest, time + skipped)
            return Footage.Frame(time: latest, bitmap: bitmap)
        }
    }

    /// From lines like `[Parsed_showinfo_2 @ 0x5f00] n:   3 pts:  60000 pts_time:0.06`, which count in microseconds.
    private static func times(inLog log: String) -> [Time] {
        log.utf8.split(separator: UInt8(ascii: "\n")).compactMap { line in
            let words = line.split { $0 == UInt8(ascii: " ") || $0 == UInt8(ascii: ":") }.prefix(7).map(Substring.init)
            guard words.count == 7, words[0].hasPrefix("[Parsed_showinfo"), words[3] == "n" else { return nil }
            return Double(words[6]).map { Time(seconds: $0 / 1e6) }
        }
    }
}
