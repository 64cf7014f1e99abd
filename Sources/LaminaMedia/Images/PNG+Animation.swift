import LaminaGraphics

extension PNG {
    /// Parses an APNG, or returns nil for a still image. libpng does not support animation, so each frame is passed to
    /// it as a separate file.
    static func container(of bytes: [UInt8]) -> AnimatedImage.Container? {
        let chunks = chunks(of: bytes)
        guard let header = chunks.first?.data,
            let control = chunks.prefix(while: { $0.type != "IDAT" }).first(where: { $0.type == "acTL" })?.data
        else { return nil }
        var frames: [(control: ArraySlice<UInt8>, data: [ArraySlice<UInt8>])] = []
        for (type, data) in chunks {
            if type == "fcTL" { frames.append((data, [])) }
            // Image data before the first frame control chunk is only a fallback for decoders without animation.
            guard type == "IDAT" || type == "fdAT", !frames.isEmpty else { continue }
            frames[frames.count - 1].data.append(type == "IDAT" ? data : data.dropFirst(4))
        }
        var container = AnimatedImage.Container(
            width: header.number(at: 0, size: 4), height: header.number(at: 4, size: 4),
            loopCount: control.number(at: 4, size: 4))
        container.profile = profile(of: bytes)
        container.exif = exif(of: bytes)
        container.isTruncated = chunks.last?.type != "IEND"
        let palette = chunks.filter { $0.type == "PLTE" || $0.type == "tRNS" }.flatMap {
            chunk($0.type, Array($0.data))
        }
        container.patches = frames.dropLast(container.isTruncated ? 1 : 0).map { control, data in
            let delayDenominator = control.number(at: 22, size: 2)
            let start = bytes.prefix(8) + chunk("IHDR", Array(control.dropFirst(4).prefix(8) + header.dropFirst(8)))
            return AnimatedImage.Patch(
                left: control.number(at: 12, size: 4), top: control.number(at: 16, size: 4),
                seconds: Double(control.number(at: 20, size: 2))
                    / Double(delayDenominator == 0 ? 100 : delayDenominator),
                blends: control.number(at: 25, size: 1) == 1,
                disposal: [1: .clear, 2: .restore][control.number(at: 24, size: 1)] ?? .keep
            ) { () throws(FileFailure) in try decode(Array(start) + palette + chunk("IDAT", data.flatMap(\.self))) }
        }
        return container.patches.isEmpty ? nil : container
    }
}
