import LaminaGraphics
import LaminaMedia
import LaminaModel
import LaminaSystem

/// Writes a scene that pushes through screenshots or SVG frames, for `new --from`.
struct ScreenshotScene {
    /// A screen's size in pixels and in points, with the model whose frame suits it.
    private typealias Screen = (pixels: Size, points: Size, model: DeviceModel)

    static let extensions: [String] = ["png", "jpg", "jpeg", "webp", "gif", "svg"]
    private static let screens: [Screen] =
        screens(.iphone, scale: 3, [(360, 780), (375, 812), (390, 844), (393, 852), (402, 874), (420, 912)])
        + screens(.iphoneMax, scale: 3, [(414, 896), (428, 926), (430, 932), (440, 956)])
        + screens(.iphone, scale: 2, [(414, 896), (390, 844), (393, 852), (402, 874)])
        + screens(.iphoneSE, scale: 2, [(320, 568), (375, 667)]) + screens(.iphoneSE, scale: 3, [(414, 736)])
        + screens(
            .ipad, scale: 2,
            [(744, 1133), (810, 1080), (820, 1180), (834, 1194), (834, 1210), (1024, 1366), (1032, 1376)])
        + screens(.pixel, scale: 1, [(412, 915)])

    private let files: [String]
    private let scenePath: String

    init(showing files: [String], at scenePath: String) {
        self.files = files
        self.scenePath = scenePath
    }

    private static func screens(_ model: DeviceModel, scale: Double, _ sizes: [(Double, Double)]) -> [Screen] {
        sizes.map { (Size($0, $1) * scale, Size($0, $1), model) }
    }

    /// Returns the size in points and the model of a picture. Its own size is in points only if its name has a density.
    private static func screen(showing size: Size) -> (points: Size, model: DeviceModel?) {
        if let known = screens.first(where: { $0.pixels == size || $0.points == size }) {
            return (known.points, known.model)
        }
        // Android's screens have many sizes, and most are about 412 points wide.
        if size.x >= 720, size.y >= 1.75 * size.x { return (Size(412, (size.y * 412 / size.x).rounded()), .pixel) }
        let points = (size.x >= 2400 ? size / 2 : size).rounded(.toNearestOrAwayFromZero)
        return (pointwiseMax(points, .one), points.x > max(points.y, 900) ? .desktop : nil)
    }

    func text() throws(SystemFailure) -> String {
        guard files.count <= Limits.screensInStack else {
            throw SystemFailure("there are over \(Limits.screensInStack.grouped) pictures, more than a stack holds")
        }
        let media = SystemMedia()
        let sizes = try files.map { file throws(SystemFailure) in
            do throws(FileFailure) { return try media.picture(atPath: file).size } catch {
                throw SystemFailure("the file '\(file)' \(error.reason)")
            }
        }
        for (file, size) in zip(files, sizes) where abs(size.x / size.y * sizes[0].y / sizes[0].x - 1) > 0.01 {
            Console.report(
                "lamina: warning: '\(file)' has another shape than '\(files[0])', so it is cropped to fill the screen")
        }
        let lines =
            ["# Each screen is a picture, and a tap goes to the next. The script is what an export shows."]
            + settings(for: sizes[0]) + ["", "screens:"] + screenLines + ["", "scripts:", "  demo:"] + steps
        return lines.joined(separator: "\n") + "\n"
    }

    private func settings(for pictureSize: Size) -> [String] {
        let (size, model) = Self.screen(showing: pictureSize)
        var lines = model.map { ["model: " + $0.rawValue] } ?? []
        if size != model?.size { lines.append("size: [\(size.x.formatted), \(size.y.formatted)]") }
        if size.max() < 1000 { lines.append("scale: 2") }
        if model == .pixel { lines.append("platform: android") }
        if files.allSatisfy({ Files.pathExtension(of: $0) == "svg" }) {
            lines += [
                "# Elements that have the same id in two frames move from one to the other.", "transition: smart",
            ]
        }
        return lines
    }

    /// The screens' names, which are their files' as identifiers.
    private var names: [String] {
        var taken: Set<String> = []
        return files.map { file in
            let stem = String(Files.stem(of: file).prefix { $0 != "@" }.filter { $0.isASCII }).camelCased
            let base = stem.first?.isLetter == true && stem.count <= 24 && Bool(yaml: stem) == nil ? stem : "screen"
            let candidates = [base] + (2...files.count + 1).map { base + String($0) }
            return candidates.first { taken.insert($0).inserted } ?? base
        }
    }

    private var screenLines: [String] {
        let names = names
        return files.indices.flatMap { index in
            let action = index + 1 < files.count ? "push: " + names[index + 1] : "popTo: " + names[0]
            let image = Files.path(of: files[index], relativeTo: Files.folder(of: scenePath)).replacing(
                "${", by: "\\${")
            return ["  \(names[index]):", "    image: " + YAMLText.scalar(image), "    on: {tap: {\(action)}}"]
        }
    }

    private var steps: [String] { ["    - wait: 0.6s"] + names.flatMap { ["    - tap: \($0)", "    - wait: 1.2s"] } }
}
