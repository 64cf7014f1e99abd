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
    private var indices: [Int32] = []

    func commands(in region: PixelRect) -> ArraySlice<Int32> {
        let band = region.top / ThreadScratch.bandHeight
        return indices[starts[band]..<starts[band + 1]]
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
        let firstBand = dirtyBounds.top / ThreadScratch.bandHeight
        let endBand = (dirtyBounds.bottom - 1) / ThreadScratch.bandHeight + 1
        @inline(__always) func touchedBands(_ command: DrawCommand) -> Range<Int> {
            let bounds = command.bounds.rect
            let start = max(bounds.top / ThreadScratch.bandHeight, firstBand)
            let end = min((bounds.bottom + ThreadScratch.bandHeight - 1) / ThreadScratch.bandHeight, endBand)
            return min(start, end)..<end
        }
        let commands = list.commands.elements
        // A command adds one to the count of its first band, and takes it away again after its last.
        var steps = [Int](repeating: 0, count: endBand + 1)
        var stepSpan = steps.mutableSpan
        for index in commands.indices {
            let touched = touchedBands(commands[index])
            stepSpan[touched.lowerBound] &+= 1
            stepSpan[touched.upperBound] &-= 1
        }
        starts.removeAll(keepingCapacity: true)
        var (count, total) = (0, 0)
        for step in steps {
            starts.append(total)
            count += step
            total += count
        }
        if total > indices.count { indices.append(contentsOf: repeatElement(0, count: total - indices.count)) }
        var ends = starts
        var sorted: [Int32] = []
        swap(&sorted, &indices)
        var endSpan = ends.mutableSpan
        var sortedSpan = sorted.mutableSpan
        for index in commands.indices {
            for band in touchedBands(commands[index]) {
                sortedSpan[endSpan[band]] = Int32(truncatingIfNeeded: index)
                endSpan[band] &+= 1
            }
        }
        indices = sorted
    }
}
