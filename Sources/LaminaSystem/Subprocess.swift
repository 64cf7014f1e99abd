import Glibc
import LaminaGraphics

/// Another program that has been started.
package struct Subprocess: Sendable {
    private let process: pid_t

    /// `descriptors` maps its descriptors to ours.
    package init(_ words: [String], descriptors: [(its: Int32, ours: Int32)] = [], ifMissing: String? = nil)
        throws(SystemFailure)
    {
        var actions = posix_spawn_file_actions_t()
        var attributes = posix_spawnattr_t()
        var signals = sigset_t()
        posix_spawn_file_actions_init(&actions)
        posix_spawnattr_init(&attributes)
        let arguments = words.map { strdup($0) }
        defer {
            posix_spawn_file_actions_destroy(&actions)
            posix_spawnattr_destroy(&attributes)
            for argument in arguments { free(argument) }
        }
        for (its, ours) in descriptors { posix_spawn_file_actions_adddup2(&actions, ours, its) }
        // It would inherit the signals that this program ignores, and those that this thread blocks.
        sigemptyset(&signals)
        posix_spawnattr_setsigmask(&attributes, &signals)
        sigfillset(&signals)
        posix_spawnattr_setsigdefault(&attributes, &signals)
        posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF))
        var started: pid_t = 0
        let error = posix_spawnp(&started, words[0], &actions, &attributes, arguments + [nil], environ)
        if error == ENOENT, let ifMissing { throw SystemFailure(ifMissing) }
        guard error == 0 else {
            throw SystemFailure("cannot start \(words[0]): \(String(cString: strerror(error)).lowercased())")
        }
        process = started
    }

    /// Says whether it ended well.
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
    /// As one word of a shell command.
    package var shellWord: String {
        let isPlain = !isEmpty && allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "_./=-".contains($0)) }
        return isPlain ? self : "'" + replacing("'", by: "'\\''") + "'"
    }

    /// The same for a path, which a command must not take for an option.
    package var shellPath: String { (hasPrefix("-") ? "./" + self : self).shellWord }
}
