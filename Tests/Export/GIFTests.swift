import Foundation
import TestSupport
import Testing

/// Pillow and ffmpeg read the files back.
struct GIFTests {
    private let folder: Folder

    init() throws { folder = try Folder() }

    /// Defines `frames` and `delays`, and `rendered(milliseconds)`, which is what `lamina render` gives.
    private func check(_ code: String) throws -> String {
        let prelude = """
            import subprocess, numpy as np
            from PIL import Image, ImageSequence
            gif = Image.open('out.gif')
            frames, delays = zip(*[(np.asarray(f.convert('RGBA'), int), f.info['duration']) for f in ImageSequence.Iterator(gif)])
            starts = np.cumsum((0,) + delays)
            def rendered(milliseconds):
                subprocess.run(['\(laminaPath)', 'render', 'scene.yaml', '--at', f'{milliseconds}ms', '-o', 'frame.png'], check=True)
                return np.asarray(Image.open('frame.png').convert('RGBA'), int)

            """
        return String(try folder.python(prelude + code).dropLast())
    }

    private func export(_ scene: String, _ options: String...) throws {
        let result = try folder.run([laminaPath, "export", folder.write(scene), "-o", "out.gif"] + options)
        try #require(result.status == 0, "\(result.errors)")
    }

    @Test func framesAndDelaysAreThoseOfRender() throws {
        try export(
            """
            size: [90, 60]
            background: "#123456"
            layers: [{frame: [0, 10, 20, 20], radius: 6, fill: "#fedcba", animations: [{x: [0, 70], duration: 0.2s, delay: 0.1s}]}]
            scripts: {run: [wait: 1.23s]}
            """)
        #expect(try check("print(gif.info['loop'], delays)") == "0 (120, 20, 20, 20, 20, 20, 20, 20, 20, 20, 930)")
        #expect(try check("print(max(abs(f - rendered(t)).max() for f, t in zip(frames, starts)))") == "0")
    }

    @Test func amongManyColoursFlatOnesStayExactAndStillOnesStayStill() throws {
        try export(
            """
            size: [500, 420]
            layers:
              - {fill: {type: conic, colors: [red, yellow, lime, blue, red]}}
              - {frame: [0, 100, 300, 300], radius: 150, fill: {colors: [white, "#f0f8"], to: [1, 1]}, translateX: time * 900}
              - {repeat: 20, frame: [index * 25 + time * 50, 20, 14, 14], fill: "rgb(index * 12, 77, 200 - index)"}
            """, "--to", "0.2s")
        let result = try check(
            """
            wanted = [rendered(t) for t in starts[:-1]]
            flat = [(w[..., 1] == 77) & (np.arange(420) < 34)[:, None] & (np.roll(w, 3, 1) == w).all(2) & (np.roll(w, 3, 0) == w).all(2) for w in wanted]
            print(min(m.sum() for m in flat) > 1000, max(abs(f - w)[m].max() for f, w, m in zip(frames, wanted, flat)))
            print(sum(((wanted[i] == wanted[i - 1]).all(2) & (frames[i] != frames[i - 1]).any(2)).sum() for i in range(1, len(frames))))
            print(max(abs(f - w).mean() for f, w in zip(frames, wanted)) < 3)
            """)
        #expect(result == "True 0\n0\nTrue")
        // A second decoder has to agree on every pixel.
        try folder.tool(
            "ffmpeg", "-v", "error", "-i", "out.gif", "-fps_mode", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgba",
            "other.rgba")
        #expect(try check("print((np.fromfile('other.rgba', np.uint8) == np.ravel(frames)).all())") == "True")
    }

