import LaminaCompositor
import LaminaGraphics

/// Keeps one browser's picture up to date. A frame is drawn only when the browser is ready for it, so none ever waits,
/// and what has changed since the last one is all that is sent.
final class Feed {
    /// In seconds: between two frames, the least after a touch, and how long a part is still before it is made exact.
    private static let interval: Double = 1 / 60
    private static let leastInterval: Double = 0.012
    private static let rest: Double = 0.1
    /// One is decoded while the next is sent.
    private static let mostUnderway: Int = 2
    /// In pixels: a change that is sent exactly at once, and how much is made exact in one go.
    private static let smallChange: Int = 96 * 96
    private static let exactPiece: Int = 80_000

    private let compositor: Compositor
    private var tiles: Tiles = Tiles(.zero)
    private var thrift: Thrift = Thrift()
    private var half: Bitmap = Bitmap(width: 0, height: 0)
    /// When each was sent that is not yet on show, and whether it was a rough one.
    private var underway: [(clock: Double, isRough: Bool)] = []
    private var wanted: Double? = 0
    private var earliest: Double = 0
    private var lastSent: Double = -1

    init(options: Compositor.Options) { compositor = Compositor(options: options) }

    private var frameDue: Double? { underway.count < Self.mostUnderway ? wanted.map { max($0, earliest) } : nil }
    var exactDue: Double? { underway.isEmpty ? tiles.oldestRough.map { $0 + Self.rest } : nil }
    var due: Double? { [frameDue, exactDue].compactMap(\.self).min() }

    func requestFrame(at clock: Double) { wanted = min(wanted ?? .infinity, clock) }

    /// What a person does need not wait for the beat.
    func hurry() { earliest = min(earliest, lastSent + Self.leastInterval) }

    func noteShown(clock: Double) {
        guard !underway.isEmpty else { return }
        let sent = underway.removeFirst()
        if sent.isRough { thrift.noteShown(after: clock - sent.clock) }
    }

    /// Says whether a frame is due. Requests from now on are for the one after it.
    func beginFrame(clock: Double) -> Bool {
        guard let due = frameDue, due <= clock else { return false }
        wanted = nil
        // It keeps the beat, unless it has fallen behind.
        earliest = (clock - earliest < Self.interval ? earliest : clock) + Self.interval
        return true
    }

    /// `stage` is given if a frame has been begun. Nil if there is nothing to send.
    func packet(showing stage: Stage?, clock: Double) -> [UInt8]? {
        let isIdle = underway.isEmpty
        let changes = stage.map(draw) ?? []
        var packet = Packet(of: compositor.bitmap)
        let pixels = changes.reduce(0) { $0 + $1.area }
        let isRough = pixels > Self.smallChange
        for area in changes {
            if isRough {
                packet.addRoughly(area, quality: thrift.quality, through: thrift.halves(pixels: pixels) ? half : nil)
            } else {
                packet.addExactly(area)
            }
            tiles.mark(area, roughSince: isRough ? clock : nil)
        }
        if isRough { thrift.noteSent(bytes: packet.bytes.count) }
        // Beside what still moves, a little at a time.
        let room =
            changes.isEmpty ? (isIdle ? Self.exactPiece : 0) : pixels < 4 * Self.exactPiece ? Self.exactPiece / 4 : 0
        for area in tiles.rough(since: clock - Self.rest + 1e-6, pixels: room) {
            packet.addExactly(area)
            tiles.mark(area, roughSince: nil)
        }
        guard !packet.isEmpty else { return nil }
        underway.append((clock, isRough))
        if !changes.isEmpty { lastSent = clock }
        return packet.bytes
    }

    private func draw(_ stage: Stage) -> [PixelRect] {
        let changes = compositor.draw(stage)
        let bitmap = compositor.bitmap
        if tiles.bounds != bitmap.bounds {
            tiles = Tiles(bitmap.bounds)
            half = Bitmap(width: bitmap.width / 2 + 1, height: bitmap.height / 2 + 1)
        }
        return changes.isEmpty ? [] : tiles.covering(changes)
    }

    /// Loads what a stage needs, so that it will not stutter when it comes.
    func warmUp(_ body: (Compositor) -> Void) { body(compositor) }
}
