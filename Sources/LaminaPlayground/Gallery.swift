import LaminaCompositor
import LaminaGraphics
import LaminaLoader
import LaminaMedia
import LaminaRuntime
import LaminaSystem

/// Shows the scenes of a folder as a grid of thumbnails, each of which plays its first script in a loop.
package final class Gallery: WindowContent {
    private final class Card {
        let live: LiveScene
        let compositor: Compositor
        var simulation: Simulation?
        /// The clock time at which the card's script started.
        var start: Double = 0
        /// The stamps of the scene's files when it was loaded. Nil means that it is to be loaded when the card is next
        /// visible.
        var stamps: [FileStamp?]?

        init(_ settings: LiveScene.Settings, options: Compositor.Options) {
            live = LiveScene(settings)
            compositor = Compositor(options: options)
        }

        var currentStamps: [FileStamp?] { live.files.sorted().map(FileStamp.init) }
    }

    private static let cardSize: Size = Size(172, 372)
    private static let gap: Double = 24
    private static let headerHeight: Double = 64
    private static let frameInterval: Double = 1.0 / 30

    package static let windowSize: Size = Size(1200, 910)
    package private(set) var frameDue: Double? = 0

    private let folder: String
    private let settings: LiveScene.Settings
    private let environment: HostEnvironment
    private let media: SystemMedia = SystemMedia()
    private let windowCompositor: WindowCompositor
    private var cards: [Card] = []
    private var folders: [String] = []
    private var canvas: ImmediateModeCanvas<String>?
    private var pointer: Point?
    private var scroll: Double = 0

    /// Creates a gallery of the folder at `settings.path`.
    package init(_ settings: LiveScene.Settings, in environment: HostEnvironment) {
        folder = settings.path
        self.settings = settings
        self.environment = environment
        windowCompositor = WindowCompositor(options: environment.options)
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
            var options = environment.options
            settings.path = path
            options.threads = 1
            return Card(settings, options: options)
        }
        frameDue = 0
    }

    package func handle(_ input: WindowInput, clock: Double) -> NavigationRequest? {
        frameDue = 0
        switch input {
        case .move(let point): pointer = point
        case .leave: pointer = nil
        case .wheel(_, let notches): scroll += notches.y * WindowInput.pointsPerNotch
        case .key(let key) where key.names.contains("down"): scroll += 160
        case .key(let key) where key.names.contains("up"): scroll -= 160
        case .up(let point, _): return canvas?.hitTest(at: point).first.map(NavigationRequest.scene)
        case .down, .rightClick, .key, .composing, .modifiers, .fingers: break
        }
        return nil
    }

    package func draw(in viewport: Viewport, clock: Double) -> (bitmap: Bitmap, changes: [PixelRect]) {
        let size = viewport.size
        let pitch = Self.cardSize + Size(Self.gap, Self.gap + 24)
        let columns = max(((size.x - Self.gap) / pitch.x).floored, 1)
        scroll = scroll.clamped(
            0, max(Double((cards.count + columns - 1) / columns) * pitch.y + Self.headerHeight - size.y, 0)
        ).rounded()
        let corner = Point(((size.x - Double(columns) * pitch.x + Self.gap) / 2).rounded(), Self.headerHeight - scroll)
        let visible = cards.enumerated().map { index, card in
            (
                card: card,
                cell: Rect(
                    origin: corner + Point(Double(index % columns), Double(index / columns)) * pitch,
                    size: Self.cardSize)
            )
        }.filter { $0.cell.minimum.y < size.y && $0.cell.maximum.y + 30 > 0 }
        frameDue = nil
        // Load one scene per frame, so that the window stays responsive.
        if let card = visible.first(where: { $0.card.stamps == nil })?.card {
            card.live.load(keeping: .nothing)
            card.stamps = card.currentStamps
            card.simulation = nil
            frameDue = 0
        }
        let sceneViewports = visible.map { card, cell in
            // Align each thumbnail with the bottom of its cell, so that the names line up.
            var cell = cell
            var size = card.live.timeline?.configuration.scene.size ?? Self.cardSize
            size *= (cell.size / size).min()
            return SceneViewport(
                card.live.timeline?.configuration.scene.size ?? size, in: cell.takeBottom(size.y),
                density: viewport.density,
                isSnapped: false)
        }
        let insets = zip(visible, sceneViewports).map { inset(of: $0.card, sceneViewport: $1, clock: clock) }
        let canvas = ImmediateModeCanvas<String>(media: media, pointer: pointer)
        canvas.backdrop(Rect(size: size.rounded(.up)), Theme.backdrop, holes: sceneViewports.map(\.frame), radius: 16)
        let heading = Rect(corner.x, corner.y - Self.headerHeight, size.x - 2 * corner.x, Self.headerHeight)
        canvas.text(name, in: heading, Theme.title)
        let hint =
            cards.isEmpty ? "No scenes here yet. Try: lamina new first" : "Click a scene to open it. Esc comes back."
        canvas.text(hint, in: heading, Theme.body, Theme.secondaryText, alignment: 1)
        for ((card, cell), sceneViewport) in zip(visible, sceneViewports) {
            let isHovered = canvas.addControl(card.live.settings.path, in: cell)
            let borderColor = card.live.error != nil ? Theme.red : isHovered ? Theme.accent : nil
            canvas.box(
                sceneViewport.frame.grown(by: borderColor == nil ? 1 : 4), radius: borderColor == nil ? 17 : 20, nil,
                border: borderColor ?? Theme.line, width: borderColor == nil ? 1 : 2)
            let label = Rect(cell.minimum.x, sceneViewport.frame.maximum.y + 6, cell.size.x, 24)
            canvas.text(
                Files.stem(of: card.live.settings.path), in: label, Theme.strong, borderColor ?? Theme.text,
                alignment: 0.5)
        }
        self.canvas = canvas
        return windowCompositor.draw(canvas.root, over: insets, in: viewport)
    }

    /// Advances a card's simulation and renders its thumbnail.
    private func inset(of card: Card, sceneViewport: SceneViewport, clock: Double) -> WindowCompositor.Inset {
        var renderScene = sceneViewport.renderScene(showing: Layer(), background: Theme.well.premultiplied)
        if let scene = card.live.timeline?.configuration.scene {
            // A scene without a script also restarts, so that it never has much time to catch up on.
            let length = scene.scripts.first.map { max($0.duration.seconds, 1) + 0.5 } ?? 30
            if card.simulation == nil || clock - card.start > length {
                card.simulation = Simulation(scene, script: scene.scripts.first, isDark: settings.isDark)
                card.start = clock
            }
            card.simulation?.advance(to: Time(seconds: clock - card.start))
            if let frame = card.simulation?.frame() {
                renderScene = sceneViewport.renderScene(showing: frame.root, background: frame.background)
                frameDue = min(
                    frameDue ?? .infinity,
                    max(card.start + min(frame.validUntil.seconds, length + 0.001), clock + Self.frameInterval))
            }
        }
        let damage = card.compositor.draw(renderScene)
        return WindowCompositor.Inset(bitmap: card.compositor.bitmap, origin: sceneViewport.pixelOrigin, damage: damage)
    }
}
