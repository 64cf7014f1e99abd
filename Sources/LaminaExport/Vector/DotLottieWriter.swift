internal import CZip
import LaminaGraphics
import LaminaSystem

/// Writes a dotLottie archive of version 2, with minizip.
enum DotLottieWriter {
    /// Returns the archive of some animations, of which a player shows the first unless it is told another.
    static func archive(of animations: [(name: String, json: String)]) throws(SystemFailure) -> [UInt8] {
        let ids = ids(for: animations.map { $0.name })
        let listed = zip(ids, animations).map { JSON([("id", .text($0)), ("name", .text($1.name))]) }
        let manifest = JSON([
            ("version", .text("2")), ("generator", .text("Lamina")), ("initial", JSON([("animation", .text(ids[0]))])),
            ("animations", .list(listed)),
        ])
        let entries =
            [("manifest.json", manifest.serialized())] + zip(ids, animations).map { ("a/\($0).json", $1.json) }
        let file = try OutputFile.scratch()
        guard let archive = zipOpen64(file.openPath, APPEND_STATUS_CREATE) else { throw failure }
        // A fixed date keeps the archive of the same scene the same.
        var info = zip_fileinfo()
        info.tmz_date.tm_year = 1980
        info.tmz_date.tm_mday = 1
        let isWritten = entries.allSatisfy { name, text in
            zipOpenNewFileInZip(archive, name, &info, nil, 0, nil, 0, nil, Z_DEFLATED, Z_DEFAULT_COMPRESSION) == ZIP_OK
                && zipWriteInFileInZip(archive, text, UInt32(clamping: text.utf8.count)) == ZIP_OK
                && zipCloseFileInZip(archive) == ZIP_OK
        }
        guard zipClose(archive, nil) == ZIP_OK, isWritten else { throw failure }
        return try file.bytes()
    }

    private static var failure: SystemFailure { SystemFailure("cannot make the archive in memory") }

    /// An id is the name of a file in the archive, so it has only the characters that the format allows, and is unique.
    private static func ids(for names: [String]) -> [String] {
        var used: Set<String> = []
        return names.map { name in
            let plain = String(name.map { $0.isASCII && ($0.isLetter || $0.isNumber || "_- ".contains($0)) ? $0 : "_" })
            let candidates = (1...).lazy.map { $0 == 1 ? plain : "\(plain)-\($0)" }
            return candidates.first { !$0.isEmpty && used.insert($0.lowercased()).inserted } ?? plain
        }
    }
}
