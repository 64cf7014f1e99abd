import LaminaGraphics

// ffmpeg decodes each frame once, and logs the time that the file gives it.
extension VideoSource {
    /// Times in a file are rounded, so the stretch reaches this much further each way.
    private static let slack: Time = Time(seconds: 0.0004)

    func decode(from start: Time, to stop: Time, mostPixels: Int, _ body: (Footage.Frame) -> Void) throws(FileFailure) {
        let scale = min((Double(mostPixels) / (size.x * size.y)).squareRoot(), 1)
        let width = max((size.x * scale).floored, 1)
        let height = max((size.y * scale).floored, 1)
        let start = max(start - Self.slack, .zero)
        let skipped = isSeekable ? start : .zero
        let ending = stop < end ? ":end=\((stop + Self.slack - skipped).seconds.formatted)" : ""
        let filters = [
            "settb=AVTB", "trim=start=\((start - skipped).seconds.formatted)\(ending)", "showinfo=checksum=0",
            // Evenly timed frames are neither dropped nor doubled. The option for that changed its name in ffmpeg 5.1.
            "setpts=N/TB", "fps=1", "scale=\(width):\(height):flags=area", mayHaveAlpha ? "format=rgb24" : "null",
        ]
        let words = [
            ["ffmpeg", "-nostdin", "-nostats", "-hide_banner", "-loglevel", "level+info"],
            skipped > .zero ? ["-ss", skipped.seconds.formatted] : [], FootageTool.input(path),
            ["-map", "0:V:0", "-vf", filters.joined(separator: ","), "-f", "rawvideo", "-pix_fmt", "rgba", "pipe:1"],
        ]
        let run = try FootageTool(words.flatMap(\.self))
        var pending: [Time] = []
        var latest: Time?
        while case let bitmap = Bitmap(width: width, height: height), run.read(into: bitmap) {
            pending += run.takeLogLines().compactMap(Self.time)
            guard !pending.isEmpty else { continue }
            let time = max(latest ?? .zero, pending.removeFirst() + skipped)
            latest = time
            profile?.convert(bitmap)
            body(Footage.Frame(time: time, bitmap: bitmap))
        }
        guard run.wait(), latest != nil else { throw FileFailure("cannot be decoded by ffmpeg: \(run.complaint)") }
    }

    /// Reads a line like `[Parsed_showinfo_2 @ 0x5f00] [info] n:   3 pts:  60000`, which counts in microseconds.
    private static func time(inLine line: String) -> Time? {
        let words = line.utf8.split(maxSplits: 8) { $0 == UInt8(ascii: " ") || $0 == UInt8(ascii: ":") }.map(
            Substring.init)
        guard words.count > 7, words[0].hasPrefix("[Parsed_showinfo"), words[4] == "n" else { return nil }
        return Double(words[7]).map { Time(seconds: $0 / 1e6) }
    }
}
