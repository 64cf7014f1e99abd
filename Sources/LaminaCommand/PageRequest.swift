import LaminaGraphics
import LaminaMedia
import LaminaModel
import LaminaRuntime
import LaminaSystem
import LaminaWebExport

/// An export of scenes as one web page.
struct PageRequest {
    static let format: String = "html"

    private let arguments: Arguments
    private let path: String
    private var options: PageWriter.Options = PageWriter.Options()

    /// Returns nil if the export is in another format.
    init?(_ arguments: Arguments) throws(UsageError) {
        self.arguments = arguments
        path = try arguments.outputPath(example: "out.gif")
        guard (arguments[.format]?.lowercased() ?? Files.pathExtension(of: path)) == Self.format else { return nil }
        let accepted = [Option.format.name, Option.watch.name]
        if let option = ExportRequest.options.first(where: { !accepted.contains($0.name) && arguments[$0] != nil }) {
            throw UsageError(message: "--\(option.name) is not for html", hint: "A page runs the scene itself, live.")
        }
        options.density = try arguments.number(.scale, in: 0.25...8) ?? options.density
        options.isDark = arguments[.appearance] == nil ? nil : try arguments.isDark()
        options.compositor = try arguments.compositorOptions()
    }

    /// Writes the page. `reportFiles` receives the files that the scenes read or tried to read, even if that fails.
    func write(_ scenePaths: [String], reportFiles: (Set<String>) -> Void) throws {
        let began = ContinuousClock.now
        let media = SystemMedia()
        let writer = PageWriter(media: media, options: options)
        var files: Set<String> = []
        defer { reportFiles(files.union(media.files)) }
        var last: SceneRun?
        for (scenePath, name) in zip(scenePaths, Self.names(of: scenePaths)) {
            let run = try SceneRun(scenePath, arguments, media: media) {
                Console.report($0)
            } reportFiles: {
                files.formUnion($0)
            }
            try run.rejectInputFiles(among: [path])
            try Self.check(run)
            Self.warnOfWhatIsLeftOut(of: run.scene)
            let layouts = phoneLayouts(of: run.scene, in: run) + reducedLayouts(of: run)
            writer.add(prepared(run.scene), named: name, layouts: layouts.map(prepared)).forEach(Console.report)
            last = run
        }
        try last?.rejectInputFiles(among: [path])
        let title =
            scenePaths.count == 1 ? Self.names(of: scenePaths)[0] : Files.stem(of: path == "-" ? "gallery" : path)
        let page = try writer.page(title: title, player: PlayerModule.bytes())
        try OutputFile.write(page, to: path)
        let count = scenePaths.count == 1 ? "1 scene" : "\(scenePaths.count.grouped) scenes"
        let seconds = ((ContinuousClock.now - began) / .seconds(1)).formatted(decimals: 2)
        Console.report(
            "\(path == "-" ? "standard output" : path): \(count), \(page.count.byteSize), made in \(seconds) s")
    }

    private func phoneLayouts(of scene: Scene, in run: SceneRun) -> [Scene] {
        guard arguments[.size] == nil else { return [] }
        return PhoneLayouts.layouts(of: scene) { size, safeArea in
            run.scene { options in
                (options.size, options.safeArea) = (size, safeArea)
                options.settings[.reduceMotion] = scene.settings[.reduceMotion]
            }
        }
    }

    /// Returns the layouts for a viewer who wishes for reduced motion. There are none if that changes nothing, or if
    /// the command has chosen.
    private func reducedLayouts(of run: SceneRun) -> [Scene] {
        let reduced = run.scene { $0.settings[.reduceMotion] = $0.settings[.reduceMotion] ?? "true" }
        guard let reduced, !PageContents.areAlike(run.scene, reduced) else { return [] }
        return [reduced] + phoneLayouts(of: reduced, in: run)
    }

    /// Plays the chosen script, so that its errors and warnings are reported as in any other export.
    private static func check(_ run: SceneRun) throws(Diagnostic) {
        let simulation = run.configuration.start()
        for time in [.zero] + (simulation.script?.steps.map(\.time) ?? []) {
            _ = try simulation.read(at: time, warn: Console.report) { $0.frame() }
        }
    }

    private static func warnOfWhatIsLeftOut(of scene: Scene) {
        let stage = scene.stage == nil ? nil : scene.root.children.last?.location
        for case (let key, let location?) in [("stage", stage), ("camera", scene.camera)] {
            let hint = "A page runs the scene itself. Export a video or an SVG to show it."
            Console.report(Diagnostic("the page leaves out the '\(key)'", at: location, hint: hint, severity: .warning))
        }
    }

    /// Puts the script that `--script` names first. A recording is named without its folder.
    private func prepared(_ scene: Scene) -> Scene {
        var scene = scene
        guard let name = arguments[.script] else { return scene }
        var chosen = scene.scripts.filter { $0.name == name }
        if Files.isRegularFile(name), !chosen.isEmpty { chosen[0].name = Files.stem(of: name) }
        scene.scripts = chosen.isEmpty ? [] : chosen + scene.scripts.filter { $0.name != name }
        return scene
    }

    /// Names each scene after its file, with a number if an earlier one has that name.
    private static func names(of paths: [String]) -> [String] {
        var taken: Set<String> = []
        return paths.map { path in
            let stem = path == "-" ? "scene" : Files.stem(of: path)
            var (name, number) = (stem, 1)
            while !taken.insert(name).inserted {
                number += 1
                name = "\(stem) \(number)"
            }
            return name
        }
    }
}
