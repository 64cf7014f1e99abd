import LaminaGraphics
import LaminaKernels

/// Runs a display list band by band, on several threads.
final class Rasterizer {
    let kernels: any KernelSet
    private let workers: Workers
    private let renderers: [BandRenderer]
    private let bins: CommandBins = CommandBins()

    /// One cache for each band. It is nil unless the rasteriser draws successive frames into the same bitmap.
    private var prefixCaches: [StaticPrefixCache]?

    init(kernels: any KernelSet, threads: Int, cachesStaticPrefixes: Bool = false) {
        prefixCaches = cachesStaticPrefixes ? [] : nil
        self.kernels = kernels
        workers = Workers(count: threads)
        renderers = (0..<workers.count).map { _ in BandRenderer(kernels: kernels) }
    }

    /// Draws the list within `regions`, which each lie in one band and are ordered from top to bottom. This thread runs
    /// `meanwhile` before it joins the workers.
    func draw(
        _ list: DisplayList, into bitmap: Bitmap, regions: [PixelRect], onOneThread: Bool = false,
        meanwhile: () -> Void = {}
    ) {
        guard !regions.isEmpty else { return meanwhile() }
        bins.sort(list, under: regions)
        while let count = prefixCaches?.count, count * ThreadScratch.bandHeight < bitmap.height {
            prefixCaches?.append(StaticPrefixCache())
        }
        // Waking a thread takes about as long as filling this many pixels.
        let isSmall = onOneThread || regions.reduce(0) { $0 + $1.width * $1.height } < 40_000
        for renderer in renderers.prefix(isSmall ? 1 : renderers.count) {
            renderer.scratch.prepare(for: bitmap, depth: list.depth)
        }
        workers.run(jobs: bins.bands.count, onOneThread: isSmall, meanwhile: meanwhile) {
            [bins, renderers, prefixCaches] job, worker in
            // One thread takes a whole band, because a kernel rewrites a few pixels past the end of its region.
            let regions = regions[bins.bands[job]]
            let first = regions[regions.startIndex]
            let commands = bins.commands(in: first)
            if let prefixCache = prefixCaches?[first.top / ThreadScratch.bandHeight] {
                let band = PixelRect(left: 0, top: first.top, right: bitmap.width, bottom: first.bottom)
                return prefixCache.paint(regions, of: band, commands: commands, of: list, with: renderers[worker])
            }
            for region in regions { renderers[worker].paint(region, commands: commands, of: list) }
        }
    }
}

/// Lists the commands that touch each band. It is read-only while the bands are drawn.
private final class CommandBins: @unchecked Sendable {
    /// For each band that is drawn, the indices of its regions.
    private(set) var bands: [Range<Int>] = []
    private var starts: [Int] = []
    private var ends: [Int] = []
    private var indices: [Int32] = []

    func commands(in region: PixelRect) -> ArraySlice<Int32> {
        let band = region.top / ThreadScratch.bandHeight
        return indices[starts[band]..<ends[band]]
    }

    /// Bins the commands by band, with a counting sort.
    func sort(_ list: DisplayList, under regions: [PixelRect]) {
        bands.removeAll(keepingCapacity: true)
        var first = 0
        var dirtyBounds = PixelRect.zero
        for (index, region) in regions.enumerated() {
            dirtyBounds = dirtyBounds.union(region)
            if index + 1 < regions.count, regions[index + 1].top == region.top { continue }
            bands.append(first..<index + 1)
            first = index + 1
        }
        dirtyBounds.left = 0
        dirtyBounds.right = .max
        func touchedBands(_ bounds: PackedRect) -> Range<Int> {
            let area = bounds.rect.intersection(dirtyBounds)
            return area.isEmpty
                ? 0..<0 : area.top / ThreadScratch.bandHeight..<(area.bottom - 1) / ThreadScratch.bandHeight + 1
        }
        let commands = list.commands
        var offsets = [Int](repeating: 0, count: dirtyBounds.bottom / ThreadScratch.bandHeight + 2)
        for index in commands.indices { for band in touchedBands(commands[index].bounds) { offsets[band + 1] += 1 } }
        for band in 1..<offsets.count { offsets[band] += offsets[band - 1] }
        starts = offsets
        let missing = offsets[offsets.count - 1] - indices.count
        if missing > 0 { indices.append(contentsOf: repeatElement(0, count: missing)) }
        for index in commands.indices {
            for band in touchedBands(commands[index].bounds) {
                indices[offsets[band]] = Int32(truncatingIfNeeded: index)
                offsets[band] += 1
            }
        }
        ends = offsets
    }
}
