/// A value that an export writes into a web page, and that the page's player reads back. Both sides are always built
/// from the same source, so the format has no version and no field names: `read` takes what `write` gave, in order.
package protocol Archivable {
    func write(to archive: ArchiveWriter)
    static func read(from archive: ArchiveReader) -> Self
}

extension Archivable where Self: RawRepresentable, RawValue: Archivable {
    package func write(to archive: ArchiveWriter) { archive.write(rawValue) }
    package static func read(from archive: ArchiveReader) -> Self { Self(rawValue: archive.read()) ?? archive.fail() }
}

extension Archivable where Self: FixedWidthInteger {
    package func write(to archive: ArchiveWriter) { archive.write(integer: Int64(self)) }
    package static func read(from archive: ArchiveReader) -> Self { Self(archive.readInteger()) }
}

extension Int: Archivable {}
extension Int16: Archivable {}
extension Int64: Archivable {}
extension UInt32: Archivable {}

extension Bool: Archivable {
    package func write(to archive: ArchiveWriter) { archive.write(self ? 1 : 0) }
    package static func read(from archive: ArchiveReader) -> Bool { archive.readInteger() != 0 }
}

// Numbers and strings have a fixed width, so that the archives of one scene at several sizes differ only in place.
extension Double: Archivable {
    package func write(to archive: ArchiveWriter) { archive.write(bits: bitPattern, byteCount: 8) }
    package static func read(from archive: ArchiveReader) -> Double {
        Double(bitPattern: archive.readBits(byteCount: 8))
    }
}

extension String: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(bits: UInt64(archive.tables.index(of: self)), byteCount: 3)
    }

    package static func read(from archive: ArchiveReader) -> String {
        archive.strings[Int(archive.readBits(byteCount: 3))]
    }
}

extension Optional: Archivable where Wrapped: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(self != nil)
        if let value = self { archive.write(value) }
    }

    package static func read(from archive: ArchiveReader) -> Wrapped? {
        Bool.read(from: archive) ? Wrapped.read(from: archive) : nil
    }
}

extension Array: Archivable where Element: Archivable {
    package func write(to archive: ArchiveWriter) { archive.write(each: self) { archive.write($0) } }
    package static func read(from archive: ArchiveReader) -> [Element] {
        archive.readEach { Element.read(from: archive) }
    }
}

extension Dictionary: Archivable where Key: Archivable & Comparable, Value: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(each: sorted { $0.key < $1.key }) { archive.write($0.key, $0.value) }
    }

    package static func read(from archive: ArchiveReader) -> [Key: Value] {
        var result: [Key: Value] = [:]
        for _ in 0..<Int.read(from: archive) {
            let key = Key.read(from: archive)
            result[key] = Value.read(from: archive)
        }
        return result
    }
}
