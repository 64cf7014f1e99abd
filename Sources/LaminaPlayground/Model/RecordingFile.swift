import LaminaGraphics
import LaminaLoader
import LaminaSystem

/// Uses a checksum to tell an untouched recording from a file that someone has edited.
package enum RecordingFile {
    static let heading: String = "To replay: "
    /// This text is part of the file format: existing recordings are recognized by it.
    private static let checksumPrefix: String = "# --record replaces this file, unless it has been edited. Checksum: "

    static func appendingChecksum(_ text: String) -> [UInt8] {
        Array((text + checksumLine(of: Array(text.utf8)[...]) + "\n").utf8)
    }

    private static func checksumLine(of bytes: ArraySlice<UInt8>) -> String {
        var hash = ContentHash()
        for byte in bytes { hash.add(Int(byte)) }
        return checksumPrefix + String(hash.value >> 32, radix: 16)
    }

    /// Returns true if overwriting the file would lose nothing written by hand.
    package static func mayReplace(_ path: String) -> Bool {
        guard FileStamp(path) != nil else { return true }
        // Ignore carriage returns: converting the line endings is not an edit.
        guard let bytes = try? Files.read(path, limit: Limits.fileSize).asUTF8.filter({ $0 != 13 }) else {
            return false
        }
        guard let start = bytes.firstRange(of: checksumPrefix.utf8)?.lowerBound else {
            return bytes.isEmpty || (SceneFiles.isRecording(path) && isLegacyRecording(bytes))
        }
        return String(decoding: bytes[start...], as: UTF8.self).trimmed == checksumLine(of: bytes[..<start])
    }

    /// Recognizes the older format, which has no checksum: only the heading and one script without comments or
    /// expectations.
    private static func isLegacyRecording(_ bytes: [UInt8]) -> Bool {
        let lines = String(decoding: bytes, as: UTF8.self).split(separator: "\n")
        return lines.count >= 4 && lines[0].hasPrefix("# " + heading) && lines[3].hasPrefix("  recording:")
            && lines[4...].allSatisfy { $0.hasPrefix("    ") && !$0.contains(" # ") && !$0.contains("expect:") }
    }
}
