import Foundation
import LaminaCompositor
import LaminaGraphics
import LaminaPlayground
import LaminaRuntime
import LaminaSystem
import SceneTestSupport
import TestSupport
import Testing

/// Runs a `Playground` as a window would, but with no window and on a virtual clock. It finds
/// controls by their hit-test regions, so tests do not depend on where the window puts them.
final class PlaygroundDriver {
    private static let frameInterval: Double = 1.0 / 60

    let folder: Folder
    let playground: Playground
    private let viewport: Viewport
    private let messages: Lock<String>
    private var clock: Double = 0
    private var pointer: Point = .zero
    private var bitmap: Bitmap
    private var loadedSource: String

    init(
        _ source: String, window: Size = Size(800, 600), preferencesPath: String? = nil,
        configure: (Playground, Folder) throws -> Void = { _, _ in }
    ) throws {
        viewport = Viewport(pixels: window, density: 1)
        folder = try Folder()
        let live = LiveScene(LiveScene.Settings(path: try folder.write(source)))
        try #require(live.load(), "\(live.diagnostics)")
        let messages = Lock("")
        self.messages = messages
        var environment = HostEnvironment(options: Compositor.Options()) { line in
            messages.withLock { $0 += line + "\n" }
        }
        environment.preferencesPath = preferencesPath
        playground = Playground(live, in: environment)
        try configure(playground, folder)
        loadedSource = source
        bitmap = playground.draw(in: viewport, clock: 0).bitmap
        playground.begin { 0 }
    }

    /// The messages that the playground has printed.
    var log: String { messages.withLock { $0 } }
    /// The current text of the scene's file.
    var source: String { String(decoding: (try? folder.read("scene.yaml")) ?? Data(), as: UTF8.self) }

    // MARK: Time

    /// Advances the clock by one frame. Like the window, it reloads after a save, and draws only if a frame is due.
    private func step() {
        clock += Self.frameInterval
        if case let source = source, source != loadedSource {
            loadedSource = source
            playground.reload(clock: clock)
        }
        _ = playground.poll(clock: clock)
        if let due = playground.frameDue, due <= clock {
            bitmap = playground.draw(in: viewport, clock: clock).bitmap
        }
    }

    func advance(by seconds: Double) { for _ in 0..<Int((seconds / Self.frameInterval).rounded()) { step() } }

    /// Advances the clock until the condition holds. Returns false if it does not within ten virtual seconds.
    func advance(until condition: () throws -> Bool) rethrows -> Bool {
        let deadline = clock + 10
        repeat {
            step()
            if try condition() { return true }
        } while clock < deadline
        return false
    }

    // MARK: Input

    private func send(_ input: WindowInput) {
        _ = playground.handle(input, clock: clock)
        step()
    }

    func press(_ names: String..., control: Bool = false, shift: Bool = false) {
        for name in names { send(.key(Keystroke([name], isControlDown: control, isShiftDown: shift))) }
    }

    func type(_ text: String) { for letter in text.map(String.init) { send(.key(Keystroke([letter], text: letter))) } }

    func holdAlt(_ isDown: Bool = true) { send(.modifiers(Modifiers(isAltDown: isDown))) }

    func hold(_ modifiers: Modifiers) { send(.modifiers(modifiers)) }
    func turnWheel(at point: Point, by notches: Point) { send(.wheel(point, by: notches)) }

    func move(to point: Point) {
        pointer = point
        send(.move(point))
    }

    func mouseDown(at point: Point) {
        move(to: point)
        send(.down(point, isShifted: false))
    }

    func mouseUp() { send(.up(pointer, isTouch: false)) }
    func leave() { send(.leave) }
    func rightClick(_ point: Point) { send(.rightClick(point)) }

    /// Presses and releases the button at one instant.
    func click(_ point: Point) {
        move(to: point)
        _ = playground.handle(.down(point, isShifted: false), clock: clock)
        mouseUp()
    }

    func drag(from start: Point, by translation: Point, releases: Bool = true) {
        mouseDown(at: start)
        move(to: start + translation)
        if releases { mouseUp() }
    }

    // MARK: Finding things

    /// The scene's rect in the window.
    var sceneFrame: Rect { playground.sceneViewport?.frame ?? Rect(size: .zero) }

    /// Converts a point from the scene to the window.
    func scenePoint(_ x: Double, _ y: Double) -> Point { playground.sceneViewport?.windowPoint(Point(x, y)) ?? .zero }

    /// Returns a point in the window at the given fractions of a layer's width and height.
    func layer(_ address: String, at anchor: Point = Point(0.5, 0.5)) throws -> Point {
        let bounds = playground.live.simulation?.inspect().bounds(address) ?? []
        try #require(bounds.count == 4, "The layer \(address) is not shown.")
        return scenePoint(bounds[0] + bounds[2] * anchor.x, bounds[1] + bounds[3] * anchor.y)
    }

