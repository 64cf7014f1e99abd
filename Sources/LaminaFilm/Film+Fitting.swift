import LaminaExport
import LaminaGraphics
import LaminaSystem

extension Film {
    private struct TooLarge: Error {}

    /// The highest quality up to that of `encoding` whose GIF has at most `limit` bytes.
    package func bestGIFQuality(within limit: Int, _ encoding: Encoding, progress: (Int) throws -> Void) throws -> Int {
        func size(atQuality quality: Int, stopsEarly: Bool = true) throws -> Int {
            var trial = encoding
            trial.quality = quality
            let writer = GIFWriter(to: try OutputFile(path: "/dev/null"), trial)
            do {
                try shoot(into: writer) { _ in
                } progress: { done in
                    try progress(done)
                    if stopsEarly, writer.byteCount > limit { throw TooLarge() }
                }
            } catch is TooLarge {
                return writer.byteCount
            }
            try writer.finish()
            return writer.byteCount
        }
        var fitting = 1
        var failing = encoding.quality ?? 100
        if try size(atQuality: failing) <= limit { return failing }
        let smallest = try size(atQuality: 1, stopsEarly: false)
        guard smallest <= limit else {
            throw SystemFailure(
                "no GIF fits in \(limit.byteSize): the smallest has \(smallest.byteSize)\n  Lower --width or --fps, or export less with --to."
            )
        }
        while failing - fitting > 1 {
            let middle = (fitting + failing) / 2
            if try size(atQuality: middle) <= limit { fitting = middle } else { failing = middle }
        }
        return fitting
    }
}

extension Int {
    /// A count of bytes, in thousands.
    package var byteSize: String {
        self < 1000
            ? "\(self) B"
            : self < 999_500
                ? "\((Double(self) / 1e3).formatted(decimals: 0)) KB"
                : "\((Double(self) / 1e6).formatted(decimals: 2)) MB"
    }
}
