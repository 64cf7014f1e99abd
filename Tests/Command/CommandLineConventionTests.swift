import Foundation
import TestSupport
import Testing

/// These tests cover the usual conventions of command-line programs, and failures of the system around one.
struct CommandLineConventionTests {
    private let folder: Folder

    init() throws {
        folder = try Folder()
        try folder.write(
            "{size: [200, 200], layers: [{id: a, image: a.svg, width: 200, animations: {rotate: [0, 90], duration: 1s}}]}"
        )
        try folder.write(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><circle r='9' fill='red'/></svg>", to: "a.svg")
    }

    @Test(arguments: [
        ("cp -- scene.yaml -a.yaml; lamina inspect --at=1s -- -a.yaml | grep -c '\"rotate\": 90'", "1\n", ""),
        ("lamina inspect - < scene.yaml | grep -c '\"a\"'", "1\n", ""),
        ("echo 'layers: [{x: y}]' | lamina check - 2>&1 | head -n 1", "<stdin>:1:14: error: unknown name 'y'\n", ""),
        ("lamina export scene.yaml -o a.gif --quiet; ls a.gif", "a.gif\n", ""),
        ("trap '' PIPE; lamina export scene.yaml -o - --format rgba | head -c 1 | wc -c", "1\n", ""),
        ("lamina export scene.yaml -o - --format mp4 --to 20s | true", "", ""),
        ("lamina schema | head -n 1", "{\n", ""),
        ("lamina exprot", "", "lamina: error: unknown command 'exprot'\n  Did you mean 'export'?\n"),
        ("lamina check --jsno a", "", "lamina: error: 'check' has no option '--jsno'\n  Did you mean '--json'?\n"),
        ("script -qc 'lamina check none.yaml' /dev/null | grep -c $'\\e'", "1\n", ""),
        ("NO_COLOR=1 script -qc 'lamina check none.yaml' /dev/null | grep -c $'\\e'", "0\n", ""),
    ])
    func followsCommandLineConventions(line: String, output: String, errors: String) throws {
        let result = try folder.shell("export TERM=xterm; unset NO_COLOR; " + line)
        #expect(result.output == output)
        #expect(result.errors == errors)
    }

    @Test(arguments: [
        ("lamina export scene.yaml -o /dev/full --format gif", 1, "no space left on device"),
        ("lamina inspect scene.yaml > /dev/full", 1, "no space left on device"),
        ("ulimit -f 1; lamina export scene.yaml -o old.gif", 1, "'old.gif': file too large"),
        ("ulimit -f 1; lamina export scene.yaml -o old.gif --format webp", 1, "file too large"),
        ("ulimit -f 1; lamina export scene.yaml -o old.gif --format mp4", 1, "ffmpeg failed"),
        ("ulimit -f 1; lamina export scene.yaml -o %d.png", 1, "file too large"),
        ("lamina export scene.yaml -o nowhere/a.gif", 1, "'nowhere/a.gif': no such file or directory"),
        ("lamina play scene.yaml --record nowhere/a.yaml", 1, "no such file or directory"),
        ("lamina render scene.yaml -o /sys/a.png", 1, "cannot write '/sys/a.png'"),
        ("timeout -s KILL 0.4 lamina export scene.yaml -o %d.png --to 9000s", 137, ""),
        ("lamina export scene.yaml -o ./a.svg --format gif", 2, "one of the scene's own files"),
        ("lamina handoff scene.yaml --to css -o scene.yaml", 2, "one of the scene's own files"),
        ("lamina schema -o scene.yaml", 2, "is a scene"),
    ])
    func aFailureIsReportedAndDamagesNothing(line: String, status: Int32, words: String) throws {
        // ThreadSanitizer maps a file of its own as it starts, and dies under a limit on file sizes.
        if isSanitized, line.hasPrefix("ulimit -f") { return }
        try folder.write("old", to: "old.gif")
        let before = try folder.names.map(folder.read)
        let result = try folder.shell(line + "; exit $?")
        #expect(result.status == status, "\(result.errors)")
        #expect((words.isEmpty || result.errors.contains(words)), "\(result.errors)")
        #expect(try folder.names.map(folder.read) == before)
    }

    @Test func aDecimalCommaLocaleChangesNothing() throws {
        try folder.write(
            "{size: [60, 30], layers: [{id: a, text: '${1.5}', x: .5, font: {size: 12.5}}, {image: a.svg, width: 7.5}]}"
        )
        let result = try folder.shell(
            """
            localedef -i de_DE -f UTF-8 ./de && export LOCPATH=$PWD && LC_ALL=de /usr/bin/printf '%.1f ' 1
            for locale in C de; do (export LC_ALL=$locale; lamina render scene.yaml -o -; lamina inspect scene.yaml --at 0.5s) > $locale.out; done
            cmp C.out de.out && echo same
            """)
        #expect(result.output == "1,0 same\n", "\(result.errors)")
    }
}
