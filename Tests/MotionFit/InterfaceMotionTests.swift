import Foundation
import TestSupport
import Testing

/// Pushes, flicks and drags, and the kinds of file that they come in.
struct InterfaceMotionTests {
    private let recorder: Recorder

    init() throws { recorder = try Recorder() }

    /// Returns each motion as its property, its response and its damping fraction.
    private func springs(in file: String = "recording") throws -> [(property: String, spring: SIMD2<Double>)] {
        let output = try recorder.folder.tool(laminaPath, "fit", file).output
        return output.matches(of: /: (\w+).*\n(?:#.*\n)*motion: (.*)/).map { match in
            let numbers = match.2.matches(of: /[\d.]+/).compactMap { Double($0.0) }
            return (String(match.1), match.2.contains("response") ? SIMD2(numbers) : .zero)
        }
    }

    private func expect(_ properties: [String], spring: SIMD2<Double>, in file: String = "recording") throws {
        let found = try springs(in: file)
        #expect(found.map(\.property) == properties)
        #expect(
            found.allSatisfy { ($0.spring / spring - 1).max() < 0.06 && ($0.spring / spring - 1).min() > -0.06 },
            "\(found)")
    }

    @Test(arguments: [("gif", 50), ("gif", 15), ("webp", 30), ("apng", 30), ("mp4", 60)])
    func aPushBetweenTwoLikeListsIsASpring(format: String, rate: Int) throws {
        try recorder.folder.write(
            """
            size: [300, 400]
            screens:
              a: {fill: beige, layout: column, padding: 20, gap: 12, layers: [{repeat: 9, text: "Item ${index} of the first page"}]}
              b: {fill: beige, layout: column, padding: 20, gap: 12, layers: [{repeat: 9, text: "The second page, item ${index}"}]}
            scripts: {run: [wait: 0.4s, push: b, wait: 1s]}
            """)
        try recorder.folder.tool(laminaPath, "export", "scene.yaml", "--fps", "\(rate)", "-o", "push.\(format)")
        try expect(["x"], spring: SIMD2(0.344, 1), in: "push.\(format)")
    }

    @Test func aSpringThatLeavesThePictureIsNotTakenForACurve() throws {
        try recorder.run("f = spring(1.1, 0.6)\nrecord(lambda t: card(plain, 10 + 380 * f(t - 0.3), 100, 50, 50))")
        #expect(try springs().allSatisfy { ($0.spring - SIMD2(1.1, 0.6)).max() < 0.1 && $0.spring.min() > 0.5 })
    }

    @Test(arguments: [0.0, 0.3])
    func aDragGetsNoTimingAndItsReleaseDoes(pause: Double) throws {
        try recorder.run(
            """
            def finger(t): return 60 * t + 9 * np.sin(t * 9) - 5 * np.sin(t * 15) * np.sin(t * 4) + 10 * t * t
            def x(t):
                t, w = max(t - 0.2, 0), 2 * np.pi / 0.45
                after = t - 1 - \(pause)
                if after < 0: return finger(min(t, 1))
                offset, speed = finger(1) - 170, \(pause == 0 ? 300 : 0)
                return 170 + np.exp(-w * after) * (offset + (speed + w * offset) * after)
            record(lambda t: card(plain, 10 + x(t), 100, 50, 50), seconds=2.8)
            """)
        try expect(["x"], spring: SIMD2(0.45, 1))
    }

    @Test(arguments: ["smpte2084", "arib-std-b67"])
    func aFadeInHDRIsReadInTheColoursThatItWasBlendedIn(transfer: String) throws {
        try recorder.expectFit(
            """
            f = curve(0.8, 0.42, 0, 0.58, 1)
            record(lambda t: card(plain, 20, 60, 200, 100, 'black', f(t - 0.3)), seconds=1.5)
            filters = 'format=gbrp,zscale=tin=iec61966-2-1:pin=bt709:t=\(transfer):p=bt2020:m=bt2020nc:npl=203,format=yuv420p10le'
            subprocess.run(f'ffmpeg -v error -i recording -vf {filters} -c:v ffv1 -color_trc \(transfer) hdr.mkv && mv hdr.mkv recording', shell=True, check=True)
            check(('opacity', 0.3, f))
            """)
    }

    @Test(.disabled(if: isSanitized)) func aLongRecordingTakesNoMoreMemoryAndLosesNoMotion() throws {
        let output = try recorder.run(
            """
            import os
            f = spring(0.5, 0.6)
            record(lambda t: card(plain, 20 + 120 * (f(t - 0.2) - f(t - 1.4)), 100, 50, 50), 'mp4', seconds=2.4)
            for rounds in 4, 24:
                subprocess.run(f'ffmpeg -v error -y -stream_loop {rounds - 1} -i recording -c copy long.mp4'.split(), check=True)
                run = subprocess.Popen([lamina, 'fit', 'long.mp4', '--json'], stdout=subprocess.PIPE)
                print(len(json.load(run.stdout)['motions']), os.wait4(run.pid, 0)[2].ru_maxrss)
            """)
        let numbers = output.split(whereSeparator: \.isWhitespace).compactMap { Double($0) }
        #expect([numbers[0], numbers[2]] == [8, 48])
        #expect(numbers[3] < 1.25 * numbers[1])
    }

    @Test func whatFFmpegSaysIsPassedOn() throws {
        try recorder.folder.write("\0\0\0\u{14}ftypisom\0\0\0\0isom", to: "cut.mp4")
        #expect(try recorder.folder.lamina("fit", "cut.mp4").errors.contains("moov atom not found"))
    }
}
