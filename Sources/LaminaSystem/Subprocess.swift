import Glibc
import LaminaGraphics

/// A running child process.
package struct Subprocess: Sendable {
    private let process: pid_t

    /// Starts a program. `descriptors` maps the child's file descriptors to this process's. `ifMissing` is the error
    /// message for a program that is not found.
    package init(_ commandLine: [String], descriptors: [(its: Int32, ours: Int32)] = [], ifMissing: String? = nil)
        throws(SystemFailure)
    {
        var actions = posix_spawn_file_actions_t()
        var attributes = posix_spawnattr_t()
        var signals = sigset_t()
        posix_spawn_file_actions_init(&actions)
        posix_spawnattr_init(&attributes)
        let arguments = commandLine.map { strdup($0) }
        defer {
            posix_spawn_file_actions_destroy(&actions)
            posix_spawnattr_destroy(&attributes)
            for argument in arguments { free(argument) }
        }
        for (its, ours) in descriptors { posix_spawn_file_actions_adddup2(&actions, ours, its) }
        // The child would otherwise inherit the signals that this process ignores, and those that this thread blocks.
        sigemptyset(&signals)
        posix_spawnattr_setsigmask(&attributes, &signals)
        sigfillset(&signals)
        posix_spawnattr_setsigdefault(&attributes, &signals)
        posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF))
        var started: pid_t = 0
        let error = posix_spawnp(&started, commandLine[0], &actions, &attributes, arguments + [nil], environ)
        if error == ENOENT, let ifMissing { throw SystemFailure(ifMissing) }
        guard error == 0 else {
            throw SystemFailure("cannot start \(commandLine[0]): \(String(cString: strerror(error)).lowercased())")
        }
        process = started
    }

    /// Waits for the process to end, and returns true if it exited with status 0.
    @discardableResult
    package func wait() -> Bool {
        var status: Int32 = 0
        while waitpid(process, &status, 0) < 0, errno == EINTR {}
        return status == 0
    }

    package func stop() {
        kill(process, SIGKILL)
        wait()
    }
}

extension String {
    /// The string as one word of a shell command, quoted if necessary.
    package var shellQuoted: String {
        let isPlain = !isEmpty && allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "_./=-".contains($0)) }
        return isPlain ? self : "'" + replacing("'", by: "'\\''") + "'"
    }

    /// Like `shellQuoted`, but for a path, which a command must not mistake for an option.
    package var shellPath: String { (hasPrefix("-") ? "./" + self : self).shellQuoted }
}
