// The functions that the page calls. This folder is built only for WebAssembly, by `tools/build-player`. Each `clock`
// is in seconds, and bytes are passed in memory that the page has allocated and frees again.
import CHost
import LaminaArchive
import LaminaGraphics
import LaminaInput
import LaminaPlayer

// A page has one thread.
private nonisolated(unsafe) var media: PreparedMedia?
private nonisolated(unsafe) var player: Player?

private func bytes(_ start: UnsafePointer<UInt8>, _ count: Int) -> [UInt8] {
    Array(UnsafeBufferPointer(start: start, count: count))
}

@_cdecl("lamina_loadMedia") public func loadMedia(_ start: UnsafePointer<UInt8>, _ count: Int) {
    media = PreparedMedia(archive: bytes(start, count), host: BrowserHost())
}

@_cdecl("lamina_openScene")
public func openScene(_ start: UnsafePointer<UInt8>, _ count: Int, isDark: Bool, clock: Double) {
    player = nil
    guard let media else { return }
    media.releasePictures()
    player = Player(media.scene(archive: bytes(start, count)), isDark: isDark, clock: clock)
}

@_cdecl("lamina_changeLayout") public func changeLayout(_ start: UnsafePointer<UInt8>, _ count: Int, clock: Double) {
    guard let player, let media else { return }
    player.change(to: media.scene(archive: bytes(start, count)), isDark: player.isDark, clock: clock)
}

@_cdecl("lamina_setDark") public func setDark(_ isDark: Bool, clock: Double) {
    if let player, player.isDark != isDark { player.change(to: player.scene, isDark: isDark, clock: clock) }
}

@_cdecl("lamina_restart") public func restart(script: Int, clock: Double) {
    player?.restart(script: script, clock: clock)
}

@_cdecl("lamina_setSpeed") public func setSpeed(_ speed: Double, clock: Double) {
    player?.setSpeed(speed, clock: clock)
}

@_cdecl("lamina_skip") public func skip(toSeconds seconds: Double, clock: Double) {
    player?.skip(to: Time(seconds: seconds), clock: clock)
}

/// Takes a finger's event. `phase` counts through down, move, up and cancel.
@_cdecl("lamina_touch") public func touch(phase: Int, finger: Int, x: Double, y: Double, clock: Double) {
    if phase == 0 { player?.dismissError() }
    player?.input.touch(TouchEvent.Phase.allCases[phase], finger: finger, at: Point(x, y), clock: clock)
}

@_cdecl("lamina_hover") public func hover(isInside: Bool, x: Double, y: Double, clock: Double) {
    player?.input.hover(at: isInside ? Point(x, y) : nil, clock: clock)
}

@_cdecl("lamina_rightClick") public func rightClick(x: Double, y: Double, clock: Double) {
    player?.input.rightClick(at: Point(x, y), clock: clock)
}

@_cdecl("lamina_scroll") public func scroll(x: Double, y: Double, across: Double, down: Double, clock: Double) {
    player?.input.scroll(at: Point(x, y), by: Point(across, down), clock: clock)
}

@_cdecl("lamina_zoom") public func zoom(x: Double, y: Double, distance: Double, clock: Double) {
    player?.input.zoom(at: Point(x, y), by: distance, clock: clock)
}

@_cdecl("lamina_type") public func typeText(_ start: UnsafePointer<UInt8>, _ count: Int, clock: Double) {
    player?.input.type(String(decoding: bytes(start, count), as: UTF8.self), clock: clock)
}

@_cdecl("lamina_press")
public func press(_ start: UnsafePointer<UInt8>, _ count: Int, isControlDown: Bool, isShiftDown: Bool, clock: Double) {
    let name = String(decoding: bytes(start, count), as: UTF8.self)
    player?.input.press(name, isControlDown: isControlDown, isShiftDown: isShiftDown, clock: clock)
}

/// Draws and presents a frame, and returns the clock time at which the next is due.
@_cdecl("lamina_draw") public func draw(scale: Double, clock: Double) -> Double {
    guard let frame = player?.draw(scale: scale, clock: clock) else { return .infinity }
    var bitmap = HostBitmap(frame.bitmap)
    let area = frame.damage.reduce(PixelRect.zero) { $0.union($1) }
    if !area.isEmpty { host_present(&bitmap, Int32(area.left), Int32(area.top), Int32(area.width), Int32(area.height)) }
    return frame.nextDue
}

@_cdecl("lamina_status") public func status() { host_answer((player?.status ?? .null).serialized(levels: 0)) }

@_cdecl("lamina_inspect") public func inspect() { host_answer((player?.inspect() ?? .null).serialized(levels: 0)) }
