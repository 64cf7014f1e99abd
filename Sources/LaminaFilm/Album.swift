import LaminaCompositor
import LaminaExport
import LaminaGraphics
import LaminaMedia
import LaminaRuntime
import LaminaScene
import LaminaSystem

/// The stored pictures that a scene's `snapshot` steps are compared with.
package final class Album {
    /// How far a channel may be off, of 255: a PNG has straight alpha, and that rounds.
    private static let tolerance: Int = 2

    private let folder: String
    private let variant: SnapshotVariant
    /// The command that stores the snapshots of this run.
    private let updateCommand: String
    private let options: Compositor.Options
    private let updates: Bool
    /// The files that an update has changed.
    package private(set) var written: [String] = []
    private var seen: Set<String> = []

    package init(
        of scenePath: String, variant: SnapshotVariant, options: Compositor.Options, updates: Bool,
        updateCommand: String
    ) {
        folder = Files.path(Files.stem(of: scenePath) + ".snapshots/", besideFile: scenePath)
        self.variant = variant
        self.updateCommand = updateCommand
        self.options = options
        self.updates = updates
    }

    package func check(_ stage: Stage, named name: String, at location: Location) throws(Diagnostic) {
        let compositor = Compositor(options: options)
        compositor.draw(stage)
        let path = folder + name + variant.suffix + ".png"
        let differencePath = folder + name + variant.suffix + ".diff.png"
        // A name that is used twice has to show the same both times, even in an update.
        let new = compositor.bitmap
        let mayStore = updates && seen.insert(name).inserted
        func store(_ bitmap: Bitmap, as path: String) throws(Diagnostic) {
            Files.makeFolder(folder)
            do { try OutputFile.write(encodePNG(bitmap), to: path) } catch {
                throw Diagnostic(error.message, at: location)
            }
        }
        let old = ImageDecoder.bitmap(inFileAtPath: path)
        let comparison = old.map { Self.compare($0, new) }
        guard comparison?.count != 0, !mayStore else {
            Files.removeFile(differencePath)
            guard comparison?.count != 0 else { return }
            try store(new, as: path)
            return written.append(path)
        }
        guard let old, let comparison else {
            throw Diagnostic(
                FileStamp(path) == nil ? "there is no snapshot '\(path)' yet" : "the snapshot '\(path)' cannot be read",
                at: location,
                mend: mend(forMissing: name, at: path))
        }
        try store(comparison.picture, as: differencePath)
        let change =
            old.bounds == new.bounds
            ? "in \(comparison.count.grouped) pixels"
            : "in size: \(new.width) × \(new.height), and \(old.width) × \(old.height) is stored"
        throw Diagnostic(
            "the snapshot '\(name)' differs \(change)", at: location,
            mend: "See \(differencePath): stored, new and the difference. To accept it: \(updateCommand)")
    }

    private func mend(forMissing name: String, at path: String) -> String {
        let store = "Store it with: \(updateCommand)"
        let plain = folder + name + variant.appearanceSuffix + ".png"
        guard FileStamp(path) == nil, FileStamp(plain) != nil else { return store }
        let rename = "mv \(plain.shellPath) \(path.shellPath)"
        return "If '\(Files.name(of: plain))' was stored with these options, rename it: \(rename)\n  \(store)"
    }

    /// The picture has the two side by side, and then the new one paled, with the pixels that differ in red.
    private static func compare(_ old: Bitmap, _ new: Bitmap) -> (count: Int, picture: Bitmap) {
        let width = max(old.width, new.width)
        let height = max(old.height, new.height)
        let picture = Bitmap(width: 3 * width, height: height)
        var count = 0
        for y in 0..<height {
            for x in 0..<width {
                let before = x < old.width && y < old.height ? old[x, y] : nil
                let after = x < new.width && y < new.height ? new[x, y] : nil
                let isSame = before.flatMap { before in after.map { before.isNear($0, within: tolerance) } } == true
                if !isSame { count += 1 }
                picture[x, y] = before ?? 0
                picture[width + x, y] = after ?? 0
                picture[2 * width + x, y] = isSame ? 0xFFC0_C0C0 + (after ?? 0) >> 2 & 0x3F_3F3F : 0xFF30_20FF
            }
        }
        return (count, picture)
    }
}
