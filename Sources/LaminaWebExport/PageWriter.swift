import LaminaCompositor
import LaminaGraphics
import LaminaMedia
import LaminaModel
import LaminaRuntime
import LaminaSystem
import LaminaWebPage

/// Writes one HTML file that runs a scene, or a gallery of several.
package final class PageWriter {
    package struct Options {
        /// The most pixels to a point that images are carried for.
        package var density: Double = 3
        /// The appearance to start in, or nil to follow the viewer's.
        package var isDark: Bool?
        package var compositor: Compositor.Options = Compositor.Options()

        package init() {}
    }

    /// The longer side of a scene's picture in a gallery, in pixels.
    private static let posterSide: Double = 640

    private let options: Options
    private let contents: PageContents
    private var scenes: [Scene] = []

    /// `media` has to be the library with which the scenes are loaded.
    package init(media: any MediaLibrary, options: Options) {
        self.options = options
        contents = PageContents(media: media, density: options.density)
    }

    /// Adds a scene with its other layouts, and returns warnings about what the page may lack.
    package func add(_ scene: Scene, named name: String, layouts: [Scene]) -> [Diagnostic] {
        scenes.append(scene)
        return contents.add(scene, named: name, layouts: layouts)
    }

    /// Returns the page. `player` is the compressed WebAssembly module.
    package func page(title: String, player: [UInt8]) throws(SystemFailure) -> [UInt8] {
        let media = try contents.finish()
        let posters = scenes.count > 1 ? scenes.map { JSON(contents.images.add(poster(of: $0))) } : [.null]
        let bundle = JSON([
            ("isDark", options.isDark.map(JSON.boolean) ?? .null),
            ("scenes", .list(zip(contents.entries, posters).map(Self.json))),
            ("images", .list(try contents.images.files(threads: options.compositor.threads).map { .text($0.base64) })),
            ("media", .text(media.deflated.base64)), ("player", .text(player.base64)),
        ])
        return WebPage.exported(title: title, bundle: bundle)
    }

    private static func json(of entry: PageContents.Entry, poster: JSON) -> JSON {
        // Most layouts differ from an earlier one only in some numbers, so each is stored as that difference.
        let layouts = entry.layouts.enumerated().map { index, layout in
            let base = entry.layouts[..<index].firstIndex { $0.archive.count == layout.archive.count }
            let bytes = base.map { zip(layout.archive, entry.layouts[$0].archive).map(^) } ?? layout.archive
            return JSON([
                ("size", .list([.number(layout.size.x), .number(layout.size.y)])),
                ("reducesMotion", .boolean(layout.reducesMotion)), ("base", base.map(JSON.init) ?? .null),
                ("archive", .text(bytes.deflated.base64)),
            ])
        }
        return JSON([
            ("name", .text(entry.name)), ("scripts", .list(entry.scripts.map(JSON.text))), ("poster", poster),
            ("isPhone", .boolean(PhoneLayouts.isPhone(entry.layouts[0].size))),
            ("images", .list(entry.images.map(JSON.init))), ("layouts", .list(layouts)),
        ])
    }

    /// Draws a scene once its first animations have had time to end.
    private func poster(of scene: Scene) -> Bitmap {
        let simulation = Simulation(scene, isDark: options.isDark ?? false)
        simulation.advance(to: Time(seconds: 2))
        let frame = simulation.frame()
        let scale = Self.posterSide / scene.size.max()
        let compositor = Compositor(options: options.compositor)
        compositor.draw(
            RenderScene(
                root: frame.root, background: frame.background, transform: Transform(scale: Size(repeating: scale)),
                width: max((scene.size.x * scale).floored, 1), height: max((scene.size.y * scale).floored, 1)))
        return compositor.bitmap
    }
}
