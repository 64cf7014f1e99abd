import Glibc

/// The folder that relative paths start from, by the name that it had at first.
///
/// A process stays in its folder when that is deleted or moved, and never sees the one that is made in its place.
struct WorkingFolder: Sendable {
    private let name: String? = Files.resolved(".")

    var path: String { Files.resolved(".") ?? name ?? "." }

    /// Moves the process to the folder that now has the name, if that is another one.
    func reenter() {
        guard let name, Files.resolved(".") != name else { return }
        _ = chdir(name)
    }
}
