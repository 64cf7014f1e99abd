import Glibc
import LaminaAuthoring
import LaminaLanguageServer
import LaminaSystem

extension Command {
    /// How long typing must pause before the text is checked, in milliseconds.
    private static let debounceInterval: Int32 = 25

    static let lsp: Command = Command(
        name: "lsp", operands: "", summary: "Be an editor's language server, on standard input and output.",
        options: [Option(name: "stdio", summary: "Changes nothing. Some editors add it.")]
    ) { arguments in
        try arguments.requireNoOperands()
        // Move the protocol to private descriptors: a scene may name /dev/stdin as an image, and a library may print,
        // and neither must corrupt the messages.
        var input = pollfd(fd: dup(STDIN_FILENO), events: Int16(POLLIN), revents: 0)
        let output = OutputFile(descriptor: dup(STDOUT_FILENO), name: "standard output")
        dup2(open("/dev/null", O_RDONLY), STDIN_FILENO)
        dup2(STDERR_FILENO, STDOUT_FILENO)
        let server = LanguageServer(version: CommandTable.version, onCursorMove: EditorCursor.publish)
        defer { server.close() }
        var reader = MessageReader()
        var block = [UInt8](repeating: 0, count: 1 << 18)
        while server.exitStatus == nil {
            if let message = reader.next() {
                if let answer = server.handle(message) { try output.write(MessageReader.framed(answer)) }
            } else if poll(&input, 1, server.hasUnpublished ? debounceInterval : -1) == 0 {
                if let diagnostics = server.publishNext() { try output.write(MessageReader.framed(diagnostics)) }
            } else {
                let count = read(input.fd, &block, block.count)
                guard count > 0 || (count < 0 && (errno == EINTR || errno == EAGAIN)) else { break }
                reader.append(block.prefix(max(count, 0)))
            }
        }
        if server.exitStatus == 1 { throw ReportedFailure() }
    }
}
