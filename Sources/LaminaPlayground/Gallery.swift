import LaminaCompositor
import LaminaGraphics
import LaminaMedia
import LaminaRuntime
import LaminaScene
import LaminaSystem

/// The scenes of a folder as thumbnails that play their first scripts, over and over.
package final class Gallery: Page {
    private final class Card {
        let live: LiveScene
        let compositor: Compositor
        var simulation: Simulation?
        /// The clock at which its script began.
        var start: Double = 0
        /// Nil until it has been in sight.
        var stamps: [FileStamp?]?

        init(_ settings: LiveScene.Settings, options: Compositor.Options) {
            live = LiveScene(settings)
            compositor = Compositor(options: options)
        }

        var currentStamps: [FileStamp?] { live.files.sorted().map(FileStamp.init) }
    }

    private static let cardSize: Size = Size(172, 372)
    private static let gap: Double = 24
    private static let header: Double = 64
    private static let frameInterval: Double = 1.0 / 30

    package static let windowSize: Size = Size(1200, 910)
    package private(set) var frameDue: Double? = 0

    private let folder: String
    private let settings: LiveScene.Settings
    private let surroundings: Surroundings
    private let media: SystemMedia = SystemMedia()
    private let display: Display
    private var cards: [Card] = []
    private var folders: [String] = []
    private var canvas: Canvas<String>?
    private var pointer: Point?
    private var scroll: Double = 0

    /// The path of `settings` is the folder.
    package init(_ settings: LiveScene.Settings, in surroundings: Surroundings) {
        folder = settings.path
        self.settings = settings
        self.surroundings = surroundings
        display = Display(options: surroundings.options)
        reload(clock: 0)
    }

    private var name: String { Files.name(of: Files.resolved(folder) ?? folder) }
    package var title: String { "\(name) – Lamina" }
    package var files: Set<String> { cards.reduce(Set(folders.map { $0 + "/" })) { $0.union($1.live.files) } }

    package func begin(clock: () -> Double) { reload(clock: clock()) }
    package func close() -> Bool { true }

    package func reload(clock: Double) {
        folders = [folder] + Files.tree(ofFolder: folder).filter(Files.isFolder)
        cards = SceneFiles.scenes(inFolder: folder).map { path in
            if let card = cards.first(where: { $0.live.settings.path == path }) {
                if card.stamps != card.currentStamps { card.stamps = nil }
                return card
            }
            var settings = settings
            var options = surroundings.options
            settings.path = path
            options.threads = 1
            return Card(settings, options: options)
        }
        frameDue = 0
    }

    package func handle(_ input: WindowInput, clock: Double) -> Departure? {
        frameDue = 0
        switch input {
        case .move(let point): pointer = point
        case .leave: pointer = nil
        case .wheel(_, let notches): scroll += notches.y * WindowInput.pointsInNotch
        case .key(let key) where key.names.contains("down"): scroll += 160
        case .key(let key) where key.names.contains("up"): scroll -= 160
        case .up(let point, _): return canvas?.controls(at: point).first.map(Departure.scene)
        case .down, .key, .composing, .modifiers, .fingers: break
        }
        return nil
    }

    package func draw(in viewport: Viewport, clock: Double) -> (bitmap: Bitmap, changes: [PixelRect]) {
        let size = viewport.size
        let pitch = Self.cardSize + Size(Self.gap, Self.gap + 24)
        let columns = max(((size.x - Self.gap) / pitch.x).floored, 1)
        scroll = scroll.clamped(
            0, max(Double((cards.count + columns - 1) / columns) * pitch.y + Self.header - size.y, 0)
        ).rounded()
        let corner = Point(((size.x - Double(columns) * pitch.x + Self.gap) / 2).rounded(), Self.header - scroll)
        let shown = cards.enumerated().map { index, card in
            (
                card: card,
                cell: Rect(
                    origin: corner + Point(Double(index % columns), Double(index / columns)) * pitch,
                    size: Self.cardSize)
            )
        }.filter { $0.cell.minimum.y < size.y && $0.cell.maximum.y + 30 > 0 }
        frameDue = nil
        // One a frame, so that the window answers while they load.
        if let card = shown.first(where: { $0.card.stamps == nil })?.card {
            card.live.load(keeping: .nothing)
            card.stamps = card.currentStamps
            card.simulation = nil
            frameDue = 0
        }
        let fittings = shown.map { card, cell in
            // On the foot of its cell, so that the names line up.
            var cell = cell
            var size = card.live.timeline?.take.scene.size ?? Self.cardSize
            size *= (cell.size / size).min()
            return Fitting(
                card.live.timeline?.take.scene.size ?? size, in: cell.takeBottom(size.y), density: viewport.density,
                isSnapped: false)
        }
        let insets = zip(shown, fittings).map { inset(of: $0.card, fitting: $1, clock: clock) }
        let canvas = Canvas<String>(media: media, pointer: pointer)
        canvas.backdrop(Rect(size: size.rounded(.up)), Theme.backdrop, holes: fittings.map(\.frame), radius: 16)
        let heading = Rect(corner.x, corner.y - Self.header, size.x - 2 * corner.x, Self.header)
        canvas.text(name, in: heading, Theme.title)
        let hint =
            cards.isEmpty ? "No scenes here yet. Try: lamina new first" : "Click a scene to open it. Esc comes back."
        canvas.text(hint, in: heading, Theme.body, Theme.quiet, alignment: 1)
        for ((card, cell), fitting) in zip(shown, fittings) {
            let isHovered = canvas.place(card.live.settings.path, in: cell)
            let rim = card.live.error != nil ? Theme.red : isHovered ? Theme.accent : nil
            canvas.box(
                fitting.frame.grown(by: rim == nil ? 1 : 4), radius: rim == nil ? 17 : 20, nil,
                border: rim ?? Theme.line, width: rim == nil ? 1 : 2)
            let label = Rect(cell.minimum.x, fitting.frame.maximum.y + 6, cell.size.x, 24)
            canvas.text(
                Files.stem(of: card.live.settings.path), in: label, Theme.strong, rim ?? Theme.text, alignment: 0.5)
        }
        self.canvas = canvas
        return display.draw(canvas.root, over: insets, in: viewport)
    }

    private func inset(of card: Card, fitting: Fitting, clock: Double) -> Display.Inset {
        var stage = fitting.stage(showing: Layer(), background: Theme.well.premultiplied)
        if let scene = card.live.timeline?.take.scene {
            // A scene without a script starts again too, so that it never has much to catch up on.
            let length = scene.scripts.first.map { max($0.duration.seconds, 1) + 0.5 } ?? 30
            if card.simulation == nil || clock - card.start > length {
                card.simulation = Simulation(scene, script: scene.scripts.first, isDark: settings.isDark)
                card.start = clock
            }
            card.simulation?.advance(to: Time(seconds: clock - card.start))
            if let frame = card.simulation?.frame() {
                stage = fitting.stage(showing: frame.root, background: frame.background)
                frameDue = min(
                    frameDue ?? .infinity,
                    max(card.start + min(frame.holdsUntil.seconds, length + 0.001), clock + Self.frameInterval))
            }
        }
        let changes = card.compositor.draw(stage)
        return Display.Inset(bitmap: card.compositor.bitmap, corner: fitting.corner, changes: changes)
    }
}
