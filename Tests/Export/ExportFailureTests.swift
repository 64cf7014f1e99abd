import Foundation
import TestSupport
import Testing

/// What was there before an export that fails is still there after it.
struct ExportFailureTests {
    private static let canMount: Bool =
        (try? Folder().run(["unshare", "--map-root-user", "--mount", "mount", "-t", "tmpfs", "none", "."]).status) == 0

    private let folder: Folder

    init() throws {
        folder = try Folder()
        try folder.write(
            """
            size: [120, 120]
            layers: [{fill: {type: conic, colors: [red, lime, blue]}, rotate: time * 700}]
            scripts: {run: [wait: 0.2s]}
            """)
    }

    /// Runs the export with more and more room, until it fits.
    @Test(.enabled(if: canMount), arguments: ["0.mp4", "0.gif", "0.webp", "%d.png"])
    func onAFullDiskTheOldFilesStayOrTheNewOnesAreWhole(name: String) throws {
        let script = """
            mkdir disk whole && "$0" export -q scene.yaml -o "whole/$1" && mount -t tmpfs -o size=4k none disk || exit
            cp -r whole old && for file in old/*; do echo old > "$file"; done
            for room in 1 2 $(($(du -k whole | cut -f1) * 3 / 8)) 1000; do
                mount -o remount,size=$(((room + $(ls old | wc -l)) * 4))k disk && cp old/* disk
                if "$0" export -q scene.yaml -o "disk/$1"; then diff -r whole disk && echo new && exit; fi
                diff -r old disk && echo old
            done
            """
        let result = try folder.tool("unshare", "--map-root-user", "--mount", "bash", "-c", script, laminaPath, name)
        #expect(result.output.wholeMatch(of: /(old\n)+new\n/) != nil, "\(result.output)")
        #expect(result.errors.contains("no space left on device"))
    }

    @Test func anMP4ThatCannotBeWrittenToADeviceIsAnError() throws {
        let result = try folder.lamina("export", "scene.yaml", "-o", "/dev/full", "--format", "mp4")
        #expect(result.status == 1)
        #expect(result.errors.contains("no space left on device"))
    }

    @Test(arguments: [
        ["late-1.png", "--format", "apng"], ["late-1.png", "--format", "filmstrip"], ["late-1.png", "--format", "gif"],
        ["late-1.png", "--format", "mp4"], ["late-%d.png"],
    ])
    func anImageThatShowsLateIsNotOverwritten(words: [String]) throws {
        try folder.tool("sh", "-c", "convert -size 4x4 xc:red late-9.png && convert -size 4x4 xc:blue late-1.png")
        try folder.write(
            "{size: [8, 8], state: {n: 9}, layers: [{image: 'late-${n}.png'}], scripts: {run: [wait: 50ms, set: {n: 1}, wait: 50ms]}}"
        )
        let before = try folder.names.map(folder.read)
        let result = try folder.run([laminaPath, "export", "scene.yaml", "-o"] + words)
        #expect(result.status == 2)
        #expect(result.errors.contains("late-1.png' is one of the scene's own files"), "\(result.errors)")
        #expect(try folder.names.map(folder.read) == before)
    }

    @Test func oneFrameThatCannotBeReplacedLeavesAllTheOthers() throws {
        for index in 0..<5 { try folder.write("old", to: "\(index).png") }
        try folder.write("old", to: "5.png/inside")
        let before = folder.names
        #expect(try folder.lamina("export", "scene.yaml", "-o", "%d.png").status == 1)
        #expect(folder.names == before)
        #expect(try folder.read("0.png") == Data("old".utf8))
    }

    /// The tenth move of an old frame fails, or that of a new one.
    @Test(.disabled(if: isSanitized), arguments: [10, 14])
    func aFailureWhileFramesAreRenamedIsRolledBack(call: Int) throws {
        for index in 0..<7 { try folder.write("old \(index)", to: "\(index).png") }
        let before = try folder.names.map(folder.read)
        let injection = "inject=/^rename:error=EIO:when=\(call)"
        let result = try folder.run([
            "strace", "-f", "-o", "/dev/null", "-e", injection, laminaPath, "export", "scene.yaml", "-o", "%d.png",
        ])
        #expect(result.status == 1)
        #expect(try folder.names.map(folder.read) == before)
    }

    @Test func aKillWhileFramesAreRenamedLeavesOnlyNewOnes() throws {
        try folder.write("size: [2, 2]")
        let result = try folder.python(
            """
            import os, signal, subprocess
            os.mkdir('frames')
            for index in range(2000): open(f'frames/{index}.png', 'w').write('old')
            old = os.stat('frames').st_mtime_ns
            export = subprocess.Popen(['\(laminaPath)', 'export', 'scene.yaml', '--to', '40s', '-o', 'frames/%d.png'], stderr=subprocess.PIPE, start_new_session=True)
            while os.stat('frames').st_mtime_ns == old and export.poll() is None: pass
            os.killpg(export.pid, signal.SIGKILL)
            export.communicate()
            print(len(os.listdir('frames')), {open('frames/' + name, 'rb').read(4) for name in os.listdir('frames')})
            """)
        #expect(result == "2000 {b'\\x89PNG'}\n")
    }

    @Test func leftoverFramesOfALongerExportAreReported() throws {
        try folder.write("old", to: "10.png")
        #expect(try folder.lamina("export", "scene.yaml", "-o", "%d.png").errors.contains("warning: '10.png'"))
    }
}
