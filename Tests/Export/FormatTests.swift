import Foundation
import TestSupport
import Testing

/// Every format is read back by another program, and held against the raw frames.
struct FormatTests {
    private let folder: Folder

    init() throws {
        folder = try Folder()
        try folder.write(
            """
            size: [61, 41]
            background: clear
            layers:
              - {fill: {colors: ["#3366cc", "#ffcc0080"], to: [1, 1]}}
              - {frame: [0, 10, 20, 20], radius: 6, fill: "#e0304080", animations: [{x: [0, 40], duration: 0.2s, delay: 0.1s}]}
            scripts: {run: [wait: 0.5s]}
            """)
    }

    private func export(_ words: String...) throws {
        try folder.tool(["\(laminaPath)", "export", "scene.yaml"] + words)
    }

    /// Defines `raw`, the true frames, and `played(name)`, which is a file's picture at each of their instants.
    private func check(_ code: String) throws -> String {
        let prelude = """
            import numpy as np
            from PIL import Image, ImageSequence
            raw = np.fromfile('out.rgba', np.uint8).reshape(-1, 41, 61, 4).astype(int)
            def played(name):
                frames = [(np.asarray(f.convert('RGBA'), int), f.info['duration']) for f in ImageSequence.Iterator(Image.open(name))]
                return np.array([frame for frame, length in frames for _ in range(round(length / 20))])

            """
        return String(try folder.python(prelude + code).dropLast())
    }

