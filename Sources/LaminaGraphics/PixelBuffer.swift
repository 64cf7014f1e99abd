import Synchronization

/// A buffer of premultiplied pixels, whose bytes are in the order red, green, blue, alpha.
package typealias Bitmap = PixelBuffer<UInt32>
/// A buffer with one byte of coverage per pixel.
package typealias AlphaMap = PixelBuffer<UInt8>

/// A two-dimensional buffer of pixels that owns its memory. Threads may write different rows at once. Each row is
/// padded, and three extra rows follow the last, so a kernel may run a whole vector past an edge.
package final class PixelBuffer<Element: FixedWidthInteger & BitwiseCopyable & Sendable>: @unchecked Sendable {
    package private(set) var width: Int
    package private(set) var height: Int
    /// The number of elements from the start of one row to the next.
    package private(set) var stride: Int
    package let capacity: Int
    package let base: UnsafeMutablePointer<Element>
    private let memory: UnsafeMutableRawPointer

    /// Creates a zeroed buffer that can later be reshaped to as many as `capacity` elements.
    package init(width: Int, height: Int, capacity: Int = 0) {
        self.width = width
        self.height = height
        stride = Self.stride(forWidth: width)
        self.capacity = max(capacity, Self.capacity(width: width, height: height))
        // The memory is aligned by hand, because glibc often cannot reuse a block that it has aligned, and the heap
        // would grow with each new buffer.
        let cacheLine = 64
        memory = .allocate(byteCount: self.capacity * MemoryLayout<Element>.size + cacheLine, alignment: 1)
        let start = memory.alignedUp(toMultipleOf: cacheLine)
        AllocationCounter.allocations.add(1, ordering: .relaxed)
        base = start.initializeMemory(as: Element.self, repeating: 0, count: self.capacity)
    }

    deinit { memory.deallocate() }

    private static func stride(forWidth width: Int) -> Int {
        let vector = 32 / MemoryLayout<Element>.size
        return (width + 2 * vector - 1) / vector * vector
    }

    package static func capacity(width: Int, height: Int) -> Int { stride(forWidth: width) * (height + 3) }

    package var bounds: PixelRect { PixelRect(width: width, height: height) }
    package var size: Size { Size(Double(width), Double(height)) }
    package var byteCount: Int { capacity * MemoryLayout<Element>.size }

    /// Changes the dimensions without reallocating. The pixels then have arbitrary values.
    package func reshape(width: Int, height: Int) {
        precondition(Self.capacity(width: width, height: height) <= capacity)
        self.width = width
        self.height = height
        stride = Self.stride(forWidth: width)
    }

    package subscript(x: Int, y: Int) -> Element {
        get { base[offset(x, y)] }
        set { base[offset(x, y)] = newValue }
    }

    private func offset(_ x: Int, _ y: Int) -> Int {
        precondition(UInt(bitPattern: x) < UInt(bitPattern: width) && UInt(bitPattern: y) < UInt(bitPattern: height))
        return y &* stride &+ x
    }

    /// Returns one row, without padding. The pointer is valid for as long as the buffer lives.
    package func row(_ y: Int) -> UnsafeMutableBufferPointer<Element> {
        UnsafeMutableBufferPointer(start: base + offset(0, y), count: width)
    }

    package func fill(with value: Element) { base.update(repeating: value, count: stride * height) }

    package func copy(_ area: PixelRect, from source: PixelBuffer) {
        let area = area.intersection(bounds).intersection(source.bounds)
        guard !area.isEmpty else { return }
        for y in area.top..<area.bottom {
            (base + offset(area.left, y)).update(from: source.base + source.offset(area.left, y), count: area.width)
        }
    }

    /// All pixels, row after row, without padding.
    package var elements: [Element] {
        var elements: [Element] = []
        elements.reserveCapacity(width * height)
        for y in 0..<height { elements.append(contentsOf: row(y)) }
        return elements
    }
}

/// Counts pixel buffer allocations, so that a benchmark can check that a steady animation makes none.
package enum AllocationCounter {
    fileprivate static let allocations: Atomic<Int> = Atomic(0)

    package static var allocationCount: Int { allocations.load(ordering: .relaxed) }
}

extension PixelBuffer<UInt32> {
    package var isOpaque: Bool { (0..<height).allSatisfy { row($0).reduce(UInt32.max, &) >> 24 == 255 } }
}

extension UInt32 {
    /// Returns true if no channel of the two pixels differs by more than `levels`.
    package func isNear(_ other: UInt32, within levels: Int) -> Bool {
        guard self != other else { return true }
        return stride(from: UInt32(0), to: 32, by: 8).allSatisfy { shift in
            let mine = (self >> shift) & 255
            let theirs = (other >> shift) & 255
            return Swift.max(mine, theirs) - Swift.min(mine, theirs) <= levels
        }
    }

    /// This premultiplied pixel converted to straight alpha.
    package var unpremultiplied: UInt32 {
        let alpha = self >> 24
        if alpha == 255 || alpha == 0 { return alpha == 0 ? 0 : self }
        func channel(_ shift: UInt32) -> UInt32 {
            Swift.min(((self >> shift & 255) * 255 + alpha / 2) / alpha, 255) << shift
        }
        return channel(0) | channel(8) | channel(16) | alpha << 24
    }

    /// This straight-alpha pixel converted to premultiplied alpha.
    package var premultiplied: UInt32 {
        let alpha = self >> 24
        if alpha == 255 { return self }
        func channel(_ shift: UInt32) -> UInt32 { (((self >> shift & 255) * alpha + 127) / 255) << shift }
        return channel(0) | channel(8) | channel(16) | alpha << 24
    }
}
