internal import CZip
import LaminaGraphics
import LaminaLottie
import LaminaSystem

/// A dotLottie file: a zip archive, read from memory with minizip.
final class DotLottieArchive {
    /// The in-memory stream behind minizip's I/O callbacks.
    private final class Cursor {
        let bytes: [UInt8]
        var position: Int = 0

        init(_ bytes: [UInt8]) { self.bytes = bytes }

        static func at(_ pointer: UnsafeMutableRawPointer?) -> Cursor {
            Unmanaged<Cursor>.fromOpaque(pointer.unsafelyUnwrapped).takeUnretainedValue()
        }
    }

    private static let damaged: FileFailure = FileFailure("is a damaged archive")
    private let cursor: Cursor
    private let file: unzFile
    private var entryPositions: [String: unz64_file_pos] = [:]
    /// The number of bytes that may still be unpacked.
    private var remainingBytes: Int = LottieLimits.maxBytes

    static func recognizes(_ bytes: [UInt8]) -> Bool { bytes.starts(with: "PK".utf8) }

    init(_ bytes: [UInt8]) throws(FileFailure) {
        cursor = Cursor(bytes)
        var callbacks = zlib_filefunc64_def()
        callbacks.opaque = Unmanaged.passUnretained(cursor).toOpaque()
        callbacks.zopen64_file = { cursor, _, _ in cursor }
        callbacks.zclose_file = { _, _ in 0 }
        callbacks.zerror_file = { _, _ in 0 }
        callbacks.ztell64_file = { cursor, _ in ZPOS64_T(Cursor.at(cursor).position) }
        callbacks.zread_file = { pointer, _, target, count in
            let cursor = Cursor.at(pointer)
            let part = cursor.bytes[cursor.position...].prefix(Int(clamping: count))
            UnsafeMutableRawBufferPointer(start: target, count: part.count).copyBytes(from: part)
            cursor.position += part.count
            return uLong(part.count)
        }
        callbacks.zseek64_file = { pointer, _, offset, origin in
            let cursor = Cursor.at(pointer)
            let base =
                origin == ZLIB_FILEFUNC_SEEK_SET
                ? 0 : origin == ZLIB_FILEFUNC_SEEK_CUR ? cursor.position : cursor.bytes.count
            guard offset <= cursor.bytes.count - base else { return -1 }
            cursor.position = base + Int(offset)
            return 0
        }
        guard let file = unzOpen2_64("", &callbacks) else { throw Self.damaged }
        self.file = file
        var name = [CChar](repeating: 0, count: 1024)
        var status = unzGoToFirstFile(file)
        for _ in 0..<bytes.count / 40 where status == UNZ_OK {
            var entryPosition = unz64_file_pos()
            unzGetCurrentFileInfo64(file, nil, &name, uLong(name.count - 1), nil, 0, nil, 0)
            unzGetFilePos64(file, &entryPosition)
            entryPositions[String(decoding: name.prefix { $0 != 0 }.map(UInt8.init(bitPattern:)), as: UTF8.self)] =
                entryPosition
            status = unzGoToNextFile(file)
        }
    }

    deinit { unzClose(file) }

    /// Unpacks the first of `names` that is in the archive, or returns nil if none is. The limit applies to the bytes
    /// actually unpacked, because the sizes that an archive declares may be false.
    func contents(ofFirstOf names: [String]) throws(FileFailure) -> [UInt8]? {
        guard var entryPosition = names.compactMap({ entryPositions[$0] }).first else { return nil }
        guard unzGoToFilePos64(file, &entryPosition) == UNZ_OK, unzOpenCurrentFile(file) == UNZ_OK else {
            throw Self.damaged
        }
        var bytes: [UInt8] = []
        var block = [UInt8](repeating: 0, count: 1 << 16)
        while case let count = Int(unzReadCurrentFile(file, &block, UInt32(block.count))), count != 0 {
            guard count > 0 else { throw Self.damaged }
            remainingBytes -= count
            guard remainingBytes >= 0 else {
                throw FileFailure("unpacks to more than the limit of \(LottieLimits.maxBytes >> 20) MB")
            }
            bytes += block[..<count]
        }
        guard unzCloseCurrentFile(file) == UNZ_OK else { throw Self.damaged }
        return bytes
    }

    /// Returns the JSON of the archive's initial animation, and the slots of that animation's initial theme.
    func animation() throws(FileFailure) -> (text: [UInt8], themeSlots: JSON) {
        let text = try contents(ofFirstOf: ["manifest.json"]) ?? Array("{}".utf8)
        let manifest = LottieValue(try JSON(lottie: text))
        let listed = manifest["animations"].items
        let wanted = [manifest["initial"]["animation"], manifest["activeAnimationId"]] + listed.map { $0["id"] }
        let others = entryPositions.keys.filter { $0.hasSuffix(".json") }.map(Files.stem).sorted()
        for id in wanted.compactMap(\.text) + others {
            guard let bytes = try contents(ofFirstOf: ["a/\(id).json", "animations/\(id).json"]) else { continue }
            let entry = listed.first { $0["id"].text == id } ?? .nothing
            return (bytes, try slots(ofTheme: entry["initialTheme"].text ?? entry["defaultTheme"].text, for: id))
        }
        throw FileFailure("is an archive with no Lottie animation in it")
    }

    private func slots(ofTheme name: String?, for animation: String) throws(FileFailure) -> JSON {
        guard let name, let bytes = try contents(ofFirstOf: ["t/\(name).json", "themes/\(name).json"]) else {
            return .null
        }
        return DotLottieTheme.slots(of: LottieValue(try JSON(lottie: bytes)), animation: animation)
    }
}