    /// Returns the region of a control in the last frame. `index` picks among several, in the order of drawing.
    func area(of query: ControlQuery, index: Int = 0, sourceLocation: SourceLocation = #_sourceLocation) throws -> Rect
    {
        try #require(areas(of: query).dropFirst(index).first, "There is no \(query).", sourceLocation: sourceLocation)
    }

    func areas(of query: ControlQuery) -> [Rect] {
        (playground.canvas?.controls ?? []).filter { query.matches($0.control, tip: $0.tip) }.map(\.area)
    }

    func click(_ query: ControlQuery, index: Int = 0, sourceLocation: SourceLocation = #_sourceLocation) throws {
        click(try area(of: query, index: index, sourceLocation: sourceLocation).center)
    }

    private func timeScale() throws -> TimeScale {
        let scales = (playground.canvas?.controls ?? []).compactMap {
            if case .track(let scale) = $0.control { scale } else { nil }
        }
        return try #require(scales.first)
    }

    /// Returns the point on the timeline's ruler that lies some seconds after the start of the loop.
    func ruler(secondsIntoLoop seconds: Double) throws -> Point {
        let loop = try #require(playground.live.timeline?.loop)
        return Point(
            try timeScale().x(at: loop.lowerBound + Time(seconds: seconds)), try area(of: .track).minimum.y + 9)
    }

    /// Returns the translation along the timeline that stands for some seconds.
    func translation(seconds: Double) throws -> Point {
        let scale = try timeScale()
        return Point(scale.x(at: Time(seconds: seconds)) - scale.x(at: .zero), 0)
    }

    // MARK: Pixels

    /// Returns the colour at a point of the window as 0xRRGGBB.
    func color(at point: Point) -> UInt32 { bitmap[Int(point.x), Int(point.y)].byteSwapped >> 8 }

    /// Returns the colours of a row of pixels that starts at a point of the window.
    func row(from start: Point, count: Int) -> [UInt32] { (0..<count).map { color(at: start + Point(Double($0), 0)) } }

    /// Returns true if a point of the window comes to have the colour.
    func shows(_ expected: UInt32, at point: Point) -> Bool { advance { color(at: point) == expected } }

    /// Returns true if a point of the scene comes to have the colour.
    func shows(_ expected: UInt32, atX x: Double, y: Double) -> Bool {
        advance { color(at: scenePoint(x, y)) == expected }
    }

    /// Returns true if the first pixel of a colour in a row of the scene comes to lie in `range`.
    func showsEdge(of color: UInt32, in range: ClosedRange<Int>, y: Double) -> Bool {
        advance {
            row(from: scenePoint(0, y), count: Int(sceneFrame.size.x)).firstIndex(of: color).map(range.contains) == true
        }
    }
}

/// Names a control of the playground.
enum ControlQuery {
    case track, bar, barEnd, referenceLane, layerRow, pin
    /// The switch or slider of a state variable, or the parts of its colour picker.
    case knob(String)
    /// The swatch that opens the colour picker of a state variable or a layer's key.
    case swatch(String)
    /// The cell that holds the value of a layer's key.
    case cell(String)
    /// The square and the sliders of the inspector's colour picker.
    case pickerArea
    /// The buttons of the timing editor: Curve, Spring, and then the presets.
    case chip
    /// The handles of the timing graph: the duration, and then those of the curve or the spring.
    case graphHandle
    /// A button, by the start of its tooltip.
    case button(String)
    /// The row of a layer in the tree.
    case row(String)
    case divider(WindowLayout.Divider)
    case menuItem, jump
    case canvas(CanvasControl)

    func matches(_ control: Playground.Control, tip: String?) -> Bool {
        switch (self, control) {
        case (.button(let start), _): tip?.hasPrefix(start) == true
        case (.row(let wanted), .layer(let identity)): identity == wanted
        case (.divider(let wanted), .divider(let divider, _)): divider == wanted
        case (.menuItem, .menuItem), (.jump, .jump): true
        case (.track, .track), (.referenceLane, .reference), (.layerRow, .layer), (.pin, .pinKnob): true
        case (.canvas(let wanted), .canvas(let found)): wanted == found
        case (.bar, .bar(let bar)): !bar.isEnd
        case (.barEnd, .bar(let bar)): bar.isEnd
        case (.knob(let name), .knob(let knob)): knob.name == name
        case (_, .edit(let edit)): matches(edit)
        default: false
        }
    }

    private func matches(_ edit: EditControl) -> Bool {
        switch (self, edit.click) {
        case (.swatch(let key), .pick(let name)): name.split(separator: " ").contains(key[...])
        case (.cell(let key), .type(let entry)): entry.name.split(separator: " ").contains(key[...])
        case (.pickerArea, .nothing): edit.dragsImmediately
        case (.graphHandle, .nothing): !edit.dragsImmediately && edit.canDrag
        case (.chip, .change): true
        default: false
        }
    }
}
