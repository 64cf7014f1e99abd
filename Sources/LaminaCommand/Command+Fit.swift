import LaminaGraphics
import LaminaMedia
import LaminaMotionFit
import LaminaSystem

extension Option {
    fileprivate static let pixel: Option = Option(
        name: "at", value: "X,Y", summary: "A pixel on the thing to follow, at --from. All that moves unless given.")
    fileprivate static let start: Option = Option(
        name: "from", value: "TIME", summary: "Where in the recording to begin.")
    fileprivate static let end: Option = Option(name: "to", value: "TIME", summary: "Where in the recording to end.")
    fileprivate static let motionsAsJSON: Option = Option(name: "json", summary: "Print the motions as JSON.")
}

extension Command {
    static let fit: Command = Command(
        name: "fit", operands: "RECORDING [OPTIONS]",
        summary: "Print the spring or curve of what moves, grows or fades in an animated image or a video.",
        details: "What fits no spring or curve gets a warning. A GIF or a video needs ffmpeg.",
        options: [.pixel, .start, .end, .motionsAsJSON]
    ) { arguments in
        guard arguments.operands.count == 1, let path = arguments.operands.first else {
            throw UsageError(message: "expected one recording, found \(arguments.operands.count)")
        }
        let start = try arguments.time(.start) ?? .zero
        let end = try arguments.time(.end) ?? .never
        guard start < end else { throw UsageError(message: "--to has to be later than --from") }
        let point = try arguments.pixel()
        let analysis: MotionAnalysis
        do {
            let video = try VideoReader(path: path, from: start, to: end)
            if let point, !Rect(size: video.size).contains(point) {
                let size = "\(video.size.x.formatted) × \(video.size.y.formatted)"
                throw UsageError(message: "--at lies outside the recording, which is \(size) pixels")
            }
            analysis = try MotionAnalysis(video, at: point)
        } catch let failure as FileFailure {
            throw SystemFailure("'\(path)' \(failure.reason)")
        }
        if arguments[.motionsAsJSON] != nil {
            try emit(JSON([("motions", .list(analysis.motions.map(\.json)))]).serialized(levels: 1))
        } else if !analysis.motions.isEmpty {
            try emit(analysis.motions.map(\.text).joined(separator: "\n\n"))
        }
        for misfit in analysis.unfittedMotions { Console.report("lamina: warning: " + misfit.text) }
        if analysis.motions.isEmpty, analysis.unfittedMotions.isEmpty {
            Console.report(
                "lamina: warning: nothing \(point == nil ? "" : "at that pixel ")moves, grows or fades, so no timing fits"
            )
        }
    }
}

extension Arguments {
    fileprivate func pixel() throws(UsageError) -> Point? {
        guard let text = self[.pixel] else { return nil }
        let numbers = text.split(separator: ",", omittingEmptySubsequences: false).map { Double($0.trimmed) ?? .nan }
        guard numbers.count == 2, numbers.allSatisfy(\.isFinite) else {
            throw UsageError(message: "--at takes a pixel such as 120,340, not '\(text)'")
        }
        return Point(numbers)
    }
}

private func describeRange(from: Double, to: Double, at position: Point) -> String {
    "\(from.formatted(decimals: 2)) s to \(to.formatted(decimals: 2)) s, at \(position.x.floored),\(position.y.floored)"
}

private func describeError(_ error: Double) -> String { "\((error * 100).formatted(decimals: 1))% of the travel" }

extension MotionAnalysis.Motion {
    fileprivate var text: String {
        let change = travel.map { " by \(abs($0).formatted(decimals: 0)) pixels" } ?? ""
        let finding =
            "# \(describeRange(from: from, to: to, at: position)): \(property.rawValue)\(change). Off by \(describeError(error))."
        let caveat = "# It moves from the first frame on. If it began earlier, this is only its end."
        let speed = "# It starts at \(velocity.formatted(decimals: 1)) times its travel a second, as after a flick."
        let notes = (startsBeforeRecording ? [caveat] : []) + (velocity == 0 ? [] : [speed])
        return ([finding] + notes + ["motion: \(timing.text)"]).joined(separator: "\n")
    }

    fileprivate var json: JSON {
        func number(_ value: Double) -> JSON { .number((value * 10_000).rounded() / 10_000) }
        return JSON([
            ("from", number(from)), ("to", number(to)), ("property", .text(property.rawValue)), ("timing", timing.json),
            ("error", number(error)), ("velocity", number(velocity)),
        ])
    }
}

extension MotionAnalysis.UnfittedMotion {
    fileprivate var text: String {
        let explanation =
            switch reason {
            case .notOneThing: "It is not one motion of one thing."
            case .tooLittleSeen: "Too few frames show it."
            case .tooFar(let error): "The nearest is off by \(describeError(error))."
            }
        return
            "no spring or curve fits what changes from \(describeRange(from: from, to: to, at: position)). \(explanation)"
    }
}
