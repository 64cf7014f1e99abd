import Foundation
import LaminaGraphics
import LaminaMedia
import SceneTestSupport
import TestSupport
import Testing

/// Pillow and ffmpeg write the files.
struct VideoDecodingTests {
    private let folder: Folder

    /// The frames are four greys, of which the third repeats the second.
    init() throws {
        folder = try Folder()
        try folder.python(
            """
            from PIL import GifImagePlugin, Image
            frames = [Image.new('L', (64, 32), grey) for grey in (20, 100, 100, 220)]
            parts = GifImagePlugin.getheader(frames[0].copy(), info={'loop': 0, 'optimize': False})[0]
            for frame, delay in zip(frames, (30, 500, 20, 250)): parts += GifImagePlugin.getdata(frame, duration=delay)
            open('-a: b.gif', 'wb').write(b''.join(parts) + b';')
            """)
    }

    private func milliseconds(_ footage: DecodedVideo) -> [Int] {
        (footage.frames.map(\.time) + [footage.end]).map { Int(($0.seconds * 1000).rounded()) }
    }

    @Test func aGIFsFramesComeWithTheirDelays() throws {
        let footage = try DecodedVideo(path: folder["-a: b.gif"])
        #expect(milliseconds(footage) == [0, 30, 530, 550, 800])
        #expect(footage.frames.map { $0.bitmap[63, 31] } == [0xFF14_1414, 0xFF64_6464, 0xFF64_6464, 0xFFDC_DCDC])
        #expect(footage.frames[1].bitmap === footage.frames[2].bitmap)
        #expect(
            [-5, 29, 30, 9000].map { footage.frame(at: Time(milliseconds: $0)).bitmap[0, 0] & 255 } == [
                20, 20, 100, 220,
            ])
    }

    @Test(arguments: ["gif", "mp4", "mkv"])
    func aTimeRangeBeginsWithTheFrameShownAtItsStart(kind: String) throws {
        let options =
            kind == "gif"
            ? ["-c", "copy"] : ["-pix_fmt", "yuv420p", "-fps_mode", "passthrough", "-enc_time_base", "-1", "-bf", "0"]
        try folder.tool(["ffmpeg", "-v", "error", "-i", "file:-a: b.gif"] + options + ["copy.\(kind)"])
        let footage = try DecodedVideo(
            path: folder["copy.\(kind)"], from: Time(milliseconds: 400), to: Time(milliseconds: 540), maxPixels: 512)
        #expect(milliseconds(footage) == [30, 530, 540])
        #expect(footage.size == Size(64, 32))
        #expect(footage.frames[0].bitmap.size == Size(32, 16))
        #expect(footage.frames[0].bitmap.worstError { _ in SIMD4(100, 100, 100, 255) } <= 3)
    }

    @Test func aPhonesVideoIsTurnedUpright() throws {
        try folder.tool("ffmpeg", "-v", "error", "-i", "file:-a: b.gif", "flat.mp4")
        // This sets the track's matrix to a quarter turn.
        try folder.python(
            """
            import struct
            data = bytearray(open('flat.mp4', 'rb').read())
            struct.pack_into('>5i', data, data.index(b'tkhd') + 44, 0, 65536, 0, -65536, 0)
            open('turned.mp4', 'wb').write(data)
            """)
        let footage = try DecodedVideo(path: folder["turned.mp4"])
        #expect(footage.size == Size(32, 64))
        #expect(footage.frames[0].bitmap.size == Size(32, 64))
    }

    @Test(arguments: [
        ("missing.gif", "no such file"), ("words.mp4", "not a GIF or a video"), (".", "not a plain file"),
    ])
    func aFileThatIsNotAVideoIsRefused(name: String, words: String) throws {
        try folder.write("hello", to: "words.mp4")
        let failure = #expect(throws: FileFailure.self) { try DecodedVideo(path: folder[name]) }
        #expect(failure?.reason.contains(words) == true, "\(String(describing: failure))")
    }
}
