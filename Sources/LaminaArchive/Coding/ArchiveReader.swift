import LaminaGraphics

/// Reads what an `ArchiveWriter` wrote. A page's archives have a checksum, so the bytes are taken on trust.
package final class ArchiveReader {
    var strings: [String]
    /// Returns the picture that has a number in the page's table.
    var picture: (Int) -> Picture
    private let bytes: [UInt8]
    private var position: Int = 0
    private var objects: [AnyObject] = []

    package init(_ bytes: [UInt8], strings: [String], picture: @escaping (Int) -> Picture) {
        self.bytes = bytes
        self.strings = strings
        self.picture = picture
    }

    func fail<Result>() -> Result { fatalError("the archive was not written by this version") }

    func readInteger() -> Int64 {
        var bits: UInt64 = 0
        var shift: UInt64 = 0
        while true {
            let byte = readBits(byteCount: 1)
            bits |= (byte & 0x7F) << shift
            shift += 7
            if byte < 0x80 { return Int64(bitPattern: bits >> 1) ^ -Int64(bits & 1) }
        }
    }

    func readBits(byteCount: Int) -> UInt64 {
        var bits: UInt64 = 0
        for index in 0..<byteCount { bits |= UInt64(bytes[position + index]) << UInt64(8 * index) }
        position += byteCount
        return bits
    }

    func readBytes() -> [UInt8] {
        let count = Int.read(from: self)
        position += count
        return Array(bytes[position - count..<position])
    }

    func readEach<Item>(_ body: () -> Item) -> [Item] { (0..<Int.read(from: self)).map { _ in body() } }

    func readShared<Object: AnyObject>(_ body: () -> Object) -> Object {
        let number = Int.read(from: self)
        guard number < 0 else { return unsafeDowncast(objects[number], to: Object.self) }
        let object = body()
        objects.append(object)
        return object
    }

    package func read<Value: Archivable>() -> Value { Value.read(from: self) }

    /// Reads the name of an enumeration's case.
    func readCase() -> String { read() }
}
