import CPNG

extension ArraySlice<UInt8> {
    /// Decompresses a zlib or gzip stream. Returns nil if it is damaged or expands to more than `limit` bytes.
    func inflated(limit: Int) -> [UInt8]? {
        let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)
        stream.initialize(to: z_stream())
        defer { stream.deallocate() }
        // Adding 32 to the window bits makes zlib accept either header.
        guard inflateInit2_(stream, 15 + 32, ZLIB_VERSION, Int32(MemoryLayout<z_stream>.size)) == Z_OK else {
            return nil
        }
        defer { inflateEnd(stream) }
        return withUnsafeBufferPointer { input in
            stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)
            stream.pointee.avail_in = UInt32(clamping: input.count)
            var result: [UInt8] = []
            var status = Z_OK
            while status == Z_OK, result.count <= limit {
                result += [UInt8](unsafeUninitializedCapacity: 1 << 16) { block, count in
                    stream.pointee.next_out = block.baseAddress
                    stream.pointee.avail_out = 1 << 16
                    status = inflate(stream, Z_NO_FLUSH)
                    count = 1 << 16 - Int(stream.pointee.avail_out)
                }
            }
            return status == Z_STREAM_END ? result : nil
        }
    }
}

extension [UInt8] {
    /// The bytes as a zlib stream.
    package var deflated: [UInt8] {
        var length = compressBound(uLong(count))
        var result = [UInt8](repeating: 0, count: Int(length))
        compress2(&result, &length, self, uLong(count), Z_BEST_COMPRESSION)
        return Array(result[..<Int(length)])
    }
}
