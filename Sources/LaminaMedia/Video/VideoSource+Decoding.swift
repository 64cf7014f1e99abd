import LaminaGraphics

// ffmpeg outputs each frame exactly once, and logs the frame's timestamp from the file.
extension VideoSource {
    /// The margin by which the range is widened at each end, because timestamps in a file are rounded.
    private static let timeTolerance: Time = Time(seconds: 0.0004)

    func decode(from start: Time, to stop: Time, maxPixels: Int, _ body: (DecodedVideo.Frame) -> Void)
        throws(FileFailure)
    {
        let scale = min((Double(maxPixels) / (size.x * size.y)).squareRoot(), 1)
        let width = max((size.x * scale).floored, 1)
        let height = max((size.y * scale).floored, 1)
        let start = max(start - Self.timeTolerance, .zero)
        let seekTime = isSeekable ? start : .zero
        let trimEnd = stop < end ? ":end=\((stop + Self.timeTolerance - seekTime).seconds.formatted)" : ""
        let filters = [
            "settb=AVTB", "trim=start=\((start - seekTime).seconds.formatted)\(trimEnd)", "showinfo=checksum=0",
            // Retiming the frames evenly stops ffmpeg from dropping or duplicating any. The option for that is avoided
            // because it was renamed in ffmpeg 5.1.
            "setpts=N/TB", "fps=1", "scale=\(width):\(height):flags=area", mayHaveAlpha ? "format=rgb24" : "null",
        ]
        let arguments = [
            ["ffmpeg", "-nostdin", "-nostats", "-hide_banner", "-loglevel", "level+info"],
            seekTime > .zero ? ["-ss", seekTime.seconds.formatted] : [], FFmpegProcess.inputArguments(path),
            ["-map", "0:V:0", "-vf", filters.joined(separator: ","), "-f", "rawvideo", "-pix_fmt", "rgba", "pipe:1"],
        ]
        let process = try FFmpegProcess(arguments.flatMap(\.self))
        var pending: [Time] = []
        var latest: Time?
        while case let bitmap = Bitmap(width: width, height: height), process.read(into: bitmap) {
            pending += process.takeLogLines().compactMap(Self.time)
            guard !pending.isEmpty else { continue }
            let time = max(latest ?? .zero, pending.removeFirst() + seekTime)
            latest = time
            profile?.convert(bitmap)
            body(DecodedVideo.Frame(time: time, bitmap: bitmap))
        }
        guard process.wait(), latest != nil else {
            throw FileFailure("cannot be decoded by ffmpeg: \(process.errorSummary)")
        }
    }

    /// Parses the timestamp in a log line such as `[Parsed_showinfo_2 @ 0x5f00] [info] n:   3 pts:  60000`, where `pts`
    /// is in microseconds.
    private static func time(inLine line: String) -> Time? {
        let words = line.utf8.split(maxSplits: 8) { $0 == UInt8(ascii: " ") || $0 == UInt8(ascii: ":") }.map(
            Substring.init)
        guard words.count > 7, words[0].hasPrefix("[Parsed_showinfo"), words[4] == "n" else { return nil }
        return Double(words[7]).map { Time(seconds: $0 / 1e6) }
    }
}
