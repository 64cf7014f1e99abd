import LaminaGraphics

extension PNG {
    /// Nil unless it is animated. libpng knows no frames, so it is given each as a file of its own.
    static func pages(of bytes: [UInt8]) -> Flipbook.Pages? {
        let chunks = chunks(of: bytes)
        guard let header = chunks.first?.data,
            let control = chunks.prefix(while: { $0.type != "IDAT" }).first(where: { $0.type == "acTL" })?.data
        else { return nil }
        var frames: [(control: ArraySlice<UInt8>, data: [ArraySlice<UInt8>])] = []
        for (type, data) in chunks {
            if type == "fcTL" { frames.append((data, [])) }
            // A picture before the first frame is only for readers that show no animation.
            guard type == "IDAT" || type == "fdAT", !frames.isEmpty else { continue }
            frames[frames.count - 1].data.append(type == "IDAT" ? data : data.dropFirst(4))
        }
        var pages = Flipbook.Pages(
            width: header.number(at: 0, size: 4), height: header.number(at: 4, size: 4),
            rounds: control.number(at: 4, size: 4))
        pages.profile = profile(of: bytes)
        pages.exif = exif(of: bytes)
        pages.isCutShort = chunks.last?.type != "IEND"
        let palette = chunks.filter { $0.type == "PLTE" || $0.type == "tRNS" }.flatMap {
            chunk($0.type, Array($0.data))
        }
        pages.patches = frames.dropLast(pages.isCutShort ? 1 : 0).map { control, data in
            let perSecond = control.number(at: 22, size: 2)
            let start = bytes.prefix(8) + chunk("IHDR", Array(control.dropFirst(4).prefix(8) + header.dropFirst(8)))
            return Flipbook.Patch(
                left: control.number(at: 12, size: 4), top: control.number(at: 16, size: 4),
                seconds: Double(control.number(at: 20, size: 2)) / Double(perSecond == 0 ? 100 : perSecond),
                blends: control.number(at: 25, size: 1) == 1,
                disposal: [1: .clear, 2: .restore][control.number(at: 24, size: 1)] ?? .keep
            ) { () throws(FileFailure) in try decode(Array(start) + palette + chunk("IDAT", data.flatMap(\.self))) }
        }
        return pages.patches.isEmpty ? nil : pages
    }
}
