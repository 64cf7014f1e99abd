import LaminaGraphics
import LaminaScene
import LaminaSystem

/// Tells a recording that is as the window wrote it from a file that somebody has worked on.
package enum RecordingFile {
    static let heading: String = "To replay: "
    private static let sealStart: String = "# --record replaces this file, unless it has been edited. Checksum: "

    static func sealed(_ text: String) -> [UInt8] { Array((text + seal(of: Array(text.utf8)[...]) + "\n").utf8) }

    private static func seal(of bytes: ArraySlice<UInt8>) -> String {
        var fingerprint = Fingerprint()
        for byte in bytes { fingerprint.add(Int(byte)) }
        return sealStart + String(fingerprint.value >> 32, radix: 16)
    }

    /// Whether nothing that was written by hand would be lost.
    package static func mayReplace(_ path: String) -> Bool {
        guard FileStamp(path) != nil else { return true }
        // Other line ends are no edit.
        guard let bytes = try? Files.read(path, limit: Limits.fileSize).asUTF8.filter({ $0 != 13 }) else {
            return false
        }
        guard let start = bytes.firstRange(of: sealStart.utf8)?.lowerBound else {
            return bytes.isEmpty || (SceneFiles.isRecording(path) && isUnsealedRecording(bytes))
        }
        return String(decoding: bytes[start...], as: UTF8.self).trimmed == seal(of: bytes[..<start])
    }

    /// Earlier versions wrote no checksum: only the heading, and one script without comments or expectations.
    private static func isUnsealedRecording(_ bytes: [UInt8]) -> Bool {
        let lines = String(decoding: bytes, as: UTF8.self).split(separator: "\n")
        return lines.count >= 4 && lines[0].hasPrefix("# " + heading) && lines[3].hasPrefix("  recording:")
            && lines[4...].allSatisfy { $0.hasPrefix("    ") && !$0.contains(" # ") && !$0.contains("expect:") }
    }
}
