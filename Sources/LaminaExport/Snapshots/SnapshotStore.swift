import LaminaCompositor
import LaminaEncoders
import LaminaGraphics
import LaminaMedia
import LaminaModel
import LaminaRuntime
import LaminaSystem

/// The stored pictures and motions against which a scene's `snapshot` steps are compared.
package final class SnapshotStore {
    /// The allowed difference per channel, out of 255. It absorbs the rounding that a PNG's straight alpha causes.
    private static let tolerance: Int = 2

    private let folder: String
    private let variant: SnapshotVariant
    /// The command that stores the snapshots of this run.
    let updateCommand: String
    let options: Compositor.Options
    private let updates: Bool
    /// The files that an update has changed.
    package private(set) var updatedFiles: [String] = []
    private var checkedPaths: Set<String> = []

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

    package func check(_ renderScene: RenderScene, named name: String, at location: Location) throws(Diagnostic) {
        let compositor = Compositor(options: options)
        compositor.draw(renderScene)
        let path = path(ofSnapshot: name) + ".png"
        let differencePath = self.path(ofSnapshot: name) + ".diff.png"
        let new = compositor.bitmap
        let mayStore = mayStore(path)
        let old = ImageDecoder.bitmap(inFileAtPath: path)
        let comparison = old.map { Self.compare($0, new) }
        guard comparison?.count != 0, !mayStore else {
            Files.removeFile(differencePath)
            guard comparison?.count != 0 else { return }
            return try store(path, at: location) { try OutputFile.write(encodePNG(new), to: $0) }
        }
        guard let old, let comparison else { throw missing(path, at: location, hint: hint(forMissing: name, at: path)) }
        try write(differencePath, at: location) { try OutputFile.write(encodePNG(comparison.picture), to: $0) }
        let change =
            old.bounds == new.bounds
            ? "in \(comparison.count.grouped) pixels"
            : "in size: \(new.width) × \(new.height), and \(old.width) × \(old.height) is stored"
        throw Diagnostic(
            "the snapshot '\(name)' differs \(change)", at: location,
            hint: "See \(differencePath): stored, new and the difference. To accept it: \(updateCommand)")
    }

    /// Returns the path of a snapshot's files, without their extensions.
    func path(ofSnapshot name: String) -> String { folder + name + variant.suffix }

    /// Returns true the first time that an update meets a file. A name that is used twice must give the same both
    /// times.
    func mayStore(_ path: String) -> Bool { updates && checkedPaths.insert(path).inserted }

    func write(_ path: String, at location: Location, _ body: (String) throws -> Void) throws(Diagnostic) {
        Files.makeFolder(folder)
        do { try body(path) } catch {
            throw error as? Diagnostic ?? Diagnostic((error as? SystemFailure)?.message ?? "\(error)", at: location)
        }
    }

    func store(_ path: String, at location: Location, _ body: (String) throws -> Void) throws(Diagnostic) {
        try write(path, at: location, body)
        updatedFiles.append(path)
    }

    func missing(_ path: String, at location: Location, hint: String) -> Diagnostic {
        let isAbsent = FileStamp(path) == nil
        return Diagnostic(
            isAbsent ? "there is no snapshot '\(path)' yet" : "the snapshot '\(path)' cannot be read", at: location,
            hint: hint)
    }

    private func hint(forMissing name: String, at path: String) -> String {
        let store = "Store it with: \(updateCommand)"
        let defaultPath = folder + name + variant.appearanceSuffix + ".png"
        guard FileStamp(path) == nil, FileStamp(defaultPath) != nil else { return store }
        let rename = "mv \(defaultPath.shellPath) \(path.shellPath)"
        return "If '\(Files.name(of: defaultPath))' was stored with these options, rename it: \(rename)\n  \(store)"
    }

    /// Counts the pixels that differ and builds a comparison image: the old, the new, and the new one faded with the
    /// differences in red.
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
