import LaminaGraphics
import LaminaModel
import LaminaRuntime
import LaminaTimeline

/// How every layer moves during a stretch of a run, as numbers. It is what a motion snapshot stores.
package struct MotionRecord {
    /// The most numbers that a record may hold.
    private static let maxValues: Int = 2_000_000
    private static let valuesPerLine: Int = 10

    package let duration: Time
    /// The numbers that change, in the order of their layers.
    package private(set) var tracks: [MotionTrack] = []

    /// Plays a run, and records it from `start` on.
    package init(of configuration: RunConfiguration, from start: Time, over duration: Time, at location: Location)
        throws(Diagnostic)
    {
        self.duration = duration
        let simulation = configuration.start()
        let count = (duration.seconds / MotionTrack.interval + 1e-9).floored + 1
        var names: [String] = []
        // A number is stored for each instant only once it has changed, since most never do.
        var samples: [String: (first: Double, firstIndex: Int, lastIndex: Int, values: [Double?]?)] = [:]
        var valueCount = 0
        for index in 0..<count {
            // The step after the snapshot is due at its very end, and is no part of it.
            let elapsed = min(Time(seconds: Double(index) * MotionTrack.interval), duration - Time(flicks: 1))
            for (name, value) in try simulation.read(at: start + elapsed, Self.numbers) {
                if samples[name] == nil { names.append(name) }
                var sample = samples.removeValue(forKey: name) ?? (value, index, index - 1, nil)
                if sample.values == nil, value != sample.first || sample.lastIndex < index - 1 {
                    sample.values = (0..<count).map {
                        (sample.firstIndex...sample.lastIndex).contains($0) ? sample.first : nil
                    }
                    valueCount += count
                }
                sample.values?[index] = value
                sample.lastIndex = index
                samples[name] = sample
            }
            guard valueCount <= Self.maxValues else {
                throw Diagnostic(
                    "this snapshot would hold over \(Self.maxValues.grouped) numbers", at: location,
                    hint: "Make 'over' shorter.")
            }
        }
        for name in names {
            guard let sample = samples[name] else { continue }
            if name.hasSuffix(".drawn") {
                let values =
                    sample.values ?? (0..<count).map { (sample.firstIndex...sample.lastIndex).contains($0) ? 1 : nil }
                tracks.append(MotionTrack(name: name, values: values.map { $0 ?? 0 }))
            } else if let values = sample.values {
                tracks.append(MotionTrack(name: name, values: values))
            }
        }
        tracks.removeAll { $0.span == 0 }
    }

    private static func numbers(in simulation: Simulation) -> [(name: String, value: Double)] {
        var result: [(name: String, value: Double)] = []
        for layer in SceneInspector(simulation).layers {
            // Bounds would repeat each motion for all descendants. Only a flight shows in nothing else.
            let numbers = layer.numbers.filter { !$0.key.hasPrefix("bounds.") || layer.isShared }
            result.append((layer.identity + ".drawn", 1))
            result += numbers.map { (layer.identity + "." + $0.key, ($0.value * 1000).rounded() / 1000) }
        }
        return result
    }

    /// Returns a sentence for each way in which this differs from an earlier record.
    package func differences(from old: MotionRecord) -> [String] {
        guard abs((duration - old.duration).seconds) < 1e-5 else {
            return ["it lasts \(duration.seconds.formatted)s, was \(old.duration.seconds.formatted)s"]
        }
        let oldTracks = Dictionary(old.tracks.map { ($0.name, $0) }) { first, _ in first }
        let names = Set(tracks.map(\.name))
        let changed = tracks.compactMap { track in oldTracks[track.name].flatMap(track.difference) }
        let added = tracks.filter { oldTracks[$0.name] == nil && $0.span > 0.002 }.map {
            "\($0.name) goes from \($0.from.formatted) to \($0.to.formatted), and did not change before"
        }
        let removed = old.tracks.filter { !names.contains($0.name) && $0.span > 0.002 }.map {
            "\($0.name) no longer changes, and went from \($0.from.formatted) to \($0.to.formatted)"
        }
        // That a layer comes or goes at another time mostly follows from another change.
        let all = changed + added + removed
        return all.filter { !$0.contains(".drawn ") } + all.filter { $0.contains(".drawn ") }
    }

    // MARK: The file

    /// The record as JSON with short lines, so that a diff shows what has changed. Only `values` are read back.
    package var text: String {
        let entries = tracks.map { track in
            let figures = [
                ("from", track.from), ("to", track.to), ("startsAfter", track.start), ("settlesAfter", track.settling),
                ("overshootPercent", (track.overshoot * 100).rounded()),
            ].map { "      \"\($0)\": \($1.formatted),\n" }
            let rows = stride(from: 0, to: track.values.count, by: Self.valuesPerLine).map { first in
                "        "
                    + track.values[first...].prefix(Self.valuesPerLine).map { $0?.formatted ?? "null" }.joined(
                        separator: ", ")
            }
            return "    \(JSON.text(track.name).serialized()): {\n" + figures.joined()
                + "      \"values\": [\n" + rows.joined(separator: ",\n") + "\n      ]\n    }"
        }
        return """
            {
              "lamina": \(Scene.formatVersion),
              "over": \(duration.seconds.formatted),
              "interval": \(MotionTrack.interval.formatted),
              "tracks": {
            \(entries.joined(separator: ",\n"))
              }
            }

            """
    }

    /// Reads a stored record. Returns nil if the JSON is none.
    package init?(_ json: JSON) {
        guard let seconds = json["over"]?.number, (0...1e6).contains(seconds), let stored = json["tracks"],
            json["interval"]?.number == MotionTrack.interval
        else { return nil }
        duration = Time(seconds: seconds)
        tracks = stored.members.map { MotionTrack(name: $0.key, values: $0.value["values"]?.items.map(\.number) ?? []) }
        let count = (seconds / MotionTrack.interval + 1e-9).floored + 1
        guard tracks.allSatisfy({ $0.values.count == count }) else { return nil }
    }
}
