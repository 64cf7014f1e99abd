import LaminaCompositor
import LaminaGraphics
import LaminaRuntime
import LaminaTimeline

/// Blends a few earlier frames with the current one. Static content is unchanged, and moving content leaves ghosts.
final class OnionSkin {
    private static let interval: Int64 = Time(milliseconds: 50).flicks
    /// The blend weights in 256ths, from the current frame back to the oldest.
    private static let weights: [UInt32] = [112, 48, 40, 32, 24]

    private let compositor: Compositor
    private var ghosts: [(time: Time, bitmap: Bitmap)] = []
    private var probe: Simulation?
    private var source: (timeline: ObjectIdentifier, revision: Int, transform: Transform)?
    private var blended: Bitmap = Bitmap(width: 0, height: 0)

    init(options: Compositor.Options) { compositor = Compositor(options: options) }

    /// Returns `frame` blended with earlier frames of the timeline. Those are rendered from a probe simulation and
    /// cached until the timeline changes, or the `transform` with which the scene is drawn.
    func blendedFrame(
        over frame: Bitmap, of timeline: Timeline, transform: Transform, renderScene: (Simulation) -> RenderScene
    ) -> Bitmap {
        let new = (ObjectIdentifier(timeline), timeline.revision, transform)
        if source.map({ $0 != new }) ?? true || blended.bounds != frame.bounds {
            ghosts = []
            probe = nil
            source = new
            blended = Bitmap(width: frame.width, height: frame.height)
        }
        let latest = (timeline.now.flicks - 1) / Self.interval
        let times = (0..<Self.weights.count - 1).map {
            max(Time(flicks: (latest - Int64($0)) * Self.interval), timeline.start)
        }
        var spare = ghosts.filter { !times.contains($0.time) }.map(\.bitmap)
        ghosts.removeAll { !times.contains($0.time) }
        for time in times.reversed() where !ghosts.contains(where: { $0.time == time }) {
            let probe =
                self.probe.flatMap { $0.now <= time && time < $0.now + Time(seconds: 1) ? $0 : nil }
                ?? timeline.makeProbe(at: time)
            self.probe = probe
            timeline.replay(probe, to: time)
            compositor.draw(renderScene(probe))
            let copy = spare.popLast() ?? Bitmap(width: frame.width, height: frame.height)
            copy.copy(copy.bounds, from: compositor.bitmap)
            ghosts.append((time, copy))
        }
        blend([frame] + times.compactMap { time in ghosts.first { $0.time == time }?.bitmap })
        return blended
    }

    /// Writes the weighted sum of the bitmaps to `blended`, processing two channels in each 32-bit lane.
    private func blend(_ bitmaps: [Bitmap]) {
        var sums = [SIMD2<UInt32>](repeating: .zero, count: blended.width)
        for y in 0..<blended.height {
            for x in sums.indices { sums[x] = .zero }
            for (bitmap, weight) in zip(bitmaps, Self.weights) {
                for (x, pixel) in bitmap.row(y).enumerated() {
                    sums[x] &+= (SIMD2(pixel, pixel >> 8) & 0xFF_00FF) &* weight
                }
            }
            let row = blended.row(y)
            for x in sums.indices { row[x] = sums[x].x >> 8 & 0xFF_00FF | sums[x].y & 0xFF00_FF00 }
        }
    }
}
