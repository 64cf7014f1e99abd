import LaminaCompositor
import LaminaGraphics

/// Keeps one browser's image up to date. A frame is rendered only when the browser is ready for it, so frames never
/// queue up, and only the damaged regions are sent. Large changes go out as JPEG and are refined to lossless PNG once
/// they stop changing.
final class ClientStream {
    /// The time between two frames, in seconds.
    private static let frameInterval: Double = 1 / 60
    /// The minimum time between two frames just after user input, in seconds.
    private static let minFrameInterval: Double = 0.012
    /// How long a region must stay unchanged before it is resent losslessly, in seconds.
    private static let refinementDelay: Double = 0.1
    /// The maximum number of unacknowledged packets. With two, the browser decodes one while the next is being sent.
    private static let maxInFlight: Int = 2
    /// Damage of up to this many pixels is sent losslessly straight away.
    private static let maxLosslessPixels: Int = 96 * 96
    /// The maximum number of pixels that one packet refines.
    private static let refinementPixels: Int = 80_000

    private let compositor: Compositor
    private var tiles: LossyTileMap = LossyTileMap(.zero)
    private var qualityController: QualityController = QualityController()
    private var halfSizeBuffer: Bitmap = Bitmap(width: 0, height: 0)
    /// The packets that the browser has not displayed yet: when each was sent, and whether it was lossy.
    private var inFlight: [(clock: Double, isLossy: Bool)] = []
    private var requestedTime: Double? = 0
    private var earliestFrameTime: Double = 0
    private var lastSent: Double = -1

    init(options: Compositor.Options) { compositor = Compositor(options: options) }

    private var frameDue: Double? {
        inFlight.count < Self.maxInFlight ? requestedTime.map { max($0, earliestFrameTime) } : nil
    }
    /// The clock time at which a lossy region can be resent losslessly. It is nil if there is none, or while packets
    /// are in flight.
    var refinementDue: Double? { inFlight.isEmpty ? tiles.oldestLossyTime.map { $0 + Self.refinementDelay } : nil }
    var nextDeadline: Double? { [frameDue, refinementDue].compactMap(\.self).min() }

    func requestFrame(at clock: Double) { requestedTime = min(requestedTime ?? .infinity, clock) }

    /// Lets the next frame go out ahead of the regular cadence, to reduce input latency.
    func expediteNextFrame() { earliestFrameTime = min(earliestFrameTime, lastSent + Self.minFrameInterval) }

    /// Records that the browser has displayed the oldest packet in flight.
    func acknowledgePacket(clock: Double) {
        guard !inFlight.isEmpty else { return }
        let sent = inFlight.removeFirst()
        if sent.isLossy { qualityController.recordRoundTrip(after: clock - sent.clock) }
    }

    /// Returns true if a frame is due, and schedules the next one. Later requests apply to the following frame.
    func beginFrame(clock: Double) -> Bool {
        guard let due = frameDue, due <= clock else { return false }
        requestedTime = nil
        // Keep a steady cadence, unless the stream has fallen more than a frame behind.
        earliestFrameTime =
            (clock - earliestFrameTime < Self.frameInterval ? earliestFrameTime : clock) + Self.frameInterval
        return true
    }

    /// Encodes the next packet, or returns nil if there is nothing to send. Pass the frame to render if `beginFrame`
    /// returned true, or nil to send refinements only.
    func packet(showing renderScene: RenderScene?, clock: Double) -> [UInt8]? {
        let isIdle = inFlight.isEmpty
        let damage = renderScene.map(draw) ?? []
        var packet = FramePacket(of: compositor.bitmap)
        let pixels = damage.reduce(0) { $0 + $1.area }
        let isRough = pixels > Self.maxLosslessPixels
        for area in damage {
            if isRough {
                packet.addLossy(
                    area, quality: qualityController.quality,
                    through: qualityController.shouldDownsample(pixels: pixels) ? halfSizeBuffer : nil)
            } else {
                packet.addLossless(area)
            }
            tiles.markSent(area, roughSince: isRough ? clock : nil)
        }
        if isRough { qualityController.recordSent(bytes: packet.bytes.count) }
        // While other regions are still changing, refine only a little per packet.
        let refinementBudget =
            damage.isEmpty
            ? (isIdle ? Self.refinementPixels : 0) : pixels < 4 * Self.refinementPixels ? Self.refinementPixels / 4 : 0
        for area in tiles.lossyRects(since: clock - Self.refinementDelay + 1e-6, pixels: refinementBudget) {
            packet.addLossless(area)
            tiles.markSent(area, roughSince: nil)
        }
        guard !packet.isEmpty else { return nil }
        inFlight.append((clock, isRough))
        if !damage.isEmpty { lastSent = clock }
        return packet.bytes
    }

    /// Renders a frame and returns its damage, expanded to whole tiles.
    private func draw(_ renderScene: RenderScene) -> [PixelRect] {
        let damage = compositor.draw(renderScene)
        let bitmap = compositor.bitmap
        if tiles.bounds != bitmap.bounds {
            tiles = LossyTileMap(bitmap.bounds)
            halfSizeBuffer = Bitmap(width: bitmap.width / 2 + 1, height: bitmap.height / 2 + 1)
        }
        return damage.isEmpty ? [] : tiles.covering(damage)
    }

    /// Gives `body` the compositor so that it can preload resources, which avoids a stutter when they are first drawn.
    func warmUp(_ body: (Compositor) -> Void) { body(compositor) }
}
