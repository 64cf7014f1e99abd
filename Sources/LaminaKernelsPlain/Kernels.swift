import LaminaGraphics
import LaminaKernels

/// The SIMD implementation of `KernelSet`. This module is compiled once for each instruction set.
package final class Kernels: KernelSet {
    package init() {}

    package var name: String { instructionSet }

    package func run(
        _ invocations: UnsafeBufferPointer<CommandInvocation>, of list: DisplayList, scratch: ThreadScratch
    ) {
        let commands = list.commands.elements
        let smallBoxes = list.smallBoxes.elements
        let target = scratch.canvas(0)
        for position in invocations.indices.reversed() {
            let area = invocations[position].area
            let command = commands[invocations[position].index]
            let canvas = command.canvas == 0 ? target : scratch.canvas(Int(command.canvas))
            guard command.kind == .smallBox else {
                run(command, in: area, on: canvas, of: list, scratch: scratch)
                continue
            }
            // A band's boxes lie far apart in memory, so they are prefetched.
            if position >= 4 {
                let upcoming = commands[invocations[position &- 4].index].index
                UnsafeRawPointer(smallBoxes.baseAddress.unsafelyUnwrapped + upcoming).prefetch()
            }
            canvas.paint(smallBoxes[command.index], in: area)
        }
    }

    @inline(never) private func run(
        _ command: DrawCommand, in area: PixelRect, on canvas: ThreadScratch.Canvas, of list: DisplayList,
        scratch: ThreadScratch
    ) {
        switch list.actions[command.index] {
        case .clear(let color):
            canvas.clear(area, to: color)
        case .paint(let shape, let source):
            PaintOperation(area: area, bounds: command.bounds.rect, canvas: canvas, list: list, scratch: scratch)
                .paint(shape, with: source)
        case .save(let group):
            group.save(area, of: canvas, scratch: scratch)
        case .restore(let group):
            group.restore(area, of: canvas, scratch: scratch)
        case .merge(let level, let blend, let filter):
            canvas.merge(area, from: scratch.canvas(Int(level)), blend: blend, filter: filter)
        case .filter(let level, let filter):
            canvas.filter(
                area, drawnOver: scratch.canvas(Int(level)), alpha: scratch.canvas(Int(level) + 1), by: filter)
        }
    }

    package func halve(_ source: Bitmap, into target: Bitmap) {
        let from = ByteRows(source)
        let to = ByteRows(target)
        for y in 0..<to.height {
            let upper = from.base + 2 * y * from.stride
            for offset in stride(from: 0, to: to.width, by: 32) {
                var sum = Channels(even: Words(repeating: 2), odd: Words(repeating: 2))
                @inline(__always) func add(_ address: UnsafeMutableRawPointer) {
                    let (left, right) = deinterleave(address.pixels, (address + 32).pixels)
                    sum.even &+= Channels(left).even &+ Channels(right).even
                    sum.odd &+= Channels(left).odd &+ Channels(right).odd
                }
                add(upper + 2 &* offset)
                add(upper + from.stride + 2 &* offset)
                (to.base + y &* to.stride + offset).pixels = Channels(even: sum.even &>> 2, odd: sum.odd &>> 2).pixels
            }
        }
    }

    package func dilate(_ source: AlphaMap, into target: AlphaMap, step: SIMD2<Int>, weight: UInt16, erodes: Bool) {
        let flip: UInt8 = erodes ? 255 : 0
        let (width, height) = (source.width, source.height)
        for y in 0..<height {
            let sourceRow = source.base + y * source.stride
            let to = target.base + y * target.stride
            for x in 0..<width { to[x] = sourceRow[x] ^ flip }
            for shift in [step, 0 &- step] where y + shift.y >= 0 && y + shift.y < height && abs(shift.x) < width {
                let other = sourceRow + (shift.y * source.stride + shift.x)
                for x in max(-shift.x, 0)..<min(width - shift.x, width) { to[x] = max(to[x], other[x] ^ flip) }
            }
            for x in 0..<width {
                let gain = (UInt16(to[x] &- (sourceRow[x] ^ flip)) &* weight &+ 127) / 255
                to[x] = ((sourceRow[x] ^ flip) &+ UInt8(truncatingIfNeeded: gain)) ^ flip
            }
        }
    }

    package func copyAlpha(of source: Bitmap, into target: AlphaMap) {
        for y in 0..<target.height {
            let from = source.base + y * source.stride
            let to = target.base + y * target.stride
            for x in 0..<target.width { to[x] = UInt8(truncatingIfNeeded: from[x] >> 24) }
        }
    }

    package func convolve(_ source: ByteRows, into target: ByteRows, step: Int, weights: [UInt16]) {
        for y in 0..<target.height {
            for offset in stride(from: 0, to: target.width, by: 32) {
                var address = source.base + (y &* source.stride &+ offset)
                var sum = Channels(even: Words(repeating: 128), odd: Words(repeating: 128))
                for weight in weights {
                    let bytes = Channels(address.pixels)
                    sum.even &+= bytes.even &* weight
                    sum.odd &+= bytes.odd &* weight
                    address += step
                }
                (target.base + (y &* target.stride &+ offset)).pixels = cast(sum.even &>> 8 | sum.odd & 0xFF00)
            }
        }
    }
}
