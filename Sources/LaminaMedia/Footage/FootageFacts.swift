import LaminaGraphics
import LaminaSystem

/// What ffprobe tells of a recording without decoding it.
struct FootageFacts {
    let size: Size
    /// Of its frames, in order, from the start of the file.
    let times: [Time]
    let end: Time
    /// False where each frame may build on all before it, as in a GIF.
    let isSeekable: Bool
    let mayHaveAlpha: Bool

    init(path: String) throws(FileFailure) {
        guard Files.isPlainFile(path) else {
            throw FileFailure(Files.exists(path) ? "is not a plain file" : "cannot be read: no such file or directory")
        }
        let entries =
            "packet=pts_time,dts_time,duration_time:stream=width,height,pix_fmt:stream_side_data=rotation:format=format_name,start_time"
        let words = ["ffprobe", "-v", "error", "-select_streams", "V:0", "-show_entries", entries, "-of", "compact"]
        let run = try FootageTool(words + FootageTool.input(path))
        let lines = try run.remainingText().split(separator: "\n").map(Self.fields)
        guard run.wait() else { throw FileFailure("is not a GIF or a video, or is damaged") }
        let general = lines.filter { $0["packet"] == nil }.reduce(into: [:]) { $0.merge($1) { first, _ in first } }
        func number(_ text: Substring?) -> Double? { text.flatMap(Double.init) }
        let stored = Size(number(general["width"]) ?? 0, number(general["height"]) ?? 0)
        let origin = number(general["start_time"]) ?? 0
        var packets: [(start: Double, length: Double)] = []
        for line in lines where line["packet"] != nil {
            // A bare stream has only the lengths of its frames.
            let following = packets.last.map { $0.start + $0.length } ?? 0
            let start = (number(line["pts_time"]) ?? number(line["dts_time"])).map { $0 - origin } ?? following
            packets.append((start, number(line["duration_time"]) ?? 0))
        }
        guard stored.min() > 0, !packets.isEmpty else { throw FileFailure("has no pictures in it") }
        try ImageDecoder.check(width: stored.x.floored, height: stored.y.floored)
        let isTurned = abs((number(general["rotation"]) ?? 0).rounded().floored) % 180 == 90
        size = isTurned ? Size(stored.y, stored.x) : stored
        times = packets.map { Time(seconds: max($0.start, 0)) }.sorted()
        end = Time(seconds: packets.map { $0.start + max($0.length, 0.001) }.max() ?? 0)
        isSeekable = ["mov", "matroska"].contains { general["format_name"]?.hasPrefix($0) == true }
        mayHaveAlpha = general["pix_fmt"]?.hasPrefix("yuv4") != true
    }

    /// From a line like `stream|width=800|height=600`. A word without a value gets an empty one.
    private static func fields(of line: Substring) -> [Substring: Substring] {
        let pairs = line.split(separator: "|").map { (field: Substring) -> (Substring, Substring) in
            let name = field.prefix { $0 != "=" }
            // Newer versions put the name of a nested section before its keys.
            return (name.split(separator: ":").last ?? name, field.dropFirst(name.count + 1))
        }
        return Dictionary(pairs) { first, _ in first }
    }
}
