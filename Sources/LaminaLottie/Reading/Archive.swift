internal import CZip
import LaminaGraphics
import LaminaSystem

/// A zip file in memory.
final class Archive {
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
    private var places: [String: unz64_file_pos] = [:]
    private var room: Int = LottieLimits.bytes

    static func recognizes(_ bytes: [UInt8]) -> Bool { bytes.starts(with: "PK".utf8) }

    init(_ bytes: [UInt8]) throws(FileFailure) {
        cursor = Cursor(bytes)
        var access = zlib_filefunc64_def()
        access.opaque = Unmanaged.passUnretained(cursor).toOpaque()
        access.zopen64_file = { cursor, _, _ in cursor }
        access.zclose_file = { _, _ in 0 }
        access.zerror_file = { _, _ in 0 }
        access.ztell64_file = { cursor, _ in ZPOS64_T(Cursor.at(cursor).position) }
        access.zread_file = { pointer, _, target, count in
            let cursor = Cursor.at(pointer)
            let part = cursor.bytes[cursor.position...].prefix(Int(clamping: count))
            UnsafeMutableRawBufferPointer(start: target, count: part.count).copyBytes(from: part)
            cursor.position += part.count
            return uLong(part.count)
        }
        access.zseek64_file = { pointer, _, offset, origin in
            let cursor = Cursor.at(pointer)
            let base =
                origin == ZLIB_FILEFUNC_SEEK_SET
                ? 0 : origin == ZLIB_FILEFUNC_SEEK_CUR ? cursor.position : cursor.bytes.count
            guard offset <= cursor.bytes.count - base else { return -1 }
            cursor.position = base + Int(offset)
            return 0
        }
        guard let file = unzOpen2_64("", &access) else { throw Self.damaged }
        self.file = file
        var name = [CChar](repeating: 0, count: 1024)
        var status = unzGoToFirstFile(file)
        for _ in 0..<bytes.count / 40 where status == UNZ_OK {
            var place = unz64_file_pos()
            unzGetCurrentFileInfo64(file, nil, &name, uLong(name.count - 1), nil, 0, nil, 0)
            unzGetFilePos64(file, &place)
            places[String(decoding: name.prefix { $0 != 0 }.map(UInt8.init(bitPattern:)), as: UTF8.self)] = place
            status = unzGoToNextFile(file)
        }
    }

    deinit { unzClose(file) }

    /// Nil if it has none of these. It counts what comes out, as the sizes that an archive states may be false.
    func contents(ofFirstOf names: [String]) throws(FileFailure) -> [UInt8]? {
        guard var place = names.compactMap({ places[$0] }).first else { return nil }
        guard unzGoToFilePos64(file, &place) == UNZ_OK, unzOpenCurrentFile(file) == UNZ_OK else { throw Self.damaged }
        var bytes: [UInt8] = []
        var block = [UInt8](repeating: 0, count: 1 << 16)
        while case let count = Int(unzReadCurrentFile(file, &block, UInt32(block.count))), count != 0 {
            guard count > 0 else { throw Self.damaged }
            room -= count
            guard room >= 0 else {
                throw FileFailure("unpacks to more than the limit of \(LottieLimits.bytes >> 20) MB")
            }
            bytes += block[..<count]
        }
        guard unzCloseCurrentFile(file) == UNZ_OK else { throw Self.damaged }
        return bytes
    }

    /// Returns the animation that a dotLottie file starts with, and the slots of the theme that it starts in.
    func animation() throws(FileFailure) -> (text: [UInt8], themeSlots: JSON) {
        let text = try contents(ofFirstOf: ["manifest.json"]) ?? Array("{}".utf8)
        return try JSONValue.parsing(lottie: text) { manifest throws(FileFailure) in
            let listed = manifest["animations"].items
            let wanted = [manifest["initial"]["animation"], manifest["activeAnimationId"]] + listed.map { $0["id"] }
            let others = places.keys.filter { $0.hasSuffix(".json") }.map(Files.stem).sorted()
            for id in wanted.compactMap(\.text) + others {
                guard let bytes = try contents(ofFirstOf: ["a/\(id).json", "animations/\(id).json"]) else { continue }
                let entry = listed.first { $0["id"].text == id } ?? .nothing
                return (bytes, try slots(ofTheme: entry["initialTheme"].text ?? entry["defaultTheme"].text, for: id))
            }
            throw FileFailure("is an archive with no Lottie animation in it")
        }
    }

    private func slots(ofTheme name: String?, for animation: String) throws(FileFailure) -> JSON {
        guard let name, let bytes = try contents(ofFirstOf: ["t/\(name).json", "themes/\(name).json"]) else {
            return .null
        }
        return try JSONValue.parsing(lottie: bytes) { Theme.slots(of: $0, animation: animation) }
    }
}