    @Test(arguments: ["7", "24", "30", "50", "60", "120"], ["0.03", "1.01", "2.347"])
    func theLengthHoldsAtAnyFrameRate(rate: String, seconds: String) throws {
        try export("{size: [300, 4], layers: [{width: time * 120, fill: red}]}", "--fps", rate, "--to", seconds)
        #expect(
            try check("print(sum(delays), min(delays) >= 20)") == "\(Int((Double(seconds) ?? 0) * 100 + 0.5) * 10) True"
        )
    }

    @Test func aVeryLongHoldAndAStillSceneAreWhole() throws {
        try export("{size: [4, 4], scripts: {run: [wait: 700s]}}", "--fps", "1")
        #expect(try check("print(sum(delays))") == "700000")
        try export("{size: [4, 4]}")
        #expect(try check("print(len(frames))") == "1")
    }

    @Test func stillPixelsStayStillBesideOnesThatTurnClear() throws {
        try export(
            "{size: [200, 90], background: clear, layers: [{height: 60, fill: {type: conic, colors: [red, lime, blue]}}, {frame: [time * 900, 40, 40, 40], fill: {colors: [red, gold]}}]}",
            "--to", "0.16s")
        let result = try check(
            """
            wanted = [rendered(t) for t in starts[:-1]]
            frames = [f * (f[..., 3:] > 0) for f in frames]
            print(sum(((wanted[i] == wanted[i - 1]).all(2) & (frames[i] != frames[i - 1]).any(2)).sum() for i in range(1, len(frames))))
            print(max(abs(f - w)[..., 3].max() for f, w in zip(frames, wanted)))
            """)
        #expect(result == "0\n0")
    }

    @Test(arguments: ["clear", "'#ff000080'", "'#ff000040'"])
    func gradientsThatComeToRestOneAfterAnotherOnAClearBackgroundAllGetTheirColours(background: String) throws {
        try export(
            """
            size: [200, 120]
            background: \(background)
            layers:
              - repeat: 8
                frame: ['mod(index, 4) * 50', 'floor(index / 4) * 60', 44, 54]
                fill: {type: conic, colors: ['rgb(index * 36, 255, 0)', 'rgb(0, index * 30, 255)', 'rgb(255, 0, index * 20)']}
                hidden: time < index * 0.04
                rotate: min(time, index * 0.04 + 0.06) * 100
            """, "--to", "0.4s")
        let result = try check(
            """
            wanted = [rendered(t) for t in starts[:-1]]
            print(all(((f[..., 3] > 0) == (w[..., 3] > 127)).all() for f, w in zip(frames, wanted)))
            print(max(abs(f - w)[w[..., 3] == 255].mean() for f, w in zip(frames, wanted)))
            """
        ).split(separator: "\n")
        #expect(result[0] == "True")
        #expect(try #require(Double(result[1])) < 6)
    }

    @Test func aMovingGradientLeavesNoStreaksOnAStillOne() throws {
        try export(
            """
            size: [300, 120]
            layers:
              - {fill: {colors: ["#234", "#a8c"], from: [0, 0], to: [1, 1]}}
              - {frame: [time * 400 - 80, 0, 120, 120], fill: {type: radial, colors: ["#fff8", "#fff0"]}}
            """, "--to", "1s")
        #expect(try check("print(abs(frames[-1] - rendered(starts[-2])).max() <= 6)") == "True")
    }

    @Test func theLowestQualityIsSmallerThanGifsiclesLossyFile() throws {
        let scene =
            "{size: [200, 200], layers: [{image: '\(projectRoot.path)/tools/benchmarks/scenes/photo.jpg', rotate: time * 40, height: 200}]}"
        try export(scene, "--to", "0.3s", "--quality", "100")
        try folder.tool("gifsicle", "-w", "-O3", "--lossy=200", "--colors", "64", "out.gif", "-o", "lossy.gif")
        try export(scene, "--to", "0.3s", "--quality", "1")
        #expect(try folder.read("out.gif").count < folder.read("lossy.gif").count)
    }

    /// The scene is large enough for several strips, and for several spans in a row.
    @Test(arguments: ["white", "clear"])
    func theFileDoesNotDependOnTheNumberOfThreads(background: String) throws {
        let scene = """
            size: [1100, 300]
            background: \(background)
            layers:
              - {frame: [0, 0, 1100, 260], fill: {type: conic, colors: [red, lime, blue]}, rotate: time * 40}
            """
        let files = try ["1", "2", "5"].map { threads in
            try export(scene, "--to", "0.2s", "--threads", threads)
            return try folder.read("out.gif")
        }
        #expect(files[0] == files[1])
        #expect(files[0] == files[2])
    }

    @Test func aClearBackgroundLeavesNoTrail() throws {
        try export(
            "{size: [60, 20], background: clear, layers: [{frame: [time * 500, 5, 10, 10], fill: red, hidden: time > 0.07}]}",
            "--to", "0.12s")
        #expect(
            try check(
                "print(max(abs(f * (f[..., 3:] > 0) - rendered(t)).max() for f, t in zip(frames, starts)), len(frames))"
            ) == "0 5")
    }
}
