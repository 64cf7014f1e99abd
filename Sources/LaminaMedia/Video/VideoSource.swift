import LaminaGraphics
import LaminaSystem

/// A frame source for a video or a GIF, probed with ffprobe and decoded with ffmpeg. It needs ffmpeg 4.4 or later.
struct VideoSource: FrameSource {
    private typealias Fields = [Substring: Substring]

    let path: String
    let size: Size
    let times: [Time]
    let end: Time
    /// False for formats such as GIF, where a frame may depend on all earlier frames.
    let isSeekable: Bool
    let mayHaveAlpha: Bool
    /// For an HDR video, the profile that converts its colours back to sRGB, the space in which the recorded app
    /// blended them.
    let profile: ColorProfile?

    init(path: String) throws(FileFailure) {
        self.path = path
        let entries = "packet=pts_time,dts_time,duration_time:format=format_name,start_time"
        let arguments = ["ffprobe", "-v", "error", "-select_streams", "V:0", "-show_streams", "-show_entries", entries]
        let process = try FFmpegProcess(arguments + ["-of", "compact"] + FFmpegProcess.inputArguments(path))
        let lines = try process.remainingText().split(separator: "\n")
        guard process.wait() else {
            throw FileFailure("is not a GIF or a video that ffprobe reads: \(process.errorSummary)")
        }
        // The format line comes last, so its start time overrides the stream's, as it must.
        let general = lines.lazy.filter { !$0.hasPrefix("packet") }.map(Self.fields).reduce(into: Fields()) {
            $0.merge($1) { $1 }
        }
        func number(_ text: Substring?) -> Double? { text.flatMap(Double.init) }
        let stored = Size(number(general["width"]) ?? 0, number(general["height"]) ?? 0)
        let origin = number(general["start_time"]) ?? 0
        var packets: [(start: Double, length: Double)] = []
        for line in lines.lazy.filter({ $0.hasPrefix("packet") }).map(Self.fields) {
            // A raw stream has no timestamps, only frame durations.
            let following = packets.last.map { $0.start + $0.length } ?? 0
            let start = (number(line["pts_time"]) ?? number(line["dts_time"])).map { $0 - origin } ?? following
            packets.append((start, number(line["duration_time"]) ?? 0))
        }
        guard stored.min() > 0, !packets.isEmpty else { throw FileFailure("has no pictures in it") }
        try ImageDecoder.checkSize(width: stored.x.floored, height: stored.y.floored)
        let swapsAxes = abs((number(general["rotation"]) ?? 0).rounded().floored) % 180 == 90
        size = swapsAxes ? Size(stored.y, stored.x) : stored
        times = packets.map { Time(seconds: max($0.start, 0)) }.sorted()
        end = Time(seconds: packets.map { $0.start + max($0.length, 0.001) }.max() ?? 0)
        isSeekable = ["mov", "matroska"].contains { general["format_name"]?.hasPrefix($0) == true }
        mayHaveAlpha = general["pix_fmt"]?.hasPrefix("yuv4") != true
        profile = Self.profile(transfer: general["color_transfer"] ?? "", primaries: general["color_primaries"] ?? "")
    }

    private static func profile(transfer: Substring, primaries: Substring) -> ColorProfile? {
        let transferCodes: [Substring: UInt8] = ["smpte2084": 16, "arib-std-b67": 18]
        let primariesCodes: [Substring: UInt8] = ["bt709": 1, "smpte432": 12]
        guard let toneCurve = transferCodes[transfer].flatMap(ColorProfile.toneCurve) else { return nil }
        let chromaticities = ColorProfile.chromaticitiesByCode[primariesCodes[primaries] ?? 9] ?? []
        return ColorProfile.make(toneCurve: toneCurve, chromaticities: chromaticities)
    }

    /// Parses a line such as `stream|width=800|height=600`. A key without a value gets an empty string.
    private static func fields(of line: Substring) -> Fields {
        let pairs = line.split(separator: "|").filter { !$0.hasPrefix("tag:") }.map {
            (field: Substring) -> (Substring, Substring) in
            let name = field.prefix { $0 != "=" }
            // Newer versions put the name of a nested section before its keys.
            return (name.split(separator: ":").last ?? name, field.dropFirst(name.count + 1))
        }
        return Dictionary(pairs) { first, _ in first }
    }
}
