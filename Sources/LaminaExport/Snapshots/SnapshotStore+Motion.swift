import LaminaGraphics
import LaminaInspection
import LaminaMedia
import LaminaModel
import LaminaSystem
import LaminaTimeline

extension SnapshotStore {
    /// The most differences that an error lists after the first.
    private static let maxListed: Int = 4
    private static let maxFileSize: Int = 64 << 20
    /// This leaves room for the figures that a file gives beside each track's numbers.
    private static let maxJSONValues: Int = 6_000_000

    /// Compares how the layers move during a `snapshot` step with `NAME.motion.json`. `NAME.motion.gif` is stored with
    /// it, only to be shown beside a run that differs.
    package func checkMotion(
        in configuration: RunConfiguration, named name: String, over duration: Time, step: Script.Step
    ) throws(Diagnostic) {
        let stem = path(ofSnapshot: name) + ".motion"
        let (recordPath, animationPath, differencePath) = (stem + ".json", stem + ".gif", stem + ".diff.gif")
        let new = try MotionRecord(of: configuration, from: step.time, over: duration, at: step.location)
        let bytes = try? Files.read(recordPath, limit: Self.maxFileSize)
        let isTooLarge = JSONValue.estimatedCount(in: bytes ?? []) > Self.maxJSONValues
        let old = isTooLarge ? nil : bytes.flatMap(JSON.init(parsing:)).flatMap(MotionRecord.init)
        let differences = old.map(new.differences)
        let comparison = MotionComparison(of: configuration, from: step.time, over: duration, options: options)
        if mayStore(recordPath), differences?.isEmpty != true || !Files.exists(animationPath) {
            try store(recordPath, at: step.location) { try OutputFile.write(Array(new.text.utf8), to: $0) }
            try store(animationPath, at: step.location, comparison.writeGIF)
            return Files.removeFile(differencePath)
        }
        guard !isTooLarge else {
            throw Diagnostic(
                "the snapshot '\(recordPath)' holds over \(Self.maxJSONValues.grouped) values", at: step.location,
                hint: "Store it with: \(updateCommand)")
        }
        guard let differences else {
            throw missing(recordPath, at: step.location, hint: "Store it with: \(updateCommand)")
        }
        guard let first = differences.first else { return Files.removeFile(differencePath) }
        let stored = try? SystemMedia().picture(atPath: animationPath)
        try write(differencePath, at: step.location) { try comparison.writeGIF(to: $0, beside: stored) }
        var lines = differences.dropFirst().prefix(Self.maxListed).map { "Also, \($0)." }
        if case let rest = differences.count - 1 - lines.count, rest > 0 {
            lines.append("\(rest.grouped) more differ.")
        }
        lines.append("See \(differencePath): before and after. To accept it: \(updateCommand)")
        throw Diagnostic(
            "the motion '\(name)' differs: \(first)", at: step.location, hint: lines.joined(separator: "\n  "))
    }
}
