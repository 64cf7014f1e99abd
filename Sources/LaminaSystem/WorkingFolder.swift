import Glibc

/// The working folder, remembered by its original path. A process stays in its folder when that is deleted or moved,
/// and would never see a new one created at the same path.
struct WorkingFolder: Sendable {
    private let name: String? = Files.resolved(".")

    var path: String { Files.resolved(".") ?? name ?? "." }

    /// Changes to the folder that is now at the original path, if that is a different one.
    func reenter() {
        guard let name, Files.resolved(".") != name else { return }
        _ = chdir(name)
    }
}
