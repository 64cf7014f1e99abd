import LaminaGraphics
import LaminaInspection
import LaminaSystem

/// Reads a motion snapshot's file, and compares it with a known one in both directions.
struct MotionFuzzing {
    private static let known: String = """
        {"over": 0.08, "interval": 0.02, "tracks": {
          "card.x": {"values": [0, 60, 110, 100, 100]}, "card.drawn": {"values": [0, 1, 1, 1, 1]}}}
        """

    let bytes: [UInt8]

    func run() {
        guard let stored = Self.record(in: bytes), let known = Self.record(in: Array(Self.known.utf8)) else { return }
        _ = known.differences(from: stored)
        _ = stored.differences(from: known)
    }

    private static func record(in bytes: [UInt8]) -> MotionRecord? { JSON(parsing: bytes).flatMap(MotionRecord.init) }
}
