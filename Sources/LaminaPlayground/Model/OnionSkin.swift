import LaminaCompositor
import LaminaGraphics
import LaminaRuntime

/// Lays a few earlier frames over the one on show. What stands still stays as it is, and what moves leaves ghosts.
final class OnionSkin {
    private static let interval: Int = Time(milliseconds: 50).flicks
    /// In 256ths, from the frame on show backwards.
    private static let weights: [UInt32] = [112, 48, 40, 32, 24]

    private let compositor: Compositor
    private var ghosts: [(time: Time, bitmap: Bitmap)] = []
    private var scout: Simulation?
    private var source: (timeline: ObjectIdentifier, revision: Int)?
    private var mixed: Bitmap = Bitmap(width: 0, height: 0)

    init(options: Compositor.Options) { compositor = Compositor(options: options) }

    func picture(over frame: Bitmap, of timeline: Timeline, stage: (Simulation) -> Stage) -> Bitmap {
        let new = (ObjectIdentifier(timeline), timeline.revision)
        if source.map({ $0 != new }) ?? true || mixed.bounds != frame.bounds {
            ghosts = []
            scout = nil
            source = new
            mixed = Bitmap(width: frame.width, height: frame.height)
        }
        let latest = (timeline.now.flicks - 1) / Self.interval
        let times = (0..<Self.weights.count - 1).map {
            max(Time(flicks: (latest - $0) * Self.interval), timeline.start)
        }
        var spare = ghosts.filter { !times.contains($0.time) }.map(\.bitmap)
        ghosts.removeAll { !times.contains($0.time) }
        for time in times.reversed() where !ghosts.contains(where: { $0.time == time }) {
            let scout =
                self.scout.flatMap { $0.now <= time && time < $0.now + Time(seconds: 1) ? $0 : nil }
                ?? timeline.scout(at: time)
            self.scout = scout
            timeline.replay(scout, to: time)
            compositor.draw(stage(scout))
            let copy = spare.popLast() ?? Bitmap(width: frame.width, height: frame.height)
            copy.copy(copy.bounds, from: compositor.bitmap)
            ghosts.append((time, copy))
        }
        mix([frame] + times.compactMap { time in ghosts.first { $0.time == time }?.bitmap })
        return mixed
    }

    /// Two channels at a time.
    private func mix(_ bitmaps: [Bitmap]) {
        var sums = [SIMD2<UInt32>](repeating: .zero, count: mixed.width)
        for y in 0..<mixed.height {
            for x in sums.indices { sums[x] = .zero }
            for (bitmap, weight) in zip(bitmaps, Self.weights) {
                for (x, pixel) in bitmap.row(y).enumerated() {
                    sums[x] &+= (SIMD2(pixel, pixel >> 8) & 0xFF_00FF) &* weight
                }
            }
            let row = mixed.row(y)
            for x in sums.indices { row[x] = sums[x].x >> 8 & 0xFF_00FF | sums[x].y & 0xFF00_FF00 }
        }
    }
}
