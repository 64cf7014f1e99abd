import LaminaGraphics

/// The strings and pictures of a page, which all its archives refer to by number.
package final class ArchiveTables {
    package private(set) var strings: [String] = []
    package private(set) var pictures: [Picture] = []
    /// Strings are told apart by their bytes, because `==` takes two spellings of an accent for the same.
    private var stringIndices: [[UInt8]: Int] = [:]
    private var pictureIndices: [ObjectIdentifier: Int] = [:]
    private var folderAliases: [String: String] = [:]

    package init() {}

    func index(of string: String) -> Int {
        let bytes = Array(string.utf8)
        if let index = stringIndices[bytes] { return index }
        stringIndices[bytes] = strings.count
        strings.append(string)
        return strings.count - 1
    }

    package var foldersByAlias: [String: String] { folderAliases.reduce(into: [:]) { $0[$1.value] = $1.key } }

    /// Returns the name that stands in a page for the folder of a source file.
    package func alias(ofFolder folder: String) -> String {
        let alias = folderAliases[folder] ?? "\(folderAliases.count)/"
        folderAliases[folder] = alias
        return alias
    }

    package func index(of picture: Picture) -> Int {
        if let index = pictureIndices[ObjectIdentifier(picture)] { return index }
        pictureIndices[ObjectIdentifier(picture)] = pictures.count
        pictures.append(picture)
        return pictures.count - 1
    }
}

/// Turns `Archivable` values into bytes.
package final class ArchiveWriter {
    package private(set) var bytes: [UInt8] = []
    /// The pictures that have been written, by their numbers in the table.
    package private(set) var pictureNumbers: Set<Int> = []
    let tables: ArchiveTables
    /// The number of each object written so far. The objects are kept, so that no other takes one's address.
    private var objects: [ObjectIdentifier: (number: Int, object: AnyObject)] = [:]

    package init(tables: ArchiveTables) { self.tables = tables }

    /// Writes a signed integer in as few bytes as it needs: zigzag encoded, and then as LEB128.
    func write(integer: Int64) {
        var rest = UInt64(bitPattern: integer << 1 ^ integer >> 63)
        while rest >= 0x80 {
            bytes.append(UInt8(truncatingIfNeeded: rest) | 0x80)
            rest >>= 7
        }
        bytes.append(UInt8(rest))
    }

    func write(bits: UInt64, byteCount: Int) {
        for index in 0..<byteCount { bytes.append(UInt8(truncatingIfNeeded: bits >> UInt64(8 * index))) }
    }

    func write(picture: Picture) {
        pictureNumbers.insert(tables.index(of: picture))
        write(tables.index(of: picture))
    }

    func write(bytes new: [UInt8]) {
        write(new.count)
        bytes += new
    }

    func write<Items: Collection>(each items: Items, _ body: (Items.Element) -> Void) {
        write(items.count)
        for item in items { body(item) }
    }

    /// Writes an object with `body` the first time, and as a number after that, so that it is read back as one object.
    func write<Object: AnyObject>(shared object: Object, _ body: () -> Void) {
        if let known = objects[ObjectIdentifier(object)] { return write(known.number) }
        write(-1)
        body()
        let number = objects.count
        objects[ObjectIdentifier(object)] = (number, object)
    }

    package func write(_ value: some Archivable) { value.write(to: self) }

    func write(_ first: some Archivable, _ second: some Archivable) {
        write(first)
        write(second)
    }

    func write(_ first: some Archivable, _ second: some Archivable, _ third: some Archivable) {
        write(first, second)
        write(third)
    }

    func write(_ first: some Archivable, _ second: some Archivable, _ third: some Archivable, _ fourth: some Archivable)
    {
        write(first, second)
        write(third, fourth)
    }
}