    @Test(arguments: ["apng", "webp"], ["clear", "white"])
    func losslessAnimationsAreExact(format: String, background: String) throws {
        try export("-o", "out.rgba", "--background", background)
        try export("-o", "out.\(format)", "--background", background, "--loop", "3")
        #expect(
            try check("print(np.array_equal(played('out.\(format)'), raw), Image.open('out.\(format)').info['loop'])")
                == "True 3")
    }

    @Test(arguments: ["white", "clear"], ["20", "80"])
    func aLossyWebPKeepsASlowFadeBesideWhatMoves(background: String, quality: String) throws {
        try folder.write(
            """
            size: [61, 41]
            layers:
              - {frame: [32, 16, 29, 25], fill: 'rgb(200 - time * 100, 200 - time * 100, 200 - time * 100)'}
              - {frame: [time * 50, 0, 8, 8], fill: blue}
            scripts: {run: [wait: 1s]}
            """)
        try export("-o", "out.rgba", "--background", background)
        try export("-o", "out.webp", "--background", background, "--quality", quality)
        let errors = "abs(played('out.webp') - raw)"
        #expect(
            try check("print(\(errors)[:, 24:, 40:].mean((1, 2, 3)).max() < 4, \(errors)[..., 3].max())") == "True 0")
    }

    @Test(arguments: ["apng", "webp"], [("60", 0.342), ("95", 0.4), ("100", 0.51), ("120", 0.5), ("1000", 0.2)])
    func noDelayIsSoShortThatBrowsersSlowItDown(format: String, export words: (rate: String, seconds: Double)) throws {
        try folder.write("{size: [61, 41], layers: [{width: time * 100, fill: red}]}")
        try export("-o", "out.rgba", "--fps", words.rate, "--to", "\(words.seconds)")
        try export("-o", "out.\(format)", "--fps", words.rate, "--to", "\(words.seconds)")
        let result = try check(
            """
            frames = [(np.asarray(f.convert('RGBA'), int), f.info['duration']) for f in ImageSequence.Iterator(Image.open('out.\(format)'))]
            delays = [delay for _, delay in frames]
            print(round(sum(delays)), min(delays) >= 11, max(delays) < 34, np.array_equal(frames[-1][0], raw[-1]))
            """)
        #expect(result == "\(Int((words.seconds * 1000).rounded())) True True True")
    }

    @Test func numberedFramesAreExactAndLeaveNothingElse() throws {
        try export("-o", "out.rgba")
        try export("-o", "frame-%03d.PNG")
        #expect(
            try check(
                "print(np.array_equal([np.asarray(Image.open(f'frame-{i:03}.PNG').convert('RGBA')) for i in range(25)], raw))"
            ) == "True")
        #expect(folder.names.count == 27)
    }

    @Test func anMP4OfOddSizeHasThePNGsColoursAndTheTagsThatBrowsersWant() throws {
        try export("-o", "out.rgba", "--background", "white")
        try export("-o", "out.mp4", "--quality", "100")
        let fields =
            "stream=codec_name,pix_fmt,width,height,color_range,color_space,color_transfer,color_primaries,nb_frames,duration"
        let facts = try folder.tool("ffprobe", "-v", "error", "-show_entries", fields, "-of", "csv=p=0", "out.mp4")
            .output
        #expect(facts == "h264,62,42,yuv420p,tv,bt709,iec61966-2-1,bt709,0.500000,25\n")
        try folder.tool(
            "ffmpeg", "-v", "error", "-i", "out.mp4", "-sws_flags", "accurate_rnd+full_chroma_int", "-f", "rawvideo",
            "-pix_fmt", "rgba", "back.rgba")
        #expect(
            try check(
                "print(abs(np.fromfile('back.rgba', np.uint8).reshape(25, 42, 62, 4)[:, :41, :61] - raw).mean() < 1.5)")
                == "True")
        #expect(try folder.read("out.mp4").prefix(64).range(of: Data("moov".utf8)) != nil)
    }

    @Test func aMissingOrFailingFfmpegIsReportedAndLeavesNoFile() throws {
        let missing = try folder.lamina("export", "scene.yaml", "-o", "out.mp4", environment: ["PATH": folder.url.path])
        try folder.tool("ln", "-s", "/bin/false", "ffmpeg")
        let failing = try folder.lamina("export", "scene.yaml", "-o", "out.mp4", environment: ["PATH": folder.url.path])
        #expect(missing.status == 1)
        #expect(missing.errors.contains("not installed"))
        #expect(failing.status == 1)
        #expect(failing.errors.contains("ffmpeg failed"))
        #expect(folder.names == ["ffmpeg", "scene.yaml"])
    }

    @Test func eachExportOfABatchReportsItsFailingFfmpeg() throws {
        try folder.write("{size: [1000, 1000], state: {n: 0}, matrix: {n: [1, 2, 3, 4, 5, 6, 7, 8]}}")
        try folder.tool("ln", "-s", "/bin/false", "ffmpeg")
        let result = try folder.lamina(
            "export", "scene.yaml", "-o", "{n}.mp4", "--to", "0.1s", "--threads", "4",
            environment: ["PATH": folder.url.path])
        #expect(result.status == 1)
        #expect(result.errors.ranges(of: "ffmpeg failed").count == 8)
    }

    @Test(arguments: ["gif", "apng", "webp", "mp4"])
    func theFileIsTheSameOnAnyNumberOfThreads(format: String) throws {
        for threads in ["1", "3"] {
            try export(
                "-o", "\(threads).\(format)", "--threads", threads, "--width", "700", "--to", "0.2s", "--background",
                "white")
        }
        #expect(try folder.read("1.\(format)") == folder.read("3.\(format)"))
    }

    @Test func maxSizeFindsTheBestGIFThatFitsOrSaysThatNoneDoes() throws {
        let options = ["--width", "300", "--background", "white"]
        func size(_ more: String...) throws -> Int {
            try folder.tool([laminaPath, "export", "scene.yaml", "-o", "out.gif"] + options + more)
            return try folder.read("out.gif").count
        }
        let best = try size("--quality", "100")
        let fair = try size("--quality", "70")
        let poor = try size("--quality", "20")
        #expect(best > fair)
        #expect(fair > poor)
        #expect(try (fair * 8 / 10...fair + 100).contains(size("--max-size", "\(fair + 100)")))
        #expect(try size("--max-size", "5MB") == best)
        let none = try folder.lamina("export", "scene.yaml", "-o", "none.gif", "--max-size", "0.1KB")
        #expect(none.status == 1)
        #expect(none.errors.contains("no GIF fits"))
        #expect(!folder.names.contains("none.gif"))
    }

    @Test(arguments: ["gif", "webp", "mp4"])
    func maxSizeLowersTheSizeAndTheRateUnlessTheyAreGiven(format: String) throws {
        try folder.write(
            """
            size: [120, 80]
            scale: 2
            layers: [{repeat: 40, frame: ['mod(index * 37, 110)', 'mod(index * 23, 70)', 24, 9], rotate: index * time * 40, fill: {colors: [gold, 'rgb(index * 6, 0, 200)']}}]
            scripts: {run: [wait: 0.6s]}
            """)
        func export(_ options: String...) throws -> (bytes: Int, width: Int, messages: String) {
            let messages = try folder.tool([laminaPath, "export", "scene.yaml", "-o", "out.\(format)"] + options).errors
            return (
                try folder.read("out.\(format)").count, Int(try #require(messages.firstMatch(of: /(\d+) ×/)).1) ?? 0,
                messages
            )
        }
        let limit = try export("--scale", "0.8", "--fps", "20", "--quality", "35").bytes
        let open = try export("--max-size", "\(limit)")
        #expect((limit * 3 / 4...limit).contains(open.bytes))
        #expect(open.width < 160)
        #expect(open.messages.contains(/[123]\d frames a second, quality \d+/))
        let given = try export("--max-size", "\(limit)", "--fps", "40")
        #expect(given.bytes <= limit)
        #expect(given.messages.contains("40 frames a second"))
        #expect(try export("--max-size", "\(limit)", "--width", "110").width == 110)
    }

    @Test func aGIFPlaysAsOftenAsItIsToldAndWarnsOfHighFrameRates() throws {
        for (count, stored) in [("1", "None"), ("3", "2"), ("forever", "0")] {
            try export("-o", "out.gif", "--loop", count)
            #expect(
                try folder.python("from PIL import Image\nprint(Image.open('out.gif').info.get('loop'), end='')")
                    == stored)
        }
        let messages = try folder.lamina("export", "scene.yaml", "-o", "out.gif", "--fps", "60").errors.split(
            separator: "\n")
        #expect(messages.count == 2)
        #expect(messages[0].contains("at most 50"))
        #expect(messages[1].hasPrefix("out.gif: 25 frames, 0.50 s, 61 × 41, "))
    }
}
