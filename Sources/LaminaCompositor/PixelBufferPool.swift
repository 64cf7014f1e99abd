import LaminaGraphics

/// Recycles pixel buffers, so that a steady animation allocates none, and caches finished ones for as long as
/// consecutive frames use them.
final class PixelBufferPool<Element: FixedWidthInteger & BitwiseCopyable & Sendable> {
    private static var spareBudget: Int { 48 << 20 }

    private var spare: [Int: [PixelBuffer<Element>]] = [:]
    private var spareBytes: Int = 0
    private var currentFrame: [ContentHash: PixelBuffer<Element>] = [:]
    private var previousFrame: [ContentHash: PixelBuffer<Element>] = [:]

    private let reuses: Bool

    init(reuses: Bool) { self.reuses = reuses }

    /// Returns a buffer of this size with arbitrary contents.
    func take(width: Int, height: Int) -> PixelBuffer<Element> {
        let needed = PixelBuffer<Element>.capacity(width: width, height: height)
        let capacity = 1 << (Int.bitWidth - (needed - 1).leadingZeroBitCount)
        guard let buffer = spare[capacity]?.popLast() else {
            return PixelBuffer(width: width, height: height, capacity: capacity)
        }
        spareBytes -= buffer.byteCount
        buffer.reshape(width: width, height: height)
        return buffer
    }

    func recycle(_ buffer: PixelBuffer<Element>) {
        guard spareBytes + buffer.byteCount <= Self.spareBudget else { return }
        spareBytes += buffer.byteCount
        spare[buffer.capacity, default: []].append(buffer)
    }

    func find(_ key: ContentHash, orMake make: () -> PixelBuffer<Element>) -> PixelBuffer<Element> {
        if let buffer = currentFrame[key] { return buffer }
        let buffer = (reuses ? previousFrame.removeValue(forKey: key) : nil) ?? make()
        currentFrame[key] = buffer
        return buffer
    }

    /// Recycles the previous frame's buffers that this frame did not use. That is safe only now, because the previous
    /// frame may have been rasterised while this one was built.
    func endFrame() {
        for buffer in previousFrame.values { recycle(buffer) }
        previousFrame.removeAll(keepingCapacity: true)
        swap(&currentFrame, &previousFrame)
    }
}
