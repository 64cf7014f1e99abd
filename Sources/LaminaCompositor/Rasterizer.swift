import LaminaGraphics
import LaminaKernels
import LaminaSystem

/// Runs a command list band by band, on several threads.
final class Rasterizer {
    let kernels: any KernelSet
    private let workers: Workers
    private let painters: [BandPainter]
    private let bins: Bins = Bins()

    /// One for each band, if the same picture is drawn again and again.
    private var underlays: [Underlay]?

    init(kernels: any KernelSet, threads: Int, keepsUnderlays: Bool = false) {
        underlays = keepsUnderlays ? [] : nil
        self.kernels = kernels
        workers = Workers(count: threads)
        painters = (0..<workers.count).map { _ in BandPainter(kernels: kernels) }
    }

    /// `pieces` are stretches of bands, from top to bottom. This thread does `meanwhile` before it joins in.
    func draw(
        _ list: CommandList, into bitmap: Bitmap, pieces: [PixelRect], onOneThread: Bool = false,
        meanwhile: () -> Void = {}
    ) {
        guard !pieces.isEmpty else { return meanwhile() }
        bins.sort(list, under: pieces)
        while let count = underlays?.count, count * Workspace.bandHeight < bitmap.height {
            underlays?.append(Underlay())
        }
        // Waking a thread takes about as long as filling this many pixels.
        let isSmall = onOneThread || pieces.reduce(0) { $0 + $1.width * $1.height } < 40_000
        for painter in painters.prefix(isSmall ? 1 : painters.count) {
            painter.workspace.prepare(for: bitmap, depth: list.depth)
        }
        workers.run(jobs: bins.bands.count, onOneThread: isSmall, meanwhile: meanwhile) {
            [bins, painters, underlays] job, worker in
            // One thread takes a whole band, as a kernel rewrites a few pixels past the end of its piece.
            let pieces = pieces[bins.bands[job]]
            let first = pieces[pieces.startIndex]
            let commands = bins.commands(in: first)
            if let underlay = underlays?[first.top / Workspace.bandHeight] {
                let band = PixelRect(left: 0, top: first.top, right: bitmap.width, bottom: first.bottom)
                return underlay.paint(pieces, of: band, commands: commands, of: list, with: painters[worker])
            }
            for piece in pieces { painters[worker].paint(piece, commands: commands, of: list) }
        }
    }
}

/// For each band, the commands that touch it. It is only read while the bands are drawn.
private final class Bins: @unchecked Sendable {
    /// For each band that is drawn, the indices of its pieces.
    private(set) var bands: [Range<Int>] = []
    private var starts: [Int] = []
    private var ends: [Int] = []
    private var indices: [Int32] = []

    func commands(in piece: PixelRect) -> ArraySlice<Int32> {
        let band = piece.top / Workspace.bandHeight
        return indices[starts[band]..<ends[band]]
    }

    func sort(_ list: CommandList, under pieces: [PixelRect]) {
        bands.removeAll(keepingCapacity: true)
        var first = 0
        var region = PixelRect.zero
        for (index, piece) in pieces.enumerated() {
            region = region.union(piece)
            if index + 1 < pieces.count, pieces[index + 1].top == piece.top { continue }
            bands.append(first..<index + 1)
            first = index + 1
        }
        region.left = 0
        region.right = .max
        func touchedBands(_ bounds: Bounds) -> Range<Int> {
            let area = bounds.rect.intersection(region)
            return area.isEmpty ? 0..<0 : area.top / Workspace.bandHeight..<(area.bottom - 1) / Workspace.bandHeight + 1
        }
        let commands = list.commands
        var places = [Int](repeating: 0, count: region.bottom / Workspace.bandHeight + 2)
        for index in commands.indices { for band in touchedBands(commands[index].bounds) { places[band + 1] += 1 } }
        for band in 1..<places.count { places[band] += places[band - 1] }
        starts = places
        let missing = places[places.count - 1] - indices.count
        if missing > 0 { indices.append(contentsOf: repeatElement(0, count: missing)) }
        for index in commands.indices {
            for band in touchedBands(commands[index].bounds) {
                indices[places[band]] = Int32(truncatingIfNeeded: index)
                places[band] += 1
            }
        }
        ends = places
    }
}
