import Glibc

/// Where this user's runs of Lamina leave word for one another. Nobody else can look into it.
package enum SessionFolder {
    /// Nil if there is no such folder to be had.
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
