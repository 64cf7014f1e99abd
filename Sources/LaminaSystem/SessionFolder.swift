import Glibc

/// A private folder in which one user's Lamina processes leave files for one another.
package enum SessionFolder {
    /// Returns the path of a file in the folder, or nil if the folder cannot be created or is not private.
    package static func file(named name: String) -> String? {
        let folder = Environment.value(of: "XDG_RUNTIME_DIR").map { $0 + "/lamina" } ?? "/tmp/lamina-\(getuid())"
        mkdir(folder, 0o700)
        var status = stat()
        guard lstat(folder, &status) == 0, status.st_uid == getuid(),
            status.st_mode & (S_IFMT | 0o777) == S_IFDIR | 0o700
        else { return nil }
        return folder + "/" + name
    }
}
